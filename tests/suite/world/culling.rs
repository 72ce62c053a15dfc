//! What `MazeCulling` hides, judged by rays at the meshes themselves.

use bevy::{camera::visibility::VisibilityPlugin, math::vec3, mesh::MeshPlugin, prelude::*};
use bevy_maze::{
    dungeon::DungeonStyle,
    prelude::*,
    render::{Cullable, MazeCulling, Theme},
};

use super::{
    game::{Engine, Game, center, chest},
    themes::quick,
    triangles::{Triangles, any_way},
};
use crate::dice::Dice;

const FOV: f32 = 1.2;

fn game() -> Game {
    Game::with(Engine::None, default(), |app| {
        app.add_plugins((MeshPlugin, VisibilityPlugin))
            .init_asset::<Image>()
            .init_asset::<StandardMaterial>();
    })
}

fn camera(game: &mut Game, at: Vec3, ahead: Vec3) -> Entity {
    let lens = PerspectiveProjection {
        fov: FOV,
        aspect_ratio: 1.8,
        ..default()
    };
    let place = Transform::from_translation(at).looking_to(ahead, Vec3::Y);
    game.spawn((
        Camera3d::default(),
        Projection::from(lens),
        place,
        MazeCulling,
    ))
}

fn is_shown(game: &Game, entity: Entity) -> bool {
    game.get::<InheritedVisibility>(entity).get()
}

fn hidden_walls(game: &mut Game) -> usize {
    game.frames(1);
    game.all::<Wall>()
        .iter()
        .filter(|it| !is_shown(game, it.0))
        .count()
}

/// Rays from a camera, the first four through the corners of its picture.
fn rays(pose: Transform, dice: &mut Dice) -> Vec<Dir3> {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
    let others: Vec<_> = (0..100)
        .map(|_| (dice.real(-1.0, 1.0), dice.real(-1.0, 1.0).powi(3)))
        .collect();
    let ray = |(x, y): (f32, f32)| {
        pose.rotation * Dir3::new(vec3(1.8 * x, y, -1.0 / (FOV / 2.0).tan())).unwrap()
    };
    corners.into_iter().chain(others).map(ray).collect()
}

#[test]
fn no_ray_through_200_views_meets_a_hidden_piece_first() {
    let roofed = MazeLayout::default().with_roof(true);
    let keep = |style| {
        DungeonConfig::new(22, 22)
            .with_floors(2)
            .with_style(style)
            .with_seed(4)
    };
    let moved = Transform::from_xyz(40.0, -7.0, 3.0)
        .with_rotation(Quat::from_euler(EulerRot::YXZ, 1.0, 0.3, 0.0))
        .with_scale(vec3(1.5, 1.0, 0.8));
    let levels: [&dyn Fn(&mut Game) -> Entity; 5] = [
        &|game| game.build((keep(DungeonStyle::Keep), roofed)),
        &|game| game.build((keep(DungeonStyle::Caves), roofed, quick(Theme::cave()))),
        &|game| {
            game.build((
                MazeConfig::new(20, 20)
                    .with_floors(3)
                    .with_vertical(0.6)
                    .with_loops(0.3)
                    .with_seed(1),
                moved,
            ))
        },
        &|game| {
            game.build((
                MazeConfig::new(20, 20)
                    .with_floors(2)
                    .with_stairs(true)
                    .with_seed(1),
                quick(Theme::garden()),
            ))
        },
        &|game| {
            game.build((
                crate::gallery::gatehouse(),
                MazeLayout::default().with_wall_entities(WallEntities::PerSide),
            ))
        },
    ];
    for (number, build) in (0..).zip(levels) {
        let (mut game, mut dice) = (game(), Dice(number));
        let eye = camera(&mut game, Vec3::ZERO, Vec3::X);
        let maze = build(&mut game);
        for (_, door) in game.all::<Door>().into_iter().step_by(2) {
            game.send(maze, DungeonAction::OpenDoor(door.id));
        }
        game.frames(15);
        let (triangles, grid) = (Triangles::of(&mut game), game.get::<Maze>(maze).clone());
        let cells: Vec<Cell> = grid
            .size()
            .cells()
            .filter(|&it| !grid.is_solid(it))
            .collect();
        let (place, mut hidden) = (*game.get::<GlobalTransform>(maze), 0);
        for _ in 0..40 {
            let cell = dice.pick(&cells);
            let offset = vec3(
                dice.real(-1.1, 1.1),
                dice.real(0.3, 2.4),
                dice.real(-1.1, 1.1),
            );
            let ground = game.view(maze, move |it| it.to_local(it.cell_center(cell)));
            let ahead = *any_way(&mut dice) * vec3(1.0, dice.pick(&[0.2, 0.2, 2.0]), 1.0);
            let pose = Transform::from_translation(place * (ground + offset))
                .looking_to(ahead, any_way(&mut dice));
            game.insert(eye, pose);
            hidden += hidden_walls(&mut game);
            for way in rays(pose, &mut dice) {
                let hit = triangles.cast(pose.translation, way);
                // A door's signs are hidden until they are needed.
                let hit = hit.filter(|it| *game.get::<Visibility>(it.entity) != Visibility::Hidden);
                assert!(
                    hit.is_none_or(|it| is_shown(&game, it.entity)),
                    "level {number}: from {} along {way}",
                    pose.translation
                );
            }
        }
        assert!(
            2 * hidden > 40 * game.count::<With<Wall>>(),
            "level {number}: {hidden}"
        );
    }
}

