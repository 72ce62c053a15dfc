//! The distances to one target's cell, and what steering has cached about each square.

use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

use bevy_math::{IVec2, Vec2};
use smallvec::SmallVec;

use super::{
    cell_flags::CellFlags,
    line::{Line, offset},
    nav_grid::NavGrid,
};
use crate::{
    dungeon::interior::floor_map::FloorMap,
    grid::{Cell, Direction},
    level::Grid,
    solve::{DistanceField, Search},
};

/// How many cells ahead a body looks.
pub(super) const LOOKAHEAD: usize = 12;

/// How many columns and rows from its target a search reaches in an endless maze.
const ENDLESS_RANGE: u32 = 256;

pub(super) struct FlowField {
    pub(super) target: Cell,
    range: u32,
    distances: DistanceField,
    /// For each cell of the field, 0 until a body first needs it.
    flags: Vec<AtomicU32>,
    /// The same for [`waypoint`](Self::waypoint).
    waypoints: Vec<AtomicU16>,
}

impl FlowField {
    pub(super) fn new(nav: &NavGrid, target: Cell, range: u32) -> Self {
        let reach = match nav.grid {
            Grid::Maze(_) => range,
            Grid::Endless(_) => range.min(ENDLESS_RANGE),
            // The steps alone limit this search, whose memory is allocated as it spreads.
            Grid::Tiled(_) => u32::MAX,
        };
        let distances = Search::new(nav.grid.passages())
            .with_rule(|cell, side| nav.allows(cell, side))
            .with_range(reach)
            .distance_field_within(nav.inside(target).as_slice(), Some(range));
        let cells = 0..distances.cell_count();
        Self {
            target,
            range,
            flags: cells.clone().map(|_| AtomicU32::new(0)).collect(),
            waypoints: cells.map(|_| AtomicU16::new(0)).collect(),
            distances,
        }
    }

    /// How many cells it has memory for.
    pub(super) fn size(&self) -> usize {
        self.flags.len()
    }

    /// The steps to the target, if they are within the range. Those through gaps do not count.
    #[inline]
    pub(super) fn steps(&self, nav: &NavGrid, cell: Cell) -> Option<u32> {
        let steps =
            (self.distances.distance(cell)).or_else(|| self.distances.distance(nav.inside(cell)?));
        steps.filter(|&steps| steps <= self.range)
    }

    /// The flags of a square that has [`steps`](Self::steps).
    #[inline]
    pub(super) fn flags(&self, nav: &NavGrid, cell: Cell) -> CellFlags {
        let cached = self.distances.index(cell).map(|index| &self.flags[index]);
        match cached.map_or(0, |cached| cached.load(Relaxed)) {
            0 => self.read_flags(nav, cell, cached),
            flags => CellFlags(flags),
        }
    }

    #[cold]
    fn read_flags(&self, nav: &NavGrid, cell: Cell, cached: Option<&AtomicU32>) -> CellFlags {
        let (next, steps) = (self.next(nav, cell), self.distances.distance(cell));
        let first = next.and_then(|next| cell.side_towards(next));
        let steps = steps.and_then(|steps| steps.checked_sub(1));
        let is_as_good = |&side: &Direction| {
            first.is_some_and(|first| !first.is_vertical())
                && steps.is_some()
                && self.distances.distance(cell.neighbor(side)) == steps
                && nav.can_cross(cell, side)
        };
        let nearer = Direction::HORIZONTAL.into_iter().filter(is_as_good);
        let flags = CellFlags::read(nav, cell, nearer.chain(first).collect());
        cached.inspect(|cached| cached.store(flags.0, Relaxed));
        flags
    }

    /// The ways out of a floor map that lead towards the target, the nearest to it first.
    pub(super) fn exits(&self, nav: &NavGrid, map: &FloorMap) -> SmallVec<[(Cell, Direction); 8]> {
        let rank = |&(cell, side): &(Cell, Direction)| {
            let next = cell.neighbor(side);
            let beyond = self
                .distances
                .distance(next)
                .or((next == self.target).then_some(0))?;
            let is_nearer = next == self.target || beyond < self.distances.distance(cell)?;
            (is_nearer && (nav.door_rule)(cell, side)).then_some((beyond, cell, side))
        };
        let mut exits = SmallVec::<[_; 8]>::from_iter(map.outline.exits.iter().filter_map(rank));
        exits.sort_unstable();
        exits
            .into_iter()
            .map(|(_, cell, side)| (cell, side))
            .collect()
    }

    /// The next cell of the search's own route, which may begin and end on a landing.
    pub(super) fn next(&self, nav: &NavGrid, cell: Cell) -> Option<Cell> {
        match self.distances.distance(cell) {
            _ if cell == self.target => None,
            Some(0) => Some(self.target),
            Some(_) => self.distances.next_step(cell),
            None => nav.inside(cell),
        }
    }

    /// The farthest cell of the route that a straight line from this one reaches, as an offset.
    ///
    /// On open floor many routes are as short, and heading for this picks the straightest.
    #[inline]
    pub(super) fn waypoint(&self, nav: &NavGrid, cell: Cell) -> IVec2 {
        const BIAS: i32 = LOOKAHEAD as i32 + 1;
        let Some(index) = self.distances.index(cell) else {
            return IVec2::ZERO;
        };
        let cached = &self.waypoints[index];
        if let packed @ 1.. = i32::from(cached.load(Relaxed)) {
            return IVec2::new(packed & 255, packed >> 8) - BIAS;
        }
        let waypoint = self.find_waypoint(nav, cell);
        let biased = waypoint + BIAS;
        cached.store((biased.x | biased.y << 8) as u16, Relaxed);
        waypoint
    }

    #[cold]
    fn find_waypoint(&self, nav: &NavGrid, from: Cell) -> IVec2 {
        let is_reached = |&waypoint: &IVec2| {
            let line = Line::new(Vec2::splat(0.5), waypoint.as_vec2() + 0.5, waypoint);
            let mut at = IVec2::ZERO;
            while at != waypoint {
                let cell = Cell::new(from.col + at.x, from.row + at.y, from.floor);
                let nearer = self.flags(nav, cell).nearer();
                match line.step(at, nearer) {
                    Some((side, true)) => at += offset(side),
                    _ => return false,
                }
            }
            true
        };
        std::iter::successors(self.next(nav, from), |&cell| self.next(nav, cell))
            .take(LOOKAHEAD)
            .take_while(|cell| cell.floor == from.floor)
            .map(|cell| IVec2::new(cell.col - from.col, cell.row - from.row))
            .take_while(is_reached)
            .last()
            .unwrap_or_default()
    }
}
