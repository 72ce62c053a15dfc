//! The dungeon that one attempt writes, in any style.

use super::{footprint::Footprint, naming::TREASURE};
use crate::{
    dungeon::{
        Dungeon, Furniture, Key, KeyId, LockId, Parts, ResolvedConfig, Room, RoomId, SpawnPoint,
        depth::depth_of,
    },
    grid::{Bits, Cell, Direction, Maze, MazeError, Stairs},
};

pub(crate) struct Draft<'a> {
    pub(super) config: &'a ResolvedConfig,
    pub(super) maze: Maze,
    pub(super) parts: Parts,
    /// The rooms that are caverns.
    pub(super) caves: Vec<RoomId>,
    /// The rooms that are modelled, each with the index of its model.
    pub(super) models: Vec<(RoomId, usize)>,
    /// What another attempt might do better, such as a key that takes no detour.
    pub(super) flaws: usize,
    /// The room cells in front of doorways, which are the last to get an item.
    pub(super) doorways: Bits,
    /// The cells that have an item: a spot, a key, a lever, the entrance or the exit.
    occupied: Bits,
}

impl<'a> Draft<'a> {
    /// Solid rock.
    pub(super) fn new(config: &'a ResolvedConfig) -> Self {
        Self {
            config,
            maze: Maze::all_solid(config.size),
            parts: Parts::default(),
            caves: Vec::new(),
            models: Vec::new(),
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

    /// Digs out each cell after the first, and opens the way to it from the one before.
    pub(super) fn dig_path(&mut self, path: &[Cell]) {
        for &[from, to] in path.array_windows() {
            if let Some(side) = from.side_towards(to) {
                self.maze.mark_solid(to, false);
                self.maze.set_side(from, side, true);
            }
        }
    }

    pub(super) fn add_stairs(&mut self, mut all: Vec<Stairs>) -> Result<(), MazeError> {
        // From the ground up, since the maze keeps them sorted.
        all.sort_by_key(|stairs| stairs.foot);
        let mut all = self.config.cancel.interrupt(all.into_iter());
        all.try_for_each(|stairs| self.maze.add_stairs(stairs))
    }

    /// Makes the room of the next rank, and adds the spots of its template. `kind` is one of `config`.
    pub(super) fn next_room(
        &mut self,
        config: &ResolvedConfig,
        footprint: Footprint,
        kind: Option<usize>,
    ) -> Room {
        let id = RoomId(self.parts.rooms.len() as u32);
        for (cell, tag) in footprint.spots(config) {
            self.parts.spots.push(SpawnPoint::new(tag, cell, Some(id)));
        }
        let model = config.room_kind(footprint.kind).and_then(|it| it.model);
        self.models.extend(model.map(|it| (id, it)));
        let name = match kind {
            None => "room",
            Some(TREASURE) => "treasure",
            Some(kind) => &config.kinds[kind].asked.name,
        };
        Room {
            turns: footprint.turns,
            mirrored: footprint.mirrored,
            ..Room::rectangle(id, name.into(), footprint.min, footprint.max())
        }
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
        let ranks = self.parts.rooms.len();
        for (rank, room) in self.parts.rooms.iter_mut().enumerate() {
            room.depth = depth_of(rank, ranks);
        }
        self.parts.keys.sort_by_key(|key| key.id);
        let (models, layout) = (self.used_models(), self.config.layout.for_props());
        let mut dungeon = self.parts.finish();
        if !models.is_empty() {
            dungeon = dungeon.with_furniture(
                dungeon.rooms().into(),
                Furniture {
                    models,
                    layout,
                    ..Furniture::default()
                },
            );
        }
        (self.maze, dungeon)
    }
}
