//! One value holds a level in play, and one call restores it.

use bevy::prelude::*;
use bevy_maze::{prelude::*, world::SavedLevel};

use super::{
    agreement::assert_whole_agreement,
    game::{Engine, Game, chest},
    minimap::pixel,
};

on_each_engine!(a_saved_level_goes_on_where_it_was_in_any_app);

fn generator() -> MazeGenerator {
    MazeGenerator::new(DungeonConfig::new(16, 16).with_locks(2).with_seed(3))
        .with(SpawnRules::from(SpawnRule::new("chest", 10)))
}

fn main_maze(game: &mut Game) -> Entity {
    game.update();
    let maze = game.world().resource::<MazeGenerator>().entity().unwrap();
    game.settle(maze);
    maze
}

fn a_saved_level_goes_on_where_it_was_in_any_app(engine: Engine) {
    let mut game = Game::new(engine);
    game.insert_resource(generator().with(MazeLayout::default().with_roof(true)));
    let (maze, player) = (
        main_maze(&mut game),
        game.spawn(Autopilot::to_exit().with_sprint(true)),
    );
    game.until("a key is taken", |game| {
        !game.heard::<KeyTaken>().is_empty()
    });
    let grid = game.get::<Maze>(maze).clone();
    let is_rock = |cell: &Cell| {
        grid.is_solid(cell.neighbor(Direction::East)) && grid.stairs_at(*cell).is_none()
    };
    let dug = grid
        .size()
        .cells()
        .filter(|&cell| !grid.is_solid(cell))
        .find(is_rock)
        .unwrap();
    game.send(maze, MazeEdit::Open(dug, Direction::East));
    game.update();
    let (saved, pose) = (
        game.view(maze, |view| view.save()),
        *game.get::<Transform>(player),
    );
    let points = game.get::<SpawnPoints>(maze).clone();
    let json = serde_json::to_string(&saved).unwrap();
    assert_eq!(
        ron::from_str(&ron::to_string(&saved).unwrap()),
        Ok(saved.clone())
    );
    assert_eq!(
        postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()),
        Ok(saved.clone())
    );

    // The same app, some levels on; and a new one, before its first level.
    game.world_mut().despawn(player);
    game.world_mut()
        .resource_mut::<MazeGenerator>()
        .set_config(MazeConfig::new(9, 9));
    game.settle(maze);
    let mut fresh = Game::new(engine);
    fresh.insert_resource(generator());
    for mut game in [game, fresh] {
        let (heard, keys) = (
            game.heard::<MazeReady>().len(),
            game.heard::<KeyTaken>().len(),
        );
        let player = game.spawn((Player::default(), pose));
        let latecomer = game.spawn(Player::default());
        game.world_mut()
            .resource_mut::<MazeGenerator>()
            .restore(serde_json::from_str(&json).unwrap());
        game.frames(1);
        let maze = main_maze(&mut game);
        let ready: Vec<_> = game.heard::<MazeReady>()[heard..]
            .iter()
            .map(|it| (it.new_level, it.restored))
            .collect();
        assert_eq!(
            (ready, game.count::<With<Maze>>()),
            (vec![(false, true)], 1)
        );
        assert!(
            game.get::<Maze>(maze).is_open(dug, Direction::East)
                && game.get::<MazeLayout>(maze).roof
        );
        assert_eq!((game.get::<SpawnPoints>(maze), points.len()), (&points, 10));
        assert_eq!(
            (game.count::<With<Key>>(), game.heard::<KeyTaken>().len()),
            (1, keys)
        );
        assert!(game.position(player).distance(pose.translation) < 0.1);
        assert_eq!(
            game.get::<Whereabouts>(latecomer).cell(),
            Some(grid.entrance())
        );
        game.world_mut().despawn(latecomer);
        assert_whole_agreement(&mut game, maze);
        game.insert(player, Autopilot::to_exit().with_sprint(true));
        game.until("it is won", |game| !game.heard::<ExitReached>().is_empty());
        game.world_mut()
            .resource_mut::<MazeGenerator>()
            .regenerate();
        game.settle(maze);
        assert!(game.heard::<MazeReady>().last().unwrap().new_level);
        assert_ne!(game.get::<SpawnPoints>(maze), &SpawnPoints::default());
    }
}

#[test]
fn the_minimap_s_fog_is_saved() {
    let look = |game: &mut Game, cells: &[Cell]| {
        let explorer = game.spawn(Explorer);
        let map = game.spawn(Minimap::new(explorer));
        for &cell in cells {
            game.teleport(explorer, chest(cell));
            game.frames(2);
        }
        pixel(game, map, 0.0, 1.0) != pixel(game, map, -3.0, -3.0)
    };
    let text = b"#######\n#S    #\n##### #\n#G    #\n#######\n";
    let mut game = Game::with_art(Engine::None);
    let maze = game.build(
        Level::read(text, &default())
            .unwrap()
            .maze()
            .unwrap()
            .clone(),
    );
    let unseen = game.view(maze, |view| view.save());
    assert!(look(&mut game, &[Cell::new(2, 1, 0), Cell::default()]));
    let seen = serde_json::to_string(&game.view(maze, |view| view.save())).unwrap();
    for (saved, expected) in [
        (unseen, false),
        (serde_json::from_str(&seen).unwrap(), true),
    ] {
        let mut game = Game::with_art(Engine::None);
        let maze = game.spawn(());
        game.send(maze, saved);
        game.settle(maze);
        assert_eq!(look(&mut game, &[Cell::default()]), expected);
    }
}

