//! How large a file may be.

use std::fmt::Display;

use crate::grid::MazeError;

/// The maximum size of a file that is read: 64 MiB.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Far more than the few settings of a ROS map need.
pub(super) const MAX_YAML_BYTES: usize = 1 << 20;

/// The maximum number of pixels in a picture, and of tiles in a drawing that is read.
pub const MAX_PIXELS: usize = 100_000_000;

/// Refuses a picture or a drawing before it is allocated.
pub(super) fn check_area(what: &str, width: u64, height: u64) -> Result<(), MazeError> {
    let what = format_args!("{what} is {width}x{height}, which is more pixels or tiles");
    check_limit(width.saturating_mul(height), MAX_PIXELS, what)
}

/// Refuses a `count` over the `limit`. `excess` says of what, as in "the map has more layers".
pub(super) fn check_limit(
    count: impl TryInto<usize>,
    limit: usize,
    excess: impl Display,
) -> Result<(), MazeError> {
    match count.try_into().is_ok_and(|count| count <= limit) {
        true => Ok(()),
        false => Err(MazeError::file(format!("{excess} than the limit of {limit}")).past_limit()),
    }
}
