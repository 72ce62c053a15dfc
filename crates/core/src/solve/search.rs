use bevy_math::{IVec3, Rect, Vec2, ivec3};

use super::{
    DistanceField, Route, a_star,
    area::{Area, Source},
    breadth_first::flood,
    indices::each_bit,
    reach::{Reach, Window},
};
use crate::grid::{
    Cancel, Cell, DOWN, Direction, Maze, MazeError, MazeSize, Passages, Squares, Topology, UP,
    is_walkable,
};

/// The default range in an endless maze.
const ENDLESS_RANGE: u32 = 32;
/// The widest box that is searched in an endless maze.
const ENDLESS_SPAN: i64 = 2048;

/// Pathfinding: finds the shortest route to the nearest of any number of goals, across floors, in
/// a maze of any tiling.
///
/// Goals that are solid or outside the maze are ignored. A route never leaves the maze through a
/// gap in the outer wall.
///
/// ```
/// use bevy_maze_core::{generate::MazeConfig, solve::Search};
///
/// let maze = MazeConfig::new(9, 9).with_floors(2).generate()?;
/// assert!(Search::new(&maze).a_star(maze.entrance(), maze.exits()).is_some());
///
/// let no_ladders = Search::new(&maze).with_rule(|_, side| !side.is_vertical());
/// assert_eq!(no_ladders.a_star(maze.entrance(), maze.exits()), None);
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
pub struct Search<'a, P: ?Sized> {
    maze: &'a P,
    rule: Option<Box<dyn Fn(Cell, Direction) -> bool + 'a>>,
    range: Option<u32>,
    cancel: Option<&'a Cancel>,
}

impl<'a, P: Passages + ?Sized> Search<'a, P> {
    /// A search that may cross every open side.
    pub fn new(maze: &'a P) -> Self {
        Self {
            maze,
            rule: None,
            range: None,
            cancel: None,
        }
    }

    /// Crosses an open side only if `rule` allows leaving the cell in that direction. A rule may
    /// be one-way.
    ///
    /// Among hexagons, triangles or rings, the rule gets the compass direction that is nearest to
    /// the line between the two cells' centres. `Up` and `Down` are exact.
    #[must_use]
    pub fn with_rule(mut self, rule: impl Fn(Cell, Direction) -> bool + 'a) -> Self {
        self.rule = Some(Box::new(rule));
        self
    }

    /// Limits the search to the bounding box of the start and the goals, plus a margin of this many
    /// columns and rows, so that its time and memory do not grow with the maze. Among hexagons,
    /// triangles or rings, the box bounds the cells' centres and the margin is in `cell_size`s.
    ///
    /// By default a finite maze has no limit, and an endless maze has a margin of 32. In an endless
    /// maze, no route is found if the box and its margins are over 2048 cells across.
    #[must_use]
    pub fn with_range(mut self, cells: u32) -> Self {
        self.range = Some(cells);
        self
    }

    /// A shortest route, by breadth-first search. Faster than A* in a maze of narrow corridors.
    pub fn breadth_first(&self, from: Cell, goals: &[Cell]) -> Option<Route> {
        self.route(from, goals, |area, _| flood(area, &[from], |_, _| {}))
    }

    /// A shortest route, by A*. Faster than breadth-first search in rooms and open space. Among
    /// hexagons, triangles or rings it is the same as [`breadth_first`](Self::breadth_first).
    pub fn a_star(&self, from: Cell, goals: &[Cell]) -> Option<Route> {
        if !self.maze.topology().is_square() {
            return self.breadth_first(from, goals);
        }
        self.route(from, goals, |area, goals| {
            a_star::search(area, area.reach.index(from)?, corners(goals)?)
        })
    }

    /// The distance and the next step to the nearest goal, for every cell at once.
    pub fn distance_field(&self, goals: &[Cell]) -> DistanceField {
        self.distance_field_within(goals, None)
    }

    /// The same, but it includes at most one cell that is more than `steps` away.
    pub(crate) fn distance_field_within(
        &self,
        goals: &[Cell],
        steps: Option<u32>,
    ) -> DistanceField {
        let goals = self.walkable(goals);
        // The flood runs from the goals, against the way that agents will walk.
        let area = self.area(&goals, true);
        area.map_or_else(DistanceField::empty, |area| {
            DistanceField::new(area, &goals, steps)
        })
    }

    fn walkable(&self, cells: &[Cell]) -> Vec<Cell> {
        let cells = cells.iter().copied();
        cells.filter(|&cell| is_walkable(self.maze, cell)).collect()
    }

    fn route(
        &self,
        from: Cell,
        goals: &[Cell],
        search: impl FnOnce(&mut Area, &[Cell]) -> Option<usize>,
    ) -> Option<Route> {
        let goals = self.walkable(goals);
        if goals.is_empty() || !is_walkable(self.maze, from) {
            return None;
        }
        let mut area = self.area(&[&goals[..], &[from]].concat(), false)?;
        goals.iter().try_for_each(|&goal| area.add_goal(goal))?;
        let end = search(&mut area, &goals)?;
        Some(Route::new(area.path_to(end)))
    }

