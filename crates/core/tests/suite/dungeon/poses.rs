//! Spawn points with a pose, that keep clear of others, or that take what room there is.

use std::collections::BTreeSet;

use bevy_math::Vec3;
use bevy_maze_core::{
    dungeon::{
        DoorId, DoorKind, Dungeon, DungeonConfig, SpawnPoint, SpawnPose, SpawnRule, SpawnRules,
    },
    geometry::{MazeLayout, Role},
    grid::{Cell, Direction, Direction::*, Maze, MazeSize, Stairs},
};

use super::{checked, checker::Graph};

fn at(col: i32, row: i32) -> Cell {
    Cell::new(col, row, 0)
}

/// An L with a pillar, a lever, a secret door and a window, beside a hall with a flight along it.
///
/// ```text
///     0 1 2 3 4 5 6 7 8 9
///  0  S a a a a w h h h h
///  1  a a a a a h h h h h      w: a window to its west
///  2  a # a a a D h h h h      D: a lever's door to its west
///  3  a a a # # h h h h h
///  4  L a a # # h h h h G
///  5  # s # # # # > > # #      s: a secret door to its north
/// ```
fn by_hand() -> (Maze, Dungeon) {
    let cells = MazeSize::new(5, 5, 1).cells();
    let builder = Dungeon::builder()
        .with_shaped_room("ell", cells.filter(|cell| cell.col < 3 || cell.row < 3))
        .with_room("hall", at(5, 0), at(9, 4))
        .with_gate(at(4, 2), East, DoorKind::Lever)
        .with_gate(at(4, 0), East, DoorKind::Window)
        .with_gate(at(1, 4), South, DoorKind::Secret)
        .with_lever(at(0, 4), DoorId(0));
    let mut maze = Maze::new(MazeSize::new(10, 6, 2)).unwrap();
    builder.carve(&mut maze).unwrap();
    maze.fill(at(1, 2)).unwrap();
    maze.add_stairs(Stairs::new(at(6, 5), East, 2)).unwrap();
    maze.set_exits([at(9, 4)]).unwrap();
    let dungeon = builder.build(&maze).unwrap();
    (maze, dungeon)
}

fn place(rules: impl Into<SpawnRules>, (maze, dungeon): &(Maze, Dungeon)) -> Vec<SpawnPoint> {
    rules.into().place(maze, Some(dungeon)).unwrap()
}

/// Every place that a rule can use: each tag draws by its own name.
fn all_places(
    rule: impl Fn(SpawnRule) -> SpawnRule,
    level: &(Maze, Dungeon),
) -> BTreeSet<(Cell, String)> {
    let rules = (0..60).map(|tag| rule(SpawnRule::up_to(tag.to_string(), u32::MAX)));
    let points = place(rules.fold(SpawnRules::default(), SpawnRules::with), level);
    let posed = |point: SpawnPoint| (point.cell, format!("{:?}", point.pose.unwrap()));
    points.into_iter().map(posed).collect()
}

fn walls(sides: &[(Direction, &[(i32, i32)])]) -> BTreeSet<(Cell, String)> {
    let on = |side, &(col, row)| (at(col, row), format!("{:?}", SpawnPose::Wall(side)));
    (sides.iter())
        .flat_map(|&(side, cells)| cells.iter().map(move |cell| on(side, cell)))
        .collect()
}

#[test]
fn walls_are_those_of_the_outline_and_pillars_with_no_gate_lever_or_stairs() {
    let level = by_hand();
    assert_eq!(
        all_places(|rule| rule.on_walls().in_rooms_of("ell"), &level),
        walls(&[
            (North, &[(1, 0), (2, 0), (3, 0), (1, 3)]),
            (East, &[(4, 1), (0, 2), (2, 3), (2, 4)]),
            (South, &[(1, 1), (3, 2), (2, 4)]),
            (West, &[(0, 1), (0, 2), (0, 3), (2, 2)]),
        ])
    );
    let hall = all_places(|rule| rule.on_walls().in_rooms_of("hall"), &level);
    let south = hall.into_iter().filter(|(_, pose)| pose.contains("South"));
    assert_eq!(
        south.collect::<BTreeSet<_>>(),
        walls(&[(South, &[(5, 4), (8, 4)])])
    );
}

