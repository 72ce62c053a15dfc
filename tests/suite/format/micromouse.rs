use bevy_maze::{
    format::{Format, Level, WriteOptions},
    generate::MazeConfig,
};

use super::{cell, ends, fault, read, written};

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
    let stats = level.maze.stats();
    assert_eq!(
        (stats.regions, stats.loops, stats.route_steps),
        (2, 1, Some(2))
    );
    assert_eq!(
        ends(&level.maze),
        (cell(0, 2), vec![cell(0, 0), cell(1, 0)])
    );
    assert_eq!(written(&level, Format::Micromouse), CONTEST);
}

#[test]
fn narrow_cells_between_plus_signs_are_the_same_maze() {
    let plus = "+--+--+--+\n|G   g|  |\n+  +  +--+\n|        |\n+  +--+  +\n| S|     |\n+--+--+--+";
    assert_eq!(read(plus).maze, read(CONTEST).maze);
}

#[test]
fn a_maze_with_no_marks_runs_from_corner_to_corner() {
    let maze = read(CONTEST.replace(['S', 'G'], " ")).maze;
    assert_eq!(ends(&maze), (cell(0, 0), vec![cell(2, 2)]));
}

#[test]
fn a_slip_is_refused_at_its_place() {
    for (from, to, place) in [
        ("o---o---o---o\n| G", "o---o-?-o---o\n| G", (1, 7)),
        ("o   o---o   o", "o   o-- o   o", (5, 8)),
        ("o   o---o   o", "o   o---    o", (5, 9)),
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
    for format in [Format::Micromouse, Format::MovingAi, Format::Ros] {
        let mut file = Vec::new();
        let error = level.write(&mut file, format, &WriteOptions::default());
        assert!(error.unwrap_err().to_string().contains("2 floors"));
        assert!(file.is_empty());
    }
}
