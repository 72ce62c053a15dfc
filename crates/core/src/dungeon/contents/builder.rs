//! Dungeons made by hand.

use std::collections::BTreeSet;

use super::{
    Dungeon,
    door::{Door, DoorKind},
    parts::{DoorId, Key, KeyId, Lever, LockId, RoomId},
    room::Room,
    spawn_point::SpawnPoint,
};
use crate::{
    dungeon::depth::depth_of,
    grid::{Cell, Direction, Maze, MazeError},
};

/// Lists the rooms, doors, keys, levers and spots of a hand-made [`Dungeon`].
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
    rooms: Vec<Room>,
    doors: Vec<Door>,
    keys: Vec<Key>,
    levers: Vec<Lever>,
    spots: Vec<SpawnPoint>,
    /// The rooms that may have walls and rock inside.
    shaped: BTreeSet<RoomId>,
    /// The first call that made no sense, to report when it is carved or built.
    mistake: Option<MazeError>,
}

impl Dungeon {
    /// Begins a dungeon made by hand.
    pub fn builder() -> DungeonBuilder {
        DungeonBuilder::default()
    }
}

impl DungeonBuilder {
    /// Adds a room with these two cells of one floor at opposite corners.
    ///
    /// Add rooms in the order that they are met: [`Room::depth`] runs evenly from the first to the last.
    pub fn with_room(mut self, kind: impl Into<String>, a: Cell, b: Cell) -> Self {
        let min = Cell::new(a.col.min(b.col), a.row.min(b.row), a.floor);
        let max = Cell::new(a.col.max(b.col), a.row.max(b.row), b.floor);
        let id = RoomId(self.rooms.len() as u32);
        self.rooms.push(Room::rectangle(id, kind.into(), min, max));
        self
    }

    /// Adds a room of any outline: these cells of one floor, in any order.
    ///
    /// After [`carve`](Self::carve), you may close sides and fill cells in it, for walls and pillars.
    pub fn with_shaped_room(
        mut self,
        kind: impl Into<String>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let id = RoomId(self.rooms.len() as u32);
        let cells = Vec::from_iter(BTreeSet::from_iter(cells));
        if cells.is_empty() {
            let error = MazeError::setting(format!("room {}", id.0), "empty", "at least one cell");
            self.mistake.get_or_insert(error);
        }
        self.rooms.push(Room::new(id, kind.into(), cells));
        self.shaped.insert(id);
        self
    }

    /// Makes the room that was added last so many floors [tall](Room::height).
    pub fn with_height(mut self, floors: u32) -> Self {
        if let Some(room) = self.rooms.last_mut() {
            room.height = floors;
        } else {
            let error = MazeError::setting("`with_height`", "before any room", "after its room");
            self.mistake.get_or_insert(error);
        }
        self
    }

    /// Adds a door that opens for anyone, in one side of a cell.
    pub fn with_door(self, cell: Cell, side: Direction) -> Self {
        self.with_gate(cell, side, DoorKind::Plain)
    }

    /// Adds a door that opens for a key to `lock`. Several doors may have the same lock.
    pub fn with_locked_door(self, cell: Cell, side: Direction, lock: LockId) -> Self {
        self.add_door(cell, side, DoorKind::Plain, Some(lock))
    }

    /// Adds a door of any kind, with no lock. A shortcut opens from `cell`.
    pub fn with_gate(self, cell: Cell, side: Direction, kind: DoorKind) -> Self {
        self.add_door(cell, side, kind, None)
    }

    /// Stands a lever in a cell, for a door of the kind [`DoorKind::Lever`]. Of several levers for
    /// one door, any opens it.
    pub fn with_lever(mut self, cell: Cell, door: DoorId) -> Self {
        self.levers.push(Lever { cell, door });
        self
    }

    /// Lays a key to `lock` in a cell. A lock may have several.
    pub fn with_key(mut self, cell: Cell, lock: LockId) -> Self {
        let id = KeyId(self.keys.len() as u32);
        self.keys.push(Key { id, cell, lock });
        self
    }

