//! Shapes a cell's rock from its walls and those around it. Points are from the cell's centre.

use bevy_math::{IRect, IVec2, Vec2, Vec3Swizzles, Vec4};
use smallvec::SmallVec;

use super::{Rock, Sample, smooth_min};
use crate::{
    dungeon::{
        Dungeon,
        pose::step,
        terrain::{
            noise::{self, Patch, mix},
            rectangles::squares,
        },
    },
    grid::{Cell, Direction, Maze},
    layout::MazeLayout,
};

/// The least rock before a wall. It hides the corners that the mesh rounds off.
const LINING: f32 = 0.12;

/// How far the rock is above a slab that it meets, so that the two do not flicker.
const LIP: f32 = 0.01;

/// How far the floor rolls up and down, on the ground floor.
const ROLL: f32 = 0.28;

/// Whether the layout's body still passes once the walls and the ceiling are lined.
pub(crate) fn has_room_for_rock(layout: &MazeLayout) -> bool {
    let pitch = layout.cell_size / layout.subcells() as f32;
    pitch <= 0.8
        && layout.corridor() / 2.0 >= layout.body_radius + LINING + 0.25 + pitch / 4.0
        && layout.headroom() >= layout.body_height + 0.6
}

/// What each cell has that shapes the rock around it. The low bits are the sides that have a door.
#[derive(Clone)]
pub(crate) struct Landmarks(Vec<u8>);

const ROCK: u8 = 16;
const ROOM: u8 = 32;
const LEVER: u8 = 64;
/// The entrance or an exit.
const END: u8 = 128;

impl Landmarks {
    pub(crate) fn new(maze: &Maze, dungeon: &Dungeon, rock: &[Cell]) -> Self {
        let size = maze.size();
        let mut flags = vec![0; size.cell_count() * usize::from(!rock.is_empty())];
        let mut mark = |cell: Cell, flag: u8| {
            if !rock.is_empty() && size.contains(cell) {
                flags[size.index(cell)] |= flag;
            }
        };
        (rock.iter()).for_each(|&it| mark(it, ROCK | dungeon.room_at(it).map_or(0, |_| ROOM)));
        dungeon.levers().iter().for_each(|it| mark(it.cell, LEVER));
        (maze.exits().iter().chain([&maze.entrance()])).for_each(|&it| mark(it, END));
        for door in dungeon.doors() {
            mark(door.between[0], door.facing().bit() % ROCK);
            mark(door.between[1], door.facing().opposite().bit() % ROCK);
        }
        Self(flags)
    }
}

/// All that decides the rock of any cell.
#[derive(Clone, Copy)]
pub(crate) struct Cave<'a> {
    pub(crate) maze: &'a Maze,
    pub(crate) layout: &'a MazeLayout,
    pub(crate) landmarks: &'a Landmarks,
    pub(crate) seed: u32,
}

/// A corner of a cell. The four cells around it agree on it, so their rock joins up.
struct Post {
    at: Vec2,
    has_wall: bool,
    /// Whether the floor is at the storey's level, whether the ceiling is a plain room's, whether
    /// the bare walls show, and how much of a chamber it is.
    weights: Vec4,
}

/// Up to four segments, one in each lane.
struct Spine {
    middles: [Vec4; 2],
    halves: [Vec4; 2],
    normals: [Vec4; 2],
}

impl Spine {
    fn new(segments: impl Iterator<Item = [Vec2; 2]>) -> Self {
        let (halves, normals) = ([Vec4::ZERO; 2], [Vec4::ZERO; 2]);
        let mut spine = Self {
            middles: [Vec4::splat(1e4); 2],
            halves,
            normals,
        };
        for (lane, [from, to]) in (0..4).zip(segments) {
            let normal = (to - from).perp() / ((to - from).abs().element_sum() + 1e-6);
            for axis in 0..2 {
                spine.middles[axis][lane] = from.midpoint(to)[axis];
                spine.halves[axis][lane] = (to - from)[axis].abs() / 2.0;
                spine.normals[axis][lane] = normal[axis];
            }
        }
        spine
    }

    /// The distance in which a square just touches it: half of the square's side.
    #[inline(always)]
    fn distance(&self, point: Vec2) -> f32 {
        let (x, z) = (point.x - self.middles[0], point.y - self.middles[1]);
        let aside = (x * self.normals[0] + z * self.normals[1]).abs();
        (x.abs() - self.halves[0])
            .max(z.abs() - self.halves[1])
            .max(aside)
            .min_element()
    }
}

