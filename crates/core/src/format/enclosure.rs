//! Finding the inside of an outer wall of any shape that has open ground around it, such as a round
//! maze on a page, or a level on a larger canvas.

use std::ops::Range;

use super::{Area, Bitmap, Blob, Tile, Tiles};

/// An outline with more openings than this is not an outer wall.
pub(super) const MAX_OPENINGS: usize = 4;

/// The open tiles that walls enclose.
pub(super) struct Enclosure {
    pub(super) inside: Bitmap,
    /// The largest region inside.
    pub(super) main: Bitmap,
    /// A tile in each opening of that region.
    pub(super) openings: Vec<[usize; 2]>,
    /// The middle of the walls.
    center: [usize; 2],
}

/// The lower convex envelope of the values that some rows have.
fn lower_envelope(values: &[Option<f64>]) -> Vec<f64> {
    let slope = |a: (usize, f64), b: (usize, f64)| (b.1 - a.1) / (b.0 - a.0) as f64;
    let (mut chain, mut envelope) = (Vec::new(), vec![f64::INFINITY; values.len()]);
    for point in (0..values.len()).filter_map(|y| Some((y, values[y]?))) {
        while matches!(chain[..], [.., a, b] if slope(a, b) >= slope(b, point)) {
            chain.pop();
        }
        chain.push(point);
    }
    for &[a, b] in chain.array_windows() {
        (a.0..=b.0).for_each(|y| envelope[y] = a.1 + slope(a, b) * (y - a.0) as f64 - 1e-6);
    }
    envelope
}

/// The columns of each row that the convex hull of the walls in an area covers.
fn hull(tiles: &Tiles, [xs, ys]: &Area) -> Vec<Range<usize>> {
    let is_wall = |x, y| ys.contains(&y) && tiles.get([x, y]).is_wall();
    let walls = |y| xs.clone().filter(move |&x| is_wall(x, y));
    let left = Vec::from_iter((0..tiles.height).map(|y| Some(walls(y).next()? as f64)));
    let right = Vec::from_iter((0..tiles.height).map(|y| Some(-(walls(y).next_back()? as f64))));
    let span = |(left, right): (f64, f64)| left.ceil() as usize..(1.0 - right) as usize;
    let sides = lower_envelope(&left).into_iter();
    sides.zip(lower_envelope(&right)).map(span).collect()
}

fn nearest(tiles: impl Iterator<Item = [usize; 2]>, [x, y]: [usize; 2]) -> Option<[usize; 2]> {
    tiles.min_by_key(|at| (at[0].abs_diff(x) as u64).pow(2) + (at[1].abs_diff(y) as u64).pow(2))
}

impl Enclosure {
    /// A region in the convex hull of the walls in `area` is inside if it barely touches the hull.
    ///
    /// `None` for obstacles in an open field, for a lattice, and if the walls fill the border.
    pub(super) fn find(tiles: &Tiles, area: &Area) -> Option<Self> {
        let is_open = *area != tiles.whole() || tiles.walled_share() <= 0.75;
        (is_open && tiles.floors() == 1 && !tiles.is_on_lattice()).then_some(())?;
        let (hull, size) = (hull(tiles, area), tiles.size());
        let covered: usize = hull.iter().map(Range::len).sum();
        (tiles.tiles.len() - covered >= size[0].min(size[1])).then_some(())?;
        let covers = |x, y| hull.get(y).is_some_and(|xs: &Range<usize>| xs.contains(&x));
        let ways = Bitmap::from_fn(size, |[x, y]| covers(x, y) && !tiles.get([x, y]).is_wall());
        let is_inner = |[x, y]: [usize; 2]| {
            let beside = |at: usize| [at.wrapping_sub(1), at + 1].into_iter();
            beside(x).all(|x| covers(x, y)) && beside(y).all(|y| covers(x, y))
        };
        let edge = Bitmap::from_fn(size, |[x, y]| ways.get(x, y) && !is_inner([x, y]));
        let (mut inside, mut rest, mut largest_outside) = (ways.clone(), ways, 16);
        for first in edge.pixels() {
            let mut contact = 0_usize;
            let size = rest.take(first, 0, |run| contact += edge.count(run)).pixels;
            if size > 0 && size / 2 <= contact.saturating_pow(2) {
                largest_outside = largest_outside.max(inside.take(first, 0, |_| {}).pixels);
            }
        }
        let is_large = |main: &Bitmap| main.count(&main.whole()) >= largest_outside;
        let main = inside.largest_region().filter(is_large)?;
        let entrances = Bitmap::from_fn(size, |[x, y]| edge.get(x, y) && inside.get(x, y));
        let openings = Vec::from_iter(entrances.blobs(1).take(MAX_OPENINGS + 1));
        (openings.len() <= MAX_OPENINGS).then_some(())?;
        let middle = |area: &Area| area.each_ref().map(|it| it.start.midpoint(it.end));
        let mean = |of: &dyn Fn(usize) -> usize| {
            let rows = (0..size[1]).map(|y| of(y) as u64 * hull[y].len() as u64);
            (rows.sum::<u64>() / covered as u64) as usize
        };
        let center = [mean(&|y| hull[y].start.midpoint(hull[y].end)), mean(&|y| y)];
        let tile = |opening: &Blob| nearest(entrances.pixels(), middle(&opening.area));
        let openings = openings.iter().filter_map(tile);
        let openings = openings.filter(|&[x, y]| main.get(x, y)).collect();
        Some(Self {
            inside,
            main,
            openings,
            center,
        })
    }

    /// Makes the ground outside solid, and marks the ends that have no mark: the openings, or
    /// the centre of a maze with only one. A mark outside moves to the nearest opening.
    ///
    /// Does nothing if marks lie outside a shape with no route through it, which is an obstacle.
    pub(super) fn apply(&self, tiles: &mut Tiles) {
        let ends = tiles.bitmap(Tile::is_end);
        let (inner, strays): (Vec<_>, _) = ends.pixels().partition(|&[x, y]| self.inside.get(x, y));
        if !strays.is_empty() && self.openings.len() + inner.len().min(1) < strays.len().max(2) {
            return;
        }
        let (openings, old) = (self.openings.iter().copied(), tiles.clone());
        let outside = self.inside.inverted();
        outside.pixels().for_each(|at| tiles.set(at, Tile::Wall));
        for at in strays {
            tiles.set(nearest(openings.clone(), at).unwrap_or(at), old.get(at));
        }
        tiles.mark_missing_ends(&self.openings);
        if self.openings.len() == 1 {
            tiles.mark_missing_ends(nearest(self.main.pixels(), self.center).as_slice());
        }
    }
}
