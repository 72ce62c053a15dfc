//! Where things can stand on terrain. Rectangles are in X and Z, in metres.

use bevy_math::{IRect, Rect, Vec2, Vec3, Vec3Swizzles};

use super::{FloorKind, Heightfield, rectangles::squares, relief::Relief, rock::Rock};
use crate::{dungeon::SpawnPose, grid::Cell};

/// How far from rock a body stands at a spawn point on it, beyond its radius, in metres.
const ROCK_GAP: f32 = 0.35;

/// The greatest distance between two points at which rock is sampled, in metres.
const ROCK_PITCH: f32 = 0.8;

impl Heightfield {
    #[inline]
    fn cell_under(&self, point: Vec2, floor: i32) -> Cell {
        let at = (point / self.layout.cell_size).as_ivec2();
        Cell::new(at.x, at.y, floor)
    }

    /// The relief of the built room that a rectangle lies in, and its subcells.
    #[inline]
    fn subcells_under(&self, rect: Rect, floor: i32) -> Option<(&Relief, IRect)> {
        let relief = self.relief_at(self.cell_under(rect.center(), floor))?;
        let [min, max] =
            [rect.min + 0.001, rect.max - 0.001].map(|it| (it / relief.pitch).as_ivec2());
        Some((relief, IRect::from_corners(min, max.max(min) + 1)))
    }

    /// Points of a rectangle that include its middle and its corners, each with any rock that it is over.
    #[inline]
    fn rock_under(&self, rect: Rect, floor: i32) -> impl Iterator<Item = (Vec2, Option<&Rock>)> {
        let rect = rect.inflate(-0.001);
        let counts = (rect.size() / ROCK_PITCH).as_ivec2() + 1;
        let step = rect.size() / counts.as_vec2();
        let nodes = squares(IRect::from_corners(Default::default(), counts + 1));
        let points = [rect.center()]
            .into_iter()
            .chain(nodes.map(move |it| rect.min + step * it.as_vec2()));
        points.map(move |it| (it, self.rock(self.cell_under(it, floor))))
    }

    /// The lowest and the highest floor under a rectangle, from the level of its storey.
    pub(crate) fn floor_range(&self, rect: Rect, floor: i32) -> [f32; 2] {
        let widen = |[low, high]: [f32; 2], it: f32| [low.min(it), high.max(it)];
        let none = [f32::MAX, f32::MIN];
        match self.subcells_under(rect, floor) {
            Some((relief, area)) => (relief.within(area))
                .map(|it| f32::from(it.ground()) / 1000.0)
                .fold(none, widen),
            None => (self.rock_under(rect, floor))
                .map(|(at, rock)| rock.map_or(0.0, |it| it.channel(at, |it| it.floor)))
                .fold(none, widen),
        }
    }

    /// The lowest floor under a rectangle, if it is dry and varies by no more than `tolerance`.
    pub(crate) fn level_under(&self, rect: Rect, floor: i32, tolerance: f32) -> Option<f32> {
        let widen = |[low, high]: [f32; 2], height: f32, kind: FloorKind| {
            let [low, high] = [low.min(height), high.max(height)];
            (kind == FloorKind::Dry && high - low <= tolerance).then_some([low, high])
        };
        let none = [f32::MAX, f32::MIN];
        let range = match self.subcells_under(rect, floor) {
            Some((relief, area)) => (relief.within(area)).try_fold(none, |all, it| {
                widen(all, f32::from(it.floor) / 1000.0, it.kind())
            }),
            None => self
                .rock_under(rect, floor)
                .try_fold(none, |all, (at, rock)| {
                    let (height, kind) = rock.map_or((0.0, FloorKind::Dry), |it| it.ground(at));
                    widen(all, height, kind)
                }),
        };
        Some(range?[0])
    }

    /// Whether a box reaches up to a height without touching the ceiling. Under a plain ceiling it
    /// keeps a `gap`, for the beams.
    pub(crate) fn has_headroom(&self, rect: Rect, floor: i32, top: f32, gap: f32) -> bool {
        let spare = self.layout.headroom() + 0.0005 - top;
        // No ceiling is so low.
        if top < 0.75 * self.layout.body_height {
            return true;
        }
        match self.subcells_under(rect, floor) {
            Some((relief, area)) => relief.within(area).all(|it| match it.lowest_ceiling() {
                0 => gap <= spare,
                rise => 0.02 <= spare + rise as f32 / 1000.0,
            }),
            None => self.rock_under(rect, floor).all(|(at, rock)| match rock {
                Some(_) => {
                    self.distance_in(self.cell_under(at, floor), at.extend(top).xzy(), None) > 0.0
                }
                None => gap <= spare,
            }),
        }
    }

