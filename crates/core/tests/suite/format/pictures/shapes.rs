//! Pictures that are not a plain maze of squares.

use bevy_math::Vec2;
use bevy_maze_core::grid::Direction;

use super::*;
use crate::squares::Squares;

/// Three rings of 2 pixels round (70, 60), each with a gap at the angles given for it.
fn rings(gaps: [&[f32]; 3]) -> RgbImage {
    RgbImage::from_fn(150, 140, |x, y| {
        let at = Vec2::new(x as f32 - 70.0, y as f32 - 60.0);
        let is_wall = |(radius, gaps): (f32, &[f32])| {
            let is_gap =
                |&angle: &f32| at.distance(Vec2::from_angle(angle.to_radians()) * radius) < 6.0;
            (at.length() - radius).abs() < 1.2 && !gaps.iter().any(is_gap)
        };
        Rgb([255 * u8::from(![50.0, 34.0, 18.0].into_iter().zip(gaps).any(is_wall)); 3])
    })
}

#[test]
fn a_round_maze_runs_from_its_gap_to_its_centre_or_to_its_other_gap() {
    let is_near = |cell: bevy_maze_core::grid::Cell, [x, y]: [i32; 2]| {
        (cell.col - x).abs() + (cell.row - y).abs() <= 3
    };
    for (outer, exit) in [(&[-90.0][..], [70, 60]), (&[-90.0, 0.0], [120, 60])] {
        let mut page = rings([outer, &[90.0], &[180.0]]);
        for has_caption in [false, true] {
            (0..8 * u32::from(has_caption))
                .for_each(|at| fill(&mut page, [4 + 7 * at, 128], [4, 7], [0; 3]));
            let level = read_picture(page.clone());
            let (start, exits) = ends(level.squares());
            assert!(
                is_near(start, [70, 10]) && exits.len() == 1 && is_near(exits[0], exit),
                "{start} {exits:?}"
            );
            let route = level.solution().unwrap();
            let is_inside = |it: &bevy_maze_core::grid::Cell| {
                (it.col - 70).pow(2) + (it.row - 60).pow(2) < 52 * 52
            };
            assert!(route.cells().iter().all(is_inside) && level.warnings.is_empty());
        }
        imageops::invert(&mut page);
        assert_asks(page, "either the light or the dark");
    }
}

#[test]
fn obstacles_in_an_open_field_keep_the_ground_round_them() {
    let mut field = RgbImage::from_pixel(101, 67, Rgb([255; 3]));
    for (corner, extent) in [
        ([9, 7], [13, 31]),
        ([40, 22], [27, 9]),
        ([71, 39], [10, 17]),
        ([31, 45], [6, 6]),
    ] {
        fill(&mut field, corner, extent, [0; 3]);
    }
    assert_eq!(
        ends(&read_picture(field).squares().clone()),
        (cell(0, 0), vec![cell(100, 66)])
    );
}

/// A maze in tiles of 14 pixels, with an extra column and row of wall. `paint` gets whether a
/// tile is wall, and a place in it.
fn tiles(paint: impl Fn(bool, u32, u32) -> [u8; 3]) -> RgbImage {
    let text = maze(2).to_string();
    let rows = Vec::from_iter(text.lines().map(str::as_bytes));
    RgbImage::from_fn(20 * 14, 16 * 14, |x, y| {
        let tile = rows
            .get(y as usize / 14)
            .and_then(|it| it.get(x as usize / 14));
        Rgb(paint(tile != Some(&b' '), x % 14, y % 14))
    })
}

#[test]
fn patterned_light_walls_and_ruled_tiles_are_read_right_or_refused() {
    let bricks = tiles(|is_wall, x, y| match (x, y) {
        (2..=10, 12) | (12, 2..=9) => [30; 3],
        _ => [if is_wall { 225 } else { 30 }; 3],
    });
    let ruled = tiles(|is_wall, x, y| match (x.min(y), is_wall) {
        (0, _) => [170; 3],
        (_, true) => [0; 3],
        _ => [235, 90, 180],
    });
    let steps = maze(2).stats().route_steps.unwrap();
    for picture in [bricks, ruled] {
        match super::super::try_read(encode(picture.into())) {
            Ok(level) => assert!(
                [steps, 2 * steps + 1, 2 * steps + 2]
                    .contains(&level.stats().unwrap().route_steps.unwrap())
            ),
            Err(error) => assert!(error.to_string().contains("--tiles"), "{error}"),
        }
    }
}

#[test]
fn thin_walls_of_a_second_colour_are_not_dropped() {
    let mask = "....###....\n....###....\n...........\n##......###\n##.........\n.....##....\n.....##....\n..#........";
    let config = MazeConfig::new(11, 8).with_mask(Mask::from_text(mask).unwrap());
    let maze = config.with_seed(1).generate().unwrap();
    let mut picture = RgbImage::from_pixel(11 * 22, 8 * 22, Rgb([0; 3]));
    for at in maze.size().cells().filter(|&it| !maze.is_solid(it)) {
        let [x, y] = [at.col, at.row].map(|it| it as u32 * 22);
        fill(&mut picture, [x, y], [22; 2], [255; 3]);
        for (side, corner, extent) in [
            (Direction::East, [x + 20, y], [2, 22]),
            (Direction::South, [x, y + 20], [22, 2]),
        ] {
            let next = at.neighbor(side);
            if !maze.is_open(at, side) && maze.size().contains(next) && !maze.is_solid(next) {
                fill(&mut picture, corner, extent, [25, 25, 170]);
            }
        }
    }
    assert_asks(picture, "second colour");
}

#[test]
fn a_maze_with_no_outer_wall_is_refused() {
    let style = Style::default();
    for seed in 0..6 {
        let mut picture = style.paint(&maze(seed));
        let ([left, top], [right, bottom]) = (style.corner(cell(0, 0)), style.corner(cell(9, 7)));
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            if !((left + 2..right).contains(&x) && (top + 2..bottom).contains(&y)) {
                *pixel = Rgb([255; 3]);
            }
        }
        assert_asks(picture, "");
    }
}

#[test]
fn cells_that_are_filled_with_a_mark_are_no_walls() {
    let rows = Vec::from_iter(DRAWING.lines().map(str::as_bytes));
    let color = |x: u32, y: u32| match rows[y as usize / 4][x as usize / 4] {
        b'#' => [0; 3],
        _ => [[255; 3], GREEN, RED]
            [usize::from((x / 4, y / 4) == (5, 1)) + 2 * usize::from((x / 4, y / 4) == (5, 3))],
    };
    let level = read_picture(RgbImage::from_fn(44, 28, |x, y| Rgb(color(x, y))));
    assert_eq!(ends(level.squares()), (cell(2, 0), vec![cell(2, 1)]));
}
