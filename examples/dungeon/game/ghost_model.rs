//! What the ghost looks like: a hooded shroud with a ragged hem, reaching arms and burning eyes.

use std::f32::consts::TAU;

use bevy::{math::vec3, mesh::VertexAttributeValues, prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<GhostModel>().add_systems(Update, sway);
}

#[derive(Resource)]
pub struct GhostModel {
    shroud: Handle<Mesh>,
    ball: Handle<Mesh>,
    cloth: Handle<StandardMaterial>,
    dark: Handle<StandardMaterial>,
    fire: Handle<StandardMaterial>,
}

#[derive(Component)]
struct Swaying;

/// A sheet, 1 m high, that hangs from the origin and fades towards its hem.
fn shroud() -> Mesh {
    sheet([42, 24], |across, down| {
        let head = (1.0 - (1.0 - down / 0.2).max(0.0).powi(2)).sqrt();
        let neck = 0.035 * (-((down - 0.32) / 0.07).powi(2)).exp();
        let folds = down * down * (7.0 * TAU * across).sin();
        let radius = head * (0.13 + 0.13 * down) - neck + 0.035 * folds;
        let place = around(across, radius, -down.powf(1.3) * (1.0 + 0.12 * folds));
        let color = Vec3::splat(1.0 - 0.5 * down + 0.3 * folds).extend(1.0 - down.powi(4));
        (place + Vec3::Z * 0.2 * down * down, color)
    })
}

impl FromWorld for GhostModel {
    fn from_world(world: &mut World) -> Self {
        let unlit = |color: Color| StandardMaterial {
            unlit: true,
            ..color.into()
        };
        Self {
            shroud: world.add_asset(shroud()),
            ball: world.add_asset(Sphere::new(1.0)),
            cloth: world.add_asset(StandardMaterial {
                emissive: LinearRgba::rgb(0.06, 0.2, 0.26),
                perceptual_roughness: 1.0,
                ..Color::srgba(0.7, 0.92, 1.0, 0.95).into()
            }),
            dark: world.add_asset(unlit(Color::srgb(0.0, 0.02, 0.04))),
            fire: world.add_asset(unlit(Color::linear_rgb(6.0, 0.5, 0.1))),
        }
    }
}

impl GhostModel {
    /// The model floats above the origin, and faces −Z.
    pub fn bundle(&self) -> impl Bundle + use<> {
        let part = |mesh: &Handle<Mesh>, material: &Handle<StandardMaterial>, at, size, lean| {
            let place = Transform::from_translation(at).with_rotation(Quat::from_rotation_x(lean));
            (
                Mesh3d(mesh.clone()),
                MeshMaterial3d(material.clone()),
                place.with_scale(size),
            )
        };
        let arm = |x| {
            part(
                &self.shroud,
                &self.cloth,
                vec3(x, 1.45, 0.0),
                vec3(0.5, 0.75, 0.6),
                1.3,
            )
        };
        let eye = |x| {
            part(
                &self.ball,
                &self.fire,
                vec3(x, 1.85, -0.28),
                vec3(0.035, 0.022, 0.02),
                0.0,
            )
        };
        let light = PointLight {
            color: Color::srgb(0.5, 0.9, 1.0),
            intensity: 25_000.0,
            range: 6.0,
            ..default()
        };
        (
            Swaying,
            Transform::IDENTITY,
            Visibility::default(),
            children![
                part(
                    &self.shroud,
                    &self.cloth,
                    Vec3::Y * 2.1,
                    Vec3::splat(1.75),
                    0.0
                ),
                part(
                    &self.ball,
                    &self.dark,
                    vec3(0.0, 1.82, -0.17),
                    vec3(0.16, 0.19, 0.13),
                    0.0
                ),
                arm(-0.3),
                arm(0.3),
                eye(-0.065),
                eye(0.065),
                (light, Transform::from_xyz(0.0, 2.4, -1.2)),
            ],
        )
    }
}

fn sway(ghosts: Query<&mut Transform, With<Swaying>>, time: Res<Time>) {
    for mut transform in ghosts {
        transform.translation.y = 0.08 * (2.1 * time.elapsed_secs()).sin();
        transform.rotation = Quat::from_rotation_z(0.04 * (1.3 * time.elapsed_secs()).sin());
    }
}

/// A grid of `size` quads. `shape` maps each fraction across and down to a position and a colour.
fn sheet(size: [u32; 2], shape: impl Fn(f32, f32) -> (Vec3, Vec4)) -> Mesh {
    let plane = Plane3d::default().mesh().size(1.0, 1.0);
    let mut mesh = (plane
        .subdivisions_x(size[0] - 1)
        .subdivisions_z(size[1] - 1))
    .build();
    let mut colors = Vec::new();
    if let Some(VertexAttributeValues::Float32x3(points)) =
        mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
    {
        for point in points {
            let (place, color) = shape(point[0] + 0.5, point[2] + 0.5);
            *point = place.into();
            colors.push(color);
        }
    }
    (mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)).with_computed_smooth_normals()
}

/// The point at an angle about Y, given as a fraction of a full turn.
fn around(share: f32, radius: f32, height: f32) -> Vec3 {
    vec3(
        radius * (TAU * share).sin(),
        height,
        radius * (TAU * share).cos(),
    )
}
