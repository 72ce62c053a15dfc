//! Depth: how far through a level something lies, from 0 at the start to 1 at the goal.

use crate::grid::MazeError;

pub(super) fn any_depth() -> (f32, f32) {
    (0.0, 1.0)
}

/// One division, which rounds alike on every platform.
pub(super) fn depth_of(rank: usize, ranks: usize) -> f32 {
    rank as f32 / (ranks - 1).max(1) as f32
}

pub(super) fn check_depth(name: &str, (from, to): (f32, f32)) -> Result<(), MazeError> {
    if 0.0 <= from && from <= to && to <= 1.0 {
        return Ok(());
    }
    let allowed = "a range within 0 to 1, with the lower number first";
    Err(MazeError::setting(name, format!("{from} to {to}"), allowed))
}
