//! Patrol routes, judged by the physics engine's rays.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_maze::prelude::*;

use super::{
    game::{Engine, Game},
    zones::tree,
};

const GUARD: Chaser = Chaser::new(0.35);

/// A point in every half metre of a closed route.
fn along(route: &[Vec3]) -> Vec<Vec3> {
    let legs = route.iter().zip(route.iter().cycle().skip(1));
    let points = |(from, to): (&Vec3, &Vec3)| {
        let count = (2.0 * from.distance(*to)).ceil().max(1.0);
        Vec::from_iter((0..count as u32).map(|it| from.lerp(*to, it as f32 / count)))
    };
    legs.flat_map(points).collect()
}

#[track_caller]
fn assert_walkable(game: &mut Game, route: &[Vec3]) {
    let legs = route
        .iter()
        .zip(route.iter().cycle().skip(1))
        .filter(|it| it.0.distance(*it.1) > 0.01);
    let lines = Vec::from_iter(legs.map(|(&from, &to)| [from, to].map(|it| it + Vec3::Y * 0.55)));
    let blocked = game
        .blocked(lines.clone())
        .into_iter()
        .zip(lines)
        .find(|it| it.0);
    assert_eq!(blocked, None);
}

fn open_plain_doors(game: &mut Game, maze: Entity) {
    for door in game.get::<Dungeon>(maze).doors().to_vec() {
        if door.kind == DoorKind::Plain && door.lock.is_none() {
            game.send(maze, DungeonAction::OpenDoor(door.id));
        }
    }
    game.frames(4);
}

#[test]
fn a_patrol_goes_round_a_room_or_through_a_zone_and_stays_in_it() {
    for seed in 0..4 {
        let mut game = Game::new(Engine::Rapier);
        let maze = game.build(tree(
            DungeonConfig::keep(30, 30).with_secrets(0).with_seed(seed),
        ));
        let dungeon = game.get::<Dungeon>(maze).clone();
        let ask = |game: &mut Game, patrol| {
            game.view(maze, move |it| {
                it.patrol(it.start().translation, patrol, GUARD.with_range(200))
            })
        };
        let routes = [0, 1, 2, 3].map(|it| ask(&mut game, Patrol::Zone(ZoneId(it))));
        open_plain_doors(&mut game, maze);
        let cells = |route: &[Vec3]| {
            Vec::from_iter(
                along(route)
                    .into_iter()
                    .map(|it| MazeLayout::default().cell_at(it.with_y(1.0))),
            )
        };
        assert_eq!(routes[3], None, "the lair is locked");
        for (route, zone) in routes.iter().flatten().zip(0..) {
            assert_walkable(&mut game, route);
            assert!(
                cells(route)
                    .iter()
                    .all(|&it| dungeon.zone_at(it) == Some(ZoneId(zone)))
            );
            let rooms = BTreeSet::from_iter(
                cells(route)
                    .iter()
                    .filter_map(|&it| Some(dungeon.room_at(it)?.id)),
            );
            assert_eq!(rooms.len(), [2, 3, 2][zone as usize]);
        }
        for room in &dungeon.rooms()[..7] {
            let route = ask(&mut game, Patrol::Room(room.id)).unwrap();
            assert_walkable(&mut game, &route);
            let visited = BTreeSet::from_iter(cells(&route));
            assert!(
                visited.iter().all(|&it| room.contains(it))
                    && 4 * visited.len() >= room.cells().count(),
                "{room:?}: {route:?}"
            );
        }
        assert_eq!(ask(&mut game, Patrol::Room(RoomId(99))), None);
    }
}

#[test]
fn a_loop_never_turns_back_and_a_perfect_maze_has_none() {
    let hexagons = TilingConfig::default()
        .with_tiling(Tiling::Hex)
        .with_size(MazeSize::new(8, 8, 1));
    let levels: [(bevy_maze::level::LevelConfig, bool); 5] = [
        (MazeConfig::new(9, 9).into(), false),
        (MazeConfig::new(9, 9).with_loops(0.1).into(), true),
        (hexagons.clone().into(), false),
        (hexagons.with_loops(0.1).into(), true),
        (
            DungeonConfig::new(20, 20)
                .with_locks(0)
                .with_loops(1.0)
                .into(),
            true,
        ),
    ];
    for (config, has_loop) in levels {
        let mut game = Game::new(Engine::Rapier);
        game.insert_resource(MazeGenerator::new(config.with_seed(1)));
        game.update();
        let maze = game.world().resource::<MazeGenerator>().entity().unwrap();
        game.settle(maze);
        let route = game.view(maze, |it| {
            it.patrol(it.start().translation, Patrol::Loop, GUARD)
        });
        assert_eq!(route.is_some(), has_loop);
        if game.world().get::<Dungeon>(maze).is_some() {
            open_plain_doors(&mut game, maze);
        }
        if let Some(route) = route {
            assert_walkable(&mut game, &route);
            let points = along(&route);
            let mut cells = game.view(maze, move |view| {
                Vec::from_iter(points.iter().map(|&it| view.cell_at(it + Vec3::Y).unwrap()))
            });
            cells.dedup();
            let distinct = BTreeSet::from_iter(&cells).len();
            assert!(distinct >= 8 && cells.len() <= distinct + 1, "{cells:?}");
        }
    }
}
