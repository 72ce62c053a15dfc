//! JSON, the lossless format.

mod parts;

use std::io::Write;

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer, de::IgnoredAny};

use self::parts::{StoredDoor, StoredKey, StoredProp, StoredRoom};
use super::{Level, MapFrame, WriteOptions, Written};
use crate::{
    dungeon::{
        Dungeon, Furniture, Lever, Parts, RoomId, SpawnPoint, SpawnRules, Zone, Zoning,
        contents::terrain::Terrain, furnishing::Furnish, model::placed::UsedModel,
    },
    geometry::MazeLayout,
    grid::{Cell, Direction, Maze, MazeError, MazeSize, Passages, Stairs},
    level::Grid,
    migrate::{FORMAT, Header, Version},
    tiling::{StoredTiling, TiledMaze, Tiling},
};

const SOLID: u8 = 64;

/// The file. Levels are kept in it, so a field may be added but never changed.
///
/// A square maze has `cells`. A tiling has `tiling`, `passages` and `solid` instead.
/// `Cells` and `Route` are views when writing, so that nothing large is copied.
#[derive(Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a maze: an object with format, cols, rows and cells"
)]
struct Stored<Cells, Route> {
    format: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiling: Option<Tiling>,
    cols: u32,
    rows: u32,
    floors: u32,
    seed: Option<Seed>,
    entrance: Cell,
    exits: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Cells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passages: Option<Vec<[Cell; 2]>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    solid: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stairs: Option<Vec<Stairs>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rooms: Option<Vec<StoredRoom>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doors: Option<Vec<StoredDoor>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<Vec<StoredKey>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    levers: Vec<Lever>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    spots: Vec<SpawnPoint>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    props: Vec<StoredProp>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    zones: Vec<Zone>,
    /// With the caves, it lets the rooms be furnished again for another layout.
    #[serde(skip_serializing_if = "Option::is_none")]
    furnish: Option<Furnish>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    caves: Vec<RoomId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terrain: Option<Terrain>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    models: Vec<UsedModel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<MazeLayout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    theme: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<MapFrame>,
    #[serde(default, skip_serializing_if = "SpawnRules::is_empty")]
    spawns: SpawnRules,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Route>,
}

/// A string, since many JSON readers round 64-bit numbers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Seed(pub(super) u64);

impl TryFrom<String> for Seed {
    type Error = MazeError;

    fn try_from(text: String) -> Result<Self, MazeError> {
        let refuse =
            |_| MazeError::setting("seed", format!("{text:?}"), "a whole number below 2^64");
        text.parse().map(Self).map_err(refuse)
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.0.to_string()
    }
}

struct CellsOf<'a>(&'a Maze);

impl Serialize for CellsOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.size().cells().map(|cell| sum(self.0, cell)))
    }
}

/// A cell as the file stores it: the sum of its open sides, or `SOLID`.
pub(super) fn sum(maze: &Maze, cell: Cell) -> u8 {
    match maze.is_solid(cell) {
        true => SOLID,
        false => maze.open_sides(cell).bits(),
    }
}

