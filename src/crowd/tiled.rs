//! Steering in a tiled maze: from doorway to doorway, and straight where the way is clear.

use std::f32::consts::TAU;
use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use bevy::{platform::collections::HashMap, prelude::*};

use super::Quarry;
use crate::{geometry::TiledPlan, grid::Cell, sight::Sight, tiling::TiledDistances};

/// All searches are dropped when there are this many.
const MOST_KEPT: usize = 64;

/// How near counts as there, in metres.
const NEAR: f32 = 0.06;

#[derive(Default)]
pub(crate) struct TiledPursuits {
    /// By the target's cell, the range, and whether they take ladders.
    kept: Mutex<HashMap<(Cell, u32, bool), Arc<TiledDistances>>>,
    searches: AtomicU64,
}

impl TiledPursuits {
    /// The way for feet to move, in the maze's space. It searches if nobody has yet.
    pub(crate) fn heading(
        &self,
        (plan, sight): (TiledPlan, &Sight),
        feet: Vec3,
        quarry: Quarry,
        (radius, climbs): (f32, bool),
    ) -> Option<Vec3> {
        let (cell, target) = (plan.cell_at(feet)?, plan.cell_at(quarry.point)?);
        let field = self.field(plan, (target, quarry.range, climbs));
        field.distance(cell)?;
        let center = plan.cell_center(cell);
        let towards = |point: Vec3| {
            Some(point - feet)
                .filter(|way| way.length() > NEAR)
                .unwrap_or_default()
        };
        let next = field.next(cell);
        if let Some(next) = next.filter(|next| next.floor != cell.floor) {
            let ladder = plan.ladder(cell.min(next));
            if ladder.foot.xz().distance(feet.xz()) <= 2.0 * NEAR {
                return Some(if next > cell { ladder.top } else { ladder.foot } - feet);
            }
        }
        // Off a ladder, it gets to the level of its floor first.
        if climbs && (feet.y - center.y).abs() > NEAR {
            return Some(Vec3::Y * (center.y - feet.y));
        }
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
        let prey = quarry.point.with_y(feet.y);
        if target.floor == cell.floor && field.distance(cell) < Some(4) && is_clear(&prey, 0.0) {
            // It stops short of a wall that its prey stands against.
            let step = feet + (prey - feet).clamp_length_max(2.0 * NEAR);
            return Some(if is_clear(&step, 1.0) {
                towards(prey)
            } else {
                Vec3::ZERO
            });
        }
        let aims = match next {
            Some(next) if next.floor != cell.floor => [plan.ladder(cell.min(next)).foot; 2],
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
            return Some(towards(aim.with_y(feet.y)));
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
        Some(
            towards(center.with_y(feet.y)).normalize_or_zero()
                + away.unwrap_or_default().clamp_length_max(0.95),
        )
    }

    fn field(
        &self,
        plan: TiledPlan,
        key @ (target, range, climbs): (Cell, u32, bool),
    ) -> Arc<TiledDistances> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() >= MOST_KEPT && !kept.contains_key(&key) {
            kept.clear();
        }
        let search = || {
            self.searches.fetch_add(1, Relaxed);
            plan.maze.distances_within(&[target], range, climbs).into()
        };
        kept.entry(key).or_insert_with(search).clone()
    }

    pub(crate) fn searches(&self) -> u64 {
        self.searches.load(Relaxed)
    }
}
