//! Grows one depth-first tree of corridors from the start, through every room and flight.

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
/// How often a room is left by the door that it was entered by. Such side rooms hide the keys.
const SIDE_ROOM: Share = Share(Share::ONE / 4);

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
    /// The nodes between it and the root.
    pub(super) steps: u32,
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
    /// Tips for when the stack has run out.
    waiting: Vec<Tip>,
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
    for strip in 0.. {
        digger.dig(strips.then_some(strip));
        if digger.waiting.is_empty() {
            break;
        }
        std::mem::swap(&mut digger.stack, &mut digger.waiting);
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
    Ok(tree)
}

impl Tree {
    pub(super) fn doorways(&self, room: u32) -> &[Doorway] {
        let room = room as usize;
        &self.doorways[self.first_doorway[room]..self.first_doorway[room + 1]]
    }

    /// The node of the corridor that passes a doorway.
    pub(super) fn outside(&self, doorway: Doorway) -> Option<u32> {
        let node = self.node_at[self.ground.next(doorway.cell, doorway.side) as usize];
        (node != NONE).then_some(node)
    }

    /// Whether the way from its parent into `node` leads into or out of a room.
    pub(super) fn has_door(&self, node: &Node) -> bool {
        node.room != NONE || self.nodes[node.parent as usize].room != NONE
    }

    #[inline]
    fn add(&mut self, cell: u32, parent: u32, room: u32, side: Direction) -> u32 {
        let steps = self
            .nodes
            .get(parent as usize)
            .map_or(0, |parent| parent.steps + 1);
        self.nodes.push(Node {
            cell,
            parent,
            steps,
            room,
            side,
        });
        self.nodes.len() as u32 - 1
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
                    node_at[cell] = room as u32;
                    // The goal is joined last, wherever the tree is deepest.
                    tiles[cell] |= u8::from(room != GOAL) * (side.opposite().bit() << 4);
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
            },
            tiles,
            stack: Vec::new(),
            waiting: Vec::new(),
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
                self.waiting.push(Tip {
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
        for &doorway in self.tree.doorways(room) {
            self.tiles[doorway.cell as usize] = 0;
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
        let side_room = node > 0 && self.random.chance(SIDE_ROOM);
        let tips = if side_room {
            &mut self.waiting
        } else {
            &mut self.stack
        };
        tips.extend(exits.into_iter().flatten());
    }
}
