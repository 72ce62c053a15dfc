//! A body gets everywhere on terrain, and the proof, the waypoints and the navmesh agree with it.

use bevy_math::{Vec3, Vec3Swizzles};
use bevy_maze_core::{
    dungeon::{FloorKind, TerrainStats},
    geometry::{Role, Shape},
    prelude::*,
};

use super::{checker::Ground, hall};
use crate::furnishing::{Furnished, assert_no_faults};

impl Furnished {
    pub fn missed_on_terrain(&self, points: &[SpawnPoint]) -> Vec<String> {
        let pieces = self.pieces(points);
        let missed = Ground::new(pieces.iter(), self.layout).missed(&pieces);
        missed
            .iter()
            .map(|it| format!("{}: {it:?}", self.name))
            .collect()
    }

    pub fn way_to_win(&self) -> Vec<Vec3> {
        let route = (self.dungeon).route_to_win(&self.maze, self.maze.entrance(), |_| false);
        (self.layout).waypoints(&self.maze, Some(&self.dungeon), route.unwrap().cells())
    }
}

/// A point in every 10 cm of a way.
fn along(way: &[Vec3]) -> impl Iterator<Item = Vec3> {
    way.array_windows().flat_map(|&[from, to]| {
        let count = (from.distance(to) * 10.0).ceil();
        (0..count as u32).map(move |nth| from.lerp(to, nth as f32 / count))
    })
}

/// `TERRAIN_LEVELS` sets another number.
#[test]
fn a_body_reaches_everything_on_the_terrain_of_two_thousand_levels() {
    let levels = std::env::var("TERRAIN_LEVELS").map_or(2000, |count| count.parse().unwrap());
    assert_no_faults(levels, |seed| {
        let level = Furnished::landscaped(seed);
        let each = |tag| SpawnRule::up_to(tag, 1).in_each_room();
        let rules = SpawnRules::from(each("center").at_center())
            .with(each("corner").at_corners())
            .with(each("wall").on_walls())
            .with(SpawnRule::new("anywhere", 12));
        level.missed_on_terrain(&rules.place(&level.maze, Some(&level.dungeon)).unwrap())
    });
}

#[test]
fn levels_with_terrain_are_proved_complete() {
    assert_no_faults(308, |seed| {
        let level = Furnished::landscaped(seed);
        let proof = level.dungeon.check_complete(&level.maze);
        Vec::from_iter(proof.err().map(|it| format!("{}: {it}", level.name)))
    });
}

#[test]
fn taking_the_stair_from_a_dais_with_a_key_fails_the_checker_and_the_proof() {
    // The dais is at the north end, in the east. It has one step to the south and one to the west.
    let level = hall(
        "(across: pair(0, 4.5), along: far(4.5), floor: 0.4, steps: true), (across: middle(3), floor: 0)",
    );
    let key = level.layout.cell_center(level.dungeon.keys()[0].cell);
    assert_eq!(level.field().floor_at(key).height, 0.4);
    assert_eq!(level.missed_on_terrain(&[]), [""; 0]);
    level.dungeon.check_winnable(&level.maze).unwrap();

    let level = level.edited(|json| {
        for run in json["terrain"]["rooms"][0]["runs"].as_array_mut().unwrap() {
            if run[1].as_i64().is_some_and(|it| it < 400) {
                (run[1], run[2]) = (0.into(), 0.into());
            }
        }
    });
    let level = level.unwrap();
    let missed = level.missed_on_terrain(&[]);
    assert!(missed.len() == 1 && missed[0].contains("Key"), "{missed:?}");
    let error = level
        .dungeon
        .check_winnable(&level.maze)
        .unwrap_err()
        .to_string();
    assert!(error.contains("the terrain"), "{error}");
}

#[test]
fn waypoints_lie_on_the_floor_and_keep_out_of_pits_deep_water_and_rock() {
    assert_no_faults(88, |seed| {
        let level = Furnished::landscaped(seed);
        let (pieces, way) = (level.pieces(&[]), level.way_to_win());
        let ground = Ground::new(pieces.iter(), level.layout);
        let is_by_stairs = |at: Vec3| {
            let near =
                [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|it| at + it + Vec3::Y * 0.5);
            near.iter()
                .any(|&it| level.maze.stairs_at(level.layout.cell_at(it)).is_some())
        };
        let is_wrong = |&at: &Vec3| {
            !is_by_stairs(at) && (!ground.stands(at) || (ground.at(at)[0] - at.y).abs() > 0.36)
        };
        let end = way[way.len() - 1].distance(level.layout.cell_center(level.maze.exits()[0]));
        let wrong = along(&way)
            .find(is_wrong)
            .or((end > 0.3).then_some(way[way.len() - 1]));
        Vec::from_iter(wrong.map(|it| format!("{}: {it} over {:?}", level.name, ground.at(it))))
    });
}

