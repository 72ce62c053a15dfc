//! The style of rooms with a maze of corridors between them.
//!
//! `placement` finds places for rooms and stairwells, `growth` joins them in one depth-first
//! tree, `zones` cuts the tree's route with locks, `pruning` decides which corridors stay and adds
//! loops inside each zone, `carving` writes the maze, and `rooms_and_keys` ranks and names the
//! rooms and hides the keys. The other files hold the data that they share.

mod carving;
mod growth;
mod placement;
mod pruning;
mod rooms_and_keys;
mod zones;

mod axis;
mod padded_grid;
mod tree;

use crate::dungeon::{Draft, Failure, Gate, ResolvedConfig};

/// With `in_bands`, loops stay inside the bands of the axis that estimates depth.
pub(super) fn attempt(
    config: &ResolvedConfig,
    seed: u64,
    in_bands: bool,
) -> Result<Draft<'_>, Failure> {
    let placement = placement::place(config, seed)?;
    let tree = growth::grow(&placement, seed)?;
    let usual_locks = (placement.footprints.len() / 5).clamp(1, 4);
    let zones = zones::cut(config, &tree, usual_locks)?;
    let pruned = pruning::prune(config, &tree, &zones, in_bands, seed)?;
    let (mut draft, door_cells) = carving::carve(&placement, &pruned)?;
    rooms_and_keys::assign(&mut draft, &placement, &pruned, &door_cells, seed)?;
    draft.flaws += config.keep.asked(Gate::Lock).unwrap_or(usual_locks) - zones.locks;
    Ok(draft)
}
