//! The sprites of doors, keys, levers, stairs and ladders.

use bevy::{image::ImageSampler, math::vec2, platform::collections::HashMap, prelude::*};
use image::{Rgba, RgbaImage};

use super::{MazeSprites, Prop, fog::Light};
use crate::{
    dungeon::{Door, DoorKind},
    geometry::{ChunkId, Piece, Plane, Role},
    grid::{
        Direction::{Down, Up},
        Stairs,
    },
    world::InstalledLevel,
};

/// Each default picture, with its colour.
const PICTURES: [(Prop, [f32; 3], &[&str]); 8] = [
    (Prop::Door, [0.72, 0.48, 0.26], DOOR),
    (Prop::Bars, [0.62, 0.66, 0.72], BARS),
    (Prop::Key, [1.0; 3], KEY),
    (Prop::Lever, [1.0; 3], LEVER),
    (Prop::StairsUp, [0.78, 0.76, 0.74], STAIRS_UP),
    (Prop::StairsDown, [0.78, 0.76, 0.74], STAIRS_DOWN),
    (Prop::Ladder, [0.92, 0.72, 0.4], LADDER),
    (Prop::Hatch, [0.92, 0.72, 0.4], HATCH),
];

// The rows of each picture, with a digit for how light a pixel is.
const DOOR: &[&str] = &[
    "4444444444444444",
    "4996996449969964",
    "4886886998868864",
    "4776776447767764",
    "3333333333333333",
];
const BARS: &[&str] = &[" 99  99  99  99 ", "5885588558855885", " 66  66  66  66 "];
const KEY: &[&str] = &[
    "            ",
    "            ",
    " 1111       ",
    "199991      ",
    "19119111111 ",
    "191 19999991",
    "191191117171",
    "177771  7171",
    " 1111   1111",
    "            ",
    "            ",
    "            ",
];
const LEVER: &[&str] = &[
    " 111      ",
    "19991     ",
    "19991     ",
    "19971     ",
    " 1151     ",
    "   151    ",
    "    151   ",
    "  1115111 ",
    " 144444441",
    " 111111111",
];
const STAIRS_UP: &[&str] = &[
    "9", "9", "6", "8", "8", "5", "8", "8", "5", "7", "7", "4", "6", "6", "4", "5", "5", "3",
];
const STAIRS_DOWN: &[&str] = &[
    "5", "5", "3", "4", "4", "2", "3", "3", "2", "2", "2", "1", "1", "1", "0", "1", "0", "0",
];
const LADDER: &[&str] = &[
    " 9    9 ", " 988889 ", " 9    9 ", " 988889 ", " 8    8 ", " 877778 ", " 7    7 ", " 766667 ",
];
const HATCH: &[&str] = &[
    "55555555", "57000075", "57666675", "55000055", "54444445", "53000035", "50222205", "55555555",
];

/// The default pictures, each with the colour that it has unless a lock or a lever gives one.
pub(super) struct PropImages(HashMap<Prop, (Handle<Image>, [f32; 3])>);

impl PropImages {
    pub(super) fn new(images: &mut Assets<Image>) -> Self {
        let paint = |(prop, color, rows): (Prop, [f32; 3], &[&str])| {
            let pixels = RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
                let digit = char::from(rows[y as usize].as_bytes()[x as usize]).to_digit(10);
                let grey = (digit.unwrap_or(0) * 255 / 9) as u8;
                Rgba([grey, grey, grey, 255 * u8::from(digit.is_some())])
            });
            let image = Image::from_dynamic(pixels.into(), true, default());
            let sampler = ImageSampler::nearest();
            (prop, (images.add(Image { sampler, ..image }), color))
        };
        Self(PICTURES.map(paint).into())
    }

    /// The sprite of a prop, unless the game draws that.
    pub(super) fn sprite(&self, look: &MazeSprites, placed: &Placed) -> Option<Sprite> {
        let (image, usual) = match look.props.get(&placed.prop) {
            Some(own) => (own.clone()?, [1.0; 3]),
            None => self.0[&placed.prop].clone(),
        };
        let color =
            Color::srgb_from_array(placed.color.unwrap_or(usual)).to_linear() * placed.light;
        let is_faint = placed.is_used && placed.prop == Prop::Door;
        Some(Sprite {
            color: color.with_alpha(if is_faint { 0.15 } else { 1.0 }).into(),
            custom_size: Some(placed.size),
            flip_x: placed.is_used && placed.prop == Prop::Lever,
            ..Sprite::from_image(image)
        })
    }
}

