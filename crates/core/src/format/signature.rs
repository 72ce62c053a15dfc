//! Recognises the files of optional formats, even when their features are turned off.

use super::{Format, limits::MAX_YAML_BYTES};

#[cfg(feature = "pictures")]
pub(super) fn is_picture(bytes: &[u8]) -> bool {
    super::picture::raster::kind(bytes).is_some()
}

/// With no decoder to ask, this knows the usual pictures by their first bytes.
#[cfg(not(feature = "pictures"))]
pub(super) fn is_picture(bytes: &[u8]) -> bool {
    let starts: [&[u8]; 6] = [b"\x89PNG", b"\xff\xd8", b"GIF8", b"BM", b"RIFF", b"P5"];
    bytes.contains(&0) && starts.iter().any(|start| bytes.starts_with(start))
}

/// Whether the extension or the content says that a file is the YAML of a ROS map.
pub(super) fn is_ros_yaml(bytes: &[u8], extension: Option<Format>) -> bool {
    let has = |key: &[u8]| bytes.windows(key.len()).any(|window| window == key);
    let is_short = bytes.len() <= MAX_YAML_BYTES;
    let is_yaml = match extension {
        Some(Format::Ros) => !is_short || has(b":"),
        _ => is_short && has(b"image:") && has(b"resolution:"),
    };
    is_yaml && !is_picture(bytes)
}

/// Whether a line is the first of a Moving AI map.
pub(super) fn begins_movingai(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let mut next_is = |word| words.next().is_some_and(|it| it.eq_ignore_ascii_case(word));
    next_is("type") && next_is("octile") && words.next().is_none()
}
