//! A level's lighting, and the state of its lamps.

use std::{collections::BTreeMap, fmt::Display, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    dungeon::{Dungeon, Prop, PropId},
    geometry::MazeLayout,
    grid::{Cell, MazeError},
};

/// The most lamps that a game can add to one level. Wall lamps and props do not count.
pub const MAX_ADDED_LAMPS: usize = 4096;

/// The light of a lamp. It lights every lit PBR material in the maze, and stops at walls, floors
/// and closed doors.
///
/// Each [`WallLamp`](crate::geometry::WallLamp) has one, and so has a [`Prop`] such as a brazier:
/// change it to dim, tint or put out that lamp. To add a lamp, put it on an entity of your own. A lamp that is a direct child of the maze
/// entity belongs to the level: it is saved with it, and despawned when the level is replaced.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn put_out(lamps: Query<&mut LampLight, With<WallLamp>>) {
///     for mut lamp in lamps {
///         lamp.intensity = 0.0;
///     }
/// }
///
/// fn add(ready: On<MazeReady>, mut commands: Commands) {
///     let blue = LampLight::new(LinearRgba::rgb(0.5, 1.5, 5.0), 8.0);
///     if ready.new_level {
///         commands.spawn((blue, Transform::from_xyz(1.5, 2.0, 1.5), ChildOf(ready.entity)));
///     }
/// }
/// ```
///
/// An invalid value, or a lamp inside a wall or rock, triggers
/// [`EditFailed`](crate::world::EditFailed). A wall lamp then keeps its last valid value, and your
/// own lamp gives no light until it is valid.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[require(Transform)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::lamps"]
pub struct LampLight {
    /// The light at the lamp itself: each channel from 0 to 1000. White shows a surface in its own
    /// colour, whatever the camera's exposure.
    pub color: LinearRgba,
    /// Multiplies the colour: from 0, which puts the lamp out, to 1000.
    pub intensity: f32,
    /// Where the light ends: from 0.1 to 20 m in the maze's space. It never reaches beyond 16 cells.
    pub range: f32,
    /// Whether it flickers like a flame.
    pub flickers: bool,
}

/// A torch.
impl Default for LampLight {
    fn default() -> Self {
        Self {
            flickers: true,
            ..Self::new(LinearRgba::rgb(5.0, 2.7, 1.1), 10.0)
        }
    }
}

impl LampLight {
    /// A steady light.
    pub const fn new(color: LinearRgba, range: f32) -> Self {
        Self {
            color,
            intensity: 1.0,
            range,
            flickers: false,
        }
    }

    /// Checks that each field is within its documented range.
    pub fn check(&self) -> Result<(), MazeError> {
        self.check_as("a lamp")
    }

    pub(crate) fn check_as(&self, lamp: impl Display) -> Result<(), MazeError> {
        check_color(format_args!("the color of {lamp}"), self.color)?;
        check_range(
            format_args!("the intensity of {lamp}"),
            self.intensity,
            [0.0, 1000.0],
        )?;
        check_range(format_args!("the range of {lamp}"), self.range, [0.1, 20.0])
    }
}

/// How a maze is lit: its ambient light, sun and wall lamps. Put it on the maze entity.
///
/// A `Theme` sets this component, so insert it yourself only for a level without a theme, such as
/// one made from a kit or one on a server. An invalid value is rejected with
/// [`MazeFailed`](crate::world::MazeFailed). The default is torchlight.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::lamps"]
pub struct Lighting {
    /// The ambient light, which replaces Bevy's inside the maze. White shows each material in its
    /// own colour.
    pub ambient: LinearRgba,
    /// The strength of the ambient occlusion in corners, from 0 to 1.
    pub occlusion: f32,
    /// The light that each wall lamp starts with. With `None`, there are no wall lamps.
    pub lamp: Option<LampLight>,
    /// The distance between lamps along a wall: 1 to 100 cells.
    pub lamp_spacing: u32,
    /// The direction towards the sun in the maze's space, and its light. Cells open to the sky then
    /// get no lamps.
    pub sun: Option<(Dir3, LinearRgba)>,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            ambient: LinearRgba::rgb(0.11, 0.15, 0.24),
            occlusion: 0.8,
            lamp: Some(LampLight::default()),
            lamp_spacing: 3,
            sun: None,
        }
    }
}

