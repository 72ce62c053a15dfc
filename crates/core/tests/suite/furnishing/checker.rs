//! Moves an upright cylinder through a level's colliders. It sees nothing but the pieces.
//!
//! The body goes from node to node of a lattice on each floor, and straight up the middle of ramps.
//! Doors are open, since the order of the keys is proved elsewhere.

use std::ops::Range;

use bevy_math::{Vec2, Vec3, Vec3Swizzles};
use bevy_maze_core::{
    geometry::{Piece, Role, Shape},
    prelude::{Cell, MazeLayout},
};

use super::solids::{Solid, opens};

/// The distance between nodes, in metres. Any gap that is 0.1 m wider than the body has one.
const STEP: f32 = 0.09;

/// How far a hand reaches beyond the body, in metres.
const ARM: f32 = 0.7;

/// How far from a wall a body stands at a spawn point on it, in metres.
const WALL_GAP: f32 = 0.15;

/// A bit for each node. The rows of all floors follow each other, with an empty one between floors.
#[derive(Clone)]
struct Lattice {
    origin: Vec2,
    words_per_row: usize,
    rows_per_floor: usize,
    words: Vec<u64>,
}

/// A row, and a place in it.
type Node = (usize, usize);

impl Lattice {
    /// The nodes along one axis from `low` to `high`.
    fn between(&self, axis: usize, low: f32, high: f32) -> Range<usize> {
        let after = |metres: f32| ((metres - self.origin[axis]) / STEP + 1.0) as usize;
        after(low - 1e-4)..after(high + 1e-4)
    }

    fn place(&self, axis: usize, node: usize) -> f32 {
        self.origin[axis] + node as f32 * STEP
    }

    fn get(&self, (row, x): Node) -> bool {
        self.words[row * self.words_per_row + x / 64] >> (x % 64) & 1 == 1
    }

    fn set(&mut self, row: usize, span: Range<usize>, value: bool) {
        let mut x = span.start;
        while x < span.end {
            let count = (span.end - x).min(64 - x % 64);
            let mask = u64::MAX >> (64 - count) << (x % 64);
            let word = &mut self.words[row * self.words_per_row + x / 64];
            *word = if value { *word | mask } else { *word & !mask };
            x += count;
        }
    }

    /// The first node of a span that has a value, or the span's end.
    fn find(&self, row: usize, span: Range<usize>, value: bool) -> usize {
        let (mut x, flip) = (span.start, if value { 0 } else { u64::MAX });
        while x < span.end {
            match (self.words[row * self.words_per_row + x / 64] ^ flip) >> (x % 64) {
                0 => x += 64 - x % 64,
                rest => return span.end.min(x + rest.trailing_zeros() as usize),
            }
        }
        span.end
    }

    /// The set nodes on both sides of one. Every row begins and ends with a clear one.
    fn span(&self, (row, x): Node) -> Range<usize> {
        let mut last = x;
        let start = loop {
            match !self.words[row * self.words_per_row + last / 64] << (63 - last % 64) {
                0 => last -= last % 64 + 1,
                rest => break last + 1 - rest.leading_zeros() as usize,
            }
        };
        start..self.find(row, x..64 * self.words_per_row, false)
    }

    /// Clears all that is joined to a node.
    fn drain(&mut self, from: Node) {
        let mut stack = vec![from];
        while let Some(node @ (row, _)) = stack.pop() {
            if !self.get(node) {
                continue;
            }
            let span = self.span(node);
            self.set(row, span.clone(), false);
            for row in [row - 1, row + 1] {
                let mut x = self.find(row, span.clone(), true);
                while x < span.end {
                    stack.push((row, x));
                    x = self.find(row, self.find(row, x..span.end, false)..span.end, true);
                }
            }
        }
    }

