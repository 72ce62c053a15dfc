//! Depth-first search on one thread, against the textbook method and both peers.

use bevy_knossos::maze::RecursiveBacktracking;
use bevy_maze::generate::Algorithm;
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::SliceRandom};

use crate::{
    algorithms::{knossos, ours},
    harness::{Target::AtLeast, keep, race, report_speedup, wanted},
};

pub fn run() {
    for side in [100, 1000, 3000].into_iter().filter(|&side| wanted(side)) {
        let [ours, textbook, irrgarten, knossos] = race([
            &mut |seed| ours(Algorithm::DepthFirst, side, seed),
            &mut |seed| keep(textbook(side, SmallRng::seed_from_u64(seed))),
            &mut |seed| {
                let walls = irrgarten::Maze::new(2 * side + 1, 2 * side + 1).expect("an odd size");
                keep(walls.generate(&mut SmallRng::seed_from_u64(seed)));
            },
            &mut |seed| knossos(Box::new(RecursiveBacktracking), side, seed),
        ]);
        for (name, peer, target) in [
            ("the textbook", textbook, AtLeast(5.0, 8.0)),
            ("irrgarten", irrgarten, AtLeast(8.0, 12.0)),
            ("bevy_knossos", knossos, AtLeast(14.0, 25.0)),
        ] {
            report_speedup(
                format!("{side}², {name}"),
                side * side,
                &ours,
                &peer,
                target,
            );
        }
    }
}

/// Recursion on an array of tiles, shuffling the four directions in each cell.
fn textbook(side: usize, mut rng: SmallRng) -> Vec<Vec<bool>> {
    fn carve(is_wall: &mut [Vec<bool>], x: usize, y: usize, rng: &mut SmallRng) {
        is_wall[y][x] = false;
        let mut directions = [(0, -2), (2, 0), (0, 2), (-2, 0)];
        directions.shuffle(rng);
        for (dx, dy) in directions {
            let (next_x, next_y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            if next_x < is_wall.len() && next_y < is_wall.len() && is_wall[next_y][next_x] {
                is_wall[(y + next_y) / 2][(x + next_x) / 2] = false;
                carve(is_wall, next_x, next_y, rng);
            }
        }
    }
    let mut is_wall = vec![vec![true; 2 * side + 1]; 2 * side + 1];
    let [x, y] = [(); 2].map(|()| 2 * rng.gen_range(0..side) + 1);
    carve(&mut is_wall, x, y, &mut rng);
    is_wall
}
