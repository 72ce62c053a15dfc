//! The version that the JSON and RON forms carry.

use serde::Deserialize;

use crate::grid::MazeError;

/// The newest version of the JSON and RON forms.
pub(super) const VERSION: u32 = 3;

/// The version to write: the oldest that holds the level, so that older readers can open it.
pub(super) fn version_to_write(needs_format_2: bool) -> u32 {
    if needs_format_2 { 2 } else { 1 }
}

/// The one field that every version of the JSON and RON forms has.
#[derive(Deserialize)]
#[serde(rename = "Level")]
pub(super) struct Version {
    pub(super) format: u32,
}

pub(super) fn check_version(version: u32) -> Result<(), MazeError> {
    match version {
        1..=VERSION => Ok(()),
        0 => Err(MazeError::setting("format", 0, "a number from 1")),
        _ => Err(MazeError::file(format!(
            "format version {version} is newer than this bevy_maze, which reads up to version {VERSION}"
        ))),
    }
}
