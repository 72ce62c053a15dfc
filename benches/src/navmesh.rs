//! The navigation mesh, against `rerecast` baking one from the same level's triangles.

use bevy::prelude::Vec3;
use bevy_maze::{geometry::Role, prelude::*};
use rerecast::{
    AreaType, ConfigBuilder, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh, TriMesh,
};

use crate::harness::{Target::AtLeast, keep, race, report, wanted};

pub fn run() {
    let maze = MazeConfig::new(16, 16).with_seed(1).generate();
    let dungeon = DungeonConfig::new(24, 24)
        .with_floors(2)
        .with_seed(1)
        .generate();
    let (tower, dungeon) = dungeon.expect("the defaults fit");
    let keep_with = |terrain| {
        DungeonConfig::keep(24, 24)
            .with_terrain(terrain)
            .with_seed(1)
            .generate()
    };
    let [(plan, furnished), (same, varied)] =
        [false, true].map(|it| keep_with(it).expect("the defaults fit"));
    let layout = MazeLayout::default();
    let levels = [
        ("maze", maze.expect("the defaults fit"), None),
        ("dungeon", tower, Some(&dungeon)),
        ("furnished", plan, Some(&furnished)),
        ("terrain", same, Some(&varied)),
    ];
    for (name, maze, dungeon) in levels.into_iter().filter(|level| wanted(level.0)) {
        let ours = || (layout.nav_mesh(&maze, dungeon, layout.body_radius)).expect("the body fits");
        let triangles = triangles(&layout, &maze, dungeon);
        let mut baked = 0;
        let [ours_took, theirs_took] = race([&mut |_| keep(ours()), &mut |_| {
            baked = bake(&layout, triangles.clone()).polygon_count();
        }]);
        let [a, b] = [&ours_took, &theirs_took].map(|times| times.seconds() * 1e3);
        let (size, polygons) = (maze.size(), ours().polygons.len());
        report(
            format!("{size} {name}: {a:.2} against {b:.0} ms, {polygons} against {baked} polygons"),
            theirs_took.over(&ours_took),
            AtLeast(20.0, 20.0),
        );
    }
}

/// The faces of all that stands, with the doors open. Making them is not timed.
fn triangles(layout: &MazeLayout, maze: &Maze, dungeon: Option<&Dungeon>) -> TriMesh {
    // By the order of `Shape::convex_parts`.
    const BOX: &[[usize; 3]] = &[
        [0, 1, 3],
        [0, 3, 2],
        [4, 5, 7],
        [4, 7, 6],
        [0, 1, 5],
        [0, 5, 4],
        [2, 3, 7],
        [2, 7, 6],
        [0, 2, 6],
        [0, 6, 4],
        [1, 3, 7],
        [1, 7, 5],
    ];
    const RAMP: &[[usize; 3]] = &[
        [0, 1, 2],
        [3, 4, 5],
        [0, 1, 4],
        [0, 4, 3],
        [1, 2, 5],
        [1, 5, 4],
        [0, 2, 5],
        [0, 5, 3],
    ];
    let mut mesh = TriMesh::default();
    let pieces = layout.pieces(maze, dungeon, &[]).expect("the body fits");
    for piece in pieces.filter(|piece| !matches!(piece.role, Role::Door(_))) {
        for corners in piece.shape.convex_parts() {
            let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
            for face in if corners.len() == 8 { BOX } else { RAMP } {
                let [a, b, c] = face.map(|at| corners[at]);
                let faces_out = (b - a).cross(c - a).dot(a - middle) > 0.0;
                let first = mesh.vertices.len() as u32;
                for corner in if faces_out { [a, b, c] } else { [a, c, b] } {
                    mesh.vertices
                        .push((piece.transform * corner).to_array().into());
                }
                mesh.indices.push([first, first + 1, first + 2].into());
                mesh.area_types.push(AreaType::NOT_WALKABLE);
            }
        }
    }
    mesh
}

/// Recast's usual steps. The settings are the defaults, but for the body and for voxels half a
/// radius wide, the coarser end of what Recast advises.
fn bake(layout: &MazeLayout, mut triangles: TriMesh) -> PolygonNavmesh {
    let config = ConfigBuilder {
        agent_radius: layout.body_radius,
        agent_height: layout.body_height,
        cell_size_fraction: 2.0,
        aabb: triangles.compute_aabb().expect("a level has a floor"),
        ..ConfigBuilder::default()
    }
    .build();
    let (height, climb) = (config.walkable_height, config.walkable_climb);
    triangles.mark_walkable_triangles(config.walkable_slope_angle);
    let field = HeightfieldBuilder {
        aabb: config.aabb,
        cell_size: config.cell_size,
        cell_height: config.cell_height,
    };
    let mut field = field.build().expect("the level is small");
    (field.populate_from_trimesh(triangles, height, climb)).expect("the triangles are sound");
    let mut field = field
        .into_compact(height, climb)
        .expect("the floors are few");
    field.erode_walkable_area(config.walkable_radius);
    field.build_distance_field();
    // The level is one tile, so it has no border.
    (field.build_regions(0, config.min_region_area, config.merge_region_area))
        .expect("the regions are few");
    let contours = field.build_contours(
        config.max_simplification_error,
        config.max_edge_len,
        config.contour_flags,
    );
    let polygons =
        (contours.into_polygon_mesh(config.max_vertices_per_polygon)).expect("the corners are few");
    let detail = DetailNavmesh::new(
        &polygons,
        &field,
        config.detail_sample_dist,
        config.detail_sample_max_error,
    );
    keep(detail.expect("the polygons are sound"));
    polygons
}
