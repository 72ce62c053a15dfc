use std::collections::BTreeSet;

use bevy_math::Vec3;
use bevy_maze_core::{
    endless::EndlessMaze,
    geometry::MazeLayout,
    grid::{Cell, Direction, MazeSize, Passages},
    navmesh::NavMesh,
};

use super::{Finder, corners, edges, furnished, levels};

type Bits = [u32; 3];

fn polygons(mesh: &NavMesh) -> impl Iterator<Item = Vec<Bits>> {
    let bits = |at: Vec3| at.to_array().map(f32::to_bits);
    (mesh.polygons.iter()).map(move |it| corners(mesh, it).into_iter().map(bits).collect())
}

#[test]
fn chunks_add_up_to_the_whole_to_the_last_bit() {
    let ruins = (4..10).map(|seed| levels::ruin(MazeSize::new(35, 19, 3), seed));
    for level in levels::all().into_iter().chain(ruins).chain(furnished()) {
        let (whole, mut parts, mut links) = (level.mesh(), Vec::new(), Vec::new());
        for mesh in level.chunks() {
            let used: BTreeSet<_> = mesh.polygons.iter().flatten().collect();
            assert_eq!(used.len(), mesh.vertices.len());
            parts.extend(polygons(&mesh));
            links.extend(mesh.links);
        }
        assert!(
            parts == polygons(&whole).collect::<Vec<_>>(),
            "{}",
            level.name
        );
        assert!(links == whole.links, "{}", level.name);
    }
}

#[test]
fn an_endless_mazes_chunks_meet_edge_to_edge_where_its_sides_are_open() {
    let layout = MazeLayout::default();
    // Around the origin, and 48 km out.
    for first in [-16, 16_000] {
        let mut maze = EndlessMaze::new(3);
        // A room across the corner where the four meet.
        for cell in (0..25).map(|at| Cell::new(first + 13 + at % 5, first + 14 + at / 5, 0)) {
            maze.open(cell, Direction::East).unwrap();
            maze.open(cell, Direction::South).unwrap();
        }
        let meshes = [(0, 0), (31, 3), (7, 16), (20, 31)].map(|(col, row)| {
            let cell = Cell::new(first + col, first + row, 0);
            layout.chunk_nav_mesh(&maze, None, 0.4, cell).unwrap()
        });
        let finders = meshes.each_ref().map(Finder::new);
        let count = |point| finders.iter().filter(|it| it.at(point).is_some()).count();
        let all: Vec<_> = meshes.iter().flat_map(polygons).collect();
        let all: BTreeSet<_> = all.iter().flat_map(|polygon| edges(polygon)).collect();
        for &(a, b) in &all {
            let [from, to] = [a, b].map(|bits| Vec3::from(bits.map(f32::from_bits)));
            let beyond = from.midpoint(to) - (to - from).cross(Vec3::Y).normalize() * 0.05;
            assert_eq!(
                count(beyond),
                usize::from(all.contains(&(b, a))),
                "{beyond}"
            );
        }
        for cell in (0..32 * 32).map(|at| Cell::new(first + at % 32, first + at / 32, 0)) {
            let middle = layout.cell_center(cell);
            assert_eq!(count(middle), 1, "{cell}");
            for side in [Direction::North, Direction::West] {
                let found = count(middle + side.to_vec3() * 1.5);
                assert_eq!(
                    found,
                    usize::from(maze.is_open(cell, side)),
                    "{cell} {side}"
                );
            }
        }
    }
}
