//! Gives each room an outline that suits its doors, and digs rooms, passages and stairs.

mod built;
mod cave;
mod outline;

use smallvec::SmallVec;

use self::outline::Outline;
pub(super) use self::outline::Path;
use super::{
    layout::{Plot, Port, steps_between},
    plan::Plan,
};
use crate::{
    dungeon::{Draft, Failure, ResolvedConfig},
    generate::random::Stream,
    grid::Cell,
};

/// How many outlines are tried for a room, before it fills its plot.
const TRIES: usize = 8;

pub(super) struct Dug<'a> {
    pub(super) draft: Draft<'a>,
    /// Each plot's room, in reading order.
    pub(super) rooms: Vec<Vec<Cell>>,
    /// For each end of each link, the cells from inside the room to the first beyond the plot.
    pub(super) paths: Vec<[Path; 2]>,
    /// The same for each port that leads to another zone.
    pub(super) outer: Vec<Path>,
}

/// `outer` are the ports that lead to other zones, each with its plot.
pub(super) fn dig<'a>(
    draft: Draft<'a>,
    plan: &Plan,
    outer: &[(usize, Port)],
    seed: u64,
) -> Result<Dug<'a>, Failure> {
    let (config, layout) = (plan.config, plan.layout);
    let mut random = Stream::new(seed, "outlines");
    let mut dug = Dug {
        draft,
        outer: vec![Path::new(); outer.len()],
        rooms: Vec::with_capacity(layout.plots.len()),
        paths: vec![Default::default(); layout.links.len()],
    };
    for (index, plot) in layout.plots.iter().enumerate() {
        config.cancel.check()?;
        let mut links = plot.links.clone();
        links.retain(|link| plan.is_dug(*link));
        let own = outer.iter().enumerate().filter(|it| it.1.0 == index);
        // Each port, and whether it leads to stairs.
        let linked = links.iter().map(|&it| {
            (
                layout.links[it].port(index),
                layout.links[it].stairs.is_some(),
            )
        });
        let ways = linked.chain(own.clone().map(|(_, it)| (it.1, false)));
        let ports: Path = ways.clone().map(|it| it.0.cell).collect();
        let is_winding = plot.is_cave && plot.footprint.kind.is_none();
        let is_freeform = plot.is_cave || config.template(plot.footprint.kind).is_some();
        let attempt = |nth| {
            let mut outline = outline(config, plot, &ports, nth, &mut random)?;
            let paths = ways.clone().map(|(port, has_stairs)| {
                // How far a passage may run into the plot. With the gap between plots, it is never
                // over 8 cells between built rooms.
                let longest = match has_stairs {
                    _ if is_freeform => usize::MAX,
                    true => 1,
                    false => 2,
                };
                outline.dig_passage(port, longest, is_winding.then_some(&mut random))
            });
            let paths: SmallVec<[Path; 8]> = paths.collect::<Option<_>>()?;
            Some((outline, paths))
        };
        let (outline, paths) = (0..=TRIES).find_map(attempt).ok_or(Failure::Unreached)?;
        let mut paths = paths.into_iter();
        for (&link, path) in links.iter().zip(&mut paths) {
            dug.paths[link][layout.links[link].end(index)] = path;
        }
        own.zip(paths)
            .for_each(|((at, _), path)| dug.outer[at] = path);
        let cells: Vec<Cell> = outline.cells().collect();
        let is_floor = |cell| outline.is_floor(cell);
        dug.draft.dig(cells.iter().copied(), is_floor);
        dug.rooms.push(cells);
    }

    let mut flights = Vec::new();
    for (index, link) in (layout.links.iter().enumerate()).filter(|it| plan.is_dug(it.0)) {
        flights.extend(link.stairs);
        let gap = (1..=link.steps() as i32).map(|step| link.ports[0].out(step));
        let gap: Path = gap.filter(|_| link.stairs.is_none()).collect();
        let paths = dug.paths[index].iter().chain([&gap]);
        paths.for_each(|path| dug.draft.dig_path(path));
    }
    dug.draft.add_stairs(flights)?;
    Ok(dug)
}

fn outline(
    config: &ResolvedConfig,
    plot: &Plot,
    ports: &[Cell],
    nth_try: usize,
    random: &mut Stream,
) -> Option<Outline> {
    let footprint = plot.footprint;
    if let Some(drawing) = config.template(footprint.kind) {
        return Some(Outline::drawn(footprint, drawing));
    }
    // A pin is a cell of its room.
    let is_pinned = (config.room_kind(footprint.kind)).is_some_and(|kind| kind.pin.is_some());
    if nth_try == TRIES || is_pinned {
        Some(Outline::new(footprint, |_, _| true))
    } else if plot.is_cave {
        // Tunnels that keep running into each other become part of the cave.
        let is_near = |a: &Cell, b: &Cell| steps_between(*a, *b) + 1 < nth_try as u32;
        let is_crowded = |a: &&Cell| ports.iter().filter(|b| is_near(a, b)).count() > 1;
        let arms = ports.iter().filter(is_crowded);
        Some(cave::grow(footprint, arms, random))
    } else if nth_try < 3 {
        built::choose(footprint, plot.shape_seed, random)
    } else {
        built::choose(footprint, random.next(), random)
    }
}
