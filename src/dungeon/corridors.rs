//! Grows one depth-first tree of corridors from the start, through every room and flight.

use std::ops::Range;

use super::{
    attempts::Shortfall,
    brief::{Brief, GOAL, START},
    ground::Ground,
    placing::Plan,
    site::Site,
};
use crate::{
    generate::random::{Share, Stream},
    grid::{Cell, Direction},
};

/// No node, or no room.
pub(super) const NONE: u32 = u32::MAX;

/// How often a corridor that passes a doorway turns in.
const TURN_IN: Share = Share(Share::ONE * 3 / 4);
/// How often a room begins a side branch. Such branches hide the keys.
const BRANCH: Share = Share(Share::ONE / 3);
/// The most rooms in a side branch, unless the tree can grow nowhere else.
const BRANCH_ROOMS: usize = 3;

/// A tile's low four bits say by moving which ways it can still be entered as corridor, and its
/// high four as a room or a stairwell.
const FREE: u8 = 0x0f;
const STAIRWELL: u8 = 0xf0;

/// Tells the other end of a flight from a site in [`Tree::node_at`].
const FAR_END: u32 = 1 << 31;

/// A cell of corridor, or a whole room.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The cell, by [`Ground::index`]; of a room, the one that it was entered at.
    pub(super) cell: u32,
    /// Always an earlier node. The root's is itself.
    pub(super) parent: u32,
    /// The nodes between it and the root, as it was dug.
    steps: u32,
    /// The first node since the last room or flight.
    pub(super) corridor: u32,
    /// The index of its site, or [`NONE`].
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
    pub(super) ground: Ground,
    /// The start comes first, and the goal, which is a leaf, last.
    pub(super) nodes: Vec<Node>,
    /// The node of each corridor cell. Until it is entered, the end of a flight holds its other
    /// end here, and a doorway its site.
    node_at: Vec<u32>,
    doorways: Vec<Doorway>,
    /// Where each site's doorways begin.
    first_doorway: Vec<usize>,
    /// How many nodes there were when each strip was finished.
    strip_ends: Vec<usize>,
}

/// A place that the tree may still grow from.
#[derive(Clone, Copy)]
struct Tip {
    cell: u32,
    node: u32,
    /// The sides not yet tried.
    sides: u8,
}

struct Digger<'a> {
    brief: &'a Brief,
    plan: &'a Plan,
    tree: Tree,
    tiles: Vec<u8>,
    stack: Vec<Tip>,
    /// The tips of side branches, for when the stack has run out.
    waiting: Vec<Tip>,
    /// Tips that lead into a later strip.
    beyond: Vec<Tip>,
    /// Where on the stack the side branch begins, and how many more rooms it gets.
    branch: (usize, usize),
    /// Rooms and flights not yet reached.
    unreached: usize,
    random: Stream,
}

pub(super) fn grow(brief: &Brief, plan: &Plan, seed: u64) -> Result<Tree, Shortfall> {
    let mut digger = Digger::new(brief, plan, seed);
    digger.enter_room(START as u32, 0, 0, Direction::Up);
    // Where shaped rooms must come out at a certain depth, the tree follows the sweep strip by
    // strip. Otherwise it roams.
    let strips = brief.kinds.iter().any(|kind| kind.is_aimed());
    while !digger.stack.is_empty() {
        digger.dig(strips.then_some(digger.tree.strip_ends.len() as u32));
        if digger.waiting.is_empty() {
            digger.stack.append(&mut digger.beyond);
            digger.tree.strip_ends.push(digger.tree.nodes.len());
        }
        digger.stack.append(&mut digger.waiting);
        let nodes = &digger.tree.nodes;
        digger
            .stack
            .sort_by_key(|tip| nodes[tip.node as usize].steps);
    }
    let mut tree = digger.tree;
    let way_in = tree
        .doorways(GOAL as u32)
        .iter()
        .filter_map(|&doorway| Some((doorway, tree.outside(doorway)?)))
        .max_by_key(|&(_, node)| tree.nodes[node as usize].steps);
    let Some((doorway, parent)) = way_in.filter(|_| digger.unreached == 1) else {
        return Err(Shortfall::Unreached);
    };
    tree.add(doorway.cell, parent, GOAL as u32, doorway.side.opposite());
    tree.tighten(brief.winding, &mut digger.random);
    Ok(tree)
}

