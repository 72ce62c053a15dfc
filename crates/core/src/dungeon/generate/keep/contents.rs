//! Ranks and names the rooms, hangs the doors, and lays out keys and levers.

use super::{
    layout::steps_between,
    plan::{Plan, Role, Way},
    shape::Dug,
};
use crate::{
    dungeon::{
        Door, DoorId, DoorKind, Dungeon, GOAL, Key, KeyId, Lever, LockId, ResolvedConfig, RoomKind,
        RoomPlace,
        config::gate::Gate,
        generate::{
            candidate::Candidate,
            failure::Failure,
            naming::{self, TREASURE},
            occupied::Occupied,
        },
    },
    generate::random::Stream,
    grid::Cell,
};

/// A passage of so many cells has a door at both ends.
const LONG_PASSAGE: usize = 3;

pub(super) struct Ranking {
    /// The plot of each rank, and its kind.
    plots: Vec<usize>,
    kinds: Vec<Option<usize>>,
}

pub(super) fn rank(config: &ResolvedConfig, plan: &Plan, seed: u64) -> Result<Ranking, Failure> {
    let mut plots: Vec<usize> = (0..plan.rooms.len()).collect();
    plots.sort_by_key(|&plot| {
        let room = &plan.rooms[plot];
        let is_needed = |link| matches!(plan.gate(link), Some(Gate::Lock | Gate::Lever));
        let gates = room.zone.stage + usize::from(room.zone.behind.is_some_and(is_needed));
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
    placed.sort_by_key(|(_, kind)| {
        (
            std::cmp::Reverse(kind.asked.place),
            kind.ranks(plots.len()).len(),
        )
    });
    let mut random = Stream::new(seed, "places");
    for (kind, resolved) in placed {
        let (asked, own) = (&resolved.asked, resolved.asked.is_shaped().then_some(kind));
        let is_choice = |&rank: &usize| kinds[rank] == own && suits(asked, plots[rank]);
        let mut ranks: Vec<usize> = resolved.ranks(plots.len()).filter(is_choice).collect();
        random.shuffle(&mut ranks);
        let fit = ranks.len();
        let ranks = ranks
            .get(..asked.count as usize)
            .ok_or(Failure::Place { kind, fit })?;
        ranks.iter().for_each(|&rank| kinds[rank] = Some(kind));
    }
    for (kind, &plot) in kinds.iter_mut().zip(&plots) {
        *kind = kind.or((plan.rooms[plot].role == Role::Treasure).then_some(TREASURE));
    }
    let kinds = naming::name_rooms(config, kinds, seed)?;
    Ok(Ranking { plots, kinds })
}

pub(super) fn furnish(
    config: &ResolvedConfig,
    plan: &Plan,
    ranking: &Ranking,
    mut dug: Dug,
) -> Result<Candidate, Failure> {
    let layout = plan.layout;
    let mut ranks = vec![0; layout.plots.len()];
    (ranking.plots.iter().zip(0..)).for_each(|(&plot, rank)| ranks[plot] = rank);
    let mut ways: Vec<(usize, Way)> = (plan.ways.iter().enumerate())
        .filter_map(|(link, &way)| Some((link, way?)))
        .collect();
    // Locks count in the order that they are met, those that are needed first.
    ways.sort_by_key(|&(_, way)| (way.gate == Some(Gate::OptionalLock), ranks[way.from]));

    let is_named = |plot: usize| {
        ranking.kinds[ranks[plot]].is_some_and(|kind| (GOAL..TREASURE).contains(&kind))
    };
    let (mut doors, mut gates) = (Vec::new(), vec![None; layout.links.len()]);
    let mut locks = (0..).map(LockId);
    for &(link, way) in &ways {
        for (between, gate) in doorways(plan, &dug, link, way, is_named)
            .into_iter()
            .flatten()
        {
            let is_locked = matches!(gate, Some(Gate::Lock | Gate::OptionalLock));
            let door = Door {
                id: DoorId(doors.len() as u32),
                between,
                lock: is_locked.then(|| locks.next()).flatten(),
                kind: gate.map_or(DoorKind::Plain, Gate::door_kind),
            };
            gates[link] = gates[link].or(gate.map(|_| door));
            doors.push(door);
            if gate == Some(Gate::Window) {
                dug.maze.set_side(between[0], door.facing(), false);
            }
        }
    }

    let entries = ways
        .iter()
        .flat_map(|&(link, _)| dug.paths[link].iter().map(|path| path[0]));
    let mut occupied = Occupied::new(config.size, entries);
    let (mut rooms, mut spots, mut keys, mut levers) = (vec![], vec![], vec![], vec![]);
    for (rank, &plot) in ranking.plots.iter().enumerate() {
        config.cancel.check()?;
        let (footprint, cells) = (
            &layout.plots[plot].footprint,
            std::mem::take(&mut dug.rooms[plot]),
        );
        let mut room = naming::room(config, &ranking.kinds, rank, footprint);
        for spot in naming::spots(config, footprint, Some(room.id)) {
            occupied.take(spot.cell);
            spots.push(spot);
        }
        let mut take_near = |aim: Cell| {
            let mut cells = cells.clone();
            cells.sort_by_key(|&cell| steps_between(cell, aim));
            let is_full = cells.iter().all(|&cell| occupied.has_thing(cell));
            Some(occupied.take_first(cells.into_iter())).filter(|_| !is_full)
        };
        let middle = footprint.center();
        if plot == layout.start {
            dug.maze
                .set_entrance(take_near(middle).unwrap_or(cells[0]))?;
        } else if plot == layout.goal {
            dug.maze
                .set_exits([take_near(middle).unwrap_or(cells[0])])?;
        }
        for door in plan.rooms[plot]
            .opens
            .iter()
            .filter_map(|&link| gates[link])
        {
            let window = (layout.plots[plot].links.iter())
                .filter_map(|&link| {
                    gates[link].filter(|_| plan.ways[link].is_some_and(|way| way.from != plot))
                })
                .find(|door| door.kind == DoorKind::Window);
            let aim = match window {
                Some(window) => window.between[1].neighbor(window.facing()),
                None if door.lock.is_some() => middle,
                // At the wall across from the way in.
                None => {
                    let entry = plan.rooms[plot].entry;
                    Cell::new(
                        2 * middle.col - entry.col,
                        2 * middle.row - entry.row,
                        middle.floor,
                    )
                }
            };
            let cell = take_near(aim).ok_or(Failure::NoRoomForKey)?;
            match door.lock {
                Some(lock) => keys.push(Key {
                    id: KeyId(lock.0),
                    cell,
                    lock,
                }),
                None => levers.push(Lever {
                    cell,
                    door: door.id,
                }),
            }
        }
        room.height += u32::from(layout.plots[plot].is_tall);
        rooms.push(room.with_outline(cells));
    }
    keys.sort_by_key(|key| key.id);
    Ok(Candidate {
        maze: dug.maze,
        dungeon: Dungeon::from_parts(rooms, doors, keys, levers, spots),
        flaws: 0,
    })
}

/// The doors at the near and the far end of a link, each with its cells and its gate.
///
/// A room of a kind has one at every way in, so that a game can shut it. Between other built
/// rooms one will do, and caves need none.
fn doorways(
    plan: &Plan,
    dug: &Dug,
    link: usize,
    way: Way,
    is_named: impl Fn(usize) -> bool,
) -> [Option<([Cell; 2], Option<Gate>)>; 2] {
    let passage = &plan.layout.links[link];
    let plots = [way.from, passage.other(way.from)];
    let [near, far] = plots.map(|plot| &dug.paths[link][passage.end(plot)]);
    let sides = [[near[0], near[1]], [far[1], far[0]]];
    let cells = near.len() + far.len() + passage.steps() as usize - 5;
    let is_built = plots.map(|plot| !plan.layout.plots[plot].is_cave);
    // A shortcut is seen from home, and a window is in the wall of what it shows.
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
