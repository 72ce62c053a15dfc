//! Many chasers with one target, beside a path for each.

use std::time::Instant;

use bevy::{ecs::system::SystemState, prelude::*};
use bevy_maze::{prelude::*, world::Chaser};

use crate::{
    game,
    harness::{
        Target::{AtLeast, AtMost},
        compare, keep, race, report, wanted,
    },
};

/// Far enough that nearly every chaser has a way.
const CHASER: Chaser = Chaser::new(0.4)
    .with_range(1000)
    .with_keyring(Some(Keyring(0)));

pub fn run() {
    level(
        "32x32",
        MazeConfig::new(32, 32).with_loops(0.1).with_seed(1),
    );
    level(
        "open",
        MazeConfig::new(32, 32).with_loops(0.95).with_seed(1),
    );
    level(
        "dungeon",
        DungeonConfig::new(48, 48)
            .with_floors(3)
            .with_locks(0)
            .with_seed(1),
    );
    level(
        "furnished",
        DungeonConfig::keep(24, 24)
            .with_terrain(false)
            .with_locks(0)
            .with_levers(0)
            .with_seed(1),
    );
}

fn level(name: &str, settings: impl Bundle) {
    if !wanted(name) {
        return;
    }
    let mut app = game::with_plugin();
    let maze = app.world_mut().spawn(settings).id();
    game::build(&mut app, maze);
    let mut state = SystemState::<Mazes>::new(app.world_mut());
    let mazes = state.get(app.world()).expect("it needs no resource");
    let maze = mazes.get(maze).expect("it is built");
    let places = game::places(&maze, 1500, 0.0);
    // A keep has places inside props, and behind secret doors.
    let target = places[0];
    let has_way = |feet: &Vec3| maze.direction_to(*feet, target, CHASER).is_some();
    let feet = Vec::from_iter(places[1..].iter().copied().filter(has_way).take(1000));
    assert_eq!(feet.len(), 1000, "they have no way");
    let steer = |count: usize, target: Vec3, chaser: Chaser| {
        let ways = feet[..count]
            .iter()
            .filter_map(|&feet| maze.direction_to(feet, target, chaser));
        ways.map(keep).count()
    };
    let cell = |point| maze.cell_at(point).expect("it is in the maze");
    let search = Search::new(maze.passages()).with_rule(maze.door_rule(CHASER.keyring));
    let [shared, paths] = race([&mut |_| keep(steer(1000, target, CHASER)), &mut |nth| {
        let hundred = &feet[nth as usize % 10 * 100..][..100];
        hundred
            .iter()
            .for_each(|&feet| keep(search.a_star(cell(feet), &[cell(target)])));
    }]);
    let (shared, paths) = (shared.per(1000), paths.per(100));
    report(
        format!("{name}: µs for each chaser, beyond the search"),
        shared.seconds() * 1e6,
        AtMost(0.3, 0.3),
    );
    let what = format!(
        "{name}: against an A* path for each, at {:.0} µs",
        paths.seconds() * 1e6
    );
    report(what, paths.over(&shared), AtLeast(1.0, 100.0));

    // The worst frame: the target is in a cell that has not been searched for.
    let frame = |count, target| {
        let (searches, began) = (maze.chase_searches(), Instant::now());
        keep(steer(count, target, CHASER));
        let seconds = began.elapsed().as_secs_f64();
        (maze.chase_searches() > searches).then_some(seconds)
    };
    let rounds = feet[..120].chunks(2);
    let rounds: Vec<_> = rounds
        .filter_map(|it| frame(1000, it[0]).zip(frame(10, it[1])))
        .collect();
    let (ratio, times) = compare(rounds.into_iter());
    let what = format!("{name}: a frame with a search, 1,000 over 10 chasers, {times}");
    report(what, ratio, AtMost(10.0, 10.0));
}
