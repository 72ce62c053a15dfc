//! Tracks explorers from cell to cell, and triggers their events.

use bevy::prelude::*;

use crate::world::{
    events::{CellEntered, ExitReached, RoomEntered, ZoneEntered},
    explorer::{Explorers, Place, Whereabouts},
    view::Mazes,
};

pub(in crate::world) fn track(
    mut commands: Commands,
    mut whereabouts: Query<&mut Whereabouts>,
    explorers: Explorers,
    mazes: Mazes,
) {
    for (entity, point) in explorers.positions() {
        let Ok(mut known) = whereabouts.get_mut(entity) else {
            continue;
        };
        let last = known.0;
        // A maze whose successor is still being generated falls silent, but forgets nobody:
        // should that fail, its explorers have not entered anything.
        let current = known.maze().and_then(|maze| mazes.get(maze));
        if current.is_some_and(|view| view.phase.is_announced() && !view.is_ready()) {
            continue;
        }
        let found = current
            .into_iter()
            .chain(mazes.iter())
            .filter(|view| view.is_ready())
            .find_map(|view| Some((view, Place::find(view.entity(), view.level, point)?)));
        let changed = known.set_if_neq(Whereabouts(found.map(|(_, place)| place)));
        let Some((
            view,
            Place {
                maze,
                cell,
                room,
                zone,
            },
        )) = found.filter(|_| changed)
        else {
            continue;
        };
        commands.trigger(CellEntered { entity, maze, cell });
        let is_other_zone = last.is_none_or(|last| (last.maze, last.zone) != (maze, zone));
        if let Some(zone) = zone.filter(|_| is_other_zone) {
            commands.trigger(ZoneEntered { entity, maze, zone });
        }
        let is_other_room = last.is_none_or(|last| (last.maze, last.room) != (maze, room));
        if let Some(room) = room.filter(|_| is_other_room) {
            commands.trigger(RoomEntered { entity, maze, room });
        }
        if view.exits().contains(&cell) {
            commands.trigger(ExitReached { entity, maze, cell });
        }
    }
}
