//! A game's own obstacles: what goes round them, and where they may stand.

use bevy::{math::vec3, prelude::*};
use bevy_maze::prelude::*;

use super::{
    autopilot::walk_to,
    chases::walk,
    furnished::{gap, is_on_nav_mesh, parlour, with_items},
    game::{Engine, Game, center, chest},
    lamps::cell,
};
use crate::dice::Dice;

const CRATE: Vec3 = vec3(1.0, 2.0, 1.0);

/// It fills a corridor that runs east.
const BARRICADE: Vec3 = vec3(1.0, 2.0, 2.6);

const SHELVES: &str = r#"(prop: "bookcase", place: along_walls, count: 4)"#;

/// A maze, and how its metres lie in the world.
#[derive(Clone, Copy)]
struct Stage {
    maze: Entity,
    place: Transform,
    is_flat: bool,
}

impl Stage {
    fn build(game: &mut Game, level: impl Bundle, place: Transform) -> Self {
        let (maze, is_flat) = (game.build((level, place)), false);
        Self {
            maze,
            place,
            is_flat,
        }
    }

    fn to_world(self, metres: Vec3) -> Vec3 {
        let flat = vec3(metres.x, -metres.z, 0.0);
        self.place * if self.is_flat { flat } else { metres }
    }

    fn to_metres(self, point: Vec3) -> Vec2 {
        let own = self
            .place
            .compute_affine()
            .inverse()
            .transform_point3(point);
        Vec2::new(own.x, if self.is_flat { -own.y } else { own.z })
    }

    fn crate_at(self, foot: Vec3) -> (Obstacle, Transform) {
        let size = if self.is_flat { CRATE.xzy() } else { CRATE };
        let place = self.place.with_translation(self.to_world(foot + Vec3::Y));
        (Obstacle::new(size), place)
    }

    /// For each thing that should heed a crate at `foot`, whether it does on a trip two cells east.
    fn avoid(self, game: &mut Game, from: Cell, foot: Vec3) -> Vec<(&'static str, bool)> {
        let to = from.moved(Direction::East, 2);
        let is_clear = move |track: &[Vec3], least: f32| {
            let end = self.to_metres(track[track.len() - 1]);
            assert!(end.distance(center(to).xz()) < 0.2, "it ends at {end}");
            let mut points = (track.windows(2))
                .flat_map(|it| (0..=30).map(|nth| it[0].lerp(it[1], nth as f32 / 30.0)));
            let off = |it| (self.to_metres(it) - foot.xz()).abs() - CRATE.xz() / 2.0;
            points.all(|it| off(it).max(Vec2::ZERO).length() >= least)
        };
        let mut found = game.view(self.maze, move |view| {
            let search = Search::new(view.passages()).with_rule(view.door_rule(None));
            let waypoints = view.waypoints(&search.a_star(from, &[to]).unwrap());
            let [start, end] = [from, to].map(|it| self.to_world(center(it)));
            let chaser = Chaser::new(0.3 * self.place.scale.x);
            let chase = walk(view, start, end, chaser).unwrap();
            let [eye, seen] = [from, to].map(|it| self.to_world(chest(it)));
            vec![
                ("waypoints", is_clear(&waypoints, 0.3)),
                ("a chaser", is_clear(&chase, 0.3)),
                ("the navigation mesh", !is_on_nav_mesh(view, foot)),
                ("sight", !view.sees(eye, seen)),
            ]
        });
        if let Some(&(player, _)) = game.all::<Player>().first() {
            game.teleport(player, self.to_world(chest(from)));
            game.insert(player, Autopilot::to_cell(to));
            let mut track = Vec::new();
            game.until("it arrives", |game| {
                track.push(game.position(player));
                game.get::<Autopilot>(player).status() != AutopilotStatus::Walking
            });
            // It cuts corners a little, along which a collider would slide it.
            found.push(("the autopilot", is_clear(&track, 0.15)));
        }
        found
    }

    /// Puts a crate in the cell east of `from`, moves it, and despawns it.
    #[track_caller]
    fn assert_heeds_a_crate(self, game: &mut Game, from: Cell) {
        let [first, second] = [3.0, 4.4].map(|it| center(from) + Vec3::X * it);
        let check = |game: &mut Game, foot: Vec3, is_there: bool| {
            game.update();
            let found = self.avoid(game, from, foot);
            assert!(
                found.iter().all(|it| it.1 == is_there),
                "at {foot}: {found:?}"
            );
        };
        let obstacle = game.spawn(self.crate_at(first));
        check(game, first, true);
        game.insert(obstacle, self.crate_at(second).1);
        check(game, second, true);
        assert!(game.view(self.maze, move |view| is_on_nav_mesh(view, first)));
        game.world_mut().despawn(obstacle);
        check(game, second, false);
        assert!(game.heard::<EditFailed>().is_empty());
    }
}

