//! Raycasts against props and a game's own obstacles, by stepping from cell to cell.

use bevy_math::{IVec3, Vec3, Vec3A, Vec3Swizzles};

use super::Sight;
use crate::{
    dungeon::{ObstacleBox, Obstacles, PropId},
    grid::Cell,
};

/// How far inside a box a point still counts as on its surface, in metres.
const SKIN: f32 = 1e-4;

/// When a line enters a box, and when it leaves, with the time for each pair of faces.
#[inline]
pub(super) fn slabs(origin: Vec3A, along: Vec3A, half: Vec3A) -> (Vec3A, f32) {
    let pace = along.recip();
    let [a, b] = [(-half - origin) * pace, (half - origin) * pace];
    (a.min(b), a.max(b).min_element())
}

impl ObstacleBox {
    /// A vector in its own axes.
    #[inline]
    fn own(&self, vector: Vec3) -> Vec3A {
        let flat = vector.xz();
        Vec3A::new(self.right.dot(flat), vector.y, self.right.perp_dot(flat))
    }

    /// When a line first is inside it, up to the time `end`, and the normal there.
    #[inline]
    fn hit(&self, origin: Vec3, along: Vec3, end: f32) -> Option<(f32, Vec3)> {
        let (origin, own) = (self.own(origin - self.center), self.own(along));
        let (enters, leaves) = slabs(origin, own, Vec3A::from(self.half) - SKIN);
        let time = enters.max_element().max(0.0);
        (time <= leaves.min(end) && time.is_finite()).then(|| {
            let axis = enters.max_position();
            let axes = [
                self.right.extend(0.0).xzy(),
                Vec3::Y,
                self.right.perp().extend(0.0).xzy(),
            ];
            match time > 0.0 {
                true => (time, axes[axis] * -own[axis].signum()),
                false => (0.0, -along.normalize_or(Vec3::Y)),
            }
        })
    }
}

impl Sight<'_> {
    #[inline]
    pub(super) fn obstacles(&self) -> Option<&Obstacles> {
        (self.obstacles.or(self.index.props.as_deref())).filter(|it| !it.is_empty())
    }

    /// Whether an obstacle or terrain lies between two points.
    #[inline(always)]
    pub(super) fn is_hidden(&self, obstacles: &Obstacles, from: Vec3, to: Vec3) -> bool {
        let (layout, lowest) = (&self.index.layout, from.y.min(to.y) - self.eye_drop);
        let size = Vec3A::new(layout.cell_size, layout.floor_height, layout.cell_size);
        let lift = Vec3A::Y * (layout.slab_thickness / 2.0 - self.eye_drop);
        let (a, b) = (
            (Vec3A::from(from) + lift) / size,
            (Vec3A::from(to) + lift) / size,
        );
        let cell = |it: Vec3A| (it + 1.0).as_ivec3().saturating_sub(IVec3::ONE);
        let cells = [cell(a.min(b)), cell(a.max(b))];
        obstacles.may_hide([from.xz(), to.xz()], cells, lowest)
            && (self.first_obstacle(obstacles, from, to - from, 1.0)).is_some()
            || (obstacles.terrain()).is_some_and(|it| {
                it.first_hit(from - Vec3::Y * self.eye_drop, to - from, 1.0)
                    .is_some()
            })
    }

    /// The first obstacle on a line up to the time `end`: the time, the normal, and its prop.
    pub(super) fn first_obstacle(
        &self,
        obstacles: &Obstacles,
        origin: Vec3,
        along: Vec3,
        mut end: f32,
    ) -> Option<(f32, Vec3, Option<PropId>)> {
        let (layout, origin) = (&self.index.layout, origin - Vec3::Y * self.eye_drop);
        let (center, half) = obstacles.bounds();
        let (enters, leaves) = slabs((origin - center).into(), along.into(), half.into());
        let (mut time, last) = (enters.max_element().max(0.0), leaves.min(end));
        (time <= last).then_some(())?;

        let size = Vec3A::new(layout.cell_size, layout.floor_height, layout.cell_size);
        let start = Vec3A::from(origin + along * time + Vec3::Y * layout.slab_thickness / 2.0);
        let (pace, mut cell) = (size / Vec3A::from(along), (start / size).floor());
        let edge = cell + Vec3A::select(pace.cmpgt(Vec3A::ZERO), Vec3A::ONE, Vec3A::ZERO);
        let leaves = time + (edge - start / size) * pace;
        let mut leaves = Vec3A::select(pace.is_finite_mask(), leaves, Vec3A::INFINITY);
        let top = self.maze.map_or(i32::MAX, |it| it.size().last().floor);
        let mut nearest = None;
        loop {
            let (next, at) = (leaves.min_element(), cell.as_ivec3());
            let lowest = origin.y + (along.y * time).min(along.y * next.min(last));
            let mut test = |it: &ObstacleBox| {
                if let Some((time, normal)) = it.hit(origin, along, end) {
                    (end, nearest) = (time, Some((time, normal, it.prop)));
                }
            };
            obstacles.each_opaque(Cell::new(at.x, at.z, at.y.max(0)), lowest, &mut test);
            // What stands on raised ground may reach above the top storey.
            if at.y > top {
                obstacles.each_opaque(Cell::new(at.x, at.z, top), lowest, test);
            }
            let crossed = leaves.cmple(Vec3A::splat(next));
            cell += Vec3A::select(crossed, pace.signum(), Vec3A::ZERO);
            leaves += Vec3A::select(crossed, pace.abs(), Vec3A::ZERO);
            // Very far from the ray's origin, a step is lost in rounding.
            if next >= last.min(end) || leaves.min_element() == next {
                return nearest;
            }
            time = next;
        }
    }
}
