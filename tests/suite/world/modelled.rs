//! Modelled rooms in play: loading, hot reload, colliders, scenes and saves.

use std::{fs, path::PathBuf};

use bevy::{
    gltf::GltfPlugin, mesh::MeshPlugin, prelude::*, world_serialization::WorldSerializationPlugin,
};
use bevy_maze::{
    geometry::{Shape, Terrain, WallLamp},
    prelude::*,
    world::Lighting,
};

use super::{
    autopilot::assert_won,
    furnished::restored,
    furnishing_files::Studio,
    game::{Engine, Game},
};

on_each_engine!(
    the_autopilot_wins_levels_with_modelled_rooms,
    a_model_is_solid_and_hides_what_is_behind_it
);

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "assets/rooms", name]
        .iter()
        .collect()
}

fn keep() -> DungeonConfig {
    DungeonConfig::new(16, 16).with_style(DungeonStyle::Keep)
}

pub fn with_chapel() -> DungeonConfig {
    keep()
        .with_seed(1)
        .with_room_model(RoomModel::open("chapel", path("chapel.glb")).unwrap())
}

fn chapel(game: &mut Game) -> (Entity, Room) {
    game.all::<Room>()
        .into_iter()
        .find(|it| it.1.kind == "chapel")
        .unwrap()
}

/// `MODELLED_RUNS` is how many levels, and `ROOM_MODELS` a folder of other models.
fn the_autopilot_wins_levels_with_modelled_rooms(engine: Engine) {
    let count = std::env::var("MODELLED_RUNS").map_or(6, |count| count.parse().unwrap());
    let folder =
        fs::read_dir(std::env::var("ROOM_MODELS").map_or(path(""), PathBuf::from)).unwrap();
    let mut files = Vec::from_iter(
        folder
            .map(|it| it.unwrap().path())
            .filter(|it| it.extension().is_some_and(|it| it == "glb")),
    );
    files.sort();
    let models = Vec::from_iter(files.iter().map(|it| RoomModel::open("own", it).unwrap()));
    let level = |&seed: &u64| {
        let style = [
            DungeonStyle::Keep,
            DungeonStyle::Corridors,
            DungeonStyle::Caves,
        ][seed as usize % 3];
        let end = models[seed as usize / 2 % models.len()]
            .clone()
            .with_kind(["start", "goal"][seed as usize % 2]);
        let config = DungeonConfig::keep(20, 20)
            .with_style(style)
            .with_seed(seed)
            .with_room_model(end);
        let config = (models.iter().cloned()).fold(config, DungeonConfig::with_room_model);
        (
            (config, MazeLayout::default().with_roof(seed % 4 > 0)),
            Transform::IDENTITY,
        )
    };
    for batch in Vec::from_iter(0..count).chunks(10) {
        assert!(
            assert_won(engine, 15, batch.iter().map(level))
                .heard::<FellIntoPit>()
                .is_empty()
        );
    }
}

fn a_model_is_solid_and_hides_what_is_behind_it(engine: Engine) {
    let mut game = Game::new(engine);
    let maze = game.build((with_chapel(), MazeLayout::default().with_roof(true)));
    let room = chapel(&mut game).0;
    let place = *game.get::<Transform>(room);
    // Through a column, along the aisle, and up to the vault, which is over the level's roof.
    let lines = [
        [[2.9, 1.6, 1.0], [2.9, 1.6, -1.0]],
        [[0.0, 1.6, 4.0], [0.0, 1.6, -3.0]],
        [[0.0, 1.0, 0.0], [0.0, 4.4, 0.1]],
        [[0.0, 1.0, 0.0], [0.0, 5.0, 0.1]],
    ];
    let lines = lines.map(|it| it.map(|it| place * Vec3::from(it)));
    assert_eq!(game.blocked(lines.into()), [true, false, false, true]);
    assert_eq!(
        game.view(maze, move |it| lines.map(|[a, b]| it.sees(a, b))),
        [false, true, true, false]
    );
    let dais = game.view(maze, move |it| {
        it.floor_at(place * Vec3::new(0.0, 1.0, -4.0))
    });
    assert_eq!(dais.map(|it| it.height), Some(0.45));
}

fn studio() -> Studio {
    let level = br#"(dungeon: (cols: 16, rows: 16, style: keep, models: [(kind: "chapel", file: "models/room.glb")]))"#;
    let files = [
        (
            "rooms/models/room.glb",
            &fs::read(path("chapel.glb")).unwrap()[..],
        ),
        ("rooms/a.maze.ron", level),
    ];
    Studio::new(&files, |app| {
        app.add_plugins((MeshPlugin, WorldSerializationPlugin, GltfPlugin::default()))
            .init_asset::<Image>()
            .init_asset::<StandardMaterial>();
    })
}

