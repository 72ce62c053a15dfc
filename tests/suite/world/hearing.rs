//! How loud a sound is, judged by distances that are worked out by hand.

use bevy::prelude::*;
use bevy_maze::prelude::*;

use super::game::{Engine, Game, chest};

fn at(col: i32, row: i32) -> Cell {
    Cell::new(col, row, 0)
}

/// A hall of 5×5 cells, and east of its first row a door and a corridor that turns back along the hall.
fn hall(window: bool) -> (Maze, Dungeon) {
    let mut maze = Maze::new(MazeSize::new(7, 5, 1)).unwrap();
    let mut builder = Dungeon::builder()
        .with_room("hall", at(0, 0), at(4, 4))
        .with_door(at(4, 0), Direction::East);
    if window {
        builder = builder.with_gate(at(4, 4), Direction::East, DoorKind::Window);
    }
    (0..4).for_each(|row| maze.open(at(5, row), Direction::South).unwrap());
    builder.carve(&mut maze).unwrap();
    let dungeon = builder.build_unproven(&maze).unwrap();
    (maze, dungeon)
}

/// The metres that a sound has travelled to each place.
fn travelled<const N: usize>(game: &mut Game, maze: Entity, from: Vec3, to: [Vec3; N]) -> [f32; N] {
    game.view(maze, move |view| {
        let field = view.sound_field(from, Sound::new(100.0));
        to.map(|it| (100.0 * (1.0 - field.loudness_at(it))).round())
    })
}

#[test]
fn a_sound_goes_straight_across_a_room_round_walls_and_is_muffled_by_a_closed_door() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(hall(false));
    let (source, places) = (
        chest(at(4, 4)),
        [at(4, 4), at(0, 1), at(5, 4), at(6, 4)].map(chest),
    );
    // To the door it is 12.1 m, and as far back behind the wall.
    assert_eq!(
        travelled(&mut game, maze, source, places),
        [0.0, 15.0, 37.0, 100.0]
    );
    game.send(maze, DungeonAction::OpenDoor(DoorId(0)));
    game.frames(2);
    assert_eq!(
        travelled(&mut game, maze, source, places),
        [0.0, 15.0, 24.0, 100.0]
    );
    let heard = game.view(maze, move |view| {
        [5.0, 100.0].map(|it| {
            view.sound_field(source, Sound::new(it))
                .heard_from(chest(at(5, 0)))
        })
    });
    assert_eq!(heard, [None, Some(Vec3::new(15.0, 0.85, 1.5))]);

    game.send(maze, MazeEdit::Open(at(4, 4), Direction::East));
    game.frames(2);
    assert_eq!(travelled(&mut game, maze, source, [places[2]]), [3.0]);
    let barred = game.build((hall(true), Transform::from_scale(Vec3::splat(2.0))));
    assert_eq!(
        travelled(&mut game, barred, 2.0 * source, [2.0 * places[2]]),
        [6.0]
    );
}

#[test]
fn in_any_maze_a_sound_travels_about_as_far_as_a_walker() {
    let mut game = Game::new(Engine::None);
    let mazes = [
        game.build(MazeConfig::new(6, 6).with_floors(2).with_seed(1)),
        game.build(
            MazeConfig::new(6, 6)
                .with_floors(2)
                .with_stairs(true)
                .with_seed(2),
        ),
        game.build(
            TilingConfig::default()
                .with_tiling(Tiling::Hex)
                .with_size(MazeSize::new(6, 6, 1))
                .with_seed(3),
        ),
    ];
    for maze in mazes {
        let worst = game.view(maze, |view| {
            let (grid, middle) = (view.passages(), |cell| {
                view.cell_center(cell) + Vec3::Y * 0.9
            });
            let (field, mut ratios) = (
                view.sound_field(middle(at(0, 0)), Sound::new(1000.0)),
                Vec::new(),
            );
            for cell in grid
                .bounds()
                .unwrap()
                .cells()
                .skip(1)
                .filter(|&it| grid.stairs_at(it).is_none())
            {
                let route = Search::new(grid).breadth_first(at(0, 0), &[cell]).unwrap();
                let walked: f32 = route
                    .cells()
                    .windows(2)
                    .map(|it| middle(it[0]).distance(middle(it[1])))
                    .sum();
                ratios.push(1000.0 * (1.0 - field.loudness_at(middle(cell))) / walked);
            }
            ratios.into_iter().find(|it| !(0.6..1.01).contains(it))
        });
        assert_eq!(worst, None);
    }
}

#[test]
fn no_range_or_place_makes_hearing_panic_or_hang() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(EndlessMaze::new(1));
    let here = chest(at(0, 0));
    let loudness = game.view(maze, move |view| {
        let odd = [0.0, -1.0, f32::NAN].map(|it| view.loudness(here, here, Sound::new(it)));
        let lost = [Vec3::NAN, Vec3::MAX, Vec3::Y * 90.0].map(|it| {
            view.loudness(it, here, Sound::new(9.0)) + view.loudness(here, it, Sound::new(9.0))
        });
        (
            odd,
            lost,
            view.loudness(here, chest(at(3, 3)), Sound::new(f32::INFINITY)),
        )
    });
    assert_eq!(loudness, ([0.0; 3], [0.0; 3], 1.0));
}
