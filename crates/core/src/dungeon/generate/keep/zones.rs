//! A dungeon of zones. Each is laid out and planned alone, in its territory, and corridors then join them.

mod corridors;

use bevy_math::{IRect, IVec2};

use self::corridors::{Corridor, Router};
use super::{
    contents::{self, LONG_PASSAGE, Part},
    layout::{self, Layout, Port},
    plan::{self, Plan},
    shape::{self, Path},
};
use crate::{
    dungeon::{
        DoorKind, Draft, Failure, Gate, ResolvedConfig,
        config::{territory::Territory, zoned::Zoned},
        generate::attempts,
    },
    generate::random::{Stream, derive},
    grid::{Bits, Cell, Direction, MazeError},
};

/// How many plans of a zone that has locks or levers are compared.
const PLANS: usize = 4;

/// After this many failures, a zone is laid out to save space.
const ROOMY_TRIES: u64 = 6;

/// How often a zone may find no plan at all before its settings count as too tight.
const HOPELESS: usize = 8;

/// Why an attempt failed, and in which zone.
enum Fault {
    /// None of the zone's own attempts gave a plan.
    Plan(usize, Failure),
    Join(usize, Failure),
}

pub(in crate::dungeon::generate) fn generate<'a>(
    config: &'a ResolvedConfig,
    zoned: &Zoned,
    seed: u64,
) -> Result<Draft<'a>, MazeError> {
    let (mut nth, mut unplanned) = (0, 0);
    loop {
        let result = attempt(config, zoned, derive(seed, "zones", nth as u64));
        config.cancel.check()?;
        let fault = match result {
            Ok(draft) => return Ok(draft),
            Err(fault) => fault,
        };
        (nth, unplanned) = (
            nth + 1,
            unplanned + usize::from(matches!(fault, Fault::Plan(..))),
        );
        if unplanned == HOPELESS || nth == attempts(config).max(256) {
            let (Fault::Plan(zone, failure) | Fault::Join(zone, failure)) = fault;
            let (zone, name) = (&zoned.zones[zone], "the ways in and out");
            let error = match failure {
                Failure::Unreached => MazeError::setting(
                    name,
                    "too many for its rooms' doorways",
                    "fewer: add a plain room",
                ),
                _ => failure.explain(&zone.config),
            };
            return Err(error
                .in_entry(format_args!("the zone {:?}", zone.zone.name))
                .no_level_found());
        }
    }
}

fn attempt<'a>(config: &'a ResolvedConfig, zoned: &Zoned, seed: u64) -> Result<Draft<'a>, Fault> {
    let (tree, mut random) = (&zoned.tree, Stream::new(seed, "territories"));
    let spare = IVec2::new(config.size.cols as i32, config.size.rows as i32) - zoned.treemap.size;
    let territories = zoned.treemap.divide(tree, spare / 2, &mut random);
    let mut layouts = Vec::from_iter(territories.iter().map(|_| (Layout::default(), 0)));
    for zone in tree.top_down() {
        let entry = tree.parents[zone].map(|parent| {
            let (before, _) = &layouts[parent];
            entry(
                territories[zone],
                territories[parent].own,
                before.center(before.goal),
            )
        });
        let (own, seed) = (&zoned.zones[zone].config, derive(seed, "zone", zone as u64));
        layouts[zone] = lay_out(own, entry, seed).map_err(|it| Fault::Plan(zone, it))?;
        layouts[zone].0.shift(territories[zone].own.min);
    }
    let mut plans = Vec::new();
    for (zone, (layout, seed)) in layouts.iter().enumerate() {
        let plan = plan::make_plan(&zoned.zones[zone].config, layout, *seed);
        plans.push(plan.map_err(|it| Fault::Join(zone, it))?);
    }
    let mut router = Router::new(config.size, tree, &territories, &plans);
    // The innermost first, since they have the least space.
    for zone in tree.top_down().into_iter().rev() {
        router
            .join_children(zone)
            .ok_or(Fault::Join(zone, Failure::Unreached))?;
    }
    for (zone, plan) in plans.iter().enumerate().skip(1) {
        let is_dead_end = !tree.holds[zone].is_empty() && zone + 1 < plans.len();
        if is_dead_end && plan.config.keep.asked(Gate::Shortcut).is_none() {
            router.add_shortcut(zone);
        }
    }
    let seeds = Vec::from_iter(layouts.iter().map(|it| it.1));
    let mut draft = dig(config, zoned, (&plans, &seeds), &router.corridors)?;
    list_corridors(&mut draft, zoned, &territories);
    let modelled = zoned
        .zones
        .iter()
        .position(|it| !it.config.models.is_empty());
    draft
        .fit_models()
        .map_err(|it| Fault::Join(modelled.unwrap_or(0), it))?;
    Ok(draft)
}

