//! Where things can stand on terrain. Rectangles are in X and Z, in metres.

use bevy_math::{IRect, Rect, Vec2, Vec3, Vec3Swizzles};

use super::{FloorKind, FloorSample, Heightfield, rectangles::squares};
use crate::{dungeon::SpawnPose, grid::Cell};

/// How far from rock a body stands at a spawn point on it, beyond its radius, in metres.
const ROCK_GAP: f32 = 0.35;

impl Heightfield {
    fn at(&self, point: Vec2, floor: i32) -> Vec3 {
        point.extend(floor as f32 * self.layout.floor_height).xzy()
    }

    /// The floor at the corners of a rectangle, and in each subcell under it.
    fn under(&self, rect: Rect, floor: i32) -> impl Iterator<Item = FloorSample> {
        let rect = rect.inflate(-0.001);
        let counts = (rect.size() / self.pitch()).ceil().max(Vec2::ONE);
        let nodes = squares(IRect::from_corners(
            Default::default(),
            counts.as_ivec2() + 1,
        ));
        nodes.map(move |it| {
            self.floor_at(self.at(rect.min + rect.size() * it.as_vec2() / counts, floor))
        })
    }

    /// The lowest and the highest floor under a rectangle, from the level of its storey.
    pub(crate) fn floor_range(&self, rect: Rect, floor: i32) -> [f32; 2] {
        let heights = self
            .under(rect, floor)
            .map(|it| it.height - self.at(Vec2::ZERO, floor).y);
        heights.fold([f32::MAX, f32::MIN], |[low, high], it| {
            [low.min(it), high.max(it)]
        })
    }

    /// The lowest floor under a rectangle, if it is dry and varies by no more than `tolerance`.
    pub(crate) fn level_under(&self, rect: Rect, floor: i32, tolerance: f32) -> Option<f32> {
        let range = self
            .under(rect, floor)
            .try_fold([f32::MAX, f32::MIN], |[low, high], it| {
                let [low, high] = [low.min(it.height), high.max(it.height)];
                (it.kind == FloorKind::Dry && high - low <= tolerance).then_some([low, high])
            });
        Some(range?[0] - self.at(Vec2::ZERO, floor).y)
    }

    /// Whether a box reaches up to a height without touching the ceiling. Under a plain ceiling it
    /// keeps a `gap`, for the beams.
    pub(crate) fn has_headroom(&self, rect: Rect, floor: i32, top: f32, gap: f32) -> bool {
        let rect = rect.inflate(-0.001);
        let counts = (rect.size() / self.pitch()).ceil().max(Vec2::ONE);
        let is_clear = |point: Vec2| {
            let cell = Cell {
                floor,
                ..self.layout.cell_at(self.at(point, floor))
            };
            let ceiling = self.ceiling(cell, point);
            match self.is_rock(cell) {
                true => self.distance_in(cell, point.extend(top).xzy(), None) > 0.0,
                false => {
                    top + if ceiling == self.layout.headroom() {
                        gap
                    } else {
                        0.02
                    } <= ceiling + 0.0005
                }
            }
        };
        // No ceiling is so low.
        top < 0.75 * self.layout.body_height
            || squares(IRect::from_corners(
                Default::default(),
                counts.as_ivec2() + 1,
            ))
            .all(|it| is_clear(rect.min + rect.size() * it.as_vec2() / counts))
    }

    /// The distance to a cave's wall, which is negative in rock.
    fn wall_distance(&self, point: Vec2, floor: i32) -> Option<f32> {
        let cell = Cell {
            floor,
            ..self.layout.cell_at(self.at(point, floor))
        };
        Some(self.rock(cell)?.sample(point).wall)
    }

    /// The move that takes a rectangle out of a cave's walls, if a short one does.
    pub(crate) fn push_out(&self, rect: Rect, floor: i32) -> Option<Vec2> {
        let (mut moved, limit) = (Vec2::ZERO, 0.8 * self.layout.cell_size);
        for _ in 0..6 {
            let outline = squares(IRect::new(-1, -1, 2, 2))
                .map(|it| rect.center() + moved + it.as_vec2() * rect.half_size());
            let depths = outline.map(|at| (at, self.wall_distance(at, floor).unwrap_or(-1.0)));
            let (at, distance) = depths.min_by(|a, b| a.1.total_cmp(&b.1))?;
            if distance > 0.0 {
                return (moved.length() < limit).then_some(moved);
            }
            let slope = |by: Vec2| {
                Some(self.wall_distance(at + by, floor)? - self.wall_distance(at - by, floor)?)
            };
            let out =
                Vec2::from(Vec2::AXES.map(|it| slope(it * 0.1).unwrap_or(0.0))).try_normalize()?;
            moved += out * (0.06 - distance);
        }
        None
    }

    /// Where a spawn point lies, and where a body stands at it. One on a wall moves out to the face
    /// of a cave's rock.
    pub(crate) fn spawn_place(&self, cell: Cell, pose: Option<SpawnPose>) -> [Vec3; 2] {
        let (floor, layout) = (cell.floor, &self.layout);
        let offsets = pose.map_or([Vec3::ZERO; 2], |it| {
            [it.place(layout).0, it.standing_offset(layout)]
        });
        let [mut at, mut standing] = offsets.map(|it| layout.cell_center(cell) + it);
        if at != standing && self.is_rock(cell) {
            let ahead = (standing - at).normalize_or_zero();
            let step = ahead * self.layout.cell_size / 64.0;
            let mut way = (0..64).map(|it| at + step * it as f32);
            at = way
                .find(|it| {
                    self.wall_distance(it.xz(), floor)
                        .is_some_and(|it| it >= 0.0)
                })
                .unwrap_or(at);
            standing =
                at + ahead / ahead.abs().max_element() * (self.layout.body_radius + ROCK_GAP);
        }
        [at, standing].map(|it| self.on_floor(it))
    }

    /// Where a lamp for a cell's wall hangs on a cave's rock, and the direction into the rock.
    /// Elsewhere it is `mount` itself.
    pub(crate) fn lamp_place(&self, cell: Cell, mount: (Vec3, Vec3)) -> Option<(Vec3, Vec3)> {
        let Some(rock) = self.rock(cell) else {
            return Some(mount);
        };
        let (at, out) = mount;
        let back = self.layout.corridor() * 0.75;
        let height = rock.sample((at - out * back / 2.0).xz()).floor;
        let start = (at - out * back).with_y(at.y + height.min(0.0) - 0.25);
        let mut way = (0..=64).map(|it| start + out * back * it as f32 / 64.0);
        // Where the rock ends, the lamp is on the bare wall.
        let found = way
            .clone()
            .find(|&it| self.distance(it) <= 0.0)
            .or(way.next_back())?;
        let inward = -self
            .rock_normal(found, cell.floor)
            .with_y(0.0)
            .normalize_or_zero();
        let is_clear =
            self.distance(start) > 0.2 && self.distance(found - out * 0.25 + Vec3::Y * 0.4) > 0.0;
        is_clear.then_some((
            found + out * 0.03,
            if inward.dot(out) > 0.5 { inward } else { out },
        ))
    }
}
