//! Random mazes, drawn in random mixes of other people's styles, read back exactly.

use bevy_maze_core::{
    generate::MazeConfig,
    grid::{Cell, Direction, Maze},
};

use super::{ends, graph, try_read};
use crate::dice::Dice;
use crate::squares::Squares;

/// The lattice as `#`, a space, `S`, `G`, and `+` for a route.
type Tiles = Vec<Vec<char>>;

/// A maze with two gaps, or a closed one with marks.
fn any_maze(dice: &mut Dice, may_mark: bool) -> (Maze, Tiles) {
    let config = MazeConfig::new(dice.between(3, 9), dice.between(3, 7));
    let config = config
        .with_loops(dice.pick(&[0.0, 0.0, 0.1]))
        .with_seed(dice.below(1 << 30) as u64);
    let mut maze = config.generate().unwrap();
    let size = maze.size();
    for (cell, side) in Vec::from_iter(maze.gaps()) {
        maze.close(cell, side).unwrap();
    }
    let is_marked = may_mark && dice.below(2) == 0;
    let (mut start, mut exit) = (dice.cell(size), dice.cell(size));
    if !is_marked || start == exit {
        (start.row, exit.row) = (0, size.rows as i32 - 1);
    }
    if !is_marked {
        let (into, out) = dice.pick(&[
            (Direction::North, Direction::South),
            (Direction::West, Direction::East),
        ]);
        if into == Direction::West {
            (start.col, exit.col) = (0, size.cols as i32 - 1);
        }
        maze.open(start, into).unwrap();
        maze.open(exit, out).unwrap();
    }
    maze.set_entrance(start).unwrap();
    maze.set_exits([exit]).unwrap();

    let mut tiles = vec![vec!['#'; 2 * size.cols as usize + 1]; 2 * size.rows as usize + 1];
    let mut draw =
        |a: Cell, b: Cell, c| tiles[(a.row + b.row + 1) as usize][(a.col + b.col + 1) as usize] = c;
    for cell in size.cells() {
        draw(cell, cell, ' ');
        for side in Direction::HORIZONTAL
            .into_iter()
            .filter(|&side| maze.is_open(cell, side))
        {
            draw(cell, cell.neighbor(side), ' ');
        }
    }
    if may_mark && dice.below(3) == 0 {
        for &[a, b] in maze.route_to_exit(start).unwrap().cells().array_windows() {
            draw(a, b, '+');
            draw(b, b, '+');
        }
    }
    if is_marked {
        draw(start, start, 'S');
        draw(exit, exit, 'G');
    }
    (maze, tiles)
}

/// Spells each tile, from the spellings of wall, way, start, exit and route.
fn spell(tiles: &Tiles, spellings: [&str; 5]) -> Vec<Vec<String>> {
    let spelling = |c: &char| spellings["# SG+".find(*c).unwrap()].to_owned();
    tiles
        .iter()
        .map(|row| row.iter().map(spelling).collect())
        .collect()
}

fn add_margin(rows: &mut Vec<Vec<String>>, way: &str, dice: &mut Dice) {
    let [across, down] = [(); 2].map(|()| dice.between(1, 2) as usize);
    for row in &mut *rows {
        *row = [
            vec![way.into(); across],
            row.clone(),
            vec![way.into(); across],
        ]
        .concat();
    }
    let edge = vec![vec![way.to_owned(); rows[0].len()]; down];
    *rows = [edge.clone(), rows.clone(), edge].concat();
}

fn marks(dice: &mut Dice) -> (&'static str, &'static str) {
    dice.pick(&[
        ("S", "G"),
        ("s", "e"),
        ("A", "B"),
        ("S", "F"),
        ("P", "E"),
        ("r", "g"),
    ])
}

