use bevy_maze_core::{
    format::{Format, Level, ReadOptions, Reading, WriteOptions},
    generate::MazeConfig,
    grid::{Cell, Direction, Maze, MazeSize, Passages},
};

use super::{DRAWING, bytes, cell, dungeon, ends, fault, graph, read, refusal, written};
use crate::squares::Squares;

const TWO_FLOORS: &str = "#####\n   <#\n#####\n\n#####\n#G#>#\n#####\n";

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn a_drawing_on_the_lattice_gives_cells_with_thin_walls() {
    let level = read(DRAWING);
    let stats = level.squares().stats();
    assert_eq!(level.reading, Some(Reading::Lattice));
    assert_eq!(
        (stats.cols, stats.rows, stats.regions, stats.loops),
        (5, 3, 1, 1)
    );
    assert_eq!(ends(level.squares()), (cell(0, 0), vec![cell(4, 2)]));
    assert_eq!(stats.route_steps, Some(10));
    assert_eq!(format!("{}\n", level.squares().clone()), DRAWING);
}

#[test]
fn every_character_printed_is_the_side_or_cell_at_its_place() {
    // Wider than the stretch that is drawn at once.
    let config = MazeConfig::new(4100, 3).with_floors(3).with_vertical(1.0);
    let maze = config.with_sparseness(0.3).with_seed(4).generate().unwrap();
    let text = maze.to_string();
    let floors: Vec<Vec<&[u8]>> = (text.split("\n\n"))
        .map(|floor| floor.lines().map(str::as_bytes).collect())
        .collect();
    assert!(
        floors
            .iter()
            .all(|f| f.len() == 7 && f.iter().all(|line| line.len() == 8201))
    );
    for cell in maze.size().cells() {
        let (x, y) = (2 * cell.col as usize + 1, 2 * cell.row as usize + 1);
        let lines = &floors[cell.floor as usize];
        let open = |side| maze.is_open(cell, side);
        let sides = [
            lines[y - 1][x],
            lines[y][x + 1],
            lines[y + 1][x],
            lines[y][x - 1],
        ];
        assert_eq!(
            sides,
            Direction::HORIZONTAL.map(|s| if open(s) { b' ' } else { b'#' })
        );
        let center = match (open(Direction::Up), open(Direction::Down)) {
            _ if maze.is_solid(cell) => b'#',
            (true, true) => b'%',
            (true, false) => b'<',
            (false, true) => b'>',
            (false, false) => b' ',
        };
        assert_eq!([lines[y][x], lines[y - 1][x - 1]], [center, b'#'], "{cell}");
    }
}

#[test]
fn what_editors_do_to_a_file_changes_nothing() {
    let marked = "#######\n#S  # #\n### # #\n#    G#\n#######\n";
    let tiles = "######\n#S # #\n##  G#\n######\n";
    let mouse = "o---o---o\n| S     |\no---o   o\n  G     |\no---o---o\n";
    let map = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
    for text in [
        DRAWING,
        TWO_FLOORS,
        marked,
        tiles,
        mouse,
        map,
        "###\n   \n###\n",
    ] {
        let expected = read(text).squares().clone();
        for untidy in [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\n\n"),
            text.trim_end().into(),
            text.to_lowercase(),
            text.replace('#', "█"),
            text.replace('#', "*"),
            each_line(text, |line| line.trim_end().into()),
            each_line(text, |line| format!("{line}  \t")),
            each_line(text, |line| format!("   {line}")),
            each_line(text, |line| format!("\t{line}")),
            format!("\n\n{text}\n  \n"),
            format!("Level 1: the cellar\n{text}"),
            format!("# Keep\n======\n\n{text}"),
            format!("#### Level one ####\n(draft)\n{text}"),
            format!("```\n{text}```\nThe end\n"),
            format!("(draft)\nSPEED\n{text}"),
        ] {
            assert_eq!(read(&untidy).squares().clone(), expected, "{untidy}");
        }
    }
}

#[test]
fn an_empty_line_within_a_floor_starts_no_other() {
    for text in [DRAWING, TWO_FLOORS] {
        for (at, _) in text.match_indices('\n') {
            let spaced = format!("{}\n{}", &text[..at], &text[at..]);
            assert_eq!(read(&spaced).grid, read(text).grid, "{spaced}");
        }
    }
}

#[test]
fn a_row_that_is_open_from_gap_to_gap_is_not_lost() {
    let level = read("#####\n#   #\n### #\n\n# ###\n#   #\n#####\n");
    assert_eq!(level.squares().size(), MazeSize::new(2, 3, 1));
    assert_eq!(ends(level.squares()), (cell(0, 1), vec![cell(1, 1)]));
    let corridor = MazeConfig::new(3, 1).generate().unwrap();
    assert_eq!(corridor.to_string(), "#######\n       \n#######");
}

#[test]
fn floors_whose_outer_walls_are_mostly_gaps_stay_floors() {
    let maze = read("#####\n#<#S#\n# # #\n\n# # #\n#> G#\n#####")
        .squares()
        .clone();
    assert_eq!(maze.size(), MazeSize::new(2, 1, 2));
}

#[test]
fn ends_come_from_marks_then_gaps_then_corners() {
    for (text, start, exits) in [
        ("# #####\n#g s e \n#######", (1, 0), vec![(0, 0), (2, 0)]),
        ("##### #\n      #\n### ###", (2, 0), vec![(0, 0), (1, 0)]),
        ("#######\n   S  #\n#######", (1, 0), vec![(0, 0)]),
        ("#######\n G     \n#######", (2, 0), vec![(0, 0)]),
        ("###S###\nG     #\n#######", (1, 0), vec![(0, 0)]),
        ("### ###\n#     #\n#######", (1, 0), vec![(2, 0)]),
        ("#######\n#     #\n#######", (0, 0), vec![(2, 0)]),
        ("#######\n#    S#\n#######", (2, 0), vec![(0, 0)]),
        ("#######\n###   #\n#######", (1, 0), vec![(2, 0)]),
    ] {
        let level = read(text);
        let exits = exits.into_iter().map(|(col, row)| cell(col, row)).collect();
        assert_eq!(
            ends(level.squares()),
            (cell(start.0, start.1), exits),
            "{text}"
        );
    }
}

