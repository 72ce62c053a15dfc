//! A map's layers, with what they inherit from their groups, and their tiles.

use std::io::{BufReader, ErrorKind, Read};

use base64::{Engine, prelude::BASE64_STANDARD};
use bevy_math::DVec2;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder, errors::FrameDecoderError};

use super::{Element, linked::TILE_ID};
use crate::grid::MazeError;

/// A Zstandard frame with a small window and nothing in it.
const EMPTY_FRAME: &[u8] = b"\x28\xb5\x2f\xfd\x20\x00\x01\x00\x00";

const WINDOW_LIMIT: &str = "their Zstandard window is over the limit of 100 MiB";

#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub(super) element: &'a Element,
    /// Its `floor` property, or its group's. Without one, it is on floor 0.
    pub(super) named_floor: Option<u16>,
    /// In pixels.
    pub(super) offset: DVec2,
    pub(super) is_visible: bool,
}

impl<'a> Layer<'a> {
    /// Every layer in a map, or in a group that is the `parent`, from the bottom up.
    pub(super) fn all_in(group: &'a Element, parent: Option<Self>) -> Vec<Self> {
        let mut all = Vec::new();
        for element in &group.children {
            // A game may well mark its rugs with `floor: true`.
            let floor = element.property("floor").and_then(|it| it.parse().ok());
            let is_hidden = matches!(element.text("visible"), "0" | "false");
            let layer = Self {
                element,
                named_floor: floor.or(parent.and_then(|it| it.named_floor)),
                offset: parent.map_or(DVec2::ZERO, |it| it.offset)
                    + element.pair("offsetx", "offsety"),
                is_visible: !is_hidden && parent.is_none_or(|it| it.is_visible),
            };
            match element.tag {
                "group" => all.extend(Self::all_in(element, Some(layer))),
                _ => all.push(layer),
            }
        }
        all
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
        let mut found = 0;
        let read = each_number(self.element, |number| {
            (found < count).then(|| visit(found, number & TILE_ID))?;
            found += 1;
            Some(())
        });
        let reason = match read {
            Ok(true) if found == count => return Ok(()),
            Ok(true) => format!("expected {count}, but found fewer"),
            Ok(false) => format!("expected {count}, but found more"),
            Err(error) => error.to_string(),
        };
        let title = self.element.title();
        Err(MazeError::file(format!("the tiles of {title}: {reason}")))
    }
}

/// Calls `visit` with each tile ID until it returns `None`. Returns whether all were visited.
fn each_number(
    layer: &Element,
    mut visit: impl FnMut(u32) -> Option<()>,
) -> Result<bool, Box<dyn std::error::Error>> {
    let data = layer.text("data").trim();
    if layer.text("encoding") != "base64" {
        let words = data.split(['[', ',', ']']).map(str::trim);
        for word in words.filter(|it| !it.is_empty()) {
            let refuse = |_| format!("{word:.20} is not a tile ID");
            if visit(word.parse().map_err(refuse)?).is_none() {
                return Ok(false);
            }
        }
        return Ok(true);
    }
    let packed = &BASE64_STANDARD.decode(data)?[..];
    let mut decoder = FrameDecoder::new();
    // It holds a whole window in memory, and limits that only from its second frame on.
    decoder.init(EMPTY_FRAME)?;
    let unpacked: Box<dyn Read> = match layer.text("compression") {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => match StreamingDecoder::new_with_decoder(packed, decoder) {
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => Err(WINDOW_LIMIT)?,
            stream => Box::new(stream?),
        },
        other => Err(format!(
            "the compression {other:?} is not zlib, gzip or zstd"
        ))?,
    };
    let (mut bytes, mut word) = (BufReader::new(unpacked), [0; 4]);
    loop {
        match bytes.read_exact(&mut word) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(true),
            Ok(()) if visit(u32::from_le_bytes(word)).is_none() => return Ok(false),
            read => read?,
        }
    }
}
