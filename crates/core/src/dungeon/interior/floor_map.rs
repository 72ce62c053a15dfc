//! The floor of a room or of a stretch of corridor, as a body finds it among the obstacles.

use std::{cmp::Reverse, sync::RwLock};

use bevy_math::{IRect, IVec2, Rect, Vec2, Vec3};

use super::{bit_grid::BitGrid, floor_field::FieldCache, outline::Outline, subcells::Subcells};
use crate::{
    dungeon::pose::step,
    grid::{Cell, Direction},
};

/// The greatest side of a subcell, in millimetres. A body is led through any gap that is this much
/// wider than it needs.
pub(crate) const SUBCELL: i32 = 200;

/// Obstacles may divide the floor into regions. A route between cells uses only one region in each
/// cell: the largest that has a way out.
pub(crate) struct FloorMap {
    pub(crate) outline: Outline,
    /// The free ones are those of the regions that have a way out, or that some cell uses.
    pub(super) subcells: Subcells,
    /// The subcells of each cell's own region.
    used: BitGrid,
    /// The subcells of the regions that have a way out.
    reachable: BitGrid,
    /// Where the body's middle may not be.
    blocked: Vec<Rect>,
    pub(super) fields: RwLock<FieldCache>,
    /// If it has shallow water: the same floor with that as an obstacle, and where the water is.
    pub(super) dry: Option<Box<(Self, Vec<Rect>)>>,
}

impl FloorMap {
    /// `obstacles` are in metres.
    pub(super) fn new(
        outline: Outline,
        clearance: i32,
        obstacles: impl Iterator<Item = Rect>,
    ) -> Self {
        let mut subcells = Subcells::new(&outline, SUBCELL, clearance);
        let obstacles = Vec::from_iter(obstacles.map(|it| outline.to_rect(it)));
        obstacles.iter().for_each(|&it| subcells.block(it));

        let edge = |&(cell, side): &(Cell, Direction)| {
            let rect = subcells.of_cell(outline.index(cell));
            let inward = step(side) * (subcells.across - 1);
            IRect::from_corners(
                rect.min + inward.max(IVec2::ZERO),
                rect.max + inward.min(IVec2::ZERO),
            )
        };
        let (mut rest, mut regions) = (subcells.free.clone(), Vec::new());
        while let Some(first) = { rest.iter(rest.whole()).next() } {
            let region = rest.region(first);
            rest.remove(&region);
            regions.push((
                outline.exits.iter().any(|it| region.any_in(edge(it))),
                region,
            ));
        }
        regions.sort_by_cached_key(|(has_exit, region)| Reverse((*has_exit, region.count())));
        let (mut used, mut reachable) = (rest.clone(), rest);
        for (has_exit, region) in regions {
            let mut is_used = false;
            for rect in outline
                .cells
                .iter()
                .map(|&it| subcells.of_cell(outline.index(it)))
            {
                if !used.any_in(rect) && region.any_in(rect) {
                    used.add(&region, rect);
                    is_used = true;
                }
            }
            if has_exit {
                reachable.add(&region, region.whole());
            } else if !is_used {
                subcells.free.remove(&region);
            }
        }

        // A line may run along the edge of an obstacle, and end in a way out.
        let solids = outline.solids(0, 0).chain(obstacles);
        let grown = solids.map(|it| it.inflate(subcells.clearance - 1).as_rect());
        let outside = outline.exits.iter().map(|&(cell, side)| {
            let (line, out) = (outline.line((cell, side)).as_rect(), step(side).as_vec2());
            Rect::from_corners(line.min + 2.0 * out, line.max + 2.0 * out).inflate(1.0)
        });
        Self {
            blocked: grown.chain(outside).collect(),
            outline,
            subcells,
            used,
            reachable,
            fields: RwLock::default(),
            dry: None,
        }
    }

    /// `water` is in metres.
    pub(super) fn add_water(&mut self, dry: Self, water: &[Rect]) {
        let water = water.iter().map(|&it| self.outline.to_rect(it).as_rect());
        self.dry = Some((dry, water.collect()).into());
    }

