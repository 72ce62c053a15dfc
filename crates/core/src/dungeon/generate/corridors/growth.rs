//! Grows one depth-first tree of corridors from the start, through every room and flight.

use super::{
    placement::Placement,
    tree::{Doorway, NONE, Tree},
};
use crate::{
    dungeon::{Failure, Footprint, GOAL, ResolvedConfig, START},
    generate::random::{Share, Stream},
    grid::{Cell, Direction, MazeError},
};

/// How often a corridor that passes a doorway turns in.
const TURN_IN: Share = Share(Share::ONE * 3 / 4);
/// How often a room begins a side branch. Such branches hide the keys.
const BRANCH: Share = Share(Share::ONE / 3);
/// The most rooms in a side branch, unless the tree can grow nowhere else.
const BRANCH_ROOMS: usize = 3;

// Each cell has a byte with two sets of directions of travel. By those in the low four bits, a
// corridor may still move into the cell. By those in the high four, it enters a room or a flight.
/// Unused, and open to a corridor from any side.
const FREE: u8 = 0x0f;
/// The end of a flight that is not joined yet, open from any side.
const STAIRWELL: u8 = 0xf0;

/// Set in [`Tree::node_at`] where it holds a flight's other end, and not a room's index.
const FAR_END: u32 = 1 << 31;

/// A place that the tree may still grow from.
#[derive(Clone, Copy)]
struct GrowthPoint {
    cell: u32,
    node: u32,
    /// The sides not yet tried.
    sides: u8,
}

struct TreeBuilder<'a> {
    config: &'a ResolvedConfig,
    placement: &'a Placement<'a>,
    tree: Tree,
    ways_in: Vec<u8>,
    stack: Vec<GrowthPoint>,
    /// The ends of side branches, for when the stack has run out.
    waiting: Vec<GrowthPoint>,
    /// Those that lead into a later band.
    beyond: Vec<GrowthPoint>,
    /// Where on the stack the side branch begins, and how many more rooms it gets.
    branch: (usize, usize),
    /// Rooms and flights not yet reached.
    unreached: usize,
    random: Stream,
}

pub(super) fn grow(placement: &Placement, seed: u64) -> Result<Tree, Failure> {
    let (config, mut builder) = (placement.config, TreeBuilder::new(placement, seed)?);
    builder.enter_room(START as u32, 0, 0, Direction::Up);
    // Where shaped rooms must come out at a certain depth, the tree fills one band of the axis
    // before the next. Otherwise it grows anywhere.
    let in_bands = config.kinds.iter().any(|kind| kind.needs_depth());
    while !builder.stack.is_empty() {
        builder.grow(in_bands.then_some(builder.tree.band_ends.len() as u32))?;
        if builder.waiting.is_empty() {
            builder.stack.append(&mut builder.beyond);
            builder.tree.band_ends.push(builder.tree.nodes.len());
        }
        builder.stack.append(&mut builder.waiting);
        let steps = |point: &GrowthPoint| builder.tree.nodes[point.node as usize].steps;
        builder.stack.sort_by_key(steps);
    }
    let mut tree = builder.tree;
    let ways_in = tree.ways_out(GOAL as u32);
    let way_in = ways_in.max_by_key(|&(_, node)| tree.nodes[node as usize].steps);
    let Some((doorway, parent)) = way_in.filter(|_| builder.unreached == 1) else {
        return Err(Failure::Unreached);
    };
    tree.add(doorway.cell, parent, GOAL as u32, doorway.side.opposite());
    straighten(&mut tree, config, &mut builder.random)?;
    Ok(tree)
}

/// Where a corridor on the way to a room runs alongside itself, breaks through, unless
/// `winding` says not to. That takes the hairpins and spirals out of a depth-first walk.
fn straighten(
    tree: &mut Tree,
    config: &ResolvedConfig,
    random: &mut Stream,
) -> Result<(), MazeError> {
    let mut used = vec![false; tree.nodes.len()];
    for index in (1..tree.nodes.len()).rev() {
        config.cancel.check()?;
        let mut node = tree.nodes[index];
        if used[index] && node.room == NONE && !random.chance(config.winding) {
            for back in Direction::HORIZONTAL {
                let beside = tree.node_at[tree.grid.next(node.cell, back) as usize];
                if beside < node.parent && tree.nodes[beside as usize].corridor == node.corridor {
                    (node.parent, node.side) = (beside, back.opposite());
                }
            }
            tree.nodes[index] = node;
        }
        used[node.parent as usize] |= used[index] || node.room != NONE;
    }
    Ok(())
}

