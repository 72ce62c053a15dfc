//! A level is installed whole, with what came with it and nothing of the last one.

use bevy::prelude::*;
use bevy_maze::prelude::*;

use super::{
    agreement::assert_whole_agreement,
    game::{Engine, Game, chest},
};

fn dungeon(seed: u64) -> (Maze, Dungeon) {
    DungeonConfig::new(16, 16)
        .with_locks(2)
        .with_seed(seed)
        .generate()
        .unwrap()
}

fn parts(game: &Game, maze: Entity) -> (Maze, Dungeon, DungeonState, SpawnPoints) {
    (
        game.get::<Maze>(maze).clone(),
        game.get::<Dungeon>(maze).clone(),
        game.get::<DungeonState>(maze).clone(),
        game.get::<SpawnPoints>(maze).clone(),
    )
}

#[test]
fn an_inserted_level_that_fails_its_check_leaves_the_old_one_whole() {
    let attempts: [fn(&mut Game, Entity); 5] = [
        |game, maze| game.insert(maze, (dungeon(2).0, dungeon(3).1, DungeonState::default())),
        |game, maze| game.insert(maze, dungeon(2).1),
        |game, maze| game.insert(maze, Maze::new(MazeSize::new(900, 900, 1)).unwrap()),
        // The entity's spawn rules cannot be met in it.
        |game, maze| game.insert(maze, EndlessMaze::new(1)),
        |game, maze| {
            let door = game.get::<Dungeon>(maze).doors()[0];
            game.get_mut::<Maze>(maze)
                .close(door.between[0], door.facing())
                .unwrap();
        },
    ];
    for attempt in attempts {
        let mut game = Game::new(Engine::Rapier);
        let maze = game.build((dungeon(1), SpawnRules::from(SpawnRule::new("coin", 3))));
        let pickup = game.spawn((LevelContent, ChildOf(maze)));
        game.send(maze, DungeonAction::TakeKey(KeyId(0), Keyring(0)));
        game.frames(2);
        let before = (parts(&game, maze), game.all::<Wall>());
        attempt(&mut game, maze);
        game.frames(5);
        assert_eq!(
            (
                game.heard::<MazeFailed>().len(),
                game.heard::<MazeReady>().len()
            ),
            (1, 1)
        );
        assert_eq!((parts(&game, maze), game.all::<Wall>()), before);
        assert!(game.world().get_entity(pickup).is_ok() && game.count::<With<EndlessMaze>>() == 0);
        let exit = before.0.0.exits()[0];
        game.spawn((Explorer, Transform::from_translation(chest(exit))));
        game.update();
        assert_eq!(game.heard::<ExitReached>().len(), 1, "it is still played");
    }
}

#[test]
fn an_inserted_level_that_the_settings_refused_comes_once_they_are_mended() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(MazeConfig::new(4, 4));
    game.insert(maze, Maze::new(MazeSize::new(900, 900, 1)).unwrap());
    game.frames(2);
    game.insert(maze, MazeLayout::default().with_roof(true));
    game.settle(maze);
    assert_eq!(
        (
            game.get::<Maze>(maze).size().cols,
            game.count::<With<Roof>>()
        ),
        (4, 1)
    );
    game.insert(maze, Streaming::default());
    game.settle(maze);
    assert_eq!(game.get::<Maze>(maze).size().cols, 900);
}

#[test]
fn a_level_inserted_on_taking_a_key_starts_without_it() {
    for by_explorer in [true, false] {
        let mut game = Game::new(Engine::None);
        let maze = game.build(dungeon(1));
        game.add_observer(|taken: On<KeyTaken>, mut commands: Commands| {
            commands.entity(taken.entity).insert(dungeon(2));
        });
        if by_explorer {
            let cell = game.get::<Dungeon>(maze).keys()[0].cell;
            let explorer = game.spawn((
                Explorer,
                Keyring(0),
                Transform::from_translation(chest(cell)),
            ));
            game.update();
            game.world_mut().despawn(explorer);
        } else {
            game.send(maze, DungeonAction::TakeKey(KeyId(0), Keyring(0)));
        }
        game.frames(4);
        assert_eq!(game.get::<Maze>(maze).seed(), Some(2));
        assert_eq!(game.get::<DungeonState>(maze), &DungeonState::default());
        assert_eq!(game.count::<With<Key>>(), 2);
    }
}

