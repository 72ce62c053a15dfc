//! Dungeons made by hand.

use std::collections::BTreeSet;

use super::{
    DoorId, DoorKind, Dungeon, Key, KeyId, Lever, LockId, Room, RoomId, SpawnPoint,
    contents::{Parts, room_index::RoomIndex},
    depth::depth_of,
};
use crate::grid::{Cell, Direction, Maze, MazeError, Passages};

/// Builds a [`Dungeon`] by hand from rooms, doors, keys, levers and spots.
///
/// Rooms, doors, keys and levers get their ids in the order that they are added, each from 0.
///
/// ```
/// use bevy_maze_core::{
///     dungeon::{Dungeon, LockId},
///     grid::{Cell, Direction, Maze, MazeSize},
/// };
///
/// let at = |col, row| Cell::new(col, row, 0);
/// let builder = Dungeon::builder()
///     .with_room("start", at(0, 0), at(2, 2))
///     .with_room("goal", at(3, 0), at(5, 2))
///     .with_locked_door(at(2, 1), Direction::East, LockId(0))
///     .with_key(at(0, 2), LockId(0))
///     .with_spot(at(5, 0), "chest");
///
/// let mut maze = Maze::new(MazeSize::new(6, 3, 1))?;
/// builder.carve(&mut maze)?;
/// let dungeon = builder.build(&maze)?;
/// assert!(dungeon.route_to_win(&maze, maze.entrance(), |_| false).is_some());
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DungeonBuilder {
    parts: Parts,
    /// The rooms that may have walls and rock inside.
    shaped: BTreeSet<RoomId>,
    /// The first invalid call, which `carve` and `build` report.
    first_error: Option<MazeError>,
}

impl Dungeon {
    /// Starts building a dungeon by hand.
    pub fn builder() -> DungeonBuilder {
        DungeonBuilder::default()
    }
}

impl DungeonBuilder {
    /// Adds a rectangular room with opposite corners `a` and `b`, which must be on one floor.
    ///
    /// Add rooms in the order of play: [`Room::depth`] rises evenly from the first to the last.
    pub fn with_room(mut self, kind: impl Into<String>, a: Cell, b: Cell) -> Self {
        let min = Cell::new(a.col.min(b.col), a.row.min(b.row), a.floor);
        let max = Cell::new(a.col.max(b.col), a.row.max(b.row), b.floor);
        let id = RoomId(self.parts.rooms.len() as u32);
        let room = Room::rectangle(id, kind.into(), min, max);
        self.parts.rooms.push(room);
        self
    }

    /// Adds a room of any shape. The cells must be on one floor, and may be in any order.
    ///
    /// After [`carve`](Self::carve), you may close sides and fill cells for walls and pillars.
    pub fn with_shaped_room(
        mut self,
        kind: impl Into<String>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let id = RoomId(self.parts.rooms.len() as u32);
        let cells = Vec::from_iter(BTreeSet::from_iter(cells));
        if cells.is_empty() {
            let error = MazeError::setting(format!("room {}", id.0), "empty", "at least one cell");
            self.first_error.get_or_insert(error);
        }
        self.parts.rooms.push(Room::new(id, kind.into(), cells));
        self.shaped.insert(id);
        self
    }

    /// Sets the [height](Room::height) of the room that was added last, in floors.
    pub fn with_height(mut self, floors: u32) -> Self {
        if let Some(room) = self.parts.rooms.last_mut() {
            room.height = floors;
        } else {
            let error = MazeError::setting("`with_height`", "before any room", "after its room");
            self.first_error.get_or_insert(error);
        }
        self
    }

    /// Adds a door that opens for anyone, in one side of a cell.
    pub fn with_door(self, cell: Cell, side: Direction) -> Self {
        self.with_gate(cell, side, DoorKind::Plain)
    }

    /// Adds a door that opens for a key to `lock`. Several doors may have the same lock.
    pub fn with_locked_door(mut self, cell: Cell, side: Direction, lock: LockId) -> Self {
        let cells = [cell, cell.neighbor(side)];
        self.parts.add_door(cells, DoorKind::Plain, Some(lock));
        self
    }

    /// Adds one more lock to the door that was added last, which then needs every key.
    pub fn with_further_lock(mut self, lock: LockId) -> Self {
        let too_early =
            || MazeError::setting("`with_further_lock`", "before any door", "after its door");
        let door = self.parts.doors.last_mut().ok_or_else(too_early);
        if let Err(error) = door.and_then(|it| it.with_locks([lock]).map(|new| *it = new)) {
            self.first_error.get_or_insert(error);
        }
        self
    }

