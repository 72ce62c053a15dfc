//! Statistics of a dungeon's props.

use std::collections::BTreeMap;

use bevy_platform::collections::HashMap;
use serde::{Deserialize, Serialize};

use crate::{
    dungeon::{Dungeon, Prop},
    format::Footprint,
    grid::{Cell, Direction, Maze},
    layout::MazeLayout,
};

/// The points along a cell's side at which cover is sampled: the bits of a word.
const SAMPLES: i64 = u64::BITS as i64;

/// How full a furnished dungeon's rooms are.
///
/// [`sum`](Iterator::sum) combines those of several dungeons, as if all the rooms were in one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FurnishingStats {
    /// The number of props, with those in corridors.
    pub props: usize,
    /// The number of props in each room.
    pub props_per_room: Vec<usize>,
    /// The median of [`props_per_room`](Self::props_per_room).
    pub median_props: f64,
    /// The fraction of rooms with fewer than 3 props.
    pub sparse_share: f64,
    /// The area of the rooms' floor between the walls, in square metres.
    pub floor_area: f64,
    /// The fraction of that floor that lies under a solid prop.
    pub covered_share: f64,
    /// The number of rooms with each purpose.
    pub purposes: BTreeMap<String, usize>,
}

impl FurnishingStats {
    pub(super) fn new(dungeon: &Dungeon, maze: &Maze) -> Option<Self> {
        if dungeon.props().is_empty() && dungeon.furnishing().is_none() {
            return None;
        }
        let layout = &dungeon.furniture().layout;
        let mut by_room = vec![Vec::new(); dungeon.rooms().len()];
        for prop in dungeon.props() {
            if let Some(props) = prop.room.and_then(|id| by_room.get_mut(id.0 as usize)) {
                props.push(prop);
            }
        }
        let rooms = dungeon.rooms().iter().zip(by_room).map(|(room, props)| {
            let cells = room.cells().filter(|&cell| maze.is_walkable(cell));
            let floor_area = cells.map(|cell| floor_area(maze, layout, cell)).sum();
            Self {
                props_per_room: vec![props.len()],
                floor_area,
                covered_share: share(covered_area(&props, layout), floor_area),
                purposes: room.purpose.iter().map(|it| (it.clone(), 1)).collect(),
                ..Self::default()
            }
        });
        let props = dungeon.props().len();
        Some(Self {
            props,
            ..rooms.sum()
        })
    }
}

impl std::iter::Sum for FurnishingStats {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let (mut all, mut covered) = (Self::default(), 0.0);
        for part in parts {
            all.props = all.props.saturating_add(part.props);
            all.props_per_room.extend(part.props_per_room);
            all.floor_area += part.floor_area;
            covered += part.covered_share * part.floor_area;
            for (purpose, rooms) in part.purposes {
                let count = all.purposes.entry(purpose).or_default();
                *count = count.saturating_add(rooms);
            }
        }
        let mut counts = all.props_per_room.clone();
        counts.sort_unstable();
        let (rooms, sparse) = (counts.len(), counts.partition_point(|&it| it < 3));
        let count = |at: usize| counts.get(at).map_or(0.0, |&it| it as f64);
        Self {
            median_props: count(rooms.saturating_sub(1) / 2).midpoint(count(rooms / 2)),
            sparse_share: share(sparse as f64, rooms as f64),
            covered_share: share(covered, all.floor_area),
            ..all
        }
    }
}

fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

fn floor_area(maze: &Maze, layout: &MazeLayout, cell: Cell) -> f64 {
    let across = |side: Direction| {
        let walls = [side, side.opposite()].map(|it| f32::from(!maze.is_open(cell, it)));
        f64::from(layout.cell_size - (walls[0] + walls[1]) * layout.wall_thickness / 2.0)
    };
    across(Direction::North) * across(Direction::East)
}

/// The area of the union of the solid props' footprints, in square metres.
fn covered_area(props: &[&Prop], layout: &MazeLayout) -> f64 {
    let step = f64::from(layout.cell_size) / SAMPLES as f64;
    let mut words = HashMap::<(i64, i64), u64>::new();
    for prop in props.iter().filter(|it| it.solid) {
        let footprint = Footprint::new(prop, |point| point / step);
        for y in footprint.rows() {
            let span = footprint.span(y as f64 + 0.5, y as f64 + 0.5);
            let [mut x, end] = span.unwrap_or_default().map(|it| it.round() as i64);
            while x < end {
                let bit = x.rem_euclid(SAMPLES);
                let count = (end - x).min(SAMPLES - bit);
                *words.entry((x - bit, y)).or_default() |= u64::MAX >> (SAMPLES - count) << bit;
                x += count;
            }
        }
    }
    let samples: u64 = words.values().map(|it| u64::from(it.count_ones())).sum();
    samples as f64 * step * step
}
