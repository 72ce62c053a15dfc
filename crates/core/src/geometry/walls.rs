//! A chunk's walls and rails, cut as finely as the layout asks.

use bevy_math::{IRect, Vec3};
use bevy_transform::components::Transform;

use super::{
    Block, ChunkSnapshot, Piece, Role, Shape, Wall, WallEntities,
    chunk::clamp,
    piece::Footprint,
    runs::Runs,
    tile::{Tile, TileSet},
};
use crate::{dungeon::DoorKind, grid::Direction};

/// The chunk's closed sides and their posts. A window keeps its posts, and its side is a doorway.
pub(super) fn tiles(snapshot: &ChunkSnapshot) -> TileSet {
    let lattice = &snapshot.lattice;
    let mut walls = lattice.enclosing(lattice.area(|row| row.walkable | row.hollow));
    for window in (snapshot.wall_doors.iter()).filter(|door| door.kind == DoorKind::Window) {
        let Tile(side) = Tile::between(window.between);
        walls.remove(IRect::from_corners(side, side));
    }
    walls
}

/// The rails round the chunk's landings.
pub(super) fn rails(snapshot: &ChunkSnapshot, walls: &TileSet) -> TileSet {
    let has_rails = snapshot.layout.ground_rails || snapshot.min.floor > 0;
    let landings = if has_rails {
        snapshot.lattice.landings()
    } else {
        Default::default()
    };
    (snapshot.lattice.enclosing(landings)).merge(walls, |rails, walls| rails & !walls)
}

pub(super) fn add(snapshot: &ChunkSnapshot, walls: &TileSet, pieces: &mut Vec<Piece>) {
    let (layout, min, max) = (snapshot.layout, snapshot.min, snapshot.max);
    let rails = rails(snapshot, walls);
    let per_side = layout.wall_entities == WallEntities::PerSide;
    let (wall_runs, rail_runs) = (Runs::new(walls, per_side), Runs::new(&rails, per_side));
    let starts = wall_runs.starts().merge(&rail_runs.starts(), |a, b| a | b);
    let runs = starts.iter().map(|tile| {
        let is_rail = rails.contains(tile);
        let tiles = if is_rail { &rail_runs } else { &wall_runs }.starting_at(tile);
        let height = if is_rail {
            layout.rail_height()
        } else {
            layout.headroom()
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
    pub fn as_wall(&self, door: &crate::dungeon::Door) -> Piece {
        let (layout, Tile(side)) = (&self.layout, Tile::between(door.between));
        let (tiles, is_rail) = (IRect::from_corners(side, side), false);
        let block = layout.tile_block(tiles, layout.cell_center(self.min).y, layout.headroom());
        Piece {
            role: Role::Door(*door),
            transform: Transform::from_translation(block.center),
            shape: Shape::Cuboid(block.size),
            footprints: [Footprint { tiles, is_rail }].into(),
        }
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
