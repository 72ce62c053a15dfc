use crate::{dungeon::Dungeon, grid::Maze};

/// A dungeon that meets the settings.
pub(super) struct Candidate {
    pub(super) maze: Maze,
    pub(super) dungeon: Dungeon,
    /// What another attempt might do better: keys that lie on the way, usual gates with no place.
    pub(super) flaws: usize,
}
