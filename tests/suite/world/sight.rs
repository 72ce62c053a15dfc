//! Sight agrees with the colliders.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};
use bevy_maze::{dungeon::DoorKind, prelude::*};

use super::game::{Engine, Game, chest};
use crate::{dice::Dice, gallery::gatehouse};

on_each_engine!(
    in_a_maze_with_rock_under_open_sky,
    in_a_roofed_maze_with_ladders,
    in_a_dungeon_that_was_moved_turned_and_scaled,
    in_an_endless_maze,
    among_gates_and_tall_rooms,
);

/// For each of the five levels.
const PAIRS: usize = 20_000;

fn in_a_maze_with_rock_under_open_sky(engine: Engine) {
    let config = MazeConfig::new(18, 7).with_loops(0.4).with_seed(1);
    let mut maze = config.generate().unwrap();
    for cell in [(4, 0), (5, 0), (5, 1), (9, 3), (15, 4), (16, 4), (17, 0)] {
        maze.fill(Cell::new(cell.0, cell.1, 0)).unwrap();
    }
    for col in [10, 11] {
        maze.open(Cell::new(col, 0, 0), Direction::North).unwrap();
    }
    let mut game = Game::new(engine);
    let maze = game.build(maze);
    agree(game, maze);
}

fn in_a_roofed_maze_with_ladders(engine: Engine) {
    let config = MazeConfig::new(4, 4)
        .with_floors(3)
        .with_loops(0.6)
        .with_seed(2);
    let layout = MazeLayout::default()
        .with_wall_thickness(0.8)
        .with_slab_thickness(0.5)
        .with_cell_size(4.0)
        .with_hatch_size(1.4)
        .with_ground_rails(false)
        .with_roof(true);
    let mut game = Game::new(engine);
    let maze = game.build((config, layout));
    agree(game, maze);
}

fn in_a_dungeon_that_was_moved_turned_and_scaled(engine: Engine) {
    let place = Transform::from_xyz(40.0, -7.0, 13.0)
        .with_rotation(Quat::from_euler(EulerRot::YXZ, 0.7, 0.2, 0.0))
        .with_scale(vec3(1.5, 0.8, 1.5));
    let mut game = Game::new(engine);
    let maze = game.build((
        DungeonConfig::new(16, 16).with_floors(3).with_seed(11),
        place,
    ));
    for id in (0..game.get::<Dungeon>(maze).doors().len() as u32).step_by(2) {
        game.send(maze, DungeonAction::OpenDoor(DoorId(id)));
    }
    agree(game, maze);
}

fn in_an_endless_maze(engine: Engine) {
    let mut game = Game::new(engine);
    game.spawn((
        Explorer,
        Transform::from_translation(chest(Cell::default())),
    ));
    let maze = game.build(EndlessMaze::new(4));
    game.send(maze, MazeEdit::Open(Cell::new(-1, -1, 0), Direction::East));
    agree(game, maze);
}

fn among_gates_and_tall_rooms(engine: Engine) {
    for roof in [false, true] {
        let mut game = Game::new(engine);
        let maze = game.build((gatehouse(), MazeLayout::default().with_roof(roof)));
        if roof {
            game.send(maze, DungeonAction::OpenDoor(DoorId(1)));
            game.frames(2);
        }
        // Bars stop a cast, as they stop a body.
        for (entity, door) in game.all::<Door>() {
            if door.kind == DoorKind::Window {
                game.world_mut().despawn(entity);
            }
        }
        agree(game, maze);
    }
}

/// Pairs from all over a level and round it, and more of them near its doors and ways up.
fn pairs(maze: MazeView, place: Transform) -> Vec<[Vec3; 2]> {
    let (grid, layout, mut dice) = (maze.passages(), maze.layout(), Dice(9));
    let size = grid.bounds().unwrap_or(MazeSize::new(8, 8, 1));
    let shift = if grid.bounds().is_some() { 0 } else { 4 };
    let all: Vec<Cell> = size
        .cells()
        .map(|it| Cell::new(it.col - shift, it.row - shift, it.floor))
        .collect();
    let has_door = |cell, side| {
        maze.dungeon()
            .is_some_and(|it| it.door_at(cell, side).is_some())
    };
    let is_special = |&cell: &Cell| {
        let mut sides = grid.open_sides(cell).iter();
        sides.any(|it| it.is_vertical() || has_door(cell, it) || !grid.contains(cell.neighbor(it)))
    };
    let special: Vec<Cell> = all
        .iter()
        .copied()
        .filter(is_special)
        .chain([all[0]])
        .collect();
    let (cell, floor) = (layout.cell_size, layout.floor_height);
    let to_world = |point| place * point;
    let pair = |nth: usize| {
        let middle =
            layout.cell_center(dice.pick([&all, &special][nth % 2])) + Vec3::Y * floor / 2.0;
        let mut within = |reach: Vec3| Vec3::from(reach.to_array().map(|it| dice.real(-it, it)));
        let from = middle + within(vec3(cell, floor, cell) * [0.5, 0.5, 1.2][nth % 3]);
        let reach = [
            vec3(2.0, 0.5, 2.0),
            vec3(3.0, 4.0, 3.0),
            vec3(5.0, 1.0, 5.0),
            vec3(12.0, 0.0, 2.0),
            vec3(9.0, 5.0, 9.0),
        ];
        [from, from + within(reach[nth % 5])].map(to_world)
    };
    (0..PAIRS).map(pair).collect()
}