#[test]
fn nothing_is_hidden_while_any_camera_could_see_it_all() {
    let mut game = game();
    game.build(MazeConfig::new(40, 40).with_seed(1));
    let eye = camera(&mut game, chest(Cell::new(3, 3, 0)), Vec3::X);
    let alone = hidden_walls(&mut game);
    assert!(alone > game.count::<With<Wall>>() * 9 / 10);
    let other = camera(&mut game, chest(Cell::new(30, 30, 0)), Vec3::X);
    game.world_mut().entity_mut(other).remove::<MazeCulling>();
    assert!((alone - 60..alone).contains(&hidden_walls(&mut game)));
    for at in [
        vec3(20.0, 2.9, 20.0),
        vec3(-9.0, 1.0, 20.0),
        vec3(0.0, 1.0, 20.0),
        Vec3::NAN,
    ] {
        game.teleport(other, at);
        assert_eq!(hidden_walls(&mut game), 0, "{at}");
    }
    game.get_mut::<Camera>(other).is_active = false;
    assert_eq!(hidden_walls(&mut game), alone);
    game.insert(eye, Projection::from(OrthographicProjection::default_3d()));
    assert_eq!(hidden_walls(&mut game), 0);
    game.insert(eye, Projection::default());
    assert!(hidden_walls(&mut game) > 0);
    game.world_mut().entity_mut(eye).remove::<MazeCulling>();
    assert_eq!(hidden_walls(&mut game), 0);
}

/// A corridor of twelve cells with a door in its middle.
fn corridor(game: &mut Game, lock: Option<LockId>) -> Entity {
    let at = |col| Cell::new(col, 0, 0);
    let mut maze = Maze::new(MazeSize::new(12, 1, 1)).unwrap();
    (0..11).for_each(|col| maze.open(at(col), Direction::East).unwrap());
    let dungeon = match lock {
        Some(lock) => Dungeon::builder()
            .with_locked_door(at(5), Direction::East, lock)
            .with_key(at(0), lock),
        None => Dungeon::builder().with_door(at(5), Direction::East),
    };
    let dungeon = dungeon.build(&maze).unwrap();
    game.build((maze, dungeon, MazeLayout::default().with_roof(true)))
}

#[test]
fn a_shut_door_hides_a_marked_entity_and_a_far_light_but_bars_do_not() {
    for lock in [None, Some(LockId(0))] {
        let mut game = game();
        let maze = corridor(&mut game, lock);
        camera(&mut game, chest(Cell::default()), Vec3::X);
        let far = Transform::from_translation(chest(Cell::new(10, 0, 0)));
        let light = |range| PointLight { range, ..default() };
        let things = [
            game.spawn((
                Cullable::new(0.5),
                far.with_translation(chest(Cell::new(8, 0, 0))),
            )),
            game.spawn((light(4.0), far, ChildOf(maze))),
            game.spawn((light(15.0), far, ChildOf(maze))),
            game.spawn((Cullable::new(0.5), far, children![light(15.0)])),
            game.spawn((Visibility::default(), far, ChildOf(maze))),
        ];
        game.frames(2);
        let seen = lock.is_some();
        assert_eq!(
            things.map(|it| is_shown(&game, it)),
            [seen, seen, true, true, true]
        );
        assert!(
            things
                .iter()
                .all(|&it| *game.get::<Visibility>(it) == Visibility::Inherited)
        );
        // What a game hides while it is out of sight stays hidden.
        game.insert(things[1], Visibility::Hidden);
        game.send(maze, DungeonAction::OpenDoor(DoorId(0)));
        game.frames(2);
        assert_eq!(
            things.map(|it| is_shown(&game, it)),
            [true, false, true, true, true]
        );
    }
}

