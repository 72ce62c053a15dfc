//! The way from the start to the goal.

use std::collections::{BinaryHeap, VecDeque};

use smallvec::SmallVec;

use super::planner::Plan;
use crate::{
    dungeon::{Failure, Gate, RoomPlace},
    generate::random::Share,
};

/// For each tree that is compared, how often it grows from its newest plot, in percent.
const DEPTH_FIRST_BIAS: [u32; 5] = [0, 50, 70, 85, 100];

impl Plan<'_> {
    /// Its links, in order. Of several ways, it is the one nearest to a good length.
    pub(super) fn find_main_way(&mut self) -> Result<Vec<usize>, Failure> {
        let (rooms, floors) = (self.layout.plots.len(), self.config.size.floors as usize);
        if rooms == 1 {
            return Ok(Vec::new());
        }
        let usual = (rooms * 7 / 20).min((5 * rooms * floors).isqrt());
        let gates = self.remaining(Gate::Lock) + self.remaining(Gate::Lever);
        let wish = (usual * 3 / 4 + self.config.winding.of(usual)).max(gates);
        let ways =
            DEPTH_FIRST_BIAS.map(|percent| self.grow_tree(Share(percent * Share::ONE / 100)));
        let rating = |way: &Vec<usize>| {
            let plots = way.iter().flat_map(|&link| self.layout.links[link].plots);
            let wanted = plots.filter(|&plot| self.asks_for(plot, RoomPlace::MainWay));
            (std::cmp::Reverse(wanted.count()), way.len().abs_diff(wish))
        };
        let best = ways.into_iter().flatten().min_by_key(rating);
        best.ok_or(Failure::Unreached)
    }

    /// Grows a tree over the plots, a floor at a time, and gives its way to the goal.
    fn grow_tree(&mut self, bias: Share) -> Option<Vec<usize>> {
        let layout = self.layout;
        // Each plot's depth in the tree, and the link to its parent.
        let mut tree = vec![None; layout.plots.len()];
        tree[layout.start] = Some((0, usize::MAX));
        let mut growing = VecDeque::from([layout.start]);
        let mut flights = BinaryHeap::new();
        while !self.config.cancel.is_set() {
            let is_new =
                |&(_, plot): &(usize, usize)| tree[plot].is_none() && !layout.plots[plot].is_end;
            let at = match self.random.chance(bias) {
                true => growing.len().saturating_sub(1),
                false => 0,
            };
            let (link, plot) = if let Some(&from) = growing.get(at) {
                let steps = layout.neighbors(from).filter(is_new);
                let (stairs, mut level): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
                    steps.partition(|&(link, _)| layout.links[link].stairs.is_some());
                if level.is_empty() {
                    flights.extend(stairs.into_iter().map(|step| (tree[from], step)));
                    growing.remove(at);
                    continue;
                }
                let is_wanted = |step: &(usize, usize)| self.asks_for(step.1, RoomPlace::MainWay);
                if level.iter().any(is_wanted) {
                    level.retain(|step| is_wanted(step));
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
        let (link, mut plot) = (layout.neighbors(layout.goal))
            .filter(|&(_, plot)| tree[plot].is_some())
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
