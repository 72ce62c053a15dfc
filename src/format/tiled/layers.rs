//! A map's layers: their floors, which of them are walls, and their tiles.

use std::io::Read;

use base64::{Engine, prelude::BASE64_STANDARD};
use bevy::math::DVec2;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use crate::grid::MazeError;

/// The bits of a tile's number that are not its flips and turns.
const TILE_ID: u32 = 0x0fff_ffff;

/// A layer, with what its groups hand down.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub(super) element: &'a Element,
    /// Where neither it nor a group has the property, it is on the lowest.
    pub(super) named_floor: Option<u16>,
    /// In pixels.
    pub(super) offset: DVec2,
}

impl<'a> Layer<'a> {
    pub(super) fn floor(&self) -> u16 {
        self.named_floor.unwrap_or(0)
    }

    /// Every layer in a map or a group, from the bottom up.
    pub(super) fn all_in(self) -> Result<Vec<Self>, MazeError> {
        let mut all = Vec::new();
        for element in &self.element.children {
            let layer = Self {
                element,
                named_floor: element
                    .parsed("floor", "a whole number from 0")?
                    .or(self.named_floor),
                offset: self.offset
                    + DVec2::new(element.number("offsetx"), element.number("offsety")),
            };
            match element.text("type") {
                "group" => all.extend(layer.all_in()?),
                _ => all.push(layer),
            }
        }
        Ok(all)
    }

    /// The number of each of its `count` tiles, and 0 where it has none.
    pub(super) fn tiles(self, count: usize) -> Result<Vec<u32>, MazeError> {
        let (layer, data) = (self.element, self.element.text("data"));
        let refuse = |reason: &dyn std::fmt::Display| {
            MazeError::file(format!("the tiles of {}: {reason}", layer.title()))
        };
        let tiles: Vec<u32> = if layer.text("encoding") == "base64" {
            let packed = BASE64_STANDARD
                .decode(data.trim())
                .map_err(|error| refuse(&error))?;
            let unpacked: Box<dyn Read> = match layer.text("compression") {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                "zstd" => {
                    Box::new(StreamingDecoder::new(&packed[..]).map_err(|error| refuse(&error))?)
                }
                other => {
                    return Err(refuse(&format!(
                        "the compression {other:?} is not zlib, gzip or zstd"
                    )));
                }
            };
            let mut bytes = Vec::new();
            unpacked
                .take(4 * count as u64 + 4)
                .read_to_end(&mut bytes)
                .map_err(|error| refuse(&error))?;
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|&it| u32::from_le_bytes(it))
                .collect()
        } else {
            let numbers = data
                .split(['[', ',', ']'])
                .map(str::trim)
                .filter(|it| !it.is_empty());
            let parse = |text: &str| {
                text.parse()
                    .map_err(|_| refuse(&format!("{text:.20} is no tile's number")))
            };
            numbers
                .take(count + 1)
                .map(parse)
                .collect::<Result<_, _>>()?
        };
        if tiles.len() != count {
            let how = if tiles.len() < count { "fewer" } else { "more" };
            return Err(refuse(&format!("there are {how} than the map's {count}")));
        }
        Ok(tiles.into_iter().map(|it| it & TILE_ID).collect())
    }
}

/// Those with "wall" or "collision" in their names, or else the only layer of tiles.
pub(super) fn walls<'a>(layers: &[Layer<'a>]) -> Result<Vec<Layer<'a>>, MazeError> {
    let all: Vec<Layer> = layers
        .iter()
        .copied()
        .filter(|it| it.element.text("type") == "tilelayer")
        .collect();
    let is_named = |layer: &Layer| {
        ["wall", "collision"]
            .iter()
            .any(|it| layer.element.text("name").to_lowercase().contains(it))
    };
    match Vec::from_iter(all.iter().copied().filter(is_named)) {
        named if !named.is_empty() => Ok(named),
        _ if all.len() == 1 => Ok(all),
        _ => {
            let names: Vec<&str> = all
                .iter()
                .take(8)
                .map(|it| it.element.text("name"))
                .collect();
            Err(MazeError::file(format!(
                "the map needs a tile layer with \"walls\" in its name, and has {names:?}"
            )))
        }
    }
}
