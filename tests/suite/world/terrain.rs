//! Terrain in play: bodies walk on it, wade, fall in and are put back.

use bevy::{math::vec3, prelude::*};
use bevy_maze::{
    geometry::{Shape, Terrain, TerrainPart},
    prelude::*,
};

use super::{
    autopilot::assert_won,
    chases::walk,
    furnished::restored,
    game::{Engine, Game},
    lamps::cell,
    themes::quick,
};
use crate::dice::Dice;

on_each_engine!(
    the_autopilot_wins_keeps_and_caves_with_terrain,
    the_colliders_are_at_the_height_that_the_floor_is_said_to_have,
    a_player_wades_through_a_pool_and_is_heard_to,
    a_player_that_falls_in_is_put_back_at_the_edge,
    a_player_that_blunders_about_a_cave_never_has_its_eyes_in_rock,
    a_ball_rolls_into_a_hollow_and_stays_there,
);

pub const POOL: &str = "(along: middle(5), floor: -0.4, steps: true, water: -0.1)";
const HOLLOW: &str = "(across: middle(6), along: middle(6), floor: -0.8, steps: true)";
pub const PIT: &str = "(across: middle(4), along: middle(4), floor: -3)";
const WELL: &str = "(across: middle(4), along: middle(4), floor: -2, water: -0.3)";

/// A room of 3×5 cells with one pattern. The entrance is south of it, and the exit north.
pub fn hall(layers: &str) -> (Maze, Dungeon) {
    let mut maze = Maze::new(MazeSize::new(3, 7, 1)).unwrap();
    let builder = Dungeon::builder().with_room("hall", cell(0, 1), cell(2, 5));
    builder.carve(&mut maze).unwrap();
    for row in [0, 5] {
        maze.open(cell(1, row), Direction::South).unwrap();
    }
    maze.set_entrance(cell(1, 6)).unwrap();
    maze.set_exits([cell(1, 0)]).unwrap();
    let text = format!(
        r#"(built_in_purposes: false, built_in_patterns: false, patterns: {{"own": (size: (9, 15), layers: [{layers}])}})"#
    );
    let (layout, own) = (MazeLayout::default(), Furnishing::from_ron(text).unwrap());
    let dungeon = builder
        .build(&maze)
        .unwrap()
        .furnished(&maze, &layout, &own)
        .unwrap();
    let dungeon = dungeon.with_terrain(&maze, &layout).unwrap();
    (maze, dungeon)
}

/// The middle of the hall.
pub const MIDDLE: Vec3 = vec3(4.5, 0.0, 10.5);

fn roofed() -> MazeLayout {
    MazeLayout::default().with_roof(true)
}

/// `TERRAIN_RUNS` is how many levels of each style, which are then 24×24.
fn the_autopilot_wins_keeps_and_caves_with_terrain(engine: Engine) {
    let runs = std::env::var("TERRAIN_RUNS");
    let (count, cols) = runs.map_or((4, 18), |count| (count.parse().unwrap(), 24));
    let level = |&nth: &u64| {
        let (style, seed) = (
            [DungeonConfig::keep, DungeonConfig::caves][nth as usize % 2],
            nth / 2,
        );
        let config = style(cols, cols).with_floors(1 + u32::from(seed % 4 == 2));
        (
            (
                config.with_seed(seed),
                MazeLayout::default().with_roof(seed % 3 > 0),
            ),
            Transform::IDENTITY,
        )
    };
    for batch in Vec::from_iter(0..2 * count).chunks(20) {
        let mut game = assert_won(engine, 15, batch.iter().map(level));
        assert!(game.count::<With<Terrain>>() > 5 * batch.len());
        assert!(game.heard::<FellIntoPit>().is_empty());
        assert!(game.heard::<WaterEntered>().iter().all(|it| !it.is_deep));
    }
}

