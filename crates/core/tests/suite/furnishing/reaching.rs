//! A body gets everywhere, and the proof and the waypoints agree with the checker.

use bevy_math::{Vec3, Vec3Swizzles};
use bevy_maze_core::{
    dungeon::Area,
    format::{Format, ReadOptions, WriteOptions},
    geometry::Role,
    prelude::*,
};
use serde_json::{Value, json};

use super::{
    Furnished, assert_no_faults,
    checker::Walk,
    layouts,
    solids::{Solid, opens},
};
use crate::dice::Dice;
use crate::furnishing::flat_keep;

impl Furnished {
    fn points(&self, rules: SpawnRules) -> Vec<SpawnPoint> {
        let points = rules.place(&self.maze, Some(&self.dungeon));
        points.unwrap_or_else(|it| panic!("{}: {it}", self.name))
    }

    /// With more props, each at a place, with a turn and a size, added to its JSON.
    fn with(&self, kind: &str, props: impl IntoIterator<Item = (Vec3, f32, Vec3)>) -> Self {
        let (mut level, mut file) = (Level::from(self.maze.clone()), Vec::new());
        (level.dungeon, level.layout) = (Some(self.dungeon.clone()), Some(self.layout));
        (level.write(&mut file, Format::Json, &WriteOptions::default())).unwrap();
        let mut json: Value = serde_json::from_slice(&file).unwrap();
        let prop = |(at, turn, size)| json!({"kind": kind, "at": at, "turn": turn, "size": size});
        (json["props"].as_array_mut().unwrap()).extend(props.into_iter().map(prop));
        let level = Level::read(json.to_string().as_bytes(), &ReadOptions::default());
        Self::of(&self.name, level.unwrap())
    }

    /// With a wardrobe across each doorway of a room, moved to one side by some metres.
    fn barricaded(&self, room: &Room, width: f32, aside: f32) -> Self {
        let graph = self.dungeon.room_graph(&self.maze);
        let wardrobes = graph.doorways(Area::Room(room.id)).iter().map(|it| {
            let (out, center) = (it.side.to_vec3(), self.layout.cell_center(it.cell));
            let at = center + out * self.layout.cell_size / 2.0 + out.zyx() * aside;
            (at, 90.0 * out.x, Vec3::new(width, 2.1, 0.6))
        });
        self.with("wardrobe", wardrobes)
    }

    fn goal(&self) -> &Room {
        self.dungeon.room_at(self.maze.exits()[0]).unwrap()
    }

    fn missed(&self, points: &[SpawnPoint]) -> Vec<String> {
        let pieces = self.pieces(points);
        let walk = Walk::new(&pieces, self.layout);
        let name = |it| format!("{}: {it:?}", self.name);
        walk.missed().map(name).collect()
    }

    /// What is wrong with the waypoints of the way to win.
    fn waypoint_faults(&self) -> Vec<String> {
        let Self {
            maze,
            dungeon,
            layout,
            name,
        } = self;
        let route = dungeon.route_to_win(maze, maze.entrance(), |_| false);
        let route = route.unwrap().cells().to_vec();
        let points = layout.waypoints(maze, Some(dungeon), &route);
        let mut pieces = self.pieces(&[]);
        pieces.retain(|it| !opens(it) && !matches!(it.role, Role::Floor(_)));
        let (solids, mut faults) = (
            Vec::from_iter(pieces.iter().flat_map(Solid::of_piece)),
            vec![],
        );
        for (&from, &to) in points.iter().zip(&points[1..]) {
            let (length, radius) = (from.distance(to), layout.body_radius - 0.001);
            let count = (length / 0.03).ceil();
            // On a ramp the body rests on its rim.
            let lift = Vec3::Y * radius * (to.y - from.y).abs() / from.xz().distance(to.xz());
            let mut near = (solids.iter()).filter(|it| it.distance(from) < length + radius);
            let touched = near.find(|it| {
                let mut way = (0..=count as u32).map(|nth| from.lerp(to, nth as f32 / count));
                way.any(|feet| it.touches(feet + lift, radius, layout.body_height))
            });
            faults.extend(touched.map(|it| format!("{name}: {from} to {to} touches {it:?}")));
        }
        let keys = dungeon.keys().iter().map(|it| it.cell);
        let levers = dungeon.levers().iter().map(|it| it.cell);
        for cell in keys.chain(levers).chain(maze.exits().iter().copied()) {
            if route.contains(&cell) && points.iter().all(|&it| layout.cell_at(it) != cell) {
                faults.push(format!("{name}: no waypoint in {cell}"));
            }
        }
        faults
    }
}

/// `FURNISHED_LEVELS` sets another number.
#[test]
fn a_body_reaches_every_key_lever_spawn_point_and_exit_of_two_thousand_levels() {
    let levels = std::env::var("FURNISHED_LEVELS").map_or(2000, |count| count.parse().unwrap());
    assert_no_faults(levels, |seed| {
        let level = Furnished::varied(seed);
        let each = |tag| SpawnRule::up_to(tag, 1).in_each_room();
        let rules = SpawnRules::from(each("center").at_center())
            .with(each("corner").at_corners())
            .with(each("wall").on_walls())
            .with(each("floor"))
            .with(SpawnRule::new("anywhere", 5));
        level.missed(&level.points(rules))
    });
}

#[test]
fn furnished_levels_are_proved_complete() {
    assert_no_faults(220, |seed| {
        let level = Furnished::varied(seed);
        let proof = level.dungeon.check_complete(&level.maze);
        Vec::from_iter(proof.err().map(|it| format!("{}: {it}", level.name)))
    });
}

