use std::cmp::Reverse;

use crate::{
    dungeon::{
        GOAL, ResolvedConfig,
        config::{gate::Gate, resolved::DepthOverflow},
    },
    grid::MazeError,
};

/// Why an attempt failed. The greater got further, and is the one to report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Failure {
    Pin(usize),
    Stairs,
    Space {
        kind: usize,
        fit: usize,
    },
    Rooms(usize),
    /// It took so many to join the pinned rooms.
    TooFewRooms(Reverse<usize>),
    Unreached,
    NoRoomForKey,
    Gates {
        gate: Gate,
        fit: usize,
    },
    Place {
        kind: usize,
        fit: usize,
    },
    Depth(DepthOverflow),
}

/// The maze refuses a flight or an end only if the passes left no way to it. A cancelled pass
/// comes here too, and its failure is never reported.
impl From<MazeError> for Failure {
    fn from(_: MazeError) -> Self {
        Self::Unreached
    }
}

impl Failure {
    pub(super) fn is_of_same_count(self, other: Self) -> bool {
        match (self, other) {
            (Self::Gates { gate, .. }, Self::Gates { gate: other, .. }) => gate == other,
            pair => matches!(pair, (Self::Rooms(_), Self::Rooms(_))),
        }
    }

    /// Whether so few rooms or gates fit that no luck would make up the rest.
    pub(super) fn is_hopeless(self, config: &ResolvedConfig) -> bool {
        let asked = |gate| config.keep.as_ref().and_then(|keep| keep.asked(gate));
        match self {
            Self::Gates { gate, fit } => asked(gate) > Some(fit + fit / 2 + 32),
            Self::Rooms(fit) => config.least_rooms > fit + fit / 8 + 64,
            _ => false,
        }
    }

    pub(super) fn explain(self, config: &ResolvedConfig) -> MazeError {
        let size = config.size;
        let asked = |kind: usize| &config.kinds[kind].asked;
        let has_mask = config.keep.as_ref().is_some_and(|keep| keep.has_mask);
        match self {
            Self::Pin(kind) if config.keep.is_some() => MazeError::setting(
                format!("the pin of {:?}", asked(kind).name),
                asked(kind).pin.unwrap_or_default(),
                "where the room is clear of the mask and of other pinned rooms, with space for \
                 rooms from a doorway of its to the start",
            ),
            Self::Pin(kind) => MazeError::setting(
                format!("the pin of {:?}", asked(kind).name),
                asked(kind).pin.unwrap_or_default(),
                "where the room is a cell away from other pinned rooms, with a doorway that \
                 doesn't face the outer wall",
            ),
            Self::Stairs => MazeError::setting(
                "stair_length",
                config.stair_length,
                format!(
                    "lower, or {size} larger: a flight finds no place beside pinned rooms and other flights"
                ),
            ),
            Self::Space { kind, .. } if kind <= GOAL && has_mask => MazeError::setting(
                "the mask",
                format!("too narrow for the room {:?}", asked(kind).name),
                "wider, or the rooms smaller",
            ),
            Self::Space { kind, .. } if kind <= GOAL => MazeError::setting(
                "size",
                size,
                format!(
                    "larger, or the rooms smaller: {:?} finds no place",
                    asked(kind).name
                ),
            ),
            Self::Space { kind, fit } => MazeError::setting(
                format!("the count of {:?}", asked(kind).name),
                asked(kind).count,
                format!("at most {fit} in {size} with this seed: no more find a place"),
            ),
            Self::Rooms(fit) => MazeError::setting(
                "rooms",
                config.least_rooms,
                format!("at most {fit} in {size} with these room sizes and this seed"),
            ),
            Self::Unreached => MazeError::setting(
                "size",
                size,
                "larger: its rooms leave corridors no way through",
            ),
            Self::TooFewRooms(Reverse(needed)) => MazeError::setting(
                "rooms",
                config.rooms,
                format!("at least {needed} with this seed, to reach the pinned rooms"),
            ),
            Self::NoRoomForKey => MazeError::setting(
                "rooms",
                config.rooms,
                "more, or the locks and levers fewer: a key finds no room that may hold it",
            ),
            Self::Place { kind, fit } => MazeError::setting(
                format!("the count of {:?}", asked(kind).name),
                asked(kind).count,
                format!(
                    "at most {fit} with this seed: no more rooms have both its place and its depth"
                ),
            ),
            Self::Gates { gate, fit } => MazeError::setting(
                gate.setting(),
                (config.keep.as_ref())
                    .map_or(config.locks, |keep| keep.asked(gate))
                    .unwrap_or_default(),
                format!(
                    "at most {fit} with {} rooms and this seed: more rooms allow more",
                    config.rooms
                ),
            ),
            Self::Depth(overflow) => config.overflow_error(overflow, " with this seed"),
        }
    }
}
