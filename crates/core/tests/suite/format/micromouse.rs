use bevy_maze_core::{
    format::{Format, Level, WriteOptions},
    generate::MazeConfig,
};

use super::{cell, ends, fault, read, written};
use crate::squares::Squares;

const CONTEST: &str = "\
o---o---o---o
| G   G |   |
o   o   o---o
|           |
o   o---o   o
| S |       |
o---o---o---o
";

#[test]
fn a_contest_maze_keeps_its_loop_its_sealed_cell_and_its_goals() {
    let level = read(CONTEST);
    let stats = level.squares().stats();
    assert_eq!(
        (stats.regions, stats.loops, stats.route_steps),
        (2, 1, Some(2))
    );
    assert_eq!(
        ends(level.squares()),
        (cell(0, 2), vec![cell(0, 0), cell(1, 0)])
    );
    assert_eq!(written(&level, Format::Micromouse), CONTEST);
}

#[test]
fn narrow_cells_between_plus_signs_are_the_same_maze() {
    let plus = "+--+--+--+\n|G   g|  |\n+  +  +--+\n|        |\n+  +--+  +\n| S|     |\n+--+--+--+";
    assert_eq!(read(plus).grid, read(CONTEST).grid);
}

#[test]
fn an_enclosed_maze_with_no_marks_runs_from_the_south_west_to_the_middle() {
    let bare = CONTEST.replace(['S', 'G'], " ");
    assert_eq!(
        ends(&read(&bare).squares().clone()),
        (cell(0, 2), vec![cell(1, 1)])
    );
    assert_eq!(
        ends(&read(CONTEST.replace('S', " ")).squares().clone()),
        ends(&read(CONTEST).squares().clone())
    );
    let gaps = bare.replace("|           |", "             ");
    assert_eq!(
        ends(&read(gaps).squares().clone()),
        (cell(0, 1), vec![cell(2, 1)])
    );
    let four = read(written(&square(4), Format::Micromouse).replace(['S', 'G'], " "));
    assert_eq!(
        four.squares().exits(),
        [cell(1, 1), cell(2, 1), cell(1, 2), cell(2, 2)]
    );
}

fn square(side: u32) -> Level {
    MazeConfig::new(side, side)
        .with_seed(1)
        .generate()
        .unwrap()
        .into()
}

/// [`CONTEST`], column by column from the south-west: north 1, east 2, south 4, west 8.
const WALLS: [u8; 9] = [14, 8, 9, 13, 4, 3, 6, 3, 15];

fn num() -> String {
    let line = |(at, walls): (usize, &u8)| {
        let [north, east, south, west] = [0, 1, 2, 3].map(|side| walls >> side & 1);
        format!("{} {} {north} {east} {south} {west}\n", at / 3, at % 3)
    };
    WALLS.iter().enumerate().map(line).collect()
}

#[test]
fn num_and_maz_list_the_same_walls_from_the_south_west() {
    let level = read(CONTEST.replace(['S', 'G'], " "));
    let shuffled: Vec<_> = num().lines().rev().map(String::from).collect();
    let noted = WALLS.map(|walls| walls | 0x10);
    for file in [
        num().as_bytes(),
        shuffled.join("\r\n").as_bytes(),
        &WALLS,
        &noted,
    ] {
        let back = read(file);
        assert_eq!(
            (back.squares().clone(), back.warnings),
            (level.squares().clone(), vec![])
        );
    }
    assert_eq!(written(&level, Format::Num), num());
    assert_eq!(written(&level, Format::Maz).as_bytes(), WALLS);
    let six_wide = read("1 1 1 1 1 1\n1 0 0 0 0 1\n1 1 1 1 1 1\n");
    assert_eq!(six_wide.squares().size().cols, 6);
}

#[test]
fn a_list_of_walls_that_is_broken_is_refused_and_a_disputed_wall_stands() {
    assert_eq!(fault(num().replace("2 1 1 1 0 0", "2 1 1 x 0 0")), (8, 7));
    assert_eq!(fault(num().replace("2 2 1 1 1 1\n", "")), (8, 1));
    assert_eq!(fault(num() + "2 2 1 1 1 1"), (10, 1));
    let disputed = read(num().replace("2 2 1 1 1 1", "2 2 1 1 0 1"));
    assert_eq!(disputed.grid, read(num()).grid);
    assert!(super::refusal(&num()[..72]).contains("cut short"));
}

#[test]
fn what_is_written_is_enclosed() {
    let level = square(5);
    assert_eq!(level.squares().gaps().count(), 2);
    for format in [Format::Micromouse, Format::Num, Format::Maz] {
        let mut file = Vec::new();
        let report = level.write(&mut file, format, &WriteOptions::default());
        assert!(report.unwrap().left_out[0].contains("enclosed"));
        let back = read(file).squares().clone();
        assert_eq!((back.gaps().count(), back.stats().passages), (0, 24));
    }
}

#[test]
fn a_slip_is_refused_at_its_place() {
    for (from, to, place) in [
        ("o---o---o---o\n| G", "o---o-?-o---o\n| G", (1, 7)),
        ("o   o---o   o", "o   o-- o   o", (5, 8)),
        ("o   o---o   o", "o   o---?   o", (5, 9)),
        ("|           |", "|  |        |", (4, 4)),
        ("|           |", "|     S     |", (6, 3)),
        ("|           |", "|SG         |", (4, 3)),
        ("|           |", "|           ||", (4, 14)),
        ("|\no---o---o---o\n", "|\no---o--", (7, 8)),
        ("|\no---o---o---o\n", "|\n", (6, 1)),
    ] {
        assert_eq!(fault(CONTEST.replace(from, to)), place, "{to}");
    }
}

#[test]
fn formats_of_one_floor_refuse_more_before_they_write() {
    let level = Level::from(MazeConfig::new(3, 3).with_floors(2).generate().unwrap());
    for format in [
        Format::Micromouse,
        Format::Num,
        Format::Maz,
        Format::MovingAi,
        Format::Ros,
    ] {
        let mut file = Vec::new();
        let error = level.write(&mut file, format, &WriteOptions::default());
        assert!(error.unwrap_err().to_string().contains("2 floors"));
        assert!(file.is_empty());
    }
}
