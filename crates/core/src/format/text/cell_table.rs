//! CSV with a row for each cell and a column for each of its sides, as pyamaze writes it.

use super::fields::symbol;
use crate::{
    format::{Tiles, micromouse::walls::to_tiles},
    grid::MazeError,
};

const SIDES: &str = "n north top up,e east right,s south bottom down,w west left";

/// The text from a header that names the four sides, its delimiter, and the sides' columns.
fn from_header<'a>(text: &'a str, line: &str) -> Option<(&'a str, u8, Vec<usize>)> {
    let delimiter = line.bytes().take(200).find(|it| b",;\t".contains(it))?;
    let names = line.split(char::from(delimiter)).take(16);
    let names = Vec::from_iter(names.map(|it| it.trim_matches([' ', '"']).to_lowercase()));
    let column =
        |side: &str| (0..names.len()).find(|&at| side.split(' ').any(|it| it == names[at]));
    let columns = SIDES.split(',').map(column).collect::<Option<_>>()?;
    let start = line.as_ptr().addr() - text.as_ptr().addr();
    (names.len() > 4).then(|| (&text[start..], delimiter, columns))
}

/// `None` unless a line near the top is such a header.
pub(in crate::format) fn read(text: &str) -> Result<Option<Tiles>, MazeError> {
    let header = text.lines().take(8).find_map(|it| from_header(text, it));
    let Some((table, delimiter, columns)) = header else {
        return Ok(None);
    };
    let (mut reader, mut cells) = (csv::ReaderBuilder::new(), Vec::new());
    reader.delimiter(delimiter).flexible(true);
    for row in reader.from_reader(table.as_bytes()).records() {
        let row = row.map_err(MazeError::file)?;
        let others = (0..row.len()).filter(|it| !columns.contains(it));
        let words = others.flat_map(|it| row[it].split(|c: char| !c.is_ascii_digit()));
        let mut numbers = words.filter_map(|it| it.parse::<u32>().ok());
        let is_set = |side: usize| Some(symbol(row.get(columns[side])?.trim())? != "0");
        let flags = (0..4).map(|side| Some(u8::from(is_set(side)?) << side));
        let is_filled = |&column: &usize| row.get(column).is_some_and(|it| !it.trim().is_empty());
        if let (Some(a), Some(b), Some(flags)) = (numbers.next(), numbers.next(), flags.sum()) {
            cells.push(([a, b].map(|it| it as usize), flags));
        } else if columns.iter().any(is_filled) {
            let needs = "two numbers for its cell, and 0 or 1 for each side";
            let row = Vec::from_iter(&row);
            return Err(MazeError::file(format!("the row {row:.20?} needs {needs}")));
        }
    }
    cells.sort_unstable_by_key(|it: &(_, u8)| it.0);
    let [first, last] = [cells.first(), cells.last()].map(|it| it.map_or([0; 2], |it| it.0));
    let size = [0, 1].map(|axis| last[axis].saturating_sub(first[axis]) + 1);
    let place = |at: usize| [first[0] + at / size[1], first[1] + at % size[1]];
    let is_whole = (0..cells.len()).all(|at| cells[at].0 == place(at)) && !cells.is_empty();
    // Programs differ in the order of the axes, the direction of north, and whether 1 is a wall.
    // In only one of the eight cases do neighbours agree and the outer wall stand.
    for case in (0..8).filter(|_| is_whole) {
        let (rows, mut walls) = (size[case & 1], vec![0; cells.len()]);
        for (at, flags) in &cells {
            let [row, col] = [case & 1, !case & 1].map(|axis| at[axis] - first[axis]);
            let north = if case & 2 == 0 { rows - 1 - row } else { row };
            walls[col * rows + north] = if case < 4 { !flags } else { *flags };
        }
        match to_tiles(&walls, rows)? {
            (tiles, true) if tiles.walled_share() > 0.75 => return Ok(Some(tiles)),
            _ => {}
        }
    }
    let reason = "the table must list each cell once, and adjacent cells must agree on their wall";
    Err(MazeError::file(reason))
}
