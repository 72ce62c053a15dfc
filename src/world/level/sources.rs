//! Turns whatever a game asks of a maze entity into an [`Install`].

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    content::SpawnPoints,
    file::LevelHandle,
    install::{Install, uninstall},
    installed::InstalledLevel,
    new_level::{NewLevel, Origin},
    phase::{GridKind, PendingLevel, Phase},
    recipe::{Generation, Recipe},
    requests::{InsertedParts, Requests, SourceKind},
    settings::{Settings, same},
};
use crate::{
    dungeon::{Dungeon, DungeonConfig, SpawnRules},
    endless::EndlessMaze,
    generate::{Cancel, MazeConfig},
    geometry::{Maze2d, MazeLayout},
    grid::{Maze, MazeError},
    level::Grid,
    tiling::{TiledMaze, TilingConfig},
    world::{
        chunks::{budget::is_small, streaming::Streaming},
        events::fail_build,
        play::state::DungeonState,
    },
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(in crate::world) struct MazeEntity {
    entity: Entity,
    phase: &'static mut Phase,
    requests: &'static mut Requests,
    installed: Option<&'static InstalledLevel>,
    // The sources. An entity has one: the last put on it removes the others.
    maze_config: Option<Ref<'static, MazeConfig>>,
    dungeon_config: Option<Ref<'static, DungeonConfig>>,
    tiling_config: Option<Ref<'static, TilingConfig>>,
    handle: Option<Ref<'static, LevelHandle>>,
    // The parts of a level.
    maze: Option<Ref<'static, Maze>>,
    endless: Option<Ref<'static, EndlessMaze>>,
    tiled: Option<Ref<'static, TiledMaze>>,
    dungeon: Option<Ref<'static, Dungeon>>,
    state: &'static DungeonState,
    points: Ref<'static, SpawnPoints>,
    // The settings.
    layout: &'static MazeLayout,
    streaming: Option<&'static Streaming>,
    flat: Option<&'static Maze2d>,
    rules: Option<&'static SpawnRules>,
}

pub(in crate::world) fn request_levels(mut commands: Commands, mut mazes: Query<MazeEntity>) {
    for mut it in &mut mazes {
        let mut maze = commands.entity(it.entity);
        it.note_changes(&mut maze);
        let inserted = std::mem::take(&mut it.requests.inserted);
        let level = match it.phase.take_pending() {
            Some(pending) => it.advance(pending, inserted),
            None if it.has_lost_its_grid() => {
                maze.queue_silenced(uninstall);
                continue;
            }
            None => Ok(it.changed_level()),
        };
        match level {
            Ok(Some(level)) => drop(maze.queue_silenced(Install(level))),
            Ok(None) => {}
            Err(error) => fail_build(&mut commands, it.entity, error),
        }
    }
}

fn changed<'a, T>(component: &'a Option<Ref<T>>) -> Option<&'a T> {
    component
        .as_ref()
        .filter(|it| it.is_changed())
        .map(|it| &**it)
}

impl MazeEntityItem<'_, '_> {
    fn shown_settings(&self) -> Settings {
        Settings::new(self.layout, self.streaming, self.flat)
    }

    /// The settings for a level that brings none.
    fn own_settings(&self) -> Settings {
        let layout = self.requests.own_layout.as_ref();
        Settings::new(layout.unwrap_or(self.layout), self.streaming, self.flat)
    }

    fn has_new_settings(&self) -> bool {
        !same(&self.shown_settings(), &self.requests.settings)
    }

    fn has_new_rules(&self) -> bool {
        !self.requests.has_tried(self.rules)
    }

    fn has_lost_its_grid(&self) -> bool {
        self.installed.is_some()
            && self.maze.is_none()
            && self.endless.is_none()
            && self.tiled.is_none()
    }

    /// Starts to wait for the level of a source that is new or changed.
    fn note_changes(&mut self, maze: &mut EntityCommands) {
        if *self.layout != self.requests.settings.layout {
            self.requests.own_layout = None;
        }
        self.requests.written |= changed(&self.maze).is_some()
            || changed(&self.endless).is_some()
            || changed(&self.tiled).is_some()
            || changed(&self.dungeon).is_some()
            || self.points.is_changed();
        if matches!(
            *self.phase,
            Phase::Waiting(PendingLevel::Inserted(GridKind::Endless), _)
        ) {
            maze.try_remove::<(MazeConfig, DungeonConfig, TilingConfig, LevelHandle)>();
        }
        let last = self.requests.source.take().filter(|source| match source {
            SourceKind::Maze => self.maze_config.is_some(),
            SourceKind::Dungeon => self.dungeon_config.is_some(),
            SourceKind::Tiling => self.tiling_config.is_some(),
            SourceKind::File => self.handle.is_some(),
        });
        let counts = |source| last.is_none_or(|last| last == source);
        let recipe = if self.phase.has_given_level() {
            None
        } else if let Some(config) = changed(&self.maze_config)
            && counts(SourceKind::Maze)
        {
            maze.try_remove::<(DungeonConfig, TilingConfig, LevelHandle)>();
            Some(Recipe::Maze(config.clone().into()))
        } else if let Some(config) = changed(&self.dungeon_config)
            && counts(SourceKind::Dungeon)
        {
            maze.try_remove::<(MazeConfig, TilingConfig, LevelHandle)>();
            Some(Recipe::Dungeon(config.clone().into()))
        } else if let Some(config) = changed(&self.tiling_config)
            && counts(SourceKind::Tiling)
        {
            maze.try_remove::<(MazeConfig, DungeonConfig, LevelHandle)>();
            Some(Recipe::Tiling(config.clone().into()))
        } else if changed(&self.handle).is_some() {
            maze.try_remove::<(MazeConfig, DungeonConfig, TilingConfig)>();
            None
        } else if !self.phase.is_waiting() && self.has_new_settings() {
            // Settings that do not mend it are meant for the installed level, if there is one.
            let (settings, alone) = (self.own_settings(), self.installed.is_none());
            let mended = |recipe: &mut Recipe| alone || recipe.check(settings).is_ok();
            self.requests.refused.take_if(mended)
        } else {
            None
        };
        if let Some(recipe) = recipe {
            self.phase.wait_for(PendingLevel::Requested(recipe));
        }
    }