impl Tree {
    pub(super) fn doorways(&self, room: u32) -> &[Doorway] {
        &self.doorways[self.doorway_range(room)]
    }

    fn doorway_range(&self, room: u32) -> Range<usize> {
        self.first_doorway[room as usize]..self.first_doorway[room as usize + 1]
    }

    /// The node of the corridor that passes a doorway.
    pub(super) fn outside(&self, doorway: Doorway) -> Option<u32> {
        let node = self.node_at[self.ground.next(doorway.cell, doorway.side) as usize];
        (node != NONE).then_some(node)
    }

    /// Whether two nodes were dug for the same strip of the sweep. A tree that roams has only one.
    pub(super) fn same_strip(&self, a: usize, b: usize) -> bool {
        let strip = |node| self.strip_ends.partition_point(|&end| end <= node);
        strip(a) == strip(b)
    }

    /// Whether the way from its parent into `node` leads into or out of a room.
    pub(super) fn has_door(&self, node: &Node) -> bool {
        node.room != NONE || self.nodes[node.parent as usize].room != NONE
    }

    /// Where a corridor on the way to a room runs alongside itself, breaks through, unless
    /// `winding` says not to. That takes the hairpins and spirals out of a depth-first walk.
    fn tighten(&mut self, winding: Share, random: &mut Stream) {
        let mut used = vec![false; self.nodes.len()];
        for index in (1..self.nodes.len()).rev() {
            let mut node = self.nodes[index];
            if used[index] && node.room == NONE && !random.chance(winding) {
                for back in Direction::HORIZONTAL {
                    let beside = self.node_at[self.ground.next(node.cell, back) as usize];
                    if beside < node.parent && self.nodes[beside as usize].corridor == node.corridor
                    {
                        (node.parent, node.side) = (beside, back.opposite());
                    }
                }
                self.nodes[index] = node;
            }
            used[node.parent as usize] |= used[index] || node.room != NONE;
        }
    }

