//! What a picture shows on a door, a key or a lever.
//!
//! A sign on a way is light all over, and a window's is dark, so the picture reads as the same maze.

use crate::{
    dungeon::{Door, DoorKind, Dungeon, Key, Lever},
    format::{
        Tile,
        picture::palette::{self, SECRET, SHORTCUT, WINDOW, tint},
    },
    grid::Direction,
};

/// The pixels along a shape, and along the smallest tile that shows one.
const SIDE: usize = 7;

/// A bit for each pixel, the highest to the west.
type Shape = [u8; SIDE];

#[rustfmt::skip]
mod shapes {
    use super::Shape;
    pub const KEYHOLE: Shape = [0, 0b0011100, 0b0011100, 0b0001000, 0b0001000, 0b0011100, 0];
    pub const KEY: Shape =     [0, 0b1110000, 0b1011111, 0b1110101, 0b0000101, 0, 0];
    pub const ARROW: Shape =   [0, 0b0001000, 0b0011100, 0b0111110, 0b0001000, 0b0001000, 0];
    pub const S: Shape =       [0, 0b0011110, 0b0100000, 0b0011100, 0b0000010, 0b0111100, 0];
    pub const GRID: Shape =    [0, 0b0101010, 0, 0b0101010, 0, 0b0101010, 0];
    pub const LEVER: Shape =   [0, 0b0000110, 0b0000110, 0b0001000, 0b0010000, 0b0111110, 0];
    pub const BARS: Shape =    [0b0101010; 7];
}

/// A coloured tile, and the shape on it.
#[derive(Clone, Copy)]
pub(super) struct Sign {
    ground: [u8; 3],
    ink: [u8; 3],
    shape: Shape,
    /// Where the shape's top points.
    top: Direction,
}

impl Sign {
    fn new(ground: [u8; 3], shape: Shape) -> Self {
        Self {
            ground,
            ink: palette::color(Tile::Way),
            shape,
            top: Direction::North,
        }
    }

    pub(super) fn door(dungeon: &Dungeon, door: &Door) -> Self {
        let top = door.facing();
        match (door.kind, door.lock) {
            (DoorKind::Plain, None) => Self::new(palette::color(Tile::Door), [0; SIDE]),
            (DoorKind::Plain, Some(lock)) => Self::new(tint(lock.srgb()), shapes::KEYHOLE),
            (DoorKind::Secret, _) => Self::new(SECRET, shapes::S),
            (DoorKind::Lever, _) => Self::new(tint(dungeon.lever_srgb(door.id)), shapes::GRID),
            (DoorKind::Shortcut, _) => Self {
                top,
                ..Self::new(SHORTCUT, shapes::ARROW)
            },
            (DoorKind::Window, _) => Self {
                top,
                ink: palette::color(Tile::Wall),
                ..Self::new(WINDOW, shapes::BARS)
            },
        }
    }

    pub(super) fn key(key: &Key) -> Self {
        Self::new(tint(key.lock.srgb()), shapes::KEY)
    }

    pub(super) fn lever(dungeon: &Dungeon, lever: &Lever) -> Self {
        Self::new(tint(dungeon.lever_srgb(lever.door)), shapes::LEVER)
    }

    /// The colour of a pixel, in a tile of `scale` pixels.
    pub(super) fn pixel(&self, x: usize, y: usize, scale: usize) -> [u8; 3] {
        // Every pixel of the shape is as large as the next, and what is left over is a border.
        let size = scale / SIDE;
        let place = |at: usize| {
            let at = at.checked_sub(scale % SIDE / 2)?.checked_div(size)?;
            (at < SIDE).then_some(at)
        };
        let is_ink = place(x).zip(place(y)).is_some_and(|(x, y)| {
            let last = SIDE - 1;
            let (x, y) = match self.top {
                Direction::East => (y, last - x),
                Direction::South => (last - x, last - y),
                Direction::West => (last - y, x),
                _ => (x, y),
            };
            self.shape[y] >> (last - x) & 1 == 1
        });
        if is_ink { self.ink } else { self.ground }
    }
}
