//! Runs: going down and back up, saves, files and the descent.

use std::fs;

use bevy::prelude::*;
use bevy_maze::{level::LevelSettings, prelude::*};

use super::{
    furnishing_files::Studio,
    game::{Engine, Game, chest},
};

on_each_engine!(the_autopilot_plays_the_descent_with_a_save_and_a_restore_on_the_way);

fn run() -> RunConfig {
    let last = LevelSettings::from(MazeConfig::new(4, 4).with_floors(2)).with_theme("sewer");
    (RunConfig::default()
        .with_levels(DungeonConfig::keep(16, 16), 2, 2)
        .with_level(last))
    .with_seed(3)
}

fn main_maze(game: &mut Game) -> Entity {
    game.until("there is a maze", |it| {
        it.world().resource::<MazeGenerator>().entity().is_some()
    });
    game.world().resource::<MazeGenerator>().entity().unwrap()
}

fn start(source: impl Into<MazeSource>) -> (Game, Entity, Entity) {
    let mut game = Game::new(Engine::None);
    game.insert_resource(MazeGenerator::new(source));
    let (player, maze) = (
        game.spawn((StartsAtEntrance::default(), Keyring(0))),
        main_maze(&mut game),
    );
    game.settle(maze);
    (game, maze, player)
}

#[track_caller]
fn until_at(game: &mut Game, maze: Entity, depth: u32) {
    game.until("it is at that depth", |game| {
        game.view(maze, |it| it.depth().filter(|_| it.is_ready())) == Some(depth)
    });
    game.settle(maze);
}

fn go_to_exit(game: &mut Game, maze: Entity, player: Entity) {
    let exit = game.get::<Maze>(maze).exits()[0];
    game.teleport(player, chest(exit));
}

fn through_postcard(saved: &SavedLevel) -> SavedLevel {
    let saved: SavedLevel = postcard::from_bytes(&postcard::to_allocvec(saved).unwrap()).unwrap();
    serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap()
}

#[test]
fn each_exit_leads_to_the_next_levels_start_and_the_last_completes_the_run() {
    let (mut game, maze, player) = start(run());
    for depth in 0..3 {
        until_at(&mut game, maze, depth);
        let level = run().level(depth).unwrap().generate().unwrap();
        assert_eq!(Some(game.get::<Maze>(maze)), level.maze());
        assert_eq!(game.get::<Whereabouts>(player).cell(), Some(level.ends().0));
        assert_eq!(
            game.world().get::<Lighting>(maze).copied(),
            (depth == 2).then(|| Theme::sewer().lighting())
        );
        assert!(game.heard::<RunCompleted>().is_empty());
        go_to_exit(&mut game, maze, player);
    }
    game.frames(9);
    assert!(
        game.heard::<LevelLeft>()
            .iter()
            .map(|it| it.depth)
            .eq([0, 1])
    );
    assert!(
        game.heard::<MazeReady>()
            .iter()
            .map(|it| it.new_level)
            .eq([true; 3])
    );
    assert_eq!(game.heard::<RunCompleted>().len(), 1);
}

#[test]
fn a_monster_at_the_exit_goes_nowhere_and_neither_does_a_player_without_automation() {
    let (mut game, maze, player) = start(run());
    let monster = game.spawn(Explorer);
    go_to_exit(&mut game, maze, monster);
    game.frames(3);
    game.insert(maze, DungeonAutomation::default().with_change_levels(false));
    go_to_exit(&mut game, maze, player);
    game.frames(3);
    game.send(maze, GoToDepth(3));
    game.frames(3);
    assert_eq!(
        (
            game.heard::<ExitReached>().len(),
            game.view(maze, |it| it.depth().filter(|_| it.is_ready()))
        ),
        (2, Some(0))
    );
    assert!(
        game.heard::<EditFailed>()[0]
            .error
            .to_string()
            .contains("is 3, but must be below 3")
    );
    game.send(maze, GoToDepth(2));
    until_at(&mut game, maze, 2);
}

