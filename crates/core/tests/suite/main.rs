//! The core's integration tests, in one binary so that they link once.

mod dice;
#[allow(dead_code, reason = "the plugin's tests use the rest")]
mod gallery;
mod squares;

mod generate;

mod golden;

mod dungeon;
mod furnishing;
mod modelled;
mod sight;
mod solve;
mod terrain;
mod tiling;
mod zones;

mod runs;

mod migrate;
mod navmesh;

mod format;

#[path = "../../src/compat.rs"]
mod compat;
