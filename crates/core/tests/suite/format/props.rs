//! Furnished levels in every format.

use bevy_math::{Quat, Vec2, Vec3, Vec3Swizzles};
use bevy_maze_core::{
    dungeon::{DungeonConfig, Furnishing, FurnishingStats, Prop},
    format::{Format, Level, LevelSettings, ReadOptions, RosMap, Scenario, WriteOptions},
    geometry::MazeLayout,
};
use bevy_transform::components::Transform;
use resvg::usvg::roxmltree::Document;
use serde_json::{Value, json};

use super::{bytes, exports::simulated, read, written};
use crate::furnishing::flat_keep;

/// Markup of every format, which must stay text.
const KIND: &str = "Odd </a>\"&";

fn generated(config: DungeonConfig, seed: u64) -> Level {
    (LevelSettings::from(config.with_seed(seed)).generate()).unwrap()
}

fn props(level: &Level) -> &[Prop] {
    level.dungeon.as_ref().unwrap().props()
}

/// One room of 3 by 2 cells. It starts in the north-west, and the exit is in the north-east.
fn room(props: Value) -> Level {
    let level = json!({
        "format": 3, "cols": 3, "rows": 2, "floors": 1, "seed": null,
        "entrance": [0, 0, 0], "exits": [[2, 0, 0]], "cells": [6, 14, 12, 3, 11, 9],
        "rooms": [{"kind": "room", "purpose": "Library", "min": [0, 0, 0], "max": [2, 1, 0]}],
        "props": props,
    });
    read(level.to_string())
}

/// With a turned box, and a rug.
fn by_hand() -> Level {
    room(json!([
        {"kind": KIND, "room": 0, "at": [4.2, 0.0, 3.6], "turn": 30, "size": [2.4, 2.2, 0.5]},
        {"kind": "rug", "room": 0, "at": [7.0, 0.0, 4.5], "size": [1.5, 0.02, 1.5], "solid": false},
    ]))
}

fn flat_levels() -> [Level; 3] {
    let configs = [
        flat_keep(16, 14),
        DungeonConfig::caves(18, 16).with_terrain(false),
    ];
    let [keep, caves] = configs.map(|it| generated(it, 3));
    [keep, caves, by_hand()]
}

/// A point of a prop's footprint. Its corners are at ±1.
fn point(prop: &Prop, x: f32, z: f32) -> Vec2 {
    let turn = Quat::from_rotation_y(prop.turn.to_radians());
    (prop.at + turn * (Vec3::new(x, 0.0, z) * prop.size / 2.0)).xz()
}

fn left_out(level: &Level, format: Format, options: &WriteOptions) -> String {
    let report = level.write(Vec::new(), format, options).unwrap();
    report.left_out.join("\n")
}

/// A map that was written.
struct Map {
    free: Vec<Vec<bool>>,
    /// X and Z of its top left corner, and a tile's side.
    corner: Vec2,
    side: f32,
}

impl Map {
    fn new(level: &Level, format: Format) -> Self {
        let (size, file) = (level.size().unwrap(), bytes(level, format, &default()));
        let text = String::from_utf8_lossy(&file);
        let free: Vec<Vec<bool>> = match format {
            Format::Ros => {
                let pixels = image::load_from_memory(&file).unwrap().into_luma8();
                let rows = pixels.rows().map(|it| it.map(|it| it[0] > 0).collect());
                rows.collect()
            }
            Format::MovingAi => {
                let rows = text.lines().skip(4);
                Vec::from_iter(rows.map(|it| it.chars().map(|it| it == '.').collect()))
            }
            _ => {
                let rows: Vec<Vec<Value>> = serde_json::from_str(&text).unwrap();
                Vec::from_iter(rows.iter().map(|it| it.iter().map(|it| it != 1).collect()))
            }
        };
        let side = match format {
            Format::Ros => 0.05,
            _ => 3.0 * size.cols as f32 / (free[0].len() - 1) as f32,
        };
        let corner = Vec2::splat(if format == Format::Ros { -0.3 } else { -side } / 2.0);
        Self { free, corner, side }
    }

