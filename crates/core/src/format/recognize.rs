//! Detecting a file's format from its content.

use super::{Format, decode, micromouse::walls, signature};
use crate::grid::MazeError;

/// The bytes that are looked at.
const HEAD: usize = 1 << 16;

/// Tiled sorts its fields, so a large map's tiles push `tilewidth` out of the head.
fn is_tiled_json(head: &str, extension: Option<Format>) -> bool {
    let is_key = |rest: &str| rest.trim_start().starts_with(':');
    let has_field = |name: &str| head.split(name).skip(1).any(is_key);
    ["\"tilewidth\"", "\"infinite\""].into_iter().any(has_field)
        || extension == Some(Format::Tmj) && head.contains("\"layers\"")
}

/// The format that a file's first lines indicate. `None` for a text drawing.
pub(super) fn recognize(
    bytes: &[u8],
    extension: Option<Format>,
) -> Result<Option<Format>, MazeError> {
    let refuse = |what| Err(MazeError::file(format!("the file is {what}")));
    let starts = |magic: &[u8]| bytes.starts_with(magic);
    match () {
        _ if signature::is_picture(bytes) => return Ok(Some(Format::Png)),
        _ if starts(b"glTF\x02") => return Ok(Some(Format::Glb)),
        _ if walls::is_maz(bytes) => return Ok(Some(Format::Maz)),
        _ if starts(b"PK\x03\x04") => {
            return refuse("a zip or a spreadsheet: unpack it, or save it as CSV");
        }
        _ if starts(b"\x93NUMPY") => return refuse("a numpy array: save it with `savetxt`"),
        _ if starts(b"%PDF-") => return refuse("a PDF: save its page as a picture"),
        _ => {}
    }
    let text = decode::text(&bytes[..bytes.len().min(HEAD)])?;
    let is_noise =
        |c: &char| c.is_control() && !c.is_whitespace() || *c == char::REPLACEMENT_CHARACTER;
    let noise = text.chars().filter(is_noise).count();
    if noise > 4 && 5 * noise > text.chars().count() {
        return match extension {
            Some(Format::Maz | Format::Png) => Ok(extension),
            _ => refuse("not text in UTF-8, a picture or a micromouse .maz: convert it to one"),
        };
    }
    let mut lines = (text.lines().map(str::trim))
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .peekable();
    let first = lines.peek().copied().unwrap_or_default();
    // A title may be in brackets too, but closes them and names no field.
    let is_title = |close| first.ends_with(close) && !first.contains(':');
    let opens = |open, close| first.starts_with(open) && !is_title(close);
    let tags = ["<?xml", "<svg", "<map", "<!DOCTYPE"];
    let is_xml = tags.iter().any(|tag| first.starts_with(tag));
    Ok(Some(match () {
        _ if is_xml && text.contains("tilewidth") => Format::Tmj,
        _ if is_xml && text.contains("<svg") => Format::Svg,
        _ if is_xml && text.contains("<mujoco") => Format::Mjcf,
        _ if is_xml && text.contains("<sdf") => Format::Sdf,
        _ if is_xml => return refuse("XML or HTML, and only Tiled's XML maps can be read"),
        _ if opens("{", '}') && is_tiled_json(&text, extension) => Format::Tmj,
        _ if opens("{", '}') => Format::Json,
        _ if ["(", "Level(", "#![", "/*"].iter().any(|s| opens(s, ')')) => Format::Ron,
        _ if lines.take(16).any(signature::begins_movingai) => Format::MovingAi,
        _ if walls::is_num(&text) => Format::Num,
        _ => return Ok(None),
    }))
}