#[test]
fn a_route_goes_round_a_small_pool_and_wades_a_wide_one() {
    let wades = |layers| {
        let level = hall(layers);
        let (field, way) = (level.field(), level.way_to_win());
        along(&way).any(|it| field.floor_at(it).kind == FloorKind::ShallowWater)
    };
    assert!(!wades(
        "(across: middle(6), along: middle(6), floor: -0.2, water: -0.05)"
    ));
    assert!(wades("(along: middle(3), floor: -0.2, water: -0.05)"));
}

#[test]
fn a_route_crosses_a_channel_by_its_bridge() {
    let level = hall(
        "(along: middle(2), floor: -2, water: -0.3), (across: middle(2), along: middle(2), floor: 0, bridge: true)",
    );
    let way = level.way_to_win();
    let over = Vec::from_iter(along(&way).filter(|it| (it.z - 10.5).abs() < 1.0));
    assert!(
        !over.is_empty()
            && over
                .iter()
                .all(|it| (it.x - 6.0).abs() <= 0.7 && it.y == 0.0),
        "{over:?}"
    );
    let water = level.field().floor_at(Vec3::new(3.0, 1.0, 10.5));
    assert_eq!(
        (water.kind, water.height, water.water_level),
        (FloorKind::DeepWater, -2.0, Some(-0.3))
    );
}

#[test]
fn the_nav_mesh_lies_where_a_body_stands_and_joins_the_start_to_the_goal() {
    assert_no_faults(16, |seed| {
        let config = [DungeonConfig::keep, DungeonConfig::caves][seed as usize % 2](24, 24);
        let level = Furnished::roofed(config.with_seed(seed));
        let (pieces, field) = (level.pieces(&[]), level.field());
        let ground = Ground::new(pieces.iter(), level.layout);
        let mesh = level
            .layout
            .nav_mesh(&level.maze, Some(&level.dungeon), 0.35)
            .unwrap();
        let bounds = |at: usize| {
            let corners = mesh.polygons[at].iter().map(|&it| mesh.vertices[it]);
            [Vec3::min, Vec3::max].map(|it| corners.clone().reduce(it).unwrap())
        };
        let mut faults = Vec::new();
        for at in 0..mesh.polygons.len() {
            let ([min, max], is_wet) = (bounds(at), mesh.in_water.contains(&at));
            let corners = mesh.polygons[at].iter().map(|&it| mesh.vertices[it]);
            let point = corners.sum::<Vec3>() / mesh.polygons[at].len() as f32;
            // A corner on the edge of a step is at its top.
            if !ground.stands(point)
                || !(min.y - 0.21..max.y + 0.15).contains(&ground.at(point)[0])
                || max.y - min.y > 0.55
                || is_wet != field.floor_at(point).water_level.is_some()
            {
                faults.push(format!(
                    "{}: {min} to {max} over {:?}, wet {is_wet}, {:?}",
                    level.name,
                    ground.at(point),
                    field.floor_at(point)
                ));
            }
        }
        // Polygons are joined by their edges, and by the links.
        let holding = |point: Vec3| {
            let holds = |polygon: &Vec<usize>| {
                let corner =
                    |at: usize| mesh.vertices[polygon[at % polygon.len()]].xz() - point.xz();
                (0..polygon.len()).all(|at| corner(at).perp_dot(corner(at + 1)) >= -1e-4)
            };
            mesh.polygons.iter().position(holds).unwrap()
        };
        let mut by_edge = std::collections::HashMap::new();
        for (at, polygon) in mesh.polygons.iter().enumerate() {
            by_edge.extend(
                (0..polygon.len()).map(|it| ((polygon[it], polygon[(it + 1) % polygon.len()]), at)),
            );
        }
        let mut next = vec![Vec::new(); mesh.polygons.len()];
        by_edge
            .iter()
            .for_each(|(&(a, b), &at)| next[at].extend(by_edge.get(&(b, a))));
        for link in &mesh.links {
            let [a, b] = [link.from, link.to].map(|[a, b]| holding(a.midpoint(b)));
            next[a].push(b);
            next[b].push(a);
        }
        let [start, goal] = [level.maze.entrance(), level.maze.exits()[0]]
            .map(|it| holding(level.layout.cell_center(it)));
        let mut stack = vec![start];
        while let Some(at) = stack.pop() {
            stack.append(&mut next[at]);
        }
        faults.extend(
            (!next[goal].is_empty()).then(|| format!("{}: the goal is cut off", level.name)),
        );
        faults
    });
}