    /// Adds a door of any kind, with no lock. A shortcut opens from `cell`.
    pub fn with_gate(mut self, cell: Cell, side: Direction, kind: DoorKind) -> Self {
        self.parts.add_door([cell, cell.neighbor(side)], kind, None);
        self
    }

    /// Adds a lever for a door of the kind [`DoorKind::Lever`]. If a door has several levers, any
    /// one of them opens it.
    pub fn with_lever(mut self, cell: Cell, door: DoorId) -> Self {
        self.parts.levers.push(Lever { cell, door });
        self
    }

    /// Adds a key to `lock` in a cell. A lock may have several keys.
    pub fn with_key(mut self, cell: Cell, lock: LockId) -> Self {
        let id = KeyId(self.parts.keys.len() as u32);
        self.parts.keys.push(Key { id, cell, lock });
        self
    }

    /// Marks a cell as a [`SpawnPoint`] with this tag.
    pub fn with_spot(mut self, cell: Cell, tag: impl Into<String>) -> Self {
        self.parts.spots.push(SpawnPoint::new(tag, cell, None));
        self
    }

    /// Opens the inside of each room and the side of each door in `maze`, digging out solid cells.
    ///
    /// A window's side is closed, and the walled-in cells over a tall room are filled. Add
    /// corridors and stairs yourself. After an error, the maze is unchanged.
    pub fn carve(&self, maze: &mut Maze) -> Result<(), MazeError> {
        self.assemble()?.check_rooms(maze)?;
        let mut carved = maze.clone();
        // What can't be where it is listed is left for `build`, whose error names it.
        for room in &self.parts.rooms {
            room.cells().for_each(|cell| carved.mark_solid(cell, false));
            for (cell, side) in inner_sides(room) {
                carved.open(cell, side)?;
            }
            for cell in room.cells_above() {
                if carved.open_sides(cell).is_empty() {
                    carved.fill(cell)?;
                }
            }
        }
        for door in &self.parts.doors {
            let [from, to] = door.between;
            if from.floor == to.floor && door.between.iter().all(|&cell| maze.size().contains(cell))
            {
                carved.open(from, door.facing())?;
                if door.kind == DoorKind::Window {
                    carved.close(from, door.facing())?;
                }
            }
        }
        *maze = carved;
        Ok(())
    }

    /// Builds the dungeon. It must fit `maze` and [be winnable](Dungeon::check_winnable), and only
    /// [shaped rooms](Self::with_shaped_room) may have walls or rock inside.
    pub fn build(&self, maze: &Maze) -> Result<Dungeon, MazeError> {
        let dungeon = self.build_unproven(maze)?;
        dungeon.check_winnable(maze).map(|()| dungeon)
    }

    /// As [`build`](Self::build), but skips the winnability check, for doors that your game opens.
    pub fn build_unproven(&self, maze: &Maze) -> Result<Dungeon, MazeError> {
        let dungeon = self.assemble()?;
        dungeon.check(maze)?;
        for room in (self.parts.rooms.iter()).filter(|room| !self.shaped.contains(&room.id)) {
            let wall = inner_sides(room).find(|&(cell, side)| {
                !maze.is_open(cell, side) && dungeon.door_at(cell, side).is_none()
            });
            let found = match wall {
                Some((cell, side)) => format!("walled on the {side} side of {cell}"),
                None if !maze.is_walkable(room.min) => format!("solid at {}", room.min),
                None => continue,
            };
            let allowed = "open floor throughout, as `carve` leaves it";
            let name = format!("room {}", room.id.0);
            return Err(MazeError::setting(name, found, allowed));
        }
        Ok(dungeon)
    }

    fn assemble(&self) -> Result<Dungeon, MazeError> {
        self.first_error.clone().map_or(Ok(()), Err)?;
        let mut parts = self.parts.clone();
        for (rank, room) in parts.rooms.iter_mut().enumerate() {
            room.depth = depth_of(rank, self.parts.rooms.len());
        }
        let index = RoomIndex::new(&parts.rooms);
        for spot in &mut parts.spots {
            spot.room = index.find(&parts.rooms, spot.cell).map(|room| room.id);
        }
        Ok(parts.finish())
    }
}

/// Each side between two of a room's cells, once.
fn inner_sides(room: &Room) -> impl Iterator<Item = (Cell, Direction)> {
    room.cells()
        .flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)])
        .filter(|&(cell, side)| room.contains(cell.neighbor(side)))
}
