//! Gives a way in to every plot that has none yet.

use smallvec::SmallVec;

use super::planner::{Planner, Role};
use crate::{
    dungeon::{RoomPlace, config::gate::Gate, generate::failure::Failure},
    generate::random::Share,
};

impl Planner<'_, '_> {
    pub(super) fn add_side_rooms(&mut self) -> Result<(), Failure> {
        let plots = 0..self.layout.plots.len();
        let free = plots.clone().filter(|&plot| self.is_free(plot)).count();
        let ends = self.lacks(Gate::Secret)
            + self.lacks(Gate::OptionalLock)
            + self.keep.demand(RoomPlace::DeadEnd);
        let needed =
            (2 * ends as u64 * u64::from(Share::ONE) / (free as u64 + 1)).min(Share::ONE.into());
        let stops = Share(self.config.dead_ends.0.max(needed as u32));
        // The tips of branches stay dead ends, unless some plot can be reached in no other way.
        let (mut tips, mut roots): (Vec<_>, Vec<_>) =
            (plots.clone().filter(|&plot| self.is_open(plot)))
                .partition(|&plot| !self.plan.rooms[plot].opens.is_empty());
        while !roots.is_empty() || !tips.is_empty() {
            self.config.cancel.check()?;
            roots.extend(tips.pop_if(|_| roots.is_empty()));
            let at = self.random.below(roots.len());
            let Some(mut tip) = self.lead_to_any(roots[at]) else {
                roots.swap_remove(at);
                continue;
            };
            while !self.random.chance(stops)
                && let Some(next) = self.lead_to_any(tip)
            {
                roots.push(std::mem::replace(&mut tip, next));
            }
            tips.push(tip);
        }
        for plot in plots {
            if self.plan.rooms[plot].role == Role::Unplanned {
                self.add_end(plot).ok_or(Failure::Unreached)?;
            }
        }
        Ok(())
    }

    /// Leads on to a free plot.
    fn lead_to_any(&mut self, from: usize) -> Option<usize> {
        let free = self
            .layout
            .neighbors(from)
            .filter(|&(_, plot)| self.is_free(plot));
        let links: SmallVec<[usize; 8]> = free.map(|(link, _)| link).collect();
        let link = *links.get(self.random.below(links.len()))?;
        Some(self.lead_on(from, link, Role::Side, None))
    }

    /// Joins a room whose kind asks for a dead end, with the gate that it asks for.
    fn add_end(&mut self, plot: usize) -> Option<usize> {
        let (link, from) = self
            .layout
            .neighbors(plot)
            .find(|&(_, from)| self.is_open(from))?;
        let gate = [Gate::Secret, Gate::OptionalLock]
            .into_iter()
            .find(|gate| gate.hides().is_some_and(|place| self.asks_for(plot, place)));
        let role = if gate.is_some() {
            Role::Treasure
        } else {
            Role::Side
        };
        Some(self.lead_on(from, link, role, gate))
    }
}
