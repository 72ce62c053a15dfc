//! An infinite maze, generated on demand.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    generate::{MazeConfig, random},
    grid::{Cell, Direction, MazeError, MazeSize, Passages, Sides},
};

/// The side of a district, in cells. It is part of what a seed means, and unrelated to chunks.
const DISTRICT: i32 = 16;

/// How many districts are cached: more than one row of the widest search.
const CACHED_DISTRICTS: usize = 256;

/// An infinite maze of one floor, with no exit. It starts in cell (0, 0, 0).
///
/// The plane is divided into districts of 16×16 cells. Each is a depth-first maze with one doorway
/// to each of its four neighbours, so all cells are connected. A district depends only on the seed
/// and its position, so the maze is deterministic on every machine.
/// [`Search`](crate::solve::Search) finds routes between cells up to 1,900 columns and rows apart.
///
/// As a component, it is always streamed in chunks. Only the seed and the edits are serialized.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Component, Clone, Serialize, Deserialize)
)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::endless")]
pub struct EndlessMaze {
    seed: u64,
    /// For each cell that differs from what the seed gives, the sides that do.
    #[serde(default, with = "edit_list")]
    edits: BTreeMap<Cell, u8>,
    #[serde(skip)]
    carved: Arc<Mutex<Vec<Option<District>>>>,
}

struct District {
    place: (i32, i32),
    sides: [u8; (DISTRICT * DISTRICT) as usize],
}

impl EndlessMaze {
    /// Creates the endless maze for a seed.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            edits: BTreeMap::new(),
            carved: Arc::default(),
        }
    }

    /// The seed that the maze is generated from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Opens one side of a cell.
    pub fn open(&mut self, cell: Cell, side: Direction) -> Result<(), MazeError> {
        self.set_side(cell, side, true)
    }

    /// Closes one side of a cell.
    pub fn close(&mut self, cell: Cell, side: Direction) -> Result<(), MazeError> {
        self.set_side(cell, side, false)
    }

    #[doc(hidden)]
    pub fn check_side(cell: Cell, side: Direction) -> Result<(), MazeError> {
        if cell.floor != 0 || side.is_vertical() {
            let found = format!("the {side} side of {cell}");
            let allowed = "a wall of floor 0, the only floor of an endless maze";
            return Err(MazeError::setting("the side to change", found, allowed));
        }
        Ok(())
    }

    fn set_side(&mut self, cell: Cell, side: Direction, open: bool) -> Result<(), MazeError> {
        Self::check_side(cell, side)?;
        if self.is_open(cell, side) != open {
            for (cell, side) in [(cell, side), (cell.neighbor(side), side.opposite())] {
                let flipped = self.edits.remove(&cell).unwrap_or(0) ^ side.bit();
                self.edits.extend((flipped != 0).then_some((cell, flipped)));
            }
        }
        Ok(())
    }

    fn derive(&self, name: &str, (x, z): (i32, i32)) -> u64 {
        let index = u64::from(x as u32) << 32 | u64::from(z as u32);
        random::derive(self.seed, name, index)
    }

    fn carve(&self, place @ (x, z): (i32, i32)) -> District {
        let maze = MazeConfig::new(DISTRICT as u32, DISTRICT as u32)
            .with_seed(self.derive("district", place))
            .generate()
            .expect("the default settings at this size are valid");
        let doorway = |name: &str, place| (self.derive(name, place) % DISTRICT as u64) as i32;
        let doorways = [
            (doorway("north", place), 0, Direction::North),
            (doorway("north", (x, z + 1)), DISTRICT - 1, Direction::South),
            (0, doorway("west", place), Direction::West),
            (DISTRICT - 1, doorway("west", (x + 1, z)), Direction::East),
        ];
        let size = maze.size();
        let mut sides = std::array::from_fn(|index| maze.open_sides(size.cell(index)).bits());
        for (cell, side) in maze.gaps() {
            sides[size.index(cell)] &= !side.bit();
        }
        for (col, row, side) in doorways {
            sides[size.index(Cell::new(col, row, 0))] |= side.bit();
        }
        District { place, sides }
    }
}

impl Passages for EndlessMaze {
    fn open_sides(&self, cell: Cell) -> Sides {
        if cell.floor != 0 {
            return Sides::default();
        }
        let place = (cell.col.div_euclid(DISTRICT), cell.row.div_euclid(DISTRICT));
        let mut carved = self.carved.lock().unwrap_or_else(PoisonError::into_inner);
        carved.resize_with(CACHED_DISTRICTS, || None);
        let slot =
            &mut carved[place.1.wrapping_mul(17).wrapping_add(place.0) as usize % CACHED_DISTRICTS];
        slot.take_if(|district| district.place != place);
        let district = slot.get_or_insert_with(|| self.carve(place));
        let index = cell.row.rem_euclid(DISTRICT) * DISTRICT + cell.col.rem_euclid(DISTRICT);
        Sides(district.sides[index as usize] ^ self.edits.get(&cell).unwrap_or(&0))
    }

    fn is_solid(&self, _cell: Cell) -> bool {
        false
    }

    fn bounds(&self) -> Option<MazeSize> {
        None
    }
}

impl Default for EndlessMaze {
    /// An endless maze with a seed drawn at random.
    fn default() -> Self {
        Self::new(random::draw_seed())
    }
}

impl PartialEq for EndlessMaze {
    fn eq(&self, other: &Self) -> bool {
        self.seed == other.seed && self.edits == other.edits
    }
}

impl fmt::Debug for EndlessMaze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EndlessMaze")
            .field("seed", &self.seed)
            .field("edits", &self.edits)
            .finish_non_exhaustive()
    }
}

/// Stores each changed side once, so that no file can make its two cells disagree.
mod edit_list {
    use serde::{Deserializer, Serializer, de::Error};

    use super::*;

    pub(super) fn serialize<S: Serializer>(
        edits: &BTreeMap<Cell, u8>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        let once = Direction::East.bit() | Direction::South.bit();
        let list: Vec<_> = (edits.iter())
            .flat_map(|(&cell, &sides)| Sides(sides & once).iter().map(move |side| (cell, side)))
            .collect();
        list.serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<BTreeMap<Cell, u8>, D::Error> {
        // Which sides differ does not depend on the seed.
        let mut maze = EndlessMaze::new(0);
        for (cell, side) in Vec::<(Cell, Direction)>::deserialize(from)? {
            let open = !maze.is_open(cell, side);
            maze.set_side(cell, side, open).map_err(D::Error::custom)?;
        }
        Ok(maze.edits)
    }
}
