//! What stands inside cells, and how a body gets round it.
//!
//! The cell graph stays as it is. A room that holds an obstacle gets a [`FloorMap`], which says which
//! of its sides a body can still cross, and refines a route between them.

pub(crate) mod bit_grid;
pub(crate) mod floor_field;
pub(crate) mod floor_map;
pub(crate) mod obstacles;
pub(crate) mod outline;
mod passage;
pub(crate) mod subcells;

use std::{
    borrow::Cow,
    collections::BTreeSet,
    sync::{Arc, PoisonError},
};

use bevy_math::{Rect, Vec3, Vec3Swizzles};

use self::{
    floor_map::FloorMap,
    obstacles::{ObstacleBox, Obstacles},
    outline::Outline,
};
use super::{Dungeon, Prop, Room, furnishing::kind::millimetres};
use crate::{
    grid::{Cell, Direction, Maze, Passages, is_walkable},
    layout::{CLEARANCE, MazeLayout},
};

/// The most cells in the bounds of a room that is furnished, and that has one floor map.
pub(super) const MAX_ROOM_CELLS: i64 = 64 * 64;

/// Outside rooms, a floor map stays within a square of this many cells.
const SPAN: i32 = 16;

/// A level of square cells with its obstacles, as a body of some radius finds it.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Interior<'a> {
    pub maze: &'a dyn Passages,
    pub dungeon: Option<&'a Dungeon>,
    pub layout: &'a MazeLayout,
    pub obstacles: &'a Obstacles,
    /// In metres.
    pub radius: f32,
}

/// What obstacles do to one cell.
#[derive(Clone)]
pub(crate) enum CellState {
    Clear,
    Mapped(Arc<FloorMap>),
    /// Stairs or a ladder, which have no floor map, with an obstacle in the way.
    Blocked,
}

impl Room {
    pub(crate) fn is_mappable(&self) -> bool {
        let across = |min: i32, max: i32| i64::from(max) - i64::from(min) + 1;
        across(self.min.col, self.max.col) * across(self.min.row, self.max.row) <= MAX_ROOM_CELLS
    }
}

/// How far the middle of a body keeps from everything, in millimetres. It is rounded up to whole
/// steps, so that bodies of nearly one size share their floor maps.
pub(crate) fn clearance(layout: &MazeLayout, radius: f32) -> i32 {
    let step = millimetres(CLEARANCE / 2.0);
    let widest = millimetres(layout.corridor() / 2.0) - 1;
    let radius = millimetres(radius).min(widest);
    ((radius + 2 * step - 1) / step * step).min(widest)
}

impl<'a> Interior<'a> {
    /// For the layout's own body.
    pub fn new(
        maze: &'a dyn Passages,
        dungeon: Option<&'a Dungeon>,
        layout: &'a MazeLayout,
        obstacles: &'a Obstacles,
    ) -> Self {
        Self {
            maze,
            dungeon,
            layout,
            obstacles,
            radius: layout.body_radius,
        }
    }

    pub(crate) fn clearance(&self) -> i32 {
        clearance(self.layout, self.radius)
    }

    /// Whether the body gets from a cell through one of its open sides.
    #[inline]
    pub fn allows(&self, cell: Cell, side: Direction) -> bool {
        self.obstacles.is_empty() || self.crossing(cell, side).is_some()
    }

    /// The point of an open side, as near to its middle as can be, at which the body crosses it.
    pub(crate) fn crossing(&self, cell: Cell, side: Direction) -> Option<Vec3> {
        let middle = self.layout.cell_center(cell) + side.to_vec3() * self.layout.cell_size / 2.0;
        let (next, back) = (cell.neighbor(side), side.opposite());
        match (self.state(cell), self.state(next)) {
            (CellState::Blocked, _) | (_, CellState::Blocked) => None,
            (CellState::Mapped(map), beyond) => map.crossings(cell, side, beyond.map()).next(),
            (_, CellState::Mapped(map)) => map.crossings(next, back, None).next(),
            _ => Some(middle),
        }
    }

