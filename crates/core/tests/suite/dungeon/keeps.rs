//! The keep and the caves.

use bevy_maze_core::{
    dungeon::{DoorKind, Dungeon, DungeonConfig, DungeonStats, DungeonStyle, RoomKind},
    generate::Mask,
    grid::{Cell, Direction, Maze, MazeSize, Passages},
};

use super::{
    checker::Graph,
    keep_checker::{Report, checked, judge},
};
use crate::dice::Dice;

const STYLES: [DungeonStyle; 2] = [DungeonStyle::Keep, DungeonStyle::Caves];
const SHARES: [f32; 4] = [0.0, 0.2, 0.5, 1.0];

pub(super) type Count = (
    &'static str,
    fn(DungeonConfig, u32) -> DungeonConfig,
    fn(&Report) -> u32,
);
pub(super) const COUNTS: [Count; 6] = [
    ("locks", DungeonConfig::with_locks, |report| report.locks),
    ("levers", DungeonConfig::with_levers, |report| report.levers),
    (
        "optional_locks",
        DungeonConfig::with_optional_locks,
        |report| report.optional_locks,
    ),
    ("secrets", DungeonConfig::with_secrets, |report| {
        report.secrets
    }),
    ("shortcuts", DungeonConfig::with_shortcuts, |report| {
        report.shortcuts
    }),
    ("windows", DungeonConfig::with_windows, |report| {
        report.windows
    }),
];

