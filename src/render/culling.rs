//! Occlusion culling: hides what no camera can see.

mod switch;
mod view;
mod visible_set;

use bevy::{
    camera::visibility::{RenderLayers, VisibilitySystems},
    ecs::entity::EntityHashSet,
    prelude::*,
};
use itertools::Itertools;

use self::{switch::Switch, view::Eye, visible_set::VisibleSet};
use super::pieces::{
    animation::DoorLeaf,
    attach::{ChunkDrawn, Drawn},
};
use crate::{
    dungeon::DoorId,
    geometry::{ChunkId, MazeLayout, Piece, Role},
    sight::{Sight, SightIndex},
    world::{ChunkMap, InstalledLevel, MazeSystems},
};

/// Enables occlusion culling for a camera: whatever the maze's walls hide from it is not drawn.
///
/// Each frame, the camera's [field of view](crate::sight::Sight::cells_in_view) is computed. Pieces
/// outside it are hidden with their children, and so are [`Cullable`] entities. Point and spot
/// lights under the maze or under a `Cullable` are hidden if their range reaches no visible cell.
/// Anything that casts a shadow into the view is kept. No `Visibility` component is changed.
///
/// Anything that one active 3D camera sees is drawn for all of them. So nothing is culled while any
/// camera is above the walls, outside the maze or orthographic. Tiled mazes are not culled. All
/// walls and slabs count as opaque, even if their material is transparent.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::render::culling"]
pub struct MazeCulling;

/// Lets [`MazeCulling`] hide one of the game's own entities, with its children, while it is
/// occluded.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform, Visibility)]
#[non_exhaustive]
#[type_path = "bevy_maze::render::culling"]
pub struct Cullable {
    /// The radius of its bounding sphere around its origin, in world units.
    pub radius: f32,
}

impl Cullable {
    /// For an entity that lies within `radius` of its origin.
    pub const fn new(radius: f32) -> Self {
        Self { radius }
    }
}

/// On a maze of which pieces may be hidden.
#[derive(Component)]
struct Culled {
    /// The level's id and layout when `walls` was made.
    made_for: (u32, MazeLayout),
    walls: SightIndex,
    visible: VisibleSet,
    /// The chunks that have had new meshes since the last frame.
    drawn: Vec<ChunkId>,
}

pub(super) fn plugin(app: &mut App) {
    let is_needed = any_with_component::<MazeCulling>
        .or_else(any_with_component::<Culled>)
        // Once more after the last maze has gone, to show what it hid.
        .or_else(any_component_removed::<Culled>);
    let cull = (cull_pieces, cull_entities).chain().run_if(is_needed);
    let propagate = VisibilitySystems::VisibilityPropagate;
    let swap_back = switch::swap_back.after(MazeSystems::Cull);
    let set = MazeSystems::Cull.after(TransformSystems::Propagate);
    app.init_resource::<switch::Swapped>()
        .configure_sets(PostUpdate, set.before(propagate.clone()))
        .add_systems(PostUpdate, cull.in_set(MazeSystems::Cull))
        .add_systems(PostUpdate, swap_back.after(propagate))
        .add_observer(|drawn: On<ChunkDrawn>, mut mazes: Query<&mut Culled>| {
            if let Ok(mut culled) = mazes.get_mut(drawn.maze) {
                culled.drawn.push(drawn.chunk);
            }
        });
}

type CameraData<'a> = (
    &'a Camera,
    &'a Projection,
    &'a GlobalTransform,
    Option<&'a RenderLayers>,
    Has<MazeCulling>,
);

type AnyLight<'a> = AnyOf<(&'a PointLight, &'a SpotLight)>;

/// A light's range, and whether it casts shadows.
fn range_of(light: (Option<&PointLight>, Option<&SpotLight>)) -> (f32, bool) {
    let point = light.0.map(|it| (it.range, it.shadow_maps_enabled));
    let spot = light.1.map(|it| (it.range, it.shadow_maps_enabled));
    point.or(spot).unwrap_or_default()
}

/// The cameras that may show a maze, if any of them asks for culling and all have a perspective.
fn eyes(cameras: &Query<CameraData, With<Camera3d>>) -> Vec<Eye> {
    let active = || cameras.iter().filter(|camera| camera.0.is_active);
    let is_wanted = active().any(|camera| camera.4);
    let shows_maze =
        |layers: Option<&RenderLayers>| layers.is_none_or(|it| it.intersects(&default()));
    let cameras = active().filter(|&(.., layers, asks)| is_wanted && (asks || shows_maze(layers)));
    let eyes = cameras.map(|(_, projection, place, ..)| Eye::new(projection, place));
    eyes.collect::<Option<_>>().unwrap_or_default()
}

