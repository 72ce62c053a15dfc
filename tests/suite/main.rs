//! The tests that need an `App`, in one binary: each further one would link all of Bevy again.

// The core's random numbers and hand-made levels. These tests use only some of them.
#[allow(dead_code)]
#[path = "../../crates/core/tests/suite/dice.rs"]
mod dice;
#[allow(dead_code)]
#[path = "../../crates/core/tests/suite/gallery.rs"]
mod gallery;
#[allow(dead_code)]
#[path = "../../crates/core/tests/suite/dungeon/gated.rs"]
mod gated;

mod world;

#[path = "../../src/compat.rs"]
mod compat;