    /// Sets or clears the nodes within `radius` of a box.
    fn paint(&mut self, floor: usize, solid: &Solid, radius: f32, value: bool) {
        let (center, right) = (solid.center.xz(), solid.right);
        let half = Vec2::new(solid.extent(Vec2::X), solid.extent(Vec2::Y));
        let is_straight = (right.x * right.y).abs() < 1e-6;
        let [u, v] = [right * solid.half.x, right.perp() * solid.half.z];
        let corners = [u + v, v - u, -u - v, u - v];
        let outwards = [right.perp(), -right, -right.perp(), right];
        let chord = |off: f32| (radius * radius - off * off).max(0.0).sqrt();
        for row in self.between(1, center.y - half.y - radius, center.y + half.y + radius) {
            let z = self.place(1, row) - center.y;
            let (mut low, mut high) = (f32::MAX, f32::MIN);
            if is_straight {
                high = half.x + chord((z.abs() - half.y).max(0.0));
                low = -high;
            } else {
                // The outline is an arc about each corner, and each side moved outwards.
                for (index, corner) in corners.into_iter().enumerate() {
                    if (z - corner.y).abs() <= radius {
                        let chord = chord(z - corner.y);
                        (low, high) = (low.min(corner.x - chord), high.max(corner.x + chord));
                    }
                    let from = corner + outwards[index] * radius;
                    let side = corners[(index + 1) % 4] - corner;
                    let share = (z - from.y) / side.y;
                    if (0.0..=1.0).contains(&share) {
                        let x = from.x + side.x * share;
                        (low, high) = (low.min(x), high.max(x));
                    }
                }
            }
            let span = self.between(0, center.x + low, center.x + high);
            self.set(floor * self.rows_per_floor + row, span, value);
        }
    }
}

/// Where a body gets to from the entrance.
pub struct Walk<'a> {
    pieces: &'a [Piece],
    layout: MazeLayout,
    solids: Vec<Solid>,
    free: Lattice,
    unreached: Lattice,
}

impl<'a> Walk<'a> {
    pub fn new(pieces: &'a [Piece], layout: MazeLayout) -> Self {
        let standing = pieces.iter().filter(|piece| !opens(piece));
        let solids = Vec::from_iter(standing.flat_map(Solid::of_piece));
        // If two neighbours are this far from a box, the line between them is a radius from it.
        let radius = layout.body_radius.hypot(STEP / 2.0);
        let (mut min, mut max) = (Vec3::MAX, Vec3::MIN);
        for it in &solids {
            let half = Vec3::new(it.extent(Vec2::X), it.half.y, it.extent(Vec2::Y));
            (min, max) = (min.min(it.center - half), max.max(it.center + half));
        }
        let margin = radius + ARM + layout.cell_size;
        let nodes = ((max - min).xz() + 2.0 * margin) / STEP;
        let floors = (max.y / layout.floor_height).round() as usize;
        let (words_per_row, rows_per_floor) = (nodes.x as usize / 64 + 1, nodes.y as usize);
        let mut free = Lattice {
            origin: min.xz() - margin,
            words_per_row,
            rows_per_floor,
            words: vec![0; words_per_row * rows_per_floor * floors],
        };
        let ramps = pieces.iter().filter_map(|piece| match piece.shape {
            Shape::Ramp(size) => Some((piece.transform, size)),
            _ => None,
        });
        // On its own floor a ramp is in the way from every side but its foot.
        let bulk = Vec::from_iter(ramps.clone().map(|(pose, size)| {
            let center = Vec3::new(0.0, size.y, -size.z - radius) / 2.0;
            Solid::new(pose, center, size - Vec3::new(0.0, 0.1, radius))
        }));
        for floor in 0..floors {
            let ground = floor as f32 * layout.floor_height;
            for it in solids.iter().filter(|it| (it.top() - ground).abs() < 0.01) {
                free.paint(floor, it, 0.0, true);
            }
            let all = solids.iter().chain(&bulk);
            for it in all.filter(|it| it.is_level_with(ground, layout.body_height)) {
                free.paint(floor, it, radius, false);
            }
        }
        let mut walk = Self {
            pieces,
            layout,
            solids,
            unreached: free.clone(),
            free,
        };
        let climb = |(pose, size): (_, Vec3)| {
            let ends = [Vec3::Z * STEP, Vec3::new(0.0, size.y, -size.z - STEP)];
            let [foot, top]: [Vec3; 2] = ends.map(|end| pose * end);
            (walk.can_climb(foot, top, size)).then(|| [foot, top].map(|it| walk.nearest(it)))
        };
        let mut climbs = Vec::from_iter(ramps.filter_map(climb));
        let is_start = |it: &&Piece| matches!(it.role, Role::Entrance(_));
        let start = pieces.iter().find(is_start).unwrap().transform.translation;
        let mut next = vec![walk.nearest(start)];
        while let Some(node) = next.pop() {
            walk.unreached.drain(node);
            let taken = climbs.extract_if(.., |ends| ends.iter().any(|&it| walk.has(it)));
            next.extend(taken.flatten());
        }
        walk
    }

