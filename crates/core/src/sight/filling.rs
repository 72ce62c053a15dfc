//! What stands in each tile.
//!
//! These are the rules by which `geometry` builds a chunk, asked of one tile at a time. The tests
//! hold the two together, by casting rays at the colliders.

use bevy_math::{IVec3, Vec3};

use super::{
    Sight,
    lattice::{cell_of, cells_around},
};
use crate::{
    dungeon::{Door, DoorKind},
    grid::{
        Bits, Cell,
        Direction::{self, North, West},
        Maze, Passages, Stairs,
    },
};

/// What of a tile stops sight.
#[derive(Clone, Copy, Debug)]
pub(super) enum Filling {
    Air,
    Solid,
    /// All of it between two coordinates along an axis: a door's leaf, a rail or a cap on rock.
    Layer {
        axis: usize,
        from: f32,
        to: f32,
    },
    /// A slab, with the hole for the ladder that leads up from the cell below.
    Hatch,
    /// All of it that lies under a flight's slope.
    Ramp(Stairs),
}

/// What a cell is in the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    Walkable,
    /// Solid in the graph, and the upper part of a tall room.
    Hollow,
    Rock,
    Outside,
}

impl Sight<'_> {
    #[inline(always)]
    pub(super) fn filling(&self, tile: IVec3) -> Filling {
        let cell = cell_of(tile);
        if tile.y & 1 == 0 {
            self.slab(tile, cell)
        } else if tile.x & 1 == 0 && tile.z & 1 == 0 {
            self.post(tile)
        } else if tile.x & 1 == 0 {
            self.side(tile, cell, West)
        } else if tile.z & 1 == 0 {
            self.side(tile, cell, North)
        } else if self.space(cell) == Space::Walkable {
            self.ramp_or_air(cell)
        } else {
            self.beyond_the_walls(tile)
        }
    }

    #[inline(always)]
    pub(super) fn space(&self, cell: Cell) -> Space {
        let (is_inside, is_solid) = match self.maze {
            Some(maze) => (maze.size().contains(cell), maze.is_solid(cell)),
            None => (self.grid.contains(cell), self.grid.is_solid(cell)),
        };
        if !is_inside {
            Space::Outside
        } else if !is_solid {
            Space::Walkable
        } else if (self.dungeon).is_some_and(|it| it.hall_under(self.grid, cell).is_some()) {
            Space::Hollow
        } else {
            Space::Rock
        }
    }

    /// The door or window in a tile.
    #[inline(always)]
    pub(super) fn door(&self, tile: IVec3) -> Option<&Door> {
        let (dungeon, cell) = (self.dungeon?, cell_of(tile));
        let is_side = tile.y & (tile.x ^ tile.z) & 1 == 1;
        let side = if tile.x & 1 == 0 { West } else { North };
        (is_side && self.may_have(&self.index.doors, cell)).then(|| dungeon.door_at(cell, side))?
    }

    /// The lowest and highest corner of the hole in a tile that has a [`Filling::Hatch`].
    pub(super) fn hole(&self, tile: IVec3) -> [Vec3; 2] {
        let ladder = (self.index.layout).ladder(cell_of(tile).neighbor(Direction::Down));
        let half = self.index.layout.hatch_size / 2.0 + self.index.lattice.skin;
        let half = Vec3::new(half, f32::INFINITY, half);
        [ladder.top - half, ladder.top + half]
    }

    #[inline(always)]
    fn side(&self, tile: IVec3, cell: Cell, side: Direction) -> Filling {
        let door = self.door(tile);
        if self.is_passage(cell, side) {
            match door.filter(|door| !(self.is_open)(door.id)) {
                Some(door) => self.leaf(tile, door),
                None => self.ramp_or_air(cell),
            }
        } else if door.is_some_and(|door| door.kind == DoorKind::Window) {
            Filling::Air
        } else if self.would_have_wall(cell, side) {
            Filling::Solid
        } else {
            self.beyond_the_walls(tile)
        }
    }

    fn leaf(&self, tile: IVec3, door: &Door) -> Filling {
        let axis = if tile.x & 1 == 0 { 0 } else { 2 };
        let middle = (tile[axis] >> 1) as f32 * self.index.layout.cell_size;
        let half = self.index.layout.leaf_thickness(door.kind) / 2.0 - self.index.lattice.skin;
        let (from, to) = (middle - half, middle + half);
        match door.kind {
            // It fills the tile, and rounding must leave no sliver beside it.
            DoorKind::Secret => Filling::Solid,
            _ => Filling::Layer { axis, from, to },
        }
    }

    fn post(&self, tile: IVec3) -> Filling {
        if self.has_wall(tile) {
            Filling::Solid
        } else if (cells_around(tile).iter()).all(|&cell| self.space(cell) == Space::Walkable) {
            Filling::Air
        } else {
            self.beyond_the_walls(tile)
        }
    }

    #[inline(always)]
    fn ramp_or_air(&self, cell: Cell) -> Filling {
        match self.flight(cell) {
            Some(flight) if flight.foot.floor == cell.floor => Filling::Ramp(flight),
            _ => Filling::Air,
        }
    }

    /// A tile with no wall in it, which may yet hold a landing's rail or a cap on rock.
    #[cold]
    fn beyond_the_walls(&self, tile: IVec3) -> Filling {
        let (layout, skin) = (&self.index.layout, self.index.lattice.skin);
        let (cell, around) = (cell_of(tile), cells_around(tile));
        let ground = cell.floor as f32 * layout.floor_height;
        let is_rail = |(cell, side): (Cell, Direction)| {
            (self.is_landing(cell) || self.is_landing(cell.neighbor(side)))
                && !self.is_passage(cell, side)
        };
        let has_rail = (layout.ground_rails || cell.floor > 0) && sides_in(tile).any(is_rail);
        let is_capped = |&cell: &Cell| matches!(self.space(cell), Space::Rock | Space::Hollow);
        let is_under_sky = !layout.roof && tile.y == self.index.lattice.last.y;
        let (from, to) = if has_rail {
            (f32::NEG_INFINITY, ground + layout.rail_height() - skin)
        } else if is_under_sky && around.iter().any(is_capped) {
            let top = ground + layout.headroom();
            (top - layout.slab_thickness + skin, f32::INFINITY)
        } else {
            return Filling::Air;
        };
        Filling::Layer { axis: 1, from, to }
    }

    fn slab(&self, tile: IVec3, cell: Cell) -> Filling {
        if self.space(cell) != Space::Walkable {
            let is_covered = |cell: Cell| match self.space(cell) {
                Space::Walkable | Space::Rock => true,
                // In a tall room the slab stays only under the upper walls.
                Space::Hollow => self.has_wall(tile),
                // The roof is the floor of the cells above the maze.
                Space::Outside => {
                    self.space(cell.neighbor(Direction::Down)) != Space::Outside
                        || self.is_landing(cell)
                }
            };
            return match cells_around(tile).into_iter().any(is_covered) {
                true => Filling::Solid,
                false => Filling::Air,
            };
        }
        if cell.floor == 0 {
            return Filling::Solid;
        }
        match self.flight(cell) {
            Some(flight) if flight.foot.floor < cell.floor => {
                match cells_around(tile).into_iter().all(|it| flight.covers(it)) {
                    true => Filling::Ramp(flight),
                    false => Filling::Solid,
                }
            }
            None if tile.x & tile.z & 1 == 1 && self.is_passage(cell, Direction::Down) => {
                Filling::Hatch
            }
            _ => Filling::Solid,
        }
    }

    /// Whether a cell's north, west or lower side is open. Either cell may lie outside the maze.
    #[inline(always)]
    fn is_passage(&self, cell: Cell, side: Direction) -> bool {
        let (grid, next) = (self.grid, cell.neighbor(side));
        match self.maze {
            Some(maze) if maze.size().contains(cell) && maze.size().contains(next) => {
                maze.is_open_at(maze.size().index(next), side)
            }
            _ if grid.contains(cell) => grid.is_open(cell, side),
            _ => grid.is_open(next, side.opposite()),
        }
    }

    /// Whether a wall runs through a tile or ends in it. A window counts.
    #[inline]
    fn has_wall(&self, tile: IVec3) -> bool {
        sides_in(tile)
            .any(|(cell, side)| !self.is_passage(cell, side) && self.would_have_wall(cell, side))
    }

    /// Whether a side has a wall if it is closed.
    #[inline(always)]
    fn would_have_wall(&self, cell: Cell, side: Direction) -> bool {
        let here = self.space(cell);
        here == Space::Walkable
            || match (here, self.space(cell.neighbor(side))) {
                (_, Space::Walkable) => true,
                (Space::Hollow, _) | (_, Space::Hollow) => {
                    !(self.dungeon).is_some_and(|it| it.is_open_aloft(self.grid, cell, side))
                }
                _ => false,
            }
    }

    fn is_landing(&self, cell: Cell) -> bool {
        let leads_here = |side: Direction| self.grid.is_open(cell.neighbor(side), side.opposite());
        !self.grid.contains(cell) && Direction::HORIZONTAL.into_iter().any(leads_here)
    }

    #[inline(always)]
    fn flight(&self, cell: Cell) -> Option<Stairs> {
        (self.may_have(&self.index.flights, cell)).then(|| self.grid.stairs_at(cell))?
    }

    /// Whether the index marks a cell. It knows nothing of grids that are no `Maze`.
    #[inline(always)]
    fn may_have(&self, marks: &Bits, cell: Cell) -> bool {
        (self.maze.map(Maze::size))
            .is_none_or(|size| size.contains(cell) && marks.get(size.index(cell)))
    }
}

/// The side that a tile is, or the four that meet in it.
#[inline]
fn sides_in(tile: IVec3) -> impl Iterator<Item = (Cell, Direction)> {
    let cell = cell_of(tile);
    let (in_row, in_column) = (tile.z & 1 == 0, tile.x & 1 == 0);
    let sides = [
        (in_row, cell, North),
        (in_column, cell, West),
        (in_row && in_column, cell.neighbor(West), North),
        (in_row && in_column, cell.neighbor(North), West),
    ];
    (sides.into_iter()).filter_map(|(is_in, cell, side)| is_in.then_some((cell, side)))
}
