//! Ranks and names the rooms, and places doors, keys and levers.

use std::cmp::Reverse;

use super::{
    layout::steps_between,
    plan::{Connection, Plan, Role},
    shape::{Dug, Path},
};
use crate::{
    dungeon::{
        Door, DoorKind, Draft, Failure, GOAL, Gate, Lever, LockId, RoomKind, RoomPlace,
        generate::naming::{self, TREASURE},
    },
    generate::random::Stream,
    grid::{Bits, Cell},
};

/// A passage of so many cells has a door at both ends.
pub(super) const LONG_PASSAGE: usize = 3;

pub(super) struct Ranking {
    /// The plot of each rank, and its kind.
    plots: Vec<usize>,
    kinds: Vec<Option<usize>>,
}

/// What a plan is to its level: all of it, or one zone.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub(super) has_entrance: bool,
    pub(super) has_exit: bool,
    pub(super) first_lock: u32,
    /// The locks of other zones whose keys it holds.
    pub(super) holds: &'a [LockId],
}

impl Part<'_> {
    pub(super) const WHOLE: Self = Self {
        has_entrance: true,
        has_exit: true,
        first_lock: 0,
        holds: &[],
    };
}

impl Ranking {
    /// The plots that a zone's keys may lie in, the deepest first.
    fn key_rooms(&self, plan: &Plan, has_exit: bool) -> Vec<usize> {
        let may_hold = |&(&plot, kind): &(&usize, &Option<usize>)| {
            let kind = plan.config.room_kind(kind.filter(|&it| it != TREASURE));
            plan.is_in_plain_reach(plot) && !kind.is_some_and(|it| it.no_key)
        };
        let ranked = self.plots.iter().zip(&self.kinds).rev();
        let mut plots = Vec::from_iter(ranked.filter(may_hold).map(|it| *it.0));
        plots.sort_by_key(|&it| {
            (
                has_exit && it == plan.layout.goal,
                !plan.is_at(it, RoomPlace::DeadEnd) || it == plan.layout.start,
            )
        });
        plots.extend(plots.is_empty().then_some(plan.layout.goal));
        plots
    }
}

pub(super) fn rank(plan: &Plan, seed: u64) -> Result<Ranking, Failure> {
    let (config, mut plots) = (plan.config, Vec::from_iter(0..plan.rooms.len()));
    plots.sort_by_key(|&plot| {
        let room = &plan.rooms[plot];
        let is_needed = |link| plan.gate(link).is_some_and(Gate::is_needed);
        let gates = room.section.stage + usize::from(room.section.behind.is_some_and(is_needed));
        (plot == plan.layout.goal, gates, room.steps)
    });
    let mut kinds: Vec<_> = (plots.iter())
        .map(|&plot| plan.layout.plots[plot].footprint.kind)
        .collect();
    let suits = |asked: &RoomKind, plot: usize| {
        let room = &plan.rooms[plot];
        asked.place.is_none_or(|place| plan.is_at(plot, place))
            && (!asked.no_key || room.opens.is_empty())
            && (room.role != Role::Treasure || asked.place.is_some_and(RoomPlace::is_optional))
    };

    let mut placed: Vec<_> = (config.kinds.iter().enumerate().skip(GOAL + 1))
        .filter(|(_, kind)| kind.asked.place.is_some() || kind.asked.no_key)
        .collect();
    // Those with the least choice go first.
    placed.sort_by_key(|(_, kind)| (Reverse(kind.asked.place), kind.ranks(plots.len()).len()));
    let mut random = Stream::new(seed, "places");
    for (kind, resolved) in placed {
        let (asked, own) = (&resolved.asked, resolved.asked.is_shaped().then_some(kind));
        let is_choice = |&rank: &usize| kinds[rank] == own && suits(asked, plots[rank]);
        let mut ranks: Vec<usize> = resolved.ranks(plots.len()).filter(is_choice).collect();
        random.shuffle(&mut ranks);
        let too_few = Failure::Place(kind, ranks.len());
        for &rank in ranks.get(..asked.count as usize).ok_or(too_few)? {
            kinds[rank] = Some(kind);
        }
    }
    for (kind, &plot) in kinds.iter_mut().zip(&plots) {
        *kind = kind.or((plan.rooms[plot].role == Role::Treasure).then_some(TREASURE));
    }
    let kinds = naming::name_rooms(config, kinds, seed)?;
    Ok(Ranking { plots, kinds })
}

