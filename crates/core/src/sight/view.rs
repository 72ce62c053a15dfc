//! Field of view: beams spread from the eye, and each face that a beam passes narrows it.
//!
//! Each octant is computed separately, mirrored so that its rays run towards +X, +Y and +Z.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy_math::{BVec3, IVec3, Vec2, Vec3, Vec3Swizzles};

use super::{
    Sight,
    filling::{Filling, Space},
    lattice::cell_of,
};
use crate::grid::Cell;

/// How far a view reaches in a maze without edges, in cells.
const ENDLESS_RANGE: f32 = 128.0;

/// A beam whose bearings span less than this is only rounding.
const SLIVER: f32 = 1e-6;

/// A box's nearest and farthest corner, as offsets from the eye. A face is a flat one.
type Span = [Vec3; 2];

/// The rays whose bearing, `z / (x + z)`, and slope, `y / (x + z)`, lie in two ranges.
#[derive(Clone, Copy, Debug)]
struct Beam {
    bearings: [f32; 2],
    slopes: [f32; 2],
}

/// A beam on its way into a tile, along an axis unless it starts there.
#[derive(Clone, Copy)]
struct Arrival {
    tile: IVec3,
    axis: Option<usize>,
    beam: Beam,
}

/// One eighth of a view.
struct Octant<'a> {
    sight: &'a Sight<'a>,
    eye: Vec3,
    /// 1 or −1 along each axis.
    signs: IVec3,
    range: f32,
}

impl Sight<'_> {
    /// The field of view: every cell that is at least partly visible from `eye`, in reading order.
    ///
    /// The view reaches `range` metres and is `angle` radians wide around `forward`, horizontally.
    /// It has no vertical limit. If `angle` is `TAU`, or `forward` is zero or vertical, it covers
    /// all directions. Solid cells are never listed, except for the empty space above a tall room.
    ///
    /// On the eye's floor the list is exact. On other floors it is conservative: it has every
    /// visible cell, and may have some that are just out of view. In an endless maze the maximum
    /// range is 128 cells.
    ///
    /// In a tiled maze, walls are treated as having no thickness and the eye must be inside a cell.
    /// On other floors, only the cells that a visible ladder leads to are listed.
    pub fn cells_in_view(&self, eye: Vec3, forward: Vec3, angle: f32, range: f32) -> Vec<Cell> {
        let mut cells = Vec::new();
        if !(eye.is_finite() && range >= 0.0) {
            return cells;
        } else if self.index.prisms.is_some() {
            let range = range / self.scale.x.min(self.scale.z);
            return self.tiled_view(eye, forward, angle, range);
        }
        let range = range.min(match self.grid.bounds() {
            Some(_) => 1e18,
            None => ENDLESS_RANGE * self.index.layout.cell_size * self.scale.x.min(self.scale.z),
        });
        let tile = self.index.lattice.tile_at(eye);
        // Rounding may have it a hair outside its tile.
        let [min, max] = self.extent(tile);
        let eye = eye.max(min).min(max);
        for bits in 0..8 {
            let mirrored = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            let signs = IVec3::select(mirrored, IVec3::NEG_ONE, IVec3::ONE);
            let forward = (forward * self.scale * signs.as_vec3()).xz();
            let (sight, axis) = (self, None);
            let arrivals = Beam::wedge(forward, angle).map(|beam| Arrival { tile, axis, beam });
            let octant = Octant {
                sight,
                eye,
                signs,
                range,
            };
            octant.spread(arrivals.collect(), &mut cells);
        }
        cells.sort_unstable();
        cells.dedup();
        cells.retain(|&cell| matches!(self.space(cell), Space::Walkable | Space::Hollow));
        cells
    }

    /// A tile's lowest and highest corner. Those beyond the level go on for ever.
    fn extent(&self, tile: IVec3) -> [Vec3; 2] {
        let lattice = &self.index.lattice;
        let [min, max] = [tile, tile + 1].map(|tile| lattice.corner(tile).into());
        [
            Vec3::select(tile.cmplt(lattice.first), Vec3::NEG_INFINITY, min),
            Vec3::select(tile.cmpgt(lattice.last), Vec3::INFINITY, max),
        ]
    }

    /// The boxes of a tile that sight passes through. Stairs hide no cell of their own floor.
    fn air(&self, tile: IVec3, [min, max]: [Vec3; 2]) -> [Option<[Vec3; 2]>; 2] {
        let filling = (self.index.lattice.contains(tile)).then(|| self.filling(tile));
        match filling.unwrap_or(Filling::Air) {
            Filling::Solid => [None, None],
            Filling::Air | Filling::Ramp(_) => [Some([min, max]), None],
            Filling::Hatch => {
                let [low, high] = self.hole(tile);
                [Some([low.max(min), high.min(max)]), None]
            }
            Filling::Layer { axis, from, to } => {
                let (mut before, mut after) = ([min, max], [min, max]);
                (before[1][axis], after[0][axis]) = (from.min(max[axis]), to.max(min[axis]));
                [before, after].map(|part| (part[0][axis] < part[1][axis]).then_some(part))
            }
        }
    }
}

