//! The navigation mesh, judged by the level's pieces and by a flood fill of its cells.

mod levels;
mod solids;

mod chunks;
mod clearance;
mod connections;
mod refusals;
mod structure;

use bevy_math::{Vec3, Vec3Swizzles};
use bevy_maze_core::{navmesh::NavMesh, prelude::*};

use self::levels::Level;
use crate::furnishing::flat_keep;

/// Levels with props, for the usual body and for larger ones.
fn furnished() -> [Level; 4] {
    let (keep, usual) = (flat_keep(24, 24), MazeLayout::default());
    [
        (keep.clone().with_floors(2), usual, 0.3),
        (DungeonConfig::caves(24, 24).with_terrain(false), usual, 0.3),
        (keep.clone().with_caves(0.4), usual, 0.5),
        (
            keep,
            usual.with_cell_size(4.1).with_wall_thickness(1.7),
            0.2,
        ),
    ]
    .map(|(config, layout, radius)| {
        let name = format!("furnished {:?}, radius {radius}", config.style());
        let (maze, dungeon) = config.with_seed(1).generate().unwrap();
        Level {
            layout,
            radius,
            ..Level::new(&name, maze, Some(dungeon))
        }
    })
}

/// A polygon's corners.
fn corners(mesh: &NavMesh, polygon: &[usize]) -> Vec<Vec3> {
    polygon.iter().map(|&at| mesh.vertices[at]).collect()
}

/// A polygon's edges, each from one corner to the next.
fn edges<T: Copy>(polygon: &[T]) -> impl Iterator<Item = (T, T)> {
    (0..polygon.len()).map(|at| (polygon[at], polygon[(at + 1) % polygon.len()]))
}

/// The point of a convex polygon that is straight over or under `point`, if it has one.
fn project(polygon: &[Vec3], point: Vec3) -> Option<Vec3> {
    let is_within = |(a, b): (Vec3, Vec3)| (b - a).xz().perp_dot((point - a).xz()) >= 0.0;
    edges(polygon).all(is_within).then(|| {
        let first = polygon[0];
        let fan = edges(polygon).map(|(a, b)| (a - first).cross(b - first));
        let normal: Vec3 = fan.sum();
        point - Vec3::Y * normal.dot(point - first) / normal.y
    })
}

/// Finds the polygon that a point lies on.
struct Finder(solids::Buckets<(usize, Vec<Vec3>)>);

impl Finder {
    fn new(mesh: &NavMesh) -> Self {
        let mut buckets = solids::Buckets::default();
        for (index, polygon) in mesh.polygons.iter().enumerate() {
            let polygon = corners(mesh, polygon);
            buckets.add(solids::bounds(&polygon), 0.1, (index, polygon));
        }
        Self(buckets)
    }

    fn all(&self, point: Vec3) -> impl Iterator<Item = usize> {
        let is_on =
            move |polygon| project(polygon, point).is_some_and(|on| on.distance(point) < 0.002);
        let near = self.0.near(point);
        near.filter(move |(_, polygon)| is_on(polygon))
            .map(|&(index, _)| index)
    }

    fn at(&self, point: Vec3) -> Option<usize> {
        self.all(point).next()
    }
}
