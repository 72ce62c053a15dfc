//! The passes that reshape a carved maze, one to a file.

pub(super) mod braid;
pub(super) mod ends;
pub(super) mod loops;
pub(super) mod sparseness;

use super::{
    Draft, Ends, FORWARD, LEVEL, Result, Share, SquareDraft, Stream, TiledDraft, VERTICAL,
};