    /// Gives the pending level if it has come, and otherwise waits on.
    fn advance(
        &mut self,
        pending: PendingLevel,
        inserted: InsertedParts,
    ) -> Result<Option<NewLevel>, MazeError> {
        self.requests.refused = None;
        let still_pending = match pending {
            PendingLevel::Loading if self.handle.is_none() => return Ok(None),
            PendingLevel::Loading => pending,
            PendingLevel::Inserted(kind) => return Ok(self.inserted_level(kind, inserted)),
            PendingLevel::Restored(level) => return Ok(Some(*level)),
            PendingLevel::Requested(recipe) => {
                let size = recipe.size()?;
                if let Err(error) = recipe.check(self.own_settings()) {
                    self.requests.settings = self.shown_settings();
                    self.requests.refused = Some(recipe);
                    return Err(error);
                }
                let rules = self.rules.cloned().unwrap_or_default();
                self.requests.rules = rules.clone();
                if size.is_none_or(is_small) {
                    return recipe.make(&rules, &Cancel::default()).map(Some);
                }
                PendingLevel::Generating(Generation::start(recipe, rules))
            }
            PendingLevel::Generating(mut generation) => match generation.poll() {
                Some(made) => {
                    let mut level = made?;
                    if level.origin == Origin::Made && self.has_new_rules() {
                        level.points = None;
                    }
                    return Ok(Some(level));
                }
                None => PendingLevel::Generating(generation),
            },
        };
        self.phase.wait_for(still_pending);
        Ok(None)
    }

    fn grid(&self, kind: GridKind) -> Option<Grid> {
        match kind {
            GridKind::Maze => self.maze.as_deref().cloned().map(Grid::Maze),
            GridKind::Endless => self.endless.as_deref().cloned().map(Grid::Endless),
            GridKind::Tiled => self.tiled.as_deref().cloned().map(Grid::Tiled),
        }
    }

    /// The grid that a game inserted, with the parts that are not left over from the last level.
    fn inserted_level(&self, kind: GridKind, inserted: InsertedParts) -> Option<NewLevel> {
        let (old, dungeon) = (self.installed, self.dungeon.as_deref());
        let mut level = NewLevel::new(Origin::Inserted, self.grid(kind)?);
        if kind != GridKind::Endless
            && (inserted.dungeon || old.is_none_or(|old| old.dungeon.as_ref() != dungeon))
        {
            level.dungeon = dungeon.cloned();
        }
        if inserted.state || old.is_none_or(|old| old.state != *self.state) {
            level.state = self.state.clone();
        }
        if inserted.points || old.is_none_or(|old| old.points != *self.points) {
            level.points =
                Some(SpawnPoints::clone(&self.points)).filter(|points| !points.is_empty());
        }
        Some(level)
    }

    /// The level as the components now have it, if a game has changed any.
    fn changed_level(&mut self) -> Option<NewLevel> {
        let written = std::mem::take(&mut self.requests.written);
        let (new_settings, new_rules) = (self.has_new_settings(), self.has_new_rules());
        let dungeon = self.dungeon.as_deref();
        let kind = match (&self.maze, &self.tiled) {
            (Some(_), _) => GridKind::Maze,
            (None, Some(_)) => GridKind::Tiled,
            (None, None) => GridKind::Endless,
        };
        let Some(old) = self.installed else {
            // A first level that was refused is still on the entity, and may have been mended.
            return (written || new_settings || new_rules)
                .then(|| self.inserted_level(kind, InsertedParts::default()))?;
        };
        let new_points = written && old.points != *self.points;
        let new_parts = old.dungeon.is_some() != dungeon.is_some()
            || written
                && (old.grid.maze() != self.maze.as_deref()
                    || old.grid.endless() != self.endless.as_deref()
                    || old.grid.tiled() != self.tiled.as_deref()
                    || old.dungeon.as_ref() != dungeon);
        if !(new_parts || new_points || new_settings || new_rules) {
            return None;
        }
        Some(NewLevel {
            dungeon: dungeon.cloned(),
            state: dungeon.map_or_else(default, |_| self.state.clone()),
            points: (new_points || !new_rules).then(|| SpawnPoints::clone(&self.points)),
            layout: self.requests.own_layout.map(|_| *self.layout),
            ..NewLevel::new(Origin::Changed, self.grid(kind)?)
        })
    }
}
