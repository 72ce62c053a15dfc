//! Zones in play: events, doors with several locks, themes and the map.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_maze::{geometry::WallLamp, prelude::*};

use super::{
    autopilot::assert_won,
    furnished::restored,
    game::{Engine, Game, center, chest},
    minimap::pixel,
};

on_each_engine!(the_autopilot_fetches_both_keys_and_enters_each_zone);

pub fn tree(config: DungeonConfig) -> DungeonConfig {
    let zone = |name, rooms| ZoneConfig::new(name, rooms).with_from("hub");
    (config.with_zone(ZoneConfig::new("hub", 2)))
        .with_zone(zone("crypt", 3).holding("bone").with_theme("crypt"))
        .with_zone(
            zone("mines", 2)
                .holding("iron")
                .with_style(DungeonStyle::Caves)
                .with_theme("Cave"),
        )
        .with_zone(zone("lair", 1).needing("bone").needing("iron"))
}

fn bare() -> DungeonConfig {
    tree(DungeonConfig::new(30, 30).with_seed(1))
}

fn gate(game: &Game, maze: Entity) -> Door {
    *game
        .get::<Dungeon>(maze)
        .doors()
        .iter()
        .find(|it| it.locks().count() == 2)
        .unwrap()
}

fn cell_in(game: &Game, maze: Entity, zone: &str) -> Cell {
    let mut rooms = game.get::<Dungeon>(maze).rooms().iter();
    rooms
        .find(|it| it.zone.as_deref() == Some(zone))
        .unwrap()
        .cells()
        .next()
        .unwrap()
}

fn the_autopilot_fetches_both_keys_and_enters_each_zone(engine: Engine) {
    let level = |seed| {
        (
            tree(DungeonConfig::keep(30, 30).with_seed(seed)),
            Transform::IDENTITY,
        )
    };
    let game = assert_won(engine, 15, (0..3).map(level));
    assert_eq!(game.heard::<KeyTaken>().len(), 6);
    for maze in BTreeSet::from_iter(game.heard::<ZoneEntered>().iter().map(|it| it.maze)) {
        let entered = Vec::from_iter(
            game.heard::<ZoneEntered>()
                .iter()
                .filter(|it| it.maze == maze)
                .map(|it| it.zone.0),
        );
        assert!(
            [[0, 1, 0, 2, 0, 3], [0, 2, 0, 1, 0, 3]]
                .iter()
                .any(|it| entered.starts_with(it)),
            "{entered:?}"
        );
    }
}

#[test]
fn a_door_with_two_locks_opens_only_for_a_keyring_that_has_both_keys() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(bare());
    let door = gate(&game, maze);
    let before = chest(door.between[0]).lerp(chest(door.between[1]), 0.4);
    game.spawn((Explorer, Keyring(0), Transform::from_translation(before)));
    for (key, keyring, opens) in [(0, 0, false), (1, 1, false), (1, 0, true)] {
        game.send(maze, DungeonAction::TakeKey(KeyId(key), Keyring(keyring)));
        game.frames(3);
        let passes = game.view(maze, move |it| {
            it.door_rule(Some(Keyring(0)))(door.between[0], door.facing())
        });
        assert_eq!(
            (game.get::<DungeonState>(maze).is_open(door.id), passes),
            (opens, opens)
        );
    }
    let (other, copy) = restored(&game.view(maze, |it| it.save()));
    assert_eq!(other.get::<Dungeon>(copy), game.get::<Dungeon>(maze));
}

/// The base colours of the materials of an entity and all under it.
fn colors(game: &mut Game, entity: Entity) -> Vec<Color> {
    let world = game.world();
    let own = world.get::<MeshMaterial3d<StandardMaterial>>(entity);
    let own = own.map(|it| {
        world
            .resource::<Assets<StandardMaterial>>()
            .get(it)
            .unwrap()
            .base_color
    });
    let children = world
        .get::<Children>(entity)
        .map_or(Vec::new(), |it| it.to_vec());
    own.into_iter()
        .chain(children.into_iter().flat_map(|it| colors(game, it)))
        .collect()
}

#[test]
fn a_door_shows_the_colour_of_each_key_that_it_needs_and_the_map_that_of_each_zone() {
    let mut game = Game::with_art(Engine::None);
    let maze = game.build(bare());
    let id = gate(&game, maze).id;
    let (door, _) = game
        .all::<Door>()
        .into_iter()
        .find(|it| it.1.id == id)
        .unwrap();
    let shown = colors(&mut game, door);
    assert!(
        [0, 1].iter().all(|&it| shown.contains(&LockId(it).color())),
        "{shown:?}"
    );

    let explorer = game.spawn(Explorer);
    let map = game.spawn(Minimap::new(explorer));
    for (zone, id) in ["hub", "crypt", "mines", "lair"].into_iter().zip(0..) {
        let place = chest(cell_in(&game, maze, zone));
        game.teleport(explorer, place);
        game.frames(3);
        assert_eq!(game.get::<Whereabouts>(explorer).zone(), Some(ZoneId(id)));
        assert_eq!(
            pixel(&game, map, 0.35, -0.25),
            ZoneId(id).color().to_srgba().to_u8_array()
        );
    }
}

