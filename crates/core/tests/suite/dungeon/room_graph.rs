//! The room graph, against a flood fill that reads only open sides and the dungeon's lists.

use std::collections::{BTreeMap, BTreeSet};

use bevy_maze_core::{
    dungeon::{
        Area, DoorKind, DoorwayKind, Dungeon, DungeonConfig, DungeonStyle, RoomId, RoomKind,
        RoomTemplate,
    },
    grid::{Cell, Direction, Maze, MazeSize, Passages, Stairs},
};

use super::gated::{self, at};
use crate::dice::Dice;

/// The cells that `starts` lead to, going on only from those that `passes` accepts.
fn flood(maze: &Maze, starts: Vec<Cell>, passes: impl Fn(&Cell) -> bool) -> BTreeSet<Cell> {
    let (mut seen, mut stack) = (BTreeSet::from_iter(starts.clone()), starts);
    while let Some(cell) = stack.pop() {
        for next in maze.open_sides(cell).iter().map(|side| cell.neighbor(side)) {
            if maze.size().contains(next) && seen.insert(next) && passes(&next) {
                stack.push(next);
            }
        }
    }
    seen
}

/// Checks every area, doorway and neighbour, and returns the kinds of the rooms' doorways.
fn judge(maze: &Maze, dungeon: &Dungeon) -> BTreeSet<String> {
    let graph = dungeon.room_graph(maze);
    let mut rooms = BTreeMap::new();
    for room in dungeon.rooms() {
        rooms.extend(room.cells().map(|cell| (cell, room.id)));
    }
    let mut doors = BTreeMap::new();
    for door in dungeon.doors() {
        let [a, b] = door.between;
        doors.extend([([a, b], door), ([b, a], door)]);
    }
    let is_outside = |cell: &Cell| !rooms.contains_key(cell);

    let mut areas = BTreeMap::from_iter(rooms.iter().map(|(&cell, &id)| (cell, Area::Room(id))));
    let mut corridors = 0;
    for cell in maze.size().cells() {
        let is_used = !maze.open_sides(cell).is_empty() || doors.keys().any(|it| it[0] == cell);
        if is_used && !areas.contains_key(&cell) {
            let cells = flood(maze, vec![cell], is_outside)
                .into_iter()
                .filter(is_outside);
            areas.extend(cells.map(|cell| (cell, Area::Corridor(corridors))));
            corridors += 1;
        }
        assert_eq!(graph.area_at(cell), areas.get(&cell).copied(), "{cell}");
    }
    assert_eq!(
        graph.areas().count(),
        dungeon.rooms().len() + corridors as usize
    );

    let mut expected = BTreeMap::<Area, Vec<_>>::new();
    for (&cell, &area) in &areas {
        for side in Direction::ALL {
            let next = cell.neighbor(side);
            let (door, to) = (doors.get(&[cell, next]), areas.get(&next).copied());
            if door.is_some() || maze.is_open(cell, side) && to != Some(area) {
                let doorway = (cell, side, door.map(|door| door.id), to);
                expected.entry(area).or_default().push(doorway);
            }
        }
    }
    let mut kinds = BTreeSet::new();
    for area in graph.areas() {
        let found = graph
            .doorways(area)
            .iter()
            .map(|it| (it.cell, it.side, it.door, it.to));
        assert_eq!(
            Vec::from_iter(found),
            expected.remove(&area).unwrap_or_default()
        );
        for doorway in graph.doorways(area) {
            let cells = [doorway.cell, doorway.cell.neighbor(doorway.side)];
            let kind = match doors.get(&cells) {
                Some(door) if door.kind == DoorKind::Window => DoorwayKind::Window,
                Some(_) => DoorwayKind::Door,
                None if !maze.size().contains(cells[1]) => DoorwayKind::Gap,
                None if cells.iter().any(|&it| maze.stairs_at(it).is_some()) => DoorwayKind::Stairs,
                None if cells[0].floor != cells[1].floor => DoorwayKind::Ladder,
                None => DoorwayKind::Archway,
            };
            assert_eq!(doorway.kind, kind, "{doorway:?}");
            kinds.extend(matches!(area, Area::Room(_)).then(|| format!("{kind:?}")));
        }
    }

    for room in dungeon.rooms() {
        let reached = flood(maze, room.cells().collect(), is_outside);
        let others = reached.iter().filter_map(|cell| rooms.get(cell).copied());
        let others = BTreeSet::from_iter(others.filter(|&other| other != room.id));
        assert_eq!(graph.neighbors(room.id), Vec::from_iter(others));
    }
    kinds
}

