//! CSV with a row for each cell and a column for each of its sides, as pyamaze writes it.

use csv::{ReaderBuilder, Trim};

use crate::{
    format::{micromouse::walls::to_tiles, tiles::Tiles},
    grid::MazeError,
};

const SIDES: [&str; 4] = [
    "n north top up",
    "e east right",
    "s south bottom down",
    "w west left",
];

/// `None` unless a line near the top names the four sides.
pub(super) fn read(text: &str) -> Result<Option<Tiles>, MazeError> {
    let header = |line: &str| {
        let delimiter = line.bytes().find(|it| b",;\t".contains(it))?;
        let names = line
            .split(char::from(delimiter))
            .map(|it| it.trim_matches([' ', '"']).to_lowercase());
        let column = |side: &str| {
            names
                .clone()
                .position(|name| side.split(' ').any(|it| it == name))
        };
        let columns: Vec<usize> = SIDES.into_iter().map_while(column).collect();
        (columns.len() == 4 && names.count() > 4).then(|| {
            (
                line.as_ptr().addr() - text.as_ptr().addr(),
                delimiter,
                columns,
            )
        })
    };
    let Some((start, delimiter, columns)) = text
        .lines()
        .take(8)
        .filter(|it| it.len() < 200)
        .find_map(header)
    else {
        return Ok(None);
    };
    let mut table = ReaderBuilder::new()
        .delimiter(delimiter)
        .trim(Trim::All)
        .flexible(true)
        .from_reader(text[start..].as_bytes());
    let mut cells = Vec::new();
    for row in table.records() {
        let row = row.map_err(MazeError::file)?;
        let others = row.iter().enumerate().filter(|it| !columns.contains(&it.0));
        let mut numbers = others
            .flat_map(|it| it.1.split(|c: char| !c.is_ascii_digit()))
            .filter_map(|it| it.parse::<u32>().ok());
        let flag = |side: usize| {
            super::fields::symbol(row.get(columns[side])?)?
                .parse::<u8>()
                .ok()
                .filter(|&it| it < 2)
        };
        let flags: Option<u8> = (0..4).map(|side| Some(flag(side)? << side)).sum();
        match (numbers.next(), numbers.next(), flags) {
            (Some(a), Some(b), Some(flags)) => cells.push(([a, b], flags)),
            _ if row.iter().all(str::is_empty) => {}
            _ => {
                return Err(MazeError::file(format!(
                    "cell {} needs two numbers for its place, and 0 or 1 for each side",
                    cells.len() + 1
                )));
            }
        }
    }
    let along = |axis: usize| cells.iter().map(move |it| it.0[axis]);
    let first = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let size = [0, 1].map(|axis| (along(axis).max().unwrap_or(0) - first[axis]) as usize + 1);
    cells.sort_unstable();
    if size[0].checked_mul(size[1]) != Some(cells.len())
        || cells.windows(2).any(|it| it[0].0 == it[1].0)
    {
        return Err(MazeError::file(
            "the table must list each cell once: is the file cut short?",
        ));
    }
    // Programs differ in the order of the axes, the way north, and whether 1 is a wall. Neighbours
    // agree about their walls in only one order, and most of the outer wall stands.
    for case in 0..8 {
        let (axis, is_north_up, flip) = (case & 1, case & 2 == 0, if case < 4 { 15 } else { 0 });
        let mut walls = vec![0; cells.len()];
        for (place, flags) in &cells {
            let [row, col] = [axis, 1 - axis].map(|axis| (place[axis] - first[axis]) as usize);
            walls[col * size[axis]
                + if is_north_up {
                    size[axis] - 1 - row
                } else {
                    row
                }] = flags ^ flip;
        }
        if let (tiles, true) = to_tiles(&walls, size[axis])?
            && tiles.walled_share() > 0.75
        {
            return Ok(Some(tiles));
        }
    }
    Err(MazeError::file(
        "the table's cells disagree with their neighbours about the walls between them",
    ))
}
