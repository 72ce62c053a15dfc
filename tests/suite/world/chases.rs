//! Bodies that follow `direction_to` between random points arrive, and touch nothing.

use std::collections::{HashMap, VecDeque};

use bevy::{math::vec3, prelude::*};
use bevy_maze::{prelude::*, world::Chaser};

use super::game::{Engine, Game, center, chest};
use crate::{dice::Dice, gallery::gatehouse};

pub const STEP: f32 = 0.1;

pub fn at(col: i32, row: i32, floor: i32) -> Cell {
    Cell::new(col, row, floor)
}

/// Every place of a body's feet until it stops, or `None` if it is given no way to begin with.
pub fn walk(maze: MazeView, from: Vec3, to: Vec3, chaser: Chaser) -> Option<Vec<Vec3>> {
    let mut way = maze.direction_to(from, to, chaser)?;
    let mut track = vec![from];
    while way != Vec3::ZERO {
        assert!(way.is_normalized());
        let feet = track[track.len() - 1] + way * STEP;
        assert!(
            track.len() < 5000,
            "{chaser:?} from {from} to {to} is stuck at {feet}"
        );
        let lost = || panic!("{chaser:?} from {from} to {to} is lost at {feet}");
        way = maze.direction_to(feet, to, chaser).unwrap_or_else(lost);
        track.push(feet);
    }
    Some(track)
}

/// Whatever its keys, a chaser passes only the shortcuts that a keyless monster does.
fn door_rule(maze: MazeView, chaser: Chaser) -> impl Fn(Cell, Direction) -> bool {
    move |cell, side| {
        let door = maze.dungeon().and_then(|it| it.door_at(cell, side));
        let is_locked = door.is_some_and(|it| it.lock.is_some());
        maze.door_rule(chaser.keyring.filter(|_| is_locked))(cell, side)
    }
}

