//! The margin and the whole-number scale of a picture with sharp edges.

use std::ops::Range;

use crate::format::{Tile, Tiles, gcd};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) xs: Range<usize>,
    pub(super) ys: Range<usize>,
    /// The pixels along a tile.
    pub(super) scale: usize,
}

/// Whether a reader would take every tile as it is, finding no margin and no scale.
pub(in crate::format) fn is_bare(sheet: &Tiles) -> bool {
    let frame = Frame::find(sheet);
    sheet.tiles.contains(&Tile::Wall) && frame.is_all_of(sheet)
}

impl Frame {
    pub(super) fn find(picture: &Tiles) -> Self {
        // What lies round scattered obstacles is open ground. Only a wall has a margin.
        let frame = Self::around(picture, true)
            .filter(|frame| frame.is_walled(picture))
            .unwrap_or_else(|| Self::inset(picture, 0));
        if frame.xs.len() == picture.width && frame.ys.len() == picture.height {
            return frame.or_inside_dark_margin(picture);
        }
        frame
    }

    /// A dark margin merges with the outer wall, so only the lattice can tell where it ends.
    fn or_inside_dark_margin(self, picture: &Tiles) -> Self {
        let Some(ways) = Self::around(picture, false) else {
            return self;
        };
        let inset = (ways.xs.start.min(picture.width - ways.xs.end))
            .min(ways.ys.start.min(picture.height - ways.ys.end));
        let fits = |frame: &Self| frame.sampled(picture).is_on_lattice();
        if inset == 0 || fits(&self) {
            return self;
        }
        // The outermost ways are gaps in the wall, or lie a tile inside it.
        let frames = [inset, inset.saturating_sub(ways.scale)].map(|it| Self::inset(picture, it));
        frames.into_iter().find(fits).unwrap_or(self)
    }

    fn inset(picture: &Tiles, margin: usize) -> Self {
        let [xs, ys] = picture.size().map(|length| margin..length - margin);
        Self::new(picture, xs, ys)
    }

    /// The smallest frame round all walls, or round all ways.
    fn around(picture: &Tiles, walls: bool) -> Option<Self> {
        let wanted = |tile: &Tile| tile.is_wall() == walls;
        let top = picture.lines().position(|line| line.iter().any(wanted))?;
        let bottom = picture.lines().rposition(|line| line.iter().any(wanted))?;
        let lines = || picture.lines().take(bottom + 1).skip(top);
        let left = lines().filter_map(|l| l.iter().position(wanted)).min()?;
        let right = lines().filter_map(|l| l.iter().rposition(wanted)).max()?;
        Some(Self::new(picture, left..right + 1, top..bottom + 1))
    }

    /// The scale is the largest number that divides the place of every edge.
    fn new(picture: &Tiles, xs: Range<usize>, ys: Range<usize>) -> Self {
        let mut scale = gcd(xs.len(), ys.len());
        let mut above: &[Tile] = &[];
        for (y, line) in picture.lines().take(ys.end).skip(ys.start).enumerate() {
            let line = &line[xs.clone()];
            if scale == 1 {
                break;
            } else if line == above {
                continue;
            }
            let differs = |(a, b): (&Tile, &Tile)| a.is_wall() != b.is_wall();
            if line.iter().zip(above).any(differs) {
                scale = gcd(scale, y);
            }
            for (x, pair) in (1..).zip(line.iter().zip(&line[1..])) {
                if differs(pair) {
                    scale = gcd(x, scale);
                }
            }
            above = line;
        }
        Self { xs, ys, scale }
    }

    /// Whether most of the frame's rim is wall.
    fn is_walled(&self, picture: &Tiles) -> bool {
        let (xs, ys) = (&self.xs, &self.ys);
        let across = xs.clone().flat_map(|x| [(x, ys.start), (x, ys.end - 1)]);
        let down = ys.clone().flat_map(|y| [(xs.start, y), (xs.end - 1, y)]);
        let is_wall = |&(x, y): &(usize, usize)| picture.tiles[y * picture.width + x].is_wall();
        across.chain(down).filter(is_wall).count() > xs.len() + ys.len()
    }

    fn is_all_of(&self, picture: &Tiles) -> bool {
        self.scale == 1 && self.xs.len() * self.ys.len() == picture.tiles.len()
    }

    /// The pixel in the middle of a tile.
    pub(super) fn pixel(&self, x: usize, y: usize) -> [usize; 2] {
        let middle = |tile| tile * self.scale + self.scale / 2;
        [self.xs.start + middle(x), self.ys.start + middle(y)]
    }

    pub(super) fn sample(&self, picture: Tiles) -> Tiles {
        match self.is_all_of(&picture) {
            true => picture,
            false => self.sampled(&picture),
        }
    }

    fn sampled(&self, picture: &Tiles) -> Tiles {
        let size = [&self.xs, &self.ys].map(|pixels| pixels.len() / self.scale);
        Tiles::from_fn(size, |x, y| picture.get(self.pixel(x, y)))
    }
}