#[test]
fn a_state_inserted_with_a_level_stays_even_if_it_equals_the_last() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(dungeon(1));
    game.send(maze, DungeonAction::TakeKey(KeyId(0), Keyring(0)));
    game.update();
    let saved = parts(&game, maze);
    game.insert(maze, saved.clone());
    game.settle(maze);
    assert_eq!((parts(&game, maze), game.count::<With<Key>>()), (saved, 1));
}

#[test]
fn removing_a_part_takes_its_entities_away() {
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build(dungeon(1));
    game.world_mut().entity_mut(maze).remove::<Dungeon>();
    game.settle(maze);
    assert_eq!(game.count::<Or<(With<Door>, With<Key>, With<Room>)>>(), 0);
    assert_whole_agreement(&mut game, maze);
    game.world_mut().entity_mut(maze).remove::<Maze>();
    assert_eq!((game.census()[1], game.count::<With<Chunk>>()), (0, 0));
    assert!(!game.get::<MazeProgress>(maze).is_ready());
}

#[test]
fn a_file_s_layout_goes_with_its_level() {
    let mut game = Game::new(Engine::None);
    let own = MazeLayout::default().with_cell_size(4.0);
    let maze = game.build((MazeConfig::new(3, 3), own));
    let mut level = Level::from(Maze::new(MazeSize::new(2, 2, 1)).unwrap());
    level.layout = Some(own.with_cell_size(7.0));
    let cell_size = |game: &mut Game| {
        game.settle(maze);
        let built = game.view(maze, |view| view.layout().cell_size);
        assert_eq!(built, game.get::<MazeLayout>(maze).cell_size);
        built
    };
    let file = LevelHandle(game.world_mut().add_asset(level));
    for _ in 0..2 {
        game.insert(maze, file.clone());
        assert_eq!(cell_size(&mut game), 7.0);
    }
    game.insert(maze, SpawnRules::from(SpawnRule::new("coin", 0)));
    assert_eq!(cell_size(&mut game), 7.0);
    game.insert(maze, MazeConfig::new(3, 3));
    assert_eq!(cell_size(&mut game), 4.0);
    // One that the game sets meanwhile is its own.
    game.insert(maze, file);
    game.settle(maze);
    game.get_mut::<MazeLayout>(maze).cell_size = 5.0;
    assert_eq!(cell_size(&mut game), 5.0);
    game.insert(maze, MazeConfig::new(3, 3));
    assert_eq!(cell_size(&mut game), 5.0);
}

#[test]
fn spawn_rules_changed_during_generation_count() {
    let mut game = Game::new(Engine::None);
    let coins = |count| SpawnRules::from(SpawnRule::new("coin", count));
    let maze = game.spawn((MazeConfig::new(200, 200), Streaming::default(), coins(2)));
    game.update();
    assert!(game.world().get::<Maze>(maze).is_none());
    game.insert(maze, coins(5));
    game.settle(maze);
    assert_eq!(
        (
            game.get::<SpawnPoints>(maze).len(),
            game.heard::<MazeReady>().len()
        ),
        (5, 1)
    );
}

#[test]
fn the_component_and_the_plugin_share_one_dungeon() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(DungeonConfig::new(16, 16).with_seed(1));
    let (walls, rooms, ..) = parts(&game, maze);
    let (address, areas) = game.view(maze, |view| {
        let graph = view.room_graph().unwrap();
        (
            view.dungeon().unwrap().rooms().as_ptr() as usize,
            graph.areas().count(),
        )
    });
    assert_eq!(address, rooms.rooms().as_ptr() as usize);
    assert_eq!(areas, rooms.room_graph(&walls).areas().count());
}
