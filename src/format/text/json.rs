//! What other programs' JSON has beside plain rows: objects for tiles, and fields for the ends.

use std::collections::BTreeMap;

use serde_json::{Value, value::RawValue};

use super::locate::StatedEnds;
use crate::{
    format::{ReadOptions, options::ambiguous},
    grid::MazeError,
};

const WALL: &str = "wall blocked obstacle solid";
const START: &str = "start entrance entry source";
const EXIT: &str = "end exit goal finish target";

/// Whether a name is one of some words, as `isWall` is one of `wall` and `start_pos` of `start`.
fn is_among(name: &str, words: &str) -> bool {
    let name = name.replace(['_', '-', ' '], "").to_lowercase();
    let name = name.strip_prefix("is").unwrap_or(&name);
    let rests = ["", "pos", "position", "point", "cell"];
    (words.split(' ')).any(|word| {
        name.strip_prefix(word)
            .is_some_and(|it| rests.contains(&it))
    })
}

/// The text with `#`, `.`, `S` or `G` for each object in a list of rows, if it has such a list.
pub(super) fn objects_as_tiles(
    text: &str,
    options: &ReadOptions,
) -> Result<Option<String>, MazeError> {
    let starts_rows = |&at: &usize| {
        text[..at]
            .chars()
            .rev()
            .filter(|c| !c.is_whitespace())
            .take(2)
            .eq(['['; 2])
    };
    let first = text.match_indices('{').map(|it| it.0).find(starts_rows);
    let Some(start) = first
        .and_then(|at| text[..at].rmatch_indices('[').nth(1))
        .map(|it| it.0)
    else {
        return Ok(None);
    };
    let mut lists =
        serde_json::Deserializer::from_str(&text[start..]).into_iter::<Vec<Vec<&RawValue>>>();
    let Some(Ok(rows)) = lists.next() else {
        return Ok(None);
    };
    let named = options.wall.as_str();
    let tile = |object: &&RawValue| {
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(object.get()).unwrap_or_default();
        let is_true = |(name, value): (&String, &&RawValue), is_it: &dyn Fn(&str) -> bool| {
            match value.get() {
                "true" | "1" => is_it(name),
                value => is_it(value.trim_matches('"')),
            }
        };
        let has = |is_it: &dyn Fn(&str) -> bool| fields.iter().any(|field| is_true(field, is_it));
        let is_wall = has(&|it| {
            if named.is_empty() {
                is_among(it, WALL)
            } else {
                it == named
            }
        });
        let marks = [(START, "'S'"), (EXIT, "'G'")]
            .into_iter()
            .find(|mark| has(&|it| is_among(it, mark.0)));
        marks.map_or(if is_wall { "'#'" } else { "'.'" }, |mark| mark.1)
    };
    let rows = rows
        .iter()
        .map(|row| Vec::from_iter(row.iter().map(tile)).join(","));
    let list = Vec::from_iter(rows).join("],[");
    if !list.contains('#') {
        let cause = "the tiles are objects, and none says that it is a wall: name the field or the value that does with";
        return Err(ambiguous(cause, "wall"));
    }
    Ok(Some(format!(
        "{}[[{list}]]{}",
        &text[..start],
        &text[start + lists.byte_offset()..]
    )))
}

/// The start and the exit, if fields give both.
pub(super) fn stated_ends(text: &str) -> Option<StatedEnds> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let point = |words| {
        let (_, json) = fields
            .iter()
            .find(|it| is_among(it.0, words) && it.1.get().len() < 200)?;
        let point: Value = json.get().parse().ok()?;
        let pair =
            |row: &Value, col: &Value| Some([row.as_u64()? as usize, col.as_u64()? as usize]);
        let named = pair(&point["y"], &point["x"]).or(pair(&point["row"], &point["col"]));
        Some((named.or(pair(&point[0], &point[1]))?, named.is_some()))
    };
    let [start, exit] = [point(START)?, point(EXIT)?];
    Some(([start.0, exit.0], start.1))
}
