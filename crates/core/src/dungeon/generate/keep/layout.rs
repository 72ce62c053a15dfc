//! Divides the floors into plots, each the rectangle that one room may fill.
//!
//! Each plot is built on to an earlier one, from the start towards the goal, so all of them are in
//! one piece, and only a mask makes a passage long. Plots of many sizes lie where they fit, and no
//! grid shows.

mod builder;
mod pins;
mod plot_grid;
mod plots;
mod sizes;
mod stairwells;
mod tunnels;

use std::cmp::Reverse;

use self::builder::Builder;
pub(super) use self::plots::{Layout, Plot, Port, steps_between};
use crate::{
    dungeon::{Failure, GOAL, ResolvedConfig, RoomPlace, START},
    generate::random::{Share, Stream},
    grid::Direction,
};

/// One floor's part in the level.
struct Floor {
    floor: i32,
    /// The ways to the floors that are built on to it.
    onward: Vec<Direction>,
    rooms: usize,
    /// The share of its rooms, from the last, that are caves.
    caves: Share,
    has_goal: bool,
}

/// A room of a kind that needs a plot of its own size.
struct PendingRoom {
    kind: usize,
    /// How many plots there should be before it.
    due: usize,
}

/// A zone is entered through the outer wall, as near to `entry` as its first room allows.
/// If it `is_cramped`, the goal comes last: a dead end would close a narrow territory.
pub(super) fn lay_out(
    config: &ResolvedConfig,
    seed: u64,
    entry: Option<Port>,
    is_cramped: bool,
) -> Result<Layout, Failure> {
    let mut builder = Builder::new(config, Stream::new(seed, "plots"));
    let floors = floors(config);
    builder.is_cramped = is_cramped;
    let mut pending = pending_rooms(config, &mut builder.random);
    builder.reserved = pending.len() + floors.len() + usize::from(!is_pinned(config, GOAL));
    builder.reserved -= usize::from(is_pinned(config, START));
    let antechamber = before_goal(config).filter(|&kind| !is_pinned(config, kind));
    builder.reserved += usize::from(antechamber.is_some());
    builder.is_cave = floors[0].caves.0 == Share::ONE;
    let pinned = builder.place_pins()?;
    match entry {
        Some(entry) => builder.place_entry(entry)?,
        None => builder.place_start(floors[0].floor)?,
    }
    if config.rooms == 1 {
        return Ok(builder.finish());
    }

    let (mut wanted, mut flaws) = (0, 0);
    for (nth, floor) in floors.iter().enumerate() {
        config.cancel.check()?;
        builder.enter(floor.floor);
        builder.is_cave = floor.caves.0 == Share::ONE;
        let here = |plot: &&usize| builder.layout.plots[**plot].footprint.min.floor == floor.floor;
        for plot in pinned.iter().filter(here).copied().collect::<Vec<_>>() {
            let is_goal = builder.layout.plots[plot].footprint.kind == Some(GOAL);
            builder.join_pinned(plot, antechamber.filter(|_| is_goal))?;
        }
        // What an earlier floor had no room for is made up here.
        let rooms = (floor.rooms + wanted).saturating_sub(builder.earlier);
        wanted += floor.rooms;
        let next = floors.get(nth + 1).unwrap_or(floor);
        builder.next_is_cave = next.caves.0 == Share::ONE;
        flaws += fill(&mut builder, floor, rooms, next.rooms, &mut pending)?;
    }
    if let Some(&PendingRoom { kind, .. }) = pending.last() {
        let missing = pending.iter().filter(|order| order.kind == kind).count();
        let fit = config.kinds[kind].asked.count as usize - missing;
        return Err(Failure::Space(kind, fit));
    }
    for floor in &floors {
        if builder.layout.plots.len() < config.least_rooms {
            builder.enter(floor.floor);
            builder.is_cave = floor.caves.0 > 0;
            while builder.spare() > 0 && builder.add_smallest() {}
        }
    }
    let count = builder.layout.plots.len();
    if count < config.least_rooms {
        return Err(Failure::Rooms(count));
    } else if count > config.rooms && config.keep.has_exact_rooms {
        return Err(Failure::TooFewRooms(Reverse(count)));
    }
    for plot in config.cancel.interrupt(0..count) {
        builder.link_neighbors(plot, &[Direction::East, Direction::South], |_| true);
    }
    // Caves fill about two thirds of their count. Luck does better only in a small level.
    let enough = (config.rooms * 3).div_ceil(4).min(config.rooms / 2 + 10);
    builder.layout.flaws = flaws + usize::from(count < enough);
    Ok(builder.finish())
}