fn characters(tiles: &Tiles, dice: &mut Dice) -> Vec<String> {
    let wall = dice.pick(&["#", "█", "X", "%", "1", "@", "*", "W", "▓", "&", "⬛"]);
    let way = match wall {
        "1" => dice.pick(&["0", " "]),
        "⬛" => "⬜",
        _ => dice.pick(&[" ", " ", ".", "_", "░"]),
    };
    let (start, exit) = marks(dice);
    let route = dice.pick(&["+", "o", if wall == "*" { "+" } else { "*" }]);
    let mut rows = spell(tiles, [wall, way, start, exit, route]);
    if way != "0" && dice.below(4) == 0 {
        add_margin(&mut rows, way, dice);
    }
    let (times, between) = dice.pick(&[(1, ""), (1, ""), (1, " "), (2, ""), (3, "")]);
    let widen = |tile: &String| match tile == start || tile == exit {
        true if times == 3 => format!("{way}{tile}{way}"),
        _ => tile.repeat(times),
    };
    let lines = rows
        .iter()
        .map(|row| Vec::from_iter(row.iter().map(widen)).join(between));
    match dice.below(6) {
        0 => ["maze = [".into()]
            .into_iter()
            .chain(lines.map(|line| format!("    {line:?},")))
            .chain(["]".into()])
            .collect(),
        _ => lines.collect(),
    }
}

fn numbers(dice: &mut Dice) -> [&'static str; 5] {
    let [wall, way] = dice.pick(&[
        ["1", "0"],
        ["1.000e+00", "0.000e+00"],
        ["1.", "0."],
        ["255", "0"],
        ["-1", "0"],
    ]);
    let (start, exit) = marks(dice);
    [wall, way, start, exit, way]
}

fn table(tiles: &Tiles, dice: &mut Dice) -> Vec<String> {
    let between = dice.pick(&[",", ";", "\t", ", ", " "]);
    let spellings = match dice.below(4) {
        0 if between != " " => ["X", "", "S", "E", "*"],
        1 if between != " " => ["\"#\"", "\".\"", "\"A\"", "\"B\"", "\".\""],
        _ => numbers(dice),
    };
    let mut rows = spell(tiles, spellings);
    if dice.below(4) == 0 {
        add_margin(&mut rows, "", dice);
    }
    let end = if dice.below(4) == 0 { between } else { "" };
    rows.iter().map(|row| row.join(between) + end).collect()
}

fn list(tiles: &Tiles, dice: &mut Dice) -> Vec<String> {
    let spellings = match dice.below(4) {
        0 => ["'#'", "' '", "'S'", "'E'", "'+'"],
        1 => ["True", "False", "\"r\"", "\"g\"", "False"],
        _ => numbers(dice),
    };
    let (open, close) = dice.pick(&[("[", "]"), ("[", "]"), ("{", "}"), ("(", ")")]);
    let (within, between) = dice.pick(&[
        (",", ","),
        (", ", ",\n "),
        (",\n    ", ",\n"),
        (", ", ",  # a row\n"),
    ]);
    let rows = spell(tiles, spellings);
    let rows: Vec<_> = rows
        .iter()
        .map(|row| format!("{open}{}{close}", row.join(within)))
        .collect();
    let text = format!(
        "{}{open}{}{close}",
        dice.pick(&["", "maze = "]),
        rows.join(between)
    );
    text.lines().map(String::from).collect()
}

fn posts(tiles: &Tiles, dice: &mut Dice) -> Vec<String> {
    let (post, inside) = (dice.pick(&["+", "o"]), dice.between(1, 4) as usize);
    let route = dice.pick(&["*", ".", "o", "+"]);
    let (start, exit) = marks(dice);
    let rows = spell(tiles, ["#", " ", start, exit, route]);
    let tile = |(x, tile): (usize, &String), y: usize| match (x % 2, y % 2, tile.as_str()) {
        (0, 0, _) => post.into(),
        (0, _, "#") => "|".into(),
        (0, _, way) => way.into(),
        (_, _, "#") => "-".repeat(inside),
        (_, _, way) => format!("{way:^inside$}"),
    };
    (rows.iter().zip(0..))
        .map(|(row, y)| row.iter().enumerate().map(|at| tile(at, y)).collect())
        .collect()
}