#[test]
fn corners_are_where_two_walls_meet() {
    let corner = |cell, a, b| (cell, format!("{:?}", SpawnPose::Corner(a, b)));
    assert_eq!(
        all_places(SpawnRule::at_corners, &by_hand()),
        BTreeSet::from([
            corner(at(2, 4), East, South),
            corner(at(5, 4), South, West),
            corner(at(9, 0), North, East),
        ])
    );
}

#[test]
fn a_door_is_flanked_and_a_secret_or_window_is_not() {
    assert_eq!(
        all_places(SpawnRule::beside_doors, &by_hand()),
        walls(&[(East, &[(4, 1)]), (West, &[(5, 1), (5, 3)])])
    );

    // A passage has no wall in line with the door.
    let builder = Dungeon::builder().with_door(at(2, 0), East);
    let mut maze = Maze::new(MazeSize::new(5, 1, 1)).unwrap();
    (0..4).for_each(|col| maze.open(at(col, 0), East).unwrap());
    let dungeon = builder.build(&maze).unwrap();
    assert_eq!(
        all_places(SpawnRule::beside_doors, &(maze, dungeon)),
        walls(&[(North, &[(1, 0)]), (South, &[(1, 0)])])
    );
}

#[test]
fn the_centre_is_the_free_place_nearest_the_middle_and_faces_the_way_in() {
    let layout = MazeLayout::default();
    let centers = |level| {
        let points = place(
            SpawnRule::up_to("statue", 9).in_each_room().at_center(),
            level,
        );
        let transforms = points.iter().map(|point| layout.spawn_transform(point));
        Vec::from_iter(transforms.map(|it| (it.translation, it.forward().round())))
    };
    // The L's middle is at column 1.75 and row 1.7, beside the pillar.
    let level = by_hand();
    assert_eq!(
        centers(&level),
        [
            (Vec3::new(7.5, 0.0, 6.0), Vec3::NEG_X),
            (Vec3::new(22.5, 0.0, 7.5), Vec3::NEG_X)
        ]
    );

    let builder = Dungeon::builder().with_room("hall", at(0, 0), at(3, 5));
    let mut maze = Maze::new(MazeSize::new(4, 6, 1)).unwrap();
    builder.carve(&mut maze).unwrap();
    maze.set_entrance(at(1, 5)).unwrap();
    let dungeon = builder.build(&maze).unwrap();
    let level = (maze, dungeon);
    assert_eq!(centers(&level), [(Vec3::new(6.0, 0.0, 9.0), Vec3::Z)]);
}

#[test]
fn a_posed_piece_has_a_wall_at_its_back_and_space_before_it() {
    let layout = MazeLayout::default()
        .with_cell_size(4.0)
        .with_wall_thickness(0.6);
    let level = checked(&DungeonConfig::new(14, 14).with_floors(2).with_seed(1));
    let rules = SpawnRules::from(SpawnRule::new("torch", 20).on_walls())
        .with(SpawnRule::new("web", 10).at_corners())
        .with(SpawnRule::new("sign", 4).beside_doors());
    let points = place(rules, &level);
    let pieces: Vec<_> = (layout.pieces(&level.0, Some(&level.1), &points).unwrap()).collect();
    let in_wall = |point: Vec3| {
        pieces.iter().any(|piece| match &piece.role {
            Role::Wall(wall) => {
                let from_middle = (point - piece.transform.translation).abs();
                from_middle.cmple(wall.size / 2.0).all()
            }
            _ => false,
        })
    };
    let mut seen = 0;
    for piece in &pieces {
        if let Role::SpawnPoint(point) = &piece.role {
            let ahead = |metres: f32| piece.transform * Vec3::new(0.0, 1.5, -metres);
            assert!(in_wall(ahead(-0.01)) && !in_wall(ahead(0.01)), "{point:?}");
            assert_eq!(layout.cell_at(ahead(1.7)), point.cell);
            assert_eq!(piece.transform, layout.spawn_transform(point));
            seen += 1;
        }
    }
    assert_eq!(seen, 34);
}

