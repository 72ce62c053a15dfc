//! Reading pictures. Our own are read [exactly](exact). For others, a [search] tries each guess at
//! the [colours](colors), the maze's [region](regions) and the [spacing] of its walls, and
//! [rates](rating) each [lattice] that fits. If none does, each [pixel](pixels) is a cell.

mod ambiguity;
mod blocks;
mod colors;
pub(super) mod exact;
pub(super) mod frame;
mod lattice;
mod marks;
mod occupancy;
pub(super) mod palette;
mod pixels;
pub(super) mod raster;
mod rating;
mod regions;
mod search;
mod sheet;
mod spacing;
mod stats;

use image::ImageFormat;

pub(super) use self::occupancy::{UNKNOWN_GREY, has_unknown_ground, read_map};
pub(super) use self::raster::Raster;
use self::{colors::Scheme, exact::Exact, search::Search, sheet::Sheet, stats::Stats};
use super::{Level, ReadOptions, Reading, Shade, ambiguous, faults, option};
use crate::grid::MazeError;

const NO_ROUTE: &str = "no exit can be reached, so the walls may be misread";
const MUCH_PAINT: &str = "large coloured areas could be either wall or floor";
const OFF_LATTICE: &str = "the picture looks like a square maze, but fits no grid: redraw it";

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Level, MazeError> {
    let raster = Raster::decode(bytes)?;
    let is_map = raster::kind(bytes) == Some(ImageFormat::Pnm) && has_unknown_ground(&raster);
    let level = read_raster(raster, options)?;
    if is_map && !options.tiles && level.reading == Some(Reading::Tiles) {
        let cause = "the picture has the grey that ROS maps use for unknown space: \
                     open the map's YAML file instead, or read that grey as open with";
        return Err(ambiguous(cause, "tiles"));
    }
    Ok(level)
}

/// Takes the exact reading if it is unambiguous, and otherwise searches.
fn read_raster(mut raster: Raster, options: &ReadOptions) -> Result<Level, MazeError> {
    let (shade, exact) = (options.wall_shade, Exact::new(&raster));
    let may_be_dark = shade != Some(Shade::Light);
    let (mut schemes, mut to_beat) = (Vec::new(), None);
    if !(may_be_dark && exact.is_ours(&raster)) {
        schemes = Scheme::guesses(&mut raster);
        schemes.retain(|scheme| shade.is_none_or(|shade| shade == scheme.shade));
    }
    // A sharp picture on the lattice can only be mistaken in its shade.
    let is_searched = may_be_dark && !schemes.is_empty();
    if is_searched && exact.tiles.is_on_lattice() && raster.all(palette::contains) {
        to_beat = Some(Stats::of(&exact.tiles).penalty());
        if options.tiles || shade.is_some() || to_beat < Some(rating::LIGHT_PENALTY) {
            schemes.clear();
        }
    }
    if schemes.is_empty() && !may_be_dark {
        let most = colors::MAX_SIDE;
        let needs = format!("light and dark along its rows, and no side over {most} pixels");
        let reason = format!("to be read with light walls, a picture needs {needs}");
        return Err(MazeError::file(reason));
    } else if schemes.is_empty() {
        drop(raster);
        return exact.into_level(options.tiles);
    }
    drop(exact);
    read_by_search(&raster, &schemes, to_beat, options)
}

/// `to_beat` is the penalty of the exact reading, if that is on the lattice.
fn read_by_search(
    raster: &Raster,
    schemes: &[Scheme],
    to_beat: Option<f64>,
    options: &ReadOptions,
) -> Result<Level, MazeError> {
    let (shade, likeliest) = (options.wall_shade, schemes[0]);
    let is_tried = |it: &Scheme| !options.tiles && (to_beat.is_none() || it.shade == Shade::Light);
    let tried = schemes.iter().copied().filter(is_tried);
    let search = Search::new(raster, tried, likeliest.shade);
    let has_near_miss = search.has_near_miss && to_beat.is_none();
    let found = search.best(shade, to_beat);
    let is_pixels = found.is_none();
    let is_unlikely = found.as_ref().is_some_and(|it| it.is_unlikely);
    let looks_inverted = found.as_ref().is_some_and(|it| it.looks_inverted);
    let (mut sheet, scheme, ambiguity) = match found {
        Some(it) => (it.sheet, it.scheme, it.ambiguity),
        None => (pixels::read(raster, &likeliest, shade), likeliest, None),
    };
    let on_lattice = sheet.is_on_lattice() && !options.tiles;
    let unclear_marks = marks::place(&mut sheet, raster, &scheme, on_lattice);
    sheet.tiles.mark_missing_ends(&sheet.openings);
    if options.tiles {
        return sheet.to_plain_level(true);
    } else if !is_pixels && ambiguity::has_painted_walls(&sheet, raster, &scheme) {
        let cause = "lines of a second colour look like walls: repaint them in the walls' colour, \
                     or read every dark pixel as wall with --wall-shade dark and";
        return Err(ambiguous(cause, "tiles"));
    }
    let enclosure = (!sheet.is_on_lattice()).then(|| pixels::enclosure(&sheet, shade));
    let enclosure = enclosure.flatten().inspect(|it| it.apply(&mut sheet.tiles));
    let is_enclosed = enclosure.is_some();
    let is_near_miss = is_pixels && has_near_miss && !is_enclosed;
    let off_lattice = |is_off: bool| is_off.then(|| OFF_LATTICE.into());
    let ambiguity = ambiguity.or(off_lattice(is_unlikely)).or(unclear_marks);
    if let Some(ambiguity) = ambiguity.or(off_lattice(is_near_miss)) {
        let cause = format!("{ambiguity}, or read one cell per pixel with");
        return Err(ambiguous(cause, "tiles"));
    }
    let (level, is_loose) = (sheet.to_plain_level(false)?, !on_lattice && !is_enclosed);
    let is_plain = !is_pixels || on_lattice || raster.all(|it| it == [0; 3] || it == [255; 3]);
    let has_route = || level.maze().is_some_and(faults::has_way_out);
    let cause = match () {
        _ if shade.is_some() => return Ok(level),
        _ if looks_inverted => ambiguity::EITHER_SHADE,
        _ if is_loose && let Some(cause) = ambiguity::off_lattice(&sheet) => cause,
        _ if on_lattice && !has_route() && Stats::of(&sheet).regions > 2 => NO_ROUTE,
        _ if is_plain => return Ok(level),
        _ if is_loose && scheme.painted(raster).share() > 0.025 => MUCH_PAINT,
        _ if !has_route() => NO_ROUTE,
        _ => return Ok(level),
    };
    let tiles = option("tiles");
    let cause = format!("{cause}: read one cell per pixel with {tiles}, or set");
    Err(ambiguous(cause, "wall-shade dark|light"))
}