impl Octant<'_> {
    /// Carries beams outwards a tile at a time, so that those which meet in a tile can join.
    fn spread(&self, mut arrivals: Vec<Arrival>, cells: &mut Vec<Cell>) {
        let mut next = Vec::new();
        while !arrivals.is_empty() {
            for arrival in arrivals.drain(..) {
                let tile = arrival.tile;
                if !self.cross(arrival, &mut next) {
                    continue;
                }
                if arrival.axis.is_none() {
                    cells.push(self.sight.index.layout.cell_at(self.eye));
                } else if tile & 1 == IVec3::ONE {
                    cells.push(cell_of(tile));
                }
            }
            next.sort_unstable_by(|a, b| {
                let order = a.place().cmp(&b.place());
                order.then(a.beam.bearings[0].total_cmp(&b.beam.bearings[0]))
            });
            next.dedup_by(|later, kept| {
                later.place() == kept.place() && kept.beam.join(later.beam)
            });
            std::mem::swap(&mut arrivals, &mut next);
        }
    }

    /// Takes a beam across a tile, to the tiles beyond. False if it does not get in.
    fn cross(&self, Arrival { tile, axis, beam }: Arrival, next: &mut Vec<Arrival>) -> bool {
        let (lattice, extent) = (&self.sight.index.lattice, self.sight.extent(tile));
        let (whole, mut got_in) = (self.span(extent), false);
        for air in self.sight.air(tile, extent).into_iter().flatten() {
            let air @ [near, far] = self.span(air);
            if far.min_element() < 0.0 || near.length() > self.range {
                continue;
            }
            let entered = match axis {
                None => (near == Vec3::ZERO).then_some(beam),
                Some(axis) if near[axis] > whole[0][axis] => None,
                Some(axis) => beam.through(self.face(air, axis, near[axis])),
            };
            let Some(beam) = entered else { continue };
            got_in = true;
            for axis in (0..3).filter(|&axis| far[axis] >= whole[1][axis]) {
                let tile = tile + IVec3::AXES[axis] * self.signs;
                if (lattice.first[axis]..=lattice.last[axis]).contains(&tile[axis])
                    && let Some(beam) = beam.through(self.face(air, axis, far[axis]))
                {
                    let axis = Some(axis);
                    next.push(Arrival { tile, axis, beam });
                }
            }
        }
        got_in
    }

    fn span(&self, corners: [Vec3; 2]) -> Span {
        let [a, b] = corners.map(|it| (it - self.eye) * self.signs.as_vec3() * self.sight.scale);
        // Adding zero makes a negative zero positive, as dividing by it needs.
        [a.min(b).max(Vec3::ZERO) + 0.0, a.max(b) + 0.0]
    }

    /// A box's section at one coordinate, as far as the range goes.
    fn face(&self, [mut near, far]: Span, axis: usize, at: f32) -> Span {
        let mut far = far.min(Vec3::splat(self.range));
        (near[axis], far[axis]) = (at, at);
        [near, far]
    }
}

impl Arrival {
    fn place(&self) -> ([i32; 3], Option<usize>) {
        (self.tile.to_array(), self.axis)
    }
}

impl Beam {
    /// The octant's share of a wedge, which may be in two parts.
    fn wedge(forward: Vec2, angle: f32) -> impl Iterator<Item = Self> {
        let (middle, half) = match forward.try_normalize() {
            Some(forward) if angle < TAU => (forward.to_angle(), angle / 2.0),
            _ => (0.0, TAU / 2.0),
        };
        let part = move |middle: f32| {
            let ends = [(middle - half).max(0.0), (middle + half).min(FRAC_PI_2)];
            let bearings = ends.map(|end| (end.sin() / (end.sin() + end.cos())).min(1.0));
            let slopes = [0.0, f32::INFINITY];
            (ends[0] <= ends[1]).then_some(Self { bearings, slopes })
        };
        [middle, middle + TAU].into_iter().filter_map(part)
    }

    /// The least beam that holds all of this one that passes through a face.
    ///
    /// A face that touches the eye gives 0 / 0, which `min` and `max` pass over.
    fn through(self, [near, far]: Span) -> Option<Self> {
        let first = self.bearings[0].max(near.z / (far.x + near.z));
        let last = self.bearings[1].min(far.z / (near.x + far.z));
        // The least and the most `x + z` at which those bearings meet it.
        let least = (near.x + near.z)
            .max(near.x / (1.0 - first))
            .max(near.z / last);
        let most = (far.x + far.z).min(far.x / (1.0 - last)).min(far.z / first);
        let slopes @ [low, high] = [
            self.slopes[0].max(near.y / most),
            self.slopes[1].min(far.y / least),
        ];
        // The slopes narrow those, and so the bearings again.
        let (least, most) = (least.max(near.y / high), most.min(far.y / low));
        let first = first.max(near.z / most).max(1.0 - far.x / least);
        let last = last.min(far.z / least).min(1.0 - near.x / most);
        let bearings = [first, last];
        (last - first > SLIVER && low < high).then_some(Self { bearings, slopes })
    }

    /// Takes in a beam whose bearings begin no sooner, unless a shadow lies between the two.
    fn join(&mut self, other: Self) -> bool {
        let touches = other.bearings[0] <= self.bearings[1] + SLIVER;
        if touches {
            self.bearings[1] = self.bearings[1].max(other.bearings[1]);
            self.slopes[0] = self.slopes[0].min(other.slopes[0]);
            self.slopes[1] = self.slopes[1].max(other.slopes[1]);
        }
        touches
    }
}
