//! The start and the exits, from green and red paint or from the ends of a drawn route.

use super::{Raster, Scheme, Sheet, colors::Paint};
use crate::format::{Area, Bitmap, Blob, Tile, area, area::overlap};

/// More dots of one colour than this are a pattern, or a dotted route.
const MAX_MARKS: usize = 8;

/// Marks the start and the exits that coloured paint shows. Returns what is ambiguous, if anything.
pub(super) fn place(
    sheet: &mut Sheet,
    raster: &Raster,
    scheme: &Scheme,
    on_lattice: bool,
) -> Option<String> {
    let painted =
        Some(scheme.painted(raster)).filter(|it| it.share() > 0.0 && !scheme.ignores_hue())?;
    let finder = MarkFinder::new(sheet, on_lattice);
    let marks = |paint| finder.marks(&raster.bitmap(|rgb| scheme.paint(rgb) == Some(paint)));
    let [mut starts, mut exits, others] = [Paint::Green, Paint::Red, Paint::Other].map(marks);
    // Arrows of one colour at both gaps do not say which is the way in.
    for cells in [&mut starts, &mut exits] {
        if finder.gaps.len() == 2 && finder.gaps.iter().all(|gap| cells.contains(&gap.0)) {
            cells.clear();
        }
    }
    let mut start = starts.first().copied();
    let gaps = finder.gaps.len().max(sheet.openings.len());
    let lacks_an_end = |start: Option<_>, exits: &[_]| {
        usize::from(start.is_some()) + usize::from(!exits.is_empty()) + gaps < 2
    };
    if lacks_an_end(start, &exits)
        && gaps == 0
        && let Some(ends) = finder.route_ends(&painted)
    {
        let mut free = Vec::from(ends);
        free.retain(|end| Some(*end) != start && !exits.contains(end));
        start = start.or(free.first().copied());
        if exits.is_empty() {
            exits.extend(free.pop());
        }
    }
    let ambiguity = match others.first() {
        _ if starts.len() > 1 => {
            Some("the picture has several green marks: keep only the start".into())
        }
        Some(tile) if lacks_an_end(start, &exits) => {
            let [col, row] = tile.map(|at| at / finder.step);
            Some(format!(
                "the mark at cell ({col}, {row}) must be green (start) or red (exit): repaint it"
            ))
        }
        _ => None,
    };
    let marks = exits.into_iter().map(|it| (it, Tile::Exit));
    (marks.chain(start.map(|it| (it, Tile::Start))))
        .for_each(|(at, mark)| sheet.tiles.set(at, mark));
    ambiguity
}

struct MarkFinder<'a> {
    sheet: &'a Sheet,
    /// The tiles from one cell to the next.
    step: usize,
    /// The pixels from one cell to the next.
    pitch: f64,
    /// The cell behind each gap, and the pixels in line with the gap where an arrow may lie.
    gaps: Vec<([usize; 2], Area)>,
}

impl<'a> MarkFinder<'a> {
    fn new(sheet: &'a Sheet, on_lattice: bool) -> Self {
        let (step, size) = (1 + usize::from(on_lattice), sheet.size());
        let pitch = |axis: usize| sheet.cuts[axis][step] - sheet.cuts[axis][0];
        let pitch = pitch(0).max(pitch(1));
        let gap = |tile: [usize; 2]| {
            let pixels = sheet.pixels(area::of_point(tile));
            let area = [0, 1].map(|axis| {
                let reach = |end: usize| usize::from(tile[axis] == end) * (2.0 * pitch) as usize;
                pixels[axis].start.saturating_sub(reach(0))
                    ..pixels[axis].end + reach(size[axis] - 1)
            });
            let cell = [0, 1].map(|axis| tile[axis].clamp(step - 1, size[axis] - step));
            (cell, area)
        };
        Self {
            sheet,
            step,
            pitch,
            gaps: sheet.gaps().map(gap).collect(),
        }
    }

