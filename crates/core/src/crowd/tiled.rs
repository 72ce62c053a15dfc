//! Steering in a tiled maze: from doorway to doorway, and straight where the way is clear.

use std::f32::consts::TAU;

use bevy_math::{Quat, Vec3};

use super::{
    Quarry, Ways,
    height::{ankle, climb, settling},
    shared::Searches,
};
use crate::{
    geometry::TiledPlan,
    grid::{Cell, Direction},
    sight::Sight,
    tiling::TiledDistances,
};

/// A cell of a search is an entry of a hash map, which takes the memory of this many square cells.
const CELL_COST: usize = 4;

/// How near counts as there, in metres.
const NEAR: f32 = 0.06;

/// The searches of a tiled level.
#[doc(hidden)]
pub type TiledPursuits = Searches<TiledDistances>;

impl TiledPursuits {
    /// The way for feet to move, in the maze's space. It searches if nobody has yet.
    pub fn heading(
        &self,
        (plan, sight): (TiledPlan, &Sight),
        ways: &Ways,
        feet: Vec3,
        quarry: Quarry,
        radius: f32,
    ) -> Option<Vec3> {
        let layout = ways.layout;
        let (cell, target) = (
            plan.cell_at(ankle(layout, feet))?,
            plan.cell_at(quarry.point)?,
        );
        let search = || {
            let field = (plan.maze).distances_within(&[target], quarry.range, ways.climbs);
            (CELL_COST * field.cell_count(), field)
        };
        let read = |field: &TiledDistances| Some((field.distance(cell)?, field.next(cell)));
        let (steps, next) = self.read(target, quarry, ways.climbs, search, read)?;
        let ladder_on = |side: Direction| {
            let lower = cell.min(cell.neighbor(side));
            (ways.climbs && plan.maze.leads_up(lower))
                .then(|| (plan.ladder(lower), next == Some(cell.neighbor(side))))
        };
        if let Some(climb) = climb(layout, feet, radius, ladder_on) {
            return Some(climb);
        }
        let body = Body {
            plan,
            sight,
            is_flat: ways.is_flat,
            cell,
            feet,
            radius,
        };
        let is_near = target.floor == cell.floor && steps < 4;
        let level = body.heading(next, quarry.point.with_y(feet.y), is_near);
        let rise = level.length() * settling(layout, feet, plan.cell_center(cell).y);
        Some(level.with_y(rise))
    }
}

/// A body in pursuit, off any ladder.
struct Body<'a> {
    plan: TiledPlan<'a>,
    sight: &'a Sight<'a>,
    is_flat: bool,
    cell: Cell,
    feet: Vec3,
    radius: f32,
}

impl Body<'_> {
    /// The level way to the `next` cell of its route, or straight to prey that `is_near`.
    fn heading(&self, next: Option<Cell>, prey: Vec3, is_near: bool) -> Vec3 {
        let Self {
            plan,
            sight,
            cell,
            feet,
            radius,
            ..
        } = *self;
        let center = plan.cell_center(cell);
        let towards = |point: Vec3| {
            Some(point - feet)
                .filter(|way| way.length() > NEAR)
                .unwrap_or_default()
        };
        let knee = Vec3::Y * (center.y + plan.layout.headroom() / 4.0);
        let is_clear = |to: &Vec3, beyond: f32| {
            let (from, to) = (feet.with_y(0.0) + knee, to.with_y(0.0) + knee);
            let ahead = (to - from).normalize_or_zero() * radius;
            let line = |share: f32| {
                let aside = share * ahead.cross(Vec3::Y);
                sight.sees(from + aside, to + aside + beyond * ahead)
            };
            [0.0, -1.0, 1.0, -0.5, 0.5].into_iter().all(line)
        };
        if is_near && is_clear(&prey, 0.0) {
            // It stops short of a wall that its prey stands against.
            let step = feet + (prey - feet).clamp_length_max(2.0 * NEAR);
            return if is_clear(&step, 1.0) {
                towards(prey)
            } else {
                Vec3::ZERO
            };
        }
        let aims = match next {
            Some(next) if next.floor != cell.floor => {
                let foot = plan.ladder(cell.min(next)).foot.with_y(center.y);
                // In 2D a body that is wider than the hatch need only get onto its edge.
                let short = f32::from(self.is_flat) * 0.4 * plan.layout.hatch_size;
                [foot, foot.move_towards(center, short)]
            }
            Some(next) => {
                let doorway = plan.doorway(cell, next);
                [
                    plan.cell_center(next),
                    doorway + (doorway - center).normalize_or_zero() * 4.0 * NEAR,
                ]
            }
            // The prey is in this cell, too near a wall or round the bend of a ring.
            None => {
                let shares = [0.9, 0.8, 0.7, 0.6, 0.5, 0.3].map(|it| center.lerp(prey, it));
                let is_roomy = |it: &Vec3| is_clear(it, 1.0);
                [shares.into_iter().find(is_roomy).unwrap_or(center); 2]
            }
        };
        if let Some(aim) = aims.into_iter().find(|aim| is_clear(aim, 0.0)) {
            return towards(aim.with_y(feet.y));
        }
        // Back to the middle of its cell, and off any wall that it is about to touch.
        let push = |turn: u8| {
            let way = Quat::from_rotation_y(f32::from(turn) * TAU / 16.0) * Vec3::X;
            let hit = sight.cast(feet.with_y(0.0) + knee, way, radius + NEAR)?;
            Some(hit.normal * 2.0 * (radius + NEAR - hit.distance) / NEAR)
        };
        let away = (0..16)
            .filter_map(push)
            .max_by(|a, b| a.length().total_cmp(&b.length()));
        towards(center.with_y(feet.y)).normalize_or_zero()
            + away.unwrap_or_default().clamp_length_max(0.95)
    }
}
