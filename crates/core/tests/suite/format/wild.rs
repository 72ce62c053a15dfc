//! Other people's drawings: their conventions, and the errors for those that are ambiguous.

use bevy_maze_core::{
    format::{Format, Level, ReadOptions, Shade, Symbols},
    grid::{MazeErrorKind, Passages},
};

use super::{DRAWING, cell, ends, fault, read, refusal, try_read};
use crate::squares::Squares;

/// Columns, rows and steps.
fn shape(level: &Level) -> (u32, u32, Option<usize>) {
    let stats = level.squares().stats();
    (stats.cols, stats.rows, stats.route_steps)
}

#[track_caller]
fn read_with(text: &str, options: ReadOptions) -> Level {
    Level::read(text.as_bytes(), &options).unwrap()
}

#[track_caller]
fn quiet(level: Level) -> Level {
    assert_eq!(level.warnings, [""; 0]);
    level
}

#[track_caller]
fn refused(text: &str, words: &[&str]) {
    let error = refusal(text);
    assert!(
        words.iter().all(|word| error.contains(word)),
        "{error} for\n{text}"
    );
}

fn digits(wall: &str, way: &str) -> String {
    let row = |line: &str| {
        Vec::from_iter(line.chars().map(|c| if c == '#' { wall } else { way })).join(",") + "\n"
    };
    DRAWING.lines().map(row).collect()
}

#[test]
fn pacman_runs_to_its_one_dot_and_ghosts_are_no_exits() {
    let search = quiet(read("%%%%%%%\n%. % P%\n%     %\n%%%%%%%"));
    assert_eq!(ends(search.squares()), (cell(5, 1), vec![cell(1, 1)]));
    let classic = "%%%%%%%\n%o.G.P%\n%.%%%.%\n%.....%\n%%%%%%%";
    assert_ne!(quiet(read(classic)).squares().exits(), [cell(1, 0)]);
    assert_eq!(
        quiet(read_with(classic, ReadOptions::default().with_exit('G')))
            .squares()
            .clone()
            .exits(),
        [cell(1, 0)]
    );
}

#[test]
fn of_several_places_to_start_the_first_is_taken() {
    let lab = quiet(read("*******\n*P P G*\n*******"));
    assert_eq!(ends(lab.squares()), (cell(0, 0), vec![cell(2, 0)]));
    let map = |row| format!("MAP = [[1, 1, 1, 1, 1],\n [1, {row}, 1],\n [1, 1, 1, 1, 1]]");
    let either = quiet(read(map("C, C, C")));
    assert_eq!(
        ends(either.squares()),
        (cell(1, 1), vec![cell(2, 1), cell(3, 1)])
    );
    let fixed = quiet(read(map("'c', 'g', 'r'")));
    assert_eq!(
        ends(fixed.squares()),
        (cell(3, 1), vec![cell(1, 1), cell(2, 1)])
    );
}

#[test]
fn a_grid_with_no_frame_keeps_its_open_rows_and_columns() {
    for (text, expected) in [
        ("S# # \n     \n## #G\n", (5, 3, Some(6))),
        ("     \n S#G \n  #  \n", (5, 3, Some(4))),
        ("S #  \n  # G\n#    \n", (5, 3, Some(7))),
        ("S #\n  # G\n#\n", (5, 3, Some(7))),
        ("########\n\n########\n", (8, 3, Some(7))),
        ("SFFF\nFHFH\nFFFH\nHFFG\n", (4, 4, Some(6))),
        ("XOOO\nSOXO\nOXXE\n", (4, 3, Some(6))),
        ("S,,X\nX,,X\n,,\nX,X,G\n", (3, 4, Some(5))),
    ] {
        let level = read_with(text, ReadOptions::default());
        assert_eq!(shape(&level), expected, "{text}");
        quiet(level);
    }
}

