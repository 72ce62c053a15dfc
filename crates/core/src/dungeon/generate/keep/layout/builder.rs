//! Builds one plot on to another, and finds the links between those that came to lie near.

use smallvec::SmallVec;

use super::{
    ground::Ground,
    plots::{Layout, Link, Plot, Port, steps_between},
    sizes,
};
use crate::{
    dungeon::{GOAL, ResolvedConfig, config::keep::KeepConfig, generate::footprint::Footprint},
    generate::random::{Share, Stream},
    grid::{Cell, Direction, Stairs},
};

/// The most cells of passage between two plots.
const LONGEST_GAP: i32 = 3;
/// A plot counts as built round once this many tries in a row have failed.
const TRIES: usize = 10;
/// How many places are tried for a room that must have one.
pub(super) const PATIENCE: usize = 240;

pub(super) struct Builder<'a> {
    pub(super) config: &'a ResolvedConfig,
    pub(super) keep: &'a KeepConfig,
    pub(super) random: Stream,
    pub(super) ground: Ground,
    pub(super) layout: Layout,
    /// The plots of each floor that are joined to the start, but for the current floor's.
    by_floor: Vec<Vec<usize>>,
    floor: i32,
    /// Those of the current floor.
    pub(super) here: Vec<usize>,
    /// Those of them that may have room beside them.
    open: Vec<usize>,
    /// How many of them, from the first, have no way out by a tunnel.
    pub(super) walled_in: usize,
    /// How many plots the floors before it have.
    pub(super) earlier: usize,
    /// How many plots must still come: shaped rooms, the ends, and the first of each floor.
    pub(super) promised: usize,
    /// Whether new plots are for caves.
    pub(super) is_cave: bool,
    /// Whether those that stairs lead to are.
    pub(super) next_is_cave: bool,
    /// This level's taste: how often rooms have a passage between them, and come in pairs.
    passages: Share,
    pairs: Share,
    /// How far every plain room is squeezed, where many were asked for.
    crowding: usize,
}

