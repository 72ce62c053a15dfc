//! Filters ghost collisions at the seams between colliders.
//!
//! An engine sees each box alone. To a body that nears the next box of a floor or a wall, that box
//! has an edge and an end face, which the body trips over. But the end face lies against the last
//! box, and a contact that pushes out of such a buried face is a ghost: the box that buries it is
//! nearer to the body, and has the real contact.

use bevy::{ecs::system::SystemParam, math::Affine3A, prelude::*};
use smallvec::SmallVec;

use super::backend::Backend;
use crate::{
    geometry::{ChunkId, Shape, polygon},
    world::{ChunkMap, ChunkRoot, InstalledLevel},
};

/// The component of a normal that may point out of a buried face, unless the body moves into that face.
/// A body at rest right on a seam needs one of its two contacts.
const NORMAL_TOLERANCE: f32 = 0.05;

/// The speed of approach along a normal that is only rounding, in metres a second.
const SPEED_TOLERANCE: f32 = 1e-4;

#[derive(SystemParam)]
pub(super) struct Seams<'w, 's, B: Backend> {
    pieces: Query<'w, 's, Piece<'static>>,
    chunks: Query<'w, 's, &'static ChildOf, With<ChunkRoot>>,
    mazes: Query<'w, 's, (&'static InstalledLevel, &'static ChunkMap)>,
    solid: Query<'w, 's, (), Solid<B>>,
}

type Piece<'a> = (&'a Shape, &'a Transform, &'a GlobalTransform, &'a ChildOf);

/// A door may be open, and a game may have taken a wall out.
type Solid<B> = (
    With<<B as Backend>::Collider>,
    Without<<B as Backend>::Disabled>,
    Without<<B as Backend>::Sensor>,
);

impl<'w, 's, B: Backend> Seams<'w, 's, B> {
    /// The piece of a maze that a collider is, if it is one.
    pub(super) fn piece(&self, collider: Entity) -> Option<TouchedPiece<'_, 'w, 's, B>> {
        let (shape, in_maze, in_world, chunk) = self.pieces.get(collider).ok()?;
        let maze = self.chunks.get(chunk.parent()).ok()?.parent();
        let (level, chunks) = self.mazes.get(maze).ok()?;
        let mut to_world = in_world.affine();
        if B::IS_2D {
            // The engine's points have no Z.
            to_world.translation.z = 0.0;
        }
        let from_world = to_world.inverse();
        let thinnest = level.layout.slab_thickness.min(level.layout.wall_thickness) * level.units();
        let from_origin = in_maze.translation.length() + from_world.translation.length();
        Some(TouchedPiece {
            solid: &self.solid,
            level,
            chunks,
            shape,
            in_maze,
            from_world,
            rounding: thinnest / 200.0 + 2.0 * f32::EPSILON * from_origin,
            rim: thinnest / 4.0,
        })
    }
}

/// A piece that a body is in contact with. Its methods take points on it, in world space.
pub(super) struct TouchedPiece<'a, 'w, 's, B: Backend> {
    solid: &'a Query<'w, 's, (), Solid<B>>,
    level: &'a InstalledLevel,
    chunks: &'a ChunkMap,
    shape: &'a Shape,
    in_maze: &'a Transform,
    from_world: Affine3A,
    /// How far off a face a point on it may be.
    rounding: f32,
    /// How far from an edge a ghost contact may be: more than a body sinks into a surface.
    rim: f32,
}

