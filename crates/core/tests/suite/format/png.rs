use std::io::Cursor;

use bevy_maze_core::{
    format::{Format, Reading, WriteOptions},
    generate::Mask,
};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::{DRAWING, bytes, cell, read, refusal};
use crate::squares::Squares;

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const WHITE: [u8; 4] = [255; 4];

pub fn encode(picture: DynamicImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A PNG whose header claims another size.
pub fn with_size(mut file: Vec<u8>, width: u32, height: u32) -> Vec<u8> {
    file[16..20].copy_from_slice(&width.to_be_bytes());
    file[20..24].copy_from_slice(&height.to_be_bytes());
    let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
    let crc =
        (file[12..29].iter()).fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    file[29..33].copy_from_slice(&(!crc).to_be_bytes());
    file
}

/// A drawing as pixels, with a margin left, top, right and bottom.
pub fn paint(
    text: &str,
    scale: u32,
    margin: [u32; 4],
    [wall, way, rim]: [[u8; 4]; 3],
) -> DynamicImage {
    let lines: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let [left, top, right, bottom] = margin;
    let (width, height) = (lines[0].len() as u32 * scale, lines.len() as u32 * scale);
    let pixel = |x: u32, y: u32| {
        let line = lines.get((y.checked_sub(top)? / scale) as usize)?;
        let tile = line.get((x.checked_sub(left)? / scale) as usize)?;
        Some(if *tile == b'#' { wall } else { way })
    };
    let (width, height) = (left + width + right, top + height + bottom);
    RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y).unwrap_or(rim))).into()
}

#[test]
fn any_colour_type_reads_the_same() {
    let (navy, cream) = ([20, 30, 120, 255], [250, 230, 180, 255]);
    let picture = paint(DRAWING, 2, [0; 4], [navy, cream, cream]);
    let on_nothing = paint(DRAWING, 2, [3; 4], [BLACK, [0; 4], [0; 4]]);
    for picture in [
        picture.to_luma8().into(),
        picture.to_luma16().into(),
        picture.to_rgb8().into(),
        picture.to_rgb16().into(),
        on_nothing.to_luma_alpha8().into(),
        on_nothing.to_luma_alpha16().into(),
        on_nothing.to_rgba16().into(),
        on_nothing,
    ] {
        let color = picture.color();
        assert_eq!(read(encode(picture)).grid, read(DRAWING).grid, "{color:?}");
    }
}

#[test]
fn scale_and_margin_change_nothing() {
    let off_lattice = "## ###\n#    #\n# ## #\n#### #";
    let closed = "#######\n#   # #\n# # # #\n# #   #\n#######";
    for text in [DRAWING, off_lattice, closed] {
        for scale in [1, 2, 3, 7] {
            for margin in [[0; 4], [1; 4], [5, 0, 2, 9], [scale; 4]] {
                let level = read(encode(paint(text, scale, margin, [BLACK, WHITE, WHITE])));
                assert_eq!(level.grid, read(text).grid, "{scale} {margin:?}");
                assert_eq!(level.reading == Some(Reading::Tiles), text == off_lattice);
            }
        }
    }
    for text in [DRAWING, closed] {
        let in_the_dark = paint(text, 3, [4; 4], [BLACK, WHITE, BLACK]);
        assert_eq!(read(encode(in_the_dark)).grid, read(text).grid);
    }
}

#[test]
fn open_ground_round_obstacles_is_no_margin() {
    let field = "      \n #    \n    # \n      ";
    let maze = read(encode(paint(field, 2, [0; 4], [BLACK, WHITE, WHITE])))
        .squares()
        .clone();
    assert_eq!((maze.size().cols, maze.stats().route_steps), (6, Some(8)));
}

#[test]
fn a_picture_that_is_blank_or_cut_short_is_refused() {
    let blank = |color| encode(paint("##\n##", 1, [0; 4], [color; 3]));
    assert!(refusal(blank(WHITE)).contains("no dark pixel"));
    assert!(refusal(blank(BLACK)).contains("all wall"));
    let file = bytes(&read(DRAWING), Format::Png, &WriteOptions::default());
    assert!(refusal(&file[..file.len() / 2]).contains("the PNG is damaged"));
}

