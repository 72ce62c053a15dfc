//! The ends that other programs' JSON gives beside its rows.

use std::collections::BTreeMap;

use serde_json::{Value, value::RawValue};

use super::locate::StatedEnds;

/// The start and the exit, if fields give both.
pub(super) fn stated_ends(text: &str) -> Option<StatedEnds> {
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
