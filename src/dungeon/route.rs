use std::collections::{BTreeMap, BTreeSet};

use super::{Dungeon, LockId};
use crate::{
    grid::{Cell, Direction, Maze},
    solve::{Route, Search},
};

impl Dungeon {
    /// A walk from `from` to an exit that passes no lock before its key.
    ///
    /// `holds` says which keys the walker has already. While no exit is in reach, the walk goes to
    /// the nearest key that it lacks. `None` if the keys in reach don't open the way.
    pub fn route_to_win(
        &self,
        maze: &Maze,
        from: Cell,
        holds: impl Fn(LockId) -> bool,
    ) -> Option<Route> {
        let mut locked = BTreeMap::new();
        for door in self.doors() {
            if let Some(lock) = door.lock.filter(|&lock| !holds(lock)) {
                locked.insert((door.between[0], door.facing()), lock);
                locked.insert((door.between[1], door.facing().opposite()), lock);
            }
        }
        let mut cells = vec![from];
        loop {
            let here = *cells.last()?;
            let missing: BTreeSet<LockId> = locked.values().copied().collect();
            let keys = self.keys().iter().filter(|key| missing.contains(&key.lock));
            let search = |goals: &[Cell]| {
                Search::new(maze)
                    .with_rule(|cell: Cell, side: Direction| !locked.contains_key(&(cell, side)))
                    .breadth_first(here, goals)
            };
            if let Some(leg) = search(maze.exits()) {
                cells.extend(&leg.cells()[1..]);
                return Some(Route::new(cells));
            }
            let leg = search(&keys.clone().map(|key| key.cell).collect::<Vec<_>>())?;
            cells.extend(&leg.cells()[1..]);
            for key in keys.filter(|key| cells.last() == Some(&key.cell)) {
                locked.retain(|_, lock| *lock != key.lock);
            }
        }
    }
}
