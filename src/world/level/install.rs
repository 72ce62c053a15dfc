//! The one way in which a maze entity gets a level.

use bevy::prelude::*;

use super::{
    content::{LevelContent, SpawnPoints},
    installed::{InstalledLevel, LevelVersion},
    new_level::{NewLevel, Origin},
    phase::{BuildKind, Phase},
    recipe::Recipe,
    requests::Requests,
    settings::Settings,
};
use crate::{
    dungeon::{Dungeon, SpawnRules},
    endless::EndlessMaze,
    geometry::{MazeLayout, markers_by_chunk},
    grid::Maze,
    sight::SightIndex,
    tiling::TiledMaze,
    world::{
        chunks::chunk_map::ChunkMap,
        events::fail_build,
        play::{
            action::Actions, edit::Edits, floors::ShownFloor, queue::Queue, seen::SeenCells,
            state::DungeonState,
        },
    },
};

/// Checks a level, puts all of it on the entity and starts its build. If the check fails, the old
/// level stays whole.
pub(super) struct Install(pub(super) NewLevel);

/// How many levels the app has installed.
#[derive(Resource, Default)]
struct LevelCount(u32);

impl EntityCommand for Install {
    type Out = ();

    fn apply(self, mut maze: EntityWorldMut) {
        let (Self(mut level), entity) = (self, maze.id());
        let layout = maze.get::<MazeLayout>().copied().unwrap_or_default();
        let shown = Settings::new(&layout, maze.get(), maze.get());
        let rules: SpawnRules = maze.get().cloned().unwrap_or_default();
        let Some(mut requests) = maze.get_mut::<Requests>() else {
            return;
        };
        let own = Settings {
            layout: requests.own_layout.unwrap_or(layout),
            ..shown
        };
        let (settings, origin) = (level.settings(own), level.origin);
        let complete = level.complete(&rules);
        (requests.settings, requests.rules) = (shown, rules);
        let error = match (complete, settings.check(&level.grid)) {
            (Ok(()), Ok(())) => {
                return start_build(maze.into_world_mut(), entity, level, settings, own.layout);
            }
            (Ok(()), Err(error)) if origin != Origin::Changed => {
                if origin == Origin::Inserted {
                    // By the time that it is tried again, the entity shows the old level.
                    level.origin = Origin::Made;
                }
                requests.refused = Some(Recipe::Made(level.into()));
                error
            }
            (Err(error), _) | (_, Err(error)) => error,
        };
        let world = maze.into_world_mut();
        if matches!(origin, Origin::Inserted | Origin::Changed) {
            show_parts(world, entity, false);
        }
        fail_build(&mut world.commands(), entity, error);
        world.flush();
    }
}

fn start_build(
    world: &mut World,
    entity: Entity,
    level: NewLevel,
    settings: Settings,
    own_layout: MazeLayout,
) {
    let (origin, layout) = (level.origin, settings.built_layout());
    let plane = settings.flat.map(|flat| flat.plane(settings.layout));
    let old = world.entity_mut(entity).take::<InstalledLevel>();
    let same_level = old.as_ref().filter(|_| origin == Origin::Changed);
    let mut count = world.get_resource_or_init::<LevelCount>();
    count.0 += 1;
    let id = count.0;
    let (grid, points) = (level.grid.passages(), level.points.unwrap_or_default());
    let dungeon = level.dungeon.as_ref();
    let (markers, sight) = match level.grid.plan(&layout) {
        Some(plan) => (plan.markers_by_chunk(&points), SightIndex::tiled(plan)),
        None => (
            markers_by_chunk(&layout, grid, level.grid.entrance(), dungeon, &points),
            SightIndex::new(grid, dungeon, &layout),
        ),
    };
    let asked = world.get::<ShownFloor>(entity).map(|it| it.0);
    // A floor that the game set with the restore overrides the save's.
    let is_untouched = asked == Some(old.as_ref().map_or(0, |old| old.shown_floor));
    let saved_floor = level.floor.filter(|_| is_untouched);
    let shown = (saved_floor.or(asked))
        .filter(|_| matches!(origin, Origin::Changed | Origin::Restored))
        .map_or(ShownFloor(level.grid.entrance().floor), ShownFloor);
    let installed = InstalledLevel {
        given_layout: settings.layout,
        plane,
        shown_floor: shown.0,
        markers,
        streaming: settings.streaming(grid.bounds()),
        sight,
        pursuits: default(),
        tiled_pursuits: default(),
        grid: level.grid,
        dungeon: level.dungeon,
        state: level.state,
        points,
        layout,
        restored: same_level.map_or(origin == Origin::Restored, |old| old.restored),
        saved_floor: same_level.map_or(saved_floor, |old| old.saved_floor),
        version: LevelVersion {
            id: same_level.map_or(id, |old| old.version.id),
            revision: same_level.map_or(0, |old| old.version.revision + 1),
        },
        transform: old.as_ref().map_or_else(default, |old| old.transform),
        inverse: old.as_ref().map_or_else(default, |old| old.inverse),
    };
    let mut maze = world.entity_mut(entity);
    maze.insert(installed);
    maze.entry::<ShownFloor>().and_modify(|mut it| *it = shown);
    if let Some(old) = same_level {
        let spacing = |layout: MazeLayout| (layout.cell_size, layout.floor_height);
        let moved = spacing(old.layout) != spacing(layout) || old.plane != plane;
        maze.entry::<ChunkMap>()
            .and_modify(|mut it| it.replace_all(moved));
        maze.entry::<Phase>().and_modify(|mut it| it.rebuild());
    } else {
        let kind = match origin {
            Origin::Restored => BuildKind::Restored,
            _ => BuildKind::NewLevel,
        };
        maze.insert((Phase::Building(kind), level.seen));
        if old.is_some() || origin == Origin::Restored {
            replace_commands(&mut maze, origin, level.edits);
            replace_commands(&mut maze, origin, level.actions);
        }
        if old.is_some() {
            clear_last_level(world, entity);
        }
    }
    show_parts(
        world,
        entity,
        matches!(origin, Origin::Made | Origin::Restored),
    );
    show(world, entity, |level| Some(&level.given_layout), false);
    if let Some(mut requests) = world.get_mut::<Requests>(entity) {
        requests.refused.take_if(|_| origin != Origin::Changed);
        requests.settings = settings;
        requests.own_layout = level.layout.map(|_| own_layout);
    }
}

