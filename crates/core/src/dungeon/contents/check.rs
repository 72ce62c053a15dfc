//! Whether a dungeon fits its maze.

use bevy_math::{Vec3, Vec3Swizzles};

use super::{
    Dungeon,
    door::{Door, DoorKind},
    parts::LeverId,
    prop::Prop,
    room::Room,
};
use crate::{
    dungeon::{
        furnishing::{Furnishing, kind::LONGEST},
        terrain::REACH,
    },
    grid::{Bits, Cell, Maze, MazeError, MazeSize, Passages},
};

/// The most cells that a dungeon's props reach into, each counted once for each prop.
const MAX_REACH: f64 = 2e7;

impl Dungeon {
    /// Checks that a loaded dungeon fits `maze`. It need not be winnable.
    pub fn check(&self, maze: &Maze) -> Result<(), MazeError> {
        self.check_rooms(maze)?;
        for (index, room) in self.rooms().iter().enumerate() {
            if let Some(cell) = room.cells_above().find(|&cell| !maze.is_solid(cell)) {
                let allowed = format!("1, because the cell above it at {cell} is not solid");
                let name = format!("the height of room {index}");
                return Err(MazeError::setting(name, room.height, allowed));
            }
        }
        for (index, door) in self.doors().iter().enumerate() {
            check_id("door", index, door.id.0)?;
            if let Some(allowed) = self.door_fault(maze, door) {
                let found = format!("between {} and {}", door.between[0], door.between[1]);
                return Err(MazeError::setting(format!("door {index}"), found, allowed));
            }
            if let Some(lock) = (door.locks().next())
                .filter(|_| door.kind != DoorKind::Plain || door.lock.is_none())
            {
                let name = format!("the lock of door {index}");
                let allowed = "none: only a plain door can have one";
                return Err(MazeError::setting(name, lock.0, allowed));
            }
        }
        for (index, lever) in self.levers().iter().enumerate() {
            check_floor_cell(maze, "lever", index, lever.cell)?;
            if self.lever_at(lever.cell) != Some(LeverId(index as u32)) {
                let (name, found) = (format!("lever {index}"), format!("at {}", lever.cell));
                return Err(MazeError::setting(name, found, "the only lever there"));
            }
            let door = self.doors().get(lever.door.0 as usize);
            if door.is_none_or(|door| door.kind != DoorKind::Lever) {
                let name = format!("the door of lever {index}");
                let allowed = "the index of a door of the kind `lever`";
                return Err(MazeError::setting(name, lever.door.0, allowed));
            }
        }
        for (index, key) in self.keys().iter().enumerate() {
            check_id("key", index, key.id.0)?;
            check_floor_cell(maze, "key", index, key.cell)?;
        }
        for (index, spot) in self.spots().iter().enumerate() {
            check_floor_cell(maze, "spot", index, spot.cell)?;
            if let Some(pose) = spot.pose.filter(|pose| !pose.is_valid()) {
                let (name, found) = (format!("the pose of spot {index}"), format!("{pose:?}"));
                let allowed = "horizontal, and for a corner two sides at a right angle";
                return Err(MazeError::setting(name, found, allowed));
            }
            if spot.room != self.room_at(spot.cell).map(|room| room.id) {
                let found = spot.room.map_or("none".into(), |room| room.0.to_string());
                let name = format!("the room of spot {index}");
                let allowed = format!("the room that contains {}", spot.cell);
                return Err(MazeError::setting(name, found, allowed));
            }
        }
        self.check_props(maze.size())?;
        self.check_models(maze, &self.furniture().layout)?;
        self.check_terrain(maze)
    }

    fn check_props(&self, size: MazeSize) -> Result<(), MazeError> {
        let layout = &self.furniture().layout;
        layout.check_lengths()?;
        let extent = Vec3::new(size.cols as f32, size.floors as f32, size.rows as f32)
            * Vec3::new(layout.cell_size, layout.floor_height, layout.cell_size);
        let lowest = Vec3::NEG_Y * REACH * f32::from(self.has_heightfield());
        // An index lists the props that reach into each cell.
        let cells = |it: &Prop| {
            (it.size.xz().length() / layout.cell_size + 1.0).powi(2)
                * (it.size.y / layout.floor_height + 1.0)
        };
        let reach = self
            .props()
            .iter()
            .map(|it| f64::from(cells(it)))
            .sum::<f64>();
        for (index, prop) in self.props().iter().enumerate() {
            check_id("prop", index, prop.id.0)?;
            let is_sized = |it: &f32| (0.001..=LONGEST.min(16.0 * layout.cell_size)).contains(it);
            let (field, found, allowed) = if !prop.size.to_array().iter().all(is_sized) {
                (
                    "size",
                    prop.size.to_string(),
                    "from 0.001 to 100 m each way, and 16 cells at most",
                )
            } else if !(prop.at.cmpge(lowest) & prop.at.cmplt(extent)).all() {
                ("position", prop.at.to_string(), "inside the maze")
            } else if !prop.turn.is_finite() {
                ("turn", prop.turn.to_string(), "a finite number of degrees")
            } else if let Some(id) = prop.room.filter(|id| id.0 as usize >= self.rooms().len()) {
                ("room", id.0.to_string(), "the index of a room")
            } else if let Some(id) = prop.on.filter(|&id| id >= prop.id) {
                ("support", id.0.to_string(), "the index of an earlier prop")
            } else if let Some(id) = prop.key.filter(|id| {
                (self.keys().get(id.0 as usize)).is_none_or(|key| key.cell != prop.cell(layout))
            }) {
                (
                    "key",
                    id.0.to_string(),
                    "the index of a key in the prop's cell",
                )
            } else {
                continue;
            };
            let name = format!("the {field} of prop {index} ({:?})", prop.kind);
            return Err(MazeError::setting(name, found, allowed));
        }
        if reach > MAX_REACH {
            let allowed =
                format!("fewer or smaller: together they may reach into {MAX_REACH} cells");
            return Err(
                MazeError::setting("the number of props", self.props().len(), allowed).past_limit(),
            );
        }
        self.furnishing().map_or(Ok(()), Furnishing::check)
    }

