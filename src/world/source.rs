//! Turns a config, a file, a save or an inserted `Maze` into the level of a maze entity. `requests`
//! notices them, `pipeline` generates and checks the level, and `install` puts it on the entity.

pub(super) mod file;
pub(super) mod furnishing;
pub(super) mod generator;
mod install;
pub(super) mod loader;
pub(super) mod pipeline;
pub(super) mod requests;
pub(super) mod room_models;
pub(super) mod run;
