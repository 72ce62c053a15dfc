//! What happens in a level: explorers move, keys are taken, levers are pulled, doors open and walls change.

pub(super) mod action;
pub(super) mod doors;
mod dungeon_rules;
pub(super) mod edit;
pub(super) mod explorer;
pub(super) mod floors;
pub(super) mod hands;
pub(super) mod queue;
pub(super) mod seen;
mod shift;
pub(super) mod state;
mod state_writer;
pub(super) mod tracking;
pub(super) mod walls;
