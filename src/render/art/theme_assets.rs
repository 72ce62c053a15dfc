//! Turns a maze's [`Theme`] into materials, and keeps them up to date.

use std::{pin::Pin, time::Duration};

use bevy::{
    material::OpaqueRendererMethod,
    math::Affine2,
    platform::{collections::HashMap, time::Instant},
    prelude::*,
    tasks::{AsyncComputeTaskPool, TaskPool, futures::check_ready},
};
use itertools::Itertools;

use super::{
    baked::{BakedLight, BakedMaterial},
    materials::{Standard, Surface},
    paint, sky,
    theme::{Finish, Lamp, Theme},
};
use crate::world::{AwaitsArt, fail_build};

/// The last theme of a maze that passed its check, and what was made from it.
#[derive(Component)]
pub(crate) struct ThemeAssets {
    pub(crate) look: Look,
    /// For each material in use, the copy of it that shows baked light.
    baked: HashMap<AssetId<StandardMaterial>, Handle<BakedMaterial>>,
    sky: Option<Entity>,
}

/// What the mesh builder needs of a theme.
#[derive(Clone)]
pub(crate) struct Look {
    pub(crate) theme: Theme,
    /// In the order of [`Theme::finishes`].
    finishes: [(Finish, Standard); 7],
}

/// The materials whose maps are being painted. Until then each has its finish's plain colour.
#[derive(Resource, Default)]
pub(crate) struct Painting(Vec<(Standard, Maps)>);

type Maps = Pin<Box<dyn Future<Output = [Image; 3]> + Send + Sync>>;

/// How long a frame paints for, where no other thread does.
const SLICE: Duration = Duration::from_millis(20);

/// Also where nothing is drawn, so that a test without a renderer finds the mistake.
pub(crate) fn reject_invalid(
    mut commands: Commands,
    changed: Query<(Entity, &Theme), Changed<Theme>>,
) {
    for (entity, theme) in changed {
        if let Err(error) = theme.check() {
            fail_build(&mut commands, entity, error);
        }
    }
}

pub(crate) fn install(
    mut commands: Commands,
    changed: Query<Entity, Changed<Theme>>,
    mut removed: RemovedComponents<Theme>,
    mazes: Query<AnyOf<(&Theme, &ThemeAssets)>>,
    mut painting: ResMut<Painting>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let mut made = Vec::new();
    for entity in changed.iter().chain(removed.read()).sorted().dedup() {
        let (theme, old) = mazes.get(entity).unwrap_or_default();
        if theme == old.map(|old| &old.look.theme) || theme.is_some_and(|it| it.check().is_err()) {
            continue;
        }
        if let Some(sky) = old.and_then(|old| old.sky) {
            commands.entity(sky).try_despawn();
        }
        let Some(theme) = theme.cloned() else {
            commands.entity(entity).try_remove::<ThemeAssets>();
            continue;
        };
        let finishes = theme.finishes().map(|(_, finish)| {
            let others = mazes.iter().filter_map(|(_, assets)| assets);
            let mut known = others.flat_map(|it| &it.look.finishes).chain(&made);
            let found = known.find(|it| it.0 == finish).map(|it| it.1.clone());
            let material = found.unwrap_or_else(|| painting.start(finish, &mut materials));
            made.push((finish, material.clone()));
            (finish, material)
        });
        let dome = |colors| sky::dome(colors, &mut meshes, &mut materials);
        let sky = (theme.sky.map(dome)).map(|dome| commands.spawn((dome, ChildOf(entity))).id());
        let (look, baked) = (Look { theme, finishes }, default());
        let assets = ThemeAssets { look, baked, sky };
        commands.entity(entity).try_insert((assets, AwaitsArt));
    }
}

impl Look {
    pub(crate) fn surface(&self, surface: Surface) -> &Standard {
        let [wall, floor, ceiling, trim, door, wood, iron] = &self.finishes;
        match surface {
            Surface::Wall => &wall.1,
            Surface::Floor => &floor.1,
            Surface::Ceiling => &ceiling.1,
            Surface::Trim | Surface::Stairs => &trim.1,
            Surface::Door => &door.1,
            Surface::Beam | Surface::Ladder => &wood.1,
            Surface::Iron => &iron.1,
        }
    }

