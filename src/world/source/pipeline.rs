//! Generates and checks each requested level, and queues its installation.

use std::any::TypeId;

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    file::LevelHandle,
    furnishing::MissingFurnishing,
    install::{install, sync_components, uninstall},
    requests::Requests,
};
use crate::{
    dungeon::{Dungeon, Furnishing, SpawnRules},
    endless::EndlessMaze,
    generate::Cancel,
    geometry::{Maze2d, MazeLayout},
    grid::{Maze, MazeError, MazeSize},
    level::{Level, LevelConfig},
    tiling::TiledMaze,
    world::{
        chunks::budget::is_small,
        events::fail_build,
        level::{
            content::SpawnPoints,
            installed::InstalledLevel,
            phase::{Generated, Generation, Origin, PendingLevel, Phase},
            saved::SavedLevel,
            settings::{Settings, same},
            themes::ThemeNames,
        },
        state::dungeon::DungeonState,
        streaming::Streaming,
    },
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(in crate::world) struct MazeEntity {
    pub(super) entity: Entity,
    pub(super) phase: &'static mut Phase,
    requests: &'static mut Requests,
    pub(super) installed: Option<&'static InstalledLevel>,
    has_file: Has<LevelHandle>,
    // The parts of a level that a game can insert or change.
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
    furnishing: Option<&'static Furnishing>,
    missing_furnishing: Option<Ref<'static, MissingFurnishing>>,
}

pub(in crate::world) fn advance_levels(
    mut commands: Commands,
    mut mazes: Query<MazeEntity>,
    themes: Res<ThemeNames>,
) {
    for mut it in &mut mazes {
        let mut maze = commands.entity(it.entity);
        it.record_changes();
        if let Some(pending) = it.next_level(&mut maze) {
            let was_read_from_components = matches!(
                pending,
                PendingLevel::Inserted(_)
                    | PendingLevel::Made(Origin::Inserted | Origin::Changed, _)
            );
            if let Err(error) = it.advance(pending, &mut maze, &themes) {
                if was_read_from_components {
                    maze.queue_silenced(|mut it: EntityWorldMut| sync_components(&mut it, false));
                }
                fail_build(&mut commands, it.entity, error);
            }
        }
        it.requests.inserted = default();
    }
}

/// An entity's own settings, spawn rules and furnishing.
pub(super) type Completion = (Settings, SpawnRules, Option<Furnishing>);

fn is_changed<C>(component: &Option<Ref<C>>) -> bool {
    component.as_ref().is_some_and(Ref::is_changed)
}

/// A level with a copy of this grid component, unless `only` is the type of another.
fn level_of<C: Component + Clone + Into<Level>>(
    grid: &Option<Ref<C>>,
    only: Option<TypeId>,
) -> Option<Level> {
    let is_wanted = only.is_none_or(|id| id == TypeId::of::<C>());
    (grid.as_deref().filter(|_| is_wanted)).map(|grid| grid.clone().into())
}

impl MazeEntityItem<'_, '_> {
    /// The settings in the entity's components.
    fn settings(&self) -> Settings {
        Settings {
            layout: *self.layout,
            streaming: self.streaming.copied(),
            flat: self.flat.copied(),
        }
    }

    /// What a level of a run is completed with, unless the furnishing has yet to load.
    pub(super) fn completion(&self) -> Option<Completion> {
        let is_loading = matches!(
            self.missing_furnishing.as_deref(),
            Some(MissingFurnishing::Loading)
        );
        (!is_loading).then(|| {
            (
                self.own_settings(),
                self.rules.cloned().unwrap_or_default(),
                self.furnishing.cloned(),
            )
        })
    }

    /// The settings for a level that has no layout of its own.
    fn own_settings(&self) -> Settings {
        self.settings().with_layout(self.requests.own_layout)
    }

    fn has_new_settings(&self) -> bool {
        !same(&self.settings(), &self.requests.settings)
    }

    fn has_new_rules(&self) -> bool {
        let tried = &self.requests.rules;
        !(self.rules).map_or(tried.is_empty(), |rules| same(rules, tried))
    }

    fn has_new_furnishing(&self) -> bool {
        self.furnishing.is_some_and(|it| {
            self.requests
                .furnishing
                .as_ref()
                .is_none_or(|old| !same(it, old))
        })
    }

    fn mark_tried(&mut self) {
        self.requests.settings = self.settings();
        self.requests.rules = self.rules.cloned().unwrap_or_default();
        self.requests.furnishing = self.furnishing.cloned();
    }

    fn record_changes(&mut self) {
        if *self.layout != self.requests.settings.layout {
            self.requests.own_layout = None;
        }
        let edited_at = self.installed.and_then(|level| level.edited_at);
        let is_written =
            |maze: &Ref<Maze>| maze.is_changed() && Some(maze.last_changed()) != edited_at;
        self.requests.written |= self.maze.as_ref().is_some_and(is_written)
            || is_changed(&self.endless)
            || is_changed(&self.tiled)
            || is_changed(&self.dungeon)
            || self.points.is_changed();
    }

    /// The level to work on in this frame, if there is one.
    fn next_level(&mut self, maze: &mut EntityCommands) -> Option<PendingLevel> {
        if let Some(pending) = self.phase.take_pending().or_else(|| self.level_to_retry()) {
            self.requests.refused = None;
            return Some(pending);
        }
        let has_grid = self.maze.is_some() || self.endless.is_some() || self.tiled.is_some();
        if self.installed.is_some() && !has_grid {
            maze.queue_silenced(uninstall);
            return None;
        }
        self.changed_level()
    }

    /// The level that the last settings or furnishing file refused. New settings that it still
    /// fails with are meant for the installed level, if there is one.
    fn level_to_retry(&mut self) -> Option<PendingLevel> {
        let has_news = self.has_new_settings() || self.has_new_furnishing();
        let settings =
            (has_news && self.missing_furnishing.is_none()).then(|| self.own_settings())?;
        let is_due = |it: &mut PendingLevel| self.installed.is_none() || it.check(settings).is_ok();
        self.requests.refused.take_if(is_due)
    }

    /// Takes a level as far as it can go in this frame.
    fn advance(
        &mut self,
        pending: PendingLevel,
        maze: &mut EntityCommands,
        themes: &ThemeNames,
    ) -> Result<(), MazeError> {
        let size = pending.footprint()?;
        if let Err(error) = pending.check(self.own_settings()) {
            self.refuse(pending);
            return Err(error);
        }
        let missing = self.missing_furnishing.as_deref();
        match pending {
            PendingLevel::Loading if self.has_file => self.phase.wait_for(pending),
            PendingLevel::Loading => {}
            PendingLevel::LoadingModels | PendingLevel::OfRun(_) => self.phase.wait_for(pending),
            PendingLevel::Inserted(grid) => {
                if grid == TypeId::of::<EndlessMaze>() {
                    self.requests.remove_sources(maze, 0);
                }
                if let Some(level) = self.inserted_level(Some(grid)) {
                    self.advance(level, maze, themes)?;
                }
            }
            // A save waits too, or the file would replace its furniture as a reload does.
            PendingLevel::Requested(_)
            | PendingLevel::Made(Origin::Source | Origin::Restored, _)
                if matches!(missing, Some(MissingFurnishing::Loading)) =>
            {
                self.phase.wait_for(pending);
            }
            PendingLevel::Requested(_) | PendingLevel::Made(Origin::Source, _)
                if let Some(MissingFurnishing::Failed(error)) = missing =>
            {
                // A failure of this frame has been reported.
                let error = (!is_changed(&self.missing_furnishing)).then(|| error.clone());
                self.refuse(pending);
                return error.map_or(Ok(()), Err);
            }
            PendingLevel::Requested(config) => {
                let layout = self.own_settings().built_layout();
                let config = match (*config, self.furnishing) {
                    (LevelConfig::Dungeon(it), Some(own)) => it.with_furnishing(own.clone()).into(),
                    (config, _) => config,
                };
                let make =
                    move |cancel: &Cancel| Ok(config.generate_unless(&layout, cancel)?.into());
                self.generate(size, (maze, themes), make)?;
            }
            PendingLevel::Made(Origin::Source, level) if level.play.points.is_none() => {
                self.generate(size, (maze, themes), move |_| Ok(*level))?;
            }
            PendingLevel::Generating(mut generation) => match generation.poll().transpose()? {
                Some(mut level) => {
                    level.play.points.take_if(|_| self.has_new_rules());
                    self.advance(
                        PendingLevel::Made(Origin::Source, level.into()),
                        maze,
                        themes,
                    )?;
                }
                None => self.phase.wait_for(PendingLevel::Generating(generation)),
            },
            PendingLevel::Made(origin, mut level) => {
                // A save keeps its own furniture.
                let furnishing = self.furnishing.filter(|_| match origin {
                    Origin::Restored => false,
                    Origin::Changed => self.has_new_furnishing(),
                    Origin::Source | Origin::Inserted => true,
                });
                self.mark_tried();
                if origin == Origin::Restored {
                    level.play.state.check(level.level.dungeon.as_ref())?;
                }
                themes.check(&level.level)?;
                let own = self.own_settings();
                level.complete(own, &self.requests.rules, furnishing)?;
                maze.queue_silenced(move |maze: EntityWorldMut| install(maze, origin, *level, own));
            }
        }
        Ok(())
    }

    /// Makes a level and places its spawn points: at once if it is small, or else in the background.
    fn generate(
        &mut self,
        size: Option<MazeSize>,
        (maze, themes): (&mut EntityCommands, &ThemeNames),
        make: impl FnOnce(&Cancel) -> Generated + Send + 'static,
    ) -> Result<(), MazeError> {
        let rules = self.rules.cloned().unwrap_or_default();
        self.requests.rules = rules.clone();
        let (own, furnishing) = (self.own_settings(), self.furnishing.cloned());
        let job = move |cancel: &Cancel| {
            let mut level = make(cancel)?;
            level
                .complete(own, &rules, furnishing.as_ref())
                .map(|()| level)
        };
        if size.is_none_or(is_small) {
            let level = job(&Cancel::default())?;
            return self.advance(
                PendingLevel::Made(Origin::Source, level.into()),
                maze,
                themes,
            );
        }
        (self.phase).wait_for(PendingLevel::Generating(Generation::start(job)));
        Ok(())
    }

    /// Keeps a level that does not fit the settings, to retry it when they change.
    fn refuse(&mut self, pending: PendingLevel) {
        self.mark_tried();
        self.requests.refused = Some(match pending {
            PendingLevel::Made(Origin::Changed, _) => return,
            // By the time of the retry, the components hold the old level again.
            PendingLevel::Made(Origin::Inserted, level) => {
                PendingLevel::Made(Origin::Source, level)
            }
            other => other,
        });
    }

    fn grid(&self, only: Option<TypeId>) -> Option<Level> {
        level_of(&self.maze, only)
            .or_else(|| level_of(&self.tiled, only))
            .or_else(|| level_of(&self.endless, only))
    }

    /// The grid that a game inserted, with the parts that are not left over from the last level.
    fn inserted_level(&self, grid: Option<TypeId>) -> Option<PendingLevel> {
        let (old, inserted) = (self.installed, self.requests.inserted);
        let (mut level, dungeon) = (self.grid(grid)?, self.dungeon.as_deref());
        if level.grid.endless().is_none()
            && (inserted.dungeon || old.is_none_or(|old| old.dungeon.as_ref() != dungeon))
        {
            level.dungeon = dungeon.cloned();
        }
        let mut level = SavedLevel::from(level);
        if inserted.state || old.is_none_or(|old| old.state != *self.state) {
            level.play.state = self.state.clone();
        }
        if inserted.points || old.is_none_or(|old| old.points != *self.points) {
            level.play.points = (!self.points.is_empty()).then(|| SpawnPoints::clone(&self.points));
        }
        Some(PendingLevel::Made(Origin::Inserted, level.into()))
    }

    /// The installed level with the game's changes to its components, if there are any.
    fn changed_level(&mut self) -> Option<PendingLevel> {
        let written = std::mem::take(&mut self.requests.written);
        let (new_settings, new_rules) = (
            self.has_new_settings() || self.has_new_furnishing(),
            self.has_new_rules(),
        );
        let Some(old) = self.installed else {
            // A first level that was refused is still on the entity, and may have been fixed.
            return (written || new_settings || new_rules).then(|| self.inserted_level(None))?;
        };
        // A mutable borrow that changed nothing must not rebuild, so written parts are compared.
        let dungeon = self.dungeon.as_deref();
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
        let mut level = Level::clone(old);
        if new_parts {
            (level.grid, level.dungeon) = (self.grid(None)?.grid, dungeon.cloned());
        }
        level.layout = self.requests.own_layout.map(|_| *self.layout);
        if new_rules {
            level.spawns = default();
        }
        let mut level = SavedLevel::from(level);
        level.play.state = dungeon.map_or_else(default, |_| self.state.clone());
        level.play.points = (new_points || !new_rules).then(|| SpawnPoints::clone(&self.points));
        Some(PendingLevel::Made(Origin::Changed, level.into()))
    }
}
