//! Applies an authority's changes to a replica.

use bevy::prelude::*;

use super::{
    doors::MazeInPlay,
    dungeon_rules::DungeonRules,
    state_writer::StateWriter,
    walls::{Grids, check_side, write_side},
};
use crate::{
    compat::OnInsert,
    dungeon::Dungeon,
    grid::MazeError,
    world::{
        chunks::spawn::LampOf,
        events::fail_edit,
        level::{
            installed::InstalledLevel,
            phase::{Origin, PendingLevel, Phase},
            saved::Stamp,
        },
        state::{
            action::Actions,
            change::{ChangeLog, Content, LevelChange, LevelSync, Write},
            dungeon::{find, find_door, parts_of},
            edit::Edits,
            lamps::LampLight,
        },
    },
};

/// Each insert starts a new log.
pub(in crate::world) fn reset(
    insert: OnInsert<LevelSync>,
    mut mazes: Query<(&mut ChangeLog, Option<&mut InstalledLevel>)>,
) {
    if let Ok((mut log, level)) = mazes.get_mut(insert.entity) {
        *log = ChangeLog::default();
        level.into_iter().for_each(|mut it| it.stamp = None);
    }
}

/// Refuses what a replica may not do, and hands the pipeline the last snapshot that has arrived.
pub(in crate::world) fn take_snapshots(
    mut commands: Commands,
    mazes: Query<(
        Entity,
        &LevelSync,
        &mut ChangeLog,
        &mut Phase,
        Option<&InstalledLevel>,
        (&mut Edits, &mut Actions),
    )>,
) {
    for (entity, sync, mut log, mut phase, level, (mut edits, mut actions)) in mazes {
        let mut refuse = |error| fail_edit(&mut commands, entity, error);
        if *sync == LevelSync::Authority {
            let reason = "only a replica takes changes";
            (log.inbox.drain(..)).for_each(|_| {
                refuse(MazeError::conflict(
                    "a LevelChange",
                    "`LevelSync::Authority`",
                    reason,
                ))
            });
            continue;
        }
        for _ in 0..edits.take().len() + actions.take().len() {
            let reason = "send it to the authority, which sends back the change";
            refuse(MazeError::conflict(
                "a MazeEdit or a DungeonAction",
                "`LevelSync::Replica`",
                reason,
            ));
        }
        // Changes wait behind a snapshot until that is installed, and a snapshot behind earlier changes.
        while !phase.has_given_level()
            && let Some(next) = log.inbox.first()
            && (next.is_snapshot() || level.is_none() && !phase.is_waiting())
        {
            let LevelChange { stamp, content } = log.inbox.remove(0);
            let own = level.and_then(|it| it.stamp).filter(|_| log.is_following);
            match (content, own) {
                (Content::Writes(_), _) => refuse(number_error(
                    stamp,
                    "for a level, but the replica has none: send it a snapshot",
                )),
                (_, Some(own)) if stamp.number <= own.number => refuse(stale(stamp, own)),
                (Content::Snapshot(mut saved, start), _) => {
                    let is_same_place = level.is_some_and(|it| {
                        it.grid.seed() == saved.level.seed() && it.ends() == saved.level.ends()
                    });
                    (saved.play.stamp, saved.play.arrival) =
                        (Some(stamp), (!is_same_place).then_some(start));
                    if let Some(level) = level.filter(|_| is_same_place) {
                        saved.play.floor = Some(level.shown_floor);
                    }
                    log.is_following = true;
                    phase.wait_for(PendingLevel::Made(Origin::Restored, saved));
                }
            }
        }
    }
}

fn number_error(stamp: Stamp, allowed: impl std::fmt::Display) -> MazeError {
    MazeError::setting("the number of a LevelChange", stamp.number, allowed)
}

fn stale(stamp: Stamp, own: Stamp) -> MazeError {
    number_error(
        stamp,
        format_args!("above {}: it is repeated or stale", own.number),
    )
}

