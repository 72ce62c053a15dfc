use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{grid::Cell, migrate::Tag};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(feature = "bevy", derive(Reflect))]
        #[serde(transparent)]
        #[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
        pub struct $name(pub u32);

        impl Tag for $name {
            fn tag(format: u32) -> Self {
                Self(u32::tag(format))
            }
        }
    )*};
}

ids! {
    /// A room's index in [`Dungeon::rooms`](super::Dungeon::rooms).
    RoomId,
    /// A door's index in [`Dungeon::doors`](super::Dungeon::doors).
    DoorId,
    /// A key's index in [`Dungeon::keys`](super::Dungeon::keys).
    KeyId,
    /// A lever's index in [`Dungeon::levers`](super::Dungeon::levers).
    LeverId,
    /// A prop's index in [`Dungeon::props`](super::Dungeon::props).
    PropId,
    /// A zone's index in [`Dungeon::zones`](super::Dungeon::zones).
    ZoneId,
    /// Pairs a locked door with its key. Locks are numbered from 0 in the order of play, those of
    /// zones' entrances first.
    LockId,
}

/// A key lying in a cell. It is never used up. Also a component on its entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
pub struct Key {
    /// Its index among the dungeon's keys.
    pub id: KeyId,
    /// The cell that contains the key.
    pub cell: Cell,
    /// The lock that it opens.
    pub lock: LockId,
}

/// A lever in a cell. Once pulled, it stays pulled. Also a component on its entity.
///
/// [`Dungeon::lever_at`](super::Dungeon::lever_at) gives its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
pub struct Lever {
    /// The cell that contains the lever.
    pub cell: Cell,
    /// The door that it opens, which is of the kind [`Lever`](crate::dungeon::DoorKind::Lever).
    pub door: DoorId,
}
