//! Raycasts against terrain, by marching through the cells that have any at the ray's height.

use bevy_math::{Vec3, Vec3A};

use super::{RayHit, Sight, obstacles::slabs};
use crate::dungeon::{Heightfield, terrain::REACH};

/// The shortest step, in metres. A ray may clip a corner by less than this.
const STEP: f32 = 0.1;

/// How far inside a built floor and inside rock a point still counts as on its surface, in metres.
const SKINS: [f32; 2] = [0.001, 0.04];

impl Heightfield {
    /// The height of the top floor's ceiling.
    pub(super) fn top(&self) -> f32 {
        self.size.floors as f32 * self.layout.floor_height - self.layout.slab_thickness
    }

    /// Whether a point is in the air of a hollow that reaches through the lowest slab or the roof.
    fn is_in_hollow(&self, point: Vec3) -> bool {
        self.in_storey(point) != point && self.distance(point) > -SKINS[1]
    }

    /// When a line first is in terrain, up to the time `end`.
    #[inline]
    pub(super) fn first_hit(&self, origin: Vec3, along: Vec3, end: f32) -> Option<f32> {
        let (layout, size) = (&self.layout, self.size);
        let pitch = Vec3A::new(layout.cell_size, layout.floor_height, layout.cell_size);
        let half = Vec3A::new(size.cols as f32, size.floors as f32, size.rows as f32) * pitch / 2.0;
        let (enters, leaves) = slabs(
            Vec3A::from(origin) - half,
            along.into(),
            half + Vec3A::Y * (REACH + 0.2),
        );
        let (mut time, last) = (enters.max_element().max(0.0), leaves.min(end));
        let (pace, metre) = (Vec3A::from(along).recip(), along.length_recip().min(1e6));
        let forward = Vec3A::select(pace.cmpgt(Vec3A::ZERO), Vec3A::ONE, Vec3A::ZERO);
        let mut before = time;
        while time <= last {
            let point = origin + along * time;
            let (cell, own) = self.locate(point);
            let lowered = Vec3A::from(point) + Vec3A::Y * layout.slab_thickness / 2.0;
            let exits = (((lowered / pitch).floor() + forward) * pitch - lowered) * pace;
            let span = Vec3A::select(pace.is_finite_mask(), exits, Vec3A::INFINITY)
                .min_element()
                .min(last - time);
            let ([floor, ceiling], far) = (self.clear_band(cell), own.y + along.y * span);
            let step = if own.y.min(far) > floor && own.y.max(far) < ceiling {
                before = time + span;
                span + 0.001 * metre
            } else {
                let skin = SKINS[usize::from(self.is_rock(cell))];
                let distance = self.distance(point) + skin;
                if distance < 0.0 {
                    let halve = |[before, after]: [f32; 2], _| match self
                        .distance(origin + along * before.midpoint(after))
                        < 0.0
                    {
                        true => [before, before.midpoint(after)],
                        false => [before.midpoint(after), after],
                    };
                    return Some((0..10).fold([before, time], halve)[0]);
                }
                before = time;
                (0.5 * distance).clamp(STEP, 0.5) * metre
            };
            // Far from the ray's origin, a step is lost in rounding.
            let next = (time + step).min(last);
            (next > time).then_some(())?;
            time = next;
        }
        None
    }

    /// The normal of terrain that a ray has come up to.
    pub(super) fn normal(&self, point: Vec3, along: Vec3) -> Vec3 {
        let cell = self.locate(point).0;
        let faces = Vec3::AXES.map(|axis| axis * -along.dot(axis).signum());
        match self.is_rock(cell) {
            true => self.rock_normal(point, cell.floor),
            false => faces
                .into_iter()
                .find(|&it| self.distance(point - it * 0.005) < 0.0)
                .unwrap_or(Vec3::Y),
        }
    }
}

impl Sight<'_> {
    /// The first wall or slab on a ray, without the slabs that terrain has cut away.
    pub(super) fn cast_among_hollows(
        &self,
        terrain: &Heightfield,
        origin: Vec3,
        along: Vec3,
        range: f32,
    ) -> Option<RayHit> {
        // A hollow is enclosed by terrain, so the ray meets no wall until it has left it.
        let start = match terrain.is_in_hollow(origin) {
            true => (origin.y.clamp(0.001, terrain.top() - 0.001) - origin.y) / along.y,
            false => 0.0,
        };
        (0.0..=range)
            .contains(&start)
            .then_some(())
            .filter(|()| start.is_finite())?;
        let hit = self.cast_at_walls(origin + along * start, along, range - start)?;
        let is_cut_away =
            hit.normal.y.abs() > 0.99 && terrain.is_in_hollow(hit.point - hit.normal * 0.005);
        (!is_cut_away).then_some(RayHit {
            distance: hit.distance + start,
            ..hit
        })
    }
}
