use std::fs;

use bevy_maze_core::{
    format::{Format, Level, ReadOptions, Reading, RosMap, WriteOptions},
    generate::{Ends, MazeConfig},
    geometry::MazeLayout,
    grid::{MazeError, Passages},
};
use image::{GrayAlphaImage, LumaA};

use super::{bytes, dungeon, ends, graph, png::encode, read, refusal};
use crate::squares::Squares;

/// A row of pixels from free to occupied, by way of the grey of unknown ground.
const RAMP: &[u8] = b"P5\n# made by a robot\n6 1\n255\n\xfe\xe6\xcd\x64\x0a\x00";

pub fn open(yaml: &str, picture: &[u8]) -> Result<Level, MazeError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.yaml"), yaml).unwrap();
    fs::write(folder.path().join("map.pgm"), picture).unwrap();
    Level::open(folder.path().join("map.yaml"), &ReadOptions::default())
}

fn solid_cells(level: &Level) -> String {
    let cells = level.squares().size().cells();
    cells
        .map(|cell| {
            if level.squares().is_solid(cell) {
                '#'
            } else {
                '.'
            }
        })
        .collect()
}

#[test]
fn only_what_the_settings_call_free_is_way() {
    for (settings, expected) in [
        ("", "..####"),
        ("free_thresh: 0.05\nmode: scale", ".#####"),
        ("free_thresh: 0.25", "..####"),
        ("free_thresh: 0.7\noccupied_thresh: 0.9", "..#.##"),
        ("free_thresh: 1\noccupied_thresh: 0.15", "..####"),
        ("negate: 1", "####.."),
        ("negate: true\nfree_thresh: 0.5", "###..."),
        ("mode: raw\nfree_thresh: 0.05", "#####."),
    ] {
        let yaml =
            format!("\u{feff}image: 'map.pgm' # beside this\r\nresolution: 0.05\r\n{settings}");
        let level = open(&yaml, RAMP).unwrap();
        assert_eq!(solid_cells(&level), expected, "{settings}");
        assert_eq!(level.warnings, [""; 0]);
    }
    let fading = GrayAlphaImage::from_fn(3, 1, |x, _| LumaA([254, [255, 255, 0][x as usize]]));
    let level = open("{image: map.pgm}", &encode(fading.into())).unwrap();
    assert_eq!(solid_cells(&level), "..#");
}

#[test]
fn a_map_with_unknown_ground_keeps_a_cell_for_each_pixel() {
    let level = read(super::DRAWING);
    let mut picture = bytes(
        &level,
        Format::Ros,
        &WriteOptions::default().with_resolution(0.1),
    );
    picture
        .iter_mut()
        .rev()
        .take(153 * 2)
        .for_each(|grey| *grey = 205);
    let level = open("image: map.pgm", &picture).unwrap();
    assert_eq!(
        (level.squares().size().cols, level.reading),
        (153, Some(Reading::Tiles))
    );
    let with_ground = building(205, false);
    assert!(refusal(&with_ground).contains("YAML"));
    Level::read(&with_ground, &ReadOptions::default().with_tiles(true)).unwrap();
}

#[test]
fn a_map_that_we_wrote_comes_back_with_its_ends() {
    for seed in 0..24 {
        let config = MazeConfig::new(4 + seed % 5, 3 + seed % 7).with_seed(seed.into());
        let config = config.with_ends([Ends::Corners, Ends::Longest][seed as usize % 2]);
        let mut level = Level::from(
            config
                .with_loops((seed % 3) as f32 / 8.0)
                .generate()
                .unwrap(),
        );
        let (cell, wall, resolution) = [
            (3.0, 0.3, 0.1),
            (0.18, 0.012, 0.006),
            (2.0, 0.5, 0.13),
            (0.18, 0.012, 0.025),
        ][seed as usize / 6];
        level.layout = Some(
            MazeLayout::default()
                .with_cell_size(cell)
                .with_wall_thickness(wall),
        );
        assert_comes_back(&level, resolution);
    }
    assert_comes_back(&dungeon(1, 1), 0.3);
}

