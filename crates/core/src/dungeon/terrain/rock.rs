//! The rock of one cell of a cave, as a distance field. Lengths are in metres.
//!
//! The rock lines the cell's walls, and so only ever adds to what the cell graph blocks. It keeps
//! clear of a *spine* that joins the cell's open sides, so it never closes a way.

mod plan;

use std::sync::OnceLock;

use bevy_math::{IRect, IVec2, Rect, Vec2, Vec3, Vec3Swizzles, Vec4};

pub(crate) use self::plan::{Cave, Landmarks, has_room_for_rock};
use super::{
    FloorKind, Hazards, WADING_DEPTH,
    noise::{self, mix, ramp},
    rectangles::squares,
};
use crate::dungeon::{
    contents::terrain::{Formation, FormationKind},
    interior::bit_grid::BitGrid,
};

/// The tangent of the steepest slope that a route takes, which is 35°.
const MAX_SLOPE: f32 = 0.7;

/// How far routes keep from a wall, beyond their own clearance. The mesh may stand out by this much.
const WALL_GAP: f32 = 0.08;

/// The rock above one point of the plan. Heights are from the level of the storey.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    pub(crate) floor: f32,
    pub(crate) ceiling: f32,
    /// The distance to the wall where that stands out most. It is negative in rock.
    pub(crate) wall: f32,
    /// How far the wall may fall back from there, as it leans.
    pub(crate) recess: f32,
    /// 1 in natural rock, and 0 where it meets a door or a built cell.
    pub(crate) wild: f32,
}

impl Sample {
    /// About the distance from a point above it to the rock, without spikes. `top` is the height
    /// of walls that are under open sky.
    #[inline]
    pub(crate) fn distance(&self, seed: u32, point: Vec3, top: Option<f32>) -> f32 {
        let mut wall = self.wall;
        if self.recess > 0.0 && wall > -1.2 {
            // Strata dip, so that no ledge runs level.
            let place = point.with_y(point.y + 0.2 * point.x) * Vec3::new(0.45, 0.95, 0.45);
            wall += self.recess * (0.5 + 0.75 * noise::solid(seed, place)).clamp(0.0, 1.0);
        }
        // The arch springs from above a body's shoulders.
        let arch = (self.ceiling - self.floor - 1.3).max(0.8) * self.wild;
        let around = match top {
            Some(top) => wall.max(point.y - top),
            None => smooth_min(wall, self.ceiling - point.y, arch),
        };
        smooth_min(around, point.y - self.floor, 0.45 * self.wild)
    }
}

#[inline(always)]
fn blend(([a, b, c, d], share): ([&Sample; 4], Vec2), field: impl Fn(&Sample) -> f32) -> f32 {
    mix(
        mix(field(a), field(b), share.x),
        mix(field(c), field(d), share.x),
        share.y,
    )
}

fn cone_distance(it: &Formation, point: Vec3) -> f32 {
    let share = (point.y - it.level) / it.height;
    let aside = point.xz().distance(it.center) - it.radii.x * (1.0 - share.max(0.0));
    aside.max((share - 1.0) * it.height.abs())
}

/// The lesser of two distances, with a fillet that reaches `size` along each surface.
#[inline]
fn smooth_min(a: f32, b: f32, size: f32) -> f32 {
    let overlap = (size - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * size + 1e-6)
}

#[derive(Clone)]
pub(crate) struct Rock {
    /// X and Z of the cell's north-west corner.
    corner: Vec2,
    pitch: f32,
    across: i32,
    /// At the corners of the subcells, in reading order.
    samples: Vec<Sample>,
    /// The pools and the spikes that reach into the cell.
    pub(crate) formations: Vec<Formation>,
    /// Whether the rock hides all of the cell's own walls.
    pub(crate) is_lined: bool,
    hazards: OnceLock<Hazards>,
}

impl Rock {
    #[inline]
    pub(crate) fn node(&self, at: IVec2) -> Sample {
        self.samples[(at.y * (self.across + 1) + at.x) as usize]
    }

    /// The samples around a point, and its weights to the east and to the south. Outside the cell
    /// they are those of the nearest point inside.
    #[inline(always)]
    fn around(&self, point: Vec2) -> ([&Sample; 4], Vec2) {
        let last = Vec2::splat(self.across as f32 - 0.0001);
        let at = ((point - self.corner) / self.pitch)
            .max(Vec2::ZERO)
            .min(last);
        (self.corners(at.as_ivec2()), at - at.as_ivec2().as_vec2())
    }

