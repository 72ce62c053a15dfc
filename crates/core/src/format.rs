//! Reading and writing levels. `docs/formats.md` describes each format.
//!
//! JSON, RON, text and the micromouse files are always available. The other formats need a cargo
//! feature, and all of those are on by default. Using a format that is turned off is an error.
//!
//! | feature | formats |
//! |---|---|
//! | `pictures` | PNG and other pictures, SVG |
//! | `planners` | ROS, Moving AI and Gymnasium maps. It turns on `pictures` |
//! | `tiled` | maps of the Tiled editor |
//! | `exports` | glTF, MuJoCo and Gazebo models |
//! | `models` | reads the glTF models of props and rooms |

mod area;
mod bitmap;
mod codec;
mod decode;
mod drawing;
mod enclosure;
mod ends;
mod faults;
mod files;
mod fit;
mod footprint;
mod furnishing;
mod json;
mod kind;
mod limits;
mod mask;
mod micromouse;
mod options;
mod overwrite;
mod read;
mod recognize;
mod room_model;
mod run;
mod set;
mod settings;
mod signature;
mod symbols;
mod text;
mod tiles;
mod write;

#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "pictures")]
mod png;
#[cfg(feature = "pictures")]
mod strokes;
#[cfg(feature = "pictures")]
mod svg;

#[cfg(feature = "planners")]
mod gymnasium;
#[cfg(feature = "planners")]
mod movingai;
#[cfg(feature = "planners")]
mod occupancy;
#[cfg(feature = "planners")]
mod ros;
#[cfg(feature = "planners")]
mod tile_map;

#[cfg(feature = "models")]
mod gltf_file;

#[cfg(feature = "tiled")]
mod tiled;

#[cfg(feature = "exports")]
mod export;

pub use files::Destination;
pub(crate) use footprint::Footprint;
pub use kind::Format;
pub use limits::{MAX_FILE_BYTES, MAX_PIXELS};
pub use options::{ReadOptions, Shade, WriteOptions};
pub use room_model::RoomReport;
pub use set::LevelSet;
pub use symbols::{LayerNames, ShortText, Symbols};
pub use write::WriteReport;

#[cfg(feature = "planners")]
pub use self::{
    movingai::{Problem, Scenario},
    ros::RosMap,
};
pub use crate::{
    atomic::cancel_saves,
    level::{Level, LevelSettings, Reading},
};

use self::{
    area::Area,
    bitmap::{Bitmap, Blob},
    decode::Span,
    drawing::Drawing,
    enclosure::Enclosure,
    limits::{check_area, check_limit},
    options::{ambiguous, option},
    tiles::{Tile, Tiles},
};
use crate::{grid::MazeError, level::MapFrame};

/// Loads a file that a level's file refers to. The path is relative to the level file's folder.
#[doc(hidden)]
pub type Linked<'a> = &'a mut dyn FnMut(&std::path::Path) -> Result<Vec<u8>, MazeError>;

/// What a writer returns: the parts of the level that its format could not hold.
type Written = Result<Vec<String>, MazeError>;

/// The greatest common divisor, by which readers find how many characters or pixels make a tile.
fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
