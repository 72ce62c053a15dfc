//! Where the cells of any maze lie, in metres: a [`Topology`](crate::grid::Topology) with a layout.

use bevy_math::{Vec2, Vec3, Vec3Swizzles, vec3};
use smallvec::SmallVec;

use super::{MazeLayout, polygon::outward};
use crate::grid::{Cell, Direction, MazeSize, Passages};

/// A straight part of a cell's outline, in X and Z.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct CellEdge {
    /// Its ends on the centre line of the wall, clockwise as seen from above.
    pub line: [Vec2; 2],
    /// Its ends on the inner face of the wall.
    pub face: [Vec2; 2],
    /// The cell on the other side, whether or not the maze has it.
    pub beyond: Cell,
}

/// The size that places a maze's cells. The positions in an endless maze do not depend on it.
pub(super) fn size_of(maze: &(impl Passages + ?Sized)) -> MazeSize {
    maze.bounds().unwrap_or(MazeSize::new(1, 1, 1))
}

impl MazeLayout {
    /// Like [`cell_center`](Self::cell_center), for cells of any shape.
    #[doc(hidden)]
    pub fn center_in(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> Vec3 {
        self.on_floor(maze.topology().center(size_of(maze), cell), cell)
    }

    /// The cell that a body at `point` is in, whether or not the maze has it. A body in the
    /// headroom of a flight of stairs is still on the flight.
    #[doc(hidden)]
    pub fn locate(&self, maze: &(impl Passages + ?Sized), point: Vec3) -> Cell {
        let cell = self.cell_at(point);
        if !maze.is_square() {
            let place = point.xz() / self.cell_size;
            return maze.topology().cell_at(size_of(maze), place, cell.floor);
        }
        match maze.stairs_at(cell) {
            Some(stairs) if !maze.is_open(cell, Direction::Down) => Cell {
                floor: stairs.foot.floor,
                ..cell
            },
            _ => cell,
        }
    }

    /// The square of the maze's footprint under the centre of a cell.
    #[doc(hidden)]
    pub fn square_under(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> Cell {
        match maze.is_square() {
            true => cell,
            false => self.cell_at(self.center_in(maze, cell)),
        }
    }

    /// The point on the floor where a body passes from a cell to a horizontal neighbour.
    pub(crate) fn doorway(&self, maze: &(impl Passages + ?Sized), from: Cell, to: Cell) -> Vec3 {
        self.on_floor(maze.topology().doorway(size_of(maze), from, to), from)
    }

    /// The edges of a cell, clockwise as seen from above.
    #[doc(hidden)]
    pub fn edges(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> SmallVec<[CellEdge; 8]> {
        let outline = maze.topology().outline(size_of(maze), cell);
        let count = outline.len();
        let line = |at: usize| [at, at + 1].map(|at| outline[at % count].from * self.cell_size);
        let normals: SmallVec<[Vec2; 8]> = (0..count).map(|at| outward(line(at))).collect();
        let inset = |at: usize| {
            let [before, after] = [at + count - 1, at].map(|at| normals[at % count]);
            let mitre = (before + after) / (1.0 + before.dot(after));
            line(at)[0] - mitre * self.wall_thickness / 2.0
        };
        let insets: SmallVec<[Vec2; 8]> = (0..count).map(inset).collect();
        let edge = |at: usize| CellEdge {
            line: line(at),
            face: [insets[at], insets[(at + 1) % count]],
            beyond: outline[at].beyond,
        };
        (0..count).map(edge).collect()
    }

    /// A point in units of `cell_size`, on the floor of a cell.
    #[inline]
    pub(super) fn on_floor(&self, place: Vec2, cell: Cell) -> Vec3 {
        let point = place * self.cell_size;
        vec3(point.x, cell.floor as f32 * self.floor_height, point.y)
    }
}
