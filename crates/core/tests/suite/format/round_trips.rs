//! Any maze that can be built comes back from each format that reads.

use bevy_maze_core::{
    dungeon::SpawnRule,
    format::{Format, Level, WriteOptions},
    generate::{Ends, MazeConfig},
    grid::{Direction, Maze, MazeSize},
};

use super::{dungeon, ends, graph, try_read};
use crate::dice::Dice;
use crate::squares::Squares;

/// A generated maze, then edited at random: gaps, walls, rock, and ends anywhere.
fn any_maze(seed: u64) -> Maze {
    let mut dice = Dice(seed);
    let [cols, rows, floors] = [7, 7, 5].map(|most| 1 + dice.below(most) as u32);
    let size = MazeSize::new(cols, rows, floors.saturating_sub(2).max(1));
    let config = MazeConfig::default().with_size(size).with_seed(seed);
    let config = config.with_ends([Ends::Corners, Ends::Longest][dice.below(2)]);
    let mut maze = config
        .with_sparseness(dice.below(3) as f32 / 3.0)
        .generate()
        .unwrap();
    for _ in 0..dice.below(2) * dice.below(8) {
        let [cell, other] = [(); 2].map(|()| dice.cell(size));
        let side = Direction::ALL[dice.below(6)];
        // An edit that the maze refuses is simply not made.
        let _ = match dice.below(6) {
            0 | 1 => maze.open(cell, side),
            2 => maze.close(cell, side),
            3 => maze.fill(cell),
            4 => maze.set_entrance(cell),
            _ => maze.set_exits([cell, other]),
        };
    }
    maze
}

#[track_caller]
pub fn assert_comes_back(level: &Level, format: Format) {
    let mut file = Vec::new();
    let report = level.write(&mut file, format, &WriteOptions::default().with_scale(2));
    let maze = level.squares();
    let back = try_read(&file).unwrap_or_else(|error| panic!("{format}: {error}\n{maze}"));
    assert!(
        graph(back.squares()) == graph(maze),
        "{format}\n{maze}\nbecame\n{}",
        back.squares().clone()
    );
    let is_mark = |note: &String| note.starts_with("the mark") || note.starts_with("the start");
    if !report.unwrap().left_out.iter().any(is_mark) {
        assert_eq!(ends(back.squares()), ends(maze), "{format}\n{maze}");
    }
}

#[test]
fn text_png_and_tiled_keep_the_graph_and_the_ends() {
    for seed in 0..3000 {
        let level = any_maze(seed).into();
        assert_comes_back(&level, Format::Text);
        if seed < 600 {
            assert_comes_back(&level, Format::Png);
            assert_comes_back(&level, Format::Tmj);
        }
    }
}

#[test]
fn micromouse_keeps_a_flat_enclosed_maze_without_rock() {
    let fits = |maze: &Maze| maze.stats().open_cells == maze.size().cell_count();
    let mazes = (0..1000)
        .map(any_maze)
        .filter(|m| m.size().floors == 1 && fits(m));
    let count = mazes.map(|mut maze| {
        for (cell, side) in Vec::from_iter(maze.gaps()) {
            maze.close(cell, side).unwrap();
        }
        assert_comes_back(&maze.clone().into(), Format::Micromouse);
        assert_comes_back(&maze.into(), Format::Num);
    });
    assert!(count.count() > 100);
}

#[test]
fn json_keeps_everything() {
    let mazes = (0..300).map(|seed| any_maze(seed).into());
    for level in mazes.chain((0..20).map(|seed| dungeon(1 + seed as u32 % 3, seed))) {
        let back = super::read(super::written(&level, Format::Json));
        assert_eq!(
            (back.squares().clone(), back.dungeon),
            (level.squares().clone(), level.dungeon)
        );
    }
}

#[test]
fn drawings_of_dungeons_keep_the_graph_and_the_ends() {
    for seed in 0..30 {
        let level = dungeon(1 + seed as u32 % 3, seed);
        assert_comes_back(&level, Format::Text);
        assert_comes_back(&level, Format::Png);
    }
}

#[test]
fn a_map_of_tiles_comes_back_the_same_size() {
    let mut dice = Dice(1);
    for _ in 0..300 {
        let (width, height) = (1 + dice.below(7), 1 + dice.below(7));
        let mut map = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
        let way = dice.below(width * height);
        for at in 0..width * height {
            map.push(if at == way || dice.below(2) == 0 {
                '.'
            } else {
                '@'
            });
            map.extend((at % width == width - 1).then_some('\n'));
        }
        let level = super::read(&map);
        assert_eq!(super::written(&level, Format::MovingAi), map);
        assert_comes_back(&level, Format::Text);
        assert_comes_back(&level, Format::Png);
    }
}

#[test]
fn a_drawing_names_what_it_does_not_give_back() {
    let left_out = |level: &Level, format| {
        let report = level.write(Vec::new(), format, &WriteOptions::default());
        report.unwrap().left_out
    };
    let mut level = dungeon(1, 3);
    let rooms = "the rooms and locks, which json keeps";
    for format in [Format::Text, Format::Png, Format::MovingAi, Format::Ros] {
        assert_eq!(left_out(&level, format), [rooms]);
    }
    assert_eq!(
        left_out(&level, Format::Micromouse),
        ["which cells are solid: they are drawn walled in", rooms]
    );
    level = dungeon(2, 3);
    level.spawns = SpawnRule::new("coin", 1).into();
    level.layout = Some(Default::default());
    assert_eq!(
        left_out(&level, Format::Text),
        [
            "the rooms and locks, the shape of the stairs, the spawn rules, the layout, which json keeps"
        ]
    );
    assert!(left_out(&level, Format::Json).is_empty());
    assert!(left_out(&super::read(super::DRAWING), Format::Text).is_empty());
}
