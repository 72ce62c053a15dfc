use std::{fmt, path::Path, str::FromStr};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::grid::MazeError;

/// A file format. It is parsed and displayed as its name in lower case.
///
/// Some formats need a [cargo feature](super).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A drawing in characters. Walls are written as `#`, and many other styles can be read.
    Text,
    /// The `o---o` drawing of micromouse contests.
    Micromouse,
    /// A picture. PNG is written. JPEG, GIF, BMP, WebP and PNM can also be read.
    Png,
    /// A vector picture for printing. Written only.
    Svg,
    /// A `.map` of the Moving AI benchmarks. Its problems are a [`Scenario`](super::Scenario).
    MovingAi,
    /// The PGM picture of the ROS map server, which a [`RosMap`](super::RosMap) describes.
    Ros,
    /// The lossless format, which holds everything about a level.
    Json,
    /// The [`LevelSettings`](super::LevelSettings) that generate a level.
    Ron,
    /// A micromouse maze with one line per cell: `X Y N E S W`.
    Num,
    /// A square micromouse maze with one byte per cell.
    Maz,
    /// A map of the Tiled editor, in JSON. Its XML form, `.tmx`, is read too.
    Tmj,
    /// A binary glTF model, for Blender and other engines. Written only.
    Glb,
    /// A MuJoCo model, to run or to include. Written only.
    Mjcf,
    /// A Gazebo world. Written only.
    Sdf,
    /// A `maze_map` of Gymnasium-Robotics, in JSON.
    Gymnasium,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Micromouse,
        Self::Png,
        Self::Svg,
        Self::MovingAi,
        Self::Ros,
        Self::Json,
        Self::Ron,
        Self::Num,
        Self::Maz,
        Self::Tmj,
        Self::Glb,
        Self::Mjcf,
        Self::Sdf,
        Self::Gymnasium,
    ];

    /// The format that a file's extension stands for.
    pub fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "pgm" | "yml" => Some(Self::Ros),
            "ron" => Some(Self::Ron),
            other => Self::ALL.iter().copied().find(|it| it.extension() == other),
        }
    }

    /// The usual extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Micromouse => "txt",
            Self::MovingAi => "map",
            Self::Ros => "yaml",
            Self::Ron => "maze.ron",
            Self::Mjcf => "xml",
            Self::Json | Self::Gymnasium => "json",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Num => "num",
            Self::Maz => "maz",
            Self::Tmj => "tmj",
            Self::Glb => "glb",
            Self::Sdf => "sdf",
        }
    }

    /// Whether the format can be read. Every format can be written.
    pub fn is_read(self) -> bool {
        !matches!(self, Self::Svg | Self::Glb | Self::Mjcf | Self::Sdf)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Format {
    type Err = MazeError;

    fn from_str(name: &str) -> Result<Self, MazeError> {
        let is_named = |it: &Self| it.to_string().eq_ignore_ascii_case(name);
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| {
            let allowed = format!("one of {}", Self::ALL.iter().join(", "));
            MazeError::setting("format", format!("{name:?}"), allowed)
        })
    }
}
