//! The sprites of doors, keys, levers, stairs, ladders and furniture.

use std::ops::Range;

use bevy::{image::ImageSampler, math::vec2, platform::collections::HashMap, prelude::*};
use image::{Rgba, RgbaImage};

use super::{MazeSprites, Prop, fog::Light, furniture};
use crate::{
    dungeon::{Door, DoorKind},
    geometry::{ChunkId, Piece, Plane, Role},
    grid::{
        Direction::{Down, Up},
        Stairs,
    },
    world::InstalledLevel,
};

/// The Z of a sprite in the maze's own space. Furniture lies under the rest, the highest on top.
const PROP_Z: f32 = -0.5;
const FURNITURE_Z: Range<f32> = -0.9..-0.6;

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

/// A digit is a shade of `tint`, a letter is a colour of its own, and a space is clear.
fn paint(rows: &[&str], tint: [f32; 3]) -> Image {
    let pixels = RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let [red, green, blue] = match rows[y as usize].as_bytes()[x as usize] {
            digit @ b'0'..=b'9' => {
                tint.map(|it| (it * 255.0 * f32::from(digit - b'0') / 9.0) as u8)
            }
            b'r' => [190, 55, 50],   // red
            b'o' => [250, 140, 40],  // orange
            b'y' => [245, 205, 90],  // yellow
            b'g' => [80, 160, 80],   // green
            b'a' => [90, 170, 220],  // aqua
            b'b' => [60, 100, 190],  // blue
            b'w' => [240, 235, 220], // white
            b's' => [180, 175, 170], // silver
            b'k' => [40, 38, 44],    // black
            b't' => [125, 80, 45],   // timber
            _ => return Rgba([0; 4]),
        };
        Rgba([red, green, blue, 255])
    });
    let image = Image::from_dynamic(pixels.into(), true, default());
    let sampler = ImageSampler::nearest();
    Image { sampler, ..image }
}

/// The default pictures.
pub(super) struct PropImages {
    /// Each with the colour that it has unless a lock or a lever gives one.
    props: HashMap<Prop, (Handle<Image>, [f32; 3])>,
    furniture: HashMap<&'static str, Handle<Image>>,
}

impl PropImages {
    pub(super) fn new(images: &mut Assets<Image>) -> Self {
        let mut add = |rows, tint| images.add(paint(rows, tint));
        let props = PICTURES.map(|(prop, color, rows)| (prop, (add(rows, [1.0; 3]), color)));
        let furniture = furniture::LOOKS.iter().flat_map(|&(rows, tint, kinds)| {
            kinds.split(' ').zip(std::iter::repeat(add(rows, tint)))
        });
        Self {
            props: props.into(),
            furniture: furniture.collect(),
        }
    }

    /// The sprite of a prop, unless the game draws that.
    pub(super) fn sprite(&self, look: &MazeSprites, placed: &Placed) -> Option<Sprite> {
        let own = match &placed.subject {
            Subject::Prop(prop) => look.props.get(prop),
            Subject::Furniture(kind) => look.furniture.get(kind),
        };
        let (image, usual) = match (own, &placed.subject) {
            (Some(own), _) => (own.clone()?, [1.0; 3]),
            (None, Subject::Prop(prop)) => self.props[prop].clone(),
            (None, Subject::Furniture(kind)) => {
                let plain = &self.furniture[furniture::PLAIN];
                (
                    self.furniture.get(kind.as_str()).unwrap_or(plain).clone(),
                    [1.0; 3],
                )
            }
        };
        let color =
            Color::srgb_from_array(placed.color.unwrap_or(usual)).to_linear() * placed.light;
        let is_used = |prop| placed.is_used && placed.subject == Subject::Prop(prop);
        let alpha = if is_used(Prop::Door) { 0.15 } else { 1.0 };
        Some(Sprite {
            color: color.with_alpha(alpha).into(),
            custom_size: Some(placed.size),
            flip_x: is_used(Prop::Lever),
            ..Sprite::from_image(image)
        })
    }
}

/// What a sprite shows.
#[derive(PartialEq)]
enum Subject {
    Prop(Prop),
    Furniture(String),
}

/// A prop in the maze entity's space.
pub(super) struct Placed {
    subject: Subject,
    pub(super) pose: Transform,
    pub(super) z: f32,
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
    let showing = |subject, pose: Transform, metres: Vec2| Placed {
        subject,
        pose,
        z: PROP_Z,
        size: metres * plane.scale,
        color: None,
        light: light.at(pose.translation, chunk.floor),
        is_used: false,
    };
    let new = |prop, pose, metres| showing(Subject::Prop(prop), pose, metres);
    let upright = Transform::from_translation;
    let small = Vec2::splat(layout.corridor() * if plane.tile_walls { 0.75 } else { 0.5 });
    let of_piece = |piece: &'a Piece| match (&piece.role, level.dungeon.as_ref()?) {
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
        (Role::Key(key), dungeon) => {
            // A key of the full size would cover its stand.
            let is_bare = dungeon.props().is_empty();
            let size = if is_bare { small } else { small.min(Vec2::ONE) };
            Some(Placed {
                color: Some(key.lock.srgb()),
                ..new(Prop::Key, upright(piece.transform.translation), size)
            })
        }
        (Role::Prop(prop), _) => {
            // The underside counts most: a cushion is lower than the back of its chair.
            let underside = prop.at.y - chunk.floor as f32 * layout.floor_height;
            let height = underside.max(0.0) + prop.size.y / 10.0;
            let subject = Subject::Furniture(prop.kind.clone());
            Some(Placed {
                z: (FURNITURE_Z.start).lerp(FURNITURE_Z.end, height / (1.0 + height)),
                ..showing(subject, piece.transform, prop.size.xz())
            })
        }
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
    // A shut door that needs several keys shows them in a row.
    let needed_keys = |piece: &'a Piece| {
        let door = match &piece.role {
            Role::Door(door) => {
                Some(door).filter(|it| it.locks().count() > 1 && !level.state.is_open(it.id))
            }
            _ => None,
        };
        let count = door.map_or(0, |it| it.locks().count()) as f32;
        let pitch = layout.corridor() / count;
        (door.into_iter().flat_map(Door::locks).zip(0_u8..)).map(move |(lock, nth)| {
            let aside = Vec3::X * (f32::from(nth) + 0.5 - count / 2.0) * pitch * plane.scale;
            Placed {
                color: Some(lock.srgb()),
                z: PROP_Z + 0.01,
                ..new(
                    Prop::Key,
                    upright(piece.transform * aside),
                    small.min(Vec2::splat(pitch)),
                )
            }
        })
    };
    let mut props =
        Vec::from_iter(pieces.flat_map(|it| of_piece(it).into_iter().chain(needed_keys(it))));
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
        _ if door.locks().count() > 1 => Some([0.3, 0.3, 0.33]),
        _ => door.lock.map(|lock| lock.srgb()),
    }
}
