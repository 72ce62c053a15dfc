//! Rooms read as arranged by someone.

use bevy_math::{Vec3, vec3};
use bevy_maze_core::{
    dungeon::Area,
    geometry::{Piece, Role, Shape},
    prelude::*,
};
use bevy_transform::components::Transform;

use super::{Furnished, assert_no_faults, layouts, solids::Solid};
use crate::furnishing::flat_keep;

/// What rounding to millimetres may add to an overlap, in metres.
const ROUNDING: f32 = 0.003;

/// The widest gap behind a prop at a wall, in metres. It leaves room for a theme's pilasters.
const BY_WALL: f32 = 0.12;

struct Scene {
    level: Furnished,
    pieces: Vec<Piece>,
    walls: Vec<Solid>,
    props: Vec<Solid>,
}

impl Scene {
    fn new(seed: u64) -> Self {
        let level = Furnished::varied(seed);
        let pieces = level.pieces(&[]);
        let walls = pieces.iter().filter(|it| matches!(it.role, Role::Wall(_)));
        Self {
            walls: walls.flat_map(Solid::of_piece).collect(),
            props: level.dungeon.props().iter().map(Solid::of_prop).collect(),
            pieces,
            level,
        }
    }

    fn props(&self) -> impl Iterator<Item = (&Prop, &Solid)> {
        self.level.dungeon.props().iter().zip(&self.props)
    }

    fn is_in_wall(&self, point: Vec3) -> bool {
        self.walls.iter().any(|it| it.contains(point))
    }

    /// Whether both ends of a prop's back are within some metres of a wall.
    fn backs_on_wall(&self, prop: &Prop, gap: f32) -> bool {
        let behind = |x| prop.transform() * (prop.size * vec3(x, 0.5, 0.5) + Vec3::Z * gap);
        self.is_in_wall(behind(-0.45)) && self.is_in_wall(behind(0.45))
    }

    /// The faults that `judge` finds with each prop.
    fn faults(&self, judge: impl Fn(&Prop, &Solid) -> Option<String>) -> Vec<String> {
        let fault = |(prop, solid): (&Prop, _)| {
            let (fault, name) = (judge(prop, solid)?, &self.level.name);
            let room = prop
                .room
                .map(|id| &self.level.dungeon.rooms()[id.0 as usize]);
            let purpose = room.and_then(|it| it.purpose.as_deref());
            Some(format!(
                "{} {fault} in {purpose:?} at {}, {name}",
                prop.kind, prop.at
            ))
        };
        self.props().filter_map(fault).collect()
    }
}

#[test]
fn no_two_props_overlap_unless_one_stands_on_a_rug() {
    assert_no_faults(200, |seed| {
        let scene = Scene::new(seed);
        scene.faults(|prop, solid| {
            let mut earlier = scene.props().take(prop.id.0 as usize);
            let other = earlier
                .find(|it| it.0.is_flat() == prop.is_flat() && it.1.overlaps(solid, ROUNDING));
            other.map(|it| format!("overlaps {}", it.0.kind))
        })
    });
}

#[test]
fn no_prop_is_in_a_wall_or_a_doorway_before_a_window_or_on_stairs() {
    assert_no_faults(200, |seed| {
        let scene = Scene::new(seed);
        let Furnished {
            maze,
            dungeon,
            layout,
            ..
        } = &scene.level;
        let mut kept = Vec::new();
        for piece in &scene.pieces {
            if let Shape::Ramp(size) = piece.shape {
                let center = size * vec3(0.0, 1.0, -0.5);
                let size = size * vec3(1.0, 1.9, 1.0);
                kept.push(("stairs", Solid::new(piece.transform, center, size)));
            } else if !matches!(piece.role, Role::Prop(_)) {
                kept.extend(Solid::of_piece(piece).into_iter().map(|it| ("a wall", it)));
            }
        }
        let graph = dungeon.room_graph(maze);
        let rooms = dungeon.rooms().iter().map(|it| Area::Room(it.id));
        for way in rooms.flat_map(|it| graph.doorways(it)) {
            // A metre deep and above a rug. A wall beside it may have something hung on it.
            let pose = Transform::from_translation(layout.cell_center(way.cell));
            let pose = pose.looking_to(way.side.to_vec3(), Vec3::Y);
            let center = vec3(0.0, 1.1, 0.5 - layout.corridor() / 2.0);
            let size = vec3(layout.corridor() - 0.5, 2.0, 1.0);
            kept.push(("a doorway", Solid::new(pose, center, size)));
        }
        scene.faults(|_, solid| {
            let found = kept.iter().find(|it| it.1.overlaps(solid, ROUNDING));
            found.map(|it| format!("is in {}", it.0))
        })
    });
}

