//! Whether each possible maze comes up as often as it should.

use std::collections::BTreeMap;

use bevy_maze_core::{
    generate::{Algorithm, MazeConfig},
    grid::{Cell, Direction, MazeSize},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

const SAMPLES: u64 = 40_000;

/// How often each maze came up, known by its open east, south and upper sides.
type Tally = BTreeMap<u64, f64>;

fn count(tally: &mut Tally, size: MazeSize, is_open: impl Fn(Cell, Direction) -> bool) {
    let sides = (size.cells())
        .flat_map(|cell| {
            [Direction::East, Direction::South, Direction::Up].map(|side| (cell, side))
        })
        .filter(|&(cell, side)| size.contains(cell.neighbor(side)));
    let key = sides.fold(0, |key, (cell, side)| {
        key << 1 | u64::from(is_open(cell, side))
    });
    *tally.entry(key).or_default() += 1.0;
}

fn tally(config: &MazeConfig) -> Tally {
    let mut tally = Tally::new();
    for seed in 0..SAMPLES {
        let maze = config.clone().with_seed(seed).generate().unwrap();
        count(&mut tally, maze.size(), |cell, side| {
            maze.is_open(cell, side)
        });
    }
    tally
}

/// The recursive backtracker as it is taught, on tiles: cells at odd places, walls between.
struct Textbook {
    size: MazeSize,
    is_way: [[[bool; 7]; 7]; 7],
    rng: Xoshiro256PlusPlus,
}

impl Textbook {
    /// The tile half-way between two cells.
    fn tile(a: Cell, b: Cell) -> [usize; 3] {
        [a.floor + b.floor, a.row + b.row, a.col + b.col].map(|sum| sum as usize + 1)
    }

    fn is_way(&self, a: Cell, b: Cell) -> bool {
        let [z, y, x] = Self::tile(a, b);
        self.is_way[z][y][x]
    }

    fn carve(&mut self, from: Cell, cell: Cell) {
        for [z, y, x] in [Self::tile(from, cell), Self::tile(cell, cell)] {
            self.is_way[z][y][x] = true;
        }
        let mut sides = Direction::ALL;
        sides.shuffle(&mut self.rng);
        for next in sides.map(|side| cell.neighbor(side)) {
            if self.size.contains(next) && !self.is_way(next, next) {
                self.carve(cell, next);
            }
        }
    }

    fn tally(size: MazeSize) -> Tally {
        let mut book = Self {
            size,
            is_way: Default::default(),
            rng: Xoshiro256PlusPlus::seed_from_u64(1),
        };
        let mut cells: Vec<Cell> = size.cells().collect();
        let mut tally = Tally::new();
        for _ in 0..SAMPLES {
            book.is_way = Default::default();
            cells.shuffle(&mut book.rng);
            book.carve(cells[0], cells[0]);
            count(&mut tally, size, |cell, side| {
                book.is_way(cell, cell.neighbor(side))
            });
        }
        tally
    }
}

/// How many standard deviations a chi-square over so many classes lies above its mean.
fn excess(chi_square: f64, classes: usize) -> f64 {
    let freedom = classes as f64 - 1.0;
    (chi_square - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn depth_first_makes_each_maze_as_often_as_the_textbook() {
    for size in [MazeSize::new(3, 3, 1), MazeSize::new(2, 2, 2)] {
        let ours = tally(&MazeConfig::default().with_size(size).with_vertical(1.0));
        let theirs = Textbook::tally(size);
        assert!(ours.keys().eq(theirs.keys()), "{size}: not the same mazes");
        let pairs = ours.values().zip(theirs.values());
        let chi_square = pairs.map(|(a, b)| (a - b).powi(2) / (a + b)).sum();
        assert!(excess(chi_square, ours.len()) < 3.5, "{size}: {chi_square}");
    }
}

#[test]
fn the_random_walks_make_every_tree_equally_often() {
    for algorithm in [Algorithm::Wilson, Algorithm::AldousBroder] {
        for (size, trees) in [(MazeSize::new(3, 3, 1), 192), (MazeSize::new(2, 2, 2), 384)] {
            let config = MazeConfig::default().with_size(size).with_vertical(1.0);
            let found = tally(&config.with_algorithm(algorithm));
            assert_eq!(found.len(), trees, "{algorithm} on {size}");
            let expected = SAMPLES as f64 / trees as f64;
            let chi_square = found
                .values()
                .map(|n| (n - expected).powi(2) / expected)
                .sum();
            assert!(
                excess(chi_square, trees) < 3.5,
                "{algorithm} on {size}: {chi_square}"
            );
        }
    }
}
