//! A tiled maze's pieces, a chunk at a time.
//!
//! As with squares, a floor is cut into tiles: the insides of cells, the sides between them, and the
//! posts where those meet. Each becomes one prism of a slab, and perhaps one of a wall, so prisms
//! meet with no gap and no overlap.

use bevy_math::{Rect, Vec2, Vec3, Vec3Swizzles};
use bevy_platform::collections::HashMap;
use smallvec::SmallVec;

use super::{Corner, TiledPlan};
use crate::{
    dungeon::SpawnPoint,
    geometry::{
        ChunkId, Entrance, Exit, Floor, Piece, Prism, Role, Roof, Wall, WallEntities, polygon,
    },
    grid::{Cell, Direction},
};

/// A convex part of a floor.
#[doc(hidden)]
pub struct Tile {
    pub corners: Vec<Vec2>,
    /// The cells that it lies in or between. It belongs to the first.
    pub cells: SmallVec<[Cell; 6]>,
    pub has_wall: bool,
}

impl<'a> TiledPlan<'a> {
    /// Every piece, as the plugin would spawn it: see [`MazeLayout::pieces`](crate::geometry::MazeLayout::pieces).
    /// Spawn points in cells that the maze lacks are left out.
    pub fn pieces(&self, points: &[SpawnPoint]) -> impl Iterator<Item = Piece> + use<'a> {
        let (plan, size, mut markers) =
            (*self, self.maze.ground().0, self.markers_by_chunk(points));
        ChunkId::spanning(Cell::default(), size.last(), Some(size)).flat_map(move |chunk| {
            (plan.chunk_pieces(chunk).into_iter()).chain(markers.remove(&chunk).unwrap_or_default())
        })
    }

    #[doc(hidden)]
    pub fn markers_by_chunk(&self, points: &[SpawnPoint]) -> HashMap<ChunkId, Vec<Piece>> {
        let marker = |role, cell| Piece::marker(role, self.cell_center(cell), Direction::North);
        let cell = self.maze.entrance();
        let mut entrance = marker(Role::Entrance(Entrance { cell }), cell);
        entrance.transform = self.start_pose(cell);
        let exits = (self.maze.exits().iter()).map(|&cell| marker(Role::Exit(Exit { cell }), cell));
        let points = points.iter().filter(|point| self.maze.contains(point.cell));
        let points = points.map(|point| marker(Role::SpawnPoint(point.clone()), point.cell));
        let mut by_chunk: HashMap<ChunkId, Vec<Piece>> = HashMap::new();
        for piece in [entrance].into_iter().chain(exits).chain(points) {
            let at = piece.transform.translation;
            let chunk = self.chunk_at(at.xz(), self.layout.cell_at(at).floor);
            by_chunk.entry(chunk).or_default().push(piece);
        }
        by_chunk
    }

    pub(crate) fn chunk_at(&self, point: Vec2, floor: i32) -> ChunkId {
        let square = self.layout.cell_at(Vec3::new(point.x, 0.0, point.y));
        ChunkId::nearest(Cell { floor, ..square }, Some(self.maze.ground().0))
    }

    /// The ground that a chunk covers, in metres.
    #[doc(hidden)]
    pub fn chunk_area(&self, chunk: ChunkId) -> Rect {
        let (min, max) = chunk.corners(Some(self.maze.ground().0));
        let [min, max] = [min, max].map(|it| self.layout.cell_center(it).xz());
        Rect { min, max }.inflate(self.layout.cell_size / 2.0)
    }

    /// The maze's cells whose middles lie in a chunk.
    #[doc(hidden)]
    pub fn chunk_cells(&self, chunk: ChunkId) -> Vec<Cell> {
        let mut cells = self.cells_in(self.chunk_area(chunk), chunk.floor);
        cells.retain(|&it| {
            self.maze.contains(it) && self.chunk_at(self.cell_center(it).xz(), it.floor) == chunk
        });
        cells
    }

    /// The tiles whose middles lie in a chunk.
    #[doc(hidden)]
    pub fn chunk_tiles(&self, chunk: ChunkId) -> Vec<Tile> {
        let mut tiles = self.tiles(self.chunk_area(chunk), chunk.floor);
        tiles.retain(|tile| self.chunk_at(polygon::middle(&tile.corners), chunk.floor) == chunk);
        tiles
    }

    /// A chunk's floor, then its roof, walls and ladders.
    #[doc(hidden)]
    pub fn chunk_pieces(&self, chunk: ChunkId) -> Vec<Piece> {
        let mut tiles = self.chunk_tiles(chunk);
        let (min, max) = chunk.corners(Some(self.maze.ground().0));
        let [floor, roof] = self.slabs(&tiles, chunk.floor);
        let mut pieces =
            Vec::from_iter(Piece::of_prisms(floor, |_| Role::Floor(Floor { min, max })));
        pieces.extend(Piece::of_prisms(roof, |_| Role::Roof(Roof { min, max })));
        tiles.retain(|tile| tile.has_wall);
        let entities = self.layout.wall_entities;
        let is_one = |a: &Tile, b: &Tile| match entities {
            WallEntities::PerSide => a.cells == b.cells,
            WallEntities::PerRun => a.cells[0] == b.cells[0],
            WallEntities::PerChunk => true,
        };
        for tiles in tiles.chunk_by(is_one) {
            let own = tiles[0].cells[0];
            let (min, max) = if entities == WallEntities::PerChunk {
                (min, max)
            } else {
                (own, own)
            };
            let prisms = tiles.iter().map(|tile| self.wall(tile)).collect();
            pieces.extend(Piece::of_prisms(prisms, |size| {
                Role::Wall(Wall {
                    min,
                    max,
                    side: None,
                    size,
                })
            }));
        }
        let ladders = self
            .chunk_cells(chunk)
            .into_iter()
            .filter(|&it| self.maze.leads_up(it));
        pieces.extend(ladders.map(|cell| self.ladder(cell).piece()));
        pieces
    }

    /// All that is solid on a floor in or near a rectangle, in the maze's space.
    pub(crate) fn prisms_in(&self, area: Rect, floor: i32) -> Vec<Prism> {
        let tiles = self.tiles(area, floor);
        let walls = tiles
            .iter()
            .filter(|tile| tile.has_wall)
            .map(|tile| self.wall(tile));
        walls
            .chain(self.slabs(&tiles, floor).into_iter().flatten())
            .collect()
    }

    fn wall(&self, tile: &Tile) -> Prism {
        let bottom = tile.cells[0].floor as f32 * self.layout.floor_height;
        Prism::new(tile.corners.clone(), bottom, self.layout.headroom())
    }

    /// The prisms of the floor, less its hatches, and those of the roof.
    fn slabs(&self, tiles: &[Tile], floor: i32) -> [Vec<Prism>; 2] {
        let (layout, level) = (&self.layout, floor as f32 * self.layout.floor_height);
        let slab = |corners, bottom| Prism::new(corners, bottom, layout.slab_thickness);
        let holed = |tile: &Tile| match (&tile.cells[..], tile.cells[0].neighbor(Direction::Down)) {
            ([_], below) if self.maze.leads_up(below) => {
                polygon::without(tile.corners.clone(), &self.hatch(below))
            }
            _ => vec![tile.corners.clone()],
        };
        let is_roofed = layout.roof && floor == self.maze.size().floors as i32 - 1;
        let covered = tiles
            .iter()
            .filter(|tile| is_roofed && tile.cells.iter().any(|&it| self.maze.contains(it)));
        [
            (tiles.iter().flat_map(holed))
                .map(|it| slab(it, level - layout.slab_thickness))
                .collect(),
            covered
                .map(|tile| slab(tile.corners.clone(), level + layout.headroom()))
                .collect(),
        ]
    }

    /// The tiles in and near a rectangle that have a slab under them, cell by cell.
    fn tiles(&self, area: Rect, floor: i32) -> Vec<Tile> {
        let maze = self.maze;
        let has_slab =
            |cell: Cell| maze.contains(cell) || maze.contains(cell.neighbor(Direction::Down));
        let has_wall =
            |a: Cell, b: Cell| (maze.contains(a) || maze.contains(b)) && !maze.is_open(a, b);
        let mut outlines: HashMap<Cell, SmallVec<[Corner; 8]>> = HashMap::new();
        // A cell's own corner at a point.
        let mut corner_of = |cell: Cell, point: Vec2| {
            let corners = outlines.entry(cell).or_insert_with(|| self.corners(cell));
            let far = |corner: &&Corner| corner.point.distance_squared(point).to_bits();
            *corners.iter().min_by_key(far).expect("a cell has corners")
        };
        let mut tiles = Vec::new();
        for cell in self
            .cells_in(area, floor)
            .into_iter()
            .filter(|&it| has_slab(it))
        {
            let is_own =
                |cells: &[Cell]| cells.iter().all(|&other| other >= cell || !has_slab(other));
            let mut add = |corners: Vec<Vec2>, cells: &[Cell]| {
                let mut around =
                    (0..cells.len()).map(|at| (cells[at], cells[(at + 1) % cells.len()]));
                let has_wall = cells.len() > 1 && around.any(|(a, b)| has_wall(a, b));
                tiles.push(Tile {
                    corners,
                    cells: cells.into(),
                    has_wall,
                });
            };
            let corners = self.corners(cell);
            let inside = corners.iter().map(|it| it.inset).collect();
            for part in polygon::convex_parts(inside, self.cell_center(cell).xz()) {
                add(part, &[cell]);
            }
            for (here, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                // Crossing the edge that begins at a corner leads to the next cell round that corner.
                let (mut cells, mut post) = (vec![cell], vec![here.inset]);
                let mut other = here.beyond;
                while other != cell && cells.len() < 6 {
                    let corner = corner_of(other, here.point);
                    cells.push(other);
                    post.insert(0, corner.inset);
                    other = corner.beyond;
                }
                if cells.len() > 2 && is_own(&cells) {
                    add(post, &cells);
                }
                if is_own(&[here.beyond]) {
                    let [first, last] =
                        [here, next].map(|it| corner_of(here.beyond, it.point).inset);
                    add(
                        vec![next.inset, here.inset, first, last],
                        &[cell, here.beyond],
                    );
                }
            }
        }
        tiles
    }
}
