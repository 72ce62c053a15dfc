//! What spawn rules need to know of each cell of a maze.

use std::collections::VecDeque;

use crate::{
    dungeon::{Dungeon, Obstacles, SpawnPose, depth::depth_of},
    grid::{Bits, Cell, DOWN, MazeSize, Passages, UP},
    solve::each_bit,
};

/// The steps to a cell that has not been reached, and the room of a cell that has none.
const NONE: u32 = u32::MAX;

/// A cell that can be walked to and has space for something.
#[derive(Clone, Copy)]
pub(super) struct FreeCell {
    pub(super) cell: Cell,
    /// From the entrance.
    pub(super) steps: u32,
    pub(super) depth: f32,
    pub(super) room: Option<u32>,
    pub(super) dead_end: bool,
    pub(super) pose: Option<SpawnPose>,
}

impl FreeCell {
    pub(super) fn posed(&self, pose: SpawnPose) -> Self {
        let pose = Some(pose);
        Self { pose, ..*self }
    }
}

/// The steps from each cell to the nearest of some sources, which can be added one at a time.
pub(super) struct Distances<'a> {
    maze: &'a dyn Passages,
    size: MazeSize,
    steps: Vec<u32>,
}

impl<'a> Distances<'a> {
    fn new(maze: &'a dyn Passages, size: MazeSize) -> Self {
        let steps = vec![NONE; size.cell_count()];
        Self { maze, size, steps }
    }

    /// A new count in the same maze, from `sources` to the cells less than `limit` steps away.
    pub(super) fn near(&self, sources: impl Iterator<Item = Cell>, limit: u32) -> Self {
        let mut steps = Self::new(self.maze, self.size);
        sources.for_each(|cell| steps.spread(cell, limit.saturating_sub(1), |_, _| {}));
        steps
    }

    pub(super) fn to(&self, cell: Cell) -> u32 {
        self.steps[self.size.index(cell)]
    }

    /// Counts up to `limit` steps out from `source`, wherever that is nearer than an earlier one.
    /// Calls `stepped` with the indices of the cells on both sides of each step.
    pub(super) fn spread(
        &mut self,
        source: Cell,
        limit: u32,
        mut stepped: impl FnMut(usize, usize),
    ) {
        let (size, topology) = (self.size, self.maze.topology());
        self.steps[size.index(source)] = 0;
        let mut queue = VecDeque::from([source]);
        while let Some(cell) = queue.pop_front() {
            let steps = self.to(cell) + 1;
            if steps > limit {
                break;
            }
            let sides = each_bit(self.maze.passage_bits(cell));
            for next in sides.filter_map(|side| topology.neighbor(cell, side)) {
                if size.contains(next) && steps < self.to(next) {
                    self.steps[size.index(next)] = steps;
                    stepped(size.index(cell), size.index(next));
                    queue.push_back(next);
                }
            }
        }
    }
}

/// A level of any tiling, and its free cells in reading order.
pub(super) struct Ground<'a> {
    pub(super) maze: &'a dyn Passages,
    pub(super) dungeon: Option<&'a Dungeon>,
    pub(super) obstacles: Obstacles,
    pub(super) free: Vec<FreeCell>,
    /// From the entrance.
    pub(super) steps: Distances<'a>,
}

/// Finds the free cells. `dungeon` must have passed its check.
pub(super) fn survey<'a>(
    maze: &'a dyn Passages,
    size: MazeSize,
    (entrance, exits): (Cell, &[Cell]),
    dungeon: Option<&'a Dungeon>,
) -> Ground<'a> {
    let mut steps = Distances::new(maze, size);
    let rooms = dungeon.map_or(&[][..], Dungeon::rooms);
    let mut room_at = vec![NONE; size.cell_count()];
    for room in rooms {
        for cell in room.cells() {
            room_at[size.index(cell)] = room.id.0;
        }
    }
    // A corridor is as deep as the last room on the way to it.
    let mut last_room = room_at.clone();
    let mut farthest = entrance;
    steps.spread(entrance, u32::MAX, |from, to| {
        farthest = size.cell(to);
        if last_room[to] == NONE {
            last_room[to] = last_room[from];
        }
    });
    let ends = exits.iter().copied().chain([entrance]);
    let occupied = Bits::from_cells(size, ends.chain(reserved(maze, dungeon)));
    let mut free = Vec::new();
    for (index, cell) in size.cells().enumerate() {
        if steps.to(cell) == NONE || occupied.get(index) {
            continue;
        }
        let sides = maze.passage_bits(cell);
        let depth = match rooms.is_empty() {
            true => depth_of(steps.to(cell) as usize, steps.to(farthest) as usize + 1),
            false => (rooms.get(last_room[index] as usize)).map_or(0.0, |room| room.depth),
        };
        let room = Some(room_at[index]).filter(|&room| room != NONE);
        let is_flat = sides & (1 << UP | 1 << DOWN) == 0;
        free.extend(is_flat.then_some(FreeCell {
            cell,
            steps: steps.to(cell),
            depth,
            room,
            dead_end: room.is_none() && sides.count_ones() == 1,
            pose: None,
        }));
    }
    Ground {
        maze,
        dungeon,
        obstacles: dungeon.map_or_else(Obstacles::default, |it| {
            Obstacles::new(maze, dungeon, &it.furniture().layout)
        }),
        free,
        steps,
    }
}

/// The cells that hold something already, or must stay clear to walk through.
fn reserved(maze: &dyn Passages, dungeon: Option<&Dungeon>) -> Vec<Cell> {
    let mut cells = Vec::new();
    if let Some(maze) = maze.as_maze() {
        cells.extend(maze.gaps().map(|(cell, _)| cell));
        for stairs in maze.stairs() {
            cells.extend(stairs.cells().chain([stairs.approach(), stairs.landing()]));
        }
    }
    if let Some(dungeon) = dungeon {
        cells.extend(dungeon.doors().iter().flat_map(|door| door.between));
        cells.extend(dungeon.keys().iter().map(|key| key.cell));
        cells.extend(dungeon.levers().iter().map(|lever| lever.cell));
        cells.extend(dungeon.spots().iter().map(|spot| spot.cell));
    }
    cells
}
