//! From a map's objects to a level's ends, stairs, rooms, doors, keys, levers, props and spawn points.

use bevy_math::{DVec2, IVec2, Vec3Swizzles};
use serde::de::DeserializeOwned;

use super::{Element, Layer, Shape, choice::Role, class_of, props::Scale, walls::Walls};
use crate::dungeon::{Door, DoorId, DoorKind, Dungeon, Key, KeyId, Lever, LockId};
use crate::dungeon::{
    Furniture, Parts, Room, RoomId, SpawnPoint, Zoning, contents::terrain::Terrain,
    furnishing::Furnish,
};
use crate::format::{Level, Reading, check_limit, ends};
use crate::grid::{Cell, Direction, Maze, MazeError, Passages, Stairs};

const SIDES: &str = "north, east, south or west";
const WHOLE: &str = "a whole number from 0";

/// The maximum area of the bounding boxes of all non-rectangular rooms, whose cells are listed.
const MAX_SHAPED_TILES: usize = 1 << 24;

/// An object, and where it lies.
pub(super) struct Object<'a> {
    pub(super) element: &'a Element,
    /// As [`class_of`] gives it.
    class: &'static str,
    pub(super) shape: Shape,
    /// A tile's size in pixels.
    pub(super) tile: DVec2,
    pub(super) floor: i32,
    is_on_lattice: bool,
}

/// The objects to read, and warnings about their layers. `tile` is a tile's size in pixels.
///
/// A hidden layer with no `floor` is a backup, and skipped, if a visible one has known objects.
pub(super) fn find<'a>(
    layers: &[Layer<'a>],
    walls: &'a Walls<'a>,
    tile: DVec2,
) -> (Vec<Object<'a>>, Vec<String>) {
    let has_class = |it: &Element| !class_of(it).is_empty();
    let has_classes = |it: &Layer| it.element.children.iter().any(has_class);
    let is_shown = |it: &Layer| it.is_visible && it.floor() == 0 && has_classes(it);
    let (has_shown, mut notes) = (layers.iter().any(is_shown), Vec::new());
    let mut all = Vec::from_iter(walls.objects.iter().map(|it| (&it.0, it.1)));
    for (&layer, &role) in layers.iter().zip(&walls.roles) {
        let (objects, lacks_floor) = (&layer.element.children, layer.named_floor.is_none());
        if objects.is_empty() || !layer.is_visible && lacks_floor && has_shown {
            continue;
        } else if lacks_floor && walls.tiles.floors() > 1 && notes.len() < 8 {
            let title = layer.element.title();
            notes.push(title + " has no property `floor`, so its objects are on floor 0");
        }
        let is_kept = |it: &&Element| role == Role::Art || has_class(it);
        all.extend(objects.iter().filter(is_kept).map(|it| (it, layer)));
    }
    let object = |(element, layer): (&'a Element, Layer)| Object {
        element,
        class: class_of(element),
        shape: Shape::of(element, layer.offset - walls.origin, tile),
        tile,
        floor: layer.floor().into(),
        is_on_lattice: false,
    };
    (all.into_iter().map(object).collect(), notes)
}

