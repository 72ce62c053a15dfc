//! The default textures, drawn in code since a library has no assets folder.

use std::{iter::repeat_n, ops::Range};

use bevy::{
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor, ToExtents},
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};

use crate::generate::random;

/// The side of each texture on a surface, in metres.
pub(crate) const METRES: f32 = 1.5;

const PIXELS: u32 = 256;

/// Grey blocks with sunken joints, `across` by `down` of them, every other row moved by `stagger`.
pub(super) fn masonry(across: u32, down: u32, stagger: f32) -> Image {
    let noise =
        |x: u32, y: u32| (random::derive(x.into(), "", y.into()) >> 40) as f32 / (1 << 24) as f32;
    let shade = |x: u32, y: u32| {
        let v = (y * down) as f32 / PIXELS as f32;
        let u = (x * across) as f32 / PIXELS as f32 + stagger * (v as u32 % 2) as f32;
        let inset = |along: f32, count: u32| {
            (0.5 - (along.fract() - 0.5).abs()) * PIXELS as f32 / count as f32
        };
        let joint = (inset(u, across).min(inset(v, down)) / 3.5).min(1.0);
        let block = 0.80 + 0.14 * noise(u as u32 % across, v as u32 + PIXELS);
        let grain = 0.05 * noise(x, y) + 0.04 * noise(x / 4, y / 4) + 0.03 * noise(x / 16, y / 8);
        (0.45.lerp(block, joint) + grain - 0.06) * 255.0
    };
    let greys = (0..PIXELS * PIXELS).map(|at| shade(at % PIXELS, at / PIXELS) as u8);
    let mut pixels: Vec<_> = greys.map(|grey| [grey, grey, grey, u8::MAX]).collect();
    mip_rows(PIXELS as usize).for_each(|row| push_mip_row(&mut pixels, row));
    mipmapped(pixels, PIXELS, TextureFormat::Rgba8UnormSrgb, 4)
}

/// A normal map of waves that cross.
pub(super) fn ripples() -> Image {
    const SIDE: u32 = 64;
    let waves = [
        (1.0, 2.0),
        (3.0, -1.0),
        (-2.0, 5.0),
        (7.0, 3.0),
        (-6.0, -7.0),
        (10.0, -5.0),
    ]
    .map(Vec2::from);
    let pixel = |at: u32| {
        let place =
            UVec2::new(at % SIDE, at / SIDE).as_vec2() / SIDE as f32 * std::f32::consts::TAU;
        let slope: Vec2 = waves
            .iter()
            .map(|it| 0.07 * it.normalize() * (it.dot(place) + it.x).cos())
            .sum();
        (slope.extend(1.0).normalize() * 127.5 + 127.5)
            .extend(255.0)
            .to_array()
            .map(|it| it as u8)
    };
    let mut pixels = Vec::from_iter((0..SIDE * SIDE).map(pixel));
    mip_rows(SIDE as usize).for_each(|row| push_mip_row(&mut pixels, row));
    mipmapped(pixels, SIDE, TextureFormat::Rgba8Unorm, 4)
}

/// For each row of a square texture's mipmaps, in order, the two rows of pixels that it averages.
pub(super) fn mip_rows(side: usize) -> impl Iterator<Item = Range<usize>> {
    let sides = (1..=side.ilog2()).rev().map(|power| 1 << power);
    let lengths = sides.flat_map(|side| repeat_n(2 * side, side / 2));
    lengths.scan(0, |start, length| {
        *start += length;
        Some(*start - length..*start)
    })
}

/// Appends the next of the [`mip_rows`].
pub(super) fn push_mip_row(pixels: &mut Vec<[u8; 4]>, source: Range<usize>) {
    // With 16 bits for each channel, one addition sums all four.
    const LANES: u64 = 0x00ff_00ff_00ff_00ff;
    let spread = |pixel| {
        let bits = u64::from(u32::from_le_bytes(pixel));
        (bits | bits << 24) & LANES
    };
    let side = source.len() / 2;
    for x in 0..side / 2 {
        let at = source.start + 2 * x;
        let pair = |at: usize| spread(pixels[at]) + spread(pixels[at + 1]);
        let mean = (pair(at) + pair(at + side) + 0x0002_0002_0002_0002) >> 2 & LANES;
        pixels.push(((mean | mean >> 24) as u32).to_le_bytes());
    }
}

/// A square, repeating texture. `pixels` ends with its mipmaps, without which far walls shimmer.
pub(super) fn mipmapped(
    pixels: Vec<[u8; 4]>,
    side: u32,
    format: TextureFormat,
    anisotropy: u16,
) -> Image {
    let size = UVec2::splat(side).to_extents();
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, default());
    image.data = Some(pixels.into_flattened());
    image.texture_descriptor.mip_level_count = side.ilog2() + 1;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        anisotropy_clamp: anisotropy,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
