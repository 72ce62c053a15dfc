//! Builds one plot on to another, and finds the links between those that came to lie near.

use smallvec::SmallVec;

use super::{
    plot_grid::{PlotGrid, RESERVED},
    plots::{Layout, Link, Plot, Port, steps_between},
    sizes,
};
use crate::{
    dungeon::{Footprint, GOAL, ResolvedConfig},
    generate::random::{Share, Stream},
    grid::{Cell, Direction, Stairs},
};

/// The most cells of passage between two plots.
const LONGEST_GAP: i32 = 3;
/// A plot counts as built round once this many tries in a row have failed.
const TRIES: usize = 10;
/// How many places are tried for a room that must have one.
pub(super) const MAX_TRIES: usize = 240;

pub(super) struct Builder<'a> {
    pub(super) config: &'a ResolvedConfig,
    pub(super) random: Stream,
    pub(super) grid: PlotGrid,
    pub(super) layout: Layout,
    /// The plots of each floor that are joined to the start, but for the current floor's.
    by_floor: Vec<Vec<usize>>,
    floor: i32,
    /// Those of the current floor.
    pub(super) here: Vec<usize>,
    /// Those of them that may have room beside them.
    open: Vec<usize>,
    /// How many of them, from the first, have no way out by a tunnel.
    pub(super) tunnels_tried: usize,
    /// How many plots the floors before it have.
    pub(super) earlier: usize,
    /// How many plots must still come: shaped rooms, the ends, and the first of each floor.
    pub(super) reserved: usize,
    /// Whether new plots are for caves.
    pub(super) is_cave: bool,
    /// Whether those that stairs lead to are.
    pub(super) next_is_cave: bool,
    /// Whether the goal waits for the other rooms, and those are smaller.
    pub(super) is_cramped: bool,
    /// Drawn once per level: how often rooms have a passage between them, and come in pairs.
    passages: Share,
    pairs: Share,
    /// How much every plain room shrinks, if the settings ask for many.
    shrink_level: usize,
}

/// A place for a new plot, and its link with an older one.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) footprint: Footprint,
    parent: usize,
    /// The older plot's port, and the new one's.
    pub(super) ports: [Port; 2],
}

impl<'a> Builder<'a> {
    pub(super) fn new(config: &'a ResolvedConfig, mut random: Stream) -> Self {
        let mut percent =
            |from: u32, span| Share((from + random.below(span) as u32) * Share::ONE / 100);
        Self {
            passages: percent(15, 45),
            pairs: percent(30, 70),
            shrink_level: config.keep.shrink_level(config.rooms),
            config,
            random,
            grid: PlotGrid::new(config.size, &config.keep.masked),
            layout: Layout::default(),
            by_floor: vec![Vec::new(); config.size.floors as usize],
            floor: -1,
            here: Vec::new(),
            open: Vec::new(),
            tunnels_tried: 0,
            earlier: 0,
            reserved: 0,
            is_cave: false,
            next_is_cave: false,
            is_cramped: false,
        }
    }

