//! Turns a maze's [`Theme`] into lighting and materials.

use std::time::Duration;

use bevy::{ecs::change_detection::Tick, math::Affine2, platform::time::Instant, prelude::*};
use itertools::Itertools;

use super::{
    materials::{Standard, Surface},
    paint, sky,
    theme::{Finish, Theme},
    themes::ActiveThemes,
};
use crate::world::{AwaitsArt, Job, Lighting, ZoneLighting};

/// What was made from a maze's [`ActiveThemes`].
#[derive(Component)]
pub(crate) struct ThemeAssets {
    pub(crate) look: Look,
    pub(crate) zones: Vec<Look>,
    sky: Option<Entity>,
}

/// The materials that a maze keeps for the next level of its run. Changing them redraws nothing.
#[derive(Component)]
pub(crate) struct SpareLooks(Vec<Look>);

impl ThemeAssets {
    pub(crate) fn looks(&self) -> impl Iterator<Item = &Look> + Clone {
        [&self.look].into_iter().chain(&self.zones)
    }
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

/// The same while no level waits for it.
const SPARE_SLICE: Duration = Duration::from_millis(2);

/// When a theme last set its maze's [`Lighting`].
#[derive(Component)]
struct LightingSetAt(Option<Tick>);

fn lighting_tick(maze: &EntityWorldMut) -> Option<Tick> {
    Some(maze.get_ref::<Lighting>()?.last_changed())
}

/// Also where nothing is drawn, so that a server has the lamps, and a test finds an invalid theme.
pub(crate) fn set_lighting(
    mut commands: Commands,
    changed: Query<(Entity, &ActiveThemes), Changed<ActiveThemes>>,
    mut removed: RemovedComponents<ActiveThemes>,
) {
    for entity in removed.read() {
        commands
            .entity(entity)
            .queue_silenced(|mut maze: EntityWorldMut| {
                maze.remove::<ZoneLighting>();
                // The game may have put a `Lighting` of its own in the theme's place.
                if maze
                    .take::<LightingSetAt>()
                    .is_some_and(|it| it.0 == lighting_tick(&maze))
                {
                    maze.remove::<Lighting>();
                }
            });
    }
    for (entity, themes) in changed {
        let zones = ZoneLighting(themes.zones.iter().map(|it| Some(it.lighting())).collect());
        let lighting = themes.level.lighting();
        commands
            .entity(entity)
            .queue_silenced(move |mut maze: EntityWorldMut| {
                let tick = lighting_tick(maze.insert((lighting, zones)));
                maze.insert(LightingSetAt(tick));
            });
    }
}

pub(crate) fn install(
    mut commands: Commands,
    changed: Query<Entity, Changed<ActiveThemes>>,
    mut removed: RemovedComponents<ActiveThemes>,
    mazes: Query<AnyOf<(&ActiveThemes, &ThemeAssets, &SpareLooks)>>,
    mut painting: ResMut<Painting>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let mut made = Vec::new();
    for entity in changed.iter().chain(removed.read()).sorted().dedup() {
        let (themes, old, _) = mazes.get(entity).unwrap_or_default();
        let mut look = |theme: &Theme| {
            let finishes = theme.finishes().map(|(_, finish)| {
                let others = mazes
                    .iter()
                    .flat_map(|(_, assets, spare)| looks_of(assets, spare));
                let mut known = others.flat_map(|it| &it.finishes).chain(&made);
                let found = known.find(|it| it.0 == finish).map(|it| it.1.clone());
                let material = found.unwrap_or_else(|| painting.start(finish, &mut materials));
                made.push((finish, material.clone()));
                (finish, material)
            });
            Look {
                theme: theme.clone(),
                finishes,
            }
        };
        let looks = themes.map(|it| {
            let own = look(&it.level);
            (
                own,
                [&it.zones, &it.nearby].map(|it| Vec::from_iter(it.iter().map(&mut look))),
            )
        });
        let is_same = looks
            .as_ref()
            .zip(old)
            .is_some_and(|((look, [zones, _]), old)| {
                ([look].into_iter().chain(zones).map(|it| &it.theme))
                    .eq(old.looks().map(|it| &it.theme))
            });
        if let Some(sky) = old.and_then(|old| old.sky).filter(|_| !is_same) {
            commands.entity(sky).try_despawn();
        }
        let Some((look, [zones, spare])) = looks else {
            if let Ok(mut maze) = commands.get_entity(entity) {
                maze.try_remove::<(ThemeAssets, SpareLooks)>();
            }
            continue;
        };
        commands.entity(entity).try_insert(SpareLooks(spare));
        if !is_same {
            let dome = |colors| sky::dome(colors, &mut meshes, &mut materials);
            let sky =
                (look.theme.sky.map(dome)).map(|dome| commands.spawn((dome, ChildOf(entity))).id());
            commands
                .entity(entity)
                .try_insert((ThemeAssets { look, zones, sky }, AwaitsArt));
        }
    }
}

fn looks_of<'a>(
    assets: Option<&'a ThemeAssets>,
    spare: Option<&'a SpareLooks>,
) -> impl Iterator<Item = &'a Look> {
    (assets.into_iter().flat_map(ThemeAssets::looks)).chain(spare.into_iter().flat_map(|it| &it.0))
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
    mazes: Query<AnyOf<(&ThemeAssets, &SpareLooks)>>,
    mut painting: ResMut<Painting>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let is_used = |material: &Standard,
                   (assets, spare): (Option<&ThemeAssets>, Option<&SpareLooks>)| {
        looks_of(assets, spare)
            .flat_map(|it| &it.finishes)
            .any(|it| it.1 == *material)
    };
    let (began, slice) = (
        Instant::now(),
        if waiting.is_empty() {
            SPARE_SLICE
        } else {
            SLICE
        },
    );
    painting.0.retain_mut(|(handle, task)| {
        let Some(maps) = task.poll(|| began.elapsed() < slice) else {
            return mazes.iter().any(|it| is_used(handle, it));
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
        if !painting.0.iter().any(|it| is_used(&it.0, (assets, None))) {
            commands.entity(entity).try_remove::<AwaitsArt>();
        }
    }
}
