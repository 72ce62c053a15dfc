//! Decorates the plugin's markers: chests, barrels and banners on spawn points, plus chandeliers
//! and lights on keys.

use bevy::{math::vec3, platform::collections::HashSet, prelude::*};
use bevy_maze::{
    prelude::*,
    render::{Cullable, Theme},
};

use crate::{Adventure, hud::News, models};

pub fn plugin(app: &mut App) {
    app.init_resource::<Kit>()
        .init_resource::<Looted>()
        .add_systems(Update, open_chests)
        .add_observer(place_clutter)
        .add_observer(hang_chandelier)
        .add_observer(light_key)
        .add_observer(light_exit)
        .add_observer(place_chest)
        .add_observer(|_: On<MazeReady>, mut looted: ResMut<Looted>| looted.0.clear());
}

#[derive(Resource)]
struct Kit {
    cube: Handle<Mesh>,
    barrel: Handle<Mesh>,
    banner: Handle<Mesh>,
    ring: Handle<Mesh>,
    candle: Handle<StandardMaterial>,
    wood: Handle<StandardMaterial>,
    gold: Handle<StandardMaterial>,
    /// For meshes with vertex colours.
    painted: Handle<StandardMaterial>,
}

impl FromWorld for Kit {
    fn from_world(world: &mut World) -> Self {
        let glowing = |color: Color, glow: f32| StandardMaterial {
            emissive: color.to_linear() * glow,
            ..color.into()
        };
        Self {
            cube: world.add_asset(Cuboid::default()),
            ring: world.add_asset(Torus::new(1.1, 1.25)),
            candle: world.add_asset(glowing(Color::srgb(1.0, 0.75, 0.4), 8.0)),
            barrel: world.add_asset(models::barrel()),
            banner: world.add_asset(models::banner()),
            wood: world.add_asset(glowing(Color::srgb(0.36, 0.18, 0.08), 0.1)),
            gold: world.add_asset(glowing(Color::srgb(1.0, 0.72, 0.15), 0.4)),
            painted: world.add_asset(StandardMaterial {
                perceptual_roughness: 0.9,
                reflectance: 0.1,
                ..default()
            }),
        }
    }
}

impl Kit {
    fn block(
        &self,
        material: &Handle<StandardMaterial>,
        at: Vec3,
        size: Vec3,
    ) -> impl Bundle + use<> {
        (
            Mesh3d(self.cube.clone()),
            MeshMaterial3d(material.clone()),
            Transform::from_translation(at).with_scale(size),
        )
    }
}

/// Each spawn point is at the foot of a wall, and faces into its room. Reward rooms get a chest.
pub fn rules() -> SpawnRules {
    let chests = SpawnRule::up_to("chest", 1).in_each_room_of("treasure");
    let clutter = |tag, count| SpawnRule::up_to(tag, count).in_each_room().on_walls();
    (SpawnRules::from(chests.on_walls()).with(clutter("barrels", 2))).with(clutter("banners", 2))
}

/// Placed on either side of the spawn point, because a torch may hang above it.
fn place_clutter(
    added: On<Add, SpawnPoint>,
    mut commands: Commands,
    points: Query<&SpawnPoint>,
    theme: Single<&Theme>,
    kit: Res<Kit>,
) -> Result {
    let point = points.get(added.entity)?;
    let (mesh, places) = match point.tag.as_str() {
        "barrels" => (
            &kit.barrel,
            [(vec3(0.85, 0.0, -0.5), 1.0), (vec3(0.15, 0.0, -0.42), 0.8)],
        ),
        "banners" if theme.relief == 0.0 => (
            &kit.banner,
            [-0.72, 0.72].map(|x| (vec3(x, 3.1, -0.05), 1.0)),
        ),
        _ => return Ok(()),
    };
    for (at, scale) in places {
        commands.spawn((
            Mesh3d(mesh.clone()),
            MeshMaterial3d(kit.painted.clone()),
            Transform::from_translation(at).with_scale(Vec3::splat(scale)),
            Cullable::new(if at.y > 0.0 { 2.0 } else { 1.1 }),
            ChildOf(added.entity),
        ));
    }
    Ok(())
}

