//! Raycasts, by stepping from tile to tile, and tests of single points.

use bevy_math::{Dir3, IVec3, Vec3, Vec3A};

use super::{Sight, filling::Filling};
use crate::{
    compat::shapes::Ray3d,
    dungeon::{DoorId, Obstacles, PropId},
    grid::Stairs,
};

/// The result of a raycast: where the ray first hits the level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point on the surface.
    pub point: Vec3,
    /// The surface normal. It points back along the ray if the ray starts inside a solid.
    pub normal: Dir3,
    /// The distance from the ray's origin, in metres.
    pub distance: f32,
    /// The closed door that was hit, if any. An undiscovered secret door counts.
    pub door: Option<DoorId>,
    /// The prop that was hit, if any.
    pub prop: Option<PropId>,
}

/// The points `origin + along * time`.
#[derive(Clone, Copy)]
struct Line {
    origin: Vec3,
    along: Vec3,
}

/// A time on a [`Line`], and the surface that it crosses then.
#[derive(Clone, Copy)]
struct Crossing {
    time: f32,
    surface: Surface,
}

#[derive(Clone, Copy)]
enum Surface {
    /// None: the line starts here.
    Start,
    Across(usize),
    Slope(Stairs),
}

impl Sight<'_> {
    /// Whether there is a line of sight between two points. A point inside a wall sees nothing.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let along = to - from;
        if let Some(terrain) = self.obstacles().and_then(Obstacles::terrain)
            && (from.y.min(to.y) < 0.0 || from.y.max(to.y) > terrain.top())
        {
            return from.is_finite() && along.is_finite() && self.cast(from, along, 1.0).is_none();
        }
        along.is_finite()
            && (self.sees_quickly(from, to)).unwrap_or_else(|| self.misses_walls(from, along))
            && (self.obstacles()).is_none_or(|it| !self.is_hidden(it, from, to))
    }

    #[inline(never)]
    fn misses_walls(&self, origin: Vec3, along: Vec3) -> bool {
        match &self.index.prisms {
            None => self.follow(Line { origin, along }, 1.0).is_none(),
            Some(prisms) => prisms.cast(self.grid, origin, along, 1.0).is_none(),
        }
    }

    /// Casts a ray, and returns the first wall, floor, roof, stairs, terrain, closed door or prop within `range`
    /// metres.
    ///
    /// The range may be infinite.
    pub fn cast_ray(&self, ray: Ray3d, range: f32) -> Option<RayHit> {
        self.cast(ray.origin, *ray.direction, range)
    }

    /// Like [`cast_ray`](Self::cast_ray), with distances in multiples of the length of `along`.
    #[doc(hidden)]
    pub fn cast(&self, origin: Vec3, along: Vec3, range: f32) -> Option<RayHit> {
        if !(origin.is_finite() && along.is_finite() && range >= 0.0) {
            return None;
        }
        let terrain = self.obstacles().and_then(Obstacles::terrain);
        let wall = match terrain {
            Some(terrain) => self.cast_among_hollows(terrain, origin, along, range),
            None => self.cast_at_walls(origin, along, range),
        };
        let end = wall.map_or(range, |hit| hit.distance);
        let obstacle = self
            .obstacles()
            .and_then(|it| self.first_obstacle(it, origin, along, end));
        let ground = terrain.and_then(|it| {
            let low = origin - Vec3::Y * self.eye_drop;
            let time = it.first_hit(low, along, obstacle.map_or(end, |it| it.0))?;
            Some((time, it.normal(low + along * time, along), None))
        });
        ground
            .or(obstacle)
            .map_or(wall, |(distance, normal, prop)| {
                Some(RayHit {
                    point: origin + along * distance,
                    normal: Dir3::new(normal).ok()?,
                    distance,
                    door: None,
                    prop,
                })
            })
    }

    #[inline]
    pub(super) fn cast_at_walls(&self, origin: Vec3, along: Vec3, range: f32) -> Option<RayHit> {
        if let Some(prisms) = &self.index.prisms {
            let (distance, normal) = prisms.cast(self.grid, origin, along, range)?;
            let (point, normal) = (origin + along * distance, Dir3::new(normal).ok()?);
            return Some(RayHit {
                point,
                normal,
                distance,
                door: None,
                prop: None,
            });
        }
        let (tile, Crossing { time, surface }) = self.follow(Line { origin, along }, range)?;
        let normal = match surface {
            Surface::Start => -along.normalize_or(Vec3::Y),
            Surface::Across(axis) => Vec3::AXES[axis] * -along[axis].signum(),
            Surface::Slope(flight) => self.slope(flight).0,
        };
        // Back out of the skin, to the true surface.
        let distance = match surface {
            Surface::Start => 0.0,
            _ => (time + self.index.lattice.skin / along.dot(normal)).max(0.0),
        };
        Some(RayHit {
            point: origin + along * distance,
            normal: Dir3::new_unchecked(normal),
            distance,
            door: (self.door(tile).map(|door| door.id)).filter(|&door| !(self.is_open)(door)),
            prop: None,
        })
    }

    /// Whether a point lies in a wall, a rail, a slab or a shut door. Stairs do not count.
    #[doc(hidden)]
    pub fn is_buried(&self, point: Vec3) -> bool {
        if let Some(prisms) = &self.index.prisms {
            return prisms.contains(self.grid, point);
        }
        let tile = self.index.lattice.tile_at(point);
        match (self.index.lattice.contains(tile)).then(|| self.filling(tile)) {
            None | Some(Filling::Air | Filling::Ramp(_)) => false,
            Some(Filling::Solid) => true,
            Some(Filling::Layer { axis, from, to }) => (from..=to).contains(&point[axis]),
            Some(Filling::Hatch) => {
                let [low, high] = self.hole(tile);
                (point.cmplt(low) | point.cmpgt(high)).any()
            }
        }
    }

    /// A point, lifted to a flight's slope if it lies under one.
    #[doc(hidden)]
    pub fn above_stairs(&self, point: Vec3) -> Vec3 {
        let tile = self.index.lattice.tile_at(point);
        let has_tile = self.index.prisms.is_none() && self.index.lattice.contains(tile);
        let Some(Filling::Ramp(flight)) = has_tile.then(|| self.filling(tile)) else {
            return point;
        };
        let (normal, foot) = self.slope(flight);
        point + Vec3::Y * ((foot - point).dot(normal) / normal.y + 0.01).max(0.0)
    }

    /// The first tile in which a line is stopped, up to the time `end`.
    #[inline(always)]
    fn follow(&self, line: Line, end: f32) -> Option<(IVec3, Crossing)> {
        let lattice = &self.index.lattice;
        let (origin, along) = (Vec3A::from(line.origin), Vec3A::from(line.along));
        let mut tile = lattice.tile_at(line.origin);
        let mut entry = Crossing {
            time: 0.0,
            surface: Surface::Start,
        };
        if !lattice.contains(tile) {
            let bounds = [lattice.first, lattice.last + 1].map(|tile| lattice.corner(tile).into());
            entry = line.through(bounds, entry, end)?.0;
            tile = (lattice.tile_at(line.at(entry.time))).clamp(lattice.first, lattice.last);
        }
        let (forward, pace) = (IVec3::from(along.cmpgt(Vec3A::ZERO)), along.recip());
        // When it leaves the tile along each axis.
        let leaves = (lattice.corner(tile + forward) - origin) * pace;
        let mut leaves = Vec3A::select(pace.is_finite_mask(), leaves, Vec3A::INFINITY).to_array();
        let least = |a: f32, b: f32| if b < a { b } else { a };
        loop {
            let time = least(least(leaves[0], leaves[2]), leaves[1]);
            let stop = match self.filling(tile) {
                Filling::Air => None,
                Filling::Solid => Some(entry),
                part => self.meet(part, tile, line, entry, time.min(end)),
            };
            if let Some(stop) = stop {
                return Some((tile, stop));
            }
            if time >= end {
                return None;
            }
            // A branch for each axis keeps the coordinates in registers, where an index would not.
            macro_rules! cross {
                ($axis:literal) => {{
                    tile[$axis] += 2 * forward[$axis] - 1;
                    (lattice.first[$axis]..=lattice.last[$axis])
                        .contains(&tile[$axis])
                        .then_some(())?;
                    let edge = lattice.edge($axis, tile[$axis] + forward[$axis]);
                    leaves[$axis] = (edge - origin[$axis]) * pace[$axis];
                    Surface::Across($axis)
                }};
            }
            let surface = if time == leaves[0] {
                cross!(0)
            } else if time == leaves[2] {
                cross!(2)
            } else {
                cross!(1)
            };
            entry = Crossing { time, surface };
        }
    }

    /// Where a line is stopped in a tile that is partly filled, between `entry` and `end`.
    #[inline(never)]
    fn meet(
        &self,
        filling: Filling,
        tile: IVec3,
        line: Line,
        entry: Crossing,
        end: f32,
    ) -> Option<Crossing> {
        match filling {
            Filling::Air => None,
            Filling::Solid => Some(entry),
            Filling::Layer { axis, from, to } => {
                let mut layer = [Vec3::NEG_INFINITY, Vec3::INFINITY];
                (layer[0][axis], layer[1][axis]) = (from, to);
                line.through(layer, entry, end).map(|(first, _)| first)
            }
            Filling::Hatch => match line.through(self.hole(tile), entry, end) {
                Some((first, last)) if first.time <= entry.time => last,
                _ => Some(entry),
            },
            Filling::Ramp(flight) => {
                let (normal, foot) = self.slope(flight);
                let above = (line.at(entry.time) - foot).dot(normal) + self.index.lattice.skin;
                let nearing = -line.along.dot(normal);
                let (time, surface) = (entry.time + above / nearing, Surface::Slope(flight));
                if above < 0.0 {
                    Some(entry)
                } else {
                    (nearing > 0.0 && time <= end).then_some(Crossing { time, surface })
                }
            }
        }
    }

    /// The normal of a flight's slope, and a point on it.
    fn slope(&self, flight: Stairs) -> (Vec3, Vec3) {
        let [low, high] = self.index.layout.stair_ends(flight);
        let (facing, climb) = (flight.facing.to_vec3(), high - low);
        let normal = Vec3::Y * climb.dot(facing) - facing * climb.y;
        (normal.normalize_or(Vec3::Y), low)
    }
}

impl Line {
    fn at(self, time: f32) -> Vec3 {
        self.origin + self.along * time
    }

    /// Where it is first inside a box from `entry` to `end`, and where it leaves if it does by then.
    fn through(
        self,
        [min, max]: [Vec3; 2],
        entry: Crossing,
        end: f32,
    ) -> Option<(Crossing, Option<Crossing>)> {
        let (mut first, mut last) = (entry, None::<Crossing>);
        let until = |last: Option<Crossing>| last.map_or(end, |last| last.time);
        for axis in 0..3 {
            let (origin, along) = (self.origin[axis], self.along[axis]);
            if along == 0.0 {
                (min[axis]..=max[axis]).contains(&origin).then_some(())?;
                continue;
            }
            let [a, b] = [min[axis], max[axis]].map(|face| (face - origin) / along);
            let surface = Surface::Across(axis);
            let [enters, leaves] = [a.min(b), a.max(b)].map(|time| Crossing { time, surface });
            if enters.time > first.time {
                first = enters;
            }
            if leaves.time < until(last) {
                last = Some(leaves);
            }
        }
        (first.time <= until(last) && first.time.is_finite()).then_some((first, last))
    }
}
