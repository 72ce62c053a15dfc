//! Turns a maze's [`Theme`] into lighting and materials.

use std::time::Duration;

use bevy::{ecs::change_detection::Tick, math::Affine2, platform::time::Instant, prelude::*};
use itertools::Itertools;

use super::{
    materials::{Standard, Surface},
    paint, sky,
    theme::{Finish, Theme},
};
use crate::world::{AwaitsArt, Job, Lighting, fail_build};

/// The last theme of a maze that passed its check, and what was made from it.
#[derive(Component)]
pub(crate) struct ThemeAssets {
    pub(crate) look: Look,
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
pub(crate) struct Painting(Vec<(Standard, Job<[Image; 3]>)>);

/// How long a frame paints for, where no other thread does.
const SLICE: Duration = Duration::from_millis(20);

/// When a theme last set its maze's [`Lighting`].
#[derive(Component)]
struct LightingSetAt(Option<Tick>);

fn lighting_tick(maze: &EntityWorldMut) -> Option<Tick> {
    Some(maze.get_ref::<Lighting>()?.last_changed())
}

/// Also where nothing is drawn, so that a server has the lamps, and a test finds an invalid theme.
pub(crate) fn set_lighting(
    mut commands: Commands,
    changed: Query<(Entity, &Theme), Changed<Theme>>,
    mut removed: RemovedComponents<Theme>,
) {
    for entity in removed.read() {
        commands
            .entity(entity)
            .queue_silenced(|mut maze: EntityWorldMut| {
                // The game may have put a `Lighting` of its own in the theme's place.
                if maze
                    .take::<LightingSetAt>()
                    .is_some_and(|it| it.0 == lighting_tick(&maze))
                {
                    maze.remove::<Lighting>();
                }
            });
    }
    for (entity, theme) in changed {
        let lighting = theme.lighting();
        let set = move |mut maze: EntityWorldMut| {
            let tick = lighting_tick(maze.insert(lighting));
            maze.insert(LightingSetAt(tick));
        };
        match theme.check() {
            Ok(()) => drop(commands.entity(entity).queue_silenced(set)),
            Err(error) => fail_build(&mut commands, entity, error),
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
        let look = Look { theme, finishes };
        let assets = ThemeAssets { look, sky };
        commands.entity(entity).try_insert((assets, AwaitsArt));
    }
}

impl Look {
    pub(crate) fn surface(&self, surface: Surface) -> Option<&Standard> {
        let [wall, floor, ceiling, trim, door, wood, iron] = &self.finishes;
        Some(match surface {
            Surface::Water => return None,
            Surface::Wall => &wall.1,
            Surface::Floor => &floor.1,
            Surface::Ceiling => &ceiling.1,
            Surface::Trim | Surface::Stairs => &trim.1,
            Surface::Door => &door.1,
            Surface::Beam | Surface::Ladder | Surface::Furniture => &wood.1,
            Surface::Iron => &iron.1,
        })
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
        self.0
            .push((material.clone(), Job::start(paint::maps(finish))));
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
    let began = Instant::now();
    painting.0.retain_mut(|(handle, task)| {
        let Some(maps) = task.poll(|| began.elapsed() < SLICE) else {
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
    for (entity, assets) in waiting {
        if !painting.0.iter().any(|it| is_used(&it.0, assets)) {
            commands.entity(entity).try_remove::<AwaitsArt>();
        }
    }
}
