//! A pathfinder that is not ours takes the navigation mesh, and finds the ways that the cells have.
//!
//! `cargo test --manifest-path benches/Cargo.toml --test landmass`

#[expect(dead_code, reason = "the main suite uses the rest")]
#[path = "../../crates/core/tests/suite/dice.rs"]
mod dice;
#[expect(dead_code, reason = "the main suite uses the rest")]
#[path = "../../crates/core/tests/suite/navmesh/levels.rs"]
mod levels;
#[path = "../../crates/core/tests/suite/navmesh/solids.rs"]
mod solids;

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::{Vec3, Vec3Swizzles};
use bevy_maze::{
    dungeon::{DoorKind, DungeonStyle},
    navmesh::{Crossing, NavMesh},
    prelude::*,
};
use landmass::{
    Agent, AgentState, AnimationLink, Archipelago, ArchipelagoOptions, CoordinateSystem,
    FindPathError, FromAgentRadius, Island, NavigationMesh, PathStep, PermittedAnimationLinks,
    PointSampleDistance3d, Transform,
};

use self::{
    dice::Dice,
    levels::Level,
    solids::{ROUNDING, Solids},
};

/// Bevy's axes, as `bevy_landmass` declares them.
struct ThreeD;

impl CoordinateSystem for ThreeD {
    type Coordinate = Vec3;
    type SampleDistance = PointSampleDistance3d;

    const FLIP_POLYGONS: bool = true;

    fn to_landmass(v: &Vec3) -> landmass::Vec3 {
        landmass::Vec3::new(v.x, -v.z, v.y)
    }

    fn from_landmass(v: &landmass::Vec3) -> Vec3 {
        Vec3::new(v.x, v.z, -v.y)
    }
}

/// Whether a body may go through a door from the first of its cells, and from the second.
type Passes<'a> = &'a dyn Fn(&Door) -> [bool; 2];

impl Level {
    fn door(&self, id: DoorId) -> &Door {
        &self.dungeon.as_ref().unwrap().doors()[id.0 as usize]
    }

