//! Lamps as entities, and `light_at`. Nothing here is drawn: see `pixels`.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::DoorId,
    geometry::{Maze2d, Shape},
    prelude::*,
    world::MAX_ADDED_LAMPS,
};

use super::{
    game::{Engine, Game, center, chest},
    themes::quick,
};

pub fn cell(col: i32, row: i32) -> Cell {
    Cell::new(col, row, 0)
}

/// Only the first cell has a lamp, which hangs on its north or west wall.
///
/// ```text
/// +---+---+---+
/// | L     D   |
/// +---+   +---+
/// |       |   |
/// +---+---+---+
/// ```
pub fn two_rooms() -> (Maze, Dungeon, MazeLayout) {
    let mut maze = Maze::new(MazeSize::new(3, 2, 1)).unwrap();
    for (col, row, side) in [
        (0, 0, Direction::East),
        (1, 0, Direction::East),
        (1, 0, Direction::South),
        (0, 1, Direction::East),
    ] {
        maze.open(cell(col, row), side).unwrap();
    }
    maze.set_exits([cell(1, 1)]).unwrap();
    let dungeon = Dungeon::builder().with_door(cell(1, 0), Direction::East);
    let dungeon = dungeon.build(&maze).unwrap();
    (maze, dungeon, MazeLayout::default().with_roof(true))
}

pub fn one_torch() -> Theme {
    let mut theme = quick(Theme::keep());
    theme.lamp_spacing = 100;
    theme
}

fn light_at(game: &mut Game, maze: Entity, point: Vec3) -> f32 {
    game.view(maze, move |it| it.light_at(point))
}

fn lamp_in(game: &mut Game, cell: Cell) -> Option<Entity> {
    let mut lamps = game.all::<WallLamp>().into_iter();
    lamps.find(|it| it.1.cell == cell).map(|it| it.0)
}

/// The luminance of the keep's ambient light.
const DARK: f32 = 0.2126 * 0.11 + 0.7152 * 0.15 + 0.0722 * 0.24;

fn is_dark(light: f32) -> bool {
    (light - DARK).abs() < 1e-3
}

#[test]
fn light_stops_at_walls_and_closed_doors_with_no_renderer() {
    let mut game = Game::new(Engine::None);
    let maze = game.build((two_rooms(), one_torch()));
    let at = |game: &mut Game, col, row| light_at(game, maze, chest(cell(col, row)));
    assert!(at(&mut game, 0, 0) > 0.8);
    assert!((DARK + 0.1..0.8).contains(&at(&mut game, 1, 0)));
    assert!(is_dark(at(&mut game, 2, 0)) && is_dark(at(&mut game, 0, 1)));
    game.send(maze, DungeonAction::OpenDoor(DoorId(0)));
    game.send(maze, MazeEdit::Open(cell(0, 0), Direction::South));
    game.frames(2);
    assert!(at(&mut game, 2, 0) > DARK + 0.03 && at(&mut game, 0, 1) > DARK + 0.1);
    assert!(is_dark(light_at(&mut game, maze, Vec3::NAN)));
}

#[test]
fn the_sun_lights_what_no_wall_shades() {
    let (mut game, (walls, ..)) = (Game::new(Engine::None), two_rooms());
    let maze = game.build((walls, Theme::garden()));
    assert_eq!(game.all::<WallLamp>().len(), 0);
    // The sun is in the east.
    let [sunny, shady] = [0.5, 5.5].map(|x| light_at(&mut game, maze, Vec3::new(x, 0.1, 3.4)));
    assert!(sunny > 2.0 && shady < 0.6, "{sunny} {shady}");
}

#[test]
fn every_kind_of_maze_is_brightest_at_its_lamps() {
    let turned = Transform::from_xyz(40.0, -3.0, 7.0).with_rotation(Quat::from_rotation_y(1.0));
    for case in 0..4 {
        let mut game = Game::new(Engine::None);
        let maze = game.spawn(Lighting::default());
        let squares = MazeConfig::new(8, 8).with_seed(1);
        match case {
            0 => game.insert(maze, (squares.with_floors(2), turned)),
            1 => game.insert(maze, TilingConfig::new(Tiling::Hex, 7, 7).with_seed(1)),
            2 => game.insert(maze, (EndlessMaze::new(1), Streaming::new(10.0))),
            _ => game.insert(maze, (squares, Maze2d::new(48.0))),
        }
        game.settle(maze);
        let lamps = game.all::<WallLamp>();
        assert!(lamps.len() > 10, "case {case}");
        for (entity, WallLamp { cell, .. }) in lamps.into_iter().take(20) {
            assert_eq!(game.get::<Shape>(entity), &Shape::None);
            let height = Vec3::Y * f32::from(case < 3);
            let light = move |it: MazeView| it.light_at(it.cell_center(cell) + height);
            let lit = game.view(maze, light);
            game.get_mut::<LampLight>(entity).intensity = 0.0;
            game.update();
            assert!(lit > game.view(maze, light) + 0.3, "case {case}: {cell}");
        }
    }
}