#[test]
fn props_rest_on_dry_ground_and_under_the_ceiling() {
    assert_no_faults(60, |seed| {
        let level = Furnished::landscaped(seed);
        let (pieces, field) = (level.pieces(&[]), level.field());
        let ground = Ground::new(
            pieces.iter().filter(|it| !matches!(it.role, Role::Prop(_))),
            level.layout,
        );
        let is_wrong = |it: &&Prop| {
            let [floor, ceiling] = ground.at(it.at);
            let hangs = it.at.y - floor > 0.2 && !it.solid;
            it.on.is_none()
                && !hangs
                && it.size.x.min(it.size.z) > 0.3
                && (!(-0.3..0.07).contains(&(it.at.y - floor))
                    || it.at.y + it.size.y > ceiling + 0.05
                    || field.floor_at(it.at).kind != FloorKind::Dry)
        };
        let wrong = level.dungeon.props().iter().filter(is_wrong);
        wrong
            .map(|it| format!("{}: {it:?} on {:?}", level.name, ground.at(it.at)))
            .collect()
    });
}

#[test]
fn the_throne_is_on_a_dais() {
    let heights = (0..50).filter_map(|seed| {
        let (_, dungeon) = DungeonConfig::keep(24, 24)
            .with_seed(seed)
            .generate()
            .unwrap();
        Some(dungeon.props().iter().find(|it| it.kind == "throne")?.at.y)
    });
    let raised = heights.filter(|&it| it >= 0.25).count();
    assert!(raised >= 45, "{raised}");
}

#[test]
fn half_of_the_rooms_have_two_heights_and_most_levels_water() {
    for config in [DungeonConfig::keep, DungeonConfig::caves] {
        let stats = |seed| {
            let (maze, dungeon) = config(24, 24).with_seed(seed).generate().unwrap();
            dungeon.stats(&maze).terrain.unwrap()
        };
        let all: TerrainStats = (0..40).map(stats).sum();
        assert!(
            2 * all.split_level_rooms >= all.rooms && all.wet_levels > 28,
            "{all:?}"
        );
    }
    let stats = |layers| {
        let level = hall(layers);
        level
            .dungeon
            .stats(&level.maze)
            .terrain
            .map(|it| (it.split_level_rooms, it.wet_rooms))
    };
    assert_eq!(
        stats("(across: middle(4), along: middle(4), floor: 0.2)"),
        Some((0, 0))
    );
    assert_eq!(
        stats("(across: middle(2), along: middle(2), floor: 0.3, steps: true)"),
        Some((0, 0))
    );
    assert_eq!(
        stats("(across: middle(4), along: middle(4), floor: -0.3, steps: true, water: -0.1)"),
        Some((1, 1))
    );
}

#[test]
fn terrain_keeps_out_of_other_storeys() {
    for (seed, config) in (0..12).zip(
        [DungeonConfig::keep, DungeonConfig::caves]
            .into_iter()
            .cycle(),
    ) {
        let level = Furnished::roofed(config(20, 20).with_floors(3).with_seed(seed));
        let mut floors = [0; 3];
        for piece in level
            .pieces(&[])
            .iter()
            .filter(|it| it.shape != Shape::None)
        {
            let Role::Terrain(terrain) = piece.role else {
                continue;
            };
            // Each may reach into the slabs, which are 0.2 m thick.
            let (floor, own) = (
                terrain.min.floor,
                piece.shape.mesh().map_or_else(
                    || piece.shape.convex_parts().concat(),
                    |it| it.vertices.clone(),
                ),
            );
            assert!(
                floor == 0 || own.iter().all(|it| it.y >= -0.2),
                "{terrain:?}"
            );
            assert!(
                floor == 2 || own.iter().all(|it| it.y <= 3.0),
                "{terrain:?}"
            );
            floors[floor as usize] += 1;
        }
        assert!(floors.iter().all(|&it| it > 0), "{floors:?}");
    }
}
