use super::{
    DistanceField, Route, a_star,
    area::{Area, Source, Window},
    breadth_first::flood,
    each_side,
};
use crate::grid::{Cancel, Cell, Direction, Maze, MazeError, MazeSize, Passages, is_walkable};

/// How far a search looks in a maze without edges, unless it is told.
const ENDLESS_RANGE: u32 = 32;
/// The widest box that is searched in a maze without edges.
const ENDLESS_SPAN: i64 = 2048;

/// Finds shortest routes, across floors, to the nearest of any number of goals.
///
/// Goals that are solid or outside the maze can't be reached. No route leaves by a gap in the
/// outer wall.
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

    /// Crosses an open side only if `rule` allows leaving that cell by it. A rule may be one-way.
    #[must_use]
    pub fn with_rule(mut self, rule: impl Fn(Cell, Direction) -> bool + 'a) -> Self {
        self.rule = Some(Box::new(rule));
        self
    }

    /// Looks only this many columns and rows beyond the box around the start and the goals, so
    /// that the cost does not grow with the maze.
    ///
    /// The default is the whole of a maze with edges, and 32 for one without. There, no route is
    /// found if the box and its margins are over 2048 cells across.
    #[must_use]
    pub fn with_range(mut self, cells: u32) -> Self {
        self.range = Some(cells);
        self
    }

    /// A shortest route, found by spreading evenly from the start. The faster one in a tight maze.
    pub fn breadth_first(&self, from: Cell, goals: &[Cell]) -> Option<Route> {
        self.route(from, goals, |area, start, _| {
            flood(area, [start].into_iter(), |_| {})
        })
    }

    /// A shortest route, found by heading for the goals. The faster one in rooms and open space.
    pub fn a_star(&self, from: Cell, goals: &[Cell]) -> Option<Route> {
        self.route(from, goals, a_star::search)
    }

    /// The distance and the next step to the nearest goal, from every cell at once.
    pub fn distance_field(&self, goals: &[Cell]) -> DistanceField {
        self.distance_field_within(goals, None)
    }

    /// The same, but of the cells more than `steps` away it knows one at most.
    pub(crate) fn distance_field_within(
        &self,
        goals: &[Cell],
        steps: Option<u32>,
    ) -> DistanceField {
        let goals = goals
            .iter()
            .copied()
            .filter(|&goal| is_walkable(self.maze, goal));
        let Some(window) = corners(goals.clone()).and_then(|corners| self.window(corners)) else {
            return DistanceField::empty();
        };
        // The flood runs from the goals, against the way that agents will walk.
        let sides = |cell| self.sides(&window, cell, |side| (cell.neighbor(side), side.opposite()));
        let area = self.area(window, &sides);
        DistanceField::new(area, goals.filter_map(|goal| window.index(goal)), steps)
    }

    fn route(
        &self,
        from: Cell,
        goals: &[Cell],
        search: impl FnOnce(&mut Area, usize, [Cell; 2]) -> Option<usize>,
    ) -> Option<Route> {
        let from = Some(from).filter(|&from| is_walkable(self.maze, from))?;
        let goals = goals
            .iter()
            .copied()
            .filter(|&goal| is_walkable(self.maze, goal));
        let target = corners(goals.clone())?;
        let window = self.window(corners(target.into_iter().chain([from]))?)?;
        let sides = |cell| self.sides(&window, cell, |side| (cell, side));
        let mut area = self.area(window, &sides);
        for goal in goals {
            area.add_goal(window.index(goal)?);
        }
        let end = search(&mut area, window.index(from)?, target)?;
        Some(Route::new(area.path_to(end)))
    }

    /// The box to search, around these corners.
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

    fn area<'b>(&'b self, window: Window, sides: &'b dyn Fn(Cell) -> u8) -> Area<'b> {
        let whole = |maze: &&Maze| self.rule.is_none() && maze.size() == window.size;
        let planes = self.maze.as_maze().filter(whole).map(Source::Planes);
        let mut area = Area::new(window, planes.unwrap_or(Source::Cells(sides)));
        area.cancel = self.cancel;
        area
    }

    /// The open sides of `cell` that stay in the window, and whose `crossing` the rule allows.
    fn sides(
        &self,
        window: &Window,
        cell: Cell,
        crossing: impl Fn(Direction) -> (Cell, Direction),
    ) -> u8 {
        each_side(self.maze.open_sides(cell).bits())
            .filter(|&side| window.index(cell.neighbor(side)).is_some())
            .filter(|&side| {
                let (from, side) = crossing(side);
                self.rule.as_ref().is_none_or(|rule| rule(from, side))
            })
            .fold(0, |bits, side| bits | side.bit())
    }
}

/// The lowest and highest corner of the box around some cells.
fn corners(cells: impl Iterator<Item = Cell>) -> Option<[Cell; 2]> {
    let each = |a: Cell, b: Cell, pick: fn(i32, i32) -> i32| {
        Cell::new(
            pick(a.col, b.col),
            pick(a.row, b.row),
            pick(a.floor, b.floor),
        )
    };
    cells
        .map(|cell| [cell; 2])
        .reduce(|[low, high], [cell, _]| [each(low, cell, i32::min), each(high, cell, i32::max)])
}

impl Maze {
    /// The shortest route from a cell to the nearest exit, if there is one.
    pub fn route_to_exit(&self, from: Cell) -> Option<Route> {
        Search::new(self).breadth_first(from, self.exits())
    }

    /// The steps from the entrance to the nearest exit, or 0 if there is no route.
    pub(crate) fn route_steps(&self, cancel: &Cancel) -> Result<usize, MazeError> {
        let route = self.search_unless(cancel, |search| {
            search.breadth_first(self.entrance(), self.exits())
        })?;
        Ok(route.as_ref().map_or(0, Route::steps))
    }

    pub(crate) fn distances_to(
        &self,
        goal: Cell,
        cancel: &Cancel,
    ) -> Result<DistanceField, MazeError> {
        self.search_unless(cancel, |search| search.distance_field(&[goal]))
    }

    fn search_unless<T>(
        &self,
        cancel: &Cancel,
        run: impl FnOnce(Search<Self>) -> T,
    ) -> Result<T, MazeError> {
        let mut search = Search::new(self);
        search.cancel = Some(cancel);
        let found = run(search);
        cancel.check().map(|()| found)
    }
}
