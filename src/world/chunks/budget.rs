//! How much may be built in one frame.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use crate::{geometry::ChunkId, grid::MazeSize};

/// Up to so many chunks come and go in one frame, whatever the budget.
pub(super) const SMALL_CHUNKS: usize = 32;

/// The most chunks that are prepared together: few enough to be in the cache still when they are spawned.
const BATCH: usize = 32;

/// What a chunk takes from a counted budget however few entities it has.
const MIN_COST: usize = 16;

/// The value of [`BuildBudget::entities`] in a budget of time.
const UNSET: usize = 256;

/// Whether a maze is generated and built in the frame that asks for it.
pub(in crate::world) fn is_small(size: MazeSize) -> bool {
    ChunkId::count(size) <= SMALL_CHUNKS as u64
}

/// Limits how much of a large maze is spawned or despawned per frame, across all mazes. The default
/// is 4 ms, which excludes the work that the physics engine and the renderer then do.
///
/// At least one chunk is built per frame. The floor under an explorer is always built at once, and
/// by default so is a small maze. With a budget of time, the meshes of a theme or of props are made in tasks, and
/// streaming a level that is in play uses only an eighth of the time.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource, Default)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::streaming"]
pub struct BuildBudget {
    /// The number of entities per frame. Work stops after the chunk that reaches it, and a chunk
    /// counts as at least 16. In a time budget it is 256, and changing it switches to counting
    /// entities.
    pub entities: usize,
    time: Option<Duration>,
    #[reflect(default)]
    pub(super) holds_small_mazes: bool,
}

impl BuildBudget {
    /// Builds everything in one frame, on every core. This is fastest behind a loading screen.
    pub const UNLIMITED: Self = Self {
        entities: usize::MAX,
        time: None,
        holds_small_mazes: false,
    };

    /// A budget in entities per frame. It is deterministic: every machine builds the same chunks in
    /// each frame.
    pub fn new(entities: usize) -> Self {
        Self {
            entities,
            ..Self::UNLIMITED
        }
    }

    /// A budget of about this much time per frame.
    pub fn from_time(time: Duration) -> Self {
        Self {
            entities: UNSET,
            time: Some(time),
            holds_small_mazes: false,
        }
    }

    /// Applies the budget to mazes of up to 32 chunks too. With a theme, building one of those at
    /// once can freeze a web page.
    pub fn with_small_mazes(self, holds_small_mazes: bool) -> Self {
        Self {
            holds_small_mazes,
            ..self
        }
    }
}

impl Default for BuildBudget {
    fn default() -> Self {
        Self::from_time(Duration::from_millis(4))
    }
}

/// What is left of one frame's budget.
pub(crate) enum FrameBudget {
    Unlimited,
    Entities(usize),
    /// The time, and when the first work began.
    Time(Duration, Option<Instant>),
}

impl FrameBudget {
    pub(crate) fn new(budget: BuildBudget) -> Self {
        match (budget.entities, budget.time) {
            (usize::MAX, _) => Self::Unlimited,
            (UNSET, Some(time)) => Self::Time(time, None),
            (entities, _) => Self::Entities(entities.max(1)),
        }
    }

    /// The smaller budget for keeping up with a level that is in play.
    pub(crate) fn while_playing(self) -> Self {
        match self {
            Self::Time(time, began) => Self::Time(time / 8, began),
            other => other,
        }
    }

    /// How many more chunks to take on together, where the last took `each`. 0 once it is spent.
    pub(super) fn chunks(&mut self, each: Option<Duration>) -> usize {
        match self {
            Self::Unlimited => BATCH,
            Self::Entities(left) => usize::from(*left > 0),
            Self::Time(_, began @ None) => {
                *began = Some(Instant::now());
                1
            }
            Self::Time(time, Some(began)) => match (time.saturating_sub(began.elapsed()), each) {
                (Duration::ZERO, _) => 0,
                // A browser's clock may say that a chunk took no time at all.
                (left, Some(each)) => (left.div_duration_f32(each) as usize).clamp(1, BATCH),
                (_, None) => 1,
            },
        }
    }

    pub(crate) fn is_left(&mut self) -> bool {
        self.chunks(None) > 0
    }

    /// Like [`is_left`](Self::is_left), but true the first time, so that work which has begun advances.
    pub(super) fn at_least_once(&mut self) -> impl FnMut() -> bool {
        let mut is_first = true;
        move || std::mem::take(&mut is_first) || self.is_left()
    }

    /// Pays for a chunk of so many entities.
    pub(super) fn spend(&mut self, entities: usize) {
        if let Self::Entities(left) = self {
            *left = left.saturating_sub(entities.max(MIN_COST));
        }
    }
}
