//! Notices the props that a game has despawned.

use bevy::prelude::*;

use crate::{
    compat::OnDespawn,
    dungeon::Dungeon,
    geometry::Role,
    world::{
        chunks::{chunk_map::ChunkMap, spawn::PropOf},
        level::installed::InstalledLevel,
        state::action::{Actions, DungeonAction},
    },
};

/// The props that were despawned while their maze's chunks were being built.
#[derive(Resource, Default)]
pub(in crate::world) struct DespawnedProps(Vec<(Entity, PropOf)>);

type Mazes<'w, 's> = Query<
    'w,
    's,
    (
        &'static InstalledLevel,
        &'static ChunkMap,
        &'static mut Actions,
    ),
>;

/// Only if the game despawned it is a prop still among its chunk's pieces.
fn remove(mazes: &mut Mazes, entity: Entity, prop: PropOf) -> bool {
    let Ok((level, chunks, mut actions)) = mazes.get_mut(prop.maze) else {
        return true;
    };
    let props = level.dungeon.as_ref().map_or(&[][..], Dungeon::props);
    // While a level is refurnished, its old chunks hold other props with the same ids.
    let is_current = |role: &Role| {
        matches!((role, props.get(prop.id.0 as usize)), (Role::Prop(old), Some(new))
            if old.kind == new.kind && old.at.xz() == new.at.xz())
    };
    let is_listed = level.version.id == prop.level
        && (chunks.pieces(prop.chunk)).any(|(piece, it)| it == entity && is_current(&piece.role));
    actions
        .waiting
        .extend(is_listed.then_some(DungeonAction::RemoveProp(prop.id)));
    is_listed
}

/// The action is sent at once, so that a save in the same frame has it.
pub(in crate::world) fn note_despawn(
    despawn: OnDespawn<PropOf>,
    props: Query<&PropOf>,
    mut mazes: Mazes,
    mut unsure: ResMut<DespawnedProps>,
) {
    let entity = despawn.entity;
    let prop = props
        .get(entity)
        .ok()
        .filter(|&&it| !remove(&mut mazes, entity, it));
    unsure.0.extend(prop.map(|&it| (entity, it)));
}

pub(in crate::world) fn follow_despawns(mut mazes: Mazes, mut unsure: ResMut<DespawnedProps>) {
    for (entity, prop) in unsure.0.drain(..) {
        remove(&mut mazes, entity, prop);
    }
}
