//! Finds the corridors that lead from a zone's rooms to the zones beyond it.
//!
//! They keep to the zone's own rectangle, on the ground floor. One may branch off another that leaves
//! the same zone, so any number of zones can be reached from a single room.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use bevy_math::{IRect, IVec2};

use crate::{
    dungeon::{
        RoomKind,
        config::{territory::Territory, zone_tree::ZoneTree},
        generate::keep::{layout::Port, plan::Plan},
    },
    grid::{Bits, Cell, Direction, MazeSize},
};

/// What a route costs, in half steps: a step, a turn, a room that leads to another zone already, and
/// each gate inside the zone that it would spare the player.
const STEP: i32 = 2;
const TURN: i32 = 3;
const SHARED: i32 = 14;
const SKIPPED_GATE: i32 = 40;

/// The most cells in a shortcut from a zone's deepest room back to its entrance.
const LONGEST_SHORTCUT: i32 = 18;

/// The least steps that such a shortcut saves.
const SAVING: i32 = 4;

pub(super) struct Corridor {
    /// The zone at its far end.
    pub(super) zone: usize,
    /// The plot and the port that it leaves by, unless it branches off another.
    pub(super) from: Option<(usize, Port)>,
    pub(super) to: (usize, Port),
    /// From outside the first port, or from the other corridor, to outside the second.
    pub(super) cells: Vec<Cell>,
    pub(super) is_shortcut: bool,
    /// The index of the first corridor of those that it is joined to.
    network: usize,
}

pub(super) struct Router<'a> {
    size: MazeSize,
    tree: &'a ZoneTree,
    territories: &'a [Territory],
    plans: &'a [Plan<'a>],
    taken: Bits,
    /// The index of the corridor that has each cell.
    dug: BTreeMap<Cell, usize>,
    pub(super) corridors: Vec<Corridor>,
}

fn holds(rect: IRect, cell: Cell) -> bool {
    let at = IVec2::new(cell.col, cell.row);
    (at.cmpge(rect.min) & at.cmplt(rect.max)).all()
}

