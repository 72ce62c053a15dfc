//! A map's layers, with what their groups hand down, and their tiles.

use std::{
    fmt::Display,
    io::{self, BufReader, Read},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use bevy::math::DVec2;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{
    FrameDecoder, StreamingDecoder, errors::FrameDecoderError::WindowSizeTooBig,
};

use super::{element::Element, linked::TILE_ID};
use crate::grid::MazeError;

/// A Zstandard frame with a small window and nothing in it.
const EMPTY_FRAME: &[u8] = b"\x28\xb5\x2f\xfd\x20\x00\x01\x00\x00";

#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub(super) element: &'a Element,
    /// The group that it is in, or else the map.
    pub(super) group: &'a Element,
    /// Where neither it nor a group has the property, it is on the lowest.
    pub(super) named_floor: Option<u16>,
    /// In pixels.
    pub(super) offset: DVec2,
    pub(super) is_visible: bool,
}

impl<'a> Layer<'a> {
    /// Every layer of a map, from the bottom up.
    pub(super) fn all_in(map: &'a Element) -> Result<Vec<Self>, MazeError> {
        let (element, group, named_floor, offset) = (map, map, None, DVec2::ZERO);
        Self {
            element,
            group,
            named_floor,
            offset,
            is_visible: true,
        }
        .children()
    }

    fn children(self) -> Result<Vec<Self>, MazeError> {
        let mut all = Vec::new();
        for element in &self.element.children {
            let layer = Self {
                element,
                group: self.element,
                named_floor: (element.parsed("floor", "a whole number from 0")?)
                    .or(self.named_floor),
                offset: self.offset + element.pair("offsetx", "offsety"),
                is_visible: self.is_visible && !matches!(element.text("visible"), "0" | "false"),
            };
            match element.tag {
                "group" => all.extend(layer.children()?),
                _ => all.push(layer),
            }
        }
        Ok(all)
    }

    pub(super) fn floor(&self) -> u16 {
        self.named_floor.unwrap_or(0)
    }

    /// Gives `visit` the place and the number of each of its `count` tiles. An empty one is 0.
    pub(super) fn visit_tiles(
        self,
        count: usize,
        mut visit: impl FnMut(usize, u32),
    ) -> Result<(), MazeError> {
        let (layer, data) = (self.element, self.element.text("data"));
        let refuse = |reason: &dyn Display| {
            MazeError::file(format!("the tiles of {}: {reason}", layer.title()))
        };
        let packed;
        let numbers: Box<dyn Iterator<Item = Result<u32, MazeError>>> =
            if layer.text("encoding") == "base64" {
                packed = BASE64_STANDARD.decode(data).map_err(|it| refuse(&it))?;
                let mut bytes = BufReader::new(
                    unpack(&packed, layer.text("compression")).map_err(|it| refuse(&it))?,
                );
                Box::new(std::iter::from_fn(move || {
                    let mut word = [0; 4];
                    match bytes.read_exact(&mut word) {
                        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => None,
                        read => Some(
                            read.map(|()| u32::from_le_bytes(word))
                                .map_err(|it| refuse(&it)),
                        ),
                    }
                }))
            } else {
                let words = data
                    .split(['[', ',', ']'])
                    .map(str::trim)
                    .filter(|it| !it.is_empty());
                Box::new(words.map(|it| {
                    it.parse()
                        .map_err(|_| refuse(&format!("{it:.20} is no tile's number")))
                }))
            };
        let mut found = 0;
        for number in numbers {
            if found == count {
                return Err(refuse(&format!("there are more than the map's {count}")));
            }
            visit(found, number? & TILE_ID);
            found += 1;
        }
        (found == count)
            .then_some(())
            .ok_or_else(|| refuse(&format!("there are fewer than the map's {count}")))
    }
}

fn unpack<'a>(packed: &'a [u8], compression: &str) -> Result<Box<dyn Read + 'a>, String> {
    Ok(match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => {
            // It holds a whole window in memory, and limits that only from its second frame on.
            let mut decoder = FrameDecoder::new();
            let stream = (decoder.init(EMPTY_FRAME))
                .and_then(|()| StreamingDecoder::new_with_decoder(packed, decoder));
            Box::new(stream.map_err(|error| match error {
                WindowSizeTooBig { .. } => {
                    "their Zstandard window is over the limit of 100 MiB".into()
                }
                other => other.to_string(),
            })?)
        }
        other => {
            return Err(format!(
                "the compression {other:?} is not zlib, gzip or zstd"
            ));
        }
    })
}