    fn archipelago(&self, meshes: Vec<NavMesh>, passes: Passes) -> Archipelago<ThreeD> {
        let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(0.3));
        for mesh in meshes {
            let island = NavigationMesh {
                polygon_type_indices: vec![0; mesh.polygons.len()],
                vertices: mesh.vertices,
                polygons: mesh.polygons,
                height_mesh: None,
            };
            let island = Arc::new(island.validate().expect("landmass accepts the mesh"));
            archipelago.add_island(Island::new(Transform::default(), island));
            for link in mesh.links {
                let ways = match link.crossing {
                    Crossing::Door(id) => passes(self.door(id)),
                    _ => [true; 2],
                };
                let ends = [(link.from, link.to), (link.to, link.from)];
                for ((from, to), _) in ends.into_iter().zip(ways).filter(|&(_, passes)| passes) {
                    archipelago.add_animation_link(AnimationLink {
                        start_edge: from.into(),
                        end_edge: to.into(),
                        kind: 0,
                        cost: from[0].distance(to[0]),
                        bidirectional: false,
                    });
                }
            }
        }
        archipelago.update(0.1);
        archipelago
    }

    /// On the floor or the stairs, clear of any hatch, and off the middle.
    fn place(&self, cell: Cell, dice: &mut Dice) -> Vec3 {
        let middle = self.layout.waypoints(&self.maze, None, &[cell])[0];
        let room = (self.layout.cell_size - self.layout.wall_thickness) / 2.0 - self.radius;
        let aside = room * dice.between(60, 99) as f32 / 100.0;
        match self.maze.stairs_at(cell) {
            Some(flight) => middle + flight.facing.to_vec3().zyx() * aside,
            None => middle + Vec3::new(aside, 0.0, -aside),
        }
    }

    /// Follows the ground from `feet` to a point, and checks that the body touches nothing.
    fn walk(&self, solids: &Solids, mut feet: Vec3, to: Vec3) {
        let (from, steps) = (feet, (feet.distance(to) / 0.2).ceil());
        for step in 1..=steps as u32 {
            let next = from.lerp(to, step as f32 / steps).with_y(feet.y + 0.2);
            feet = next.with_y(solids.ground(next).unwrap_or(f32::MIN));
            assert!(
                next.y - feet.y < 0.4,
                "a drop at {next}, from {from} to {to}"
            );
            let clearance = solids.clearance(feet, self.radius, self.layout.body_height);
            assert!(
                clearance >= self.radius - ROUNDING,
                "{clearance} m at {feet}, from {from} to {to}"
            );
        }
        assert!(feet.distance(to) < 0.01, "at {feet}, not {to}");
    }

    /// Compares the ways between cells picked at random. Counts the pairs with none, and with one.
    fn compare(&self, passes: Passes) -> [usize; 2] {
        let solids = self.solids_without(|door| passes(door).contains(&true));
        let search = Search::new(&self.maze).with_rule(|cell, side| {
            let door = self.dungeon.as_ref().and_then(|it| it.door_at(cell, side));
            door.is_none_or(|door| passes(door)[usize::from(door.between[0] != cell)])
        });
        let (mut dice, mut counts) = (Dice(1), [0; 2]);
        let cells = self.maze.size().cells();
        let cells: Vec<_> = cells.filter(|&cell| !self.maze.is_solid(cell)).collect();
        for meshes in [vec![self.mesh()], self.chunks()] {
            let archipelago = self.archipelago(meshes, passes);
            let reach = &archipelago.archipelago_options.point_sample_distance;
            for _ in 0..20 {
                let [from, to] = [(); 2].map(|()| dice.pick(&cells));
                let [start, end] = [from, to].map(|cell| self.place(cell, &mut dice));
                let [a, b] = [start, end].map(|at| archipelago.sample_point(at, reach).unwrap());
                let path =
                    archipelago.find_path(&a, &b, &HashMap::new(), PermittedAnimationLinks::All);
                let exists = search.breadth_first(from, &[to]).is_some();
                counts[usize::from(exists)] += 1;
                if !exists {
                    assert_eq!(
                        path.err(),
                        Some(FindPathError::NoPathFound),
                        "{from} to {to}"
                    );
                    continue;
                }
                let mut feet = start;
                for step in path.unwrap_or_else(|error| panic!("{from} to {to}: {error}")) {
                    let (near, far) = match step {
                        PathStep::Waypoint(point) => (point, point),
                        PathStep::AnimationLink {
                            start_point,
                            end_point,
                            ..
                        } => (start_point, end_point),
                    };
                    self.walk(&solids, feet, near);
                    // A ladder is climbed, and the main suite checks that way.
                    if (near.y - far.y).abs() < 1.0 {
                        self.walk(&solids, near, far);
                    }
                    feet = far;
                }
                assert!(feet.distance(end) < 0.01, "{from} to {to}");
            }
        }
        counts
    }

    /// Compares a perfect maze, and then the same with the way to its exit walled up halfway.
    fn compare_whole_and_cut(mut self) {
        assert_eq!(self.compare(&|_| [true; 2])[0], 0);
        let route = self.maze.route_to_exit(self.maze.entrance()).unwrap();
        let mut steps = route.cells()[route.steps() / 2..].array_windows();
        assert!(steps.any(|&[a, b]| self.maze.close(a, a.side_towards(b).unwrap()).is_ok()));
        assert!(!self.compare(&|_| [true; 2]).contains(&0));
    }
}

fn maze(config: &MazeConfig) -> Level {
    Level::new("maze", config.generate().unwrap(), None)
}

fn dungeon(config: DungeonConfig, seed: u64) -> Level {
    let (maze, dungeon) = config.with_seed(seed).generate().unwrap();
    Level::new("dungeon", maze, Some(dungeon))
}

#[test]
fn paths_in_plain_mazes_are_ours() {
    for seed in 0..3 {
        let config = MazeConfig::new(20, 20).with_seed(seed);
        maze(&config).compare_whole_and_cut();
        let open = config.with_loops(0.6).with_sparseness(0.1);
        maze(&open).compare(&|_| [true; 2]);
    }
}

#[test]
fn paths_up_ladders_are_ours() {
    for seed in 0..3 {
        let config = MazeConfig::new(18, 8).with_floors(3).with_seed(seed);
        maze(&config).compare_whole_and_cut();
    }
}

#[test]
fn paths_up_stairs_are_ours() {
    for seed in 0..3 {
        let config = MazeConfig::new(18, 8).with_floors(3).with_stairs(true);
        maze(&config.with_seed(seed)).compare_whole_and_cut();
    }
}