    fn tile(&self, point: Vec2) -> [usize; 2] {
        ((point - self.corner) / self.side)
            .to_array()
            .map(|it| it as usize)
    }

    fn is_free(&self, point: Vec2) -> bool {
        let [x, y] = self.tile(point);
        self.free[y][x]
    }

    /// With only the tiles free that `start` leads to.
    fn flooded(mut self, start: Vec2) -> Self {
        let mut reached = vec![vec![false; self.free[0].len()]; self.free.len()];
        let mut stack = vec![self.tile(start)];
        while let Some([x, y]) = stack.pop() {
            if self.free.get(y).and_then(|it| it.get(x)) == Some(&true) && !reached[y][x] {
                reached[y][x] = true;
                let [west, north] = [x, y].map(|it| it.wrapping_sub(1));
                stack.extend([[x + 1, y], [x, y + 1], [west, y], [x, north]]);
            }
        }
        self.free = reached;
        self
    }
}

fn default() -> WriteOptions {
    WriteOptions::default()
}

const MAPS: [Format; 3] = [Format::Ros, Format::MovingAi, Format::Gymnasium];

#[test]
fn solid_props_are_occupied_and_the_goal_and_every_door_stay_in_reach() {
    for (level, format) in flat_levels().iter().flat_map(|it| MAPS.map(|to| (it, to))) {
        let (map, layout) = (Map::new(level, format), level.measures());
        for prop in props(level).iter().filter(|it| it.solid && it.at.y < 1.0) {
            for [x, z] in [[0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1], [0, 1]] {
                let point = point(prop, 0.99 * x as f32, 0.99 * z as f32);
                assert!(!map.is_free(point), "{format}: {prop:?}");
            }
        }
        let (middle, (start, exits)) = (|it| layout.cell_center(it).xz(), level.ends());
        let map = map.flooded(middle(start));
        assert!(map.is_free(middle(exits[0])), "{format}");
        for door in level.dungeon.as_ref().unwrap().doors() {
            let [a, b] = door.between;
            let is_open = level.maze().unwrap().is_open(a, door.facing());
            let is_reached = map.is_free(middle(a).midpoint(middle(b)));
            assert_eq!(is_reached, is_open, "{format}: {door:?}");
        }
    }
}

#[test]
fn a_map_leaves_free_a_rug_and_the_corners_beside_a_turned_prop() {
    let level = by_hand();
    for map in MAPS.map(|it| Map::new(&level, it)) {
        assert!(map.is_free(props(&level)[1].at.xz()));
        // Inside the upright rectangle round the box.
        assert!(map.is_free(Vec2::new(5.2, 4.3)) && map.is_free(Vec2::new(3.2, 2.9)));
    }
}

#[test]
fn tiles_too_coarse_for_props_give_the_bare_map_and_name_the_flag() {
    let (level, coarse) = (by_hand(), default().with_resolution(1.0));
    let coarse = coarse.with_corridor_width(3);
    let flags = ["--resolution", "--corridor-width", "--corridor-width"];
    for (format, flag) in MAPS.into_iter().zip(flags) {
        let bare = bytes(&room(json!([])), format, &coarse);
        assert_eq!(bytes(&level, format, &coarse), bare);
        assert!(left_out(&level, format, &coarse).contains(flag));
        assert!(!left_out(&level, format, &default()).contains(flag));
    }
}

#[test]
fn a_map_whose_goal_is_under_a_prop_is_refused() {
    let level = room(json!([{"kind": "crate", "at": [7.5, 0, 1.5], "size": [0.4, 0.4, 0.4]}]));
    for format in MAPS {
        let error = level.write(Vec::new(), format, &default()).unwrap_err();
        assert!(error.to_string().contains("goal at (2, 0, 0)"), "{error}");
    }
}

