//! Decides which corridors stay: those that lead somewhere, those of loops, and some dead ends.

use super::{
    brief::Brief,
    corridors::{Doorway, NONE, Tree},
    locks::Zones,
};
use crate::generate::random::Stream;

pub(super) struct Pruned {
    /// Whether each node stays.
    pub(super) kept: Vec<bool>,
    /// The doors that close loops, each with its room.
    pub(super) loops: Vec<(u32, Doorway)>,
}

pub(super) fn prune(brief: &Brief, tree: &Tree, zones: &Zones, seed: u64) -> Pruned {
    let nodes = &tree.nodes;
    let mut pruned = Pruned {
        kept: zones.rooms_beyond.iter().map(|&rooms| rooms > 0).collect(),
        loops: Vec::new(),
    };
    pruned.add_loops(brief, tree, zones, seed);
    let mut random = Stream::new(seed, "dead ends");
    let mut leaf = vec![true; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        leaf[node.parent as usize] = false;
        // Every flight stays, even to a floor without rooms.
        if leaf[index] && random.chance(brief.dead_ends) || node.side.is_vertical() {
            pruned.keep(tree, index);
        }
    }
    pruned
}

impl Pruned {
    /// Keeps a node, and the way to it.
    fn keep(&mut self, tree: &Tree, mut node: usize) {
        while !self.kept[node] {
            self.kept[node] = true;
            node = tree.nodes[node].parent as usize;
        }
    }

    /// Gives some rooms a door to a corridor of their own zone that they aren't on yet.
    fn add_loops(&mut self, brief: &Brief, tree: &Tree, zones: &Zones, seed: u64) {
        let nodes = &tree.nodes;
        // For each cell: the first node of its corridor, and how many cells must stay to reach it.
        let mut corridors = vec![(0, 0); nodes.len()];
        // For each room: the walls that have a door.
        let mut walls = vec![0; zones.rooms_beyond[0] as usize];
        for (index, node) in nodes.iter().enumerate().skip(1) {
            let parent = &nodes[node.parent as usize];
            let (first, extra) = corridors[node.parent as usize];
            let first = if parent.room == NONE {
                first
            } else {
                index as u32
            };
            corridors[index] = (first, if self.kept[index] { 0 } else { extra + 1 });
            if node.room != NONE {
                walls[node.room as usize] |= node.side.opposite().bit();
            } else if parent.room != NONE && self.kept[index] {
                walls[parent.room as usize] |= node.side.bit();
            }
        }
        let mut random = Stream::new(seed, "loops");
        // The goal keeps its one door.
        for (index, node) in nodes[..nodes.len() - 1].iter().enumerate() {
            if node.room == NONE || !random.chance(brief.loops) {
                continue;
            }
            let way_in = corridors[node.parent as usize].0;
            let shortest = tree
                .doorways(node.room)
                .iter()
                .filter(|doorway| walls[node.room as usize] & doorway.side.bit() == 0)
                .filter_map(|&doorway| Some((doorway, tree.outside(doorway)? as usize)))
                .filter(|&(_, outside)| {
                    let first = corridors[outside].0;
                    zones.of[outside] == zones.of[index]
                        && first != way_in
                        && nodes[first as usize].parent as usize != index
                })
                .min_by_key(|&(_, outside)| corridors[outside].1);
            if let Some((doorway, outside)) = shortest {
                self.keep(tree, outside);
                self.loops.push((node.room, doorway));
            }
        }
    }
}
