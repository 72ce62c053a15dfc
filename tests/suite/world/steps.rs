//! The player walks up a game's own kerbs and steps.

use bevy::prelude::*;
use bevy_maze::{player::StepHeight, prelude::*};

use super::{
    dynamic::{Form, Physics},
    game::Engine,
};

on_each_engine!(
    the_player_walks_over_a_kerb_up_to_its_step_height,
    the_player_climbs_steps_but_not_a_steep_slope,
    the_step_height_can_be_set,
    the_view_rises_smoothly_over_a_kerb,
    stepping_adds_no_speed_on_a_ramp,
);

/// Where the obstacles begin, in a corridor that runs east.
const EDGE: f32 = 3.0;

fn corridor(engine: Engine, fps: u32) -> Physics {
    let mut physics = Physics::new(engine);
    physics.set_fps(fps);
    physics.build(MazeConfig::new(4, 1));
    physics
}

/// A box across the corridor, from `west` to its east end.
fn block(physics: &mut Physics, west: f32, height: f32) -> Entity {
    let size = Vec3::new(12.0 - west, height, 3.0);
    let middle = Transform::from_translation(Vec3::X * west + size / 2.0);
    physics.fixed(Form::Cuboid(size), middle)
}

/// Where the feet are of a player that has pushed its stick for so many frames.
fn walk(physics: &mut Physics, extra: impl Bundle, stick: Vec2, frames: u32) -> Vec3 {
    let player = physics.spawn((Player::default(), extra));
    physics.frames(12);
    physics.get_mut::<PlayerInput>(player).movement = stick;
    physics.frames(frames as usize);
    let feet = physics.position(player) - Vec3::Y * 0.8875;
    physics.world_mut().despawn(player);
    feet
}

fn the_player_walks_over_a_kerb_up_to_its_step_height(engine: Engine) {
    // At a slant, head on, and creeping.
    for (fps, stick) in [
        (15, Vec2::new(0.25, 0.7)),
        (60, Vec2::Y),
        (144, Vec2::Y * 0.45),
    ] {
        let mut physics = corridor(engine, fps);
        for height in [0.05, 0.12, 0.2, 0.3, 0.36] {
            let kerb = block(&mut physics, EDGE, height);
            let feet = walk(&mut physics, (), stick, fps);
            let free = 1.5 + 4.5 * stick.y;
            let is_right = match height <= 0.3 {
                true => (feet.x - free).abs() < 0.25 && (feet.y - height).abs() < 0.02,
                false => feet.x < EDGE && feet.y.abs() < 0.02,
            };
            assert!(is_right, "{height} m at {fps} fps: {feet}");
            physics.world_mut().despawn(kerb);
        }
    }
}

fn the_player_climbs_steps_but_not_a_steep_slope(engine: Engine) {
    let mut physics = corridor(engine, 60);
    let steps = [1.0, 2.0, 3.0, 4.0].map(|nth| block(&mut physics, EDGE + 0.3 * nth, 0.28 * nth));
    let feet = walk(&mut physics, (), Vec2::Y, 60);
    assert!(feet.x > 5.0 && (feet.y - 1.12).abs() < 0.02, "{feet}");
    for step in steps {
        physics.world_mut().despawn(step);
    }
    let slope = Transform::from_xyz(EDGE, 0.0, 1.5).with_rotation(Quat::from_rotation_z(1.0));
    physics.fixed(Form::Cuboid(Vec3::new(6.0, 0.1, 3.0)), slope);
    let feet = walk(&mut physics, (), Vec2::Y, 60);
    assert!(feet.x < EDGE + 0.2 && feet.y < 0.35, "{feet}");
}

fn the_step_height_can_be_set(engine: Engine) {
    let mut physics = corridor(engine, 30);
    let cases = [
        (0.6, 0.55, true),
        (0.15, 0.25, false),
        (9.0, 1.0, false),
        (f32::NAN, 0.25, false),
    ];
    for (step, height, passes) in cases {
        let kerb = block(&mut physics, EDGE, height);
        let feet = walk(&mut physics, StepHeight(step), Vec2::Y, 30);
        assert_eq!(feet.x > 5.0, passes, "{step} m, at {height} m: {feet}");
        physics.world_mut().despawn(kerb);
    }
}

fn the_view_rises_smoothly_over_a_kerb(engine: Engine) {
    let mut physics = corridor(engine, 60);
    block(&mut physics, EDGE, 0.3);
    let player = physics.spawn(Player::default());
    let camera = physics.spawn(PlayerCamera(player));
    physics.frames(12);
    physics.get_mut::<PlayerInput>(player).movement = Vec2::Y;
    let start = physics.position(camera);
    for _ in 0..60 {
        let before = physics.position(camera);
        physics.update();
        let moved = physics.position(camera) - before;
        assert!(moved.x < 0.12 && moved.y.abs() < 0.12, "{moved}");
    }
    assert!((physics.position(camera).y - start.y - 0.3).abs() < 0.01);
}

fn stepping_adds_no_speed_on_a_ramp(engine: Engine) {
    for (fps, angle) in [(30, 0.6), (60, 0.3), (144, 0.6)] {
        let mut physics = corridor(engine, fps);
        let ramp = Transform::from_xyz(EDGE, 0.0, 1.5).with_rotation(Quat::from_rotation_z(angle));
        physics.fixed(Form::Cuboid(Vec3::new(12.0, 0.1, 3.0)), ramp);
        let feet = walk(&mut physics, (), Vec2::Y, fps);
        assert!((feet.x - 6.0).abs() < 0.1, "{feet} at {fps} fps");
    }
}