#[test]
fn scenarios_go_round_props_also_for_a_new_layout() {
    let screen = room(json!([{"kind": "screen", "at": [4.5, 0, 2], "size": [0.5, 2, 4]}]));
    let mut resized = generated(flat_keep(14, 12), 1);
    resized.layout = Some(MazeLayout::default().with_cell_size(3.5));
    let [around, _] = [screen, resized].map(|level| {
        let scenario = Scenario::new(&level, &default(), "a.map", 20).unwrap();
        let map = read(written(&level, Format::MovingAi));
        let lengths = scenario.solve(&map).unwrap();
        for (problem, length) in scenario.problems().iter().zip(lengths) {
            assert!(problem.agrees_with(length.unwrap()));
        }
        scenario.problems()[0].clone()
    });
    let straight = f64::from(around.goal.col - around.start.col);
    assert!(around.length > 1.3 * straight, "{around:?}");
}

#[test]
fn simulators_get_a_turned_box_for_each_solid_prop_and_a_marker_for_every_prop() {
    for level in [by_hand(), generated(flat_keep(12, 12), 2)] {
        let south = RosMap::new(&level, &default()).unwrap().start.y as f32
            + level.measures().cell_center(level.ends().0).z;
        for format in [Format::Mjcf, Format::Sdf] {
            let (boxes, markers) = simulated(&level, format);
            for prop in props(&level) {
                let [a, b] = [1.0, -1.0].map(|sign| {
                    let (at, up) = (point(prop, sign, sign), (1.0 - sign) / 2.0 * prop.size.y);
                    Vec3::new(at.x, south - at.y, prop.at.y + up)
                });
                let is_its = |it: &Transform| {
                    let corner = Vec3::new(1.0, -1.0, -1.0);
                    (*it * corner).distance(a) + (*it * -corner).distance(b) < 0.005
                };
                assert_eq!(boxes.iter().any(is_its), prop.solid, "{format}: {prop:?}");
                let name = format!("prop_{}_", prop.id.0);
                let (_, (_, data)) = markers.iter().find(|it| it.0.starts_with(&name)).unwrap();
                assert_eq!(data["kind"], *prop.kind);
                assert_eq!(data["room"], json!(prop.room));
            }
            let room = &level.dungeon.as_ref().unwrap().rooms()[0];
            let data = &markers[&format!("room_0_{}", room.kind)].1;
            assert_eq!(data["purpose"], json!(room.purpose));
        }
    }
}

#[test]
fn gltf_has_a_box_for_a_solid_prop_and_an_empty_node_for_a_rug() {
    let file = bytes(&by_hand(), Format::Glb, &default());
    let mut values = serde_json::Deserializer::from_slice(&file[20..]).into_iter();
    let root: Value = values.next().unwrap().unwrap();
    let nodes = root["nodes"].as_array().unwrap();
    let node = |kind: &str| nodes.iter().find(|it| it["extras"]["kind"] == kind);
    let follow = |list: &str, index: &Value| &root[list][index.as_u64().unwrap() as usize];
    assert!(node("rug").unwrap()["mesh"].is_null());
    let node = node(KIND).unwrap();
    let primitive = &follow("meshes", &node["mesh"])["primitives"][0];
    assert_eq!(follow("materials", &primitive["material"])["name"], "prop");
    let far = &follow("accessors", &primitive["attributes"]["POSITION"])["max"];
    let vector = |it: &Value| serde_json::from_value::<Vec3>(it.clone()).unwrap();
    let turn: Quat = serde_json::from_value(node["rotation"].clone()).unwrap();
    let corner = vector(&node["translation"]) + turn * vector(far);
    assert!(corner.distance(Vec3::new(5.364, 2.2, 3.217)) < 0.002);
}

#[test]
fn svg_draws_footprints_and_purposes() {
    let text = written(&by_hand(), Format::Svg);
    let document = Document::parse(&text).unwrap();
    let path = |class| {
        let mut nodes = document.descendants();
        let found = nodes.find(|it| it.attribute("class") == Some(class));
        found.unwrap().attribute("d").unwrap()
    };
    // 20 units to 3 m, after a margin of 20.
    assert!(path("props").contains("L55.76 41.44"), "{}", path("props"));
    assert!(path("clutter").starts_with("M61.67 45.00L71.67 45.00"));
    assert!(text.contains(">Library<"));
}

