//! A floor as the text form sees it: posts at even coordinates, cells at odd ones, sides between.

use bevy_math::{IRect, IVec2, Vec3};

use super::{Block, CHUNK_CELLS, MazeLayout};
use crate::grid::{Cell, Stairs, ones};

/// The lines of a chunk's tiles, a landing's on each side, and the closing line.
pub(super) const LINES: usize = 2 * CHUNK_CELLS as usize + 5;

/// A post, a side or the inside of a cell. Cell (c, r) is tile (2c + 1, 2r + 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Tile(pub IVec2);

impl Tile {
    pub(crate) fn inside(cell: Cell) -> Self {
        Self(2 * IVec2::new(cell.col, cell.row) + 1)
    }

    /// The side that two neighbours share.
    pub(super) fn between([a, b]: [Cell; 2]) -> Self {
        Self((Self::inside(a).0 + Self::inside(b).0) / 2)
    }

    /// The rectangle of just this tile.
    pub(crate) fn rect(self) -> IRect {
        IRect::from_corners(self.0, self.0)
    }

    /// The insides of a flight's cells, and the sides between them.
    pub(crate) fn under(flight: Stairs) -> IRect {
        IRect::from_corners(Self::inside(flight.foot).0, Self::inside(flight.head()).0)
    }

    pub fn is_post(self) -> bool {
        (self.0.x | self.0.y) & 1 == 0
    }

    /// The cell that it is the inside of, or the north side, west side or north-west post of.
    #[inline]
    pub fn cell(self, floor: i32) -> Cell {
        Cell::new(self.0.x >> 1, self.0.y >> 1, floor)
    }

    /// The cells around it: north-west, north-east, south-west and south-east. Those of a side
    /// are two different cells, and those of a cell's inside are all the same.
    #[inline]
    pub fn cells(self, floor: i32) -> [Cell; 4] {
        [IVec2::ONE, IVec2::Y, IVec2::X, IVec2::ZERO].map(|back| Self(self.0 - back).cell(floor))
    }
}

/// What a tile shows from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Cover {
    Floor,
    Wall,
    /// What lies behind walls, where no body gets.
    Rock,
}

/// Some of one chunk's tiles. Rectangles of tiles include their `max`.
#[derive(Clone)]
pub(crate) struct TileSet {
    /// The tile of the first line's lowest bit.
    pub(super) origin: IVec2,
    pub(super) lines: [u64; LINES],
}

impl TileSet {
    #[inline]
    pub(super) fn contains(&self, tile: IVec2) -> bool {
        let place = tile - self.origin;
        let line = self.lines.get(place.y as usize).unwrap_or(&0);
        line.unbounded_shr(place.x as u32) & 1 == 1
    }

    pub(super) fn len(&self) -> usize {
        self.lines.iter().map(|it| it.count_ones() as usize).sum()
    }

    /// Its tiles, in reading order.
    pub(super) fn iter(&self) -> impl Iterator<Item = IVec2> {
        (self.lines.iter().zip(0..))
            .flat_map(|(&line, z)| ones(line).map(move |x| IVec2::new(x as i32, z)))
            .map(|place| self.origin + place)
    }

    /// The union with another set of the same chunk.
    pub(super) fn with(self, other: &Self) -> Self {
        let lines = std::array::from_fn(|z| self.lines[z] | other.lines[z]);
        Self { lines, ..self }
    }

    /// The difference from another set of the same chunk.
    pub(crate) fn without(self, other: &Self) -> Self {
        let lines = std::array::from_fn(|z| self.lines[z] & !other.lines[z]);
        Self { lines, ..self }
    }

    pub(crate) fn remove(&mut self, tiles: IRect) {
        let first = (tiles.min - self.origin).max(IVec2::ZERO);
        let end = (tiles.max + 1 - self.origin).clamp(IVec2::ZERO, IVec2::splat(LINES as i32));
        for z in first.y..end.y {
            self.lines[z as usize] &= !(!0_u64).unbounded_shl(first.x as u32) | !0 << end.x;
        }
    }

    /// Those of its tiles that are posts or touch one of its posts. Of tiles that are free of
    /// walls, these are the floor that is wider than a corridor.
    pub(crate) fn open_floor(&self) -> Self {
        // A chunk's first tile is a post.
        const POSTS: u64 = 0x5555_5555_5555_5555;
        let mut wide = self.clone();
        for (z, line) in wide.lines.iter_mut().enumerate() {
            let posts = (self.lines[z & !1] | self.lines[(z + 1) & !1]) & POSTS;
            *line &= posts | posts << 1 | posts >> 1;
        }
        wide
    }

    /// Few rectangles that cover just its tiles.
    pub(crate) fn into_rectangles(mut self) -> Vec<IRect> {
        let mut rectangles = Vec::new();
        for top in 0..LINES {
            while self.lines[top] != 0 {
                let left = self.lines[top].trailing_zeros();
                let width = (self.lines[top] >> left).trailing_ones();
                let span = ((1 << width) - 1) << left;
                let below = self.lines[top..].iter();
                let height = below.take_while(|&line| line & span == span).count();
                let min = self.origin + IVec2::new(left as i32, top as i32);
                let max = min + IVec2::new(width as i32, height as i32) - 1;
                rectangles.push(IRect { min, max });
                self.remove(IRect { min, max });
            }
        }
        rectangles
    }
}

impl MazeLayout {
    /// Where a column or row of tiles begins, in metres.
    #[inline]
    #[doc(hidden)]
    pub fn tile_edge(&self, tile: i32) -> f32 {
        (tile >> 1) as f32 * self.cell_size + ((tile & 1) as f32 - 0.5) * self.wall_thickness
    }

    /// The box over some tiles.
    #[inline]
    pub(super) fn tile_block(&self, tiles: IRect, bottom: f32, height: f32) -> Block {
        // Measured from the origin, so that equal runs have equal sizes to the last bit.
        let length = |first: i32, last: i32| {
            let start = first & 1;
            self.tile_edge(start + last - first + 1) - self.tile_edge(start)
        };
        let (first, last) = (tiles.min, tiles.max);
        let size = Vec3::new(length(first.x, last.x), height, length(first.y, last.y));
        let min = Vec3::new(self.tile_edge(first.x), bottom, self.tile_edge(first.y));
        Block {
            center: min + size / 2.0,
            size,
        }
    }
}