    #[inline(always)]
    fn corners(&self, subcell: IVec2) -> [&Sample; 4] {
        let stride = self.across as usize + 1;
        let own = &self.samples[subcell.y as usize * stride + subcell.x as usize..][..stride + 2];
        [&own[0], &own[1], &own[stride], &own[stride + 1]]
    }

    /// One field of the [`sample`](Self::sample) at a point.
    #[inline(always)]
    pub(crate) fn channel(&self, point: Vec2, field: impl Fn(&Sample) -> f32) -> f32 {
        blend(self.around(point), field)
    }

    /// How the distance to the wall grows to the east and to the south, across one subcell.
    pub(crate) fn wall_slope(&self, point: Vec2) -> Vec2 {
        let ([a, b, c, d], share) = self.around(point);
        Vec2::new(
            mix(b.wall - a.wall, d.wall - c.wall, share.y),
            mix(c.wall - a.wall, d.wall - b.wall, share.x),
        )
    }

    #[inline]
    pub(crate) fn sample(&self, point: Vec2) -> Sample {
        let around = self.around(point);
        Sample {
            floor: blend(around, |it| it.floor),
            ceiling: blend(around, |it| it.ceiling),
            wall: blend(around, |it| it.wall),
            recess: blend(around, |it| it.recess),
            wild: blend(around, |it| it.wild),
        }
    }

    /// The level of the water over a floor, if there is any.
    pub(crate) fn water(&self, point: Vec2, floor: f32) -> Option<f32> {
        let is_over = |it: &&Formation| {
            it.kind == FormationKind::Pool && floor < it.level && it.footprint().contains(point)
        };
        self.formations.iter().find(is_over).map(|it| it.level)
    }

    pub(crate) fn spikes(&self) -> impl Iterator<Item = &Formation> {
        (self.formations.iter()).filter(|it| it.kind == FormationKind::Spike)
    }

    fn stalagmites(&self) -> impl Iterator<Item = Rect> {
        (self.spikes().filter(|it| it.height > 0.0)).map(Formation::footprint)
    }

    /// The height and the kind of the floor at a point.
    #[inline]
    pub(crate) fn ground(&self, point: Vec2) -> (f32, FloorKind) {
        let around = self.around(point);
        let floor = blend(around, |it| it.floor);
        let is_rock =
            blend(around, |it| it.wall) < 0.0 || self.stalagmites().any(|it| it.contains(point));
        let kind = match self.water(point, floor) {
            _ if is_rock => FloorKind::Rock,
            Some(level) if level - floor > WADING_DEPTH as f32 / 1000.0 => FloorKind::DeepWater,
            Some(_) => FloorKind::ShallowWater,
            None => FloorKind::Dry,
        };
        (floor, kind)
    }

    /// About the distance from a point to the nearest spike.
    pub(crate) fn spike_distance(&self, point: Vec3) -> f32 {
        self.spikes()
            .map(|it| cone_distance(it, point))
            .fold(f32::INFINITY, f32::min)
    }

    /// The normal of the spike that a point is on, if any.
    pub(crate) fn spike_normal(&self, point: Vec3) -> Option<Vec3> {
        let it = self.spikes().find(|it| cone_distance(it, point) < 0.01)?;
        let out = (point.xz() - it.center).normalize_or_zero();
        Some(out.extend(it.radii.x / it.height).xzy().normalize())
    }

