//! Other people's pictures become their true cells, or are refused with the option to set.

mod shapes;
mod style;

use bevy_maze_core::{
    format::{Format, Level, ReadOptions, Reading, Shade, WriteOptions},
    generate::{Algorithm, Ends, Mask, MazeConfig},
    grid::{Direction, Maze, Passages},
};
use image::{
    Rgb, RgbImage, Rgba, RgbaImage,
    imageops::{self, FilterType},
};

use self::style::{Style, fill};
use super::{
    DRAWING, bytes, cell, ends, graph,
    png::{BLACK, WHITE, encode, paint},
    read, refusal,
};
use crate::dice::Dice;
use crate::squares::Squares;

const GREEN: [u8; 3] = [0, 160, 0];
const RED: [u8; 3] = [220, 0, 0];

fn maze(seed: u64) -> Maze {
    MazeConfig::new(9, 7).with_seed(seed).generate().unwrap()
}

/// A maze with no gaps, whose ends are not in its corners.
fn closed() -> Maze {
    read("#########\n#   #   #\n# # # # #\n# #S#G# #\n# ##### #\n#       #\n#########")
        .squares()
        .clone()
}

fn read_picture(picture: RgbImage) -> Level {
    read(encode(picture.into()))
}

fn read_with(file: &[u8], options: ReadOptions) -> Level {
    Level::read(file, &options).unwrap()
}

#[track_caller]
fn assert_is(level: &Level, maze: &Maze) {
    assert!(
        graph(level.squares()) == graph(maze),
        "{maze}became {}",
        level.squares().size()
    );
    assert_eq!(ends(level.squares()), ends(maze));
}

#[track_caller]
fn assert_clean(level: &Level, maze: &Maze) {
    assert_is(level, maze);
    assert_eq!(level.warnings, [""; 0]);
}

#[track_caller]
fn assert_asks(picture: RgbImage, cause: &str) {
    let file = encode(picture.into());
    let error = refusal(&file);
    assert!(
        error.contains(cause) && error.contains("--tiles"),
        "{error}"
    );
    read_with(&file, ReadOptions::default().with_tiles(true));
}

