//! Where the rows of a drawing come from: lines, or the items of a list in source code.

use std::iter;

use super::{
    alphabet::has_word,
    fields::{QUOTES, Split},
};
use crate::format::Span;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Lines,
    /// The insides of innermost brackets, as in `[[1, 1], [1, 0]]`.
    Brackets,
    /// The insides of quotes, as in `["##", "# "]`.
    Quotes,
}

/// The part of a file that holds rows. They are parsed on each iteration, so cost no memory.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) span: Span<'a>,
    pub(super) source: Source,
}

impl<'a> Rows<'a> {
    pub(super) fn lines(span: Span<'a>) -> Self {
        let source = Source::Lines;
        Self { span, source }
    }

    /// Every row, blank ones too.
    pub(super) fn iter(self) -> Box<dyn Iterator<Item = Span<'a>> + 'a> {
        let span = self.span;
        let part = move |text| span.part(text);
        match self.source {
            Source::Lines => Box::new(span.lines()),
            Source::Brackets => Box::new(in_brackets(span.text).map(part)),
            Source::Quotes => Box::new(span.text.lines().flat_map(in_quotes).map(part)),
        }
    }

    /// The bytes of indentation that all rows with something in them share.
    pub(super) fn indent(self) -> usize {
        let indents = (self.iter().filter(|row| !row.text.trim_end().is_empty()))
            .map(|row| row.text.len() - row.text.trim_start_matches([' ', '\t']).len());
        indents.min().unwrap_or(0)
    }
}

/// How the fields of a row in brackets are separated. numpy prints no commas.
pub(super) fn split_of(row: &str) -> Split {
    match row.contains(',') {
        true => Split::At(','),
        false => Split::Spaces,
    }
}

fn in_brackets(text: &str) -> impl Iterator<Item = &str> {
    let mut opened = None;
    let bytes = text.bytes().enumerate();
    let insides = bytes.filter_map(move |(at, byte)| match byte {
        b'[' | b'{' | b'(' => opened.replace(at + 1).and(None),
        b']' | b'}' | b')' => Some(&text[opened.take()?..at]),
        _ => None,
    });
    insides.filter(|inside| {
        let split = split_of(inside);
        let (tiles, fields) = split.tally(inside);
        split.tiles(inside).nth(1).is_some()
            && !inside.contains("\":")
            && (2 * tiles > fields || fields == 0 && inside.contains(QUOTES))
    })
}

fn in_quotes(mut line: &str) -> impl Iterator<Item = &str> {
    let insides = iter::from_fn(move || {
        let (quote, rest) = line[line.find(QUOTES)?..].split_at(1);
        let (inside, rest) = rest.split_once(quote)?;
        line = rest;
        Some(inside.trim_end_matches("\\n"))
    });
    // One tile in quotes is a field, as spreadsheets write them.
    let is_field = |inside: &str| {
        inside.chars().nth(1).is_none() || inside.contains('.') && inside.parse::<f64>().is_ok()
    };
    insides.filter(move |inside| !is_field(inside) && !has_word(inside))
}
