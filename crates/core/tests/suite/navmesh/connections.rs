use std::collections::{BTreeMap, BTreeSet, HashMap};

use bevy_math::Vec3;
use bevy_maze_core::{
    dungeon::DoorId,
    grid::{Cell, Direction, Passages},
    navmesh::{Crossing, NavLink, NavMesh},
};

use super::{
    Finder, edges, furnished,
    levels::{self, Level},
    solids::ROUNDING,
};
use crate::dice::Dice;

/// For each node, the least of those that it is joined to.
fn groups(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut neighbors = vec![Vec::new(); count];
    for [a, b] in pairs {
        neighbors[a].push(b);
        neighbors[b].push(a);
    }
    let mut groups = vec![usize::MAX; count];
    for first in 0..count {
        let mut stack = vec![first];
        while let Some(node) = stack.pop() {
            if groups[node] == usize::MAX {
                groups[node] = first;
                stack.extend(&neighbors[node]);
            }
        }
    }
    groups
}

/// Each cell that can be walked in, landings too, with a polygon that lies in it or under it.
fn polygons_of_cells(level: &Level, finder: &Finder) -> BTreeMap<Cell, usize> {
    let (Level { maze, layout, .. }, solids) = (level, level.solids());
    let landings = maze.gaps().map(|(cell, side)| cell.neighbor(side));
    let cells = maze.size().cells().filter(|&cell| !maze.is_solid(cell));
    let aside = (layout.cell_size - layout.wall_thickness) / 2.0 - level.radius - 0.01;
    let polygon = |cell: Cell| {
        let middle = layout.cell_center(cell);
        let Some(flight) = maze.stairs_at(cell) else {
            // A hatch is never in the north-east.
            return finder.at(middle + Vec3::new(aside, 0.0, -aside));
        };
        let over = |share| middle.with_y((flight.foot.floor as f32 + share) * layout.floor_height);
        let ground = solids.ground(over(0.99)).or(solids.ground(over(0.5)))?;
        finder.at(middle.with_y(ground))
    };
    let found = |cell| {
        (
            cell,
            polygon(cell).unwrap_or_else(|| panic!("{}: {cell}", level.name)),
        )
    };
    cells.chain(landings).map(found).collect()
}

fn shared_edges(mesh: &NavMesh) -> Vec<[usize; 2]> {
    let numbered = mesh.polygons.iter().enumerate();
    let owners: HashMap<_, _> = numbered
        .flat_map(|(index, polygon)| edges(polygon).map(move |edge| (edge, index)))
        .collect();
    let pair = |(&(a, b), &owner)| Some([owner, *owners.get(&(b, a))?]);
    owners.iter().filter_map(pair).collect()
}

#[test]
fn the_mesh_is_connected_as_the_cells_are_whichever_doors_and_ladders_are_barred() {
    for level in levels::all() {
        let (mesh, maze, mut dice) = (level.mesh(), &level.maze, Dice(1));
        let (finder, shared) = (Finder::new(&mesh), shared_edges(&mesh));
        let polygons = polygons_of_cells(&level, &finder);
        let numbers: BTreeMap<Cell, usize> = polygons.keys().copied().zip(0..).collect();
        let doors = level.dungeon.as_ref().map_or(&[][..], |it| it.doors());

        // Every way, with the two cells that it joins. A link's are not taken from its lines.
        let ways: Vec<[Cell; 2]> = (maze.size().cells())
            .flat_map(|cell| {
                (maze.open_sides(cell).iter()).map(move |side| [cell, cell.neighbor(side)])
            })
            .collect();
        let links: Vec<_> = (mesh.links.iter())
            .map(|link| {
                let cells = match link.crossing {
                    Crossing::Door(id) => doors[id.0 as usize].between,
                    Crossing::Ladder(it) => [it.cell, it.cell.neighbor(Direction::Up)],
                    _ => unreachable!(),
                };
                (
                    cells,
                    [link.from[0], link.to[0]].map(|at| finder.at(at).unwrap()),
                )
            })
            .collect();

        // None, all, each of the first few alone, and shares of them at random.
        let mut sets = vec![vec![false; links.len()], vec![true; links.len()]];
        sets.extend(
            (0..links.len().min(6)).map(|one| (0..links.len()).map(|at| at == one).collect()),
        );
        sets.extend((1..10).map(|share| links.iter().map(|_| dice.below(10) < share).collect()));
        sets.dedup();
        for is_barred in sets {
            let with = |barred| {
                links
                    .iter()
                    .zip(&is_barred)
                    .filter(move |it| *it.1 == barred)
            };
            let barred: BTreeSet<_> = with(true)
                .flat_map(|(&([a, b], _), _)| [[a, b], [b, a]])
                .collect();
            let open = ways.iter().filter(|way| !barred.contains(*way));
            let of_cells = groups(
                numbers.len(),
                open.map(|way| way.map(|cell| numbers[&cell])),
            );
            let joined = with(false).map(|(&(_, polygons), _)| polygons);
            let of_polygons = groups(mesh.polygons.len(), joined.chain(shared.iter().copied()));

            let pairs = polygons
                .values()
                .map(|&it| of_polygons[it])
                .zip(of_cells.iter());
            let matched = pairs.collect::<BTreeSet<_>>().len();
            let counts = [&of_cells, &of_polygons].map(|all| BTreeSet::from_iter(all).len());
            assert_eq!(counts, [matched; 2], "{}", level.name);
        }
    }
}

