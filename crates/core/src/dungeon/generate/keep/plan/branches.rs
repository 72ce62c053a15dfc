//! A branch off the main way, with a key or a lever at its tip.
//!
//! It leaves from the room with the gate, so that the gate is seen first. A long one bends round,
//! and a shortcut leads from its tip back to the way. One that can't is kept short.

use smallvec::SmallVec;

use super::planner::{Plan, Role, SHORTEST_LOOP};
use crate::dungeon::Gate;

/// How many random walks are compared.
const WALKS: usize = 24;
/// How far back from the gate a branch may leave the way, in rooms, where it must.
const FARTHEST_BACK: usize = 48;

pub(super) struct Branch {
    pub(super) first_link: usize,
    pub(super) tip: usize,
}

/// The links of a walk through free plots, each with the plot that it leads to.
type Walk = SmallVec<[(usize, usize); 8]>;

impl Plan<'_> {
    /// Digs a branch of about `length` rooms from `near` or a room before it, behind `gate`.
    pub(super) fn add_branch(
        &mut self,
        near: usize,
        length: usize,
        gate: Option<Gate>,
    ) -> Option<Branch> {
        let has_space = |&plot: &usize| self.free_neighbors(plot).next().is_some();
        let before = std::iter::successors(Some(near), |&plot| self.parent(plot));
        // A branch that leaves from `near` already will do as well.
        let is_beside = |&plot: &usize| {
            let room = &self.rooms[plot];
            room.is_on_branch
                && room.section.behind.is_none()
                && room.opens.is_empty()
                && self.parent(plot) == Some(near)
        };
        let neighbors = self.layout.neighbors(near).map(|(_, plot)| plot);
        let beside = neighbors.filter(is_beside);
        let roots: SmallVec<[usize; 3]> = ([near].into_iter().chain(beside).chain(before.skip(1)))
            .take(FARTHEST_BACK)
            .filter(has_space)
            .take(3)
            .collect();
        let mut best: Option<(i32, usize, Walk)> = None;
        for nth in 0..WALKS {
            let preferred = roots.get((nth * 5 / WALKS).saturating_sub(2));
            let root = *preferred.or(roots.first())?;
            let mut walk = Walk::new();
            while walk.len() <= length && self.step(root, &mut walk) {
                let rating = self.rate(near, root, &walk, length);
                if rating > best.as_ref().map(|best| best.0) {
                    best = rating.map(|rating| (rating, root, walk.clone()));
                }
            }
        }
        let (_, root, walk) = best?;
        let mut tip = root;
        for &(link, _) in &walk {
            tip = self.attach_room(tip, link, Role::Side, gate.filter(|_| tip == root));
            self.rooms[tip].is_on_branch = true;
        }
        let mut homes: SmallVec<[_; 8]> = self.return_links(root, &walk).collect();
        homes.sort_by_key(|&(_, home)| self.rooms_apart(home, near));
        let is_long = |&(link, _): &(usize, usize)| self.closes_no_loop_under(link, SHORTEST_LOOP);
        let home = homes.into_iter().find(is_long);
        if let Some((link, _)) = home.filter(|_| self.has_shortcut_to_spare()) {
            self.dig(link, tip, Some(Gate::Shortcut));
        }
        let first_link = walk[0].0;
        Some(Branch { first_link, tip })
    }

    fn step(&mut self, root: usize, walk: &mut Walk) -> bool {
        let from = walk.last().map_or(root, |&(_, plot)| plot);
        let is_new = |&(_, plot): &(usize, usize)| walk.iter().all(|step| step.1 != plot);
        let steps: Walk = self.free_neighbors(from).filter(is_new).collect();
        walk.extend(steps.get(self.random.below(steps.len())).copied());
        !steps.is_empty()
    }

    /// How good a branch the walk would make, if it can be one.
    fn rate(&self, near: usize, root: usize, walk: &Walk, length: usize) -> Option<i32> {
        let &(_, tip) = walk.last().filter(|&&(_, tip)| self.may_hold_key(tip))?;
        let homes = self.return_links(root, walk);
        let shape = match homes.map(|(_, home)| self.rooms_apart(home, near)).min() {
            Some(apart) if walk.len() >= 3 && self.has_shortcut_to_spare() => {
                16 - walk.len().abs_diff(length) as i32 - 4 * apart
            }
            // The key can be shown through bars.
            Some(_) if self.remaining(Gate::Window) > 0 => 8 - 3 * walk.len().abs_diff(2) as i32,
            _ => 6 - (6 * walk.len() as i32 - 8).abs(),
        };
        let back = self.rooms_apart(root, near);
        let is_roomy = self.layout.plots[tip].footprint.area() >= 9;
        Some(shape + i32::from(is_roomy) - 16 * back.min(1) - back)
    }

    /// The links from a walk's tip to the rooms that were passed on the way to its root.
    fn return_links(&self, root: usize, walk: &Walk) -> impl Iterator<Item = (usize, usize)> {
        let (last_link, tip) = walk[walk.len() - 1];
        let root = &self.rooms[root];
        self.layout.neighbors(tip).filter(move |&(link, home)| {
            let room = &self.rooms[home];
            link != last_link && room.role == Role::MainWay && room.main_index <= root.main_index
        })
    }

    /// Some are kept for the flights that lead back to an earlier floor.
    fn has_shortcut_to_spare(&self) -> bool {
        let kept = self.config.size.floors as usize - 1;
        self.remaining(Gate::Shortcut) > kept.min(self.wanted[Gate::Shortcut as usize] / 2)
    }

    /// Along the main way.
    fn rooms_apart(&self, a: usize, b: usize) -> i32 {
        let rooms = &self.rooms;
        rooms[a].main_index.abs_diff(rooms[b].main_index) as i32
    }
}
