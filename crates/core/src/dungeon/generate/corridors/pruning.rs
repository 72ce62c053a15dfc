//! Decides which corridors stay: those that lead somewhere, those of loops, and some dead ends.

use super::{
    tree::{Doorway, NONE, Tree},
    zones::Zones,
};
use crate::{dungeon::ResolvedConfig, generate::random::Stream, grid::MazeError};

/// The length in cells of the dead ends that stay first.
const BEST_DEAD_END: u32 = 3;

pub(super) struct Pruned<'a> {
    config: &'a ResolvedConfig,
    pub(super) tree: &'a Tree,
    pub(super) zones: &'a Zones,
    /// Whether each node stays.
    pub(super) kept: Vec<bool>,
    /// The doors that close loops, each with its room.
    pub(super) loops: Vec<(u32, Doorway)>,
}

/// With `in_bands`, no loop joins two bands of the axis.
pub(super) fn prune<'a>(
    config: &'a ResolvedConfig,
    tree: &'a Tree,
    zones: &'a Zones,
    in_bands: bool,
    seed: u64,
) -> Result<Pruned<'a>, MazeError> {
    let nodes = &tree.nodes;
    let mut pruned = Pruned {
        config,
        tree,
        zones,
        kept: zones.rooms_beyond.iter().map(|&rooms| rooms > 0).collect(),
        loops: Vec::new(),
    };
    // Every flight stays, even to a floor without rooms.
    for (index, node) in nodes.iter().enumerate() {
        config.cancel.check()?;
        if node.side.is_vertical() {
            pruned.keep(index);
        }
    }
    // For each cell: how many must stay to reach it, beyond those that stay anyway.
    let mut extra = vec![0; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        config.cancel.check()?;
        if !pruned.kept[index] {
            extra[index] = extra[node.parent as usize] + 1;
        }
    }
    pruned.add_loops(&extra, in_bands, seed);
    pruned.add_dead_ends(&extra, seed);
    config.cancel.check().map(|()| pruned)
}

impl Pruned<'_> {
    /// Keeps a node, and the way to it.
    fn keep(&mut self, mut node: usize) {
        while !self.kept[node] {
            self.kept[node] = true;
            node = self.tree.nodes[node].parent as usize;
        }
    }

    /// Keeps the share of dead ends that was asked for: short ones first, long spirals last.
    fn add_dead_ends(&mut self, extra: &[u32], seed: u64) {
        let (config, tree) = (self.config, self.tree);
        let mut random = Stream::new(seed, "dead ends");
        let mut leads_on = self.kept.clone();
        let mut ends = Vec::new();
        for (index, node) in config.cancel.interrupt(tree.nodes.iter().enumerate().rev()) {
            leads_on[node.parent as usize] = true;
            if !leads_on[index] {
                ends.push((extra[index].abs_diff(BEST_DEAD_END), random.next(), index));
            }
        }
        let count = config.dead_ends.of(ends.len());
        if count < ends.len() {
            ends.select_nth_unstable(count);
        }
        for &(_, _, end) in config.cancel.interrupt(ends[..count].iter()) {
            self.keep(end);
        }
    }

    /// Gives some rooms a door to a corridor of their own zone that they aren't on yet.
    fn add_loops(&mut self, extra: &[u32], in_bands: bool, seed: u64) {
        let (config, tree, zones, nodes) = (self.config, self.tree, self.zones, &self.tree.nodes);
        // A tree that ignores the bands grew in one.
        let band = |node| tree.band_ends.partition_point(|&end| end <= node);
        // For each room: the walls that have a door.
        let mut walls = vec![0; zones.rooms_beyond[0] as usize];
        for (index, node) in config.cancel.interrupt(nodes.iter().enumerate().skip(1)) {
            let parent = &nodes[node.parent as usize];
            if node.room != NONE {
                walls[node.room as usize] |= node.side.opposite().bit();
            } else if parent.room != NONE && self.kept[index] {
                walls[parent.room as usize] |= node.side.bit();
            }
        }
        let mut random = Stream::new(seed, "loops");
        // The goal keeps its one door.
        let all_but_goal = nodes[..nodes.len() - 1].iter().enumerate();
        for (index, node) in config.cancel.interrupt(all_but_goal) {
            if node.room == NONE || !random.chance(config.loops) {
                continue;
            }
            let shortest = (tree.ways_out(node.room))
                .filter(|(doorway, _)| walls[node.room as usize] & doorway.side.bit() == 0)
                .map(|(doorway, outside)| (doorway, outside as usize))
                .filter(|&(_, outside)| {
                    let first = nodes[outside].corridor;
                    zones.of[outside] == zones.of[index]
                        && (!in_bands || band(outside) == band(index))
                        && first != node.corridor
                        && nodes[first as usize].parent as usize != index
                })
                .min_by_key(|&(_, outside)| extra[outside]);
            if let Some((doorway, outside)) = shortest {
                self.keep(outside);
                self.loops.push((node.room, doorway));
            }
        }
    }
}