impl Lighting {
    /// Checks that each field is within its documented range.
    pub fn check(&self) -> Result<(), MazeError> {
        check_color("the ambient light", self.ambient)?;
        check_range("occlusion", self.occlusion, [0.0, 1.0])?;
        check_range("lamp_spacing", self.lamp_spacing as f32, [1.0, 100.0])?;
        (self.sun).map_or(Ok(()), |(_, light)| check_color("the sun's light", light))?;
        self.lamp.map_or(Ok(()), |lamp| lamp.check())
    }
}

/// The lighting of each zone that has a theme of its own. Only its ambient light and its lamps' light count.
#[derive(Component, Clone, Default, PartialEq)]
pub(crate) struct ZoneLighting(pub(crate) Arc<[Option<Lighting>]>);

pub(crate) fn check_color(name: impl Display, color: LinearRgba) -> Result<(), MazeError> {
    // Converting from another colour space may land a hair under zero.
    let check = |it: f32| check_range(&name, (it * 1e3).round() / 1e3, [0.0, 1000.0]);
    color
        .to_f32_array_no_alpha()
        .into_iter()
        .try_for_each(check)
}

pub(crate) fn check_range(
    name: impl Display,
    value: f32,
    [min, max]: [f32; 2],
) -> Result<(), MazeError> {
    match (min..=max).contains(&value) {
        true => Ok(()),
        false => Err(MazeError::setting(
            name,
            value,
            format!("from {min} to {max}"),
        )),
    }
}

/// One of a level's own lamps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LampId {
    Wall(Cell),
    Prop(Cell, PropId),
}

impl LampId {
    pub(crate) fn of(prop: &Prop, layout: &MazeLayout) -> Self {
        Self::Prop(prop.cell(layout), prop.id)
    }

    pub(crate) fn cell(self) -> Cell {
        let (Self::Wall(cell) | Self::Prop(cell, _)) = self;
        cell
    }
}

/// The lamps on a level's walls and props. Clones share their data.
#[derive(Clone, Default)]
pub(crate) struct LevelLamps {
    pub(crate) lighting: Option<Lighting>,
    pub(crate) zones: ZoneLighting,
    /// Says which zone a cell is in.
    dungeon: Option<Dungeon>,
    /// The lamps that a game has changed.
    pub(crate) changed: Arc<BTreeMap<LampId, LampLight>>,
    /// The props that are lamps, each with the point that its light comes from.
    props: Arc<BTreeMap<LampId, (Vec3, LampLight)>>,
    /// No changed lamp or prop has a greater range.
    other_range: Option<f32>,
}

impl LevelLamps {
    pub(crate) fn new(dungeon: Option<&Dungeon>, layout: &MazeLayout) -> Self {
        let lamp = |prop: &Prop| {
            let kind = dungeon?.kind_of(prop)?;
            let (own, scale) = (kind.light?, prop.size / kind.size);
            let light = LampLight {
                flickers: own.flickers,
                ..LampLight::new(LinearRgba::from_f32_array_no_alpha(own.color), own.range)
            };
            Some((
                LampId::of(prop, layout),
                (prop.transform() * (own.at * scale), light),
            ))
        };
        let props = BTreeMap::from_iter(dungeon.iter().flat_map(|it| it.props()).filter_map(lamp));
        Self {
            other_range: props.values().map(|it| it.1.range).reduce(f32::max),
            props: props.into(),
            dungeon: dungeon.cloned(),
            ..default()
        }
    }

