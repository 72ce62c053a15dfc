//! Drawings in `_` and `|`, where a line is a row of cells and the walls below them.

use super::{Rows, alphabet};
use crate::{
    format::{Level, ReadOptions, Span, Tile, Tiles, check_area, gcd, option},
    grid::MazeError,
};

const HIDDEN_WALL: &str =
    "this mark may hide a _ wall: draw cells two characters wide, or read it as open with";

pub(super) fn read(rows: Rows, options: &ReadOptions) -> Result<Level, MazeError> {
    let indent = rows.indent();
    let lines = || {
        let trimmed = rows.iter().map(|row| row.part(row.text.trim_end()));
        (trimmed.filter(|row| !row.text.is_empty())).map(|row| row.part(&row.text[indent..]))
    };
    let [top, last] = [lines().next(), lines().last()].map(|it| it.unwrap_or(rows.span));
    let reach = lines().map(Span::len).max().unwrap_or(0);
    if top.text.contains('|') {
        return Err(top.error(0, "expected a top wall of _, but this row has |"));
    } else if last.start() == top.start() {
        return Err(last.error(0, "no row follows the top wall: is the file cut short?"));
    }
    let pitch = find_pitch(lines, reach);
    let cols = (reach - 1).div_ceil(pitch).max(1);
    let (width, height) = (2 * cols + 1, 2 * lines().count() - 1);
    check_area("the drawing", width as u64, height as u64)?;
    if last.len() + pitch < reach {
        return Err(last.error(last.len(), "the last row ends here: is the file cut short?"));
    }

    let (mut tiles, mut hiding) = (vec![Tile::Way; width * height], None);
    for (y, row) in lines().enumerate() {
        let floor = 2 * y * width;
        (0..=cols).for_each(|post| tiles[floor + 2 * post] = Tile::Wall);
        for (x, c) in row.text.chars().enumerate() {
            let is_cell = x % pitch > 0;
            let at = floor + x / pitch * 2 + usize::from(is_cell);
            match (c, alphabet::inside_lines(c, options)) {
                (' ', _) => {}
                ('_', _) => tiles[at] = Tile::Wall,
                ('|', _) if !is_cell => tiles[at - width] = Tile::Wall,
                ('|', _) => return Err(row.error(x, "this | is not aligned with the other walls")),
                (_, Some(Tile::Way)) | (',', _) if !is_cell => {}
                (_, Some(mark)) if y == 0 && is_cell => tiles[at] = mark,
                (_, Some(mark)) if y > 0 => {
                    if mark != Tile::Way {
                        tiles[at - width] = mark;
                    }
                    if is_cell && pitch == 2 && 2 * y + 1 == height {
                        tiles[at] = Tile::Wall;
                    } else if is_cell && pitch == 2 {
                        hiding.get_or_insert((row, x));
                    }
                }
                _ => return Err(row.error(x, alphabet::unknown(&c.to_string()))),
            }
        }
    }
    let tiles = Tiles::new([width, height], tiles);
    let gaps = tiles.gaps().filter(|&[_, y]| y + 1 == height).count();
    if gaps > 2 {
        let reason = format!("the bottom wall has {gaps} gaps: is the file cut short?");
        return Err(last.error(0, reason));
    }
    let level = tiles.to_level(options.tiles, |x, y, reason| {
        let row = lines().nth(y.div_ceil(2)).unwrap_or(top);
        row.error(x / 2 * pitch + x % 2, reason)
    })?;
    // A wall that a mark hid would leave a loop behind.
    match hiding.filter(|_| !options.tiles && level.stats().is_some_and(|it| it.loops > 0)) {
        Some((row, x)) => Err(row.error(x, format!("{HIDDEN_WALL} {}", option("tiles")))),
        None => Ok(level),
    }
}

/// The characters from one vertical wall's column to the next.
fn find_pitch<'a, L: Iterator<Item = Span<'a>>>(lines: impl Fn() -> L, reach: usize) -> usize {
    let places = |row: Span<'a>| row.text.chars().enumerate();
    let bars = lines().flat_map(places).filter(|&(_, c)| c == '|');
    let step = bars.fold(0, |step, (x, _)| gcd(step, x));
    // The top wall may be broken at each post, as in `.__.__.`, but a gap looks the same.
    let top = lines().next().map_or("", |row| row.text).as_bytes();
    let breaks = (top.array_windows().zip(1..))
        .filter(|&(&[a, b, c], _)| a == b'_' && b != b'_' && c == b'_');
    let finer = breaks.fold(step, |step, (_, x)| gcd(step, x));
    let step = if finer > 1 { finer } else { step };
    let has_whole_walls = |pitch: usize| {
        lines().all(|row| {
            let pairs = places(row).zip(row.text.chars().skip(1));
            let mut inside = pairs.filter(|((x, _), _)| x % pitch > 0 && (x + 1) % pitch > 0);
            inside.all(|((_, a), b)| !matches!((a, b), ('_', ' ') | (' ', '_')))
        })
    };
    // The outer walls alone say little, so then the smallest step that fits is taken.
    if (2..=5).contains(&step) && step + 1 < reach && has_whole_walls(step) {
        return step;
    }
    let fits = |&pitch: &usize| step.is_multiple_of(pitch) && has_whole_walls(pitch);
    (2..=8).find(fits).unwrap_or(2)
}
