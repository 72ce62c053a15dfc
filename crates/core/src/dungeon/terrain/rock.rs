//! The rock of one cell of a cave, as a distance field. Lengths are in metres.
//!
//! The rock lines the cell's walls, and so only ever adds to what the cell graph blocks. It keeps
//! clear of a *spine* that joins the cell's open sides, so it never closes a way.

mod plan;

use std::sync::OnceLock;

use bevy_math::{IRect, IVec2, Rect, Vec2, Vec3, Vec3Swizzles, ivec2};

pub(crate) use self::plan::{Cave, has_room_for_rock};
use super::{
    FloorKind, Hazards, WADING_DEPTH,
    noise::{self, mix, ramp},
    rectangles::{exactly, squares},
};
use crate::dungeon::contents::terrain::{Formation, FormationKind};

/// The tangent of the steepest slope that a route takes, which is 35°.
const MAX_SLOPE: f32 = 0.7;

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
    #[inline]
    fn mix(self, other: Self, share: f32) -> Self {
        Self {
            floor: mix(self.floor, other.floor, share),
            ceiling: mix(self.ceiling, other.ceiling, share),
            wall: mix(self.wall, other.wall, share),
            recess: mix(self.recess, other.recess, share),
            wild: mix(self.wild, other.wild, share),
        }
    }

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

    /// Outside the cell it is that of the nearest point inside.
    #[inline]
    pub(crate) fn sample(&self, point: Vec2) -> Sample {
        let last = Vec2::splat(self.across as f32 - 0.0001);
        let at = ((point - self.corner) / self.pitch)
            .max(Vec2::ZERO)
            .min(last);
        let (first, share) = (at.as_ivec2(), at - at.as_ivec2().as_vec2());
        let row = |at: IVec2| self.node(at).mix(self.node(at + IVec2::X), share.x);
        row(first).mix(row(first + IVec2::Y), share.y)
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

    #[inline]
    pub(crate) fn kind(&self, point: Vec2, sample: &Sample) -> FloorKind {
        if sample.wall < 0.0 || self.stalagmites().any(|it| it.contains(point)) {
            return FloorKind::Rock;
        }
        match self.water(point, sample.floor) {
            Some(level) if level - sample.floor > WADING_DEPTH as f32 / 1000.0 => {
                FloorKind::DeepWater
            }
            Some(_) => FloorKind::ShallowWater,
            None => FloorKind::Dry,
        }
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
        let nodes = squares(IRect::new(0, 0, self.across + 1, self.across + 1));
        for (at, sample) in nodes.zip(&mut self.samples) {
            let point = self.corner + at.as_vec2() * self.pitch;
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
            let (area, side) = (
                IRect::new(0, 0, 2 * self.across, 2 * self.across),
                self.pitch / 2.0,
            );
            let kind = |at: IVec2| {
                let point = self.corner + (at.as_vec2() + 0.5) * side;
                let (sample, floor) = (self.sample(point), |by| self.node(at / 2 + by).floor);
                let near = at % 2;
                let slope = Vec2::new(
                    floor(ivec2(1, near.y)) - floor(ivec2(0, near.y)),
                    floor(ivec2(near.x, 1)) - floor(ivec2(near.x, 0)),
                );
                let is_steep =
                    slope.length_squared() > (MAX_SLOPE * self.pitch) * (MAX_SLOPE * self.pitch);
                match is_steep || sample.ceiling - sample.floor < height + 0.3 {
                    true => FloorKind::Rock,
                    false => self.kind(point, &sample),
                }
            };
            let kinds = Vec::from_iter(squares(area).map(kind));
            let select = |is_wanted: fn(FloorKind) -> bool| {
                let found = exactly(area, |at| {
                    is_wanted(kinds[(at.y * area.max.x + at.x) as usize])
                });
                let corner = |at: IVec2| self.corner + at.as_vec2() * side;
                Vec::from_iter(
                    found
                        .iter()
                        .map(|it| Rect::from_corners(corner(it.min), corner(it.max))),
                )
            };
            let mut blocked = select(|it| !it.is_walkable());
            blocked.extend(self.stalagmites());
            let has_pool = !self.formations.is_empty();
            let wet = has_pool.then(|| select(|it| it == FloorKind::ShallowWater));
            Hazards {
                blocked,
                wet: wet.unwrap_or_default(),
            }
        })
    }
}
