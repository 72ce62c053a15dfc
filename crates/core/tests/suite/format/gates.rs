//! Rooms and gates in pictures and text.

use std::collections::BTreeSet;

use bevy_maze_core::{
    dungeon::{DoorKind, Dungeon},
    format::{Format, Level, WriteOptions},
    generate::Mask,
    grid::{Cell, Direction, Maze, MazeSize},
};
use image::{GenericImageView, RgbImage};

use super::{bytes, cell, ends, graph, png, read, svg, written};
use crate::gallery::Gallery;
use crate::squares::Squares;

const GALLERY: Gallery = Gallery::SMALL;

fn picture(level: &Level, options: &WriteOptions) -> RgbImage {
    let file = bytes(level, Format::Png, options);
    image::load_from_memory(&file).unwrap().to_rgb8()
}

/// The pixels of a cell's tile, or of the one on a side of it.
fn tile(picture: &RgbImage, scale: u32, cell: Cell, side: Option<Direction>) -> RgbImage {
    let next = side.map_or(cell, |side| cell.neighbor(side));
    let [x, y] = [cell.col + next.col, cell.row + next.row].map(|sum| (sum as u32 + 1) * scale);
    picture.view(x, y, scale, scale).to_image()
}

#[test]
fn drawings_with_every_gate_read_back_as_the_same_maze() {
    let level = Level::from(GALLERY.build());
    let route = level
        .squares()
        .route_to_exit(level.squares().entrance())
        .unwrap();
    let mut files = vec![written(&level, Format::Text).into_bytes()];
    for scale in [1, 2, 7, 9, 16] {
        let plain = WriteOptions::default().with_scale(scale);
        let routed = plain.clone().with_route(&route);
        for options in [plain.clone(), routed, plain.with_heat_map(true)] {
            files.push(bytes(&level, Format::Png, &options));
        }
    }
    for (number, file) in files.into_iter().enumerate() {
        let back = read(file);
        assert!(
            graph(back.squares()) == graph(level.squares()),
            "{number}\n{}",
            back.squares().clone()
        );
        assert_eq!(
            (ends(back.squares()), back.warnings),
            (ends(level.squares()), vec![])
        );
    }
}

#[test]
fn a_room_is_open_floor_in_a_png() {
    let level = Level::from(GALLERY.build());
    for heat_map in [false, true] {
        let options = WriteOptions::default().with_heat_map(heat_map);
        let picture = picture(&level, &options.with_scale(1));
        // The north-west post of a cell, and the tile of the cell beyond it.
        let around = |cell: Cell| {
            let (x, y) = (2 * cell.col as u32, 2 * cell.row as u32);
            [picture[(x, y)].0, picture[(x - 1, y - 1)].0]
        };
        for (col, row) in [(4, 4), (1, 4), (6, 2), (7, 3)] {
            let [post, floor] = around(GALLERY.at(col, row));
            assert!(
                (0..3).all(|at| post[at].abs_diff(floor[at]) <= 3),
                "{post:?} on {floor:?}"
            );
            assert_ne!(floor, [255; 3]);
        }
        // The pillar's corner, and the end of the wall inside.
        for (col, row) in [(2, 2), (2, 4)] {
            assert_eq!(around(GALLERY.at(col, row))[0], [0; 3]);
        }
    }
}

#[test]
fn the_colour_of_a_bare_post_is_no_wall_in_other_pictures() {
    let colors = [png::BLACK, [255, 255, 252, 255], png::WHITE];
    let file = png::encode(png::paint(super::DRAWING, 2, [0; 4], colors));
    assert_eq!(read(&file).grid, read(super::DRAWING).grid);
    let plain = png::paint(
        super::DRAWING,
        2,
        [0; 4],
        [png::BLACK, png::WHITE, png::WHITE],
    );
    assert_eq!(
        Mask::from_png(&file).unwrap(),
        Mask::from_png(&png::encode(plain)).unwrap()
    );
}

