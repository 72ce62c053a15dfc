//! A chunk's floor and roof.

use bevy_math::Vec3;

use super::{
    Block, ChunkSnapshot, Floor, MazeLayout, Piece, Role, Roof, Tile, piece::Footprint,
    tile::TileSet,
};
use crate::grid::Direction;

/// The slab under a chunk and its landings, less the stairwells, hatches and tall rooms.
pub(super) fn floor(snapshot: &ChunkSnapshot, walls: &TileSet) -> Option<Piece> {
    let (layout, lattice) = (snapshot.layout, &snapshot.lattice);
    let (min, max) = (snapshot.min, snapshot.max);
    let mut tiles = lattice.touching(lattice.with_landings(|row| row.walkable | row.solid));
    let hollow = lattice.area(|row| row.hollow);
    if hollow.iter().any(|&row| row != 0) {
        // Under a tall room's upper walls the slab stays, and joins them to the lower ones.
        tiles = tiles.without(&lattice.touching(hollow).without(walls));
    }
    for flight in (snapshot.stairs.iter()).filter(|it| it.foot.floor < min.floor) {
        tiles.remove(Tile::under(*flight));
    }
    let bottom = layout.cell_center(min).y - layout.slab_thickness;
    let mut blocks = slab(&layout, tiles, bottom);
    for cell in (snapshot.cells()).filter(|&cell| snapshot.has_hatch(cell, Direction::Down)) {
        let middle = layout.ladder(cell.neighbor(Direction::Down)).top;
        let half = Vec3::splat(layout.hatch_size / 2.0);
        let cut = |(block, footprint)| {
            let rest = without(block, middle - half, middle + half);
            rest.into_iter().map(move |block| (block, footprint))
        };
        blocks = blocks.into_iter().flat_map(cut).collect();
    }
    Piece::of_blocks(blocks, |_| Role::Floor(Floor { min, max }))
}

/// The roof over a chunk of the top floor, or under open sky the caps on its rock and tall rooms.
pub(super) fn roof(snapshot: &ChunkSnapshot, walls: &TileSet) -> Option<Piece> {
    let (layout, lattice) = (snapshot.layout, &snapshot.lattice);
    let (min, max) = (snapshot.min, snapshot.max);
    if !snapshot.is_top_floor() {
        return None;
    }
    let wall_top = layout.cell_center(min).y + layout.headroom();
    let blocks = if layout.roof {
        let tiles = lattice.touching(lattice.area(|row| row.walkable | row.solid));
        slab(&layout, tiles, wall_top)
    } else {
        let rock = lattice.touching(lattice.area(|row| row.solid));
        let bottom = wall_top - layout.slab_thickness;
        slab(&layout, rock.without(walls), bottom)
    };
    Piece::of_blocks(blocks, |_| Role::Roof(Roof { min, max }))
}

fn slab(layout: &MazeLayout, tiles: TileSet, bottom: f32) -> Vec<(Block, Footprint)> {
    let (height, is_rail) = (layout.slab_thickness, false);
    let block = |tiles| {
        let footprint = Footprint { tiles, is_rail };
        (layout.tile_block(tiles, bottom, height), footprint)
    };
    tiles.into_rectangles().into_iter().map(block).collect()
}

/// What is left of a block around an upright hole.
fn without(block: Block, hole_min: Vec3, hole_max: Vec3) -> Vec<Block> {
    // Anything thinner is rounding, where the hole's edge is the block's.
    const SLIVER: f32 = 0.002;
    let (min, max) = (block.min(), block.max());
    let (low, high) = (hole_min.clamp(min, max), hole_max.clamp(min, max));
    if high.x - low.x < SLIVER || high.z - low.z < SLIVER {
        return vec![block];
    }
    [
        (min.x, max.x, min.z, low.z),
        (min.x, max.x, high.z, max.z),
        (min.x, low.x, low.z, high.z),
        (high.x, max.x, low.z, high.z),
    ]
    .into_iter()
    .filter(|(west, east, north, south)| east - west >= SLIVER && south - north >= SLIVER)
    .map(|(west, east, north, south)| {
        Block::between(Vec3::new(west, min.y, north), Vec3::new(east, max.y, south))
    })
    .collect()
}
