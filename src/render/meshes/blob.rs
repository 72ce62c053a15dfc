//! The mesh of a blob shadow.

use std::f32::consts::TAU;

use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use itertools::Itertools;

/// A dark, rounded square that fades out beyond ±1.
pub(crate) fn blob() -> Mesh {
    const SIDES: u16 = 16;
    /// The radius and the opacity of each ring.
    const RINGS: [(f32, f32); 5] = [
        (0.0, 0.72),
        (0.65, 0.66),
        (1.0, 0.42),
        (1.3, 0.14),
        (1.65, 0.0),
    ];
    let points = || RINGS.into_iter().cartesian_product(0..SIDES);
    let position = |((radius, _), side): ((f32, f32), u16)| {
        let way = Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES));
        let point = way * radius / way.abs().powf(3.0).element_sum().cbrt();
        Vec3::new(point.x, 0.0, -point.y)
    };
    let quad = |(ring, side): (u16, u16)| {
        let [a, b] = [side, (side + 1) % SIDES].map(|it| ring * SIDES + it);
        [a, a + SIDES, b + SIDES, a, b + SIDES, b]
    };
    let quads = (0..RINGS.len() as u16 - 1).cartesian_product(0..SIDES);
    let colors = points().map(|((_, opacity), _)| Vec4::W * opacity);
    Mesh::new(PrimitiveTopology::TriangleList, default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            Vec::from_iter(points().map(position)),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_NORMAL,
            Vec::from_iter(points().map(|_| Vec3::Y)),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colors))
        .with_inserted_indices(Indices::U16(quads.flat_map(quad).collect()))
}
