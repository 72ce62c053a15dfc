//! From a map's objects to a level's ends, stairs, rooms, doors, keys, levers and spawn points.

use bevy::math::{DVec2, IVec2, Vec3Swizzles};
use serde::de::DeserializeOwned;

use super::{element::Element, layers::Layer};
use crate::{
    dungeon::{
        Door, DoorId, DoorKind, Dungeon, Key, KeyId, Lever, LockId, Room, RoomId, SpawnPoint,
    },
    format::{Level, Reading, ends},
    grid::{Cell, Direction, Maze, MazeError, Passages, Stairs},
};

const CLASSES: [&str; 9] = [
    "start", "exit", "stairs", "ladder", "room", "door", "key", "lever", "spawn",
];
const SIDES: &str = "north, east, south or west";
const WHOLE: &str = "a whole number from 0";

/// An object, and where it lies.
struct Object<'a> {
    element: &'a Element,
    /// One of [`CLASSES`], or nothing.
    class: &'static str,
    /// In tiles, the corners of the box round it.
    min: DVec2,
    max: DVec2,
    floor: i32,
    is_on_lattice: bool,
}

/// Tiled 1.9 called it `class`, and all others `type`.
fn class_of(element: &Element) -> &str {
    [element.text("type"), element.text("class")]
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or("")
        .trim()
}

impl<'a> Object<'a> {
    fn new(element: &'a Element, layer: &Layer, tile: DVec2, reading: Option<Reading>) -> Self {
        let pair = |x, y| DVec2::new(element.number(x), element.number(y));
        // An object that shows a tile hangs from its lower left corner.
        let size = pair("width", "height")
            * DVec2::new(
                1.0,
                if element.number("gid") > 0.0 {
                    -1.0
                } else {
                    1.0
                },
            );
        let (origin, turn) = (
            layer.offset + pair("x", "y"),
            DVec2::from_angle(element.number("rotation").to_radians()),
        );
        let [a, b] = [origin, origin + turn.rotate(size)].map(|it| it / tile);
        let word = Some(class_of(element))
            .filter(|it| !it.is_empty())
            .unwrap_or(element.text("name").trim());
        let word = match word.to_lowercase().as_str() {
            "entrance" => "start",
            "goal" => "exit",
            word => CLASSES.into_iter().find(|&it| it == word).unwrap_or(""),
        };
        Self {
            element,
            class: word,
            min: a.min(b),
            max: a.max(b),
            floor: layer.floor().into(),
            is_on_lattice: reading == Some(Reading::Lattice),
        }
    }

    fn cell_at(&self, tiles: DVec2) -> Cell {
        let place = if self.is_on_lattice {
            (tiles - 0.5) / 2.0
        } else {
            tiles
        };
        let place = place
            .floor()
            .clamp(DVec2::NEG_ONE, DVec2::splat(1e9))
            .as_ivec2();
        Cell::new(place.x, place.y, self.floor)
    }

    /// The cell under its middle. In a gap of the outer wall, that is the cell behind the gap.
    fn cell(&self, maze: &Maze) -> Result<Cell, MazeError> {
        let (middle, size) = (self.min.midpoint(self.max), maze.size());
        let tiles = DVec2::new(size.cols.into(), size.rows.into()) * 2.0 + 1.0;
        let is_on_map =
            self.is_on_lattice && middle.cmpge(DVec2::ZERO).all() && middle.cmplt(tiles).all();
        let cell = self.cell_at(if is_on_map {
            middle.clamp(DVec2::ONE, tiles - 1.0)
        } else {
            middle
        });
        if maze.is_walkable(cell) {
            Ok(cell)
        } else {
            Err(self.misplaced("on a way"))
        }
    }

    /// The first and the last cell whose middles it covers, or else the one under its own.
    fn corners(&self, maze: &Maze) -> Result<[Cell; 2], MazeError> {
        let (half, middle) = (
            if self.is_on_lattice { 1.0 } else { 0.5 },
            self.min.midpoint(self.max),
        );
        let corners = [(self.min + half).min(middle), (self.max - half).max(middle)]
            .map(|it| self.cell_at(it));
        let is_inside = corners.iter().all(|&it| maze.size().contains(it));
        is_inside
            .then_some(corners)
            .ok_or_else(|| self.misplaced("inside the outer wall"))
    }

    fn misplaced(&self, allowed: &str) -> MazeError {
        let IVec2 { x, y } = self.min.midpoint(self.max).floor().as_ivec2();
        MazeError::setting(
            self.element.title(),
            format!("at tile {x}, {y} of floor {}", self.floor),
            allowed,
        )
    }

    /// A property that is one of an enum's names.
    fn word<T: DeserializeOwned>(&self, name: &str, allowed: &str) -> Result<Option<T>, MazeError> {
        self.element
            .parsed_by(name, allowed, |it| serde_json::from_value(it.into()).ok())
    }

