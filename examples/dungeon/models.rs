//! Procedural meshes with vertex colours.

use std::f32::consts::TAU;

use bevy::{math::vec3, mesh::VertexAttributeValues, prelude::*};

/// A grid of `size` quads. `shape` maps each fraction across and down to a position and a colour.
pub fn sheet(size: [u32; 2], shape: impl Fn(f32, f32) -> (Vec3, Vec4)) -> Mesh {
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
pub fn around(share: f32, radius: f32, height: f32) -> Vec3 {
    vec3(
        radius * (TAU * share).sin(),
        height,
        radius * (TAU * share).cos(),
    )
}

/// A barrel with two hoops and a lid. Its base is at the origin.
pub fn barrel() -> Mesh {
    sheet([48, 32], |across, down| {
        let (lid, height) = (
            (down * 16.0).min(1.0),
            ((1.0 - down) * 16.0 / 14.0).min(1.0),
        );
        let is_hoop = ((height - 0.5).abs() - 0.3).abs() < 0.05 || height == 1.0 && down > 0.05;
        let stave = (across * 48.0).round() as u32;
        let wood = match stave % 4 {
            0 if lid == 1.0 => 0.3,
            _ => 0.8 + 0.2 * (stave / 4 * 7 % 3) as f32 * lid,
        };
        let color = if is_hoop {
            Vec3::splat(0.05)
        } else {
            wood * vec3(0.36, 0.19, 0.08)
        };
        let radius = lid * (0.38 - 0.3 * (height - 0.5).powi(2)) + 0.01 * f32::from(is_hoop);
        (around(across, radius, height), color.extend(1.0))
    })
}

/// Red cloth with a gold border and a diamond. It hangs from the origin, and faces −Z.
pub fn banner() -> Mesh {
    sheet([24, 72], |across, down| {
        let aside = (across - 0.5).abs();
        let diamond = aside + 2.0 * (down - 0.4).abs();
        let is_gold =
            (0.37..0.44).contains(&aside) || down < 0.03 || (0.14..0.25).contains(&diamond);
        let color = if is_gold {
            vec3(0.9, 0.55, 0.1)
        } else {
            vec3(0.42, 0.025, 0.03)
        };
        let fold = 0.03 * down * (across * 14.0).sin();
        let place = vec3(0.6 * (0.5 - across), -down * (1.9 - 0.5 * aside), fold);
        (place, color.extend(1.0))
    })
}