#[test]
fn a_lamp_stays_as_the_game_left_it_when_its_chunk_streams_back_in() {
    let mut game = Game::new(Engine::None);
    let explorer = game.spawn((Explorer, Transform::from_translation(chest(cell(0, 0)))));
    let maze = game.build((
        EndlessMaze::new(1),
        Streaming::new(10.0),
        Lighting::default(),
    ));
    let lamps = game.all::<WallLamp>();
    let [(blue, first), (gone, second), (_, third)] = [0, 1, 2].map(|at| lamps[at]);
    let tint = LampLight::new(LinearRgba::BLUE, 4.0);
    game.insert(blue, tint);
    game.world_mut().despawn(gone);
    game.update();
    for (to, is_spawned) in [(cell(500, 0), false), (cell(0, 0), true)] {
        game.teleport(explorer, chest(to));
        game.frames(2);
        game.settle(maze);
        game.until("the chunk follows", |game| {
            lamp_in(game, first.cell).is_some() == is_spawned
        });
    }
    let [first, second, third] = [first, second, third].map(|it| {
        let lamp = lamp_in(&mut game, it.cell).unwrap();
        *game.get::<LampLight>(lamp)
    });
    assert_eq!(
        (first, second.intensity, third),
        (tint, 0.0, LampLight::default())
    );
}

#[test]
fn a_save_keeps_changed_and_added_lamps_and_a_new_level_has_none() {
    let mut game = Game::new(Engine::None);
    let maze = game.build((two_rooms(), one_torch()));
    let torch = lamp_in(&mut game, cell(0, 0)).unwrap();
    game.get_mut::<LampLight>(torch).intensity = 0.25;
    let place = Transform::from_translation(chest(cell(2, 0)));
    game.spawn((LampLight::new(LinearRgba::GREEN, 5.0), place, ChildOf(maze)));
    let carried = game.spawn((
        LampLight::default(),
        Transform::from_translation(chest(cell(2, 1))),
    ));
    game.update();
    let levels = |game: &mut Game, maze| {
        [(0, 0), (2, 0), (2, 1)].map(|(col, row)| light_at(game, maze, center(cell(col, row))))
    };
    let before = levels(&mut game, maze);
    assert!(before.iter().all(|&it| it > DARK + 0.05));
    let saved = game.view(maze, |it| it.save());
    let from_text: SavedLevel =
        serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    let from_bytes: SavedLevel =
        postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap();
    for copy in [from_text, from_bytes] {
        let mut other = Game::new(Engine::None);
        let maze = other.spawn(one_torch());
        other.send(maze, copy);
        other.settle(maze);
        assert_eq!(levels(&mut other, maze)[..2], before[..2]);
        assert!(
            is_dark(levels(&mut other, maze)[2]),
            "a carried lamp is the game's to save"
        );
        let torch = lamp_in(&mut other, cell(0, 0)).unwrap();
        assert_eq!(other.get::<LampLight>(torch).intensity, 0.25);
    }
    game.send(maze, saved);
    game.frames(4);
    assert_eq!(
        (levels(&mut game, maze), game.all::<LampLight>().len()),
        (before, 3)
    );
    game.insert(maze, MazeConfig::new(3, 2).with_seed(1));
    game.frames(4);
    let torch = lamp_in(&mut game, cell(0, 0)).unwrap();
    assert_eq!(game.get::<LampLight>(torch).intensity, 1.0);
    assert!(game.all::<LampLight>().len() == 2 && game.world().get_entity(carried).is_ok());
}

