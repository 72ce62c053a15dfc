//! The ways through doors and up ladders.

use bevy_math::{Rect, Vec3, Vec3Swizzles};

use super::{
    ground::Ground,
    mesh::{Crossing, NavLink},
    obstacles::narrow,
};
use crate::{
    dungeon::Door,
    geometry::{CLEARANCE, ChunkSnapshot, Ladder},
    grid::{Direction, Passages},
};

/// How far inside the mesh a link's lines lie, in metres. On its very edge, a pathfinder that
/// looks for the polygon under them could round to either side.
pub(super) const MARGIN: f32 = CLEARANCE / 4.0;

/// How far the ends of those lines stop short. Were it the same as [`MARGIN`], or a simple share
/// of it, an end would lie on a diagonal of its polygon. `landmass` cuts a line at the diagonals,
/// and panics on a piece that has no length.
const END_MARGIN: f32 = MARGIN * 1.1731;

impl<M: Passages + ?Sized> Ground<'_, M> {
    /// Adds the doors in the north and west sides of a chunk's cells, and the ladders up from them.
    pub(super) fn add_links(
        &self,
        chunk: &ChunkSnapshot,
        holes: &[Rect],
        links: &mut Vec<NavLink>,
    ) {
        for cell in chunk.cells() {
            let doors = [Direction::North, Direction::West].map(|side| self.door(cell, side));
            links.extend(
                doors
                    .into_iter()
                    .flatten()
                    .filter_map(|door| narrow(self.door_link(door), holes)),
            );
            if chunk.is_open(cell, Direction::Up) {
                let ladder = self.layout.ladder_at(self.maze, cell, Direction::Up);
                links.extend(ladder.and_then(|ladder| narrow(self.ladder_link(ladder), holes)));
            }
        }
    }

    fn door_link(&self, door: &Door) -> NavLink {
        let (cell, ahead) = (door.between[0], door.facing().to_vec3());
        let opening = self.opening(cell, door.facing());
        let middle = self.layout.cell_center(cell).with_xz(opening.center());
        let half = |way: Vec3| opening.half_size().dot(way.xz().abs());
        let through = ahead * (half(ahead) + MARGIN);
        let aside = ahead.zyx() * (half(ahead.zyx()) - END_MARGIN);
        NavLink {
            crossing: Crossing::Door(door.id),
            from: line(middle - through, aside),
            to: line(middle + through, aside),
        }
    }

    fn ladder_link(&self, ladder: Ladder) -> NavLink {
        let (ahead, half) = (ladder.facing.to_vec3(), self.layout.hatch_size / 2.0);
        let aside = ahead.zyx() * (half - self.radius - END_MARGIN);
        NavLink {
            crossing: Crossing::Ladder(ladder),
            from: line(ladder.foot, aside),
            to: line(ladder.top - ahead * (half + self.radius + MARGIN), aside),
        }
    }
}

fn line(middle: Vec3, half: Vec3) -> [Vec3; 2] {
    [middle - half, middle + half]
}
