//! Finding the drawing among titles, footers, fences and source code.

use super::{
    alphabet::has_word,
    fields::{QUOTES, Split},
    rows::{self, CLOSERS, OPENERS, Rows, Source},
    stated_ends::{self, StatedEnds},
    style::{Line, Style},
};
use crate::{
    format::{ReadOptions, Span, ambiguous},
    grid::MazeError,
};

/// The most lines of numbers above a grid of numbers: its size, its start and so on.
const HEADING_LINES: usize = 5;

pub(super) struct Located<'a> {
    pub(super) rows: Rows<'a>,
    pub(super) style: Style,
    pub(super) ends: Option<StatedEnds>,
}

/// Consecutive rows.
#[derive(Clone, Copy)]
struct Run<'a> {
    first: Span<'a>,
    last: Span<'a>,
    rows: usize,
}

impl Run<'_> {
    /// Whether the items of a list are too long to be points or line segments.
    fn is_wide(self) -> bool {
        let row = self.first.text;
        row.starts_with(QUOTES) && row.len() > 6 || rows::split_of(row).count(row) > 4
    }
}

/// The two highest-ranked runs so far, and the run being read.
#[derive(Default)]
struct Runs<'a> {
    best: [Option<(Rank, Run<'a>)>; 2],
    open: Option<Run<'a>>,
    /// The name that the options give the maze.
    name: &'a str,
    is_list: bool,
}

/// In order of priority: whether a run has the requested name, is wider than a list of points, and
/// has a name like "maze"; then its number of rows.
type Rank = ([bool; 3], usize);

impl<'a> Runs<'a> {
    fn new(options: &'a ReadOptions, is_list: bool) -> Self {
        let (name, runs) = (options.wall_layer.as_str(), Self::default());
        Self {
            name,
            is_list,
            ..runs
        }
    }

    fn add(&mut self, row: Span<'a>) {
        let (first, last) = (self.open.map_or(row, |run| run.first), row);
        let rows = self.open.map_or(1, |run| run.rows + 1);
        self.open = Some(Run { first, last, rows });
    }

    fn close(&mut self) {
        let Some(run) = self.open.take() else { return };
        let before = run.first.before().text;
        let near = &before[before.floor_char_boundary(before.len().saturating_sub(160))..];
        let label = near.trim_end_matches(|c: char| !c.is_alphanumeric());
        let is_called = |name: &str| label.to_lowercase().ends_with(&name.to_lowercase());
        let is_named = !self.name.is_empty() && is_called(self.name);
        let is_list = self.is_list && run.rows > 1;
        let is_maze = is_list && "maze grid map walls tiles".split(' ').any(is_called);
        let rank = ([is_named, is_list && run.is_wide(), is_maze], run.rows);
        let [best, second] = self.best;
        if Some(rank) > best.map(|it| it.0) {
            self.best = [Some((rank, run)), best];
        } else if Some(rank) > second.map(|it| it.0) {
            self.best = [best, Some((rank, run))];
        }
    }

    /// The best run, and an error if another maze is as likely. A solved copy does not count.
    fn finish(mut self) -> Option<(Run<'a>, Result<(), MazeError>)> {
        self.close();
        let (rank, best) = self.best[0]?;
        let is_as_long = |run: &Run, row: Span| run.first.trim().len() == row.trim().len();
        let is_alike = |it| is_as_long(it, best.first) && is_as_long(it, best.last);
        let mut first = best.first.text.chars();
        let wall = first.find(|c| !c.is_whitespace() && !OPENERS.contains(c));
        let lines = |run: &Run<'a>| run.first.through(run.last).filled_lines();
        let walls = |run| lines(run).flat_map(|it| it.text.chars().map(|c| Some(c) == wall));
        let is_rival = |run| is_alike(run) || run.rows > 2;
        let check = match &self.best[1] {
            _ if !self.name.is_empty() && !rank.0[0] => {
                let cause = format!("no rows follow the name {:?}: check", self.name);
                Err(ambiguous(cause, "wall-layer"))
            }
            Some((other, run))
                if other.0 == rank.0 && is_rival(run) && walls(run).ne(walls(&best)) =>
            {
                Err(second_maze(run.first, best.first))
            }
            _ => Ok(()),
        };
        Some((best, check))
    }
}

fn second_maze(other: Span, drawing: Span) -> MazeError {
    let (other, drawing) = (other.line(), drawing.line());
    let cause = format!("found a maze at line {drawing} and another at line {other}");
    let remedy = "put each in its own file, or choose one by the name written before it with";
    ambiguous(format!("{cause}: {remedy}"), "wall-layer")
}

/// `None` if nothing in the file looks like a maze.
pub(super) fn locate<'a>(
    file: &'a str,
    options: &'a ReadOptions,
) -> Result<Option<Located<'a>>, MazeError> {
    let file = Span::whole(file);
    let drawn = drawn(file, options);
    let listed = [Source::Brackets, Source::Quotes].map(|source| listed(file, source, options));
    let wider = |a: (_, _, bool), b: (_, _, bool)| if a.2 || !b.2 { a } else { b };
    let listed = listed.into_iter().flatten().reduce(wider);
    // A list beside a drawing is its route, or the like.
    let is_beside = |list: Span| {
        drawn.as_ref().is_some_and(|(Located { rows, .. }, _)| {
            let third = rows.span.filled_lines().nth(2);
            (rows.span.end() < list.start() || list.end() < rows.span.start())
                && third.is_some_and(|row| row.len() > 2 && !row.text.starts_with(QUOTES))
        })
    };
    let Some((rows, check, _)) = listed.filter(|(rows, ..)| !is_beside(rows.span)) else {
        let checked = drawn.map(|(found, check)| check.map(|()| found));
        return checked.transpose();
    };
    check?;
    check_closed(rows.span)?;
    let style = match (rows.source, rows.iter().next()) {
        (Source::Brackets, Some(first)) => Style::Fields(rows::split_of(first.text)),
        _ => Style::of(rows, options),
    };
    let ends = None;
    Ok(Some(Located { rows, style, ends }))
}