#[test]
fn up_to_takes_what_fits_in_each_room_where_the_exact_count_is_refused() {
    let mut refusals = 0;
    for seed in 0..40 {
        let level = DungeonConfig::new(16, 16)
            .with_seed(seed)
            .generate()
            .unwrap();
        let free = place(SpawnRule::up_to("dust", u32::MAX).in_rooms(), &level);
        let points = place(SpawnRule::up_to("torch", 3).in_each_room(), &level);
        for room in level.1.rooms() {
            let inside = |all: &[SpawnPoint]| all.iter().filter(|p| room.contains(p.cell)).count();
            assert_eq!(inside(&points), inside(&free).min(3));
        }
        let exactly = SpawnRules::from(SpawnRule::new("torch", 3).in_each_room());
        match exactly.place(&level.0, Some(&level.1)) {
            Ok(same) => assert_eq!(same, points),
            Err(_) => refusals += 1,
        }
    }
    assert!((1..40).contains(&refusals), "{refusals}");
}

#[test]
fn a_rule_keeps_clear_of_other_tags_and_no_farther() {
    let level = checked(&DungeonConfig::new(20, 20).with_seed(3));
    let graph = Graph::new(&level.0);
    let others = SpawnRules::from(SpawnRule::new("orc", 3)).with(SpawnRule::new("trap", 9));
    let dust = SpawnRule::up_to("dust", u32::MAX);
    let mut expected = BTreeSet::from_iter(place(dust.clone(), &level).iter().map(|p| p.cell));
    for point in place(others.clone(), &level) {
        let (steps, least) = (
            graph.steps(point.cell),
            if point.tag == "orc" { 6 } else { 1 },
        );
        expected.retain(|&cell| steps[graph.number(cell)] >= Some(least));
    }
    let rules = others.with(dust.clear_of("orc", 6).clear_of("trap", 1));
    let found = place(rules, &level).split_off(12);
    assert_eq!(BTreeSet::from_iter(found.iter().map(|p| p.cell)), expected);
}

#[test]
fn keeping_clear_of_what_is_not_placed_yet_is_refused() {
    let (maze, dungeon) = by_hand();
    for (tag, cause) in [
        ("orc", "come before"),
        ("ork", "earlier rule"),
        ("gem", "spacing"),
    ] {
        let rules = SpawnRules::from(SpawnRule::new("gem", 1).clear_of(tag, 2));
        let rules = rules.with(SpawnRule::new("orc", 1));
        let error = rules.place(&maze, Some(&dungeon)).unwrap_err().to_string();
        assert!(error.contains(tag) && error.contains(cause), "{error}");
    }
}

#[test]
fn rules_and_points_store_only_what_they_use() {
    let text = r#"(tag: "torch", count: 2, up_to: true, place: each_room, pose: beside_door, clear_of: [("orc", 3)])"#;
    let rule = SpawnRule::up_to("torch", 2)
        .in_each_room()
        .beside_doors()
        .clear_of("orc", 3);
    assert_eq!(ron::from_str(text), Ok(rule.clone()));
    let plain = SpawnRule::new("orc", 1);
    assert_eq!(
        ron::to_string(&plain).unwrap(),
        r#"(tag:"orc",count:1,place:anywhere,depth:(0.0,1.0),start_distance:0,spacing:0)"#
    );

    let rules = SpawnRules::from(plain).with(rule);
    let both = (rules.clone(), place(rules, &by_hand()));
    let bytes = postcard::to_allocvec(&both).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(both.clone()));
    let json = |point| serde_json::to_string(point).unwrap();
    assert!(!json(&both.1[0]).contains("pose") && json(&both.1[1]).contains(r#""pose":{"wall":"#));
    assert_eq!(
        serde_json::from_str::<SpawnPoint>(&json(&both.1[1])).unwrap(),
        both.1[1]
    );
}
