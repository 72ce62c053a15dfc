//! Takes keys, pulls levers and opens doors, for explorers and on command.

use bevy::{ecs::query::QueryData, prelude::*};

use super::state_writer::StateWriter;
use crate::{
    dungeon::{Door, DoorId, DoorKind, Dungeon},
    geometry::MazeLayout,
    grid::{Cell, Direction, MazeError},
    world::{
        chunks::chunk_map::ChunkMap,
        events::{Used, fail_edit},
        explorer::{Explorers, IsPlayer, Whereabouts},
        level::{installed::InstalledLevel, phase::Phase},
        state::{
            action::{Actions, DungeonAction, DungeonAutomation},
            change::LevelSync,
            dungeon::{Access, DungeonState, Keyring, find, find_door, parts_of},
            edit::is_in_the_way,
            interact::UseRequest,
        },
    },
};

/// How far in front of a body a door opens, in body radii.
const REACH: f32 = 3.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(in crate::world) struct MazeInPlay {
    pub(super) entity: Entity,
    pub(super) phase: &'static Phase,
    pub(super) level: &'static mut InstalledLevel,
    pub(super) chunks: &'static mut ChunkMap,
    pub(super) sync: Option<&'static LevelSync>,
    state: &'static mut DungeonState,
    automation: Option<&'static DungeonAutomation>,
}

pub(in crate::world) fn use_at_hand(
    mut commands: Commands,
    mut mazes: Query<MazeInPlay>,
    mut explorers: Query<(Entity, &mut UseRequest, &Whereabouts)>,
) {
    for (explorer, mut request, place) in explorers.iter_mut().filter(|it| it.1.is_pending) {
        request.is_pending = false;
        let Some((mut maze, cell)) = playing_maze(&mut mazes, place) else {
            continue;
        };
        commands.trigger(Used {
            entity: explorer,
            maze: maze.entity,
            cell,
        });
        let automation = DungeonAutomation::of(maze.automation, maze.sync);
        maze.write_state(&mut commands, Some(explorer), |level, writer| {
            let Some(dungeon) = &level.dungeon else {
                return;
            };
            let lever = writer.state.lever_to_pull(dungeon, cell);
            if let Some(lever) = lever.filter(|_| automation.pull_levers) {
                writer.pull(dungeon, lever);
            } else if automation.find_secrets {
                for side in Direction::HORIZONTAL {
                    if let Some(door) = dungeon.door_at(cell, side)
                        && door.kind == DoorKind::Secret
                        && !writer.state.is_found(door.id)
                    {
                        writer.open(door);
                    }
                }
            }
        });
    }
}

pub(in crate::world) fn act_for_explorers(
    mut commands: Commands,
    mut mazes: Query<MazeInPlay>,
    places: Query<(&Whereabouts, Option<&Keyring>)>,
    players: Query<(), IsPlayer>,
    explorers: Explorers,
) {
    for (explorer, point) in explorers.positions() {
        let Ok((place, keyring)) = places.get(explorer) else {
            continue;
        };
        let Some((mut maze, cell)) = playing_maze(&mut mazes, place) else {
            continue;
        };
        let (keyring, is_player) = (keyring.copied(), players.contains(explorer));
        let automation = DungeonAutomation::of(maze.automation, maze.sync);
        maze.write_state(&mut commands, Some(explorer), |level, writer| {
            let Some(dungeon) = &level.dungeon else {
                return;
            };
            if let Some(keyring) = keyring.filter(|_| automation.take_keys) {
                for key in dungeon.keys() {
                    if key.cell == cell && writer.state.holder(key.id).is_none() {
                        writer.take(key, keyring);
                    }
                }
            }
            let offset = level.to_local(point) - level.layout.cell_center(cell);
            let access = Access { keyring, is_player };
            for side in Direction::HORIZONTAL {
                if automation.open_doors
                    && is_within_reach(&level.layout, offset, side)
                    && let Some(door) = dungeon.door_at(cell, side)
                    && door.opens_for(cell, writer.state.facts(dungeon, access))
                {
                    writer.open(door);
                }
            }
        });
    }
}

/// An explorer's maze and cell, if that maze is ready.
fn playing_maze<'a, 's>(
    mazes: &'a mut Query<'_, 's, MazeInPlay>,
    place: &Whereabouts,
) -> Option<(MazeInPlayItem<'a, 's>, Cell)> {
    let maze = mazes.get_mut(place.maze()?).ok()?;
    (maze.phase.is_playing().then_some(maze)).zip(place.cell())
}

/// Whether a body so far from its cell's middle can reach a door on that side.
fn is_within_reach(layout: &MazeLayout, offset: Vec3, side: Direction) -> bool {
    layout.corridor() / 2.0 - offset.dot(side.to_vec3()) < REACH * layout.body_radius
}

/// Applies the actions that were sent, and any change that a game made to the state itself.
pub(in crate::world) fn apply_actions(
    mut commands: Commands,
    mut mazes: Query<(MazeInPlay, &mut Actions)>,
    explorers: Explorers,
) {
    let mazes = mazes.iter_mut();
    for (mut maze, mut actions) in mazes.filter(|it| !it.0.phase.has_given_level()) {
        if maze.phase.is_restoring() {
            actions.defer();
            continue;
        }
        let is_replica = maze.sync == Some(&LevelSync::Replica);
        maze.write_state(&mut commands, None, |level, writer| {
            let dungeon = level.dungeon.as_ref();
            let is_clear = |door: &Door| {
                !explorers.positions().any(|(_, point)| {
                    let point = level.to_local(point);
                    is_in_the_way(&level.layout, point, door.between[0], door.facing())
                })
            };
            for action in actions.take() {
                if let Err(error) = apply(action, dungeon, writer, &mut actions.waiting, is_clear) {
                    fail_edit(writer.commands, writer.entity, error);
                }
            }
            // Going by the state, so that a hold that was saved while it waited still shuts its door.
            let held = (writer.state.held_doors.keys()).filter(|&&id| writer.state.is_open(id));
            let held = held.filter_map(|id| parts_of(dungeon).0.get(id.0 as usize));
            for door in Vec::from_iter(held.filter(|door| !is_replica && is_clear(door))) {
                writer.close(door.id);
            }
        });
    }
}