impl Cave<'_> {
    #[inline]
    fn has(&self, cell: Cell, flag: u8) -> bool {
        let size = self.maze.size();
        size.contains(cell) && self.landmarks.0[size.index(cell)] & flag != 0
    }

    fn is_tunnel(&self, cell: Cell) -> bool {
        self.has(cell, ROCK) && !self.has(cell, ROOM)
    }

    /// A window is an opening too.
    fn is_open(&self, cell: Cell, side: Direction) -> bool {
        self.maze.is_open(cell, side) || self.has(cell, side.bit())
    }

    /// The post at the end of a side, to its right.
    fn post(&self, cell: Cell, side: Direction) -> Post {
        let mut post = Post {
            at: (step(side) + step(side.right())).as_vec2() * self.layout.cell_size / 2.0,
            has_wall: false,
            weights: Vec4::ZERO,
        };
        let (mut cell, mut side, mut has_tunnel) = (cell, side, false);
        for _ in 0..4 {
            let next = cell.neighbor(side);
            let [here, there] = [self.has(cell, ROCK), self.has(next, ROCK)];
            let has_door = (here || there) && self.has(cell, side.bit());
            let is_open = self.maze.is_open(cell, side);
            let is_bare = here != there && (is_open || has_door) || here && self.has(cell, LEVER);
            let is_end = here && self.has(cell, END);
            let flags = [
                has_door || is_bare || is_end,
                has_door || is_bare,
                is_bare,
                false,
            ];
            post.weights = post.weights.max(flags.map(f32::from).into());
            post.has_wall |= has_door || !is_open;
            has_tunnel |= self.is_tunnel(cell);
            (cell, side) = (next, side.right());
        }
        post.weights.w = match (post.has_wall, has_tunnel) {
            (false, _) => 1.0,
            (true, false) => 0.45,
            (true, true) => 0.0,
        };
        post
    }

    /// The segments that a body of half the width `reach` follows through a cell. They meet those
    /// of its neighbours at posts that no wall touches, and in the sides that have none.
    fn spine(&self, cell: Cell, posts: &[Post; 4], reach: f32, is_clearing: bool) -> Spine {
        let play = (self.layout.corridor() / 2.0 - reach - 0.2).max(0.0);
        let free = posts.iter().filter(|it| !it.has_wall).map(|it| it.at);
        let (mut points, mut has_gap) = (SmallVec::<[Vec2; 4]>::from_iter(free), is_clearing);
        for (at, side) in Direction::HORIZONTAL.into_iter().enumerate() {
            let (next, ends) = (cell.neighbor(side), [&posts[at], &posts[(at + 3) % 4]]);
            if self.is_open(cell, side) && ends.iter().all(|it| it.has_wall) {
                let winds = self.is_tunnel(cell)
                    && self.is_tunnel(next)
                    && ends[0].weights.y + ends[1].weights.y == 0.0;
                let roll = noise::hash(self.seed, cell.col + next.col, cell.row + next.row);
                let aside = (1.6 * roll).clamp(-1.0, 1.0) * play * f32::from(winds);
                points.push(
                    ends[0].at.midpoint(ends[1].at) + step(side.right()).abs().as_vec2() * aside,
                );
                has_gap = true;
            }
        }
        let middle = points.iter().sum::<Vec2>() / points.len().max(1) as f32;
        let hub = match has_gap {
            true => middle.max(Vec2::splat(-play)).min(Vec2::splat(play)) * f32::from(!is_clearing),
            false => middle,
        };
        Spine::new(points.into_iter().map(|it| [hub, it]))
    }

    pub(crate) fn rock(&self, cell: Cell, is_clearing: bool) -> Rock {
        let (layout, sides) = (self.layout, Direction::HORIZONTAL);
        let (size, across, half) = (layout.cell_size, layout.subcells(), layout.corridor() / 2.0);
        let (center, pitch) = (layout.cell_center(cell).xz(), size / across as f32);
        let posts = sides.map(|side| self.post(cell, side));
        let closed = sides.into_iter().filter(|&it| !self.is_open(cell, it));
        let walls = SmallVec::<[Vec2; 4]>::from_iter(closed.map(|it| step(it).as_vec2()));
        // Furnishing keeps wider walkways than a tunnel needs.
        let is_room = self.has(cell, ROOM);
        let reach = layout.body_radius.max(0.5) + 0.35 + 0.2 * f32::from(is_room);
        let spine = self.spine(cell, &posts, reach, is_clearing);
        // Two walls that meet become one arc about the opposite post, or in a chamber nearly a chord.
        let bend = match walls[..] {
            [a, b] if a.dot(b) == 0.0 => Some(-(a + b) * size / 2.0),
            _ => None,
        };

        let (headroom, least) = (layout.headroom(), layout.body_height + 0.65);
        let is_top = cell.floor == self.maze.size().last().floor;
        let spare = if is_top {
            ROLL
        } else {
            (headroom - least).max(0.0)
        };
        let roll = (ROLL * size.min(3.0) / 3.0).min(spare);
        let [fine, coarse] = [(1, 1.6), (2, 1.75 * size.max(3.0))]
            .map(|(salt, period)| Patch::new(self.seed ^ salt << 20, center, 0.72 * size, period));
        // A lane for each side and each post. What has no wall lies far away.
        let lanes = |of: &dyn Fn(usize) -> f32| Vec4::from([0, 1, 2, 3].map(of));
        let far_sides = lanes(&|at| {
            if walls.contains(&step(sides[at]).as_vec2()) {
                half
            } else {
                1e4
            }
        });
        let far_posts = lanes(&|at| if posts[at].has_wall { 0.0 } else { 1e8 });
        let [post_x, post_z] = [0, 1].map(|axis| lanes(&|at| posts[at].at[axis]));
        let sample = |node: IVec2| {
            let share = node.as_vec2() * (1.0 / across as f32);
            let (at, place) = ((share - 0.5) * size, center + (share - 0.5) * size);
            let north = posts[3].weights.lerp(posts[0].weights, share.x);
            let weights = north.lerp(posts[2].weights.lerp(posts[1].weights, share.x), share.y);
            let steps = ((weights - Vec4::new(0.15, 0.15, 0.7, 0.0))
                * Vec4::new(1.82, 1.82, 3.34, 0.0))
            .clamp(Vec4::ZERO, Vec4::ONE);
            let [is_level, is_built, flare, _] = (steps * steps * (3.0 - 2.0 * steps)).to_array();
            let chamber = weights.w;

            let to_walls = far_sides - Vec4::new(-at.y, at.x, at.y, -at.x);
            let gap = |offset: Vec4| (offset.abs() - layout.wall_thickness / 2.0).max(Vec4::ZERO);
            let (x, z) = (gap(at.x - post_x), gap(at.y - post_z));
            let to_post = (x * x + z * z + far_posts).min_element().sqrt();
            let bare = to_walls.min_element().min(to_post).min(size / 2.0 + half);
            let rounded = bend.map_or(bare, |post| {
                let (round, straight) = ((at - post).length(), (at - post).abs().element_sum());
                bare.min(size / 2.0 + half - mix(round, straight, 0.5 * f32::from(is_room)))
            });
            let (detail, broad) = (fine.at(place).x, coarse.at(place));
            let lumps = (0.5 + 0.7 * broad.x + 0.3 * detail).clamp(0.0, 1.0);
            let lining = LINING + lumps * half * mix(0.65, 1.1, chamber);
            let clearing = if is_clearing {
                half - at.length()
            } else {
                -size
            };
            let kept = clearing.max(reach - spine.distance(at));
            let wall = (bare - LINING).min(-smooth_min(lining - rounded, -kept, 0.4));

            // Level ground holds furniture, and slopes join its levels.
            let rolling = (2.2 * broad.y).clamp(-1.0, 1.0) * roll;
            let floor = if cell.floor == 0 {
                rolling
            } else {
                LIP + (rolling + roll) / 2.0
            };
            let floor = mix(floor, LIP, is_level);
            let ceiling = floor + least + 0.12 * (1.0 + detail) + chamber * (2.0 + 1.1 * broad.z);
            let most =
                headroom - LIP - (0.12 * (1.0 + detail)).min((headroom - floor - least).max(0.0));
            let ceiling = if is_top {
                ceiling.min(headroom + 3.5)
            } else {
                ceiling.min(most)
            };
            Sample {
                floor,
                ceiling: mix(ceiling, headroom - LIP, is_built),
                wall: mix(wall, bare + 0.4, flare),
                recess: (bare - LINING - wall).min(0.8) * (1.0 - flare),
                wild: 1.0 - is_built,
            }
        };
        Rock {
            corner: center - size / 2.0,
            samples: squares(IRect::new(0, 0, across + 1, across + 1))
                .map(sample)
                .collect(),
            is_lined: posts.iter().all(|it| it.weights.z == 0.0),
            formations: Vec::new(),
            hazards: Default::default(),
            pitch,
            across,
        }
    }
}