    fn has(&self, node: Node) -> bool {
        self.free.get(node) && !self.unreached.get(node)
    }

    fn first_row(&self, point: Vec3) -> usize {
        ((point.y + 0.01) / self.layout.floor_height) as usize * self.free.rows_per_floor
    }

    fn nearest(&self, point: Vec3) -> Node {
        let node = ((point.xz() - self.free.origin) / STEP).round();
        (self.first_row(point) + node.y as usize, node.x as usize)
    }

    /// The body rests on a ramp with its rim. It is a step wider, to cover the way to the nodes.
    fn can_climb(&self, foot: Vec3, top: Vec3, ramp: Vec3) -> bool {
        let (radius, run) = (self.layout.body_radius + STEP, ramp.z + 2.0 * STEP);
        let is_near = |it: &&Solid| it.distance(foot.midpoint(top)) < run / 2.0 + radius;
        let near = Vec::from_iter(self.solids.iter().filter(is_near));
        let count = (run / STEP).ceil();
        (0..=count as u32).all(|nth| {
            let share = nth as f32 / count;
            let risen = ((share * run - STEP + radius) / ramp.z).min(1.0) * ramp.y;
            let feet = foot.lerp(top, share).with_y(foot.y + risen);
            !(near.iter()).any(|it| it.touches(feet, radius, self.layout.body_height))
        })
    }

    /// Whether the body's middle gets within `range` of a point, while it is in `cell` if given.
    pub fn nears(&self, point: Vec3, range: f32, cell: Option<Cell>) -> bool {
        let (free, first) = (&self.free, self.first_row(point));
        let [xs, rows] = [0, 1].map(|axis| {
            let at = point.xz()[axis];
            free.between(axis, at - range, at + range)
        });
        let is_near = |(row, x)| {
            let place = Vec2::new(free.place(0, x), free.place(1, row));
            let own = (place / self.layout.cell_size).floor().as_ivec2();
            place.distance(point.xz()) <= range
                && cell.is_none_or(|it| (it.col, it.row) == own.into())
        };
        let mut nodes = rows.flat_map(|row| xs.clone().map(move |x| (row, x)));
        nodes.any(|(row, x)| self.has((first + row, x)) && is_near((row, x)))
    }

    fn stands_at(&self, feet: Vec3) -> bool {
        let (radius, height) = (self.layout.body_radius, self.layout.body_height);
        self.nears(feet, STEP, None)
            && !(self.solids.iter()).any(|it| it.touches(feet, radius, height))
    }

    /// The keys, levers, spawn points and exits that the body does not get to.
    pub fn missed(&self) -> impl Iterator<Item = &'a Role> {
        let radius = self.layout.body_radius;
        let is_missed = move |piece: &&Piece| {
            let (at, ahead) = (piece.transform.translation, *piece.transform.forward());
            let in_cell = (at.xz() / self.layout.cell_size).fract();
            let is_on_wall = |share: f32| {
                let from_middle = (share - 0.5).abs() * self.layout.cell_size;
                let face = (self.layout.cell_size - self.layout.wall_thickness) / 2.0;
                (from_middle - face).abs() < 0.001
            };
            !match &piece.role {
                Role::Key(it) => self.nears(at, radius + ARM, Some(it.cell)),
                Role::Lever(it) => self.nears(at, radius + ARM, Some(it.cell)),
                Role::SpawnPoint(_) if is_on_wall(in_cell.x) || is_on_wall(in_cell.y) => {
                    self.stands_at(at + ahead / ahead.abs().max_element() * (radius + WALL_GAP))
                }
                Role::SpawnPoint(_) | Role::Entrance(_) | Role::Exit(_) => self.stands_at(at),
                _ => true,
            }
        };
        self.pieces.iter().filter(is_missed).map(|it| &it.role)
    }
}
