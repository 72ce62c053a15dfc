use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::template::RoomTemplate;
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{dungeon::depth::any_depth, grid::Cell, optional};

/// A named type of room, such as a shop: its count and depth, and optionally its shape and place.
///
/// A kind called `"start"` or `"goal"` customises that room. Several kinds may share any other
/// name, for example to give it several templates or fixed positions.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::kind")]
pub struct RoomKind {
    pub(crate) name: String,
    #[serde(default = "one")]
    pub(crate) count: u32,
    #[serde(default = "any_depth")]
    pub(crate) depth: (f32, f32),
    #[serde(default, deserialize_with = "optional::deserialize")]
    pub(crate) sizes: Option<(u32, u32)>,
    #[serde(default, deserialize_with = "optional::deserialize")]
    pub(crate) pin: Option<Cell>,
    #[serde(default, deserialize_with = "optional::deserialize")]
    pub(crate) template: Option<RoomTemplate>,
    #[serde(default, deserialize_with = "optional::named")]
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(crate) place: Option<RoomPlace>,
    #[serde(default)]
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(crate) no_key: bool,
    /// The index of the room model that its template was made from.
    #[serde(skip)]
    #[cfg_attr(feature = "bevy", reflect(ignore))]
    pub(crate) model: Option<usize>,
}

/// Where the rooms of a [`RoomKind`] are placed in a keep or caves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::kind")]
pub enum RoomPlace {
    /// On the main route from start to goal (the critical path). Only a secret may bypass them.
    MainWay,
    /// A dead end: a room with only one entrance.
    DeadEnd,
    /// A dead end behind a secret door.
    BehindSecret,
    /// A dead end behind a lock that is not needed to win.
    BehindOptionalLock,
    /// The one room that the goal is entered from.
    BeforeGoal,
}

impl RoomPlace {
    /// Whether the level can be won without opening the way to it.
    pub(crate) fn is_optional(self) -> bool {
        matches!(self, Self::BehindSecret | Self::BehindOptionalLock)
    }
}

impl fmt::Display for RoomPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            "main_way",
            "dead_end",
            "behind_secret",
            "behind_optional_lock",
            "before_goal",
        ];
        f.write_str(names[*self as usize])
    }
}

crate::impl_serialize!(RoomKind {
    name, count, depth, sizes => Option::as_ref, pin => Option::as_ref, template => Option::as_ref,
    place => Option::as_ref, no_key => |no_key| no_key.then_some(no_key),
});

fn one() -> u32 {
    1
}

impl RoomKind {
    /// One room called `name`, at any depth.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            count: one(),
            depth: any_depth(),
            sizes: None,
            pin: None,
            template: None,
            place: None,
            no_key: false,
            model: None,
        }
    }

    /// Sets the exact number of rooms of this kind.
    pub fn with_count(mut self, count: u32) -> Self {
        self.count = count;
        self
    }

    /// Limits their [depth](crate::dungeon::Room::depth) to a range: 0 is the start, 1 the goal.
    pub fn with_depth(mut self, depth: RangeInclusive<f32>) -> Self {
        self.depth = depth.into_inner();
        self
    }

    /// Sets the range of their width and length in cells. It overrides the dungeon's room sizes.
    pub fn with_sizes(mut self, sizes: RangeInclusive<u32>) -> Self {
        self.sizes = Some(sizes.into_inner());
        self
    }

    /// Fixes the position of the room, by its north-west cell. The count must be 1.
    pub fn with_pin(mut self, north_west: Cell) -> Self {
        self.pin = Some(north_west);
        self
    }

    /// Takes their size, doorways and spawn points from a template.
    pub fn with_template(mut self, template: RoomTemplate) -> Self {
        self.template = Some(template);
        self
    }

    /// Sets where they are placed. Keep and caves only.
    pub fn with_place(mut self, place: RoomPlace) -> Self {
        self.place = Some(place);
        self
    }

    /// Keeps keys and levers out of these rooms. Keep and caves only.
    pub fn without_key(mut self) -> Self {
        self.no_key = true;
        self
    }

    /// Whether its rooms must meet more conditions than a depth.
    pub(crate) fn is_placed(&self) -> bool {
        self.is_shaped() || self.place.is_some() || self.no_key
    }

    /// Whether it describes the start room or the goal room.
    pub(crate) fn is_end(&self) -> bool {
        ["start", "goal"].contains(&self.name.as_str())
    }

    pub(crate) fn is_dead_end(&self) -> bool {
        (self.place).is_some_and(|place| place == RoomPlace::DeadEnd || place.is_optional())
    }

    /// Whether its rooms need a site of their own, and are not just plain rooms with a name.
    pub(crate) fn is_shaped(&self) -> bool {
        self.sizes.is_some() || self.pin.is_some() || self.template.is_some()
    }
}
