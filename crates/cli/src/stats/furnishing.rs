//! What `stats` reports of props and terrain, for one level or for a whole set.

use std::{collections::BTreeMap, path::Path, process::ExitCode};

use bevy_maze_core::dungeon::{FurnishingStats, TerrainStats};
use serde::{Deserialize, Serialize};
use serde_json::Deserializer;

use crate::{Failure, count, input};

/// The names and values of the plain report.
pub fn lines(stats: &FurnishingStats) -> Vec<(&'static str, String)> {
    let (props, median) = (stats.props, stats.median_props);
    let [sparse, covered] = [stats.sparse_share, stats.covered_share].map(|it| 100.0 * it);
    let rooms = count(stats.props_per_room.len(), "room");
    let sparse = format!("{sparse:.1} % of {rooms} have fewer than 3 props");
    vec![
        ("props", format!("{props}, and {median} in the median room")),
        ("sparse", sparse),
        ("covered", format!("{covered:.1} % of the rooms' floor")),
        ("purposes", tally(&stats.purposes)),
    ]
}

pub fn terrain_lines(stats: &TerrainStats) -> Vec<(&'static str, String)> {
    let (split, rooms) = (stats.split_level_rooms, count(stats.rooms, "room"));
    let (wet, levels) = (
        count(stats.wet_rooms, "room"),
        count(stats.wet_levels, "level"),
    );
    vec![
        (
            "heights",
            format!("{split} of {rooms} have two floor heights"),
        ),
        ("water", format!("in {wet} of {levels}")),
        ("patterns", tally(&stats.patterns)),
    ]
}

fn tally(rooms: &BTreeMap<String, usize>) -> String {
    let each = rooms
        .iter()
        .map(|(name, rooms)| format!("{} {rooms}", name.escape_debug()));
    match rooms.len() {
        0 => "none".into(),
        kinds => format!("{kinds}: {}", Vec::from_iter(each).join(", ")),
    }
}

/// Reports on all the levels that a set's index lists.
pub fn of_set(index: &Path, json: bool) -> Result<ExitCode, Failure> {
    #[derive(Deserialize)]
    struct Listed {
        #[serde(rename = "hash")]
        _hash: String,
        furnishing: Option<FurnishingStats>,
        terrain: Option<TerrainStats>,
    }
    #[derive(Serialize)]
    struct Report {
        levels: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        furnishing: Option<FurnishingStats>,
        #[serde(skip_serializing_if = "Option::is_none")]
        terrain: Option<TerrainStats>,
    }
    let bytes = input::bytes(index)?;
    let listed: Result<Vec<Listed>, _> = Deserializer::from_slice(&bytes).into_iter().collect();
    let listed = listed.map_err(Failure::in_file(index))?;
    let levels = listed.len();
    let (furnishing, terrain): (Vec<_>, Vec<_>) = listed
        .into_iter()
        .map(|it| (it.furnishing, it.terrain))
        .unzip();
    let (furnishing, terrain) = (total(furnishing), total(terrain));
    let mut all = vec![("levels", levels.to_string())];
    all.extend(furnishing.iter().flat_map(lines));
    all.extend(terrain.iter().flat_map(terrain_lines));
    super::print(
        json.then_some(&Report {
            levels,
            furnishing,
            terrain,
        }),
        &all,
    )
}

/// The sum of the figures that there are, if there are any.
fn total<T: std::iter::Sum>(parts: Vec<Option<T>>) -> Option<T> {
    parts
        .iter()
        .any(Option::is_some)
        .then(|| parts.into_iter().flatten().sum())
}
