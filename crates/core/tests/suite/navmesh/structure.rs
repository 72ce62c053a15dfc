use std::collections::HashSet;

use bevy_math::{Vec3, Vec3Swizzles};
use bevy_maze_core::{
    dungeon::Dungeon,
    generate::MazeConfig,
    grid::{Cell, Direction, Maze, MazeSize},
};

use super::{
    Finder, corners, edges, furnished,
    levels::{self, Level},
    project,
};

#[test]
fn polygons_are_flat_convex_and_clockwise_from_above() {
    for level in levels::all().into_iter().chain(furnished()) {
        let mesh = level.mesh();
        for polygon in &mesh.polygons {
            let polygon = corners(&mesh, polygon);
            let sides: Vec<_> = edges(&polygon).map(|(a, b)| (b - a).xz()).collect();
            let mut turned = 0.0;
            for (a, b) in edges(&sides) {
                // With no allowance for rounding, as pathfinders check it.
                let is_convex = a.perp_dot(b) > 0.0 || a.perp_dot(b) == 0.0 && a.dot(b) > 0.0;
                assert!(is_convex, "{}: {polygon:?}", level.name);
                turned += a.perp_dot(b).atan2(a.dot(b)).to_degrees();
            }
            assert!((turned - 360.0).abs() < 0.1, "{}: {polygon:?}", level.name);
            for &corner in &polygon {
                let on = project(&polygon, corner).unwrap();
                assert!(on.distance(corner) < 0.001, "{}: {polygon:?}", level.name);
            }
        }
    }
}

#[test]
fn polygons_that_meet_share_whole_edges_and_never_overlap() {
    for level in levels::all().into_iter().chain(furnished()) {
        let (mesh, name) = (level.mesh(), &level.name);
        let places = mesh
            .vertices
            .iter()
            .map(|at| at.to_array().map(f32::to_bits));
        assert_eq!(places.collect::<HashSet<_>>().len(), mesh.vertices.len());
        let used: HashSet<_> = mesh.polygons.iter().flatten().collect();
        assert_eq!(used.len(), mesh.vertices.len(), "{name}");

        let mut all = HashSet::new();
        for edge in mesh.polygons.iter().flat_map(|polygon| edges(polygon)) {
            assert!(all.insert(edge), "{name}: two polygons run along {edge:?}");
        }
        let finder = Finder::new(&mesh);
        for (index, &vertex) in mesh.vertices.iter().enumerate() {
            for polygon in finder.all(vertex) {
                let has_it = mesh.polygons[polygon].contains(&index);
                assert!(has_it, "{name}: a T-junction at {vertex}");
            }
        }
        for &(a, b) in &all {
            let [from, to] = [a, b].map(|at| mesh.vertices[at]);
            let inwards = (to - from).cross(Vec3::Y).normalize() * 0.0004;
            let middle = from.midpoint(to);
            let counts = [middle + inwards, middle - inwards].map(|at| finder.all(at).count());
            let expected = [1, usize::from(all.contains(&(b, a)))];
            assert_eq!(counts, expected, "{name}: beside {middle}");
        }
    }
}

#[test]
fn a_room_and_a_straight_corridor_are_a_polygon_each() {
    let at = |col, row| Cell::new(col, row, 0);
    let mut maze = Maze::new(MazeSize::new(11, 11, 1)).unwrap();
    let room = Dungeon::builder().with_room("hall", at(3, 3), at(7, 7));
    room.carve(&mut maze).unwrap();
    let mouths = [at(4, 3), at(7, 4), at(6, 7), at(3, 5)];
    for (mut cell, side) in mouths.into_iter().zip(Direction::HORIZONTAL) {
        for _ in 0..3 {
            maze.open(cell, side).unwrap();
            cell = cell.neighbor(side);
        }
    }
    maze.set_entrance(at(5, 5)).unwrap();
    maze.set_exits([at(5, 6)]).unwrap();
    for cell in maze.size().cells() {
        if !Direction::ALL.iter().any(|&side| maze.is_open(cell, side)) {
            maze.fill(cell).unwrap();
        }
    }
    assert_eq!(Level::new("hall", maze, None).mesh().polygons.len(), 5);
}

#[test]
fn a_maze_has_fewer_polygons_than_cells() {
    let maze = MazeConfig::new(48, 48).with_seed(1).generate().unwrap();
    let polygons = Level::new("maze", maze, None).mesh().polygons.len();
    assert!(polygons < 48 * 48 * 3 / 4, "{polygons}");
}
