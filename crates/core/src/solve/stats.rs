use serde::Serialize;

use super::{
    Route,
    area::{Area, Source, Window, is_reached},
    breadth_first::flood,
    inner_sides,
};
use crate::grid::{Cell, Maze};

/// What a maze is like, in numbers. From [`Maze::stats`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MazeStats {
    /// Cells from west to east.
    pub cols: u32,
    /// Cells from north to south.
    pub rows: u32,
    /// Cells from the ground up.
    pub floors: u32,
    /// Cells that are not solid.
    pub open_cells: usize,
    /// Open sides between two cells.
    pub passages: usize,
    /// Parts with no route between them. A generated maze has one.
    pub regions: usize,
    /// How many passages could be closed without cutting any cell off. A perfect maze has none.
    pub loops: usize,
    /// Cells with one open side. A gap in the outer wall counts as one.
    pub dead_ends: usize,
    /// Cells with three or more open sides.
    pub junctions: usize,
    /// The length of the shortest route from the entrance to an exit, if there is one.
    pub route_steps: Option<usize>,
    /// How often that route changes direction, up and down included.
    pub route_turns: Option<usize>,
    /// The share of passages that lead between floors, from 0 to 1.
    pub vertical_share: f32,
}

impl Maze {
    /// Counts its dead ends, loops and so on. That visits every cell, so keep the result.
    pub fn stats(&self) -> MazeStats {
        let (size, planes) = (self.size(), &self.planes);
        let open_cells = size.cell_count() - planes.solid.count();
        let vertical = planes.up.count();
        let passages = self.passage_count();
        let regions = regions(self).count();
        let route = self.route_to_exit(self.entrance());
        let mut sides = inner_sides(self);
        for (cell, side) in self.gaps() {
            sides[size.index(cell)] |= side.bit();
        }
        MazeStats {
            cols: size.cols,
            rows: size.rows,
            floors: size.floors,
            open_cells,
            passages,
            regions,
            loops: passages + regions - open_cells,
            dead_ends: sides.iter().filter(|open| open.count_ones() == 1).count(),
            junctions: sides.iter().filter(|open| open.count_ones() >= 3).count(),
            route_steps: route.as_ref().map(Route::steps),
            route_turns: route.as_ref().map(Route::turns),
            vertical_share: vertical as f32 / passages.max(1) as f32,
        }
    }
}

/// The first cell of each region, in reading order.
pub(crate) fn regions(maze: &Maze) -> impl Iterator<Item = Cell> {
    let size = maze.size();
    let mut area = Area::new(Window::whole(size), Source::Planes(maze));
    (0..size.cell_count()).filter_map(move |index| {
        if is_reached(area.marks[index]) || maze.is_solid_at(index) {
            return None;
        }
        flood(&mut area, [index].into_iter(), |_| {});
        Some(size.cell(index))
    })
}