    /// The cells that dots and arrows mark, the largest mark's first.
    fn marks(&self, paint: &Bitmap) -> Vec<[usize; 2]> {
        let frame = self.sheet.pixels(self.sheet.whole());
        let touches = |gap: &Area, blob: &Blob| overlap(gap, &blob.area) > 0;
        let at_gaps =
            |blob: &Blob| Vec::from_iter(self.gaps.iter().filter(|it| touches(&it.1, blob)));
        let is_inside = |blob: &Blob| overlap(&blob.area, &frame) > 0;
        let mut blobs = paint.heaviest_blobs(8 * MAX_MARKS, |blob| blob.pixels);
        // Coloured words beside the maze mark nothing, even where a letter is near a gap.
        let has_words = blobs.iter().filter(|blob| !is_inside(blob)).count() > 2;
        blobs.retain(|blob| is_inside(blob) || !has_words && !at_gaps(blob).is_empty());
        // Specks are left by smoothing, and by a JPEG.
        let least = (blobs.first().map_or(0, |blob| blob.pixels / 6))
            .max((self.pitch.powi(2) / 8.0).min(12.0) as usize);
        blobs.retain(|blob| blob.pixels >= least);

        let mut cells = Vec::new();
        for blob in &blobs {
            let [width, height] = blob.area.each_ref().map(|side| side.len() as f64);
            let length = width.max(height) / self.pitch;
            let is_round = length * self.pitch < 1.5 * width.min(height)
                && blob.pixels as f64 > 0.6 * width * height;
            let quarter = self.sheet.width as f64 / 4.0;
            let widest = if self.step == 2 { 3.0 } else { quarter };
            let sticks_out = overlap(&blob.area, &frame) < area::len(&blob.area);
            let cell = match at_gaps(blob)[..] {
                [gap] if length < 4.0 && sticks_out => Some(gap.0),
                _ if length < 1.2 || is_round && length < widest => self.cell_at(&blob.area),
                // This is the colour of a route.
                _ => return Vec::new(),
            };
            cells.extend(cell.filter(|cell| !cells.contains(cell)));
        }
        let apart = |a: &[usize; 2], b: &[usize; 2]| [0, 1].map(|i| a[i].abs_diff(b[i]));
        let touch = |[x, y]: [usize; 2]| (1..=2 * self.step).contains(&(x + y));
        let has_next = |a| cells.iter().any(|b| touch(apart(a, b)));
        let is_dotted = cells.len() > 2 && cells.iter().all(has_next);
        let mut spans = cells.iter().flat_map(|it| apart(it, &cells[0]));
        let is_block = spans.all(|span| span <= self.step);
        if cells.len() > MAX_MARKS || is_dotted && !(is_block && cells.len() == 4) {
            cells.clear();
        }
        cells
    }

    /// The cell nearest the middle of an area, unless it is solid.
    fn cell_at(&self, area: &Area) -> Option<[usize; 2]> {
        let cell = [0, 1].map(|axis| {
            let (cuts, middle) = (&self.sheet.cuts[axis], area[axis].start + area[axis].end);
            let distance = |&tile: &usize| (cuts[tile] + cuts[tile + 1] - middle as f64).abs();
            let cells = (self.step - 1..cuts.len() - 1).step_by(self.step);
            let nearest = cells.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            nearest.unwrap_or(0)
        });
        self.sheet.is_open(cell).then_some(cell)
    }

    /// The two ends of the painted cells, in reading order, if these form one line.
    fn route_ends(&self, paint: &Bitmap) -> Option<[[usize; 2]; 2]> {
        let (sheet, step, size) = (self.sheet, self.step, self.sheet.size());
        let is_painted = |tile: [usize; 2]| {
            let pixels = sheet.pixels(area::of_point(tile));
            let middle = pixels.map(|it| it.start + it.len() / 4..it.end - it.len() / 4);
            sheet.is_open(tile) && paint.count(&area::intersection(&middle, &paint.whole())) > 0
        };
        let is_end = |&at: &[usize; 2]| {
            let leads_on = |&side: &[usize; 2]| {
                let next = [0, 1].map(|i| (side[i] * step).wrapping_sub(at[i] * (step - 1)));
                sheet.contains(next) && sheet.is_open(side) && is_painted(next)
            };
            is_painted(at) && sheet.around(at).filter(leads_on).count() == 1
        };
        let cells = |axis: usize| (step - 1..size[axis]).step_by(step);
        let cells = cells(1).flat_map(|y| cells(0).map(move |x| [x, y]));
        Vec::from_iter(cells.filter(is_end).take(3)).try_into().ok()
    }
}
