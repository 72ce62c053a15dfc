//! Sight from the grid, beside Rapier's ray cast at the same level's colliders.

use std::f32::consts::TAU;

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_maze::{dungeon::DoorKind, prelude::*};
use bevy_rapier3d::prelude::*;

use crate::{
    game,
    harness::{Target::AtLeast, keep, race, report, wanted},
};

/// Too many for the processor to learn their branches.
const PAIRS: usize = 20_000;

pub fn run() {
    level("64x64", MazeConfig::new(64, 64).with_seed(1));
    level(
        "dungeon",
        DungeonConfig::new(48, 48).with_floors(3).with_seed(1),
    );
    level(
        "furnished",
        DungeonConfig::keep(48, 48)
            .with_terrain(false)
            .with_floors(3)
            .with_seed(1),
    );
    level(
        "terrain",
        DungeonConfig::keep(48, 48).with_floors(3).with_seed(1),
    );
    level(
        "caves",
        DungeonConfig::caves(48, 48).with_floors(3).with_seed(1),
    );
    level("endless", EndlessMaze::new(1));
}

fn level(name: &'static str, settings: impl Bundle) {
    if !wanted(name) {
        return;
    }
    let mut app = game::with_plugin();
    (app.world_mut()).spawn((Explorer, Transform::from_xyz(22.5, 1.0, 22.5)));
    let maze = app.world_mut().spawn(settings).id();
    game::build(&mut app, maze);
    (0..3).for_each(|_| app.update());
    // Line of sight passes through these, and Rapier's rays would not.
    let mut props = app.world_mut().query::<(Entity, &Prop)>();
    let see_through = props
        .iter(app.world())
        .filter(|it| it.1.see_through)
        .map(|it| it.0);
    for prop in Vec::from_iter(see_through) {
        app.world_mut().despawn(prop);
    }
    let mut doors = app.world_mut().query::<(Entity, &Door)>();
    let windows = (doors.iter(app.world())).filter(|it| it.1.kind == DoorKind::Window);
    for window in Vec::from_iter(windows.map(|it| it.0)) {
        app.world_mut().entity_mut(window).remove::<Collider>();
    }
    (0..3).for_each(|_| app.update());
    let measure = move |mazes: Mazes, physics: ReadRapierContext| {
        let maze = mazes.get(maze).expect("it is built");
        let physics = physics.single().expect("there is one context");
        let eyes = game::places(&maze, 2 * PAIRS, 1.5);
        let anywhere = (0..PAIRS).map(|it| [eyes[it], eyes[PAIRS + it]]).collect();
        // Turning by the golden angle spreads the directions evenly.
        let near = |it: usize| {
            Quat::from_rotation_y(2.399_963 * it as f32)
                * Vec3::new(0.5 + (it % 61) as f32 / 8.0, -0.5, 0.0)
        };
        let nearby = (0..PAIRS)
            .map(|it| [eyes[it], eyes[it] + near(it)])
            .collect();
        for (what, pairs) in [("anywhere", anywhere), ("within 8 m", nearby)] {
            let pairs: Vec<[Vec3; 2]> = pairs;
            let ours = || {
                pairs
                    .iter()
                    .filter(|&&[from, to]| maze.sees(from, to))
                    .count()
            };
            // The query is set up once for all the rays, which is the quickest way to ask.
            let theirs = || {
                physics.with_query_pipeline(QueryFilter::default(), |query| {
                    let is_clear = |&&[from, to]: &&[Vec3; 2]| {
                        query.cast_ray(from, to - from, 1.0, true).is_none()
                    };
                    pairs.iter().filter(is_clear).count()
                })
            };
            // An eye in a cave's rock sees nothing, but Rapier's ray starts behind the triangles.
            let tolerance = if name == "caves" {
                PAIRS / 10
            } else {
                PAIRS / 500
            };
            assert!(ours().abs_diff(theirs()) < tolerance, "they disagree");
            let clear = 100 * ours() / PAIRS;
            let [ours, theirs] = race([&mut |_| keep(ours()), &mut |_| keep(theirs())]);
            let [a, b] = [&ours, &theirs].map(|times| times.per(PAIRS).seconds() * 1e9);
            report(
                format!("{name}, pairs {what}, {clear} % clear: {a:.0} against Rapier's {b:.0} ns"),
                theirs.over(&ours),
                AtLeast(5.0, 20.0),
            );
        }
        let [view] = race([&mut |nth| {
            keep(maze.cells_in_view(eyes[nth as usize % PAIRS], Vec3::ZERO, TAU, 36.0))
        }]);
        println!(
            "  {name}, the cells in view all round within 36 m: {:.1} µs",
            view.seconds() * 1e6
        );
    };
    app.world_mut().run_system_once(measure).expect("it runs");
}
