//! Plots, and the links that could be dug between them.

use bevy_math::IVec2;
use smallvec::SmallVec;

use super::{plot_grid::PlotGrid, sizes};
use crate::{
    dungeon::{Footprint, ResolvedConfig},
    grid::{Cell, Direction, Stairs},
};

#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) plots: Vec<Plot>,
    pub(crate) links: Vec<Link>,
    pub(crate) start: usize,
    pub(crate) goal: usize,
    pub(crate) flaws: usize,
    /// The port of the start by which a zone is entered.
    pub(crate) entry: Option<Port>,
    pub(super) grid: PlotGrid,
}

/// The rectangle that one room may fill.
pub(crate) struct Plot {
    pub(crate) footprint: Footprint,
    pub(crate) is_cave: bool,
    pub(crate) is_tall: bool,
    /// Nothing lies beyond it: the other plots are in one piece without it.
    pub(crate) is_end: bool,
    /// Picks its room's outline. Plots that mirror each other have the same.
    pub(crate) shape_seed: u64,
    pub(crate) links: SmallVec<[usize; 8]>,
}

/// A cell at the edge of a plot, and its side that faces out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Port {
    pub(crate) cell: Cell,
    pub(crate) side: Direction,
}

/// A shared wall, a straight passage or a flight. No two have a cell in common.
pub(crate) struct Link {
    pub(crate) plots: [usize; 2],
    pub(crate) ports: [Port; 2],
    pub(crate) stairs: Option<Stairs>,
}

impl Layout {
    /// Each link of a plot, and the plot at its other end.
    pub(crate) fn neighbors(&self, plot: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        (self.plots[plot].links.iter()).map(move |&link| (link, self.links[link].other(plot)))
    }

    pub(crate) fn center(&self, plot: usize) -> Cell {
        self.plots[plot].footprint.center()
    }

    /// Moves all of it to the east and the south.
    pub(crate) fn shift(&mut self, by: IVec2) {
        let plots = self.plots.iter_mut().map(|it| &mut it.footprint.min);
        let links = self.links.iter_mut().flat_map(|it| {
            (it.ports.iter_mut().map(|it| &mut it.cell))
                .chain(it.stairs.as_mut().map(|it| &mut it.foot))
        });
        let others = self
            .entry
            .iter_mut()
            .map(|it| &mut it.cell)
            .chain([&mut self.grid.origin]);
        for cell in plots.chain(links).chain(others) {
            (cell.col, cell.row) = (cell.col + by.x, cell.row + by.y);
        }
    }

    /// Whether no plot or link has a cell of its area.
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.grid.is_free(cell)
    }

    /// The plot that has a port, and how poor a place for a door that is, unless it can have none.
    pub(crate) fn door_cost(&self, config: &ResolvedConfig, port: Port) -> Option<(usize, i32)> {
        let plot = self.grid.plot_at(port.cell)?;
        let (footprint, is_cave) = (&self.plots[plot].footprint, self.plots[plot].is_cave);
        let cost = match config.template(footprint.kind) {
            None if is_cave => 0,
            None => sizes::door_cost(footprint, port),
            Some(drawing) => sizes::drawn_ports(footprint, drawing, port.side)
                .contains(&port)
                .then_some(0)?,
        };
        (footprint.door_type(config, port.cell, port.side).is_none()).then_some((plot, cost))
    }
}

impl Port {
    /// The cell so many steps out from it.
    pub(crate) fn out(self, steps: i32) -> Cell {
        self.cell.moved(self.side, steps)
    }
}

impl Link {
    /// Which of its ends lies in `plot`.
    pub(crate) fn end(&self, plot: usize) -> usize {
        usize::from(self.plots[1] == plot)
    }

    pub(crate) fn other(&self, plot: usize) -> usize {
        self.plots[1 - self.end(plot)]
    }

    pub(crate) fn port(&self, plot: usize) -> Port {
        self.ports[self.end(plot)]
    }

    /// The steps from one port to the other.
    pub(crate) fn steps(&self) -> u32 {
        let straight = steps_between(self.ports[0].cell, self.ports[1].cell);
        self.stairs.map_or(straight, |stairs| stairs.length + 4)
    }
}

/// The steps between two cells of one floor if nothing is in the way: no walk takes fewer.
pub(crate) fn steps_between(a: Cell, b: Cell) -> u32 {
    a.col.abs_diff(b.col) + a.row.abs_diff(b.row)
}
