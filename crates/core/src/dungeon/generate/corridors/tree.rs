//! The tree of corridors, rooms and flights that grows from the start.

use std::ops::Range;

use super::padded_grid::PaddedGrid;
use crate::grid::Direction;

/// No node, or no room.
pub(super) const NONE: u32 = u32::MAX;

/// A cell of corridor, or a whole room.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The cell, by [`PaddedGrid::index`]; of a room, the one that it was entered at.
    pub(super) cell: u32,
    /// Always an earlier node. The root's is itself.
    pub(super) parent: u32,
    /// The nodes between it and the root, as it grew.
    pub(super) steps: u32,
    /// The first node since the last room or flight.
    pub(super) corridor: u32,
    /// The index of its room, or [`NONE`].
    pub(super) room: u32,
    /// The way that it was entered: `Up` at either end of a flight.
    pub(super) side: Direction,
}

/// A side of a room's cell where a door may go.
#[derive(Clone, Copy)]
pub(super) struct Doorway {
    pub(super) cell: u32,
    pub(super) side: Direction,
}

pub(super) struct Tree {
    pub(super) grid: PaddedGrid,
    /// The start comes first, and the goal, which is a leaf, last.
    pub(super) nodes: Vec<Node>,
    /// The node of each corridor cell. Until it is entered, the end of a flight holds its other
    /// end here, and a doorway its room.
    pub(super) node_at: Vec<u32>,
    pub(super) doorways: Vec<Doorway>,
    /// Where each room's doorways begin.
    pub(super) first_doorway: Vec<usize>,
    /// How many nodes there were when each band of the axis was finished.
    pub(super) band_ends: Vec<usize>,
}

impl Tree {
    pub(super) fn doorway_range(&self, room: u32) -> Range<usize> {
        self.first_doorway[room as usize]..self.first_doorway[room as usize + 1]
    }

    /// The doorways of a room that a corridor passes, each with the corridor's node.
    pub(super) fn ways_out(&self, room: u32) -> impl Iterator<Item = (Doorway, u32)> {
        let outside = |way: Doorway| self.node_at[self.grid.next(way.cell, way.side) as usize];
        let doorways = self.doorways[self.doorway_range(room)].iter();
        (doorways.map(move |&way| (way, outside(way)))).filter(|&(_, node)| node != NONE)
    }

    /// Whether the way from its parent into `node` leads into or out of a room.
    pub(super) fn has_door(&self, node: &Node) -> bool {
        node.room != NONE || self.nodes[node.parent as usize].room != NONE
    }

    #[inline]
    pub(super) fn add(&mut self, cell: u32, parent: u32, room: u32, side: Direction) -> u32 {
        let index = self.nodes.len() as u32;
        let (steps, corridor) = match self.nodes.get(parent as usize) {
            Some(last) if last.room == NONE && !side.is_vertical() => {
                (last.steps + 1, last.corridor)
            }
            Some(last) => (last.steps + 1, index),
            None => (0, index),
        };
        self.nodes.push(Node {
            cell,
            parent,
            steps,
            corridor,
            room,
            side,
        });
        index
    }
}
