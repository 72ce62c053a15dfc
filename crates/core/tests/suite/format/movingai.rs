use std::f64::consts::SQRT_2;

use bevy_maze_core::{
    format::{Format, Level, Reading, Scenario, WriteOptions},
    generate::MazeConfig,
    grid::Passages,
};

use super::{DRAWING, bytes, cell, fault, read, written};
use crate::squares::Squares;

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.G.T.\n.@S.W\n....O\n";

/// Lengths from a tile to all others, by relaxing every step until none improves.
fn lengths(rows: &[&[u8]], (x, y): (usize, usize)) -> Vec<Vec<f64>> {
    let free = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)) == Some(&b'.');
    let mut best = vec![vec![f64::INFINITY; rows[0].len()]; rows.len()];
    best[y][x] = 0.0;
    let mut changed = vec![(x, y)];
    while !changed.is_empty() {
        for (x, y) in std::mem::take(&mut changed) {
            for step in 0..9 {
                let (to_x, to_y) = (
                    (x + step % 3).wrapping_sub(1),
                    (y + step / 3).wrapping_sub(1),
                );
                let length = best[y][x] + if to_x != x && to_y != y { SQRT_2 } else { 1.0 };
                if free(to_x, to_y) && free(x, to_y) && free(to_x, y) && length < best[to_y][to_x] {
                    best[to_y][to_x] = length;
                    changed.push((to_x, to_y));
                }
            }
        }
    }
    best
}

#[test]
fn a_map_is_tiles_whose_letters_are_terrain() {
    let level = read(MAP);
    let solid: Vec<_> = (level.squares().size().cells())
        .filter(|&c| level.squares().is_solid(c))
        .collect();
    assert_eq!(solid, [cell(3, 0), cell(1, 1), cell(4, 2)]);
    assert_eq!(level.squares().entrance(), cell(0, 0));
    let lattice = read(written(&read(DRAWING), Format::MovingAi));
    assert_eq!(
        (lattice.reading, lattice.squares().size().cols),
        (Some(Reading::Tiles), 11)
    );
}

#[test]
fn corridors_are_as_wide_as_asked_between_walls_of_one_tile() {
    let options = WriteOptions::default().with_corridor_width(2);
    let map = bytes(&read("#####\n  #  \n#####"), Format::MovingAi, &options);
    assert_eq!(
        map,
        b"type octile\nheight 4\nwidth 7\nmap\n@@@@@@@\n...@...\n...@...\n@@@@@@@\n"
    );
}

#[test]
fn written_problems_have_the_lengths_that_the_benchmark_defines() {
    for width in 1..=4 {
        let config = MazeConfig::new(6, 5)
            .with_loops(0.3)
            .with_seed(width.into());
        let level = Level::from(config.generate().unwrap());
        let options = WriteOptions::default().with_corridor_width(width);
        let map = String::from_utf8(bytes(&level, Format::MovingAi, &options)).unwrap();
        let rows: Vec<&[u8]> = map.lines().skip(4).map(str::as_bytes).collect();
        let file = Scenario::new(&level, &options, "my\tmaze.map", 25)
            .unwrap()
            .to_string();
        assert_eq!(
            (file.lines().next(), file.lines().count()),
            (Some("version 1"), 26)
        );
        for line in file.lines().skip(1) {
            let fields: Vec<&str> = line.split('\t').collect();
            let [bucket, cols, height, x, y, goal_x, goal_y] =
                [0, 2, 3, 4, 5, 6, 7].map(|at| fields[at].parse::<usize>().unwrap());
            assert_eq!((fields.len(), fields[1]), (9, "my_maze.map"));
            assert_eq!((cols, height), (rows[0].len(), rows.len()));
            let length = lengths(&rows, (x, y))[goal_y][goal_x];
            assert!(
                (length - fields[8].parse::<f64>().unwrap()).abs() < 1e-7,
                "{line}"
            );
            assert!(length > 0.0 && bucket == (length / 4.0) as usize, "{line}");
        }
        let (scenario, map) = (Scenario::read(file.as_bytes()).unwrap(), read(&map));
        assert_eq!(scenario.to_string(), file);
        for (problem, length) in scenario
            .problems()
            .iter()
            .zip(scenario.solve(&map).unwrap())
        {
            assert!(problem.agrees_with(length.unwrap()));
        }
    }
}

#[test]
fn no_corner_is_cut_and_a_wrong_length_disagrees() {
    let file = "version 1.0\n0 a b.map 5 3 0 0 2 2 4\n0 m 5 3 2 1 3 2 1.41\n\
                0 m 5 3 2 1 3 2 1.41521356\n0 m 5 3 2 1 3 2 1\n0 m 5 3 0 0 4 0 4\n";
    let (scenario, level) = (Scenario::read(file.as_bytes()).unwrap(), read(MAP));
    let verdicts: Vec<_> = (scenario
        .problems()
        .iter()
        .zip(scenario.solve(&level).unwrap()))
    .map(|(problem, length)| length.map(|length| problem.agrees_with(length)))
    .collect();
    assert_eq!(
        verdicts,
        [Some(true), Some(true), Some(false), Some(false), None]
    );
    assert_eq!(scenario.problems()[0].map, "a b.map");
    let other = read(written(&read(DRAWING), Format::MovingAi));
    assert!(scenario.solve(&other).is_err() && scenario.solve(&read(DRAWING)).is_err());
}

#[test]
fn a_broken_map_or_scenario_is_refused_at_its_place() {
    for (from, to, place) in [
        ("S", "?", (6, 3)),
        ("....O\n", "...", (7, 4)),
        ("....O\n", "", (6, 1)),
        ("O\n", "O\n.....", (8, 1)),
        ("width 5", "width 0", (3, 1)),
        ("map\n", "", (4, 1)),
    ] {
        assert_eq!(fault(MAP.replace(from, to)), place, "{to}");
    }
    for (file, place) in [
        ("version 2\n0 m 5 3 0 0 1 1 2", "line 1, column 1"),
        ("version 1\n0 m 5 3 0 0 1 1", "line 2, column 1"),
        ("version 1\n0 m 5 3 5 0 1 1 2", "line 2, column 9"),
        ("version 1\n0 m 5 3 0 0 1 1 2,5", "line 2, column 17"),
        ("version 1\n", "line 1, column 1"),
    ] {
        let message = Scenario::read(file.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(place), "{message}");
    }
}

#[test]
fn water_is_passable_from_water_only() {
    let map = "type octile\nheight 3\nwidth 4\nmap\nWW..\nWWW.\n.W..\n";
    let level = read(map);
    assert_eq!(
        (level.squares().entrance(), level.squares().stats().regions),
        (cell(2, 0), 3)
    );
    assert_eq!(written(&level, Format::MovingAi), map);
    let file = "version 1\n0 m 4 3 0 0 1 1 1.41\n0 m 4 3 0 0 1 2 2.41\n0 m 4 3 1 0 2 0 1\n0 m 4 3 2 0 2 2 4\n";
    let scenario = Scenario::read(file.as_bytes()).unwrap();
    let lengths = scenario
        .solve(&level)
        .unwrap()
        .map(|length| length.map(|l| (l * 100.0) as u32));
    assert_eq!(
        Vec::from_iter(lengths),
        [Some(141), Some(241), None, Some(400)]
    );
    assert_eq!(read(map.replace('.', "W")).squares().stats().regions, 1);
}
