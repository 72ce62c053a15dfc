use std::collections::BTreeSet;

use bevy_maze_core::{
    dungeon::{Dungeon, DungeonConfig, RoomKind, RoomTemplate, SpawnPoint, SpawnRule, SpawnRules},
    generate::MazeConfig,
    grid::{Cell, Direction, Maze, Passages},
};

use super::{checked, checker::Graph, would_fit};

fn level(seed: u64) -> (Maze, Dungeon) {
    let altar = RoomTemplate::new("#####\nD...#\n#..a#\n#####").with_spot('a', "altar");
    let config = DungeonConfig::new(28, 28)
        .with_floors(2)
        .with_dead_ends(0.5)
        .with_room_kind(RoomKind::new("lair").with_count(4))
        .with_room_kind(RoomKind::new("chapel").with_template(altar));
    checked(&config.with_seed(seed))
}

/// The points of one rule, without the dungeon's spots.
fn place(rule: SpawnRule, maze: &Maze, dungeon: Option<&Dungeon>) -> Vec<SpawnPoint> {
    let mut points = SpawnRules::from(rule).place(maze, dungeon).unwrap();
    let spots: Vec<_> = points
        .drain(..dungeon.map_or(0, |dungeon| dungeon.spots().len()))
        .collect();
    assert_eq!(spots, dungeon.map_or(&[][..], Dungeon::spots));
    points
}

/// As many points as the error for too many says would fit.
fn fill(rule: impl Fn(u32) -> SpawnRule, maze: &Maze, dungeon: Option<&Dungeon>) -> BTreeSet<Cell> {
    let fit = would_fit(
        &SpawnRules::from(rule(u32::MAX))
            .place(maze, dungeon)
            .unwrap_err(),
    );
    let cells: BTreeSet<_> = place(rule(fit), maze, dungeon)
        .iter()
        .map(|point| point.cell)
        .collect();
    assert_eq!(cells.len(), fit as usize);
    cells
}

#[test]
fn points_keep_off_doorways_stairs_keys_spots_and_ends() {
    let (maze, dungeon) = level(1);
    let mut free: BTreeSet<_> = maze
        .size()
        .cells()
        .filter(|&cell| !maze.is_solid(cell))
        .collect();
    let flight = maze.stairs()[0];
    let mut taken = vec![
        maze.entrance(),
        maze.exits()[0],
        flight.approach(),
        flight.landing(),
    ];
    taken.extend(dungeon.doors().iter().flat_map(|door| door.between));
    taken.extend(dungeon.keys().iter().map(|key| key.cell));
    taken.push(dungeon.spots()[0].cell);
    free.retain(|&cell| !taken.contains(&cell) && maze.stairs_at(cell).is_none());

    let filled = |place: fn(SpawnRule) -> SpawnRule| {
        fill(
            |count| place(SpawnRule::new("dust", count)),
            &maze,
            Some(&dungeon),
        )
    };
    let those =
        |keep: &dyn Fn(Cell) -> bool| free.iter().copied().filter(|&cell| keep(cell)).collect();
    let room = |cell| dungeon.room_at(cell);
    assert_eq!(filled(|rule| rule), free);
    assert_eq!(
        filled(SpawnRule::in_rooms),
        those(&|cell| room(cell).is_some())
    );
    assert_eq!(
        filled(SpawnRule::in_corridors),
        those(&|cell| room(cell).is_none())
    );
    assert_eq!(
        filled(SpawnRule::in_dead_ends),
        those(&|cell| maze.open_sides(cell).len() == 1)
    );
    assert_eq!(
        filled(|rule| rule.in_rooms_of("lair")),
        those(&|cell| room(cell).is_some_and(|room| room.kind == "lair"))
    );
    assert_eq!(
        filled(|rule| rule.in_rooms().with_depth(0.25..=0.5)),
        those(&|cell| room(cell).is_some_and(|room| (0.25..=0.5).contains(&room.depth)))
    );
}

#[test]
fn each_room_of_a_kind_gets_the_whole_count() {
    for seed in 0..10 {
        let (maze, dungeon) = level(seed);
        let rule = SpawnRule::new("orc", 2)
            .in_each_room_of("lair")
            .with_depth(0.3..=1.0);
        let points = place(rule, &maze, Some(&dungeon));
        for room in dungeon.rooms() {
            let inside = points.iter().filter(|point| room.contains(point.cell));
            assert!(inside.clone().all(|point| point.room == Some(room.id)));
            assert_eq!(
                inside.count(),
                if room.kind == "lair" && room.depth >= 0.3 {
                    2
                } else {
                    0
                }
            );
        }
    }
}

