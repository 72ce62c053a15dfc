//! Trying seeds until the route has a wanted length.

use std::ops::RangeInclusive;

use super::{Cancel, Ends, MazeConfig, random::derive};
use crate::grid::{Maze, MazeError};

pub(super) const ANY_LENGTH: RangeInclusive<u32> = 0..=u32::MAX;

/// The cells carved in all, within 8 to 1000 tries.
const CELL_BUDGET: u64 = 1 << 26;
/// The cells carved before a range may be judged hopeless, within 32 tries or more.
const SAMPLE_BUDGET: u64 = 1 << 22;

/// The steps of a try's route, and its seed.
type Try = (u32, u64);

/// The first maze with the `wanted` steps, from `seed` and then from seeds derived from it.
///
/// `make` gives a seed's maze. Where the route misses the given range, its ends may be approximate.
pub(super) fn meet(
    config: &MazeConfig,
    seed: u64,
    wanted: RangeInclusive<u32>,
    cancel: &Cancel,
    make: impl Fn(u64, &RangeInclusive<u32>) -> Result<Maze, MazeError>,
) -> Result<Maze, MazeError> {
    let cells = config.size().cell_count() as u64;
    let derived =
        (1..(CELL_BUDGET / cells).clamp(8, 1000)).map(|nth| derive(seed, "route length", nth));
    // Where the ends may be close, a rare route is many times as long as the usual one.
    let is_predictable = config.mask.is_none() && !matches!(config.ends, Ends::Cells { .. });
    let sample = (SAMPLE_BUDGET / cells).max(32);
    let mut seen: Vec<Try> = Vec::new();
    for seed in [seed].into_iter().chain(derived) {
        let maze = make(seed, &wanted)?;
        let steps = maze.route_steps(cancel)? as u32;
        if wanted.contains(&steps) {
            return Ok(maze);
        }
        seen.push((steps, seed));
        if is_predictable && seen.len() as u64 >= sample && is_hopeless(&seen, &wanted) {
            break;
        }
    }

    let tries = seen.len();
    let (least, most) = wanted.into_inner();
    let miss = |&(steps, seed): &Try| (steps.abs_diff(steps.clamp(least, most)), steps, seed);
    let nearest = |tries: &[Try]| tries.iter().copied().min_by_key(miss).unwrap_or_default();
    let [shortest, longest] = extremes(&seen);
    let mut named = vec![shortest, nearest(&seen), longest];
    named.dedup();
    if config.ends == Ends::Longest {
        // Their ends were approximate, and the message must give what their seeds give.
        for (steps, seed) in &mut named {
            *steps = make(*seed, &ANY_LENGTH)?.route_steps(cancel)? as u32;
        }
    }
    let ([(shortest, _), (longest, _)], (steps, seed)) = (extremes(&named), nearest(&named));
    let allowed = format!(
        "a length that these settings can generate: the nearest in {tries} tries was {steps} \
         steps, with seed {seed}, and the routes had from {shortest} to {longest} steps"
    );
    let found = format!("{least} to {most}");
    Err(MazeError::setting("route_length", found, allowed).no_level_found())
}

fn extremes(tries: &[Try]) -> [Try; 2] {
    [tries.iter().min(), tries.iter().max()].map(|found| found.copied().unwrap_or_default())
}

/// Whether `wanted` lies beyond the lengths seen by a factor of two, and by four times their spread.
fn is_hopeless(seen: &[Try], wanted: &RangeInclusive<u32>) -> bool {
    let [shortest, longest] = extremes(seen).map(|(steps, _)| u64::from(steps));
    let margin = 4 * (longest - shortest);
    u64::from(*wanted.start()) > longest + margin.max(longest)
        || u64::from(*wanted.end()) + margin.max(shortest / 2) < shortest
}
