//! Paints a [`Finish`]'s colour, normal and roughness maps.

use bevy::{
    math::vec3, prelude::*, render::render_resource::TextureFormat,
    tasks::futures_lite::future::yield_now,
};

use super::{textures::mipmapped, theme::Finish};

/// A browser has one thread, so there the work pauses after each row, and the frame's system resumes it.
pub(super) const PAUSES: bool = cfg!(target_family = "wasm");

/// The colour map, the normal map and the roughness map.
pub(super) async fn maps(finish: Finish) -> [Image; 3] {
    let side = finish.pattern.pixels();
    let place = |at: u32| (UVec2::new(at % side, at / side).as_vec2() + 0.5) / side as f32;
    let mut texels = Vec::with_capacity((side * side) as usize);
    for row in 0..side {
        texels.extend((row * side..(row + 1) * side).map(|at| finish.pattern.texel(place(at))));
        if PAUSES {
            yield_now().await;
        }
    }
    let [color, accent] = [finish.color, finish.accent].map(|it| it.to_srgba().to_vec3());
    let bytes = |it: Vec3| [it.x, it.y, it.z, 1.0].map(|it| (it * 255.0 + 0.5) as u8);
    // The side is a power of two.
    let height =
        |x: u32, y: u32| texels[((y & (side - 1)) * side + (x & (side - 1))) as usize].height;
    let (mut colors, mut normals, mut roughness) = (Vec::new(), Vec::new(), Vec::new());
    for (at, texel) in (0..).zip(&texels) {
        let (x, y) = (at % side + side, at / side + side);
        let slope = |from: f32, to: f32| (to - from) * side as f32 / 2000.0;
        let across = slope(height(x - 1, y), height(x + 1, y));
        let down = slope(height(x, y - 1), height(x, y + 1));
        // Green is up, as in glTF.
        normals.push(bytes(vec3(-across, down, 1.0).normalize() * 0.5 + 0.5));
        let tint = 1.0 + texel.warmth * vec3(0.05, 0.0, -0.06);
        colors.push(bytes(color.lerp(accent, texel.accent) * texel.shade * tint));
        let matt = (0.6 * texel.accent + 0.9 - texel.shade).clamp(0.0, 1.0);
        roughness.push(bytes(Vec3::Y * finish.roughness.lerp(1.0, matt)));
    }
    // At a slant the last two blur, which keeps highlights from sparkling.
    [
        mipmapped(colors, TextureFormat::Rgba8UnormSrgb, 4),
        mipmapped(normals, TextureFormat::Rgba8Unorm, 1),
        mipmapped(roughness, TextureFormat::Rgba8Unorm, 1),
    ]
}
