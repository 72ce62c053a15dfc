//! Routes, distance fields and statistics.

mod tilings;

use std::cell::Cell as Counter;

use bevy_maze_core::{
    generate::{Algorithm, MazeConfig},
    grid::{Cell, Direction, Maze, MazeSize, Passages, Sides},
    solve::{Route, Search},
};

use crate::generate::judge::{distances_by, ways};

type Rule = fn(Cell, Direction) -> bool;

/// Perfect, looped, open and sparse mazes, flat and not, some larger than one unpacked block.
fn mazes() -> impl Iterator<Item = Maze> {
    let sizes = [
        (1, 1, 1),
        (1, 30, 1),
        (13, 11, 1),
        (7, 6, 3),
        (47, 45, 1),
        (20, 19, 4),
    ];
    (0..).zip(sizes).flat_map(|(seed, (cols, rows, floors))| {
        let config = MazeConfig::new(cols, rows)
            .with_floors(floors)
            .with_seed(seed);
        [
            config.clone(),
            config.clone().with_loops(0.15),
            config.clone().with_vertical(1.0).with_loops(1.0),
            config
                .with_algorithm(Algorithm::Kruskal)
                .with_sparseness(0.3)
                .with_braid(0.8),
        ]
        .map(|config| config.generate().unwrap())
    })
}

/// A few cells, scattered differently for each `turn`.
fn scattered(maze: &Maze, turn: usize, count: usize) -> Vec<Cell> {
    let cells: Vec<Cell> = ways(maze).collect();
    (1..=count)
        .map(|nth| cells[(turn * 7919 + nth * nth * 104_729) % cells.len()])
        .collect()
}

/// Holds all three searches to a plain flood under the same rule.
fn assert_shortest(maze: &Maze, search: &Search<Maze>, rule: Rule) {
    for turn in 0..6 {
        let cells = scattered(maze, turn, 2 + turn % 3);
        let (from, goals) = (cells[0], &cells[1..]);
        let reach = distances_by(maze, from, rule);
        let shortest = goals
            .iter()
            .filter_map(|goal| reach.get(goal))
            .min()
            .copied();
        let field = search.distance_field(goals);
        assert_eq!(field.distance(from), shortest);
        let downhill = std::iter::successors(shortest.map(|_| from), |&cell| field.next_step(cell));
        let cells = |route: Option<Route>| route.map_or(Vec::new(), |route| route.cells().to_vec());
        for walk in [
            cells(search.breadth_first(from, goals)),
            cells(search.a_star(from, goals)),
            downhill.take(9999).collect(),
        ] {
            assert_eq!(
                walk.len() as u32,
                shortest.map_or(0, |steps| steps + 1),
                "{from} to {goals:?}"
            );
            assert!(walk.first().is_none_or(|&first| first == from));
            assert!(walk.last().is_none_or(|last| goals.contains(last)));
            for pair in walk.windows(2) {
                let side = pair[0].side_towards(pair[1]).unwrap();
                assert!(maze.is_open(pair[0], side) && rule(pair[0], side));
            }
        }
    }
}

#[test]
fn every_search_finds_a_shortest_route_to_the_nearest_goal() {
    for maze in mazes() {
        assert_shortest(&maze, &Search::new(&maze), |_, _| true);
    }
}

#[test]
fn a_rule_closes_sides_one_way() {
    let rule: Rule = |cell, side| {
        side != Direction::Down
            && (cell.col % 5 != 2 || side != Direction::East || cell.row % 4 == 0)
    };
    for maze in mazes() {
        assert_shortest(&maze, &Search::new(&maze).with_rule(rule), rule);
    }
}

#[test]
fn a_distance_field_covers_every_cell_and_knows_the_farthest() {
    for maze in mazes() {
        let expected = distances_by(&maze, maze.exits()[0], |_, _| true);
        let field = Search::new(&maze).distance_field(maze.exits());
        for cell in maze
            .size()
            .cells()
            .chain([Cell::new(-1, 0, 0), Cell::new(i32::MIN, 0, 9)])
        {
            assert_eq!(field.distance(cell), expected.get(&cell).copied());
            assert_eq!(
                field.next_step(cell).is_some(),
                field.distance(cell) > Some(0)
            );
        }
        let (cell, distance) = field.farthest().unwrap();
        assert_eq!(
            (expected[&cell], expected.values().max()),
            (distance, Some(&distance))
        );
        let route = maze.route_to_exit(cell).unwrap();
        assert_eq!(route.steps() as u32, distance);
    }
}