#[test]
fn a_wardrobe_in_a_doorway_fails_the_checker_and_the_proof() {
    for seed in 0..3 {
        let level = Furnished::new(flat_keep(24, 24).with_seed(seed), layouts()[0]);
        let size = Furnishing::default().kind("wardrobe").unwrap().size;
        let points = level.points(SpawnRule::new("rat", 1).in_each_room().into());
        for room in &level.dungeon.rooms()[1..] {
            let blocked = level.barricaded(room, size.x, 0.0);
            let missed = blocked.missed(&points).join("\n");
            assert!(missed.contains(&format!("{:?}", room.id)), "{missed}");
            let mut errors = vec![blocked.dungeon.check_complete(&blocked.maze)];
            if room == level.goal() {
                assert!(missed.contains("Exit"), "{missed}");
                errors.push(blocked.dungeon.check_winnable(&blocked.maze));
            }
            for error in errors.into_iter().map(Result::unwrap_err) {
                assert!(error.to_string().contains("(wardrobe)"), "{seed}: {error}");
            }
        }
    }
}

#[test]
fn a_gap_beside_a_wardrobe_is_passed_only_if_the_body_fits() {
    let level = Furnished::keep(1);
    for (gap, fits) in [(0.59, false), (0.95, true)] {
        let blocked = level.barricaded(level.goal(), 2.7 - gap, gap / 2.0);
        assert_eq!(blocked.missed(&[]).is_empty(), fits, "{gap}");
        let proof = blocked.dungeon.check_winnable(&blocked.maze);
        assert_eq!(proof.is_ok(), fits, "{gap}: {proof:?}");
    }
}

#[test]
fn the_checker_is_stopped_by_a_thin_slanting_screen_and_by_a_crate_on_stairs() {
    let level = Furnished::keep(1);
    let exit = level.layout.cell_center(level.maze.exits()[0]);
    for (length, is_closed) in [(1.3, true), (0.4, false)] {
        let screens = [30.0_f32, 120.0, 210.0, 300.0].map(|turn| {
            let (sin, cos) = turn.to_radians().sin_cos();
            let at = exit + Vec3::new(sin, 0.0, cos) * 0.9;
            (at, turn, Vec3::new(length, 1.0, 0.002))
        });
        let missed = level.with("screen", screens).missed(&[]);
        assert_eq!(missed.len(), usize::from(is_closed), "{missed:?}");
    }

    let config = flat_keep(24, 24).with_floors(2).with_seed(1);
    let level = Furnished::new(config, MazeLayout::default());
    let points = level.points(SpawnRule::new("rat", 1).in_each_room().into());
    let at = |it: &Stairs| level.layout.cell_center(it.foot);
    let crates = (level.maze.stairs().iter()).map(|it| (at(it), 0.0, Vec3::splat(2.5)));
    let blocked = level.with("crate", crates);
    assert!(level.missed(&points).is_empty() && !blocked.missed(&points).is_empty());
    assert!(blocked.dungeon.check_complete(&blocked.maze).is_err());
}

#[test]
fn waypoints_keep_clear_of_every_collider_and_pass_every_key_and_lever() {
    assert_no_faults(120, |seed| Furnished::varied(seed).waypoint_faults());
}

#[test]
fn a_level_that_is_proved_among_strewn_crates_can_be_walked() {
    let mut proved = 0;
    for seed in 0..150 {
        let (level, mut dice) = (Furnished::varied(seed), Dice(seed));
        let crates = (0..30 + seed % 7 * 20).map(|_| {
            let [x, z] = [(); 2].map(|()| dice.real(-0.49, 0.49) * level.layout.cell_size);
            let at = level.layout.cell_center(dice.cell(level.maze.size()));
            let size = Vec3::from([(); 3].map(|()| dice.real(0.1, 0.5))) * level.layout.cell_size;
            (at + Vec3::new(x, 0.0, z), dice.real(0.0, 360.0), size)
        });
        let level = level.with("crate", crates);
        if let Err(error) = level.dungeon.check_winnable(&level.maze) {
            assert!(error.to_string().contains("prop "), "{seed}: {error}");
            continue;
        }
        let (pieces, exit) = (level.pieces(&[]), level.maze.exits()[0]);
        let (walk, layout) = (Walk::new(&pieces, level.layout), level.layout);
        let is_won = walk.nears(layout.cell_center(exit), layout.cell_size, Some(exit));
        assert!(is_won, "{}", level.name);
        assert_eq!(level.waypoint_faults(), [""; 0]);
        proved += 1;
    }
    assert!((30..140).contains(&proved), "{proved}");
}

#[test]
fn every_room_of_a_keep_has_a_spawn_point_on_the_floor_on_a_wall_and_in_a_corner() {
    let one = || SpawnRule::new("rat", 1).in_each_room();
    assert_no_faults(200, |seed| {
        let Furnished {
            maze,
            dungeon,
            name,
            ..
        } = Furnished::keep(seed);
        let bare = DungeonConfig::new(24, 24).with_style(DungeonStyle::Keep);
        let (_, bare) = bare.with_seed(seed).generate().unwrap();
        let rules = [one(), one().on_walls(), one().at_corners()].map(SpawnRules::from);
        let fault = |rules: &SpawnRules| {
            let before = rules.place(&maze, Some(&bare)).ok()?.len();
            let after = rules.place(&maze, Some(&dungeon)).map(|it| it.len());
            (after.as_ref().ok() != Some(&before)).then(|| format!("{name}: {after:?}"))
        };
        rules.iter().filter_map(fault).collect()
    });
}