    fn needs<T>(&self, name: &str, value: Option<T>) -> Result<T, MazeError> {
        value.ok_or_else(|| {
            MazeError::file(format!(
                "{} needs the property `{name}`",
                self.element.title()
            ))
        })
    }

    fn stairs(&self, maze: &Maze) -> Result<Stairs, MazeError> {
        let (facing, [min, max]) = (
            self.needs("facing", self.word("facing", SIDES)?)?,
            self.corners(maze)?,
        );
        let (along, across) = match facing {
            Direction::East | Direction::West => (max.col - min.col, max.row - min.row),
            _ => (max.row - min.row, max.col - min.col),
        };
        let foot = if matches!(facing, Direction::East | Direction::South) {
            min
        } else {
            max
        };
        (across == 0)
            .then_some(Stairs::new(foot, facing, along as u32 + 1))
            .ok_or_else(|| self.misplaced("one cell wide, and lie the way that it faces"))
    }

    fn room(&self, maze: &Maze, id: u32) -> Result<Room, MazeError> {
        let (element, [min, max]) = (self.element, self.corners(maze)?);
        let room = Room {
            depth: element
                .parsed("depth", "a number from 0 to 1")?
                .unwrap_or(0.0),
            height: element.parsed("height", WHOLE)?.unwrap_or(1),
            turns: element.parsed("turns", WHOLE)?.unwrap_or(0),
            mirrored: element
                .parsed("mirrored", "true or false")?
                .unwrap_or(false),
            ..Room::rectangle(RoomId(id), element.text("name").into(), min, max)
        };
        let Some(outline) = element.property("cells") else {
            return Ok(room);
        };
        let rows: Vec<&[u8]> = outline.split_whitespace().map(str::as_bytes).collect();
        // Where the rectangle has been stretched, the room has grown.
        let sign = |cell: &Cell| {
            rows.get((cell.row - min.row) as usize)?
                .get((cell.col - min.col) as usize)
        };
        let cells = room
            .cells()
            .filter(|cell| sign(cell) != Some(&b'.'))
            .collect();
        Ok(room.with_outline(cells))
    }

    fn kind(&self) -> Result<DoorKind, MazeError> {
        let kind = self.word("kind", "plain, shortcut, secret, lever or window")?;
        Ok(kind.unwrap_or_default())
    }

    fn is_window(&self) -> bool {
        self.kind().is_ok_and(|it| it == DoorKind::Window)
    }

    /// On the lattice it stands on a side. On a cell, it stands at the side that it faces.
    fn door(&self, maze: &Maze, id: u32) -> Result<Door, MazeError> {
        let (middle, facing) = (
            self.min.midpoint(self.max),
            self.word::<Direction>("facing", SIDES)?,
        );
        let on_side = |side: Direction| {
            let (before, tile) = (-side.to_vec3().xz().as_dvec2(), middle.floor() + 0.5);
            let before = self.cell_at(tile + before);
            if facing == Some(side.opposite()) {
                (before.neighbor(side), side.opposite())
            } else {
                (before, side)
            }
        };
        let (from, side) = match (middle.floor().as_ivec2() & 1).to_array() {
            [0, 1] if self.is_on_lattice => on_side(Direction::East),
            [1, 0] if self.is_on_lattice => on_side(Direction::South),
            _ => {
                let cell = self.cell(maze)?;
                let open = Direction::HORIZONTAL
                    .into_iter()
                    .find(|&side| maze.is_open(cell, side));
                (cell, self.needs("facing", facing.or(open))?)
            }
        };
        let kind = self.kind()?;
        if maze.is_open(from, side) == (kind == DoorKind::Window) {
            return Err(self.misplaced(if kind == DoorKind::Window {
                "in a wall, since it is a window"
            } else {
                "in an opening"
            }));
        }
        let lock = self.element.parsed("lock", WHOLE)?.map(LockId);
        Ok(Door {
            id: DoorId(id),
            between: [from, from.neighbor(side)],
            lock,
            kind,
        })
    }

    fn spot(&self, maze: &Maze) -> Result<SpawnPoint, MazeError> {
        let (name, class) = (self.element.text("name"), class_of(self.element));
        let tag = if self.class == "spawn" || class.is_empty() {
            name
        } else {
            class
        };
        let cell = Some(self.cell(maze)?).filter(|&it| maze.stairs_at(it).is_none());
        Ok(SpawnPoint {
            pose: self
                .element
                .parsed_by("pose", "a pose in JSON", |it| serde_json::from_str(it).ok())?,
            ..SpawnPoint::new(
                tag,
                cell.ok_or_else(|| self.misplaced("clear of stairs"))?,
                None,
            )
        })
    }
}

