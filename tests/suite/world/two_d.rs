//! Levels in the XY plane.

/// Makes a test of each function for each 2D engine.
macro_rules! on_each_2d_engine {
    ($($test:ident),* $(,)?) => {
        mod rapier {
            $(#[test] fn $test() { super::$test(crate::world::two_d::stage::Engine2d::Rapier) })*
        }
        mod avian {
            $(#[test] fn $test() { super::$test(crate::world::two_d::stage::Engine2d::Avian) })*
        }
    };
}

mod picture;
mod stage;

mod agreement;
mod balls;
mod chases;
mod floors;
mod fog;
mod furniture;
mod play;
mod sprites;
mod terrain;
mod tile_sets;