#[test]
fn blank_edges_and_lines_that_could_be_ways_follow_a_rule_or_are_asked_about() {
    let spaces = ReadOptions::default().with_way(' ');
    let column = " S#\n ##\n  G\n";
    assert_eq!(shape(&quiet(read(column))), (3, 3, Some(5)));
    let columns = "  S#\n  ##\n   G\n";
    assert_eq!(shape(&read(columns)), (2, 3, None));
    assert_eq!(shape(&quiet(read_with(columns, spaces))), (4, 3, Some(5)));
    let row = "S# #\n\n ##G\n## #\n";
    refused(row, &["line 3", "open row", "--way"]);
    assert_eq!(shape(&quiet(read_with(row, spaces))), (4, 4, Some(5)));
    let framed = "######\n#S # #\n\n# # G#\n######\n";
    assert_eq!(read(framed).squares().size().rows, 4);
    assert_eq!(shape(&quiet(read_with(framed, spaces))), (6, 5, Some(5)));
    refused("S.#.\n..\n#..G\n", &["line 2", "has 2 tiles", "--way"]);
}

#[test]
fn the_frame_tells_which_number_is_the_wall() {
    let maze = read(DRAWING).squares().clone();
    assert_eq!(quiet(read(digits("0", "1"))).squares().clone(), maze);
    assert_eq!(quiet(read(digits("0", "255"))).squares().clone(), maze);
    let zeros = "0,".repeat(12) + "0\n";
    let padded: String = digits("1", "0")
        .lines()
        .map(|line| format!("0,{line},0\n"))
        .collect();
    assert_eq!(
        quiet(read(format!("{zeros}{padded}{zeros}")))
            .squares()
            .clone(),
        maze
    );

    let rat = "1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1\n";
    refused(rat, &["--wall 0"]);
    for options in [
        ReadOptions::default().with_wall('0'),
        ReadOptions::default().with_way('1'),
    ] {
        assert!(!read_with(rat, options).squares().is_solid(cell(0, 0)));
    }
    refused("1,1,1,1\n0,0,,0\n1,1,1,1", &["fields are empty"]);
    let marked = quiet(read("1,1,1,1,1\n1,3,0,2,1\n1,1,1,1,1"));
    assert_eq!(ends(marked.squares()), (cell(1, 0), vec![cell(0, 0)]));
}

#[test]
fn the_headings_of_a_table_are_no_tiles() {
    let (grid, maze) = (digits("1", "0"), read(DRAWING).squares().clone());
    let names = "0,1,2,3,4,5,6,7,8,9,10";
    let numbered: String = (grid.lines().enumerate())
        .map(|(y, line)| format!("{y},{line}\n"))
        .collect();
    for text in [
        format!("{names}\n{grid}"),
        format!(",{names}\n{numbered}"),
        format!("A,B,C,D,E,F,G,H,I,J,K\n{grid}"),
        format!("Cellar,,,\n,,,\n{grid},,,\n"),
        format!("7 11\n{}", grid.replace(',', " ")),
        format!("11 7\n{}", grid.replace(',', "")),
        format!("11 7\n{DRAWING}"),
        grid.replace(',', ",0;").replace('\n', ",0\n"),
        format!(
            "[[{}]]",
            grid.trim().replace(',', " ").replace('\n', "]\n [")
        ),
        format!("{{\"maze\": [[{}]]}}", grid.trim().replace('\n', "], [")),
    ] {
        assert_eq!(quiet(read(&text)).squares().clone(), maze, "{text}");
    }
    let placed = quiet(read(format!("11 7\n3 3\n9 1\n{}", grid.replace(',', " "))));
    assert_eq!(ends(placed.squares()), (cell(1, 1), vec![cell(4, 0)]));
}

#[test]
fn marks_beside_the_gaps_belong_in_them() {
    let level = quiet(read("   G\n### #\n#   #\n# ###\n S\n"));
    assert_eq!(ends(level.squares()), (cell(0, 0), vec![cell(1, 0)]));
    let lines = "     G\n +--+  +\n |     |\n +  +--+\n  S\n";
    assert_eq!(quiet(read(lines)).grid, level.grid);
}

