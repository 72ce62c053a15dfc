//! A start and an exit that a file gives as coordinates, outside its drawing.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, value::RawValue};

/// The row and column of the start and of the exit, and whether it is certain that rows come first.
pub(super) type StatedEnds = ([[usize; 2]; 2], bool);

/// From the lines of numbers that follow the size of a grid.
pub(super) fn in_heading(heading: &str) -> Option<StatedEnds> {
    let lines = heading.trim().lines().skip(1);
    let words = lines.flat_map(|it| it.split([' ', '\t', ',']));
    let (a, b, c, d) = words.flat_map(str::parse).collect_tuple()?;
    Some(([[a, b], [c, d]], false))
}

/// From the fields of a JSON object, if it has both.
pub(super) fn in_json(text: &str) -> Option<StatedEnds> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let point = |names: &[&str]| {
        let is_named = |field: &str| names.iter().any(|it| field.to_lowercase().starts_with(it));
        let mut points = fields.iter().filter(|it| it.1.get().len() < 200);
        let point: Value = points.find(|it| is_named(it.0))?.1.get().parse().ok()?;
        let pair = |y: &Value, x: &Value| Some([y.as_u64()? as usize, x.as_u64()? as usize]);
        let named = pair(&point["y"], &point["x"]).or(pair(&point["row"], &point["col"]));
        Some((named.or(pair(&point[0], &point[1]))?, named.is_some()))
    };
    let (start, is_ordered) = point(&["start", "entr", "source"])?;
    let (exit, _) = point(&["end", "exit", "goal", "finish", "target", "dest"])?;
    Some(([start, exit], is_ordered))
}
