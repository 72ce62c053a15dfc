//! The pieces that mark places: the entrance, exits, rooms, doors, keys, props and spawn points.

use bevy_math::Vec3;
use bevy_platform::collections::HashMap;
use bevy_transform::components::Transform;

use super::{
    Block, ChunkId, Entrance, Exit, MazeLayout, Piece, Role, Shape, footprint, piece::facing,
};
use crate::{
    dungeon::{Dungeon, Heightfield, Prop, SpawnPoint, SpawnPose, model::geometry::MarkerKind},
    grid::{Cell, Direction, Passages, UP, is_walkable},
};

/// The pieces that mark places, by the chunk that each lies in.
#[doc(hidden)]
pub fn markers_by_chunk(
    layout: &MazeLayout,
    maze: &dyn Passages,
    (entrance, exits): (Cell, &[Cell]),
    (dungeon, terrain): (Option<&Dungeon>, Option<&Heightfield>),
    points: &[SpawnPoint],
) -> HashMap<ChunkId, Vec<Piece>> {
    let marker = |role: Role, cell: Cell| {
        let at = layout.standing_point(maze, cell);
        Piece::marker(
            role,
            terrain.map_or(at, |it| it.on_floor(at)),
            Direction::North,
        )
    };
    let mut pieces = vec![Piece {
        transform: layout.start_pose(maze, entrance),
        ..marker(Role::Entrance(Entrance { cell: entrance }), entrance)
    }];
    pieces.extend((exits.iter()).map(|&cell| marker(Role::Exit(Exit { cell }), cell)));
    for point in points {
        let piece = marker(Role::SpawnPoint(point.clone()), point.cell);
        if maze.is_square() {
            let transform = terrain.map_or_else(
                || layout.spawn_transform(point),
                |it| it.spawn_transform(point),
            );
            pieces.push(Piece { transform, ..piece });
        } else if is_walkable(maze, point.cell) {
            pieces.push(piece);
        }
    }
    if let Some(dungeon) = dungeon {
        pieces.extend(dungeon.rooms().iter().map(|room| {
            let center = (layout.cell_center(room.min)).midpoint(layout.cell_center(room.max));
            Piece::marker(Role::Room(room.clone()), center, north_after(room.turns))
        }));
        pieces.extend(dungeon.doors().iter().map(|door| layout.door_piece(door)));
        let stands = dungeon
            .props()
            .iter()
            .filter_map(|prop| Some((prop.key?, prop)));
        let stands = HashMap::<_, _>::from_iter(stands);
        pieces.extend(dungeon.keys().iter().map(|key| {
            let mut on_floor = marker(Role::Key(*key), key.cell);
            if let Some(model) = terrain.and_then(|it| it.model_at(key.cell)) {
                on_floor.transform = model
                    .item_transform(MarkerKind::Key, key.cell)
                    .unwrap_or(on_floor.transform);
            }
            let top =
                |it: &&Prop| it.transform() * Transform::from_xyz(0.0, dungeon.top_of(it), 0.0);
            let transform = stands.get(&key.id).map_or(on_floor.transform, top);
            Piece {
                transform,
                ..on_floor
            }
        }));
        // Pieces that have colliders are spawned together if they follow each other.
        for is_solid in [true, false] {
            pieces.extend(
                dungeon
                    .props()
                    .iter()
                    .filter(|it| it.solid == is_solid)
                    .map(Prop::piece),
            );
        }
    }
    let (mut by_chunk, bounds) = (HashMap::<_, Vec<_>>::new(), footprint(maze));
    for piece in pieces {
        let chunk = ChunkId::nearest(layout.cell_at(piece.transform.translation), bounds);
        by_chunk.entry(chunk).or_default().push(piece);
    }
    by_chunk
}

impl Prop {
    fn piece(&self) -> Piece {
        let (center, size) = (Vec3::Y * self.size.y / 2.0, self.size);
        let block = self
            .solid
            .then(|| Shape::Blocks(vec![Block { center, size }]));
        Piece {
            transform: self.transform(),
            shape: block.unwrap_or(Shape::None),
            ..Piece::marker(Role::Prop(self.clone()), self.at, Direction::North)
        }
    }
}

impl Heightfield {
    /// Like [`MazeLayout::spawn_transform`], on this terrain. In a cave, a point on a wall or in a
    /// corner lies at the foot of the rock. In a modelled room, a marked point lies at its marker.
    pub fn spawn_transform(&self, point: &SpawnPoint) -> Transform {
        if let (Some(SpawnPose::Marker(index)), Some(model)) =
            (point.pose, self.model_at(point.cell))
            && let Some(place) = model.plan.places.get(usize::from(index))
        {
            return model.transform(place);
        }
        let plain = self.layout.spawn_transform(point);
        plain.with_translation(self.spawn_place(point.cell, point.pose)[0])
    }
}

impl MazeLayout {
    /// The transform of a spawn point's entity, in the maze entity's local space.
    ///
    /// It is at floor level, and its forward, −Z, is the direction that it faces. A point on a wall
    /// or in a corner lies on the wall's face, so an object placed there should extend along −Z.
    /// With terrain or modelled rooms, use [`Heightfield::spawn_transform`].
    ///
    /// ```
    /// use bevy_math::Vec3;
    /// use bevy_maze_core::prelude::*;
    ///
    /// let maze = MazeConfig::new(9, 9).generate()?;
    /// for point in SpawnRules::from(SpawnRule::new("torch", 5).on_walls()).place(&maze, None)? {
    ///     let flame = MazeLayout::default().spawn_transform(&point) * Vec3::new(0.0, 2.0, -0.2);
    ///     println!("a flame at {flame}");
    /// }
    /// # Ok::<(), MazeError>(())
    /// ```
    pub fn spawn_transform(&self, point: &SpawnPoint) -> Transform {
        let unposed = (Vec3::ZERO, north_after(point.turns).to_vec3());
        let (offset, ahead) = point.pose.map_or(unposed, |pose| pose.place(self));
        Transform::from_translation(self.cell_center(point.cell) + offset)
            .looking_to(ahead, Vec3::Y)
    }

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
}

/// The direction that a template's north points in after some quarter turns.
fn north_after(turns: u8) -> Direction {
    Direction::HORIZONTAL[usize::from(turns % 4)]
}