fn agree(mut game: Game, maze: Entity) {
    game.frames(4);
    let place = *game.get::<Transform>(maze);
    let pairs = game.view(maze, move |maze| pairs(maze, place));
    let asked = pairs.clone();
    let answers: Vec<_> = game.view(maze, move |maze| {
        let answer = |&[from, to]: &[Vec3; 2]| {
            let (way, length) = Dir3::new_and_length(to - from).unwrap();
            (
                maze.sees(from, to),
                maze.cast_ray(Ray3d::new(from, way), length),
            )
        };
        asked.iter().map(answer).collect()
    });
    let clear = answers.iter().filter(|(sees, _)| *sees).count();
    assert!(
        (PAIRS / 4..PAIRS * 3 / 4).contains(&clear),
        "{clear} see each other"
    );
    // Each line, and whether it should be blocked.
    let mut claims = Vec::new();
    for (&[from, to], &(sees, hit)) in pairs.iter().zip(&answers) {
        claims.push(([from, to], !sees));
        let way = (to - from).normalize();
        match hit {
            None => claims.push(([from, to], false)),
            Some(hit) if hit.distance < 0.02 => claims.push(([from, from + way * 0.03], true)),
            Some(hit) => {
                claims.push(([from, hit.point - way * 0.005], false));
                claims.push((
                    [hit.point, hit.point + way].map(|it| it - way * 0.005),
                    true,
                ));
                // Just over the surface, a line along it is clear.
                let (over, along) = (hit.point + hit.normal * 0.002, way.reject_from(*hit.normal));
                if let Some(along) = along.try_normalize() {
                    claims.push(([over, over - along * 0.008], false));
                }
            }
        }
    }
    let count = claims.len();
    let mut blocked = game
        .blocked(claims.iter().map(|claim| claim.0).collect())
        .into_iter();
    claims.retain(|claim| blocked.next() != Some(claim.1));
    assert!(
        claims.len() * 100 < count,
        "{} of {count} differ: {:?}",
        claims.len(),
        &claims[..5]
    );
    // A line grazes if the engine changes its answer within a centimetre of it.
    let shifts = (0..27).filter_map(|it| {
        (IVec3::new(it % 3, it / 3 % 3, it / 9) - 1)
            .as_vec3()
            .try_normalize()
    });
    let shifts: Vec<Vec3> = shifts.flat_map(|it| [it * 0.01, it * 0.003]).collect();
    let nearby = claims
        .iter()
        .flat_map(|(line, _)| shifts.iter().map(|&it| line.map(|end| end + it)));
    let nearby = game.blocked(nearby.collect());
    for ((line, blocked), nearby) in claims.iter().zip(nearby.chunks(shifts.len())) {
        assert!(
            nearby.contains(blocked),
            "{line:?} should be blocked: {blocked}"
        );
    }
}

#[test]
fn a_view_is_measured_in_the_world() {
    let mut room = Maze::new(MazeSize::new(9, 9, 1)).unwrap();
    let hall = Dungeon::builder().with_room("hall", Cell::default(), Cell::new(8, 8, 0));
    hall.carve(&mut room).unwrap();
    // Columns now run to the north and are 6 m wide, and rows run to the east.
    let place = Transform::from_xyz(5.0, 1.0, 2.0)
        .with_rotation(Quat::from_rotation_y(TAU / 4.0))
        .with_scale(vec3(2.0, 1.0, 1.0));
    let mut game = Game::new(Engine::None);
    let maze = game.build((room, place));
    let [north, east] = game.view(maze, |maze| {
        let eye = maze.cell_center(Cell::new(4, 4, 0)) + Vec3::Y;
        [Vec3::NEG_Z, Vec3::X].map(|forward| maze.cells_in_view(eye, forward, 0.1, 10.0))
    });
    assert_eq!(north, [4, 5, 6].map(|col| Cell::new(col, 4, 0)));
    assert_eq!(east, [4, 5, 6, 7].map(|row| Cell::new(4, row, 0)));
}
