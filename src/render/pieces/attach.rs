//! Puts meshes and scenes on the pieces' entities.

use std::sync::{Arc, Weak};

use bevy::{
    asset::{AssetPath, StrongHandle},
    platform::collections::HashMap,
    prelude::*,
};

use super::{
    fixtures, gates, lamps, prisms, props,
    style::{ChunkStyle, Style, Visual},
    surfaces, terrain,
};
use crate::{
    dungeon::{DoorId, DoorKind, Dungeon},
    geometry::{ChunkId, ChunkSnapshot, Piece, Role},
    render::{
        art::{palette::Palette, scenes::Model, theme_assets::ThemeAssets},
        meshes::shared::SharedMesh,
    },
    world::{ChunkMap, InstalledLevel, LevelSnapshot, MeshBuilder, Phase, PreparedMeshes},
};

/// Finds the mesh that equal pieces share, without keeping it alive.
#[derive(Resource, Default)]
pub(crate) struct SharedMeshes(HashMap<SharedMesh, Weak<StrongHandle>>);

/// On each child of a piece that the plugin gave it.
#[derive(Component)]
pub(crate) struct Drawn;

/// A chunk's pieces have been given meshes.
#[derive(EntityEvent)]
pub(crate) struct ChunkDrawn {
    #[event_target]
    pub(crate) maze: Entity,
    pub(crate) chunk: ChunkId,
}

pub(crate) fn style_of(world: &World, maze: Entity) -> Arc<dyn MeshBuilder> {
    let level = world.get::<InstalledLevel>(maze);
    let seed = level.and_then(|level| level.grid.seed());
    let furnishing = level.and_then(|level| level.dungeon.as_ref()?.furnishing());
    let models = furnishing
        .iter()
        .flat_map(|it| it.kinds())
        .filter_map(|it| it.model.as_ref());
    let server = world
        .get_resource::<AssetServer>()
        .filter(|_| world.contains_resource::<Assets<WorldAsset>>());
    let load = |(path, scene): (&str, usize)| {
        let asset = AssetPath::try_parse(path).ok()?.into_owned();
        Some((
            path.to_owned(),
            server?.load(asset.with_label(format!("Scene{scene}"))),
        ))
    };
    let rooms = level
        .iter()
        .flat_map(|it| &it.dungeon)
        .flat_map(Dungeon::model_scenes);
    Arc::new(Style {
        has_interiors: level
            .and_then(|it| it.dungeon.as_ref())
            .is_some_and(|it| !it.props().is_empty() || it.has_heightfield()),
        prop_scenes: models.filter_map(|it| load((&it.0, 0))).collect(),
        room_scenes: rooms.filter_map(load).collect(),
        maze,
        look: world.get::<ThemeAssets>(maze).map(|it| it.look.clone()),
        zone_looks: (world.get::<ThemeAssets>(maze)).map_or(Vec::new(), |it| it.zones.clone()),
        palette: world.resource::<Palette>().clone(),
        materials: world.get(maze).cloned().unwrap_or_default(),
        scenes: world.get(maze).cloned().unwrap_or_default(),
        seed: seed.unwrap_or(0),
    })
}

/// Gives a maze new meshes when a component that they are made from changes or goes.
pub(crate) fn redecorate_on_change<C: Component>(
    changed: Query<Entity, Changed<C>>,
    mut removed: RemovedComponents<C>,
    mut mazes: Query<(&mut Phase, &mut ChunkMap)>,
) {
    for entity in changed.iter().chain(removed.read()) {
        if let Ok((mut phase, mut chunks)) = mazes.get_mut(entity) {
            chunks.redecorate_all();
            phase.rebuild();
        }
    }
}

impl MeshBuilder for Style {
    fn remove(&self, piece: &mut EntityWorldMut) {
        piece.remove::<(Mesh3d, MeshMaterial3d<StandardMaterial>)>();
    }

    fn is_slow(&self) -> bool {
        self.look.is_some() || self.has_interiors
    }

