use std::collections::{BTreeMap, BTreeSet};

use crate::{
    dungeon::{Dungeon, Fact, Key, LockId},
    grid::{Cell, Maze},
    solve::{Route, Search},
};

impl Dungeon {
    /// Finds a route from `from` to an exit that fetches the keys and pulls the levers it needs.
    ///
    /// `holds` says which keys the walker already has. While no exit is reachable, the route goes
    /// to the nearest new key or lever. It passes a shortcut backwards only after opening it, and
    /// never uses a secret door or a side that props block. Returns `None` if the dungeon cannot be won from there.
    pub fn route_to_win(
        &self,
        maze: &Maze,
        from: Cell,
        holds: impl Fn(LockId) -> bool,
    ) -> Option<Route> {
        let is_true = |fact: Fact| matches!(fact, Fact::Key(lock) if holds(lock));
        self.route_fetching(&self.props_as_walls(maze), from, is_true, |_| true)
    }

    /// As `route_to_win`, but with the facts that `is_true` confirms, and taking only some keys.
    /// `maze` has a wall wherever obstacles block the way.
    #[doc(hidden)]
    pub fn route_fetching(
        &self,
        maze: &Maze,
        from: Cell,
        is_true: impl Fn(Fact) -> bool,
        can_take: impl Fn(&Key) -> bool,
    ) -> Option<Route> {
        let (mut walled, mut shut) = self.close_doors(maze, &is_true);
        // The keys come first among the openers.
        let mut keys = self.keys().iter();
        let is_there = |_: &(Cell, Fact)| keys.next().is_none_or(&can_take);
        let openers: Vec<(Cell, Fact)> = self.openers().filter(is_there).collect();
        let mut gained = BTreeSet::<Fact>::new();
        let mut cells = vec![from];
        loop {
            let here = *cells.last()?;
            // The shortcuts that are still shut, by the side that they open from.
            let one_way: BTreeMap<_, _> = (shut.iter())
                .filter(|door| door.opens_for(door.between[0], &is_true))
                .map(|door| (door.between, door.id))
                .collect();
            let walk_to = |goals: &[Cell]| {
                if one_way.is_empty() {
                    return Search::new(&walled).breadth_first(here, goals);
                }
                let may_pass = |cell: Cell, side| {
                    walled.is_open(cell, side) || one_way.contains_key(&[cell, cell.neighbor(side)])
                };
                let search = Search::new(maze).with_rule(may_pass);
                search.breadth_first(here, goals)
            };
            if let Some(leg) = walk_to(maze.exits()) {
                cells.extend(&leg.cells()[1..]);
                return Some(Route::new(cells));
            }
            let needs = shut.iter().flat_map(|door| door.needs(door.between[0]));
            let wanted: BTreeSet<Fact> = needs
                .filter(|fact| !gained.contains(fact) && !is_true(*fact))
                .collect();
            let goals = openers.iter().filter(|(_, fact)| wanted.contains(fact));
            let leg = walk_to(&goals.map(|&(cell, _)| cell).collect::<Vec<_>>())?;
            cells.extend(&leg.cells()[1..]);

            let is_here = |(cell, _): &&(Cell, Fact)| cells.last() == Some(cell);
            gained.extend(openers.iter().filter(is_here).map(|&(_, fact)| fact));
            let crossed = leg.cells().windows(2).filter_map(|step| one_way.get(step));
            gained.extend(crossed.map(|&door| Fact::Found(door)));
            let is_true_now = |fact| gained.contains(&fact) || is_true(fact);
            for door in shut.extract_if(.., |door| door.opens_both_ways(is_true_now)) {
                walled.set_side(door.between[0], door.facing(), true);
            }
        }
    }
}
