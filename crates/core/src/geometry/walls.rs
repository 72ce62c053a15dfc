//! A chunk's walls and rails, cut as finely as the layout asks.

use bevy_math::{IVec2, Vec3};
use bevy_transform::components::Transform;

use super::{
    Block, ChunkSnapshot, Cover, Piece, Role, Shape, Tile, Wall, WallEntities, clamp,
    piece::Footprint, runs::Runs, tile::TileSet,
};
use crate::{
    dungeon::{Door, DoorKind},
    grid::Direction,
};

/// The chunk's closed sides and their posts. A window keeps its posts, and its side is a doorway.
pub(super) fn tiles(snapshot: &ChunkSnapshot) -> TileSet {
    let lattice = &snapshot.lattice;
    let mut walls = lattice.enclosing(lattice.area(|row| row.walkable | row.hollow));
    for window in (snapshot.wall_doors.iter()).filter(|door| door.kind == DoorKind::Window) {
        walls.remove(Tile::between(window.between).rect());
    }
    walls
}

/// The rails round the chunk's landings.
fn rails(snapshot: &ChunkSnapshot, walls: &TileSet) -> TileSet {
    let has_rails = snapshot.layout.ground_rails || snapshot.min.floor > 0;
    let landings = has_rails.then(|| snapshot.lattice.landings());
    (snapshot.lattice.enclosing(landings.unwrap_or_default())).without(walls)
}

pub(super) fn add(snapshot: &ChunkSnapshot, walls: &TileSet, pieces: &mut Vec<Piece>) {
    let (layout, min, max) = (snapshot.layout, snapshot.min, snapshot.max);
    let rails = rails(snapshot, walls);
    let per_side = layout.wall_entities == WallEntities::PerSide;
    let (wall_runs, rail_runs) = (Runs::new(walls, per_side), Runs::new(&rails, per_side));
    let starts = wall_runs.starts().with(&rail_runs.starts());
    let runs = starts.iter().map(|tile| {
        let is_rail = rails.contains(tile);
        let (tiles, height) = match is_rail {
            true => (rail_runs.starting_at(tile), layout.rail_height()),
            false => (wall_runs.starting_at(tile), layout.headroom()),
        };
        let block = layout.tile_block(tiles, layout.cell_center(min).y, height);
        (block, Footprint { tiles, is_rail })
    });
    if layout.wall_entities == WallEntities::PerChunk {
        let role = |size| Role::Wall(Wall::over([min, max], size));
        pieces.extend(Piece::of_blocks(runs, role));
    } else {
        pieces.reserve(starts.len());
        pieces.extend(runs.map(|(Block { center, size }, footprint)| Piece {
            role: Role::Wall(marker(snapshot, footprint, size)),
            transform: Transform::from_translation(center),
            shape: Shape::Cuboid(size),
            footprints: [footprint].into(),
        }));
    }
}

impl ChunkSnapshot {
    /// A door as the box of a wall: unturned, and cut into faces as walls are.
    pub fn as_wall(&self, door: &Door) -> Piece {
        let (layout, tiles, is_rail) = (&self.layout, Tile::between(door.between).rect(), false);
        let block = layout.tile_block(tiles, layout.cell_center(self.min).y, layout.headroom());
        Piece {
            role: Role::Door(*door),
            transform: Transform::from_translation(block.center),
            shape: Shape::Cuboid(block.size),
            footprints: [Footprint { tiles, is_rail }].into(),
        }
    }

    /// Each of the chunk's tiles that shows anything. `is_wall` picks the doors that pass for wall.
    pub fn covers(&self, is_wall: impl Fn(&Door) -> bool) -> Vec<(Tile, Cover)> {
        let (lattice, walls) = (&self.lattice, tiles(self));
        let walls = rails(self, &walls).with(&walls);
        let hidden = self.wall_doors.iter().filter(|door| is_wall(door));
        let hidden: Vec<IVec2> = hidden.map(|door| Tile::between(door.between).0).collect();
        let floor = lattice.touching(lattice.with_landings(|row| row.walkable));
        let all = (lattice.touching(lattice.area(|row| row.solid | row.hollow))).with(&floor);
        let cover = |tile: IVec2| match floor.contains(tile) {
            _ if walls.contains(tile) || hidden.contains(&tile) => Cover::Wall,
            true => Cover::Floor,
            false => Cover::Rock,
        };
        all.iter().map(|tile| (Tile(tile), cover(tile))).collect()
    }
}

/// Names a run by the cells beside it that lie inside the maze.
fn marker(snapshot: &ChunkSnapshot, run: Footprint, size: Vec3) -> Wall {
    let (first, last, floor) = (run.tiles.min, run.tiles.max, snapshot.min.floor);
    let min = Tile(first).cell(floor);
    // A post at the run's end belongs to the next cell, which the run does not close.
    let max = Tile((last - 1).max(first)).cell(floor);
    let inside = clamp(min, snapshot.bounds) == min;
    let side = match (first.y == last.y && first.y & 1 == 0, inside) {
        _ if run.is_rail || first == last && Tile(first).is_post() => None,
        (true, true) => Some(Direction::North),
        (true, false) => Some(Direction::South),
        (false, true) => Some(Direction::West),
        (false, false) => Some(Direction::East),
    };
    let cells = [min, max].map(|cell| clamp(cell, snapshot.bounds));
    Wall {
        side,
        ..Wall::over(cells, size)
    }
}