#[test]
fn each_gate_has_a_look_of_its_own() {
    let level = Level::from(GALLERY.build());
    let doors = level.dungeon.as_ref().unwrap().doors();
    // The doors, a wall and a way; then a key, a lever and a bare cell.
    let sides = (doors.iter().map(|door| (door.between[0], door.facing()))).chain([
        (GALLERY.at(2, 0), Direction::North),
        (GALLERY.at(3, 3), Direction::South),
    ]);
    let cells = [(3, 1), (0, 0), (3, 3)].map(|(col, row)| GALLERY.at(col, row));
    for scale in [1, 7] {
        let picture = picture(&level, &WriteOptions::default().with_scale(scale));
        let look = |cell, side| tile(&picture, scale, cell, side).into_raw();
        let on_sides =
            BTreeSet::from_iter(sides.clone().map(|(cell, side)| look(cell, Some(side))));
        let in_cells = BTreeSet::from(cells.map(|cell| look(cell, None)));
        assert_eq!((on_sides.len(), in_cells.len()), (8, 3));
        // A key has the colour of its lock, and a lever that of its door.
        for (cell, door) in [(cells[0], doors[4]), (cells[1], doors[3])] {
            assert_eq!(
                look(cell, None)[..3],
                look(door.between[0], Some(door.facing()))[..3]
            );
        }
    }
    let color = svg::render(&level, &WriteOptions::default());
    let patch = |cell, middle: [i32; 2]| {
        Vec::from_iter(
            (0..81).map(|at| color(cell, [middle[0] + at % 9 - 4, middle[1] + at / 9 - 4])),
        )
    };
    let on_sides = sides.map(|(cell, side)| {
        let middle = side.to_vec3() * 10.0;
        patch(cell, [middle.x as i32, middle.z as i32])
    });
    assert_eq!(BTreeSet::from_iter(on_sides).len(), 8);
    assert_eq!(
        BTreeSet::from(cells.map(|cell| patch(cell, [0, 0]))).len(),
        3
    );
}

#[test]
fn a_shortcut_s_arrow_points_the_way_that_it_opens() {
    for side in Direction::HORIZONTAL {
        let (from, mut maze) = (cell(1, 1), Maze::new(MazeSize::new(3, 3, 1)).unwrap());
        let builder = Dungeon::builder().with_gate(from, side, DoorKind::Shortcut);
        builder.carve(&mut maze).unwrap();
        let dungeon = builder.build_unproven(&maze).unwrap();
        let level = Level::from((maze, dungeon));
        let (x, y) = (side.to_vec3().x as i32, side.to_vec3().z as i32);
        // The head is wide, and the tail narrow.
        let place = |ahead: i32, aside: i32| [ahead * x + aside * y, ahead * y + aside * x];
        let sign = tile(
            &picture(&level, &WriteOptions::default().with_scale(7)),
            7,
            from,
            Some(side),
        );
        let is_ink = |[x, y]: [i32; 2]| sign[((3 + x) as u32, (3 + y) as u32)].0 == [255; 3];
        assert!(is_ink(place(1, 1)) && !is_ink(place(-1, 1)), "{side}");
        let color = svg::render(&level, &WriteOptions::default());
        assert!(color(from, place(13, 3)) != [255; 3] && color(from, place(6, 3)) == [255; 3]);
    }
}

#[test]
fn an_svg_tints_a_room_in_its_outline_and_shows_its_hollow() {
    let (maze, _) = GALLERY.build();
    // The cut corner is dug out, so that no rock hides its tint.
    let mut open = maze.clone();
    open.open(GALLERY.at(4, 0), Direction::West).unwrap();
    let dungeon = Dungeon::builder().with_shaped_room("hall", GALLERY.hall());
    let dungeon = dungeon.with_height(2).build_unproven(&open).unwrap();
    let color = svg::render(&(open, dungeon).into(), &WriteOptions::default());
    let at = |col, row, floor| {
        color(
            Cell {
                floor,
                ..GALLERY.at(col, row)
            },
            [-7, 7],
        )
    };
    let (room, rock, hollow) = (at(3, 3, 0), at(2, 2, 0), at(3, 3, 1));
    assert_eq!([at(4, 0, 0), at(3, 0, 0)], [[255; 3], room]);
    assert_eq!([at(2, 2, 1), at(4, 0, 1)], [rock; 2]);
    assert_eq!(BTreeSet::from([room, rock, hollow, [255; 3]]).len(), 4);
}

#[test]
fn a_form_with_no_room_for_gates_says_so() {
    let level = Level::from(GALLERY.build());
    let left_out = |format| {
        level
            .write(Vec::new(), format, &WriteOptions::default())
            .unwrap()
            .left_out
    };
    let gates = "the rooms and locks, the shortcuts, secrets, levers and windows, which json keeps";
    assert_eq!(
        [left_out(Format::Text), left_out(Format::Png)],
        [[gates]; 2]
    );
    assert!(left_out(Format::Svg).is_empty());
}