fn the_colliders_are_at_the_height_that_the_floor_is_said_to_have(engine: Engine) {
    let mut game = Game::new(engine);
    let config = DungeonConfig::new(24, 24)
        .with_style(DungeonStyle::Keep)
        .with_caves(0.5)
        .with_floors(2);
    let place = Transform::from_xyz(5.0, 7.0, -3.0).with_scale(Vec3::splat(2.0));
    let maze = game.build((config.with_terrain(true).with_seed(2), roofed(), place));
    let floors = game.view(maze, move |view| {
        let mut dice = Dice(1);
        let mut roll = || {
            place
                * vec3(
                    dice.real(0.0, 72.0),
                    1.0 + 3.0 * dice.below(2) as f32,
                    dice.real(0.0, 72.0),
                )
        };
        // Away from walls, where rock has a fillet.
        let floor = |at: Vec3| {
            let near =
                [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|it| view.floor_at(at + it));
            let is_open = near
                .iter()
                .all(|it| it.is_some_and(|it| it.kind != FloorKind::Rock));
            let is_clear = [Vec3::X, Vec3::Z]
                .iter()
                .all(|&it| view.sees(at - it, at + it));
            Some((
                at,
                view.floor_at(at)
                    .filter(|it| is_open && is_clear && it.kind != FloorKind::Rock)?,
            ))
        };
        Vec::from_iter((0..6000).filter_map(|_| floor(roll())))
    });
    let line = |&(at, floor): &(Vec3, bevy_maze::dungeon::FloorSample)| {
        [0.16, -0.16].map(|end| [0.5, end].map(|it| at.with_y(floor.height + it)))
    };
    let blocked = game.blocked(floors.iter().flat_map(line).collect());
    let wrong = Vec::from_iter(
        floors
            .iter()
            .zip(blocked.chunks(2))
            .filter(|it| it.1 != [false, true]),
    );
    let off_level = floors
        .iter()
        .filter(|it| (it.1.height - 7.0).rem_euclid(6.0) > 0.3)
        .count();
    assert!(
        off_level > 200 && 100 * wrong.len() < floors.len(),
        "{off_level} {} {wrong:?}",
        floors.len()
    );
}

/// Walks north from the entrance of a hall, and gives the player's places.
fn walk_north(game: &mut Game, player: Entity, frames: usize) -> Vec<Vec3> {
    game.get_mut::<PlayerInput>(player).movement = Vec2::Y;
    let step = |_| {
        game.update();
        game.position(player)
    };
    (0..frames).map(step).collect()
}

fn a_player_wades_through_a_pool_and_is_heard_to(engine: Engine) {
    let mut game = Game::new(engine);
    let player = game.spawn(Player::default());
    let maze = game.build(hall(POOL));
    let track = walk_north(&mut game, player, 160);
    let at = |z: f32| track.iter().position(|it| it.z < z).unwrap();
    assert!((track[at(10.5)].y - track[at(17.0)].y + 0.4).abs() < 0.03);
    assert!(
        2 * (at(9.5) - at(11.5)) > 3 * (at(15.0) - at(17.0)),
        "wading is slower"
    );
    let (entered, left) = (game.heard::<WaterEntered>(), game.heard::<WaterLeft>());
    assert!(
        matches!(entered, [it] if (it.entity, it.maze, it.is_deep) == (player, maze, false)),
        "{entered:?}"
    );
    assert_eq!(
        (
            left.len(),
            game.heard::<ExitReached>().len(),
            game.heard::<RoomEntered>().len()
        ),
        (1, 1, 1)
    );
}

fn a_player_that_falls_in_is_put_back_at_the_edge(engine: Engine) {
    for (layers, is_rescued) in [(PIT, true), (WELL, true), (PIT, false)] {
        let mut game = Game::new(engine);
        let player = game.spawn(Player::default().with_rescue(is_rescued));
        game.build(hall(layers));
        let heard = |game: &Game| {
            [
                game.heard::<FellIntoPit>().len(),
                game.heard::<WaterEntered>()
                    .iter()
                    .filter(|it| it.is_deep)
                    .count(),
            ]
        };
        game.get_mut::<PlayerInput>(player).movement = Vec2::Y;
        game.until("it is in", |game| heard(game) != [0, 0]);
        game.get_mut::<PlayerInput>(player).movement = Vec2::ZERO;
        game.frames(40);
        let at = game.position(player);
        assert_eq!(heard(&game), if layers == PIT { [1, 0] } else { [0, 1] });
        assert_eq!(game.get::<Whereabouts>(player).room(), Some(RoomId(0)));
        match is_rescued {
            true => assert!(at.distance(vec3(4.5, 0.9, 13.0)) < 0.3, "{at}"),
            false => assert!(at.y < -2.0, "{at}"),
        }
        assert_eq!(game.heard::<WaterLeft>().len(), usize::from(layers == WELL));
    }
}

