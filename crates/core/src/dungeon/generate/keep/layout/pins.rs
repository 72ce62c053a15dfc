//! The plots that are not built on to another: the start, and pinned rooms.

use super::{
    builder::{Builder, MAX_TRIES},
    plot_grid::{FREE, RESERVED},
    plots::{Port, steps_between},
    sizes,
};
use crate::{
    dungeon::{Failure, Footprint, START},
    grid::{Cell, Direction},
};

impl Builder<'_> {
    /// Gives each pinned room its plot, and lists those that have yet to be joined to the start.
    pub(super) fn place_pins(&mut self) -> Result<Vec<usize>, Failure> {
        // Every pin gets its least room first, so that none grows over another.
        let mut pinned = Vec::new();
        for (kind, resolved) in self.config.kinds.iter().enumerate() {
            if let Some(pin) = resolved.asked.pin {
                let least = self.fit_pin(kind, pin, 4).ok_or(Failure::Pin(kind))?;
                self.grid.fill(&least, RESERVED);
                pinned.push((kind, least));
            }
        }
        let mut apart = Vec::new();
        for (kind, least) in pinned {
            self.grid.fill(&least, FREE);
            let footprint = self.fit_pin(kind, least.min, 0).unwrap_or(least);
            let plot = self.add_plot(footprint);
            match kind {
                START => self.join(plot),
                _ => apart.push(plot),
            }
        }
        Ok(apart)
    }

    fn fit_pin(&mut self, kind: usize, pin: Cell, shrink: usize) -> Option<Footprint> {
        (0..20).find_map(|nth| {
            let footprint = self.kind_shape(kind, shrink + nth / 4).at(pin);
            self.grid.has_room_for(&footprint).then_some(footprint)
        })
    }

    /// Puts a start that is not pinned towards the edge, so that the level leads away from it.
    pub(super) fn place_start(&mut self, floor: i32) -> Result<(), Failure> {
        if self.config.kinds[START].asked.pin.is_some() {
            return Ok(());
        }
        let (cols, rows) = (self.config.size.cols as i32, self.config.size.rows as i32);
        let mut places = Vec::new();
        for nth in 0..4 * MAX_TRIES {
            let shape = self.kind_shape(START, nth / 16);
            let col = self.random.between(0, (cols - shape.cols).max(0));
            let row = self.random.between(0, (rows - shape.rows).max(0));
            let place = shape.at(Cell::new(col, row, floor));
            places.extend(self.grid.has_room_for(&place).then_some(place));
            if places.len() == 3 {
                break;
            }
        }
        let middle = Cell::new(cols / 2, rows / 2, floor);
        let from_middle = |place: &Footprint| steps_between(place.center(), middle);
        let place = places.into_iter().max_by_key(from_middle);
        self.layout.start = self.add_plot(place.ok_or(Failure::Space(START, 0))?);
        self.reserved -= 1;
        self.join(self.layout.start);
        Ok(())
    }

    /// Puts a zone's first room against the outer wall, with a port that faces out near `aim`.
    pub(super) fn place_entry(&mut self, aim: Port) -> Result<(), Failure> {
        let (size, drawing) = (self.config.size, self.config.template(Some(START)));
        for nth in 0..MAX_TRIES {
            let shape = self.kind_shape(START, nth / 16);
            let Some(own) =
                sizes::any_port(&shape, drawing, aim.side, self.is_cave, &mut self.random)
            else {
                continue;
            };
            let col = (aim.cell.col - own.cell.col)
                .min(size.cols as i32 - shape.cols)
                .max(0);
            let row = (aim.cell.row - own.cell.row)
                .min(size.rows as i32 - shape.rows)
                .max(0);
            let (place, cell) = (
                shape.at(Cell::new(col, row, 0)),
                Cell::new(col + own.cell.col, row + own.cell.row, 0),
            );
            if self.grid.has_room_for(&place)
                && place.door_type(self.config, cell, aim.side).is_none()
            {
                (self.layout.start, self.layout.entry) =
                    (self.add_plot(place), Some(Port { cell, ..own }));
                self.reserved -= 1;
                self.join(self.layout.start);
                return Ok(());
            }
        }
        Err(Failure::Space(START, 0))
    }

    /// Builds a chain of rooms from a pinned one towards the nearest that is joined to the start.
    ///
    /// The first of them is of the reserved `kind`, if there is one.
    pub(super) fn join_pinned(
        &mut self,
        pinned: usize,
        mut kind: Option<usize>,
    ) -> Result<(), Failure> {
        let failure = Failure::Pin(self.layout.plots[pinned].footprint.kind.unwrap_or(START));
        let mut joined = self.here.clone();
        joined.retain(|&plot| !self.layout.plots[plot].is_end);
        joined.sort_unstable();
        let is_joined = |plot| joined.binary_search(&plot).is_ok();
        let mut chain = vec![pinned];
        loop {
            self.config.cancel.check()?;
            let tip = chain[chain.len() - 1];
            let from = self.layout.center(tip);
            let centers = joined.iter().map(|&plot| self.layout.center(plot));
            let nearest = centers.min_by_key(|&to| steps_between(from, to));
            let aim = nearest.ok_or(failure)?;
            if kind.is_none() {
                self.link_neighbors(tip, &Direction::HORIZONTAL, is_joined);
            }
            if self.layout.neighbors(tip).any(|(_, to)| is_joined(to)) {
                break;
            }
            let sites = (0..MAX_TRIES / 4).filter_map(|nth| {
                let shape = match kind {
                    Some(kind) => self.kind_shape(kind, nth % 5),
                    None => self.plain_shape(nth % 5),
                };
                self.try_site(tip, shape)
            });
            let site = sites.min_by_key(|site| steps_between(site.footprint.center(), aim));
            let site = site.ok_or(failure)?;
            let plot = self.add_plot(site.footprint);
            self.add_link([tip, plot], site.ports, None);
            self.reserved -= usize::from(kind.take().is_some());
            chain.push(plot);
        }
        chain.into_iter().rev().for_each(|plot| self.join(plot));
        Ok(())
    }
}
