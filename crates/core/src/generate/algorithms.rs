//! The algorithms that carve a spanning tree, one to a file, and then what they share.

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
mod random_pool;
mod random_walk;
mod strip;
mod unvisited;

use bevy_tasks::{ComputeTaskPool, TaskPool};

pub(crate) use self::disjoint_sets::DisjointSets;
use super::{
    Algorithm, FORWARD, Growth, LEVEL, MazeConfig, MazeDraft, Share, SideWeights, Stream, VERTICAL,
};
use crate::grid::MazeError;

pub(super) fn carve(
    config: &MazeConfig,
    draft: &mut MazeDraft,
    seed: u64,
    weights: SideWeights,
) -> Result<(), MazeError> {
    let stream = Stream::new(seed, "carve");
    match config.algorithm {
        Algorithm::DepthFirst if config.parallel => {
            let pool = ComputeTaskPool::get_or_init(TaskPool::default);
            parallel::carve(draft, seed, weights, pool)
        }
        Algorithm::DepthFirst => depth_first::carve(draft, stream, weights),
        Algorithm::GrowingTree => {
            let growth = config.growth.unwrap_or(Growth::DEFAULT);
            growing_tree::carve(draft, stream, weights, growth)
        }
        Algorithm::Prim => prim::carve(draft, stream, weights),
        Algorithm::Kruskal => kruskal::carve(draft, stream, weights),
        Algorithm::Wilson => wilson::carve(draft, stream, weights),
        Algorithm::AldousBroder => aldous_broder::carve(draft, stream, weights),
        Algorithm::HuntAndKill => hunt_and_kill::carve(draft, stream, weights),
        Algorithm::Eller => eller::carve(draft, stream, weights),
        Algorithm::Sidewinder => sidewinder::carve(draft, stream, weights),
        Algorithm::BinaryTree => binary_tree::carve(draft, stream, weights),
        Algorithm::RecursiveDivision => recursive_division::carve(draft, stream, weights),
    }
}
