//! Mazes and dungeons for Bevy.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod grid;

pub mod solve;

pub mod generate;

pub mod dungeon;

pub mod geometry;

pub mod format;
