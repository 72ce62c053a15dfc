//! Kits whose pieces are centred on the posts.

use std::{collections::HashMap, f32::consts::FRAC_PI_2};

use bevy::{math::vec3, prelude::*};
use bevy_maze::{
    dungeon::{DoorKind, DungeonStyle},
    prelude::*,
};

use super::{
    art::{placed, scene},
    game::{Engine, Game},
};

/// Each part, with the ends of its walls as this kit has them: 8 m to a cell, and a quarter turned.
const KIT: [(Part, &[Vec3]); 7] = [
    (Part::WallStraight, &[Vec3::Z, Vec3::NEG_Z]),
    (Part::WallCorner, &[Vec3::NEG_X, Vec3::NEG_Z]),
    (Part::WallTee, &[Vec3::Z, Vec3::NEG_Z, Vec3::NEG_X]),
    (
        Part::WallCrossing,
        &[Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X],
    ),
    (Part::DoorFrame, &[Vec3::Z, Vec3::NEG_Z]),
    (Part::Window, &[Vec3::Z, Vec3::NEG_Z]),
    (Part::WallEnd, &[]),
];

fn kit(game: &mut Game) -> (MazeScenes, [Handle<WorldAsset>; 7]) {
    let fit = Transform::from_rotation(Quat::from_rotation_y(FRAC_PI_2))
        .with_scale(Vec3::splat(3.0 / 8.0));
    let handles = KIT.map(|_| scene(game));
    let add = |all: MazeScenes, at: usize| all.with(KIT[at].0, handles[at].clone()).fitted(fit);
    ((0..KIT.len()).fold(default(), add), handles)
}

/// Each quarter of a side has one piece on it if the side has a wall or a door, and else none.
#[track_caller]
fn assert_covered(game: &mut Game, entity: Entity, handles: &[Handle<WorldAsset>]) {
    let mut pieces: HashMap<IVec3, u32> = HashMap::new();
    let key = |point: Vec3| (point / 0.125).round().as_ivec3();
    for ((_, arms), handle) in KIT.iter().zip(handles) {
        for place in placed(game, handle) {
            // The quarters whose middles lie along its arms: a squeezed arm has one.
            for &arm in *arms {
                let (from, to) = (place.translation(), place * (4.0 * arm));
                let count = (from.distance(to) / 0.75).round();
                for at in 0..count as u32 {
                    *pieces
                        .entry(key(from.lerp(to, (at as f32 + 0.5) / count)))
                        .or_default() += 1;
                }
            }
        }
    }
    let (maze, dungeon) = (
        game.get::<Maze>(entity),
        game.world().get::<Dungeon>(entity),
    );
    let mut wanted = HashMap::new();
    for cell in maze.size().cells().filter(|&cell| !maze.is_solid(cell)) {
        for side in Direction::HORIZONTAL {
            if !maze.is_open(cell, side)
                || dungeon.is_some_and(|it| it.door_at(cell, side).is_some())
            {
                let middle = super::game::center(cell) + 1.5 * side.to_vec3() - 0.1 * Vec3::Y;
                let along = side.to_vec3().cross(Vec3::Y);
                wanted
                    .extend([-1.125, -0.375, 0.375, 1.125].map(|it| (key(middle + it * along), 1)));
            }
        }
    }
    assert!(
        pieces == wanted,
        "{} pieces for {}",
        pieces.len(),
        wanted.len()
    );
}

#[test]
fn joints_cover_each_wall_and_doorway_of_a_keep_just_once() {
    let mut secrets = 0;
    for seed in 0..6 {
        let mut game = Game::with_art(Engine::None);
        let (scenes, handles) = kit(&mut game);
        let keep = DungeonConfig::new(24, 24).with_style(DungeonStyle::Keep);
        let maze = game.build((keep.with_seed(seed), scenes));
        assert_covered(&mut game, maze, &handles);
        assert_eq!(game.count::<(With<Wall>, With<Mesh3d>)>(), 0);
        secrets += game
            .all::<Door>()
            .iter()
            .filter(|it| it.1.kind == DoorKind::Secret)
            .count();
    }
    assert!(secrets > 0);
}

