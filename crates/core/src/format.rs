//! Mazes in and out of files. `docs/formats.md` describes each format.

mod bitmap;
mod decode;
mod drawing;
mod enclosure;
mod ends;
mod export;
mod faults;
mod files;
mod fit;
mod gcd;
mod gymnasium;
mod json;
mod kind;
mod limits;
mod mask;
mod micromouse;
mod movingai;
mod options;
mod overwrite;
mod picture;
mod png;
mod read;
mod recognize;
mod ros;
mod set;
mod settings;
mod svg;
mod symbols;
mod text;
mod tiled;
mod tiles;
mod tiling;
mod write;

pub use files::Destination;
pub use kind::Format;
pub use limits::{MAX_FILE_BYTES, MAX_PIXELS};
pub use movingai::{Problem, Scenario};
pub use options::{ReadOptions, Shade, WriteOptions};
pub use ros::RosMap;
pub use set::LevelSet;
pub use symbols::{LayerNames, ShortText, Symbols};
pub use write::WriteReport;

pub use crate::{
    atomic::cancel_saves,
    level::{Level, LevelSettings, Reading},
};

use self::{
    bitmap::{Area, Bitmap, Blob, overlap},
    decode::Span,
    drawing::Drawing,
    enclosure::Enclosure,
    gcd::gcd,
    limits::{check_area, check_limit},
    options::{ambiguous, option},
    read::Linked,
    tiles::{Tile, Tiles},
};
use crate::level::MapFrame;
