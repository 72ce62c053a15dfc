//! The faces of walls and slabs, and the cells that each looks into.

use bevy_math::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Block, ChunkSnapshot, MazeLayout, Piece, Role, Shape, piece::Footprint, tile::Tile};
use crate::grid::{Cell, Direction};

/// A box of a wall or a slab, or the part of it on one tile of a wall or one cell of a slab.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Segment {
    /// In the piece's own space.
    pub block: Block,
    /// The first of its tiles. That of a slab that is cut by cells is the inside of one.
    pub tile: Tile,
    pub is_rail: bool,
    /// By direction, whether that face is one of the whole box, and not a cut.
    outer: [bool; 6],
    /// The floor that a wall stands on, or that lies on top of a slab.
    floor: i32,
}

/// How finely a piece is cut into [`Segment`]s.
#[derive(Clone, Copy, PartialEq)]
#[doc(hidden)]
pub enum Cut {
    Boxes,
    /// So that no face spans several cells.
    Cells,
    /// Slabs too are cut at the faces of the walls.
    Tiles,
}

/// One side of a [`Segment`].
#[doc(hidden)]
pub struct Face {
    pub side: Direction,
    /// The cell that it looks into, twice. A post's looks along the line between two cells.
    pub cells: [Cell; 2],
}

impl Segment {
    /// The cells around it: see [`Tile::cells`].
    pub fn cells(&self) -> [Cell; 4] {
        self.tile.cells(self.floor)
    }

    /// The centre of its underside.
    pub fn foot(&self) -> Vec3 {
        self.block.center.with_y(self.block.min().y)
    }

    pub fn faces(&self) -> impl Iterator<Item = Face> {
        let [north_west, north_east, south_west, south_east] = self.cells();
        let is_outer = |&side: &Direction| self.outer[side as usize];
        Direction::ALL
            .into_iter()
            .filter(is_outer)
            .map(move |side| {
                let cells = match side {
                    Direction::North => [north_west, north_east],
                    Direction::East => [north_east, south_east],
                    Direction::South => [south_west, south_east],
                    Direction::West => [north_west, south_west],
                    Direction::Up => [south_east; 2],
                    Direction::Down => [south_east.neighbor(Direction::Down); 2],
                };
                Face { side, cells }
            })
    }
}

impl ChunkSnapshot {
    /// The boxes of a wall, floor or roof.
    pub fn segments(&self, piece: &Piece, cut: Cut) -> impl Iterator<Item = Segment> {
        let (layout, origin) = (&self.layout, piece.transform.translation.xz());
        let by_tile = !piece.role.is_slab() || cut == Cut::Tiles;
        // Anything thinner is rounding, where a hatch ends at the edge of a tile.
        let sliver = (layout.wall_thickness / 4.0).min(0.002);
        let floor = self.min.floor + i32::from(matches!(piece.role, Role::Roof(_)));
        let segments = move |(whole, &Footprint { tiles, is_rail }): (Block, &Footprint)| {
            // A wall steps from tile to tile, and a slab from the inside of one cell to the next.
            let (step, first, last) = if by_tile {
                (1, tiles.min, tiles.max)
            } else {
                (2, (tiles.min - 1) | 1, tiles.max | 1)
            };
            let last = if cut == Cut::Boxes { first } else { last };
            let edge = move |tile: i32| match by_tile {
                true => layout.tile_edge(tile),
                false => (tile >> 1) as f32 * layout.cell_size,
            };
            let corner = move |tile: IVec2| Vec2::new(edge(tile.x), edge(tile.y)) - origin;
            let (min, max) = (whole.min(), whole.max());
            let segment = move |tile: IVec2| {
                let start = corner(tile).max(min.xz());
                let end = corner(tile + step).min(max.xz());
                let low = Vec2::select(tile.cmpeq(first), min.xz(), start);
                let high = Vec2::select(tile.cmpeq(last), max.xz(), end);
                // What a hatch leaves of a slab does not cover all of its footprint.
                let is_present = (high - low).cmpgt(Vec2::splat(sliver)).all();
                is_present.then(|| Segment {
                    block: Block::between(min.with_xz(low), max.with_xz(high)),
                    tile: Tile(tile),
                    is_rail,
                    outer: [
                        low.y < min.z + sliver,
                        high.x > max.x - sliver,
                        high.y > max.z - sliver,
                        low.x < min.x + sliver,
                        true,
                        true,
                    ],
                    floor,
                })
            };
            let range = move |first: i32, last: i32| (first..last + 1).step_by(step as usize);
            range(first.y, last.y)
                .flat_map(move |z| range(first.x, last.x).map(move |x| IVec2::new(x, z)))
                .filter_map(segment)
        };
        (piece.shape.blocks().zip(&piece.footprints)).flat_map(segments)
    }
}

impl Piece {
    /// The first and last of the cells that it stands in or beside. They may lie outside the maze.
    #[doc(hidden)]
    pub fn cells(&self, layout: &MazeLayout) -> [Cell; 2] {
        let origin = self.transform.translation;
        let around = |block: Block| {
            let [a, b] = [block.min(), block.max()].map(|corner| self.transform * corner);
            let margin = Vec3::new(0.25, 0.0, 0.25) * layout.wall_thickness;
            [a.min(b) - margin, a.max(b) + margin].map(|corner| layout.cell_at(corner))
        };
        let (here, up) = (
            layout.cell_at(origin.with_y(origin.y.max(0.0))),
            Direction::Up,
        );
        match (&self.role, &self.shape) {
            (Role::Room(room), _) => [room.min, room.max.moved(up, room.height as i32 - 1)],
            (Role::Prop(prop), _) => {
                let floor = layout.cell_center(prop.cell(layout)).y;
                let right = (self.transform.rotation * Vec3::X).abs();
                let half = (right * prop.size.x + right.zyx() * prop.size.z) / 2.0;
                [origin - half, origin + half.with_y(prop.size.y)].map(|it| {
                    layout.cell_at(it.with_y(it.y.clamp(floor, floor + layout.headroom())))
                })
            }
            (Role::Terrain(it), _) => [it.min, it.max],
            (Role::Ladder(_), _) => [here, here.neighbor(up)],
            (Role::Stairs(flight), _) => {
                let (foot, head) = (flight.foot, flight.head());
                [foot.min(head), foot.max(head).neighbor(up)]
            }
            (Role::Wall(wall), _) => around(Block {
                center: Vec3::ZERO,
                size: wall.size,
            }),
            (_, Shape::Blocks(blocks)) => Block::around(blocks).map_or([here; 2], around),
            _ => self.shape.blocks().next().map_or([here; 2], around),
        }
    }
}
