//! Closed routes for guards.

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use itertools::Itertools;

use super::{crowd::Chaser, level::space::Position, state::dungeon::Access, view::MazeView};
use crate::{
    dungeon::{Interior, RoomId, ZoneId},
    grid::{Cell, DOWN},
};

/// The fewest steps in a loop. A shorter one only circles a post or a pillar.
const SHORTEST_LOOP: usize = 10;

/// The most cells that are searched, which bounds the work in an endless maze.
const MAX_CELLS: usize = 1 << 16;

/// Where a [patrol route](MazeView::patrol) goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patrol {
    /// Round a room, by its corners.
    Room(RoomId),
    /// Through each room of a zone that the body can get to, without leaving the zone.
    Zone(ZoneId),
    /// Round the nearest loop of passages, with no turning back. It works in any maze that has loops.
    Loop,
}

/// A breadth-first tree: each cell's parent and its steps from the root.
struct Tree {
    cells: Vec<Cell>,
    parents: HashMap<Cell, (Cell, u32)>,
}

impl Tree {
    fn grow<I: Iterator<Item = Cell>>(
        root: Cell,
        range: u32,
        ways: impl Fn(Cell) -> I,
        mut is_done: impl FnMut(Cell) -> bool,
    ) -> Self {
        let mut tree = Self {
            cells: vec![root],
            parents: HashMap::from([(root, (root, 0))]),
        };
        let mut done = 0;
        while let Some(&cell) = tree
            .cells
            .get(done)
            .filter(|&&it| done < MAX_CELLS && !is_done(it))
        {
            let steps = tree.parents[&cell].1;
            for next in ways(cell).take_while(|_| steps < range) {
                if tree.parents.try_insert(next, (cell, steps + 1)).is_ok() {
                    tree.cells.push(next);
                }
            }
            done += 1;
        }
        tree
    }

    /// From the root to a cell.
    fn way_to(&self, cell: Cell) -> Vec<Cell> {
        let back = |it: &Cell| self.parents.get(it).filter(|it| it.1 > 0).map(|it| it.0);
        let mut way = Vec::from_iter(std::iter::successors(Some(cell), back));
        way.reverse();
        way
    }
}

impl MazeView<'_> {
    /// A closed route for a body with its feet at `feet`: points on the floor, each in a straight walk from
    /// the one before, and the first from the last.
    ///
    /// It goes round props, and only through doors that the body can open from both sides. The body need not
    /// be on it: [`direction_to`](Self::direction_to) leads to its first point, which lies within the chaser's
    /// range. It is `None` if there is no such route. Keep the result, and ask again when the level changes.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_maze::prelude::*;
    /// fn beat(maze: MazeView, guard: Vec3) -> Option<Vec<Vec3>> {
    ///     let own_room = || maze.patrol(guard, Patrol::Room(maze.room_at(guard)?.id), Chaser::new(0.4));
    ///     maze.patrol(guard, Patrol::Loop, Chaser::new(0.4)).or_else(own_room)
    /// }
    /// ```
    pub fn patrol(&self, feet: Vec3, patrol: Patrol, chaser: Chaser) -> Option<Vec<Vec3>> {
        let (level, grid, dungeon) = (self.level, self.passages(), self.dungeon());
        let radius = chaser.radius.max(0.0) / level.scale().xz().min_element();
        let interior = Interior {
            radius,
            ..level.interior()
        };
        let access = Access {
            keyring: chaser.keyring,
            is_player: false,
        };
        let doors = self.state().door_rule(dungeon, access);
        let may_pass = |from: Cell, to: Cell| {
            let is_ladder = from.floor != to.floor && grid.stairs_at(from).is_none();
            let side = from.side_towards(to).filter(|_| grid.is_square());
            (chaser.climbs_ladders || !is_ladder)
                && side.is_none_or(|it| {
                    doors(from, it) && doors(to, it.opposite()) && interior.allows(from, it)
                })
        };
        let ways = |cell: Cell| {
            let open = (0..=DOWN).filter(move |it| grid.passage_bits(cell) >> it & 1 == 1);
            let next = open.filter_map(move |it| grid.topology().neighbor(cell, it));
            next.filter(move |&it| grid.contains(it) && may_pass(cell, it))
        };
        let own = level.feet_at(Position {
            point: feet,
            floor: chaser.floor,
        });
        let middle = level.obstacles.in_storey(own) + Vec3::Y * level.layout.body_height / 2.0;
        let root = Some(level.grid.locate(&level.layout, middle))
            .filter(|&it| feet.is_finite() && level.grid.is_walkable(it))?;
        let room_of = |cell| Some(dungeon?.room_at(cell)?.id);
        let is_inside = |cell: Cell| match patrol {
            Patrol::Room(room) => room_of(cell) == Some(room),
            Patrol::Zone(zone) => dungeon.is_some_and(|it| it.zone_at(cell) == Some(zone)),
            Patrol::Loop => false,
        };
        let near = Tree::grow(
            interior.start_cell(root, own),
            chaser.range,
            ways,
            is_inside,
        );
        let inner = |cell| ways(cell).filter(|&it| is_inside(it));
        let area = || {
            let first = *near.cells.iter().find(|&&it| is_inside(it))?;
            Some(Tree::grow(first, u32::MAX, inner, |_| false).cells)
        };
        let legs = match patrol {
            Patrol::Room(_) => tour(corners(&area()?), 1, inner)?,
            Patrol::Zone(_) => tour(middles(&area()?, room_of), usize::MAX, inner)?,
            Patrol::Loop => vec![nearest_loop(&near, ways, room_of)?],
        };
        let points = legs.iter().flat_map(|it| interior.waypoints(it, None));
        let mut points = Vec::from_iter(points.map(|it| level.to_world(it)).dedup());
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        (!points.is_empty()).then_some(points)
    }
}

