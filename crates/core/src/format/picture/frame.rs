//! The margin and the integer scale of a picture with sharp edges.

use crate::format::{Area, Tile, Tiles, area, gcd};

/// The part of a picture that holds its tiles.
pub(super) struct Frame {
    pub(super) area: Area,
    /// The width of a tile, in pixels.
    pub(super) scale: usize,
}

/// Whether a reader would take every tile as it is, finding no margin and no scale.
pub(in crate::format) fn is_bare(sheet: &Tiles) -> bool {
    sheet.tiles.contains(&Tile::Wall) && Frame::find(sheet).is_all_of(sheet)
}

impl Frame {
    pub(super) fn find(picture: &Tiles) -> Self {
        // What lies around scattered obstacles is open ground. Only an outer wall has a margin.
        let walled = (picture.bounds(Tile::is_wall)).filter(|it| is_walled(picture, it));
        let frame = Self::new(picture, walled.unwrap_or(picture.whole()));
        if frame.area == picture.whole() {
            return frame.inside_dark_margin(picture).unwrap_or(frame);
        }
        frame
    }

    /// A dark margin merges with the outer wall, so only the lattice can tell where it ends.
    fn inside_dark_margin(&self, picture: &Tiles) -> Option<Self> {
        let (ways, size) = (picture.bounds(|tile| !tile.is_wall())?, picture.size());
        let margin = |axis: usize| ways[axis].start.min(size[axis] - ways[axis].end);
        let margin = margin(0).min(margin(1));
        let fits = |frame: &Self| frame.sampled(picture).is_on_lattice();
        if margin == 0 || fits(self) {
            return None;
        }
        // The outermost open pixels are gaps in the wall, or lie one tile inside it.
        let scale = Self::new(picture, ways).scale;
        let margins = [margin, margin.saturating_sub(scale)];
        let inset = |by: usize| Self::new(picture, size.map(|length| by..length - by));
        margins.into_iter().map(inset).find(fits)
    }

    /// The scale is the largest number that divides the position of every edge.
    fn new(picture: &Tiles, area: Area) -> Self {
        let mut scale = gcd(area[0].len(), area[1].len());
        let mut above: &[Tile] = &[];
        for (y, line) in picture.lines_in(&area).enumerate() {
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
        Self { area, scale }
    }

    fn is_all_of(&self, picture: &Tiles) -> bool {
        self.scale == 1 && area::len(&self.area) == picture.tiles.len()
    }

    /// The pixel in the middle of a tile.
    pub(super) fn pixel(&self, tile: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|axis| self.area[axis].start + tile[axis] * self.scale + self.scale / 2)
    }

    pub(super) fn sample(&self, picture: Tiles) -> Tiles {
        match self.is_all_of(&picture) {
            true => picture,
            false => self.sampled(&picture),
        }
    }

    fn sampled(&self, picture: &Tiles) -> Tiles {
        let middles = (self.area.clone()).map(|it| it.start + self.scale / 2..it.end);
        picture.sampled(&middles, [self.scale; 2])
    }
}

/// Whether most of an area's border is wall. Each corner counts for both of its sides.
fn is_walled(picture: &Tiles, [xs, ys]: &Area) -> bool {
    let across = xs.clone().flat_map(|x| [[x, ys.start], [x, ys.end - 1]]);
    let down = ys.clone().flat_map(|y| [[xs.start, y], [xs.end - 1, y]]);
    let walls = across.chain(down).filter(|&at| !picture.is_open(at));
    walls.count() > xs.len() + ys.len()
}
