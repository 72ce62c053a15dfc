//! The hollow over a tall room. Chunks, drawings and sight all read it from here.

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

    /// Whether the hollow in `cell` goes on beyond a level side. Walls inside a hall reach its
    /// ceiling, and over a doorway there is wall.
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
