//! Shapes a cell's rock from its walls and those around it. Points are from the cell's centre.

use bevy_math::{IRect, IVec2, Vec2, Vec3Swizzles, Vec4};
use smallvec::SmallVec;

use super::{Rock, Sample, smooth_min};
use crate::{
    dungeon::{
        Dungeon,
        pose::step,
        terrain::{
            noise::{self, mix, ramp},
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

/// All that decides the rock of any cell.
#[derive(Clone, Copy)]
pub(crate) struct Cave<'a> {
    pub(crate) maze: &'a Maze,
    pub(crate) dungeon: &'a Dungeon,
    pub(crate) layout: &'a MazeLayout,
    pub(crate) is_rock: &'a dyn Fn(Cell) -> bool,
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

/// The distance in which a square just touches a segment: half of the square's side.
fn square_distance(point: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let (offset, along) = (point - from.midpoint(to), to - from);
    let aside = along.perp_dot(offset).abs() / (along.abs().element_sum() + 1e-6);
    (offset.abs() - along.abs() / 2.0).max_element().max(aside)
}

impl Cave<'_> {
    /// A window is an opening too.
    fn is_open(&self, cell: Cell, side: Direction) -> bool {
        self.maze.is_open(cell, side) || self.dungeon.door_at(cell, side).is_some()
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
            let [here, there] = [cell, next].map(self.is_rock);
            let has_door = (here || there) && self.dungeon.door_at(cell, side).is_some();
            let is_open = self.maze.is_open(cell, side);
            let is_bare = here != there && (is_open || has_door)
                || here && self.dungeon.lever_at(cell).is_some();
            let is_end =
                here && (self.maze.entrance() == cell || self.maze.exits().contains(&cell));
            let flags = [
                has_door || is_bare || is_end,
                has_door || is_bare,
                is_bare,
                false,
            ];
            post.weights = post.weights.max(flags.map(f32::from).into());
            post.has_wall |= has_door || !is_open;
            has_tunnel |= here && self.dungeon.room_at(cell).is_none();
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
    fn spine(
        &self,
        cell: Cell,
        posts: &[Post; 4],
        reach: f32,
        is_clearing: bool,
    ) -> SmallVec<[[Vec2; 2]; 4]> {
        let play = (self.layout.corridor() / 2.0 - reach - 0.2).max(0.0);
        let free = posts.iter().filter(|it| !it.has_wall).map(|it| it.at);
        let (mut points, mut has_gap) = (SmallVec::<[Vec2; 4]>::from_iter(free), is_clearing);
        for (at, side) in Direction::HORIZONTAL.into_iter().enumerate() {
            let (next, ends) = (cell.neighbor(side), [&posts[at], &posts[(at + 3) % 4]]);
            if self.is_open(cell, side) && ends.iter().all(|it| it.has_wall) {
                let is_tunnel = |it| (self.is_rock)(it) && self.dungeon.room_at(it).is_none();
                let winds = is_tunnel(cell)
                    && is_tunnel(next)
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
        points.into_iter().map(|it| [hub, it]).collect()
    }

    pub(crate) fn rock(&self, cell: Cell, is_clearing: bool) -> Rock {
        let (layout, sides) = (self.layout, Direction::HORIZONTAL);
        let (size, across, half) = (layout.cell_size, layout.subcells(), layout.corridor() / 2.0);
        let (center, pitch) = (layout.cell_center(cell).xz(), size / across as f32);
        let posts = sides.map(|side| self.post(cell, side));
        let closed = sides.into_iter().filter(|&it| !self.is_open(cell, it));
        let walls = SmallVec::<[Vec2; 4]>::from_iter(closed.map(|it| step(it).as_vec2()));
        // Furnishing keeps wider walkways than a tunnel needs.
        let is_room = self.dungeon.room_at(cell).is_some();
        let reach = layout.body_radius.max(0.5) + 0.3 + 0.2 * f32::from(is_room);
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
        let sample = |node: IVec2| {
            let share = node.as_vec2() / across as f32;
            let (at, place) = ((share - 0.5) * size, center + (share - 0.5) * size);
            let noise =
                |salt: u32, metres: f32| noise::flat(self.seed ^ salt << 20, place / metres);
            let [north, south] =
                [[3, 0], [2, 1]].map(|[a, b]| posts[a].weights.lerp(posts[b].weights, share.x));
            let weights = north.lerp(south, share.y);
            let [is_level, is_built] = [weights.x, weights.y].map(|it| ramp(0.15, 0.7, it));
            let (flare, chamber) = (ramp(0.7, 1.0, weights.z), weights.w);

            let to_walls = walls.iter().map(|it| half - at.dot(*it));
            let to_post = |it: &Post| {
                ((at - it.at).abs() - layout.wall_thickness / 2.0)
                    .max(Vec2::ZERO)
                    .length()
            };
            let to_posts = posts.iter().filter(|it| it.has_wall).map(to_post);
            let bare = to_walls.chain(to_posts).fold(size / 2.0 + half, f32::min);
            let rounded = bend.map_or(bare, |post| {
                let (round, straight) = ((at - post).length(), (at - post).abs().element_sum());
                bare.min(size / 2.0 + half - mix(round, straight, 0.5 * f32::from(is_room)))
            });
            let detail = noise(1, 1.6);
            let lumps = (0.5 + 0.75 * noise(2, 4.1) + 0.25 * detail).clamp(0.0, 1.0);
            let lining = LINING + lumps * half * mix(0.65, 1.1, chamber);
            let kept = spine.iter().map(|&it| reach - square_distance(at, it));
            let kept = kept.fold(
                if is_clearing {
                    half - at.length()
                } else {
                    -size
                },
                f32::max,
            );
            let wall = (bare - LINING).min(-smooth_min(lining - rounded, -kept, 0.4));

            // Level ground holds furniture, and slopes join its levels.
            let rolling = (2.2 * noise(3, 2.0 * size.max(3.0))).clamp(-1.0, 1.0) * roll;
            let floor = if cell.floor == 0 {
                rolling
            } else {
                LIP + (rolling + roll) / 2.0
            };
            let floor = mix(floor, LIP, is_level);
            let ceiling =
                floor + least + 0.12 * (1.0 + detail) + chamber * (2.0 + 1.1 * noise(4, 5.3));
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
