//! The shape of cells, and its implementation for squares.

use bevy_math::{Vec2, vec2};
use smallvec::SmallVec;

use super::{Cell, Direction, MazeSize};

/// The number of the side that leads up. Horizontal sides are numbered from 0 to at most 5.
pub const UP: u8 = 6;
/// The number of the side that leads down.
pub const DOWN: u8 = 7;

/// A straight part of a cell's outline. It ends where the next one begins.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Where it begins.
    pub from: Vec2,
    /// The cell on its other side, whether or not a maze has that cell.
    pub beyond: Cell,
}

/// A cell's edges, clockwise as seen from above.
pub type Edges = SmallVec<[Edge; 8]>;

/// The shape of a maze's cells: which cells exist, which are neighbours, and where they lie.
///
/// It knows no walls: [`Passages`](super::Passages) says which sides are open. Points are in units
/// of `cell_size`, with X to the east and Y to the south. Methods that return no point decide
/// what a seed generates, so they must not use floats.
pub trait Topology: Sync {
    /// The column and row beyond a horizontal side, if the cell has that side.
    fn across(&self, cell: Cell, side: u8) -> Option<(i32, i32)>;

    /// The side by which the cell beyond a horizontal side leads back.
    fn opposite(&self, cell: Cell, side: u8) -> u8;

    /// The width and depth of a maze.
    fn extent(&self, size: MazeSize) -> Vec2;

    /// The centre of a cell.
    fn center(&self, size: MazeSize, cell: Cell) -> Vec2;

    /// The column and row that hold a finite point, whether or not the maze has them.
    fn locate(&self, size: MazeSize, point: Vec2) -> (i32, i32);

    /// The outline of a cell. Both cells beside a curved side cut it into the same edges.
    fn outline(&self, size: MazeSize, cell: Cell) -> Edges;

    /// Where a body passes from a cell to a horizontal neighbour.
    fn doorway(&self, size: MazeSize, from: Cell, to: Cell) -> Vec2 {
        self.center(size, from).midpoint(self.center(size, to))
    }

    /// Whether the pattern repeats every two columns and every two rows, and neighbours are at
    /// most one column and one row apart. Carving such a tiling is faster.
    fn is_periodic(&self) -> bool {
        false
    }

    /// How many cells a row has, if that does not depend on the maze's size.
    fn row_length(&self, _row: i32) -> Option<i32> {
        None
    }

    /// Whether the cells are [`Squares`], whose walls are built as merged boxes.
    fn is_square(&self) -> bool {
        false
    }

    /// Whether the rows are circles around the centre of the maze, with row 0 in the middle.
    fn is_concentric(&self) -> bool {
        false
    }

    /// The columns and rows of a maze that has the shape of one cell, with `side` cells to a side.
    fn outlined_size(&self, side: u32) -> (u32, u32) {
        (side, side)
    }

    /// Whether a cell within [`outlined_size`](Self::outlined_size) is part of that maze.
    fn is_in_outline(&self, _side: i32, _cell: Cell) -> bool {
        true
    }

    /// The cell beyond any side, [`UP`] and [`DOWN`] included, whether or not a maze has it.
    #[inline]
    fn neighbor(&self, cell: Cell, side: u8) -> Option<Cell> {
        match side {
            UP => Some(cell.neighbor(Direction::Up)),
            DOWN => Some(cell.neighbor(Direction::Down)),
            _ => (self.across(cell, side)).map(|(col, row)| Cell { col, row, ..cell }),
        }
    }

    /// The side by which the cell beyond any side leads back.
    #[inline]
    fn back(&self, cell: Cell, side: u8) -> u8 {
        match side {
            UP | DOWN => side ^ 1,
            _ => self.opposite(cell, side),
        }
    }

    /// The side of `from` that leads to `to`, if they are neighbours.
    fn side_towards(&self, from: Cell, to: Cell) -> Option<u8> {
        (0..=DOWN).find(|&side| self.neighbor(from, side) == Some(to))
    }

    /// Whether a cell's row is long enough to have it.
    fn has_cell(&self, cell: Cell) -> bool {
        self.row_length(cell.row).is_none_or(|it| cell.col < it)
    }

    /// The cell of a floor that holds a point, whether or not the maze has it.
    fn cell_at(&self, size: MazeSize, point: Vec2, floor: i32) -> Cell {
        // Unlike `clamp`, these also move NaN far outside the maze.
        let (col, row) = self.locate(size, point.max(Vec2::splat(-1e6)).min(Vec2::splat(2e8)));
        Cell::new(col, row, floor)
    }

    /// The edge that begins at `from` and lies on a side, if the cell has that side.
    fn edge(&self, cell: Cell, side: u8, from: Vec2) -> Option<Edge> {
        (self.neighbor(cell, side)).map(|beyond| Edge { from, beyond })
    }
}

/// Square cells. The sides are numbered as in [`Direction::HORIZONTAL`].
pub struct Squares;

impl Topology for Squares {
    #[inline]
    fn across(&self, cell: Cell, side: u8) -> Option<(i32, i32)> {
        let next = cell.neighbor(*Direction::HORIZONTAL.get(usize::from(side))?);
        Some((next.col, next.row))
    }

    fn opposite(&self, _: Cell, side: u8) -> u8 {
        side ^ 2
    }

    #[inline]
    fn is_square(&self) -> bool {
        true
    }

    fn is_periodic(&self) -> bool {
        true
    }

    fn extent(&self, size: MazeSize) -> Vec2 {
        vec2(size.cols as f32, size.rows as f32)
    }

    fn center(&self, _: MazeSize, cell: Cell) -> Vec2 {
        vec2(cell.col as f32, cell.row as f32) + 0.5
    }

    fn locate(&self, _: MazeSize, point: Vec2) -> (i32, i32) {
        point.floor().as_ivec2().into()
    }

    fn outline(&self, _: MazeSize, cell: Cell) -> Edges {
        let origin = vec2(cell.col as f32, cell.row as f32);
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let edge = |(side, corner)| self.edge(cell, side, origin + corner);
        (0..).zip(corners).filter_map(edge).collect()
    }
}