/// Skips what may stand between the items of a list.
fn skip_punctuation(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '+'));
        if !text.starts_with('#') && !text.starts_with("//") {
            return text;
        }
        text = text.trim_start_matches(|c| c != '\n');
    }
}

/// The best list of rows, any error about a second maze, and whether the list is wide.
fn listed<'a>(
    file: Span<'a>,
    source: Source,
    options: &'a ReadOptions,
) -> Option<(Rows<'a>, Result<(), MazeError>, bool)> {
    let is_quotes = source == Source::Quotes;
    let openers: &[char] = if is_quotes { &QUOTES } else { &OPENERS };
    // One search for each character is far quicker than one for any of them.
    if !openers.iter().any(|&opener| file.text.contains(opener)) {
        return None;
    }
    let mut runs = Runs::new(options, true);
    for inside in (Rows { span: file, source }).iter() {
        // With its brackets or quotes, and any `\n` before the closing one.
        let end = file.text.len() - inside.after().text.trim_start_matches("\\n").len();
        let item = file.part(&file.text[inside.start() - 1..=end]);
        let is_apart = |run: Run| !skip_punctuation(run.last.until(item).text).is_empty();
        if runs.open.is_some_and(is_apart) {
            runs.close();
        }
        runs.add(item);
    }
    let (run, check) = runs.finish().filter(|(run, _)| run.rows > 1)?;
    let span = run.first.through(run.last);
    Some((Rows { span, source }, check, run.is_wide()))
}

fn check_closed(list: Span) -> Result<(), MazeError> {
    let next = list.part(skip_punctuation(list.after().text));
    let is_opened = list.before().text.trim_end().ends_with(OPENERS);
    if next.text.starts_with(CLOSERS) || !is_opened && !next.text.starts_with(OPENERS) {
        return Ok(());
    }
    let reason = "expected another row or the end of the list: is the file cut short?";
    Err(next.error(0, reason))
}

