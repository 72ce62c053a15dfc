use super::{content::SpawnPoints, settings::Settings};
use crate::{
    dungeon::{Dungeon, SpawnRules},
    geometry::MazeLayout,
    grid::MazeError,
    level::{Grid, Level},
    world::play::{action::DungeonAction, edit::MazeEdit, seen::SeenCells, state::DungeonState},
};

/// All that is installed together, wherever it came from. Nothing in it has been checked.
pub(crate) struct NewLevel {
    pub(super) origin: Origin,
    pub(super) grid: Grid,
    pub(super) dungeon: Option<Dungeon>,
    pub(super) state: DungeonState,
    /// `None` until they are placed.
    pub(super) points: Option<SpawnPoints>,
    /// Its own rules. If they are empty, the entity's apply.
    pub(super) rules: SpawnRules,
    /// Its own layout, which goes before the entity's.
    pub(super) layout: Option<MazeLayout>,
    pub(super) seen: SeenCells,
    /// In 2D, the floor that showed when it was saved.
    pub(super) floor: Option<i32>,
    /// The commands that had yet to be applied when it was saved.
    pub(super) edits: Vec<MazeEdit>,
    pub(super) actions: Vec<DungeonAction>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// Generated, or read from a file.
    Made,
    /// A saved level.
    Restored,
    /// Read off the entity, where a game inserted a grid.
    Inserted,
    /// Read off the entity, where a game changed a part or a setting of the level that it has.
    Changed,
}

impl NewLevel {
    pub(super) fn new(origin: Origin, grid: Grid) -> Self {
        Self {
            origin,
            grid,
            dungeon: None,
            state: DungeonState::default(),
            points: None,
            rules: SpawnRules::default(),
            layout: None,
            seen: SeenCells::default(),
            floor: None,
            edits: Vec::new(),
            actions: Vec::new(),
        }
    }

    /// What it is built with, on an entity that has `own`.
    pub(super) fn settings(&self, own: Settings) -> Settings {
        Settings {
            layout: self.layout.unwrap_or(own.layout),
            ..own
        }
    }

    /// Checks that its parts fit each other, and places its spawn points unless it has them.
    pub(super) fn complete(&mut self, entity_rules: &SpawnRules) -> Result<(), MazeError> {
        let dungeon = self.dungeon.as_ref();
        let rules = if self.rules.is_empty() {
            entity_rules
        } else {
            &self.rules
        };
        match (self.grid.maze(), dungeon) {
            (Some(maze), Some(dungeon)) => dungeon.check(maze)?,
            (None, Some(_)) if self.grid.tiled().is_some() => {
                return Err(MazeError::conflict(
                    "Dungeon",
                    "a tiled maze",
                    "a dungeon has square cells",
                ));
            }
            (None, Some(_)) => {
                let reason = "a dungeon has edges";
                return Err(MazeError::conflict("Dungeon", "an endless maze", reason));
            }
            (_, None) => {}
        }
        if self.origin == Origin::Restored {
            self.state.check(dungeon)?;
        }
        self.points = Some(match (self.points.take(), self.grid.maze()) {
            (Some(mut points), _) => {
                dungeon.inspect(|it| it.turn_spots(&mut points.0));
                points
            }
            (None, Some(maze)) => SpawnPoints(rules.place(maze, dungeon)?),
            (None, None) if let Some(maze) = self.grid.tiled() => {
                SpawnPoints(rules.place_tiled(maze)?)
            }
            (None, None) if rules.is_empty() => SpawnPoints::default(),
            (None, None) => {
                let reason = "spawn things as chunks come, from an observer of `Chunk`";
                return Err(MazeError::conflict("SpawnRules", "an endless maze", reason));
            }
        });
        Ok(())
    }
}

impl From<Level> for NewLevel {
    fn from(level: Level) -> Self {
        Self {
            dungeon: level.dungeon,
            rules: level.spawns,
            layout: level.layout,
            ..Self::new(Origin::Made, level.grid)
        }
    }
}
