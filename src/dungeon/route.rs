use std::collections::BTreeMap;

use super::{Door, Dungeon, LockId};
use crate::{
    grid::{Cell, Maze},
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
        // Walling up the locks in a copy is far quicker than asking a rule about every side.
        let mut walled = maze.clone();
        let mut locked: BTreeMap<LockId, Vec<&Door>> = BTreeMap::new();
        for door in self.doors() {
            if let Some(lock) = door.lock.filter(|&lock| !holds(lock))
                && maze.is_open(door.between[0], door.facing())
            {
                walled.set_side(door.between[0], door.facing(), false);
                locked.entry(lock).or_default().push(door);
            }
        }
        let mut cells = vec![from];
        loop {
            let here = *cells.last()?;
            if let Some(leg) = walled.route_to_exit(here) {
                cells.extend(&leg.cells()[1..]);
                return Some(Route::new(cells));
            }
            let missing = self
                .keys()
                .iter()
                .filter(|key| locked.contains_key(&key.lock));
            let goals: Vec<Cell> = missing.map(|key| key.cell).collect();
            cells.extend(&Search::new(&walled).breadth_first(here, &goals)?.cells()[1..]);
            for key in self
                .keys()
                .iter()
                .filter(|key| cells.last() == Some(&key.cell))
            {
                for door in locked.remove(&key.lock).unwrap_or_default() {
                    walled.set_side(door.between[0], door.facing(), true);
                }
            }
        }
    }
}