    /// The subcell along one side of a cell that is so many from the middle, east or south.
    fn edge(&self, cell: Cell, side: Direction, along: i32) -> IVec2 {
        let half = self.subcells.across / 2;
        let middle = self.outline.index(cell) * self.subcells.across + half;
        middle + step(side) * half + step(side.right()).abs() * along
    }

    /// The subcells from which the body can cross a side, the middle first. `beyond` is the floor
    /// map of the next cell, if it has one.
    pub(crate) fn thresholds(
        &self,
        cell: Cell,
        side: Direction,
        beyond: Option<&Self>,
    ) -> impl Iterator<Item = IVec2> {
        let (next, back) = (cell.neighbor(side), side.opposite());
        (1..=self.subcells.across)
            .map(|nth| nth / 2 * (1 - 2 * (nth % 2)))
            .filter(move |&along| beyond.is_none_or(|it| it.used.get(it.edge(next, back, along))))
            .map(move |along| self.edge(cell, side, along))
            .filter(|&subcell| self.used.get(subcell))
    }

    /// The same places as points on that side, in metres.
    pub(super) fn crossings(
        &self,
        cell: Cell,
        side: Direction,
        beyond: Option<&Self>,
    ) -> impl Iterator<Item = Vec3> {
        self.thresholds(cell, side, beyond).map(move |subcell| {
            let [here, next] = [subcell, subcell + step(side)].map(|it| self.subcells.center(it));
            self.outline.to_metres(here.midpoint(next), 0)
        })
    }

    /// Where the body stands in a cell: as near to its middle as it can.
    pub(crate) fn standing_point(&self, cell: Cell) -> Option<Vec3> {
        let own = self
            .used
            .iter(self.subcells.of_cell(self.outline.index(cell)));
        let nearest = self
            .subcells
            .nearest(own, self.outline.center(cell).as_vec2())?;
        Some(self.outline.to_metres(self.subcells.center(nearest), 0))
    }

    /// The free subcell that is nearest to a point.
    pub(super) fn subcell_near(&self, point: Vec2) -> Option<IVec2> {
        let (free, at) = (&self.subcells.free, self.subcells.at(point));
        if free.get(at) {
            return Some(at);
        }
        let at = at.clamp(IVec2::ZERO, free.size);
        let mut ranges = [1, 4, free.size.max_element()].into_iter();
        ranges.find_map(|range| {
            let around = free.iter(IRect::from_corners(at - range, at + range + 1));
            self.subcells.nearest(around, point)
        })
    }

    /// The nearest cell whose routes use the region that a point is in.
    pub(crate) fn cell_of(&self, metres: Vec3) -> Option<Cell> {
        let point = self.outline.to_point(metres);
        let mut subcell = self.subcell_near(point)?;
        if !self.used.get(subcell) {
            let region = self.subcells.free.region(subcell);
            let used = region.iter(region.whole()).filter(|&it| self.used.get(it));
            subcell = self.subcells.nearest(used, point)?;
        }
        Some(self.outline.cell(subcell / self.subcells.across))
    }

    pub(crate) fn is_standable(&self, metres: Vec3) -> bool {
        let point = self.outline.to_point(metres);
        !self.blocked.iter().any(|rect| rect.contains(point))
    }

    /// Whether the body can stand at a point, in the region that the routes through its cell use.
    pub(crate) fn is_joined(&self, metres: Vec3) -> bool {
        let subcell = self.subcell_near(self.outline.to_point(metres));
        self.is_reachable(metres) && subcell.is_some_and(|it| self.used.get(it))
    }

    /// Whether the body can stand at a point, and can walk there from outside.
    pub(crate) fn is_reachable(&self, metres: Vec3) -> bool {
        let point = self.outline.to_point(metres);
        let is_joined =
            |it| self.reachable.get(it) && self.is_clear(point, self.subcells.center(it));
        self.is_standable(metres) && self.subcell_near(point).is_some_and(is_joined)
    }

    /// Whether the body can move in a straight line between two points.
    pub(super) fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let (min, max, across) = (from.min(to), from.max(to), (to - from).perp());
        !self.blocked.iter().any(|rect| {
            (rect.min.cmplt(max) & rect.max.cmpgt(min)).all()
                && (rect.center() - from).dot(across).abs() <= rect.half_size().dot(across.abs())
        })
    }
}
