//! What stands in a level, from its pieces alone. The test against `landmass` reads this file too.

use std::collections::HashMap;

use bevy_math::{IVec3, Vec2, Vec3, Vec3Swizzles};
use bevy_maze_core::geometry::{Piece, Shape};
use bevy_transform::components::Transform;

/// What rounding may take off a distance, in metres.
pub const ROUNDING: f32 = 0.001;

/// The least and the greatest corner of the box around some points.
pub fn bounds(points: &[Vec3]) -> [Vec3; 2] {
    [Vec3::min, Vec3::max].map(|pick| points.iter().copied().reduce(pick).unwrap())
}

/// Things, by the cubes of 3 m that they are in or near.
pub struct Buckets<T> {
    things: Vec<T>,
    cubes: HashMap<IVec3, Vec<usize>>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self {
            things: Vec::new(),
            cubes: HashMap::new(),
        }
    }
}

fn cube(point: Vec3) -> IVec3 {
    ((point + Vec3::Y) / 3.0).floor().as_ivec3()
}

impl<T> Buckets<T> {
    pub fn add(&mut self, [min, max]: [Vec3; 2], reach: f32, thing: T) {
        let (min, max) = (cube(min - reach), cube(max + reach));
        for x in min.x..=max.x {
            for (y, z) in (min.y..=max.y).flat_map(|y| (min.z..=max.z).map(move |z| (y, z))) {
                let cube = self.cubes.entry(IVec3::new(x, y, z)).or_default();
                cube.push(self.things.len());
            }
        }
        self.things.push(thing);
    }

    pub fn near(&self, point: Vec3) -> impl Iterator<Item = &T> {
        let indices = self.cubes.get(&cube(point)).into_iter().flatten();
        indices.map(|&index| &self.things[index])
    }
}

enum Solid {
    Block([Vec3; 2]),
    Ramp(Transform, Vec3),
}

/// A point as (across, along, up) from the middle of a ramp's lowest edge.
fn on_ramp(pose: &Transform, point: Vec3) -> Vec3 {
    let local = pose.rotation.inverse() * (point - pose.translation);
    Vec3::new(local.x, -local.z, local.y)
}

/// Every box and ramp of some pieces. It answers for bodies up to 2 m in height and radius.
pub struct Solids(Buckets<Solid>);

impl Solids {
    pub fn new(pieces: impl Iterator<Item = Piece>) -> Self {
        let mut solids = Buckets::default();
        for piece in pieces {
            for part in piece.shape.convex_parts() {
                let part: Vec<_> = part.iter().map(|&at| piece.transform * at).collect();
                let solid = match piece.shape {
                    Shape::Ramp(size) => Solid::Ramp(piece.transform, size),
                    _ => Solid::Block(bounds(&part)),
                };
                solids.add(bounds(&part), 2.0, solid);
            }
        }
        Self(solids)
    }

    /// The height of the highest surface under a point, if there is one within 2 m.
    pub fn ground(&self, point: Vec3) -> Option<f32> {
        let top = |solid: &Solid| match solid {
            Solid::Block([min, max]) => {
                let outside = (*min - point).max(point - *max).xz();
                (outside.max_element() <= ROUNDING).then_some(max.y)
            }
            Solid::Ramp(pose, size) => {
                let at = on_ramp(pose, point);
                let is_over = at.x.abs() <= size.x / 2.0 && (0.0..=size.z).contains(&at.y);
                is_over.then_some(pose.translation.y + at.y / size.z * size.y)
            }
        };
        let tops = self.0.near(point).filter_map(top);
        tops.filter(|top| (point.y - 2.0..=point.y + ROUNDING).contains(top))
            .reduce(f32::max)
    }

    /// Whether no box cuts the level square that reaches `half` each way from a point.
    pub fn is_clear(&self, point: Vec3, half: f32) -> bool {
        let half = Vec3::new(half, 0.0, half);
        !self.0.near(point).any(|solid| {
            matches!(solid, Solid::Block([min, max])
                if min.cmple(point + half).all() && max.cmpge(point - half).all())
        })
    }

    /// From the axis of a capsule that stands on `feet` to the nearest solid, in metres.
    ///
    /// It hovers by as much as a round foot must, to clear the steepest ramp.
    pub fn clearance(&self, feet: Vec3, radius: f32, height: f32) -> f32 {
        let low = feet + Vec3::Y * radius / 35_f32.to_radians().cos();
        let high = low.max(feet + Vec3::Y * (height - radius));
        let distance = |solid: &Solid| match solid {
            Solid::Block([min, max]) => (*min - high).max(low - *max).max(Vec3::ZERO).length(),
            Solid::Ramp(pose, size) => {
                let at = on_ramp(pose, low);
                let (profile, point) = ([Vec2::ZERO, Vec2::X * size.z, size.zy()], at.yz());
                let sides = [0, 1, 2].map(|at| (profile[at], profile[(at + 1) % 3] - profile[at]));
                let to_side = |(from, way): (Vec2, Vec2)| {
                    let along = (point - from).dot(way) / way.length_squared();
                    point.distance(from + way * along.clamp(0.0, 1.0))
                };
                let is_within = |&(from, way): &(Vec2, Vec2)| way.perp_dot(point - from) >= 0.0;
                let flat = match sides.iter().all(is_within) {
                    true => 0.0,
                    false => sides.map(to_side).into_iter().fold(f32::MAX, f32::min),
                };
                flat.hypot((at.x.abs() - size.x / 2.0).max(0.0))
            }
        };
        self.0.near(feet).map(distance).fold(f32::MAX, f32::min)
    }
}
