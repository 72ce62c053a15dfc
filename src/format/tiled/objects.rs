//! From a map's objects to a level's ends, stairs, rooms, doors, keys, levers and spawn points.

use std::collections::BTreeSet;

use bevy::math::{DVec2, IVec2, Vec3Swizzles};
use serde::de::DeserializeOwned;

use super::{
    element::{Element, class_of},
    layers::Layer,
    shape::Shape,
    walls::Walls,
};
use crate::{
    dungeon::{
        Door, DoorId, DoorKind, Dungeon, Key, KeyId, Lever, LockId, Room, RoomId, SpawnPoint,
    },
    format::{Level, check_limit, ends},
    grid::{Cell, Direction, Maze, MazeError, Passages, Stairs},
};

const SIDES: &str = "north, east, south or west";
const WHOLE: &str = "a whole number from 0";

/// The most tiles in the boxes of all rooms that are no rectangles. Each of their cells is listed.
const MOST_SHAPED_TILES: usize = 1 << 24;

/// An object, and where it lies.
pub(super) struct Object<'a> {
    element: &'a Element,
    /// As [`class_of`] gives it.
    class: &'static str,
    pub(super) shape: Shape,
    floor: i32,
    pub(super) is_on_lattice: bool,
}

/// The objects that count, and notes on their layers. `origin` and `tile` are the grid's, in pixels.
///
/// A hidden layer is a spare copy where a visible one has objects of our classes, unless it names its floor.
pub(super) fn find<'a>(
    layers: &[Layer<'a>],
    walls: &'a Walls<'a>,
    tile: DVec2,
) -> (Vec<Object<'a>>, Vec<String>) {
    let has_classes = |it: &&Layer| {
        it.element
            .children
            .iter()
            .any(|it| !class_of(it).is_empty())
    };
    let shown = BTreeSet::from_iter(
        layers
            .iter()
            .filter(|it| it.is_visible)
            .filter(has_classes)
            .map(Layer::floor),
    );
    let (mut all, mut notes) = (
        Vec::from_iter(walls.objects.iter().map(|it| (&it.0, it.1))),
        Vec::new(),
    );
    for &layer in layers.iter().filter(|it| !it.element.children.is_empty()) {
        if !layer.is_visible && layer.named_floor.is_none() && shown.contains(&0) {
            continue;
        } else if layer.named_floor.is_none()
            && walls.tiles.tiles.len() > walls.tiles.width * walls.tiles.height
        {
            notes.push(format!(
                "{} has no property `floor`, so its objects are on floor 0",
                layer.element.title()
            ));
        }
        let is_wall = walls
            .layers
            .iter()
            .any(|it| std::ptr::eq(it.element, layer.element));
        let objects = layer
            .element
            .children
            .iter()
            .filter(|it| !is_wall || !class_of(it).is_empty());
        all.extend(objects.map(|it| (it, layer)));
    }
    let object = |(element, layer): (&'a Element, Layer)| Object {
        element,
        class: class_of(element),
        shape: Shape::of(element, layer.offset - walls.origin, tile),
        floor: layer.floor().into(),
        is_on_lattice: false,
    };
    (all.into_iter().map(object).collect(), notes)
}

