//! Puts a checked level on a maze entity. Every level arrives this way.

use std::sync::Arc;

use bevy::{ecs::component::Mutable, prelude::*};

use super::requests::Requests;
use crate::{
    dungeon::Dungeon,
    world::{
        chunks::chunk_map::ChunkMap,
        floors::ShownFloor,
        level::{
            content::{LevelContent, SpawnPoints},
            installed::InstalledLevel,
            phase::{Origin, Phase},
            saved::SavedLevel,
            settings::Settings,
        },
        state::{
            action::{Actions, DungeonAction},
            dungeon::DungeonState,
            edit::Edits,
            lamps::LampLight,
            queue::Queue,
            seen::SeenCells,
        },
    },
};

/// Replaces the entity's level and starts the build. `own` are the entity's own settings.
pub(super) fn install(mut maze: EntityWorldMut, origin: Origin, new: SavedLevel, own: Settings) {
    let SavedLevel { mut level, play } = new;
    let settings = own.with_layout(level.layout);
    let own_layout = level.layout.and(Some(own.layout));
    if level.layout.is_none() {
        Arc::make_mut(&mut level).layout = Some(own.layout);
    }
    let mut new = InstalledLevel::new(level, play.state, play.points.unwrap_or_default(), settings);
    let (old, is_restored) = (maze.take::<InstalledLevel>(), origin == Origin::Restored);
    let asked = maze.get::<ShownFloor>().map(|it| it.0);
    // A floor that the game set with the restore overrides the save's.
    let is_untouched = asked == Some(old.as_ref().map_or(0, |old| old.shown_floor));
    (new.restored, new.saved_floor) = (is_restored, play.floor.filter(|_| is_untouched));
    (new.run, new.stamp, new.revisited) = (play.run, play.stamp, play.revisited);
    new.arrival = play.arrival.filter(|&it| new.grid.is_walkable(it));
    new.saved_floor = new.arrival.map(|it| it.floor).or(new.saved_floor);
    if is_restored || origin == Origin::Changed {
        new.shown_floor = new.saved_floor.or(asked).unwrap_or(new.shown_floor);
    }
    (maze.entry::<ShownFloor>()).and_modify(|mut it| it.0 = new.shown_floor);
    if let Some(old) = &old {
        (new.transform, new.inverse) = (old.transform, old.inverse);
        new.lamps.lighting = old.lamps.lighting;
    }
    for (lamp, light) in play.lamps.changed {
        new.lamps.set(lamp, light);
    }
    if let Some(old) = old.as_ref().filter(|_| origin == Origin::Changed) {
        (new.restored, new.saved_floor, new.version) = (old.restored, old.saved_floor, old.version);
        new.version.revision += 1;
        (new.run, new.stamp, new.revisited) = (old.run.clone(), old.stamp, old.revisited);
        new.arrival = old.arrival.filter(|&it| new.grid.is_walkable(it));
        let both = old.dungeon.as_ref().zip(new.dungeon.as_ref());
        let keeps_props = both.is_some_and(|(old, new)| old.has_props_of(new));
        new.lamps.inherit(&old.lamps, keeps_props);
        if !keeps_props {
            modify(&mut maze, |actions: &mut Actions| {
                actions.retain(|it| !matches!(it, DungeonAction::RemoveProp(_)));
            });
        }
        let spacing = |it: &InstalledLevel| (it.layout.cell_size, it.layout.floor_height, it.plane);
        (maze.entry::<ChunkMap>())
            .and_modify(|mut it| it.replace_all(spacing(old) != spacing(&new)));
        maze.entry::<Phase>().and_modify(|mut it| it.rebuild());
        maze.insert(new);
    } else {
        maze.insert((new, Phase::Building(origin), play.seen));
        if old.is_some() || is_restored {
            replace_commands(&mut maze, origin, play.edits);
            replace_commands(&mut maze, origin, play.actions);
        }
        if old.is_some() {
            clear_last_level(&mut maze);
        }
        for (at, light) in play.lamps.added {
            if !maze.is_despawned() {
                maze.with_child((light, Transform::from_translation(at)));
            }
        }
    }
    sync_components(&mut maze, is_restored || origin == Origin::Source);
    sync(&mut maze, |it| it.level.layout.as_ref(), false);
    modify(&mut maze, |it: &mut Requests| {
        it.refused.take_if(|_| origin != Origin::Changed);
        (it.settings, it.own_layout) = (settings, own_layout);
    });
}

/// Takes the level off an entity whose grid a game has removed.
pub(super) fn uninstall(mut maze: EntityWorldMut) {
    let blank = (
        Phase::Empty,
        SeenCells::default(),
        DungeonState::default(),
        SpawnPoints::default(),
        Edits::default(),
        Actions::default(),
    );
    maze.insert(blank).remove::<(InstalledLevel, Dungeon)>();
    clear_last_level(&mut maze);
}

/// Drops the commands that were meant for the last level. A level that the game handed over in this
/// frame gets those that were sent with it, after any that were `saved` in it.
fn replace_commands<C: Copy + std::fmt::Debug + Send + Sync + 'static>(
    maze: &mut EntityWorldMut,
    origin: Origin,
    saved: Vec<C>,
) {
    modify(maze, |queue: &mut Queue<C>| {
        if origin == Origin::Source {
            queue.defer();
        }
        queue.waiting = saved;
    });
}

/// Despawns the last level's content and added lamps, and has its chunks despawned.
fn clear_last_level(maze: &mut EntityWorldMut) {
    if modify(maze, ChunkMap::retire_all).is_none() {
        return;
    }
    let children = maze.get::<Children>().map_or(vec![], |it| it.to_vec());
    maze.world_scope(|world| {
        for child in children {
            if world.get::<LevelContent>(child).is_some() || world.get::<LampLight>(child).is_some()
            {
                world.despawn(child);
            }
        }
    });
}

/// Makes the public components match the installed level. The parts of a level that `is_new` are
/// inserted even if they equal the old ones, so that a game's observers run.
pub(super) fn sync_components(maze: &mut EntityWorldMut, is_new: bool) {
    let Some(phase) = modify(maze, std::mem::take::<Phase>) else {
        return;
    };
    sync(maze, |it| Some(&it.state), false);
    sync(maze, |it| Some(&it.points), false);
    sync(maze, |it| it.level.dungeon.as_ref(), is_new);
    // The grid comes last, so that a game's observer of it finds the rest.
    sync(maze, |it| it.level.grid.endless(), is_new);
    sync(maze, |it| it.level.grid.tiled(), is_new);
    sync(maze, |it| it.level.grid.maze(), is_new);
    // These inserts were not the game's requests.
    modify(maze, |it| *it = phase);
    modify(maze, |it: &mut Requests| it.inserted = default());
}

fn sync<C: Component + Clone + PartialEq>(
    maze: &mut EntityWorldMut,
    part: impl Fn(&InstalledLevel) -> Option<&C>,
    even_if_equal: bool,
) {
    if maze.is_despawned() {
        return;
    }
    match maze.get::<InstalledLevel>().map(part) {
        Some(Some(part)) if even_if_equal || maze.get() != Some(part) => maze.insert(part.clone()),
        Some(None) => maze.remove::<C>(),
        _ => return,
    };
}

/// Changes a component, unless a game's observer has despawned the maze.
fn modify<C: Component<Mutability = Mutable>, T>(
    maze: &mut EntityWorldMut,
    change: impl FnOnce(&mut C) -> T,
) -> Option<T> {
    let mut component = (!maze.is_despawned()).then(|| maze.get_mut::<C>())??;
    Some(change(&mut component))
}