pub(in crate::world) fn apply_changes(
    mut commands: Commands,
    mazes: Query<(MazeInPlay, &mut ChangeLog, Grids)>,
    mut lamps: Query<(&LampOf, &mut LampLight)>,
) {
    for (mut maze, mut log, mut grids) in mazes {
        if maze.sync != Some(&LevelSync::Replica) || maze.phase.is_waiting() {
            continue;
        }
        // One that generated the level itself agrees with an authority that has changed nothing.
        let mut own = (maze.level.stamp).unwrap_or_else(|| Stamp {
            level: maze.level.checksum(),
            number: 0,
        });
        let count = log.inbox.iter().take_while(|it| !it.is_snapshot()).count();
        for LevelChange { stamp, content } in Vec::from_iter(log.inbox.drain(..count)) {
            let Content::Writes(writes) = content else {
                continue;
            };
            let checked = check_stamp(stamp, own)
                .and_then(|()| writes.iter().try_for_each(|&it| check(it, &maze.level)));
            if let Err(error) = checked {
                fail_edit(&mut commands, maze.entity, error);
                continue;
            }
            (own, log.is_following) = (stamp, true);
            for &write in &writes {
                match write {
                    Write::Side(cell, side, open)
                        if maze.level.passages().is_open(cell, side) != open =>
                    {
                        let target = (maze.entity, &mut *maze.level, &mut *maze.chunks);
                        let written =
                            write_side(&mut commands, target, &mut grids, (cell, side, open));
                        written
                            .unwrap_or_else(|error| fail_edit(&mut commands, maze.entity, error));
                    }
                    Write::Lamp(id, light) => {
                        maze.level.lamps.set(id, light);
                        let own = lamps
                            .iter_mut()
                            .filter(|it| (it.0.maze, it.0.id) == (maze.entity, id));
                        own.for_each(|mut it| *it.1 = light);
                    }
                    _ => {}
                }
            }
            maze.write_state(&mut commands, None, |level, writer| {
                level
                    .dungeon
                    .iter()
                    .for_each(|it| writes.iter().for_each(|&write| writer.write(it, write)));
            });
        }
        if maze.level.stamp != Some(own) {
            maze.level.stamp = Some(own);
        }
    }
}

fn check_stamp(stamp: Stamp, own: Stamp) -> Result<(), MazeError> {
    if stamp.level != own.level {
        let [found, own] = [stamp, own].map(|it| format!("{:016x}", it.level));
        Err(MazeError::setting(
            "the level of a LevelChange",
            found,
            format!("{own}: it is for another level"),
        ))
    } else if stamp.number <= own.number {
        Err(stale(stamp, own))
    } else if stamp.number - 1 > own.number {
        Err(number_error(
            stamp,
            format_args!("{}: one was missed, so send a snapshot", own.number + 1),
        ))
    } else {
        Ok(())
    }
}

/// Checks that the level has the part, and stays valid with it.
fn check(write: Write, level: &InstalledLevel) -> Result<(), MazeError> {
    let dungeon = level.dungeon.as_ref();
    let (doors, keys, levers) = parts_of(dungeon);
    match write {
        Write::Side(cell, side, open) => {
            check_side(level, (cell, side, open))?;
            DungeonRules::of(level, &[]).map_or(Ok(()), |it| it.check_opening(cell, side))
        }
        Write::Key(id, _) => find("key", keys, id.0).map(drop),
        Write::Pulled(id, _) => find("lever", levers, id.0).map(drop),
        Write::Found(id, _) | Write::Held(id, _) | Write::Open(id, _) => {
            find_door(doors, id).map(drop)
        }
        Write::Removed(id, _) => {
            find("prop", dungeon.map_or(&[][..], Dungeon::props), id.0).map(drop)
        }
        Write::Lamp(_, light) => light.check(),
    }
}

impl StateWriter<'_, '_, '_> {
    /// Takes over one value that has passed its check, and nothing that would follow from it in play.
    fn write(&mut self, dungeon: &Dungeon, write: Write) {
        match write {
            Write::Key(id, Some(keyring)) => self.take(&dungeon.keys()[id.0 as usize], keyring),
            Write::Key(id, None) => _ = self.state.taken_keys.remove(&id),
            Write::Pulled(id, true) => self.mark_pulled(dungeon, id),
            Write::Pulled(id, false) => _ = self.state.pulled_levers.remove(&id),
            Write::Found(id, true) => {
                self.find(&dungeon.doors()[id.0 as usize]);
                self.state.found_doors.insert(id);
            }
            Write::Found(id, false) => _ = self.state.found_doors.remove(&id),
            Write::Held(id, Some(reopens)) => {
                self.hold(id);
                self.state.held_doors.insert(id, reopens);
            }
            Write::Held(id, None) => _ = self.mark_released(id),
            Write::Open(id, true) => self.mark_open(id),
            Write::Open(id, false) => self.close(id),
            Write::Removed(id, true) => self.mark_removed(id),
            Write::Removed(id, false) => _ = self.state.removed_props.remove(&id),
            Write::Side(..) | Write::Lamp(..) => {}
        }
    }
}