    pub(crate) fn map(&self, cell: Cell) -> Option<Arc<FloorMap>> {
        match self.state(cell) {
            CellState::Mapped(map) => Some(map),
            _ => None,
        }
    }

    /// Where feet rest in a cell that has obstacles: as near to its middle as they allow.
    pub fn standing_point(&self, cell: Cell) -> Option<Vec3> {
        let point = self.map(cell)?.standing_point(cell)?;
        Some(
            self.obstacles
                .terrain()
                .map_or(point, |it| it.on_floor(point)),
        )
    }

    /// Whether a cell or one around it has a floor map, or is blocked.
    pub fn is_near_obstacle(&self, cell: Cell) -> bool {
        let mut around = itertools::iproduct!(-1..=1, -1..=1)
            .map(|(x, z)| cell.moved(Direction::East, x).moved(Direction::South, z));
        around.any(|cell| !matches!(self.state(cell), CellState::Clear))
    }

    /// Whether the body's feet rest on a solid prop.
    pub fn is_on_prop(&self, feet: Vec3) -> bool {
        let holds = |it: &ObstacleBox| {
            let is_over = it.footprint().inflate(self.radius).contains(feet.xz());
            it.prop.is_some() && is_over && (feet.y - it.top()).abs() < self.radius
        };
        let cell = self.layout.cell_at(self.obstacles.in_storey(feet));
        let floor = (self.obstacles.terrain()).map_or(self.layout.cell_center(cell).y, |it| {
            it.floor_at(feet).height
        });
        feet.y - floor > self.radius && self.near(cell).any(holds)
    }

    /// Whether the body can stand at a point, and walk out of its room from there.
    pub fn is_reachable(&self, feet: Vec3) -> bool {
        let cell = self.layout.cell_at(self.obstacles.in_storey(feet));
        self.map(cell).is_none_or(|it| it.is_reachable(feet))
    }

    /// The side of a cell that a prop hangs on, if it stands on neither the floor nor another prop.
    pub fn wall_of(&self, prop: &Prop) -> Option<(Cell, Direction)> {
        prop.wall(
            self.layout,
            self.obstacles
                .terrain()
                .map_or(0.0, |it| it.rise_at(prop.at)),
        )
    }

    /// The cell that a route from `point`, in `cell`, starts in. It is another if an obstacle
    /// divides the cell, and the point is in the part that routes do not use.
    pub fn start_cell(&self, cell: Cell, point: Vec3) -> Cell {
        (self.map(cell).and_then(|map| map.cell_of(point))).unwrap_or(cell)
    }