fn game_with_player() -> Game {
    let mut game = Game::new(Engine::Rapier);
    game.spawn(Player::default());
    game
}

fn moved() -> Transform {
    Transform::from_xyz(9.0, 4.0, -20.0)
        .with_rotation(Quat::from_rotation_y(1.0))
        .with_scale(Vec3::splat(2.0))
}

#[test]
fn a_crate_in_a_bare_room_is_walked_round() {
    let mut game = game_with_player();
    Stage::build(&mut game, parlour(), default()).assert_heeds_a_crate(&mut game, cell(1, 1));
}

#[test]
fn a_crate_in_a_furnished_room_is_walked_round_wherever_the_maze_stands() {
    for place in [default(), moved()] {
        let (mut game, level) = (game_with_player(), (parlour(), with_items(SHELVES)));
        Stage::build(&mut game, level, place).assert_heeds_a_crate(&mut game, cell(1, 1));
    }
}

#[test]
fn a_crate_in_a_corridor_leaves_a_way() {
    let mut game = game_with_player();
    let stage = Stage::build(&mut game, MazeConfig::new(5, 1), default());
    stage.assert_heeds_a_crate(&mut game, cell(1, 0));
}

#[test]
fn a_crate_in_an_endless_maze_is_walked_round() {
    let mut game = game_with_player();
    let stage = Stage::build(&mut game, EndlessMaze::new(4), default());
    let grid = game.get::<EndlessMaze>(stage.maze);
    let mut cells = (-8..-2).flat_map(|col| (-8..0).map(move |row| cell(col, row)));
    let leads_east = |it: Cell| grid.is_open(it, Direction::East);
    let from = cells.find(|&it| leads_east(it) && leads_east(it.neighbor(Direction::East)));
    stage.assert_heeds_a_crate(&mut game, from.unwrap());
}

#[test]
fn a_crate_in_2d_is_walked_round() {
    let mut game = Game::new(Engine::None);
    let stage = Stage {
        maze: game.build((parlour(), with_items(SHELVES), Maze2d::new(6.0))),
        place: Transform::from_scale(Vec3::splat(2.0)),
        is_flat: true,
    };
    stage.assert_heeds_a_crate(&mut game, cell(1, 1));
}

/// A corridor round a closed cell, with the ends at the northern corners.
fn ring() -> Maze {
    let mut maze = Maze::new(MazeSize::new(3, 3, 1)).unwrap();
    for (along, across) in [(0, 0), (1, 0), (0, 2), (1, 2)] {
        maze.open(cell(along, across), Direction::East).unwrap();
        maze.open(cell(across, along), Direction::South).unwrap();
    }
    maze.set_exits([cell(2, 0)]).unwrap();
    maze
}

fn barricade(game: &mut Game, cell: Cell) -> Entity {
    let place = Transform::from_translation(center(cell));
    let entity = game.spawn((Obstacle::standing(BARRICADE), place));
    game.update();
    entity
}

#[test]
fn a_barricade_sends_routes_another_way_and_a_second_leaves_none() {
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build(ring());
    let ways = |game: &mut Game| {
        game.view(maze, |view| {
            let route = view.route_to_exit(cell(0, 0), None);
            let way = view.direction_to(center(cell(0, 0)), center(cell(2, 0)), default());
            (route.map(|it| it.cells().len()), way.map(|it| it.z > 0.7))
        })
    };
    assert_eq!(ways(&mut game), (Some(3), Some(false)));
    barricade(&mut game, cell(1, 0));
    assert_eq!(ways(&mut game), (Some(7), Some(true)));
    let second = barricade(&mut game, cell(1, 2));
    assert_eq!(ways(&mut game), (None, None));

    let player = game.spawn(Autopilot::to_exit());
    game.frames(5);
    assert_eq!(
        game.get::<Autopilot>(player).status(),
        AutopilotStatus::NoRoute
    );
    game.world_mut().entity_mut(second).remove::<Obstacle>();
    game.until("it gets out", |game| {
        !game.heard::<ExitReached>().is_empty()
    });
    assert!(
        game.heard::<CellEntered>()
            .iter()
            .any(|it| it.cell == cell(1, 2))
    );
}

