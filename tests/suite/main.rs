//! The one integration-test binary: each further one would link all of Bevy again.

mod dice;
mod gallery;

mod generate;

mod golden;

mod dungeon;
mod sight;
mod solve;
mod tiling;

mod navmesh;

mod format;

#[cfg(feature = "cli")]
mod command;

#[cfg(all(feature = "rapier", feature = "render", feature = "player"))]
mod world;
