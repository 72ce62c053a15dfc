//! Tiles that know where they lie in a picture.

use derive_more::Deref;

use crate::format::{Area, Tile, Tiles};

#[derive(Deref)]
pub(super) struct Sheet {
    #[deref]
    pub(super) tiles: Tiles,
    /// The boundaries of the columns and of the rows, in pixels.
    pub(super) cuts: [Vec<f64>; 2],
    /// The cells behind the openings of an outer wall that is not on the border, in reading order.
    pub(super) openings: Vec<[usize; 2]>,
}

impl Sheet {
    fn new(tiles: Tiles, cuts: [Vec<f64>; 2]) -> Self {
        Self {
            tiles,
            cuts,
            openings: Vec::new(),
        }
    }

    /// Tiles that are squares of `scale` pixels, and fill an area of the picture.
    pub(super) fn of_squares(tiles: Tiles, area: Area, scale: usize) -> Self {
        let cuts = area.map(|it| (it.start..=it.end).step_by(scale));
        Self::new(tiles, cuts.map(|it| it.map(|cut| cut as f64).collect()))
    }

    pub(super) fn from_fn(cuts: [Vec<f64>; 2], tile: impl FnMut(usize, usize) -> Tile) -> Self {
        let size = [0, 1].map(|axis| cuts[axis].len() - 1);
        Self::new(Tiles::from_fn(size, tile), cuts)
    }

    /// Whether a tile is wall, given its place on one axis and then on the other.
    pub(super) fn is_wall_at(&self, axis: usize, line: usize, along: usize) -> bool {
        self.get([[line, along], [along, line]][axis]).is_wall()
    }

    pub(super) fn cropped(&self, [xs, ys]: &Area) -> Self {
        let cuts = [(0, xs), (1, ys)].map(|(i, kept)| self.cuts[i][kept.start..=kept.end].to_vec());
        Self::from_fn(cuts, |x, y| self.get([xs.start + x, ys.start + y]))
    }

    /// The pixels that an area of tiles covers.
    pub(super) fn pixels(&self, tiles: Area) -> Area {
        let pixel = |axis: usize, cut: usize| self.cuts[axis][cut].round() as usize;
        [0, 1].map(|axis| pixel(axis, tiles[axis].start)..pixel(axis, tiles[axis].end))
    }

    /// The pixel at a share of the way through a column or a row.
    pub(super) fn pixel(&self, axis: usize, tile: usize, share: f64) -> usize {
        let cuts = &self.cuts[axis];
        (cuts[tile] + share * (cuts[tile + 1] - cuts[tile])) as usize
    }
}
