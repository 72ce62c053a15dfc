//! From settings, a file, a save or an inserted `Maze` to the level that a maze entity has.

pub(super) mod content;
pub(super) mod file;
pub(super) mod generator;
mod install;
pub(super) mod installed;
pub(super) mod loader;
mod new_level;
pub(super) mod phase;
mod recipe;
pub(super) mod requests;
pub(super) mod root;
pub(super) mod saved;
mod settings;
pub(super) mod sources;
pub(super) mod space;
