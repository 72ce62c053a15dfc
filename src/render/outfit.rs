//! Puts looks on entities.

use std::sync::{Arc, Weak};

use bevy::{
    asset::StrongHandle, light::NotShadowCaster, platform::collections::HashMap, prelude::*,
};

use super::{
    looks::{Dresser, Look, Style},
    motion::{Leaf, Turning},
    palette::Palette,
    props::Prop,
};
use crate::{
    endless::EndlessMaze,
    geometry::{Piece, Survey},
    grid::Maze,
    world::{Outfit, Outfitter},
};

/// Finds the mesh that equal pieces share, without keeping it alive.
#[derive(Resource, Default)]
pub(super) struct SharedMeshes(HashMap<Prop, Weak<StrongHandle>>);

pub(super) fn hire(world: &World, maze: Entity) -> Box<dyn Outfitter> {
    let seed = world
        .get(maze)
        .and_then(Maze::seed)
        .or(world.get(maze).map(EndlessMaze::seed));
    Box::new(Style {
        palette: world.resource::<Palette>().clone(),
        materials: world.get(maze).cloned().unwrap_or_default(),
        scenes: world.get(maze).cloned().unwrap_or_default(),
        seed: seed.unwrap_or(0),
    })
}

impl Outfitter for Style {
    fn prepare(&self, survey: &Survey, pieces: &[Piece]) -> Outfit {
        let dresser = Dresser {
            style: self,
            survey,
        };
        let looks: Vec<Vec<Look>> = pieces.iter().map(|piece| dresser.looks(piece)).collect();
        Box::new(move |world, _, entities| {
            for (&entity, looks) in entities.iter().zip(looks) {
                if world.get_entity(entity).is_ok() {
                    dress(world, entity, looks);
                }
            }
        })
    }
}

/// A piece's first mesh goes on its own entity, and the rest on children.
fn dress(world: &mut World, piece: Entity, looks: Vec<Look>) {
    let mut looks = looks.into_iter().peekable();
    match looks.next_if(|look| matches!(look, Look::Prop(..) | Look::Mesh(..))) {
        Some(look) => show(world, piece, look),
        None => insert(world, piece, Visibility::default()),
    }
    for look in looks {
        let child = world.spawn((Transform::IDENTITY, ChildOf(piece))).id();
        show(world, child, look);
    }
}

fn show(world: &mut World, entity: Entity, look: Look) {
    let (mesh, material) = match look {
        Look::Prop(prop, material) => (shared(world, prop), material),
        Look::Mesh(mesh, material) => (world.add_asset(*mesh), material),
        Look::Scene(scene, transform) => {
            return insert(world, entity, (WorldAssetRoot(scene), transform));
        }
        Look::Leaf(look, height) => return show_with(world, entity, *look, Leaf { height }),
        Look::Turning(look) => return show_with(world, entity, *look, Turning),
        Look::Glow(look) => return show_with(world, entity, *look, NotShadowCaster),
    };
    insert(
        world,
        entity,
        (
            Mesh3d(mesh),
            MeshMaterial3d(material),
            Visibility::default(),
        ),
    );
}

fn show_with(world: &mut World, entity: Entity, look: Look, extra: impl Bundle) {
    show(world, entity, look);
    insert(world, entity, extra);
}

fn insert(world: &mut World, entity: Entity, bundle: impl Bundle) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert(bundle);
    }
}

fn shared(world: &mut World, prop: Prop) -> Handle<Mesh> {
    if let Some(alive) = world
        .resource::<SharedMeshes>()
        .0
        .get(&prop)
        .and_then(Weak::upgrade)
    {
        return Handle::Strong(alive);
    }
    let handle = world.add_asset(prop.mesh());
    if let Handle::Strong(strong) = &handle {
        let known = &mut world.resource_mut::<SharedMeshes>().0;
        known.retain(|_, weak| weak.strong_count() > 0);
        known.insert(prop, Arc::downgrade(strong));
    }
    handle
}