    /// Takes over what a game has changed, from before the level was rebuilt.
    pub(crate) fn inherit(&mut self, old: &Self, keeps_props: bool) {
        for (&lamp, &light) in old.changed.iter() {
            if keeps_props || matches!(lamp, LampId::Wall(_)) {
                self.set(lamp, light);
            }
        }
    }

    /// That of a cell's zone, or else the level's.
    pub(crate) fn lighting_at(&self, cell: Cell) -> Option<Lighting> {
        let of_zone = || {
            *self
                .zones
                .0
                .get(self.dungeon.as_ref()?.zone_at(cell)?.0 as usize)?
        };
        self.lighting.map(|own| of_zone().unwrap_or(own))
    }

    /// The light that a lamp starts with, if the level has such lamps.
    pub(crate) fn first(&self, lamp: LampId) -> Option<LampLight> {
        match lamp {
            LampId::Wall(cell) => {
                let unlit = LampLight {
                    intensity: 0.0,
                    ..self.lighting?.lamp?
                };
                Some(self.lighting_at(cell)?.lamp.unwrap_or(unlit))
            }
            LampId::Prop(..) => self.props.get(&lamp).map(|it| it.1),
        }
    }

    pub(crate) fn light(&self, lamp: LampId) -> Option<LampLight> {
        let first = self.first(lamp)?;
        Some(self.changed.get(&lamp).copied().unwrap_or(first))
    }

    pub(crate) fn set(&mut self, lamp: LampId, light: LampLight) {
        if self.light(lamp) != Some(light) {
            self.other_range = Some(self.other_range.unwrap_or(0.0).max(light.range));
            match self.first(lamp) == Some(light) {
                true => Arc::make_mut(&mut self.changed).remove(&lamp),
                false => Arc::make_mut(&mut self.changed).insert(lamp, light),
            };
        }
    }

    /// The props of a cell that are lamps, each with the point that its light comes from.
    pub(crate) fn props_in(&self, cell: Cell) -> impl Iterator<Item = (LampId, Vec3)> {
        let [first, last] = [0, u32::MAX].map(|id| LampId::Prop(cell, PropId(id)));
        self.props
            .range(first..=last)
            .map(|(&lamp, it)| (lamp, it.0))
    }

    #[cfg(feature = "render")]
    pub(crate) fn has_props(&self) -> bool {
        !self.props.is_empty()
    }

    pub(crate) fn greatest_range(&self) -> Option<f32> {
        let all = self.zones.0.iter().chain([&self.lighting]).flatten();
        all.filter_map(|it| Some(it.lamp?.range))
            .chain(self.other_range)
            .reduce(f32::max)
    }
}

/// A valid lamp of the game's own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct AddedLamp {
    /// In the level's metres.
    pub(crate) position: Vec3,
    pub(crate) light: LampLight,
    /// Its own translation, if it is a child of the maze and so is saved.
    pub(crate) saved_at: Option<Vec3>,
}

/// The lamps in a save.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedLamps {
    pub(crate) changed: Vec<(LampId, LampLight)>,
    pub(crate) added: Vec<(Vec3, LampLight)>,
}

impl SavedLamps {
    pub(crate) fn new(wall: &LevelLamps, added: &[AddedLamp]) -> Self {
        let saved = |lamp: &AddedLamp| Some((lamp.saved_at?, lamp.light));
        Self {
            changed: wall.changed.iter().map(|it| (*it.0, *it.1)).collect(),
            added: added.iter().filter_map(saved).collect(),
        }
    }

    pub(crate) fn check(&self) -> Result<(), MazeError> {
        check_count(self.added.len())?;
        let changed = self.changed.iter().map(|it| &it.1);
        (changed.chain(self.added.iter().map(|it| &it.1))).try_for_each(LampLight::check)
    }
}

pub(crate) fn check_count(added: usize) -> Result<(), MazeError> {
    let name = "the number of lamps added to a level";
    check_range(name, added as f32, [0.0, MAX_ADDED_LAMPS as f32])
}
