//! The patterns that a built room's terrain is painted with. `docs/terrain.md` has each field.

use std::collections::BTreeMap;

use bevy_math::{IRect, IVec2, Vec2, ivec2};
use itertools::iproduct;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::kind::{LONGEST, check, key, millimetres};
use crate::{
    dungeon::{
        contents::terrain::Column,
        interior::bit_grid::BitGrid,
        pose::step,
        terrain::{PIT_DEPTH, REACH, STEP, WADING_DEPTH, rectangles::squares, relief::Relief},
    },
    grid::{Direction, MazeError},
    optional,
};

/// The most layers in a pattern.
const MAX_LAYERS: usize = 32;

/// Lengths are in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Pattern {
    weight: u32,
    /// Weights that replace `weight` in rooms of a purpose.
    purposes: BTreeMap<String, u32>,
    /// The least width and length of a room.
    pub(crate) size: Vec2,
    pub(crate) layers: Vec<Layer>,
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            weight: 10,
            purposes: BTreeMap::new(),
            size: Vec2::splat(6.0),
            layers: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Layer {
    across: Span,
    along: Span,
    #[serde(deserialize_with = "optional::deserialize")]
    floor: Option<f32>,
    steps: bool,
    bridge: bool,
    #[serde(deserialize_with = "optional::deserialize")]
    water: Option<f32>,
    pillar: bool,
    #[serde(deserialize_with = "optional::deserialize")]
    ceiling: Option<f32>,
    vault: f32,
}

/// The parts of a room's width or length that a layer covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Span {
    #[default]
    All,
    Inset(f32),
    Middle(f32),
    Share(f32),
    Far(f32),
    /// How far each of the two is from its end, and its width.
    Pair(f32, f32),
    /// The distance from each to the next, and its width.
    Every(f32, f32),
}

/// Where a pattern is painted, and what the room allows.
pub(crate) struct Frame<'a> {
    /// In subcells.
    pub(crate) area: IRect,
    /// The direction of the far end.
    pub(crate) ahead: Direction,
    /// The subcells that are clear of walls, from the relief's corner. Only those sink or rise.
    pub(crate) inner: &'a BitGrid,
    /// The same for those that are part of the room.
    pub(crate) members: &'a BitGrid,
    pub(crate) may_rise: bool,
}

impl Span {
    /// Ranges of subcells, out of an even `length`.
    fn ranges(self, length: i32, pitch: f32) -> SmallVec<[[i32; 2]; 2]> {
        let count = |metres: f32| (metres / pitch).round() as i32;
        let middle = |half: i32| smallvec![[length / 2 - half.max(1), length / 2 + half.max(1)]];
        let mirrored = |[from, to]: [i32; 2]| [[from, to], [length - to, length - from]];
        let mut all: SmallVec<[[i32; 2]; 2]> = match self {
            Self::All => smallvec![[0, length]],
            Self::Inset(by) => smallvec![[count(by), length - count(by)]],
            Self::Middle(width) => middle(count(width / 2.0)),
            Self::Share(share) => middle((share * length as f32 / 2.0).round() as i32),
            Self::Far(depth) => smallvec![[length - count(depth).max(1), length]],
            Self::Pair(inset, width) => {
                mirrored([count(inset), count(inset) + count(width).max(1)]).into()
            }
            Self::Every(period, width) => {
                let (period, width) = (count(period).max(1), count(width).max(1));
                let starts = (length / 2 + (period - width).max(0) / 2..length - width)
                    .step_by(period as usize);
                starts
                    .flat_map(|from| mirrored([from, from + width.min(period)]))
                    .collect()
            }
        };
        all.iter_mut()
            .flatten()
            .for_each(|it| *it = (*it).clamp(0, length));
        all.retain(|it| it[0] < it[1]);
        all
    }

    fn check(self, name: &str) -> Result<(), MazeError> {
        let (lengths, most) = match self {
            Self::All => return Ok(()),
            Self::Share(it) => ([it; 2], 1.0),
            Self::Inset(it) | Self::Middle(it) | Self::Far(it) => ([it; 2], LONGEST),
            Self::Pair(a, b) | Self::Every(a, b) => ([a, b], LONGEST),
        };
        lengths
            .into_iter()
            .try_for_each(|it| check(format_args!("{name}"), it, 0.0..=most).map(drop))
    }
}

impl Layer {
    fn has_floor(&self) -> bool {
        self.floor.is_some() || self.water.is_some() || self.pillar
    }

