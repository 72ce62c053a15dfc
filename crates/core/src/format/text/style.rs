//! Detecting which kind of drawing a file holds, from a sample of its first lines.

use std::collections::BTreeMap;

use super::{
    alphabet::{self, EAST, FLOORS, WALLS, WEST, arms, has_word, is_box, is_post, is_space},
    fields::{self, Split},
    rows::{OPENERS, Rows},
};
use crate::format::{Format, ReadOptions, Tile};

/// The number of lines in the sample.
const SAMPLE_LINES: usize = 400;

/// The bytes of a line that are looked at.
const HEAD: usize = 200;

const FENCES: [&str; 4] = ["```", "~~~", "\"\"\"", "'''"];

pub(super) enum Style {
    /// One character per tile. These are the characters that the drawing is mostly made of.
    Characters(Vec<char>),
    /// Tiles with something between them.
    Fields(Split),
    /// Walls as lines between posts: `+--+`, or Unicode's boxes.
    Posts,
    /// Walls of `_` and `|`.
    Underscores,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    Blank,
    Row,
    /// A row if it lies between rows, so that a typo is reported and not skipped.
    Uncertain,
    /// A title, a footer, a fence.
    Prose,
}

fn head(line: &str) -> &str {
    line[..line.floor_char_boundary(HEAD)].trim_end()
}

fn has_truth_value(line: &str) -> bool {
    let line = line.to_lowercase();
    line.contains("true") || line.contains("false")
}

fn is_line_part(c: char) -> bool {
    arms(c) != 0 || is_post(c) || c == '_'
}

impl Style {
    pub(super) fn of(rows: Rows, options: &ReadOptions) -> Self {
        if options.format == Some(Format::Micromouse) {
            return Self::Posts;
        }
        let sample: Vec<&str> = (rows.iter().map(|row| head(row.text.trim_start())))
            .filter(|line| !line.is_empty() && !line.starts_with(OPENERS))
            .filter(|line| line.len() >= 16 || !FENCES.iter().any(|it| line.contains(it)))
            .filter(|line| !has_word(line) || has_truth_value(line))
            .take(SAMPLE_LINES)
            .collect();
        if let Some(split) = separator(&sample) {
            return Self::Fields(split);
        }
        let lines_with =
            |wanted: &dyn Fn(char) -> bool| sample.iter().filter(|l| l.contains(wanted)).count();
        let counts = lines_by_character(&sample);
        let parts = counts.keys().filter(|&&c| is_line_part(c)).count();
        let others = (counts.iter()).filter(|&(&c, _)| !is_line_part(c) && c != '.');
        let has_posts = || sample.iter().any(|line| is_wall_between_posts(line));
        let has_walls = lines_with(&|c| c == '|' || is_box(c)) > 0 || has_posts();
        if options.wall.is_empty()
            && has_walls
            && parts > 1
            && lines_with(&is_line_part) > others.map(|(_, &lines)| lines).max().unwrap_or(0)
        {
            return match lines_with(&|c| c == '_') > lines_with(&|c| arms(c) & EAST != 0) {
                true => Self::Underscores,
                false => Self::Posts,
            };
        }
        let mut main = main_characters(&sample, &counts);
        let named = [options.wall.as_str(), options.way.as_str()].concat();
        main.extend(named.chars().filter(|&c| c != ' '));
        Self::Characters(main)
    }

    pub(super) fn split(&self) -> Split {
        match self {
            Self::Fields(split) => *split,
            _ => Split::Characters,
        }
    }

    pub(super) fn classify(&self, line: &str, options: &ReadOptions) -> Line {
        if self.split().is_blank(line) {
            return Line::Blank;
        }
        let line = line.trim_start();
        match self {
            _ if line.starts_with(OPENERS) && options.wall.is_empty() => Line::Prose,
            Self::Fields(split) => match split.tally(line) {
                (tiles, fields) if tiles > 0 && 4 * tiles >= 3 * fields => Line::Row,
                (2.., _) => Line::Uncertain,
                _ => Line::Prose,
            },
            Self::Characters(main) => classify_tiles(head(line), main, options),
            Self::Posts | Self::Underscores => self.classify_lines(head(line), options),
        }
    }

    fn classify_lines(&self, line: &str, options: &ReadOptions) -> Line {
        let drawn = || line.chars().filter(|&c| !is_space(c));
        let parts = drawn().filter(|&c| is_line_part(c)).count();
        let is_known = |c| is_line_part(c) || alphabet::inside_lines(c, options).is_some();
        let is_horizontal = |c| arms(c) == EAST | WEST || c == '_';
        let is_rule = matches!(self, Self::Posts) && drawn().all(is_horizontal);
        // `o` and `+` are in words too.
        let is_drawn =
            line.contains(|c| arms(c) != 0 || c == '_') || parts > 1 && drawn().all(is_post);
        let is_walled = line.starts_with(|c| arms(c) != 0 && c != '-');
        match (has_word(line), drawn().all(is_known)) {
            (false, true) if is_drawn && !is_rule => Line::Row,
            (false, false) if is_drawn && 2 * parts > drawn().count() => Line::Row,
            (false, true) => Line::Uncertain,
            (false, false) if is_drawn => Line::Uncertain,
            _ if is_walled => Line::Uncertain,
            _ => Line::Prose,
        }
    }
}

