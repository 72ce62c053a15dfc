//! CSV with fields in quotes.

use super::{Rows, Split, Style};
use crate::{
    format::{ReadOptions, Span},
    grid::MazeError,
};

/// Removes the quotes from CSV, so that each delimiter separates two fields. Keeps line numbers.
pub(super) fn unquote_csv(text: &str, options: &ReadOptions) -> Result<Option<String>, MazeError> {
    let is_quoted = text.contains('"') && !text.contains(['[', '{']);
    let style = is_quoted.then(|| Style::of(Rows::lines(Span::whole(text)), options));
    let Some(Style::Fields(Split::At(delimiter))) = style else {
        return Ok(None);
    };
    let (mut reader, mut plain) = (csv::ReaderBuilder::new(), String::new());
    reader.has_headers(false).flexible(true);
    reader.delimiter(delimiter as u8);
    reader.terminator(csv::Terminator::Any(b'\n'));
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record.map_err(MazeError::file)?;
        // The reader skips empty lines, which separate floors.
        let rest = &text[record.position().map_or(0, |it| it.byte() as usize)..];
        plain.extend(rest.chars().take_while(|&c| c == '\n'));
        // A comma in one of several fields is a decimal point. A lone field is a whole row.
        let inside = if record.len() > 1 { '.' } else { delimiter };
        let field = |it: &str| it.replace(delimiter, &inside.to_string());
        plain += &(Vec::from_iter(record.iter().map(field)).join(&delimiter.to_string()) + "\n");
    }
    Ok(Some(plain))
}
