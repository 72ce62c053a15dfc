//! A theme's sky: a dome too far off to move as the player does.

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, math::vec3, prelude::*};

use super::noise::{ramp, solid};

/// In metres. Bevy's perspective has no far plane, and an endless maze is sound for less than this.
const RADIUS: f32 = 200_000.0;

pub(super) fn dome(
    colors: [Color; 3],
    meshes: &mut Assets<Mesh>,
    materials: &mut Assets<StandardMaterial>,
) -> impl Bundle + use<> {
    let [horizon, zenith, cloud] = colors.map(|it| it.to_linear().to_vec4());
    let mesh = Sphere::new(RADIUS).mesh().uv(96, 64);
    let color = |&point: &[f32; 3]| {
        let way = Vec3::from(point) / RADIUS;
        let aloft = vec3(way.x, 0.0, way.z) * 2.2 / (way.y.abs() + 0.35);
        let cover = ramp(0.0, 1.3, solid(aloft) + 0.5 * solid(2.3 * aloft + 9.0));
        let clear = horizon.lerp(zenith, ramp(-0.25, 0.6, way.y));
        clear.lerp(cloud, cover * ramp(0.0, 0.25, way.y))
    };
    let points = (mesh.attribute(Mesh::ATTRIBUTE_POSITION)).and_then(|it| it.as_float3());
    let colors: Vec<Vec4> = points.into_iter().flatten().map(color).collect();
    let material = StandardMaterial {
        unlit: true,
        fog_enabled: false,
        cull_mode: None,
        // Masked things are drawn after opaque ones, so it is shaded only where it shows.
        alpha_mode: AlphaMode::Mask(0.5),
        ..default()
    };
    (
        Name::new("Sky"),
        Mesh3d(meshes.add(mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors))),
        MeshMaterial3d(materials.add(material)),
        NoFrustumCulling,
        NotShadowCaster,
    )
}