#[test]
fn every_prop_stands_on_the_floor_or_on_another_or_hangs_on_a_wall() {
    assert_no_faults(200, |seed| {
        let scene = Scene::new(seed);
        let floors = (scene.pieces.iter()).filter(|it| matches!(it.role, Role::Floor(_)));
        let floors = Vec::from_iter(floors.flat_map(Solid::of_piece));
        scene.faults(|prop, _| {
            let is_on = |it: &Solid| {
                (it.top() - prop.at.y).abs() < ROUNDING && it.distance(prop.at) < ROUNDING
            };
            let is_held = match prop.on {
                Some(id) => is_on(&scene.props[id.0 as usize]),
                None => floors.iter().any(is_on) || scene.backs_on_wall(prop, BY_WALL),
            };
            (!is_held).then(|| "floats".into())
        })
    });
}

#[test]
fn chairs_face_their_table_and_beds_by_a_wall_have_their_heads_to_it() {
    assert_no_faults(200, |seed| {
        let scene = Scene::new(seed);
        scene.faults(|prop, solid| {
            let is_right = if ["chair", "stool"].contains(&&*prop.kind) {
                let ahead = prop.transform() * vec3(0.0, 0.4, -0.6);
                let is_table = |it: &Prop| it.kind.ends_with("table") || it.kind == "desk";
                (scene.props()).any(|(other, solid)| is_table(other) && solid.contains(ahead))
            } else if prop.kind.ends_with("bed") {
                let is_by_wall = scene.walls.iter().any(|it| it.overlaps(solid, -BY_WALL));
                !is_by_wall || scene.backs_on_wall(prop, BY_WALL)
            } else {
                true
            };
            (!is_right).then(|| "is turned wrongly".into())
        })
    });
}

#[test]
fn keys_in_rooms_lie_on_a_stand_and_levers_are_on_walls() {
    assert_no_faults(400, |seed| {
        let scene = Scene::new(seed);
        // In a narrower cell, or for a larger body, a stand may leave no way past.
        let is_roomy = scene.level.layout.corridor() - 2.0 * scene.level.layout.body_radius > 2.0;
        let is_loose = |piece: &&Piece| match &piece.role {
            Role::Key(key) if is_roomy && scene.level.dungeon.room_at(key.cell).is_some() => {
                let at = piece.transform.translation;
                let is_under = |it: &Solid| {
                    it.contains(at - Vec3::Y * ROUNDING) && !it.contains(at + Vec3::Y * ROUNDING)
                };
                !(scene.props()).any(|(prop, it)| prop.key == Some(key.id) && is_under(it))
            }
            Role::Lever(_) => !scene.is_in_wall(piece.transform * (Vec3::Z * ROUNDING)),
            _ => false,
        };
        let name = |it: &Piece| format!("{}: {:?}", scene.level.name, it.role);
        scene.pieces.iter().filter(is_loose).map(name).collect()
    });
}

#[test]
fn props_are_in_their_rooms_and_those_in_corridors_are_not_solid() {
    assert_no_faults(100, |seed| {
        let scene = Scene::new(seed);
        let Furnished {
            dungeon, layout, ..
        } = &scene.level;
        assert!(!dungeon.props().is_empty());
        scene.faults(|prop, _| {
            let room = dungeon.room_at(layout.cell_at(prop.at)).map(|it| it.id);
            (room != prop.room || room.is_none() && prop.solid).then(|| "is astray".into())
        })
    });
}

#[test]
fn furnishing_changes_no_wall_door_or_key_and_old_settings_give_no_props() {
    for seed in 0..60 {
        let styles = [
            DungeonStyle::Keep,
            DungeonStyle::Caves,
            DungeonStyle::Corridors,
        ];
        let old = DungeonConfig::new(24, 24).with_style(styles[seed as usize % 3]);
        let old = old.with_floors(1 + seed as u32 % 2).with_seed(seed);
        let (maze, bare) = old.generate().unwrap();
        let (same, full) = old
            .with_furnishing(Furnishing::default())
            .generate()
            .unwrap();
        assert!(bare.props().is_empty() && bare.furnishing().is_none());
        assert!(maze == same && bare.doors() == full.doors() && bare.keys() == full.keys());
        let mut rooms = full.rooms().to_vec();
        rooms.iter_mut().for_each(|it| it.purpose = None);
        assert_eq!(rooms, bare.rooms());
    }
}

#[test]
fn a_fitted_dungeon_is_the_one_that_is_generated_for_that_layout() {
    let usual = MazeLayout::default();
    let slight = [usual.with_floor_height(3.7), usual.with_body(0.25, 1.5)];
    for (layout, seed) in layouts().into_iter().chain(slight).zip(0..) {
        let config = flat_keep(24, 24).with_caves(0.4).with_floors(2);
        let config = config.with_stair_length(3).with_seed(seed);
        let (maze, dungeon) = config.generate().unwrap();
        let fitted = dungeon.fitted(&maze, &layout).unwrap();
        assert!(fitted == Furnished::new(config, layout).dungeon, "{seed}");
        assert!(fitted.fitted(&maze, &usual).unwrap() == dungeon, "{seed}");
    }
}
