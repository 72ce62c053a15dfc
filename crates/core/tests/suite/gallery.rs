//! A hand-made dungeon with one of everything that can be seen or touched.
//!
//! ```text
//!     0 1 2 3 4 5 6 7      A tall hall with a corner cut off, a pillar (#) and a wall inside it,
//! 0   l . . .              and east of it a second, two floors tall.
//! 1   . l . k . , , ,      l: levers   k: a key
//! 2   . . # . .D, , ,      South of the hall is a closet behind each gate: secret, window,
//! 3   . .|. . . , , ,      shortcut, lever and lock.
//! 4   . . . . .            On the next floor, a corridor runs along the hall's west wall.
//! 5   S W > L K
//! ```

use bevy_maze_core::{
    dungeon::{DoorId, DoorKind, Dungeon, LockId},
    grid::{Cell, Direction, Maze, MazeSize, Stairs},
};

pub const SECRET: DoorId = DoorId(0);
pub const WINDOW: DoorId = DoorId(1);
pub const SHORTCUT: DoorId = DoorId(2);
pub const LEVER_DOOR: DoorId = DoorId(3);
pub const LOCKED: DoorId = DoorId(4);
pub const PLAIN: DoorId = DoorId(5);

#[derive(Clone, Copy, Debug)]
pub struct Gallery {
    /// The hall's north-west cell. West of it must be room for the corridor.
    pub origin: Cell,
    pub height: i32,
    pub floors: u32,
}

impl Gallery {
    pub const SMALL: Self = Self::new(1, 1, 2, 2);

    pub const fn new(col: i32, row: i32, height: i32, floors: u32) -> Self {
        let origin = Cell::new(col, row, 0);
        Self {
            origin,
            height,
            floors,
        }
    }

    pub fn at(self, col: i32, row: i32) -> Cell {
        Cell::new(self.origin.col + col, self.origin.row + row, 0)
    }

    /// The hall's cells, with its pillar.
    pub fn hall(self) -> impl Iterator<Item = Cell> {
        (0..25)
            .filter(|&at| at != 4)
            .map(move |at| self.at(at % 5, at / 5))
    }

    pub fn build(self) -> (Maze, Dungeon) {
        let (at, south) = (|col, row| self.at(col, row), Direction::South);
        let size = MazeSize::new(at(9, 0).col as u32, at(0, 7).row as u32, self.floors);
        let mut maze = Maze::new(size).unwrap();
        maze.set_entrance(at(0, 2)).unwrap();
        maze.set_exits([at(4, 5)]).unwrap();
        for cell in size
            .cells()
            .filter(|&cell| cell != at(0, 2) && cell != at(4, 5))
        {
            maze.fill(cell).unwrap();
        }
        let builder = Dungeon::builder()
            .with_shaped_room("hall", self.hall())
            .with_height(self.height as u32)
            .with_room("chapel", at(5, 1), at(7, 3))
            .with_height(2)
            .with_gate(at(0, 4), south, DoorKind::Secret)
            .with_gate(at(1, 4), south, DoorKind::Window)
            .with_gate(at(2, 5), Direction::North, DoorKind::Shortcut)
            .with_gate(at(3, 4), south, DoorKind::Lever)
            .with_locked_door(at(4, 4), south, LockId(0))
            .with_door(at(4, 2), Direction::East)
            .with_lever(at(0, 0), LEVER_DOOR)
            .with_lever(at(1, 1), LEVER_DOOR)
            .with_key(at(3, 1), LockId(0));
        builder.carve(&mut maze).unwrap();
        maze.fill(at(2, 2)).unwrap();
        maze.close(at(1, 3), Direction::East).unwrap();
        for row in 0..4 {
            maze.open(at(-1, row).neighbor(Direction::Up), south)
                .unwrap();
        }
        let dungeon = builder.build_unproven(&maze).unwrap();
        (maze, dungeon)
    }
}

/// A tall hall with a pillar and a wall in it, and a gate of each kind to the room beside it.
/// Over that lies a gallery, with a ladder and a flight up to it.
pub fn gatehouse() -> (Maze, Dungeon) {
    use Direction::*;
    let at = Cell::new;
    let hall = (0..25).map(|it| at(it % 5, it / 5, 0));
    let builder = Dungeon::builder()
        .with_shaped_room(
            "hall",
            hall.filter(|&it| it != at(2, 2, 0) && it != at(0, 4, 0)),
        )
        .with_height(2)
        .with_room("yard", at(5, 0, 0), at(8, 4, 0))
        .with_room("gallery", at(5, 0, 1), at(8, 4, 1))
        .with_gate(at(4, 0, 0), East, DoorKind::Window)
        .with_gate(at(4, 1, 0), East, DoorKind::Secret)
        .with_gate(at(4, 3, 0), East, DoorKind::Shortcut)
        .with_gate(at(4, 4, 0), East, DoorKind::Window)
        .with_gate(at(1, 4, 0), South, DoorKind::Lever)
        .with_lever(at(0, 0, 0), DoorId(4));
    let mut maze = Maze::new(MazeSize::new(9, 6, 2)).unwrap();
    maze.set_exits([at(8, 0, 1)]).unwrap();
    builder.carve(&mut maze).unwrap();
    maze.fill(at(2, 2, 0)).unwrap();
    maze.fill(at(2, 2, 1)).unwrap();
    maze.close(at(1, 0, 0), South).unwrap();
    maze.add_stairs(Stairs::new(at(6, 5, 0), East, 2)).unwrap();
    for (cell, side) in [
        (at(5, 4, 0), South),
        (at(8, 5, 1), North),
        (at(7, 1, 0), Up),
    ] {
        maze.open(cell, side).unwrap();
    }
    let dungeon = builder.build_unproven(&maze).unwrap();
    (maze, dungeon)
}
