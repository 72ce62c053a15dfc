//! Reading pictures: ours exactly, and others' by finding their colours and their lattice.

mod bitmap;
mod blocks;
mod colors;
pub(super) mod exact;
pub(super) mod frame;
mod lattice;
mod marks;
mod occupancy;
mod outline;
pub(super) mod palette;
mod pixels;
pub(super) mod raster;
mod rating;
mod regions;
mod search;
mod shape;
mod sheet;
mod spacing;

use image::ImageFormat;

pub(super) use self::occupancy::{UNKNOWN_GREY, read_map, unknown_share};
use self::{
    bitmap::Bitmap,
    colors::{LONGEST_SIDE, Scheme},
    exact::Exact,
    raster::Raster,
    rating::LIGHT_PENALTY,
    search::Search,
    shape::Shape,
};
use super::{
    Level, ReadOptions, Reading, Shade,
    faults::has_way_out,
    options::{ambiguous, option},
};
use crate::grid::MazeError;

const OFF_LATTICE: &str =
    "the picture is like a maze of square cells, but fits no grid well: redraw it";

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Level, MazeError> {
    let raster = Raster::decode(bytes)?;
    let is_map = raster::kind(bytes) == Some(ImageFormat::Pnm) && unknown_share(&raster) > 0.01;
    let level = read_raster(raster, options)?;
    if is_map && !options.tiles && level.reading == Some(Reading::Tiles) {
        let cause = "the picture has the grey of a ROS map's unknown ground: open the map's YAML file, or read that grey as way with";
        return Err(ambiguous(cause, "tiles"));
    }
    Ok(level)
}

/// Takes the exact reading where it is beyond doubt, and else looks further.
fn read_raster(mut raster: Raster, options: &ReadOptions) -> Result<Level, MazeError> {
    let (shade, exact) = (options.wall_shade, Exact::new(&raster));
    let may_be_dark = shade != Some(Shade::Light);
    let (mut schemes, mut to_beat) = (Vec::new(), None);
    if !(may_be_dark && exact.is_ours(&raster)) {
        schemes = Scheme::guesses(&mut raster);
        schemes.retain(|scheme| shade.is_none_or(|shade| shade == scheme.shade));
    }
    // A sharp picture on the lattice can only be mistaken in its shade.
    if may_be_dark
        && !schemes.is_empty()
        && exact.tiles.is_on_lattice()
        && raster.all(palette::contains)
    {
        to_beat = Some(Shape::of(&exact.tiles).penalty());
        if options.tiles || shade.is_some() || to_beat < Some(LIGHT_PENALTY) {
            schemes.clear();
        }
    }
    if schemes.is_empty() && !may_be_dark {
        return Err(MazeError::file(format!(
            "light walls need a picture with light and dark along its rows, and no side over {LONGEST_SIDE} pixels"
        )));
    } else if schemes.is_empty() {
        drop(raster);
        return exact.into_level(options.tiles);
    }
    drop(exact);
    read_by_search(raster, &schemes, to_beat, options)
}

/// `to_beat` is the penalty of the exact reading, if that is on the lattice.
fn read_by_search(
    raster: Raster,
    schemes: &[Scheme],
    to_beat: Option<f64>,
    options: &ReadOptions,
) -> Result<Level, MazeError> {
    let (shade, likeliest) = (options.wall_shade, schemes[0]);
    let is_tried =
        |scheme: &Scheme| !options.tiles && (to_beat.is_none() || scheme.shade == Shade::Light);
    let search = Search::new(
        &raster,
        schemes.iter().copied().filter(is_tried),
        likeliest.shade,
    );
    let has_near_miss = search.has_near_miss && to_beat.is_none();
    let found = search.best(shade, to_beat);
    let (is_pixels, mut looks_inverted) = (found.is_none(), false);
    let (mut sheet, scheme, mut doubt) = match found {
        Some(found) => {
            looks_inverted = found.looks_inverted;
            let unlikely = found.is_unlikely.then(|| OFF_LATTICE.into());
            (found.sheet, found.scheme, found.doubt.or(unlikely))
        }
        None => (pixels::read(&raster, &likeliest, shade), likeliest, None),
    };
    let on_lattice = sheet.is_on_lattice();
    if on_lattice && !is_pixels {
        doubt = doubt.or(lattice::add_painted_walls(&mut sheet, &raster, &scheme));
    }
    doubt = doubt.or(marks::place(
        &mut sheet,
        &raster,
        &scheme,
        on_lattice && !options.tiles,
    ));
    let width = sheet.width;
    let openings = sheet.openings.iter().map(|[x, y]| y * width + x);
    sheet.tiles.mark_missing_ends(openings, None);
    if options.tiles {
        return sheet.to_plain_level(true);
    }
    let is_enclosed = !on_lattice && pixels::close_outside(&mut sheet.tiles);
    doubt = doubt.or((is_pixels && has_near_miss && !is_enclosed).then(|| OFF_LATTICE.into()));
    if let Some(doubt) = doubt {
        return Err(ambiguous(
            format_args!("{doubt}, or make a cell of every pixel with"),
            "tiles",
        ));
    }
    let level = sheet.to_plain_level(false)?;
    let is_two_tone = || raster.all(|rgb| rgb == [0; 3] || rgb == [255; 3]);
    let paint = || Bitmap::of_colors(&raster, |rgb| scheme.paint(rgb).is_some());
    let cause = match (!on_lattice && !is_enclosed)
        .then(|| pixels::doubt(&sheet))
        .flatten()
    {
        _ if shade.is_some() => return Ok(level),
        _ if looks_inverted => "light and dark could be either way round",
        Some(cause) => cause,
        _ if !is_pixels || on_lattice || is_two_tone() => return Ok(level),
        _ if !is_enclosed
            && 40 * paint().count(&[0..raster.width, 0..raster.height])
                > raster.width * raster.height =>
        {
            "the picture has much colour that could be wall or way"
        }
        _ if !has_way_out(&level.maze) => "with dark for wall, the start has no way to an exit",
        _ => return Ok(level),
    };
    let tiles = option("tiles");
    Err(ambiguous(
        format_args!(
            "{cause}: make a cell of every pixel with {tiles}, or name the walls' shade with"
        ),
        "wall-shade dark|light",
    ))
}
