//! Doors of every kind, and the rule for who may pass them.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::parts::{DoorId, LockId};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{Cell, Direction, MazeError};

/// A door, gate or window between two neighbouring cells. Also a component on its entity.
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
    /// The cells on either side. A generated lock is reached from the first, and a shortcut opens
    /// from the first.
    pub between: [Cell; 2],
    /// Its lock, if it has one, or the first of its [`locks`](Self::locks). Only a
    /// [plain](DoorKind::Plain) door can be locked.
    pub lock: Option<LockId>,
    /// What opens it.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub kind: DoorKind,
    /// A bit for each further lock.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(crate) more_locks: u64,
}

crate::impl_versioned! {
    Door {
        id: DoorId,
        between: [Cell; 2], lock: Option<LockId>;
        since 2: #[serde(default)] kind: DoorKind = DoorKind::Plain;
        since 3: #[serde(default)] more_locks: u64 = 0
    }
}

/// What opens a [`Door`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
pub enum DoorKind {
    /// An ordinary door. It opens for anyone, or needs a key if it has a [lock](Door::lock).
    #[default]
    Plain,
    /// A one-way door. It opens from its first [cell](Door::between), then from both sides.
    Shortcut,
    /// A door that looks like a wall until it is found. Pathfinding ignores it until then.
    Secret,
    /// A gate that opens when its [`Lever`](super::parts::Lever) is pulled.
    Lever,
    /// Bars that never open. They block movement but not line of sight.
    Window,
}

/// A part of one walker's game state that decides whether a door lets it through.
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
    /// Every lock that it has. It opens for a keyring that has the keys to all of them.
    pub fn locks(&self) -> impl Iterator<Item = LockId> + Clone + use<> {
        let bits = self.more_locks;
        let more = (0..u64::BITS - bits.leading_zeros()).filter(move |it| bits >> it & 1 == 1);
        self.lock.into_iter().chain(more.map(LockId))
    }

    /// Adds locks to those that it has.
    pub(crate) fn with_locks(
        mut self,
        locks: impl IntoIterator<Item = LockId>,
    ) -> Result<Self, MazeError> {
        for lock in locks {
            if *self.lock.get_or_insert(lock) != lock {
                let name = format_args!("a lock of door {}", self.id.0);
                let refuse =
                    || MazeError::setting(name, lock.0, "below 64 on a door that has several");
                self.more_locks |= 1_u64.checked_shl(lock.0).ok_or_else(refuse)?;
            }
        }
        Ok(self)
    }

    /// Its locks if it has several, as files list them.
    pub(crate) fn several_locks(&self) -> Option<Vec<LockId>> {
        (self.more_locks != 0).then(|| self.locks().collect())
    }

    /// Whether it lets through someone in `from`, given the facts that `is_true` confirms.
    #[doc(hidden)]
    pub fn opens_for(&self, from: Cell, is_true: impl Fn(Fact) -> bool) -> bool {
        self.kind != DoorKind::Window
            && !is_true(Fact::Held(self.id))
            && (is_true(Fact::Open(self.id)) || self.needs(from).all(is_true))
    }

    /// Whether it [opens](Self::opens_for) from both sides.
    #[doc(hidden)]
    pub fn opens_both_ways(&self, is_true: impl Fn(Fact) -> bool) -> bool {
        (self.between.iter()).all(|&from| self.opens_for(from, &is_true))
    }

    /// The facts that someone in `from` needs to open it.
    pub(crate) fn needs(&self, from: Cell) -> impl Iterator<Item = Fact> + use<> {
        let own = match self.kind {
            DoorKind::Plain | DoorKind::Window => None,
            DoorKind::Shortcut if from == self.between[0] => None,
            DoorKind::Shortcut | DoorKind::Secret => Some(Fact::Found(self.id)),
            DoorKind::Lever => Some(Fact::Pulled(self.id)),
        };
        self.locks().map(Fact::Key).chain(own)
    }

    /// The direction from the first of its cells to the second.
    pub fn facing(&self) -> Direction {
        let [from, to] = self.between;
        match to.col.cmp(&from.col) {
            Ordering::Greater => Direction::East,
            Ordering::Less => Direction::West,
            Ordering::Equal if to.row > from.row => Direction::South,
            Ordering::Equal => Direction::North,
        }
    }
}
