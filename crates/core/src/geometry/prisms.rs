//! The walls and slabs of a tiled maze, a chunk at a time.
//!
//! As with squares, a floor is cut into tiles: the insides of cells, the sides between them, and the
//! posts where those meet. Each becomes one prism of a slab, and perhaps one of a wall, so prisms
//! meet with no gap and no overlap.

use bevy_math::{Vec2, Vec3Swizzles, vec3};
use bevy_platform::collections::HashMap;
use smallvec::{SmallVec, smallvec};

use super::{
    CellEdge, ChunkId, Cover, Floor, MazeLayout, Piece, Prism, Role, Roof, Wall, WallEntities,
    cells::size_of, cells_over, footprint, polygon,
};
use crate::grid::{Cell, Direction, Passages, is_walkable};

/// A convex part of a floor.
#[doc(hidden)]
pub struct PolygonTile {
    pub corners: Vec<Vec2>,
    /// The cells that it lies in or between. It belongs to the first.
    pub cells: SmallVec<[Cell; 6]>,
    pub cover: Cover,
}

/// A chunk's floor, then its roof, walls and ladders.
pub(super) fn pieces(layout: &MazeLayout, maze: &dyn Passages, chunk: ChunkId) -> Vec<Piece> {
    let mut tiles = layout.chunk_tiles(maze, chunk);
    let (min, max) = chunk.corners(footprint(maze));
    let [floor, roof] = layout.slabs(maze, &tiles, chunk.floor);
    let mut pieces = Vec::from_iter(Piece::of_prisms(floor, |_| Role::Floor(Floor { min, max })));
    pieces.extend(Piece::of_prisms(roof, |_| Role::Roof(Roof { min, max })));
    tiles.retain(|tile| tile.cover == Cover::Wall);
    let share_entity = |a: &PolygonTile, b: &PolygonTile| match layout.wall_entities {
        WallEntities::PerSide => a.cells == b.cells,
        WallEntities::PerRun => a.cells[0] == b.cells[0],
        WallEntities::PerChunk => true,
    };
    for tiles in tiles.chunk_by(share_entity) {
        let cells = match layout.wall_entities {
            WallEntities::PerChunk => [min, max],
            _ => [tiles[0].cells[0]; 2],
        };
        let prisms = tiles.iter().map(|tile| layout.wall(tile)).collect();
        let role = |size| Role::Wall(Wall::over(cells, size));
        pieces.extend(Piece::of_prisms(prisms, role));
    }
    let cells = layout.chunk_cells(maze, chunk).into_iter();
    let ladders = cells.filter_map(|cell| layout.ladder_at(maze, cell, Direction::Up));
    pieces.extend(ladders.map(|ladder| ladder.piece()));
    pieces
}

impl MazeLayout {
    /// The walkable cells whose centres lie in a chunk.
    #[doc(hidden)]
    pub fn chunk_cells(&self, maze: &dyn Passages, chunk: ChunkId) -> Vec<Cell> {
        let bounds = footprint(maze);
        let mut cells = cells_over(maze, chunk.corners(bounds).into(), 0);
        cells.retain(|&cell| {
            is_walkable(maze, cell)
                && ChunkId::nearest(self.square_under(maze, cell), bounds) == chunk
        });
        cells
    }

    /// The tiles whose centres lie in a chunk.
    #[doc(hidden)]
    pub fn chunk_tiles(&self, maze: &dyn Passages, chunk: ChunkId) -> Vec<PolygonTile> {
        let (mut tiles, bounds) = (self.tiles_near(maze, chunk, 0), footprint(maze));
        tiles.retain(|tile| {
            let middle = polygon::middle(&tile.corners);
            let square = self.cell_at(vec3(middle.x, 0.0, middle.y));
            ChunkId::nearest(Cell::new(square.col, square.row, chunk.floor), bounds) == chunk
        });
        tiles
    }

    /// Every wall and slab in or near a chunk, in the maze's space.
    pub(crate) fn prisms_near(&self, maze: &dyn Passages, chunk: ChunkId) -> Vec<Prism> {
        let tiles = self.tiles_near(maze, chunk, 1);
        let walls = tiles.iter().filter(|tile| tile.cover == Cover::Wall);
        let slabs = self.slabs(maze, &tiles, chunk.floor).into_iter().flatten();
        walls.map(|tile| self.wall(tile)).chain(slabs).collect()
    }