/// The steps from a cell to each that a chaser may reach, by the textbook.
fn steps_from(maze: MazeView, from: Cell, chaser: Chaser) -> HashMap<Cell, u32> {
    let (grid, passes) = (maze.passages(), door_rule(maze, chaser));
    let (mut steps, mut queue) = (HashMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(cell) = queue.pop_front().filter(|cell| steps[cell] < chaser.range) {
        for side in grid.open_sides(cell).iter() {
            let (next, is_ladder) = (
                cell.neighbor(side),
                side.is_vertical() && grid.stairs_at(cell).is_none(),
            );
            let may = passes(cell, side) && (chaser.climbs_ladders || !is_ladder);
            if may && grid.contains(next) && !steps.contains_key(&next) {
                steps.insert(next, steps[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

/// How far feet are from the nearest wall, or door that stops a chaser who comes from `between[side]`.
fn gap_to_obstacles(
    game: &mut Game,
    maze: Entity,
    chaser: Chaser,
    side: usize,
) -> impl Fn(Vec3) -> f32 + use<> {
    let mut boxes: Vec<(Vec3, Vec3)> = game.view(maze, move |maze| {
        let passes = door_rule(maze, chaser);
        let doors = maze.dungeon().map_or(&[][..], Dungeon::doors).iter();
        let leaf = |door: &Door| {
            let size = vec3(2.7, 2.8, 2.7) - door.facing().to_vec3().abs() * 2.4;
            (
                center(door.between[0]).midpoint(center(door.between[1])) + Vec3::Y * 1.4,
                size,
            )
        };
        doors
            .filter(|door| {
                !passes(
                    door.between[side],
                    [door.facing(), door.facing().opposite()][side],
                )
            })
            .map(leaf)
            .collect()
    });
    for (entity, wall) in game.all::<Wall>() {
        boxes.push((game.get::<GlobalTransform>(entity).translation(), wall.size));
    }
    let mut near = HashMap::<Cell, Vec<_>>::new();
    for (middle, size) in boxes {
        let reach = (size / 2.0 + 1.4).with_y(0.0);
        let [min, max] =
            [middle - reach, middle + reach].map(|it| MazeLayout::default().cell_at(it));
        for (col, row) in
            (min.col..=max.col).flat_map(|col| (min.row..=max.row).map(move |row| (col, row)))
        {
            near.entry(at(col, row, min.floor))
                .or_default()
                .push((middle, size));
        }
    }
    move |feet: Vec3| {
        let chest = feet + Vec3::Y * 0.9;
        let near = near.get(&MazeLayout::default().cell_at(chest));
        let gap = |(middle, size): &(Vec3, Vec3)| {
            ((chest - middle).abs() - size / 2.0)
                .xz()
                .max(Vec2::ZERO)
                .length()
        };
        near.into_iter().flatten().map(gap).fold(f32::MAX, f32::min)
    }
}

/// Sends chasers of several sizes between random points of a maze with the default layout.
/// Gives how many arrived on another floor, and how many had no way.
fn chase_about(game: &mut Game, maze: Entity, kind: Chaser, chases: usize) -> [usize; 2] {
    // They differ at shortcuts: a body may pass one, and yet must stop short of its barred side.
    let [gap, gap_from_behind] = [0, 1].map(|side| gap_to_obstacles(game, maze, kind, side));
    let (tracks, counts) = game.view(maze, move |maze| {
        let (grid, mut dice) = (maze.passages(), Dice(7));
        let size = grid.bounds().unwrap_or(MazeSize::new(4, 4, 1));
        let is_floor = |&cell: &Cell| !grid.is_solid(cell) && grid.stairs_at(cell).is_none();
        let cells: Vec<Cell> = size.cells().filter(is_floor).collect();
        let (mut tracks, [mut climbed, mut refused]) = (Vec::new(), [0; 2]);
        for nth in 0..chases {
            let mut chaser = kind;
            chaser.radius = dice.pick(if kind.climbs_ladders {
                &[0.1, 0.3, 0.4]
            } else {
                &[0.1, 0.4, 0.8, 1.15][..]
            });
            let first = dice.pick(&cells);
            let steps = steps_from(maze, first, chaser);
            let reached: Vec<Cell> = cells
                .iter()
                .copied()
                .filter(|it| steps.contains_key(it))
                .collect();
            let last = dice.pick(if nth % 4 == 0 { &cells } else { &reached });
            // Anywhere that a body fits, even right against a wall, but not over a hatch.
            let [from, to] = [(first, chaser.radius), (last, 0.05)].map(|(cell, radius)| {
                loop {
                    let offset = vec3(dice.real(-1.49, 1.49), 0.0, dice.real(-1.49, 1.49));
                    let is_over_hatch = grid.is_open(cell, Direction::Down)
                        && offset.xz().abs().min_element() > 0.2;
                    if gap(center(cell) + offset) > radius && !is_over_hatch {
                        break center(cell) + offset;
                    }
                }
            });
            let what = format!("{chaser:?} from {from} to {to}");
            let track = walk(maze, from, to + Vec3::Y * dice.real(0.0, 1.7), chaser);
            assert_eq!(track.is_some(), steps.contains_key(&last), "{what}");
            let Some(track) = track else {
                refused += 1;
                continue;
            };
            let end = track[track.len() - 1];
            let leeway = if gap_from_behind(to) > 1.5 * chaser.radius + 0.2 {
                0.11
            } else {
                1.5 * chaser.radius + 0.3
            };
            assert!(
                end.xz().distance(to.xz()) < leeway && (end.y - to.y).abs() < 0.2,
                "{what} ends at {end}"
            );
            let most = 3.0 * (steps[&last] + 2 + 2 * first.floor.abs_diff(last.floor)) as f32;
            assert!(track.len() as f32 * STEP < most, "{what} wanders");
            for &feet in &track {
                assert!(gap(feet) >= chaser.radius, "{what} touches at {feet}");
            }
            climbed += usize::from(first.floor != last.floor);
            tracks.extend(track);
        }
        (tracks, [climbed, refused])
    });
    // Its feet are on the ground, or it is on a ladder, with room for it in the hatch.
    let ladders = game.all::<Ladder>();
    let is_on_ladder = |feet: Vec3| {
        let holds = |ladder: &Ladder| {
            let (offset, height) = (
                (feet - ladder.foot).xz().abs().max_element(),
                feet.y - ladder.foot.y,
            );
            offset < 0.51 && (2.95..3.15).contains(&height)
                || offset < 0.41 && (0.0..3.0).contains(&height)
        };
        kind.climbs_ladders && ladders.iter().any(|(_, ladder)| holds(ladder))
    };
    // Beside the feet, since they may be just on the seam between two colliders.
    let lines = |low: f32, high: f32| {
        tracks
            .iter()
            .map(|&feet| [high, low].map(|it| feet + vec3(0.002, it, 0.002)))
            .collect()
    };
    let (on_ground, buried) = (
        game.blocked(lines(-0.15, 0.15)),
        game.blocked(lines(0.15, 0.2)),
    );
    let doors = game.all::<Door>();
    for ((&feet, on_ground), buried) in tracks.iter().zip(on_ground).zip(buried) {
        let is_in_door = |(door, _): &(Entity, Door)| {
            game.get::<GlobalTransform>(*door)
                .translation()
                .distance(feet)
                < 1.4
        };
        assert!(on_ground || is_on_ladder(feet), "{feet} is in the air");
        assert!(!buried || doors.iter().any(is_in_door), "{feet} is buried");
    }
    counts
}

#[test]
fn bodies_arrive_in_a_dungeon_by_its_stairs_and_the_doors_that_they_may_pass() {
    let mut game = Game::new(Engine::Rapier);
    let config = DungeonConfig::new(16, 16)
        .with_floors(3)
        .with_locks(3)
        .with_seed(11);
    let maze = game.build(config);
    let [_, refused] = chase_about(&mut game, maze, Chaser::default(), 40);
    assert!(refused > 3, "{refused}");
    for id in 0..3 {
        game.send(maze, DungeonAction::TakeKey(KeyId(id), Keyring(2)));
    }
    game.frames(2);
    let keeper = Chaser::default().with_keyring(Some(Keyring(2)));
    let [climbed, _] = chase_about(&mut game, maze, keeper, 60);
    assert!(climbed > 10, "{climbed}");
}

#[test]
fn bodies_arrive_among_loose_walls_and_gates() {
    for seed in 0..3 {
        let config = MazeConfig::new(9, 9)
            .with_loops(0.3 + 0.25 * seed as f32)
            .with_seed(seed);
        let mut game = Game::new(Engine::Rapier);
        let maze = game.build(config);
        assert_eq!(chase_about(&mut game, maze, Chaser::default(), 100), [0, 0]);
    }
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build(gatehouse());
    let [climbed, refused] = chase_about(&mut game, maze, Chaser::default(), 100);
    assert!(climbed > 10 && refused > 3, "{climbed} {refused}");
}

#[test]
fn bodies_arrive_in_an_endless_maze() {
    let mut game = Game::new(Engine::Rapier);
    game.spawn((
        Explorer,
        Transform::from_translation(chest(Cell::default())),
    ));
    let maze = game.build(EndlessMaze::new(4));
    let [_, refused] = chase_about(&mut game, maze, Chaser::default().with_range(24), 60);
    assert!(refused < 20, "{refused}");
}

#[test]
fn climbers_take_ladders_and_others_walk_round_the_hatches() {
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build(
        MazeConfig::new(5, 5)
            .with_floors(3)
            .with_loops(0.6)
            .with_seed(3),
    );
    let [climbed, refused] = chase_about(&mut game, maze, Chaser::default(), 100);
    assert!(climbed == 0 && refused > 10, "{refused}");
    let climber = Chaser::default().with_ladders(true);
    let [climbed, refused] = chase_about(&mut game, maze, climber, 100);
    assert!(climbed > 40 && refused == 0, "{climbed}");
    let too_fat = Chaser::new(0.45).with_ladders(true);
    let way = game.view(maze, move |maze| {
        maze.direction_to(center(at(2, 2, 0)), center(at(2, 2, 1)), too_fat)
    });
    assert_eq!(way, None);
}

#[test]
fn bodies_arrive_in_a_maze_with_stairs() {
    let mut game = Game::new(Engine::Rapier);
    let config = MazeConfig::new(7, 7)
        .with_floors(3)
        .with_stairs(true)
        .with_loops(0.2);
    let maze = game.build(config.with_seed(5));
    let [climbed, refused] = chase_about(&mut game, maze, Chaser::default().with_range(200), 50);
    assert!(climbed > 20 && refused == 0, "{climbed}");
}

#[test]
fn a_chase_may_begin_and_end_on_a_flight_of_any_length() {
    for (length, cell_size) in [(1, 5.0), (4, 1.5)] {
        let mut grid = Maze::new(MazeSize::new(length + 2, 1, 2)).unwrap();
        grid.add_stairs(Stairs::new(at(1, 0, 0), Direction::East, length))
            .unwrap();
        let mut game = Game::new(Engine::None);
        let maze = game.build((grid, MazeLayout::default().with_cell_size(cell_size)));
        let run = length as f32 * cell_size - 0.3;
        let ground = move |x: f32| 3.0 * ((x - cell_size - 0.15) / run).clamp(0.0, 1.0);
        game.view(maze, move |maze| {
            let mut dice = Dice(8);
            for _ in 0..100 {
                let [from, to] = [(); 2].map(|()| {
                    let x = dice.real(0.6, (length + 2) as f32 * cell_size - 0.6);
                    vec3(x, ground(x), dice.real(0.6, cell_size - 0.6))
                });
                let head = to + Vec3::Y * dice.real(0.0, 1.7);
                let track = walk(maze, from, head, Chaser::default()).unwrap();
                assert!(
                    track
                        .iter()
                        .all(|feet| (feet.y - ground(feet.x)).abs() < 0.07)
                );
                assert!(track[track.len() - 1].distance(to) < 0.25, "{from} to {to}");
            }
        });
    }
}