pub(super) fn populate<'a>(
    plan: &Plan,
    ranking: &Ranking,
    dug: Dug<'a>,
    part: Part,
) -> Result<Draft<'a>, Failure> {
    let (config, layout) = (plan.config, plan.layout);
    let (mut draft, mut rooms) = (dug.draft, dug.rooms);
    let mut ranks = vec![0; layout.plots.len()];
    (ranking.plots.iter().zip(0..)).for_each(|(&plot, rank)| ranks[plot] = rank);
    let mut connections: Vec<(usize, Connection)> = (plan.connections.iter().enumerate())
        .filter_map(|(link, &way)| Some((link, way?)))
        .collect();
    // Locks count in the order that they are met, those that are needed first.
    connections.sort_by_key(|&(_, way)| (way.gate == Some(Gate::OptionalLock), ranks[way.from]));

    let is_named = |plot: usize| {
        ranking.kinds[ranks[plot]].is_some_and(|kind| (GOAL..TREASURE).contains(&kind))
    };
    let mut gates = vec![None; layout.links.len()];
    let mut locks = (part.first_lock..).map(LockId);
    for &(link, way) in &connections {
        let doors = doorways(plan, &dug.paths[link], link, way, is_named);
        for (between, gate) in doors.into_iter().flatten() {
            let is_locked = matches!(gate, Some(Gate::Lock | Gate::OptionalLock));
            let lock = is_locked.then(|| locks.next()).flatten();
            let kind = gate.map_or(DoorKind::Plain, Gate::door_kind);
            let door = draft.parts.add_door(between, kind, lock);
            if kind == DoorKind::Window {
                draft.maze.set_side(between[0], door.facing(), false);
            }
            gates[link] = gates[link].or(gate.map(|_| door));
        }
    }

    let paths = connections.iter().flat_map(|&(link, _)| &dug.paths[link]);
    draft.doorways = Bits::from_cells(
        draft.maze.size(),
        paths.chain(&dug.outer).map(|path| path[0]),
    );
    let key_rooms = (!part.holds.is_empty()).then(|| ranking.key_rooms(plan, part.has_exit));
    let held = key_rooms.iter().flatten().cycle().zip(part.holds);
    for (&plot, &kind) in ranking.plots.iter().zip(&ranking.kinds) {
        config.cancel.check()?;
        let footprint = layout.plots[plot].footprint;
        let cells = std::mem::take(&mut rooms[plot]);
        for (cell, _) in footprint.spots(config) {
            draft.occupy(cell);
        }
        let is_entrance = part.has_entrance && plot == layout.start;
        if is_entrance || part.has_exit && plot == layout.goal {
            let cell = occupy_near(&mut draft, &cells, footprint.center()).unwrap_or(cells[0]);
            match is_entrance {
                true => draft.maze.set_entrance(cell)?,
                false => draft.maze.set_exits([cell])?,
            }
        }
        let opens = plan.rooms[plot].opens.iter();
        for Door { id: door, lock, .. } in opens.filter_map(|&link| gates[link]) {
            let aim = item_position(plan, plot, lock.is_some(), &gates);
            let cell = occupy_near(&mut draft, &cells, aim).ok_or(Failure::NoRoomForKey)?;
            match lock {
                Some(lock) => draft.add_key(cell, lock),
                None => draft.parts.levers.push(Lever { cell, door }),
            }
        }
        for (_, &lock) in held.clone().filter(|it| *it.0 == plot) {
            let aim = item_position(plan, plot, true, &gates);
            let cell = occupy_near(&mut draft, &cells, aim).ok_or(Failure::NoRoomForKey)?;
            draft.add_key(cell, lock);
        }
        let mut room = draft.next_room(config, footprint, kind);
        room.height += u32::from(layout.plots[plot].is_tall);
        draft
            .caves
            .extend(layout.plots[plot].is_cave.then_some(room.id));
        draft.parts.rooms.push(room.with_outline(cells));
    }
    Ok(draft)
}

/// Where in a plot a key or a lever should go. `gates` has each link's gate.
fn item_position(plan: &Plan, plot: usize, is_key: bool, gates: &[Option<Door>]) -> Cell {
    let looks_in = |link: usize| plan.connections[link].is_some_and(|way| way.from != plot);
    let window = (plan.layout.plots[plot].links.iter())
        .filter_map(|&link| gates[link].filter(|_| looks_in(link)))
        .find(|door| door.kind == DoorKind::Window);
    let (mid, entry) = (plan.layout.center(plot), plan.rooms[plot].entry);
    match window {
        Some(window) => window.between[1].neighbor(window.facing()),
        None if is_key => mid,
        // At the wall across from the way in.
        None => Cell::new(2 * mid.col - entry.col, 2 * mid.row - entry.row, mid.floor),
    }
}

/// Occupies the best of a room's cells near `aim`, unless the room is full.
fn occupy_near(draft: &mut Draft, cells: &[Cell], aim: Cell) -> Option<Cell> {
    let mut cells = cells.to_vec();
    cells.sort_by_key(|&cell| steps_between(cell, aim));
    let has_space = cells.iter().any(|&cell| !draft.is_occupied(cell));
    has_space.then(|| draft.occupy_first(cells.into_iter()))
}

/// The doors at the near and the far end of a link, each with its cells and its gate.
///
/// A room of a kind has one at every way in, so that a game can shut it. Between other built
/// rooms one will do, and caves need none.
fn doorways(
    plan: &Plan,
    paths: &[Path; 2],
    link: usize,
    way: Connection,
    is_named: impl Fn(usize) -> bool,
) -> [Option<([Cell; 2], Option<Gate>)>; 2] {
    let passage = &plan.layout.links[link];
    let plots = [way.from, passage.other(way.from)];
    let [near, far] = plots.map(|plot| &paths[passage.end(plot)]);
    let sides = [[near[0], near[1]], [far[1], far[0]]];
    let cells = near.len() + far.len() + passage.steps() as usize - 5;
    let is_built = plots.map(|plot| !plan.layout.plots[plot].is_cave);
    // A shortcut is seen from the earlier room, and a window is in the wall of what it shows.
    let first = match way.gate {
        Some(Gate::Shortcut | Gate::Window) => 1,
        Some(_) => 0,
        None => usize::from(is_named(plots[1]) || is_built[1] && !is_named(plots[0])),
    };
    [0, 1].map(|end| {
        let has_door = match end == first {
            true => way.gate.is_some() || is_built[end] || is_named(plots[end]),
            false if way.gate == Some(Gate::Window) || cells == 0 => false,
            false => is_named(plots[end]) || is_built[end] && cells >= LONG_PASSAGE,
        };
        has_door.then_some((sides[end], way.gate.filter(|_| end == first)))
    })
}
