//! The dungeon that one attempt writes, in any style.

use super::footprint::Footprint;
use crate::{
    dungeon::{Dungeon, Key, KeyId, LockId, ResolvedConfig, Room, SpawnPoint, contents::Parts},
    grid::{Bits, Cancel, Cell, Direction, Maze, MazeError, MazeSize, Stairs},
};

pub(super) struct Draft {
    pub(super) maze: Maze,
    pub(super) parts: Parts,
    /// What another attempt might do better, such as a key that takes no detour.
    pub(super) flaws: usize,
    /// The room cells in front of doorways, which are the last to get an item.
    pub(super) doorways: Bits,
    /// The cells that have an item: a spot, a key, a lever, the entrance or the exit.
    occupied: Bits,
}

impl Draft {
    /// Solid rock.
    pub(super) fn new(size: MazeSize) -> Self {
        Self {
            maze: Maze::all_solid(size),
            parts: Parts::default(),
            flaws: 0,
            doorways: Bits::default(),
            occupied: Bits::default(),
        }
    }

    /// Digs out a room's cells, and opens each east and south side whose neighbour `is_floor`.
    pub(super) fn dig(
        &mut self,
        cells: impl Iterator<Item = Cell>,
        is_floor: impl Fn(Cell) -> bool,
    ) {
        let size = self.maze.size();
        cells.for_each(|cell| {
            self.maze.mark_solid_at(size.index(cell), false);
            for side in [Direction::East, Direction::South] {
                if is_floor(cell.neighbor(side)) {
                    self.maze.set_side_at(size.index(cell), side, true);
                }
            }
        });
    }

    pub(super) fn add_stairs(
        &mut self,
        mut all: Vec<Stairs>,
        cancel: &Cancel,
    ) -> Result<(), MazeError> {
        // From the ground up, since the maze keeps them sorted.
        all.sort_by_key(|stairs| stairs.foot);
        (cancel.interrupt(all.into_iter())).try_for_each(|stairs| self.maze.add_stairs(stairs))
    }

    /// Adds a room, and the spots of its template.
    pub(super) fn add_room(&mut self, room: Room, footprint: &Footprint, config: &ResolvedConfig) {
        for (cell, tag) in footprint.spots(config) {
            let spot = SpawnPoint::new(tag, cell, Some(room.id));
            self.parts.spots.push(spot);
        }
        self.parts.rooms.push(room);
    }

    pub(super) fn add_key(&mut self, cell: Cell, lock: LockId) {
        let id = KeyId(lock.0);
        self.parts.keys.push(Key { id, cell, lock });
    }

    pub(super) fn occupy(&mut self, cell: Cell) {
        let size = self.maze.size();
        self.occupied.set(size.index(cell), size.cell_count(), true);
    }

    pub(super) fn is_occupied(&self, cell: Cell) -> bool {
        self.occupied.get(self.maze.size().index(cell))
    }

    /// Occupies the first of `cells` that is clear, or else the least crowded.
    pub(super) fn occupy_first(&mut self, cells: impl Iterator<Item = Cell>) -> Cell {
        let is_doorway = |cell| self.doorways.get(self.maze.size().index(cell));
        let best = cells.min_by_key(|&cell| (self.is_occupied(cell), is_doorway(cell)));
        best.inspect(|&cell| self.occupy(cell)).unwrap_or_default()
    }

    pub(super) fn finish(mut self, seed: u64) -> (Maze, Dungeon) {
        self.maze.seed = Some(seed);
        self.parts.keys.sort_by_key(|key| key.id);
        (self.maze, self.parts.finish())
    }
}
