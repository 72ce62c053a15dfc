//! The algorithms that carve a spanning tree, one to a file, and then what they share.
//!
//! Most are generic over a [`Draft`]. Where squares and other tilings have always used different
//! variants, which their seeds depend on, the file also has a `carve_tiled`.

mod aldous_broder;
mod binary_tree;
mod depth_first;
mod eller;
mod growing_tree;
mod hunt_and_kill;
mod kruskal;
mod parallel;
mod prim;
mod recursive_division;
mod sidewinder;
mod wilson;

mod disjoint_sets;
mod strip;
mod unvisited;

use bevy_tasks::{ComputeTaskPool, TaskPool};

pub(crate) use self::disjoint_sets::DisjointSets;
use super::{
    Algorithm, Draft, FORWARD, Growth, LEVEL, MazeConfig, RandomPool, RandomWalk, Result, Share,
    SquareDraft, Stream, TiledDraft, VERTICAL,
};

pub(super) fn carve(config: &MazeConfig, draft: &mut SquareDraft, seed: u64) -> Result {
    let stream = Stream::new(seed, "carve");
    let growth = config.growth.unwrap_or(Growth::DEFAULT);
    match config.algorithm {
        Algorithm::DepthFirst if config.parallel => {
            let pool = ComputeTaskPool::get_or_init(TaskPool::default);
            parallel::carve(draft, seed, pool)
        }
        Algorithm::DepthFirst => depth_first::carve_squares(draft, stream),
        Algorithm::GrowingTree => growing_tree::carve(draft, stream, growth),
        Algorithm::Prim => prim::carve(draft, stream),
        Algorithm::Kruskal => kruskal::carve(draft, stream),
        Algorithm::Wilson => wilson::carve(draft, stream),
        Algorithm::AldousBroder => aldous_broder::carve(draft, stream),
        Algorithm::HuntAndKill => hunt_and_kill::carve(draft, stream),
        Algorithm::Eller => eller::carve(draft, stream),
        Algorithm::Sidewinder => sidewinder::carve(draft, stream),
        Algorithm::BinaryTree => binary_tree::carve(draft, stream),
        Algorithm::RecursiveDivision => recursive_division::carve(draft, stream),
    }
}

/// The algorithms that need rows of squares have been refused by the settings' check.
pub(super) fn carve_tiled(config: &MazeConfig, draft: &mut TiledDraft, seed: u64) -> Result {
    let stream = Stream::new(seed, "tiling");
    let growth = config.growth.unwrap_or(Growth::DEFAULT);
    match config.algorithm {
        Algorithm::GrowingTree => growing_tree::carve_tiled(draft, stream, growth),
        Algorithm::Prim => prim::carve_tiled(draft, stream),
        Algorithm::Kruskal => kruskal::carve_tiled(draft, stream),
        Algorithm::Wilson => wilson::carve(draft, stream),
        Algorithm::AldousBroder => aldous_broder::carve(draft, stream),
        Algorithm::HuntAndKill => hunt_and_kill::carve_tiled(draft, stream),
        _ => depth_first::carve_tiled(draft, stream),
    }
}