    /// The cells within range of `ends`. If `is_reversed`, the rule judges each step backwards.
    fn area(&self, ends: &[Cell], is_reversed: bool) -> Option<Area<'_>> {
        let topology = self.maze.topology();
        let mut area = if topology.is_square() {
            let window = self.window(corners(ends)?)?;
            let is_inside = move |cell| window.index(cell).is_some();
            let sides = move |cell| self.sides(&Squares, window.size, cell, is_inside, is_reversed);
            let source = match self.maze.as_maze() {
                Some(maze) if self.rule.is_none() && maze.size() == window.size => {
                    Source::Planes(maze)
                }
                _ => Source::Cells(Box::new(sides)),
            };
            Area::new(Reach::new(window, topology, false), source)
        } else {
            let size = self.maze.bounds().filter(|size| size.check().is_ok())?;
            let center = move |cell| topology.center(size, cell);
            let around = |rect: Rect, &end: &Cell| rect.union_point(center(end));
            let rect = ends.iter().fold(Rect::EMPTY, around);
            let limit = self.range.map(|range| rect.inflate(range as f32));
            let is_inside = move |cell| limit.is_none_or(|limit| limit.contains(center(cell)));
            let sides = move |cell| self.sides(topology, size, cell, is_inside, is_reversed);
            let reach = Reach::new(Window::whole(size), topology, limit.is_some());
            Area::new(reach, Source::Cells(Box::new(sides)))
        };
        area.cancel = self.cancel;
        Some(area)
    }

    /// The box of squares to search, around these corners.
    fn window(&self, [low, high]: [Cell; 2]) -> Option<Window> {
        let bounds = self.maze.bounds();
        let range = self.range.or(bounds.map(|size| size.cols.max(size.rows)));
        let range = i64::from(range.unwrap_or(ENDLESS_RANGE));
        let span = |low: i32, high: i32, count: Option<u32>| {
            let least = if count.is_some() { 0 } else { i32::MIN };
            let most = count.map_or(i64::MAX, |count| i64::from(count) - 1);
            let first = (i64::from(low) - range).max(least.into());
            let last = (i64::from(high) + range).min(most).min(i32::MAX.into());
            (count.is_some() || last - first < ENDLESS_SPAN)
                .then(|| (first as i32, (last - first + 1) as u32))
        };
        let (col, cols) = span(low.col, high.col, bounds.map(|size| size.cols))?;
        let (row, rows) = span(low.row, high.row, bounds.map(|size| size.rows))?;
        let size = MazeSize::new(cols, rows, bounds.map_or(1, |size| size.floors));
        let origin = Cell::new(col, row, 0);
        size.check().is_ok().then_some(Window { origin, size })
    }

    /// The open sides of `cell` that stay inside the searched area, and that the rule allows.
    fn sides(
        &self,
        topology: &(impl Topology + ?Sized),
        size: MazeSize,
        cell: Cell,
        is_inside: impl Fn(Cell) -> bool,
        is_reversed: bool,
    ) -> u8 {
        let may_cross = |&side: &u8| {
            let next = topology.neighbor(cell, side).filter(|&it| is_inside(it));
            let (Some(next), Some(rule)) = (next, &self.rule) else {
                return next.is_some();
            };
            let direction = match side {
                UP => Direction::Up,
                DOWN => Direction::Down,
                _ if topology.is_square() => Direction::HORIZONTAL[usize::from(side & 3)],
                _ => nearest_direction(topology.center(size, next) - topology.center(size, cell)),
            };
            match is_reversed {
                true => rule(next, direction.opposite()),
                false => rule(cell, direction),
            }
        };
        let sides = each_bit(self.maze.passage_bits(cell)).filter(may_cross);
        sides.fold(0, |bits, side| bits | 1 << side)
    }
}

/// The compass direction nearest to a vector. Opposite vectors get opposite directions.
fn nearest_direction(way: Vec2) -> Direction {
    match way.x.abs() >= way.y.abs() {
        true if way.x > 0.0 => Direction::East,
        true => Direction::West,
        false if way.y > 0.0 => Direction::South,
        false => Direction::North,
    }
}

/// The lowest and highest corner of the box around some cells.
fn corners(cells: &[Cell]) -> Option<[Cell; 2]> {
    let points = cells.iter().map(|it| ivec3(it.col, it.row, it.floor));
    let low = points.clone().reduce(IVec3::min)?;
    let high = points.reduce(IVec3::max)?;
    Some([low, high].map(|it| Cell::new(it.x, it.y, it.z)))
}

impl Maze {
    /// The shortest route from a cell to the nearest exit, if there is one.
    pub fn route_to_exit(&self, from: Cell) -> Option<Route> {
        Search::new(self).breadth_first(from, self.exits())
    }

    /// The steps from the entrance to the nearest exit, or 0 if there is no route.
    pub(crate) fn route_steps(&self, cancel: &Cancel) -> Result<usize, MazeError> {
        let mut search = Search::new(self);
        search.cancel = Some(cancel);
        let route = search.breadth_first(self.entrance(), self.exits());
        cancel.check().map(|()| route.map_or(0, |it| it.steps()))
    }

    pub(crate) fn distances_to(
        &self,
        goal: Cell,
        cancel: &Cancel,
    ) -> Result<DistanceField, MazeError> {
        let mut search = Search::new(self);
        search.cancel = Some(cancel);
        let field = search.distance_field(&[goal]);
        cancel.check().map(|()| field)
    }
}
