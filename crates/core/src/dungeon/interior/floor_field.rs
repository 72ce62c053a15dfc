//! Ways across a floor map. Its subcells are searched as the cells of a maze are.

use std::sync::{
    Arc, PoisonError,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use bevy_math::{IVec2, Vec2, Vec3, ivec2};
use bevy_platform::collections::HashMap;
use smallvec::SmallVec;

use super::{bit_grid::BitGrid, floor_map::FloorMap};
use crate::{
    dungeon::pose::step,
    grid::{Cell, Direction, MazeSize, Passages, Sides},
    solve::{DistanceField, Search},
};

/// The most fields that a floor map keeps.
const MAX_FIELDS: usize = 24;

/// Wading costs as much as this much further to walk, in millimetres.
const WADING: i32 = 6000;

/// A floor map's fields, by their goals.
pub(super) type FieldCache = HashMap<Vec<IVec2>, Arc<FloorField>>;

/// The distances to some subcells.
pub(crate) struct FloorField {
    distances: DistanceField,
    /// The first of the goals.
    goal: IVec2,
    /// For each subcell, 0 until a body first needs its [aim](FloorMap::aim).
    aims: Vec<AtomicU32>,
}

impl Passages for BitGrid {
    fn open_sides(&self, cell: Cell) -> Sides {
        let at = ivec2(cell.col, cell.row);
        let bit = |side: Direction| u8::from(self.get(at + step(side))) << side as u8;
        Sides(Direction::HORIZONTAL.map(bit).iter().sum())
    }

    fn is_solid(&self, cell: Cell) -> bool {
        !self.get(ivec2(cell.col, cell.row))
    }

    fn bounds(&self) -> Option<MazeSize> {
        Some(MazeSize::new(self.size.x as u32, self.size.y as u32, 1))
    }
}

fn cell(subcell: IVec2) -> Cell {
    Cell::new(subcell.x, subcell.y, 0)
}

impl FloorField {
    fn distance(&self, subcell: IVec2) -> Option<u32> {
        self.distances.distance(cell(subcell))
    }

    /// The subcells after `from` on a shortest way. Of those ways, it takes the straightest.
    fn way(&self, from: IVec2) -> impl Iterator<Item = IVec2> {
        let across = (self.goal - from).perp();
        let next = move |&at: &IVec2| {
            let nearer = self.distance(at)?.checked_sub(1)?;
            let around = Direction::HORIZONTAL.map(|side| at + step(side));
            (around
                .into_iter()
                .filter(|&it| self.distance(it) == Some(nearer)))
            .min_by_key(|&it| (it - from).dot(across).abs())
        };
        std::iter::successors(Some(from), next).skip(1)
    }
}

impl FloorMap {
    /// The field that leads to the nearest of some subcells, if there are any.
    fn field(&self, goals: &[IVec2]) -> Option<Arc<FloorField>> {
        let known = self.fields.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(field) = known.get(goals) {
            return Some(field.clone());
        }
        drop(known);
        let cells = Vec::from_iter(goals.iter().copied().map(cell));
        let distances = Search::new(&self.subcells.free).distance_field(&cells);
        let field = Arc::new(FloorField {
            goal: *goals.first()?,
            aims: (0..distances.cell_count())
                .map(|_| AtomicU32::new(0))
                .collect(),
            distances,
        });
        let mut known = self.fields.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MAX_FIELDS {
            known.clear();
        }
        known.insert(goals.into(), field.clone());
        Some(field)
    }

    /// The floor without its water, and those goals that are on it, unless wading is the cheaper way.
    fn dry_way(&self, from: Vec2, goals: &[IVec2]) -> Option<(&Self, SmallVec<[IVec2; 32]>)> {
        let (dry, water) = self.dry.as_deref()?;
        (!water.iter().any(|it| it.contains(from))).then_some(())?;
        let own = SmallVec::from_iter(
            goals
                .iter()
                .copied()
                .filter(|&it| dry.subcells.free.get(it)),
        );
        let steps =
            |map: &Self, goals: &[IVec2]| map.field(goals)?.distance(map.subcell_near(from)?);
        let detour = (WADING * self.subcells.across / self.outline.pitch) as u32;
        (steps(dry, &own)? <= steps(self, goals)? + detour).then_some((dry, own))
    }

    /// The farthest subcell on the way that a straight line from `from` reaches.
    fn aim(&self, field: &FloorField, from: IVec2) -> Option<IVec2> {
        let cached = &field.aims[field.distances.index(cell(from))?];
        if let Some(packed) = cached.load(Relaxed).checked_sub(1) {
            return Some(ivec2(packed as i32 & 0xffff, (packed >> 16) as i32));
        }
        let center = |subcell| self.subcells.center(subcell);
        let way = Vec::from_iter(field.way(from));
        // The end, or by bisection a last subcell before one that is hidden.
        let is_seen = |to: &IVec2| self.is_clear(center(from), center(*to));
        let seen = match way.last().is_some_and(is_seen) {
            true => way.len(),
            false => way.partition_point(is_seen),
        };
        let aim = way.get(seen.max(1) - 1).copied().unwrap_or(from);
        cached.store((aim.x as u32 | (aim.y as u32) << 16) + 1, Relaxed);
        Some(aim)
    }

    /// The point to head for on the way to the nearest goal, and whether the body is on that goal.
    fn steer(&self, from: Vec2, goals: &[IVec2]) -> Option<(Vec2, bool)> {
        let (field, here) = (self.field(goals)?, self.subcell_near(from)?);
        let (center, distance) = (|it| self.subcells.center(it), field.distance(here)?);
        let next = field.way(here).next().unwrap_or(here);
        let ahead = [self.aim(&field, here)?, next].map(center);
        let seen = ahead.into_iter().find(|&aim| self.is_clear(from, aim));
        // In a gap with no room to spare, a body that had to get on its middle line first would
        // overshoot that for ever.
        let is_on_way = self.subcells.at(from) == here;
        let onward = center(here).lerp(center(next), if is_on_way { 1.0 } else { 0.5 });
        let is_there = distance == 0 && (is_on_way || seen.is_some());
        Some((seen.unwrap_or(onward), is_there))
    }

    /// The point to head for on the way to `to`, or to as near as the body gets, and whether it is
    /// the last. All are in metres.
    pub(crate) fn towards(&self, from: Vec3, to: Vec3) -> Option<(Vec3, bool)> {
        let (ends, [from, to]) = ((from, to), [from, to].map(|it| self.outline.to_point(it)));
        let goal = self.subcell_near(to)?;
        if let Some((dry, _)) = self.dry_way(from, &[goal]) {
            return dry.towards(ends.0, ends.1);
        }
        let end = Some(to).filter(|&it| self.is_clear(self.subcells.center(goal), it));
        let end = end.unwrap_or(self.subcells.center(goal));
        let (aim, is_there) = match self.is_clear(from, end) {
            true => (end, true),
            false => self.steer(from, &[goal])?,
        };
        let aim = if is_there { end } else { aim };
        Some((self.outline.to_metres(aim, 0), aim == end))
    }

    /// The same on the way out by one side of a cell. `beyond` is the floor map of the next cell.
    pub(crate) fn towards_exit(
        &self,
        from: Vec3,
        (cell, side): (Cell, Direction),
        beyond: Option<&Self>,
    ) -> Option<Vec3> {
        let goals = SmallVec::<[_; 32]>::from_iter(self.thresholds(cell, side, beyond));
        let from = self.outline.to_point(from);
        let (map, goals) = self.dry_way(from, &goals).unwrap_or((self, goals));
        let (aim, is_there) = map.steer(from, &goals)?;
        let out = self.subcells.center(step(side)) - self.subcells.center(IVec2::ZERO);
        // A point just inside the way out would slow the body down, or stop it.
        let aim = if is_there { aim + out } else { aim };
        Some(self.outline.to_metres(aim, 0))
    }

    /// The corners of a way between two points, without either of them.
    pub(crate) fn corners(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let (ends, [mut from, to]) = ((from, to), [from, to].map(|it| self.outline.to_point(it)));
        let (mut here, goal) = (self.subcell_near(from)?, self.subcell_near(to)?);
        if let Some((dry, _)) = self
            .dry_way(from, &[goal])
            .filter(|it| it.0.is_standable(ends.0))
        {
            return dry.corners(ends.0, ends.1);
        }
        let (mut corners, center) = (Vec::new(), |it| self.subcells.center(it));
        while !self.is_clear(from, to) && from != center(goal) {
            let field = self.field(&[goal])?;
            field.distance(here)?;
            let aim = self.aim(&field, here)?;
            if from == center(here) || self.is_clear(from, center(aim)) {
                here = aim;
            }
            from = center(here);
            corners.push(self.outline.to_metres(from, 0));
        }
        Some(corners)
    }
}
