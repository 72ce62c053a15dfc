//! A game's own tiles are picked by the walls that meet.

use bevy::{asset::RenderAssetUsages, prelude::*};
use bevy_maze::{
    dungeon::DungeonStyle,
    format::{Format, WriteOptions},
    prelude::*,
    sprites::{MazeSprites, TileSet},
};

use super::stage::{CELL, Stage, thin, tiles};

/// The 47 masks, as every description of blob tile sets lists them.
const BLOB: [u8; 47] = [
    0, 1, 4, 5, 7, 16, 17, 20, 21, 23, 28, 29, 31, 64, 65, 68, 69, 71, 80, 81, 84, 85, 87, 92, 93,
    95, 112, 113, 116, 117, 119, 124, 125, 127, 193, 197, 199, 209, 213, 215, 221, 223, 241, 245,
    247, 253, 255,
];

/// Eight tiles of 4 pixels across, each as red as four times its number.
fn sheet(rows: u32) -> Image {
    let pixels = image::RgbaImage::from_fn(32, 4 * rows, |x, y| {
        image::Rgba([4 * (x / 4 + y / 4 * 8) as u8, 0, 0, 255])
    });
    Image::from_dynamic(pixels.into(), true, RenderAssetUsages::default())
}

fn look(set: TileSet) -> MazeSprites {
    MazeSprites::default()
        .with_tiles(set)
        .with_ends(Color::NONE, Color::NONE)
}

/// The number of the sheet's tile at a column and line of the level's text form.
fn tile_at(stage: &mut Stage, x: usize, y: usize) -> Option<usize> {
    let color = stage.colors(&[Vec3::new(x as f32, -(y as f32), 0.0) * CELL / 2.0])[0]?;
    Some((Srgba::from(color).red * 255.0 / 4.0).round() as usize)
}

/// Whether each tile is wall or rock, from the level's Gymnasium map, which has no free posts either.
fn filled(stage: &Stage, maze: Entity) -> Vec<Vec<bool>> {
    let mut file = Vec::new();
    Level::from(stage.get::<Maze>(maze).clone())
        .write(&mut file, Format::Gymnasium, &WriteOptions::default())
        .unwrap();
    let rows: Vec<Vec<serde_json::Value>> = serde_json::from_slice(&file).unwrap();
    rows.iter()
        .map(|row| row.iter().map(|it| it == 1).collect())
        .collect()
}

#[test]
fn sixteen_tiles_follow_the_sides_across_chunks_and_edits() {
    let mut stage = Stage::with_art();
    let set = TileSet::edges(stage.world_mut().add_asset(sheet(3)), 4).with_floor(20);
    let maze = stage.build((
        MazeConfig::new(18, 18).with_loops(0.3).with_seed(1),
        tiles(),
        look(set),
    ));
    for _ in 0..2 {
        let walls = filled(&stage, maze);
        for (x, y) in (2..35).flat_map(|x| (2..35).map(move |y| (x, y))) {
            let around = [
                walls[y - 1][x],
                walls[y][x + 1],
                walls[y + 1][x],
                walls[y][x - 1],
            ];
            let mask = around
                .iter()
                .zip([1, 2, 4, 8])
                .map(|(&is, bit)| usize::from(is) * bit)
                .sum();
            assert_eq!(
                tile_at(&mut stage, x, y),
                Some(if walls[y][x] { mask } else { 20 }),
                "{x}, {y}"
            );
        }
        // These sides are of one chunk, and end at posts of the next.
        (1..15).for_each(|row| {
            stage.send(
                maze,
                MazeEdit::Close(Cell::new(15, row, 0), Direction::North),
            )
        });
        stage.update();
    }
}

