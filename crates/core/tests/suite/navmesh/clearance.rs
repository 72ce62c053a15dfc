use bevy_math::{Vec2, Vec3, Vec3Swizzles};
use bevy_maze_core::grid::Passages;

use super::{
    Finder, corners, edges, furnished,
    levels::{self, Level},
    project,
    solids::{ROUNDING, Solids, bounds},
};
use crate::dice::Dice;

/// Points on a polygon's edge and inside it, so close that a body on one touches the next.
fn samples(polygon: &[Vec3], radius: f32) -> Vec<Vec3> {
    let steps = |length: f32| {
        let count = (length / (2.0 * radius).max(0.7)).ceil();
        (0..count as u32).map(move |step| step as f32 / count)
    };
    let on_edge = |(a, b): (Vec3, Vec3)| steps(a.distance(b)).map(move |along| a.lerp(b, along));
    let mut points: Vec<_> = edges(polygon).flat_map(on_edge).collect();
    let [min, max] = bounds(polygon);
    for x in steps(max.x - min.x).skip(1) {
        let inner = steps(max.z - min.z).skip(1);
        points.extend(
            inner.filter_map(|z| project(polygon, min + (max - min) * Vec3::new(x, 0.0, z))),
        );
    }
    points
}

/// Whether there is ground all round a point, this far off. A ramp falls by less than it runs.
fn has_ground_around(solids: &Solids, point: Vec3, reach: f32, ways: &[Vec2]) -> bool {
    ways.iter().all(|&way| {
        let above = point.with_xz(point.xz() + way * reach) + Vec3::Y * reach;
        let ground = solids.ground(above.with_y(above.y.min(point.y + 1.0)));
        ground.is_some_and(|ground| ground >= point.y - reach - ROUNDING)
    })
}

#[test]
fn every_point_is_a_radius_from_every_piece() {
    for level in levels::all().into_iter().chain(furnished()) {
        let (mesh, solids, radius) = (level.mesh(), level.solids(), level.radius);
        for polygon in &mesh.polygons {
            for point in samples(&corners(&mesh, polygon), radius) {
                let clearance = solids.clearance(point, radius, level.layout.body_height);
                let name = &level.name;
                assert!(
                    clearance >= radius - ROUNDING,
                    "{name}: {clearance} m at {point}"
                );
            }
        }
    }
}

#[test]
fn every_point_is_on_the_ground_and_a_radius_from_any_drop() {
    let ways: Vec<_> = (0..8)
        .map(|at| Vec2::from_angle(at as f32 * std::f32::consts::FRAC_PI_4))
        .collect();
    for level in levels::all().into_iter().chain(furnished()) {
        let (mesh, solids, name) = (level.mesh(), level.solids(), &level.name);
        for polygon in &mesh.polygons {
            let polygon = corners(&mesh, polygon);
            let middle = polygon.iter().sum::<Vec3>() / polygon.len() as f32;
            let middles = edges(&polygon).map(|(a, b)| a.midpoint(b));
            for point in middles.chain(polygon.iter().copied()).chain([middle]) {
                let ground = solids.ground(point + Vec3::Y * 0.1);
                let is_on_it = ground.is_some_and(|ground| (ground - point.y).abs() < ROUNDING);
                assert!(is_on_it, "{name}: {point} is over {ground:?}");
                let reach = level.radius - 2.0 * ROUNDING;
                let is_safe = reach < 0.0 || has_ground_around(&solids, point, reach, &ways);
                assert!(is_safe, "{name}: a drop beside {point}");
            }
        }
    }
}

/// Corners are cut square, and a hatch or a door takes the wall's thickness beyond it too.
#[test]
fn no_floor_is_left_out() {
    // A square of points, too close for a hatch to lie between them.
    let ways: Vec<_> = (0..36)
        .map(|at| Vec2::new((at % 6) as f32, (at / 6) as f32) / 2.5 - 1.0)
        .collect();
    for mut level in levels::all() {
        let (mesh, mut dice) = (level.mesh(), Dice(1));
        // Landings lie apart on the mesh as they do among the cells, with rails or without.
        level.layout.ground_rails = true;
        let (Level { maze, layout, .. }, solids) = (&level, level.solids());
        let beyond = if mesh.links.is_empty() {
            0.0
        } else {
            layout.wall_thickness
        };
        let half = level.radius + beyond + 0.005;
        let (finder, mut tried) = (Finder::new(&mesh), 0);
        for _ in 0..2000 {
            let cell = dice.cell(maze.size());
            let [x, z] = [(); 2].map(|()| dice.below(1000) as f32 / 1000.0 - 0.5);
            let point = layout.cell_center(cell) + Vec3::new(x, 0.0, z) * layout.cell_size;
            if !maze.is_solid(cell)
                && maze.stairs_at(cell).is_none()
                && solids.is_clear(point + Vec3::Y * 0.5, half)
                && has_ground_around(&solids, point, half, &ways)
                && solids.ground(point).is_some()
            {
                assert!(finder.at(point).is_some(), "{}: {point}", level.name);
                tried += 1;
            }
        }
        assert!(tried > 20, "{}: {tried}", level.name);
    }
}
