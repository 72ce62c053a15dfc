//! Reads the drawing of a room template.

use std::collections::{BTreeMap, BTreeSet};

use super::RoomTemplate;
use crate::grid::{Cell, Direction, MazeError};

const INNER_WALL: &str = "in the style corridors, a room has no walls inside: mark a spot for a \
                          pillar, or choose the style keep";

/// A template as read. Its cells count from the north-west corner of the floor's bounds.
#[derive(Clone, Default)]
pub(crate) struct ParsedTemplate {
    pub(crate) cols: i32,
    pub(crate) rows: i32,
    pub(crate) floor: Vec<Cell>,
    pub(crate) doorways: Vec<(Cell, Direction)>,
    pub(crate) spots: Vec<(Cell, String)>,
    pub(crate) turning: bool,
    pub(crate) mirroring: bool,
}

/// A line of the drawing, with its place in the text as typed.
struct Line {
    number: usize,
    indent: usize,
    marks: Vec<char>,
    /// The column of the drawing that its first mark is in.
    first: usize,
}

/// A mark that is wrong, and why.
type Fault = (Cell, String);

impl RoomTemplate {
    /// Without `any_outline`, it must be a rectangle with no wall inside.
    pub(crate) fn read(&self, kind: &str, any_outline: bool) -> Result<ParsedTemplate, MazeError> {
        let name = &format!("the template of {kind:?}");
        let tags = &self.tags(name)?;
        let lines = (self.drawing.lines().zip(1..)).filter(|(text, _)| !text.trim().is_empty());
        let line = |(text, number): (&str, usize)| Line {
            number,
            indent: text.chars().take_while(|mark| mark.is_whitespace()).count(),
            marks: text.trim().chars().collect(),
            first: 0,
        };
        let mut lines: Vec<Line> = lines.map(line).collect();
        let width = lines.iter().map(|line| line.marks.len()).max().unwrap_or(0);
        if width < 3 || lines.len() < 3 {
            let found = format!("{width} by {} characters", lines.len());
            let allowed = "at least 3 by 3: one cell with a border around it";
            return Err(MazeError::setting(name, found, allowed));
        }
        // Indentation counts only where the lines make no sense without it.
        let is_block = lines.iter().all(|line| line.marks.len() == width);
        if !any_outline {
            (Drawing(&lines).check_rectangle()).map_err(|fault| locate(&lines, name, fault))?;
        }
        let parse = |all: &[Line]| Drawing(all).parse(tags).map_err(|it| locate(all, name, it));
        let mut parsed = parse(&lines);
        if any_outline && (parsed.is_err() || !is_block) {
            indent(&mut lines);
            let indented = parse(&lines);
            if indented.is_ok() || !is_block {
                parsed = indented;
            }
        }
        let mut parsed = parsed?;
        if parsed.doorways.is_empty() {
            let allowed = "drawn with at least one D in its border";
            return Err(MazeError::setting(name, "without a doorway", allowed));
        }
        (parsed.turning, parsed.mirroring) = (self.turning, self.mirroring);
        Ok(parsed)
    }

    /// The tags by their marks in lower case.
    fn tags(&self, name: &str) -> Result<BTreeMap<char, &str>, MazeError> {
        let mut tags = BTreeMap::new();
        for (&mark, tag) in &self.spots {
            let allowed = match (mark, tags.insert(fold(mark), tag.as_str())) {
                ('#' | '.' | ' ', _) => "a character other than '#', '.' and space",
                (_, Some(other)) if other != tag => "used for one tag only, ignoring case",
                _ => continue,
            };
            let name = format!("the mark for {tag:?} in {name}");
            return Err(MazeError::setting(name, format!("{mark:?}"), allowed));
        }
        Ok(tags)
    }
}

/// Sets each line where its indentation has it.
fn indent(lines: &mut [Line]) {
    let margin = lines[1..].iter().map(|line| line.indent).min().unwrap_or(0);
    for line in lines {
        // A first line that follows a string's opening quote lacks the margin of the others.
        let lacks_margin = line.number == 1 && line.indent < margin;
        line.first = line.indent + if lacks_margin { margin } else { 0 };
    }
}

fn locate(lines: &[Line], name: &str, (cell, reason): Fault) -> MazeError {
    let line = &lines[cell.row as usize];
    let column = (line.indent + cell.col as usize).saturating_sub(line.first) + 1;
    MazeError::syntax(line.number, column, format!("in {name}, {reason}"))
}

struct Drawing<'a>(&'a [Line]);

