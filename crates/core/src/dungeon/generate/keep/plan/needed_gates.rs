//! The locks and levers that must be opened to win, and the order that they allow.
//!
//! | pattern | what opens a gate of the main way lies |
//! |---|---|
//! | a chain | in the stage just before it |
//! | two keys | a stage earlier, beside the last gate's key, to be fetched in either order |
//! | two locks | a stage earlier, in a locked branch: it and the last gate open in either order |

use super::planner::{Plan, Role};
use crate::dungeon::{Failure, Gate};

/// A gate on the main way.
#[derive(Clone)]
struct MainGate {
    gate: Gate,
    /// Whether it can be opened before the gate in front of it is.
    is_early: bool,
    /// The gate of the branch that has its key, then of the branch that has that key, and so on.
    branch_gates: Vec<Gate>,
}

impl Plan<'_> {
    /// Digs the main way with its gates, and the branches to what opens them.
    pub(super) fn add_needed_gates(&mut self, way: &[usize]) -> Result<(), Failure> {
        let mains = self.choose_gates(way.len());
        let (mut plot, mut gated) = (self.layout.start, Vec::new());
        let mut places = self.gate_places(way, mains.len()).into_iter().peekable();
        for (nth, &link) in way.iter().enumerate() {
            let gate = places.next_if_eq(&nth).map(|_| mains[gated.len()].gate);
            gated.extend(gate.map(|_| (link, plot)));
            plot = self.attach_room(plot, link, Role::MainWay, gate);
        }
        let branches: usize = mains.iter().map(|main| 1 + main.branch_gates.len()).sum();
        let length = ((self.layout.plots.len() - way.len()) * 2 / 3 / branches.max(1)).clamp(3, 7);
        for (nth, main) in mains.iter().enumerate() {
            self.config.cancel.check()?;
            let (mut link, _) = gated[nth];
            let (_, near) = gated[nth - usize::from(main.is_early)];
            for &gate in &main.branch_gates {
                // Its lock is passed on the way to where its key is sought.
                let before = self.parent(near).unwrap_or(near);
                let branch = self.add_branch(before, length, Some(gate));
                if let Some(branch) = branch.or_else(|| self.add_branch(near, length, Some(gate))) {
                    self.rooms[branch.tip].opens.push(link);
                    link = branch.first_link;
                }
            }
            let holder = match self.add_branch(near, length, None) {
                Some(branch) => branch.tip,
                None => self.fallback_key_room(near).ok_or(Failure::NoRoomForKey)?,
            };
            self.rooms[holder].opens.push(link);
        }
        Ok(())
    }

    /// Where there is no room for a branch, a key lies in a room at or before `near`.
    fn fallback_key_room(&mut self, near: usize) -> Option<usize> {
        self.flaws += 1;
        let before = std::iter::successors(Some(near), |&plot| self.parent(plot));
        let holders = before.filter(|&plot| self.may_hold_key(plot)).take(4);
        holders.min_by_key(|&plot| self.rooms[plot].opens.len())
    }

    fn choose_gates(&mut self, links: usize) -> Vec<MainGate> {
        let levers = self.remaining(Gate::Lever);
        let gates = self.remaining(Gate::Lock) + levers;
        let by_choice = (0..gates / 3).filter(|_| self.random.below(2) == 0).count();
        let on_the_way = (gates - by_choice).min(links);
        let chain = MainGate {
            gate: Gate::Lock,
            is_early: false,
            branch_gates: Vec::new(),
        };
        let mut mains = vec![chain; on_the_way];
        let mut order: Vec<usize> = (1..on_the_way).collect();
        self.random.shuffle(&mut order);
        order.push(0);
        for &nth in order.iter().cycle().take(gates - on_the_way) {
            mains[nth].branch_gates.push(Gate::Lock);
            mains[nth].is_early = nth > 0;
        }

        // Levers go where no pattern needs a lock, and last of all on the goal's door.
        let mut slots = Vec::new();
        for (nth, main) in mains.iter().enumerate() {
            let is_in_pair = mains.get(nth + 1).is_some_and(|next| next.is_early);
            let need = 2 * u8::from(is_in_pair) + u8::from(nth + 1 == on_the_way);
            slots.push((need, nth, None));
            slots.extend((0..main.branch_gates.len()).map(|at| (2, nth, Some(at))));
        }
        self.random.shuffle(&mut slots);
        slots.sort_by_key(|&(need, ..)| need);
        for &(_, nth, branch) in &slots[..levers] {
            match branch {
                Some(at) => mains[nth].branch_gates[at] = Gate::Lever,
                None => mains[nth].gate = Gate::Lever,
            }
        }
        for main in mains.iter_mut().skip(1) {
            main.is_early |= main.gate == Gate::Lock && self.random.below(12) == 0;
        }
        mains
    }

    /// Spreads so many gates along the way, the last near the goal. Each goes, if it can, in a room
    /// that has free plots round it.
    fn gate_places(&mut self, way: &[usize], gates: usize) -> Vec<usize> {
        let mut plots = vec![self.layout.start];
        for &link in way {
            plots.push(self.layout.links[link].other(plots[plots.len() - 1]));
        }
        let mut is_taken = vec![false; self.layout.plots.len()];
        plots.iter().for_each(|&plot| is_taken[plot] = true);
        let space = |nth: usize| {
            let neighbors = self.free_neighbors(plots[nth]);
            let free = neighbors.filter(|&(_, plot)| !is_taken[plot]).count();
            // The goal's own door is the best place for the last gate.
            free.min(2) * (1 + usize::from(nth + 1 == way.len()))
        };
        let place = |nth: usize| {
            let (first, last) = (nth * way.len() / gates, (nth + 1) * way.len() / gates - 1);
            let first = first.max(last.saturating_sub(2));
            (first..=last).max_by_key(|&nth| space(nth)).unwrap_or(last)
        };
        (0..gates).map(place).collect()
    }
}
