//! Hexagons, triangles and rings in the world.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};
use bevy_maze::{
    prelude::*,
    render::Theme,
    tiling::{TiledMaze, Tiling, TilingConfig},
    world::{Chaser, SavedLevel},
};

use super::{
    autopilot::assert_won,
    game::{Engine, Game},
    minimap::pixel,
    themes::quick,
    triangles::{Triangles, any_way},
};
use crate::dice::Dice;

on_each_engine!(
    graph_and_colliders_agree_and_no_ray_escapes,
    the_autopilot_finishes_50_of_each_tiling,
    the_autopilot_gets_through_the_tightest_tilings,
);

const EYES: Vec3 = vec3(0.0, 1.5, 0.0);

/// Over several chunks, with ladders.
fn large(tiling: Tiling) -> TiledMaze {
    let config = TilingConfig::outlined(tiling, [6, 12, 10][tiling as usize]);
    config
        .with_floors(2)
        .with_loops(0.1)
        .with_seed(1)
        .generate()
        .unwrap()
}

fn roofed() -> MazeLayout {
    MazeLayout::default().with_roof(true)
}

fn graph_and_colliders_agree_and_no_ray_escapes(engine: Engine) {
    let kinds = [
        WallEntities::PerRun,
        WallEntities::PerSide,
        WallEntities::PerChunk,
    ];
    for (&tiling, walls) in Tiling::all().iter().zip(kinds) {
        let (mut game, maze, layout) = (
            Game::new(engine),
            large(tiling),
            roofed().with_wall_entities(walls),
        );
        let entity = game.build((maze.clone(), layout));
        let (plan, mut dice) = (layout.tiled(&maze).unwrap(), Dice(1));
        assert!(game.count::<With<Chunk>>() > 2 && game.count::<With<Ladder>>() > 0);
        assert_eq!(
            plan.pieces(&[]).count(),
            game.count::<With<bevy_maze::geometry::Shape>>()
        );
        let mut lines: Vec<([Vec3; 2], bool)> = Vec::new();
        for cell in maze.cells() {
            let (eye, outline) = (plan.cell_center(cell) + EYES, plan.outline(cell));
            let mut is_closed = Vec::new();
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let (middle, out) = (
                    from.midpoint(to) + EYES,
                    (to - from).normalize().cross(Vec3::NEG_Y),
                );
                let closed = plan
                    .cell_at(middle + 0.2 * out)
                    .is_none_or(|next| !maze.is_open(cell, next));
                lines.push(([middle - 0.3 * out, middle + 0.3 * out], closed));
                is_closed.push(closed);
            }
            // Through a joint, exactly and nearly, where two walls meet.
            for at in (0..outline.len())
                .filter(|&at| is_closed[at] && is_closed[(at + 1) % outline.len()])
            {
                let joint = outline[(at + 1) % outline.len()] + EYES;
                for miss in [0.0, 0.01, 0.1].map(|it| any_way(&mut dice) * it) {
                    lines.push(([eye, eye + 1.3 * (joint + miss - eye)], true));
                }
            }
            lines.extend((0..6).map(|_| ([eye, eye + any_way(&mut dice) * 200.0], true)));
            lines.push(([eye, eye + Vec3::Y * 2.0], true));
        }
        for (_, Ladder { foot, top, .. }) in game.all::<Ladder>() {
            lines.push(([foot + EYES, top + EYES], false));
        }
        let (lines, wanted): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        let (blocked, asked) = (game.blocked(lines.clone()), lines.clone());
        let unseen = game.view(entity, move |it| {
            asked
                .iter()
                .map(|line| !it.sees(line[0], line[1]))
                .collect::<Vec<_>>()
        });
        for at in 0..lines.len() {
            assert_eq!(
                [blocked[at], unseen[at]],
                [wanted[at]; 2],
                "{tiling}: {:?}",
                lines[at]
            );
        }
        // Sight stops just where the colliders do.
        let cells: Vec<Cell> = maze.cells().collect();
        let rays: Vec<_> = (0..2000)
            .map(|_| {
                Ray3d::new(
                    plan.cell_center(dice.pick(&cells)) + EYES,
                    any_way(&mut dice),
                )
            })
            .collect();
        let around = move |it: MazeView| {
            let ends = |&ray: &Ray3d| {
                let far = it.cast_ray(ray, f32::INFINITY).unwrap().distance;
                [-0.01, 0.01].map(|more| [ray.origin, ray.get_point(far + more)])
            };
            rays.iter().flat_map(ends).collect::<Vec<_>>()
        };
        let lines = game.view(entity, around);
        assert!(
            game.blocked(lines)
                .chunks(2)
                .filter(|it| *it != [false, true])
                .count()
                < 3
        );
    }
}