#[test]
fn an_endless_maze_is_saved_with_its_edits() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(EndlessMaze::new(3));
    for side in Direction::HORIZONTAL {
        game.send(maze, MazeEdit::Open(Cell::default(), side));
    }
    game.update();
    let (saved, edited) = (
        game.view(maze, |view| view.save()),
        game.get::<EndlessMaze>(maze).clone(),
    );
    assert_ne!(edited, EndlessMaze::new(3));
    game.insert(maze, MazeConfig::new(3, 3));
    game.settle(maze);
    game.send(maze, saved);
    game.settle(maze);
    assert_eq!(game.get::<EndlessMaze>(maze), &edited);
    assert_eq!(game.count::<With<Maze>>(), 0);
}

const STORED: &str = include_str!("../../fixtures/saved-level-1.json");

#[test]
fn a_stored_level_of_format_1_opens_and_is_written_whole_as_format_3() {
    let saved: SavedLevel = serde_json::from_str(STORED).unwrap();
    let fields = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(
        fields(&serde_json::to_string(&saved).unwrap()),
        fields(&STORED.replacen("\"format\":1", "\"format\":3", 1))
    );
    let mut game = Game::new(Engine::None);
    let maze = game.spawn(());
    game.send(maze, saved);
    game.settle(maze);
    assert_eq!(
        game.get::<DungeonState>(maze).holder(KeyId(0)),
        Some(Keyring(7))
    );
}

#[test]
fn a_damaged_or_newer_save_is_refused_by_name() {
    let newer = STORED.replacen("\"format\":1", "\"format\":9", 1);
    let error = serde_json::from_str::<SavedLevel>(&newer).unwrap_err();
    assert!(error.to_string().contains("version 9"), "{error}");
    let mut damaged: serde_json::Value = serde_json::from_str(STORED).unwrap();
    damaged["state"]["open_doors"] = serde_json::json!([999]);
    let mut game = Game::new(Engine::None);
    let maze = game.build(MazeConfig::new(3, 3));
    game.send(maze, serde_json::from_value::<SavedLevel>(damaged).unwrap());
    game.frames(2);
    assert!(
        game.heard::<MazeFailed>()[0]
            .error
            .to_string()
            .contains("door's id is 999")
    );
    assert!(game.get::<Maze>(maze).size().cols == 3 && game.get::<MazeProgress>(maze).is_ready());
}

#[test]
fn a_save_in_the_binary_form_of_format_1_opens_and_a_newer_one_is_refused() {
    let saved: SavedLevel = serde_json::from_str(STORED).unwrap();
    let mut game = Game::new(Engine::None);
    let maze = game.spawn(());
    game.send(maze, saved.clone());
    game.settle(maze);
    // Its fields in their order: the grid is the first variant, and no cell has been seen.
    let form = |format: u32| {
        let level = (
            format,
            (0_u8, game.get::<Maze>(maze)),
            Some(game.get::<Dungeon>(maze)),
        );
        let play = (
            game.get::<DungeonState>(maze),
            game.get::<SpawnPoints>(maze),
        );
        let seen = Vec::<u8>::new();
        postcard::to_allocvec(&(level, play, game.get::<MazeLayout>(maze), seen, "next")).unwrap()
    };
    let mut unseen: serde_json::Value = serde_json::from_str(STORED).unwrap();
    unseen["seen"] = serde_json::json!([]);
    let expected: SavedLevel = serde_json::from_value(unseen).unwrap();
    assert_eq!(postcard::from_bytes(&form(1)), Ok((expected, "next")));
    assert!(postcard::from_bytes::<SavedLevel>(&form(9)).is_err());
}

#[test]
fn a_released_binary_save_keeps_its_pending_edit() {
    let grid = MazeConfig::new(2, 1).generate().unwrap();
    let edit = MazeEdit::Close(Cell::default(), Direction::East);
    // The marker, the format, and then each field in its order.
    let level = (u32::MAX, 3_u32, (0_u8, grid), None::<Dungeon>);
    let parts = (
        DungeonState::default(),
        SpawnPoints::default(),
        MazeLayout::default(),
    );
    let play = (
        Vec::<u8>::new(),
        None::<i32>,
        vec![edit],
        Vec::<DungeonAction>::new(),
    );
    let bytes = postcard::to_allocvec(&(level, parts, play, "next")).unwrap();
    let (saved, next): (SavedLevel, &str) = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(next, "next");
    let mut game = Game::new(Engine::None);
    let maze = game.spawn(());
    game.send(maze, saved);
    game.settle(maze);
    game.update();
    assert_eq!(game.heard::<MazeEdited>().len(), 1);
}

#[test]
fn an_edit_changes_no_save_that_was_made_or_restored_before_it() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(MazeConfig::new(2, 1));
    let saved = game.view(maze, |view| view.save());
    let is_open = |game: &Game| {
        game.get::<Maze>(maze)
            .is_open(Cell::default(), Direction::East)
    };
    for _ in 0..2 {
        game.send(maze, MazeEdit::Close(Cell::default(), Direction::East));
        game.update();
        assert!(!is_open(&game));
        game.send(maze, saved.clone());
        game.settle(maze);
        assert!(is_open(&game));
    }
}