#[test]
fn no_route_is_a_plain_answer() {
    let mut maze = Maze::new(MazeSize::new(3, 2, 1)).unwrap();
    let (start, rock, outside) = (maze.entrance(), Cell::new(1, 1, 0), Cell::new(-1, 0, 0));
    maze.fill(rock).unwrap();
    maze.open(start, Direction::West).unwrap();
    let search = Search::new(&maze);
    let far = Cell::new(i32::MAX, i32::MIN, i32::MAX);
    let cases: [(Cell, &[Cell]); 6] = [
        (start, maze.exits()),
        (start, &[]),
        (start, &[outside, far]),
        (rock, &[rock]),
        (outside, &[start]),
        (far, &[far]),
    ];
    for (from, goals) in cases {
        assert_eq!(search.breadth_first(from, goals), None);
        assert_eq!(search.a_star(from, goals), None);
        assert_eq!(search.distance_field(goals).distance(from), None);
    }
    assert_eq!(search.distance_field(&[rock]).farthest(), None);
    assert_eq!(
        search.a_star(start, &[far, start]).unwrap().cells(),
        [start]
    );
}

#[test]
fn a_range_keeps_the_search_near_the_start_and_goals() {
    // Two corridors, joined only at row 6.
    let mut maze = Maze::new(MazeSize::new(30, 30, 1)).unwrap();
    for row in 0..6 {
        maze.open(Cell::new(10, row, 0), Direction::South).unwrap();
        maze.open(Cell::new(11, row, 0), Direction::South).unwrap();
    }
    maze.open(Cell::new(10, 6, 0), Direction::East).unwrap();
    let (from, goals) = (Cell::new(10, 2, 0), [Cell::new(11, 1, 0)]);
    let steps = |range| {
        Search::new(&maze)
            .with_range(range)
            .a_star(from, &goals)
            .map(|route| route.steps())
    };
    assert_eq!([3, 4, u32::MAX].map(steps), [None, Some(10), Some(10)]);
    let distance = |range| {
        Search::new(&maze)
            .with_range(range)
            .distance_field(&goals)
            .distance(from)
    };
    assert_eq!([4, 5].map(distance), [None, Some(10)]);
}

/// Open country without edges, which counts the cells that are read.
#[derive(Default)]
struct Plain(Counter<usize>);

impl Passages for Plain {
    fn open_sides(&self, _: Cell) -> Sides {
        self.0.set(self.0.get() + 1);
        Direction::HORIZONTAL.into_iter().collect()
    }

    fn is_solid(&self, _: Cell) -> bool {
        false
    }

    fn bounds(&self) -> Option<MazeSize> {
        None
    }
}

#[test]
fn a_maze_without_edges_is_searched_within_a_box() {
    let plain: &dyn Passages = &Plain::default();
    let search = Search::new(plain);
    for from in [
        Cell::new(-500, -7, 0),
        Cell::new(i32::MIN, i32::MAX - 30, 0),
    ] {
        let goal = Cell::new(from.col + 20, from.row + 30, 0);
        assert_eq!(search.breadth_first(from, &[goal]).unwrap().steps(), 50);
    }
    let origin = Cell::new(0, 0, 0);
    assert_eq!(search.distance_field(&[origin]).farthest().unwrap().1, 64);
    assert!(search.a_star(origin, &[Cell::new(1983, 0, 0)]).is_some());
    assert!(search.a_star(origin, &[Cell::new(1984, 0, 0)]).is_none());
    assert!(
        search
            .a_star(Cell::new(i32::MIN, 0, 0), &[Cell::new(i32::MAX, 0, 0)])
            .is_none()
    );
}

#[test]
fn a_star_goes_straight_across_open_country() {
    let plain = Plain::default();
    let route = Search::new(&plain).a_star(Cell::new(0, 0, 0), &[Cell::new(-300, 200, 0)]);
    assert_eq!((route.unwrap().steps(), plain.0.get()), (500, 500));
}

#[test]
fn statistics_count_what_is_drawn() {
    use Direction::{East, South, Up, West};
    // A ring of four with a spur, a ladder to the exit, one solid cell, and four cells walled in.
    let mut maze = Maze::new(MazeSize::new(3, 2, 2)).unwrap();
    for (col, row, side) in [
        (0, 0, West),
        (0, 0, East),
        (0, 0, South),
        (1, 0, South),
        (0, 1, East),
        (1, 1, East),
        (2, 1, Up),
        (1, 0, East),
    ] {
        maze.open(Cell::new(col, row, 0), side).unwrap();
    }
    maze.fill(Cell::new(0, 0, 1)).unwrap();
    let stats = maze.stats();
    assert_eq!((stats.cols, stats.rows, stats.floors), (3, 2, 2));
    assert_eq!(
        (stats.open_cells, stats.passages, stats.regions, stats.loops),
        (11, 7, 5, 1)
    );
    assert_eq!((stats.dead_ends, stats.junctions), (2, 3));
    assert_eq!(
        (stats.route_steps, stats.vertical_share),
        (Some(4), 1.0 / 7.0)
    );
    maze.close(Cell::new(0, 0, 0), South).unwrap();
    assert_eq!((maze.stats().route_turns, maze.stats().loops), (Some(3), 0));
    maze.close(Cell::new(2, 1, 0), Up).unwrap();
    assert_eq!(
        (maze.stats().route_steps, maze.stats().route_turns),
        (None, None)
    );
}
