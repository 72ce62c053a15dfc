//! To a dynamic body, a maze's many boxes are one surface. The judge is its twin, which meets the
//! same floor and wall as one long box each. `SEAM_SHOTS` sets how many of each kind are tried.

mod hooks;

use bevy::prelude::*;
use bevy_maze::prelude::*;

use super::{
    dynamic::{Form, Physics, count_from},
    game::Engine,
};
use crate::dice::Dice;

on_each_engine!(
    floors_and_walls_are_one_surface,
    wall_ends_and_corners_still_stop_a_body,
    bodies_rest_on_a_seam_and_can_be_pushed_over_it,
);

const BALL: Form = Form::Ball(0.25);
const CRATE: Form = Form::Cuboid(Vec3::splat(0.5));
const CUTS: [WallEntities; 3] = [
    WallEntities::PerSide,
    WallEntities::PerRun,
    WallEntities::PerChunk,
];

/// The groups of the maze, the long boxes, and the bodies, which pass through each other.
const MAZE: u32 = 1;
const PLAIN: u32 = 2;
const BODIES: u32 = 4;

/// Where the first chunk ends.
const CHUNK_EDGE: f32 = 47.85;

/// A body's start, in the maze's space.
#[derive(Clone, Copy, Debug)]
struct Shot {
    name: &'static str,
    form: Form,
    from: Vec3,
    velocity: Vec3,
    friction: f32,
}

/// The most by which a body differed from its twin.
#[derive(Clone, Copy, Debug, Default)]
struct Difference {
    /// In height or to the side, in metres.
    aside: f32,
    /// As shares of the first speed.
    speed: f32,
    /// Along the way, in metres.
    behind: f32,
    /// How far south the body itself got.
    farthest: f32,
}

struct Range {
    physics: Physics,
    pose: Transform,
}

impl Range {
    /// `boxes` are the plain ones, each by two corners.
    fn new(
        mut physics: Physics,
        maze: Maze,
        cut: WallEntities,
        pose: Transform,
        boxes: &[[Vec3; 2]],
    ) -> Self {
        let layout = MazeLayout::default().with_wall_entities(cut);
        physics.build((
            maze,
            layout,
            pose,
            MazePhysics::default().with_groups(MAZE, !0),
        ));
        for &[min, max] in boxes {
            let middle = pose * Transform::from_translation(min.midpoint(max));
            let plain = physics.fixed(Form::Cuboid(max - min), middle);
            physics.set_groups(plain, PLAIN, !0);
        }
        Self { physics, pose }
    }

    /// Follows each shot and its twin for some frames, or until they are `far` to the south.
    fn fire(&mut self, shots: &[Shot], frames: usize, far: f32) -> Vec<Difference> {
        let Self { physics, pose } = self;
        let twins: Vec<[Entity; 2]> = (shots.iter())
            .map(|shot| {
                [MAZE, PLAIN].map(|group| {
                    let body =
                        physics.body(shot.form, *pose * Transform::from_translation(shot.from));
                    let spin = match shot.form {
                        Form::Ball(radius) => Vec3::Y.cross(shot.velocity) / radius,
                        _ => Vec3::ZERO,
                    };
                    physics.set_velocity(body, pose.rotation * shot.velocity, pose.rotation * spin);
                    physics.set_groups(body, BODIES, group);
                    physics.set_friction(body, shot.friction);
                    // The maze gives its own twin the same.
                    #[cfg(feature = "avian")]
                    if group == PLAIN {
                        #[allow(
                            unused_imports,
                            reason = "on Avian 0.7 there is nothing to insert"
                        )]
                        use avian3d::prelude::*;
                        crate::compat::speculative_ccd!(physics.world_mut().entity_mut(body));
                    }
                    body
                })
            })
            .collect();
        let mut worst = vec![Difference::default(); shots.len()];
        let local = |point| pose.rotation.inverse() * (point - pose.translation);
        for _ in 0..frames {
            physics.update();
            for ((twins, worst), shot) in twins.iter().zip(&mut worst).zip(shots) {
                let [ours, plain] = twins.map(|body| local(physics.position(body)));
                let speeds = twins.map(|body| physics.velocity(body).length());
                worst.farthest = worst.farthest.max(ours.z);
                if plain.z < far {
                    worst.aside = worst.aside.max((ours - plain).xy().length());
                    worst.behind = worst.behind.max((ours.z - plain.z).abs());
                    worst.speed = worst
                        .speed
                        .max((speeds[0] - speeds[1]).abs() / shot.velocity.length());
                }
            }
        }
        worst
    }
}

