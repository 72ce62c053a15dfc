//! Reading a ROS map: its YAML file, and then the picture that it names.

use std::path::PathBuf;

use bevy::math::DVec2;
use yaml_rust2::{Event, ScanError, Yaml, YamlLoader, parser::Parser};

use crate::{
    format::{
        Format, Level, MapFrame, ReadOptions, Shade, decode,
        picture::{
            self, UNKNOWN_GREY,
            raster::{self, Raster},
        },
        read::Linked,
        tiles::Tile,
    },
    grid::MazeError,
};

/// Far more than a map's few settings need.
const MAX_YAML_BYTES: usize = 1 << 20;
const MAX_DEPTH: u32 = 16;

/// What the YAML file of a ROS map says.
pub(in crate::format) struct RosYaml {
    /// The picture, from the YAML file's folder.
    pub(in crate::format) image: PathBuf,
    mode: Mode,
    negate: bool,
    occupied: f64,
    free: f64,
    frame: MapFrame,
    /// The goals and the start that our writer notes, in metres.
    ends: Vec<(DVec2, Tile)>,
}

#[derive(PartialEq)]
enum Mode {
    /// Darkness is occupancy. The map server's `trinary` and `scale` differ only in what isn't free.
    Shaded,
    /// A pixel's value is its occupancy in per cent.
    Raw,
}

impl RosYaml {
    /// The settings in a file, if the options or the content say that it is a ROS map's YAML.
    pub(in crate::format) fn find(
        bytes: &[u8],
        options: &ReadOptions,
    ) -> Result<Option<Self>, MazeError> {
        let has = |key: &[u8]| bytes.windows(key.len()).any(|window| window == key);
        let is_short = bytes.len() <= MAX_YAML_BYTES;
        let is_yaml = match options.format {
            Some(format) => format == Format::Ros,
            None if options.extension == Some(Format::Ros) => !is_short || has(b":"),
            None => is_short && has(b"image:") && has(b"resolution:"),
        };
        if !is_yaml || raster::kind(bytes).is_some() {
            return Ok(None);
        }
        if !is_short {
            let reason = "the file is over 1 MiB long, and so is not the YAML of a ROS map";
            return Err(MazeError::file(reason));
        }
        Self::parse(&decode::text(bytes)?).map(Some)
    }