impl<'a> Router<'a> {
    pub(super) fn new(
        size: MazeSize,
        tree: &'a ZoneTree,
        territories: &'a [Territory],
        plans: &'a [Plan<'a>],
    ) -> Self {
        let size = MazeSize::new(size.cols, size.rows, 1);
        let built = plans
            .iter()
            .zip(territories)
            .flat_map(|(plan, &Territory { own, .. })| {
                let cells = itertools::iproduct!(own.min.y..own.max.y, own.min.x..own.max.x);
                cells
                    .map(|(row, col)| Cell::new(col, row, 0))
                    .filter(|&it| !plan.layout.is_free(it))
            });
        let mut router = Self {
            taken: Bits::from_cells(size, built),
            dug: BTreeMap::new(),
            corridors: Vec::new(),
            size,
            tree,
            territories,
            plans,
        };
        for zone in 1..plans.len() {
            let mut cells = router.approach(zone);
            cells.pop();
            cells.into_iter().for_each(|it| router.take(it));
        }
        router
    }

    fn take(&mut self, cell: Cell) {
        self.taken
            .set(self.size.index(cell), self.size.cell_count(), true);
    }

    /// The cells straight out from a zone's entrance, up to the first outside its rectangle.
    fn approach(&self, zone: usize) -> Vec<Cell> {
        let Some(port) = self.plans[zone].layout.entry else {
            return Vec::new();
        };
        let inside = (1..)
            .take_while(|&it| holds(self.territories[zone].whole, port.out(it)))
            .count();
        (1..=inside as i32 + 1).map(|it| port.out(it)).collect()
    }

    /// Whether a corridor to another zone may leave a plot.
    fn may_lead_on(&self, zone: usize, plot: usize) -> bool {
        let plan = &self.plans[zone];
        let kind = plan
            .config
            .room_kind(plan.layout.plots[plot].footprint.kind);
        let is_last =
            zone + 1 == self.plans.len() && plot == plan.layout.goal && plan.rooms.len() > 1;
        plan.is_in_plain_reach(plot) && !is_last && !kind.is_some_and(RoomKind::is_dead_end)
    }

    pub(super) fn join_children(&mut self, zone: usize) -> Option<()> {
        let (plan, tree) = (&self.plans[zone], self.tree);
        let [steps, stage] = (plan.rooms.iter()).fold([0; 2], |[steps, stage], it| {
            [
                steps.max(it.steps as i32),
                stage.max(it.section.stage as i32),
            ]
        });
        // Deep rooms are best, so that the zone is crossed on the way.
        let depth_cost = |plot: usize| {
            let room = &plan.rooms[plot];
            steps - room.steps as i32 + SKIPPED_GATE * (stage - room.section.stage as i32)
        };
        let may_lead_on =
            Vec::from_iter((0..plan.rooms.len()).map(|it| self.may_lead_on(zone, it)));
        for child in tree.children(zone) {
            let (layout, mut approach) = (self.plans[child].layout, self.approach(child));
            let own = |index: usize| {
                Some(&self.corridors[index]).filter(|it| tree.parents[it.zone] == Some(zone))
            };
            let source = |port: Port| {
                let (plot, cost) = plan
                    .layout
                    .door_cost(plan.config, port)
                    .filter(|it| may_lead_on[it.0])?;
                let uses = (0..self.corridors.len())
                    .filter_map(|it| own(it)?.from)
                    .filter(|it| it.0 == plot);
                Some((plot, cost + depth_cost(plot) + SHARED * uses.count() as i32))
            };
            let branch = |index: usize| {
                let (plot, _) = self.corridors[own(index)?.network].from?;
                Some(depth_cost(plot) + 2 * SHARED)
            };
            let start = (approach.pop()?, layout.entry?.side);
            let (from, mut cells) = self.search(zone, start, i32::MAX, source, branch)?;
            cells.extend(approach.into_iter().rev());
            self.add(child, from, (layout.start, layout.entry?), cells, false);
        }
        Some(())
    }

    /// Leads from a zone's deepest room back to the zone before it, if that saves a walk.
    pub(super) fn add_shortcut(&mut self, zone: usize) -> Option<()> {
        let (plan, parent) = (&self.plans[zone], self.tree.parents[zone]?);
        let (goal, entry) = (plan.layout.goal, plan.layout.entry?.cell);
        let network = self.corridors.iter().find(|it| it.zone == zone)?.network;
        let longest = LONGEST_SHORTCUT.min(plan.rooms[goal].steps as i32 - SAVING);
        let footprint = plan.layout.plots[goal].footprint;
        let ports = footprint
            .cells()
            .flat_map(|cell| Direction::HORIZONTAL.map(|side| Port { cell, side }));
        let rated = ports
            .filter(|it| self.is_free(parent, it.out(1)))
            .filter_map(|port| {
                let (_, cost) = plan.layout.door_cost(plan.config, port)?;
                let out = port.out(1);
                Some((
                    cost + STEP * ((out.col - entry.col).abs() + (out.row - entry.row).abs()),
                    port,
                ))
            });
        let (_, port) = rated.min_by_key(|it| it.0).filter(|_| longest > 0)?;
        let branch = |index: usize| (self.corridors[index].network == network).then_some(0);
        // It leads past no gate of that zone.
        let before = &self.plans[parent];
        let stage = |plot: usize| before.rooms[plot].section.stage;
        let reached = stage(self.corridors[network].from?.0);
        let source = |port: Port| {
            let found = before.layout.door_cost(before.config, port);
            found.filter(|it| self.may_lead_on(parent, it.0) && stage(it.0) <= reached)
        };
        let limit = longest * STEP + 2 * TURN;
        let (from, cells) = self.search(parent, (port.out(1), port.side), limit, source, branch)?;
        self.add(zone, from, (goal, port), cells, true);
        Some(())
    }

    fn add(
        &mut self,
        zone: usize,
        from: Option<(usize, Port)>,
        to: (usize, Port),
        cells: Vec<Cell>,
        is_shortcut: bool,
    ) {
        let index = self.corridors.len();
        let network = self
            .dug
            .get(&cells[0])
            .map_or(index, |&it| self.corridors[it].network);
        for &cell in &cells {
            self.take(cell);
            self.dug.entry(cell).or_insert(index);
        }
        self.corridors.push(Corridor {
            zone,
            from,
            to,
            cells,
            is_shortcut,
            network,
        });
    }

    fn is_free(&self, zone: usize, cell: Cell) -> bool {
        holds(self.territories[zone].whole, cell) && !self.taken.get(self.size.index(cell))
    }

    /// The cheapest way to `start` through a zone's rectangle, by Dijkstra's algorithm run backwards. It
    /// begins at a port that `source` gives a plot and a cost for, or at a corridor that `branch` gives a cost for.
    fn search(
        &self,
        zone: usize,
        (start, heading): (Cell, Direction),
        limit: i32,
        source: impl Fn(Port) -> Option<(usize, i32)>,
        branch: impl Fn(usize) -> Option<i32>,
    ) -> Option<(Option<(usize, Port)>, Vec<Cell>)> {
        if let Some(&other) = self.dug.get(&start) {
            return branch(other).map(|_| (None, vec![start]));
        }
        let whole = self.territories[zone].whole;
        let place = |cell: Cell| {
            ((cell.row - whole.min.y) * whole.width() + cell.col - whole.min.x) as usize
        };
        // The way in which each cell was entered.
        let mut entered = vec![None; whole.size().element_product() as usize];
        let mut queue = BinaryHeap::from([(Reverse(0), start, heading as usize)]);
        // Its cost, its last free cell, and what lies beyond that.
        let mut best = None::<(i32, Cell, Result<(usize, Port), Cell>)>;
        while let Some((Reverse(cost), cell, heading)) = queue.pop()
            && cost < best.map_or(limit, |it| it.0)
        {
            if entered[place(cell)].is_some() {
                continue;
            }
            entered[place(cell)] = Some(Direction::HORIZONTAL[heading]);
            for (way, side) in Direction::HORIZONTAL.into_iter().enumerate() {
                let (next, cost) = (
                    cell.neighbor(side),
                    cost + STEP + TURN * i32::from(way != heading),
                );
                let port = Port {
                    cell: next,
                    side: side.opposite(),
                };
                let end = match self.is_free(zone, next) {
                    true if entered[place(next)].is_some() => continue,
                    true => {
                        queue.push((Reverse(cost), next, way));
                        continue;
                    }
                    false => match self.dug.get(&next) {
                        Some(&other) => branch(other).map(|more| (cost + more, cell, Err(next))),
                        None => {
                            source(port).map(|(plot, more)| (cost + more, cell, Ok((plot, port))))
                        }
                    },
                };
                best = end
                    .filter(|it| best.is_none_or(|best| it.0 < best.0))
                    .or(best);
            }
        }
        let (_, last, beyond) = best?;
        let back = |&cell: &Cell| {
            (cell != start).then_some(cell.neighbor(entered[place(cell)]?.opposite()))
        };
        Some((
            beyond.ok(),
            beyond
                .err()
                .into_iter()
                .chain(std::iter::successors(Some(last), back))
                .collect(),
        ))
    }
}