    /// `maze`, which is this level's, with a wall in each side that obstacles have closed.
    pub fn as_walls<'m>(&self, maze: &'m Maze) -> Cow<'m, Maze> {
        let (mut walled, mut done) = (Cow::Borrowed(maze), BTreeSet::new());
        for cell in self
            .obstacles
            .cells()
            .filter(|&it| maze.size().contains(it))
        {
            let near = Direction::ALL.map(|side| cell.neighbor(side));
            for cell in near.into_iter().chain([cell]) {
                let state = self.state(cell);
                let cells = match &state {
                    CellState::Clear => continue,
                    CellState::Mapped(map) => &map.outline.cells[..],
                    CellState::Blocked => &[cell],
                };
                for &cell in cells
                    .iter()
                    .take(usize::from(done.insert(cells[0])) * cells.len())
                {
                    for side in maze
                        .open_sides(cell)
                        .iter()
                        .filter(|&it| !self.allows(cell, it))
                    {
                        walled.to_mut().set_side(cell, side, false);
                    }
                }
            }
        }
        walled
    }

    /// Each floor map is made when one of its cells is first asked for.
    pub(crate) fn state(&self, cell: Cell) -> CellState {
        if self.obstacles.is_empty() {
            return CellState::Clear;
        }
        let (cache, clearance) = (&self.obstacles.cache, self.clearance());
        let known = cache.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(state) = known.get(&(cell, clearance)) {
            return state.clone();
        }
        drop(known);
        let (state, cells) = self.survey(cell);
        let mut known = cache.write().unwrap_or_else(PoisonError::into_inner);
        // An endless maze has no end of cells to remember.
        if known.len() > 1 << 22 {
            known.clear();
        }
        known.extend(cells.into_iter().map(|it| ((it, clearance), state.clone())));
        state
    }

    /// A cell's state, and the cells that share it.
    fn survey(&self, cell: Cell) -> (CellState, Vec<Cell>) {
        if !self.is_level(cell) {
            let is_blocked = is_walkable(self.maze, cell) && self.is_climb_blocked(cell);
            let state = if is_blocked {
                CellState::Blocked
            } else {
                CellState::Clear
            };
            return (state, vec![cell]);
        }
        let (room, square) = (self.room(cell), |it: Cell| (it.col / SPAN, it.row / SPAN));
        let terrain = self.obstacles.terrain();
        let is_near = |cell: Cell| {
            terrain.is_some_and(|it| it.is_rock(cell)) || self.near(cell).next().is_some()
        };
        // With the cells beyond, so that each side of an obstacle that divides a cell has one of its own.
        let is_touched = |cell: Cell| {
            let beyond = self
                .maze
                .open_sides(cell)
                .iter()
                .map(|side| cell.neighbor(side));
            is_near(cell) || beyond.filter(|&it| self.room(it).is_none()).any(is_near)
        };
        if room.is_none() && !is_touched(cell) {
            return (CellState::Clear, vec![cell]);
        }
        let cells = self.spread(cell, |next, _| match room {
            Some(room) => room.contains(next),
            None => square(next) == square(cell) && self.room(next).is_none() && is_touched(next),
        });
        let mut near = Vec::from_iter(cells.iter().flat_map(|&cell| self.near(cell)));
        near.sort_unstable_by_key(|it| std::ptr::from_ref(*it));
        near.dedup_by_key(|it| std::ptr::from_ref(*it));
        // The jambs of a model's doorway stand at its very edge.
        let leads_to_model = |cell: Cell| {
            let mut beyond = self
                .maze
                .open_sides(cell)
                .iter()
                .map(|side| cell.neighbor(side));
            terrain.is_some_and(|it| beyond.any(|cell| it.model_at(cell).is_some()))
        };
        let terrain = terrain.filter(|it| {
            cells
                .iter()
                .any(|&cell| it.has(cell) || leads_to_model(cell))
        });
        if near.is_empty() && terrain.is_none() {
            return (CellState::Clear, cells);
        }
        let outline = || Outline::new(self.maze, self.dungeon, self.layout, cells.clone());
        let (own, is_uneven) = (outline(), |it: &Cell| {
            terrain.is_some_and(|terrain| terrain.is_rock(*it) || terrain.model_at(*it).is_some())
        });
        // The rock or the model beyond a way out narrows it too.
        let beyond = own
            .exits
            .iter()
            .map(|&(cell, side)| cell.neighbor(side))
            .filter(is_uneven);
        let hazards = terrain
            .map(|it| it.hazards(cells.iter().copied().chain(beyond)))
            .unwrap_or_default();
        let blocked = || {
            near.iter()
                .map(|it| it.footprint())
                .chain(hazards.blocked.iter().copied())
        };
        let mut map = FloorMap::new(own, self.clearance(), blocked());
        if !hazards.wet.is_empty() {
            let dry = FloorMap::new(
                outline(),
                self.clearance(),
                blocked().chain(hazards.wet.iter().copied()),
            );
            map.add_water(dry, &hazards.wet);
        }
        (CellState::Mapped(map.into()), cells)
    }

    /// The level cells that `from` leads to without a door, in reading order. `is_wanted` is given
    /// each, and its steps from `from`.
    pub(super) fn spread(&self, from: Cell, is_wanted: impl Fn(Cell, u32) -> bool) -> Vec<Cell> {
        let (mut found, mut queue) = (BTreeSet::from([from]), vec![(from, 0)]);
        for index in 0.. {
            let Some(&(cell, steps)) = queue.get(index) else {
                break;
            };
            for side in Direction::HORIZONTAL {
                let next = cell.neighbor(side);
                if !found.contains(&next)
                    && self.maze.is_open(cell, side)
                    && !self.has_door(cell, side)
                    && self.is_level(next)
                    && is_wanted(next, steps + 1)
                {
                    found.insert(next);
                    queue.push((next, steps + 1));
                }
            }
        }
        found.into_iter().collect()
    }

    pub(super) fn room(&self, cell: Cell) -> Option<&'a Room> {
        self.dungeon?.room_at(cell).filter(|it| it.is_mappable())
    }

    pub(crate) fn has_door(&self, cell: Cell, side: Direction) -> bool {
        (self.dungeon).is_some_and(|it| it.door_at(cell, side).is_some())
    }

    pub(super) fn is_level(&self, cell: Cell) -> bool {
        is_level(self.maze, cell)
    }

    /// The obstacles that the body could touch from a cell. Some come more than once.
    pub(crate) fn near(&self, cell: Cell) -> impl Iterator<Item = &'a ObstacleBox> {
        let (center, reach) = (
            self.layout.cell_center(cell),
            self.clearance() as f32 / 1000.0,
        );
        let half = self.layout.cell_size / 2.0 + reach + CLEARANCE;
        let rect = Rect::from_center_half_size(center.xz(), [half; 2].into());
        // On stairs the feet may be at any height.
        let head = match self.maze.stairs_at(cell) {
            Some(_) => self.layout.floor_height,
            None => self.layout.body_height,
        };
        let is_open = |from: Cell, side| self.maze.is_open(from, side);
        let around = Direction::HORIZONTAL
            .into_iter()
            .zip(1..)
            .flat_map(move |(a, next)| {
                let b = Direction::HORIZONTAL[next % 4];
                let is_by = |a, b| is_open(cell, a) && is_open(cell.neighbor(a), b);
                let diagonal = (is_by(a, b) || is_by(b, a)).then(|| cell.neighbor(a).neighbor(b));
                is_open(cell, a)
                    .then(|| cell.neighbor(a))
                    .into_iter()
                    .chain(diagonal)
            });
        let obstacles = self.obstacles;
        (around
            .chain([cell])
            .flat_map(move |cell| obstacles.in_cell(cell)))
        .filter(move |it| it.blocks(center.y, head) && !it.footprint().intersect(rect).is_empty())
    }

    /// Whether an obstacle is on the lines that a route takes through stairs or past a ladder.
    fn is_climb_blocked(&self, cell: Cell) -> bool {
        let (layout, center) = (self.layout, self.layout.cell_center(cell));
        let is_stairs = self.maze.stairs_at(cell).is_some();
        let ends = self
            .maze
            .open_sides(cell)
            .iter()
            .map(|side| match side.is_vertical() {
                false => center + side.to_vec3() * layout.cell_size / 2.0,
                true if is_stairs => center,
                true => layout.hatch_center(cell.min(cell.neighbor(side))),
            });
        let reach = self.clearance() as f32 / 1000.0;
        let mut lanes = ends.map(|end| Rect::from_corners(center.xz(), end.xz()).inflate(reach));
        lanes.any(|lane| {
            self.near(cell)
                .any(|it| !it.footprint().intersect(lane).is_empty())
        })
    }
}

impl CellState {
    fn map(&self) -> Option<&FloorMap> {
        match self {
            Self::Mapped(map) => Some(map),
            _ => None,
        }
    }
}

/// Whether a cell has a whole, level floor: it is not rock, and has no stairs or ladder.
pub(super) fn is_level(maze: &(impl Passages + ?Sized), cell: Cell) -> bool {
    is_walkable(maze, cell)
        && !maze.is_open(cell, Direction::Up)
        && !maze.is_open(cell, Direction::Down)
        && maze.stairs_at(cell).is_none()
}

impl Dungeon {
    /// `maze`, with a wall in each side that the props leave no way through.
    pub(crate) fn props_as_walls<'m>(&self, maze: &'m Maze) -> Cow<'m, Maze> {
        let layout = &self.furniture().layout;
        let obstacles = Obstacles::new(maze, Some(self), layout);
        Interior::new(maze, Some(self), layout, &obstacles).as_walls(maze)
    }
}
