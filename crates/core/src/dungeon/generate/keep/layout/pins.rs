//! The plots that are not built on to another: the start, and pinned rooms.

use super::{
    builder::{Builder, PATIENCE},
    plots::steps_between,
};
use crate::{
    dungeon::{
        START,
        generate::{failure::Failure, footprint::Footprint},
    },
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
                self.ground.take(&least, None);
                pinned.push((kind, least));
            }
        }
        let mut apart = Vec::new();
        for (kind, least) in pinned {
            self.ground.release(&least);
            let footprint = self.fit_pin(kind, least.min, 0).unwrap_or(least);
            let plot = self.add_plot(footprint);
            if kind == START {
                self.join(plot);
            } else {
                apart.push(plot);
            }
        }
        Ok(apart)
    }

    fn fit_pin(&mut self, kind: usize, pin: Cell, squeeze: usize) -> Option<Footprint> {
        (0..20).find_map(|nth| {
            let footprint = self.kind_shape(kind, squeeze + nth / 4).at(pin);
            self.ground.has_room_for(&footprint).then_some(footprint)
        })
    }

    /// Puts a start that is not pinned towards the edge, so that the level leads away from it.
    pub(super) fn place_start(&mut self, floor: i32) -> Result<(), Failure> {
        if self.config.kinds[START].asked.pin.is_some() {
            return Ok(());
        }
        let (cols, rows) = (self.config.size.cols as i32, self.config.size.rows as i32);
        let mut places = Vec::new();
        for nth in 0..4 * PATIENCE {
            let shape = self.kind_shape(START, nth / 16);
            let mut draw = |room: i32| self.random.below(room.max(0) as usize + 1) as i32;
            let place = shape.at(Cell::new(
                draw(cols - shape.cols),
                draw(rows - shape.rows),
                floor,
            ));
            places.extend(self.ground.has_room_for(&place).then_some(place));
            if places.len() == 3 {
                break;
            }
        }
        let middle = Cell::new(cols / 2, rows / 2, floor);
        let place = places
            .into_iter()
            .max_by_key(|place| steps_between(place.center(), middle));
        let (kind, fit) = (START, 0);
        self.layout.start = self.add_plot(place.ok_or(Failure::Space { kind, fit })?);
        self.promised -= 1;
        self.join(self.layout.start);
        Ok(())
    }

    /// Builds a string of rooms from a pinned one towards the nearest that is joined to the start.
    ///
    /// The first of them is of the promised `kind`, if there is one.
    pub(super) fn join_pinned(
        &mut self,
        pinned: usize,
        mut kind: Option<usize>,
    ) -> Result<(), Failure> {
        let failure = Failure::Pin(self.layout.plots[pinned].footprint.kind.unwrap_or(START));
        let center = |this: &Self, plot: usize| this.layout.plots[plot].footprint.center();
        let mut joined = self.here.clone();
        joined.retain(|&plot| !self.layout.plots[plot].is_end);
        joined.sort_unstable();
        let is_joined = |plot| joined.binary_search(&plot).is_ok();
        let mut string = vec![pinned];
        loop {
            self.config.cancel.check()?;
            let tip = string[string.len() - 1];
            let from = center(self, tip);
            let nearest = joined.iter().map(|&plot| center(self, plot));
            let aim = nearest
                .min_by_key(|&to| steps_between(from, to))
                .ok_or(failure)?;
            self.survey(tip, &Direction::HORIZONTAL, |other| {
                kind.is_none() && is_joined(other)
            });
            if self
                .layout
                .neighbors(tip)
                .any(|(_, other)| is_joined(other))
            {
                break;
            }
            let sites = (0..PATIENCE / 4).filter_map(|nth| {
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
            self.promised -= usize::from(kind.take().is_some());
            string.push(plot);
        }
        string.into_iter().rev().for_each(|plot| self.join(plot));
        Ok(())
    }
}
