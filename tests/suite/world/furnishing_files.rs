//! Furnishings as assets, and in level files.

use std::{collections::BTreeSet, fs};

use bevy::{
    gltf::GltfPlugin, math::vec3, mesh::MeshPlugin, prelude::*,
    world_serialization::WorldSerializationPlugin,
};
use bevy_maze::prelude::*;
use tempfile::TempDir;

use super::{
    furnished::{find, props},
    game::{Engine, Game},
};

const FILE: &str = "rooms/own.furnishing.ron";

/// A game whose assets are in a folder that it watches.
#[derive(Deref, DerefMut)]
pub struct Studio {
    #[deref]
    pub game: Game,
    pub folder: TempDir,
}

impl Studio {
    pub fn new(files: &[(&str, &[u8])], prepare: impl FnOnce(&mut App)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("rooms/models")).unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let assets = AssetPlugin {
            file_path: folder.path().to_str().unwrap().into(),
            watch_for_changes_override: Some(true),
            ..default()
        };
        let game = Game::with(Engine::None, assets, prepare);
        Self { game, folder }
    }

    fn with_file(text: &str) -> Self {
        let level = b"(format: 3, dungeon: (cols: 16, rows: 16, seed: 1))";
        Self::new(&[(FILE, text.as_bytes()), ("a.maze.ron", level)], |_| {})
    }

    pub fn load<A: Asset>(&self, path: &'static str) -> Handle<A> {
        self.world().resource::<AssetServer>().load(path)
    }

    fn handle(&self) -> FurnishingHandle {
        FurnishingHandle(self.load(FILE))
    }

    fn save(&self, text: &str) {
        fs::write(self.folder.path().join(FILE), text).unwrap();
    }

    #[track_caller]
    pub fn next_error(&mut self) -> String {
        let count = self.heard::<MazeFailed>().len();
        self.until("it fails", |game| game.heard::<MazeFailed>().len() > count);
        self.frames(5);
        let errors = &self.heard::<MazeFailed>()[count..];
        errors[0].error.to_string()
    }

    #[track_caller]
    fn until_furnished_with(&mut self, kind: &str) {
        self.until(kind, |game| kinds(game) == [kind]);
    }
}

/// Every room gets two of one kind of prop, which is defined by these fields.
fn only(kind: &str, fields: &str) -> String {
    format!(
        r#"(built_in_purposes: false, props: {{{kind:?}: ({fields})}},
        purposes: {{"store": (items: [(prop: {kind:?}, count: 2, required: true)])}})"#
    )
}

fn cubes(kind: &str) -> String {
    only(kind, "size: (0.5, 0.5, 0.5)")
}