pub(super) fn write(level: &Level, out: &mut impl Write, options: &WriteOptions) -> Written {
    let MazeSize { cols, rows, floors } = level.finite_size()?;
    let (maze, dungeon) = (level.maze(), level.dungeon.as_ref());
    let tiled = level.tiled().map(StoredTiling::from);
    let (passages, solid) = tiled.map(|it| (it.passages, it.solid)).unzip();
    let stairs = maze.map_or(&[][..], Maze::stairs);
    let furniture = dungeon.map(Dungeon::furniture);
    let stored = Stored {
        format: FORMAT,
        tiling: level.tiled().map(TiledMaze::tiling),
        cols,
        rows,
        floors,
        seed: level.seed().map(Seed),
        entrance: level.grid.entrance(),
        exits: level.grid.exits().to_vec(),
        cells: maze.map(CellsOf),
        passages,
        solid: solid.unwrap_or_default(),
        stairs: (dungeon.is_some() || !stairs.is_empty()).then(|| stairs.to_vec()),
        rooms: dungeon.map(|dungeon| dungeon.rooms().iter().map(StoredRoom::of).collect()),
        doors: dungeon.map(|dungeon| dungeon.doors().iter().map(StoredDoor::of).collect()),
        keys: dungeon.map(|dungeon| {
            dungeon
                .keys()
                .iter()
                .map(|it| StoredKey::of(it, dungeon))
                .collect()
        }),
        zones: dungeon.map_or(Vec::new(), |it| it.zones().to_vec()),
        theme: level.theme.clone(),
        levers: dungeon.map_or(Vec::new(), |dungeon| dungeon.levers().to_vec()),
        spots: dungeon.map_or(Vec::new(), |dungeon| dungeon.spots().to_vec()),
        props: (dungeon.iter().flat_map(|it| it.props()).map(StoredProp::of)).collect(),
        furnish: furniture
            .map(|it| it.furnish.clone())
            .filter(|it| it.0.is_some()),
        caves: furniture.map_or(Vec::new(), |it| it.caves.clone()),
        terrain: furniture.and_then(|it| it.terrain.clone()),
        models: furniture.map_or(Vec::new(), |it| it.models.clone()),
        layout: level.layout,
        frame: level.frame,
        spawns: level.spawns.clone(),
        route: Some(&options.route).filter(|route| !route.is_empty()),
    };
    serde_json::to_writer(&mut *out, &stored).map_err(MazeError::file)?;
    writeln!(out).map_err(MazeError::file)?;
    Ok(Vec::new())
}

pub(super) fn read(text: &str) -> Result<Level, MazeError> {
    let stored: Stored<Vec<u8>, IgnoredAny> = serde_json::from_str(text).or_else(|error| {
        // A newer file may well have fields that are unknown here.
        if let Ok(Header { format }) = serde_json::from_str(text) {
            Version::check(format)?;
        }
        Err(syntax(text, &error))
    })?;
    Version::check(stored.format)?;
    let size = MazeSize::new(stored.cols, stored.rows, stored.floors);
    let seed = stored.seed.map(|seed| seed.0);
    let has_solid = !stored.solid.is_empty();
    let has_square_parts = stored.stairs.is_some() || stored.frame.is_some();
    let grid = match (stored.tiling, stored.cells, stored.passages) {
        (None, Some(cells), None) if !has_solid => {
            let mut maze = carve(size, &cells, stored.stairs.unwrap_or_default())?;
            maze.set_entrance(stored.entrance)?;
            maze.set_exits(stored.exits)?;
            maze.seed = seed;
            Grid::Maze(maze)
        }
        (Some(tiling), None, Some(passages)) if !has_square_parts => {
            Grid::Tiled(TiledMaze::try_from(StoredTiling {
                tiling,
                size,
                seed,
                entrance: stored.entrance,
                exits: stored.exits,
                solid: stored.solid,
                passages,
            })?)
        }
        (None, ..) => {
            let reason = "a maze with no `tiling` needs `cells`, and has no `passages` or `solid`";
            return Err(MazeError::file(reason));
        }
        (Some(_), ..) => {
            let reason =
                "a maze with a `tiling` needs `passages`, and has no `cells`, `stairs` or `frame`";
            return Err(MazeError::file(reason));
        }
    };
    if let Some(layout) = &stored.layout {
        layout.check_plan()?;
    }

    let has_lists = stored.rooms.is_some() || stored.doors.is_some() || stored.keys.is_some();
    let rooms = (stored.rooms.into_iter().flatten().zip(0..)).map(|(room, id)| room.with_id(id));
    let rooms = rooms.collect::<Result<_, _>>()?;
    let doors = (stored.doors.into_iter().flatten().zip(0..)).map(|(door, id)| door.with_id(id));
    let mut parts = Parts {
        rooms,
        doors: doors.collect::<Result<_, _>>()?,
        keys: Vec::new(),
        levers: stored.levers,
        spots: stored.spots,
        zoning: Zoning {
            zones: stored.zones,
            ..Zoning::default()
        },
    };
    stored
        .keys
        .into_iter()
        .flatten()
        .for_each(|it| it.add_to(&mut parts));
    let dungeon =
        (has_lists || !parts.levers.is_empty() || !parts.spots.is_empty()).then(|| parts.finish());
    let pixels = stored.frame.filter(|it| it.wall_thickness == 0.0);
    let mut level = Level {
        dungeon,
        reading: pixels.map(|_| super::Reading::Tiles),
        layout: stored.layout,
        frame: stored.frame.map(MapFrame::checked).transpose()?,
        spawns: stored.spawns,
        theme: stored.theme,
        ..grid.into()
    };
    let props = (stored.props.into_iter().zip(0..)).map(|(prop, id)| prop.with_id(id));
    let furniture = Furniture {
        props: props.collect(),
        layout: level.measures().for_props(),
        furnish: stored.furnish.unwrap_or_default(),
        caves: stored.caves.into_iter().sorted().collect(),
        terrain: stored.terrain,
        models: stored.models,
    };
    if !furniture.is_empty() {
        let bare = (level.dungeon).ok_or(MazeError::file(
            "a level with `props`, `terrain` or `models` needs `rooms`",
        ))?;
        level.dungeon = Some(bare.with_furniture(bare.rooms().into(), furniture));
    }
    level.check_dungeon().map(|()| level)
}

