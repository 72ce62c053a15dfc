//! How much the tiles on a lattice look like a maze.

use crate::format::{Tiles, area};

pub(super) struct Stats {
    /// The cells that are not solid.
    pub(super) cells: usize,
    pub(super) regions: usize,
    /// The share of the cells that are outside the largest region.
    cut_off: f64,
    /// The share of the inner posts that no wall meets.
    pub(super) bare_posts: f64,
    /// The share of the cells that are solid.
    pub(super) solid: f64,
    pub(super) loops: usize,
    pub(super) gaps: usize,
    /// The sides of cells along the border.
    pub(super) perimeter: usize,
    /// The walls that stand across the ring of outermost cells.
    walls_in_ring: usize,
}

impl Stats {
    pub(super) fn of(tiles: &Tiles) -> Self {
        let (width, height) = (tiles.width, tiles.height);
        let is_open = |at| !tiles.get(at).is_wall();
        let (mut cells, mut passages, mut posts, mut bare, mut walls_in_ring) = (0, 0, 0, 0, 0);
        for at @ [x, y] in area::points([1..width - 1, 1..height - 1]) {
            match (x % 2, y % 2) {
                (1, 1) => cells += usize::from(is_open(at)),
                (0, 0) => {
                    let open = tiles.around(at).filter(|&it| is_open(it)).count();
                    posts += usize::from(open > 0);
                    bare += usize::from(open == 4);
                }
                _ if is_open(at) => passages += 1,
                _ if x.min(y) == 1 || x == width - 2 || y == height - 2 => walls_in_ring += 1,
                _ => {}
            }
        }
        let (mut regions, mut largest, mut all) = (0, 0, 0);
        for blob in tiles.bitmap(|tile| !tile.is_wall()).blobs(1) {
            (regions, largest, all) = (regions + 1, blob.pixels.max(largest), all + blob.pixels);
        }
        Self {
            cells,
            regions,
            cut_off: (all - largest) as f64 / all.max(1) as f64,
            bare_posts: bare as f64 / posts.max(1) as f64,
            solid: 1.0 - cells as f64 / (width / 2 * (height / 2)) as f64,
            loops: (passages + regions).saturating_sub(cells),
            gaps: tiles.gaps().count(),
            perimeter: width + height - 2,
            walls_in_ring,
        }
    }

    /// Whether one wall more or less, or the other shade, would make it a worse maze.
    pub(super) fn is_perfect(&self) -> bool {
        self.regions == 1 && self.loops == 0 && self.gaps <= 2
    }

    /// Whether it is in pieces that each open to the outside, as the walls of a maze would be.
    pub(super) fn looks_inverted(&self) -> bool {
        self.regions > 1 && self.gaps > 2 || self.penalty() > 0.45
    }

    /// Whether a corridor runs all the way round.
    pub(super) fn has_ring(&self) -> bool {
        self.walls_in_ring <= if self.perimeter >= 24 { 2 } else { 0 }
    }

    /// 0 for a perfect maze, and near 1 for what is nothing like one.
    ///
    /// A maze with wall and way swapped is on a lattice too. It has many gaps and regions, or
    /// else a corridor all the way round, which is the true maze's outer wall.
    pub(super) fn penalty(&self) -> f64 {
        f64::from(self.regions > 1) * (0.1 + 0.3 * self.cut_off)
            + 0.5 * self.bare_posts
            + 0.3 * self.solid
            + 0.02 * (self.loops as f64 / self.cells.max(1) as f64).min(1.0)
            + (2.0 * self.gaps.saturating_sub(2) as f64 / self.perimeter as f64).min(0.4)
            + if self.has_ring() { 0.15 } else { 0.0 }
    }
}
