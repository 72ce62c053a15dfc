use bevy_math::Vec3;

use super::{MazeLayout, chunk::rectangle};
use crate::{
    dungeon::Dungeon,
    grid::{Cell, Direction, Maze, Passages},
};

impl MazeLayout {
    /// Points on the ground, in the maze entity's space, that a body can follow in straight lines.
    ///
    /// `route` is a chain of neighbouring cells, such as
    /// [`Route::cells`](crate::solve::Route::cells). The points follow stairs, and cut across a
    /// dungeon's rooms without skipping a key, a lever or an exit. Two points directly above each
    /// other are the ends of a ladder.
    pub fn waypoints(
        &self,
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        route: &[Cell],
    ) -> Vec<Vec3> {
        let mut points = Vec::with_capacity(route.len());
        let mut at = 0;
        while let Some(&cell) = route.get(at) {
            points.push(self.standing_point(maze, cell));
            let Some(&next) = route.get(at + 1) else {
                break;
            };
            match (maze.stairs_at(cell), maze.stairs_at(next)) {
                (Some(flight), None) | (None, Some(flight)) => {
                    let upper = cell.floor > flight.foot.floor;
                    points.push(self.stair_ends(flight)[usize::from(upper)]);
                }
                (None, None) if cell.floor != next.floor => {
                    let ladder = self.ladder_in(maze, cell.min(next));
                    let (rising, ends) = (cell < next, [ladder.foot, ladder.top]);
                    points.extend([ends[usize::from(!rising)], ends[usize::from(rising)]]);
                }
                // A straight line between the centres could cut through a curved wall.
                _ if maze.topology().is_concentric() => points.push(self.doorway(maze, cell, next)),
                _ => {}
            }
            at += dungeon.map_or(1, |dungeon| shortcut(maze, dungeon, &route[at..]));
        }
        points.dedup();
        points
    }
}

/// How many steps of `route` one straight line can replace.
fn shortcut(maze: &(impl Passages + ?Sized), dungeon: &Dungeon, route: &[Cell]) -> usize {
    let from = route[0];
    let room = |cell: Cell| dungeon.room_at(cell).map(|room| room.id);
    let exits = maze.as_maze().map_or(&[][..], Maze::exits);
    let matters = |cell: Cell| {
        dungeon.keys().iter().any(|key| key.cell == cell)
            || dungeon.lever_at(cell).is_some()
            || exits.contains(&cell)
    };
    let reaches = |&steps: &usize| {
        let to = route[steps];
        room(from).is_some()
            && room(from) == room(to)
            && (from.col.abs_diff(to.col) + from.row.abs_diff(to.row)) as usize == steps
            && !matters(route[steps - 1])
            && is_clear(maze, dungeon, from, to)
    };
    (2..route.len()).take_while(reaches).last().unwrap_or(1)
}

/// Whether the rectangle between two cells has no wall, door or hatch in it.
fn is_clear(maze: &(impl Passages + ?Sized), dungeon: &Dungeon, a: Cell, b: Cell) -> bool {
    let min = Cell::new(a.col.min(b.col), a.row.min(b.row), a.floor);
    let max = Cell::new(a.col.max(b.col), a.row.max(b.row), a.floor);
    rectangle(min, max, 0).all(|cell| {
        let sides = maze.open_sides(cell);
        let is_free = |side| sides.contains(side) && dungeon.door_at(cell, side).is_none();
        (cell.col == max.col || is_free(Direction::East))
            && (cell.row == max.row || is_free(Direction::South))
            && !sides.iter().any(Direction::is_vertical)
    })
}