#[test]
fn marks_on_the_ground_outside_lead_through_the_maze_and_a_sealed_start_is_warned_of() {
    let frame: String = DRAWING.lines().map(|line| format!(" {line} \n")).collect();
    let text = format!("S            \n{frame}            G\n");
    assert_eq!(shape(&quiet(read(text))).2, Some(22));
    assert!(read("#######\n#S# #G#\n#######").warnings[0].contains("(0, 0, 0) has no way out"));
    quiet(read(
        "S.....\n..#...\n.....#\n#.....\n...#..\n.#....\n....#G",
    ));
}

#[test]
fn a_solved_copy_is_skipped_and_another_maze_must_be_chosen() {
    let solved = DRAWING.replace("#   #   #", "#+++#+++#");
    let level = quiet(read(format!("The maze:\n{DRAWING}Solved:\n{solved}")));
    let two = format!("Cellar:\n{DRAWING}Attic:\n#####\n#S G#\n#####\n");
    refused(&two, &["line 10", "line 2", "--wall-layer"]);
    let attic = ReadOptions::default().with_wall_layer("attic".parse().unwrap());
    assert_eq!(shape(&read_with(&two, attic)), (2, 1, Some(1)));
    assert_eq!(level.grid, read(DRAWING).grid);
    let boxed = format!(
        "#########\n# Cellar #\n#########\n\n{DRAWING}\n###\nRoute: (0, 0), (1, 0), (1, 1)\n"
    );
    assert_eq!(quiet(read(boxed)).grid, level.grid);
}

#[test]
fn options_name_the_characters_and_go_before_the_usual_ones() {
    let text = "=======\n|?~~S!|\n=======";
    assert!(refusal(text).contains("--wall"));
    let options = ReadOptions::default().with_wall("=|".parse::<Symbols>().unwrap());
    let options = options.with_way('~').with_start('!').with_exit('?');
    assert_eq!(
        ends(&quiet(read_with(text, options)).squares().clone()),
        (cell(2, 0), vec![cell(0, 0)])
    );
    let lines = read_with(
        "+--+--+\n|? ~ !|\n+--+--+",
        options.with_wall(Symbols::default()),
    );
    assert_eq!(ends(lines.squares()), (cell(1, 0), vec![cell(0, 0)]));

    let clash = Level::read(text.as_bytes(), &options.with_exit('!')).unwrap_err();
    assert_eq!(clash.kind(), MazeErrorKind::Conflict);
    let absent = Level::read(DRAWING.as_bytes(), &ReadOptions::default().with_start('!'));
    assert!(absent.unwrap_err().to_string().contains("no \"!\""));
    let minus = ReadOptions::default()
        .with_wall("-1".parse::<Symbols>().unwrap())
        .with_way('1');
    assert_eq!(
        read_with(&digits("-1", "1"), minus).squares().clone(),
        read(DRAWING).squares().clone()
    );
    assert!("x".repeat(32).parse::<Symbols>().is_err());
}

#[test]
fn options_are_stored_as_before_unless_they_are_new() {
    let old = ReadOptions::default()
        .with_format(Format::Text)
        .with_tiles(true);
    assert_eq!(
        ron::to_string(&old).unwrap(),
        "(format:Some(text),tiles:true)"
    );
    let new = old
        .with_wall('█')
        .with_exit('?')
        .with_wall_shade(Shade::Light);
    assert!(ron::to_string(&new).unwrap().contains("wall:\"█\""));
    // As format 2 stored `old`.
    assert_eq!(postcard::from_bytes(&[1, 0, 1, 0, 0, 0, 0, 0]), Ok(old));
    for options in [old, new, new.with_wall_layer("Walls 0".parse().unwrap())] {
        assert_eq!(
            ron::from_str(&ron::to_string(&options).unwrap()),
            Ok(options)
        );
        assert_eq!(
            postcard::from_bytes(&postcard::to_allocvec(&options).unwrap()),
            Ok(options)
        );
    }
}

