//! The searches that a level keeps, so that all who chase one target share one.

use std::sync::{
    PoisonError, RwLock,
    atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use bevy_math::Vec3;
use bevy_platform::collections::HashMap;

use super::{note::Ways, pursuit::Pursuit};
use crate::grid::Cell;

/// A search that nobody has asked for in this many frames is dropped when the next is made.
const IDLE_FRAMES: u32 = 300;

/// All are dropped when they come to this many cells, at 11 bytes each.
const MOST_CELLS: usize = 1 << 24;

/// What a search counts for at least, so that there are never very many.
const LEAST_CELLS: usize = 1 << 11;

/// What is chased. Bodies share a search if they have the same, but for the point within its cell.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Quarry {
    pub point: Vec3,
    /// The most steps to it.
    pub range: u32,
    /// All that the door rule depends on, besides the level.
    pub keys: Option<u32>,
    /// Changes whenever the level does.
    pub revision: u32,
}

struct Kept<S> {
    search: S,
    /// How many cells it counts for.
    size: usize,
    revision: u32,
    /// The frame in which it was last asked for.
    used: AtomicU32,
}

#[doc(hidden)]
pub struct Searches<S> {
    /// By the target's cell, the range, the keys, and whether they take ladders.
    kept: RwLock<HashMap<(Cell, u32, Option<u32>, bool), Kept<S>>>,
    frame: u32,
    searches: AtomicU64,
}

impl<S> Default for Searches<S> {
    fn default() -> Self {
        Self {
            kept: RwLock::default(),
            frame: 0,
            searches: AtomicU64::default(),
        }
    }
}

/// The searches of a level of squares.
#[doc(hidden)]
pub type Pursuits = Searches<Pursuit>;

impl Pursuits {
    /// The way for feet to move, in the maze's space. It searches if nobody has yet.
    #[inline]
    pub fn heading(&self, ways: &Ways, feet: Vec3, quarry: Quarry, radius: f32) -> Option<Vec3> {
        (feet.is_finite() && quarry.point.is_finite()).then_some(())?;
        let target = ways.layout.locate(ways.grid, quarry.point);
        let search = || {
            let pursuit = Pursuit::new(ways, target, quarry.range);
            (pursuit.size(), pursuit)
        };
        self.read(target, quarry, ways.climbs, search, |pursuit| {
            pursuit.heading(ways, feet, quarry.point, radius)
        })
    }
}

impl<S> Searches<S> {
    /// Reads the search for a target. If there is none yet, `search` gives its size and the search.
    #[inline]
    pub(super) fn read<T>(
        &self,
        target: Cell,
        quarry: Quarry,
        climbs: bool,
        search: impl FnOnce() -> (usize, S),
        read: impl FnOnce(&S) -> T,
    ) -> T {
        let (key, revision) = ((target, quarry.range, quarry.keys, climbs), quarry.revision);
        let read = |kept: &Kept<S>| {
            kept.used.store(self.frame, Relaxed);
            read(&kept.search)
        };
        let all = self.kept.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(kept) = all.get(&key).filter(|kept| kept.revision == revision) {
            return read(kept);
        }
        drop(all);
        // Other threads wait for this search, and then find it.
        let mut all = self.kept.write().unwrap_or_else(PoisonError::into_inner);
        all.retain(|_, kept| {
            kept.revision == revision
                && self.frame.wrapping_sub(kept.used.load(Relaxed)) < IDLE_FRAMES
        });
        let sizes = all.values().map(|kept| kept.size.max(LEAST_CELLS));
        if !all.contains_key(&key) && sizes.sum::<usize>() > MOST_CELLS {
            all.clear();
        }
        read(all.entry(key).or_insert_with(|| {
            self.searches.fetch_add(1, Relaxed);
            let ((size, search), used) = (search(), AtomicU32::new(0));
            Kept {
                search,
                size,
                revision,
                used,
            }
        }))
    }

    pub fn next_frame(&mut self) {
        self.frame = self.frame.wrapping_add(1);
    }

    /// How many searches have been made.
    pub fn searches(&self) -> u64 {
        self.searches.load(Relaxed)
    }
}
