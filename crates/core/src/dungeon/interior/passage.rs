//! Whether one more obstacle would cut a way that is open now.

use std::collections::BTreeSet;

use bevy_math::{Vec3, Vec3Swizzles};

use super::{CellState, Interior, obstacles::ObstacleBox};
use crate::grid::{Cell, Direction, is_walkable};

/// Something that must stay joined to the others: a cell, or with a side the way out by it.
type Terminal = (Cell, Option<Direction>);

impl Interior<'_> {
    /// Whether a box would cover one of `places`, or part two doorways or places that its room or
    /// its stretch of corridor joins. A way round by other rooms does not count, since a door there
    /// may be locked.
    pub fn would_block(&self, obstacle: ObstacleBox, places: &[Vec3]) -> bool {
        let (layout, obstacle) = (self.layout, obstacle.on(self.obstacles.terrain()));
        let places = &Vec::from_iter(places.iter().map(|&it| self.obstacles.in_storey(it)))[..];
        let covered = obstacle.footprint().inflate(self.radius);
        let is_covered = |it: &Vec3| {
            obstacle.blocks(
                layout.cell_center(layout.cell_at(*it)).y,
                layout.body_height,
            ) && covered.contains(it.xz())
        };
        if places.iter().any(is_covered) {
            return true;
        }
        let mut obstacles = self.obstacles.without_maps();
        obstacles.set_own(layout, [self.obstacles.own(), &[obstacle]].concat());
        let after = Interior {
            obstacles: &obstacles,
            ..*self
        };
        let mut reach = obstacle;
        reach.half += Vec3::new(1.0, 0.0, 1.0) * (self.radius + layout.cell_size / 4.0);
        let mut cells = BTreeSet::new();
        for cell in reach.cells(layout).filter(|&it| is_walkable(self.maze, it)) {
            match (after.state(cell), self.state(cell)) {
                (CellState::Blocked, CellState::Clear) => return true,
                (CellState::Mapped(map), _) => cells.extend(&map.outline.cells),
                _ => {}
            }
        }
        let places = Vec::from_iter(
            places
                .iter()
                .filter(|&&it| cells.contains(&layout.cell_at(it))),
        );
        // An obstacle that divides a cell may leave the cell joined, but not the place in it.
        let is_cut_off = |&&place: &&Vec3| {
            let cell = layout.cell_at(place);
            let is_joined = |it: &Interior| it.map(cell).is_none_or(|map| map.is_joined(place));
            is_joined(self) && !is_joined(&after)
        };
        if places.iter().any(is_cut_off) {
            return true;
        }
        let wanted = BTreeSet::from_iter(places.into_iter().map(|&it| layout.cell_at(it)));
        let [before, after] = [self, &after].map(|it| it.joined(&cells, &wanted));
        let is_kept = |old: &BTreeSet<Terminal>| after.iter().any(|new| new.is_superset(old));
        !before.iter().all(is_kept)
    }

    /// The terminals of each part of `cells` that is joined without a door.
    fn joined(&self, cells: &BTreeSet<Cell>, wanted: &BTreeSet<Cell>) -> Vec<BTreeSet<Terminal>> {
        let (mut rest, mut parts) = (cells.clone(), Vec::new());
        while let Some(first) = rest.pop_first() {
            let (mut terminals, mut stack) = (BTreeSet::new(), vec![first]);
            while let Some(cell) = stack.pop() {
                terminals.extend(wanted.contains(&cell).then_some((cell, None)));
                for side in self
                    .maze
                    .open_sides(cell)
                    .iter()
                    .filter(|&it| self.allows(cell, it))
                {
                    let (next, room) = (cell.neighbor(side), |it| self.room(it).map(|it| it.id));
                    if !cells.contains(&next)
                        || self.has_door(cell, side)
                        || room(cell) != room(next)
                    {
                        terminals.insert((cell, Some(side)));
                    } else if rest.remove(&next) {
                        stack.push(next);
                    }
                }
            }
            parts.extend((!terminals.is_empty()).then_some(terminals));
        }
        parts
    }
}
