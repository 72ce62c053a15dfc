//! The default textures, drawn in code since a library has no assets folder.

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
    let pixels = greys.map(|grey| [grey, grey, grey, u8::MAX]);
    mipmapped(pixels.collect(), TextureFormat::Rgba8UnormSrgb, 4)
}

/// A square, repeating texture with ever smaller copies of itself, without which far walls shimmer.
pub(super) fn mipmapped(mut pixels: Vec<[u8; 4]>, format: TextureFormat, anisotropy: u16) -> Image {
    let whole = pixels.len().isqrt() as u32;
    for side in (0..whole.ilog2()).rev().map(|power| 1_usize << power) {
        let last = pixels.len() - 4 * side * side;
        for at in 0..side * side {
            let corner = last + at / side * 4 * side + at % side * 2;
            let [a, b, c, d] = [0, 1, 2 * side, 2 * side + 1].map(|step| pixels[corner + step]);
            let sum = |at: usize| [a, b, c, d].iter().map(|it| u32::from(it[at])).sum::<u32>();
            pixels.push(std::array::from_fn(|at| ((sum(at) + 2) / 4) as u8));
        }
    }
    let size = UVec2::splat(whole).to_extents();
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, default());
    image.data = Some(pixels.into_flattened());
    image.texture_descriptor.mip_level_count = whole.ilog2() + 1;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        anisotropy_clamp: anisotropy,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
