//! From rectangles to polygons that share their corners.

use std::cmp::Ordering;

use bevy_math::{Vec3, Vec3Swizzles};

use super::{mesh::NavMesh, quads::Quad};

/// The polygons of `quads`. Each gets every corner that lies on its sides, those of `around` too.
pub(super) fn weld(quads: &[Quad], around: &[Quad]) -> NavMesh {
    let mut corners: Vec<Vec3> = quads.iter().chain(around).flatten().copied().collect();
    // Sorted thus, the corners on a level line from west to east follow each other.
    corners.sort_unstable_by(by_row);
    corners.dedup();
    // And in this order, those on one from north to south.
    let mut columns: Vec<usize> = (0..corners.len()).collect();
    columns.sort_unstable_by(|&a, &b| by_row(&corners[a].zyx(), &corners[b].zyx()));
    let mut place_in_columns = vec![0; corners.len()];
    for (place, &corner) in columns.iter().enumerate() {
        place_in_columns[corner] = place;
    }

    let mut mesh = NavMesh::default();
    let mut numbers = vec![None; corners.len()];
    for quad in quads {
        let found = quad.map(|at| corners.partition_point(|it| by_row(it, &at).is_lt()));
        let mut polygon = Vec::with_capacity(4);
        for (from, to) in (0..4).map(|side| (found[side], found[(side + 1) % 4])) {
            if corners[from].y != corners[to].y {
                // A ramp's side meets nothing.
                polygon.push(from);
            } else if corners[from].z == corners[to].z {
                polygon.extend(up_to(from, to));
            } else {
                let places = up_to(place_in_columns[from], place_in_columns[to]);
                polygon.extend(places.map(|place| columns[place]));
            }
        }
        for corner in &mut polygon {
            *corner = *numbers[*corner].get_or_insert_with(|| {
                mesh.vertices.push(corners[*corner]);
                mesh.vertices.len() - 1
            });
        }
        mesh.polygons.push(polygon);
    }
    mesh
}

fn by_row(a: &Vec3, b: &Vec3) -> Ordering {
    (a.y.total_cmp(&b.y))
        .then_with(|| a.z.total_cmp(&b.z))
        .then_with(|| a.x.total_cmp(&b.x))
}

/// Counts up or down from `from`, and stops short of `to`.
fn up_to(from: usize, to: usize) -> impl Iterator<Item = usize> {
    (from..to).chain((to + 1..=from).rev())
}