/// The place in a territory's outer wall that faces the zone before it, nearest to `aim`. It counts from
/// the territory's corner.
fn entry(Territory { own, whole }: Territory, before: IRect, aim: Cell) -> Port {
    let [north, west] = [1, 0].map(|axis| before.max[axis] <= whole.min[axis]);
    let side = match before.min.x >= whole.max.x {
        _ if west => Direction::West,
        true => Direction::East,
        false if north => Direction::North,
        false => Direction::South,
    };
    let [east, south, _] = side.offset();
    let far = IVec2::new(aim.col, aim.row) + IVec2::new(east, south) * (1 << 29);
    let at = far.clamp(own.min, own.max - 1) - own.min;
    Port {
        cell: Cell::new(at.x, at.y, 0),
        side,
    }
}

/// A layout that can be planned, and the seed of that plan.
fn lay_out(
    config: &ResolvedConfig,
    entry: Option<Port>,
    seed: u64,
) -> Result<(Layout, u64), Failure> {
    let has_gates = [Gate::Lock, Gate::Lever]
        .iter()
        .any(|&it| config.keep.asked(it) > Some(0));
    let (mut found, mut furthest) = (Vec::new(), Failure::Pin(0));
    let tries = attempts(config) as u64 / 4;
    for nth in config.cancel.interrupt(0..tries) {
        let seed = derive(seed, "plan", nth);
        let planned = layout::lay_out(
            config,
            seed,
            entry,
            found.is_empty() && nth >= ROOMY_TRIES.min(tries / 2),
        )
        .and_then(|layout| {
            let plan = plan::make_plan(config, &layout, seed)?;
            contents::rank(&plan, seed)?;
            Ok((plan.flaws, layout))
        });
        match planned {
            Ok((flaws, layout)) => found.push((flaws, layout, seed)),
            Err(failure) => furthest = furthest.max(failure),
        }
        if found
            .last()
            .is_some_and(|it| !has_gates || it.0 == 0 || found.len() == PLANS)
        {
            break;
        }
    }
    let (_, layout, seed) = found.into_iter().min_by_key(|it| it.0).ok_or(furthest)?;
    Ok((layout, seed))
}

