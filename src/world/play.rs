//! The systems of play: they track explorers, take keys, pull levers, open doors and edit walls.

pub(super) mod authority;
pub(super) mod doors;
mod dungeon_rules;
pub(super) mod floors;
pub(super) mod lamps;
pub(super) mod obstacles;
pub(super) mod props;
pub(super) mod replica;
mod shift;
mod state_writer;
pub(super) mod terrain;
pub(super) mod tracking;
pub(super) mod walls;
