//! A chunk's floor and roof.

use bevy_math::{Vec2, Vec3};

use super::{
    Block, ChunkSnapshot, Floor, MazeLayout, Piece, Role, Roof, Tile, piece::Footprint,
    tile::TileSet,
};
use crate::grid::{Cell, Direction};

/// The slab under a chunk and its landings, less the stairwells, hatches, tall rooms and sunken floors.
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
    let mut blocks = match min.floor {
        0 => cut_for_terrain(snapshot, tiles, bottom, false),
        _ => slab(&layout, tiles, bottom),
    };
    for cell in (snapshot.cells()).filter(|&cell| snapshot.has_hatch(cell, Direction::Down)) {
        let middle = layout.ladder(cell.neighbor(Direction::Down)).top;
        let half = Vec3::splat(layout.hatch_size / 2.0);
        blocks = cut(blocks, middle - half, middle + half);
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
        cut_for_terrain(snapshot, tiles, wall_top, true)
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

/// A slab without what lies in caves, or where a built room reaches through it.
fn cut_for_terrain(
    snapshot: &ChunkSnapshot,
    mut tiles: TileSet,
    bottom: f32,
    is_roof: bool,
) -> Vec<(Block, Footprint)> {
    let (layout, floor) = (&snapshot.layout, snapshot.min.floor);
    let Some(dungeon) = &snapshot.terrain else {
        return slab(layout, tiles, bottom);
    };
    let rock = Vec::from_iter(
        snapshot
            .cells_and_border()
            .filter(|&it| dungeon.is_rock(it)),
    );
    let is_rock = |cell: &Cell| rock.binary_search(cell).is_ok();
    let is_buried = |cell: &Cell| {
        !snapshot.is_clear(*cell) && snapshot.bounds.is_some_and(|it| it.contains(*cell))
    };
    for tile in tiles
        .clone()
        .iter()
        .take_while(|_| !rock.is_empty())
        .map(Tile)
    {
        let cells = tile.cells(floor);
        if cells.iter().any(is_rock) && cells.iter().all(|it| is_rock(it) || is_buried(it)) {
            tiles.remove(tile.rect());
        }
    }
    let holes = dungeon.holes(layout, [snapshot.min, snapshot.max], is_roof);
    let corner = |it: Vec2| Vec3::new(it.x, bottom, it.y);
    (holes.iter()).fold(slab(layout, tiles, bottom), |rest, it| {
        cut(rest, corner(it.min), corner(it.max))
    })
}

fn cut(blocks: Vec<(Block, Footprint)>, min: Vec3, max: Vec3) -> Vec<(Block, Footprint)> {
    let rest = |(block, footprint)| {
        without(block, min, max)
            .into_iter()
            .map(move |it| (it, footprint))
    };
    blocks.into_iter().flat_map(rest).collect()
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
