//! Cuts the tree's route from start to goal into zones, with a lock at each cut.
//!
//! In a tree, every cut is the only way on. Zone `n` is what lies behind `n` locks; it always has a
//! room, and the key to lock `n` goes there.

use super::tree::{NONE, Tree};
use crate::dungeon::{Failure, Gate, ResolvedConfig};

pub(super) struct Zones {
    pub(super) locks: usize,
    /// The zone of each node.
    pub(super) of: Vec<u32>,
    /// How many rooms each node leads to, itself included.
    pub(super) rooms_beyond: Vec<u32>,
}

/// A step of the route where a lock may go.
#[derive(Clone, Copy)]
struct Cut {
    /// The node behind it.
    node: usize,
    rooms_before: u32,
    /// Those of the rooms before it that lie off the route.
    side_rooms_before: u32,
}

/// Cuts exactly as often as the settings ask, or else `usual` times where the route allows.
pub(super) fn cut(config: &ResolvedConfig, tree: &Tree, usual: usize) -> Result<Zones, Failure> {
    let nodes = &tree.nodes;
    let mut rooms_beyond = Vec::from_iter(nodes.iter().map(|node| u32::from(node.room != NONE)));
    for (index, node) in nodes.iter().enumerate().skip(1).rev() {
        config.cancel.check()?;
        rooms_beyond[node.parent as usize] += rooms_beyond[index];
    }
    let cuts = possible_cuts(tree, &rooms_beyond);
    let locks = (config.keep.asked(Gate::Lock)).unwrap_or(usual.min(cuts.len()));
    if locks > cuts.len() {
        return Err(Failure::Gates(Gate::Lock, cuts.len()));
    }
    let better = with_side_rooms(&cuts);
    let cuts = if better.len() >= locks { better } else { cuts };
    let mut of = vec![0; nodes.len()];
    for cut in spread(&cuts, locks) {
        of[cut.node] = 1;
    }
    for (index, node) in nodes.iter().enumerate().skip(1) {
        config.cancel.check()?;
        of[index] += of[node.parent as usize];
    }
    Ok(Zones {
        locks,
        of,
        rooms_beyond,
    })
}

/// The cuts in the order met, with a room between any two. The last is the goal's door.
fn possible_cuts(tree: &Tree, rooms_beyond: &[u32]) -> Vec<Cut> {
    let nodes = &tree.nodes;
    let back = std::iter::successors(Some(nodes.len() - 1), |&at| Some(nodes[at].parent as usize));
    let route: Vec<usize> = back.take_while(|&at| at != 0).collect();
    let mut cuts: Vec<Cut> = Vec::new();
    let mut rooms_on_route = 0;
    for &index in route.iter().rev() {
        let node = &nodes[index];
        rooms_on_route += u32::from(nodes[node.parent as usize].room != NONE);
        if node.side.is_vertical() {
            continue;
        }
        let rooms_before = rooms_beyond[0] - rooms_beyond[index];
        let cut = Cut {
            node: index,
            rooms_before,
            side_rooms_before: rooms_before - rooms_on_route,
        };
        let same_rooms = |last: &&mut Cut| last.rooms_before == rooms_before;
        match cuts.last_mut().filter(same_rooms) {
            // Of the steps that part the same rooms, a room's door is the best place for a lock.
            Some(last) if tree.has_door(node) => *last = cut,
            Some(_) => {}
            None => cuts.push(cut),
        }
    }
    cuts
}

/// Those of `cuts` that leave every zone a room off the route, so that each key takes a detour.
fn with_side_rooms(cuts: &[Cut]) -> Vec<Cut> {
    let Some(&goal) = cuts.last() else {
        return Vec::new();
    };
    let mut better = cuts.to_vec();
    better.retain(|cut| (1..goal.side_rooms_before).contains(&cut.side_rooms_before));
    better.dedup_by_key(|cut| cut.side_rooms_before);
    better.push(goal);
    better
}

/// `locks` of `cuts`, ending on the last, with as even a share of the rooms between as may be.
fn spread(cuts: &[Cut], locks: usize) -> impl Iterator<Item = Cut> {
    let rooms = cuts.last().map_or(0, |goal| u64::from(goal.rooms_before));
    let mut next = 0;
    (1..=locks).map(move |nth| {
        let due = rooms * nth as u64 / locks as u64;
        let last = cuts.len() - 1 - (locks - nth);
        let miss = |at: usize| u64::from(cuts[at].rooms_before).abs_diff(due);
        while next < last && miss(next + 1) <= miss(next) {
            next += 1;
        }
        next += 1;
        cuts[next - 1]
    })
}
