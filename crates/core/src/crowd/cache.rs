//! The flow fields that a level keeps, so that all bodies with one target share one.

use std::sync::{
    PoisonError, RwLock,
    atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use bevy_math::Vec3;
use bevy_platform::collections::HashMap;

use super::{body::Body, floors, flow_field::FlowField, nav_grid::NavGrid, polygons, squares};
use crate::grid::Cell;

/// A field that has not been used for this many frames is dropped when the next is made.
const IDLE_FRAMES: u32 = 300;

/// All fields are dropped when they total this many cells, at 11 bytes each.
const MAX_CELLS: usize = 1 << 24;

/// The minimum that a field counts for, so that there are never very many.
const MIN_CELLS: usize = 1 << 11;

/// What is chased. Targets that differ only in their point within one cell share a flow field.
#[derive(Clone, Copy)]
pub struct Target {
    /// Its feet, in the maze's space.
    pub point: Vec3,
    /// The maximum number of steps to it.
    pub range: u32,
    /// All that the door rule depends on, besides the level.
    pub keys: Option<u32>,
    /// Changes whenever the level does.
    pub revision: u32,
}

struct Entry {
    field: FlowField,
    revision: u32,
    /// The frame in which it was last used.
    used: AtomicU32,
}

/// A level's cache of flow fields.
#[derive(Default)]
pub struct FlowFields {
    /// By the target's cell, the range, the keys, whether routes use ladders, and among obstacles
    /// the clearance.
    entries: RwLock<HashMap<(Cell, u32, Option<u32>, bool, i32), Entry>>,
    frame: u32,
    searches: AtomicU64,
}

impl FlowFields {
    /// The unit vector for feet to move along, in the maze's space. It is zero once they have
    /// arrived, and `None` if there is no route.
    #[inline]
    pub fn heading(&self, nav: &NavGrid, feet: Vec3, target: Target, radius: f32) -> Option<Vec3> {
        (feet.is_finite() && target.point.is_finite()).then_some(())?;
        self.read(nav, target, |field| {
            // Feet that overshoot the bottom of a ladder or of stairs are still on that floor.
            let ankle = feet + Vec3::Y * nav.layout.floor_height / 8.0;
            let cell = nav
                .grid
                .locate(nav.layout, nav.interior.obstacles.in_storey(ankle));
            let map = nav.interior.map(cell);
            let cell = map.as_ref().and_then(|it| it.cell_of(feet)).unwrap_or(cell);
            let body = Body {
                nav,
                field,
                feet,
                radius,
                target: target.point,
                cell,
                steps: field.steps(nav, cell)?,
            };
            if let Some(map) = map {
                return floors::heading(&body, &map);
            }
            let walk = || match nav.grid.tiled() {
                None => squares::heading(&body),
                Some(maze) => polygons::heading(&body, maze),
            };
            Some(body.climb().unwrap_or_else(walk))
        })
    }

    /// Reads the field for a target, and makes it first if there is none.
    #[inline]
    fn read<T>(&self, nav: &NavGrid, target: Target, read: impl FnOnce(&FlowField) -> T) -> T {
        let point = nav.interior.obstacles.in_storey(target.point);
        let (cell, revision) = (nav.grid.locate(nav.layout, point), target.revision);
        let cell = nav.interior.start_cell(cell, target.point);
        let clearance = (!nav.interior.obstacles.is_empty()).then(|| nav.interior.clearance());
        let key = (
            cell,
            target.range,
            target.keys,
            nav.climbs,
            clearance.unwrap_or(0),
        );
        let read = |entry: &Entry| {
            entry.used.store(self.frame, Relaxed);
            read(&entry.field)
        };
        let all = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = all.get(&key).filter(|entry| entry.revision == revision) {
            return read(entry);
        }
        drop(all);
        // Other threads wait for this search, and then find its field.
        let mut all = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        all.retain(|_, entry| {
            entry.revision == revision
                && self.frame.wrapping_sub(entry.used.load(Relaxed)) < IDLE_FRAMES
        });
        let sizes = all.values().map(|entry| entry.field.size().max(MIN_CELLS));
        if !all.contains_key(&key) && sizes.sum::<usize>() > MAX_CELLS {
            all.clear();
        }
        read(all.entry(key).or_insert_with(|| {
            self.searches.fetch_add(1, Relaxed);
            Entry {
                field: FlowField::new(nav, cell, target.range),
                revision,
                used: AtomicU32::new(0),
            }
        }))
    }

    /// Ages the fields by one frame.
    pub fn next_frame(&mut self) {
        self.frame = self.frame.wrapping_add(1);
    }

    /// How many fields have been made.
    pub fn searches(&self) -> u64 {
        self.searches.load(Relaxed)
    }
}