/// The cells that lie furthest to the north-west, the north-east, the south-east and the south-west.
fn corners(cells: &[Cell]) -> Vec<Cell> {
    let furthest =
        |(east, south): (i32, i32)| cells.iter().max_by_key(|it| east * it.col + south * it.row);
    [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        .into_iter()
        .filter_map(furthest)
        .copied()
        .unique()
        .collect()
}

/// Of each room's cells, the one that is nearest to their middle. The first cell's room comes first.
fn middles(cells: &[Cell], room_of: impl Fn(Cell) -> Option<RoomId>) -> Vec<Cell> {
    let in_rooms = cells.iter().filter_map(|&it| Some((room_of(it)?, it)));
    let by_room = in_rooms.clone().into_group_map();
    let middle = |room: RoomId| {
        let (cells, place) = (&by_room[&room], |it: &Cell| {
            IVec2::new(it.col, it.row).as_i64vec2()
        });
        let sum: bevy::math::I64Vec2 = cells.iter().map(place).sum();
        cells
            .iter()
            .min_by_key(|it| (place(it) * cells.len() as i64 - sum).abs().element_sum())
    };
    in_rooms
        .map(|it| it.0)
        .unique()
        .filter_map(middle)
        .copied()
        .collect()
}

/// The ways from stop to stop, and back to the first. The next stop is the nearest of the first `choices`.
fn tour<I: Iterator<Item = Cell>>(
    mut stops: Vec<Cell>,
    choices: usize,
    ways: impl Fn(Cell) -> I,
) -> Option<Vec<Vec<Cell>>> {
    let first = *stops.first()?;
    let (mut legs, mut here) = (Vec::new(), stops.remove(0));
    loop {
        let goals = HashSet::<Cell>::from_iter(
            stops
                .iter()
                .copied()
                .take(choices)
                .chain(stops.is_empty().then_some(first)),
        );
        let tree = Tree::grow(here, u32::MAX, &ways, |it| goals.contains(&it));
        here = *tree.cells.iter().find(|&it| goals.contains(it))?;
        legs.push(tree.way_to(here));
        if stops.is_empty() {
            return Some(legs);
        }
        stops.retain(|&it| it != here);
    }
}

/// The first way that joins two branches of a tree, with the branches back to their fork. One that stays in a
/// room does not count.
fn nearest_loop<I: Iterator<Item = Cell>>(
    tree: &Tree,
    ways: impl Fn(Cell) -> I,
    room_of: impl Fn(Cell) -> Option<RoomId>,
) -> Option<Vec<Cell>> {
    let closed_by = |(from, to): (Cell, Cell)| {
        let ((before, steps), (beyond, other)) = (tree.parents[&from], *tree.parents.get(&to)?);
        (before != to && beyond != from && steps <= other).then_some(())?;
        // Both climb until they meet. The second may be a step deeper.
        let (mut out, mut back) = (vec![from], vec![to]);
        back.extend((other > steps).then_some(beyond));
        while out.last() != back.last() {
            out.push(tree.parents[out.last()?].0);
            back.push(tree.parents[back.last()?].0);
        }
        let cells = Vec::from_iter(out.into_iter().rev().chain(back));
        let leaves_room = cells
            .iter()
            .any(|&it| room_of(it).is_none_or(|room| Some(room) != room_of(from)));
        (cells.len() > SHORTEST_LOOP && leaves_room).then_some(cells)
    };
    let mut sides = tree
        .cells
        .iter()
        .flat_map(|&from| ways(from).map(move |to| (from, to)));
    sides.find_map(closed_by)
}