#[test]
fn joints_follow_edits_and_caps_point_away_from_their_walls() {
    for walls in [
        WallEntities::PerSide,
        WallEntities::PerRun,
        WallEntities::PerChunk,
    ] {
        let mut game = Game::with_art(Engine::None);
        let (scenes, handles) = kit(&mut game);
        let layout = MazeLayout::default().with_wall_entities(walls);
        let maze = game.build((MazeConfig::new(20, 20).with_seed(2), scenes, layout));
        for at in 1..19 {
            game.send(maze, MazeEdit::Open(Cell::new(15, at, 0), Direction::East));
            game.send(maze, MazeEdit::Close(Cell::new(at, 7, 0), Direction::South));
        }
        game.frames(3);
        assert_covered(&mut game, maze, &handles);
        assert!(
            handles[..4]
                .iter()
                .all(|it| !placed(&mut game, it).is_empty())
        );
        let caps = placed(&mut game, &handles[6]);
        assert!(caps.len() > 20);
        let is_wall =
            |cap: &GlobalTransform, z: f32| [*cap * vec3(-2.0, 6.0, z), *cap * vec3(2.0, 6.0, z)];
        let lines: Vec<_> = caps
            .iter()
            .map(|cap| [is_wall(cap, -4.0), is_wall(cap, 4.0)])
            .collect();
        let sees = move |maze: MazeView| {
            lines
                .iter()
                .all(|[back, tip]| !maze.sees(back[0], back[1]) && maze.sees(tip[0], tip[1]))
        };
        assert!(game.view(maze, sees));
    }
}

#[test]
fn a_wall_s_good_side_and_a_prop_face_a_floor() {
    for part in [Part::WallSide, Part::WallStraight, Part::WallProp] {
        let mut game = Game::with_art(Engine::None);
        let handle = scene(&mut game);
        let scenes = MazeScenes::default().with(part, handle.clone());
        let maze = game.build((DungeonConfig::new(24, 24).with_seed(5), scenes));
        let (places, grid) = (placed(&mut game, &handle), game.get::<Maze>(maze));
        assert!(places.len() > 50);
        for place in places {
            let ahead = place.translation() + 0.5 * (*place.forward() + *place.right() + Vec3::Y);
            let cell = MazeLayout::default().cell_at(ahead);
            assert!(
                grid.contains(cell) && !grid.is_solid(cell),
                "{part:?} faces {cell}"
            );
        }
    }
}

#[test]
fn a_named_node_is_left_out_or_shown_alone() {
    let mut game = Game::with(Engine::None, default(), |app| {
        app.add_plugins(bevy::world_serialization::WorldSerializationPlugin)
            .init_asset::<Mesh>()
            .init_asset::<Image>()
            .init_asset::<StandardMaterial>();
    });
    let mut doorway = World::new();
    doorway.spawn((Name::new("wall"), Mesh3d::default(), Visibility::default()));
    doorway.spawn((
        Name::new("hinge"),
        children![(Name::new("leaf"), Mesh3d::default(), Visibility::default())],
    ));
    let doorway = game.world_mut().add_asset(WorldAsset::new(doorway));
    let scenes = (MazeScenes::default()
        .with(Part::Entrance, doorway.clone())
        .without_node("hinge"))
    .with(Part::Exit, doorway)
    .only_node("hinge");
    game.build((MazeConfig::new(3, 3), scenes));
    let roots = [game.all::<Entrance>()[0].0, game.all::<Exit>()[0].0];
    let (names, world) = (game.all::<Name>(), game.world());
    let shown = roots.map(|root| {
        let is_under = |it| {
            std::iter::successors(Some(it), |&it| Some(world.get::<ChildOf>(it)?.0))
                .any(|it| it == root)
        };
        let is_shown =
            |it| world.get::<Mesh3d>(it).is_some() && world.get(it) != Some(&Visibility::Hidden);
        let shown = names.iter().filter(|it| is_under(it.0) && is_shown(it.0));
        shown.map(|it| it.1.to_string()).collect::<Vec<_>>()
    });
    assert_eq!(shown, [["wall"], ["leaf"]]);
}