impl Object<'_> {
    fn cell_at(&self, tiles: DVec2) -> Cell {
        let place = [tiles, (tiles - 0.5) / 2.0][usize::from(self.is_on_lattice)].floor();
        let place = place.clamp(DVec2::NEG_ONE, DVec2::splat(1e9)).as_ivec2();
        Cell::new(place.x, place.y, self.floor)
    }

    /// The cell under its middle. In a gap of the outer wall, that is the cell behind the gap.
    fn cell(&self, maze: &Maze) -> Result<Cell, MazeError> {
        let (middle, size) = (self.shape.middle(), maze.size());
        let tiles = DVec2::new(size.cols.into(), size.rows.into()) * 2.0 + 1.0;
        let is_on_map = middle.cmpge(DVec2::ZERO).all() && middle.cmplt(tiles).all();
        let inner = middle.clamp(DVec2::ONE, tiles - 1.0);
        let cell = self.cell_at([middle, inner][usize::from(self.is_on_lattice && is_on_map)]);
        self.require(maze.is_walkable(cell), "on an open tile")?;
        Ok(cell)
    }

    /// The first and the last cell whose middles it covers, or else the one under its own.
    fn corners(&self, maze: &Maze) -> Result<[Cell; 2], MazeError> {
        let half = if self.is_on_lattice { 1.0 } else { 0.5 };
        let corners = self.shape.inset(half).map(|it| self.cell_at(it));
        let is_inside = corners.iter().all(|&it| maze.size().contains(it));
        self.require(is_inside, "inside the outer wall")?;
        Ok(corners)
    }

    /// Returns an error that says what is `allowed`, unless the object `is_placed` correctly.
    fn require(&self, is_placed: bool, allowed: &str) -> Result<(), MazeError> {
        let IVec2 { x, y } = self.shape.middle().floor().as_ivec2();
        let place = || format!("at tile {x}, {y} of floor {}", self.floor);
        let refuse = || MazeError::setting(self.element.title(), place(), allowed);
        is_placed.then_some(()).ok_or_else(refuse)
    }

    /// A property that is one of an enum's names.
    fn word<T: DeserializeOwned>(&self, name: &str, allowed: &str) -> Result<Option<T>, MazeError> {
        let parse = |word: &str| serde_json::from_value(word.into()).ok();
        self.element.parsed_by(name, allowed, parse)
    }

    fn needs<T>(&self, name: &str, value: Option<T>) -> Result<T, MazeError> {
        let reason = || format!("{} needs the property `{name}`", self.element.title());
        value.ok_or_else(|| MazeError::file(reason()))
    }

    fn stairs(&self, maze: &Maze) -> Result<Stairs, MazeError> {
        let facing = self.needs("facing", self.word("facing", SIDES)?)?;
        let [min, max] = self.corners(maze)?;
        let (foot, along, across) = match (facing, max.col - min.col, max.row - min.row) {
            (Direction::East, cols, rows) => (min, cols, rows),
            (Direction::West, cols, rows) => (max, cols, rows),
            (Direction::South, cols, rows) => (min, rows, cols),
            (_, cols, rows) => (max, rows, cols),
        };
        self.require(across == 0, "one cell wide, and aligned with its `facing`")?;
        Ok(Stairs::new(foot, facing, along as u32 + 1))
    }

    fn room(&self, maze: &Maze, id: u32) -> Result<Room, MazeError> {
        let (element, [min, max]) = (self.element, self.corners(maze)?);
        let mut room = Room::rectangle(RoomId(id), element.text("name").into(), min, max);
        room.purpose = element.property("purpose").map(String::from);
        room.zone = element.property("zone").map(String::from);
        room.depth = element.parsed("depth", "from 0 to 1")?.unwrap_or(0.0);
        room.height = element.parsed("height", WHOLE)?.unwrap_or(1);
        room.turns = element.parsed("turns", WHOLE)?.unwrap_or(0);
        room.mirrored = element.parsed("mirrored", "true or false")? == Some(true);
        if !self.is_shaped() {
            return Ok(room);
        }
        let outline = element.property("cells").unwrap_or_default();
        let rows = outline.split_whitespace().take(maze.size().rows as usize);
        let rows = Vec::from_iter(rows.map(str::as_bytes));
        let is_own = |cell: &Cell| {
            // Where the rectangle has been stretched, the room has grown.
            let row = rows.get((cell.row - min.row) as usize);
            let sign = row.and_then(|it| it.get((cell.col - min.col) as usize));
            let place = DVec2::new(cell.col.into(), cell.row.into());
            let middle = [place + 0.5, 2.0 * place + 1.5][usize::from(self.is_on_lattice)];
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

    /// On the lattice it stands on a side. On a cell, it stands at the side that it faces.
    fn door(&self, maze: &Maze, id: u32) -> Result<Door, MazeError> {
        let (middle, facing) = (self.shape.middle(), self.word("facing", SIDES)?);
        let on_side = |side: Direction| {
            let (before, tile) = (-side.to_vec3().xz().as_dvec2(), middle.floor() + 0.5);
            let before = self.cell_at(tile + before);
            match facing == Some(side.opposite()) {
                true => (before.neighbor(side), side.opposite()),
                false => (before, side),
            }
        };
        let (from, side) = match (middle.floor().as_ivec2() & 1).to_array() {
            [0, 1] if self.is_on_lattice => on_side(Direction::East),
            [1, 0] if self.is_on_lattice => on_side(Direction::South),
            _ => {
                let cell = self.cell(maze)?;
                let mut sides = Direction::HORIZONTAL.into_iter();
                let open = sides.find(|&side| maze.is_open(cell, side));
                (cell, self.needs("facing", facing.or(open))?)
            }
        };
        let kind = self.kind()?;
        match (kind, maze.is_open(from, side)) {
            (DoorKind::Window, open) => self.require(!open, "in a wall, since it is a window")?,
            (_, open) => self.require(open, "in an opening")?,
        }
        let (id, between) = (DoorId(id), [from, from.neighbor(side)]);
        let lock = self.element.parsed("lock", WHOLE)?.map(LockId);
        let door = Door {
            id,
            between,
            lock,
            kind,
            more_locks: 0,
        };
        door.with_locks(
            self.element
                .json::<Vec<LockId>>("locks")?
                .into_iter()
                .flatten(),
        )
    }

    fn spot(&self, maze: &Maze) -> Result<SpawnPoint, MazeError> {
        let class = Some(self.element.text("class").trim());
        let tag = class.filter(|it| self.class != "spawn" && !it.is_empty());
        let (tag, cell) = (tag.unwrap_or(self.element.text("name")), self.cell(maze)?);
        self.require(maze.stairs_at(cell).is_none(), "clear of stairs")?;
        let is_named = !tag.is_empty() || self.class == "spawn";
        self.require(is_named, "given a name or a class")?;
        let mut spot = SpawnPoint::new(tag, cell, None);
        spot.pose = self.element.json("pose")?;
        Ok(spot)
    }
}

/// Makes a part of each object, with its number among them.
fn each<'a, T>(
    objects: impl Iterator<Item = &'a Object<'a>>,
    make: impl Fn(&Object, u32) -> Result<T, MazeError>,
) -> Result<Vec<T>, MazeError> {
    objects.zip(0..).map(|(it, id)| make(it, id)).collect()
}

