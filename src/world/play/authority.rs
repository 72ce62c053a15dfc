//! Tells a maze's replicas what has changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::prelude::*;
use itertools::Itertools;

use crate::world::{
    events::MazeEdited,
    level::{installed::InstalledLevel, saved::Stamp},
    state::{
        change::{ChangeLog, Content, LevelChange, LevelChanged, LevelSync, Sent, Write},
        dungeon::DungeonState,
    },
    view::MazeView,
};

impl MazeView<'_> {
    /// The whole level, for a [replica](LevelSync::Replica) that joins late or has missed a change.
    ///
    /// It is `None` unless the maze is [shared](LevelSync), and until the frame after that.
    pub fn snapshot(&self) -> Option<LevelChange> {
        Some(self.level.snapshot_change(self.level.stamp?))
    }

    /// A hash of the walls, the ends, and the state of doors, keys, levers and props.
    ///
    /// It is the same on every platform, so copies of a level that are in step have equal checksums.
    /// It visits every cell.
    pub fn checksum(&self) -> u64 {
        self.level.checksum()
    }
}

impl InstalledLevel {
    pub(super) fn checksum(&self) -> u64 {
        self.level.checksum(&self.state)
    }

    /// It leaves out what belongs to one app: the map, the game's own lamps, and a run's other levels.
    fn snapshot_change(&self, stamp: Stamp) -> LevelChange {
        let mut saved = self.save(&default(), (&default(), &default()));
        (saved.play.floor, saved.play.lamps.added) = (None, Vec::new());
        saved.play.run.iter_mut().for_each(|it| it.visited.clear());
        let content = Content::Snapshot(saved.into(), self.start_cell());
        LevelChange { stamp, content }
    }
}

pub(in crate::world) fn note_edit(
    edit: On<MazeEdited>,
    mut mazes: Query<(&LevelSync, &mut ChangeLog)>,
) {
    if let Ok((LevelSync::Authority, mut log)) = mazes.get_mut(edit.entity) {
        log.sides.push(Write::Side(edit.cell, edit.side, edit.open));
    }
}

pub(in crate::world) fn publish(
    mut commands: Commands,
    mazes: Query<(Entity, &LevelSync, &mut ChangeLog, &mut InstalledLevel)>,
) {
    for (entity, _, mut log, mut level) in
        mazes.into_iter().filter(|it| *it.1 == LevelSync::Authority)
    {
        let (mut writes, number) = (
            std::mem::take(&mut log.sides),
            log.sent.as_ref().map_or(0, |it| it.number + 1),
        );
        let change = match log
            .sent
            .as_ref()
            .filter(|it| it.serial == level.serial)
            .zip(level.stamp)
        {
            Some((sent, stamp)) => {
                if sent.state != level.state {
                    writes.extend(differences(&sent.state, &level.state));
                }
                if !Arc::ptr_eq(&sent.lamps, &level.lamps.changed) {
                    let lamps = changed_values(&sent.lamps, &level.lamps.changed);
                    writes.extend(
                        lamps.filter_map(|(id, _)| Some(Write::Lamp(id, level.lamps.light(id)?))),
                    );
                }
                if writes.is_empty() {
                    continue;
                }
                LevelChange {
                    stamp: Stamp { number, ..stamp },
                    content: Content::Writes(writes),
                }
            }
            None => level.snapshot_change(Stamp {
                level: level.checksum(),
                number,
            }),
        };
        level.stamp = Some(change.stamp);
        log.sent = Some(Sent {
            serial: level.serial,
            state: level.state.clone(),
            lamps: level.lamps.changed.clone(),
            number,
        });
        commands.trigger(LevelChanged { entity, change });
    }
}

/// In the order in which their events come in play.
fn differences<'a>(
    old: &'a DungeonState,
    new: &'a DungeonState,
) -> impl Iterator<Item = Write> + 'a {
    (changed_values(&old.taken_keys, &new.taken_keys).map(|(id, it)| Write::Key(id, it)))
        .chain(
            changed_members(&old.pulled_levers, &new.pulled_levers)
                .map(|(id, it)| Write::Pulled(id, it)),
        )
        .chain(
            changed_members(&old.found_doors, &new.found_doors)
                .map(|(id, it)| Write::Found(id, it)),
        )
        .chain(changed_values(&old.held_doors, &new.held_doors).map(|(id, it)| Write::Held(id, it)))
        .chain(
            changed_members(&old.open_doors, &new.open_doors).map(|(id, it)| Write::Open(id, it)),
        )
        .chain(
            changed_members(&old.removed_props, &new.removed_props)
                .map(|(id, it)| Write::Removed(id, it)),
        )
}

fn changed_members<'a, K: Ord + Copy>(
    old: &'a BTreeSet<K>,
    new: &'a BTreeSet<K>,
) -> impl Iterator<Item = (K, bool)> + 'a {
    old.symmetric_difference(new)
        .map(|it| (*it, new.contains(it)))
}

fn changed_values<'a, K: Ord + Copy, V: PartialEq + Copy>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, Option<V>)> + 'a {
    let keys = old.keys().merge(new.keys()).dedup();
    keys.filter(|it| old.get(it) != new.get(it))
        .map(|it| (*it, new.get(it).copied()))
}