#[test]
fn a_refusal_names_the_real_cause() {
    for (file, cause) in [
        (&b""[..], "is empty"),
        (b"\xef\xbb\xbf \r\n\n", "is empty"),
        (
            b"<?xml version=\"1.0\"?>\n<map tilewidth=\"16\">",
            "cut short",
        ),
        (b"{\"layers\": [],\n\"tilewidth\": 16}", "the map's width"),
        (b"<?xml version=\"1.0\"?>\n<svg>", "svg"),
        (b"<?xml version=\"1.0\"?>\n<maze/>", "XML"),
        (b"PK\x03\x04", "CSV"),
        (b"\0\x01\x02\x03\x04\x05", "not text"),
        (
            b"Dear reader,\nthere is no maze here.\n...\n",
            "found no maze",
        ),
        (b"[[1,1,1],[1,0,1],[1,1", "cut short"),
        (b"1,1,1\n1,0\n1,1,1\n", "has 2 tiles"),
        ("┌─┬─┐\n│ │ │\n├─┼─┤\n".as_bytes(), "cut short"),
    ] {
        assert!(refusal(file).contains(cause), "{cause}: {}", refusal(file));
    }
    for (text, place) in [
        ("Title\n1, 1, 1\n1, 0, 1\n1, ?, 1\n1, 1, 1", (4, 4)),
        ("[[1, 1, 1, 1],\n [1, 0, wall, 1],\n [1, 1, 1, 1]]", (2, 9)),
        ("# # # # #\n# . ? . #\n# # # # #", (2, 5)),
        ("┌───┐\n│ ? │\n└───┘", (2, 3)),
        (" ___\n|_? |\n|___|", (2, 3)),
    ] {
        assert_eq!(fault(text), place, "{text}");
    }
}

#[test]
fn more_exits_or_gaps_than_the_limit_are_refused() {
    for row in ["G".repeat(600_000), "#.".repeat(600_000)] {
        assert_eq!(try_read(row).unwrap_err().kind(), MazeErrorKind::Limit);
    }
}

#[test]
fn obstacles_in_an_open_field_are_the_walls() {
    let fields = [
        (
            "0 1 0 0 0\n0 1 0 1 0\n0 0 0 1 0\n0 1 1 1 0\n0 0 0 1 0\n",
            '1',
        ),
        (
            "0,0,0,0,0\n0,0,0,1,0\n0,0,1,0,0\n0,0,1,0,0\n0,0,1,1,0\n",
            '1',
        ),
        (
            "0,0,1,0,0\n0,0,0,0,0\n0,0,0,1,0\n1,1,0,1,1\n0,0,0,0,0\n",
            '1',
        ),
        ("-------\n-@@@@@-\n-----@-\n-@@@-@-\n-@---@-\n", '@'),
    ];
    for (text, wall) in fields {
        let level = Level::read(text.as_bytes(), &ReadOptions::default()).unwrap();
        let maze = level.squares();
        let solid: Vec<bool> = maze
            .size()
            .cells()
            .map(|cell| maze.is_solid(cell))
            .collect();
        let tiles = text.chars().filter(|c| !", \n".contains(*c));
        assert_eq!(
            solid,
            tiles.map(|c| c == wall).collect::<Vec<_>>(),
            "{text}"
        );
        quiet(level);
    }
}

#[test]
fn what_is_usually_a_way_is_the_wall_beside_spaces() {
    let open_corners = format!("  {}  \n", &DRAWING[2..DRAWING.len() - 3])
        .replace("    #     #\n", "#   #     #\n");
    let expected = read(open_corners.replace('#', "X")).squares().clone();
    assert_eq!(
        read(open_corners.replace('\n', " \n")).squares().clone(),
        expected
    );
    for wall in ["0", "O", "o"] {
        assert_eq!(
            quiet(read(open_corners.replace('#', wall)))
                .squares()
                .clone(),
            expected,
            "{wall}"
        );
    }
}