/// Takes the level off an entity whose grid a game has removed.
pub(super) fn uninstall(mut maze: EntityWorldMut) {
    let entity = maze.id();
    let blank = (
        Phase::Empty,
        SeenCells::default(),
        DungeonState::default(),
        SpawnPoints::default(),
        Edits::default(),
        Actions::default(),
    );
    maze.insert(blank).remove::<(InstalledLevel, Dungeon)>();
    clear_last_level(maze.into_world_mut(), entity);
}

/// Drops the commands that were meant for the last level. A level that the game handed over in this
/// frame gets those that were sent with it, after any that were `saved` in it.
fn replace_commands<C: Copy + std::fmt::Debug + Send + Sync + 'static>(
    maze: &mut EntityWorldMut,
    origin: Origin,
    saved: Vec<C>,
) {
    if let Some(mut queue) = maze.get_mut::<Queue<C>>() {
        if origin == Origin::Made {
            queue.defer();
        }
        queue.replace_waiting(saved);
    }
}

/// Drops the chunks and the content of the last level.
fn clear_last_level(world: &mut World, entity: Entity) {
    let Ok(mut maze) = world.get_entity_mut(entity) else {
        return;
    };
    maze.entry::<ChunkMap>()
        .and_modify(|mut it| it.retire_all());
    for child in maze
        .get::<Children>()
        .map_or_else(Vec::new, |it| it.to_vec())
    {
        if world.get::<LevelContent>(child).is_some() {
            world.despawn(child);
        }
    }
}

/// Makes the public components show the installed level. A new one is inserted even where it equals
/// the old, for a game's observers.
fn show_parts(world: &mut World, maze: Entity, is_new: bool) {
    if world.get::<InstalledLevel>(maze).is_none() {
        return;
    }
    let Some(phase) = world
        .get_mut::<Phase>(maze)
        .map(|mut it| std::mem::take(&mut *it))
    else {
        return;
    };
    show(world, maze, |level| Some(&level.state), false);
    show(world, maze, |level| Some(&level.points), false);
    show(world, maze, |level| level.dungeon.as_ref(), is_new);
    // The grid comes last, so that a game's observer of it finds the rest.
    show::<EndlessMaze>(world, maze, |level| level.grid.endless(), is_new);
    show::<TiledMaze>(world, maze, |level| level.grid.tiled(), is_new);
    show::<Maze>(world, maze, |level| level.grid.maze(), is_new);
    // These inserts were not the game's requests.
    if let Ok(mut maze) = world.get_entity_mut(maze) {
        maze.insert(phase);
        maze.entry::<Requests>()
            .and_modify(|mut it| it.inserted = default());
    }
}

fn show<C: Component + Clone + PartialEq>(
    world: &mut World,
    maze: Entity,
    part: impl Fn(&InstalledLevel) -> Option<&C>,
    even_if_equal: bool,
) {
    // An observer may have despawned it.
    let Ok(mut maze) = world.get_entity_mut(maze) else {
        return;
    };
    match maze.get::<InstalledLevel>().and_then(part) {
        Some(part) if even_if_equal || maze.get() != Some(part) => {
            let part = part.clone();
            maze.insert(part)
        }
        Some(_) => return,
        None => maze.remove::<C>(),
    };
}