    fn has_ceiling(&self) -> bool {
        self.ceiling.is_some() || self.vault != 0.0
    }

    fn check(&self) -> Result<(), MazeError> {
        self.across.check("across")?;
        self.along.check("along")?;
        let heights = [
            ("floor", self.floor, 1.5),
            ("water", self.water, 1.5),
            ("ceiling", self.ceiling, REACH),
        ];
        for (name, height, most) in heights {
            check(format_args!("{name}"), height.unwrap_or(0.0), -REACH..=most)?;
        }
        check(
            format_args!("vault"),
            self.vault,
            0.0..=REACH - self.ceiling.unwrap_or(0.0).max(0.0),
        )?;
        let (floor, water) = (
            self.floor.map_or(0, millimetres),
            self.water.map(millimetres),
        );
        let is_hazard = water.map_or(floor <= -PIT_DEPTH, |it| it - floor > WADING_DEPTH);
        if floor < -STEP && !(self.steps || self.bridge || is_hazard) {
            let allowed = "reached by `steps: true`, or else a pit of at least 2 m or water of more than 0.5 m: no body could climb out";
            return Err(MazeError::setting("floor", floor as f32 / 1000.0, allowed));
        }
        Ok(())
    }

    fn paint_floor(&self, relief: &mut Relief, frame: &Frame, rect: IRect) {
        let (bounds, target) = (relief.bounds, self.floor.map(millimetres));
        let base = i32::from(relief.get(rect.center()).bed);
        let rise = target.map_or(0, |it| it - base);
        let count = if self.steps {
            (rise.abs() + STEP - 1) / STEP
        } else {
            1
        }
        .max(1);
        // What is raised needs no steps against a wall.
        let (min, max) = match rise > 0 {
            true => (
                IVec2::select(rect.min.cmpeq(bounds.min), rect.min - count, rect.min),
                IVec2::select(rect.max.cmpeq(bounds.max), rect.max + count, rect.max),
            ),
            false => (rect.min.max(bounds.min + 1), rect.max.min(bounds.max - 1)),
        };
        let water = self.water.map(|it| millimetres(it) as i16);
        relief.change(rect, |at, column| {
            let depth = (at - min).min(max - 1 - at).min_element() + 1;
            let floor = target.map_or(column.floor, |_| {
                (base + rise * depth.clamp(0, count) / count) as i16
            });
            let is_inner = frame.inner.get(at - bounds.min);
            if !(is_inner || floor >= 0 && !self.pillar && frame.members.get(at - bounds.min)) {
                return;
            }
            if self.pillar {
                column.floor = Column::PILLAR;
            } else if self.bridge {
                (column.floor, column.bed) = (
                    floor,
                    if column.bed < 0 {
                        column.bed.min(floor)
                    } else {
                        floor
                    },
                );
            } else {
                (column.floor, column.bed) = (
                    floor,
                    floor.min(if target.is_some() { floor } else { column.bed }),
                );
                column.water = water.filter(|&it| it > floor && is_inner);
            }
        });
    }

    fn paint_ceiling(&self, relief: &mut Relief, frame: &Frame, rect: IRect) {
        let (base, corner) = (self.ceiling.map_or(0, millimetres), relief.bounds.min);
        let is_raised = base > 0 || self.vault > 0.0;
        if is_raised && !frame.may_rise {
            return;
        }
        let (axis, mask) = (
            usize::from(step(frame.ahead).y == 0),
            if is_raised {
                frame.inner
            } else {
                frame.members
            },
        );
        // A parabola across the layer. Its heights are even, so that two subcells share their edge.
        let (width, rise) = (
            i64::from(rect.size()[axis]),
            i64::from(millimetres(self.vault)),
        );
        let arch = |at: i32| {
            2 * (2 * rise * i64::from(at) * (width - i64::from(at)) / (width * width)) as i32
        };
        relief.change(rect, |at, column| {
            if mask.get(at - corner) {
                let [from, to] = [0, 1].map(|by| arch(at[axis] - rect.min[axis] + by));
                (column.ceiling, column.tilt) = ((base + (from + to) / 2) as i16, [0; 2]);
                column.tilt[axis] = (to - from) as i16;
            }
        });
    }
}

impl Pattern {
    pub(crate) fn weight(&self, purpose: Option<&str>) -> u32 {
        let own = purpose.and_then(|it| self.purposes.get(it));
        own.copied().unwrap_or(self.weight)
    }

