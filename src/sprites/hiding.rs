//! Hides what is on another floor, or in the fog.

use bevy::prelude::*;

use super::fog::{Fog, Light};
use crate::{
    dungeon::{Door, Key, Lever, Prop, Room, SpawnPoint},
    geometry::{Entrance, Exit, Ladder},
    grid::Stairs,
    world::{Chunk, ChunkRoot, InstalledLevel, OffFloor, OnFloor, Position},
};

/// On what the plugin has hidden, with the visibility that the game gave it.
#[derive(Component)]
pub(super) struct HiddenByPlugin(Visibility);

type IsMarker = Or<(
    With<Door>,
    With<Key>,
    With<Lever>,
    With<Prop>,
    With<Room>,
    With<SpawnPoint>,
    With<Entrance>,
    With<Exit>,
    With<Ladder>,
    With<Stairs>,
)>;

pub(super) fn hide(
    mut commands: Commands,
    things: Query<
        (
            Entity,
            &mut Visibility,
            Option<&HiddenByPlugin>,
            Has<OffFloor>,
        ),
        Or<(
            With<ChunkRoot>,
            With<OnFloor>,
            With<HiddenByPlugin>,
            IsMarker,
        )>,
    >,
    (bodies, markers): (Query<&OnFloor>, Query<(&Transform, &ChildOf), IsMarker>),
    (chunks, fogs): (Query<&Chunk>, Query<(&InstalledLevel, &Fog)>),
    transforms: TransformHelper,
) {
    let is_unseen_marker = |entity: Entity| {
        let (place, parent) = markers.get(entity).ok()?;
        let chunk = chunks.get(parent.parent()).ok()?;
        let (level, fog) = fogs.get(chunk.maze).ok()?;
        let light = level.plane.map(|_| Light::new(level, Some(fog)))?;
        Some(light.at(place.translation, chunk.min.floor) == 0.0)
    };
    let is_body_out_of_sight = |entity: Entity| {
        let floor = bodies.get(entity).ok()?.floor;
        let point = (transforms.compute_global_transform(entity).ok()?).translation();
        Some(fogs.iter().any(|(level, fog)| {
            let metres = level.to_local(Position::on(point, floor));
            let own = level.inverse.transform_point3(point);
            (level.grid).contains(level.layout.locate(level.passages(), metres))
                && Light::new(level, Some(fog)).at(own, floor) < 1.0
        }))
    };
    for (entity, mut visibility, hidden, is_off_floor) in things {
        let in_fog = || is_unseen_marker(entity).or_else(|| is_body_out_of_sight(entity));
        let hides = is_off_floor || !fogs.is_empty() && in_fog() == Some(true);
        // A change since the last frame is the game's own.
        let kept = hidden.filter(|_| !visibility.is_changed());
        if hides && kept.is_none() {
            let given = std::mem::replace(&mut *visibility, Visibility::Hidden);
            commands.entity(entity).try_insert(HiddenByPlugin(given));
        } else if !hides && hidden.is_some() {
            *visibility = kept.map_or(*visibility, |it| it.0);
            commands.entity(entity).try_remove::<HiddenByPlugin>();
        }
    }
}
