use bevy::prelude::*;

use super::{Finish, Lamp, Pattern, Theme};

/// Colours are sRGB, as `0xRRGGBB`.
fn finish(pattern: Pattern, color: u32, accent: u32, metres: f32, roughness: f32) -> Finish {
    Finish {
        roughness,
        ..Finish::new(pattern, hex(color), hex(accent), metres)
    }
}

fn hex(color: u32) -> Color {
    let [_, red, green, blue] = color.to_be_bytes();
    Color::srgb_u8(red, green, blue)
}

impl Theme {
    /// A stone keep by torchlight, with pillars, arches and beams.
    pub fn keep() -> Self {
        Self {
            wall: finish(Pattern::Masonry, 0x9a9488, 0x596344, 4.4, 0.8),
            floor: finish(Pattern::Flagstones, 0x85827e, 0x4f5440, 5.3, 0.55),
            ceiling: finish(Pattern::Planks, 0x77614c, 0x463528, 2.3, 0.85),
            trim: finish(Pattern::Plain, 0xaaa497, 0x6f6c60, 1.7, 0.7),
            wood: finish(Pattern::Planks, 0x7a5638, 0x3e2a1c, 2.1, 0.65),
            iron: finish(Pattern::Plain, 0x46484e, 0x573826, 0.7, 0.4),
            relief: 0.0,
            mouldings: true,
            pillars: true,
            arches: true,
            beams: true,
            ambient: LinearRgba::rgb(0.13, 0.17, 0.27),
            occlusion: 0.8,
            lamp: Lamp::Torch,
            lamp_spacing: 3,
            lamp_range: 10.0,
            light: LinearRgba::rgb(3.4, 1.85, 0.75),
            sun: None,
            sky: Some([0x2a3350, 0x080c1c, 0x394260].map(hex)),
        }
    }

    /// Rough rock and gravel, with timber at the doorways.
    pub fn cave() -> Self {
        let rock = finish(Pattern::Rock, 0x8a8078, 0x4c6458, 5.2, 0.6);
        Self {
            wall: rock,
            floor: finish(Pattern::Gravel, 0x7d7062, 0x4d5a48, 4.3, 0.75),
            ceiling: rock,
            trim: finish(Pattern::Plain, 0x8a8078, 0x55594e, 1.7, 0.7),
            relief: 0.15,
            mouldings: false,
            pillars: false,
            arches: false,
            beams: false,
            ambient: LinearRgba::rgb(0.1, 0.2, 0.27),
            lamp_spacing: 4,
            ..Self::keep()
        }
    }

    /// Clipped hedges and gravel paths in the sun. It is meant for one floor with no roof.
    pub fn garden() -> Self {
        Self {
            wall: finish(Pattern::Leaves, 0x4a7a30, 0x8fae45, 2.6, 0.55),
            floor: finish(Pattern::Gravel, 0xbfae90, 0x6c8a3e, 4.3, 0.9),
            trim: finish(Pattern::Plain, 0xc9c2b0, 0x8a9070, 1.7, 0.8),
            relief: 0.11,
            mouldings: false,
            pillars: false,
            ambient: LinearRgba::rgb(0.52, 0.62, 0.78),
            occlusion: 0.7,
            light: LinearRgba::rgb(1.9, 1.6, 1.1),
            sun: Dir3::from_xyz(0.38, 0.85, 0.3).ok(),
            sky: Some([0xcfe4f5, 0x4a8fe0, 0xffffff].map(hex)),
            ..Self::keep()
        }
    }

    /// A clean test chamber: white panels under an even, cool light.
    pub fn chamber() -> Self {
        Self {
            wall: finish(Pattern::Panels, 0xe2e5e6, 0x9fb0b8, 8.0, 0.35),
            floor: finish(Pattern::Panels, 0x767d84, 0x5d666e, 6.0, 0.3),
            ceiling: finish(Pattern::Panels, 0xc4c9cc, 0xa9b0b4, 12.0, 0.6),
            trim: finish(Pattern::Plain, 0x3f4852, 0x39414a, 1.7, 0.35),
            wood: finish(Pattern::Plain, 0xe08a2c, 0xd67f24, 1.7, 0.35),
            iron: finish(Pattern::Plain, 0x59616a, 0x4c535b, 0.7, 0.3),
            arches: false,
            beams: false,
            ambient: LinearRgba::rgb(0.5, 0.55, 0.6),
            occlusion: 0.6,
            lamp: Lamp::Panel,
            lamp_spacing: 2,
            lamp_range: 7.0,
            light: LinearRgba::rgb(0.95, 1.05, 1.15),
            sky: Some([0xdfe6ea, 0xaebdc8, 0xdfe6ea].map(hex)),
            ..Self::keep()
        }
    }
}
