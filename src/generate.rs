//! Making mazes from settings and a seed.

pub(crate) mod random;