/// A corridor that runs south on the upper floor, over a chunk's edge and past hatches, which cut
/// its slab into many boxes. Its east wall ends at a post that belongs to another run.
fn corridor(physics: Physics, cut: WallEntities, pose: Transform) -> Range {
    let mut maze = Maze::new(MazeSize::new(2, 21, 2)).unwrap();
    for row in 0..20 {
        maze.open(Cell::new(0, row, 1), Direction::South).unwrap();
    }
    for row in 13..18 {
        maze.open(Cell::new(0, row, 0), Direction::Up).unwrap();
    }
    maze.open(Cell::new(0, 19, 1), Direction::East).unwrap();
    let floor = [Vec3::new(-0.15, 2.8, 20.0), Vec3::new(6.15, 3.0, 63.0)];
    let wall = [Vec3::new(2.85, 3.0, 20.0), Vec3::new(3.15, 5.8, 57.15)];
    Range::new(physics, maze, cut, pose, &[floor, wall])
}

fn shots_down_the_corridor(dice: &mut Dice) -> Vec<Shot> {
    let kinds = [
        ("a ball on the floor", BALL, Vec2::new(1.7, 0.25), 0.5),
        (
            "a marble on the floor",
            Form::Ball(0.05),
            Vec2::new(1.7, 0.05),
            0.5,
        ),
        ("a crate on ice", CRATE, Vec2::new(1.7, 0.25), 0.02),
        ("a crate on the floor", CRATE, Vec2::new(1.7, 0.25), 0.3),
        ("a ball along the wall", BALL, Vec2::new(2.6, 0.25), 0.5),
        ("a crate along the wall", CRATE, Vec2::new(2.6, 0.25), 0.02),
        (
            "a capsule along the wall",
            Form::Capsule,
            Vec2::new(2.55, 0.85),
            0.0,
        ),
    ];
    let mut shots = Vec::new();
    for (name, form, place, friction) in kinds {
        for index in 0..count_from("SEAM_SHOTS", 4) {
            let speed = [10.0, 8.0, 5.0, 3.0][index as usize % 4];
            let lead = speed * (0.2 + dice.below(1000) as f32 / 4000.0);
            let from = Vec3::new(place.x, 3.0 + place.y, CHUNK_EDGE - lead);
            shots.push(Shot {
                name,
                form,
                from,
                velocity: Vec3::Z * speed,
                friction,
            });
        }
    }
    shots
}

/// At rest; moved and turned; and tilted too, so that bodies lean on the wall.
fn poses() -> [Transform; 3] {
    let turned = Transform::from_xyz(70.0, -20.0, -110.0).with_rotation(Quat::from_rotation_y(0.7));
    let tilted = Transform::from_rotation(Quat::from_euler(EulerRot::YXZ, 2.0, 0.0, -0.05));
    [Transform::IDENTITY, turned, tilted]
}

fn worst_of(shots: &[Shot], differences: &[Difference], name: &str) -> Difference {
    let named = shots
        .iter()
        .zip(differences)
        .filter(|(shot, _)| shot.name == name);
    named.fold(Difference::default(), |most, (_, it)| Difference {
        aside: most.aside.max(it.aside),
        speed: most.speed.max(it.speed),
        behind: most.behind.max(it.behind),
        ..most
    })
}

/// Prints the worst of each kind, and gives the kinds that differ by over 1 cm or 5 %.
fn misses(shots: &[Shot], differences: &[Difference], case: &str) -> Vec<String> {
    let mut names: Vec<_> = shots.iter().map(|shot| shot.name).collect();
    names.dedup();
    let lines = names.into_iter().filter_map(|name| {
        let Difference {
            aside,
            speed,
            behind,
            ..
        } = worst_of(shots, differences, name);
        let line = format!(
            "{case}, {name}: {:.1} mm aside, {:.1} % of speed, {:.0} mm behind",
            aside * 1e3,
            speed * 1e2,
            behind * 1e3
        );
        println!("{line}");
        (aside > 0.01 || speed > 0.05 || behind > 0.05).then_some(line)
    });
    lines.collect()
}

fn floors_and_walls_are_one_surface(engine: Engine) {
    let (mut dice, mut missed) = (Dice(1), Vec::new());
    for cut in CUTS {
        for (index, pose) in poses().into_iter().enumerate() {
            let shots = shots_down_the_corridor(&mut dice);
            let differences = corridor(Physics::new(engine), cut, pose).fire(&shots, 90, 56.9);
            missed.extend(misses(
                &shots,
                &differences,
                &format!("{cut:?}, pose {index}"),
            ));
        }
    }
    assert_eq!(missed, [""; 0]);
}