/// The props among `all`, which are in order. Those inside walls are `skipped`.
fn furniture(
    level: &Level,
    dungeon: &Dungeon,
    all: &[Object],
    (furnish, mut terrain): (Furnish, Option<Terrain>),
    skipped: &mut Vec<String>,
) -> Result<Furniture, MazeError> {
    let (maze, layout) = (level.square_maze()?, level.measures().for_props());
    let of = |class: &'static str| all.iter().filter(move |it| it.class == class);
    let scale = Scale::new(layout, level.reading == Some(Reading::Lattice));
    let keys = Vec::from_iter(of("key").map(|it| it.element.number("id") as u64));
    let (mut props, mut ids, mut caves) = (Vec::new(), Vec::new(), Vec::new());
    for object in of("prop") {
        if let Err(error) = object.cell(maze) {
            skipped.push(error.to_string());
            continue;
        }
        props.push(scale.read(object, dungeon, [&ids, &keys])?);
        ids.push(object.element.number("id") as u64);
    }
    for (room, id) in of("room").zip(0..) {
        let is_cave = room.element.parsed("cave", "true or false")? == Some(true);
        caves.extend(is_cave.then_some(RoomId(id)));
    }
    // A cell that was painted over has no rock.
    (terrain.iter_mut()).for_each(|it| it.rock.retain(|&cell| maze.is_walkable(cell)));
    Ok(Furniture {
        models: Vec::new(),
        terrain,
        props,
        layout,
        furnish,
        caves,
    })
}

/// `gaps` are the cells behind the openings of the outer wall.
pub(super) fn add(
    level: &mut Level,
    mut all: Vec<Object>,
    gaps: &[Cell],
    furnish: (Furnish, Option<Terrain>),
    zoning: Zoning,
) -> Result<(), MazeError> {
    let shaped = all.iter().filter(|it| it.class == "room" && it.is_shaped());
    let tiles = shaped.map(|it| it.shape.work()).sum::<f64>() as u64;
    check_limit(tiles, MAX_SHAPED_TILES, "shaped rooms cover more tiles")?;
    let is_on_lattice = level.reading == Some(Reading::Lattice);
    (all.iter_mut()).for_each(|it| it.is_on_lattice = is_on_lattice);
    let is_window = |it: &mut Object| it.class == "door" && it.kind() == Ok(DoorKind::Window);
    let windows = all.extract_if(.., |it| !is_on_lattice && is_window(it));
    let note = |it: Object| it.element.title() + " is a window, so needs thin walls";
    let mut skipped = Vec::from_iter(windows.map(note));
    all.sort_by_cached_key(|it| it.element.number("id") as u64);
    let of = |class: &'static str| all.iter().filter(move |it| it.class == class);
    let maze = level.square_maze_mut()?;
    for flight in of("stairs") {
        maze.add_stairs(flight.stairs(maze)?)?;
    }
    for ladder in of("ladder") {
        let cell = ladder.cell(maze)?;
        let has_way_above = maze.is_walkable(cell.neighbor(Direction::Up));
        ladder.require(has_way_above, "under an open tile of the floor above")?;
        maze.open(cell, Direction::Up)?;
    }
    (of("start").skip(1)).try_for_each(|it| it.require(false, "the only start"))?;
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
                "no object has the class `{class}`, so the cell {cell} is used"
            ));
        }
    }

    let maze = level.square_maze()?;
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
        let door = lever.element.parsed_by("door", "the ID of a door", find)?;
        let (cell, door) = (lever.cell(maze)?, DoorId(lever.needs("door", door)? as u32));
        Ok(Lever { cell, door })
    })?;
    let mut spots = Vec::new();
    for object in all.iter().filter(|it| matches!(it.class, "spawn" | "")) {
        match object.spot(maze) {
            Ok(spot) => spots.push(spot),
            Err(error) => skipped.push(error.to_string()),
        }
    }
    let has_parts = !(rooms.is_empty() && doors.is_empty() && keys.is_empty() && spots.is_empty());
    if has_parts || of("prop").next().is_some() {
        let only_rooms = Parts {
            rooms: rooms.clone(),
            ..Parts::default()
        }
        .finish();
        only_rooms.check(maze)?;
        (spots.iter_mut()).for_each(|it| it.room = only_rooms.room_at(it.cell).map(|it| it.id));
        let mut dungeon = Parts {
            rooms,
            doors,
            keys,
            levers,
            spots,
            zoning,
        }
        .finish();
        let furniture = furniture(level, &dungeon, &all, furnish, &mut skipped)?;
        if !furniture.is_empty() {
            dungeon = dungeon.with_furniture(dungeon.rooms().into(), furniture);
        }
        dungeon.check(maze)?;
        level.dungeon = Some(dungeon);
    }
    if let Some(first) = skipped.first() {
        let count = skipped.len();
        level.warn(format!("{count} of the objects are left out: {first}"));
    }
    Ok(())
}
