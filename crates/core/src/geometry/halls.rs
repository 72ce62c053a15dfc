//! The empty space above a tall room, as chunks, drawings and line of sight all read it.

use crate::{
    dungeon::{Dungeon, Room},
    grid::{Cell, Direction, Passages},
};

impl Dungeon {
    /// The tall room that makes a solid cell hollow. Over a pillar it stays rock.
    #[doc(hidden)]
    pub fn hall_under(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> Option<&Room> {
        self.room_under(cell).filter(|hall| {
            let floor = hall.min.floor;
            maze.is_solid(cell) && !maze.is_solid(Cell { floor, ..cell })
        })
    }

    /// Whether the empty space in `cell` continues beyond a horizontal side. Walls inside a tall
    /// room reach its ceiling, and there is wall above a doorway.
    pub(crate) fn is_open_aloft(
        &self,
        maze: &(impl Passages + ?Sized),
        cell: Cell,
        side: Direction,
    ) -> bool {
        self.hall_under(maze, cell).is_some_and(|hall| {
            let floor = hall.min.floor;
            let ground = Cell { floor, ..cell };
            maze.is_open(ground, side)
                && self.door_at(ground, side).is_none()
                && (self.hall_under(maze, cell.neighbor(side))).is_some_and(|it| it.id == hall.id)
        })
    }
}