#[test]
fn going_back_up_finds_the_level_as_it_was_left_also_after_a_save() {
    let (mut game, maze, player) = start(run());
    let change = |game: &mut Game, maze: Entity| {
        for action in [
            DungeonAction::TakeKey(KeyId(0), Keyring(0)),
            DungeonAction::OpenDoor(DoorId(1)),
            DungeonAction::RemoveProp(PropId(2)),
        ] {
            game.send(maze, action);
        }
        game.frames(2);
        game.view(maze, |it| it.checksum())
    };
    let fresh = game.view(maze, |it| it.checksum());
    let first = change(&mut game, maze);
    assert_ne!(first, fresh);
    go_to_exit(&mut game, maze, player);
    until_at(&mut game, maze, 1);
    let second = change(&mut game, maze);
    let saved = game.view(maze, |it| it.save());
    assert_eq!(through_postcard(&saved), saved);

    // Another app, whose run has another seed, restores it in its first frame.
    let mut other = Game::new(Engine::None);
    let mut generator = MazeGenerator::new(run().with_seed(4));
    generator.restore(through_postcard(&saved));
    other.insert_resource(generator);
    let place = *game.get::<Transform>(player);
    let (body, copy) = (
        other.spawn((StartsAtEntrance::default(), Keyring(0), place)),
        main_maze(&mut other),
    );
    other.settle(copy);
    for (game, maze, player) in [(&mut game, maze, player), (&mut other, copy, body)] {
        game.send(player, UseAtHand);
        until_at(game, maze, 0);
        game.frames(9);
        assert_eq!(
            game.view(maze, |it| (it.depth(), it.checksum())),
            (Some(0), first)
        );
        assert_eq!(
            game.get::<Whereabouts>(player).cell(),
            Some(game.get::<Maze>(maze).exits()[0])
        );
        assert!(game.heard::<MazeReady>().last().unwrap().revisited);
        game.send(player, UseAtHand);
        until_at(game, maze, 1);
        assert_eq!(game.view(maze, |it| it.checksum()), second);
        assert_eq!(
            game.get::<Whereabouts>(player).cell(),
            Some(game.get::<Maze>(maze).entrance())
        );
        go_to_exit(game, maze, player);
        until_at(game, maze, 2);
    }
    assert_eq!(other.get::<Maze>(copy), game.get::<Maze>(maze));
}

#[test]
fn the_next_level_is_made_before_it_is_needed() {
    // Too large to be generated within a frame.
    let (mut game, maze, _) = start(
        RunConfig::default()
            .with_level(MazeConfig::new(2, 2))
            .with_level(DungeonConfig::keep(100, 100)),
    );
    // The pool takes its tasks in turn, so the level is there once it has done a later, much longer one.
    let longer = async { (0..20).for_each(|_| drop(DungeonConfig::keep(100, 100).generate())) };
    bevy::tasks::block_on(bevy::tasks::AsyncComputeTaskPool::get().spawn(longer));
    game.send(maze, GoToDepth(1));
    game.update();
    assert_eq!(game.view(maze, |it| it.depth()), Some(1));
}

#[test]
fn a_new_run_forgets_the_old_and_a_given_seed_overrides_the_settings() {
    let (mut game, maze, _) = start(run());
    game.send(maze, DungeonAction::OpenDoor(DoorId(0)));
    game.send(maze, GoToDepth(1));
    until_at(&mut game, maze, 1);
    let mut generator = game.world_mut().resource_mut::<MazeGenerator>();
    generator.set(RunSeed(9));
    generator.regenerate();
    until_at(&mut game, maze, 0);
    assert_eq!(game.view(maze, |it| it.run_seed()), Some(9));
    game.send(maze, GoToDepth(1));
    until_at(&mut game, maze, 1);
    assert_eq!(
        Some(game.get::<Maze>(maze)),
        run()
            .with_seed(9)
            .level(1)
            .unwrap()
            .generate()
            .unwrap()
            .maze()
    );
    game.world_mut()
        .resource_mut::<MazeGenerator>()
        .set_config(MazeConfig::new(3, 3));
    game.frames(3);
    assert_eq!(game.view(maze, |it| it.depth()), None);
    assert!(game.heard::<MazeFailed>().is_empty());
}

