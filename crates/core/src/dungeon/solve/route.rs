use std::collections::BTreeSet;

use crate::{
    dungeon::{Door, Dungeon, Fact, Key, LockId},
    grid::{Cell, Maze},
    solve::{Route, Search},
};

impl Dungeon {
    /// A walk from `from` to an exit that passes no door before it can open.
    ///
    /// `holds` says which keys the walker has already. While no exit is in reach, the walk goes to
    /// the nearest key that it lacks or lever that it has not pulled. It takes a shortcut from its
    /// open side, and back again once it has, and uses no secret door. `None` if the keys and levers
    /// in reach don't open the way.
    pub fn route_to_win(
        &self,
        maze: &Maze,
        from: Cell,
        holds: impl Fn(LockId) -> bool,
    ) -> Option<Route> {
        let is_so = |fact: Fact| matches!(fact, Fact::Key(lock) if holds(lock));
        self.route_fetching(maze, from, is_so, |_| true)
    }

    /// The same, for a walker with the facts that `is_so` confirms, who can take only some keys.
    #[doc(hidden)]
    pub fn route_fetching(
        &self,
        maze: &Maze,
        from: Cell,
        is_so: impl Fn(Fact) -> bool,
        can_take: impl Fn(&Key) -> bool,
    ) -> Option<Route> {
        let (mut walled, mut shut) = self.wall_up(maze, &is_so);
        // The keys come first among the openers.
        let mut keys = self.keys().iter();
        let is_there = |_: &(Cell, Fact)| keys.next().is_none_or(&can_take);
        let openers: Vec<(Cell, Fact)> = self.openers().filter(is_there).collect();
        let mut gained = BTreeSet::<Fact>::new();
        let mut cells = vec![from];
        loop {
            let here = *cells.last()?;
            let one_way = |door: &&&Door| door.opens_for(door.between[0], &is_so);
            let one_way = shut.iter().filter(one_way);
            let one_way: BTreeSet<_> = one_way
                .map(|door| (door.between[0], door.facing()))
                .collect();
            let walk_to = |goals: &[Cell]| {
                if one_way.is_empty() {
                    return Search::new(&walled).breadth_first(here, goals);
                }
                Search::new(maze)
                    .with_rule(|cell, side| {
                        walled.is_open(cell, side) || one_way.contains(&(cell, side))
                    })
                    .breadth_first(here, goals)
            };
            if let Some(leg) = walk_to(maze.exits()) {
                cells.extend(&leg.cells()[1..]);
                return Some(Route::new(cells));
            }
            let needs = shut.iter().filter_map(|door| door.need(door.between[0]));
            let wanted: BTreeSet<Fact> = needs
                .filter(|fact| !gained.contains(fact) && !is_so(*fact))
                .collect();
            let goals = openers.iter().filter(|(_, fact)| wanted.contains(fact));
            let leg = walk_to(&goals.map(|&(cell, _)| cell).collect::<Vec<_>>())?;
            cells.extend(&leg.cells()[1..]);

            let taken = openers
                .iter()
                .filter(|(cell, _)| cells.last() == Some(cell));
            gained.extend(taken.map(|&(_, fact)| fact));
            let crossed = |step: &[Cell]| {
                let side = step[0].side_towards(step[1])?;
                let door = one_way
                    .contains(&(step[0], side))
                    .then(|| self.door_at(step[0], side))??;
                Some(Fact::Found(door.id))
            };
            gained.extend(leg.cells().windows(2).filter_map(crossed));
            let opens = |door: &mut &Door| {
                door.opens_both_ways(|fact| gained.contains(&fact) || is_so(fact))
            };
            for door in shut.extract_if(.., opens) {
                walled.set_side(door.between[0], door.facing(), true);
            }
        }
    }
}