#[test]
fn the_room_graph_of_every_style_matches_a_flood_fill() {
    let vault = RoomTemplate::new("#####\n#...#\nD...#\n##D##").with_turning(true);
    let (mut dice, mut tall_rooms) = (Dice(5), 0);
    for seed in 0..300 {
        let styles = [
            DungeonStyle::Corridors,
            DungeonStyle::Keep,
            DungeonStyle::Caves,
        ];
        let config = DungeonConfig::new(dice.between(18, 30), dice.between(18, 30))
            .with_floors(dice.between(1, 3))
            .with_style(dice.pick(&styles))
            .with_room_kind(RoomKind::new("vault").with_template(vault.clone()));
        let (maze, dungeon) = config.with_seed(seed).generate().unwrap();
        judge(&maze, &dungeon);
        tall_rooms += dungeon
            .rooms()
            .iter()
            .filter(|room| room.height > 1)
            .count();
    }
    assert!(tall_rooms > 10, "{tall_rooms}");
}

#[test]
fn the_room_graph_tells_every_kind_of_doorway_apart() {
    let up = |col, row| Cell::new(col, row, 1);
    let builder = Dungeon::builder()
        .with_room("start", at(0, 0), at(1, 1))
        .with_room("hall", at(2, 0), at(3, 1))
        .with_room("loft", up(0, 0), up(1, 1))
        .with_room("goal", up(6, 0), up(7, 1))
        .with_door(at(2, 1), Direction::South)
        .with_door(at(2, 2), Direction::East)
        .with_gate(at(0, 1), Direction::South, DoorKind::Window);
    let mut maze = Maze::new(MazeSize::new(8, 3, 2)).unwrap();
    builder.carve(&mut maze).unwrap();
    for side in [Direction::North, Direction::East, Direction::Up] {
        maze.open(at(1, 0), side).unwrap();
    }
    maze.add_stairs(Stairs::new(at(4, 0), Direction::East, 2))
        .unwrap();
    let dungeon = builder.build_unproven(&maze).unwrap();
    assert_eq!(judge(&maze, &dungeon).len(), 6);
    let graph = dungeon.room_graph(&maze);
    assert_eq!(graph.neighbors(RoomId(0)), [RoomId(1), RoomId(2)]);
    assert_eq!(graph.neighbors(RoomId(1)), [RoomId(0), RoomId(3)]);

    let (maze, dungeon) = gated::level();
    judge(&maze, &dungeon);
}

#[test]
fn the_room_graph_survives_a_dungeon_that_does_not_fit() {
    let generate = |cols, floors| {
        let config = DungeonConfig::new(cols, 20)
            .with_floors(floors)
            .with_seed(1);
        config.with_style(DungeonStyle::Keep).generate().unwrap()
    };
    let (maze, (_, dungeon)) = (generate(16, 1).0, generate(40, 2));
    let mut stored = serde_json::to_value(&dungeon).unwrap();
    stored["rooms"][1]["max"] = serde_json::json!([i32::MAX, i32::MAX, 0]);
    stored["rooms"][2]["id"] = 9999.into();
    stored["doors"][0]["between"] = serde_json::json!([[0, 0, 0], [i32::MIN, 0, 0]]);
    for dungeon in [dungeon, serde_json::from_value(stored).unwrap()] {
        let graph = dungeon.room_graph(&maze);
        let doorways = graph.areas().flat_map(|area| graph.doorways(area));
        assert!(doorways.into_iter().all(|it| maze.size().contains(it.cell)));
        assert!(graph.neighbors(RoomId(9999)).is_empty());
        assert!(graph.doorways(Area::Corridor(9999)).is_empty());
        assert_eq!(graph.area_at(at(-1, 0)), None);
    }
}
