//! Hands the kinds to rooms that are ranked by depth.

use crate::{
    dungeon::{Failure, GOAL, ResolvedConfig},
    generate::random::Stream,
};

/// In place of a kind: a room that is worth a reward, and that no kind asked for.
pub(super) const TREASURE: usize = usize::MAX;

/// Checks the depth of the kinds that `ranks` has already, and hands the others to plain rooms.
pub(super) fn name_rooms(
    config: &ResolvedConfig,
    mut ranks: Vec<Option<usize>>,
    seed: u64,
) -> Result<Vec<Option<usize>>, Failure> {
    let allowed: Vec<_> = (config.kinds.iter())
        .map(|kind| kind.ranks(ranks.len()))
        .collect();
    let is_placed =
        |kind: usize| kind <= GOAL || kind == TREASURE || config.kinds[kind].asked.is_placed();
    let mut in_range = vec![0; allowed.len()];
    for (rank, &kind) in ranks.iter().enumerate() {
        if let Some(kind) = kind.filter(|&kind| kind != TREASURE) {
            in_range[kind] += usize::from(allowed[kind].contains(&rank));
        }
    }
    for (kind, &fit) in in_range.iter().enumerate().skip(GOAL + 1) {
        if is_placed(kind) && fit < config.kinds[kind].asked.count as usize {
            return Err(Failure::Depth(kind, fit));
        }
    }
    let assigned = config.assign_ranks(&mut ranks, |kind| !kind.asked.is_placed());
    assigned.map_err(|(kind, fit)| Failure::Depth(kind, fit))?;
    // They were assigned from the shallow end of each range: now shuffle them within it.
    let mut random = Stream::new(seed, "kinds");
    for rank in (0..ranks.len()).rev() {
        if let Some(kind) = ranks[rank].filter(|&kind| !is_placed(kind)) {
            let other = allowed[kind].start + random.below(allowed[kind].len());
            if ranks[other].is_none_or(|kind| !is_placed(kind) && allowed[kind].contains(&rank)) {
                ranks.swap(rank, other);
            }
        }
    }
    Ok(ranks)
}
