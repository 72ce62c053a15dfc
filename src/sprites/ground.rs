//! A chunk's walls and floor as one mesh, or as one chunk of a tilemap: a single draw either way.

use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData},
};

use super::{
    MazeSprites,
    art::{Art, TileLayers},
    fog::Light,
    tile_set::Joins,
};
use crate::{
    dungeon::FloorKind,
    geometry::{ChunkId, ChunkSnapshot, Cover, Plane, Tile, polygon},
    grid::{Cell, Direction},
    world::InstalledLevel,
};

pub(super) enum Ground {
    Mesh(Mesh),
    /// It is in tiles of size 1, about the origin, until the transform places it.
    Tiles(TilemapChunk, TilemapChunkTileData, Transform),
}

impl Ground {
    /// `None` if nothing of the chunk shows.
    pub(super) fn new(light: Light, plane: Plane, art: &Art, chunk: ChunkId) -> Option<Self> {
        match &art.tiles {
            Some(layers) => tilemap(light, plane, layers, chunk),
            None => mesh(light, plane, &art.look, chunk),
        }
    }

    /// A chunk's rock, water and pits, with a tint for each height of floor.
    pub(super) fn terrain(
        light: Light,
        plane: Plane,
        look: &MazeSprites,
        chunk: ChunkId,
    ) -> Option<Self> {
        let (level, mut polygons) = (light.level, Polygons::new(plane));
        let (field, layout) = (level.obstacles.terrain()?, &level.layout);
        for cell in layout
            .chunk_cells(level.passages(), chunk)
            .into_iter()
            .filter(|&it| field.has(it) && light.on([it]) > 0.0)
        {
            let shade = light.on([cell]);
            let reach = |side| if level.passages().is_open(cell, side) { layout.cell_size } else { layout.corridor() } / 2.0;
            let ([north, east, south, west], center) = (
                Direction::HORIZONTAL.map(reach),
                layout.cell_center(cell).xz(),
            );
            let inside = Rect::from_corners(
                center - Vec2::new(west, north),
                center + Vec2::new(east, south),
            );
            for (rect, kind, height) in field.plan(cell) {
                let color = match kind {
                    FloorKind::Dry if height > 0.0 => {
                        LinearRgba::WHITE.with_alpha((0.2 * height).min(0.3))
                    }
                    FloorKind::Dry => LinearRgba::BLACK.with_alpha((-0.9 * height).min(0.7)),
                    FloorKind::ShallowWater => LinearRgba::rgb(0.07, 0.24, 0.4),
                    FloorKind::DeepWater => LinearRgba::rgb(0.01, 0.06, 0.2),
                    FloorKind::Pit => LinearRgba::BLACK,
                    _ => look.wall.into(),
                };
                let rect = rect.intersect(inside);
                polygons.add(
                    &polygon::rectangle(rect.min, rect.max),
                    color,
                    shade * f32::from(!rect.is_empty()),
                );
            }
        }
        polygons.into_ground()
    }
}

/// Flat polygons, each of one colour.
struct Polygons {
    plane: Plane,
    positions: Vec<Vec3>,
    colors: Vec<Vec4>,
    indices: Vec<u32>,
}

impl Polygons {
    fn new(plane: Plane) -> Self {
        Self {
            plane,
            positions: Vec::new(),
            colors: Vec::new(),
            indices: Vec::new(),
        }
    }

    fn add(&mut self, corners: &[Vec2], color: LinearRgba, shade: f32) {
        if shade > 0.0 && color.alpha > 0.0 {
            let first = self.positions.len() as u32;
            let triangle = |at| [first, first + at, first + at - 1];
            self.indices
                .extend((2..corners.len() as u32).flat_map(triangle));
            let flatten = |corner: &Vec2| self.plane.flatten(Vec3::new(corner.x, 0.0, corner.y));
            self.positions.extend(corners.iter().map(flatten));
            let shaded = (color * shade).with_alpha(color.alpha);
            self.colors.resize(self.positions.len(), shaded.to_vec4());
        }
    }

    fn into_ground(self) -> Option<Ground> {
        (!self.indices.is_empty()).then(|| {
            let mesh = Mesh::new(PrimitiveTopology::TriangleList, default())
                .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
                .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
                .with_inserted_indices(Indices::U32(self.indices));
            Ground::Mesh(mesh)
        })
    }
}

fn covers(level: &InstalledLevel, chunk: ChunkId) -> Vec<(Tile, Cover)> {
    let dungeon = level.dungeon.as_ref();
    let snapshot = ChunkSnapshot::new(level.passages(), dungeon, level.layout, chunk);
    snapshot.covers(|door| level.state.hides(door))
}

/// For floor that lies in one cell: 1 in the entrance, 2 in an exit, and else 0.
fn end_number(level: &InstalledLevel, cells: &[Cell]) -> usize {
    match cells[0] {
        first if cells.iter().any(|&it| it != first) => 0,
        cell if level.grid.exits().contains(&cell) => 2,
        cell => usize::from(cell == level.grid.entrance()),
    }
}

