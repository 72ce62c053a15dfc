//! Reading a maze in any style of text.

use serde::de::IgnoredAny;

use super::locate::{Located, locate};
use super::{Source, Style, cell_table, grid, posts, quoted, stated_ends, underscores};
use crate::{
    format::{Level, ReadOptions},
    grid::MazeError,
};

/// `None` if nothing in the text looks like a maze.
pub(in crate::format) fn read(
    text: &str,
    options: &ReadOptions,
) -> Result<Option<Level>, MazeError> {
    if let Some(tiles) = cell_table::read(text)? {
        return tiles.to_plain_level(options.tiles).map(Some);
    }
    let plain = quoted::unquote_csv(text, options)?;
    let text = plain.as_deref().unwrap_or(text);
    // JSON has its rows in lists, whatever its lines may look like.
    let is_json = || serde_json::from_str::<IgnoredAny>(text).is_ok() && text.contains('{');
    let is_real = |it: &Located| it.rows.source != Source::Lines || !is_json();
    let Some(found) = locate(text, options)?.filter(is_real) else {
        return Ok(None);
    };
    let ends = found.ends.or_else(|| stated_ends::in_json(text));
    match found.style {
        Style::Posts => posts::read(found.rows, options),
        Style::Underscores => underscores::read(found.rows, options),
        style => grid::read(found.rows, style.split(), options, ends),
    }
    .map(Some)
}
