use std::fmt;

use bevy_math::Vec3;
use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;

/// One of a cell's six sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::grid::direction")]
pub enum Direction {
    /// Towards −Z, and the top of a picture.
    North,
    /// Towards +X.
    East,
    /// Towards +Z.
    South,
    /// Towards −X.
    West,
    /// Towards +Y.
    Up,
    /// Towards −Y.
    Down,
}

impl Direction {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::Up,
        Self::Down,
    ];

    /// The four that stay on one floor, clockwise from north.
    pub const HORIZONTAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::East => Self::West,
            Self::South => Self::North,
            Self::West => Self::East,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// The next horizontal direction clockwise, as seen from above.
    #[inline]
    pub(crate) const fn right(self) -> Self {
        Self::HORIZONTAL[(self as usize + 1) % 4]
    }

    /// Whether this is `Up` or `Down`.
    #[inline]
    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The unit vector, in the maze entity's own space.
    pub const fn to_vec3(self) -> Vec3 {
        let [col, row, floor] = self.offset();
        Vec3::new(col as f32, floor as f32, row as f32)
    }

    /// The change in column, row and floor.
    #[inline]
    pub(crate) const fn offset(self) -> [i32; 3] {
        match self {
            Self::North => [0, -1, 0],
            Self::East => [1, 0, 0],
            Self::South => [0, 1, 0],
            Self::West => [-1, 0, 0],
            Self::Up => [0, 0, 1],
            Self::Down => [0, 0, -1],
        }
    }

    /// This side's bit in [`Sides`].
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["north", "east", "south", "west", "up", "down"][*self as usize])
    }
}

/// A set of a cell's sides. Collect one from [`Direction`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(pub(crate) u8);

impl Sides {
    /// Whether `side` is in the set.
    #[inline]
    pub const fn contains(self, side: Direction) -> bool {
        self.0 & side.bit() != 0
    }

    /// How many sides are in the set.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no side.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set as a sum: north 1, east 2, south 4, west 8, up 16, down 32.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The sides, in the order of [`Direction::ALL`].
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL
            .into_iter()
            .filter(move |&side| self.contains(side))
    }
}

impl FromIterator<Direction> for Sides {
    fn from_iter<I: IntoIterator<Item = Direction>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |bits, side| bits | side.bit()))
    }
}