/// A place for a new plot, and its link with an older one.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) footprint: Footprint,
    pub(super) parent: usize,
    /// The older plot's port, and the new one's.
    pub(super) ports: [Port; 2],
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        config: &'a ResolvedConfig,
        keep: &'a KeepConfig,
        mut random: Stream,
    ) -> Self {
        let mut percent =
            |from: u32, span| Share((from + random.below(span) as u32) * Share::ONE / 100);
        Self {
            passages: percent(15, 45),
            pairs: percent(30, 70),
            crowding: keep.crowding(config.rooms),
            config,
            keep,
            random,
            ground: Ground::new(config.size, &keep.masked),
            layout: Layout::default(),
            by_floor: vec![Vec::new(); config.size.floors as usize],
            floor: -1,
            here: Vec::new(),
            open: Vec::new(),
            walled_in: 0,
            earlier: 0,
            promised: 0,
            is_cave: false,
            next_is_cave: false,
        }
    }

    /// Makes `floor` the one that is built on.
    pub(super) fn enter(&mut self, floor: i32) {
        self.earlier += self.here.len();
        if let Some(left) = self.by_floor.get_mut(self.floor as usize) {
            *left = std::mem::take(&mut self.here);
        }
        self.floor = floor;
        self.here = std::mem::take(&mut self.by_floor[floor as usize]);
        self.open = self.here.clone();
        self.walled_in = 0;
    }

    /// How many more plots there may be, besides those that were promised.
    pub(super) fn spare(&self) -> usize {
        (self.config.rooms).saturating_sub(self.layout.plots.len() + self.promised)
    }

    /// Adds a plain room somewhere on this floor, and often its mirror image.
    pub(super) fn add_plain(&mut self) -> bool {
        let Some(site) = self.next_site(TRIES, |this, nth| this.plain_shape(nth * 4 / TRIES))
        else {
            return self.keep.has_mask && self.tunnel_out();
        };
        let plot = self.build(site, None);
        if !self.is_cave && self.random.chance(self.pairs) {
            let across = self.random.below(2) == 0;
            let mut twins = [across, !across].into_iter();
            if let Some(twin) = twins.find_map(|across| self.mirror(site, across))
                && self.spare() > 0
            {
                let twin = self.build(twin, None);
                self.layout.plots[twin].motif = self.layout.plots[plot].motif;
            }
        }
        true
    }

    /// Adds a room of the least size to a floor that was thought full.
    pub(super) fn squeeze_in(&mut self) -> bool {
        let site = self.next_site(4 * TRIES, |this, _| this.plain_shape(4));
        site.map(|site| self.build(site, None)).is_some()
    }

    fn next_site(
        &mut self,
        tries: usize,
        shape: fn(&mut Self, usize) -> Footprint,
    ) -> Option<Site> {
        while !self.open.is_empty() && !self.config.cancel.is_set() {
            let at = self.random.below(self.open.len());
            let site = (0..tries).find_map(|nth| {
                let shape = shape(self, nth);
                self.try_site(self.open[at], shape)
            });
            if site.is_some() {
                return site;
            }
            self.open.swap_remove(at);
        }
        None
    }

    /// Adds a promised room of a kind, on to `parent` or else at the far side of what is built.
    pub(super) fn add_kind(&mut self, kind: usize, parent: Option<usize>) -> Option<usize> {
        let mut sites = SmallVec::<[Site; 8]>::new();
        let choices = if kind == GOAL { 8 } else { 2 };
        for nth in 0..PATIENCE {
            let shape = self.kind_shape(kind, nth * 5 / PATIENCE);
            let parent = parent.unwrap_or_else(|| self.recent_plot(nth));
            sites.extend(self.try_site(parent, shape));
            if sites.len() == choices || !sites.is_empty() && nth >= PATIENCE / 4 {
                break;
            }
        }
        let first = self.layout.plots[self.here[0]].footprint.center();
        let farthest = |site: &Site| steps_between(site.footprint.center(), first);
        let plot = self.build(sites.into_iter().max_by_key(farthest)?, None);
        self.promised -= 1;
        Some(plot)
    }

    /// A plot of this floor: one of the newest at first, and any as the tries go by.
    pub(super) fn recent_plot(&mut self, nth_try: usize) -> usize {
        let count = self.here.len();
        let choices = (4 + count * nth_try / (PATIENCE / 2)).min(count);
        self.here[count - 1 - self.random.below(choices)]
    }

    /// A size for a plain room. `squeeze` takes it from any, at 0, to the least, at 4.
    pub(super) fn plain_shape(&mut self, squeeze: usize) -> Footprint {
        let sizes = self.keep.sizes(self.is_cave);
        let squeeze = squeeze.saturating_sub(1) * 4 / 3;
        let sizes = squeezed(sizes, squeeze.max(self.crowding));
        match self.is_cave {
            true => sizes::rectangle(sizes, &mut self.random),
            false => sizes::any_room(sizes, &mut self.random),
        }
    }

    pub(super) fn kind_shape(&mut self, kind: usize, squeeze: usize) -> Footprint {
        let resolved = &self.config.kinds[kind];
        let shape = if let Some(drawing) = &resolved.drawing {
            let turns = if drawing.turning {
                self.random.below(4)
            } else {
                0
            };
            let mirrored = drawing.mirroring && self.random.below(2) == 0;
            Footprint::drawn(drawing, turns as u8, mirrored)
        } else if resolved.asked.sizes.is_some() {
            sizes::rectangle(squeezed(resolved.sizes, squeeze), &mut self.random)
        } else if kind == GOAL && squeeze < 2 {
            let (least, most) = self.keep.sizes(self.is_cave);
            sizes::rectangle((most - (most - least) * 2 / 5, most), &mut self.random)
        } else {
            self.plain_shape(squeeze)
        };
        let kind = Some(kind);
        Footprint { kind, ..shape }
    }

    /// Tries one place for `shape` beside `parent`.
    pub(super) fn try_site(&mut self, parent: usize, shape: Footprint) -> Option<Site> {
        let port = self.any_port(parent)?;
        let gap = match self.is_cave {
            true => self.random.below(2) as i32,
            false if self.random.chance(self.passages) => 1 + self.random.below(5) as i32 / 2,
            false => 0,
        };
        let (footprint, facing) = self.fit_to(port, gap, shape)?;
        Some(Site {
            footprint,
            parent,
            ports: [port, facing],
        })
    }

    /// A port of `plot` with free ground outside, unless nothing may be built on to it.
    pub(super) fn any_port(&mut self, plot: usize) -> Option<Port> {
        let Plot {
            footprint,
            is_cave,
            is_end,
            links,
            ..
        } = &self.layout.plots[plot];
        let side = Direction::HORIZONTAL[self.random.below(4)];
        let drawing = self.config.template(footprint.kind);
        let port = sizes::any_port(footprint, drawing, side, *is_cave, &mut self.random)?;
        ((!is_end || links.is_empty()) && self.ground.is_free(port.out(1))).then_some(port)
    }

    /// Moves `shape` so that a port of its own faces `port` across `gap` cells, if all is free.
    pub(super) fn fit_to(
        &mut self,
        port: Port,
        gap: i32,
        shape: Footprint,
    ) -> Option<(Footprint, Port)> {
        let (side, drawing) = (port.side.opposite(), self.config.template(shape.kind));
        let own = sizes::any_port(&shape, drawing, side, self.is_cave, &mut self.random)?.cell;
        let cell = port.out(gap + 1);
        let footprint = shape.at(Cell::new(
            cell.col - own.col,
            cell.row - own.row,
            cell.floor,
        ));
        self.is_clear(port, gap, &footprint)
            .then_some((footprint, Port { cell, side }))
    }

    fn is_clear(&self, port: Port, gap: i32, footprint: &Footprint) -> bool {
        (1..=gap).all(|step| self.ground.is_free(port.out(step)))
            && self.ground.has_room_for(footprint)
    }

    /// The same site on the other half of its parent, if that is free.
    fn mirror(&self, site: Site, across: bool) -> Option<Site> {
        let parent = self.layout.plots[site.parent].footprint;
        let (min, max) = (parent.min, parent.max());
        let flip = |cell: Cell| match across {
            true => Cell::new(min.col + max.col - cell.col, cell.row, cell.floor),
            false => Cell::new(cell.col, min.row + max.row - cell.row, cell.floor),
        };
        let ports = site.ports.map(|port| {
            let turns_round = across == matches!(port.side, Direction::East | Direction::West);
            let side = if turns_round {
                port.side.opposite()
            } else {
                port.side
            };
            Port {
                cell: flip(port.cell),
                side,
            }
        });
        let footprint = Footprint::between(flip(site.footprint.min), flip(site.footprint.max()));
        let gap = steps_between(ports[0].cell, ports[1].cell) as i32 - 1;
        (self.config.template(parent.kind).is_none() && self.is_clear(ports[0], gap, &footprint))
            .then_some(Site {
                footprint,
                ports,
                ..site
            })
    }

    /// Adds the plot and the link of a site, as part of the level.
    pub(super) fn build(&mut self, site: Site, stairs: Option<Stairs>) -> usize {
        let plot = self.add_plot(site.footprint);
        self.add_link([site.parent, plot], site.ports, stairs);
        self.join(plot);
        plot
    }

    /// Lets others be built on to a plot that has a way to the start.
    pub(super) fn join(&mut self, plot: usize) {
        match self.layout.plots[plot].min().floor {
            floor if floor == self.floor => {
                self.here.push(plot);
                self.open.push(plot);
            }
            floor => self.by_floor[floor as usize].push(plot),
        }
    }

    pub(super) fn add_plot(&mut self, footprint: Footprint) -> usize {
        let plot = self.layout.plots.len();
        self.ground.take(&footprint, Some(plot));
        let above = footprint.at(footprint.min.neighbor(Direction::Up));
        let is_tall = footprint.cols.min(footprint.rows) >= 5
            && footprint.kind.is_none()
            && self.random.below(3) == 0
            // Stairs must still find a place on the floor above.
            && footprint.cols * footprint.rows * 8 < self.keep.floor_areas[footprint.min.floor as usize] as i32
            && self.ground.has_room_for(&above);
        if is_tall {
            self.ground.take(&above, None);
        }
        let asks_for_end =
            |kind: usize| kind == GOAL || self.config.kinds[kind].asked.is_dead_end();
        self.layout.plots.push(Plot {
            footprint,
            is_cave: self.is_cave,
            is_tall,
            is_end: footprint.kind.is_some_and(asks_for_end),
            motif: self.random.next(),
            links: SmallVec::new(),
        });
        plot
    }

    pub(super) fn add_link(&mut self, plots: [usize; 2], ports: [Port; 2], stairs: Option<Stairs>) {
        if stairs.is_none() && ports[0].out(1) != ports[1].cell {
            (self.ground).take(&Footprint::between(ports[0].out(1), ports[1].out(1)), None);
        }
        for plot in plots {
            self.layout.plots[plot].links.push(self.layout.links.len());
        }
        self.layout.links.push(Link {
            plots,
            ports,
            stairs,
        });
    }

    /// Links a plot with each `wanted` one that it faces on these sides, where a door sits best in both.
    pub(super) fn survey(
        &mut self,
        plot: usize,
        sides: &[Direction],
        wanted: impl Fn(usize) -> bool,
    ) {
        let footprint = self.layout.plots[plot].footprint;
        for &side in sides {
            let mut found = SmallVec::<[(usize, i32, [Port; 2]); 8]>::new();
            for along in 0..sizes::wall_length(&footprint, side) {
                found.extend(self.look_from(plot, sizes::port_at(&footprint, side, along)));
            }
            found.sort_by_key(|&(other, awkwardness, _)| (other, awkwardness));
            for (other, _, ports) in found {
                if wanted(other)
                    && self
                        .layout
                        .neighbors(plot)
                        .all(|(_, linked)| linked != other)
                {
                    self.add_link([plot, other], ports, None);
                }
            }
        }
    }

    /// The plot that a straight passage from `port` would lead to, how awkwardly, and by what ports.
    fn look_from(&self, plot: usize, port: Port) -> Option<(usize, i32, [Port; 2])> {
        let steps = (1..=LONGEST_GAP + 1).find(|&steps| !self.ground.is_free(port.out(steps)))?;
        let (cell, side) = (port.out(steps), port.side.opposite());
        let (other, ports) = (self.ground.plot_at(cell)?, [port, Port { cell, side }]);
        let mut awkwardness = steps;
        for (plot, port) in [plot, other].into_iter().zip(ports) {
            let Plot {
                footprint, is_cave, ..
            } = &self.layout.plots[plot];
            awkwardness += match self.config.template(footprint.kind) {
                None if *is_cave && steps > LONGEST_GAP => return None,
                None if *is_cave => -sizes::awkwardness(footprint, port),
                None => sizes::awkwardness(footprint, port),
                Some(drawing) => sizes::drawn_ports(footprint, drawing, port.side)
                    .contains(&port)
                    .then_some(0)?,
            };
        }
        Some((other, awkwardness, ports))
    }
}

/// Takes so many quarters off the top of a range of sizes.
fn squeezed((least, most): (i32, i32), quarters: usize) -> (i32, i32) {
    (least, most - (most - least) * quarters.min(4) as i32 / 4)
}
