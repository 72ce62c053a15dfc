//! Themes: their shapes and their materials.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::DungeonStyle,
    geometry::Shape,
    prelude::*,
    render::{Finish, Pattern, Theme},
};

use super::{
    art::material,
    game::{Engine, Game, center},
    triangles::{Triangles, any_way},
};
use crate::{compat::OnAdd, dice::Dice};

/// The same shapes and light, with one texture that is soon painted.
pub fn quick(mut theme: Theme) -> Theme {
    let plain = Finish::new(Pattern::Paint, Color::WHITE, Color::WHITE, 1.0);
    (theme.wall, theme.floor, theme.ceiling, theme.trim) = (plain, plain, plain, plain);
    (theme.door, theme.wood, theme.iron) = (plain, plain, plain);
    theme
}

/// The bits of each vertex that is drawn, in order. Flames, which move, are left out.
fn vertices(game: &mut Game) -> Vec<[u32; 3]> {
    let mut all = Vec::new();
    for (entity, mesh) in game.all::<Mesh3d>() {
        let mesh = game.world().resource::<Assets<Mesh>>().get(&mesh).unwrap();
        let points = mesh
            .attribute(Mesh::ATTRIBUTE_POSITION)
            .unwrap()
            .as_float3()
            .unwrap();
        let place = game.get::<GlobalTransform>(entity);
        if !mesh.contains_attribute(Mesh::ATTRIBUTE_COLOR) {
            all.extend(
                points
                    .iter()
                    .map(|&it| (*place * Vec3::from(it)).to_array().map(f32::to_bits)),
            );
        }
    }
    all.sort_unstable();
    all
}

/// How far a point is outside the colliders, which are boxes along the axes or ramps.
fn outside(solids: &[(GlobalTransform, Shape)], point: Vec3) -> f32 {
    let distance = |(place, shape): &(GlobalTransform, Shape)| {
        let point = place.affine().inverse().transform_point3(point);
        let to_part = |corners: Vec<Vec3>| {
            let min = corners.iter().copied().reduce(Vec3::min).unwrap();
            let max = corners.iter().copied().reduce(Vec3::max).unwrap();
            let over = match shape {
                Shape::Ramp(size) => point.dot(Vec3::new(0.0, size.z, size.y).normalize()),
                _ => 0.0,
            };
            point.distance(point.clamp(min, max)).max(over)
        };
        (shape.convex_parts().into_iter().map(to_part)).fold(f32::MAX, f32::min)
    };
    solids.iter().map(distance).fold(f32::MAX, f32::min)
}

#[test]
fn what_is_drawn_has_no_crack_and_stays_within_15_cm_of_the_colliders() {
    let themes = [
        Theme::keep(),
        Theme::cave(),
        Theme::garden(),
        Theme::chamber(),
    ];
    for (seed, theme) in (0..).zip(themes) {
        let mut game = Game::with_art(Engine::None);
        let look = (quick(theme), MazeLayout::default().with_roof(true));
        let style = [DungeonStyle::Keep, DungeonStyle::Caves][seed as usize % 2];
        let keep = DungeonConfig::new(18, 18).with_floors(2).with_style(style);
        let (mut maze, dungeon) = keep.with_seed(seed).generate().unwrap();
        // Some ladders too, for their hatches.
        let is_plain = |maze: &Maze, cell| !maze.is_solid(cell) && maze.stairs_at(cell).is_none();
        for cell in maze.size().cells().filter(|it| it.floor == 0).step_by(9) {
            if is_plain(&maze, cell) && is_plain(&maze, cell.neighbor(Direction::Up)) {
                maze.open(cell, Direction::Up).unwrap();
            }
        }
        game.build((maze.clone(), dungeon, look));
        let place = |game: &Game, (entity, shape)| (*game.get::<GlobalTransform>(entity), shape);
        let solids: Vec<_> = (game.all::<Shape>().into_iter())
            .map(|it| place(&game, it))
            .collect();
        let (triangles, mut dice) = (Triangles::of(&mut game), Dice(seed));
        let floors: Vec<Cell> = maze
            .size()
            .cells()
            .filter(|&it| is_plain(&maze, it))
            .collect();
        for ray in 0..4000 {
            let middle = center(dice.pick(&floors));
            let eye = middle + Vec3::Y * 1.5 + any_way(&mut dice) * 0.3;
            // Every other ray aims near an edge of its cell, where faces meet.
            let mut seam =
                Vec3::from_array([(); 3].map(|()| dice.pick(&[-1.0, 1.0]) * dice.real(0.9, 1.0)));
            seam[dice.below(3)] = dice.real(-1.0, 1.0);
            let seam = middle + Vec3::new(1.35, 1.4, 1.35) * (seam + Vec3::Y);
            let way = [any_way(&mut dice), Dir3::new(seam - eye).unwrap()][ray % 2];
            let hit = triangles.cast(eye, way).filter(|hit| hit.is_front);
            let hit = hit.unwrap_or_else(|| panic!("theme {seed}: a crack from {eye} along {way}"));
            let (world, point) = (game.world(), hit.point);
            let lineage =
                std::iter::successors(Some(hit.entity), |&it| Some(world.get::<ChildOf>(it)?.0));
            // Ladders, keys and levers have no collider.
            if lineage
                .filter_map(|it| world.get::<Shape>(it))
                .all(|it| *it != Shape::None)
            {
                let near = solids
                    .iter()
                    .filter(|it| it.0.translation().distance(point) < 40.0);
                let near: Vec<_> = near.cloned().collect();
                assert!(
                    outside(&near, point) <= 0.151,
                    "theme {seed}: {point} stands out"
                );
                let around =
                    (0..27).map(|it| IVec3::new(it % 3, it / 3 % 3, it / 9).as_vec3() - 1.0);
                let mut around = around.map(|way| point + 0.15 * way);
                assert!(
                    around.any(|it| outside(&near, it) > 0.0),
                    "theme {seed}: {point} is sunk"
                );
            }
        }
    }
}