/// Digs and fills each zone, and then the corridors between them, which it lists in the zones.
fn dig<'a>(
    config: &'a ResolvedConfig,
    zoned: &Zoned,
    (plans, seeds): (&[Plan], &[u64]),
    corridors: &[Corridor],
) -> Result<Draft<'a>, Fault> {
    let (tree, mut draft) = (&zoned.tree, Draft::new(config));
    // For each corridor, the way from the room at either end to it.
    let mut ends = vec![[Path::new(), Path::new()]; corridors.len()];
    for &zone in &tree.order {
        let (plan, seed) = (&plans[zone], seeds[zone]);
        let own = corridors.iter().enumerate().flat_map(|(index, it)| {
            let near = it
                .from
                .filter(|_| tree.parents[it.zone] == Some(zone))
                .map(|port| (index, 0, port));
            near.into_iter()
                .chain((it.zone == zone).then_some((index, 1, it.to)))
        });
        let ports = Vec::from_iter(own.clone().map(|it| it.2));
        let inner_locks = draft
            .parts
            .doors
            .iter()
            .filter(|it| it.lock.is_some())
            .count();
        let part = Part {
            has_entrance: zone == 0,
            has_exit: zone + 1 == plans.len(),
            first_lock: (tree.key_names.len() + inner_locks) as u32,
            holds: &tree.holds[zone],
        };
        let earlier = draft.parts.rooms.len();
        let filled = shape::dig(draft, plan, &ports, seed).and_then(|dug| {
            own.zip(&dug.outer)
                .for_each(|((index, end, _), path)| ends[index][end] = path.clone());
            contents::populate(plan, &contents::rank(plan, seed)?, dug, part)
        });
        draft = filled.map_err(|it| Fault::Join(zone, it))?;
        let stored = &zoned.zones[zone].zone;
        (draft.parts.rooms[earlier..].iter_mut())
            .for_each(|it| it.zone = Some(stored.name.clone()));
        draft.parts.zoning.zones.push(stored.clone());
    }
    draft.parts.zoning.key_names = tree.key_names.clone();
    for (corridor, [near, far]) in corridors.iter().zip(&ends) {
        let parent = tree.parents[corridor.zone].unwrap_or(0);
        [&near[..], far, &corridor.cells]
            .into_iter()
            .for_each(|it| draft.dig_path(it));
        let cells = near.iter().skip(1).chain(&corridor.cells).chain(&far[1..]);
        let listed = tree.order.iter().position(|&it| it == parent).unwrap_or(0);
        draft.parts.zoning.zones[listed].corridors.extend(cells);
        // As between two rooms of one zone.
        if let Some((plot, _)) = corridor.from {
            let room = draft.parts.rooms.iter().find(|it| it.contains(near[0]));
            let is_named = room.is_some_and(|it| !["room", "start"].contains(&it.kind.as_str()));
            if is_named
                || !plans[parent].layout.plots[plot].is_cave && corridor.cells.len() >= LONG_PASSAGE
            {
                draft
                    .parts
                    .add_door([near[0], near[1]], DoorKind::Plain, None);
            }
        }
        if corridor.is_shortcut {
            draft
                .parts
                .add_door([far[0], far[1]], DoorKind::Shortcut, None);
        } else {
            let door = draft
                .parts
                .add_door([far[1], far[0]], DoorKind::Plain, None);
            let locked = door.with_locks(tree.needs[corridor.zone].iter().copied());
            draft.parts.doors[door.id.0 as usize] =
                locked.map_err(|it| Fault::Join(corridor.zone, it.into()))?;
        }
    }
    Ok(draft)
}

/// Adds to each zone the passages and stairs between its own rooms.
fn list_corridors(draft: &mut Draft, zoned: &Zoned, territories: &[Territory]) {
    let (size, zones) = (draft.maze.size(), &mut draft.parts.zoning.zones);
    let rooms = draft.parts.rooms.iter().flat_map(|it| it.cells());
    let listed = Bits::from_cells(
        size,
        rooms.chain(zones.iter().flat_map(|it| it.corridors.iter().copied())),
    );
    for (stored, &zone) in zones.iter_mut().zip(&zoned.tree.order) {
        let min = territories[zone].own.min;
        let cells = (zoned.zones[zone].config.size.cells())
            .map(|it| Cell::new(it.col + min.x, it.row + min.y, it.floor));
        let is_new =
            |&it: &Cell| !listed.get(size.index(it)) && !draft.maze.is_solid_at(size.index(it));
        stored.corridors.extend(cells.filter(is_new));
        stored.corridors.sort_unstable();
        stored.corridors.dedup();
    }
}