#[test]
fn a_run_file_reloads_at_the_same_depth_and_a_faulty_one_keeps_the_level() {
    let text =
        |cols: u32| format!("(levels: [(maze: (cols: {cols}, rows: 3), count: 3, grow: 1)])");
    let mut game = Studio::new(&[("a.run.ron", text(0).as_bytes())], |_| {});
    let (file, handle) = (
        game.folder.path().join("a.run.ron"),
        game.load::<RunConfig>("a.run.ron"),
    );
    game.insert_resource(MazeGenerator::new(handle));
    assert!(
        game.next_error()
            .contains("a.run.ron: in entry 1 of the run's levels")
    );
    let maze = main_maze(&mut game);
    fs::write(&file, text(3)).unwrap();
    game.until("it is fixed", |it| it.world().get::<Maze>(maze).is_some());
    game.send(maze, GoToDepth(1));
    until_at(&mut game, maze, 1);
    let seed = game.view(maze, |it| it.run_seed());
    fs::write(&file, text(6)).unwrap();
    game.until("it reloads", |it| it.get::<Maze>(maze).size().cols == 7);
    assert_eq!(
        game.view(maze, |it| (it.depth(), it.run_seed())),
        (Some(1), seed)
    );
    fs::write(&file, "(levels: [(maze: (cols: 5, rows: 5), cont: 2)])").unwrap();
    assert!(game.next_error().contains("cont"));
    game.send(maze, GoToDepth(0));
    until_at(&mut game, maze, 0);
    assert_eq!(game.get::<Maze>(maze).size().cols, 6);
}

#[test]
fn a_level_that_cannot_be_made_fails_when_it_is_reached_and_the_old_one_stays() {
    let impossible = DungeonConfig::new(12, 12).with_route_length(1..=2);
    let (mut game, maze, player) = start(
        RunConfig::default()
            .with_level(MazeConfig::new(3, 3))
            .with_level(impossible),
    );
    go_to_exit(&mut game, maze, player);
    game.until("it fails", |it| !it.heard::<MazeFailed>().is_empty());
    assert!(
        game.heard::<MazeFailed>()[0]
            .error
            .to_string()
            .starts_with("in the run's level at depth 1, route_length")
    );
    until_at(&mut game, maze, 0);
    assert!(game.heard::<LevelLeft>().is_empty());
}

/// `DESCENTS` is the number of seeds. Halfway through the third level, a new app takes over from a save.
fn the_autopilot_plays_the_descent_with_a_save_and_a_restore_on_the_way(engine: Engine) {
    let run = RunConfig::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/assets/levels/descent.run.ron"
    ))
    .unwrap();
    let begin = |saved: Option<(SavedLevel, Transform)>, seed| {
        let mut game = Game::new(engine);
        game.set_fps(15);
        let mut generator =
            MazeGenerator::new(run.clone()).with((RunSeed(seed), Streaming::new(30.0)));
        let place = saved.map_or_else(default, |(saved, place)| {
            generator.restore(saved);
            place
        });
        game.insert_resource(generator);
        let player = game.spawn((Autopilot::to_exit().with_sprint(true), place));
        (main_maze(&mut game), player, game)
    };
    let play = |game: &mut Game, player: Entity, is_done: &dyn Fn(&mut Game) -> bool| {
        game.until("it gets there", |game| {
            let pilot = game.get::<Autopilot>(player);
            assert!(
                pilot.stalls() == 0 && pilot.status() != AutopilotStatus::NoRoute,
                "{pilot:?} at {}",
                game.position(player)
            );
            assert!(
                game.heard::<MazeFailed>().is_empty() && game.heard::<FellIntoPit>().is_empty()
            );
            is_done(game)
        });
    };
    for seed in 0..std::env::var("DESCENTS").map_or(1, |it| it.parse().unwrap()) {
        let (maze, player, mut game) = begin(None, seed);
        play(&mut game, player, &|it| it.heard::<LevelLeft>().len() == 2);
        let keys = game.heard::<KeyTaken>().len();
        play(&mut game, player, &|it| it.heard::<KeyTaken>().len() > keys);
        let saved = (
            through_postcard(&game.view(maze, |it| it.save())),
            *game.get::<Transform>(player),
        );
        let (maze, player, mut game) = begin(Some(saved), seed + 1000);
        play(&mut game, player, &|it| {
            !it.heard::<RunCompleted>().is_empty()
        });
        assert_eq!(
            game.view(maze, |it| (it.depth(), it.run_seed())),
            (Some(4), Some(seed))
        );
        assert!(
            game.heard::<LevelLeft>()
                .iter()
                .map(|it| it.depth)
                .eq([2, 3])
        );
    }
}
