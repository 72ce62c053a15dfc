use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Bits, Cell, Direction, Maze, MazeError, MazeSize, Passages, Stairs};

/// What serde writes for a [`Maze`]. Saved games hold it, so a field may be added but never changed.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Maze", deny_unknown_fields)]
struct StoredMaze {
    size: MazeSize,
    east: Bits,
    south: Bits,
    up: Bits,
    solid: Bits,
    gaps: Vec<(Cell, Direction)>,
    stairs: Vec<Stairs>,
    entrance: Cell,
    exits: Vec<Cell>,
    seed: Option<u64>,
}

impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredMaze {
            size: self.size(),
            gaps: self.gaps().collect(),
            stairs: self.stairs().to_vec(),
            entrance: self.entrance(),
            exits: self.exits().to_vec(),
            seed: self.seed,
            east: self.planes.east.clone(),
            south: self.planes.south.clone(),
            up: self.planes.up.clone(),
            solid: self.planes.solid.clone(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::try_from(StoredMaze::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl TryFrom<StoredMaze> for Maze {
    type Error = MazeError;

    /// Carves the maze anew, so that a damaged save cannot break what the planes promise.
    fn try_from(stored: StoredMaze) -> Result<Self, MazeError> {
        let size = stored.size;
        let mut maze = Maze::new(size)?;
        let words = size.cell_count().div_ceil(64);
        for plane in [&stored.east, &stored.south, &stored.up, &stored.solid] {
            if ![0, words].contains(&plane.words.len())
                || plane.ones().any(|index| index >= size.cell_count())
            {
                return Err(MazeError::file(format!(
                    "the saved maze's cells do not match its size, {size}"
                )));
            }
        }
        maze.planes.solid = stored.solid;
        let inner = [
            (&stored.east, Direction::East),
            (&stored.south, Direction::South),
            (&stored.up, Direction::Up),
        ]
        .into_iter()
        .flat_map(|(plane, side)| plane.ones().map(move |index| (size.cell(index), side)));
        for (cell, side) in inner.chain(stored.gaps) {
            if maze.is_solid(cell) || maze.is_solid(cell.neighbor(side)) {
                return Err(MazeError::file(format!(
                    "the saved maze opens the {side} side of {cell} into rock"
                )));
            }
            maze.open(cell, side)?;
        }
        for stairs in stored.stairs {
            maze.add_stairs(stairs)?;
        }
        maze.set_entrance(stored.entrance)?;
        maze.set_exits(stored.exits)?;
        maze.seed = stored.seed;
        Ok(maze)
    }
}
