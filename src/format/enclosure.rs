//! Walls of any shape with open ground round them: a round maze on a page, or a level on a larger canvas.

use std::{collections::VecDeque, ops::Range};

use super::tiles::{Tile, Tiles};
use crate::grid::Bits;

/// An outline with more openings than this is no outer wall.
const MOST_OPENINGS: usize = 4;

/// The steps to the tiles across a side, and then to those across a corner.
#[rustfmt::skip]
const STEPS: [[isize; 2]; 8] = [[0, -1], [-1, 0], [1, 0], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];

/// The ways that walls enclose. Tiles are given by their places in reading order.
pub(super) struct Enclosure {
    inside: Bits,
    /// The largest region inside.
    pub(super) main: Vec<u32>,
    /// The middle of each opening of that region.
    openings: Vec<usize>,
    /// The middle of the walls.
    center: [usize; 2],
}

impl Tiles {
    fn neighbors(&self, at: usize, count: usize) -> impl Iterator<Item = Option<usize>> {
        let [x, y] = self.place(at);
        STEPS[..count].iter().map(move |&[east, south]| {
            let [x, y] = [x.wrapping_add_signed(east), y.wrapping_add_signed(south)];
            (x < self.width && y < self.height).then(|| y * self.width + x)
        })
    }

    /// The connected regions of the first floor's `wanted` tiles, by 4 or by 8 neighbours.
    pub(super) fn regions(
        &self,
        neighbors: usize,
        wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Vec<u32>> {
        let (mut seen, count) = (Bits::default(), self.width * self.height);
        (0..count).filter_map(move |first| {
            let mut take = |&at: &usize| {
                let is_new = !seen.get(at) && wanted(at);
                is_new.then(|| seen.set(at, count, true)).is_some()
            };
            let (mut queue, mut region) =
                (VecDeque::from([Some(first).filter(&mut take)?]), Vec::new());
            while let Some(at) = queue.pop_front() {
                queue.extend(self.neighbors(at, neighbors).flatten().filter(&mut take));
                region.push(at as u32);
            }
            Some(region)
        })
    }

    /// The columns of each row that the convex hull of the walls in an area covers.
    pub(super) fn hull(&self, [xs, ys]: &[Range<usize>; 2]) -> Vec<Range<usize>> {
        let rows = || {
            ys.clone()
                .map(|y| (y, self.tiles[y * self.width..][xs.clone()].iter()))
        };
        let left =
            rows().filter_map(|(y, mut row)| Some((y, row.position(|it| it.is_wall())? as f64)));
        let right = rows()
            .filter_map(|(y, mut row)| Some((y, -(row.rposition(|it| it.is_wall())? as f64))));
        let mut hull = vec![0..0; self.height];
        for ((y, left), (_, right)) in lower_envelope(left).zip(lower_envelope(right)) {
            hull[y] =
                xs.start + (left - 1e-6).ceil() as usize..xs.start + (1e-6 - right) as usize + 1;
        }
        hull
    }
}

/// Each row from the first point's to the last's, with the value of the points' lower convex envelope.
fn lower_envelope(
    points: impl Iterator<Item = (usize, f64)>,
) -> impl Iterator<Item = (usize, f64)> {
    let slope = |a: (usize, f64), b: (usize, f64)| (b.1 - a.1) / (b.0 - a.0) as f64;
    let mut chain = Vec::new();
    for point in points {
        while matches!(chain[..], [.., a, b] if slope(a, b) >= slope(b, point)) {
            chain.pop();
        }
        chain.push(point);
    }
    let last = chain.last().copied();
    let between = (1..chain.len()).flat_map(move |at| {
        let (a, b) = (chain[at - 1], chain[at]);
        (a.0..b.0).map(move |y| (y, a.1 + slope(a, b) * (y - a.0) as f64))
    });
    between.chain(last)
}

impl Enclosure {
    /// Within the hull of the walls in `area`, a region is inside if it meets the hull only narrowly.
    ///
    /// `None` for obstacles in an open field, and where the walls reach the edge all round.
    pub(super) fn find(tiles: &Tiles, area: &[Range<usize>; 2]) -> Option<Self> {
        if tiles.walled_share() > 0.75 || tiles.tiles.len() > tiles.width * tiles.height {
            return None;
        }
        let hull = tiles.hull(area);
        let covered: usize = hull.iter().map(Range::len).sum();
        (tiles.tiles.len() - covered >= tiles.width.min(tiles.height)).then_some(())?;
        let is_covered = |at: usize| hull[at / tiles.width].contains(&(at % tiles.width));
        let is_edge = |at: usize| tiles.neighbors(at, 4).any(|it| !it.is_some_and(is_covered));
        let (mut inside, mut main, mut largest_outside) = (Bits::default(), Vec::new(), 16);
        for region in tiles.regions(4, |at| !tiles.tiles[at].is_wall() && is_covered(at)) {
            let contact = region.iter().filter(|&&at| is_edge(at as usize)).count() as u64;
            if 2 * contact * contact >= region.len() as u64 {
                largest_outside = largest_outside.max(region.len());
                continue;
            }
            (region.iter()).for_each(|&at| inside.set(at as usize, tiles.tiles.len(), true));
            main = std::cmp::max_by_key(region, main, Vec::len);
        }
        (main.len() >= largest_outside).then_some(())?;
        main.sort_unstable();
        let mouths = tiles.regions(8, |at| inside.get(at) && is_edge(at));
        let mouths: Vec<_> = mouths.take(MOST_OPENINGS + 1).collect();
        let is_main = |at: &u32| main.binary_search(at).is_ok();
        let middles = mouths.iter().map(|it| it[it.len() / 2]).filter(is_main);
        let openings = middles.map(|at| at as usize).collect();
        let sum = |of: fn(usize, &Range<usize>) -> usize| {
            let rows = hull
                .iter()
                .enumerate()
                .map(|(y, xs)| of(y, xs) as u64 * xs.len() as u64);
            (rows.sum::<u64>() / covered as u64) as usize
        };
        (mouths.len() <= MOST_OPENINGS).then(|| Self {
            center: [sum(|_, xs| xs.start.midpoint(xs.end)), sum(|y, _| y)],
            openings,
            inside,
            main,
        })
    }