fn cull_pieces(
    mut commands: Commands,
    mazes: Query<(
        Entity,
        &InstalledLevel,
        &GlobalTransform,
        &ChunkMap,
        Ref<InheritedVisibility>,
        Option<&mut Culled>,
    )>,
    cameras: Query<CameraData, With<Camera3d>>,
    (lights, suns): (
        Query<(AnyLight, &GlobalTransform)>,
        Query<(&DirectionalLight, &GlobalTransform)>,
    ),
    leaves: Query<(&DoorLeaf, &Transform)>,
    (children, drawn): (Query<&Children>, Query<(), With<Drawn>>),
    mut switch: Switch,
) {
    let eyes = eyes(&cameras);
    for (entity, level, place, chunks, visibility, culled) in mazes {
        let inverse = place.affine().inverse();
        let eyes = eyes.iter().map(|eye| eye.inside(level, &inverse));
        let eyes: Vec<Eye> = eyes.collect::<Option<_>>().unwrap_or_default();
        if eyes.is_empty() || chunks.is_replacing() || level.plane.is_some() {
            if culled.is_some() {
                for (_, piece) in chunks.all_pieces() {
                    switch.set(piece, true);
                }
                commands.entity(entity).try_remove::<Culled>();
            }
            continue;
        }
        let (made_for, mut fresh) = ((level.version.id, level.layout), None);
        let culled = culled.filter(|it| it.made_for == made_for);
        // Showing the maze shows all of it.
        let is_new = culled.is_none() || visibility.is_changed();
        let culled = culled.map(Mut::into_inner).unwrap_or_else(|| {
            fresh.insert(Culled {
                made_for,
                walls: view::thin_walls(level),
                visible: default(),
                drawn: Vec::new(),
            })
        });
        let mut is_shut = vec![false; level.dungeon.as_ref().map_or(0, |it| it.doors().len())];
        for (leaf, transform) in leaves.iter().filter(|_| level.dungeon.is_some()) {
            let own = leaf.opaque.filter(|&(maze, _)| maze == entity);
            if let Some(shut) = own.and_then(|(_, door)| is_shut.get_mut(door.0 as usize)) {
                *shut = transform.scale.y == 1.0;
            }
        }
        let is_open = |door: DoorId| !is_shut[door.0 as usize];
        let sight = Sight::indexed(&level.grid, level.dungeon.as_ref(), &culled.walls, &is_open);
        let seen = eyes.iter().flat_map(|eye| eye.cells(&sight));
        let mut visible = VisibleSet::new(level, &inverse, seen);
        for (light, place) in &lights {
            let (range, casts_shadows) = range_of(light);
            visible.add_light(&sight, place.translation(), range, casts_shadows);
        }
        for (_, place) in suns.iter().filter(|(sun, _)| sun.shadow_maps_enabled) {
            visible.add_sun(place.back());
        }
        let set = |(piece, entity): (&Piece, Entity)| {
            // A game's children of a bare marker may have walked off, and an exit is seen over the walls.
            let stays = match piece.role {
                Role::SpawnPoint(_) | Role::Entrance(_) | Role::Exit(_) => true,
                Role::Room(_) => !(children.iter_descendants(entity)).any(|it| drawn.contains(it)),
                _ => false,
            };
            switch.set(entity, stays || visible.shows(piece));
        };
        if is_new {
            chunks.all_pieces().for_each(set);
        } else {
            let (changed, is_near) = visible.difference(&culled.visible);
            let changed = changed.into_iter().flat_map(|id| chunks.pieces(id));
            let drawn = culled
                .drawn
                .drain(..)
                .sorted()
                .dedup()
                .flat_map(|id| chunks.pieces(id));
            changed
                .filter(|it| is_near(it.0))
                .chain(drawn)
                .for_each(set);
        }
        culled.visible = visible;
        if let Some(fresh) = fresh {
            commands.entity(entity).try_insert(fresh);
        }
    }
}

fn cull_entities(
    mazes: Query<&Culled, With<InstalledLevel>>,
    marked: Query<(Entity, &Cullable, &GlobalTransform)>,
    mut unmarked: RemovedComponents<Cullable>,
    lights: Query<(Entity, AnyLight, &GlobalTransform)>,
    (parents, is_maze): (Query<&ChildOf>, Query<(), With<InstalledLevel>>),
    mut switch: Switch,
) {
    unmarked.read().for_each(|entity| switch.set(entity, true));
    let mut lit = EntityHashSet::new();
    for (entity, light, place) in &lights {
        let lineage = || std::iter::once(entity).chain(parents.iter_ancestors(entity));
        if !lineage().any(|it| is_maze.contains(it) || marked.contains(it)) {
            continue;
        }
        let (at, (range, _)) = (place.translation(), range_of(light));
        let is_unseen = mazes.iter().any(|it| it.visible.hides_light(at, range));
        if !is_unseen {
            lit.extend(lineage());
        }
        if !marked.contains(entity) {
            switch.set(entity, !is_unseen);
        }
    }
    for (entity, &Cullable { radius }, place) in &marked {
        let at = place.translation();
        let is_unseen = mazes.iter().any(|it| it.visible.hides_ball(at, radius));
        switch.set(entity, !is_unseen || lit.contains(&entity));
    }
}
