//! Statistics of a dungeon's terrain.

use std::collections::BTreeMap;

use bevy_math::{IRect, Vec3};
use serde::{Deserialize, Serialize};

use crate::{
    dungeon::{Dungeon, FloorKind, Heightfield, terrain::rectangles::squares},
    grid::Maze,
};

/// The least area of a level of floor, in square metres.
const AREA: f32 = 4.0;

/// The least height between two levels, in centimetres.
const APART: i32 = 25;

/// How varied a dungeon's floors are. [`sum`](Iterator::sum) combines those of several dungeons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TerrainStats {
    /// The number of rooms.
    pub rooms: usize,
    /// The rooms with two floor heights at least 25 cm apart, each over at least 4 m² that can be
    /// walked on. Heights are rounded to the centimetre.
    pub split_level_rooms: usize,
    /// The rooms with water.
    pub wet_rooms: usize,
    /// The dungeons with water: 0 or 1, unless this is a sum.
    pub wet_levels: usize,
    /// The number of rooms with each pattern.
    pub patterns: BTreeMap<String, usize>,
}

impl TerrainStats {
    pub(super) fn new(dungeon: &Dungeon, maze: &Maze) -> Option<Self> {
        let layout = &dungeon.furniture().layout;
        let field = Heightfield::new(maze, dungeon, layout).filter(|_| dungeon.has_terrain())?;
        let (across, pitch) = (layout.subcells(), field.pitch());
        let rooms = dungeon.rooms().iter().map(|room| {
            let (mut areas, mut is_wet) = (BTreeMap::<i32, f32>::new(), false);
            for cell in room
                .cells()
                .filter(|&it| field.has(it) && maze.is_walkable(it))
            {
                for at in squares(IRect::new(0, 0, across, across)) {
                    let offset = (at.as_vec2() + 0.5) * pitch - layout.cell_size / 2.0;
                    let floor = field
                        .floor_at(layout.cell_center(cell) + Vec3::new(offset.x, 0.0, offset.y));
                    is_wet |= floor.water_level.is_some() && floor.kind != FloorKind::Rock;
                    let area = areas
                        .entry((floor.height * 100.0).round() as i32)
                        .or_default();
                    *area += pitch * pitch * f32::from(floor.kind.is_walkable());
                }
            }
            areas.retain(|_, area| *area >= AREA);
            let range = areas.keys().next().zip(areas.keys().next_back());
            Self {
                rooms: 1,
                split_level_rooms: range.is_some_and(|(low, high)| high - low >= APART).into(),
                wet_rooms: is_wet.into(),
                wet_levels: 0,
                patterns: dungeon
                    .patterns_of(room)
                    .iter()
                    .map(|it| (it.clone(), 1))
                    .collect(),
            }
        });
        let all: Self = rooms.sum();
        Some(Self {
            wet_levels: all.wet_rooms.min(1),
            ..all
        })
    }
}

impl std::iter::Sum for TerrainStats {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add = |sum: &mut usize, more: usize| *sum = sum.saturating_add(more);
        parts.fold(Self::default(), |mut all, part| {
            add(&mut all.rooms, part.rooms);
            add(&mut all.split_level_rooms, part.split_level_rooms);
            add(&mut all.wet_rooms, part.wet_rooms);
            add(&mut all.wet_levels, part.wet_levels);
            for (pattern, rooms) in part.patterns {
                add(all.patterns.entry(pattern).or_default(), rooms);
            }
            all
        })
    }
}