#[test]
fn a_cave_has_no_square_corner() {
    let mut game = Game::with_art(Engine::None);
    let maze = Level::read(b"#####\n#S  #\n### #\n#G  #\n#####\n", &default())
        .unwrap()
        .maze()
        .unwrap()
        .clone();
    game.build((
        maze,
        quick(Theme::cave()),
        MazeLayout::default().with_roof(true),
    ));
    let triangles = Triangles::of(&mut game);
    let eye = center(Cell::new(1, 0, 0)) + Vec3::Y * 1.4;
    let beyond = |corner: Vec3| {
        let hit = triangles
            .cast(eye, Dir3::new(corner - eye).unwrap())
            .unwrap();
        hit.point.distance(eye) - corner.distance(eye)
    };
    let mean = |x, z| {
        (2..10)
            .map(|y| beyond(Vec3::new(x, 0.25 * y as f32, z)))
            .sum::<f32>()
            / 8.0
    };
    assert!(mean(5.85, 0.15) < -0.06, "an inner corner is filled");
    assert!(mean(3.15, 2.85) > 0.03, "an outer corner is worn away");
}

#[test]
fn a_streamed_chunk_is_solid_at_once_and_gets_the_same_meshes_from_a_task() {
    let level = || {
        (
            EndlessMaze::new(5),
            Streaming::new(20.0),
            quick(Theme::cave()),
        )
    };
    let far = center(Cell::new(200, 200, 0)) + Vec3::Y;
    let least = BuildBudget::from_time(std::time::Duration::ZERO);
    let [in_tasks, at_once] = [least, BuildBudget::UNLIMITED].map(|budget| {
        let mut game = Game::with_art(Engine::Rapier);
        game.insert_resource(budget);
        // As a game with a physics engine of its own would.
        game.add_observer(|added: OnAdd<Shape>, mut commands: Commands| {
            commands.spawn((Name::new("collider"), ChildOf(added.entity)));
        });
        let explorer = game.spawn((Explorer, Transform::from_xyz(1.5, 1.0, 1.5)));
        let maze = game.build(level());
        game.teleport(explorer, far);
        game.update();
        let is_near = |game: &Game, entity| game.position(entity).distance(far) < 30.0;
        let is_drawn = game.all::<Mesh3d>().iter().any(|it| is_near(&game, it.0));
        assert_eq!(is_drawn, budget == BuildBudget::UNLIMITED);
        game.update();
        assert_eq!(game.blocked(vec![[far, far.with_y(-1.0)]]), [true]);
        // An edit beside a chunk whose meshes are being made.
        game.send(
            maze,
            MazeEdit::Open(Cell::new(207, 199, 0), Direction::South),
        );
        game.send(
            maze,
            MazeEdit::Close(Cell::new(207, 200, 0), Direction::South),
        );
        game.settle(maze);
        game.until("the old chunks have gone", |game| {
            game.all::<Chunk>().iter().all(|it| it.1.min.col > 100)
        });
        let colliders = game
            .all::<Name>()
            .iter()
            .filter(|it| it.1.as_str() == "collider")
            .count();
        assert_eq!(colliders, game.all::<Shape>().len());
        (
            vertices(&mut game),
            game.all::<Wall>().len(),
            game.all::<WallLamp>().len(),
        )
    });
    assert!(in_tasks == at_once && in_tasks.2 > 80);
}