fn a_player_that_blunders_about_a_cave_never_has_its_eyes_in_rock(engine: Engine) {
    let mut game = Game::new(engine);
    game.set_fps(15);
    let players = [(); 6].map(|()| game.spawn(Player::default()));
    let cameras = players.map(|it| game.spawn((Transform::IDENTITY, PlayerCamera(it))));
    game.build((
        DungeonConfig::caves(16, 16)
            .with_locks(0)
            .with_levers(0)
            .with_seed(4),
        roofed(),
    ));
    let (mut dice, mut eyes) = (Dice(1), Vec::new());
    for frame in 0..600 {
        for player in players {
            let mut input = game.get_mut::<PlayerInput>(player);
            (input.movement, input.sprint, input.jump) = (Vec2::Y, true, dice.below(12) == 0);
            input.look.x = dice.real(-2.0, 2.0) * f32::from(frame % 10 == 0);
        }
        game.update();
        eyes.extend(cameras.map(|it| game.position(it)));
    }
    // The near plane fits, and every line from the eyes ends in the level.
    let ways = [
        Vec3::X,
        Vec3::Y,
        Vec3::Z,
        Vec3::NEG_X,
        Vec3::NEG_Y,
        Vec3::NEG_Z,
    ];
    for (length, is_blocked) in [(0.1, false), (100.0, true)] {
        let blocked = game.blocked(
            eyes.iter()
                .flat_map(|&at| ways.map(|it| [at, at + it * length]))
                .collect(),
        );
        let wrong = blocked.iter().position(|&it| it != is_blocked);
        assert_eq!(
            wrong.map(|it| (eyes[it / 6], ways[it % 6])),
            None,
            "{length}"
        );
    }
    assert!(eyes.iter().any(|it| it.distance(eyes[0]) > 12.0));
}

fn a_ball_rolls_into_a_hollow_and_stays_there(engine: Engine) {
    let mut game = Game::new(engine);
    game.build(hall(HOLLOW));
    let ball = game.ball(MIDDLE + Vec3::Y);
    game.frames(60);
    assert!(
        (game.position(ball).y + 0.5).abs() < 0.03,
        "{}",
        game.position(ball)
    );
}

#[test]
fn a_chaser_follows_the_floor_round_a_pit_and_into_a_hollow() {
    for (layers, target) in [(PIT, vec3(4.5, 0.0, 5.0)), (HOLLOW, MIDDLE.with_y(-0.8))] {
        let mut game = Game::new(Engine::None);
        let maze = game.build(hall(layers));
        game.view(maze, move |view| {
            for [from, to] in [
                [vec3(4.5, 0.0, 19.5), target],
                [target, vec3(4.5, 0.0, 19.5)],
            ] {
                let track = walk(view, from, to, Chaser::new(0.4)).unwrap();
                assert!(track[track.len() - 1].distance(to) < 0.15, "{layers}");
                for feet in track {
                    let floor = view.floor_at(feet).unwrap();
                    assert!(
                        floor.kind == FloorKind::Dry && (floor.height - feet.y).abs() < 0.25,
                        "{feet}"
                    );
                }
            }
        });
    }
}

#[test]
fn chasers_find_their_way_through_caves() {
    let mut game = Game::new(Engine::None);
    let open = DungeonConfig::caves(24, 24)
        .with_locks(0)
        .with_levers(0)
        .with_secrets(0)
        .with_optional_locks(0);
    for seed in 0..6 {
        let maze = game.build(open.clone().with_seed(seed));
        game.view(maze, |view| {
            let maze = view.maze().unwrap();
            let [from, to] = [maze.entrance(), maze.exits()[0]].map(|it| view.standing_point(it));
            let chaser = Chaser::new(0.5)
                .with_range(500)
                .with_keyring(Some(Keyring(0)));
            for feet in walk(view, from, to, chaser).unwrap() {
                let floor = view.floor_at(feet).unwrap();
                assert!(
                    floor.kind.is_walkable() && (floor.height - feet.y).abs() < 0.1,
                    "{feet}"
                );
            }
        });
    }
}

#[test]
fn an_obstacle_in_a_hollow_is_gone_round() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(hall(HOLLOW));
    game.spawn((
        Obstacle::new(vec3(1.0, 0.5, 1.0)),
        Transform::from_translation(MIDDLE.with_y(-0.55)),
    ));
    game.frames(2);
    game.view(maze, |view| {
        let [from, to] = [1.2, -1.2].map(|z| MIDDLE + vec3(0.0, -0.8, z));
        let track = walk(view, from, to, Chaser::new(0.3)).unwrap();
        assert!(
            track
                .iter()
                .all(|it| (it - MIDDLE).xz().abs().max_element() > 0.78)
        );
        assert!(
            !view.sees(from + Vec3::Y * 0.2, to + Vec3::Y * 0.2)
                && view.sees(from + Vec3::Y * 0.7, to + Vec3::Y * 0.7)
        );
    });
}

