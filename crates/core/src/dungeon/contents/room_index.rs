//! Finds the room that has a cell, without trying every room.

use super::room::Room;
use crate::grid::{Cell, Direction};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RoomIndex {
    /// Each rectangle's north-west cell and index, sorted.
    corners: Vec<(Cell, usize)>,
    /// The most rows that a rectangle reaches beyond its first.
    longest: i32,
    /// The west end of each run of cells in a row of the other rooms, and the room's index, sorted.
    runs: Vec<(Cell, usize)>,
}

impl RoomIndex {
    pub(crate) fn new(rooms: &[Room]) -> Self {
        let (mut corners, mut runs, mut longest) = (Vec::new(), Vec::new(), 0);
        for (index, room) in rooms.iter().enumerate() {
            if room.is_rectangle() {
                corners.push((room.min, index));
                longest = longest.max(room.max.row.saturating_sub(room.min.row));
            }
            let goes_on = |a: &Cell, b: &Cell| a.neighbor(Direction::East) == *b;
            runs.extend(room.cells.chunk_by(goes_on).map(|cells| (cells[0], index)));
        }
        corners.sort_unstable();
        runs.sort_unstable();
        Self {
            corners,
            longest,
            runs,
        }
    }

    pub(crate) fn find<'a>(&self, rooms: &'a [Room], cell: Cell) -> Option<&'a Room> {
        // Of the rooms that begin in one row, only the nearest to the west can hold the cell.
        let nearest = |starts: &[(Cell, usize)], last: Cell| {
            let &(_, index) =
                starts[..starts.partition_point(|&(start, _)| start <= last)].last()?;
            Some(&rooms[index]).filter(|room| room.contains(cell))
        };
        let first = Cell::new(i32::MIN, cell.row.saturating_sub(self.longest), cell.floor);
        let mut corners = &self.corners[self.corners.partition_point(|&(min, _)| min < first)..];
        while let Some(&(next, _)) = corners.first().filter(|&&(min, _)| min <= cell) {
            let in_row = |col| Cell { col, ..next };
            if let Some(room) = nearest(corners, in_row(cell.col)) {
                return Some(room);
            }
            corners = &corners[corners.partition_point(|&(min, _)| min <= in_row(i32::MAX))..];
        }
        nearest(&self.runs, cell)
    }
}
