//! Turns a config, a file, a save or an inserted `Maze` into the level of a maze entity. `requests`
//! notices them, `pipeline` generates and checks the level, and `install` puts it on the entity.

pub(super) mod content;
pub(super) mod file;
mod generation;
pub(super) mod generator;
mod install;
pub(super) mod installed;
pub(super) mod loader;
pub(super) mod phase;
pub(super) mod pipeline;
pub(super) mod requests;
pub(super) mod saved;
mod settings;
pub(super) mod space;