    pub(super) fn finish(self) -> Layout {
        Layout {
            grid: self.grid,
            ..self.layout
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
        self.tunnels_tried = 0;
    }

    /// How many more plots there may be, besides the reserved ones.
    pub(super) fn spare(&self) -> usize {
        (self.config.rooms).saturating_sub(self.layout.plots.len() + self.reserved)
    }

    /// Adds a plain room somewhere on this floor, and often its mirror image.
    pub(super) fn add_plain(&mut self) -> bool {
        let Some(site) = self.next_site(TRIES, |this, nth| this.plain_shape(nth * 4 / TRIES))
        else {
            return self.config.keep.has_mask && self.tunnel_out();
        };
        let plot = self.build(site, None);
        if !self.is_cave && self.random.chance(self.pairs) {
            let across = self.random.below(2) == 0;
            let mut twins = [across, !across].into_iter();
            if let Some(twin) = twins.find_map(|across| self.mirror(site, across))
                && self.spare() > 0
            {
                let twin = self.build(twin, None);
                self.layout.plots[twin].shape_seed = self.layout.plots[plot].shape_seed;
            }
        }
        true
    }

    /// Adds a room of the least size to a floor that was thought full.
    pub(super) fn add_smallest(&mut self) -> bool {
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

    /// Adds a reserved room of a kind, on to `parent` or else at the far side of what is built.
    pub(super) fn add_kind(&mut self, kind: usize, parent: Option<usize>) -> Option<usize> {
        let mut sites = SmallVec::<[Site; 8]>::new();
        let choices = if kind == GOAL { 8 } else { 2 };
        for nth in 0..MAX_TRIES {
            let shape = self.kind_shape(kind, nth * 5 / MAX_TRIES);
            // A doorway that has a type is used if it can be, so those places are tried first.
            let typed =
                parent.or_else(|| (nth < MAX_TRIES * 3 / 4).then(|| self.plot_of_type(kind))?);
            let parent = typed.unwrap_or_else(|| self.recent_plot(nth));
            sites.extend(self.try_site(parent, shape));
            if sites.len() == choices || !sites.is_empty() && nth >= MAX_TRIES / 4 {
                break;
            }
        }
        let first = self.layout.center(self.here[0]);
        let farthest = |site: &Site| steps_between(site.footprint.center(), first);
        let plot = self.build(sites.into_iter().max_by_key(farthest)?, None);
        self.reserved -= 1;
        Some(plot)
    }

    /// A plot of this floor: one of the newest at first, and any as the tries go by.
    pub(super) fn recent_plot(&mut self, nth_try: usize) -> usize {
        let count = self.here.len();
        let choices = (4 + count * nth_try / (MAX_TRIES / 2)).min(count);
        self.here[count - 1 - self.random.below(choices)]
    }

    /// A size for a plain room. `shrink` takes it from any, at 0, to the least, at 4.
    pub(super) fn plain_shape(&mut self, shrink: usize) -> Footprint {
        let sizes = self.config.keep.sizes(self.is_cave);
        let shrink = shrink.saturating_sub(1) * 4 / 3;
        let sizes = shrunk(
            sizes,
            shrink.max(self.shrink_level + 2 * usize::from(self.is_cramped)),
        );
        match self.is_cave {
            true => sizes::rectangle(sizes, &mut self.random),
            false => sizes::any_room(sizes, &mut self.random),
        }
    }

    pub(super) fn kind_shape(&mut self, kind: usize, shrink: usize) -> Footprint {
        let resolved = &self.config.kinds[kind];
        let shape = if let Some(drawing) = &resolved.drawing {
            Footprint::from_template(drawing, &mut self.random)
        } else if resolved.asked.sizes.is_some() {
            sizes::rectangle(shrunk(resolved.sizes, shrink), &mut self.random)
        } else if kind == GOAL && shrink < 2 {
            let (least, most) = self.config.keep.sizes(self.is_cave);
            sizes::rectangle((most - (most - least) * 2 / 5, most), &mut self.random)
        } else {
            self.plain_shape(shrink)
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
        self.fit_to(parent, port, gap, shape)
    }

    /// A port of `plot` with free ground outside, unless nothing may be built on to it.
    pub(super) fn any_port(&mut self, plot: usize) -> Option<Port> {
        let plot = &self.layout.plots[plot];
        let side = Direction::HORIZONTAL[self.random.below(4)];
        let (footprint, drawing) = (&plot.footprint, self.config.template(plot.footprint.kind));
        let port = sizes::any_port(footprint, drawing, side, plot.is_cave, &mut self.random)?;
        ((!plot.is_end || plot.links.is_empty()) && self.grid.is_free(port.out(1))).then_some(port)
    }

    /// Moves `shape` so that a port of its own faces `port` across `gap` cells, if all is free.
    pub(super) fn fit_to(
        &mut self,
        parent: usize,
        port: Port,
        gap: i32,
        shape: Footprint,
    ) -> Option<Site> {
        let (side, drawing) = (port.side.opposite(), self.config.template(shape.kind));
        let own = sizes::any_port(&shape, drawing, side, self.is_cave, &mut self.random)?.cell;
        let cell = port.out(gap + 1);
        let min = Cell::new(cell.col - own.col, cell.row - own.row, cell.floor);
        let site = Site {
            footprint: shape.at(min),
            parent,
            ports: [port, Port { cell, side }],
        };
        let is_match =
            self.door_type(parent, port) == site.footprint.door_type(self.config, cell, side);
        self.if_free(site).filter(|_| is_match)
    }

    pub(super) fn door_type(&self, plot: usize, port: Port) -> Option<&'a str> {
        (self.layout.plots[plot].footprint).door_type(self.config, port.cell, port.side)
    }

    /// Whether a plot has a doorway of the same type as one of a kind.
    pub(super) fn shares_type(&self, plot: usize, kind: usize) -> bool {
        let types = |kind: usize| self.config.kinds[kind].door_types.iter().map(|it| &it.1);
        let own = self.layout.plots[plot]
            .footprint
            .kind
            .into_iter()
            .flat_map(types);
        { own }.any(|it| types(kind).any(|other| other == it))
    }

    /// A plot of this floor that has a doorway of the same type as a kind has, if there is one.
    fn plot_of_type(&mut self, kind: usize) -> Option<usize> {
        let all = (self.here.iter()).take_while(|_| !self.config.kinds[kind].door_types.is_empty());
        let found = Vec::from_iter(all.filter(|&&plot| self.shares_type(plot, kind)));
        (!found.is_empty()).then(|| *found[self.random.below(found.len())])
    }

    /// Returns `site` if its plot and the passage to it are free.
    fn if_free(&self, site: Site) -> Option<Site> {
        let [from, to] = site.ports;
        let mut passage = (1..steps_between(from.cell, to.cell) as i32).map(|step| from.out(step));
        let is_free = passage.all(|cell| self.grid.is_free(cell));
        (is_free && self.grid.has_room_for(&site.footprint)).then_some(site)
    }

    /// The same site on the other half of its parent, if that is free.
    fn mirror(&self, mut site: Site, across: bool) -> Option<Site> {
        let parent = self.layout.plots[site.parent].footprint;
        let (min, max) = (parent.min, parent.max());
        let flip = |cell: Cell| match across {
            true => Cell::new(min.col + max.col - cell.col, cell.row, cell.floor),
            false => Cell::new(cell.col, min.row + max.row - cell.row, cell.floor),
        };
        for port in &mut site.ports {
            port.cell = flip(port.cell);
            if across == matches!(port.side, Direction::East | Direction::West) {
                port.side = port.side.opposite();
            }
        }
        site.footprint = Footprint::between(flip(site.footprint.min), flip(site.footprint.max()));
        (self.if_free(site)).filter(|_| self.config.template(parent.kind).is_none())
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
        match self.layout.plots[plot].footprint.min.floor {
            floor if floor == self.floor => {
                self.here.push(plot);
                self.open.push(plot);
            }
            floor => self.by_floor[floor as usize].push(plot),
        }
    }

    pub(super) fn add_plot(&mut self, footprint: Footprint) -> usize {
        let plot = self.layout.plots.len();
        self.grid.fill(&footprint, plot as u32);
        let above = footprint.at(footprint.min.neighbor(Direction::Up));
        let floor_area = self.config.keep.floor_areas[footprint.min.floor as usize] as i32;
        let is_tall = footprint.cols.min(footprint.rows) >= 5
            && footprint.kind.is_none()
            && self.random.below(3) == 0
            // Stairs must still find a place on the floor above.
            && footprint.area() * 8 < floor_area
            && self.grid.has_room_for(&above);
        if is_tall {
            self.grid.fill(&above, RESERVED);
        }
        let asks_for_end =
            |kind: usize| kind == GOAL || self.config.kinds[kind].asked.is_dead_end();
        self.layout.plots.push(Plot {
            footprint,
            is_cave: self.is_cave,
            is_tall,
            is_end: footprint.kind.is_some_and(asks_for_end),
            shape_seed: self.random.next(),
            links: SmallVec::new(),
        });
        plot
    }

    pub(super) fn add_link(&mut self, plots: [usize; 2], ports: [Port; 2], stairs: Option<Stairs>) {
        if stairs.is_none() && ports[0].out(1) != ports[1].cell {
            (self.grid).fill(
                &Footprint::between(ports[0].out(1), ports[1].out(1)),
                RESERVED,
            );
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

    /// Links a plot with each `wanted` one that it faces on these sides, at the cheapest ports.
    pub(super) fn link_neighbors(
        &mut self,
        plot: usize,
        sides: &[Direction],
        wanted: impl Fn(usize) -> bool,
    ) {
        let footprint = self.layout.plots[plot].footprint;
        for &side in sides {
            let ports = sizes::wall_ports(footprint, side);
            let facing = ports.filter_map(|port| self.find_facing(plot, port));
            let mut found: SmallVec<[_; 8]> = facing.collect();
            found.sort_by_key(|&(other, door_cost, _)| (other, door_cost));
            for (other, _, ports) in found {
                let is_new = self.layout.neighbors(plot).all(|(_, to)| to != other);
                if is_new && wanted(other) {
                    self.add_link([plot, other], ports, None);
                }
            }
        }
    }

    /// The plot that a straight passage from `port` would lead to, its cost, and the two ports.
    fn find_facing(&self, plot: usize, port: Port) -> Option<(usize, i32, [Port; 2])> {
        let steps = (1..=LONGEST_GAP + 1).find(|&steps| !self.grid.is_free(port.out(steps)))?;
        let (cell, side) = (port.out(steps), port.side.opposite());
        let (other, ports) = (self.grid.plot_at(cell)?, [port, Port { cell, side }]);
        let mut door_cost =
            (self.door_type(plot, port) == self.door_type(other, ports[1])).then_some(steps)?;
        for (plot, port) in [plot, other].into_iter().zip(ports) {
            let plot = &self.layout.plots[plot];
            let footprint = &plot.footprint;
            door_cost += match self.config.template(footprint.kind) {
                None if plot.is_cave && steps > LONGEST_GAP => return None,
                None if plot.is_cave => -sizes::door_cost(footprint, port),
                None => sizes::door_cost(footprint, port),
                Some(drawing) => sizes::drawn_ports(footprint, drawing, port.side)
                    .contains(&port)
                    .then_some(0)?,
            };
        }
        Some((other, door_cost, ports))
    }
}

/// Takes so many quarters off the top of a range of sizes.
fn shrunk((least, most): (i32, i32), quarters: usize) -> (i32, i32) {
    (least, most - (most - least) * quarters.min(4) as i32 / 4)
}
