//! Moves the levers of a dungeon that is to be furnished off the floor.

use super::draft::Draft;
use crate::grid::{Cell, Direction, Passages};

impl Draft<'_> {
    /// A lever whose cell has no wall goes to the nearest free cell of its room that has one.
    pub(super) fn move_levers_to_walls(&mut self) {
        for index in 0..self.parts.levers.len() {
            let (from, maze) = (self.parts.levers[index].cell, &self.maze);
            let has_wall = |&cell: &Cell| {
                let is_wall = |side| {
                    let sides = [[cell, cell.neighbor(side)], [cell.neighbor(side), cell]];
                    !maze.is_open(cell, side)
                        && self
                            .parts
                            .doors
                            .iter()
                            .all(|door| !sides.contains(&door.between))
                };
                Direction::HORIZONTAL.into_iter().any(is_wall)
            };
            let Some(room) = (!has_wall(&from))
                .then(|| self.parts.rooms.iter().find(|room| room.contains(from)))
                .flatten()
                .filter(|room| self.models.iter().all(|it| it.0 != room.id))
            else {
                continue;
            };
            let is_free = |&cell: &Cell| !maze.is_solid(cell) && !self.is_occupied(cell);
            let nearest = (room.cells().filter(is_free).filter(has_wall))
                .min_by_key(|cell| cell.col.abs_diff(from.col) + cell.row.abs_diff(from.row));
            if let Some(cell) = nearest {
                self.occupy(cell);
                self.parts.levers[index].cell = cell;
            }
        }
    }
}