impl<'a> TreeBuilder<'a> {
    fn new(placement: &'a Placement<'a>, seed: u64) -> Result<Self, MazeError> {
        let (config, grid, size) = (placement.config, placement.grid, placement.config.size);
        let mut ways_in = vec![0; grid.len()];
        let mut node_at = vec![NONE; grid.len()];
        for floor in 0..size.floors as i32 {
            let whole = Footprint::new(size.cols as i32, size.rows as i32);
            grid.fill(&mut ways_in, whole.at(Cell::new(0, 0, floor)), FREE);
        }
        for stairs in &placement.stairs {
            for cell in stairs.cells() {
                ways_in[grid.index(cell)] = 0;
            }
            let [foot, top] = [stairs.approach(), stairs.landing()].map(|end| grid.index(end));
            (ways_in[foot], ways_in[top]) = (STAIRWELL, STAIRWELL);
            (node_at[foot], node_at[top]) = (top as u32 | FAR_END, foot as u32 | FAR_END);
        }
        let (mut doorways, mut first_doorway) = (Vec::new(), vec![0]);
        for (room, footprint) in placement.footprints.iter().enumerate() {
            config.cancel.check()?;
            grid.fill(&mut ways_in, *footprint, 0);
            let drawing = config.template(footprint.kind);
            footprint.doorways(drawing, |inside, side| {
                if size.contains(inside.neighbor(side)) {
                    let cell = grid.index(inside) as u32;
                    doorways.push(Doorway { cell, side });
                    // The goal is joined last, wherever the tree is deepest.
                    if room != GOAL {
                        node_at[cell as usize] = room as u32;
                        ways_in[cell as usize] |= side.opposite().bit() << 4;
                    }
                }
            });
            first_doorway.push(doorways.len());
        }
        let nodes = Vec::with_capacity(size.cell_count() * 3 / 4);
        Ok(Self {
            config,
            placement,
            tree: Tree {
                grid,
                nodes,
                node_at,
                doorways,
                first_doorway,
                band_ends: Vec::new(),
            },
            ways_in,
            stack: Vec::new(),
            waiting: Vec::new(),
            beyond: Vec::new(),
            branch: (0, 0),
            unreached: placement.footprints.len() + placement.stairs.len(),
            random: Stream::new(seed, "corridors"),
        })
    }

    /// Grows the tree until the stack is empty, into no band beyond `last_band`.
    fn grow(&mut self, last_band: Option<u32>) -> Result<(), MazeError> {
        let grid = self.tree.grid;
        while let Some(point) = self.stack.pop() {
            self.config.cancel.check()?;
            let at = point.cell as usize;
            let ways = (self.ways_in[at - grid.stride] & 0x11
                | self.ways_in[at + 1] & 0x22
                | self.ways_in[at + grid.stride] & 0x44
                | self.ways_in[at - 1] & 0x88)
                & (point.sides * 0x11);
            if ways == 0 {
                continue;
            }
            let (free, entrances) = (ways & FREE, ways >> 4);
            let side = self.choose(free, entrances, self.tree.nodes[point.node as usize].side);
            let sides = (free | entrances) & !side.bit();
            if sides != 0 {
                self.stack.push(GrowthPoint { sides, ..point });
            }
            let next = grid.next(point.cell, side);
            let held = self.tree.node_at[next as usize];
            if last_band.is_some_and(|last| self.placement.axis.band(grid.cell(next)) > last) {
                let sides = side.bit();
                self.beyond.push(GrowthPoint { sides, ..point });
            } else if free & side.bit() != 0 {
                let point = self.enter_cell(next, point.node, side);
                self.stack.push(point);
            } else if held & FAR_END == 0 {
                self.enter_room(held, next, point.node, side);
            } else {
                // Nothing else grows from the near end, so a door can always go in front of it.
                let near = self.enter_cell(next, point.node, side);
                let far = self.enter_cell(held & !FAR_END, near.node, Direction::Up);
                self.tree.node_at[next as usize] = NONE;
                self.stack.push(far);
                self.unreached -= 1;
            }
        }
        Ok(())
    }

    #[inline]
    fn choose(&mut self, free: u8, entrances: u8, heading: Direction) -> Direction {
        let mut ways = if free == 0 || entrances != 0 && self.random.chance(TURN_IN) {
            entrances
        } else if free & heading.bit() != 0 && !self.random.chance(self.config.winding) {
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
    fn enter_cell(&mut self, cell: u32, parent: u32, side: Direction) -> GrowthPoint {
        let node = self.tree.add(cell, parent, NONE, side);
        self.ways_in[cell as usize] = 0;
        self.tree.node_at[cell as usize] = node;
        let sides = FREE;
        GrowthPoint { cell, node, sides }
    }

    /// Shuts a room's doorways to other corridors, and tries one in each wall as a way on.
    fn enter_room(&mut self, room: u32, cell: u32, parent: u32, side: Direction) {
        let node = self.tree.add(cell, parent, room, side);
        self.unreached -= 1;
        let (mut exits, mut seen) = ([None; 4], [0; 4]);
        for at in self.tree.doorway_range(room) {
            let doorway = self.tree.doorways[at];
            self.ways_in[doorway.cell as usize] = 0;
            self.tree.node_at[doorway.cell as usize] = NONE;
            let wall = doorway.side as usize;
            if doorway.side != side.opposite() {
                seen[wall] += 1;
                if self.random.below(seen[wall]) == 0 {
                    let (cell, sides) = (doorway.cell, doorway.side.bit());
                    exits[wall] = Some(GrowthPoint { cell, node, sides });
                }
            }
        }
        self.random.shuffle(&mut exits);
        let (mut base, mut rooms) = self.branch;
        if rooms == 0 || base > self.stack.len() {
            (base, rooms) = (self.stack.len(), 0);
            if node > 0 && self.random.chance(BRANCH) {
                rooms = 1 + self.random.below(BRANCH_ROOMS);
            }
        }
        self.stack.extend(exits.into_iter().flatten());
        if rooms == 1 {
            self.waiting.extend(self.stack.drain(base..));
        }
        self.branch = (base, rooms.saturating_sub(1));
    }
}