#[test]
fn the_mesh_of_a_furnished_level_joins_every_door_key_and_lever_to_the_exit() {
    for level in furnished() {
        let Level {
            maze, layout, name, ..
        } = &level;
        let (mesh, dungeon) = (level.mesh(), level.dungeon.as_ref().unwrap());
        let finder = Finder::new(&mesh);
        let ends = |it: &NavLink| [it.from[0], it.to[0]].map(|at| finder.at(at).unwrap());
        let links = Vec::from_iter(mesh.links.iter().map(ends));
        let joined = links.iter().copied().chain(shared_edges(&mesh));
        let groups = groups(mesh.polygons.len(), joined);
        let main = groups[finder.at(layout.cell_center(maze.exits()[0])).unwrap()];
        assert!(links.iter().all(|it| groups[it[0]] == main), "{name}");
        let keys = dungeon.keys().iter().map(|it| it.cell);
        let levers = dungeon.levers().iter().map(|it| it.cell);
        for cell in keys.chain(levers).chain([maze.entrance()]) {
            let offsets =
                (0..81).map(|at| Vec3::new((at % 9 - 4) as f32, 0.0, (at / 9 - 4) as f32));
            let points = offsets.map(|it| layout.cell_center(cell) + it * layout.cell_size / 9.0);
            let mut polygons = points.filter_map(|it| finder.at(it));
            assert!(polygons.any(|it| groups[it] == main), "{name}: {cell}");
        }
    }
}

#[test]
fn each_door_and_ladder_has_one_link_that_a_body_can_follow() {
    for level in levels::all().into_iter().chain(furnished()) {
        let Level {
            maze,
            layout,
            name,
            radius,
            ..
        } = &level;
        let (mesh, doors) = (
            level.mesh(),
            level.dungeon.as_ref().map_or(&[][..], |it| it.doors()),
        );
        let solids = level.solids_without(|_| true);
        let (finder, mut linked, mut ladders) = (Finder::new(&mesh), Vec::new(), Vec::new());
        for link in &mesh.links {
            let (cells, rise) = match link.crossing {
                Crossing::Door(id) => {
                    linked.push(id);
                    (doors[id.0 as usize].between, Vec3::ZERO)
                }
                Crossing::Ladder(it) => {
                    ladders.push(it.cell);
                    ([it.cell, it.cell.neighbor(Direction::Up)], it.top - it.foot)
                }
                _ => unreachable!(),
            };
            for along in [0.0, 0.5, 1.0] {
                let ends = [link.from, link.to].map(|[a, b]| a.lerp(b, along));
                assert_eq!(ends.map(|at| layout.cell_at(at)), cells, "{name}");
                assert!(
                    ends.iter().all(|&at| finder.at(at).is_some()),
                    "{name}: {link:?}"
                );
                let [from, to] = ends;
                for share in [0.25, 0.5, 0.75, 1.0] {
                    for feet in [from + rise * share, to.lerp(from + rise, share)] {
                        let clearance = solids.clearance(feet, *radius, layout.body_height);
                        assert!(clearance >= radius - ROUNDING, "{name}: {link:?} at {feet}");
                    }
                }
            }
        }
        linked.sort();
        let passable = doors
            .iter()
            .filter(|door| maze.is_open(door.between[0], door.facing()));
        assert_eq!(
            linked,
            passable.map(|door| door.id).collect::<Vec<DoorId>>(),
            "{name}"
        );
        ladders.sort();
        let climbs =
            |&cell: &Cell| maze.is_open(cell, Direction::Up) && maze.stairs_at(cell).is_none();
        assert_eq!(
            ladders,
            maze.size().cells().filter(climbs).collect::<Vec<_>>(),
            "{name}"
        );
    }
}