    fn wall(&self, tile: &PolygonTile) -> Prism {
        let bottom = tile.cells[0].floor as f32 * self.floor_height;
        Prism::new(tile.corners.clone(), bottom, self.headroom())
    }

    /// The prisms of the floor, without its hatches, and those of the roof.
    fn slabs(&self, maze: &dyn Passages, tiles: &[PolygonTile], floor: i32) -> [Vec<Prism>; 2] {
        let (level, thickness) = (floor as f32 * self.floor_height, self.slab_thickness);
        let holed = |tile: &PolygonTile| {
            let (cell, corners) = (tile.cells[0], tile.corners.clone());
            let below = cell.neighbor(Direction::Down);
            match tile.cells.len() == 1 && maze.connects(below, cell) {
                true => polygon::without(corners, &self.hatch(maze, below)),
                false => vec![corners],
            }
        };
        let ground = |corners| Prism::new(corners, level - thickness, thickness);
        let roof = |corners| Prism::new(corners, level + self.headroom(), thickness);
        let is_roofed = self.roof && floor == size_of(maze).floors as i32 - 1;
        let covered = (tiles.iter()).filter(|tile| is_roofed && tile.cover != Cover::Rock);
        [
            tiles.iter().flat_map(holed).map(ground).collect(),
            covered.map(|tile| roof(tile.corners.clone())).collect(),
        ]
    }

    /// The tiles that have a slab under them, cell by cell, in and near a chunk with a margin.
    fn tiles_near(&self, maze: &dyn Passages, chunk: ChunkId, margin: i32) -> Vec<PolygonTile> {
        let has_floor = |cell: Cell| is_walkable(maze, cell);
        let has_slab = |cell: Cell| has_floor(cell) || has_floor(cell.neighbor(Direction::Down));
        let has_wall = |a: Cell, b: Cell| !maze.connects(a, b) && (has_floor(a) || has_floor(b));
        let mut outlines: HashMap<Cell, SmallVec<[CellEdge; 8]>> = HashMap::new();
        // The edge of a cell that begins at a point.
        let mut edge_from = |cell: Cell, point: Vec2| {
            let edges = (outlines.entry(cell)).or_insert_with(|| self.edges(maze, cell));
            let far = |edge: &&CellEdge| edge.line[0].distance_squared(point).to_bits();
            *edges.iter().min_by_key(far).expect("a cell has edges")
        };
        let mut tiles = Vec::new();
        let mut add = |corners: Vec<Vec2>, cells: SmallVec<[Cell; 6]>| {
            let mut around = (0..cells.len()).map(|at| (cells[at], cells[(at + 1) % cells.len()]));
            let cover = if cells.len() > 1 && around.any(|(a, b)| has_wall(a, b)) {
                Cover::Wall
            } else if cells.iter().any(|&cell| has_floor(cell)) {
                Cover::Floor
            } else {
                Cover::Rock
            };
            tiles.push(PolygonTile {
                corners,
                cells,
                cover,
            });
        };
        let cells = cells_over(maze, chunk.corners(footprint(maze)).into(), margin);
        for cell in cells.into_iter().filter(|&cell| has_slab(cell)) {
            let is_own =
                |cells: &[Cell]| cells.iter().all(|&other| other >= cell || !has_slab(other));
            let edges = self.edges(maze, cell);
            let inside = edges.iter().map(|edge| edge.face[0]).collect();
            for part in polygon::convex_parts(inside, self.center_in(maze, cell).xz()) {
                add(part, smallvec![cell]);
            }
            for CellEdge { line, face, beyond } in edges {
                // Crossing the edge that begins at a corner leads to the next cell around that corner.
                let (mut cells, mut post): (SmallVec<_>, _) = (smallvec![cell], vec![face[0]]);
                let mut other = beyond;
                while other != cell && cells.len() < 6 {
                    let edge = edge_from(other, line[0]);
                    cells.push(other);
                    post.insert(0, edge.face[0]);
                    other = edge.beyond;
                }
                if cells.len() > 2 && is_own(&cells) {
                    add(post, cells);
                }
                if is_own(&[beyond]) {
                    let [first, last] = line.map(|end| edge_from(beyond, end).face[0]);
                    add(vec![face[1], face[0], first, last], smallvec![cell, beyond]);
                }
            }
        }
        tiles
    }
}
