//! The keep and the caves: what the player does is planned first, and given a shape afterwards.
//!
//! 1. `layout` divides the floors into plots, one to a room, and finds where two could be linked.
//! 2. `plan` chooses among those links: the main way, the gates, and what lies off the way.
//! 3. `shape` gives each room an outline that suits its doors, and digs the level.
//! 4. `contents` ranks and names the rooms, and places doors, keys and levers.
//!
//! `zones` does this for each zone, and joins them.

mod contents;
mod layout;
mod plan;
mod shape;
pub(super) mod zones;

use crate::dungeon::{Draft, Failure, ResolvedConfig};

pub(super) fn attempt(config: &ResolvedConfig, seed: u64) -> Result<Draft<'_>, Failure> {
    let layout = layout::lay_out(config, seed, None, false)?;
    let plan = plan::make_plan(config, &layout, seed)?;
    let ranking = contents::rank(&plan, seed)?;
    let dug = shape::dig(Draft::new(config), &plan, &[], seed)?;
    let mut draft = contents::populate(&plan, &ranking, dug, contents::Part::WHOLE)?;
    draft.flaws += layout.flaws + plan.flaws;
    Ok(draft)
}