fn mesh(light: Light, plane: Plane, look: &MazeSprites, chunk: ChunkId) -> Option<Ground> {
    let level = light.level;
    let mut polygons = Polygons::new(plane);
    let [wall, floor] = [look.wall, look.floor].map(LinearRgba::from);
    let washed = |end: Color| {
        let opaque = end.to_srgba().with_alpha(1.0);
        look.floor.to_srgba().mix(&opaque, end.alpha()).into()
    };
    let floors = [floor, washed(look.entrance), washed(look.exit)];
    let mut add = |corners: &[Vec2], cells: &[Cell], cover: Cover| {
        let (color, shade) = match cover {
            Cover::Wall => (wall, 1.0),
            Cover::Rock => (wall, 0.04),
            // The joints between cells show a body's speed in a wide room.
            Cover::Floor if cells.iter().any(|&it| it != cells[0]) => (floor, 0.85),
            Cover::Floor => (floors[end_number(level, cells)], 1.0),
        };
        polygons.add(corners, color, shade * light.on(cells.iter().copied()));
    };
    if level.passages().is_square() {
        let edge = |tile: IVec2| Vec2::from(tile.to_array().map(|it| level.layout.tile_edge(it)));
        for (tile, cover) in covers(level, chunk) {
            let corners = polygon::rectangle(edge(tile.0), edge(tile.0 + 1));
            add(&corners, &tile.cells(chunk.floor), cover);
        }
    } else {
        for tile in level.layout.chunk_tiles(level.passages(), chunk) {
            add(&tile.corners, &tile.cells, tile.cover);
        }
    }
    polygons.into_ground()
}

fn tilemap(light: Light, plane: Plane, layers: &TileLayers, chunk: ChunkId) -> Option<Ground> {
    let (level, own) = (light.level, covers(light.level, chunk));
    let min = own.iter().map(|it| it.0.0).reduce(IVec2::min)?;
    let size = own.iter().map(|it| it.0.0).reduce(IVec2::max)? - min + 1;
    let joins = |cover| cover == Cover::Wall || cover == Cover::Rock && layers.joins == Joins::Blob;
    let walls = walls_around(level, chunk, min - 1, size + 2, joins);
    let mut tiles = vec![None; size.element_product() as usize];
    for (tile, cover) in own {
        let (cells, place) = (tile.cells(chunk.floor), tile.0 - min);
        let layer = match cover {
            Cover::Floor => Some(layers.masks.len() + end_number(level, &cells)),
            _ if !joins(cover) => None,
            _ => {
                let is_wall = |offset: IVec2| {
                    // A blob's outline must not give away what lies behind it in the fog.
                    let is_unseen = || light.on(Tile(tile.0 + offset).cells(chunk.floor)) == 0.0;
                    walls[(place + 1 + offset).dot(IVec2::new(1, size.x + 2)) as usize]
                        || layers.joins == Joins::Blob && is_unseen()
                };
                layers.masks.binary_search(&layers.joins.mask(is_wall)).ok()
            }
        };
        let shade = light.on(cells);
        // A tilemap's rows count northwards. Its shader takes an sRGB colour's figures as linear.
        tiles[((size.y - 1 - place.y) * size.x + place.x) as usize] =
            layer.filter(|_| shade > 0.0).map(|layer| TileData {
                color: Color::srgb(shade, shade, shade),
                ..TileData::from_tileset_index(layer as u16)
            });
    }
    tiles.iter().find(|it| it.is_some())?;
    let side = level.layout.wall_thickness;
    let middle = (min.as_vec2() + (size - 1).as_vec2() / 2.0) * side;
    let map = TilemapChunk {
        chunk_size: size.as_uvec2(),
        tile_display_size: UVec2::ONE,
        tileset: layers.image.clone(),
        alpha_mode: AlphaMode2d::Blend,
    };
    let place = Transform::from_translation(plane.flatten(Vec3::new(middle.x, 0.0, middle.y)))
        .with_scale(Vec2::splat(side * plane.scale).extend(1.0));
    Some(Ground::Tiles(map, TilemapChunkTileData(tiles), place))
}

/// Whether each of `size` tiles from `min`, in and beside a chunk, is one that walls join.
fn walls_around(
    level: &InstalledLevel,
    chunk: ChunkId,
    min: IVec2,
    size: IVec2,
    joins: impl Fn(Cover) -> bool,
) -> Vec<bool> {
    let mut walls = vec![false; size.element_product() as usize];
    let [first, last] = [min, min + size - 1].map(|it| Tile(it).cell(chunk.floor));
    let chunks = ChunkId::spanning(first, last, level.bounds());
    for (tile, cover) in chunks.flat_map(|it| covers(level, it)) {
        let place = tile.0 - min;
        if place.cmpge(IVec2::ZERO).all() && place.cmplt(size).all() {
            walls[(place.y * size.x + place.x) as usize] = joins(cover);
        }
    }
    walls
}
