//! The way from the start to the goal.

use std::collections::{BinaryHeap, VecDeque};

use smallvec::SmallVec;

use super::planner::Planner;
use crate::{
    dungeon::{
        RoomPlace,
        config::gate::Gate,
        generate::{failure::Failure, keep::layout::Plot},
    },
    generate::random::Share,
};

/// How readily each of the trees that are compared runs on, in percent.
const RUNNING_ON: [u32; 5] = [0, 50, 70, 85, 100];

impl Planner<'_, '_> {
    /// Its links, in order. Of several ways, it is the one nearest to a good length.
    pub(super) fn find_main_way(&mut self) -> Result<Vec<usize>, Failure> {
        let (rooms, floors) = (self.layout.plots.len(), self.config.size.floors as usize);
        let usual = (rooms * 7 / 20).min((5 * rooms * floors).isqrt());
        let gates = self.lacks(Gate::Lock) + self.lacks(Gate::Lever);
        let wish = (usual * 3 / 4 + self.config.winding.of(usual)).max(gates);
        let ways = RUNNING_ON.map(|percent| self.grow_tree(Share(percent * Share::ONE / 100)));
        let rating = |way: &Vec<usize>| {
            let plots = way.iter().flat_map(|&link| self.layout.links[link].plots);
            let wanted = plots.filter(|&plot| self.asks_for(plot, RoomPlace::MainWay));
            (std::cmp::Reverse(wanted.count()), way.len().abs_diff(wish))
        };
        ways.into_iter()
            .flatten()
            .min_by_key(rating)
            .ok_or(Failure::Unreached)
    }

    pub(super) fn asks_for(&self, plot: usize, place: RoomPlace) -> bool {
        let Plot { footprint, .. } = &self.layout.plots[plot];
        (footprint.kind).is_some_and(|kind| self.config.kinds[kind].asked.place == Some(place))
    }

    /// Grows a tree over the plots, a floor at a time, and gives its way to the goal.
    fn grow_tree(&mut self, running_on: Share) -> Option<Vec<usize>> {
        let layout = self.layout;
        // Each plot's depth in the tree, and the link to its parent.
        let mut tree = vec![None; layout.plots.len()];
        tree[layout.start] = Some((0, usize::MAX));
        let mut growing = VecDeque::from([layout.start]);
        let mut flights = BinaryHeap::new();
        while !self.config.cancel.is_set() {
            let is_new =
                |&(_, plot): &(usize, usize)| tree[plot].is_none() && !layout.plots[plot].is_end;
            let at = match self.random.chance(running_on) {
                true => growing.len().saturating_sub(1),
                false => 0,
            };
            let (link, plot) = if let Some(&from) = growing.get(at) {
                let (stairs, mut level): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) = (layout
                    .neighbors(from))
                .filter(is_new)
                .partition(|&(link, _)| layout.links[link].stairs.is_some());
                if level.is_empty() {
                    flights.extend(stairs.into_iter().map(|step| (tree[from], step)));
                    growing.remove(at);
                    continue;
                }
                if level
                    .iter()
                    .any(|&(_, plot)| self.asks_for(plot, RoomPlace::MainWay))
                {
                    level.retain(|&mut (_, plot)| self.asks_for(plot, RoomPlace::MainWay));
                }
                level[self.random.below(level.len())]
            } else {
                // The farthest flight is taken, so that the way crosses each floor.
                match std::iter::from_fn(|| flights.pop()).find(|(_, step)| is_new(step)) {
                    Some((_, step)) => step,
                    None => break,
                }
            };
            let (depth, _) = tree[layout.links[link].other(plot)]?;
            tree[plot] = Some((depth + 1, link));
            growing.push_back(plot);
        }
        let last_rooms = layout
            .neighbors(layout.goal)
            .filter(|&(_, plot)| tree[plot].is_some());
        let (link, mut plot) = last_rooms
            .max_by_key(|&(_, plot)| (self.asks_for(plot, RoomPlace::BeforeGoal), tree[plot]))?;
        let mut way = vec![link];
        while plot != layout.start {
            let (_, link) = tree[plot]?;
            way.push(link);
            plot = layout.links[link].other(plot);
        }
        way.reverse();
        Some(way)
    }
}