/// Builds one floor, with its stairs onward and the pending rooms that are due. Returns its flaws.
fn fill(
    builder: &mut Builder,
    floor: &Floor,
    rooms: usize,
    next_rooms: usize,
    pending: &mut Vec<PendingRoom>,
) -> Result<usize, Failure> {
    let flights = (2 + rooms.isqrt() / 4).min(next_rooms / 3).max(1);
    let mut built = vec![0; floor.onward.len()];
    let (mut postponed, mut needs_goal) = (Vec::new(), floor.has_goal);
    // The goal is large, so it gets its place while there is one.
    let goal_due = rooms * (4 + builder.random.below(4)) / 10;
    let first_cave = rooms - floor.caves.of(rooms);
    let (mut is_full, mut offered) = (false, None);
    loop {
        builder.config.cancel.check()?;
        let count = builder.here.len();
        builder.is_cave = floor.caves.0 > 0 && count >= first_cave;
        for (&way, built) in floor.onward.iter().zip(&mut built) {
            if *built == 0 && (is_full || count * (flights + 2) >= rooms) {
                builder.add_first_flight(way).ok_or(Failure::Stairs)?;
                *built = 1;
            } else if (1..flights).contains(built) && count * (flights + 2) >= rooms * (*built + 1)
            {
                *built += usize::from(builder.spare() > 0 && builder.add_flight(way).is_some());
            }
        }
        let is_last = floor.onward.is_empty();
        let is_due =
            |order: &mut PendingRoom| order.due <= builder.earlier + count || is_full && is_last;
        // A room that needs the newest plot's type of doorway comes while there is space before that.
        let newest = builder
            .here
            .last()
            .copied()
            .filter(|&it| offered.replace(it) != Some(it));
        let is_partner = |kind| {
            newest.is_some_and(|it| {
                builder.shares_type(it, kind)
                    && builder.layout.plots[it].footprint.kind != Some(kind)
            })
        };
        let take_partner = |all: &mut Vec<PendingRoom>| {
            Some(all.remove(all.iter().position(|it| is_partner(it.kind))?))
        };
        let (is_goal_next, partner) = (
            is_partner(GOAL),
            take_partner(&mut postponed).or_else(|| take_partner(pending)),
        );
        if let Some(order) = partner.or_else(|| pending.pop_if(is_due)) {
            if builder.add_kind(order.kind, None).is_none() {
                postponed.push(order);
            }
        } else if needs_goal
            && (is_full || is_goal_next || count >= goal_due && !builder.is_cramped)
        {
            needs_goal = false;
            builder.is_cave = floor.caves.0 > 0;
            add_goal(builder)?;
        } else if is_full {
            pending.extend(postponed);
            let too_few = built.iter().filter(|&&built| built < flights.min(2));
            return Ok(too_few.count());
        } else {
            is_full = count >= rooms || builder.spare() == 0 || !builder.add_plain();
        }
    }
}

fn add_goal(builder: &mut Builder) -> Result<(), Failure> {
    let config = builder.config;
    let mut add = |kind, parent| {
        let is_it = |plot: &Plot| plot.footprint.kind == Some(kind);
        let pinned = builder.layout.plots.iter().position(is_it);
        let plot = pinned.or_else(|| builder.add_kind(kind, parent));
        plot.ok_or(Failure::Space(kind, 0))
    };
    let before = before_goal(config).filter(|_| !is_pinned(config, GOAL));
    let parent = before.map(|kind| add(kind, None)).transpose()?;
    builder.layout.goal = add(GOAL, parent)?;
    Ok(())
}

