//! Where a floor's walls stand. Chunks, drawings and maps all read it from here.
//!
//! A wall stands on each closed side of a walkable cell, and a post at each end of a wall. They are
//! derived a line of [tiles](super::tile) at a time, so a reader can stream a maze of any size.

use crate::grid::{Cell, Direction, Passages, RowBits, ones};

/// The cells in one [`Line`]: a word, less the cell to the west that decides the first post.
pub(crate) const LINE_CELLS: i32 = 63;

/// Which of the two lines of tiles in a row of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Along {
    /// Each cell's north-west post and north side.
    North,
    /// Each cell's west side and inside.
    Middle,
}

impl Along {
    /// The row and line of tiles at `y`, counted from the north sides of row 0.
    pub(crate) fn line(y: i32) -> (i32, Self) {
        (y >> 1, [Self::North, Self::Middle][(y & 1) as usize])
    }

    /// The tiles of this line that close in an area. Both pairs are the row above and this row.
    #[inline]
    pub(super) fn enclosing(self, rows: [&RowBits; 2], area: [u64; 2]) -> TileBits {
        let west_sides = |at: usize| {
            let open = rows[at].open(Direction::West) | rows[at].open(Direction::East) << 1;
            (area[at] | area[at] << 1) & !open
        };
        if self == Self::Middle {
            return TileBits([west_sides(1), 0]);
        }
        let open = rows[0].open(Direction::South) | rows[1].open(Direction::North);
        let sides = (area[0] | area[1]) & !open;
        TileBits([sides | sides << 1 | west_sides(0) | west_sides(1), sides])
    }

    /// The tiles of this line that lie in an area or on its edge.
    #[inline]
    pub(super) fn touching(self, [above, here]: [u64; 2]) -> TileBits {
        let cells = match self {
            Self::North => above | here,
            Self::Middle => here,
        };
        TileBits([cells | cells << 1, cells])
    }
}

/// Some tiles of a line: a bit for each cell's first tile, and a bit for its second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileBits(pub(crate) [u64; 2]);

/// One line of tiles, along up to [`LINE_CELLS`] cells.
pub(crate) struct Line {
    first: Cell,
    along: Along,
    /// How many cells it runs along.
    pub(crate) cells: usize,
    walls: TileBits,
    rock: TileBits,
}

impl Line {
    /// The line along `count` cells from `first` eastwards, in stretches.
    ///
    /// The cells may lie outside the maze: its south and east walls belong to those beyond them.
    #[inline]
    pub(crate) fn read(
        maze: &(impl Passages + ?Sized),
        first: Cell,
        count: i32,
        along: Along,
    ) -> impl Iterator<Item = Self> {
        (0..count).step_by(LINE_CELLS as usize).map(move |skipped| {
            let first = first.moved(Direction::East, skipped);
            let from = first.neighbor(Direction::West);
            let cells = LINE_CELLS.min(count - skipped);
            let here = RowBits::read(maze, from, cells + 1);
            let above = match along {
                Along::North => RowBits::read(maze, from.neighbor(Direction::North), cells + 1),
                Along::Middle => RowBits::default(),
            };
            let own = |TileBits(bits)| TileBits(bits.map(|it| it >> 1 & !(!0 << cells)));
            Self {
                first,
                along,
                cells: cells as usize,
                walls: own(along.enclosing([&above, &here], [above.walkable, here.walkable])),
                rock: own(along.touching([above.solid, here.solid])),
            }
        })
    }

    /// The cells that have a wall on this line: on their north side, or else on their west side.
    #[inline]
    pub(crate) fn walled_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let first = self.first;
        let sides = self.walls.0[usize::from(self.along == Along::North)];
        ones(sides).map(move |at| first.moved(Direction::East, at as i32))
    }

    /// The tiles that hold a wall, a post or rock.
    #[inline]
    pub(crate) fn filled(&self) -> TileBits {
        let (TileBits(walls), TileBits(rock)) = (self.walls, self.rock);
        TileBits([walls[0] | rock[0], walls[1] | rock[1]])
    }
}
