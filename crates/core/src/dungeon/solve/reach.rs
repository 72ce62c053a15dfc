//! All that a walker can get to. Nothing in play closes a way, so one flood fill finds it.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    dungeon::{Door, Dungeon, Fact},
    grid::{Bits, Cell, Maze},
    solve::{FloodFill, Reach},
};

/// Something in a cell that the flood fill acts on when it gets there.
enum Find<'a> {
    /// A key or a lever.
    Opener(Fact),
    /// A shut door, the cell before it and the cell beyond it.
    Door(&'a Door, Cell, Cell),
}

impl Dungeon {
    /// Every cell that a walker can get to from `from`, in time linear in the maze.
    ///
    /// It sets out with the facts that `is_so` confirms, takes each key and pulls each lever.
    #[doc(hidden)]
    pub fn reach(&self, maze: &Maze, from: Cell, is_so: impl Fn(Fact) -> bool) -> Reach {
        let size = maze.size();
        let (walled, shut) = self.wall_up(maze, &is_so);
        let openers = (self.openers()).map(|(cell, fact)| (cell, Find::Opener(fact)));
        let doors = shut.into_iter().flat_map(|door| {
            let [a, b] = door.between;
            [(a, Find::Door(door, a, b)), (b, Find::Door(door, b, a))]
        });
        let (mut finds, mut has_find) = (BTreeMap::<usize, Vec<Find>>::new(), Bits::default());
        for (cell, find) in openers
            .chain(doors)
            .filter(|(cell, _)| size.contains(*cell))
        {
            finds.entry(size.index(cell)).or_default().push(find);
            has_find.set(size.index(cell), size.cell_count(), true);
        }

        let mut fill = FloodFill::new(&walled);
        let (mut starts, mut found, mut gained) = (vec![from], Vec::new(), BTreeSet::new());
        let mut waiting: BTreeMap<Option<Fact>, Vec<Find>> = BTreeMap::new();
        while let Some(start) = starts.pop() {
            fill.fill(start, |index| {
                if has_find.get(index) {
                    found.extend(finds.remove(&index).unwrap_or_default());
                }
            });
            while let Some(find) = found.pop() {
                match find {
                    Find::Opener(fact) => {
                        gained.insert(fact);
                        found.extend(waiting.remove(&Some(fact)).unwrap_or_default());
                    }
                    Find::Door(door, before, beyond) => {
                        if door.opens_for(before, |fact| gained.contains(&fact) || is_so(fact)) {
                            starts.push(beyond);
                        } else {
                            waiting.entry(door.need(before)).or_default().push(find);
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

    /// A copy of `maze` with a wall in place of each door that doesn't open both ways, and those doors.
    ///
    /// Searching that is far quicker than asking a rule about every side.
    pub(super) fn wall_up(&self, maze: &Maze, is_so: impl Fn(Fact) -> bool) -> (Maze, Vec<&Door>) {
        let mut walled = maze.clone();
        let is_shut = |door: &&Door| {
            !door.opens_both_ways(&is_so) && maze.is_open(door.between[0], door.facing())
        };
        let shut: Vec<&Door> = self.doors().iter().filter(is_shut).collect();
        for door in &shut {
            walled.set_side(door.between[0], door.facing(), false);
        }
        (walled, shut)
    }
}