#[test]
fn edits_leave_the_meshes_of_a_fresh_build_and_a_game_s_own_things() {
    for theme in [Theme::keep(), Theme::garden()].map(quick) {
        let mut game = Game::with_art(Engine::None);
        let config = MazeConfig::new(22, 9).with_floors(2).with_seed(3);
        let maze = game.build((config, theme.clone()));
        let (floor, _) = game.all::<Floor>()[0];
        let (own, paint) = (game.spawn(ChildOf(floor)), material(&mut game));
        game.insert(floor, MeshMaterial3d(paint.clone()));
        let mut dice = Dice(1);
        for _ in 0..8 {
            let cell = Cell::new(
                dice.between(13, 18) as i32,
                dice.between(1, 7) as i32,
                dice.below(2) as i32,
            );
            let edit = dice.pick(&[MazeEdit::Open, MazeEdit::Close]);
            game.send(maze, edit(cell, dice.pick(&Direction::HORIZONTAL)));
            game.frames(2);
        }
        assert!(game.heard::<MazeEdited>().len() > 2 && game.world().get_entity(own).is_ok());
        assert_eq!(game.get::<MeshMaterial3d<StandardMaterial>>(floor).0, paint);
        let mut fresh = Game::with_art(Engine::None);
        fresh.build((game.get::<Maze>(maze).clone(), theme));
        assert!(vertices(&mut game) == vertices(&mut fresh));
    }
}

#[test]
fn a_level_is_ready_once_each_finish_has_three_mipmapped_maps_that_join_up() {
    let mut game = Game::with_art(Engine::None);
    let patterns = [
        Pattern::Masonry,
        Pattern::Rock,
        Pattern::Leaves,
        Pattern::Gravel,
        Pattern::Planks,
    ];
    let mut theme = quick(Theme::keep());
    [
        theme.wall,
        theme.floor,
        theme.ceiling,
        theme.trim,
        theme.door,
    ] = patterns.map(|it| Finish::new(it, Color::srgb(0.6, 0.6, 0.6), Color::BLACK, 4.0));
    game.spawn((MazeConfig::new(3, 3), theme));
    game.until("it is ready", |game| !game.heard::<MazeReady>().is_empty());
    let (world, mut painted) = (game.world(), 0);
    for (_, material) in world.resource::<Assets<StandardMaterial>>().iter() {
        // Water has ripples, and no other map.
        let is_opaque = material.alpha_mode == AlphaMode::Opaque;
        let Some(normals) = material.normal_map_texture.as_ref().filter(|_| is_opaque) else {
            continue;
        };
        painted += 1;
        let others = [
            &material.base_color_texture,
            &material.metallic_roughness_texture,
        ];
        for map in others
            .map(|it| it.as_ref().unwrap())
            .into_iter()
            .chain([normals])
        {
            let image = world.resource::<Assets<Image>>().get(map).unwrap();
            let (side, bytes) = (image.width() as usize, image.data.as_ref().unwrap());
            assert_eq!(image.texture_descriptor.mip_level_count, side.ilog2() + 1);
            assert_eq!(bytes.len(), 4 * (4 * side * side - 1) / 3);
            // The last row and column differ no more from the first than some neighbours do.
            for [along, across] in [[1, side], [side, 1]] {
                let green =
                    |line: usize, at: usize| bytes[4 * (line % side * across + at * along) + 1];
                let step = |line| {
                    (0..side)
                        .map(|at| u32::from(green(line, at).abs_diff(green(line + 1, at))))
                        .sum()
                };
                let worst: u32 = (0..side - 1).map(step).max().unwrap();
                assert!(step(side - 1) <= worst + worst / 4);
            }
        }
    }
    assert_eq!(painted, patterns.len() + 1);
}

#[test]
fn a_bad_theme_is_refused_by_name_and_taking_a_theme_off_leaves_nothing_behind() {
    let mut game = Game::with_art(Engine::None);
    let maze = game.build(MazeConfig::new(6, 6).with_seed(1));
    let plain = (vertices(&mut game), game.census());
    game.insert(maze, quick(Theme::keep()));
    game.settle(maze);
    let before = vertices(&mut game).len();
    let changes: [(fn(&mut Theme), _); 4] = [
        (|it| it.relief = 0.4, "relief"),
        (|it| it.lamp_spacing = 0, "lamp_spacing"),
        (|it| it.floor.metres = f32::NAN, "floor.metres"),
        (|it| it.light.red = -1.0, "light"),
    ];
    for (change, name) in changes {
        let mut theme = quick(Theme::cave());
        change(&mut theme);
        game.insert(maze, theme);
        game.frames(3);
        let message = game.heard::<MazeFailed>().last().unwrap().error.to_string();
        assert!(message.contains(name), "{message}");
        assert!(before > 1000 && vertices(&mut game).len() == before);
    }
    game.world_mut().entity_mut(maze).remove::<Theme>();
    game.frames(8);
    assert!(game.get::<MazeProgress>(maze).is_ready());
    assert_eq!((vertices(&mut game), game.census()), plain);
}

#[test]
fn a_bad_theme_is_refused_where_nothing_is_drawn_too() {
    let (mut game, mut theme) = (Game::new(Engine::None), Theme::keep());
    theme.occlusion = 2.0;
    game.spawn((MazeConfig::default(), theme));
    game.frames(2);
    assert!(
        game.heard::<MazeFailed>()[0]
            .error
            .to_string()
            .contains("occlusion")
    );
}