    fn baked(&self, base: Option<&StandardMaterial>) -> BakedMaterial {
        let theme = &self.theme;
        let flickers = theme.lamp == Lamp::Torch && theme.sun.is_none();
        BakedMaterial {
            base: StandardMaterial {
                opaque_render_method: OpaqueRendererMethod::Forward,
                ..base.cloned().unwrap_or_default()
            },
            extension: BakedLight {
                ambient: theme.ambient,
                light: theme.light,
                flicker: Vec4::X * if flickers { 0.09 } else { 0.0 },
            },
        }
    }
}

impl Painting {
    fn start(&mut self, finish: Finish, materials: &mut Assets<StandardMaterial>) -> Standard {
        let material = materials.add(StandardMaterial {
            base_color: finish.color.with_alpha(1.0),
            uv_transform: Affine2::from_scale(Vec2::splat(1.0 / finish.metres)),
            perceptual_roughness: 1.0,
            reflectance: 0.3,
            ..default()
        });
        let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
        let maps: Maps = match paint::PAUSES {
            true => Box::pin(paint::maps(finish)),
            false => Box::pin(pool.spawn(paint::maps(finish))),
        };
        self.0.push((material.clone(), maps));
        material
    }
}

pub(crate) fn finish_painting(
    mut commands: Commands,
    waiting: Query<(Entity, Option<&ThemeAssets>), With<AwaitsArt>>,
    mut painting: ResMut<Painting>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let is_used = |material: &Standard, assets: Option<&ThemeAssets>| {
        assets.is_some_and(|it| it.look.finishes.iter().any(|it| it.1 == *material))
    };
    // Before the maps go in, so that the baked copies have them too when the level is announced.
    for (entity, assets) in waiting {
        if !painting.0.iter().any(|it| is_used(&it.0, assets)) {
            commands.entity(entity).try_remove::<AwaitsArt>();
        }
    }
    let began = Instant::now();
    painting.0.retain_mut(|(handle, task)| {
        let has_time = |&polls: &u32| match paint::PAUSES {
            true => began.elapsed() < SLICE,
            false => polls == 0,
        };
        let Some(maps) = (0..).take_while(has_time).find_map(|_| check_ready(task)) else {
            return waiting.iter().any(|(_, assets)| is_used(handle, assets));
        };
        if let Some(mut material) = materials.get_mut(&*handle) {
            let [color, normal, roughness] = maps.map(|map| Some(images.add(map)));
            (material.base_color, material.base_color_texture) = (Color::WHITE, color);
            material.normal_map_texture = normal;
            material.metallic_roughness_texture = roughness;
        }
        false
    });
}

/// Keeps each baked copy like its material, which may be a game's own that loads or changes late.
pub(crate) fn follow_materials(
    mut events: MessageReader<AssetEvent<StandardMaterial>>,
    mut mazes: Query<&mut ThemeAssets>,
    materials: Res<Assets<StandardMaterial>>,
    mut baked: ResMut<Assets<BakedMaterial>>,
) {
    for event in events.read() {
        for mut assets in &mut mazes {
            match event {
                AssetEvent::Added { id } | AssetEvent::Modified { id } => {
                    if let Some(mut copy) = assets.baked.get(id).and_then(|it| baked.get_mut(it)) {
                        *copy = assets.look.baked(materials.get(*id));
                    }
                }
                AssetEvent::Removed { id } => {
                    assets.bypass_change_detection().baked.remove(id);
                }
                _ => {}
            }
        }
    }
}

/// The copy of a material that shows a maze's baked light.
pub(crate) fn baked_copy(
    world: &mut World,
    maze: Entity,
    material: &Standard,
) -> Option<Handle<BakedMaterial>> {
    let assets = world.get::<ThemeAssets>(maze)?;
    if let Some(known) = assets.baked.get(&material.id()) {
        return Some(known.clone());
    }
    let copy = (assets.look).baked(world.resource::<Assets<StandardMaterial>>().get(material));
    let copy = world.add_asset(copy);
    let mut assets = world.get_mut::<ThemeAssets>(maze)?;
    (assets.bypass_change_detection().baked).insert(material.id(), copy.clone());
    Some(copy)
}
