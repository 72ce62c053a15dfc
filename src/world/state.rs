//! What changes during play, and the commands that request a change. `play` applies them.

pub(super) mod action;
pub(super) mod change;
pub(super) mod dungeon;
pub(super) mod edit;
pub(super) mod interact;
pub(super) mod lamps;
pub(super) mod obstacle;
pub(super) mod queue;
pub(super) mod seen;