#[track_caller]
fn assert_comes_back(level: &Level, resolution: f32) {
    let options = WriteOptions::default().with_resolution(resolution);
    let yaml = RosMap::new(level, &options).unwrap().to_yaml("map.pgm");
    let (maze, back) = (
        level.squares(),
        open(&yaml, &bytes(level, Format::Ros, &options))
            .unwrap()
            .squares()
            .clone(),
    );
    assert!(
        graph(&back) == graph(maze),
        "at {resolution}\n{maze}became {}",
        back.size()
    );
    assert_eq!(ends(&back), ends(maze));
}

#[test]
fn a_broken_map_is_refused_by_its_cause() {
    let nested = format!("image: map.pgm\na:\n {}", "- ".repeat(100_000));
    for (yaml, cause) in [
        ("resolution: 0.05", "no `image`"),
        ("- a list", "no `image`"),
        ("image: gone.pgm", "the map's picture gone.pgm: "),
        ("image: map.yaml", "damaged or cut short"),
        ("image: map.pgm\nnegate: 2", "negate is 2"),
        ("image: map.pgm\nmode: fuzzy", "trinary, scale or raw"),
        ("image: map.pgm\nfree_thresh: 19.6", "free_thresh is 19.6"),
        ("image: map.pgm\nfree_thresh: 0", "all wall"),
        ("image: map.pgm\norigin: [0, 0}", "line 2, column 14"),
        ("image: &a map.pgm\nagain: *a", "aliases"),
        (&nested, "deep nesting"),
    ] {
        let error = open(yaml, RAMP).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
    assert!(refusal("image: map.pgm\nresolution: 0.05").contains("by its path"));
}

/// 70 by 40 pixels: two rooms with `ground` round them, and perhaps stray free pixels in that.
pub fn building(ground: u8, has_strays: bool) -> Vec<u8> {
    let shade = |x: i32, y: i32| match (x, y) {
        (2, 0) | (60, 38) if has_strays => 254,
        (23..=46, 13..=26) if x != 31 || y > 19 => 254,
        (21..=48, 11..=28) => 0,
        _ => ground,
    };
    let pixels = (0..40).flat_map(|y| (0..70).map(move |x| shade(x, y)));
    b"P5 70 40 255\n".iter().copied().chain(pixels).collect()
}

#[test]
fn the_ends_of_a_robots_map_are_inside_its_building() {
    for (ground, yaml) in [(205, ""), (205, "free_thresh: 0.25"), (254, "")] {
        let level = open(&format!("image: map.pgm\n{yaml}"), &building(ground, true)).unwrap();
        assert_eq!(
            ends(level.squares()),
            (super::cell(23, 13), vec![super::cell(46, 26)])
        );
    }
}

#[test]
fn a_maze_with_smoothed_edges_on_a_white_page_is_its_cells() {
    let maze = read(super::DRAWING);
    let options = WriteOptions::default().with_resolution(0.1);
    let sharp = image::load_from_memory(&bytes(&maze, Format::Ros, &options)).unwrap();
    let mut page = image::GrayImage::from_pixel(190, 130, [254].into());
    image::imageops::replace(&mut page, &sharp.into_luma8(), 20, 15);
    let smooth = encode(image::imageops::blur(&page, 0.7).into());
    let level = open(
        "image: map.pgm\nresolution: 0.1\norigin: [1, 2, 0]",
        &smooth,
    )
    .unwrap();
    assert!(graph(level.squares()) == graph(maze.squares()));
    // The first cell's middle is 16.5 pixels inside the maze.
    let start = RosMap::new(&level, &WriteOptions::default()).unwrap().start;
    assert!(start.distance([4.65, 11.85].into()) < 0.05, "{start}");
}

#[test]
fn a_crate_in_a_maze_keeps_the_map_as_pixels() {
    let options = WriteOptions::default().with_resolution(0.1);
    let picture = bytes(&read(super::DRAWING), Format::Ros, &options);
    assert_eq!(
        open("image: map.pgm", &picture).unwrap().reading,
        Some(Reading::Lattice)
    );
    let mut map = image::load_from_memory(&picture).unwrap().into_luma8();
    image::imageops::replace(&mut map, &image::GrayImage::new(4, 4), 40, 40);
    let level = open("image: map.pgm", &encode(map.into())).unwrap();
    assert!(level.squares().is_solid(super::cell(41, 41)));
}