impl Object<'_> {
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
        let (middle, size) = (self.shape.middle(), maze.size());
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
        let half = if self.is_on_lattice { 1.0 } else { 0.5 };
        let corners = self.shape.inset(half).map(|it| self.cell_at(it));
        let is_inside = corners.iter().all(|&it| maze.size().contains(it));
        is_inside
            .then_some(corners)
            .ok_or_else(|| self.misplaced("inside the outer wall"))
    }

    fn misplaced(&self, allowed: &str) -> MazeError {
        let IVec2 { x, y } = self.shape.middle().floor().as_ivec2();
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
        if !self.is_shaped() {
            return Ok(room);
        }
        let outline = element.property("cells").unwrap_or_default();
        let rows: Vec<&[u8]> = outline
            .split_whitespace()
            .take(maze.size().rows as usize)
            .map(str::as_bytes)
            .collect();
        let is_own = |cell: &Cell| {
            // Where the rectangle has been stretched, the room has grown.
            let row = rows.get((cell.row - min.row) as usize);
            let sign = row.and_then(|it| it.get((cell.col - min.col) as usize));
            let place = DVec2::new(cell.col.into(), cell.row.into());
            let middle = if self.is_on_lattice {
                2.0 * place + 1.5
            } else {
                place + 0.5
            };
            sign != Some(&b'.') && self.shape.covers(middle)
        };
        let cells = room.cells().filter(is_own).collect();
        Ok(room.with_outline(cells))
    }

    fn is_shaped(&self) -> bool {
        !self.shape.polygon.is_empty() || self.element.property("cells").is_some()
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
            self.shape.middle(),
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
        let (name, class) = (self.element.text("name"), self.element.text("class"));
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

/// Makes a part of each object, with its number among them.
fn each<'a, T>(
    objects: impl Iterator<Item = &'a Object<'a>>,
    make: impl Fn(&Object, u32) -> Result<T, MazeError>,
) -> Result<Vec<T>, MazeError> {
    objects.zip(0..).map(|(it, id)| make(it, id)).collect()
}

/// `gaps` are the cells behind the openings of the outer wall.
pub(super) fn add(level: &mut Level, mut all: Vec<Object>, gaps: &[Cell]) -> Result<(), MazeError> {
    let shaped = all.iter().filter(|it| it.class == "room" && it.is_shaped());
    let tiles: f64 = shaped.map(|it| it.shape.work()).sum();
    check_limit(
        tiles as u64,
        MOST_SHAPED_TILES,
        "the rooms that are no rectangles cover more tiles",
    )?;
    let mut skipped = Vec::new();
    all.retain(|it| {
        let is_lost = !it.is_on_lattice && it.class == "door" && it.is_window();
        skipped.extend(is_lost.then(|| {
            let window = it.element.title();
            format!("{window} is a window, which needs the thin walls of the lattice")
        }));
        !is_lost
    });
    all.sort_by_cached_key(|it| it.element.number("id") as u64);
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
    let exits = each(of("exit"), |it, _| it.cell(maze))?;
    ends::place(maze, start, exits.clone(), gaps)?;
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
    let rooms = each(of("room"), |it, id| it.room(maze, id))?;
    let doors = each(of("door"), |it, id| it.door(maze, id))?;
    let keys = each(of("key"), |key, id| {
        let lock = LockId(key.element.parsed("lock", WHOLE)?.unwrap_or(0));
        let (id, cell) = (KeyId(id), key.cell(maze)?);
        Ok(Key { id, cell, lock })
    })?;
    let door_ids = Vec::from_iter(of("door").map(|it| it.element.number("id") as u64));
    let levers = each(of("lever"), |lever, _| {
        let find = |text: &str| door_ids.binary_search(&text.parse().ok()?).ok();
        let door = lever.element.parsed_by("door", "a door's object", find)?;
        let (cell, door) = (lever.cell(maze)?, DoorId(lever.needs("door", door)? as u32));
        Ok(Lever { cell, door })
    })?;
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
        let only_rooms = Dungeon::from_parts(rooms.clone(), vec![], vec![], vec![], vec![]);
        only_rooms.check(maze)?;
        (spots.iter_mut()).for_each(|it| it.room = only_rooms.room_at(it.cell).map(|it| it.id));
        let dungeon = Dungeon::from_parts(rooms, doors, keys, levers, spots);
        level.dungeon.insert(dungeon).check(maze)?;
    }
    if let Some(first) = skipped.first() {
        level.warn(format_args!(
            "{} of the objects are left out: {first}",
            skipped.len()
        ));
    }
    Ok(())
}