/// serde_json counts columns in bytes, and puts the place at the end of its message.
pub(super) fn syntax(text: &str, error: &serde_json::Error) -> MazeError {
    let (line, byte) = (error.line().max(1), error.column());
    let whole_line = text.lines().nth(line - 1).unwrap_or_default();
    let chars = whole_line.char_indices();
    let column = chars.take_while(|&(at, _)| at < byte).count().max(1);
    let (message, place) = (error.to_string(), format!(" at line {line} column {byte}"));
    MazeError::syntax(line, column, message.trim_end_matches(&place))
}

fn carve(size: MazeSize, cells: &[u8], stairs: Vec<Stairs>) -> Result<Maze, MazeError> {
    let mut maze = Maze::new(size)?;
    if cells.len() != size.cell_count() {
        let allowed = format!("{} for a {size} maze", size.cell_count());
        let length = cells.len();
        return Err(MazeError::setting("the length of cells", length, allowed));
    }
    let refuse = |cell: Cell, allowed: &str| {
        let index = size.index(cell);
        let name = format!("cells[{index}], for the cell {cell},");
        Err(MazeError::setting(name, cells[index], allowed))
    };
    for (cell, &sides) in size.cells().zip(cells) {
        if sides > SOLID {
            return refuse(cell, "a sum of sides from 0 to 63, or 64 for a solid cell");
        }
        maze.mark_solid(cell, sides == SOLID);
        let is_open = |side: &Direction| sides & side.bit() != 0;
        for side in Direction::ALL.into_iter().filter(is_open) {
            let next = cell.neighbor(side);
            if !size.contains(next) {
                if side.is_vertical() {
                    return refuse(cell, "closed to the ground and the roof");
                }
            } else if cells[size.index(next)] & side.opposite().bit() == 0 {
                return refuse(cell, &format!("closed on its {side} side, as {next} is"));
            }
            maze.set_side(cell, side, true);
        }
    }
    for flight in stairs {
        maze.add_stairs(flight)?;
        let differs = |&cell: &Cell| sum(&maze, cell) != cells[size.index(cell)];
        if let Some(cell) = flight.cells().find(differs) {
            return refuse(cell, "open along its stairs, and nowhere else");
        }
    }
    Ok(maze)
}

/// A value with its floats as they are printed. Widening one would show digits that were never there.
#[cfg(any(feature = "exports", feature = "tiled"))]
pub(super) fn decimals(value: impl Serialize) -> serde_json::Value {
    let text = serde_json::to_string(&value).unwrap_or_default();
    text.parse().unwrap_or_default()
}