    pub(crate) fn has_ceiling(&self) -> bool {
        self.layers.iter().any(Layer::has_ceiling)
    }

    /// Whether it can be added to a pattern of the floor.
    pub(crate) fn is_only_ceiling(&self) -> bool {
        self.has_ceiling() && !self.layers.iter().any(Layer::has_floor)
    }

    /// Whether its two ends differ.
    pub(crate) fn has_far_end(&self) -> bool {
        self.layers
            .iter()
            .any(|it| matches!(it.along, Span::Far(_)))
    }

    pub(crate) fn has_pillars(&self) -> bool {
        self.layers.iter().any(|it| it.pillar)
    }

    pub(crate) fn sinks(&self) -> bool {
        self.layers
            .iter()
            .any(|it| it.floor.is_some_and(|it| it < 0.0))
    }

    pub(crate) fn paint(&self, relief: &mut Relief, frame: &Frame) {
        let axes = [step(frame.ahead.right()), step(frame.ahead)];
        let [width, length] = axes.map(|it| frame.area.size().dot(it.abs()));
        let origin = IVec2::select(
            (axes[0] + axes[1]).cmplt(IVec2::ZERO),
            frame.area.max,
            frame.area.min,
        );
        for layer in &self.layers {
            let across = layer.across.ranges(width, relief.pitch);
            for (x, z) in iproduct!(across, layer.along.ranges(length, relief.pitch)) {
                let [a, b] = [0, 1].map(|end| origin + axes[0] * x[end] + axes[1] * z[end]);
                if layer.has_floor() {
                    layer.paint_floor(relief, frame, IRect::from_corners(a, b));
                }
                if layer.has_ceiling() {
                    layer.paint_ceiling(relief, frame, IRect::from_corners(a, b));
                }
            }
        }
    }

    /// A copy that names purposes by their keys, once it has passed every check.
    pub(super) fn checked(&self) -> Result<Self, MazeError> {
        for side in self.size.to_array() {
            check(format_args!("size"), side, 1.0..=LONGEST)?;
        }
        if self.layers.len() > MAX_LAYERS {
            let allowed = format!("at most {MAX_LAYERS}");
            return Err(
                MazeError::setting("the number of layers", self.layers.len(), allowed).past_limit(),
            );
        }
        self.layers.iter().try_for_each(Layer::check)?;
        if !self.can_be_crossed() {
            let allowed = "such that a body can cross the room: add `steps`, or a `bridge`";
            return Err(MazeError::setting(
                "its floor",
                "cut in parts or blocked",
                allowed,
            ));
        }
        let purposes = self
            .purposes
            .iter()
            .map(|(name, &weight)| (key(name), weight));
        Ok(Self {
            purposes: purposes.collect(),
            ..self.clone()
        })
    }

    pub(super) fn purposes(&self) -> impl Iterator<Item = &String> {
        self.purposes.keys()
    }

    /// Whether a body a metre wide gets to most of the places that it can stand on, in a room of the
    /// least size, and those are a fair part of the room.
    fn can_be_crossed(&self) -> bool {
        let area = IRect::from_corners(
            IVec2::ZERO,
            self.size
                .clamp(Vec2::splat(3.0), Vec2::splat(30.0))
                .ceil()
                .as_ivec2()
                * 2,
        );
        let (mut relief, mut members) = (Relief::flat(area, 0.5), BitGrid::new(area.max));
        let (mut inner, mut free) = (members.clone(), members.clone());
        members.fill(area, true);
        inner.fill(area.inflate(-1), true);
        let frame = Frame {
            area,
            ahead: Direction::South,
            inner: &inner,
            members: &members,
            may_rise: true,
        };
        self.paint(&mut relief, &frame);
        for at in squares(IRect::from_corners(IVec2::ZERO, area.max - 1)) {
            let under =
                [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)].map(|(x, z)| relief.get(at + ivec2(x, z)));
            let holds = |[a, b]: &[Column; 2]| {
                a.is_walkable(1000) && i32::from(a.floor).abs_diff(b.floor.into()) <= STEP as u32
            };
            free.fill(
                IRect::from_corners(at, at + 1),
                under.array_windows().all(holds),
            );
        }
        let (all, mut largest) = (free.count(), 0);
        while let Some(first) = { free.iter(area).next() } {
            let region = free.region(first);
            largest = largest.max(region.count());
            free.remove(&region);
        }
        5 * largest >= 3 * all && 6 * largest >= area.max.element_product() as u32
    }
}