fn the_autopilot_finishes_50_of_each_tiling(engine: Engine) {
    for &tiling in Tiling::all() {
        let algorithms: Vec<_> = Algorithm::all()
            .iter()
            .copied()
            .filter(|it| it.takes_mask())
            .collect();
        let level = |seed: u64| {
            let (config, floors) = match seed % 3 {
                0 => (TilingConfig::outlined(tiling, 5), 1),
                1 => (TilingConfig::new(tiling, 4, 3).with_vertical(0.7), 3),
                _ => (
                    TilingConfig::outlined(tiling, 4).with_ends(Ends::Longest),
                    2,
                ),
            };
            let config = config
                .with_floors(floors)
                .with_algorithm(algorithms[seed as usize % 7]);
            (
                config.with_seed(seed),
                Transform::from_rotation(Quat::from_rotation_y(seed as f32)),
            )
        };
        assert_won(engine, 30, (0..50).map(level));
    }
}

fn the_autopilot_gets_through_the_tightest_tilings(engine: Engine) {
    let level = |seed: usize| {
        let config =
            TilingConfig::outlined(Tiling::all()[seed % 3], 4).with_floors(1 + seed as u32 % 2);
        let maze = config
            .with_vertical(0.5)
            .with_seed(seed as u64)
            .generate()
            .unwrap();
        let layouts = (50..400).map(|it| MazeLayout::default().with_cell_size(it as f32 / 100.0));
        let layout = { layouts }.find(|it| it.tiled(&maze).is_ok()).unwrap();
        ((maze, layout), Transform::IDENTITY)
    };
    assert_won(engine, 30, (0..18).map(level));
}

#[test]
fn every_cell_that_a_ray_reaches_is_in_view() {
    for &tiling in Tiling::all() {
        let (maze, layout, mut dice) = (large(tiling), roofed(), Dice(2));
        let (plan, sight) = (
            layout.tiled(&maze).unwrap(),
            bevy_maze::sight::Sight::tiled(&maze, &layout).unwrap(),
        );
        let (cells, mut listed, mut reached) = (maze.cells().collect::<Vec<_>>(), 0, 0);
        for _ in 0..60 {
            let eye = plan.cell_center(dice.pick(&cells)) + EYES + any_way(&mut dice) * 0.8;
            let (middle, angle) = (dice.real(0.0, TAU), dice.pick(&[1.5, TAU]));
            let way = |angle: f32| Dir3::new(vec3(angle.cos(), 0.0, angle.sin())).unwrap();
            let in_view = sight.cells_in_view(eye, *way(middle), angle, 100.0);
            let mut seen = std::collections::BTreeSet::new();
            for ray in
                (1..400).map(|it| Ray3d::new(eye, way(middle + angle * (it as f32 / 400.0 - 0.5))))
            {
                let far = sight.cast_ray(ray, 100.0).unwrap().distance;
                seen.extend(
                    (0..(2.0 * far) as u32)
                        .filter_map(|it| plan.cell_at(ray.get_point(it as f32 / 2.0))),
                );
            }
            assert!(
                seen.iter().all(|it| in_view.contains(it)),
                "{tiling} from {eye}"
            );
            listed += in_view
                .iter()
                .filter(|it| it.floor == plan.cell_at(eye).unwrap().floor)
                .count();
            reached += seen.len();
        }
        assert!(2 * listed < 3 * reached, "{tiling}: {listed} for {reached}");
    }
}