/// The names of the scene's nodes that are drawn, or of those that are not.
fn nodes(game: &mut Game, is_drawn: bool) -> Vec<String> {
    let all = game.all::<Name>().into_iter();
    let wanted = all.filter(|it| {
        game.world()
            .get::<Visibility>(it.0)
            .is_some_and(|it| (it != Visibility::Hidden) == is_drawn)
    });
    wanted.map(|it| it.1.into()).collect()
}

fn until_drawn(studio: &mut Studio, name: &str) {
    studio.until(name, |game| nodes(game, true).iter().any(|it| it == name));
    studio.frames(3);
}

#[test]
fn a_model_loads_through_the_asset_server_and_reloads_in_the_same_level() {
    for is_file in [false, true] {
        let mut studio = studio();
        let maze = match is_file {
            true => {
                let handle = LevelHandle(studio.load("rooms/a.maze.ron"));
                studio.build(handle)
            }
            false => studio
                .build(keep().with_room_model(RoomModel::new("chapel", "rooms/models/room.glb"))),
        };
        until_drawn(&mut studio, "Vault");
        let (room, grid) = (chapel(&mut studio).1, studio.get::<Maze>(maze).clone());
        let used = studio
            .get::<Dungeon>(maze)
            .room_graph(&grid)
            .doorways(bevy_maze::dungeon::Area::Room(room.id))
            .len();
        let hidden = nodes(&mut studio, false);
        assert!(
            hidden.len() == used && hidden.iter().all(|it| it.starts_with("if_unused")),
            "{hidden:?}"
        );

        let file = studio.folder.path().join("rooms/models/room.glb");
        fs::write(&file, b"glTF").unwrap();
        let error = studio.next_error();
        assert!(
            error.contains("room.glb") && error.contains("not a glTF file"),
            "{error}"
        );
        assert!(*studio.get::<Maze>(maze) == grid);

        fs::copy(path("cistern.glb"), &file).unwrap();
        until_drawn(&mut studio, "Planks");
        studio.until("the room is replaced", |game| {
            game.all::<Room>()
                .iter()
                .any(|it| it.1.kind == "chapel" && it.1.cells().count() == 9)
        });
        studio.until("the collision shape is hidden", |game| {
            nodes(game, false).contains(&"collision".into())
        });
        assert!(is_file || studio.get::<Maze>(maze).seed() == grid.seed());
    }
}

#[test]
fn a_first_level_whose_model_is_missing_fails_and_comes_once_the_file_is_there() {
    let mut studio = studio();
    let maze = studio.spawn(keep().with_room_model(RoomModel::new("chapel", "rooms/late.glb")));
    assert!(studio.next_error().contains("late.glb"));
    fs::copy(
        path("chapel.glb"),
        studio.folder.path().join("rooms/late.glb"),
    )
    .unwrap();
    studio.until("it is built", |game| {
        game.world().get::<Maze>(maze).is_some()
    });
    assert_eq!(studio.heard::<MazeFailed>().len(), 1);
}

#[test]
fn a_save_keeps_the_model_and_an_edit_may_not_touch_it() {
    let mut game = Game::new(Engine::None);
    let maze = game.build((with_chapel(), Lighting::default()));
    let room = chapel(&mut game).1;
    assert_eq!(
        game.all::<WallLamp>()
            .iter()
            .filter(|it| room.contains(it.1.cell))
            .count(),
        4
    );
    let shapes = |game: &mut Game| {
        Vec::from_iter(
            game.all::<Terrain>()
                .iter()
                .map(|it| game.get::<Shape>(it.0).convex_parts().len()),
        )
    };
    let saved = game.view(maze, |it| it.save());
    let [before, after] =
        [shapes(&mut game), shapes(&mut restored(&saved).0)].map(|it| it.iter().sum::<usize>());
    assert!(before > 1000 && before == after, "{before}, {after}");
    game.send(maze, MazeEdit::Close(room.min, Direction::East));
    game.frames(2);
    assert!(
        game.heard::<EditFailed>()[0]
            .error
            .to_string()
            .contains("modelled room")
    );
}

#[test]
fn a_streamed_model_is_solid_when_an_explorer_lands_in_it() {
    let mut game = Game::with_art(Engine::Rapier);
    let explorer = game.spawn((Explorer, Transform::IDENTITY));
    let model = RoomModel::open("chapel", path("chapel.glb"))
        .unwrap()
        .with_least(8);
    let maze = game.build((
        keep()
            .with_size(MazeSize::new(90, 90, 1))
            .with_seed(1)
            .with_room_model(model),
        Streaming::new(30.0),
    ));
    let rooms = game.get::<Dungeon>(maze).rooms().to_vec();
    for room in rooms.iter().filter(|it| it.kind == "chapel") {
        let middle = super::game::center(room.min)
            .midpoint(super::game::center(room.max))
            .with_y(1.0);
        game.teleport(explorer, middle);
        game.frames(3);
        assert_eq!(
            game.blocked(vec![[middle, middle + Vec3::new(0.1, 4.0, 0.1)]]),
            [true]
        );
    }
}
