//! A hand-made dungeon with one gate of each kind.
//!
//! ```text
//! goal   start  hall   vault
//! ...    ...    ..l    ...
//! .G. L  .S. D  ... ?  ...
//! ...    ...    ...    ...
//!        ^ =     V
//!        ...    ...
//!        ...    #..           the crypt
//!        k.
//! ```
//!
//! `L` is locked, `?` secret, `V` opened by the lever `l`, `=` a window, and `^` a shortcut home.
//! The hall is two floors tall.

use bevy_maze_core::{
    dungeon::{DoorId, DoorKind, Dungeon, DungeonBuilder, LockId},
    grid::{
        Cell,
        Direction::{East, North, South, West},
        Maze, MazeSize,
    },
};

pub const PLAIN: DoorId = DoorId(0);
pub const PORTCULLIS: DoorId = DoorId(1);
pub const SHORTCUT: DoorId = DoorId(2);
pub const SECRET: DoorId = DoorId(3);
pub const WINDOW: DoorId = DoorId(4);
pub const LOCKED: DoorId = DoorId(5);

pub const LEVER: Cell = at(8, 0);
pub const KEY: Cell = at(3, 5);

pub const fn at(col: i32, row: i32) -> Cell {
    Cell::new(col, row, 0)
}

/// All but the lever and the key.
pub fn rooms_and_doors() -> DungeonBuilder {
    let crypt = (3..9).flat_map(|col| [at(col, 3), at(col, 4)]);
    Dungeon::builder()
        .with_room("start", at(3, 0), at(5, 2))
        .with_room("hall", at(6, 0), at(8, 2))
        .with_height(2)
        .with_room("vault", at(9, 0), at(11, 2))
        .with_shaped_room("crypt", crypt.chain([at(3, 5), at(4, 5)]))
        .with_room("goal", at(0, 0), at(2, 2))
        .with_door(at(5, 1), East)
        .with_gate(at(7, 2), South, DoorKind::Lever)
        .with_gate(at(3, 3), North, DoorKind::Shortcut)
        .with_gate(at(8, 1), East, DoorKind::Secret)
        .with_gate(at(5, 2), South, DoorKind::Window)
        .with_locked_door(at(3, 1), West, LockId(0))
}

pub fn builder() -> DungeonBuilder {
    rooms_and_doors()
        .with_lever(LEVER, PORTCULLIS)
        .with_key(KEY, LockId(0))
}

pub fn maze() -> Maze {
    let mut maze = Maze::new(MazeSize::new(12, 6, 2)).unwrap();
    maze.set_entrance(at(4, 1)).unwrap();
    maze.set_exits([at(1, 1)]).unwrap();
    builder().carve(&mut maze).unwrap();
    maze.fill(at(6, 4)).unwrap();
    maze
}

pub fn level() -> (Maze, Dungeon) {
    (maze(), builder().build(&maze()).unwrap())
}