/// One hall, with a wall that ends on the chunk's edge and one that turns a corner there.
fn hall() -> Maze {
    let mut maze = Maze::new(MazeSize::new(5, 20, 1)).unwrap();
    for cell in maze.size().cells() {
        let is_walled = [1, 3].contains(&cell.col) && (16..18).contains(&cell.row);
        if cell.col < 4 && !is_walled {
            maze.open(cell, Direction::East).unwrap();
        }
        if cell.row < 19 && cell != Cell::new(3, 15, 0) {
            maze.open(cell, Direction::South).unwrap();
        }
    }
    maze
}

fn wall_ends_and_corners_still_stop_a_body(engine: Engine) {
    let boxes = [
        [Vec3::new(0.0, -0.2, 30.0), Vec3::new(15.0, 0.0, 60.0)],
        [
            Vec3::new(5.85, 0.0, CHUNK_EDGE),
            Vec3::new(6.15, 2.8, 54.15),
        ],
        [
            Vec3::new(8.85, 0.0, CHUNK_EDGE),
            Vec3::new(12.15, 2.8, 54.15),
        ],
    ];
    let mut shots = Vec::new();
    for speed in [2.0, 10.0, 40.0] {
        let shot = |name, form, x| Shot {
            name,
            form,
            from: Vec3::new(x, 0.25, CHUNK_EDGE - 0.31 - 0.1 * speed),
            velocity: Vec3::Z * speed,
            friction: 0.0,
        };
        shots.extend([6.0, 5.9, 9.15, 11.85].map(|x| shot("a ball head on", BALL, x)));
        shots.extend([6.0, 9.15, 11.85].map(|x| shot("a crate head on", CRATE, x)));
        shots.extend([5.7, 6.25, 12.3].map(|x| shot("a ball at a corner", BALL, x)));
    }
    for cut in CUTS {
        let mut range = Range::new(Physics::new(engine), hall(), cut, poses()[1], &boxes);
        let differences = range.fire(&shots, 14, 50.0);
        for (shot, it) in shots.iter().zip(differences) {
            let is_stopped = it.farthest < CHUNK_EDGE || !shot.name.ends_with("head on");
            // A harder knock on two boxes at once sets a crate spinning.
            let is_alike = it.aside + it.behind < 0.1 || shot.velocity.z > 10.0;
            assert!(
                is_stopped && is_alike,
                "{cut:?}: {shot:?} differs by {it:?}"
            );
        }
    }
    // A wall that a game has taken out buries nothing.
    let mut range = Range::new(
        Physics::new(engine),
        hall(),
        WallEntities::PerSide,
        default(),
        &[],
    );
    let physics = &mut range.physics;
    for (wall, _) in physics.all::<Wall>() {
        if physics.position(wall).xz().distance(Vec2::new(6.0, 49.5)) < 0.1 {
            physics.world_mut().despawn(wall);
        }
    }
    let body = physics.body(CRATE, Transform::from_xyz(6.0, 0.25, 49.0));
    physics.set_velocity(body, Vec3::Z * 6.0, Vec3::ZERO);
    physics.frames(60);
    let end = physics.position(body);
    assert!(end.distance(Vec3::new(6.0, 0.25, 50.6)) < 0.1, "{end}");
}

fn bodies_rest_on_a_seam_and_can_be_pushed_over_it(engine: Engine) {
    let Range { mut physics, pose } =
        corridor(Physics::new(engine), WallEntities::PerRun, poses()[1]);
    let mut bodies = Vec::new();
    for seam in [CHUNK_EDGE, 45.15, 46.15] {
        for offset in [0.0, 1e-5, -1e-4, 1e-3, -0.25, -0.251] {
            for form in [BALL, CRATE] {
                let start = pose * Transform::from_xyz(2.0, 3.25, seam + offset);
                let body = physics.body(form, start);
                physics.set_groups(body, BODIES, MAZE);
                physics.set_velocity(body, Vec3::ZERO, Vec3::ZERO);
                bodies.push((body, start.translation, form, offset));
            }
        }
    }
    physics.frames(20);
    for &(body, start, form, offset) in &bodies {
        let moved = physics.position(body) - start;
        assert!(
            moved.length() < 0.005,
            "{form:?} at {offset} moved by {moved}"
        );
    }
    for _ in 0..60 {
        for &(body, ..) in &bodies {
            physics.set_friction(body, 0.0);
            let velocity = physics.velocity(body) + pose.back() * 0.02;
            physics.set_velocity(body, velocity, Vec3::ZERO);
        }
        physics.update();
    }
    for &(body, start, form, offset) in &bodies {
        let moved = physics.position(body) - start;
        assert!(
            moved.distance(pose.back() * 0.61) < 0.02,
            "{form:?} at {offset} moved by {moved}"
        );
    }
}