fn boxes(tiles: &Tiles, dice: &mut Dice, has_cells: bool) -> Vec<String> {
    // By the sum of the arms: north 1, east 2, south 4, west 8.
    let set: Vec<char> = dice
        .pick(&[" ╵╶└╷│┌├╴┘─┴┐┤┬┼", " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"])
        .chars()
        .collect();
    let inside = dice.between(u32::from(has_cells), 3) as usize;
    let is_wall = |x: usize, y: usize| tiles.get(y).and_then(|row| row.get(x)) == Some(&'#');
    let tile = |x: usize, y: usize| match (x % 2, y % 2, tiles[y][x]) {
        (0, 0, _) => {
            let around = [
                (x, y.wrapping_sub(1)),
                (x + 1, y),
                (x, y + 1),
                (x.wrapping_sub(1), y),
            ];
            let arms = (0..4).filter(|&arm| is_wall(around[arm].0, around[arm].1));
            set[arms.map(|arm| 1 << arm).sum::<usize>()].to_string()
        }
        (0, _, '#') => set[5].into(),
        (0, _, way) => way.into(),
        (_, _, '#') => set[10].to_string().repeat(inside),
        (_, _, way) => format!("{way:^inside$.inside$}"),
    };
    let lines = (0..tiles.len()).step_by(if has_cells { 1 } else { 2 });
    lines
        .map(|y| (0..tiles[0].len()).map(|x| tile(x, y)).collect())
        .collect()
}

fn underscores(tiles: &Tiles, dice: &mut Dice) -> Vec<String> {
    let (inside, post) = (dice.between(1, 2) as usize, dice.pick(&[" ", "_", "."]));
    let tile = |x: usize, y: usize| match x % 2 {
        0 if y > 0 && tiles[y - 1][x] == '#' => "|".into(),
        0 => post.into(),
        _ => if tiles[y][x] == '#' { "_" } else { " " }.repeat(inside),
    };
    (0..tiles.len())
        .step_by(2)
        .map(|y| (0..tiles[0].len()).map(|x| tile(x, y)).collect())
        .collect()
}

/// What people and editors put round a drawing.
fn surround(lines: Vec<String>, dice: &mut Dice) -> String {
    let (indent, trims) = (dice.pick(&["", "", "  ", "    "]), dice.below(2) == 0);
    let lines = lines
        .iter()
        .map(|line| format!("{indent}{}\n", if trims { line.trim_end() } else { line }));
    let (before, after) = dice.pick(&[
        ("", ""),
        ("", ""),
        ("```\n", "```\n"),
        ("~~~text\n", "~~~\n"),
    ]);
    let title = dice.pick(&[
        "",
        "",
        "Level 1: the cellar\n",
        "# Maze\n\n",
        "My maze\n=======\n\n",
    ]);
    let footer = dice.pick(&[
        "",
        "",
        "\nMade in 3 ms\n",
        "Score: 0\n",
        "\n# = wall, S = start\n",
    ]);
    let text = format!("{title}{before}{}{after}{footer}", String::from_iter(lines));
    dice.pick(&["", "\u{feff}"]).to_owned() + &text.replace('\n', dice.pick(&["\n", "\r\n"]))
}

/// What is wrong with the reading of a drawing, if anything is.
fn misreading(seed: u64) -> Option<String> {
    let (dice, style) = (&mut Dice(seed), seed % 8);
    let (maze, tiles) = any_maze(dice, style < 6);
    let lines = match style {
        0 | 1 => characters(&tiles, dice),
        2 => table(&tiles, dice),
        3 => list(&tiles, dice),
        4 => posts(&tiles, dice),
        5 | 6 => boxes(&tiles, dice, style == 5),
        _ => underscores(&tiles, dice),
    };
    let text = surround(lines, dice);
    let fault = match try_read(&text) {
        Err(error) => error.to_string(),
        Ok(level)
            if (graph(level.squares()), ends(level.squares())) != (graph(&maze), ends(&maze)) =>
        {
            level.squares().to_string()
        }
        Ok(level) => level.warnings.first()?.clone(),
    };
    Some(format!("seed {seed}:\n{text}{fault}\n"))
}

#[test]
fn a_maze_in_any_mix_of_styles_reads_back_exactly_and_without_a_warning() {
    let faults: Vec<String> = (0..4000).filter_map(misreading).collect();
    assert!(faults.is_empty(), "{}", faults.concat());
}