#[test]
fn paths_through_locked_doors_are_ours_with_each_count_of_keys() {
    for seed in 0..3 {
        let level = dungeon(
            DungeonConfig::new(24, 24).with_floors(2).with_locks(3),
            seed,
        );
        assert!(!level.maze.stairs().is_empty());
        let barred = [0, 1, 2, 3]
            .map(|keys| level.compare(&|door| [door.lock.is_none_or(|lock| lock.0 < keys); 2])[0]);
        assert!(barred[0] > 0 && barred[3] == 0, "{barred:?}");
    }
}

#[test]
fn paths_are_ours_when_gates_are_barred_by_kind_and_side() {
    let mut counts = [0; 2];
    for level in levels::all() {
        println!("{}", level.name);
        level.compare(&|_| [true; 2]);
        let [none, some] = level.compare(&|door| match door.kind {
            DoorKind::Plain => [true, door.lock.is_none()],
            DoorKind::Shortcut => [true, false],
            _ => [false; 2],
        });
        counts = [counts[0] + none, counts[1] + some];
    }
    assert!(!counts.contains(&0));
}

/// Where a link's line ends on a polygon's diagonal, landmass may panic as it joins the chunks.
#[test]
fn chunks_are_joined_and_each_link_leads_across() {
    let measures = levels::all().into_iter().map(|it| (it.layout, it.radius));
    for (layout, radius) in measures.filter(|&(_, radius)| radius <= 0.6) {
        for seed in 141..145 {
            let keep = DungeonConfig::new(36, 36).with_style(DungeonStyle::Keep);
            let ruin = levels::ruin(MazeSize::new(20, 20, 2), seed);
            for mut level in [dungeon(keep, seed), ruin] {
                (level.layout, level.radius) = (layout, radius);
                let archipelago = level.archipelago(level.chunks(), &|_| [true; 2]);
                let reach = &archipelago.archipelago_options.point_sample_distance;
                for link in level.mesh().links {
                    let ends = [link.from, link.to]
                        .map(|[a, b]| archipelago.sample_point(a.midpoint(b), reach).unwrap());
                    for [a, b] in [[&ends[0], &ends[1]], [&ends[1], &ends[0]]] {
                        let path = archipelago.find_path(
                            a,
                            b,
                            &HashMap::new(),
                            PermittedAnimationLinks::All,
                        );
                        assert!(path.is_ok(), "seed {seed}, radius {radius}: {link:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn an_agent_steers_from_the_entrance_to_the_exit() {
    let ladders = MazeConfig::new(6, 6).with_floors(2).with_seed(1);
    for level in [
        dungeon(DungeonConfig::new(20, 20).with_floors(2), 1),
        maze(&ladders),
    ] {
        let mut archipelago = level.archipelago(level.chunks(), &|_| [true; 2]);
        let (solids, ends) = (
            level.solids_without(|_| true),
            [level.maze.entrance(), level.maze.exits()[0]],
        );
        let [start, end] = ends.map(|cell| level.place(cell, &mut Dice(1)));
        let mut agent = Agent::create(start, Vec3::ZERO, level.radius, 3.0, 3.0);
        agent.current_target = Some(end);
        let id = archipelago.add_agent(agent);
        let arrives = (0..40_000).any(|_| {
            archipelago.update(0.02);
            let agent = archipelago.get_agent_mut(id).unwrap();
            agent.velocity = *agent.get_desired_velocity();
            let next = match agent.reached_animation_link() {
                Some(link) => link.end_point,
                None => agent
                    .position
                    .with_xz((agent.position + agent.velocity * 0.02).xz()),
            };
            let ground = solids.ground(next + Vec3::Y * 0.2);
            agent.position = next.with_y(ground.unwrap_or_else(|| panic!("it falls at {next}")));
            // Its steering strays a little from the mesh, but not as far as a wall.
            assert!(
                solids.is_clear(agent.position + Vec3::Y, level.radius / 2.0),
                "at {next}"
            );
            agent.state() == AgentState::ReachedTarget
        });
        let agent = archipelago.get_agent(id).unwrap();
        assert!(arrives, "{:?} at {}", agent.state(), agent.position);
    }
}