#[test]
fn a_corridor_is_as_deep_as_the_room_before_it() {
    let (maze, dungeon) = checked(&DungeonConfig::new(32, 32).with_loops(0.0).with_seed(2));
    let graph = Graph::new(&maze);
    let steps = graph.steps(maze.entrance());
    let rule = |count| {
        SpawnRule::new("rat", count)
            .in_corridors()
            .with_depth(0.3..=0.6)
    };
    let cells = fill(rule, &maze, Some(&dungeon));
    assert!(cells.len() > 5);
    for mut cell in cells {
        while dungeon.room_at(cell).is_none() {
            let next = maze.open_sides(cell).iter().map(|side| cell.neighbor(side));
            cell = next.min_by_key(|&next| steps[graph.number(next)]).unwrap();
        }
        assert!((0.3..=0.6).contains(&dungeon.room_at(cell).unwrap().depth));
    }
}

#[test]
fn distances_are_kept_in_steps_across_the_rules_of_a_tag() {
    for seed in 0..10 {
        let (maze, dungeon) = level(seed);
        let rule = |count| {
            SpawnRule::new("orc", count)
                .with_start_distance(25)
                .with_spacing(9)
        };
        let rules = SpawnRules::from(rule(6).in_rooms()).with(rule(6));
        let points = rules.place(&maze, Some(&dungeon)).unwrap().split_off(1);
        assert_eq!(points.len(), 12);
        let graph = Graph::new(&maze);
        for (nth, point) in points.iter().enumerate() {
            let steps = graph.steps(point.cell);
            assert!(steps[graph.number(maze.entrance())] >= Some(25));
            assert!(
                points[..nth]
                    .iter()
                    .all(|other| steps[graph.number(other.cell)] >= Some(9))
            );
        }
    }
}

#[test]
fn adding_a_tag_moves_no_point_of_another() {
    let (maze, dungeon) = level(3);
    let [chests, coins] = ["chest", "coin"].map(|tag| SpawnRule::new(tag, 40).with_spacing(3));
    let alone = place(chests.clone(), &maze, Some(&dungeon));
    for rules in [
        SpawnRules::from(coins.clone()).with(chests.clone()),
        SpawnRules::from(chests).with(coins),
    ] {
        let points = rules.place(&maze, Some(&dungeon)).unwrap();
        let tagged = |tag: &str| {
            points
                .iter()
                .filter(|point| point.tag == tag)
                .cloned()
                .collect::<Vec<_>>()
        };
        assert_eq!(tagged("chest"), alone);
        assert_ne!(tagged("coin")[0].cell, alone[0].cell);
    }
}

#[test]
fn rules_work_on_a_plain_maze() {
    let maze = MazeConfig::new(15, 15)
        .with_floors(2)
        .with_seed(7)
        .generate()
        .unwrap();
    let coins = place(SpawnRule::new("coin", 10).in_dead_ends(), &maze, None);
    assert_eq!(coins.len(), 10);
    assert!(
        coins
            .iter()
            .all(|coin| maze.open_sides(coin.cell).len() == 1 && coin.room.is_none())
    );

    let graph = Graph::new(&maze);
    let steps = graph.steps(maze.entrance());
    let farthest = steps.iter().flatten().max().unwrap();
    let deep = maze.size().cells().filter(|&cell| {
        let ladder = maze.open_sides(cell).iter().any(Direction::is_vertical);
        2 * steps[graph.number(cell)].unwrap() >= *farthest && !ladder && cell != maze.exits()[0]
    });
    assert_eq!(
        fill(
            |count| SpawnRule::new("gem", count).with_depth(0.5..=1.0),
            &maze,
            None
        ),
        deep.collect()
    );
}

#[test]
fn a_rule_that_cannot_be_met_is_named() {
    let (maze, dungeon) = level(4);
    let orcs = || SpawnRule::new("orc", 2);
    for (rule, dungeon, message) in [
        (
            orcs().in_rooms_of("liar"),
            Some(&dungeon),
            r#"one of ["chapel", "goal", "lair", "room", "start"]"#,
        ),
        (
            orcs().in_each_room_of("lair"),
            None,
            "this maze has no rooms",
        ),
        (
            orcs().with_depth(0.0..=f32::NAN),
            None,
            "the depth of \"orc\"",
        ),
        (
            orcs().with_spacing(u32::MAX),
            None,
            "the count of \"orc\" is 2, but must be at most 1",
        ),
        (orcs().with_start_distance(u32::MAX), None, "at most 0"),
        (orcs(), Some(&level(5).1), "but must be"),
    ] {
        let error = SpawnRules::from(rule)
            .place(&maze, dungeon)
            .expect_err(message);
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn rules_are_a_short_list_in_ron() {
    let text = r#"[(tag: "coin", count: 10, place: dead_ends),
        (tag: "orc", count: 2, place: each_room_of("lair"), depth: (0.5, 1.0), start_distance: 8, spacing: 2)]"#;
    let orcs = SpawnRule::new("orc", 2)
        .in_each_room_of("lair")
        .with_depth(0.5..=1.0);
    let built = SpawnRules::from(SpawnRule::new("coin", 10).in_dead_ends())
        .with(orcs.with_start_distance(8).with_spacing(2));
    assert_eq!(ron::from_str::<SpawnRules>(text).unwrap(), built);
    assert_eq!(
        ron::from_str::<SpawnRules>(&ron::to_string(&built).unwrap()).unwrap(),
        built
    );
}