impl<B: Backend> TouchedPiece<'_, '_, '_, B> {
    /// Whether a contact pushes out of a buried face. `normal` points at the body.
    pub(super) fn is_ghost(&self, point: Vec3, normal: Vec3, velocity: Vec3) -> bool {
        let point = self.from_world.transform_point3(point);
        let faces = |within| faces_at(self.shape, point, within);
        // Nearly every contact is in the middle of a face.
        if faces(self.rim).flatten().nth(1).is_none() {
            return false;
        }
        let turned = |it: Vec3| self.from_world.transform_vector3(it).normalize_or_zero();
        let (normal, velocity) = (turned(normal), turned(velocity) * velocity.length());
        let pushes_out_of = |face: Vec3| {
            let lean = normal.dot(face);
            lean > NORMAL_TOLERANCE || lean > 0.0 && lean * velocity.dot(face) < -SPEED_TOLERANCE
        };
        faces(self.rounding).any(|faces| {
            // Just outside one face, and just inside the others.
            let beyond =
                |face| point + 2.0 * self.rounding * (2.0 * face - faces.iter().sum::<Vec3>());
            (faces.iter()).any(|&face| pushes_out_of(face) && self.is_solid(beyond(face)))
        })
    }

    /// The normal of the face that a point lies on, unless it lies on an edge.
    #[cfg(any(feature = "rapier", feature = "rapier2d"))]
    pub(super) fn only_face(&self, point: Vec3) -> Option<Vec3> {
        let point = self.from_world.transform_point3(point);
        let mut faces = faces_at(self.shape, point, self.rounding).flatten();
        let face = faces.next().filter(|_| faces.next().is_none())?;
        (self.from_world.matrix3.transpose() * face).try_normalize()
    }

    /// Whether a point lies where two of the piece's own boxes meet.
    #[cfg(any(feature = "rapier", feature = "rapier2d"))]
    pub(super) fn is_on_joint(&self, point: Vec3) -> bool {
        let point = self.from_world.transform_point3(point);
        faces_at(self.shape, point, self.rounding).nth(1).is_some()
    }

    /// Whether a point of the piece's own space is inside any of the maze's colliders.
    fn is_solid(&self, point: Vec3) -> bool {
        let (layout, point) = (&self.level.layout, *self.in_maze * point);
        // A chunk has its cells' slab, and their north and west walls. A door may be in either
        // cell's chunk, and a flight is in its foot's.
        let ground = self.level.shown_floor as f32 * layout.floor_height;
        let metres = (self.level.plane).map_or(point, |plane| plane.lift(point).with_y(ground));
        let cell =
            |aside| layout.cell_at(metres + Vec3::new(aside, layout.slab_thickness / 2.0, aside));
        let [owner, other] = [0.5, -0.5].map(|side| cell(side * layout.wall_thickness));
        let flight = self.level.passages().stairs_at(owner).map(|it| it.foot);
        let chunk = |cell| ChunkId::nearest(cell, self.level.bounds());
        let others = [other].into_iter().chain(flight).map(chunk);
        std::iter::once(chunk(owner))
            .chain(others.filter(|&id| id != chunk(owner)))
            .flat_map(|id| self.chunks.pieces(id))
            .any(|(piece, entity)| {
                let pose = piece.transform;
                let point = pose.rotation.inverse() * (point - pose.translation);
                faces_at(&piece.shape, point, 0.0).next().is_some() && self.solid.contains(entity)
            })
    }
}

/// For each convex part of a shape that is `within` some distance of a point, the normals of those
/// of its faces that are.
fn faces_at(
    shape: &Shape,
    point: Vec3,
    within: f32,
) -> impl Iterator<Item = SmallVec<[Vec3; 3]>> + '_ {
    // Each face's normal, and how far behind that face the point lies.
    let near = move |faces: &[(Vec3, f32)]| {
        let close = faces.iter().filter(|&&(_, depth)| depth <= within);
        (faces.iter().all(|&(_, depth)| depth >= -within))
            .then(|| close.map(|&(normal, _)| normal).collect())
    };
    let ramp = if let &Shape::Ramp(size) = shape {
        let slope = Vec3::new(0.0, size.z, size.y).normalize();
        near(&[
            (slope, -point.dot(slope)),
            (Vec3::NEG_Y, point.y),
            (Vec3::NEG_Z, size.z + point.z),
            (Vec3::X, size.x / 2.0 - point.x),
            (Vec3::NEG_X, size.x / 2.0 + point.x),
        ])
    } else {
        None
    };
    let boxes = shape.blocks().filter_map(move |block| {
        let offset = point - block.center;
        let depth = block.size / 2.0 - offset.abs();
        if depth.min_element() < -within {
            return None;
        }
        near(&Vec3::AXES.map(|axis| (axis * offset.signum(), depth.dot(axis))))
    });
    let prisms = shape.prisms().iter().filter_map(move |prism| {
        let depths = prism
            .faces()
            .map(|(normal, distance)| (normal, distance - normal.dot(point)));
        let faces: SmallVec<[_; 8]> = depths.take_while(|face| face.1 >= -within).collect();
        (faces.len() == prism.corners.len() + 2).then(|| near(&faces))?
    });
    let polygons = shape.polygons().iter().filter_map(move |corners| {
        let face = |edge: [Vec2; 2]| {
            let normal = polygon::outward(edge);
            (normal.extend(0.0), normal.dot(edge[0] - point.xy()))
        };
        let faces: SmallVec<[_; 8]> = polygon::edges(corners).map(face).collect();
        near(&faces)
    });
    boxes.chain(ramp).chain(prisms).chain(polygons)
}