#[test]
fn a_chaser_gets_through_a_gap_that_has_no_room_to_spare() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(parlour());
    for z in [2.15, 6.85] {
        let place = Transform::from_xyz(7.5, 0.0, z);
        game.spawn((Obstacle::standing(vec3(1.0, 2.0, 4.0)), place));
    }
    game.update();
    game.view(maze, |view| {
        let mut dice = Dice(1);
        for _ in 0..100 {
            let from = vec3(dice.real(3.6, 6.6), 0.0, dice.real(0.6, 8.4));
            let track = walk(view, from, center(cell(3, 0)), default()).unwrap();
            let is_in_wall = |it: &Vec3| (it.x - 7.5).abs() < 0.5 && (it.z - 4.5).abs() > 0.05;
            assert!(!track.iter().any(is_in_wall), "from {from}");
        }
    });
}

#[test]
fn an_invalid_obstacle_is_reported_once_and_ignored() {
    let cases: [(fn(&mut Game) -> Entity, _, _, _); 4] = [
        (|game| game.build(ring()), Vec3::NAN, Vec3::ONE, "size"),
        (
            |game| game.build(ring()),
            Vec3::splat(60.0),
            Vec3::ONE,
            "16 cells",
        ),
        (|game| game.build(ring()), CRATE, Vec3::NAN, "position"),
        (
            |game| game.build(TilingConfig::rings(3)),
            CRATE,
            Vec3::ONE,
            "tiled",
        ),
    ];
    for (build, size, at, cause) in cases {
        let mut game = Game::new(Engine::None);
        let maze = build(&mut game);
        let (obstacle, place) = (Obstacle::new(size), Transform::from_translation(at));
        let entity = game.spawn((obstacle, place));
        game.frames(5);
        let errors = game.heard::<EditFailed>();
        assert_eq!(errors.len(), 1, "{errors:?}");
        let error = errors[0].error.to_string();
        assert!(
            error.contains(cause) && (cause == "tiled" || error.contains(&entity.to_string())),
            "{error}"
        );
        game.view(maze, move |view| {
            assert!(view.would_block(obstacle, place));
            assert!(
                view.route_to_exit(view.cell_at(view.start().translation).unwrap(), None)
                    .is_some()
            );
        });
    }
}

#[test]
fn a_box_would_block_in_a_doorway_or_on_the_exit_and_not_by_a_wall() {
    for place in [default(), moved()] {
        let mut game = Game::new(Engine::None);
        let maze = game.build((parlour(), with_items(""), place));
        let found = game.view(maze, move |view| {
            [(3.0, 4.5), (11.6, 4.5), (13.5, 4.5), (7.5, 7.5), (7.5, 4.5)].map(|(x, z)| {
                let at = place * Transform::from_xyz(x, 0.0, z);
                view.would_block(Obstacle::standing(BARRICADE), at)
            })
        });
        assert_eq!(found, [true, true, true, false, false]);
    }
}

/// Lines through a box, from corner to corner.
fn diagonals(place: Transform, size: Vec3) -> Vec<[Vec3; 2]> {
    let corners = Vec::from_iter((0..8).map(|bits| {
        let is_far = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        place * (size * Vec3::select(is_far, vec3(0.49, 0.98, 0.49), vec3(-0.49, 0.02, -0.49)))
    }));
    let pairs = (0..8).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.map(|(a, b)| [corners[a], corners[b]]).collect()
}

#[test]
fn free_places_are_at_walls_in_corners_or_in_the_open_and_touch_no_collider() {
    for place in [default(), moved()] {
        let mut game = Game::new(Engine::Rapier);
        let maze = game.build((parlour(), with_items(SHELVES), place));
        let size = vec3(0.9, 1.0, 0.6) * place.scale;
        let (obstacle, near) = (Obstacle::standing(size), place * chest(cell(2, 1)));
        for placement in [Placement::Wall, Placement::Corner, Placement::Open] {
            let (first, all) = game.view(maze, move |view| {
                let all = view.free_places(obstacle, near, placement).take(6);
                (
                    view.free_place(obstacle, near, placement),
                    Vec::from_iter(all),
                )
            });
            assert!(all.len() >= 2 && first == Some(all[0]), "{placement:?}");
            for (nth, &found) in all.iter().enumerate() {
                let what = format!("{placement:?} at {}", found.translation);
                assert!(
                    !game.blocked(diagonals(found, size)).contains(&true),
                    "{what}"
                );
                let is_apart = |other: &Transform| {
                    (diagonals(*other, size).iter()).all(|it| gap(found, size, it[0]) > 0.0)
                };
                assert!(all[..nth].iter().all(is_apart), "{what}");
                let middle = Vec3::Y * size.y / 2.0;
                let lines = [Vec3::NEG_Y, Vec3::Z, Vec3::X, Vec3::NEG_X].map(|way| {
                    [middle, middle + way * (size / 2.0 + 0.15 * place.scale)].map(|it| found * it)
                });
                let near = game.blocked(lines.into());
                let is_placed = match placement {
                    Placement::Wall => near[1],
                    Placement::Corner => near[1] && (near[2] || near[3]),
                    _ => near[1..] == [false; 3],
                };
                assert!(near[0] && is_placed, "{what}: {near:?}");
            }
        }
    }
}

