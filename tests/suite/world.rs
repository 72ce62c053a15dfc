//! The plugin, in a real `App` with real physics and no window.

/// Makes a test of each function for each physics backend.
macro_rules! on_each_engine {
    ($($test:ident),* $(,)?) => {
        mod rapier {
            $(#[test] fn $test() { super::$test(crate::world::game::Engine::Rapier) })*
        }
        #[cfg(feature = "avian")]
        mod avian {
            $(#[test] fn $test() { super::$test(crate::world::game::Engine::Avian) })*
        }
    };
}

mod dynamic;
mod game;
mod triangles;

mod agreement;
mod art;
mod autopilot;
mod chases;
mod co_op;
mod controls;
mod crowds;
mod culling;
mod doors;
mod draw_counts;
mod dungeon_edits;
mod edits;
mod endless;
mod furnished;
mod furnishing_files;
mod gate_looks;
mod gated_runs;
mod gates;
mod halls;
mod hearing;
mod installing;
mod kits;
mod lamps;
mod level_files;
mod lifecycle;
mod minimap;
mod modelled;
mod monsters;
mod navmesh;
mod obstacles;
mod own_bodies;
mod own_colliders;
mod own_controllers;
mod patrols;
mod pieces;
mod pixels;
mod player;
mod player_setups;
mod rails;
mod rebuilding;
mod reflection;
mod refusals;
mod replays;
mod restoring;
mod runs;
mod saving;
mod schedule;
mod seams;
mod sight;
mod soak;
mod sources;
mod steps;
mod streaming;
mod templates;
mod terrain;
mod themes;
mod tiled_chases;
mod tilings;
#[cfg(all(feature = "rapier2d", feature = "avian2d", feature = "sprites"))]
mod two_d;
mod zones;