#[test]
fn chasers_share_a_search_and_arrive_without_touching_a_wall() {
    for &tiling in Tiling::all() {
        let (mut game, maze) = (Game::new(Engine::None), large(tiling));
        let entity = game.build(maze.clone());
        let searches = game.view(entity, move |view| {
            let (cells, mut dice) = (maze.cells().collect::<Vec<_>>(), Dice(3));
            let (prey, body) = (
                view.cell_center(maze.exits()[0]) + EYES,
                Chaser::new(0.35).with_range(999).with_ladders(true),
            );
            for _ in 0..30 {
                let mut feet = view.cell_center(dice.pick(&cells));
                for _ in 0..20_000 {
                    let step = view.direction_to(feet, prey, body).unwrap() * 0.1;
                    if step == Vec3::ZERO {
                        break;
                    }
                    feet += step;
                    let is_clear = |it: u8| {
                        view.sees(
                            feet + EYES / 2.0,
                            feet + EYES / 2.0 + Quat::from_rotation_y(it.into()) * Vec3::X * 0.25,
                        )
                    };
                    assert!((0..6).all(is_clear), "{tiling}: at {feet}");
                }
                assert!(
                    (feet + EYES).distance(prey) < 0.2,
                    "{tiling}: stops at {feet}"
                );
            }
            assert_eq!(
                view.direction_to(view.start().translation, prey, Chaser::new(0.35)),
                None
            );
            view.chase_searches()
        });
        assert_eq!(searches, 2);
    }
}

#[test]
fn every_look_closes_a_tiling_in_with_no_crack() {
    let themes = [None, Some(Theme::keep()), Some(Theme::cave())];
    for (&tiling, theme) in Tiling::all()
        .iter()
        .flat_map(|it| themes.iter().map(move |theme| (it, theme)))
    {
        let mut game = Game::with_art(Engine::None);
        let maze = TilingConfig::outlined(tiling, 3)
            .with_floors(2)
            .with_seed(1)
            .generate()
            .unwrap();
        let entity = game.spawn((maze.clone(), roofed()));
        theme
            .clone()
            .into_iter()
            .for_each(|theme| game.insert(entity, quick(theme)));
        game.settle(entity);
        let (triangles, cells, mut dice) = (
            Triangles::of(&mut game),
            maze.cells().collect::<Vec<_>>(),
            Dice(4),
        );
        let layout = roofed();
        let sight = bevy_maze::sight::Sight::tiled(&maze, &layout).unwrap();
        let mut near = 0;
        for _ in 0..1000 {
            let ray = Ray3d::new(
                layout.tiled(&maze).unwrap().cell_center(dice.pick(&cells)) + EYES,
                any_way(&mut dice),
            );
            let hit = triangles
                .cast(ray.origin, ray.direction)
                .filter(|hit| hit.is_front);
            let hit = hit.unwrap_or_else(|| {
                panic!(
                    "{tiling}, {:?}: a crack along {ray:?} to {:?}",
                    theme.as_ref().map(|it| it.relief),
                    triangles.cast(ray.origin, ray.direction).map(|it| it.point)
                )
            });
            let solid = sight.cast_ray(ray, 99.0).unwrap();
            near += u32::from((hit.point - solid.point).dot(*solid.normal).abs() <= 0.151);
        }
        // The rest meet a ladder, or pass an edge.
        assert!(near > 930, "{tiling}: {near}");
    }
}

