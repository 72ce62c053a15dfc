//! Anti-aliased lines, for mazes whose cells are not square.

use bevy_math::{FloatExt, USizeVec2, Vec2, primitives::Segment2d};

use crate::format::strokes::Strokes;

/// The RGB pixels of strokes on white, with `scale` pixels per cell.
pub(super) fn draw(all: &[Strokes], size: USizeVec2, scale: f32) -> Vec<u8> {
    let mut pixels = vec![[u8::MAX; 3]; size.x * size.y];
    for strokes in all {
        let radius = (strokes.width * scale / 2.0).max(0.5);
        for [from, to] in strokes.lines.iter().map(|line| line.map(|it| it * scale)) {
            let line = Segment2d::new(from, to);
            let first = (from.min(to) - radius - 1.0).as_usizevec2();
            let end = (from.max(to) + radius + 2.0).as_usizevec2().min(size);
            for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
                let point = Vec2::new(x as f32, y as f32) + 0.5;
                let distance = line.closest_point(point).distance(point);
                let cover = (radius + 0.5 - distance).clamp(0.0, 1.0);
                for (old, new) in pixels[y * size.x + x].iter_mut().zip(strokes.color) {
                    *old = f32::from(*old).lerp(new.into(), cover).round() as u8;
                }
            }
        }
    }
    pixels.into_flattened()
}