    pub(super) fn contains(&self, at: usize) -> bool {
        self.inside.get(at)
    }

    /// Whether the way from one opening to another is far longer than that round the outside.
    pub(super) fn is_maze(&self, tiles: &Tiles) -> bool {
        let mut closed = tiles.clone();
        self.apply(&mut closed);
        let steps = || {
            closed
                .to_plain_level(true)
                .ok()?
                .solution()
                .map(|it| it.steps())
        };
        self.openings.len() > 1 && steps() > Some(tiles.width + tiles.height)
    }

    /// Makes the ground outside solid, and marks the ends that have no mark: the openings, or
    /// the centre of a maze with only one. A mark outside moves to the nearest opening.
    ///
    /// It does nothing where marks lie outside a shape with no way through, which is an obstacle.
    pub(super) fn apply(&self, tiles: &mut Tiles) {
        let is_end = |tile: &Tile| matches!(tile, Tile::Start | Tile::Exit);
        let ends = (tiles.tiles.iter().copied().enumerate()).filter(|(_, tile)| is_end(tile));
        let strays: Vec<_> = ends.filter(|(at, _)| !self.inside.get(*at)).collect();
        let has_end_inside = self.inside.ones().any(|at| is_end(&tiles.tiles[at]));
        if !strays.is_empty()
            && self.openings.len() + usize::from(has_end_inside) < 2.max(strays.len())
        {
            return;
        }
        let distance = |at: usize, [x, y]: [usize; 2]| {
            let [east, south] = [
                (at % tiles.width).abs_diff(x),
                (at / tiles.width).abs_diff(y),
            ];
            (east as u64).pow(2) + (south as u64).pow(2)
        };
        let nearest = |at| {
            self.openings
                .iter()
                .copied()
                .min_by_key(|&it| distance(it, tiles.place(at)))
        };
        let moved: Vec<_> = strays
            .iter()
            .filter_map(|&(at, mark)| Some((nearest(at)?, mark)))
            .collect();
        let center = self
            .main
            .iter()
            .map(|&at| at as usize)
            .min_by_key(|&at| distance(at, self.center));
        for at in (0..tiles.tiles.len()).filter(|&at| !self.inside.get(at)) {
            tiles.tiles[at] = Tile::Wall;
        }
        moved
            .into_iter()
            .for_each(|(at, mark)| tiles.tiles[at] = mark);
        let center = center.filter(|_| self.openings.len() == 1);
        tiles.mark_missing_ends(self.openings.iter().copied(), center);
    }
}
