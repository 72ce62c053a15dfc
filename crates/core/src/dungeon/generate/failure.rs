use std::cmp::Reverse;

use crate::{
    dungeon::{GOAL, Gate, ResolvedConfig},
    grid::MazeError,
};

/// Why an attempt failed. The greater got further, and is the one to report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    Pin(usize),
    Stairs,
    /// A kind, and how many of its rooms found space.
    Space(usize, usize),
    /// How many rooms fit.
    Rooms(usize),
    /// How many rooms it took to connect the pinned ones.
    TooFewRooms(Reverse<usize>),
    Unreached,
    NoRoomForKey,
    /// A gate, and how many of it fit.
    Gates(Gate, usize),
    /// A kind, and how many rooms have its place in the plan.
    Place(usize, usize),
    /// A kind, and how many of its rooms lie in its range of depth.
    Depth(usize, usize),
}

/// The maze refuses a flight or an end only if the passes left no way to it. A cancelled pass
/// comes here too, and its failure is never reported.
impl From<MazeError> for Failure {
    fn from(_: MazeError) -> Self {
        Self::Unreached
    }
}

impl Failure {
    /// Whether so few rooms or gates fit that no luck would make up the rest.
    pub(super) fn is_hopeless(self, config: &ResolvedConfig) -> bool {
        let asked = |gate| config.keep.asked(gate).filter(|_| config.is_planned);
        match self {
            Self::Gates(gate, fit) => asked(gate) > Some(fit + fit / 2 + 32),
            Self::Rooms(fit) => config.least_rooms > fit + fit / 8 + 64,
            _ => false,
        }
    }

    /// The error to report, which names the setting to change.
    pub(super) fn explain(self, config: &ResolvedConfig) -> MazeError {
        let ResolvedConfig { size, rooms, .. } = *config;
        let asked = |kind: usize| &config.kinds[kind].asked;
        let count_error = |kind: usize, fit: usize, reason: &str| {
            let name = format!("the count of {:?}", asked(kind).name);
            let allowed = format!("at most {fit} in {size} with this seed: {reason}");
            MazeError::setting(name, asked(kind).count, allowed)
        };
        match self {
            Self::Pin(kind) => {
                let allowed = if config.is_planned {
                    "where the room overlaps neither the mask nor another pinned room, with space \
                     for rooms that connect it to the start"
                } else {
                    "at least one cell away from other pinned rooms, where the room has a doorway \
                     that doesn't face the outer wall"
                };
                let name = format!("the pin of {:?}", asked(kind).name);
                MazeError::setting(name, asked(kind).pin.unwrap_or_default(), allowed)
            }
            Self::Stairs => {
                let reason = "the stairs don't fit between the pinned rooms and the other stairs";
                let allowed = format!("lower, or the size larger than {size}: {reason}");
                MazeError::setting("stair_length", config.stair_length, allowed)
            }
            Self::Space(kind @ ..=GOAL, _) if config.keep.has_mask => {
                let found = format!("too narrow for the room {:?}", asked(kind).name);
                MazeError::setting("the mask", found, "wider, or the rooms smaller")
            }
            Self::Space(kind @ ..=GOAL, _) => {
                let name = &asked(kind).name;
                let allowed = format!("larger, or the rooms smaller: {name:?} doesn't fit");
                MazeError::setting("size", size, allowed)
            }
            Self::Space(kind, fit) => count_error(kind, fit, "there is no space for more"),
            Self::Place(kind, fit) => count_error(kind, fit, "no more match its place and depth"),
            Self::Rooms(fit) => {
                let allowed =
                    format!("at most {fit} in {size} with these room sizes and this seed");
                MazeError::setting("rooms", config.least_rooms, allowed)
            }
            Self::Unreached => {
                MazeError::setting("size", size, "larger: the rooms could not be connected")
            }
            Self::TooFewRooms(Reverse(min)) => {
                let allowed = format!("at least {min} with this seed, to reach the pinned rooms");
                MazeError::setting("rooms", rooms, allowed)
            }
            Self::NoRoomForKey => {
                let allowed = "higher, or there must be fewer locks and levers: a key has no room";
                MazeError::setting("rooms", rooms, allowed)
            }
            Self::Gates(gate, fit) => {
                let found = config.keep.asked(gate).unwrap_or_default();
                let allowed = format!("at most {fit} with {rooms} rooms and this seed: add rooms");
                MazeError::setting(gate.setting(), found, allowed)
            }
            Self::Depth(kind, fit) => config.overflow_error((kind, fit), " with this seed"),
        }
    }
}
