//! Joins the tiles of a chunk's walls into straight runs, a line of tiles at a time.

use bevy_math::{IRect, IVec2};

use super::tile::{LINES, TileSet};

/// The tiles of a line that lie between two posts. A chunk's lines begin with a post.
const BETWEEN_POSTS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

pub(super) struct Runs<'a> {
    tiles: &'a TileSet,
    /// The tiles that go on with a run from the west.
    eastward: [u64; LINES],
    /// The tiles that go on with a run from the north.
    southward: [u64; LINES],
}

impl<'a> Runs<'a> {
    /// With `apart`, each tile is a run of its own.
    pub(super) fn new(tiles: &'a TileSet, apart: bool) -> Self {
        let (mut eastward, mut southward) = ([0; LINES], [0; LINES]);
        let line = |z: usize| tiles.lines.get(z).copied().unwrap_or(0);
        let mut last_down = 0;
        for z in (0..LINES).filter(|_| !apart) {
            let (west, east) = (line(z) << 1, line(z) >> 1);
            let (north, south) = (line(z.wrapping_sub(1)), line(z + 1));
            // A post goes to the line with more walls at it, and on a tie to that from west to east.
            let more_down = (north | south) & !(west | east) | north & south & !(west & east);
            let posts_across = if z % 2 == 0 { !more_down } else { 0 };
            let across = line(z) & (BETWEEN_POSTS | posts_across);
            let down = line(z) & !across;
            (eastward[z], southward[z]) = (across & across << 1, down & last_down);
            last_down = down;
        }
        Self {
            tiles,
            eastward,
            southward,
        }
    }

    /// The first tile of each run.
    pub(super) fn starts(&self) -> TileSet {
        let first = |z: usize| self.tiles.lines[z] & !self.eastward[z] & !self.southward[z];
        TileSet {
            origin: self.tiles.origin,
            lines: std::array::from_fn(first),
        }
    }

    pub(super) fn starting_at(&self, first: IVec2) -> IRect {
        let [x, y] = (first - self.tiles.origin).to_array().map(|it| it as usize);
        let east = (self.eastward[y] >> (x + 1)).trailing_ones();
        let below = self.southward[y + 1..].iter();
        let south = below.take_while(|&&line| line >> x & 1 == 1).count();
        IRect {
            min: first,
            max: first + IVec2::new(east as i32, south as i32),
        }
    }
}
