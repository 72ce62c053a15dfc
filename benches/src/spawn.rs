//! Spawning, streaming and editing, against a body for each wall side.

use std::time::Instant;

use bevy::prelude::*;
use bevy_maze::prelude::*;

use crate::{
    game::{self, build, frame, sprint},
    harness::{
        Target::{AtLeast, AtMost},
        median, report, wanted,
    },
};

const ROUNDS: u64 = 5;

fn config(side: u32, seed: u64) -> MazeConfig {
    MazeConfig::new(side, side).with_seed(seed)
}

/// When the plugin first reported all of its maze solid.
#[derive(Resource, Default)]
struct ReadyAt(Option<Instant>);

fn note_ready(progress: Single<&MazeProgress>, mut ready: ResMut<ReadyAt>) {
    if game::is_done(*progress) {
        ready.0.get_or_insert_with(Instant::now);
    }
}

/// The seconds from asking for a 256×256 maze until all of it is solid, and of an idle frame then.
///
/// Both clocks stop after the physics step that takes in the last collider. The plugin only says so
/// in the next `Update`, and that wait counts against it.
fn whole(seed: u64, ours: Option<(WallEntities, BuildBudget)>) -> [f64; 2] {
    let (mut app, took) = match ours {
        Some((walls, budget)) => {
            let mut app = game::new();
            app.add_plugins(MazePlugin::default())
                .insert_resource(budget)
                .init_resource::<ReadyAt>()
                .add_systems(Update, note_ready.after(MazeSystems::Build));
            let mut app = game::warmed(app);
            let began = Instant::now();
            let layout = MazeLayout::default().with_wall_entities(walls);
            let maze = app.world_mut().spawn((config(256, seed), layout)).id();
            build(&mut app, maze);
            let ready = app.world().resource::<ReadyAt>().0.expect("it is built");
            (app, ready - began)
        }
        None => {
            let mut app = game::warmed(game::new());
            let began = Instant::now();
            let maze = config(256, seed).generate().expect("good settings");
            game::spawn_naively(app.world_mut(), &maze);
            app.update();
            (app, began.elapsed())
        }
    };
    let idle = median((0..31).map(|_| frame(&mut app)).collect());
    [took.as_secs_f64(), idle]
}

/// A streamed maze with a player in it, and the frames that building it took.
fn streamed(side: u32, seed: u64) -> (App, Entity, Entity, Vec<f64>) {
    let mut app = game::with_plugin();
    let player = app.world_mut().spawn(Player::default()).id();
    let maze = app
        .world_mut()
        .spawn((config(side, seed), Streaming::default()))
        .id();
    let frames = build(&mut app, maze);
    (app, maze, player, frames)
}

/// The frames of building a streamed 1000×1000 maze and sprinting 1 km in it, the slowest first.
fn slowest_frames(seed: u64) -> Vec<f64> {
    let (mut app, maze, player, mut frames) = streamed(1000, seed);
    frames.extend(sprint(&mut app, maze, player, 1000.0));
    frames.sort_by(|a, b| b.total_cmp(a));
    frames
}

/// The worst frame that the machine gives an app with no maze and no plugin, in so many seconds.
fn worst_empty_frame(seconds: f64) -> f64 {
    let (mut app, began) = (game::warmed(game::new()), Instant::now());
    std::iter::from_fn(|| (began.elapsed().as_secs_f64() < seconds).then(|| frame(&mut app)))
        .fold(0.0, f64::max)
}

fn walking_frame(side: u32, seed: u64) -> f64 {
    let (mut app, maze, player, _) = streamed(side, seed);
    let frames = sprint(&mut app, maze, player, 300.0);
    frames.iter().sum::<f64>() / frames.len() as f64
}

/// A frame in which one wall opens or closes.
fn edit_frame(side: u32, seed: u64) -> f64 {
    let (mut app, maze, ..) = streamed(side, seed);
    let mut toggle = |step: i32| {
        let cell = Cell::new(2 + step % 20, 2 + step / 20, 0);
        let open = app
            .world()
            .get::<Maze>(maze)
            .expect("it is built")
            .is_open(cell, Direction::East);
        let edit = if open {
            MazeEdit::Close
        } else {
            MazeEdit::Open
        };
        app.world_mut()
            .commands()
            .entity(maze)
            .queue(edit(cell, Direction::East));
        app.world_mut().flush();
        frame(&mut app)
    };
    median((0..400).map(&mut toggle).collect())
}