#[test]
fn forty_seven_tiles_follow_the_corners_too_in_any_order() {
    for is_reversed in [false, true] {
        let (mut stage, mut order) = (Stage::with_art(), BLOB);
        let mut set = TileSet::blob(stage.world_mut().add_asset(sheet(6)), 4).with_floor(47);
        if is_reversed {
            order.reverse();
            set = set.with_order(order);
        }
        let config = DungeonConfig::new(24, 20)
            .with_style(DungeonStyle::Caves)
            .with_secrets(0)
            .with_windows(0);
        let maze = stage.build((config.with_seed(1), tiles(), look(set)));
        let (walls, mut used) = (filled(&stage, maze), Vec::new());
        for (x, y) in (1..48).flat_map(|x| (1..40).map(move |y| (x, y))) {
            let [n, e, s, w] = [
                walls[y - 1][x],
                walls[y][x + 1],
                walls[y + 1][x],
                walls[y][x - 1],
            ];
            let corners = [
                n && e && walls[y - 1][x + 1],
                s && e && walls[y + 1][x + 1],
                s && w && walls[y + 1][x - 1],
                n && w && walls[y - 1][x - 1],
            ];
            let bits = [n, corners[0], e, corners[1], s, corners[2], w, corners[3]];
            let mask: u8 = bits
                .iter()
                .zip(0..)
                .map(|(&is, bit)| u8::from(is) << bit)
                .sum();
            let expected = if walls[y][x] {
                order.iter().position(|&it| it == mask)
            } else {
                Some(47)
            };
            assert_eq!(tile_at(&mut stage, x, y), expected, "{x}, {y}");
            used.extend(expected.filter(|it| !used.contains(it)));
        }
        assert!(used.len() > 20);
    }
}

#[test]
fn a_sheet_that_comes_late_or_changes_is_shown() {
    let mut stage = Stage::with_art();
    let handle = stage.world().resource::<Assets<Image>>().reserve_handle();
    stage.build((
        MazeConfig::new(3, 3),
        tiles(),
        look(TileSet::edges(handle.clone(), 4).with_floor(20)),
    ));
    assert_eq!(tile_at(&mut stage, 1, 1), None);
    let mut changed = sheet(3);
    changed
        .data
        .as_mut()
        .unwrap()
        .chunks_mut(4)
        .for_each(|pixel| pixel[0] += 4);
    for (image, tile) in [(sheet(3), 20), (changed, 21)] {
        stage
            .world_mut()
            .resource_mut::<Assets<Image>>()
            .insert(&handle, image)
            .unwrap();
        stage.frames(3);
        assert_eq!(tile_at(&mut stage, 1, 1), Some(tile));
    }
}

#[test]
fn a_sheet_shows_the_same_at_every_depth_of_a_png() {
    let grey = image::GrayImage::from_fn(32, 12, |x, y| [4 * (x / 4 + y / 4 * 8) as u8].into());
    let grey = image::DynamicImage::from(grey);
    let depths = [
        grey.to_luma16().into(),
        grey.to_luma_alpha16().into(),
        grey.to_rgb16().into(),
        grey.to_rgba16().into(),
        grey,
    ];
    for picture in depths {
        let mut stage = Stage::with_art();
        let image = Image::from_dynamic(picture, false, default());
        let format = image.texture_descriptor.format;
        let handle = stage.world_mut().add_asset(image);
        let set = TileSet::edges(handle, 4).with_floor(20);
        stage.build((MazeConfig::new(3, 3), tiles(), look(set)));
        assert_eq!(tile_at(&mut stage, 1, 1), Some(20), "{format:?}");
    }
}

#[test]
fn a_tile_set_that_cannot_work_says_why_once_and_the_default_shows() {
    let mut stage = Stage::with_art();
    let image = stage.world_mut().add_asset(sheet(3));
    let missing = stage
        .world()
        .resource::<AssetServer>()
        .load("no-such-sheet.png");
    for (set, flat, cause) in [
        (
            TileSet::blob(image.clone(), 4),
            tiles(),
            "is 24 tiles, but must be at least 47",
        ),
        (
            TileSet::edges(image.clone(), 5),
            tiles(),
            "divides its picture of 32x12",
        ),
        (TileSet::edges(image.clone(), 0), tiles(), "tile size is 0"),
        (
            TileSet::edges(image.clone(), 4).with_floor(u32::MAX),
            tiles(),
            "at least 4294967296",
        ),
        (
            TileSet::edges(image.clone(), 4).with_order(0..15),
            tiles(),
            "without the mask 15",
        ),
        (TileSet::edges(image.clone(), 4), thin(), "Maze2d::tiles"),
        (TileSet::edges(missing, 4), tiles(), "did not load"),
    ] {
        let before = stage.heard::<MazeFailed>().len();
        let maze = stage.spawn((MazeConfig::new(3, 3), flat, look(set)));
        stage.until(cause, |it| it.heard::<MazeFailed>().len() > before);
        stage.frames(3);
        let [failed] = &stage.heard::<MazeFailed>()[before..] else {
            panic!("{cause}")
        };
        assert!(failed.error.to_string().contains(cause), "{}", failed.error);
        assert!(tile_at(&mut stage, 1, 1).is_some());
        stage.world_mut().despawn(maze);
    }
}
