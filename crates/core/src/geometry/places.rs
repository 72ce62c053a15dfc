//! The pieces that the grid does not know of: the ends, rooms, doors, keys and spawn points.

use bevy_platform::collections::HashMap;
use bevy_transform::components::Transform;

use super::{ChunkId, Entrance, Exit, MazeLayout, Piece, Role, piece::facing};
use crate::{
    dungeon::{Dungeon, Room, SpawnPoint},
    grid::{Cell, Direction, Maze, Passages},
};

/// The pieces that mark places, by the chunk that each lies in.
#[doc(hidden)]
pub fn markers_by_chunk(
    layout: &MazeLayout,
    grid: &dyn Passages,
    entrance: Cell,
    dungeon: Option<&Dungeon>,
    points: &[SpawnPoint],
) -> HashMap<ChunkId, Vec<Piece>> {
    let mut by_chunk: HashMap<ChunkId, Vec<Piece>> = HashMap::new();
    let mut add = |piece: Piece| {
        let chunk = ChunkId::nearest(layout.cell_at(piece.transform.translation), grid.bounds());
        by_chunk.entry(chunk).or_default().push(piece);
    };
    let marker = |role: Role, cell: Cell| {
        Piece::marker(role, layout.standing_point(grid, cell), Direction::North)
    };
    add(Piece {
        transform: layout.start_pose(grid, entrance),
        ..marker(Role::Entrance(Entrance { cell: entrance }), entrance)
    });
    for &cell in grid.as_maze().map_or(&[][..], Maze::exits) {
        add(marker(Role::Exit(Exit { cell }), cell));
    }
    for point in points {
        add(Piece {
            transform: layout.spawn_transform(point),
            ..marker(Role::SpawnPoint(point.clone()), point.cell)
        });
    }
    if let Some(dungeon) = dungeon {
        dungeon
            .rooms()
            .iter()
            .for_each(|room| add(layout.room_piece(room)));
        dungeon
            .doors()
            .iter()
            .for_each(|door| add(layout.door_piece(door)));
        dungeon
            .keys()
            .iter()
            .for_each(|key| add(marker(Role::Key(*key), key.cell)));
    }
    by_chunk
}

impl MazeLayout {
    /// On the floor of `cell`, facing its first open side that stays inside the maze.
    #[doc(hidden)]
    pub fn start_pose(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> Transform {
        let inward =
            |&side: &Direction| maze.is_open(cell, side) && maze.contains(cell.neighbor(side));
        let side = Direction::HORIZONTAL.into_iter().find(inward);
        Transform::from_translation(self.standing_point(maze, cell))
            .with_rotation(facing(side.unwrap_or(Direction::East)))
    }

    /// A room's marker, in the middle of its floor and turned as its template is.
    fn room_piece(&self, room: &Room) -> Piece {
        let middle = self
            .cell_center(room.min)
            .midpoint(self.cell_center(room.max));
        let side = Direction::HORIZONTAL[usize::from(room.turns % 4)];
        Piece::marker(Role::Room(room.clone()), middle, side)
    }
}
