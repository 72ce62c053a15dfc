//! The code that reads and writes each format, and the cargo feature that it needs.

use std::{
    io::{BufWriter, Write},
    path::Path,
};

// A glob, since which modules exist depends on the features.
use super::{micromouse::walls, *};
use crate::grid::{MazeError, MazeSize};

type Result<T> = std::result::Result<T, MazeError>;
type Reader = fn(&[u8], &ReadOptions, Linked) -> Result<Level>;
type Writer = fn(&Job, &mut BufWriter<&mut dyn Write>) -> Written;

/// A level that is being written.
pub(super) struct Job<'a> {
    pub(super) level: &'a Level,
    pub(super) format: Format,
    pub(super) options: &'a WriteOptions,
    /// The names of the main file and its companion file, which may refer to each other.
    pub(super) names: [&'a str; 2],
}

pub(super) struct Codec {
    pub(super) read: Option<Reader>,
    pub(super) write: Writer,
    /// Rejects a level whose file would be too large, before it is generated.
    pub(super) check_size: fn(&LevelSettings, MazeSize, &WriteOptions) -> Result<()>,
    pub(super) companion: Option<Companion>,
}

/// The second file of a format that has two.
pub(super) struct Companion {
    pub(super) write: fn(&Job) -> Result<Vec<u8>>,
    /// Whether existing bytes are the companion of a main file. The paths are of both files.
    pub(super) matches: fn(&[u8], [&Path; 2]) -> bool,
}

impl Codec {
    fn new(read: Reader, write: Writer) -> Self {
        Self {
            read: Some(read),
            ..Self::write_only(write)
        }
    }

    fn write_only(write: Writer) -> Self {
        Self {
            read: None,
            write,
            check_size: |_, _, _| Ok(()),
            companion: None,
        }
    }
}

impl Format {
    /// The format's code, or an error that names the feature to turn on.
    pub(super) fn codec(self) -> Result<Codec> {
        let write_walls: Writer = |it, out| walls::write(it.level, out, it.format);
        Ok(match self {
            Self::Text => Codec::new(read_text, |it, out| text::write(it.level, out, it.options)),
            Self::Micromouse => Codec::new(read_text, |it, out| {
                micromouse::write(it.level, out, it.options)
            }),
            Self::Num => Codec::new(read_num, write_walls),
            Self::Maz => Codec::new(|bytes, it, _| walls::read_maz(bytes, it.tiles), write_walls),
            Self::Json => Codec::new(
                |bytes, _, _| json::read(&decode::text(bytes)?),
                |it, out| json::write(it.level, out, it.options),
            ),
            Self::Ron => Codec::new(
                |bytes, _, linked| LevelSettings::read_linked(bytes, linked)?.generate(),
                |it, out| settings::write(it.level, out),
            ),

            #[cfg(feature = "pictures")]
            Self::Png => Codec {
                check_size: png::check_size,
                ..Codec::new(png::read, |it, out| png::write(it.level, out, it.options))
            },
            #[cfg(feature = "pictures")]
            Self::Svg => Codec::write_only(|it, out| svg::write(it.level, out, it.options)),
            #[cfg(not(feature = "pictures"))]
            Self::Png | Self::Svg => return Err(self.disabled("pictures")),

            #[cfg(feature = "planners")]
            Self::MovingAi => Codec {
                read: Some(|bytes, _, _| movingai::read(&decode::text(bytes)?)),
                write: |it, out| movingai::write(it.level, out, it.options),
                check_size: |_, size, options| movingai::check_size(size, options),
                companion: Some(Companion {
                    write: |it| {
                        let (name, count) = (it.names[0], it.options.problems);
                        let scenario = Scenario::new(it.level, it.options, name, count)?;
                        Ok(scenario.to_string().into())
                    },
                    matches: |bytes, [map, _]| Scenario::read(bytes).is_ok_and(|it| it.is_for(map)),
                }),
            },
            #[cfg(feature = "planners")]
            Self::Ros => Codec {
                read: Some(ros::read::read),
                write: |it, out| ros::write(it.level, out, it.options),
                check_size: ros::check_size,
                companion: Some(Companion {
                    write: |it| {
                        let map = RosMap::new(it.level, it.options)?;
                        Ok(map.to_yaml(it.names[0]).into())
                    },
                    matches: ros::read::names_picture,
                }),
            },
            #[cfg(feature = "planners")]
            Self::Gymnasium => Codec {
                check_size: check_lattice_size,
                ..Codec::new(read_text, |it, out| {
                    gymnasium::write(it.level, out, it.options)
                })
            },
            #[cfg(not(feature = "planners"))]
            Self::MovingAi | Self::Ros | Self::Gymnasium => return Err(self.disabled("planners")),

            #[cfg(feature = "tiled")]
            Self::Tmj => Codec {
                read: Some(|bytes, it, linked| tiled::read(&decode::text(bytes)?, it, linked)),
                write: |it, out| tiled::write(it.level, out, it.names[1]),
                check_size: check_lattice_size,
                companion: Some(Companion {
                    write: |_| tiled::tile_picture(),
                    matches: |bytes, _| tiled::is_tile_picture(bytes),
                }),
            },
            #[cfg(not(feature = "tiled"))]
            Self::Tmj => return Err(self.disabled("tiled")),

            #[cfg(feature = "exports")]
            Self::Glb | Self::Mjcf | Self::Sdf => {
                Codec::write_only(|it, out| export::write(it.level, out, it.format))
            }
            #[cfg(not(feature = "exports"))]
            Self::Glb | Self::Mjcf | Self::Sdf => return Err(self.disabled("exports")),
        })
    }

    #[allow(dead_code, reason = "unused when every feature is on")]
    pub(super) fn disabled(self, feature: &str) -> MazeError {
        let need = format!("needs the cargo feature `{feature}`, which is turned off");
        MazeError::file(format!("the {self} format {need}"))
    }
}

fn read_text(bytes: &[u8], options: &ReadOptions, _: Linked) -> Result<Level> {
    text::read(&decode::text(bytes)?, options)?.ok_or_else(no_maze)
}

fn read_num(bytes: &[u8], options: &ReadOptions, _: Linked) -> Result<Level> {
    let text = decode::text(bytes)?;
    match text::cell_table::read(&text)? {
        Some(tiles) => walls::to_level(tiles, options.tiles),
        None => walls::read_num(&text, options.tiles),
    }
}

fn check_lattice_size(_: &LevelSettings, size: MazeSize, _: &WriteOptions) -> Result<()> {
    let [cols, rows, floors] = [size.cols, size.rows, size.floors].map(u64::from);
    check_area("the map", 2 * cols + 1, (2 * rows + 1) * floors)
}

pub(super) fn no_maze() -> MazeError {
    let reason = format!(
        "found no maze: expected rows of characters or numbers such as # or 1, or walls drawn in \
         lines. Convert tiles that are objects to those first. If the file does hold a maze, set \
         its wall characters with {}",
        option("wall")
    );
    MazeError::syntax(1, 1, reason)
}
