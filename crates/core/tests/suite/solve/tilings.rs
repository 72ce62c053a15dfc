//! `Search` among hexagons, triangles and rings, judged by a textbook breadth-first search.

use std::collections::{BTreeMap, VecDeque};

use bevy_math::Vec3Swizzles;
use bevy_maze_core::{
    prelude::*,
    tiling::{TiledMaze, Tiling, TilingConfig},
};

use crate::dice::Dice;

/// Perfect, looped and wide open mazes of each tiling, flat and with floors.
fn mazes() -> impl Iterator<Item = TiledMaze> {
    let settings = [(1, 0.0), (3, 0.15), (2, 1.0)];
    Tiling::all().iter().flat_map(move |&tiling| {
        settings.map(|(floors, loops)| {
            let config = TilingConfig::outlined(tiling, 9).with_floors(floors);
            config.with_loops(loops).with_seed(5).generate().unwrap()
        })
    })
}

/// The steps from each cell to the nearest goal, by the steps that `allows` accepts.
fn textbook(
    maze: &TiledMaze,
    goals: &[Cell],
    allows: impl Fn(Cell, Cell) -> bool,
) -> BTreeMap<Cell, u32> {
    let mut steps: BTreeMap<_, _> = goals.iter().map(|&goal| (goal, 0)).collect();
    let mut queue = VecDeque::from(goals.to_vec());
    while let Some(to) = queue.pop_front() {
        for from in maze.passages(to).filter(|&from| allows(from, to)) {
            if !steps.contains_key(&from) {
                steps.insert(from, steps[&to] + 1);
                queue.push_back(from);
            }
        }
    }
    steps
}

/// Checks both routes and the distance field, between random cells.
fn assert_agrees(
    maze: &TiledMaze,
    search: Search<dyn Passages>,
    allows: impl Fn(Cell, Cell) -> bool,
) {
    let (cells, mut dice) = (Vec::from_iter(maze.cells()), Dice(1));
    let is_step = |from, to| maze.is_open(from, to) && allows(from, to);
    for count in [1, 1, 2, 3, 5] {
        let goals = Vec::from_iter((0..count).map(|_| dice.pick(&cells)));
        let (steps, field) = (
            textbook(maze, &goals, &allows),
            search.distance_field(&goals),
        );
        for cell in maze.size().cells().chain([Cell::new(-1, 0, 0)]) {
            assert_eq!(field.distance(cell), steps.get(&cell).copied(), "{cell}");
            match field.next_step(cell) {
                Some(next) => assert!(is_step(cell, next) && steps[&next] + 1 == steps[&cell]),
                None => assert!(field.distance(cell) < Some(1)),
            }
        }
        let (cell, distance) = field.farthest().unwrap();
        assert!(steps[&cell] == distance && steps.values().all(|&it| it <= distance));
        for from in (0..8).map(|_| dice.pick(&cells)) {
            for route in [
                search.breadth_first(from, &goals),
                search.a_star(from, &goals),
            ] {
                let length = route.as_ref().map(|route| route.steps() as u32);
                assert_eq!(length, steps.get(&from).copied(), "{from} to {goals:?}");
                if let Some(walk) = route.as_ref().map(Route::cells) {
                    assert!(walk[0] == from && goals.contains(&walk[walk.len() - 1]));
                    assert!(walk.windows(2).all(|it| is_step(it[0], it[1])));
                }
            }
        }
    }
}

#[test]
fn every_search_agrees_with_a_textbook_search() {
    for maze in mazes() {
        let search = || Search::new(&maze as &dyn Passages);
        assert_agrees(&maze, search(), |_, _| true);
        assert_agrees(&maze, search().with_range(u32::MAX), |_, _| true);
    }
}

#[test]
fn a_rule_sees_the_nearest_compass_direction() {
    for maze in mazes() {
        let plan = MazeLayout::default().tiled(&maze).unwrap();
        let degrees_from_east = |from: Cell, to: Cell| {
            let way = (plan.cell_center(to) - plan.cell_center(from)).xz();
            (from.floor == to.floor).then(|| way.to_angle().abs().to_degrees())
        };
        // Some steps along a ring are exactly diagonal, and may count as either direction.
        let is_watched = |from: Cell| {
            let mut angles = maze
                .passages(from)
                .flat_map(|to| degrees_from_east(from, to));
            from.row % 3 == 1 && angles.all(|angle| (angle - 45.0).abs() > 0.1)
        };
        let rule = |cell, side| match side {
            Direction::East => !is_watched(cell),
            _ => side != Direction::Down,
        };
        let allows = |from: Cell, to: Cell| match degrees_from_east(from, to) {
            Some(angle) => angle > 45.0 || !is_watched(from),
            None => to.floor > from.floor,
        };
        assert_agrees(
            &maze,
            Search::new(&maze as &dyn Passages).with_rule(rule),
            allows,
        );
    }
}

#[test]
fn a_range_keeps_the_search_near_its_goal() {
    let layout = MazeLayout::default();
    for maze in mazes() {
        // In rings, the entrance is where the columns wrap around.
        let (plan, goal) = (layout.tiled(&maze).unwrap(), maze.entrance());
        let is_near = |cell| {
            let way = (plan.cell_center(cell) - plan.cell_center(goal)).xz();
            way.abs().max_element() <= 4.0 * layout.cell_size
        };
        let steps = textbook(&maze, &[goal], |from, _| is_near(from));
        let field = Search::new(&maze).with_range(4).distance_field(&[goal]);
        assert!(steps.len() < maze.cells().count());
        for cell in maze.cells() {
            assert_eq!(field.distance(cell), steps.get(&cell).copied(), "{cell}");
        }
    }
}