/// The floors in the order that they are built: from the start's to the goal's, then the rest.
fn floors(config: &ResolvedConfig) -> Vec<Floor> {
    let top = config.size.floors as i32 - 1;
    let [start, goal] = [START, GOAL].map(|end| config.kinds[end].asked.pin.map(|pin| pin.floor));
    let has_cellars = (1..Share::ONE).contains(&config.keep.caves.0);
    let starts_high = goal.map_or(has_cellars, |goal| goal * 2 < top);
    let start = start.unwrap_or(if starts_high { top } else { 0 });
    let goal = goal.unwrap_or(if start * 2 > top { 0 } else { top });
    let (up, down) = (start + 1..=top, (0..start).rev());
    let order: Vec<i32> = match goal >= start {
        true => [start].into_iter().chain(up).chain(down).collect(),
        false => [start].into_iter().chain(down).chain(up).collect(),
    };

    let first_cave = i64::from(Share::ONE - config.keep.caves.0) * i64::from(top + 1);
    let caves = |nth: usize| {
        let whole = i64::from(Share::ONE);
        Share(((nth as i64 + 1) * whole - first_cave).clamp(0, whole) as u32)
    };
    let area = |floor: i32| config.keep.floor_areas[floor as usize];
    let weights: Vec<u64> = (order.iter().enumerate())
        .map(|(nth, &floor)| 1 + config.keep.rooms_in(area(floor) * 16, caves(nth)))
        .collect();
    let total: u64 = weights.iter().sum();
    let (mut weight_so_far, mut rooms_so_far) = (0, 0);
    let floor = |(nth, &floor): (usize, &i32)| {
        weight_so_far += weights[nth];
        let rooms = (config.rooms as u64 * weight_so_far / total) as usize - rooms_so_far;
        rooms_so_far += rooms;
        let onward = [
            (floor >= start && floor < top).then_some(Direction::Up),
            (floor <= start && floor > 0).then_some(Direction::Down),
        ];
        Floor {
            floor,
            onward: onward.into_iter().flatten().collect(),
            rooms,
            caves: caves(nth),
            has_goal: floor == goal,
        }
    };
    order.iter().enumerate().map(floor).collect()
}

/// The rooms of each shaped kind, aimed at their depth, the first due last.
fn pending_rooms(config: &ResolvedConfig, random: &mut Stream) -> Vec<PendingRoom> {
    // Early ones find more room, and late ones lie deeper. Each attempt weighs that anew.
    let earliness = 4 + random.below(7);
    let mut pending = Vec::new();
    for (kind, resolved) in config.kinds.iter().enumerate().skip(GOAL + 1) {
        let asked = &resolved.asked;
        if asked.is_shaped() && asked.pin.is_none() && before_goal(config) != Some(kind) {
            let ranks = resolved.ranks(config.rooms);
            let floor_rooms = config.rooms / config.size.floors as usize;
            pending.extend((0..asked.count).map(|_| {
                let rank = ranks.start + random.below(ranks.len());
                let due = rank - rank.min(floor_rooms) * (10 - earliness) / 10;
                PendingRoom { kind, due }
            }));
        }
    }
    pending.sort_by_key(|order| Reverse(order.due));
    pending
}

fn is_pinned(config: &ResolvedConfig, kind: usize) -> bool {
    config.kinds[kind].asked.pin.is_some()
}

/// The shaped kind that the goal is built on to.
fn before_goal(config: &ResolvedConfig) -> Option<usize> {
    (config.kinds.iter().map(|kind| &kind.asked))
        .position(|asked| asked.is_shaped() && asked.place == Some(RoomPlace::BeforeGoal))
}
