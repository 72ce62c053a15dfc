use super::room_kind::RoomPlace;
use crate::dungeon::DoorKind;

/// The kinds of special door, each with a setting for its count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gate {
    Lock,
    Lever,
    OptionalLock,
    Secret,
    Shortcut,
    Window,
}

impl Gate {
    pub(crate) const ALL: [Self; 6] = [
        Self::Lock,
        Self::Lever,
        Self::OptionalLock,
        Self::Secret,
        Self::Shortcut,
        Self::Window,
    ];

    /// The name of the setting that counts it.
    pub(crate) fn setting(self) -> &'static str {
        match self {
            Self::Lock => "locks",
            Self::Lever => "levers",
            Self::OptionalLock => "optional_locks",
            Self::Secret => "secrets",
            Self::Shortcut => "shortcuts",
            Self::Window => "windows",
        }
    }

    /// How many a level of so many rooms has by default. There are eight colours of key.
    pub(crate) fn usual(self, rooms: usize) -> usize {
        match self {
            Self::Lock => ((rooms + 5) / 10).clamp(1, 4),
            Self::Lever => ((rooms + 10) / 24).min(6),
            Self::OptionalLock => ((rooms + 6) / 20).min(4),
            Self::Secret => (rooms + 9) / 15,
            Self::Shortcut => (rooms + 7) / 13,
            Self::Window => (rooms + 7) / 18,
        }
    }

    /// Whether it must be opened to win.
    pub(crate) fn is_needed(self) -> bool {
        matches!(self, Self::Lock | Self::Lever)
    }

    /// The place of a room behind it, if winning never needs it.
    pub(crate) fn hides(self) -> Option<RoomPlace> {
        match self {
            Self::OptionalLock => Some(RoomPlace::BehindOptionalLock),
            Self::Secret => Some(RoomPlace::BehindSecret),
            _ => None,
        }
    }

    pub(crate) fn door_kind(self) -> DoorKind {
        match self {
            Self::Lock | Self::OptionalLock => DoorKind::Plain,
            Self::Lever => DoorKind::Lever,
            Self::Secret => DoorKind::Secret,
            Self::Shortcut => DoorKind::Shortcut,
            Self::Window => DoorKind::Window,
        }
    }
}