/// Whether a line is like `o---o` or `+--+`, and not like a row of `+` and `-` as tiles.
fn is_wall_between_posts(line: &str) -> bool {
    line.starts_with(is_post) && line.contains("--") && !line.contains("++")
}

/// What stands between the tiles of most lines, if anything does.
fn separator(sample: &[&str]) -> Option<Split> {
    let is_row = |split: Split, line: &str| {
        let (tiles, fields) = split.tally(line);
        tiles > 1 && 4 * tiles >= 3 * fields
    };
    let delimited = [';', '\t', ','].map(Split::At).into_iter().find(|&split| {
        let filled = sample.iter().filter(|line| !split.is_blank(line));
        let rows = filled.clone().filter(|line| is_row(split, line)).count();
        rows > 1 && 2 * rows > filled.count()
    });
    // A space may be a way as well. It is not where the way is 0, or `..`.
    let is_long = |field: &str| field.chars().nth(1).is_some();
    let spaced = sample.iter().filter(|line| {
        is_row(Split::Spaces, line)
            && (line.contains(char::is_numeric) || line.split_whitespace().all(is_long))
    });
    let fields = || spaced.clone().flat_map(|line| line.split_whitespace());
    let numbers = || fields().filter_map(|field| fields::symbol(field)?.parse::<f64>().ok());
    let has_way = fields().any(|field| field == "..")
        || numbers().any(|n| n == 0.0) && numbers().any(|n| n != 0.0);
    delimited.or((has_way && 2 * spaced.clone().count() > sample.len()).then_some(Split::Spaces))
}

/// How many lines each character is on.
fn lines_by_character(sample: &[&str]) -> BTreeMap<char, usize> {
    let (mut counts, mut seen) = (BTreeMap::new(), Vec::new());
    for line in sample {
        seen.clear();
        for c in line.chars().filter(|c| !c.is_whitespace()) {
            if !seen.contains(&c) {
                seen.push(c);
                *counts.entry(c).or_default() += 1;
            }
        }
    }
    counts
}

/// The character on the most lines, and those that often share a line with it.
fn main_characters(sample: &[&str], counts: &BTreeMap<char, usize>) -> Vec<char> {
    let rank = |&(&c, &lines): &(&char, &usize)| (lines, WALLS.contains(c));
    let Some((&top, &lines)) = counts.iter().max_by_key(rank) else {
        return vec!['#'];
    };
    let with_top = Vec::from_iter(sample.iter().copied().filter(|line| line.contains(top)));
    let mut main = lines_by_character(&with_top);
    main.retain(|&c, shared| 2 * *shared > lines || FLOORS.contains(top) && WALLS.contains(c));
    main.into_keys().collect()
}

/// A line that passes two of three tests is a row, so that a typo does not hide it.
fn classify_tiles(line: &str, main: &[char], options: &ReadOptions) -> Line {
    let is_main = |c: char| main.contains(&c);
    let drawn = || line.chars().filter(|&c| !is_space(c));
    if drawn().all(is_main) {
        return Line::Row;
    }
    let meaning = |c| alphabet::meaning(c, options);
    if !line.contains(is_main) {
        let is_end = |c| meaning(c).is_some_and(Tile::is_end);
        let marks = drawn().filter(|&c| is_end(c)).count();
        return match drawn().all(|c| is_end(c) || matches!(c, '.' | '0')) {
            true if marks < 3 || !has_word(line) => Line::Row,
            // A row that is open from side to side, with a route along it.
            _ if drawn().all(|c| meaning(c).is_some()) && !has_word(line) => Line::Uncertain,
            _ => Line::Prose,
        };
    }
    let all_known = drawn().all(|c| is_main(c) || meaning(c).is_some());
    let mostly_main = 2 * drawn().filter(|&c| is_main(c) || c == '.').count() > drawn().count();
    let mut runs = line.split(|c: char| !c.is_alphabetic() || is_main(c));
    let no_word = runs.all(|run| run.chars().nth(2).is_none() || all_known && !has_word(run));
    if u8::from(all_known) + u8::from(mostly_main) + u8::from(no_word) > 1 {
        Line::Row
    } else if no_word || line.starts_with(is_main) && line.ends_with(is_main) {
        Line::Uncertain
    } else {
        Line::Prose
    }
}
