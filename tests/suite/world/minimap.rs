use bevy::prelude::*;
use bevy_maze::prelude::*;

use super::game::{Engine, Game, chest};

/// The pixel this many cells from the middle of the map.
pub fn pixel(game: &Game, map: Entity, cols: f32, rows: f32) -> [u8; 4] {
    let image = game
        .world()
        .resource::<Assets<Image>>()
        .get(&game.get::<ImageNode>(map).image)
        .unwrap();
    let cell = image.width() as f32 / (2 * game.get::<Minimap>(map).radius + 1) as f32;
    let [x, y] = [cols, rows].map(|offset| (image.width() as f32 / 2.0 + offset * cell) as u32);
    image.get_color_at(x, y).unwrap().to_srgba().to_u8_array()
}

#[test]
fn fog_lifts_where_the_explorer_has_seen_and_falls_on_a_new_level() {
    let mut game = Game::with_art(Engine::None);
    // East along the top, and then round the corner to the exit.
    let text = b"#######\n#S    #\n##### #\n#G    #\n#######\n";
    let grid = Level::read(text, &default())
        .unwrap()
        .maze()
        .unwrap()
        .clone();
    let maze = game.build(grid.clone());
    let explorer = game.spawn((
        Explorer,
        Transform::from_translation(chest(Cell::default())),
    ));
    let map = game.spawn(Minimap::new(explorer));
    game.frames(2);
    let (fog, way) = (pixel(&game, map, -3.0, -3.0), pixel(&game, map, 2.0, 0.0));
    assert!(fog != way && pixel(&game, map, 0.0, 1.0) == fog);
    assert!(
        ![fog, way].contains(&pixel(&game, map, 1.0, 0.5)),
        "a wall is drawn"
    );
    for cell in [Cell::new(2, 1, 0), Cell::default()] {
        game.teleport(explorer, chest(cell));
        game.frames(2);
    }
    let [red, green, ..] = pixel(&game, map, 0.0, 1.0);
    assert!(green > 200 && red < 100, "the exit is green");
    game.insert(maze, grid);
    game.frames(3);
    assert_eq!(pixel(&game, map, 0.0, 1.0), fog);
}

#[test]
fn fog_lifts_across_open_floor_and_through_a_window_but_not_behind_a_pillar_or_a_secret() {
    let mut game = Game::with_art(Engine::None);
    let maze = game.build(crate::gallery::gatehouse());
    let explorer = game.spawn((
        Explorer,
        Transform::from_translation(chest(Cell::new(3, 2, 0))),
    ));
    let map = game.spawn(Minimap::new(explorer));
    game.frames(2);
    let is_shown =
        |game: &Game, (cols, rows)| pixel(game, map, cols, rows) != pixel(game, map, -6.0, -6.0);
    let places = [(-1.0, -2.0), (2.0, -2.0), (-2.0, 0.0), (3.0, -1.0)];
    assert_eq!(
        places.map(|it| is_shown(&game, it)),
        [true, true, false, false]
    );
    game.send(maze, DungeonAction::OpenDoor(DoorId(1)));
    game.frames(2);
    assert!(is_shown(&game, places[3]));
}

#[test]
fn an_endless_maze_is_mapped_and_the_arrow_turns() {
    let mut game = Game::with_art(Engine::None);
    let explorer = game.spawn((
        Explorer,
        Transform::from_translation(chest(Cell::new(-900, 70, 0))),
    ));
    game.build(EndlessMaze::new(1));
    let map = game.spawn(Minimap::new(explorer).with_fog(false));
    game.frames(2);
    assert_eq!(pixel(&game, map, -7.0, 7.0), pixel(&game, map, 5.0, -6.0));
    let arrow = pixel(&game, map, 0.0, 0.0);
    assert!(pixel(&game, map, 0.0, -0.35) == arrow && pixel(&game, map, 0.35, 0.0) != arrow);
    game.get_mut::<Transform>(explorer)
        .look_to(Vec3::X, Vec3::Y);
    game.frames(3);
    assert!(pixel(&game, map, 0.0, -0.35) != arrow && pixel(&game, map, 0.35, 0.0) == arrow);
}