#[test]
fn a_bad_lamp_is_refused_once_by_name_and_the_level_stands() {
    let (mut game, (mut walls, ..)) = (Game::new(Engine::None), two_rooms());
    walls.fill(cell(2, 1)).unwrap();
    let maze = game.build((walls, one_torch()));
    let here = chest(cell(1, 0));
    let (before, torch) = (light_at(&mut game, maze, here), LampLight::default());
    let bad = [
        (
            LampLight::new(LinearRgba::rgb(1.0, f32::NAN, 1.0), 5.0),
            here,
            "color",
        ),
        (
            LampLight::new(LinearRgba::WHITE, f32::INFINITY),
            here,
            "range",
        ),
        (LampLight::new(LinearRgba::WHITE, -1.0), here, "range"),
        (torch, chest(cell(2, 1)), "rock"),
        (torch, Vec3::new(1.5, 1.0, 3.0), "wall"),
        (torch, Vec3::NAN, "finite"),
    ];
    for (count, (light, at, cause)) in (1..).zip(bad) {
        game.spawn((light, Transform::from_translation(at), ChildOf(maze)));
        game.frames(3);
        let errors = game.heard::<EditFailed>();
        let message = errors.last().unwrap().error.to_string();
        assert!(
            errors.len() == count && message.contains(cause),
            "{message}"
        );
    }
    let on_wall = lamp_in(&mut game, cell(0, 0)).unwrap();
    game.get_mut::<LampLight>(on_wall).intensity = f32::NAN;
    let mut lighting = one_torch().lighting();
    lighting.lamp_spacing = 0;
    game.insert(maze, lighting);
    game.frames(3);
    assert_eq!(
        (
            game.heard::<EditFailed>().len(),
            *game.get::<LampLight>(on_wall)
        ),
        (7, torch)
    );
    assert_eq!(game.heard::<MazeFailed>().len(), 1);
    assert!(game.get::<MazeProgress>(maze).is_ready() && light_at(&mut game, maze, here) == before);
}

#[test]
fn a_lamp_past_the_limit_is_refused() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(two_rooms());
    let (light, at) = (LampLight::new(LinearRgba::WHITE, 5.0), chest(cell(0, 0)));
    for _ in 0..=MAX_ADDED_LAMPS {
        game.spawn((light, Transform::from_translation(at)));
    }
    game.frames(2);
    let errors = game.heard::<EditFailed>();
    assert!(errors.len() == 1 && errors[0].error.to_string().contains("4096"));
    assert!((light_at(&mut game, maze, at) / 1.03 - 4096.0).abs() < 0.5);
}

#[test]
fn lamps_follow_the_theme_and_an_edit_moves_one_off_a_wall_that_goes() {
    let mut game = Game::with_art(Engine::None);
    let maze = game.build((MazeConfig::new(20, 6).with_seed(2), quick(Theme::keep())));
    let (walls, torches) = (game.all::<Wall>(), game.all::<WallLamp>().len());
    game.insert(maze, quick(Theme::chamber()));
    game.frames(2);
    game.settle(maze);
    let panels = game.all::<LampLight>();
    assert!(panels.len() > torches + 10 && panels.iter().all(|it| !it.1.flickers));
    assert!(
        walls
            .iter()
            .all(|it| game.world().get::<Wall>(it.0).is_some())
    );
    let (lamp, cell) = (lamp_in(&mut game, cell(4, 2)).unwrap(), cell(4, 2));
    let behind = game.get::<Transform>(lamp).back();
    let side = Direction::HORIZONTAL
        .into_iter()
        .find(|it| it.to_vec3().dot(*behind) > 0.9);
    game.send(maze, MazeEdit::Open(cell, side.unwrap()));
    game.frames(2);
    assert!(game.world().get_entity(lamp).is_err());
    (game.world_mut().entity_mut(maze).remove::<Theme>()).insert(Lighting::default());
    game.frames(4);
    assert!(
        game.all::<LampLight>()
            .iter()
            .filter(|it| it.1.flickers)
            .count()
            > 20
    );
    game.insert(maze, quick(Theme::keep()));
    game.frames(4);
    game.world_mut().entity_mut(maze).remove::<Theme>();
    game.frames(4);
    assert_eq!(
        (
            game.all::<LampLight>().len(),
            light_at(&mut game, maze, chest(cell))
        ),
        (0, 0.0)
    );
}

#[test]
fn a_lamp_that_is_out_has_no_flame() {
    let mut game = Game::with_art(Engine::None);
    game.build((two_rooms(), one_torch()));
    let lamp = lamp_in(&mut game, cell(0, 0)).unwrap();
    let flame = game.get::<Children>(lamp)[0];
    for (intensity, wanted) in [(0.0, Visibility::Hidden), (0.5, Visibility::Inherited)] {
        game.get_mut::<LampLight>(lamp).intensity = intensity;
        game.update();
        assert_eq!(*game.get::<Visibility>(flame), wanted);
    }
}

#[test]
fn a_torch_held_into_a_wall_stays_lit_on_its_carrier_s_side() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(two_rooms());
    let body = game.spawn(Transform::from_xyz(1.5, 1.0, 2.5));
    let torch = game.spawn((LampLight::default(), ChildOf(body)));
    for reach in [0.5, 0.9] {
        game.teleport(torch, Vec3::Z * reach);
        game.frames(2);
        let [near, far] = [0, 1].map(|row| light_at(&mut game, maze, chest(cell(0, row))));
        assert!(near > 1.0 && far == 0.0, "{near} {far}");
    }
    assert!(game.heard::<EditFailed>().is_empty());
}