impl Drawing<'_> {
    /// `None` before or after its line.
    fn mark(&self, cell: Cell) -> Option<char> {
        let line = self.0.get(usize::try_from(cell.row).ok()?)?;
        let at = usize::try_from(cell.col).ok()?.checked_sub(line.first)?;
        line.marks.get(at).copied()
    }

    fn marks(&self) -> impl Iterator<Item = (Cell, char)> {
        self.0.iter().zip(0..).flat_map(|(line, row)| {
            (line.marks.iter().zip(line.first as i32..))
                .map(move |(&mark, col)| (Cell::new(col, row, 0), mark))
        })
    }

    fn check_rectangle(&self) -> Result<(), Fault> {
        let (width, height) = (self.0[0].marks.len(), self.0.len());
        if let Some(row) = self.0.iter().position(|line| line.marks.len() != width) {
            let found = self.0[row].marks.len();
            let reason = format!("this line has {found} characters, but the first has {width}");
            return Err((Cell::new(found.min(width) as i32, row as i32, 0), reason));
        }
        for (cell, mark) in self.marks() {
            let borders = [(cell.col, width), (cell.row, height)]
                .map(|(at, all)| at == 0 || at as usize == all - 1);
            let reason = match (borders, fold(mark)) {
                ([false, false], '#') => INNER_WALL.into(),
                ([false, false], _) | (_, '#') | ([true, false] | [false, true], 'd') => continue,
                ([true, true], _) => format!("a corner is {mark:?}, but must be #"),
                _ => format!("the border has {mark:?}, but must be # or D"),
            };
            return Err((cell, reason));
        }
        Ok(())
    }

    fn parse(&self, tags: &BTreeMap<char, &str>) -> Result<ParsedTemplate, Fault> {
        let is_beside = |cell: Cell, holds: &dyn Fn(Cell) -> bool| around(cell).any(holds);
        let cells = self.marks().map(|(cell, _)| cell);
        let edge = cells.filter(|&cell| is_beside(cell, &|next| self.mark(next).is_none()));
        let outer_spaces = flood(edge, |cell| self.mark(cell) == Some(' '));
        let is_outside = |cell: Cell| self.mark(cell).is_none() || outer_spaces.contains(&cell);
        let is_doorway = |cell: Cell| {
            self.mark(cell).map(fold) == Some('d')
                && (is_beside(cell, &is_outside) || !tags.contains_key(&'d'))
        };
        let is_floor =
            |cell: Cell| !is_outside(cell) && !is_doorway(cell) && self.mark(cell) != Some('#');

        let mut parsed = ParsedTemplate::default();
        for (cell, mark) in self.marks() {
            let refuse = |reason: &str| Err((cell, format!("{mark:?} {reason}")));
            if is_doorway(cell) {
                let sides = around(cell).zip(Direction::HORIZONTAL);
                let inward: Vec<_> = sides.filter(|&(next, _)| is_floor(next)).collect();
                let [(inside, side)] = inward[..] else {
                    return refuse("must have floor on one side, and on no other");
                };
                let reach = self.0.len().max(self.0[cell.row as usize].marks.len()) as i32;
                if (1..=reach).any(|steps| is_floor(cell.moved(side, -steps))) {
                    return refuse("faces another part of the room: move it to an outer wall");
                }
                parsed.doorways.push((inside, side.opposite()));
            } else if is_floor(cell) {
                if is_beside(cell, &is_outside) {
                    return refuse("lies open to the outside: the border must be # or D");
                }
                match tags.get(&fold(mark)) {
                    _ if matches!(mark, '.' | ' ') => {}
                    None => return refuse("is neither floor nor a mark with a tag in spots"),
                    _ if is_beside(cell, &is_doorway) => {
                        return refuse("would block a doorway: move the spot away from the D");
                    }
                    Some(&tag) => parsed.spots.push((cell, tag.into())),
                }
                parsed.floor.push(cell);
            }
        }
        let joined = flood(parsed.floor.first().copied(), is_floor);
        match parsed.floor.iter().find(|cell| !joined.contains(cell)) {
            Some(&cell) => Err((cell, "walls cut this floor off from the rest".into())),
            None => Ok(parsed.cropped()),
        }
    }
}

impl ParsedTemplate {
    /// Moves the cells so that the floor's bounds begin at the origin.
    fn cropped(mut self) -> Self {
        let span = |of: fn(&Cell) -> i32| {
            let all = || self.floor.iter().map(of);
            (all().min().unwrap_or(0), all().max().unwrap_or(0))
        };
        let ((west, east), (north, south)) = (span(|cell| cell.col), span(|cell| cell.row));
        (self.cols, self.rows) = (east - west + 1, south - north + 1);
        let doorways = self.doorways.iter_mut().map(|(cell, _)| cell);
        let spots = self.spots.iter_mut().map(|(cell, _)| cell);
        for cell in self.floor.iter_mut().chain(doorways).chain(spots) {
            *cell = Cell::new(cell.col - west, cell.row - north, 0);
        }
        self
    }
}

fn around(cell: Cell) -> impl Iterator<Item = Cell> {
    (Direction::HORIZONTAL.into_iter()).map(move |side| cell.neighbor(side))
}

/// The cells that can be reached from `starts` through those that pass.
fn flood(starts: impl IntoIterator<Item = Cell>, passes: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let (mut reached, mut next): (_, Vec<Cell>) = (BTreeSet::new(), starts.into_iter().collect());
    while let Some(cell) = next.pop() {
        if passes(cell) && reached.insert(cell) {
            next.extend(around(cell));
        }
    }
    reached
}

fn fold(mark: char) -> char {
    mark.to_lowercase().next().unwrap_or(mark)
}
