//! Lines with round ends, as an SVG or as a PNG.

use std::io::{self, Write};

use bevy_math::{FloatExt, USizeVec2, Vec2, primitives::Segment2d};

use crate::{format::check_area, grid::MazeError};

/// The picture's units to one of the plane's.
const UNITS: f32 = 20.0;

/// In a PNG's header, so that it is not taken for a maze of squares.
const NOTE: &str = "A tiled maze, drawn by bevy_maze";

/// Refuses a PNG that was written here.
pub(in crate::format) fn check_not_own(bytes: &[u8]) -> Result<(), MazeError> {
    if (bytes[..bytes.len().min(256)].windows(NOTE.len())).any(|it| it == NOTE.as_bytes()) {
        let reason =
            "the picture shows hexagons, triangles or rings, which are read only from json or ron";
        return Err(MazeError::file(reason));
    }
    Ok(())
}

/// Lines of one kind.
pub(super) struct Strokes {
    pub(super) class: &'static str,
    pub(super) color: [u8; 3],
    pub(super) width: f32,
    pub(super) lines: Vec<[Vec2; 2]>,
}

pub(super) fn svg(
    out: &mut impl Write,
    title: &str,
    size: Vec2,
    all: &[Strokes],
) -> io::Result<()> {
    let [width, height] = (size * UNITS).ceil().to_array();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" fill="none" stroke-linecap="round">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>"#
    )?;
    for Strokes {
        class,
        color: [red, green, blue],
        width,
        lines,
    } in all
    {
        // XML readers refuse a very long attribute.
        for some in lines.chunks(10_000) {
            let (color, width) = (format!("#{red:02x}{green:02x}{blue:02x}"), width * UNITS);
            write!(
                out,
                r#"<path class="{class}" stroke="{color}" stroke-width="{width:.1}" d=""#
            )?;
            for [from, to] in some.iter().map(|line| line.map(|it| it * UNITS)) {
                write!(out, "M{:.1} {:.1}L{:.1} {:.1}", from.x, from.y, to.x, to.y)?;
            }
            writeln!(out, r#""/>"#)?;
        }
    }
    writeln!(out, "</svg>")
}

/// Checks the size of a PNG with `scale` pixels to a unit of the plane.
pub(super) fn pixels(size: Vec2, scale: f32) -> Result<USizeVec2, MazeError> {
    let pixels = (size * scale).ceil().as_u64vec2();
    check_area("the picture", pixels.x, pixels.y).map(|()| pixels.as_usizevec2())
}

pub(super) fn png(
    out: &mut impl Write,
    size: USizeVec2,
    scale: f32,
    all: &[Strokes],
) -> Result<(), MazeError> {
    let mut pixels = vec![[u8::MAX; 3]; size.x * size.y];
    for strokes in all {
        let radius = (strokes.width * scale / 2.0).max(0.5);
        for [from, to] in strokes.lines.iter().map(|line| line.map(|it| it * scale)) {
            let first = (from.min(to) - radius - 1.0).as_usizevec2();
            let end = (from.max(to) + radius + 2.0).as_usizevec2().min(size);
            for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
                let point = Vec2::new(x as f32, y as f32) + 0.5;
                let far = Segment2d::new(from, to)
                    .closest_point(point)
                    .distance(point);
                let cover = (radius + 0.5 - far).clamp(0.0, 1.0);
                for (old, new) in pixels[y * size.x + x].iter_mut().zip(strokes.color) {
                    *old = f32::from(*old).lerp(new.into(), cover).round() as u8;
                }
            }
        }
    }
    let mut encoder = png::Encoder::new(out, size.x as u32, size.y as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = || {
        encoder.add_text_chunk("Description".into(), NOTE.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()
    };
    written().map_err(MazeError::file)
}
