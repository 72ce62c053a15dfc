use super::parts::RoomId;
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{grid::Cell, migrate::Tag};

/// A room: a set of cells on one floor, of any shape. Also a component on its entity.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
pub struct Room {
    /// Its index among the dungeon's rooms.
    pub id: RoomId,
    /// `"start"`, `"goal"`, `"room"`, or the name of a [`RoomKind`](crate::dungeon::RoomKind).
    pub kind: String,
    /// The north-west corner of its bounds. The bounds of two rooms may overlap.
    pub min: Cell,
    /// The south-east corner of its bounds.
    pub max: Cell,
    /// How far through the level it lies, from 0 at the start to 1 at the goal.
    ///
    /// Rooms are ranked by the number of locks before them, then by distance from the entrance.
    /// With zones, they are ranked by zone first. The ranks are spread evenly from 0 to 1.
    pub depth: f32,
    /// How many quarter turns its template was rotated, clockwise as seen from above.
    pub turns: u8,
    /// Whether its template was mirrored, swapping west and east, before it was rotated.
    pub mirrored: bool,
    /// Its height in floors, usually 1. The cells above a taller room are solid in the
    /// [`Maze`](crate::grid::Maze), but open space in the built level.
    #[cfg_attr(feature = "bevy", reflect(default = "one_floor"))]
    pub height: u32,
    /// Its cells in reading order, or none if it fills its bounds.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(crate) cells: Vec<Cell>,
    /// What it is furnished as, such as `"library"`. An unfurnished room has none.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub purpose: Option<String>,
    /// The name of its [zone](crate::dungeon::Zone), if the dungeon has zones.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub zone: Option<String>,
}

fn one_floor() -> u32 {
    1
}

crate::impl_versioned! {
    Room {
        id: RoomId,
        kind: String, min: Cell, max: Cell, depth: f32, turns: u8, mirrored: bool;
        since 2:
        #[serde(default = "one_floor")] height: u32 = one_floor(),
        #[serde(default)] cells: Vec<Cell> = Vec::new();
        since 3: #[serde(default, deserialize_with = "crate::optional::deserialize")] purpose: Option<String> = None,
        #[serde(default, deserialize_with = "crate::optional::deserialize")] zone: Option<String> = None
    }
}

impl Room {
    /// A room of these cells, which are in reading order. Its depth is 0, and its height 1.
    pub(crate) fn new(id: RoomId, kind: String, cells: Vec<Cell>) -> Self {
        let corner = |pick: fn(i32, i32) -> i32| {
            let both = |a: Cell, b: Cell| {
                let floor = pick(a.floor, b.floor);
                Cell::new(pick(a.col, b.col), pick(a.row, b.row), floor)
            };
            cells.iter().copied().reduce(both).unwrap_or_default()
        };
        Self::rectangle(id, kind, corner(i32::min), corner(i32::max)).with_outline(cells)
    }

    /// A room that fills its bounds. Its depth is 0, and its height 1.
    pub(crate) fn rectangle(id: RoomId, kind: String, min: Cell, max: Cell) -> Self {
        Self {
            id,
            kind,
            min,
            max,
            depth: 0.0,
            turns: 0,
            mirrored: false,
            height: 1,
            cells: Vec::new(),
            purpose: None,
            zone: None,
        }
    }

    /// Narrows a rectangle to these cells, which are in reading order.
    pub(crate) fn with_outline(self, cells: Vec<Cell>) -> Self {
        if self.cells().eq(cells.iter().copied()) {
            return self;
        }
        Self { cells, ..self }
    }

    /// Whether the room contains every cell from [`min`](Self::min) to [`max`](Self::max).
    pub fn is_rectangle(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether `cell` is one of its cells.
    pub fn contains(&self, cell: Cell) -> bool {
        self.bounds_contain(cell)
            && (self.is_rectangle() || self.cells.binary_search(&cell).is_ok())
    }

    /// Whether this is its kind or its purpose.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.kind == name || self.purpose.as_deref() == Some(name)
    }

    pub(super) fn bounds_contain(&self, cell: Cell) -> bool {
        cell.floor == self.min.floor
            && (self.min.col..=self.max.col).contains(&cell.col)
            && (self.min.row..=self.max.row).contains(&cell.row)
    }

    /// Its cells, in reading order. Some may be solid, as pillars are, or have walls between them.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (min, max) = (self.min, self.max);
        let rows = (self.is_rectangle() && min.col <= max.col).then_some(min.row..=max.row);
        let row = move |row| (min.col..=max.col).map(move |col| Cell::new(col, row, min.floor));
        let filled = rows.into_iter().flatten().flat_map(row);
        filled.chain(self.cells.clone())
    }

    /// The cells over a tall room, as far as its height.
    pub(crate) fn cells_above(&self) -> impl Iterator<Item = Cell> + '_ {
        (1..self.height).flat_map(move |up| {
            self.cells().map(move |cell| Cell {
                floor: cell.floor.saturating_add_unsigned(up),
                ..cell
            })
        })
    }
}

impl Tag for Room {
    fn tag(format: u32) -> Self {
        Self::new(RoomId::tag(format), String::new(), Vec::new())
    }
}