/// The median over the rounds of `a / b`, and of each in milliseconds.
fn compare(rounds: impl Iterator<Item = (f64, f64)> + Clone) -> (f64, String) {
    let ms = |pick: fn((f64, f64)) -> f64| 1e3 * median(rounds.clone().map(pick).collect());
    let times = format!("{:.2} and {:.2} ms", ms(|pair| pair.0), ms(|pair| pair.1));
    (median(rounds.map(|(a, b)| a / b).collect()), times)
}

pub fn run() {
    let cases: [(&str, fn()); 4] = [
        ("whole", run_whole),
        ("worst", run_worst),
        ("walk", run_walk),
        ("edit", run_edit),
    ];
    for (title, one_thread) in [
        ("Bevy's default executor", false),
        ("all systems on one thread", true),
    ] {
        println!(" with {title}");
        game::ONE_THREAD.set(one_thread);
        cases
            .iter()
            .filter(|(name, _)| wanted(name))
            .for_each(|(_, run)| run());
    }
}

fn run_whole() {
    let (unlimited, default) = (BuildBudget::UNLIMITED, BuildBudget::default());
    let ways = [
        None,
        Some((WallEntities::PerRun, unlimited)),
        Some((WallEntities::PerChunk, unlimited)),
        Some((WallEntities::PerRun, default)),
        Some((WallEntities::PerChunk, default)),
    ];
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|seed| ways.map(|way| whole(seed, way)))
        .collect();
    let against_baseline = |way: usize, figure: usize| {
        compare(rounds.iter().map(|all| (all[0][figure], all[way][figure])))
    };
    for (what, way, figure, target) in [
        ("256² per run", 1, 0, AtLeast(4.0, 8.0)),
        ("256² per chunk", 2, 0, AtLeast(20.0, 50.0)),
        ("an idle frame, per chunk", 2, 1, AtLeast(30.0, 100.0)),
    ] {
        let (ratio, times) = against_baseline(way, figure);
        report(format!("baseline over {what}: {times}"), ratio, target);
    }
    for (what, way) in [("per run", 3), ("per chunk", 4)] {
        let (ratio, times) = against_baseline(way, 0);
        println!(
            "  the same {what}, spread over frames by the default budget: {times}, {ratio:.2}"
        );
    }
    let mut empty = game::warmed(game::new());
    let floor = median((0..101).map(|_| frame(&mut empty)).collect());
    println!(
        "  a frame of Bevy and Rapier with no maze and no plugin: {:.2} ms",
        1e3 * floor
    );
}

fn run_worst() {
    let round = |seed| {
        let frames = slowest_frames(seed);
        let empty = worst_empty_frame(frames.iter().sum());
        let rare = frames[frames.len() / 1000];
        [whole(seed, None)[0], frames[0], rare, empty]
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let against_baseline = |figure: usize| compare(rounds.iter().map(|all| (all[0], all[figure])));
    let (ratio, times) = against_baseline(1);
    report(
        format!("baseline's spawn over 1000²'s worst frame: {times}"),
        ratio,
        AtLeast(100.0, 300.0),
    );
    for (what, figure) in [
        ("its 99.9th percentile", 2),
        ("the worst frame of an empty app, run for as long", 3),
    ] {
        let (ratio, times) = against_baseline(figure);
        println!("  the same over {what}: {times}, {ratio:.2}");
    }
}

fn run_walk() {
    let walks: Vec<_> = (0..ROUNDS)
        .map(|seed| (walking_frame(4000, seed), walking_frame(100, seed)))
        .collect();
    let (ratio, times) = compare(walks.into_iter());
    report(
        format!("a frame while walking, 4000² over 100²: {times}"),
        ratio,
        AtMost(1.2, 1.0),
    );
}

fn run_edit() {
    let edits: Vec<_> = (0..ROUNDS)
        .map(|seed| (edit_frame(1000, seed), edit_frame(32, seed)))
        .collect();
    let (ratio, times) = compare(edits.into_iter());
    report(
        format!("a frame with an edit, 1000² over 32²: {times}"),
        ratio,
        AtMost(1.5, 1.0),
    );
}
