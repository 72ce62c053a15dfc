//! Writes rooms, corridors and stairs into solid rock, and adds the doors.

use super::{
    placement::Placement,
    pruning::Pruned,
    tree::{NONE, Tree},
    zones::Zones,
};
use crate::{
    dungeon::{Door, DoorId, DoorKind, LockId},
    grid::{Cancel, Cell, Direction, Maze, MazeError},
};

pub(super) struct Carved {
    pub(super) maze: Maze,
    pub(super) doors: Vec<Door>,
    /// The cell on the inner side of each room's doors, with that room.
    pub(super) door_cells: Vec<(u32, Cell)>,
}

pub(super) fn carve(
    cancel: &Cancel,
    placement: &Placement,
    tree: &Tree,
    zones: &Zones,
    pruned: &Pruned,
) -> Result<Carved, MazeError> {
    let mut carved = Carved {
        maze: Maze::all_solid(tree.grid.size),
        doors: Vec::new(),
        door_cells: Vec::new(),
    };

    for footprint in &placement.footprints {
        cancel.check()?;
        for row in 0..footprint.rows {
            for col in 0..footprint.cols {
                let cell = footprint.cell(col, row);
                carved.maze.mark_solid(cell, false);
                if col + 1 < footprint.cols {
                    carved.maze.set_side(cell, Direction::East, true);
                }
                if row + 1 < footprint.rows {
                    carved.maze.set_side(cell, Direction::South, true);
                }
            }
        }
    }
    for (index, node) in tree.nodes.iter().enumerate() {
        cancel.check()?;
        if !pruned.kept[index] || node.side.is_vertical() {
            continue;
        }
        let (cell, back) = (tree.grid.cell(node.cell), node.side.opposite());
        carved.maze.mark_solid(cell, false);
        carved.maze.set_side(cell, back, true);
        let zone = zones.of[node.parent as usize];
        let lock = (zones.of[index] != zone).then_some(LockId(zone));
        if lock.is_some() || tree.has_door(node) {
            let rooms = [tree.nodes[node.parent as usize].room, node.room];
            carved.add_door([cell.neighbor(back), cell], rooms, lock);
        }
    }
    for &(room, doorway) in &pruned.loops {
        let cell = tree.grid.cell(doorway.cell);
        carved.maze.set_side(cell, doorway.side, true);
        carved.add_door([cell, cell.neighbor(doorway.side)], [room, NONE], None);
    }
    // From the ground up, since the maze keeps them sorted.
    let mut flights = placement.stairs.clone();
    flights.sort_by_key(|stairs| stairs.foot);
    for stairs in flights {
        carved.maze.add_stairs(stairs)?;
    }
    Ok(carved)
}

impl Carved {
    fn add_door(&mut self, between: [Cell; 2], rooms: [u32; 2], lock: Option<LockId>) {
        let id = DoorId(self.doors.len() as u32);
        self.doors.push(Door {
            id,
            between,
            lock,
            kind: DoorKind::Plain,
        });
        let cells = rooms.into_iter().zip(between);
        self.door_cells
            .extend(cells.filter(|&(room, _)| room != NONE));
    }
}
