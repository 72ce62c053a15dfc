//! Blob shadows, which make a game's own meshes sit on the floor of a lit maze.

use std::any::TypeId;

use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{RenderLayers, VisibleEntities},
    },
    light::NotShadowCaster,
    prelude::*,
};
use itertools::Itertools;

use super::tiles::LitMazes;
use crate::{
    geometry::Shape,
    render::{art::palette::Palette, meshes::blob, pieces::attach::Drawn},
    world::InstalledLevel,
};

/// The most that are drawn. The nearest meshes have them.
const MAX_SHADOWS: usize = 96;

/// How far from a camera they are drawn, in cells.
const VIEW_RANGE: f32 = 10.0;

/// How high above the floor a mesh is when its shadow has shrunk to nothing, in metres.
const GREATEST_GAP: f32 = 1.5;

#[derive(Component)]
pub(super) struct ContactShadow;

/// A shadow, in its maze's space. Its scale is the half extents of the mesh above it.
fn blob(level: &InstalledLevel, bounds: &Aabb, place: &GlobalTransform) -> Option<Transform> {
    let to_maze = level.inverse * place.affine();
    let center = to_maze.transform_point3(bounds.center.into());
    let axes = [0, 1, 2].map(|it| Vec3::from(to_maze.matrix3.col(it) * bounds.half_extents[it]));
    let longest = axes
        .iter()
        .max_by(|a, b| a.xz().length().total_cmp(&b.xz().length()))?;
    let turn = Quat::from_rotation_y(-longest.xz().to_angle());
    let half: Vec3 = axes.iter().map(|&axis| (turn.inverse() * axis).abs()).sum();
    let sight = level.sight(&|_| true).with_obstacles(&level.obstacles, 0.0);
    let floor = sight.cast(center, Vec3::NEG_Y, half.y + GREATEST_GAP)?;
    // A rug needs none, and neither does scenery as large as a room.
    let is_object = half.y > 0.02 && half.max_element() < level.layout.cell_size;
    let size = 1.0 - (floor.distance - half.y).max(0.0) / GREATEST_GAP;
    (is_object && floor.distance > 0.0).then(|| Transform {
        translation: floor.point + floor.normal * 0.012,
        rotation: Quat::from_rotation_arc(Vec3::Y, *floor.normal) * turn,
        scale: (size * (half + 0.05)).with_y(1.0),
    })
}

/// Uses the meshes that the cameras saw in the last frame, so its cost does not grow with the level.
pub(super) fn place(
    mut commands: Commands,
    (lit, levels): (Res<LitMazes>, Query<&InstalledLevel>),
    cameras: Query<(&VisibleEntities, &GlobalTransform), With<Camera3d>>,
    casters: Query<
        (&Aabb, &GlobalTransform, Option<&RenderLayers>),
        (
            Without<Shape>,
            Without<Drawn>,
            Without<NotShadowCaster>,
            Without<Camera3d>,
        ),
    >,
    (parents, drawn): (Query<&ChildOf>, Query<(), With<Drawn>>),
    mut shadows: Query<
        (
            Entity,
            &mut Transform,
            &mut GlobalTransform,
            &mut Visibility,
        ),
        (
            With<ContactShadow>,
            With<NotShadowCaster>,
            Without<Camera3d>,
        ),
    >,
    (mut art, assets): (
        Local<Option<Art>>,
        Option<(ResMut<Assets<Mesh>>, Res<Palette>)>,
    ),
) {
    let mut blobs: Vec<(f32, GlobalTransform)> = Vec::new();
    let levels = lit
        .entities()
        .filter_map(|it| levels.get(it).ok())
        .filter(|it| it.lamps.lighting.is_some());
    for (level, (seen, eye)) in levels.flat_map(|level| cameras.iter().map(move |it| (level, it))) {
        let range = VIEW_RANGE * level.layout.cell_size * level.scale().x;
        blobs.extend(seen.iter(TypeId::of::<Mesh3d>()).filter_map(|&entity| {
            let (bounds, place, layers) = casters.get(entity).ok()?;
            let distance = place.translation().distance(eye.translation());
            let is_own = distance < range
                && layers.is_none_or(|it| it.intersects(&default()))
                && !parents.iter_ancestors(entity).any(|it| drawn.contains(it));
            is_own.then(|| Some((distance, level.transform * blob(level, bounds, place)?)))?
        }));
    }
    let nearest = blobs
        .into_iter()
        .k_smallest_by(MAX_SHADOWS, |a, b| a.0.total_cmp(&b.0));
    let area = |it: &GlobalTransform| it.affine().matrix3.determinant();
    // The meshes of one model would darken the same spot many times, so only the largest counts.
    let mut kept: Vec<(GlobalTransform, _)> = Vec::new();
    for (_, blob) in nearest.sorted_by(|a, b| area(&b.1).total_cmp(&area(&a.1))) {
        let covers = |(_, inverse): &(_, bevy::math::Affine3A)| {
            inverse
                .transform_point3(blob.translation())
                .abs()
                .max_element()
                < 0.9
        };
        if !kept.iter().any(covers) {
            kept.push((blob, blob.affine().inverse()));
        }
    }
    let mut kept = kept.into_iter().map(|it| it.0);
    for (entity, mut local, mut global, mut visibility) in &mut shadows {
        let blob = kept.next();
        visibility.set_if_neq(blob.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        match blob {
            Some(blob) if global.set_if_neq(blob) => *local = blob.compute_transform(),
            None if lit.is_empty() => commands.entity(entity).despawn(),
            _ => {}
        }
    }
    if let Some((mut meshes, palette)) = assets {
        for blob in kept {
            let art = art.get_or_insert_with(|| {
                (
                    Mesh3d(meshes.add(blob::blob())),
                    MeshMaterial3d(palette.shadow.clone()),
                )
            });
            let place = (blob.compute_transform(), blob);
            commands.spawn((
                Name::new("Contact shadow"),
                ContactShadow,
                NotShadowCaster,
                place,
                art.clone(),
            ));
        }
    }
}

type Art = (Mesh3d, MeshMaterial3d<StandardMaterial>);
