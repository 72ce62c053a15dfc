//! Walls from a kit whose pieces are centred on the posts, and reach half a cell along each wall.

use bevy::{math::vec3, prelude::*};

use super::style::{ChunkStyle, Visual};
use crate::{
    geometry::{Segment, facing},
    grid::{Cell, Direction},
    render::Part,
};

/// Each joint's arms before it is turned, a bit for each of north, east, south and west.
const JOINTS: [(Part, u8); 4] = [
    (Part::WallStraight, 0b1010),
    (Part::WallCorner, 0b1100),
    (Part::WallTee, 0b1110),
    (Part::WallCrossing, 0b1111),
];

/// Whether joints stand in for the side between two cells.
pub(super) fn cover(chunk: ChunkStyle, cells: &[Cell]) -> bool {
    chunk.scene(Part::WallStraight, cells[0], cells).is_some()
}

/// How far joints and their doorways are lowered. They are a whole floor high, so their tops would
/// otherwise lie in the floor above.
pub(super) fn sink(chunk: ChunkStyle) -> Vec3 {
    Vec3::NEG_Y * chunk.layout.slab_thickness / 2.0
}

/// The scenes for a post, in the space of its piece at `origin`. `None` if no joints apply there.
pub(super) fn at_post(chunk: ChunkStyle, post: &Segment, origin: Vec3) -> Option<Vec<Visual>> {
    let (layout, cells) = (chunk.layout, post.cells());
    let [north_west, north_east, south_west, south_east] = cells;
    let place = Cell::new(post.tile.0.x, post.tile.0.y, south_east.floor);
    let foot = post.foot() + sink(chunk);
    // The cells to the left and right of each arm, looking out along it.
    let beside = [
        [north_west, north_east],
        [north_east, south_east],
        [south_east, south_west],
        [south_west, north_west],
    ];
    let (mut arms, mut others) = (0_u8, false);
    for (side, cells) in Direction::HORIZONTAL.into_iter().zip(beside) {
        let middle = origin + foot - sink(chunk) + side.to_vec3() * layout.cell_size / 2.0;
        let is_wall = chunk.is_wall_at(middle);
        let across = Direction::HORIZONTAL[(side as usize + 1) % 4];
        let dungeon = chunk.level.dungeon.as_ref();
        if is_wall && cover(chunk, &cells) {
            arms |= 1 << side as u8;
        } else {
            others |= is_wall || dungeon.is_some_and(|it| it.door_at(cells[0], across).is_some());
        }
    }
    let straight = chunk.scene(Part::WallStraight, place, &cells)?;
    let turned = |side| Transform::from_translation(foot).with_rotation(facing(side));
    let fits = |own: u8, front: Direction| ((own * 0b1_0001) << front as u8) >> 4 & 0b1111 == arms;
    for (part, own) in JOINTS.into_iter().filter(|_| !others) {
        let fronts = (Direction::HORIZONTAL.into_iter()).filter(|&it| fits(own, it));
        let front = fronts.min_by_key(|&it| chunk.front_rank(part, beside[it as usize][0]));
        if let Some((front, model)) = front.zip(chunk.scene(part, place, &cells)) {
            return Some(vec![Visual::Scene(model, turned(front))]);
        }
    }
    // A doorway's piece reaches the middle of the post, so each wall ends there, as it does at a cap.
    let mut visuals = Vec::new();
    for arm in (0..4).filter(|arm| arms >> arm & 1 == 1) {
        let sides = [3, 1].map(|turns| Direction::HORIZONTAL[(arm + turns) % 4]);
        let [left, right] = beside[arm].map(|cell| chunk.front_rank(Part::WallStraight, cell));
        let half = turned(sides[usize::from(right < left)])
            .with_translation(foot + Direction::HORIZONTAL[arm].to_vec3() * layout.cell_size / 4.0)
            .with_scale(vec3(0.5, 1.0, 1.0));
        visuals.push(Visual::Scene(straight.clone(), half));
    }
    let is_end = arms.count_ones() == 1 && !others;
    let cap = chunk.scene(Part::WallEnd, place, &cells).filter(|_| is_end);
    let front = Direction::HORIZONTAL[(arms.trailing_zeros() as usize + 1) % 4];
    let cover = cap.or_else(|| chunk.scene(Part::Post, place, &cells));
    visuals.extend(cover.map(|model| Visual::Scene(model, turned(front))));
    Some(visuals)
}
