//! A dungeon's terrain, as it is stored. Heights are from the level of the storey.

use bevy_math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::parts::RoomId;
use crate::grid::Cell;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Terrain {
    /// The built rooms that are not flat, in order.
    pub(crate) rooms: Vec<RoomTerrain>,
    /// The cells of caverns and tunnels, in order. Their rock follows from the walls and the seed.
    pub(crate) rock: Vec<Cell>,
    /// Those of them whose middle is kept free of rock, in order.
    pub(crate) clearings: Vec<Cell>,
    pub(crate) formations: Vec<Formation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomTerrain {
    pub(crate) room: RoomId,
    /// The names of the patterns that it was painted with.
    #[serde(default)]
    pub(crate) patterns: Vec<String>,
    /// The subcells of the room's bounds, in reading order.
    pub(crate) runs: Vec<Run>,
}

/// A number of equal subcells, and the fields of their [`Column`].
pub(crate) type Run = (u32, i16, i16, Option<i16>, i16, [i16; 2]);

/// One subcell of a built room, in millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Column {
    pub(crate) floor: i16,
    /// The ground under a bridge, or else the floor.
    pub(crate) bed: i16,
    pub(crate) water: Option<i16>,
    /// How far the middle of the ceiling is above that of a plain room.
    pub(crate) ceiling: i16,
    /// How much the ceiling rises across the subcell, to the east and to the south.
    pub(crate) tilt: [i16; 2],
    /// In a model: whether no way leads to it. It is not stored.
    pub(crate) is_cut_off: bool,
}

/// A feature of a cavern, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Formation {
    pub(crate) kind: FormationKind,
    pub(crate) room: RoomId,
    /// X and Z.
    pub(crate) center: Vec2,
    pub(crate) radii: Vec2,
    /// The level of a pool's water, or of the base of anything else.
    pub(crate) level: f32,
    /// From that level to its top. It is negative for a pool and a stalactite.
    pub(crate) height: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FormationKind {
    Pool,
    Ledge,
    Column,
    /// A stalagmite or a stalactite.
    Spike,
}

impl Formation {
    pub(crate) fn footprint(&self) -> Rect {
        Rect::from_center_half_size(self.center, self.radii)
    }
}

impl Column {
    /// The floor of a pillar.
    pub(crate) const PILLAR: i16 = i16::MAX;

    pub(crate) fn of(&(_, floor, bed, water, ceiling, tilt): &Run) -> Self {
        Self {
            floor,
            bed,
            water,
            ceiling,
            tilt,
            is_cut_off: false,
        }
    }

    pub(crate) fn run(equal: &[Self]) -> Run {
        let it = equal[0];
        (
            equal.len() as u32,
            it.floor,
            it.bed,
            it.water,
            it.ceiling,
            it.tilt,
        )
    }
}
