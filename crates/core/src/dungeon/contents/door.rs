//! Doors of every kind, and the one rule for who passes them.

use serde::{Deserialize, Serialize};

use super::parts::{DoorId, LockId};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{Cell, Direction};

/// A gate in the side that two cells share. Also the marker on its entity.
///
/// That side is open in the [`Maze`](crate::grid::Maze), whether or not the door is locked. Only a
/// [window's](DoorKind::Window) is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
pub struct Door {
    /// Its index among the dungeon's doors.
    pub id: DoorId,
    /// The cells on either side. A generated lock is met from the first, and a shortcut opens from it.
    pub between: [Cell; 2],
    /// Its lock, if it has one. Only a [plain](DoorKind::Plain) door can.
    pub lock: Option<LockId>,
    /// What opens it.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub kind: DoorKind,
}

crate::impl_versioned! {
    Door {
        id: DoorId,
        between: [Cell; 2], lock: Option<LockId>;
        since 2: #[serde(default)] kind: DoorKind = DoorKind::Plain
    }
}

/// What opens a [`Door`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
pub enum DoorKind {
    /// It opens for anyone, or with a [lock](Door::lock) for its key.
    #[default]
    Plain,
    /// It opens only from the first of its [cells](Door::between), and from both sides once it has.
    Shortcut,
    /// It looks like wall until it is searched for. Routes leave it out until then.
    Secret,
    /// It opens when a [`Lever`](super::parts::Lever) for it is pulled.
    Lever,
    /// It never opens: bars that stop a body, and not sight.
    Window,
}

/// Something that is so for one walker, and bears on whether a door lets it through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Fact {
    /// It has a key to this lock.
    Key(LockId),
    /// A lever for this door has been pulled.
    Pulled(DoorId),
    /// This secret door has been found, or this shortcut opened.
    Found(DoorId),
    /// This door stands open.
    Open(DoorId),
    /// This door stays shut for it: the game holds it, or it is a shortcut that waits for a player.
    Held(DoorId),
}

impl Door {
    /// Whether it lets through someone who stands in `from`, given the facts that `is_so` confirms.
    #[doc(hidden)]
    pub fn opens_for(&self, from: Cell, is_so: impl Fn(Fact) -> bool) -> bool {
        self.kind != DoorKind::Window
            && !is_so(Fact::Held(self.id))
            && (is_so(Fact::Open(self.id)) || self.need(from).is_none_or(is_so))
    }

    /// The same, from either side.
    #[doc(hidden)]
    pub fn opens_both_ways(&self, is_so: impl Fn(Fact) -> bool) -> bool {
        (self.between.iter()).all(|&from| self.opens_for(from, &is_so))
    }

    /// What it asks of someone who stands in `from`, while it is shut.
    pub(crate) fn need(&self, from: Cell) -> Option<Fact> {
        match self.kind {
            DoorKind::Plain | DoorKind::Window => self.lock.map(Fact::Key),
            DoorKind::Shortcut if from == self.between[0] => None,
            DoorKind::Shortcut | DoorKind::Secret => Some(Fact::Found(self.id)),
            DoorKind::Lever => Some(Fact::Pulled(self.id)),
        }
    }

    /// The way from the first of its cells to the second.
    pub fn facing(&self) -> Direction {
        let [from, to] = self.between;
        if to.col > from.col {
            Direction::East
        } else if to.col < from.col {
            Direction::West
        } else if to.row > from.row {
            Direction::South
        } else {
            Direction::North
        }
    }
}