/// Each with the name that its error must have.
fn bad_files() -> [(String, &'static str); 3] {
    let unknown = r#"(purposes: {"store": (items: [(prop: "hovercraft")])})"#;
    [
        (unknown.into(), "hovercraft"),
        (only("urn", r#"model: "models/lost.glb""#), "lost.glb"),
        (only("whale", "size: (40, 2, 40)"), "whale"),
    ]
}

/// The kinds of the spawned props, without the stands of keys.
fn kinds(game: &mut Game) -> Vec<String> {
    let all = game.all::<Prop>().into_iter();
    let kinds = all.filter(|it| it.1.key.is_none()).map(|it| it.1.kind);
    BTreeSet::from_iter(kinds).into_iter().collect()
}

fn config() -> DungeonConfig {
    DungeonConfig::keep(16, 16).with_seed(1)
}

/// A handle that stays empty until [`finish_loading`].
fn slow_handle(game: &Game) -> FurnishingHandle {
    FurnishingHandle(
        game.world()
            .resource::<Assets<Furnishing>>()
            .reserve_handle(),
    )
}

fn finish_loading(game: &mut Game, handle: &FurnishingHandle, text: &str) {
    let mut assets = game.world_mut().resource_mut::<Assets<Furnishing>>();
    let furnishing = Furnishing::from_ron(text).unwrap();
    assets.insert(&handle.0, furnishing).unwrap();
}

#[test]
fn the_first_level_waits_for_its_furnishing() {
    let mut game = Game::new(Engine::None);
    let handle = slow_handle(&game);
    let maze = game.spawn((config(), handle.clone()));
    game.frames(10);
    assert!(game.world().get::<Maze>(maze).is_none());
    finish_loading(&mut game, &handle, &cubes("bale"));
    game.settle(maze);
    assert_eq!(kinds(&mut game), ["bale"]);
    assert_eq!(game.heard::<MazeReady>().len(), 1);
}

#[test]
fn a_reload_refurnishes_and_keeps_the_walls_and_the_open_doors() {
    let mut studio = Studio::with_file(&cubes("bale"));
    // With no seed, a level that was generated again would have other walls.
    let level = (DungeonConfig::keep(16, 16), studio.handle());
    let maze = studio.build(level);
    let doors = studio.get::<Dungeon>(maze).doors();
    let door = doors
        .iter()
        .find(|it| it.kind == DoorKind::Plain)
        .unwrap()
        .id;
    studio.send(maze, DungeonAction::OpenDoor(door));
    studio.update();
    let walls = studio.get::<Maze>(maze).clone();
    studio.save(&cubes("keg"));
    studio.until_furnished_with("keg");
    assert!(*studio.get::<Maze>(maze) == walls);
    assert!(studio.get::<DungeonState>(maze).is_open(door));
    assert!(studio.heard::<PropRemoved>().is_empty());
}

#[test]
fn a_bad_reload_names_its_cause_and_keeps_the_level_until_it_is_fixed() {
    let mut studio = Studio::with_file(&cubes("bale"));
    let level = (config(), studio.handle());
    let maze = studio.build(level);
    for (nth, (text, cause)) in bad_files().into_iter().enumerate() {
        let before = studio.all::<Prop>();
        studio.save(&text);
        let error = studio.next_error();
        assert!(error.contains(cause), "{error}");
        assert!(studio.all::<Prop>() == before && studio.get::<MazeProgress>(maze).is_ready());
        let kind = format!("keg{nth}");
        studio.save(&cubes(&kind));
        studio.until_furnished_with(&kind);
    }
}

#[test]
fn a_file_that_is_bad_from_the_start_gives_no_level_until_it_is_fixed() {
    for is_from_file in [false, true] {
        for (text, cause) in bad_files() {
            let mut studio = Studio::with_file(&text);
            let (handle, level) = (studio.handle(), LevelHandle(studio.load("a.maze.ron")));
            let maze = match is_from_file {
                true => studio.spawn((level, handle)),
                false => studio.spawn((config(), handle)),
            };
            let error = studio.next_error();
            assert!(error.contains(cause), "{error}");
            assert!(studio.world().get::<Maze>(maze).is_none(), "{cause}");
            studio.save(&cubes("keg"));
            studio.until_furnished_with("keg");
        }
    }
}

#[test]
fn a_level_that_is_asked_for_with_a_broken_file_comes_once_that_is_fixed() {
    let mut studio = Studio::with_file("(");
    let (maze, handle) = (studio.build(config()), studio.handle());
    studio.until("the load fails", |game| {
        (game.world().resource::<AssetServer>().load_state(&handle.0)).is_failed()
    });
    studio.insert(maze, (config().with_seed(2), handle));
    assert!(studio.next_error().contains(FILE));
    assert_eq!(studio.heard::<MazeFailed>().len(), 1);
    assert_eq!(studio.get::<Maze>(maze).seed(), Some(1));
    assert!(studio.get::<MazeProgress>(maze).is_ready());
    studio.save(&cubes("keg"));
    studio.until_furnished_with("keg");
    assert_eq!(studio.get::<Maze>(maze).seed(), Some(2));
}

#[test]
fn a_new_generator_does_not_inherit_the_last_one_s_file() {
    let mut studio = Studio::with_file(&cubes("bale"));
    let generator = MazeGenerator::new(config()).with(studio.handle());
    studio.insert_resource(generator);
    studio.until_furnished_with("bale");
    studio.insert_resource(MazeGenerator::new(DungeonConfig::new(16, 16).with_seed(1)));
    studio.frames(5);
    assert_eq!(studio.heard::<MazeReady>().len(), 2);
    assert_eq!(studio.count::<With<Prop>>(), 0);
}

#[test]
fn a_restored_save_keeps_its_own_furniture_even_if_the_file_loads_later() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(config());
    let (saved, furniture) = (game.view(maze, |it| it.save()), props(&game, maze));
    for is_late in [false, true] {
        let mut game = Game::new(Engine::None);
        let handle = slow_handle(&game);
        let maze = game.spawn((config(), handle.clone()));
        if is_late {
            game.send(maze, saved.clone());
            game.frames(5);
        }
        finish_loading(&mut game, &handle, &cubes("bale"));
        game.settle(maze);
        if !is_late {
            game.send(maze, saved.clone());
            game.settle(maze);
        }
        assert!(props(&game, maze) == furniture, "late: {is_late}");
        game.insert(maze, config());
        game.settle(maze);
        assert_eq!(kinds(&mut game), ["bale"]);
    }
}

/// One triangle, whose bounds are 1.2 by 1.5 by 0.5 m and lie away from its origin.
const GLTF: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
        "min": [1, 1, 2], "max": [2.2, 2.5, 2.5]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"uri": "sail.bin", "byteLength": 36}]}"#;

