//! Remembers which tiles are air and which are wall, for the rays that stay on one floor.
//!
//! Most lines of sight do, and working a tile out from the grid is most of their cost.

use std::sync::{
    OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use bevy_math::{IVec3, Vec3};

use super::{Sight, filling::Filling};

/// The cache covers 2 to this power of cells each way, and then wraps round.
const SIDE_BITS: u32 = 7;

/// The floors that it has room to tell apart.
const FLOORS: i32 = 64;

/// A tile is one of these, or 0 until it is first asked for.
const AIR: u64 = 1;
const SOLID: u64 = 2;
/// It is partly filled, or has a door.
const MIXED: u64 = 3;

/// Each entry has two bits for each tile of a cell, and above those which cell that is. A clone is
/// empty, which is how an edit clears it.
#[derive(Default)]
pub(super) struct TileCache(OnceLock<Box<[AtomicU64]>>);

impl Clone for TileCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Sight<'_> {
    /// Whether no wall lies between two points, if that is quick to tell.
    #[inline(always)]
    pub(super) fn sees_on_floor(&self, from: Vec3, to: Vec3) -> Option<bool> {
        let (lattice, cache) = (&self.index.lattice, &self.index.tiles.as_ref()?.0);
        let (first, last) = (lattice.tile_at(from), lattice.tile_at(to));
        if first.y != last.y
            || first.y & 1 == 0
            || first.y >= 2 * FLOORS
            || !lattice.contains(first)
        {
            return None;
        }
        let cache = cache.get_or_init(|| {
            (0..1 << (2 * SIDE_BITS))
                .map(|_| AtomicU64::new(0))
                .collect()
        });
        let (mut x, mut z) = (first.x, first.z);
        let [east, south] = [last.x > x, last.z > z].map(i32::from);
        // When the line leaves a tile along each axis, times its length along both, which spares a division.
        let (across_x, across_z) = ((to.z - from.z).abs(), (to.x - from.x).abs());
        loop {
            let tile = IVec3::new(x, first.y, z);
            match self.cached(cache, tile) {
                AIR => {}
                SOLID => return Some(false),
                _ => match self.filling_of_mixed(tile) {
                    Filling::Air => {}
                    _ => return None,
                },
            }
            if (x, z) == (last.x, last.z) {
                return lattice.contains(last).then_some(true);
            }
            let leaves_x = (lattice.edge(0, x + east) - from.x).abs() * across_x;
            let leaves_z = (lattice.edge(2, z + south) - from.z).abs() * across_z;
            // Without a branch, which no processor could predict.
            let by_x = i32::from((z == last.z) | (x != last.x) & (leaves_x <= leaves_z));
            (x, z) = (x + by_x * (2 * east - 1), z + (1 - by_x) * (2 * south - 1));
        }
    }

    #[inline(always)]
    fn cached(&self, cache: &[AtomicU64], tile: IVec3) -> u64 {
        let [col, floor, row] = (tile >> 1_i32).to_array().map(|it| it as u32);
        // Four floors of a small level share no entry.
        let wrap = |at: u32, half: u32| (at ^ half << (SIDE_BITS - 1)) & ((1 << SIDE_BITS) - 1);
        let entry = &cache[(wrap(row, floor >> 1) << SIDE_BITS | wrap(col, floor)) as usize];
        let cell =
            u64::from(col >> SIDE_BITS) << 31 | u64::from(row >> SIDE_BITS) << 6 | u64::from(floor);
        let (known, shift) = (entry.load(Relaxed), 2 * (tile.x & 1) + 4 * (tile.z & 1));
        let known = if known >> 8 == cell { known } else { cell << 8 };
        match known >> shift & 3 {
            0 => {
                let class = self.classify(tile);
                entry.store(known | class << shift, Relaxed);
                class
            }
            class => class,
        }
    }

    #[cold]
    fn classify(&self, tile: IVec3) -> u64 {
        match self.filling_of_mixed(tile) {
            _ if self.door(tile).is_some() => MIXED,
            Filling::Air => AIR,
            Filling::Solid => SOLID,
            _ => MIXED,
        }
    }

    /// Out of line, to keep the loop small.
    #[inline(never)]
    fn filling_of_mixed(&self, tile: IVec3) -> Filling {
        self.filling(tile)
    }
}
