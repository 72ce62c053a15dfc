//! Meshes a cave's rock with surface nets: a vertex in each voxel that the surface passes through,
//! and a quad across each edge that it cuts.

use bevy_math::{IRect, IVec2, IVec3, Vec2, Vec3, Vec3Swizzles, ivec2, ivec3, vec3};

use super::TriMesh;
use crate::{
    dungeon::{
        Heightfield,
        contents::terrain::Formation,
        terrain::{noise, rectangles::squares, rock::Sample},
    },
    grid::Cell,
};

/// The height of a voxel, and that of the layer which is nearest to the storey's level, in metres.
const LAYER: f32 = 0.45;
const OFFSET: f32 = 0.2;

/// The corners of a spike's base, counterclockwise as seen from above.
const RING: [[f32; 2]; 7] = [
    [1.0, 0.0],
    [0.62, -0.78],
    [-0.22, -0.97],
    [-0.9, -0.43],
    [-0.9, 0.43],
    [-0.22, 0.97],
    [0.62, 0.78],
];

/// The rock of the cells from `min` to `max`, from the level of their storey. Meshes of
/// neighbouring cells share their border's vertices.
pub(super) fn mesh(field: &Heightfield, min: Cell, max: Cell) -> TriMesh {
    let (across, pitch, floor) = (field.layout.subcells(), field.pitch(), min.floor);
    let own = IRect::from_corners(ivec2(min.col, min.row), ivec2(max.col, max.row) + 1);
    let rock = |it: IVec2| field.rock(Cell::new(it.x, it.y, floor));
    // The one cell that answers for a node, or for the edge that leads from it along an axis.
    let owner = |node: IVec2, along: IVec2| {
        let behind =
            IVec2::from(node.rem_euclid(IVec2::splat(across)).cmpeq(IVec2::ZERO)) * (1 - along);
        let cells = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|it| node.div_euclid(IVec2::splat(across)) - it * behind);
        cells.into_iter().find(|&it| rock(it).is_some())
    };
    let nodes = IRect::from_corners(own.min * across - 1, own.max * across + 2);
    let sample = |node: IVec2| {
        owner(node, IVec2::ZERO).and_then(|cell| Some(rock(cell)?.node(node - cell * across)))
    };
    let samples: Vec<Option<Sample>> = squares(nodes).map(sample).collect();

    let (top, seed) = (field.open_top(floor), field.seed_of(floor));
    let range = |[low, high]: [f32; 2], it: &Sample| {
        [low.min(it.floor), high.max(top.unwrap_or(it.ceiling))]
    };
    let [low, high] = samples
        .iter()
        .flatten()
        .fold([0.0; 2], range)
        .map(|it| ((it - OFFSET) / LAYER).floor() as i32);
    let (first, size) = (
        ivec3(nodes.min.x, low - 1, nodes.min.y),
        ivec3(nodes.width(), high - low + 4, nodes.height()),
    );
    let place = |at: Vec3| (at + first.as_vec3()) * vec3(pitch, LAYER, pitch) + Vec3::Y * OFFSET;
    let strides = ivec3(size.y, 1, size.y * size.x);
    let mut distances = vec![f32::NAN; size.element_product() as usize];
    for ((node, sample), column) in squares(nodes)
        .zip(&samples)
        .zip(distances.chunks_mut(size.y as usize))
    {
        for (distance, y) in column.iter_mut().zip(0..).take_while(|_| sample.is_some()) {
            let at = place((node - nodes.min).extend(y).xzy().as_vec3());
            *distance = sample.map_or(f32::NAN, |it| it.distance(seed, at, top));
        }
    }
    // How far along an edge the surface cuts it, and whether the edge starts in rock.
    let crossing = |at: IVec3, axis: usize| {
        let index = at.dot(strides) as usize;
        let (from, to) = (distances[index], distances[index + strides[axis] as usize]);
        (from < 0.0 && to >= 0.0 || from >= 0.0 && to < 0.0)
            .then(|| (from / (from - to), from < 0.0))
    };

    let (mut mesh, mut numbers) = (TriMesh::default(), vec![u32::MAX; distances.len()]);
    let others = |axis: usize| [1, 2].map(|by| IVec3::AXES[(axis + by) % 3]);
    let mut vertex = |voxel: IVec3, vertices: &mut Vec<Vec3>| {
        let number = &mut numbers[voxel.dot(strides) as usize];
        if *number == u32::MAX {
            let (mut sum, mut count) = (Vec3::ZERO, 0.0);
            for axis in 0..3 {
                let [u, v] = others(axis);
                for from in [IVec3::ZERO, u, v, u + v] {
                    if let Some((share, _)) = crossing(voxel + from, axis) {
                        (sum, count) =
                            (sum + from.as_vec3() + Vec3::AXES[axis] * share, count + 1.0);
                    }
                }
            }
            // From whole coordinates, so that two meshes round alike.
            vertices.push(
                Vec3::Y * OFFSET
                    + ((voxel + first).as_vec3() + sum / count) * vec3(pitch, LAYER, pitch),
            );
            *number = vertices.len() as u32 - 1;
        }
        *number
    };
    for node in squares(nodes.inflate(-1)) {
        for axis in 0..3 {
            let is_own = |it: IVec2| (it.cmpge(own.min) & it.cmplt(own.max)).all();
            if !owner(node, IVec3::AXES[axis].xz()).is_some_and(is_own) {
                continue;
            }
            for at in (1..size.y - 1).map(|y| (node - nodes.min).extend(y).xzy()) {
                let Some((_, starts_in_rock)) = crossing(at, axis) else {
                    continue;
                };
                let [u, v] = others(axis);
                let mut quad =
                    [at - u - v, at - v, at, at - u].map(|it| vertex(it, &mut mesh.vertices));
                if !starts_in_rock {
                    quad.reverse();
                }
                // The shorter diagonal leaves fewer folds.
                let length = |from: usize| {
                    mesh.vertices[quad[from] as usize]
                        .distance_squared(mesh.vertices[quad[from + 2] as usize])
                };
                let turn = usize::from(length(1) < length(0));
                quad.rotate_left(turn);
                mesh.add_triangle([quad[0], quad[1], quad[2]]);
                mesh.add_triangle([quad[0], quad[2], quad[3]]);
            }
        }
    }
    for (cell, rock) in squares(own).filter_map(|it| Some((it, rock(it)?))) {
        let is_own = |it: &&Formation| {
            (it.center / field.layout.cell_size).as_ivec2() == cell
                && (it.height > 0.0 || top.is_none())
        };
        rock.spikes()
            .filter(is_own)
            .for_each(|it| add_spike(&mut mesh, it, seed));
    }
    mesh
}

/// A cone with a waist, and a little askew.
fn add_spike(mesh: &mut TriMesh, it: &Formation, seed: u32) {
    let (first, sides) = (mesh.vertices.len() as u32, RING.len() as u32);
    for (share, width) in [
        (0.0, 1.0),
        (0.3, 0.58),
        (0.65, 0.34),
        (0.95, 0.1),
        (1.0, 0.0),
    ] {
        mesh.vertices.extend(RING.map(|corner| {
            let at = (it.center + Vec2::from(corner) * it.radii * width)
                .extend(it.level + it.height * share)
                .xzy();
            at.lerp(
                it.center.extend(at.y).xzy(),
                0.12 + 0.12 * noise::solid(seed, 5.0 * at),
            )
        }));
    }
    for at in 0..4 * sides {
        let next = at - at % sides + (at + 1) % sides;
        for mut triangle in [[at, next, next + sides], [at, next + sides, at + sides]] {
            if it.height < 0.0 {
                triangle.reverse();
            }
            mesh.add_triangle(triangle.map(|it| first + it));
        }
    }
}