#[test]
fn a_written_picture_is_the_drawing_at_its_scale() {
    let file = bytes(
        &read(DRAWING),
        Format::Png,
        &WriteOptions::default().with_scale(3),
    );
    let expected = paint(DRAWING, 3, [0; 4], [BLACK, WHITE, WHITE]);
    assert_eq!(
        image::load_from_memory(&file).unwrap().to_rgba8(),
        expected.to_rgba8()
    );
    for scale in [0, u32::MAX] {
        let options = WriteOptions::default().with_scale(scale);
        assert!(
            read(DRAWING)
                .write(Vec::new(), Format::Png, &options)
                .is_err()
        );
    }
}

#[test]
fn the_route_and_the_heat_map_are_coloured_and_still_read() {
    let level = read(DRAWING);
    let route = level.squares().route_to_exit(cell(0, 0)).unwrap();
    let pixels = |options: WriteOptions| {
        let file = bytes(&level, Format::Png, &options.with_scale(1));
        assert_eq!(read(&file).grid, level.grid);
        image::load_from_memory(&file).unwrap().to_rgb8()
    };
    let routed = pixels(WriteOptions::default().with_route(&route));
    assert_eq!(
        routed.pixels().filter(|p| p[0] != p[2]).count(),
        2 * route.steps() + 1
    );

    let heat = pixels(WriteOptions::default().with_heat_map(true));
    let red = |cell: &bevy_maze_core::grid::Cell| {
        heat[(2 * cell.col as u32 + 1, 2 * cell.row as u32 + 1)][0]
    };
    assert!(route.cells().iter().map(red).is_sorted_by(|a, b| a > b));
}

#[test]
fn floors_stand_side_by_side() {
    let level = read("#####\n   <#\n#####\n\n#####\n#G >#\n#####");
    let file = bytes(&level, Format::Png, &WriteOptions::default().with_scale(4));
    let picture = image::load_from_memory(&file).unwrap();
    assert_eq!((picture.width(), picture.height()), (4 * 11, 4 * 3));
    assert_eq!(read(file).grid, level.grid);
}

#[test]
fn a_picture_serves_as_a_mask() {
    let shape = "#..#\n....\n.##.";
    let file = encode(paint(shape, 1, [0; 4], [BLACK, WHITE, WHITE]));
    assert_eq!(
        Mask::from_png(&file).unwrap(),
        Mask::from_text(shape).unwrap()
    );
}

#[test]
fn every_kind_of_picture_reads_and_is_named_when_it_is_cut_short() {
    use ImageFormat::{Bmp, Gif, Jpeg, Pnm, WebP};
    let picture = paint(DRAWING, 5, [0; 4], [BLACK, WHITE, WHITE]).to_rgb8();
    for (kind, name) in [
        (Jpeg, "JPEG"),
        (Gif, "GIF"),
        (Bmp, "BMP"),
        (WebP, "WEBP"),
        (Pnm, "PNM"),
    ] {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, kind).unwrap();
        let file = file.into_inner();
        assert_eq!(read(&file).grid, read(DRAWING).grid, "{name}");
        let refusal = refusal(&file[..file.len().min(200) / 2]);
        assert!(
            refusal.contains(&format!("the {name} is damaged")),
            "{refusal}"
        );
    }
    assert!(refusal(b"II*\0\x08\0\0\0").contains("TIFF picture cannot be read"));
    for title in ["BMX track", "P1 level", "P5"] {
        assert_eq!(read(format!("{title}\n{DRAWING}")).grid, read(DRAWING).grid);
    }
}

#[test]
fn a_picture_that_is_too_wide_is_called_too_large() {
    let file = bytes(&read(DRAWING), Format::Png, &WriteOptions::default());
    for width in [80_000_000, 2_000_000_000] {
        let refusal = refusal(with_size(file.clone(), width, 1));
        assert!(refusal.contains("too large: one row"), "{refusal}");
    }
}
