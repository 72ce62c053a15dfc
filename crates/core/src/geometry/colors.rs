//! The colours that the game and its pictures share.

use crate::dungeon::{DoorId, Dungeon, LockId};

/// The locks' colours in sRGB. Each is legible on white paper, on the dark minimap and behind a
/// black number.
#[doc(hidden)]
pub const LOCK_COLORS: [[f32; 3]; 8] = [
    [0.95, 0.15, 0.12],
    [0.15, 0.45, 1.0],
    [1.0, 0.85, 0.1],
    [0.75, 0.25, 0.95],
    [0.1, 0.9, 0.9],
    [1.0, 0.5, 0.05],
    [1.0, 0.5, 0.75],
    [0.62, 0.66, 0.72],
];

/// The colours of levers and their doors. They differ from those of the locks.
#[doc(hidden)]
pub const LEVER_COLORS: [[f32; 3]; 4] = [
    [0.6, 0.8, 0.1],
    [0.95, 0.25, 0.65],
    [0.55, 0.5, 1.0],
    [0.75, 0.55, 0.1],
];

impl Dungeon {
    /// The index of the first lever for a door, which gives the door and all its levers a colour.
    #[doc(hidden)]
    pub fn first_lever(&self, door: DoorId) -> Option<usize> {
        self.levers().iter().position(|lever| lever.door == door)
    }

    #[doc(hidden)]
    pub fn lever_srgb(&self, door: DoorId) -> [f32; 3] {
        LEVER_COLORS[self.first_lever(door).unwrap_or(0) % LEVER_COLORS.len()]
    }
}

impl LockId {
    /// The colour of this lock's doors and key, in the world, on the minimap and in SVG pictures.
    /// The colours repeat after eight locks.
    #[cfg(feature = "color")]
    pub fn color(self) -> bevy_color::Color {
        bevy_color::Color::srgb_from_array(self.srgb())
    }

    #[doc(hidden)]
    pub fn srgb(self) -> [f32; 3] {
        LOCK_COLORS[self.0 as usize % LOCK_COLORS.len()]
    }
}

#[cfg(feature = "color")]
impl crate::dungeon::ZoneId {
    /// The colour of this zone's floor on the minimap. The colours repeat after eight zones.
    pub fn color(self) -> bevy_color::Color {
        const HUES: [f32; 8] = [225.0, 30.0, 140.0, 330.0, 185.0, 65.0, 275.0, 0.0];
        bevy_color::Color::hsl(HUES[self.0 as usize % HUES.len()], 0.34, 0.27)
    }
}