fn shapes(game: &mut Game) -> Vec<(Terrain, Shape)> {
    let mut all = game.all::<Terrain>();
    all.sort_by_key(|it| (it.1.min, it.1.room, it.1.part as u8));
    all.into_iter()
        .map(|(entity, it)| (it, game.get::<Shape>(entity).clone()))
        .collect()
}

#[test]
fn an_edit_opens_the_rock_and_a_save_keeps_it_so() {
    let mut game = Game::new(Engine::Rapier);
    let open = DungeonConfig::caves(24, 24)
        .with_locks(0)
        .with_levers(0)
        .with_secrets(0)
        .with_optional_locks(0);
    let maze = game.build((open.with_seed(1), roofed()));
    let (grid, dungeon) = (
        game.get::<Maze>(maze).clone(),
        game.get::<Dungeon>(maze).clone(),
    );
    let is_wall = |&(it, side): &(Cell, Direction)| {
        !grid.is_solid(it) && grid.is_solid(it.neighbor(side)) && dungeon.room_at(it).is_none()
    };
    let mut sides = grid.size().cells().map(|it| (it, Direction::East));
    let (from, side) = sides.find(is_wall).unwrap();
    let line =
        [from, from.neighbor(side)].map(|it| MazeLayout::default().cell_center(it) + Vec3::Y * 1.2);
    let is_open = |game: &mut Game| {
        [
            !game.blocked(vec![line])[0],
            game.view(maze, move |it| it.sees(line[0], line[1])),
        ]
    };
    assert_eq!(is_open(&mut game), [false; 2]);
    game.send(maze, MazeEdit::Open(from, side));
    game.frames(3);
    assert_eq!(
        is_open(&mut game),
        [true; 2],
        "{:?}",
        game.heard::<EditFailed>()
    );

    let saved = game.view(maze, |it| it.save());
    assert!(shapes(&mut restored(&saved).0) == shapes(&mut game));
}

#[test]
fn a_ladder_through_terrain_is_refused() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(DungeonConfig::caves(20, 20).with_floors(2).with_seed(1));
    let grid = game.get::<Maze>(maze);
    let lower = Cell {
        floor: 0,
        ..grid.entrance()
    };
    game.send(maze, MazeEdit::Open(lower, Direction::Up));
    game.frames(2);
    let error = game.heard::<EditFailed>()[0].error.to_string();
    assert!(error.contains("terrain"), "{error}");
}

#[test]
fn a_streamed_cave_has_its_floor_wherever_an_explorer_lands() {
    let mut game = Game::with_art(Engine::Rapier);
    let explorer = game.spawn((Explorer, Transform::IDENTITY));
    let config = DungeonConfig::caves(100, 100).with_seed(1);
    let maze = game.build((config, Streaming::new(40.0), roofed()));
    let rooms = game.get::<Dungeon>(maze).rooms().to_vec();
    for room in rooms.iter().step_by(rooms.len() / 12) {
        let cell = room
            .cells()
            .find(|&it| !game.get::<Maze>(maze).is_solid(it))
            .unwrap();
        let feet = game.view(maze, move |it| it.standing_point(cell));
        game.teleport(explorer, feet + Vec3::Y);
        game.frames(3);
        assert_eq!(
            game.blocked(vec![[feet + Vec3::Y * 0.3, feet - Vec3::Y * 0.3]]),
            [true],
            "{feet}"
        );
    }
    game.settle(maze);
    let count = game.count::<With<Terrain>>();
    assert!((1..900).contains(&count), "{count}");
}

#[test]
fn each_piece_of_terrain_is_drawn_and_water_lets_light_through() {
    let mut game = Game::with_art(Engine::None);
    let config = DungeonConfig::keep(24, 24).with_caves(0.4).with_seed(5);
    game.build((config, roofed(), quick(Theme::keep())));
    let mut parts = std::collections::HashSet::new();
    for (entity, terrain) in game.all::<Terrain>() {
        let children = game
            .world()
            .get::<Children>(entity)
            .map_or(Vec::new(), |it| it.to_vec());
        let mut materials = children
            .iter()
            .chain([&entity])
            .filter_map(|&it| game.world().get::<MeshMaterial3d<StandardMaterial>>(it));
        let Some(material) = materials.next() else {
            assert_eq!(game.get::<Shape>(entity), &Shape::None, "{terrain:?}");
            continue;
        };
        let mode = game
            .world()
            .resource::<Assets<StandardMaterial>>()
            .get(material)
            .unwrap()
            .alpha_mode;
        assert_eq!(mode == AlphaMode::Blend, terrain.part == TerrainPart::Water);
        parts.insert(terrain.part);
    }
    assert_eq!(parts.len(), 4, "{parts:?}");
}
