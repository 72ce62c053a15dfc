//! Kinds of props, checked and with their defaults.

use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive};

use bevy_math::{IVec3, Quat, Vec3, Vec3Swizzles};
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use super::entries::PropEntry;
use crate::grid::MazeError;

/// The longest side of a prop, and the longest gap between two, in metres.
pub(crate) const LONGEST: f32 = 100.0;

/// A prop that is not solid and no higher than this lies flat, and others may stand on it.
pub(crate) const FLAT: f32 = 0.05;

/// What all props of one kind have in common.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PropKind {
    /// The [`kind`](crate::dungeon::Prop::kind) of its props.
    pub name: String,
    /// Its width, height and depth, in metres.
    pub size: Vec3,
    /// Whether it has a collider, and routes go round it.
    pub solid: bool,
    /// Whether line of sight passes through it although it is solid, as through a cage.
    pub see_through: bool,
    /// Its light, if it is a lamp.
    pub light: Option<PropLight>,
    /// The path of a game's own glTF file, and the transform that stands it on the prop's origin.
    pub model: Option<(String, Transform)>,
    /// The height of the surface that things stand on, in millimetres.
    pub(crate) top: i32,
    /// The depth of the floor that is kept clear before it, in millimetres.
    pub(super) front: i32,
    /// Whether a game has defined or changed it.
    pub(super) is_own: bool,
}

/// The light of a prop that is a lamp.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PropLight {
    /// Where the light comes from, in the prop's own space.
    pub at: Vec3,
    /// The linear red, green and blue of the light, each from 0 to 1000. 0 gives no light.
    pub color: [f32; 3],
    /// Where the light ends, from 0.1 to 20 m.
    pub range: f32,
    /// Whether it flickers like a flame.
    pub flickers: bool,
}

impl Default for PropLight {
    fn default() -> Self {
        Self {
            at: Vec3::Y,
            color: [4.0, 2.2, 0.9],
            range: 7.0,
            flickers: true,
        }
    }
}

pub(crate) fn millimetres(metres: f32) -> i32 {
    (metres * 1000.0).round() as i32
}

pub(super) fn check(
    name: impl Display,
    value: f32,
    range: RangeInclusive<f32>,
) -> Result<f32, MazeError> {
    let allowed = || format!("a number from {} to {}", range.start(), range.end());
    (range.contains(&value).then_some(value))
        .ok_or_else(|| MazeError::setting(name, value, allowed()))
}

/// Names are the same whatever their letter case, and whatever joins their words.
pub(crate) fn key(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

impl PropKind {
    /// `base` is the built-in kind that the entry changes, if any.
    fn new(name: &str, entry: &PropEntry, base: Option<&Self>) -> Result<Self, MazeError> {
        let check = |field: &str, value, range| {
            check(
                format_args!("the {field} of the prop {name:?}"),
                value,
                range,
            )
        };
        let scale = check("scale", entry.scale.unwrap_or(1.0), 1e-4..=1e4)?;
        let turn = entry.turn.unwrap_or(0);
        if turn % 90 != 0 {
            let name = format!("the turn of the prop {name:?}");
            return Err(MazeError::setting(name, turn, "a multiple of 90"));
        }
        let bounds = entry.bounds.filter(|_| entry.model.is_some());
        let measured = bounds.map(|[min, max]| ((max - min) * scale).max(Vec3::splat(0.001)));
        let measured = measured.map(|size| if turn % 180 == 0 { size } else { size.zyx() });
        let inherited = base
            .filter(|_| entry.model.is_none())
            .map(|it| it.size * scale);
        let Some(size) = entry.size.or(measured).or(inherited) else {
            let allowed =
                "given, or measured from a `model` by reading the furnishing from its file";
            let name = format!("the size of the prop {name:?}");
            return Err(MazeError::setting(name, "missing", allowed));
        };
        for side in size.to_array() {
            check("size", side, 0.001..=LONGEST)?;
        }
        let size = (size * 1000.0).round() / 1000.0;
        let scaled = |base: &Self| {
            let light = base.light?;
            let at = light.at * size / base.size;
            Some(PropLight { at, ..light })
        };
        let light = entry.light.or(base.and_then(scaled));
        if let Some(light) = light {
            check("light's range", light.range, 0.1..=20.0)?;
            for axis in 0..3 {
                check("light's color", light.color[axis], 0.0..=1000.0)?;
                check("light's position", light.at[axis], -LONGEST..=LONGEST)?;
            }
        }
        let foot = bounds.map_or(Vec3::ZERO, |[min, max]| min.midpoint(max).with_y(min.y));
        check("bounds", foot.element_sum(), f32::MIN..=f32::MAX)?;
        // The front of a glTF model is +Z.
        let about = Quat::from_rotation_y(((turn % 360 + 180) as f32).to_radians());
        let transform = Transform::from_rotation(about).with_scale(Vec3::splat(scale))
            * Transform::from_translation(-foot);
        let front = entry.front.map(|it| check("front", it, 0.0..=LONGEST));
        Ok(Self {
            name: base.map_or(name, |it| &it.name).into(),
            size,
            solid: entry.solid.or(base.map(|it| it.solid)).unwrap_or(true),
            see_through: (entry.see_through).unwrap_or(base.is_some_and(|it| it.see_through)),
            light: light.filter(|light| light.color != [0.0; 3]),
            model: entry.model.clone().map(|path| (path, transform)),
            top: millimetres(check(
                "top",
                entry.top.unwrap_or(size.y),
                0.0..=size.y + 0.001,
            )?),
            front: (front.transpose()?.map(millimetres)).unwrap_or(base.map_or(0, |it| it.front)),
            is_own: true,
        })
    }

    pub(crate) fn millimetres(&self) -> IVec3 {
        self.size.to_array().map(millimetres).into()
    }

    pub(crate) fn is_flat(&self) -> bool {
        !self.solid && self.size.y <= FLAT
    }
}

/// The kinds of a furnishing, the built-in ones first.
#[derive(Default, derive_more::Deref)]
pub(crate) struct Kinds {
    #[deref]
    all: Vec<PropKind>,
    by_key: BTreeMap<String, usize>,
}

impl Kinds {
    pub(super) fn add(
        &mut self,
        entries: &BTreeMap<String, PropEntry>,
        is_own: bool,
    ) -> Result<(), MazeError> {
        for (name, entry) in entries {
            let index = *self.by_key.entry(key(name)).or_insert(self.all.len());
            let kind = PropKind::new(name, entry, self.all.get(index))?;
            let replaced = index..self.all.len().min(index + 1);
            self.all.splice(replaced, [PropKind { is_own, ..kind }]);
        }
        Ok(())
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let found = self.by_key.get(name);
        found.or_else(|| self.by_key.get(&key(name))).copied()
    }
}
