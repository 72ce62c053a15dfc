use bevy_math::Vec3;

use super::{MazeLayout, chunk::rectangle};
use crate::{
    dungeon::{Dungeon, Heightfield, Interior, Obstacles},
    grid::{AsPassages, Cell, Direction, Maze, Passages},
};

impl MazeLayout {
    /// Points on the ground, in the maze entity's space, that a body can follow in straight lines.
    ///
    /// `route` is a chain of neighbouring cells, such as
    /// [`Route::cells`](crate::solve::Route::cells). The points follow stairs and terrain, go round props, and cut
    /// across a dungeon's rooms without skipping a key, a lever or an exit. Two points directly above
    /// each other are the ends of a ladder. They end early where props leave no way on.
    pub fn waypoints(
        &self,
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        route: &[Cell],
    ) -> Vec<Vec3> {
        let obstacles = Obstacles::fitted(maze, dungeon, self);
        Interior::new(&AsPassages(maze), dungeon, self, &obstacles).waypoints(route, None)
    }
}

impl Obstacles {
    /// The props of a dungeon that may have been furnished for another layout.
    pub(crate) fn fitted(
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        layout: &MazeLayout,
    ) -> Self {
        let fitted = dungeon
            .zip(maze.as_maze())
            .and_then(|(it, maze)| it.fitted(maze, layout).ok());
        Self::new(maze, fitted.as_ref().or(dungeon), layout)
    }
}

impl Interior<'_> {
    /// See [`MazeLayout::waypoints`]. Among obstacles they begin at `start`, if it is given.
    pub fn waypoints(&self, route: &[Cell], start: Option<Vec3>) -> Vec<Vec3> {
        let (maze, layout) = (self.maze, self.layout);
        let mut points = Vec::with_capacity(route.len());
        let mut at = 0;
        while let Some(&cell) = route.get(at) {
            if self.map(cell).is_some() {
                let Some(last) = self.cross_room(route, at, start, &mut points) else {
                    break;
                };
                at = last;
            } else {
                points.push(layout.standing_point(maze, cell));
            }
            let (cell, Some(&next)) = (route[at], route.get(at + 1)) else {
                break;
            };
            match (maze.stairs_at(cell), maze.stairs_at(next)) {
                (Some(flight), None) | (None, Some(flight)) => {
                    let upper = cell.floor > flight.foot.floor;
                    points.push(layout.stair_ends(flight)[usize::from(upper)]);
                }
                (None, None) if cell.floor != next.floor => {
                    let ladder = layout.ladder_in(maze, cell.min(next));
                    let (rising, ends) = (cell < next, [ladder.foot, ladder.top]);
                    points.extend([ends[usize::from(!rising)], ends[usize::from(rising)]]);
                }
                // A straight line between the centres could cut through a curved wall.
                _ if maze.topology().is_concentric() => {
                    points.push(layout.doorway(maze, cell, next))
                }
                _ => {}
            }
            at += self.shortcut(&route[at..]);
        }
        points.dedup();
        match self.obstacles.terrain() {
            Some(terrain) => on_terrain(terrain, &points),
            None => points,
        }
    }

    /// Adds the way through the floor map that the route enters at `first`, and gives the index of
    /// its last cell there.
    fn cross_room(
        &self,
        route: &[Cell],
        first: usize,
        start: Option<Vec3>,
        points: &mut Vec<Vec3>,
    ) -> Option<usize> {
        let map = self.map(route[first])?;
        let count = route[first..]
            .iter()
            .take_while(|&&it| map.outline.contains(it))
            .count();
        let crossing = |at: usize| self.crossing(route[at], route[at].side_towards(route[at + 1])?);
        let mut from = first
            .checked_sub(1)
            .map_or_else(|| start.or(map.standing_point(route[0])), crossing)?;
        points.push(from);
        let last = first + count - 1;
        for at in first..=last {
            // A route that turns back in a cell has come for something there.
            let turns_back = at > 0 && route.get(at + 1) == Some(&route[at - 1]);
            let is_stop = at + 1 == route.len() || turns_back || at > 0 && self.matters(route[at]);
            let stop = is_stop.then(|| map.standing_point(route[at])).flatten();
            let exit = (at == last && at + 1 < route.len()).then(|| crossing(at));
            for to in stop.map(Some).into_iter().chain(exit) {
                points.extend(map.corners(from, to?)?);
                from = to?;
                points.push(from);
            }
        }
        Some(last)
    }

    fn matters(&self, cell: Cell) -> bool {
        let holds = |it: &Dungeon| {
            it.keys().iter().any(|key| key.cell == cell) || it.lever_at(cell).is_some()
        };
        self.dungeon.is_some_and(holds)
            || (self.maze.as_maze().map_or(&[][..], Maze::exits)).contains(&cell)
    }

    /// How many steps of `route` one straight line can replace.
    fn shortcut(&self, route: &[Cell]) -> usize {
        let from = route[0];
        let room = |cell: Cell| Some(self.dungeon?.room_at(cell)?.id);
        let reaches = |&steps: &usize| {
            let to = route[steps];
            room(from).is_some()
                && room(from) == room(to)
                && (from.col.abs_diff(to.col) + from.row.abs_diff(to.row)) as usize == steps
                && !self.matters(route[steps - 1])
                && self.is_bare(from, to)
        };
        (2..route.len()).take_while(reaches).last().unwrap_or(1)
    }

    /// Whether the rectangle between two cells has no wall, door, hatch or obstacle in it.
    fn is_bare(&self, a: Cell, b: Cell) -> bool {
        let min = Cell::new(a.col.min(b.col), a.row.min(b.row), a.floor);
        let max = Cell::new(a.col.max(b.col), a.row.max(b.row), a.floor);
        rectangle(min, max, 0).all(|cell| {
            let sides = self.maze.open_sides(cell);
            let is_free = |side| sides.contains(side) && !self.has_door(cell, side);
            (cell.col == max.col || is_free(Direction::East))
                && (cell.row == max.row || is_free(Direction::South))
                && !sides.iter().any(Direction::is_vertical)
                && self.map(cell).is_none()
        })
    }
}

/// A way laid on the floor, with more points wherever a straight line would stray from it.
fn on_terrain(terrain: &Heightfield, points: &[Vec3]) -> Vec<Vec3> {
    const TOLERANCE: f32 = 0.15;
    let mut laid = Vec::from_iter(points.first().map(|&it| terrain.on_floor(it)));
    for &[from, to] in points.array_windows() {
        let count = if from.y == to.y {
            (from.distance(to) / 0.25).ceil()
        } else {
            1.0
        };
        let way = Vec::from_iter(
            (0..=count as usize).map(|it| terrain.on_floor(from.lerp(to, it as f32 / count))),
        );
        // Douglas and Peucker's simplification.
        let (mut first, mut ends) = (0, vec![way.len() - 1]);
        while let Some(&last) = ends.last() {
            let stray = |at: usize| {
                (way[first]
                    .lerp(way[last], (at - first) as f32 / (last - first) as f32)
                    .y
                    - way[at].y)
                    .abs()
            };
            match (first + 1..last)
                .filter(|&it| stray(it) > TOLERANCE)
                .max_by(|&a, &b| stray(a).total_cmp(&stray(b)))
            {
                Some(worst) => ends.push(worst),
                None => {
                    laid.push(if last + 1 == way.len() {
                        terrain.on_floor(to)
                    } else {
                        way[last]
                    });
                    first = last;
                    ends.pop();
                }
            }
        }
    }
    laid
}
