use super::{ChunkId, MazeLayout, chunk::rectangle, footprint, lattice::Lattice, tile::TileSet};
use crate::{
    dungeon::{Door, DoorKind, Dungeon, Lever, Room},
    grid::{Cell, Direction, MazeSize, Passages, RowBits, Stairs},
};

/// A copy of everything that decides a chunk, so that another thread can build it while the maze
/// changes. It holds no cells of a tiled maze, which cannot be edited.
#[doc(hidden)]
pub struct ChunkSnapshot {
    pub layout: MazeLayout,
    pub bounds: Option<MazeSize>,
    /// The chunk's north-west cell.
    pub min: Cell,
    /// The chunk's south-east cell.
    pub max: Cell,
    /// The flights that fill a cell in it or beside it, or have one as headroom.
    pub stairs: Vec<Stairs>,
    /// The rooms in it, beside it and under it, and the tall ones that reach there.
    pub rooms: Vec<Room>,
    /// The windows and secret doors in it and beside it.
    pub wall_doors: Vec<Door>,
    pub(super) levers: Vec<Lever>,
    /// The dungeon, if it has terrain or modelled rooms.
    pub(super) terrain: Option<Dungeon>,
    pub(super) lattice: Lattice,
    /// The floor whose ceiling is this chunk's slab.
    below: Option<Box<Lattice>>,
}

impl ChunkSnapshot {
    pub fn new(
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        layout: MazeLayout,
        chunk: ChunkId,
    ) -> Self {
        let bounds = footprint(maze);
        let (min, max) = chunk.corners(bounds);
        let lattice = read_lattice(maze, dungeon, min, max);
        let (mut wall_doors, mut levers) = (Vec::new(), Vec::new());
        let (mut stairs, mut rooms) = (Vec::new(), Vec::<Room>::new());
        for cell in rectangle(min, max, 1) {
            if lattice.has(cell, |row| row.walkable) {
                let flight = maze.stairs_at(cell);
                stairs.extend(flight.filter(|flight| !stairs.contains(flight)));
            }
            let Some(dungeon) = dungeon else { continue };
            for cell in [cell, cell.neighbor(Direction::Down)] {
                if maze.contains(cell) && !rooms.iter().any(|known| known.contains(cell)) {
                    let room = dungeon.room_at(cell).or_else(|| dungeon.room_under(cell));
                    let is_new = |room: &&Room| rooms.iter().all(|known| known.id != room.id);
                    rooms.extend(room.filter(is_new).cloned());
                }
            }
            let doors = [Direction::North, Direction::West].map(|side| dungeon.door_at(cell, side));
            let is_in_wall =
                |door: &&Door| matches!(door.kind, DoorKind::Window | DoorKind::Secret);
            wall_doors.extend(doors.into_iter().flatten().filter(is_in_wall));
            let lever = (dungeon.lever_at(cell)).filter(|_| ChunkId::of(cell) == chunk);
            levers.extend(lever.map(|id| dungeon.levers()[id.0 as usize]));
        }
        Self {
            layout,
            bounds,
            min,
            max,
            stairs,
            rooms,
            wall_doors,
            levers,
            terrain: dungeon.filter(|it| it.has_heightfield()).cloned(),
            lattice,
            below: (min.floor > 0)
                .then(|| read_lattice(maze, dungeon, min.neighbor(Direction::Down), max).into()),
        }
    }

    /// The chunk's own cells.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        rectangle(self.min, self.max, 0)
    }

    pub(crate) fn cells_and_border(&self) -> impl Iterator<Item = Cell> + use<> {
        rectangle(self.min, self.max, 1)
    }

    #[inline]
    pub fn is_open(&self, cell: Cell, side: Direction) -> bool {
        self.lattice.has(cell, |row| row.open(side))
    }

    /// Whether a cell in or beside the chunk, on its floor or the one below, is not rock.
    pub fn is_clear(&self, cell: Cell) -> bool {
        self.has(cell, |row| row.walkable | row.hollow)
    }

    /// Whether such a cell is the hollow over a tall room.
    pub fn is_hollow(&self, cell: Cell) -> bool {
        self.has(cell, |row| row.hollow)
    }

    fn has(&self, cell: Cell, which: fn(&RowBits) -> u64) -> bool {
        match cell.floor == self.min.floor {
            true => self.lattice.has(cell, which),
            false => self.below.as_ref().is_some_and(|it| it.has(cell, which)),
        }
    }

    /// Whether a ladder leads up or down from a cell.
    #[inline]
    pub(super) fn has_hatch(&self, cell: Cell, side: Direction) -> bool {
        self.is_open(cell, side) && !self.stairs.iter().any(|flight| flight.covers(cell))
    }

    /// The tiles of its walkable cells and landings on which no wall, post or rail would stand.
    pub(crate) fn open_tiles(&self) -> TileSet {
        let area = self.lattice.with_landings(|row| row.walkable);
        (self.lattice.touching(area)).without(&self.lattice.enclosing(area))
    }

    pub fn is_top_floor(&self) -> bool {
        self.bounds
            .is_none_or(|size| self.min.floor == size.last().floor)
    }
}

/// The cells from `min` to `max` and their border, with the hollows over tall rooms dug out.
fn read_lattice(
    maze: &(impl Passages + ?Sized),
    dungeon: Option<&Dungeon>,
    min: Cell,
    max: Cell,
) -> Lattice {
    let mut lattice = Lattice::read(maze, min, max);
    if let Some(dungeon) = dungeon.filter(|dungeon| dungeon.greatest_height() > 1) {
        for cell in rectangle(min, max, 1).filter(|&it| dungeon.hall_under(maze, it).is_some()) {
            let is_open = |&side: &Direction| dungeon.is_open_aloft(maze, cell, side);
            lattice.hollow_out(cell, Direction::HORIZONTAL.into_iter().filter(is_open));
        }
    }
    lattice
}
