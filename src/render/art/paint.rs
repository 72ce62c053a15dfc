//! Paints a [`Finish`]'s colour, normal and roughness maps.

use bevy::{math::vec3, prelude::*, render::render_resource::TextureFormat};

use super::{
    patterns::Texel,
    textures::{mip_rows, mipmapped, push_mip_row},
    theme::Finish,
};
use crate::world::pause;

/// The colour map, the normal map and the roughness map.
pub(super) async fn maps(finish: Finish) -> [Image; 3] {
    let (pattern, side) = (finish.pattern, finish.pattern.pixels());
    // Mipmaps add a third.
    let mut maps = [(); 3].map(|()| Vec::with_capacity(side * side * 4 / 3));
    let (mut above, mut row) = (pattern.row(side - 1), pattern.row(0));
    for y in 0..side {
        let below = pattern.row(y + 1);
        push_row(&mut maps, finish, [&above, &row, &below]);
        (above, row) = (row, below);
        pause().await;
    }
    for row in mip_rows(side) {
        for map in &mut maps {
            push_mip_row(map, row.clone());
        }
        pause().await;
    }
    let [colors, normals, roughness] = maps;
    // At a slant the last two blur, which keeps highlights from sparkling.
    [
        mipmapped(colors, side as u32, TextureFormat::Rgba8UnormSrgb, 4),
        mipmapped(normals, side as u32, TextureFormat::Rgba8Unorm, 1),
        mipmapped(roughness, side as u32, TextureFormat::Rgba8Unorm, 1),
    ]
}

/// Appends a row to each map. The rows above and below it give its slopes.
fn push_row(maps: &mut [Vec<[u8; 4]>; 3], finish: Finish, [above, row, below]: [&[Texel]; 3]) {
    let [colors, normals, roughness] = maps;
    let [color, accent] = [finish.color, finish.accent].map(|it| it.to_srgba().to_vec3());
    // Adding 2²³ rounds a number into the low bits, which is faster than a saturating cast.
    let byte = |it: f32| (it.clamp(0.0, 1.0) * 255.0 + 8_388_608.0).to_bits() & 255;
    let bytes =
        |it: Vec3| (byte(it.x) | byte(it.y) << 8 | byte(it.z) << 16 | 255 << 24).to_le_bytes();
    colors.extend(row.iter().map(|texel| {
        let tint = 1.0 + texel.warmth * vec3(0.05, 0.0, -0.06);
        bytes(color.lerp(accent, texel.accent) * texel.shade * tint)
    }));
    // The side is a power of two.
    let (last, scale) = (row.len() - 1, row.len() as f32 / 2000.0);
    normals.extend((0..row.len()).map(|x| {
        let across = scale * (row[(x + 1) & last].height - row[(x + last) & last].height);
        let down = scale * (below[x].height - above[x].height);
        // Green is up, as in glTF.
        bytes(vec3(-across, down, 1.0).normalize() * 0.5 + 0.5)
    }));
    roughness.extend(row.iter().map(|texel| {
        let matt = (0.6 * texel.accent + 0.9 - texel.shade).clamp(0.0, 1.0);
        bytes(Vec3::Y * finish.roughness.lerp(1.0, matt))
    }));
}
