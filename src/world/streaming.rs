//! Which chunks should be spawned.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    dungeon::Dungeon,
    geometry::{CHUNK_CELLS, ChunkId, MazeLayout},
    grid::{Cell, MazeSize, Stairs},
    level::Grid,
};

/// The maximum number of floors streamed in for a tall room, so that a level cannot defeat
/// streaming.
const MAX_ROOM_FLOORS: u32 = 16;

/// Spawns only the chunks near an [`Explorer`](crate::world::Explorer), or near the start if there
/// is none.
///
/// Put it on the maze entity. A chunk is despawned half a chunk and one floor further away than it
/// is spawned, so walking back and forth at a border builds nothing twice.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::streaming"]
pub struct Streaming {
    /// The streaming distance in metres, or in a `Maze2d`'s units. 64 m by default, and at least
    /// nine cells.
    pub radius: f32,
    /// The number of floors streamed above and below. The default and minimum is 1. Above, it is
    /// raised to the height of the tallest room, up to 16, so that the room has its ceiling.
    pub floors: u32,
}

impl Default for Streaming {
    fn default() -> Self {
        Self::new(64.0)
    }
}

impl Streaming {
    /// Streams within `radius` metres.
    pub fn new(radius: f32) -> Self {
        Self { radius, floors: 1 }
    }

    /// Sets [`floors`](Self::floors).
    pub fn with_floors(self, floors: u32) -> Self {
        Self { floors, ..self }
    }

    pub(super) fn reach(self, layout: &MazeLayout, dungeon: Option<&Dungeon>) -> ChunkRange {
        let tallest = dungeon.map_or(1, |it| it.greatest_height().min(MAX_ROOM_FLOORS));
        ChunkRange {
            cells: (self.radius / layout.cell_size).max(ChunkRange::NEAR.cells),
            below: self.floors.clamp(1, 1 << 28) as i32,
            above: self.floors.max(tallest).clamp(1, 1 << 28) as i32,
        }
    }
}

/// A distance from a cell within which chunks matter.
#[derive(Clone, Copy)]
pub(super) struct ChunkRange {
    pub(super) cells: f32,
    /// In floors.
    below: i32,
    above: i32,
}

impl ChunkRange {
    /// What must be solid before play starts: as far as the foot of the longest stairs.
    pub(super) const NEAR: Self = Self {
        cells: Stairs::MAX_LENGTH as f32 + 1.0,
        below: 1,
        above: 1,
    };

    /// How many floors it spans.
    pub(super) fn floors(self) -> u32 {
        (self.below + 1 + self.above) as u32
    }

    /// How far chunks stay, once they have come.
    pub(super) fn with_margin(self) -> Self {
        Self {
            cells: self.cells + CHUNK_CELLS as f32 / 2.0,
            below: self.below + 1,
            above: self.above + 1,
        }
    }

    pub(super) fn covers(self, anchor: Cell, chunk: ChunkId) -> bool {
        (-self.below..=self.above).contains(&(chunk.floor - anchor.floor))
            && chunk.distance(anchor) <= self.cells
    }

    pub(super) fn chunks(
        self,
        anchor: Cell,
        bounds: Option<MazeSize>,
    ) -> impl Iterator<Item = ChunkId> {
        let corner = |sign: i32, floors: i32| {
            let cells = sign * self.cells.min((1 << 28) as f32) as i32;
            Cell::new(
                anchor.col.saturating_add(cells),
                anchor.row.saturating_add(cells),
                anchor.floor + sign * floors,
            )
        };
        ChunkId::spanning(corner(-1, self.below), corner(1, self.above), bounds)
            .filter(move |&chunk| self.covers(anchor, chunk))
    }
}

/// The chunks with the floor and the walls that a body in `cell` can touch.
pub(crate) fn chunks_around_body(grid: &Grid, cell: Cell) -> impl Iterator<Item = ChunkId> + use<> {
    let reach = ChunkRange {
        cells: 1.5,
        below: 0,
        above: 0,
    };
    let stairs = grid.passages().stairs_at(cell);
    let flight = stairs.map(|it| ChunkId::of(it.foot));
    reach.chunks(cell, grid.footprint()).chain(flight)
}
