//! What spawn rules need to know of each cell of a maze.

use std::collections::VecDeque;

use crate::{
    dungeon::{Dungeon, SpawnPose, depth::depth_of},
    grid::{Bits, Cell, Direction, Maze, MazeSize, Passages},
    tiling::TiledMaze,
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

/// A maze of any tiling, as far as counting steps needs it.
pub(super) trait Graph {
    fn size(&self) -> MazeSize;

    /// The cells that a passage leads to from one.
    fn onward(&self, cell: Cell) -> impl Iterator<Item = Cell>;
}

impl Graph for Maze {
    fn size(&self) -> MazeSize {
        self.size()
    }

    fn onward(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let cells = self
            .open_sides(cell)
            .iter()
            .map(move |side| cell.neighbor(side));
        cells.filter(|&next| self.size().contains(next))
    }
}

impl Graph for TiledMaze {
    fn size(&self) -> MazeSize {
        self.size()
    }

    fn onward(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.passages(cell)
    }
}

/// The steps from each cell to the nearest of some others, as far as they have been counted.
pub(super) struct Distances<'a, G = Maze> {
    maze: &'a G,
    steps: Vec<u32>,
}

impl<'a, G: Graph> Distances<'a, G> {
    pub(super) fn new(maze: &'a G) -> Self {
        Self {
            maze,
            steps: vec![NONE; maze.size().cell_count()],
        }
    }

    pub(super) fn to(&self, cell: Cell) -> u32 {
        self.steps[self.maze.size().index(cell)]
    }

    /// Counts up to `limit` steps out from `source`, wherever that is nearer than an earlier one.
    /// Calls `stepped` with the indices of the cells on both sides of each step.
    pub(super) fn spread(
        &mut self,
        source: Cell,
        limit: u32,
        mut stepped: impl FnMut(usize, usize),
    ) {
        let size = self.maze.size();
        self.steps[size.index(source)] = 0;
        let mut queue = VecDeque::from([source]);
        while let Some(cell) = queue.pop_front() {
            let steps = self.to(cell) + 1;
            if steps > limit {
                break;
            }
            for next in self.maze.onward(cell) {
                if steps < self.to(next) {
                    self.steps[size.index(next)] = steps;
                    stepped(size.index(cell), size.index(next));
                    queue.push_back(next);
                }
            }
        }
    }
}

/// The free cells in reading order. It counts the `steps` from the entrance on the way.
pub(super) fn find(maze: &Maze, dungeon: Option<&Dungeon>, steps: &mut Distances) -> Vec<FreeCell> {
    let size = maze.size();
    let rooms = dungeon.map_or(&[][..], Dungeon::rooms);
    let mut room_at = vec![NONE; size.cell_count()];
    for room in rooms {
        for cell in room.cells() {
            room_at[size.index(cell)] = room.id.0;
        }
    }
    // A corridor is as deep as the last room on the way to it.
    let mut last_room = room_at.clone();
    let mut farthest = maze.entrance();
    steps.spread(maze.entrance(), u32::MAX, |from, to| {
        farthest = size.cell(to);
        if last_room[to] == NONE {
            last_room[to] = last_room[from];
        }
    });
    let occupied = occupied(maze, dungeon);
    let cells = size.cells().enumerate();
    cells
        .filter(|&(index, cell)| steps.to(cell) != NONE && !occupied.get(index))
        .filter_map(|(index, cell)| {
            let sides = maze.open_sides(cell);
            let depth = if rooms.is_empty() {
                depth_of(steps.to(cell) as usize, steps.to(farthest) as usize + 1)
            } else {
                rooms
                    .get(last_room[index] as usize)
                    .map_or(0.0, |room| room.depth)
            };
            let room = Some(room_at[index]).filter(|&room| room != NONE);
            let dead_end = room.is_none() && sides.len() == 1;
            let free = FreeCell {
                cell,
                steps: steps.to(cell),
                depth,
                room,
                dead_end,
                pose: None,
            };
            (!sides.iter().any(Direction::is_vertical)).then_some(free)
        })
        .collect()
}

/// The same in a tiled maze.
pub(super) fn find_tiled(maze: &TiledMaze) -> Vec<FreeCell> {
    let (mut steps, mut farthest) = (Distances::new(maze), maze.entrance());
    steps.spread(farthest, u32::MAX, |_, to| farthest = maze.size().cell(to));
    let is_free = |&cell: &Cell| {
        ![NONE, 0].contains(&steps.to(cell))
            && !maze.exits().contains(&cell)
            && maze.passages(cell).all(|next| next.floor == cell.floor)
    };
    let free = |cell| FreeCell {
        cell,
        steps: steps.to(cell),
        depth: depth_of(steps.to(cell) as usize, steps.to(farthest) as usize + 1),
        room: None,
        dead_end: maze.passages(cell).count() == 1,
        pose: None,
    };
    maze.cells().filter(is_free).map(free).collect()
}

/// The cells that hold something already, or must stay clear to walk through.
fn occupied(maze: &Maze, dungeon: Option<&Dungeon>) -> Bits {
    let size = maze.size();
    let mut occupied = Bits::default();
    let mut take = |cell: Cell| occupied.set(size.index(cell), size.cell_count(), true);
    take(maze.entrance());
    maze.exits().iter().for_each(|&cell| take(cell));
    maze.gaps().for_each(|(cell, _)| take(cell));
    for stairs in maze.stairs() {
        stairs
            .cells()
            .chain([stairs.approach(), stairs.landing()])
            .for_each(&mut take);
    }
    if let Some(dungeon) = dungeon {
        let doorways = dungeon.doors().iter().flat_map(|door| door.between);
        doorways.for_each(&mut take);
        dungeon.keys().iter().for_each(|key| take(key.cell));
        dungeon.levers().iter().for_each(|lever| take(lever.cell));
        dungeon.spots().iter().for_each(|spot| take(spot.cell));
    }
    occupied
}
