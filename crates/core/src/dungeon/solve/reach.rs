//! Reachability. Keys and levers only ever open doors, so one flood fill is enough.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    dungeon::{Door, Dungeon, Fact},
    grid::{Bits, Cell, Maze},
    solve::{FloodFill, Reach},
};

/// Something in a cell that the flood fill acts on when it gets there.
enum Trigger<'a> {
    /// A key or a lever.
    Opener(Fact),
    /// A shut door, the cell before it and the cell beyond it.
    Door(&'a Door, Cell, Cell),
}

impl Dungeon {
    /// Every cell that a walker can get to from `from`, in time linear in the maze.
    ///
    /// The walker starts with the facts that `is_true` confirms, and uses each key and lever.
    #[doc(hidden)]
    pub fn reach(&self, maze: &Maze, from: Cell, is_true: impl Fn(Fact) -> bool) -> Reach {
        let size = maze.size();
        let (walled, shut) = self.close_doors(maze, &is_true);
        let mut triggers = BTreeMap::<Cell, Vec<Trigger>>::new();
        let mut add = |cell, trigger| triggers.entry(cell).or_default().push(trigger);
        (self.openers()).for_each(|(cell, fact)| add(cell, Trigger::Opener(fact)));
        for door in shut {
            let [a, b] = door.between;
            add(a, Trigger::Door(door, a, b));
            add(b, Trigger::Door(door, b, a));
        }
        let has_trigger = Bits::from_cells(size, triggers.keys().copied());

        let mut fill = FloodFill::new(&walled);
        let (mut starts, mut found, mut gained) = (vec![from], Vec::new(), BTreeSet::new());
        let mut waiting: BTreeMap<Option<Fact>, Vec<Trigger>> = BTreeMap::new();
        while let Some(start) = starts.pop() {
            fill.fill(start, |index| {
                if has_trigger.get(index) {
                    found.extend(triggers.remove(&size.cell(index)).unwrap_or_default());
                }
            });
            while let Some(trigger) = found.pop() {
                match trigger {
                    Trigger::Opener(fact) => {
                        gained.insert(fact);
                        found.extend(waiting.remove(&Some(fact)).unwrap_or_default());
                    }
                    Trigger::Door(door, before, beyond) => {
                        let has = |fact| gained.contains(&fact) || is_true(fact);
                        if door.opens_for(before, has) {
                            starts.push(beyond);
                        } else {
                            let missing = door.needs(before).find(|&it| !has(it));
                            waiting.entry(missing).or_default().push(trigger);
                        }
                    }
                }
            }
        }
        fill.finish()
    }

    /// The cell of each key and lever, and what a walker gains there.
    pub(super) fn openers(&self) -> impl Iterator<Item = (Cell, Fact)> + '_ {
        let keys = (self.keys().iter()).map(|key| (key.cell, Fact::Key(key.lock)));
        keys.chain((self.levers().iter()).map(|lever| (lever.cell, Fact::Pulled(lever.door))))
    }

    /// A copy of `maze` with a wall for each door that doesn't open both ways, and those doors.
    ///
    /// Searching that is far quicker than asking a rule about every side.
    pub(super) fn close_doors(
        &self,
        maze: &Maze,
        is_true: impl Fn(Fact) -> bool,
    ) -> (Maze, Vec<&Door>) {
        let mut walled = maze.clone();
        let is_shut = |door: &&Door| {
            !door.opens_both_ways(&is_true) && maze.is_open(door.between[0], door.facing())
        };
        let shut: Vec<&Door> = self.doors().iter().filter(is_shut).collect();
        for door in &shut {
            walled.set_side(door.between[0], door.facing(), false);
        }
        (walled, shut)
    }
}