    #[inline]
    fn add(&mut self, cell: u32, parent: u32, room: u32, side: Direction) -> u32 {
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

impl<'a> Digger<'a> {
    fn new(brief: &'a Brief, plan: &'a Plan, seed: u64) -> Self {
        let (size, ground) = (brief.size, Ground::new(brief.size));
        let mut tiles = vec![0; ground.len()];
        let mut node_at = vec![NONE; ground.len()];
        let fill = |tiles: &mut [u8], site: Site, tile: u8| {
            for row in 0..site.rows {
                let first = ground.index(site.cell(0, row));
                tiles[first..first + site.cols as usize].fill(tile);
            }
        };
        for floor in 0..size.floors as i32 {
            let whole = Site::new(size.cols as i32, size.rows as i32);
            fill(&mut tiles, whole.at(Cell::new(0, 0, floor)), FREE);
        }
        for stairs in &plan.stairs {
            for cell in stairs.cells() {
                tiles[ground.index(cell)] = 0;
            }
            let [foot, top] = [stairs.approach(), stairs.landing()].map(|end| ground.index(end));
            (tiles[foot], tiles[top]) = (STAIRWELL, STAIRWELL);
            (node_at[foot], node_at[top]) = (top as u32 | FAR_END, foot as u32 | FAR_END);
        }
        let (mut doorways, mut first_doorway) = (Vec::new(), vec![0]);
        for (room, site) in plan.sites.iter().enumerate() {
            fill(&mut tiles, *site, 0);
            let drawing = site
                .kind
                .and_then(|kind| brief.kinds[kind].drawing.as_ref());
            site.doorways(drawing, |inside, side| {
                if size.contains(inside.neighbor(side)) {
                    let cell = ground.index(inside);
                    doorways.push(Doorway {
                        cell: cell as u32,
                        side,
                    });
                    // The goal is joined last, wherever the tree is deepest.
                    if room != GOAL {
                        node_at[cell] = room as u32;
                        tiles[cell] |= side.opposite().bit() << 4;
                    }
                }
            });
            first_doorway.push(doorways.len());
        }
        let nodes = Vec::with_capacity(size.cell_count() * 3 / 4);
        Self {
            brief,
            plan,
            tree: Tree {
                ground,
                nodes,
                node_at,
                doorways,
                first_doorway,
                strip_ends: Vec::new(),
            },
            tiles,
            stack: Vec::new(),
            waiting: Vec::new(),
            beyond: Vec::new(),
            branch: (0, 0),
            unreached: plan.sites.len() + plan.stairs.len(),
            random: Stream::new(seed, "corridors"),
        }
    }

    /// Grows the tree until the stack is empty, into no strip beyond `last_strip`.
    fn dig(&mut self, last_strip: Option<u32>) {
        let ground = self.tree.ground;
        while let Some(tip) = self.stack.pop() {
            let at = tip.cell as usize;
            let ways = (self.tiles[at - ground.stride] & 0x11
                | self.tiles[at + 1] & 0x22
                | self.tiles[at + ground.stride] & 0x44
                | self.tiles[at - 1] & 0x88)
                & (tip.sides * 0x11);
            if ways == 0 {
                continue;
            }
            let (free, gates) = (ways & FREE, ways >> 4);
            let side = self.choose(free, gates, self.tree.nodes[tip.node as usize].side);
            let sides = (free | gates) & !side.bit();
            if sides != 0 {
                self.stack.push(Tip { sides, ..tip });
            }
            let next = ground.next(tip.cell, side);
            let held = self.tree.node_at[next as usize];
            if last_strip.is_some_and(|last| self.plan.sweep.strip(ground.cell(next)) > last) {
                self.beyond.push(Tip {
                    sides: side.bit(),
                    ..tip
                });
            } else if free & side.bit() != 0 {
                let tip = self.enter_cell(next, tip.node, side);
                self.stack.push(tip);
            } else if held & FAR_END == 0 {
                self.enter_room(held, next, tip.node, side);
            } else {
                // Nothing else grows from the near end, so a door can always go in front of it.
                let near = self.enter_cell(next, tip.node, side);
                let far = self.enter_cell(held & !FAR_END, near.node, Direction::Up);
                self.tree.node_at[next as usize] = NONE;
                self.stack.push(far);
                self.unreached -= 1;
            }
        }
    }

    #[inline]
    fn choose(&mut self, free: u8, gates: u8, heading: Direction) -> Direction {
        let mut ways = if free == 0 || gates != 0 && self.random.chance(TURN_IN) {
            gates
        } else if free & heading.bit() != 0 && !self.random.chance(self.brief.winding) {
            return heading;
        } else {
            free
        };
        for _ in 0..self.random.below(ways.count_ones() as usize) {
            ways &= ways - 1;
        }
        Direction::HORIZONTAL[ways.trailing_zeros() as usize]
    }

    #[inline]
    fn enter_cell(&mut self, cell: u32, parent: u32, side: Direction) -> Tip {
        let node = self.tree.add(cell, parent, NONE, side);
        self.tiles[cell as usize] = 0;
        self.tree.node_at[cell as usize] = node;
        Tip {
            cell,
            node,
            sides: FREE,
        }
    }

    /// Shuts a room's doorways to other corridors, and tries one in each wall as a way on.
    fn enter_room(&mut self, room: u32, cell: u32, parent: u32, side: Direction) {
        let node = self.tree.add(cell, parent, room, side);
        self.unreached -= 1;
        let (mut exits, mut seen) = ([None; 4], [0; 4]);
        for at in self.tree.doorway_range(room) {
            let doorway = self.tree.doorways[at];
            self.tiles[doorway.cell as usize] = 0;
            self.tree.node_at[doorway.cell as usize] = NONE;
            let wall = doorway.side as usize;
            if doorway.side != side.opposite() {
                seen[wall] += 1;
                if self.random.below(seen[wall]) == 0 {
                    exits[wall] = Some(Tip {
                        cell: doorway.cell,
                        node,
                        sides: doorway.side.bit(),
                    });
                }
            }
        }
        self.random.shuffle(&mut exits);
        let (mut base, mut rooms) = self.branch;
        if rooms == 0 || base > self.stack.len() {
            let begins = node > 0 && self.random.chance(BRANCH);
            base = self.stack.len();
            rooms = if begins {
                1 + self.random.below(BRANCH_ROOMS)
            } else {
                0
            };
        }
        self.stack.extend(exits.into_iter().flatten());
        if rooms == 1 {
            self.waiting.extend(self.stack.drain(base..));
        }
        self.branch = (base, rooms.saturating_sub(1));
    }
}
