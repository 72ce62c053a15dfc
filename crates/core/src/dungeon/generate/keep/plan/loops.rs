//! Second ways between rooms: shortcuts, secret and locked ways round, and plain loops.

use std::cmp::Reverse;

use super::planner::{Plan, PlannedRoom, Role, SHORTEST_LOOP};
use crate::dungeon::{Gate, RoomPlace};

/// Loops of so many steps are taken before shorter ones.
const GOOD_LOOP: u32 = 26;

impl Plan<'_> {
    /// Closes loops with as many of `gate` as are still wanted, or with plain doors.
    pub(super) fn add_loops(&mut self, gate: Option<Gate>) {
        let plain = self.config.loops.of(self.layout.plots.len() + 12) / 10;
        let mut count = gate.map_or(plain, |gate| self.remaining(gate));
        if count == 0 {
            return;
        }
        let unused = (0..self.layout.links.len()).filter(|&link| !self.is_dug(link));
        let mut loops = Vec::from_iter(unused.filter_map(|link| self.rate_loop(link, gate)));
        self.random.shuffle(&mut loops);
        loops.sort_by_key(|&(rating, ..)| Reverse(rating));
        for steps in [GOOD_LOOP, SHORTEST_LOOP] {
            for &(_, link, from) in self.config.cancel.interrupt(loops.iter()) {
                if count > 0 && !self.is_dug(link) && self.closes_no_loop_under(link, steps) {
                    self.dig(link, from, gate);
                    count -= 1;
                }
            }
        }
    }

    /// How good a loop a link would close, the link, and the plot that it would be opened from.
    fn rate_loop(&self, link: usize, gate: Option<Gate>) -> Option<(i32, usize, usize)> {
        let keeps_main_way = self.config.keep.demand(RoomPlace::MainWay) > 0;
        let keeps_dead_ends = self.config.keep.demand(RoomPlace::DeadEnd) > 0;
        let passage = &self.layout.links[link];
        let mut plots = passage.plots;
        plots.sort_by_key(|&plot| self.rooms[plot].steps);
        let [near, far] = plots.map(|plot| &self.rooms[plot]);
        let dead_ends = plots.iter().filter(|&&plot| self.is_dead_end(plot)).count() as i32;
        if !plots.iter().all(|&plot| self.is_open(plot)) || keeps_dead_ends && dead_ends > 0 {
            return None;
        }
        let up_or_down = 100 * i32::from(passage.stairs.is_some());
        if gate == Some(Gate::Shortcut) {
            let leads_home = far.section.has_passed(near.section)
                && far.main_index >= near.main_index
                && far.steps > near.steps;
            let saving = (far.steps - near.steps).min(60) as i32;
            let rating = up_or_down
                + saving
                + 30 * i32::from(!far.opens.is_empty())
                + 10 * i32::from(near.role == Role::MainWay);
            return leads_home.then_some((rating, link, plots[1]));
        }
        // An open door must not lead to a key before its lock is seen, or round much of the way.
        let is_back_door =
            |a: &PlannedRoom, b: &PlannedRoom| a.is_on_branch && b.main_index < a.main_index;
        let is_plain = gate.is_none() && passage.stairs.is_none();
        if is_plain && (is_back_door(near, far) || is_back_door(far, near)) {
            return None;
        }
        let skipped = near.main_index.abs_diff(far.main_index).saturating_sub(1) as i32;
        let keys = i32::from(!near.opens.is_empty()) + i32::from(!far.opens.is_empty());
        let rating = match gate {
            None => 2 * dead_ends - 3 * skipped - 8 * keys,
            Some(_) => skipped + keys - passage.steps() as i32,
        };
        let is_allowed = near.section == far.section
            && !(keeps_main_way && skipped > 0 && gate != Some(Gate::Secret));
        is_allowed.then_some((up_or_down + rating, link, plots[0]))
    }
}
