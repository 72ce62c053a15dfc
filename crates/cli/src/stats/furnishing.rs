//! What `stats` reports of props, for one level or for a whole set.

use std::{path::Path, process::ExitCode};

use bevy_maze_core::dungeon::FurnishingStats;
use serde::{Deserialize, Serialize};
use serde_json::Deserializer;

use crate::{Failure, count, input};

/// The names and values of the plain report.
pub fn lines(stats: &FurnishingStats) -> Vec<(&'static str, String)> {
    let (props, median) = (stats.props, stats.median_props);
    let [sparse, covered] = [stats.sparse_share, stats.covered_share].map(|it| 100.0 * it);
    let rooms = count(stats.props_per_room.len(), "room");
    let purposes = (stats.purposes.iter()).map(|(name, rooms)| (name.escape_debug(), rooms));
    let purposes = Vec::from_iter(purposes.map(|(name, rooms)| format!("{name} {rooms}")));
    let purposes = match purposes.len() {
        0 => "none".into(),
        kinds => format!("{kinds}: {}", purposes.join(", ")),
    };
    let sparse = format!("{sparse:.1} % of {rooms} have fewer than 3 props");
    vec![
        ("props", format!("{props}, and {median} in the median room")),
        ("sparse", sparse),
        ("covered", format!("{covered:.1} % of the rooms' floor")),
        ("purposes", purposes),
    ]
}

/// Reports on all the levels that a set's index lists.
pub fn of_set(index: &Path, json: bool) -> Result<ExitCode, Failure> {
    #[derive(Deserialize)]
    struct Listed {
        #[serde(rename = "hash")]
        _hash: String,
        furnishing: Option<FurnishingStats>,
    }
    #[derive(Serialize)]
    struct Report {
        levels: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        furnishing: Option<FurnishingStats>,
    }
    let bytes = input::bytes(index)?;
    let listed: Result<Vec<Listed>, _> = Deserializer::from_slice(&bytes).into_iter().collect();
    let listed = listed.map_err(Failure::in_file(index))?;
    let levels = listed.len();
    let mut furnished = listed.into_iter().filter_map(|it| it.furnishing).peekable();
    let furnishing = furnished.peek().is_some().then(|| furnished.sum());
    let mut all = vec![("levels", levels.to_string())];
    all.extend(furnishing.iter().flat_map(lines));
    super::print(json.then_some(&Report { levels, furnishing }), &all)
}