#[test]
fn the_grid_of_a_json_file_is_told_from_its_other_lists() {
    let (grid, maze) = (
        format!("[[{}]]", digits("1", "0").trim().replace('\n', "],[")),
        read(DRAWING).squares().clone(),
    );
    let points = format!("[{}[1,0]]", "[1,1],[0,1],".repeat(20));
    let visited = format!("[{}[0,0,0,0,0,1]]", "[0,1,0,0,0,0],".repeat(20));
    for other in [&points, &visited] {
        let json = format!(r#"{{"rows": 7, "cols": 11, "seen": {other}, "maze": {grid}}}"#);
        assert_eq!(quiet(read(json)).squares().clone(), maze);
        assert_eq!(
            quiet(read(format!("seen = {other}\nmaze = {grid}\n")))
                .squares()
                .clone(),
            maze
        );
    }
    let unnamed = format!(r#"{{"a": {visited}, "b": {grid}}}"#);
    refused(&unnamed, &["--wall-layer"]);
    assert_eq!(
        read_with(
            &unnamed,
            ReadOptions::default().with_wall_layer("b".parse().unwrap())
        )
        .squares()
        .clone(),
        maze
    );

    for fields in [
        r#""start": [3, 3], "end": [1, 9]"#,
        r#""startPos": {"x": 3, "y": 3}, "goal": {"x": 9, "y": 1}"#,
    ] {
        let level = quiet(read(format!(r#"{{{fields}, "grid": {grid}}}"#)));
        assert_eq!(ends(level.squares()), (cell(1, 1), vec![cell(4, 0)]));
    }
    refused(
        &format!(r#"{{"start": [1, 3], "end": [5, 1], "grid": {grid}}}"#),
        &["order is ambiguous", "--wall"],
    );
    let objects = grid
        .replace('1', "\n{\"wall\": true}")
        .replace('0', "\n{\"wall\": false}");
    refused(&objects, &["objects", "--wall"]);
    refused(
        &format!(r#"{{"cells": {objects}}}"#),
        &["objects", "--wall"],
    );
}

#[test]
fn a_table_with_a_row_for_each_cell_reads_in_any_convention() {
    use bevy_maze_core::grid::Direction::{East, North, South, West};
    let maze = read(DRAWING).squares().clone();
    let table = |header: &str, place: fn(i32, i32) -> String, open: bool| {
        let row = |at: bevy_maze_core::grid::Cell| {
            let [e, w, n, s] =
                [East, West, North, South].map(|side| u8::from(maze.is_open(at, side) == open));
            format!("{},{e},{w},{n},{s}\r\n", place(at.col, at.row))
        };
        format!(
            "{header}\r\n{}",
            String::from_iter(maze.size().cells().map(row))
        )
    };
    let pyamaze = table(
        "  cell  ,E,W,N,S",
        |col, row| format!("\"({}, {})\"", row + 1, col + 1),
        true,
    );
    let walls = table(
        "My maze\nx,y,right,left,top,bottom",
        |col, row| format!("{col},{}", 2 - row),
        false,
    );
    for text in [&pyamaze, &walls, &walls.replace(',', ";")] {
        assert_eq!(quiet(read(text)).squares().clone(), maze, "{text}");
    }
    refused(&pyamaze[..pyamaze.len() - 18], &["each cell once"]);
    refused(&pyamaze.replacen("\",1,", "\",n/a,", 1), &["(1, 1)", "n/a"]);
}

#[test]
fn csv_may_quote_its_fields() {
    for (wall, way) in [("\"1\"", "\"0\""), ("\"1,0\"", "\"0,0\"")] {
        let text = format!("\"Cellar, north\",,\n\n{}", digits(wall, way));
        assert_eq!(quiet(read(&text)).grid, read(DRAWING).grid, "{text}");
    }
}