#[test]
fn a_free_place_in_2d_is_against_a_wall_of_the_room() {
    let mut game = Game::new(Engine::None);
    let maze = game.build((parlour(), Maze2d::new(30.0)));
    game.view(maze, |view| {
        let (obstacle, near) = (Obstacle::new(vec3(10.0, 6.0, 0.0)), vec3(75.0, -70.0, 0.0));
        let found = view.free_place(obstacle, near, Placement::Wall).unwrap();
        assert!(
            found.translation.distance(vec3(75.0, -85.0, 0.0)) < 0.2,
            "{found:?}"
        );
        assert!(found.up().y > 0.999 && !view.would_block(obstacle, found));
    });
}

#[test]
fn a_level_is_still_won_after_every_free_place_is_filled() {
    let mut game = Game::new(Engine::Rapier);
    game.set_fps(15);
    let maze = game.build((parlour(), with_items(SHELVES)));
    let mut count = 0;
    for (placement, side) in [
        (Placement::Open, 1.2),
        (Placement::Corner, 1.0),
        (Placement::Wall, 0.9),
        (Placement::Open, 0.3),
    ] {
        let obstacle = Obstacle::new(Vec3::splat(side));
        let all = game.view(maze, move |view| {
            Vec::from_iter(view.free_places(obstacle, chest(cell(2, 1)), placement))
        });
        count += all.len();
        for place in all {
            let half = side / 2.0;
            let collider = bevy_rapier3d::prelude::Collider::cuboid(half, half, half);
            game.spawn((obstacle, place, collider));
        }
        game.update();
    }
    assert!(count > 10, "{count}");
    let player = game.spawn(Player::default());
    walk_to(&mut game, player, cell(1, 1));
    game.insert(player, Autopilot::to_exit());
    game.until("it gets out", |game| {
        let pilot = game.get::<Autopilot>(player);
        assert!(pilot.stalls() == 0 && pilot.status() != AutopilotStatus::NoRoute);
        !game.heard::<ExitReached>().is_empty()
    });
}

#[test]
fn a_body_on_either_side_of_a_barricade_stays_on_that_side() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(MazeConfig::new(5, 1));
    barricade(&mut game, cell(2, 0));
    game.view(maze, |view| {
        for (side, own, other) in [(-1.0, 0, 4), (1.0, 4, 0)] {
            let beside = center(cell(2, 0)) + Vec3::X * side;
            let [own, other] = [own, other].map(|col| center(cell(col, 0)));
            let trips = [
                (own, beside),
                (beside, own),
                (other, beside),
                (beside, other),
            ];
            let found = trips.map(|(from, to)| walk(view, from, to, default()).is_some());
            assert_eq!(found, [true, true, false, false], "at {beside}");
        }
    });
}

#[test]
fn a_fence_that_shuts_in_the_entrance_within_its_own_cell_would_block() {
    let mut game = Game::new(Engine::None);
    let mut maze = MazeConfig::new(5, 1).generate().unwrap();
    maze.close(cell(0, 0), Direction::West).unwrap();
    maze.close(cell(0, 0), Direction::North).unwrap();
    maze.set_entrance(cell(0, 0)).unwrap();
    let maze = game.build(maze);
    let answers = game.view(maze, |view| {
        let fence = Obstacle::standing(Vec3::new(0.1, 1.0, 3.0));
        let at = |x| Transform::from_translation(center(cell(0, 0)) + Vec3::X * x);
        [0.5, -0.9].map(|x| view.would_block(fence, at(x)))
    });
    assert_eq!(answers, [true, false]);
}
