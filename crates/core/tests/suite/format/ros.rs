use bevy_math::{DVec2, Vec3Swizzles};
use bevy_maze_core::{
    format::{Format, Level, RosMap, WriteOptions},
    generate::MazeConfig,
    geometry::MazeLayout,
    grid::{Direction, Passages},
};
use image::GrayImage;
use yaml_rust2::{Yaml, YamlLoader};

use super::{DRAWING, bytes, dungeon, read};
use crate::squares::Squares;

/// The two files, loaded by the map server's rules.
struct Loaded {
    yaml: Yaml,
    picture: GrayImage,
}

impl Loaded {
    fn new(level: &Level, resolution: f32, name: &str) -> Self {
        let options = WriteOptions::default().with_resolution(resolution);
        let yaml = RosMap::new(level, &options).unwrap().to_yaml(name);
        let file = bytes(level, Format::Ros, &options);
        assert!(file.starts_with(b"P5"));
        Self {
            yaml: YamlLoader::load_from_str(&yaml).unwrap().remove(0),
            picture: image::load_from_memory(&file).unwrap().to_luma8(),
        }
    }

    /// The middle of each pixel in metres, and whether it is occupied. None may be unknown.
    fn pixels(&self) -> impl Iterator<Item = (DVec2, bool)> {
        let number = |yaml: &Yaml| yaml.as_f64().unwrap();
        let [resolution, occupied, free] =
            ["resolution", "occupied_thresh", "free_thresh"].map(|key| number(&self.yaml[key]));
        let [x, y, yaw] = [0, 1, 2].map(|at| number(&self.yaml["origin"][at]));
        assert_eq!((yaw, self.yaml["negate"].as_i64()), (0.0, Some(0)));
        self.picture
            .enumerate_pixels()
            .map(move |(col, row, value)| {
                let occupancy = f64::from(255 - value[0]) / 255.0;
                assert!(occupancy > occupied || occupancy < free);
                let pixel = DVec2::new(col.into(), (self.picture.height() - 1 - row).into());
                (
                    DVec2::new(x, y) + (pixel + 0.5) * resolution,
                    occupancy > occupied,
                )
            })
    }
}

/// The middle and half size of every wall and solid cell, x east and y north.
fn boxes(level: &Level) -> Vec<(DVec2, DVec2)> {
    let (maze, layout) = (level.squares(), level.layout.unwrap_or_default());
    let (half, thin) = (
        f64::from(layout.cell_size) / 2.0,
        f64::from(layout.wall_thickness) / 2.0,
    );
    let north = 2.0 * half * f64::from(maze.size().rows);
    let mut boxes = Vec::new();
    for cell in maze.size().cells() {
        let center = layout.cell_center(cell).xz().as_dvec2();
        if maze.is_solid(cell) {
            boxes.push((center, DVec2::splat(half)));
        }
        for side in Direction::HORIZONTAL
            .into_iter()
            .filter(|&s| !maze.is_open(cell, s))
        {
            let out = side.to_vec3().xz().as_dvec2();
            boxes.push((center + out * half, out.perp().abs() * half + thin));
        }
    }
    let flip = |(at, size): (DVec2, DVec2)| (DVec2::new(at.x, north - at.y), size);
    boxes.into_iter().map(flip).collect()
}

fn with_layout(mut level: Level, cell_size: f32, wall_thickness: f32) -> Level {
    let layout = MazeLayout::default().with_cell_size(cell_size);
    level.layout = Some(layout.with_wall_thickness(wall_thickness));
    level
}

#[test]
fn a_pixel_is_occupied_just_where_its_middle_is_in_a_wall() {
    let loops = MazeConfig::new(5, 4).with_loops(0.6).with_seed(1);
    for (level, resolution) in [
        (read(DRAWING), 0.1),
        (
            with_layout(loops.generate().unwrap().into(), 0.18, 0.012),
            0.006,
        ),
        (with_layout(read(DRAWING), 2.0, 0.5), 0.0713),
        (with_layout(dungeon(1, 1), 2.0, 0.5), 0.5),
    ] {
        let (map, boxes) = (Loaded::new(&level, resolution, "map.pgm"), boxes(&level));
        for (point, occupied) in map.pixels() {
            let inside = |&(at, half): &(DVec2, DVec2)| (point - at).abs().cmplt(half).all();
            assert_eq!(
                occupied,
                boxes.iter().any(inside),
                "{point} at {resolution}"
            );
        }
    }
    let map = Loaded::new(&read(DRAWING), 0.05, "map.pgm");
    assert_eq!(map.picture.dimensions(), (306, 186));
}

#[test]
fn a_wall_thinner_than_a_pixel_still_blocks() {
    let level = with_layout(read("#########\n# # # # #\n#########"), 0.18, 0.012);
    let picture = Loaded::new(&level, 0.05, "map.pgm").picture;
    let middle: Vec<u8> = (0..picture.width()).map(|x| picture[(x, 2)][0]).collect();
    assert_eq!(
        middle
            .split(|&value| value == 0)
            .filter(|way| !way.is_empty())
            .count(),
        4
    );
}

#[test]
fn start_and_goal_are_metres_east_and_north_of_the_south_west_corner() {
    let map = RosMap::new(&read(DRAWING), &WriteOptions::default()).unwrap();
    assert_eq!(
        (map.start, map.goals),
        (DVec2::new(1.5, 7.5), vec![DVec2::new(13.5, 1.5)])
    );
}

#[test]
fn the_name_of_the_picture_stays_text() {
    for name in [
        "a: b #c",
        "\"\\\n- x: [1]",
        "null",
        "*é\u{85}\u{2028}\u{7f}\0🙂",
    ] {
        let yaml = Loaded::new(&read(DRAWING), 1.0, name).yaml;
        assert_eq!(yaml["image"].as_str(), Some(name));
    }
}

#[test]
fn a_resolution_that_cannot_show_the_maze_is_refused() {
    for resolution in [0.0, -1.0, f32::NAN, 1.4, 0.0001] {
        let options = WriteOptions::default().with_resolution(resolution);
        let error = read(DRAWING).write(Vec::new(), Format::Ros, &options);
        assert!(error.unwrap_err().to_string().contains("resolution"));
    }
}