/// The materials of the upright faces of walls, by the zone that they face.
fn wall_materials(game: &mut Game, maze: Entity) -> Vec<BTreeSet<AssetId<StandardMaterial>>> {
    let (dungeon, mut found) = (game.get::<Dungeon>(maze).clone(), vec![BTreeSet::new(); 4]);
    for (wall, _) in game.all::<Wall>() {
        let world = game.world();
        let children = world
            .get::<Children>(wall)
            .map_or(Vec::new(), |it| it.to_vec());
        for part in children
            .into_iter()
            .chain([wall])
            .map(|it| world.entity(it))
        {
            let Some((mesh, material)) = part
                .get::<Mesh3d>()
                .zip(part.get::<MeshMaterial3d<StandardMaterial>>())
            else {
                continue;
            };
            for face in world
                .resource::<Assets<Mesh>>()
                .get(mesh)
                .unwrap()
                .triangles()
                .unwrap()
            {
                let [a, b, c] = face
                    .vertices
                    .map(|it| *part.get::<GlobalTransform>().unwrap() * it);
                let before = (a + b + c) / 3.0 + 0.6 * (b - a).cross(c - a).normalize().with_y(0.0);
                let room = dungeon.room_at(MazeLayout::default().cell_at(before));
                let zone = room.and_then(|it| dungeon.zone_named(it.zone.as_ref()?));
                let is_mid_cell = (before.xz() % 3.0 - 1.5).abs().max_element() < 0.9;
                zone.filter(|_| is_mid_cell)
                    .inspect(|it| _ = found[it.0 as usize].insert(material.id()));
            }
        }
    }
    found
}

#[test]
fn each_zone_has_the_materials_and_the_light_of_its_theme() {
    let mut game = Game::with_art(Engine::None);
    let maze = game.build((bare(), Theme::keep(), MazeLayout::default().with_roof(true)));
    assert_eq!(game.heard::<MazeReady>().len(), 1);
    let [hub, crypt, mines, lair] = &wall_materials(&mut game, maze)[..] else {
        panic!()
    };
    assert!(!crypt.is_empty() && !mines.is_empty() && hub == lair);
    assert!(hub.is_disjoint(crypt) && hub.is_disjoint(mines) && crypt.is_disjoint(mines));

    let themes = [Theme::keep(), Theme::crypt(), Theme::cave(), Theme::keep()];
    let assert_lit = |game: &mut Game, themes: &[Theme; 4]| {
        let dungeon = game.get::<Dungeon>(maze).clone();
        for (lamp, WallLamp { cell, .. }) in game.all::<WallLamp>() {
            assert_eq!(
                game.get::<LampLight>(lamp).color,
                themes[dungeon.zone_at(cell).unwrap().0 as usize].light
            );
        }
    };
    assert_lit(&mut game, &themes);
    let mut dark = Theme::crypt();
    (dark.light, dark.ambient) = (LinearRgba::BLACK, LinearRgba::rgb(7.0, 7.0, 7.0));
    game.world_mut()
        .resource_mut::<Themes>()
        .insert("CRYPT", dark.clone())
        .unwrap();
    game.frames(1);
    game.settle(maze);
    assert_lit(
        &mut game,
        &[Theme::keep(), dark, Theme::cave(), Theme::keep()],
    );
    let places = ["hub", "crypt"].map(|it| center(cell_in(&game, maze, it)) + Vec3::Y * 0.1);
    let [hub, crypt] = game.view(maze, move |view| places.map(|it| view.light_at(it)));
    assert!(hub < 3.0 && (7.0..7.5).contains(&crypt), "{hub}, {crypt}");
}

#[test]
fn a_zones_theme_is_enough_and_an_unknown_one_keeps_the_old_level() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(bare());
    assert_eq!(*game.get::<Lighting>(maze), Theme::crypt().lighting());
    let old = game.get::<Dungeon>(maze).clone();
    game.insert(
        maze,
        bare()
            .with_zone(ZoneConfig::new("pit", 1).with_theme("lava"))
            .with_size(MazeSize::new(40, 40, 1)),
    );
    game.until("it fails", |it| !it.heard::<MazeFailed>().is_empty());
    let error = game.heard::<MazeFailed>()[0].error.to_string();
    assert!(
        error.starts_with(r#"the theme of the zone "pit" is "lava", but must be one of {"cave""#),
        "{error}"
    );
    assert_eq!(*game.get::<Dungeon>(maze), old);
    game.insert(maze, DungeonConfig::new(16, 16));
    game.frames(1);
    game.settle(maze);
    assert!(game.world().get::<Lighting>(maze).is_none());
}

/// Written on Bevy 0.19. These tests run on 0.20 too.
const STORED: &str = include_str!("../../fixtures/saved-level-3.json");

#[test]
fn a_save_of_furnished_zones_is_the_same_on_every_version_of_bevy_and_opens() {
    let config = (DungeonConfig::keep(16, 16).with_zone(ZoneConfig::new("hub", 2).holding("bone")))
        .with_zone(
            ZoneConfig::new("lair", 1)
                .needing("bone")
                .with_theme("crypt"),
        );
    let mut game = Game::new(Engine::None);
    let maze = game.build(config.with_seed(1));
    game.send(maze, DungeonAction::TakeKey(KeyId(0), Keyring(0)));
    game.send(maze, DungeonAction::RemoveProp(PropId(3)));
    game.frames(2);
    let (saved, checksum) = game.view(maze, |it| (it.save(), it.checksum()));
    assert_eq!(serde_json::to_string(&saved).unwrap(), STORED.trim_end());

    let mut game = Game::new(Engine::None);
    let maze = game.spawn(());
    game.send(maze, serde_json::from_str::<SavedLevel>(STORED).unwrap());
    game.update();
    game.settle(maze);
    assert_eq!(game.view(maze, |it| it.checksum()), checksum);
}
