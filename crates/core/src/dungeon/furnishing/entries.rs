//! A furnishing file, as it is written. Lengths are in metres. `docs/furnishing.md` has each field.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy_math::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Furnishing, kind::PropLight, pattern::Pattern};
use crate::{migrate::Version, optional};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Furnishing", default, deny_unknown_fields)]
pub(crate) struct Entries {
    format: Version,
    /// Whether rooms may have the built-in purposes too.
    pub(super) built_in_purposes: bool,
    pub(crate) props: BTreeMap<String, PropEntry>,
    pub(super) groups: BTreeMap<String, Item>,
    pub(super) purposes: BTreeMap<String, PurposeEntry>,
    /// Whether terrain may have the built-in patterns too.
    pub(super) built_in_patterns: bool,
    pub(super) patterns: BTreeMap<String, Pattern>,
}

impl Default for Entries {
    fn default() -> Self {
        Self {
            format: Version::CURRENT,
            built_in_purposes: true,
            props: BTreeMap::new(),
            groups: BTreeMap::new(),
            purposes: BTreeMap::new(),
            built_in_patterns: true,
            patterns: BTreeMap::new(),
        }
    }
}

pub(super) static BUILT_IN: LazyLock<Entries> = LazyLock::new(|| {
    let read = |text| ron::from_str::<Entries>(text).expect("every test of furnishing reads it");
    let patterns = read(Furnishing::PATTERNS).patterns;
    Entries {
        patterns,
        ..read(Furnishing::BUILT_IN)
    }
});

/// What is left out is taken from the model, or from the built-in prop of that name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PropEntry {
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) size: Option<Vec3>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(crate) model: Option<String>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) scale: Option<f32>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) turn: Option<i32>,
    /// The model's lowest and highest corner. They are stored, so that a save needs no model.
    #[serde(deserialize_with = "optional::deserialize")]
    pub(crate) bounds: Option<[Vec3; 2]>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) top: Option<f32>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) front: Option<f32>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) solid: Option<bool>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) see_through: Option<bool>,
    #[serde(deserialize_with = "optional::named")]
    pub(super) light: Option<PropLight>,
}

crate::impl_serialize!(PropEntry {
    size => Option::as_ref, model => Option::as_ref, scale => Option::as_ref, turn => Option::as_ref,
    bounds => Option::as_ref, top => Option::as_ref, front => Option::as_ref, solid => Option::as_ref,
    see_through => Option::as_ref, light => Option::as_ref,
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PurposeEntry {
    pub(super) setting: Setting,
    pub(super) suits: Vec<Situation>,
    pub(super) weight: u32,
    /// The least and the greatest floor area, in square metres.
    pub(super) area: (u32, u32),
    pub(super) key_on: String,
    pub(super) items: Vec<Item>,
}

impl Default for PurposeEntry {
    fn default() -> Self {
        Self {
            setting: Setting::Any,
            suits: Vec::new(),
            weight: 10,
            area: (0, u32::MAX),
            key_on: "pedestal".into(),
            items: Vec::new(),
        }
    }
}

/// The rooms that a purpose is for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
    Any,
    Built,
    Cave,
}

/// Where in the plan a room lies. Those listed first get their purposes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Situation {
    Goal,
    Start,
    BehindLock,
    BehindSecret,
    BeforeGate,
    /// Not a room: the purpose dresses corridors.
    Corridor,
}

/// A prop or a group, and where it goes.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Item {
    pub(crate) prop: String,
    pub(crate) place: Place,
    pub(crate) count: u32,
    /// The floor area for each one, in square metres, if `count` is only the most.
    pub(crate) per: u32,
    pub(super) chance: f32,
    pub(crate) required: bool,
    pub(crate) far_from_door: bool,
    pub(crate) mirrored: bool,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) gap: Option<f32>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) row_gap: Option<f32>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) height: Option<f32>,
    pub(super) turn: i32,
    pub(super) offset: Vec2,
    pub(super) with: Vec<Item>,
}

crate::impl_serialize!(Item {
    prop, place, count, per => unless_default, chance => |it| (*it != 1.0).then_some(it),
    required => unless_default, far_from_door => unless_default, mirrored => unless_default,
    gap => Option::as_ref, row_gap => Option::as_ref, height => Option::as_ref,
    turn => unless_default, offset => unless_default, with => unless_default,
});

fn unless_default<T: Default + PartialEq>(value: &T) -> Option<&T> {
    crate::migrate::unless_equal(value, T::default())
}

impl Default for Item {
    fn default() -> Self {
        Self {
            prop: String::new(),
            place: Place::Anywhere,
            count: 1,
            per: 0,
            chance: 1.0,
            required: false,
            far_from_door: false,
            mirrored: false,
            gap: None,
            row_gap: None,
            height: None,
            turn: 0,
            offset: Vec2::ZERO,
            with: Vec::new(),
        }
    }
}

/// Those up to `Hung` are places in a room. Those from `Hung` on are relative to another prop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    Anywhere,
    Wall,
    AlongWalls,
    Corner,
    BesideDoor,
    #[serde(alias = "centre")]
    Center,
    Rows,
    Aisle,
    Hung,
    Facing,
    Beside,
    InFront,
    OnTop,
    Under,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