/// Applies one action, or puts it on `waiting` until its doorway is clear.
fn apply(
    action: DungeonAction,
    dungeon: Option<&Dungeon>,
    writer: &mut StateWriter,
    waiting: &mut Vec<DungeonAction>,
    is_clear: impl Fn(&Door) -> bool,
) -> Result<(), MazeError> {
    let (doors, keys, levers) = parts_of(dungeon);
    let of_kind = |id: DoorId, kind: DoorKind, name: &str| {
        let door = Some(find_door(doors, id)?).filter(|door| door.kind == kind);
        door.ok_or_else(|| MazeError::setting(format!("door {}", id.0), "of another kind", name))
    };
    match action {
        DungeonAction::TakeKey(id, keyring) => writer.take(find("key", keys, id.0)?, keyring),
        DungeonAction::PullLever(id) => {
            find("lever", levers, id.0)?;
            dungeon
                .into_iter()
                .for_each(|dungeon| writer.pull(dungeon, id));
        }
        DungeonAction::RemoveProp(id) => {
            let props = dungeon.map_or(&[][..], Dungeon::props);
            writer.remove(find("prop", props, id.0)?, props);
        }
        DungeonAction::FindSecret(id) => writer.find(of_kind(id, DoorKind::Secret, "secret")?),
        DungeonAction::UnbarShortcut(id) => {
            writer.find(of_kind(id, DoorKind::Shortcut, "a shortcut")?)
        }
        DungeonAction::HoldDoor(id) => writer.hold(find_door(doors, id)?.id),
        DungeonAction::ReleaseDoor(id) => writer.release(find_door(doors, id)?),
        DungeonAction::OpenDoor(id) => {
            writer.open(find_door(doors, id)?);
            waiting.retain(|&other| other != DungeonAction::CloseDoor(id));
        }
        DungeonAction::CloseDoor(id) => {
            let door = find_door(doors, id)?;
            if let Some(reopens) = writer.state.held_doors.get_mut(&id) {
                *reopens = false;
            }
            if writer.state.is_open(id) && !is_clear(door) {
                waiting.push(action);
            } else {
                writer.close(id);
            }
        }
    }
    Ok(())
}

impl MazeInPlayItem<'_, '_> {
    /// Changes the state on behalf of an explorer, or of the game, and records the result.
    pub(super) fn write_state(
        &mut self,
        commands: &mut Commands,
        explorer: Option<Entity>,
        write: impl FnOnce(&InstalledLevel, &mut StateWriter),
    ) {
        let mut writer = StateWriter {
            commands,
            entity: self.entity,
            state: self.state.reborrow(),
            explorer,
        };
        write(&self.level, &mut writer);
        self.record_state();
    }

    /// Makes the state part of the installed level, and marks the chunks that no longer show it.
    ///
    /// It is done before any event's observer runs. So a level that one inserts finds the state
    /// equal to the last level's, and does not take it for its own.
    fn record_state(&mut self) {
        if !self.state.is_changed() || self.level.state == *self.state {
            return;
        }
        let (level, new) = (&mut *self.level, &*self.state);
        let old = std::mem::replace(&mut level.state, new.clone());
        level.follow_removals(&old.removed_props, &new.removed_props);
        let props = level.level.dungeon.as_ref().map_or(&[][..], Dungeon::props);
        let removed = old.removed_props.symmetric_difference(&new.removed_props);
        let removed = removed.filter_map(|id| props.get(id.0 as usize));
        let (doors, keys, levers) = parts_of(level.level.dungeon.as_ref());
        let door = |id: &DoorId| doors.get(id.0 as usize);
        let swung = (old.open_doors.symmetric_difference(&new.open_doors)).filter_map(door);
        let found = old.found_doors.symmetric_difference(&new.found_doors);
        let held = old.held_doors.keys().chain(new.held_doors.keys());
        let held = held.filter(|&&id| old.is_held(id) != new.is_held(id));
        let changed = swung.clone().chain(found.chain(held).filter_map(door));
        let moved = (keys.iter()).filter(|key| old.holder(key.id) != new.holder(key.id));
        let pulled = old.pulled_levers.symmetric_difference(&new.pulled_levers);
        let pulled = pulled.filter_map(|id| levers.get(id.0 as usize));
        let cells = (changed.flat_map(|door| door.between))
            .chain(moved.map(|key| key.cell))
            .chain(removed.map(|prop| prop.cell(&level.layout)))
            .chain(pulled.map(|lever| lever.cell));
        for cell in cells {
            self.chunks.mark_dirty(level.bounds(), cell);
        }
        // Opening a door that opens for anyone changes no route.
        let reroutes = |door: &Door| !(new.is_open(door.id) && door.opens_both_ways(|_| false));
        let mut rest = old.clone();
        rest.open_doors.clone_from(&new.open_doors);
        if rest != *new || swung.clone().any(reroutes) {
            level.version.revision += 1;
        }
    }
}
