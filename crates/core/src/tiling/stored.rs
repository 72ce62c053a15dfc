//! A tiled maze as lists of cells. Levels and saves are kept in it, so a field may never change.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{TiledMaze, Tiling};
use crate::grid::{Cell, MazeError, MazeSize, Passages};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredTiling {
    pub(crate) tiling: Tiling,
    pub(crate) size: MazeSize,
    pub(crate) seed: Option<u64>,
    pub(crate) entrance: Cell,
    pub(crate) exits: Vec<Cell>,
    /// The cells that a mask or an outline leaves out.
    pub(crate) solid: Vec<Cell>,
    pub(crate) passages: Vec<[Cell; 2]>,
}

impl From<&TiledMaze> for StoredTiling {
    fn from(maze: &TiledMaze) -> Self {
        let exists = |cell: &Cell| maze.topology().has_cell(*cell);
        let onward = |cell: Cell| {
            let later = maze.passages(cell).filter(move |&next| next > cell);
            later.map(move |next| [cell, next])
        };
        let solid = maze.solid.ones().map(|index| maze.size.cell(index));
        Self {
            tiling: maze.tiling,
            size: maze.size,
            seed: maze.seed,
            entrance: maze.entrance,
            exits: maze.exits.clone(),
            solid: solid.filter(exists).collect(),
            passages: maze.cells().flat_map(onward).collect(),
        }
    }
}

impl TryFrom<StoredTiling> for TiledMaze {
    type Error = MazeError;

    fn try_from(stored: StoredTiling) -> Result<Self, MazeError> {
        let size = stored.tiling.checked_size(stored.size)?;
        let mut maze = Self::walled(stored.tiling, size, None);
        for &cell in &stored.solid {
            maze.checked("a solid cell", cell)?;
        }
        for cell in stored.solid {
            maze.solid.set(size.index(cell), size.cell_count(), true);
        }
        for [from, to] in stored.passages {
            maze.checked("the end of a passage", from)?;
            maze.checked("the end of a passage", to)?;
            let side = maze.topology().side_towards(from, to).ok_or_else(|| {
                let found = format!("from {from} to {to}");
                MazeError::setting("a passage", found, "between neighbours")
            })?;
            maze.join(from, (side, to));
        }
        maze.set_entrance(stored.entrance)?;
        maze.set_exits(stored.exits)?;
        maze.seed = stored.seed;
        Ok(maze)
    }
}

impl Serialize for TiledMaze {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        StoredTiling::from(self).serialize(out)
    }
}

impl<'de> Deserialize<'de> for TiledMaze {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::try_from(StoredTiling::deserialize(input)?).map_err(D::Error::custom)
    }
}