#[test]
fn a_drawing_off_the_lattice_gives_a_cell_for_each_tile() {
    let level = read("##  ##\n#    #\n# ## #\n#    #\n#  ###\n");
    assert_eq!(level.reading, Some(Reading::Tiles));
    assert_eq!(level.squares().size(), MazeSize::new(6, 5, 1));
    assert!(level.squares().is_solid(cell(2, 2)));
    // A wide opening is one gap, not a start beside an exit.
    assert_eq!(ends(level.squares()), (cell(2, 0), vec![cell(1, 4)]));
    assert_eq!(read("S..\n.#.\n..G").squares().stats().route_steps, Some(4));

    // A mark between two cells of the lattice names neither.
    assert_eq!(read("#####\n# S #\n#####").squares().entrance(), cell(2, 1));

    let options = ReadOptions::default().with_tiles(true);
    let forced = Level::read(DRAWING.as_bytes(), &options)
        .unwrap()
        .squares()
        .clone();
    assert_eq!(forced.size(), MazeSize::new(11, 7, 1));
    assert_eq!(forced.stats().route_steps, Some(22));
}

#[test]
fn a_deepmind_lab_level_has_doors_and_may_leave_out_walls() {
    let maze = read("*****\n*P  ****\n**H*  G*\n*  I   *\n********")
        .squares()
        .clone();
    assert_eq!(ends(&maze), (cell(1, 1), vec![cell(6, 2)]));
    assert!(maze.is_solid(cell(6, 0)));
    assert_eq!(
        (maze.stats().regions, maze.stats().route_steps),
        (1, Some(8))
    );
}

#[test]
fn sealed_regions_load_and_are_counted() {
    let stats = read("#######\n#S# #G#\n#######").squares().stats();
    assert_eq!((stats.regions, stats.route_steps), (3, None));
}

#[test]
fn what_is_unknown_or_ambiguous_is_refused_at_its_place() {
    for (text, place) in [
        ("title\n\n  █████\n  █ ? █\n  █████", (4, 5)),
        ("##?##\n#   #\n#####", (1, 3)),
        ("#####\n# X #\n#####", (2, 3)),
        ("#####\n#\t #\n#####", (2, 2)),
        ("#####\n#S s#\n#####", (2, 4)),
        ("#####\n#   ##\n#####", (2, 6)),
        ("#####\n#  >#\n#####", (2, 4)),
        ("#####\n#<  #\n#####\n\n#####\n#  >#\n#####", (2, 2)),
        ("#####\n#   #\n#the#\n#   #\n#####", (3, 2)),
    ] {
        assert_eq!(fault(text), place, "{text}");
    }
    assert_eq!(fault(b"###\n#\xff#\n###"), (2, 2));
    assert!(refusal("###\n###\n###").contains("all wall"));
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for text in [DRAWING, TWO_FLOORS] {
        for end in 0..text.len() - 1 {
            let cut = text[..end].trim_end();
            // Cut just after a line of posts, it is a whole maze with gaps in its last wall.
            let is_whole =
                text == DRAWING && [3, 5].contains(&cut.lines().count()) && cut.len() % 12 == 11;
            assert_eq!(super::try_read(cut).is_ok(), is_whole, "{cut}");
        }
    }
}

#[test]
fn a_way_up_wins_its_cell_and_the_writer_says_so() {
    let mut maze = Maze::new(MazeSize::new(2, 1, 2)).unwrap();
    maze.open(Cell::default(), Direction::Up).unwrap();
    let mut file = Vec::new();
    let report = Level::from(maze).write(&mut file, Format::Text, &WriteOptions::default());
    assert_eq!(file, b"#####\n#<# #\n#####\n\n#####\n#>#G#\n#####\n");
    let left_out = report.unwrap().left_out;
    assert!(matches!(&left_out[..], [note] if note.contains("start at (0, 0, 0)")));
}

#[test]
fn doors_keys_and_the_route_are_drawn_and_read_back_as_way() {
    let level = dungeon(2, 3);
    let (text, parts) = (
        written(&level, Format::Text),
        level.dungeon.as_ref().unwrap(),
    );
    assert_eq!(text.matches('D').count(), parts.doors().len());
    assert_eq!(text.matches('K').count(), parts.keys().len());
    assert_eq!(graph(&read(text).squares().clone()), graph(level.squares()));

    let level = read("#####\n    #\n# ###\n#    \n#####");
    let route = level.squares().route_to_exit(cell(0, 0)).unwrap();
    let text = bytes(
        &level,
        Format::Text,
        &WriteOptions::default().with_route(&route),
    );
    assert_eq!(text, b"#####\n .  #\n#.###\n#... \n#####\n");
    assert_eq!(read(text).grid, level.grid);
}

#[test]
fn utf_16_with_a_byte_order_mark_reads_like_utf_8() {
    use bevy_maze_core::format::Level;
    let text = "\u{feff}Caf\u{e9}\r\n#####\r\n#S G#\r\n#####\r\n";
    let maze = |bytes: &[u8]| {
        Level::read(bytes, &Default::default())
            .unwrap()
            .squares()
            .clone()
    };
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide: Vec<u8> = text.encode_utf16().flat_map(order).collect();
        assert_eq!(maze(&wide), maze(text.as_bytes()));
    }
}
