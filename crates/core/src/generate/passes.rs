//! The passes that reshape a carved maze, one to a file.

pub(super) mod braid;
pub(super) mod ends;
pub(super) mod loops;
pub(super) mod sparseness;

use super::{Ends, FORWARD, LEVEL, MazeDraft, Share, SideWeights, Stream, VERTICAL};
use crate::grid::MazeError;