    /// Marks a cell as a [`SpawnPoint`] with this tag.
    pub fn with_spot(mut self, cell: Cell, tag: impl Into<String>) -> Self {
        self.spots.push(SpawnPoint::new(tag, cell, None));
        self
    }

    /// Opens the inside of each room and the side of each door in `maze`, digging out solid cells.
    ///
    /// A window's side is closed, and the walled-in cells over a tall room are filled. Corridors and
    /// stairs are yours to add. After an error, the maze is as it was.
    pub fn carve(&self, maze: &mut Maze) -> Result<(), MazeError> {
        self.assemble()?.check_rooms(maze)?;
        let mut carved = maze.clone();
        // What can't be where it is listed is left for `build`, whose error names it.
        for room in &self.rooms {
            room.cells().for_each(|cell| carved.mark_solid(cell, false));
            for (cell, side) in inner_sides(room) {
                carved.open(cell, side)?;
            }
            for cell in room.cells_above() {
                if !Direction::ALL
                    .iter()
                    .any(|&side| carved.is_open(cell, side))
                {
                    carved.fill(cell)?;
                }
            }
        }
        for door in &self.doors {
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

    /// Makes the dungeon, if it fits `maze`, no room but a [shaped](Self::with_shaped_room) one has
    /// a wall or rock inside, and it [can be won](Dungeon::check_winnable).
    pub fn build(&self, maze: &Maze) -> Result<Dungeon, MazeError> {
        let dungeon = self.build_unproven(maze)?;
        dungeon.check_winnable(maze).map(|()| dungeon)
    }

    /// As [`build`](Self::build), but it need not be winnable: for doors that your game opens itself.
    pub fn build_unproven(&self, maze: &Maze) -> Result<Dungeon, MazeError> {
        let dungeon = self.assemble()?;
        dungeon.check(maze)?;
        for room in (self.rooms.iter()).filter(|room| !self.shaped.contains(&room.id)) {
            let wall = inner_sides(room).find(|&(cell, side)| {
                !maze.is_open(cell, side) && dungeon.door_at(cell, side).is_none()
            });
            let found = match wall {
                Some((cell, side)) => format!("walled on the {side} side of {cell}"),
                None if !maze.is_walkable(room.min) => format!("solid at {}", room.min),
                None => continue,
            };
            let allowed = "open floor throughout, as `carve` leaves it";
            return Err(MazeError::setting(
                format!("room {}", room.id.0),
                found,
                allowed,
            ));
        }
        Ok(dungeon)
    }

    fn add_door(
        mut self,
        cell: Cell,
        side: Direction,
        kind: DoorKind,
        lock: Option<LockId>,
    ) -> Self {
        let (id, between) = (DoorId(self.doors.len() as u32), [cell, cell.neighbor(side)]);
        self.doors.push(Door {
            id,
            between,
            lock,
            kind,
        });
        self
    }

    fn assemble(&self) -> Result<Dungeon, MazeError> {
        let Self {
            mut rooms,
            doors,
            keys,
            levers,
            mut spots,
            mistake,
            ..
        } = self.clone();
        mistake.map_or(Ok(()), Err)?;
        for (rank, room) in rooms.iter_mut().enumerate() {
            room.depth = depth_of(rank, self.rooms.len());
        }
        let mut dungeon = Dungeon::from_parts(rooms, doors, keys, levers, Vec::new());
        for spot in &mut spots {
            spot.room = dungeon.room_at(spot.cell).map(|room| room.id);
        }
        dungeon.spots = spots;
        Ok(dungeon)
    }
}

/// Each side between two of a room's cells, once.
fn inner_sides(room: &Room) -> impl Iterator<Item = (Cell, Direction)> {
    room.cells()
        .flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)])
        .filter(|&(cell, side)| room.contains(cell.neighbor(side)))
}
