//! Gives each room an outline that suits its doors, and digs rooms, passages and stairs.

mod built;
mod cave;
mod outline;

use smallvec::SmallVec;

use self::outline::{Outline, Path};
use super::{
    layout::{Link, Plot, steps_between},
    plan::Plan,
};
use crate::{
    dungeon::{ResolvedConfig, generate::failure::Failure},
    generate::random::Stream,
    grid::{Cell, Direction, Maze},
};

/// How many outlines are tried for a room, before it fills its plot.
const TRIES: usize = 8;

pub(super) struct Dug {
    pub(super) maze: Maze,
    /// Each plot's room, in reading order.
    pub(super) rooms: Vec<Vec<Cell>>,
    /// For each end of each link, the cells from inside the room to the first beyond the plot.
    pub(super) paths: Vec<[Path; 2]>,
}

pub(super) fn dig(config: &ResolvedConfig, plan: &Plan, seed: u64) -> Result<Dug, Failure> {
    let layout = plan.layout;
    let mut random = Stream::new(seed, "outlines");
    let mut dug = Dug {
        maze: Maze::all_solid(config.size),
        rooms: Vec::with_capacity(layout.plots.len()),
        paths: vec![Default::default(); layout.links.len()],
    };
    for (index, plot) in layout.plots.iter().enumerate() {
        config.cancel.check()?;
        let links = plot
            .links
            .iter()
            .copied()
            .filter(|&link| plan.ways[link].is_some());
        let links: SmallVec<[usize; 8]> = links.collect();
        let ports: Path = links
            .iter()
            .map(|&link| layout.links[link].port(index).cell)
            .collect();
        let (outline, paths) = (0..=TRIES)
            .find_map(|nth| {
                let mut outline = outline(config, plot, &ports, nth, &mut random)?;
                let paths = links.iter().map(|&link| {
                    let link = &layout.links[link];
                    let wanders =
                        (plot.is_cave && plot.footprint.kind.is_none()).then_some(&mut random);
                    outline.lead_in(
                        link.port(index),
                        longest_recess(config, plot, link),
                        wanders,
                    )
                });
                let paths: SmallVec<[Path; 8]> = paths.collect::<Option<_>>()?;
                Some((outline, paths))
            })
            .ok_or(Failure::Unreached)?;
        for (&link, path) in links.iter().zip(paths) {
            dug.paths[link][layout.links[link].end(index)] = path;
        }
        dug.add_room(&outline);
    }

    let mut flights = Vec::new();
    for (index, link) in layout.links.iter().enumerate() {
        if plan.ways[index].is_some() {
            dug.add_passage(index, link);
            flights.extend(link.stairs);
        }
    }
    // From the ground up, since the maze keeps them sorted.
    flights.sort_by_key(|stairs| stairs.foot);
    for stairs in config.cancel.interrupt(flights.into_iter()) {
        dug.maze.add_stairs(stairs)?;
    }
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
    let is_pinned = (footprint.kind).is_some_and(|kind| config.kinds[kind].asked.pin.is_some());
    if nth_try == TRIES || is_pinned {
        Some(Outline::new(footprint, |_, _| true))
    } else if plot.is_cave {
        // Tunnels that keep running into each other become part of the cave.
        let is_crowded = |port: &&Cell| {
            let near = ports
                .iter()
                .filter(|&&other| steps_between(**port, other) + 1 < nth_try as u32);
            near.count() > 1
        };
        Some(cave::grow(
            footprint,
            ports.iter().filter(is_crowded),
            random,
        ))
    } else {
        built::choose(
            footprint,
            if nth_try < 3 {
                plot.motif
            } else {
                random.next()
            },
            random,
        )
    }
}

/// How far a passage may run into a plot. With the gap between plots, it is never over 8 cells
/// between built rooms.
fn longest_recess(config: &ResolvedConfig, plot: &Plot, link: &Link) -> usize {
    match link.stairs {
        _ if plot.is_cave || config.template(plot.footprint.kind).is_some() => usize::MAX,
        Some(_) => 1,
        None => 2,
    }
}

impl Dug {
    fn add_room(&mut self, outline: &Outline) {
        let (cells, size): (Vec<Cell>, _) = (outline.cells().collect(), self.maze.size());
        for &cell in &cells {
            let index = size.index(cell);
            self.maze.mark_solid_at(index, false);
            for side in [Direction::East, Direction::South] {
                if outline.is_floor(cell.neighbor(side)) {
                    self.maze.set_side_at(index, side, true);
                }
            }
        }
        self.rooms.push(cells);
    }

    fn add_passage(&mut self, index: usize, link: &Link) {
        let gap = (1..=link.steps() as i32).map(|step| link.ports[0].out(step));
        let gap: Path = gap.filter(|_| link.stairs.is_none()).collect();
        for pair in self.paths[index]
            .iter()
            .chain([&gap])
            .flat_map(|path| path.windows(2))
        {
            if let Some(side) = pair[0].side_towards(pair[1]) {
                self.maze.mark_solid(pair[1], false);
                self.maze.set_side(pair[0], side, true);
            }
        }
    }
}