const CORNERS: [Vec3; 3] = [
    vec3(1.0, 1.0, 2.0),
    vec3(2.2, 1.0, 2.0),
    vec3(1.0, 2.5, 2.5),
];

#[test]
fn a_gltf_model_stands_in_for_a_prop_and_gives_it_its_footprint() {
    let numbers = CORNERS.iter().flat_map(Vec3::to_array);
    let buffer = Vec::from_iter(numbers.flat_map(f32::to_le_bytes));
    let text = only("barrel", r#"model: "models/sail.gltf""#);
    let level = format!("(format: 3, dungeon: (cols: 16, rows: 16, seed: 1, furnish: {text}))");
    let files = [
        (FILE, text.as_bytes()),
        ("rooms/a.maze.ron", level.as_bytes()),
        ("rooms/models/sail.gltf", GLTF.as_bytes()),
        ("rooms/models/sail.bin", &buffer),
    ];
    for is_inline in [false, true] {
        let mut studio = Studio::new(&files, |app| {
            app.add_plugins((MeshPlugin, WorldSerializationPlugin, GltfPlugin::default()))
                .init_asset::<Image>()
                .init_asset::<StandardMaterial>();
        });
        let (handle, level) = (
            studio.handle(),
            LevelHandle(studio.load("rooms/a.maze.ron")),
        );
        match is_inline {
            true => studio.build(level),
            false => studio.build((config(), handle)),
        };
        let (entity, prop) = find(&mut studio, |it| it.kind == "barrel");
        assert_eq!(prop.size, vec3(1.2, 1.5, 0.5));
        let model = |game: &mut Game| {
            let (meshes, world) = (game.all::<Mesh3d>(), game.world());
            let parent = |it: &Entity| Some(world.get::<ChildOf>(*it)?.parent());
            let is_own = |it| std::iter::successors(Some(it), parent).any(|it| it == entity);
            let is_loaded = |it: &Mesh3d| it.0.path().is_some();
            (meshes
                .into_iter()
                .find(|it| is_own(it.0) && is_loaded(&it.1)))
            .map(|it| it.0)
        };
        studio.until("the scene is spawned", |game| model(game).is_some());
        studio.update();
        let mesh = model(&mut studio).unwrap();
        let place = (studio.get::<GlobalTransform>(mesh)).reparented_to(&prop.transform().into());
        let wanted = [
            vec3(0.6, 0.0, 0.25),
            vec3(-0.6, 0.0, 0.25),
            vec3(0.6, 1.5, -0.25),
        ];
        for (corner, wanted) in CORNERS.into_iter().zip(wanted) {
            assert!(
                (place * corner).distance(wanted) < 1e-3,
                "{}",
                place * corner
            );
        }
    }
}

#[test]
fn a_level_file_is_furnished_with_the_built_in_set_or_with_its_own() {
    let kinds_for = |furnish: &str| {
        let text =
            format!("(format: 3, dungeon: (cols: 16, rows: 16, seed: 1, furnish: {furnish}))");
        let mut studio = Studio::new(&[("a.maze.ron", text.as_bytes())], |_| {});
        let level = LevelHandle(studio.load("a.maze.ron"));
        studio.build(level);
        kinds(&mut studio)
    };
    assert!(kinds_for("false").is_empty() && kinds_for("true").len() > 10);
    assert_eq!(kinds_for(&cubes("bale")), ["bale"]);
}
