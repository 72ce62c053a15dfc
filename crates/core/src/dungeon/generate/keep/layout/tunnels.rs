//! Passages through the necks of a mask, where no room fits.

use super::{
    builder::{Builder, Site},
    sizes,
};
use crate::grid::{Cell, Direction};

impl Builder<'_> {
    /// Adds a plain room beyond a neck, by a straight passage, on a floor that seemed full.
    ///
    /// A plot that leads nowhere is never tried again, so the time stays linear.
    pub(super) fn tunnel_out(&mut self) -> bool {
        while self.tunnels_tried < self.here.len() && !self.config.cancel.is_set() {
            if let Some(site) = self.site_by_tunnel(self.here[self.tunnels_tried]) {
                self.build(site, None);
                return true;
            }
            self.tunnels_tried += 1;
        }
        false
    }

    fn site_by_tunnel(&mut self, parent: usize) -> Option<Site> {
        let plot = &self.layout.plots[parent];
        let footprint = plot.footprint;
        if plot.is_end {
            return None;
        }
        for side in Direction::HORIZONTAL {
            let ports = match self.config.template(footprint.kind) {
                Some(drawing) => sizes::drawn_ports(&footprint, drawing, side),
                None => sizes::wall_ports(footprint, side).collect(),
            };
            for port in ports {
                let mut has_passed_neck = false;
                for gap in 0.. {
                    let cell = port.out(gap + 1);
                    if !self.grid.is_free(cell) {
                        break;
                    }
                    let is_neck = self.is_neck(cell, side);
                    has_passed_neck |= is_neck;
                    if is_neck || !has_passed_neck {
                        continue;
                    }
                    let shape = self.plain_shape(3);
                    if let Some(site) = self.fit_to(parent, port, gap, shape) {
                        return Some(site);
                    }
                }
            }
        }
        None
    }

    /// Whether the mask is narrower at a cell than the largest rooms, across a way through it.
    fn is_neck(&self, cell: Cell, along: Direction) -> bool {
        let (size, (_, most)) = (self.config.size, self.config.keep.sizes(self.is_cave));
        let across = Direction::HORIZONTAL[(along as usize + 1) % 4];
        let is_part =
            |cell: &Cell| size.contains(*cell) && !self.config.keep.masked.get(size.index(*cell));
        let reach = |sign: i32| {
            let cells = (1..most).map(|steps| cell.moved(across, sign * steps));
            cells.take_while(is_part).count() as i32
        };
        reach(-1) + 1 + reach(1) < most
    }
}