/// A prop in the maze entity's space.
pub(super) struct Placed {
    prop: Prop,
    pub(super) pose: Transform,
    size: Vec2,
    color: Option<[f32; 3]>,
    light: f32,
    /// Open, or pulled.
    is_used: bool,
}

/// The props of a chunk that have been seen, given its pieces.
pub(super) fn place<'a>(
    light: Light,
    plane: Plane,
    chunk: ChunkId,
    pieces: impl Iterator<Item = &'a Piece>,
) -> Vec<Placed> {
    let (level, layout) = (light.level, light.level.layout);
    let new = |prop, pose: Transform, metres: Vec2| Placed {
        prop,
        pose,
        size: metres * plane.scale,
        color: None,
        light: light.at(pose.translation, chunk.floor),
        is_used: false,
    };
    let upright = Transform::from_translation;
    let small = Vec2::splat(layout.corridor() * if plane.tile_walls { 0.75 } else { 0.5 });
    let of_piece = |piece: &Piece| match (&piece.role, level.dungeon.as_ref()?) {
        (Role::Door(door), _) if !level.state.hides(door) => {
            let is_window = door.kind == DoorKind::Window;
            let prop = if is_window { Prop::Bars } else { Prop::Door };
            let (width, leaf) = (layout.corridor(), layout.leaf_thickness(DoorKind::Plain));
            Some(Placed {
                color: door_color(level, door),
                is_used: level.state.is_open(door.id),
                ..new(prop, piece.transform, vec2(width, leaf.max(width / 6.0)))
            })
        }
        (Role::Key(key), _) => Some(Placed {
            color: Some(key.lock.srgb()),
            ..new(Prop::Key, upright(piece.transform.translation), small)
        }),
        (Role::Lever(lever), dungeon) => {
            let center = plane.flatten(layout.cell_center(lever.cell));
            let pose = upright(piece.transform.translation.midpoint(center));
            Some(Placed {
                color: Some(dungeon.lever_srgb(lever.door)),
                is_used: level.state.lever_to_pull(dungeon, lever.cell).is_none(),
                ..new(Prop::Lever, pose, small)
            })
        }
        _ => None,
    };
    let mut props: Vec<Placed> = pieces.filter_map(of_piece).collect();
    let maze = level.passages();
    let has_floors = maze.bounds().is_some_and(|size| size.floors > 1);
    let cells = has_floors.then(|| layout.chunk_cells(maze, chunk));
    for cell in cells.into_iter().flatten() {
        for (side, prop) in [(Up, Prop::Ladder), (Down, Prop::Hatch)] {
            props.extend(layout.ladder_at(maze, cell, side).map(|ladder| {
                let pose = upright(plane.flatten(ladder.foot))
                    .with_rotation(Quat::from_rotation_z(ladder.turn));
                new(prop, pose, Vec2::splat(layout.hatch_size))
            }));
        }
        let starts_here = |it: &Stairs| (it.foot.col, it.foot.row) == (cell.col, cell.row);
        if let Some(flight) = maze.stairs_at(cell).filter(starts_here) {
            let [low, high] = layout.stair_ends(flight).map(|it| it.with_y(0.0));
            let pose = Transform::from_translation(low.midpoint(high)).looking_at(high, Vec3::Y);
            let size = vec2(layout.corridor(), low.distance(high));
            let prop = if flight.foot == cell {
                Prop::StairsUp
            } else {
                Prop::StairsDown
            };
            props.push(Placed {
                light: light.on(flight.cells().filter(|it| it.floor == cell.floor)),
                ..new(prop, plane.pose(pose), size)
            });
        }
    }
    props.retain(|it| it.light > 0.0);
    props
}

fn door_color(level: &InstalledLevel, door: &Door) -> Option<[f32; 3]> {
    match door.kind {
        DoorKind::Lever => Some(level.dungeon.as_ref()?.lever_srgb(door.id)),
        DoorKind::Shortcut if !level.state.is_found(door.id) => Some([0.45, 0.47, 0.5]),
        _ => door.lock.map(|lock| lock.srgb()),
    }
}