#[test]
fn drawings_say_that_they_leave_the_props_out() {
    for format in [Format::Text, Format::Png, Format::Micromouse] {
        assert!(left_out(&by_hand(), format, &default()).contains("the props,"));
        assert!(!left_out(&room(json!([])), format, &default()).contains("props"));
    }
}

#[test]
fn json_ron_and_tiled_keep_props_and_furnish_alike_for_another_layout() {
    let own = r#"(props: {"Idol": (size: (0.7, 1.9, 0.6))},
        purposes: {"Vault": (suits: [goal], items: [(prop: "Idol", place: along_walls, count: 4)])})"#;
    let own = flat_keep(18, 16).with_furnishing(Furnishing::from_ron(own).unwrap());
    let tower = flat_keep(18, 16).with_floors(2);
    let layout = MazeLayout::default().with_cell_size(3.7);
    for (config, layout) in [
        (own, None),
        (tower, Some(layout.with_floor_height(3.3))),
        (
            DungeonConfig::caves(18, 16).with_terrain(false),
            Some(layout),
        ),
    ] {
        let mut level = generated(config, 5);
        level.layout = layout;
        let mut fitted = level.fitted().unwrap().into_owned();
        assert_eq!(props(&fitted) == props(&level), layout.is_none());
        let backs = [Format::Json, Format::Ron, Format::Tmj].map(|format| {
            let back = read(written(&level, format));
            assert_eq!(props(&back).len(), props(&fitted).len(), "{format}");
            for (back, prop) in props(&back).iter().zip(props(&fitted)) {
                assert!(back.at.distance(prop.at) < 1e-4, "{format}: {prop:?}");
                let mut back = back.clone();
                back.at = prop.at;
                assert_eq!(back, *prop, "{format}");
            }
            let rooms = |it: &Level| it.dungeon.as_ref().unwrap().rooms().to_vec();
            assert_eq!(rooms(&back), rooms(&fitted), "{format}");
            back
        });
        fitted.layout = Some(MazeLayout::default().with_cell_size(4.0));
        for mut back in backs {
            back.layout = fitted.layout;
            assert!(props(&back.fitted().unwrap()) == props(&fitted.fitted().unwrap()));
        }
    }
}

#[test]
fn props_that_were_placed_by_hand_survive_json_and_tiled() {
    let level = by_hand();
    assert!(props(&level)[0].solid && level.warnings.is_empty());
    for format in [Format::Json, Format::Tmj] {
        assert_eq!(read(written(&level, format)).dungeon, level.dungeon);
    }
}

#[test]
fn a_tiled_object_of_the_class_prop_with_no_height_is_a_spawn_point() {
    let map = written(&by_hand(), Format::Tmj).replace(r#""name":"height""#, r#""name":"tall""#);
    let level = Level::read(map.as_bytes(), &ReadOptions::default()).unwrap();
    assert!(props(&level).is_empty());
    assert_eq!(level.dungeon.unwrap().spots()[0].tag, "prop");
}

#[test]
fn statistics_count_overlapping_props_once_and_rugs_not_at_all() {
    let stats = |level: Level| {
        let dungeon = level.dungeon.as_ref().unwrap();
        dungeon.stats(level.maze().unwrap()).furnishing
    };
    let table =
        |x: f32| json!({"kind": "table", "room": 0, "at": [x, 0, 4.5], "size": [3, 1, 1.5]});
    let tables = stats(room(json!([table(3.0), table(4.5), table(3.0)]))).unwrap();
    let turned = stats(by_hand()).unwrap();
    let floor = 8.7 * 5.7;
    assert!((tables.floor_area - floor).abs() < 1e-3);
    assert!((tables.covered_share * floor - 4.5 * 1.5).abs() < 0.01);
    assert!((turned.covered_share * floor - 2.4 * 0.5).abs() < 0.02);
    let both: FurnishingStats = [tables, turned].into_iter().sum();
    assert_eq!((both.props, both.median_props), (5, 2.5));
    assert_eq!((both.sparse_share, both.purposes["Library"]), (0.5, 2));
    assert!((both.covered_share * 2.0 * floor - 7.95).abs() < 0.03);
    assert_eq!(stats(room(json!([]))), None);
}