pub(super) fn add(level: &mut Level, map: &Element, layers: &[Layer]) -> Result<(), MazeError> {
    let (tile, reading) = (
        DVec2::new(map.number("tilewidth"), map.number("tileheight")),
        level.reading,
    );
    let mut all = Vec::new();
    for layer in layers {
        all.extend(
            layer
                .element
                .children
                .iter()
                .map(|it| Object::new(it, layer, tile, reading)),
        );
        let has_objects = !layer.element.children.is_empty();
        if has_objects && layer.named_floor.is_none() && level.maze.size().floors > 1 {
            level.warn(format_args!(
                "{} has no property `floor`, so its objects are on floor 0",
                layer.element.title()
            ));
        }
    }
    let mut skipped = Vec::new();
    all.retain(|it| {
        let is_lost = !it.is_on_lattice && it.class == "door" && it.is_window();
        skipped.extend(is_lost.then(|| {
            let window = it.element.title();
            format!("{window} is a window, which needs the thin walls of the lattice")
        }));
        !is_lost
    });
    all.sort_by(|a, b| a.element.number("id").total_cmp(&b.element.number("id")));
    let of = |class: &'static str| all.iter().filter(move |it| it.class == class);
    let maze = &mut level.maze;
    for flight in of("stairs") {
        maze.add_stairs(flight.stairs(maze)?)?;
    }
    for ladder in of("ladder") {
        let cell = ladder.cell(maze)?;
        if !maze.is_walkable(cell.neighbor(Direction::Up)) {
            return Err(ladder.misplaced("under a way of the floor above"));
        }
        maze.open(cell, Direction::Up)?;
    }
    if let Some(second) = of("start").nth(1) {
        return Err(second.misplaced("the only start"));
    }
    let start = of("start").next().map(|it| it.cell(maze)).transpose()?;
    let exits: Vec<Cell> = of("exit")
        .map(|it| it.cell(maze))
        .collect::<Result<_, _>>()?;
    ends::place(maze, start, exits.clone(), &ends::gap_cells(maze))?;
    if !exits.is_empty() {
        maze.set_exits(exits)?;
    }
    // A map with no objects is a plain drawing, which need not mark its ends.
    for (class, cell) in [("start", maze.entrance()), ("exit", maze.exits()[0])] {
        if !all.is_empty() && of(class).next().is_none() {
            level.warn(format_args!(
                "no object has the class `{class}`, so that is the cell {cell}"
            ));
        }
    }

    let maze = &level.maze;
    let rooms: Vec<Room> = of("room")
        .zip(0..)
        .map(|(it, id)| it.room(maze, id))
        .collect::<Result<_, _>>()?;
    let doors: Vec<Door> = of("door")
        .zip(0..)
        .map(|(it, id)| it.door(maze, id))
        .collect::<Result<_, _>>()?;
    let key = |(key, id): (&Object, u32)| {
        let lock = LockId(key.element.parsed("lock", WHOLE)?.unwrap_or(0));
        Ok(Key {
            id: KeyId(id),
            cell: key.cell(maze)?,
            lock,
        })
    };
    let keys: Vec<Key> = of("key")
        .zip(0..)
        .map(key)
        .collect::<Result<_, MazeError>>()?;
    let door_ids: Vec<f64> = of("door").map(|it| it.element.number("id")).collect();
    let lever = |lever: &Object| {
        let find = |text: &str| {
            text.parse()
                .ok()
                .and_then(|id| door_ids.binary_search_by(|it| it.total_cmp(&id)).ok())
        };
        let door = lever.needs(
            "door",
            lever.element.parsed_by("door", "a door's object", find)?,
        )?;
        Ok(Lever {
            cell: lever.cell(maze)?,
            door: DoorId(door as u32),
        })
    };
    let levers: Vec<Lever> = of("lever").map(lever).collect::<Result<_, MazeError>>()?;
    let mut spots = Vec::new();
    for object in all.iter().filter(|it| matches!(it.class, "spawn" | "")) {
        match object.spot(maze) {
            Ok(spot) if spot.tag.is_empty() && object.class.is_empty() => {
                skipped.push(format!("{} has no name or class", object.element.title()))
            }
            Ok(spot) => spots.push(spot),
            Err(error) => skipped.push(error.to_string()),
        }
    }
    if !(rooms.is_empty() && doors.is_empty() && keys.is_empty() && spots.is_empty()) {
        let only_rooms = Dungeon::from_parts(
            rooms.clone(),
            Vec::new(),
            Vec::new(),
            Vec::new(),
            Vec::new(),
        );
        only_rooms.check(maze)?;
        spots
            .iter_mut()
            .for_each(|spot| spot.room = only_rooms.room_at(spot.cell).map(|room| room.id));
        level
            .dungeon
            .insert(Dungeon::from_parts(rooms, doors, keys, levers, spots))
            .check(maze)?;
    }
    if let Some(first) = skipped.first() {
        level.warn(format_args!(
            "{} of the objects are left out: {first}",
            skipped.len()
        ));
    }
    Ok(())
}
