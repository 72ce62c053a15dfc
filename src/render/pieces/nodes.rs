//! Leaves out the nodes of a kit's scene that a part does not want.

use bevy::{prelude::*, world_serialization::WorldInstanceReady};

use crate::render::art::scenes::Nodes;

pub(crate) fn hide_unwanted(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    filters: Query<&Nodes>,
    (children, parents): (Query<&Children>, Query<&ChildOf>),
    (names, meshes): (Query<&Name>, Query<(), With<Mesh3d>>),
) {
    let Ok(Nodes { name, only }) = filters.get(ready.entity) else {
        return;
    };
    let is_named = |entity: Entity| names.get(entity).is_ok_and(|it| it.as_str() == name);
    let all = || children.iter_descendants(ready.entity);
    if !all().any(is_named) {
        let known: Vec<&Name> = names.iter_many(all()).collect();
        warn_once!("a scene of MazeScenes has no node {name:?}: it has {known:?}");
    }
    for mesh in all().filter(|&entity| meshes.contains(entity)) {
        if (is_named(mesh) || parents.iter_ancestors(mesh).any(is_named)) != *only {
            commands.entity(mesh).try_insert(Visibility::Hidden);
        }
    }
}