#[test]
fn the_minimap_the_hint_and_events_follow_an_explorer() {
    for &tiling in Tiling::all() {
        let (mut game, maze) = (Game::with_art(Engine::None), large(tiling));
        let coins = SpawnRules::from(SpawnRule::new("coin", 4));
        let entity = game.build((maze.clone(), coins));
        let (plan, route) = (
            MazeLayout::default().tiled(&maze).unwrap(),
            maze.route_to_exit(maze.entrance()).unwrap(),
        );
        for (point, SpawnPoint { cell, .. }) in game.all::<SpawnPoint>() {
            assert_eq!(game.position(point), plan.cell_center(cell));
        }
        let meshes = game.count::<With<Mesh3d>>();
        let explorer = game.spawn((
            Hint::default(),
            Transform::from_translation(Vec3::NEG_ONE * 9.0),
        ));
        let map = game.spawn(Minimap::new(explorer).with_radius(3));
        for &cell in route.cells() {
            game.teleport(explorer, plan.cell_center(cell) + EYES);
            game.frames(2);
            assert_eq!(
                game.count::<With<Mesh3d>>(),
                meshes + usize::from(cell != maze.exits()[0])
            );
        }
        let entered: Vec<Cell> = game
            .heard::<CellEntered>()
            .iter()
            .map(|it| it.cell)
            .collect();
        assert_eq!(
            (&entered[..], game.heard::<ExitReached>().len()),
            (route.cells(), 1)
        );
        let everywhere = (0..2500).map(|it| {
            pixel(
                &game,
                map,
                (it % 50) as f32 / 8.0 - 3.0,
                (it / 50) as f32 / 8.0 - 3.0,
            )
        });
        assert!(
            everywhere.collect::<std::collections::HashSet<_>>().len() >= 4,
            "fog, floor, wall and arrow"
        );
        game.send(entity, MazeEdit::Open(maze.entrance(), Direction::East));
        game.frames(1);
        assert!(
            game.heard::<EditFailed>()[0]
                .error
                .to_string()
                .contains("tiled")
        );
        assert!(game.view(entity, |it| it.nav_mesh(0.3).is_err()
            && it.maze().is_none()));
    }
}

#[test]
fn a_generator_swaps_tilings_and_squares_and_restores_a_save() {
    let mut game = Game::new(Engine::Rapier);
    let config = TilingConfig::rings(30).with_seed(1);
    game.insert_resource(MazeGenerator::new(config.clone()).with(Streaming::new(30.0)));
    game.spawn(Player::default());
    game.update();
    let maze = game.world().resource::<MazeGenerator>().entity().unwrap();
    game.settle(maze);
    assert!((1..9).contains(&game.count::<With<Chunk>>()));
    let saved = serde_json::to_string(&game.view(maze, |it| it.save())).unwrap();
    game.world_mut()
        .resource_mut::<MazeGenerator>()
        .set_config(MazeConfig::new(4, 4));
    game.settle(maze);
    assert_eq!(game.count::<Or<(With<TiledMaze>, With<TilingConfig>)>>(), 0);
    let saved: SavedLevel = serde_json::from_str(&saved).unwrap();
    game.world_mut()
        .resource_mut::<MazeGenerator>()
        .restore(saved);
    game.settle(maze);
    assert_eq!(
        (game.get::<TiledMaze>(maze), game.world().get::<Maze>(maze)),
        (&config.generate().unwrap(), None)
    );
    game.insert(maze, MazeLayout::default().with_wall_thickness(1.0));
    game.frames(2);
    assert!(game.heard::<MazeFailed>().len() == 1 && game.get::<MazeProgress>(maze).is_ready());
}

#[test]
fn a_tiling_s_file_is_built_again_when_it_changes() {
    let mut game = Game::new(Engine::None);
    let level = |rings| Level::from(TilingConfig::rings(rings).generate().unwrap());
    let handle = game.world_mut().add_asset(level(3));
    let maze = game.build(LevelHandle(handle.clone()));
    game.world_mut()
        .resource_mut::<Assets<Level>>()
        .insert(&handle, level(5))
        .unwrap();
    game.frames(4);
    assert_eq!(
        (
            game.get::<TiledMaze>(maze).size().rows,
            game.heard::<MazeReady>().len()
        ),
        (5, 2)
    );
}

#[test]
fn a_view_gives_a_tiling_s_own_passages_and_the_squares_that_cover_it() {
    for &tiling in Tiling::all() {
        let (mut game, grid) = (Game::new(Engine::None), large(tiling));
        let maze = game.build(grid.clone());
        game.view(maze, move |view| {
            let (passages, squares) = (view.passages(), view.footprint().unwrap());
            assert_eq!(passages.bounds(), Some(grid.size()));
            for cell in grid.cells() {
                let open = passages.passage_bits(cell).count_ones() as usize;
                assert_eq!(open, grid.passages(cell).count());
                assert!(squares.contains(view.layout().cell_at(view.cell_center(cell))));
            }
        });
    }
}