    fn prepare(
        &self,
        level: &LevelSnapshot,
        snapshot: &ChunkSnapshot,
        pieces: &[Piece],
    ) -> PreparedMeshes {
        let doors = level.dungeon.as_ref().map_or(&[][..], Dungeon::doors);
        let is_opening = |door: DoorId| doors[door.0 as usize].kind != DoorKind::Secret;
        let chunk = ChunkStyle {
            style: self,
            snapshot,
            level,
            layout: &snapshot.layout,
            look: self.look.as_ref(),
            theme: self.look.as_ref().map(|look| &look.theme),
            doors_open: &level.sight(&|_| true),
            secrets_shut: &level.sight(&is_opening),
        };
        let choose = |piece: &Piece| match &piece.role {
            _ if !piece.shape.prisms().is_empty() => prisms::visuals(chunk, piece),
            Role::Wall(_) | Role::Floor(_) | Role::Roof(_) => surfaces::visuals(chunk, piece),
            Role::Door(door) => gates::door(chunk.at(&door.between), piece, door),
            Role::Lever(lever) => gates::lever(chunk.at(&[lever.cell]), lever),
            Role::Lamp(lamp) => lamps::visuals(chunk.at(&[lamp.cell]), lamp.cell),
            Role::Prop(prop) => props::visuals(chunk, prop),
            Role::Terrain(it) => terrain::visuals(chunk, piece, it),
            _ => fixtures::visuals(chunk, piece),
        };
        let visuals: Vec<Vec<Visual>> = pieces.iter().map(choose).collect();
        let (maze, chunk) = (self.maze, ChunkId::of(snapshot.min));
        Box::new(move |world, _, entities| {
            for (&entity, visuals) in entities.iter().zip(visuals) {
                if world.get_entity(entity).is_ok() {
                    attach(world, entity, visuals);
                }
            }
            world.trigger(ChunkDrawn { maze, chunk });
        })
    }
}

/// A piece's first mesh goes on its own entity, and the rest on children.
fn attach(world: &mut World, piece: Entity, visuals: Vec<Visual>) {
    let mut visuals = visuals.into_iter().peekable();
    let is_mesh = |it: &Visual| matches!(it, Visual::Shared(..) | Visual::Mesh(..));
    match visuals.next_if(is_mesh) {
        Some(visual) => show(world, piece, visual),
        None => insert_visible(world, piece, ()),
    }
    visuals.for_each(|it| show_child(world, piece, it));
}

fn show_child(world: &mut World, parent: Entity, visual: Visual) {
    let child = (Drawn, Transform::IDENTITY, ChildOf(parent));
    let child = world.spawn(child).id();
    show(world, child, visual);
}

fn show(world: &mut World, entity: Entity, visual: Visual) {
    let (mesh, material) = match visual {
        Visual::Shared(key, material) => (shared(world, key), material),
        Visual::Mesh(mesh, material) => (world.add_asset(*mesh), material),
        Visual::Scene(Model { scene, fitting }, transform) => {
            let Some(fitting) = fitting else {
                return insert(world, entity, (WorldAssetRoot(scene), transform));
            };
            // On a child, since the entity's own transform may be animated.
            insert_visible(world, entity, transform);
            let mut child =
                world.spawn((WorldAssetRoot(scene), fitting.transform, ChildOf(entity)));
            if let Some(nodes) = fitting.nodes {
                child.insert(nodes);
            }
            return;
        }
        Visual::Group(transform, visuals) => {
            insert_visible(world, entity, transform);
            return (visuals.into_iter()).for_each(|it| show_child(world, entity, it));
        }
        Visual::With(visual, insert) => {
            show(world, entity, *visual);
            return (world.get_entity_mut(entity)).map_or((), |mut it| insert(&mut it));
        }
    };
    // When a piece is redrawn, a material that the game gave it stays.
    let material = (world.get(entity).cloned()).unwrap_or(MeshMaterial3d(material));
    insert_visible(world, entity, (Mesh3d(mesh), material));
}

/// An entity that a game has hidden stays so.
fn insert_visible(world: &mut World, entity: Entity, bundle: impl Bundle) {
    let visibility = world.get::<Visibility>(entity).copied().unwrap_or_default();
    insert(world, entity, (bundle, visibility));
}

fn insert(world: &mut World, entity: Entity, bundle: impl Bundle) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert(bundle);
    }
}

fn shared(world: &mut World, key: SharedMesh) -> Handle<Mesh> {
    let known = world.resource::<SharedMeshes>().0.get(&key);
    if let Some(alive) = known.and_then(Weak::upgrade) {
        return Handle::Strong(alive);
    }
    let handle = world.add_asset(key.mesh());
    if let Handle::Strong(strong) = &handle {
        let known = &mut world.resource_mut::<SharedMeshes>().0;
        known.retain(|_, weak| weak.strong_count() > 0);
        known.insert(key, Arc::downgrade(strong));
    }
    handle
}
