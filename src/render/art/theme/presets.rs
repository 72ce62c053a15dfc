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

/// Brighter than white, which tone mapping would turn grey.
fn daylight(color: u32) -> Color {
    (hex(color).to_linear() * 3.0).with_alpha(1.0).into()
}

impl Theme {
    /// A stone keep by torchlight, with pillars, arches and beams.
    pub fn keep() -> Self {
        Self {
            wall: finish(Pattern::Masonry, 0x8c8880, 0x525e42, 4.4, 0.8),
            floor: finish(Pattern::Flagstones, 0x85827e, 0x4f5440, 5.3, 0.55),
            ceiling: finish(Pattern::Planks, 0x74665a, 0x4a3e34, 2.3, 0.85),
            trim: finish(Pattern::Ashlar, 0xcfc8b8, 0x9a9684, 2.6, 0.7),
            door: finish(Pattern::Planks, 0x7a6048, 0x45342a, 2.1, 0.65),
            wood: finish(Pattern::Grain, 0x5c4a3c, 0x382c24, 1.1, 0.7),
            iron: finish(Pattern::Plain, 0x34363b, 0x472e20, 0.7, 0.7),
            relief: 0.0,
            mouldings: true,
            pillars: true,
            arches: true,
            beams: true,
            ambient: LinearRgba::rgb(0.11, 0.15, 0.24),
            occlusion: 0.8,
            lamp: Lamp::Torch,
            lamp_spacing: 3,
            lamp_range: 10.0,
            light: LinearRgba::rgb(5.0, 2.7, 1.1),
            sun: None,
            sky: Some([0x2a3350, 0x080c1c, 0x394260].map(hex)),
        }
    }

    /// Rough rock and gravel, with timber at the doorways.
    pub fn cave() -> Self {
        let rock = finish(Pattern::Rock, 0x7f7f80, 0x466058, 6.4, 0.6);
        Self {
            wall: rock,
            floor: finish(Pattern::Gravel, 0x6f6a64, 0x45564a, 4.3, 0.75),
            ceiling: rock,
            trim: finish(Pattern::Plain, 0x8a8078, 0x55594e, 1.7, 0.7),
            relief: 0.15,
            mouldings: false,
            pillars: false,
            arches: false,
            beams: false,
            ambient: LinearRgba::rgb(0.13, 0.23, 0.31),
            ..Self::keep()
        }
    }

    /// Dark dressed stone with pale trim, in a cold gloom between a few dim flames.
    pub fn crypt() -> Self {
        let stone = finish(Pattern::Ashlar, 0x686a74, 0x40464e, 3.7, 0.85);
        Self {
            wall: stone,
            floor: finish(Pattern::Ashlar, 0x585a62, 0x7d7a70, 4.9, 0.5),
            ceiling: stone,
            trim: finish(Pattern::Plain, 0xc4bda8, 0x8a8572, 1.3, 0.8),
            door: finish(Pattern::Planks, 0x8a7868, 0x50463e, 2.1, 0.75),
            beams: false,
            ambient: LinearRgba::rgb(0.17, 0.17, 0.38),
            occlusion: 0.9,
            lamp_range: 9.0,
            light: LinearRgba::rgb(4.2, 2.8, 1.7),
            ..Self::keep()
        }
    }

    /// Wet, mossy brick and rusty iron, in a green half-light.
    pub fn sewer() -> Self {
        let brick = finish(Pattern::Bricks, 0x8a5c48, 0x3f5a2e, 3.4, 0.45);
        Self {
            wall: brick,
            floor: finish(Pattern::Masonry, 0x64685e, 0x35502a, 2.9, 0.25),
            ceiling: brick,
            trim: finish(Pattern::Ashlar, 0x8c9082, 0x4a6238, 2.6, 0.5),
            door: finish(Pattern::Planks, 0x565440, 0x2c3a24, 2.1, 0.5),
            iron: finish(Pattern::Plain, 0x3e3430, 0x6a3a1c, 0.7, 0.7),
            pillars: false,
            beams: false,
            ambient: LinearRgba::rgb(0.15, 0.28, 0.19),
            light: LinearRgba::rgb(4.2, 3.2, 1.2),
            ..Self::keep()
        }
    }

    /// Clipped hedges and gravel paths in the sun. It is meant for one floor with no roof.
    pub fn garden() -> Self {
        Self {
            wall: finish(Pattern::Leaves, 0x4a7a30, 0x8fae45, 3.4, 0.55),
            floor: finish(Pattern::Gravel, 0xa89878, 0x5c7c34, 4.3, 0.9),
            trim: finish(Pattern::Ashlar, 0xc9c2b0, 0x8a9070, 1.7, 0.8),
            relief: 0.11,
            mouldings: false,
            pillars: false,
            arches: false,
            ambient: LinearRgba::rgb(0.4, 0.5, 0.68),
            occlusion: 0.7,
            light: LinearRgba::rgb(2.5, 2.1, 1.4),
            sun: Dir3::from_xyz(0.62, 0.72, 0.32).ok(),
            sky: Some([0xb4d2ee, 0x2f6cc0, 0xffffff].map(daylight)),
            ..Self::keep()
        }
    }

    /// A clean test chamber: white panels under an even, cool light.
    pub fn chamber() -> Self {
        let orange = finish(Pattern::Paint, 0xe08a2c, 0xdc8528, 1.7, 0.35);
        Self {
            wall: finish(Pattern::Panels, 0xe2e5e6, 0xa8bcc6, 8.0, 0.35),
            floor: finish(Pattern::Panels, 0x5c636a, 0x485058, 6.0, 0.3),
            ceiling: finish(Pattern::Panels, 0xc4c9cc, 0xa9b0b4, 12.0, 0.6),
            trim: finish(Pattern::Paint, 0x39424c, 0x38404a, 1.7, 0.35),
            door: orange,
            wood: orange,
            iron: finish(Pattern::Paint, 0x59616a, 0x555d65, 0.7, 0.3),
            arches: false,
            beams: false,
            ambient: LinearRgba::rgb(1.15, 1.22, 1.3),
            occlusion: 0.6,
            lamp: Lamp::Panel,
            lamp_spacing: 2,
            lamp_range: 7.0,
            light: LinearRgba::rgb(4.0, 4.3, 4.6),
            sky: Some([0xc4ced4, 0x8496a4, 0xc4ced4].map(daylight)),
            ..Self::keep()
        }
    }
}