/// In the middle of each tall room.
fn hang_chandelier(
    added: On<Add, Room>,
    mut commands: Commands,
    rooms: Query<&Room>,
    theme: Single<&Theme>,
    kit: Res<Kit>,
) -> Result {
    if rooms.get(added.entity)?.height < 2 || theme.relief > 0.0 {
        return Ok(());
    }
    let light = LampLight::new(LinearRgba::rgb(4.0, 2.3, 1.0), 14.0);
    let mut ring = commands.spawn((
        Mesh3d(kit.ring.clone()),
        MeshMaterial3d(kit.wood.clone()),
        Transform::from_xyz(0.0, 4.6, 0.0),
        Cullable::new(2.9),
        ChildOf(added.entity),
        children![(light, Transform::from_xyz(0.0, 0.5, 0.0))],
    ));
    for place in 0..12 {
        let at = models::around(place as f32 / 12.0, 1.17, 0.18);
        ring.with_child(kit.block(&kit.candle, at, vec3(0.06, 0.24, 0.06)));
        if place % 3 == 0 {
            let chain = models::around((place as f32 + 0.5) / 12.0, 1.17, 1.6);
            ring.with_child(kit.block(&kit.wood, chain, vec3(0.025, 3.2, 0.025)));
        }
    }
    Ok(())
}

fn glow(color: Color) -> impl Bundle {
    (
        LampLight::new(color.to_linear() * 1.5, 5.0),
        Transform::from_xyz(0.0, 1.7, 0.0),
    )
}

fn light_key(added: On<Add, Key>, mut commands: Commands, keys: Query<&Key>) -> Result {
    commands
        .entity(added.entity)
        .with_child(glow(keys.get(added.entity)?.lock.color()));
    Ok(())
}

fn light_exit(added: On<Add, Exit>, mut commands: Commands) {
    commands
        .entity(added.entity)
        .with_child(glow(Color::srgb(0.2, 1.0, 0.45)));
}

/// Stored by cell, because a chest's entity is despawned and respawned with its chunk.
#[derive(Resource, Default)]
struct Looted(HashSet<Cell>);

#[derive(Component)]
struct Lid(Cell);

fn place_chest(
    added: On<Add, SpawnPoint>,
    mut commands: Commands,
    points: Query<&SpawnPoint>,
    kit: Res<Kit>,
) -> Result {
    let point = points.get(added.entity)?;
    if point.tag == "chest" {
        commands.spawn((
            Transform::from_xyz(0.0, 0.0, -0.55).looking_to(Vec3::Z, Vec3::Y),
            Cullable::new(1.3),
            ChildOf(added.entity),
            children![
                kit.block(&kit.wood, Vec3::Y * 0.25, vec3(1.0, 0.5, 0.6)),
                kit.block(&kit.gold, vec3(-0.3, 0.255, 0.0), vec3(0.08, 0.51, 0.62)),
                kit.block(&kit.gold, vec3(0.3, 0.255, 0.0), vec3(0.08, 0.51, 0.62)),
                (
                    Lid(point.cell),
                    Transform::from_xyz(0.0, 0.51, -0.3),
                    Visibility::default(),
                    children![
                        kit.block(&kit.wood, vec3(0.0, 0.1, 0.3), vec3(1.04, 0.2, 0.64)),
                        kit.block(&kit.gold, vec3(0.0, 0.02, 0.62), vec3(0.14, 0.2, 0.04)),
                    ],
                ),
            ],
        ));
    }
    Ok(())
}

fn open_chests(
    mut commands: Commands,
    mut lids: Query<(&Lid, &mut Transform)>,
    player: Single<&Whereabouts, With<Player>>,
    mut looted: ResMut<Looted>,
    mut adventure: ResMut<Adventure>,
    time: Res<Time>,
) {
    for (&Lid(cell), mut transform) in &mut lids {
        if player.cell() == Some(cell) && looted.0.insert(cell) {
            let gold = 25 * (adventure.depth + 1);
            adventure.gold += gold;
            commands.trigger(News(format!("{gold} gold!")));
        }
        if looted.0.contains(&cell) {
            transform.rotation = transform
                .rotation
                .rotate_towards(Quat::from_rotation_x(-1.7), 5.0 * time.delta_secs());
        }
    }
}