    /// The rule that a misplaced door breaks.
    fn door_fault(&self, maze: &Maze, door: &Door) -> Option<&'static str> {
        let ([from, to], is_window) = (door.between, door.kind == DoorKind::Window);
        let is_open = maze.is_open(from, door.facing());
        Some(if from.neighbor(door.facing()) != to {
            "between neighbours on one floor"
        } else if is_window && (is_open || !maze.is_walkable(from) || !maze.is_walkable(to)) {
            "in a closed side between two cells that are not solid, since it is a window"
        } else if !(is_window || is_open && maze.size().contains(to)) {
            "in an open side between two cells of the maze"
        } else if maze.stairs_at(from).or(maze.stairs_at(to)).is_some() {
            "clear of stairs"
        } else if self.door_at(from, door.facing()) != Some(door) {
            "the only door there"
        } else {
            return None;
        })
    }

    /// Checks the rooms against the maze's size and each other, whatever its walls.
    pub(crate) fn check_rooms(&self, maze: &Maze) -> Result<(), MazeError> {
        let size = maze.size();
        let mut covered = Bits::default();
        for (index, room) in self.rooms().iter().enumerate() {
            check_room(size, index, room)?;
            for cell in room.cells().chain(room.cells_above()) {
                if covered.get(size.index(cell)) {
                    let allowed = format!("clear of other rooms: it overlaps one at {cell}");
                    return Err(misplaced(room, allowed));
                }
                covered.set(size.index(cell), size.cell_count(), true);
            }
        }
        Ok(())
    }
}

fn check_room(size: MazeSize, index: usize, room: &Room) -> Result<(), MazeError> {
    check_id("room", index, room.id.0)?;
    MazeError::check_share(&format!("the depth of room {index}"), room.depth)?;
    let refuse = |part: &str, found: String, allowed: String| {
        let name = format!("{part} of room {index}");
        Err(MazeError::setting(name, found, allowed))
    };
    if room.turns > 3 {
        return refuse("turns", room.turns.to_string(), "from 0 to 3".into());
    }
    if !size.contains(room.min) || !size.contains(room.max) {
        return Err(misplaced(room, format!("inside the maze, which is {size}")));
    }
    if !room.bounds_contain(room.max) {
        let allowed = "from a north-west cell to a south-east one, on one floor";
        return Err(misplaced(room, allowed.into()));
    }
    let floors = size.floors - room.min.floor as u32;
    if !(1..=floors).contains(&room.height) {
        let allowed = format!("from 1 to {floors}, to stay inside the maze");
        return refuse("the height", room.height.to_string(), allowed);
    }
    if let Some(cell) = room.cells.iter().find(|&&cell| !room.bounds_contain(cell)) {
        let allowed = format!("from {} to {}", room.min, room.max);
        return refuse("a cell", cell.to_string(), allowed);
    }
    if let Some(pair) = room.cells.windows(2).find(|pair| pair[0] >= pair[1]) {
        let allowed = "listed once, and in reading order".into();
        return refuse("a cell", pair[1].to_string(), allowed);
    }
    Ok(())
}

fn misplaced(room: &Room, allowed: String) -> MazeError {
    let found = format!("from {} to {}", room.min, room.max);
    MazeError::setting(format!("room {}", room.id.0), found, allowed)
}

fn check_id(part: &str, index: usize, id: u32) -> Result<(), MazeError> {
    if id as usize == index {
        return Ok(());
    }
    let name = format!("the id of {part} {index}");
    Err(MazeError::setting(name, id, "its index in the list"))
}

fn check_floor_cell(maze: &Maze, part: &str, index: usize, cell: Cell) -> Result<(), MazeError> {
    if maze.is_walkable(cell) && maze.stairs_at(cell).is_none() {
        return Ok(());
    }
    let allowed = "in a cell of the maze that is neither solid nor stairs";
    let (name, found) = (format!("{part} {index}"), format!("at {cell}"));
    Err(MazeError::setting(name, found, allowed))
}