#[test]
fn what_casts_a_shadow_into_the_view_stays() {
    let mut game = game();
    let layout = MazeLayout::default().with_wall_entities(WallEntities::PerSide);
    game.build((
        MazeConfig::new(12, 12)
            .with_loops(0.3)
            .with_floors(2)
            .with_seed(1),
        layout,
    ));
    let (triangles, mut dice) = (Triangles::of(&mut game), Dice(1));
    let eye = camera(&mut game, Vec3::ZERO, Vec3::X);
    let sunward = Dir3::new(vec3(0.7, 0.25, -0.4)).unwrap();
    let sun = DirectionalLight {
        shadow_maps_enabled: true,
        ..default()
    };
    let lamp = PointLight {
        shadow_maps_enabled: true,
        range: 9.0,
        ..default()
    };
    let light = game.spawn(());
    for view in 0..60 {
        let at = chest(Cell::new(
            dice.between(2, 9) as i32,
            dice.between(2, 9) as i32,
            1,
        ));
        let pose =
            Transform::from_translation(at).looking_to(any_way(&mut dice).with_y(-0.1), Vec3::Y);
        let source = at + center(Cell::new(dice.below(5) as i32, dice.below(5) as i32, 0))
            - vec3(7.5, 0.0, 7.5);
        game.insert(eye, pose);
        game.world_mut()
            .entity_mut(light)
            .remove::<(PointLight, DirectionalLight)>();
        match view % 2 {
            0 => game.insert(light, (lamp, Transform::from_translation(source))),
            _ => game.insert(
                light,
                (sun, Transform::default().looking_to(-sunward, Vec3::Y)),
            ),
        }
        assert!(hidden_walls(&mut game) > 100);
        for seen in rays(pose, &mut dice)
            .into_iter()
            .filter_map(|way| triangles.cast(at, way))
        {
            let source = [source, seen.point + sunward * 30.0][view % 2];
            let caster = triangles.cast(source, Dir3::new(seen.point - source).unwrap());
            if view % 2 == 1 || source.distance(seen.point) < 9.0 {
                assert!(
                    caster.is_none_or(|it| is_shown(&game, it.entity)),
                    "view {view}"
                );
            }
        }
    }
}

#[test]
fn few_meshes_are_drawn_and_streamed_chunks_are_culled_as_they_come() {
    let (mut game, mut dice) = (game(), Dice(1));
    let eye = camera(&mut game, chest(Cell::default()), Vec3::X);
    game.insert(eye, Explorer);
    game.build((
        EndlessMaze::new(1),
        Streaming::new(60.0),
        MazeLayout::default().with_roof(true),
    ));
    for step in 0..40 {
        let pose = Transform::from_translation(chest(Cell::new(3 * step, -step, 0)));
        game.insert(
            eye,
            pose.looking_to(any_way(&mut dice).with_y(0.0), Vec3::Y),
        );
        game.frames(2);
        let meshes = game.all::<Mesh3d>();
        let shown = meshes.iter().filter(|it| is_shown(&game, it.0)).count();
        assert!(
            (3..60).contains(&shown) && meshes.len() > 500,
            "{shown} of {}",
            meshes.len()
        );
    }
}

#[test]
fn a_cullable_shows_again_once_its_maze_is_gone() {
    let ends: [fn(&mut World, Entity, Entity); 3] = [
        |world, maze, _| assert!(world.despawn(maze)),
        |world, maze, camera| assert!(world.despawn(maze) && world.despawn(camera)),
        |world, maze, _| assert!(world.entity_mut(maze).take::<Maze>().is_some()),
    ];
    for (nth, end) in ends.into_iter().enumerate() {
        let mut game = game();
        let closed = Maze::new(MazeSize::new(6, 6, 1)).unwrap();
        let maze = game.build((closed, MazeLayout::default().with_roof(true)));
        let camera = camera(&mut game, chest(Cell::new(1, 1, 0)), Vec3::X);
        let place = Transform::from_translation(chest(Cell::new(4, 4, 0)));
        let thing = game.spawn((Cullable::new(0.5), place));
        game.frames(3);
        assert!(!is_shown(&game, thing));
        end(game.world_mut(), maze, camera);
        game.frames(2);
        assert!(is_shown(&game, thing), "end {nth}");
    }
}
