//! Walks an upright cylinder over a level's colliders, with heights. It sees nothing but the pieces.
//!
//! Each node of a lattice has the floor and the ceiling that a vertical line meets there. The body
//! stands where all the floor under it is within a step of its feet, so it never jumps or falls, and
//! can go back wherever it came from. Doors are open.

use bevy_math::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2};
use bevy_maze_core::{
    geometry::{Piece, Role, Shape, TerrainPart},
    prelude::MazeLayout,
};

use crate::furnishing::solids::{Solid, opens};

/// The distance between nodes, in metres.
const PITCH: f32 = 0.14;

/// The highest step. Over the body's radius it is also a slope of about 35°.
const STEP: f32 = 0.26;

/// What begins lower than this above a storey is floor, and what begins higher is ceiling.
const WAIST: f32 = 1.3;

/// How far a hand reaches beyond the body, in metres.
const ARM: f32 = 0.8;

pub struct Ground {
    layout: MazeLayout,
    size: IVec2,
    /// The floor and the ceiling of each node of each storey.
    nodes: Vec<[f32; 2]>,
}

impl Ground {
    pub fn new<'a>(pieces: impl Iterator<Item = &'a Piece> + Clone, layout: MazeLayout) -> Self {
        let slabs = pieces.clone().filter_map(|it| match it.role {
            Role::Floor(slab) => Some(slab.max),
            Role::Wall(wall) => Some(wall.max),
            _ => None,
        });
        let [cols, rows, floors] = slabs.fold([0; 3], |[a, b, c], it| {
            [a.max(it.col), b.max(it.row), c.max(it.floor)]
        });
        let size = ((ivec2(cols, rows) + 2).as_vec2() * layout.cell_size / PITCH).as_ivec2();
        let nodes = vec![[f32::MIN, f32::MAX]; (size.element_product() * (floors + 1)) as usize];
        let mut ground = Self {
            layout,
            size,
            nodes,
        };
        for piece in pieces.filter(|it| !opens(it)) {
            let pose = piece.transform;
            match &piece.shape {
                Shape::Mesh(mesh) if matches!(piece.role, Role::Terrain(it) if it.part == TerrainPart::Model) =>
                {
                    (mesh.corners()).for_each(|it| {
                        ground.add_points(it.map(|it| pose * it), pose.translation.y)
                    });
                }
                Shape::Mesh(mesh) => (mesh.corners())
                    .for_each(|it| ground.add_triangle(it.map(|it| pose * it), pose.translation.y)),
                // The body takes a ramp from end to end, and nothing may stand on one.
                &Shape::Ramp(size) => ground.add_box(&Solid::new(
                    pose,
                    Vec3::new(0.0, size.y, -size.z) / 2.0,
                    size + Vec3::Y,
                )),
                _ => Solid::of_piece(piece)
                    .iter()
                    .for_each(|it| ground.add_box(it)),
            }
        }
        ground
    }

    fn floors(&self) -> i32 {
        self.nodes.len() as i32 / self.size.element_product()
    }

    fn index(&self, floor: i32, node: IVec2) -> usize {
        let node = node.clamp(IVec2::ZERO, self.size - 1);
        ((floor * self.size.y + node.y) * self.size.x + node.x) as usize
    }

    fn storey(&self, y: f32) -> i32 {
        (((y + 0.3) / self.layout.floor_height) as i32).clamp(0, self.floors() - 1)
    }

    /// No node lies on a line between cells or subcells.
    fn place(node: IVec2) -> Vec2 {
        node.as_vec2() * PITCH + 0.0137
    }

    fn nearest(point: Vec2) -> IVec2 {
        (point / PITCH).round().as_ivec2()
    }

    fn each_node(
        &mut self,
        floor: i32,
        [min, max]: [Vec2; 2],
        mut visit: impl FnMut(Vec2, &mut [f32; 2]),
    ) {
        let (min, max) = (
            Self::nearest(min).max(IVec2::ZERO),
            Self::nearest(max).min(self.size - 1),
        );
        for z in min.y..=max.y {
            for x in min.x..=max.x {
                let index = self.index(floor, ivec2(x, z));
                visit(Self::place(ivec2(x, z)), &mut self.nodes[index]);
            }
        }
    }

    fn add_box(&mut self, solid: &Solid) {
        let half = Vec2::new(solid.extent(Vec2::X), solid.extent(Vec2::Y));
        let is_straight = (solid.right.x * solid.right.y).abs() < 1e-6;
        // Nothing may slip between two nodes.
        let margin = (PITCH * 0.75 - solid.half.xz().min_element()).max(0.0);
        for floor in 0..self.floors() {
            let level = floor as f32 * self.layout.floor_height;
            let is_floor = solid.bottom() < level + WAIST;
            if floor > 0 && solid.top() < level - 0.01
                || solid.bottom() > level + 2.0 * self.layout.floor_height
            {
                continue;
            }
            let corners = [-1.0, 1.0].map(|it| solid.center.xz() + it * (half + margin));
            self.each_node(floor, corners, |at, node| {
                let is_inside = match is_straight {
                    true => (at - solid.center.xz()).abs().cmple(half + margin).all(),
                    false => solid.distance(at.extend(0.0).xzy()) <= margin,
                };
                match (is_inside, is_floor) {
                    (true, true) => node[0] = node[0].max(solid.top()),
                    (true, false) => node[1] = node[1].min(solid.bottom()),
                    _ => {}
                }
            });
        }
    }

    fn add_triangle(&mut self, [a, b, c]: [Vec3; 3], level: f32) {
        let area = (c - a).xz().perp_dot((b - a).xz());
        // A fold in a ceiling may face up.
        let is_floor = area > 0.0 && !(self.layout.roof && a.min(b).min(c).y > level + 2.2);
        let corners = [a.min(b).min(c).xz(), a.max(b).max(c).xz()];
        self.each_node(self.storey(level), corners, |at, node| {
            let share = |from: Vec3, to: Vec3| (to.xz() - at).perp_dot(from.xz() - at) / area;
            let shares = Vec3::new(share(b, c), share(c, a), share(a, b));
            if shares.cmpge(Vec3::splat(-1e-4)).all() {
                let y = shares.dot(Vec3::new(a.y, b.y, c.y));
                match is_floor {
                    true => node[0] = node[0].max(y),
                    false => node[1] = node[1].min(y),
                }
            }
        });
    }

    /// A model's triangle may be upright, or face either way, so points all over it are added.
    fn add_points(&mut self, corners: [Vec3; 3], level: f32) {
        let side = |at: usize| corners[at].distance(corners[(at + 1) % 3]);
        let first = (0..3).min_by(|&a, &b| side(a).total_cmp(&side(b))).unwrap();
        let ([a, b, c], floor) = (
            [0, 1, 2].map(|it| corners[(first + it) % 3]),
            self.storey(level),
        );
        let shares = |length: f32| {
            let count = (length / (0.6 * PITCH)).ceil().max(1.0);
            (0..=count as u32).map(move |it| it as f32 / count)
        };
        for along in shares(c.distance(a).max(c.distance(b))) {
            let (from, to) = (c.lerp(a, along), c.lerp(b, along));
            for point in shares(from.distance(to)).map(|it| from.lerp(to, it)) {
                let index = self.index(floor, Self::nearest(point.xz()));
                let [low, high] = &mut self.nodes[index];
                match point.y < level + WAIST {
                    true => *low = low.max(point.y),
                    false => *high = high.min(point.y),
                }
            }
        }
    }

    /// The floor and the ceiling at the node that is nearest to a point.
    pub fn at(&self, point: Vec3) -> [f32; 2] {
        self.nodes[self.index(self.storey(point.y), Self::nearest(point.xz()))]
    }

    /// The offsets of the nodes under a body.
    fn disc(&self, radius: f32) -> Vec<isize> {
        let reach = (radius / PITCH) as i32;
        let square = (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| ivec2(x, z)));
        let inside = square.filter(|it| it.as_vec2().length() * PITCH <= radius);
        inside
            .map(|it| (it.y * self.size.x + it.x) as isize)
            .collect()
    }

    fn holds(&self, index: usize, disc: &[isize], step: f32) -> bool {
        let feet = self.nodes[index][0];
        let fits =
            |it: &[f32; 2]| (it[0] - feet).abs() <= step && it[1] >= feet + self.layout.body_height;
        feet > f32::MIN
            && (disc.iter()).all(|&it| {
                self.nodes
                    .get(index.wrapping_add_signed(it))
                    .is_some_and(fits)
            })
    }

    /// A wide body spans several steps.
    fn step(&self) -> f32 {
        STEP * (self.layout.body_radius / 0.35).max(1.0)
    }

    /// Whether a body that is a little thinner than the layout's stands at a point.
    pub fn stands(&self, point: Vec3) -> bool {
        let index = self.index(self.storey(point.y), Self::nearest(point.xz()));
        self.holds(
            index,
            &self.disc(self.layout.body_radius - PITCH / 2.0),
            self.step() + 0.04,
        )
    }

    /// The keys, levers, spawn points and exits that the body does not get to from the entrance.
    pub fn missed<'a>(&self, pieces: &'a [Piece]) -> Vec<&'a Role> {
        let (radius, width) = (self.layout.body_radius, self.size.x as isize);
        let index = |it: Vec3| self.index(self.storey(it.y), Self::nearest(it.xz()));
        let ends = |it: &Piece| match it.shape {
            Shape::Ramp(size) => Some(
                [
                    Vec3::Z * (radius + 0.4),
                    Vec3::new(0.0, size.y, -size.z - radius - 0.4),
                ]
                .map(|end| index(it.transform * end)),
            ),
            _ => None,
        };
        let mut ramps = Vec::from_iter(pieces.iter().filter_map(ends));
        let start = pieces
            .iter()
            .find(|it| matches!(it.role, Role::Entrance(_)))
            .unwrap();
        let (disc, step) = (self.disc(radius + PITCH / 2.0), self.step());
        // `None` until it is tried.
        let (mut reached, mut next) = (
            vec![None; self.nodes.len()],
            vec![index(start.transform.translation)],
        );
        while !next.is_empty() {
            while let Some(node) = next.pop() {
                if reached[node].is_none() && *reached[node].insert(self.holds(node, &disc, step)) {
                    let around = [1, -1, width, -width].map(|it| node.wrapping_add_signed(it));
                    let is_step =
                        |&it: &usize| (self.nodes[it][0] - self.nodes[node][0]).abs() <= STEP;
                    next.extend(
                        around
                            .into_iter()
                            .filter(|&it| reached[it].is_none())
                            .filter(is_step),
                    );
                }
            }
            let taken =
                ramps.extract_if(.., |ends| ends.iter().any(|&it| reached[it] == Some(true)));
            next.extend(taken.flatten());
        }
        // Within a range, and with the feet between two heights under the point.
        let nears = |point: Vec3, range: f32, [least, most]: [f32; 2]| {
            let around = self
                .disc(range)
                .into_iter()
                .map(|it| index(point).wrapping_add_signed(it));
            let mut found = around.filter(|&it| reached.get(it) == Some(&Some(true)));
            found.any(|it| (least..=most).contains(&(point.y - self.nodes[it][0])))
        };
        let is_missed = |piece: &&Piece| {
            let at = piece.transform.translation;
            !match &piece.role {
                Role::Key(_) | Role::Lever(_) => nears(at, radius + ARM, [-STEP, 1.7]),
                Role::SpawnPoint(it) if it.pose.is_some() => {
                    nears(at, 1.5 * radius + ARM, [-0.4, 0.4])
                }
                Role::SpawnPoint(_) | Role::Exit(_) => nears(at, 2.0 * PITCH, [-0.1, 0.1]),
                _ => true,
            }
        };
        pieces.iter().filter(is_missed).map(|it| &it.role).collect()
    }
}