    pub(crate) fn add(&mut self, it: &Formation, seed: u32) {
        let own = Rect::from_corners(self.corner, self.corner + self.pitch * self.across as f32);
        // A column draws the ceiling down far around it.
        let reach = if it.kind == FormationKind::Column {
            3.0
        } else {
            0.0
        };
        if it.footprint().inflate(reach).intersect(own).is_empty() {
            return;
        }
        self.hazards.take();
        if matches!(it.kind, FormationKind::Pool | FormationKind::Spike) {
            self.formations.push(*it);
        }
        if it.kind == FormationKind::Spike {
            return;
        }
        let (nodes, area) = (
            squares(IRect::new(0, 0, self.across + 1, self.across + 1)),
            it.footprint().inflate(reach),
        );
        for (at, sample) in nodes.zip(&mut self.samples) {
            let point = self.corner + at.as_vec2() * self.pitch;
            if !area.contains(point) {
                continue;
            }
            // It is 1 on an outline that wanders inside the footprint.
            let wander = || 1.15 + 0.15 * noise::flat(seed, point * 0.7);
            let out = || ((point - it.center) / it.radii).length() * wander();
            let towards = |height, share| mix(sample.floor, height, share * sample.wild);
            match it.kind {
                FormationKind::Pool => {
                    sample.floor = towards(it.level + it.height, ramp(1.0, 0.3, out()))
                }
                FormationKind::Ledge => {
                    sample.floor = towards(it.level + it.height, ramp(1.0, 0.8, out()))
                }
                FormationKind::Column if (out() - 1.0) * it.radii.x < sample.wall => {
                    (sample.wall, sample.recess) = ((out() - 1.0) * it.radii.x, 0.2);
                }
                _ => {}
            }
        }
    }

    /// What stops or slows a body of some height, in squares of half a subcell.
    pub(crate) fn hazards(&self, height: f32) -> &Hazards {
        self.hazards.get_or_init(|| {
            let (size, side) = (IVec2::splat(2 * self.across), self.pitch / 2.0);
            let is_pool = |it: &Formation| it.kind == FormationKind::Pool;
            let (has_pool, steepest) =
                (self.formations.iter().any(is_pool), MAX_SLOPE * self.pitch);
            // Each lane is a quarter of a subcell, in reading order.
            let (east, south) = (
                Vec4::new(0.25, 0.75, 0.25, 0.75),
                Vec4::new(0.25, 0.25, 0.75, 0.75),
            );
            let (mut blocked, mut wet) = ([0_u64; 32], [0_u64; 32]);
            for at in squares(IRect::from_corners(IVec2::ZERO, size / 2)) {
                let [a, b, c, d] = self.corners(at);
                let blend = |[a, b, c, d]: [f32; 4]| {
                    let (north, far) = (a + (b - a) * east, c + (d - c) * east);
                    north + (far - north) * south
                };
                let floor = blend([a.floor, b.floor, c.floor, d.floor]);
                let across = Vec4::new(
                    b.floor - a.floor,
                    b.floor - a.floor,
                    d.floor - c.floor,
                    d.floor - c.floor,
                );
                let along = Vec4::new(
                    c.floor - a.floor,
                    d.floor - b.floor,
                    c.floor - a.floor,
                    d.floor - b.floor,
                );
                let headroom = blend([a.ceiling, b.ceiling, c.ceiling, d.ceiling]) - floor;
                let mut stops = (blend([a.wall, b.wall, c.wall, d.wall])
                    .cmplt(Vec4::splat(WALL_GAP))
                    | headroom.cmplt(Vec4::splat(height + 0.3))
                    | (across * across + along * along).cmpgt(Vec4::splat(steepest * steepest)))
                .bitmask();
                let mut slows = 0;
                for lane in (0..4).filter(|_| has_pool) {
                    let point = self.corner
                        + (at.as_vec2() + Vec2::new(east[lane], south[lane])) * self.pitch;
                    let depth = self
                        .water(point, floor[lane])
                        .map_or(0.0, |it| it - floor[lane]);
                    stops |= u32::from(depth > WADING_DEPTH as f32 / 1000.0) << lane;
                    slows |= u32::from(depth > 0.0) << lane;
                }
                for (rows, lanes) in [(&mut blocked, stops), (&mut wet, slows & !stops)] {
                    rows[2 * at.y as usize] |= u64::from(lanes & 3) << (2 * at.x);
                    rows[2 * at.y as usize + 1] |= u64::from(lanes >> 2) << (2 * at.x);
                }
            }
            let corner = |at: IVec2| self.corner + at.as_vec2() * side;
            let rectangles = |rows: &[u64]| {
                let found = BitGrid::from_rows(size.x, &rows[..size.y as usize]).into_rectangles();
                found.map(|it| Rect::from_corners(corner(it.min), corner(it.max)))
            };
            Hazards {
                blocked: rectangles(&blocked).chain(self.stalagmites()).collect(),
                wet: if has_pool {
                    rectangles(&wet).collect()
                } else {
                    Vec::new()
                },
            }
        })
    }
}