    /// The move that takes a rectangle out of a cave's walls, if a short one does.
    pub(crate) fn push_out(&self, rect: Rect, floor: i32) -> Option<Vec2> {
        let (mut moved, mut depth) = (Vec2::ZERO, f32::MAX);
        // The middles of a small one's sides are never much deeper than its corners.
        let count = if rect.size().max_element() > 1.2 {
            8
        } else {
            4
        };
        let outline = [
            (-1, -1),
            (1, -1),
            (-1, 1),
            (1, 1),
            (0, -1),
            (-1, 0),
            (1, 0),
            (0, 1),
        ]
        .map(|(x, z)| rect.center() + Vec2::new(x as f32, z as f32) * rect.half_size());
        for _ in 0..4 {
            let mut deepest = None;
            let mut least = 0.0;
            for at in outline[..count].iter().map(|&it| it + moved) {
                let rock = self.rock(self.cell_under(at, floor))?;
                let distance = rock.channel(at, |it| it.wall);
                if distance < least {
                    (deepest, least) = (Some((rock, at)), distance);
                }
            }
            let Some((rock, at)) = deepest else {
                return Some(moved);
            };
            moved += rock.wall_slope(at).try_normalize()? * (0.1 - least);
            // It is wedged, or the rock fills the cell.
            if -least > 0.8 * depth || moved.length() > 0.8 * self.layout.cell_size {
                break;
            }
            depth = -least;
        }
        None
    }

    /// Where a spawn point lies, and where a body stands at it. One on a wall moves out to the face
    /// of a cave's rock, or of a model's wall.
    pub(crate) fn spawn_place(&self, cell: Cell, pose: Option<SpawnPose>) -> [Vec3; 2] {
        let (floor, layout) = (cell.floor, &self.layout);
        let offsets = pose.map_or([Vec3::ZERO; 2], |it| {
            [it.place(layout).0, it.standing_offset(layout)]
        });
        let [mut at, mut standing] = offsets.map(|it| layout.cell_center(cell) + it);
        if at != standing && (self.is_rock(cell) || self.model_at(cell).is_some()) {
            let ahead = (standing - at).normalize_or_zero();
            let step = ahead * self.layout.cell_size / 64.0;
            let mut way = (0..64).map(|it| at + step * it as f32);
            at = way
                .find(|it| {
                    let cell = self.cell_under(it.xz(), floor);
                    match self.rock(cell) {
                        Some(rock) => rock.channel(it.xz(), |it| it.wall) >= 0.0,
                        None => {
                            self.model_at(cell).is_some() && self.floor_at(*it).kind.is_walkable()
                        }
                    }
                })
                .unwrap_or(at);
            standing =
                at + ahead / ahead.abs().max_element() * (self.layout.body_radius + ROCK_GAP);
        }
        [at, standing].map(|it| self.on_floor(it))
    }

    /// Where a lamp for a cell's wall hangs on a cave's rock or on a model, and the direction into that.
    /// Elsewhere it is `mount` itself.
    pub(crate) fn lamp_place(&self, cell: Cell, mount: (Vec3, Vec3)) -> Option<(Vec3, Vec3)> {
        let Some(rock) = self.rock(cell) else {
            return self
                .model_at(cell)
                .map_or(Some(mount), |it| it.mount(cell, mount.1));
        };
        let (at, out) = mount;
        let back = self.layout.corridor() * 0.75;
        let height = rock.sample((at - out * back / 2.0).xz()).floor;
        let start = (at - out * back).with_y(at.y + height.min(0.0) - 0.25);
        let mut way = (0..=64).map(|it| start + out * back * it as f32 / 64.0);
        // Where the rock ends, the lamp is on the bare wall.
        let found = way
            .clone()
            .find(|&it| self.distance(it) <= 0.0)
            .or(way.next_back())?;
        let inward = -self
            .rock_normal(found, cell.floor)
            .with_y(0.0)
            .normalize_or_zero();
        let is_clear =
            self.distance(start) > 0.2 && self.distance(found - out * 0.25 + Vec3::Y * 0.4) > 0.0;
        is_clear.then_some((
            found + out * 0.03,
            if inward.dot(out) > 0.5 { inward } else { out },
        ))
    }
}
