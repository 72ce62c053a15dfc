//! Bars through which a key or a treasure is seen before it is reached.

use std::cmp::Reverse;

use super::planner::{Plan, Role, SHORTEST_LOOP};
use crate::dungeon::Gate;

impl Plan<'_> {
    pub(super) fn add_windows(&mut self) {
        let mut views = Vec::new();
        for (link, passage) in self.layout.links.iter().enumerate() {
            if !self.is_dug(link) && passage.stairs.is_none() {
                let both_ways = passage.plots.into_iter();
                views.extend(both_ways.filter_map(|from| self.rate_view(link, from)));
            }
        }
        self.random.shuffle(&mut views);
        views.sort_by_key(|&(rating, ..)| Reverse(rating));
        let mut is_shown = vec![false; self.layout.plots.len()];
        // A second window onto one room is a last resort.
        for repeats in [false, self.config.keep.asked(Gate::Window).is_some()] {
            for &(_, link, from) in &views {
                let shown = self.layout.links[link].other(from);
                let is_free = !self.is_dug(link) && self.is_open(from);
                if self.remaining(Gate::Window) > 0 && is_free && (repeats || !is_shown[shown]) {
                    is_shown[shown] = true;
                    self.dig(link, from, Some(Gate::Window));
                    if self.is_spare(shown) {
                        self.rooms[shown].role = Role::Treasure;
                    }
                }
            }
        }
    }

    /// How good the view from a plot through a link would be, the link, and the plot.
    fn rate_view(&self, link: usize, from: usize) -> Option<(i32, usize, usize)> {
        let passage = &self.layout.links[link];
        let shown = passage.other(from);
        let (here, there) = (&self.rooms[from], &self.rooms[shown]);
        let is_key = |&link: &usize| self.gate(link) != Some(Gate::Lever);
        let worth = match there.role {
            _ if there.opens.iter().any(is_key) => 40,
            Role::Treasure => 30,
            // It gets a treasure for the window's sake.
            _ if self.is_spare(shown) => 5 * i32::from(self.is_dead_end(shown)),
            _ => return None,
        };
        let is_barred = !here.section.has_passed(there.section);
        let is_far = || there.steps > here.steps && self.closes_no_loop_under(link, SHORTEST_LOOP);
        let rating = worth + 8 * i32::from(here.role == Role::MainWay) - 4 * passage.steps() as i32;
        (self.is_open(from) && (is_barred || is_far())).then_some((rating, link, from))
    }
}
