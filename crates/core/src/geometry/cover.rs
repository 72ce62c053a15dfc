//! A floor as seen from above.

use bevy_math::IVec2;

use super::{ChunkSnapshot, Tile, walls};
use crate::dungeon::Door;

/// What a tile shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Cover {
    Floor,
    Wall,
    /// What lies behind walls, where no body gets.
    Rock,
}

impl ChunkSnapshot {
    /// Each of the chunk's tiles that shows anything. `is_wall` picks the doors that pass for wall.
    pub fn covers(&self, is_wall: impl Fn(&Door) -> bool) -> Vec<(Tile, Cover)> {
        let (lattice, walls) = (&self.lattice, walls::tiles(self));
        let walls = walls::rails(self, &walls).merge(&walls, |rails, walls| rails | walls);
        let hidden = self.wall_doors.iter().filter(|door| is_wall(door));
        let hidden: Vec<IVec2> = hidden.map(|door| Tile::between(door.between).0).collect();
        let floor = (lattice.touching(lattice.area(|row| row.walkable)))
            .merge(&lattice.touching(lattice.landings()), |a, b| a | b);
        let all = (lattice.touching(lattice.area(|row| row.solid | row.hollow)))
            .merge(&floor, |rock, floor| rock | floor);
        let cover = |tile: IVec2| match floor.contains(tile) {
            _ if walls.contains(tile) || hidden.contains(&tile) => Cover::Wall,
            true => Cover::Floor,
            false => Cover::Rock,
        };
        all.iter().map(|tile| (Tile(tile), cover(tile))).collect()
    }
}