/// The longest run of lines that are rows, and any error about a second.
fn drawn<'a>(
    file: Span<'a>,
    options: &'a ReadOptions,
) -> Option<(Located<'a>, Result<(), MazeError>)> {
    let style = Style::of(Rows::lines(file), options);
    let mut runs = Runs::new(options, false);
    for line in file.lines() {
        let is_second = runs.open.is_some_and(|run| run.rows == 1);
        match style.classify(line.text, options) {
            Line::Row => runs.add(line),
            Line::Prose => runs.close(),
            // A title in a box of walls.
            Line::Uncertain if is_second && has_word(line.text) => runs.close(),
            Line::Uncertain | Line::Blank => {}
        }
    }
    let (run, check) = runs.finish()?;
    let is_alone = file.filled_lines().nth(1).is_none() && !has_word(file.text);
    let is_prose = has_word(run.first.text) || !run.first.text.contains(['S', 's']);
    if run.rows == 1 && !is_alone && is_prose {
        return None;
    }
    let (mut span, split) = (run.first.through(run.last), style.split());
    let mut ends = None;
    if let Some(first) = below_heading(span, split).or(past_rule(span.lines(), split)) {
        ends = stated_ends::in_heading(&span.text[..first.start() - span.start()]);
        span = first.through(span);
    }
    if let Some(last) = past_rule(span.lines().rev(), split) {
        span = span.through(last);
    }
    let top = span.filled_lines().next()?;
    let half_a_wall = String::from_iter(top.text.chars().next()).repeat(top.len() / 2 + 2);
    let (above, below) = (span.before().lines().last(), span.after().lines().nth(1));
    let is_wall = |it: &Span| it.text.contains(&half_a_wall) && !split.is_blank(it.text);
    let rival = above.into_iter().chain(below).find(is_wall);
    let rival = rival.filter(|_| options.wall_layer.is_empty());
    let check = rival.map_or(check, |line| Err(second_maze(line, span)));

    // A line of spaces at the top or the bottom may be an open row.
    let is_spaces = |line: &Span| !line.text.is_empty() && split.is_blank(line.text);
    let first = span.before().lines().rev().take_while(is_spaces).last();
    let last = span.after().lines().skip(1).take_while(is_spaces).last();
    let rows = Rows::lines(first.unwrap_or(span).through(last.unwrap_or(span)));
    Some((Located { rows, style, ends }, check))
}

/// The first row below the size of a grid of numbers, or below the names of a table's columns.
fn below_heading<'a>(span: Span<'a>, split: Split) -> Option<Span<'a>> {
    let filled = span.lines().filter(|line| !split.is_blank(line.text));
    let lines: Vec<Span> = filled.take(HEADING_LINES + 2).collect();
    let count = |line: &Span| split.count(split.trim_end(line.text));
    let width = lines.iter().skip(1).rev().take(2).map(count).max()?;
    let is_numbers = |line: &Span| count(line) == width && line.text.contains('0');
    let is_numbers = lines.iter().any(is_numbers);
    let gives_size = |line: &Span| {
        let text = line.text.trim();
        let numbers = text.split(|c: char| !c.is_numeric());
        let numbers = numbers.filter(|number| !number.is_empty());
        let is_one_row = split == Split::Characters && text.chars().all(|c| c == '0' || c == '1');
        is_numbers
            && count(line) != width
            && !(is_one_row && count(line) > 2)
            && (1..=4).contains(&numbers.take(5).count())
            && (text.chars()).all(|c| c.is_numeric() || " \t,;#x\"".contains(c))
    };
    let names_columns = |line: &Span| {
        let names = Vec::from_iter(split.tiles(line.text).filter(|it| !it.is_empty()).take(5));
        let is_next = |two: &[&str]| matches!((two[0].as_bytes(), two[1].as_bytes()), (&[a], &[b]) if a + 1 == b);
        split != Split::Characters && names.len() > 2 && names.windows(2).all(is_next)
    };
    let is_heading = |line: &&Span| names_columns(line) || gives_size(line);
    let heading = lines.iter().take_while(is_heading).count();
    lines.get(heading).copied().filter(|_| heading > 0)
}

/// The outer wall, if `lines` start with a separator line of another length and a blank line.
fn past_rule<'a>(mut lines: impl Iterator<Item = Span<'a>>, split: Split) -> Option<Span<'a>> {
    let is_blank = |line: &Span| split.is_blank(line.text);
    let rule = lines.next()?.trim();
    lines.next().filter(is_blank)?;
    let wall = lines.find(|line| !is_blank(line))?;
    lines.next().filter(|line| !is_blank(line))?;
    let drawn = split.trim_end(wall.text).trim_start();
    let is_closed = drawn.chars().next() == drawn.chars().last() || !drawn.is_ascii();
    let is_wall = is_closed && drawn.len() > 4 && 2 * drawn.matches(' ').count() <= drawn.len();
    let has_mark = rule.text.contains(['S', 's', 'G', 'g', 'E', 'e']);
    let is_as_long = split.count(split.trim_end(rule.text)) == split.count(drawn);
    (is_wall && !has_mark && !is_as_long).then_some(wall)
}
