//! Gives a way in to every plot that has none yet.

use smallvec::SmallVec;

use super::planner::{Plan, Role};
use crate::{
    dungeon::{Failure, Gate, RoomPlace},
    generate::random::Share,
};

impl Plan<'_> {
    pub(super) fn add_side_rooms(&mut self) -> Result<(), Failure> {
        let plots = 0..self.layout.plots.len();
        let free = plots.clone().filter(|&plot| self.is_free(plot)).count();
        let ends = self.remaining(Gate::Secret)
            + self.remaining(Gate::OptionalLock)
            + self.config.keep.demand(RoomPlace::DeadEnd);
        let needed =
            (2 * ends as u64 * u64::from(Share::ONE) / (free as u64 + 1)).min(Share::ONE.into());
        let stops = Share(self.config.dead_ends.0.max(needed as u32));
        // The tips of branches stay dead ends, unless some plot can be reached in no other way.
        let (mut tips, mut roots): (Vec<_>, Vec<_>) =
            (plots.clone().filter(|&plot| self.is_open(plot)))
                .partition(|&plot| !self.rooms[plot].opens.is_empty());
        while !roots.is_empty() || !tips.is_empty() {
            self.config.cancel.check()?;
            roots.extend(tips.pop_if(|_| roots.is_empty()));
            let at = self.random.below(roots.len());
            let Some(mut tip) = self.attach_any(roots[at]) else {
                roots.swap_remove(at);
                continue;
            };
            while !self.random.chance(stops)
                && let Some(next) = self.attach_any(tip)
            {
                roots.push(std::mem::replace(&mut tip, next));
            }
            tips.push(tip);
        }
        for plot in plots {
            if self.rooms[plot].role == Role::Unplanned {
                self.add_end(plot).ok_or(Failure::Unreached)?;
            }
        }
        Ok(())
    }

    /// Leads on to a free plot.
    fn attach_any(&mut self, from: usize) -> Option<usize> {
        let links: SmallVec<[usize; 8]> = self.free_neighbors(from).map(|(link, _)| link).collect();
        let link = *links.get(self.random.below(links.len()))?;
        Some(self.attach_room(from, link, Role::Side, None))
    }

    /// Joins a room whose kind asks for a dead end, with the gate that it asks for.
    fn add_end(&mut self, plot: usize) -> Option<usize> {
        let mut neighbors = self.layout.neighbors(plot);
        let (link, from) = neighbors.find(|&(_, from)| self.is_open(from))?;
        let gate = (Gate::ALL.into_iter())
            .find(|gate| gate.hides().is_some_and(|place| self.asks_for(plot, place)));
        let role = gate.map_or(Role::Side, |_| Role::Treasure);
        Some(self.attach_room(from, link, role, gate))
    }
}