#[test]
fn any_maze_in_any_mix_of_styles_reads_back_exactly() {
    let mut failures = Vec::new();
    for seed in 0..200 {
        let mut dice = Dice(seed);
        let style = Style::any(&mut dice);
        let config = MazeConfig::new(dice.between(4, 12), dice.between(4, 10))
            .with_algorithm(dice.pick(Algorithm::all()))
            .with_loops(dice.pick(&[0.0, 0.0, 0.1]))
            .with_ends(if style.marks.is_some() {
                dice.pick(&[Ends::Corners, Ends::Longest])
            } else {
                Ends::Corners
            });
        let maze = config.with_seed(seed).generate().unwrap();
        let level = read(style.file(&maze));
        if graph(level.squares()) != graph(&maze)
            || ends(level.squares()) != ends(&maze)
            || !level.warnings.is_empty()
        {
            let (size, warnings) = (level.squares().size(), level.warnings);
            failures.push(format!(
                "{seed}: {} as {size} {warnings:?} in {style:?}",
                maze.size()
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn our_svg_reads_once_it_is_rendered() {
    for (seed, scale) in [(1, 0.6), (2, 1.0), (3, 1.73)] {
        let maze = maze(seed);
        let route = maze.route_to_exit(maze.entrance()).unwrap();
        let svg = bytes(
            &maze.clone().into(),
            Format::Svg,
            &WriteOptions::default().with_route(&route),
        );
        let tree =
            resvg::usvg::Tree::from_data(&svg, &Default::default(), &Default::default()).unwrap();
        let size = tree.size().to_int_size().scale_by(scale).unwrap();
        let mut pixels = resvg::tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
        resvg::render(
            &tree,
            resvg::usvg::Transform::from_scale(scale, scale),
            &mut pixels.as_mut(),
        );
        let picture = RgbaImage::from_raw(size.width(), size.height(), pixels.take()).unwrap();
        assert_clean(&read(encode(picture.into())), &maze);
    }
}

#[test]
fn a_frame_a_ruling_and_a_transparent_ground_change_nothing() {
    let (maze, style) = (maze(4), Style::default());
    let plain = style.paint(&maze);
    let mut framed =
        RgbImage::from_pixel(plain.width() + 60, plain.height() + 45, Rgb([50, 55, 70]));
    imageops::replace(&mut framed, &plain, 7, 35);
    assert_clean(&read_picture(framed), &maze);

    let ruled = RgbImage::from_fn(plain.width(), plain.height(), |x, y| match plain[(x, y)] {
        Rgb([255, ..]) if x % 16 == 14 || y % 16 == 14 => Rgb([205; 3]),
        color => color,
    });
    assert_clean(&read_picture(ruled), &maze);

    for ink in [0, 255] {
        let pixel = |x, y| Rgba([ink, ink, ink, 255 - plain[(x, y)][0]]);
        let picture = RgbaImage::from_fn(plain.width(), plain.height(), pixel);
        assert_clean(&read(encode(picture.into())), &maze);
    }
}

#[test]
fn a_route_in_the_colour_of_the_walls_is_not_wall() {
    let style = Style {
        route: Some([0; 3]),
        ..Style::default()
    };
    (0..4).for_each(|seed| assert_clean(&read(style.file(&maze(seed))), &maze(seed)));
}

#[test]
fn the_ends_of_a_route_are_the_ends_of_a_closed_maze() {
    for color in [RED, GREEN, [0, 0, 255]] {
        let style = Style {
            route: Some(color),
            ..Style::default()
        };
        assert_clean(&read(style.file(&closed())), &closed());
    }
}

#[test]
fn arrows_outside_the_gaps_say_which_is_the_way_in() {
    let (mut maze, style) = (read(DRAWING).squares().clone(), Style::default());
    let mut picture = style.paint(&maze);
    let ([x, y], [far_x, far_y]) = (style.middle(cell(0, 0)), style.middle(cell(4, 2)));
    fill(&mut picture, [x - 34, y - 2], [22, 4], RED);
    fill(&mut picture, [far_x + 12, far_y - 2], [22, 4], GREEN);
    maze.set_entrance(cell(4, 2)).unwrap();
    maze.set_exits([cell(0, 0)]).unwrap();
    assert_clean(&read_picture(picture), &maze);
}

#[test]
fn the_ground_outside_a_shaped_maze_is_solid() {
    let shape = Mask::from_text("......###\n......###\n......###\n.........\n.........\n.........")
        .unwrap();
    let mut maze = MazeConfig::new(9, 6)
        .with_mask(shape)
        .with_seed(1)
        .generate()
        .unwrap();
    let style = Style::default();
    let mut picture = style.paint(&maze);
    let [x, y] = style.corner(cell(6, 0));
    fill(&mut picture, [x + 2, y], [48, 48], [255; 3]);
    assert_clean(&read_picture(picture.clone()), &maze);

    // A third opening, onto that ground.
    fill(&mut picture, [x, y + 18], [2, 14], [255; 3]);
    maze.set_exits([maze.exits()[0], cell(5, 1)]).unwrap();
    assert_clean(&read_picture(picture), &maze);
}

#[test]
fn light_walls_are_read_where_they_make_a_sound_maze_and_else_asked_about() {
    for margin in [0, 4, 9] {
        let file = encode(paint(DRAWING, 4, [margin; 4], [WHITE, BLACK, BLACK]));
        let level = read(&file);
        assert_clean(&level, &read(DRAWING).squares().clone());
        let shaded = |shade| read_with(&file, ReadOptions::default().with_wall_shade(shade));
        assert_clean(&shaded(Shade::Light), level.squares());
        let dark = Level::read(&file, &ReadOptions::default().with_wall_shade(Shade::Dark));
        assert!(
            dark.ok()
                .is_none_or(|it| it.squares().size() != level.squares().size())
        );
    }
    let off_lattice = "## ###\n#    #\n# ## #\n#    #\n#### #";
    let file = encode(paint(off_lattice, 1, [0; 4], [WHITE, BLACK, BLACK]));
    assert!(refusal(&file).contains("--wall-shade"));
    let level = read_with(&file, ReadOptions::default().with_wall_shade(Shade::Light));
    assert_is(&level, &read(off_lattice).squares().clone());
}

#[test]
fn a_maze_with_no_solution_keeps_its_dark_walls() {
    let mut maze = maze(5);
    let route = maze.route_to_exit(maze.entrance()).unwrap();
    let (from, to) = (route.cells()[8], route.cells()[9]);
    let side = Direction::ALL
        .into_iter()
        .find(|&side| from.neighbor(side) == to);
    maze.close(from, side.unwrap()).unwrap();
    for thickness in [2, 14] {
        assert_is(
            &read(
                Style {
                    thickness,
                    ..Style::default()
                }
                .file(&maze),
            ),
            &maze,
        );
    }
}

#[test]
fn what_is_ambiguous_is_refused_by_its_cause() {
    let (maze, style) = (maze(6), Style::default());
    let with_dots = |maze: &Maze, dots: &[(i32, [u8; 3])]| {
        let mut picture = style.paint(maze);
        for &(col, color) in dots {
            fill(
                &mut picture,
                style.middle(cell(col, 1)).map(|at| at - 3),
                [6; 2],
                color,
            );
        }
        picture
    };
    assert_asks(with_dots(&maze, &[(1, GREEN), (6, GREEN)]), "several green");
    assert_asks(with_dots(&closed(), &[(2, [0, 0, 255])]), "cell (2, 1)");

    let plain = style.paint(&maze);
    // Only in a maze with loops can a wall more or less go unnoticed.
    let mut torn = style.paint(
        &MazeConfig::new(9, 7)
            .with_loops(0.2)
            .with_seed(6)
            .generate()
            .unwrap(),
    );
    fill(
        &mut torn,
        [style.corner(cell(3, 0))[0] + 2, style.margin],
        [6, 2],
        [255; 3],
    );
    assert_asks(torn, "cell (3, 0)");

    let mut page = RgbImage::from_pixel(plain.width(), 2 * plain.height() + 99, Rgb([255; 3]));
    imageops::replace(&mut page, &plain, 0, 0);
    imageops::replace(&mut page, &plain, 0, i64::from(plain.height()) + 99);
    assert_asks(page, "another large shape");
}

/// Rock round rooms and passages that keep to no lattice.
fn cave(dice: &mut Dice) -> RgbImage {
    let mut cave = RgbImage::new(dice.between(40, 70), dice.between(30, 50));
    for _ in 0..dice.between(12, 30) {
        let extent = [dice.between(1, 14), dice.between(1, 9)];
        let corner = [
            dice.between(1, cave.width() - 15),
            dice.between(1, cave.height() - 10),
        ];
        fill(&mut cave, corner, extent, [255; 3]);
    }
    cave
}

#[test]
fn a_cave_keeps_a_cell_for_each_tile_at_any_scale() {
    for seed in 0..20 {
        let cave = cave(&mut Dice(seed));
        let (width, height) = cave.dimensions();
        let level = read_picture(cave.clone());
        assert_eq!(
            (level.squares().size().cols, level.squares().size().rows),
            (width, height),
            "{seed}"
        );
        let is_rock = |(x, y, color): (u32, u32, &Rgb<u8>)| {
            level.squares().is_solid(cell(x as i32, y as i32)) == (color[0] == 0)
        };
        assert!(cave.enumerate_pixels().all(is_rock));
        if seed < 4 {
            let larger = imageops::resize(
                &cave,
                width * 53 / 10,
                height * 53 / 10,
                FilterType::Triangle,
            );
            assert_is(&read_picture(larger), level.squares());
        }
    }
}

#[test]
fn dots_mark_the_ends_of_a_cave() {
    let mut cave = RgbImage::new(41, 30);
    fill(&mut cave, [1, 1], [38, 9], [255; 3]);
    fill(&mut cave, [22, 5], [11, 23], [255; 3]);
    fill(&mut cave, [25, 20], [3, 3], GREEN);
    fill(&mut cave, [4, 4], [3, 3], RED);
    assert_eq!(
        ends(&read_picture(cave).squares().clone()),
        (cell(26, 21), vec![cell(5, 5)])
    );
}

#[test]
fn tiles_are_forced_and_come_back_from_the_picture_that_we_write_of_them() {
    let file = Style {
        thickness: 1,
        margin: 0,
        ..Style::default()
    }
    .file(&maze(7));
    let level = read_with(&file, ReadOptions::default().with_tiles(true));
    assert_eq!(
        (level.squares().size().cols, level.reading),
        (136, Some(Reading::Tiles))
    );
    let back = read(bytes(&level, Format::Png, &WriteOptions::default()));
    assert_is(&back, level.squares());
}
