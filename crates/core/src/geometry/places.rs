//! The pieces that mark places: the entrance, exits, rooms, doors, keys and spawn points.

use bevy_math::Vec3;
use bevy_platform::collections::HashMap;
use bevy_transform::components::Transform;

use super::{ChunkId, Entrance, Exit, MazeLayout, Piece, Role, footprint, piece::facing};
use crate::{
    dungeon::{Dungeon, Room, SpawnPoint},
    grid::{Cell, Direction, Passages, UP, is_walkable},
};

/// The pieces that mark places, by the chunk that each lies in.
#[doc(hidden)]
pub fn markers_by_chunk(
    layout: &MazeLayout,
    maze: &dyn Passages,
    (entrance, exits): (Cell, &[Cell]),
    dungeon: Option<&Dungeon>,
    points: &[SpawnPoint],
) -> HashMap<ChunkId, Vec<Piece>> {
    let marker = |role: Role, cell: Cell| {
        Piece::marker(role, layout.standing_point(maze, cell), Direction::North)
    };
    let mut pieces = vec![Piece {
        transform: layout.start_pose(maze, entrance),
        ..marker(Role::Entrance(Entrance { cell: entrance }), entrance)
    }];
    pieces.extend((exits.iter()).map(|&cell| marker(Role::Exit(Exit { cell }), cell)));
    for point in points {
        let piece = marker(Role::SpawnPoint(point.clone()), point.cell);
        if maze.is_square() {
            let transform = layout.spawn_transform(point);
            pieces.push(Piece { transform, ..piece });
        } else if is_walkable(maze, point.cell) {
            pieces.push(piece);
        }
    }
    if let Some(dungeon) = dungeon {
        pieces.extend(dungeon.rooms().iter().map(|room| layout.room_piece(room)));
        pieces.extend(dungeon.doors().iter().map(|door| layout.door_piece(door)));
        pieces.extend((dungeon.keys().iter()).map(|key| marker(Role::Key(*key), key.cell)));
    }
    let (mut by_chunk, bounds) = (HashMap::<_, Vec<_>>::new(), footprint(maze));
    for piece in pieces {
        let chunk = ChunkId::nearest(layout.cell_at(piece.transform.translation), bounds);
        by_chunk.entry(chunk).or_default().push(piece);
    }
    by_chunk
}

impl MazeLayout {
    /// On the floor of `cell`, facing its first open side that stays inside the maze, or else east.
    #[doc(hidden)]
    pub fn start_pose(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> Transform {
        let pose = Transform::from_translation(self.standing_point(maze, cell));
        let next = (0..UP)
            .filter_map(|side| maze.topology().neighbor(cell, side))
            .find(|&next| maze.connects(cell, next) && maze.contains(next));
        if maze.is_square() {
            let side = next.and_then(|next| cell.side_towards(next));
            return pose.with_rotation(facing(side.unwrap_or(Direction::East)));
        }
        let ahead = next.map_or(Vec3::X, |it| {
            self.doorway(maze, cell, it) - pose.translation
        });
        pose.looking_to(ahead, Vec3::Y)
    }

    /// A room's marker, in the middle of its floor and turned as its template is.
    fn room_piece(&self, room: &Room) -> Piece {
        let [min, max] = [room.min, room.max].map(|cell| self.cell_center(cell));
        let side = Direction::HORIZONTAL[usize::from(room.turns % 4)];
        Piece::marker(Role::Room(room.clone()), min.midpoint(max), side)
    }
}