pub(super) fn keep(cols: u32, rows: u32, floors: u32) -> DungeonConfig {
    (DungeonConfig::new(cols, rows).with_floors(floors)).with_style(DungeonStyle::Keep)
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

/// `KEEP_LEVELS` sets another number.
#[test]
fn ten_thousand_levels_are_won_and_as_asked() {
    let levels = std::env::var("KEEP_LEVELS").map_or(10_000, |count| count.parse().unwrap());
    let mut dice = Dice(13);
    for seed in 0..levels {
        let widest = if seed % 50 == 0 { 56 } else { 26 };
        let size = MazeSize::new(
            dice.between(16, widest),
            dice.between(16, widest),
            dice.pick(&[1, 1, 2, 3]),
        );
        let stair_length = dice.between(1, 3);
        let mut config = (DungeonConfig::default().with_size(size).with_seed(seed))
            .with_style(dice.pick(&STYLES))
            .with_caves(dice.pick(&[0.0, 0.0, 0.3, 0.5]))
            .with_winding(dice.pick(&SHARES))
            .with_loops(dice.pick(&SHARES))
            .with_dead_ends(dice.pick(&SHARES))
            .with_stair_length(stair_length);
        let cells = size.cell_count() as u32;
        let rooms = (dice.between(0, 1) == 0).then(|| dice.between(cells / 40 + 3, cells / 28 + 3));
        if let Some(rooms) = rooms {
            config = config
                .with_rooms(rooms)
                .with_room_sizes(2..=dice.between(4, 6));
        }
        let most = rooms.unwrap_or(cells / 55) / 9;
        let asked = COUNTS.map(|_| (dice.between(0, 2) == 0).then(|| dice.between(0, most)));
        for ((_, set, _), count) in COUNTS.iter().zip(asked) {
            config = count.into_iter().fold(config, set);
        }
        let shrines = dice.between(0, most);
        config = config.with_room_kind(
            RoomKind::new("shrine")
                .with_count(shrines)
                .with_depth(0.4..=1.0),
        );

        let (maze, dungeon, report) = checked(&config);
        for ((name, _, found), count) in COUNTS.iter().zip(asked) {
            assert!(
                count.is_none_or(|count| count == found(&report)),
                "{name}: {report:?} {config:?}"
            );
        }
        assert!(
            rooms.is_none_or(|rooms| rooms as usize == dungeon.rooms().len()),
            "{config:?}"
        );
        assert!(
            maze.stairs()
                .iter()
                .all(|flight| flight.length == stair_length)
        );
        let named = dungeon.rooms().iter().filter(|room| room.kind == "shrine");
        assert!(named.clone().all(|room| room.depth >= 0.4), "{config:?}");
        assert_eq!(named.count(), shrines as usize, "{config:?}");
        let has_rooms = |floor| dungeon.rooms().iter().any(|room| room.min.floor == floor);
        assert!((0..size.floors as i32).all(has_rooms), "{config:?}");
    }
}

#[test]
fn the_checker_finds_each_fault() {
    let (maze, dungeon, _) = checked(&keep(40, 40, 1).with_seed(1));
    let mut faults = Vec::new();
    for cell in maze.size().cells().filter(|cell| cell.col < 39) {
        let next = cell.neighbor(Direction::East);
        if !maze.is_solid(cell) && !maze.is_solid(next) && !maze.is_open(cell, Direction::East) {
            let mut breached = maze.clone();
            breached.open(cell, Direction::East).unwrap();
            faults.extend(judge(&breached, &dungeon).err());
        }
    }
    // A plain door made a shortcut, with a hole in the wall beside it.
    for door in dungeon
        .doors()
        .iter()
        .filter(|door| door.facing() == Direction::East)
    {
        let mut breached = maze.clone();
        let _ = breached.open(door.between[0].neighbor(Direction::South), Direction::East);
        let mut level = serde_json::to_value(&dungeon).unwrap();
        level["doors"][door.id.0 as usize]["kind"] = "shortcut".into();
        if let Ok(changed) = serde_json::from_value(level) {
            faults.extend(judge(&breached, &changed).err());
        }
    }
    let lock = dungeon
        .doors()
        .iter()
        .find(|door| door.lock.is_some())
        .unwrap();
    let changed = |change: &dyn Fn(&mut serde_json::Value)| {
        let mut value = serde_json::to_value(&dungeon).unwrap();
        change(&mut value);
        judge(&maze, &serde_json::from_value(value).unwrap()).unwrap_err()
    };
    let goal = dungeon.rooms().last().unwrap().cells().next().unwrap();
    faults.push(changed(&|level| {
        level["keys"][0]["cell"] = serde_json::json!(goal)
    }));
    faults.push(changed(&|level| {
        let door = &mut level["doors"][lock.id.0 as usize];
        (door["lock"], door["kind"]) = (().into(), "secret".into());
    }));
    for expected in [
        "can be skipped",
        "saves under 12",
        "neither rock nor in reach",
        "needs a secret",
    ] {
        assert!(
            faults.iter().any(|fault| fault.contains(expected)),
            "{expected}: {faults:?}"
        );
    }
}

#[test]
fn the_size_alone_gives_a_level_with_locks() {
    let mut sizes = vec![(16, 16, 60), (16, 200, 1), (200, 16, 2), (120, 120, 2)];
    sizes.extend((16..=23).flat_map(|cols| [(cols, 16, 1), (cols, cols, 1), (16, cols, 4)]));
    for style in STYLES {
        for &(cols, rows, floors) in &sizes {
            for seed in 0..(6_000 / (cols * rows * floors)).max(2) {
                let config = keep(cols, rows, floors)
                    .with_style(style)
                    .with_seed(seed.into());
                let (_, dungeon, report) = checked(&config);
                assert!(report.locks > 0, "{config:?}");
                assert!(dungeon.rooms().len() as u32 >= 4 * floors, "{config:?}");
            }
        }
    }
}

#[test]
fn a_keep_is_mostly_rooms_and_seldom_walked_twice() {
    for config in [keep(24, 24, 1), keep(40, 40, 1), keep(32, 32, 2)] {
        let levels: Vec<_> = (0..41)
            .map(|seed| config.clone().with_seed(seed).generate().unwrap())
            .collect();
        let stats: Vec<_> = levels
            .iter()
            .map(|(maze, dungeon)| dungeon.stats(maze))
            .collect();
        let of = |figure: fn(&DungeonStats) -> f32| median(stats.iter().map(figure).collect());
        assert!(of(|stats| stats.outside_share) <= 0.3);
        assert!(of(|stats| stats.repeated_share) <= 0.25);
        assert!((0.6..=2.0).contains(&of(|stats| stats.loops_per_ten_rooms)));
        assert!(of(|stats| stats.shaped_share) >= 1.0 / 3.0);
        assert!(stats.iter().all(|stats| stats.longest_outside <= 8));
    }
}

#[test]
fn the_defaults_have_every_gate_and_most_locks_are_seen_before_their_keys() {
    let (mut either_order, mut seen_first, mut locks) = (0, 0, 0);
    for seed in 0..60 {
        let (maze, dungeon, report) = checked(&keep(32, 32, 1).with_seed(seed));
        assert!(
            COUNTS.iter().all(|(.., found)| found(&report) > 0),
            "{seed}: {report:?}"
        );
        either_order += u32::from(report.has_either_order);
        let walk = dungeon
            .route_to_win(&maze, maze.entrance(), |_| false)
            .unwrap();
        for key in &dungeon.keys()[..report.locks as usize] {
            let door = dungeon
                .doors()
                .iter()
                .find(|door| door.lock == Some(key.lock))
                .unwrap();
            let room = dungeon.room_at(door.between[0]).unwrap();
            let mut before = walk.cells().iter().take_while(|&&cell| cell != key.cell);
            seen_first += u32::from(before.any(|&cell| room.contains(cell)));
            locks += 1;
        }
    }
    assert!((10..50).contains(&either_order), "{either_order}");
    assert!(seen_first * 3 >= locks * 2, "{seen_first} of {locks}");
}

#[test]
fn floors_have_tall_halls_and_loops_between_them() {
    let (mut tall, mut loops) = (0, 0);
    for seed in 0..20 {
        let (maze, dungeon, _) = checked(&keep(32, 32, 2).with_seed(seed));
        assert!(maze.stairs().len() >= 2, "{seed}");
        tall += usize::from(dungeon.rooms().iter().any(|room| room.height == 2));
        // Some floor has two flights in one piece of it, and so has the other.
        let flat = |from: Cell| {
            let search = bevy_maze_core::solve::Search::new(&maze);
            search
                .with_rule(|_, side: Direction| !side.is_vertical())
                .distance_field(&[from])
        };
        let joins = |(nth, a): (usize, &bevy_maze_core::grid::Stairs)| {
            let (below, above) = (flat(a.approach()), flat(a.landing()));
            (maze.stairs()[..nth].iter()).any(|b| {
                below
                    .distance(b.approach())
                    .and(above.distance(b.landing()))
                    .is_some()
            })
        };
        loops += usize::from(maze.stairs().iter().enumerate().any(joins));
    }
    assert!(tall >= 14 && loops >= 14, "{tall} {loops}");
}

#[test]
fn the_fewest_rooms_are_one_to_a_floor_and_the_goal() {
    for (floors, seed) in (1..=4).flat_map(|floors| (0..10).map(move |seed| (floors, seed))) {
        let config = keep(20, 20, floors).with_seed(seed);
        let (_, dungeon, _) = checked(&config.clone().with_rooms(floors + 1));
        assert_eq!(dungeon.rooms().len() as u32, floors + 1);
        let error = config.with_rooms(floors).check().unwrap_err().to_string();
        assert!(
            error.contains(&format!("at least {}", floors + 1)),
            "{error}"
        );
    }
}

#[test]
fn a_mask_keeps_rooms_and_the_air_over_them_inside_it() {
    let is_part =
        |cell: Cell| (36..=380).contains(&((cell.col - 20).pow(2) + (cell.row - 20).pow(2)));
    let ring = Mask::from_fn(MazeSize::new(40, 40, 1), is_part).unwrap();
    for (style, seed) in STYLES
        .into_iter()
        .flat_map(|style| (0..10).map(move |seed| (style, seed)))
    {
        let config = keep(40, 40, 2)
            .with_style(style)
            .with_mask(ring.clone())
            .with_seed(seed);
        let (maze, dungeon, _) = checked(&config);
        assert!(
            maze.size()
                .cells()
                .all(|cell| is_part(cell) || maze.is_solid(cell))
        );
        assert!(dungeon.rooms().len() >= 16, "{}", dungeon.rooms().len());
    }
    let error = keep(30, 40, 1).with_mask(ring).check().unwrap_err();
    assert!(error.to_string().contains("a mask of 40x40"), "{error}");
}

#[test]
fn a_level_tunnels_through_the_neck_of_a_mask() {
    for (style, seed) in STYLES
        .into_iter()
        .flat_map(|style| (0..30).map(move |seed| (style, seed)))
    {
        let neck = 3 + seed / 3 * 2..4 + seed / 3 * 2 + seed % 3;
        let is_part = |cell: Cell| !(12..20).contains(&cell.col) || neck.contains(&cell.row);
        let mask = Mask::from_fn(MazeSize::new(32, 32, 1), is_part).unwrap();
        let config = keep(32, 32, 1).with_style(style).with_mask(mask);
        let (maze, dungeon, _) = checked(&config.with_seed(seed as u64));
        assert!(
            maze.size()
                .cells()
                .all(|cell| is_part(cell) || maze.is_solid(cell))
        );
        for half in [0..12, 20..32] {
            let rooms = dungeon
                .rooms()
                .iter()
                .filter(|room| half.contains(&room.min.col));
            assert!(rooms.count() >= 4, "{style} {seed} {half:?}");
        }
    }
}

#[test]
fn caves_lie_below_a_keep_and_have_no_plain_doors() {
    let plain_doors = |dungeon: &Dungeon, floor| {
        let doors = dungeon
            .doors()
            .iter()
            .filter(|door| door.between[0].floor == floor);
        doors
            .filter(|door| door.kind == DoorKind::Plain && door.lock.is_none())
            .count()
    };
    for seed in 0..10 {
        let (maze, dungeon, _) = checked(&keep(32, 32, 2).with_caves(0.5).with_seed(seed));
        assert_eq!((maze.entrance().floor, maze.exits()[0].floor), (1, 0));
        // The goal has one.
        assert!(plain_doors(&dungeon, 0) <= 1 && plain_doors(&dungeon, 1) > 15);
        let caves = dungeon.rooms().iter().filter(|room| room.min.floor == 0);
        let area = |min: Cell, max: Cell| (max.col - min.col + 1) * (max.row - min.row + 1);
        let ragged = caves
            .clone()
            .filter(|room| (room.cells().count() as i32) < area(room.min, room.max));
        assert!(ragged.count() * 10 >= caves.count() * 9);
    }
}

#[test]
fn winding_loops_and_dead_ends_follow_their_settings() {
    let total = |config: DungeonConfig, figure: fn(&Maze, &Dungeon) -> usize| -> usize {
        let levels = (0..8).map(|seed| checked(&config.clone().with_seed(seed)));
        levels
            .map(|(maze, dungeon, _)| figure(&maze, &dungeon))
            .sum()
    };
    let bare = keep(48, 48, 1)
        .with_shortcuts(0)
        .with_secrets(0)
        .with_optional_locks(0);
    let loops = [0.0, 0.4, 1.0].map(|share| {
        total(bare.clone().with_loops(share), |maze, dungeon| {
            dungeon.stats(maze).room_loops
        })
    });
    assert!(
        loops[0] == 0 && loops[1] >= 16 && loops[2] > 2 * loops[1],
        "{loops:?}"
    );

    let bare = bare.with_loops(0.0);
    let ways = [0.0, 1.0].map(|share| {
        total(bare.clone().with_winding(share), |maze, _| {
            let graph = Graph::new(maze);
            graph.steps(maze.entrance())[graph.number(maze.exits()[0])].unwrap() as usize
        })
    });
    assert!(ways[0] * 5 < ways[1] * 4, "{ways:?}");
    let ends = [0.0, 1.0].map(|share| {
        total(bare.clone().with_dead_ends(share), |maze, dungeon| {
            dungeon
                .rooms()
                .iter()
                .filter(|room| ways_out(maze, room) == 1)
                .count()
        })
    });
    assert!(ends[0] * 5 < ends[1] * 4, "{ends:?}");
}

pub(super) fn ways_out(maze: &Maze, room: &bevy_maze_core::dungeon::Room) -> usize {
    let sides = room.cells().flat_map(|cell| {
        maze.open_sides(cell)
            .iter()
            .map(move |side| cell.neighbor(side))
    });
    sides.filter(|&next| !room.contains(next)).count()
}