    fn parse(text: &str) -> Result<Self, MazeError> {
        let yaml = load(text)?;
        let Some(image) = yaml["image"].as_str().filter(|name| !name.is_empty()) else {
            let reason = "the file has no `image`, which names the picture of a ROS map";
            return Err(MazeError::file(reason));
        };
        let refuse = |key: &str, allowed| MazeError::setting(key, shown(&yaml[key]), allowed);
        let share = |key, default| match &yaml[key] {
            Yaml::BadValue => Ok(default),
            value => (number(value).filter(|share| (0.0..=1.0).contains(share)))
                .ok_or_else(|| refuse(key, "from 0 to 1")),
        };
        let mode = match (
            &yaml["mode"],
            yaml["mode"].as_str().map(str::to_lowercase).as_deref(),
        ) {
            (Yaml::BadValue, _) | (_, Some("trinary" | "scale")) => Mode::Shaded,
            (_, Some("raw")) => Mode::Raw,
            _ => return Err(refuse("mode", "trinary, scale or raw")),
        };
        let negate = match yaml["negate"] {
            Yaml::BadValue | Yaml::Integer(0) | Yaml::Boolean(false) => false,
            Yaml::Integer(1) | Yaml::Boolean(true) => true,
            _ => return Err(refuse("negate", "0 or 1")),
        };
        let noted = |key: &'static str, mark| {
            let notes = text.lines().filter_map(move |line| line.strip_prefix(key));
            notes.filter_map(move |note| Some((point(&load(note).ok()?)?, mark)))
        };
        let resolution = match &yaml["resolution"] {
            Yaml::BadValue => 0.05,
            value => number(value).ok_or_else(|| refuse("resolution", "a number"))?,
        };
        let origin = match &yaml["origin"] {
            Yaml::BadValue => DVec2::ZERO,
            value => point(value).ok_or_else(|| refuse("origin", "[x, y, yaw]"))?,
        };
        let frame = MapFrame {
            resolution,
            origin,
            yaw: number(&yaml["origin"][2]).unwrap_or(0.0),
            cell_size: resolution,
            wall_thickness: 0.0,
        };
        Ok(Self {
            image: image.into(),
            mode,
            negate,
            occupied: share("occupied_thresh", 0.65)?,
            free: share("free_thresh", 0.196)?,
            frame: frame.checked()?,
            ends: noted("# goal:", Tile::Exit)
                .chain(noted("# start:", Tile::Start).take(1))
                .collect(),
        })
    }

    pub(in crate::format) fn read(
        &self,
        linked: Linked,
        options: &ReadOptions,
    ) -> Result<Level, MazeError> {
        if options.wall_shade == Some(Shade::Light) {
            let reason = "its YAML file gives the shade, as `negate`";
            return Err(MazeError::conflict("wall_shade", "a ROS map", reason));
        }
        let raster = linked(&self.image).and_then(|bytes| Raster::decode(&bytes));
        let raster = raster.map_err(|cause| {
            cause.within(format_args!("the map's picture {}", self.image.display()))
        })?;
        // By the sum of a pixel's three colours.
        let shades: Vec<u8> = (0..=765)
            .map(|sum| self.shade(f64::from(sum) / 3.0))
            .collect();
        let shade = |rgb: [u8; 3]| shades[rgb.into_iter().map(usize::from).sum::<usize>()];
        // Nav2 saves unknown ground in this grey, beside a `free_thresh` that would make it free.
        let has_unknown =
            self.mode == Mode::Shaded && !self.negate && picture::unknown_share(&raster) > 0.01;
        let is_unknown = |rgb, alpha| alpha < u8::MAX || has_unknown && rgb == [UNKNOWN_GREY; 3];
        let map = raster.into_grey(|rgb, alpha| {
            if is_unknown(rgb, alpha) {
                UNKNOWN_GREY
            } else {
                shade(rgb)
            }
        });
        picture::read_map(map, options.tiles, self.frame, &self.ends)
    }

    /// Black for a pixel that is occupied, white for one that is free, and grey for the rest.
    fn shade(&self, brightness: f64) -> u8 {
        let occupancy = match (&self.mode, self.negate) {
            (Mode::Raw, _) if brightness > 100.0 => return UNKNOWN_GREY,
            (Mode::Raw, _) => brightness / 100.0,
            (Mode::Shaded, true) => brightness / 255.0,
            (Mode::Shaded, false) => (255.0 - brightness) / 255.0,
        };
        if occupancy > self.occupied {
            0
        } else if occupancy < self.free {
            u8::MAX
        } else {
            UNKNOWN_GREY
        }
    }
}

/// The first document. Aliases and deep nesting are refused first, since the loader has no limits.
fn load(text: &str) -> Result<Yaml, MazeError> {
    let fault = |error: ScanError| {
        MazeError::syntax(
            error.marker().line(),
            error.marker().col() + 1,
            error.info(),
        )
    };
    let (mut parser, mut depth) = (Parser::new_from_str(text), 0);
    loop {
        let (event, place) = parser.next_token().map_err(fault)?;
        match event {
            Event::StreamEnd => break,
            Event::SequenceStart(..) | Event::MappingStart(..) if depth < MAX_DEPTH => depth += 1,
            Event::SequenceEnd | Event::MappingEnd => depth -= 1,
            Event::Alias(_) | Event::SequenceStart(..) | Event::MappingStart(..) => {
                let reason = "a ROS map has plain values, with no aliases or deep nesting";
                return Err(fault(ScanError::new(place, reason)));
            }
            _ => {}
        }
    }
    let documents = YamlLoader::load_from_str(text).map_err(fault)?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

fn number(value: &Yaml) -> Option<f64> {
    value.as_f64().or(value.as_i64().map(|whole| whole as f64))
}

fn point(list: &Yaml) -> Option<DVec2> {
    Some(DVec2::new(number(&list[0])?, number(&list[1])?))
}

fn shown(value: &Yaml) -> String {
    match value {
        Yaml::String(text) => format!("{text:?}"),
        Yaml::Boolean(flag) => flag.to_string(),
        Yaml::Null => "empty".into(),
        _ => number(value).map_or("a list or a map".into(), |number| number.to_string()),
    }
}
