//! A quick test of line of sight, which remembers which tiles are air and which are wall.
//!
//! Most lines end on the floor that they start on, or at one of its walls or slabs. This steps
//! through that floor's tiles in integers, and leaves all else to the full raycast.

use std::sync::{
    OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use bevy_math::{IVec3, Vec3, Vec3A};

use super::{Sight, filling::Filling, lattice::Lattice};

/// Positions have this many bits after the point, in cells and floors.
const POINT: u32 = 20;

/// The cache is 128 by 128 blocks of 4 by 4 tiles, and then wraps round.
const ENTRIES: usize = 128 * 128;

/// The tiles that an entry can tell apart, on each side of the origin.
const RANGE: IVec3 = IVec3::new(1 << 19, 1 << 9, 1 << 19);

/// A tile is one of these, or 0 until it is first asked for.
const AIR: u64 = 1;
const SOLID: u64 = 2;
/// It is partly filled, or has a door.
const MIXED: u64 = 3;

pub(super) struct TileCache {
    /// Each has two bits for each tile of a block, and above those which block that is.
    entries: OnceLock<Box<[AtomicU64; ENTRIES]>>,
    /// From metres to positions.
    origin: Vec3A,
    scale: Vec3A,
    /// The width of a thin tile along each axis, as a position.
    thin: [i64; 3],
    /// The points for which it answers.
    bounds: [Vec3A; 2],
}

/// A clone is empty.
impl Clone for TileCache {
    fn clone(&self) -> Self {
        let entries = OnceLock::new();
        Self { entries, ..*self }
    }
}

impl TileCache {
    pub(super) fn new(lattice: &Lattice) -> Self {
        let origin = lattice.corner(IVec3::ZERO);
        let scale = (1 << POINT) as f32 / (lattice.corner(IVec3::splat(2)) - origin);
        let thin = (lattice.corner(IVec3::ONE) - origin) * scale;
        let tiles = [
            lattice.first.max(2 - RANGE),
            (lattice.last + 1).min(RANGE - 2),
        ];
        Self {
            entries: OnceLock::new(),
            origin,
            scale,
            thin: thin.to_array().map(|it| it as i64),
            bounds: tiles.map(|tile| lattice.corner(tile)),
        }
    }

    /// The tile that holds a position along an axis.
    #[inline(always)]
    fn tile(&self, axis: usize, at: i64) -> i32 {
        2 * (at >> POINT) as i32 + i32::from(at & ((1 << POINT) - 1) >= self.thin[axis])
    }

    /// Where a tile begins along an axis.
    #[inline(always)]
    fn edge(&self, axis: usize, tile: i32) -> i64 {
        (i64::from(tile >> 1) << POINT) + i64::from(tile & 1) * self.thin[axis]
    }
}

impl Sight<'_> {
    /// Whether no wall or slab lies between two points, if that is quick to tell.
    #[inline(always)]
    pub(super) fn sees_quickly(&self, from: Vec3, to: Vec3) -> Option<bool> {
        let cache = self.index.tiles.as_ref()?;
        let (points, [min, max]) = ([from, to].map(Vec3A::from), cache.bounds);
        (points[0].min(points[1]).cmpge(min) & points[0].max(points[1]).cmplt(max))
            .all()
            .then_some(())?;
        let [start, mut end] = points.map(|it| {
            ((it - cache.origin) * cache.scale)
                .to_array()
                .map(|it| it as i64)
        });
        let (layer, last_layer) = (cache.tile(1, start[1]), cache.tile(1, end[1]));
        let slab = layer + (last_layer - layer).signum();
        if slab != layer {
            // The walk ends where the line leaves the layer.
            let height = cache.edge(1, layer.max(slab));
            let share = (height - start[1]) as f64 / (end[1] - start[1]) as f64;
            end = [0, 1, 2].map(|it| start[it] + ((end[it] - start[it]) as f64 * share) as i64);
        }
        let entries = cache.entries.get_or_init(new_entries);

        // For X and Z: the tile, the last one, the step, the way to the tile's far edge, and the
        // widths of the next two tiles. Each is times the line's length along the other axis.
        let axis = |axis: usize, other: usize| {
            let (tile, is_forward) = (cache.tile(axis, start[axis]), end[axis] > start[axis]);
            let length = (end[other] - start[other]).abs();
            let gap = (cache.edge(axis, tile + i32::from(is_forward)) - start[axis]).abs();
            let next = cache.edge(axis, (tile & 1 ^ 1) + 1) - cache.edge(axis, tile & 1 ^ 1);
            let step = 2 * i32::from(is_forward) - 1;
            (
                tile,
                cache.tile(axis, end[axis]),
                step,
                gap * length,
                next * length,
                length << POINT,
            )
        };
        let (mut x, last_x, step_x, gap_x, mut width_x, pitch_x) = axis(0, 2);
        let (mut z, last_z, step_z, gap_z, mut width_z, pitch_z) = axis(2, 0);
        // Below zero if the line leaves its tile along X.
        let mut order = gap_x - gap_z;
        loop {
            match self.class(entries, x, layer, z) {
                AIR => {}
                SOLID => return Some(false),
                _ if self.meets_door(x, layer, z, from, to)? => return Some(false),
                _ => {}
            }
            if (x == last_x) & (z == last_z) {
                let is_stopped = || (self.class(entries, x, slab, z) == SOLID).then_some(false);
                return if slab == layer {
                    Some(true)
                } else {
                    is_stopped()
                };
            }
            // Masks in place of a branch, which no processor could predict.
            let by_x = -i64::from((z == last_z) | (x != last_x) & (order < 0));
            order += (width_x & by_x) - (width_z & !by_x);
            (x, z) = (x + (step_x & by_x as i32), z + (step_z & !by_x as i32));
            width_x += (pitch_x - 2 * width_x) & by_x;
            width_z += (pitch_z - 2 * width_z) & !by_x;
        }
    }

    #[inline(always)]
    fn class(&self, entries: &[AtomicU64; ENTRIES], x: i32, y: i32, z: i32) -> u64 {
        // The layers of a small level share no entry.
        let index = ((z >> 2 ^ y << 3 & 96) & 127) << 7 | (x >> 2 ^ y << 5) & 127;
        let block = u64::from((x >> 9 & 0x7ff | (z >> 9 & 0x7ff) << 11 | y << 22) as u32);
        let (entry, shift) = (&entries[index as usize], 2 * (x & 3) + 8 * (z & 3));
        let known = entry.load(Relaxed);
        let known = if known >> 32 == block {
            known
        } else {
            block << 32
        };
        match known >> shift & 3 {
            0 => {
                let class = self.classify(x, y, z);
                entry.store(known | class << shift, Relaxed);
                class
            }
            class => class,
        }
    }

    #[cold]
    #[inline(never)]
    fn classify(&self, x: i32, y: i32, z: i32) -> u64 {
        let tile = IVec3::new(x, y, z);
        match self.filling(tile) {
            _ if self.door(tile).is_some() => MIXED,
            Filling::Air => AIR,
            Filling::Solid => SOLID,
            _ => MIXED,
        }
    }

    /// Whether a line is stopped in a mixed tile, if that is empty or the line crosses a leaf in it.
    #[inline(never)]
    fn meets_door(&self, x: i32, y: i32, z: i32, from: Vec3, to: Vec3) -> Option<bool> {
        let tile = IVec3::new(x, y, z);
        match self.filling(tile) {
            Filling::Air => Some(false),
            Filling::Solid => Some(true),
            Filling::Layer {
                axis,
                from: near,
                to: far,
            } => {
                let share = (near.midpoint(far) - from[axis]) / (to[axis] - from[axis]);
                let is_here = || self.index.lattice.tile_at(from.lerp(to, share)) == tile;
                ((0.0..=1.0).contains(&share) && is_here()).then_some(true)
            }
            _ => None,
        }
    }
}

#[cold]
fn new_entries() -> Box<[AtomicU64; ENTRIES]> {
    let entries: Box<[AtomicU64]> = (0..ENTRIES).map(|_| AtomicU64::new(0)).collect();
    entries.try_into().expect("it has that length")
}
