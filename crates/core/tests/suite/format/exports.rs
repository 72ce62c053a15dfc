//! The structure of the models. `.ci/exports` opens them in the programs that they are for.

use std::{
    collections::{BTreeMap, BTreeSet},
    f32::consts::FRAC_PI_2,
};

use bevy_math::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};
use bevy_maze_core::{
    format::{Format, RosMap, WriteOptions},
    grid::MazeErrorKind,
    prelude::*,
    tiling::TilingConfig,
};
use bevy_transform::components::Transform;
use resvg::usvg::roxmltree::{Document, Node};
use serde_json::Value;

use super::{bytes, dungeon, refusal, written};
use crate::dungeon::gated;
use crate::squares::Squares;

const TAG: &str = "</a>\"&'\n\u{1}\u{ffff}é::";

fn furnished() -> Level {
    let mut level = Level::from(gated::level());
    level.spawns = SpawnRule::new(TAG, 2).into();
    level
}

fn numbers(text: Option<&str>) -> Vec<f32> {
    text.unwrap()
        .split(' ')
        .map(|it| it.parse().unwrap())
        .collect()
}

fn child<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.descendants()
        .find(|it| it.tag_name().name() == name)?
        .text()
}

/// Each box of a simulator's model, as what takes a cube of side 2 onto it, and each marker with its data.
pub fn simulated(
    level: &Level,
    format: Format,
) -> (Vec<Transform>, BTreeMap<String, (Transform, Value)>) {
    let text = written(level, format);
    let document = Document::parse(&text).unwrap();
    let all = |name: &'static str| {
        document
            .descendants()
            .filter(move |it| it.has_tag_name(name) && it.has_attribute("name"))
    };
    let pose = |node: Node| {
        if format == Format::Sdf {
            let it = numbers(child(node, "pose"));
            return Transform::from_translation(Vec3::from_slice(&it))
                .with_rotation(Quat::from_euler(EulerRot::ZYX, it[5], it[4], it[3]));
        }
        let turn = numbers(node.attribute("quat").or(Some("1 0 0 0")));
        Transform::from_translation(Vec3::from_slice(&numbers(node.attribute("pos"))))
            .with_rotation(Quat::from_xyzw(turn[1], turn[2], turn[3], turn[0]).normalize())
    };
    let half = |node: Node| match format {
        Format::Sdf => Vec3::from_slice(&numbers(child(node, "size"))) / 2.0,
        _ => Vec3::from_slice(&numbers(node.attribute("size"))),
    };
    let marker = |node: Node| {
        let name = node.attribute("name");
        let data = child(node, "data").or_else(|| {
            all("text")
                .find(|it| it.attribute("name") == name)?
                .attribute("data")
        });
        (
            name.unwrap().to_string(),
            (pose(node), data.unwrap().parse().unwrap()),
        )
    };
    let markers: Vec<_> = all("site").chain(all("frame")).map(marker).collect();
    let named = BTreeMap::from_iter(markers.clone());
    assert_eq!(named.len(), markers.len(), "names are unique");
    (
        all("geom")
            .chain(all("collision"))
            .map(|it| pose(it).with_scale(half(it)))
            .collect(),
        named,
    )
}

fn is_solid(boxes: &[Transform], point: Vec3) -> bool {
    boxes.iter().any(|it| {
        it.compute_affine()
            .inverse()
            .transform_point3(point)
            .abs()
            .max_element()
            < 1.0
    })
}

#[test]
fn simulators_get_walls_where_the_graph_has_them_in_the_frame_of_the_ros_map() {
    let mut small = Level::from(MazeConfig::new(17, 5).with_seed(1).generate().unwrap());
    small.layout = Some(
        MazeLayout::default()
            .with_cell_size(0.18)
            .with_wall_thickness(0.012)
            .with_floor_height(0.25),
    );
    for (level, format) in [small, furnished(), dungeon(2, 3)]
        .iter()
        .flat_map(|it| [(it, Format::Mjcf), (it, Format::Sdf)])
    {
        let ((boxes, markers), maze, layout) = (
            simulated(level, format),
            level.squares(),
            level.layout.unwrap_or_default(),
        );
        let place = |cell: Cell| {
            let flat = Vec2::new(
                cell.col as f32 + 0.5,
                maze.size().rows as f32 - cell.row as f32 - 0.5,
            );
            (flat * layout.cell_size).extend(cell.floor as f32 * layout.floor_height)
        };
        assert!(
            markers["start"]
                .0
                .translation
                .distance(place(maze.entrance()))
                < 1e-4
        );
        assert!(
            markers["goal"]
                .0
                .translation
                .distance(place(maze.exits()[0]))
                < 1e-4
        );
        if let Ok(map) = RosMap::new(level, &WriteOptions::default().with_resolution(0.01)) {
            assert!(
                markers["start"]
                    .0
                    .translation
                    .xy()
                    .distance(map.start.as_vec2())
                    < 1e-4
            );
        }
        let ahead = markers["start"].0 * (Vec3::X * layout.cell_size);
        assert!(
            Direction::HORIZONTAL
                .iter()
                .any(|&side| maze.is_open(maze.entrance(), side)
                    && ahead.distance(place(maze.entrance().neighbor(side))) < 1e-3)
        );
        for cell in maze
            .size()
            .cells()
            .filter(|&it| !maze.is_solid(it) && maze.stairs_at(it).is_none())
        {
            assert!(
                is_solid(&boxes, place(cell) - Vec3::Z * 0.01)
                    && !is_solid(&boxes, place(cell) + Vec3::Z * 0.01)
            );
            for side in Direction::HORIZONTAL {
                let point = place(cell).midpoint(place(cell.neighbor(side))) + Vec3::Z * 0.04;
                assert_eq!(
                    is_solid(&boxes, point),
                    !maze.is_open(cell, side),
                    "{format}: {side} of {cell}"
                );
            }
        }
        for flight in maze.stairs() {
            let middle = place(flight.approach()).midpoint(place(flight.landing()));
            assert!(
                is_solid(&boxes, middle - Vec3::Z * 0.02)
                    && !is_solid(&boxes, middle + Vec3::Z * 0.02)
            );
            let low = middle.lerp(place(flight.foot), 0.9).with_z(middle.z);
            assert!(
                !is_solid(&boxes, low)
                    && (1..20).any(|down| is_solid(&boxes, low - Vec3::Z * 0.05 * down as f32))
            );
        }
    }
}

/// A binary glTF's JSON, and its buffer in words.
fn glb(level: &Level) -> (Value, Vec<u32>) {
    let file = bytes(level, Format::Glb, &WriteOptions::default());
    let words: Vec<u32> = file
        .as_chunks()
        .0
        .iter()
        .map(|&it| u32::from_le_bytes(it))
        .collect();
    assert_eq!((&file[..4], words[2] as usize), (&b"glTF"[..], file.len()));
    let length = words[3] as usize;
    (
        serde_json::from_slice(&file[20..20 + length]).unwrap(),
        words[7 + length / 4..].to_vec(),
    )
}

#[test]
fn every_mesh_is_closed_faces_outwards_and_has_the_volume_of_its_solids() {
    let hexagons = Level::from(
        TilingConfig::rings(3)
            .with_floors(2)
            .with_seed(1)
            .generate()
            .unwrap(),
    );
    let corridor = super::read("#######\n#S   G#\n#######");
    for level in [corridor, furnished(), dungeon(2, 3), hexagons] {
        let (json, words) = glb(&level);
        let read = |index: &Value| {
            let view = &json["bufferViews"]
                [json["accessors"][index.as_u64().unwrap() as usize]["bufferView"]
                    .as_u64()
                    .unwrap() as usize];
            let [start, length] =
                ["byteOffset", "byteLength"].map(|it| view[it].as_u64().unwrap() as usize / 4);
            &words[start..start + length]
        };
        let vectors = |index: &Value| {
            Vec::from_iter(
                read(index)
                    .as_chunks()
                    .0
                    .iter()
                    .map(|it| Vec3::from(it.map(f32::from_bits))),
            )
        };
        for mesh in json["meshes"].as_array().unwrap() {
            let (part, mut volume, mut area) = (&mesh["primitives"][0], 0.0, Vec3::ZERO);
            let [positions, normals] =
                ["POSITION", "NORMAL"].map(|it| vectors(&part["attributes"][it]));
            assert_eq!(
                read(&part["attributes"]["TEXCOORD_0"]).len(),
                2 * positions.len()
            );
            for &corners in read(&part["indices"]).as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|it| positions[it as usize]);
                let cross = (b - a).cross(c - a);
                assert!(cross.dot(normals[corners[0] as usize]) >= 0.999 * cross.length() - 1e-4);
                (volume, area) = (volume + a.dot(cross) / 6.0, area + cross);
            }
            assert!(volume > 0.0 && area.length() < 0.05, "{}", mesh["name"]);
            if level.maze().is_some_and(|it| it.size().cols == 3) && mesh["name"] == "walls_0" {
                assert!(
                    (volume - (9.3 * 3.3 - 8.7 * 2.7) * 2.8).abs() < 1e-3,
                    "{volume}"
                );
            }
        }
    }
}

#[test]
fn every_format_names_the_same_markers_and_keeps_their_text() {
    let (level, (json, _)) = (furnished(), glb(&furnished()));
    let nodes = json["nodes"].as_array().unwrap();
    let markers = nodes.iter().filter(|it| it["extras"]["type"].is_string());
    let markers: BTreeMap<_, _> = markers
        .map(|it| {
            (
                it["name"].as_str().unwrap().to_string(),
                it["extras"].clone(),
            )
        })
        .collect();
    let kinds: BTreeSet<_> = markers
        .values()
        .map(|it| it["type"].as_str().unwrap())
        .collect();
    assert_eq!(
        Vec::from_iter(kinds),
        ["door", "goal", "key", "lever", "room", "spawn", "start"]
    );
    assert!(
        markers["door_5"]["lock"] == 0
            && markers["room_1_hall"]["height"] == 2
            && markers["lever_0"]["door"] == 1
    );
    assert_eq!(markers.values().filter(|it| it["tag"] == TAG).count(), 2);
    assert_eq!(
        nodes.last().unwrap()["children"].as_array().unwrap().len(),
        2
    );
    for format in [Format::Mjcf, Format::Sdf] {
        let named = simulated(&level, format)
            .1
            .into_iter()
            .map(|(name, (_, data))| (name, data));
        assert_eq!(BTreeMap::from_iter(named), markers);
        let report = level
            .write(Vec::new(), format, &WriteOptions::default())
            .unwrap();
        assert!(
            report.left_out[0].contains("every doorway is open"),
            "{report:?}"
        );
    }
}

#[test]
fn a_model_is_refused_when_it_is_too_large_or_has_no_walls_and_is_not_read() {
    let mut level = Level::from(Maze::new(MazeSize::new(1025, 1024, 1)).unwrap());
    let write = |level: &Level, format| {
        level
            .write(Vec::new(), format, &WriteOptions::default())
            .unwrap_err()
    };
    assert_eq!(write(&level, Format::Glb).kind(), MazeErrorKind::Limit);
    for format in [Format::Glb, Format::Mjcf, Format::Sdf] {
        level = dungeon(1, 1);
        assert!(
            refusal(bytes(&level, format, &WriteOptions::default()))
                .contains(&format!("the {format} format can be written"))
        );
        level.layout = Some(MazeLayout::default().with_floor_height(0.2));
        assert!(write(&level, format).to_string().contains("floor_height"));
    }
}

#[test]
fn a_robots_map_keeps_its_place_in_every_export() {
    use super::ros_reading::{building, open};
    let yaml = |yaw| format!("image: map.pgm\nresolution: 0.1\norigin: [-2.0, -1.0, {yaw}]");
    for (yaw, expected) in [
        (0.0, [-2.0, -1.0, 5.0, 3.0]),
        (FRAC_PI_2, [-6.0, -1.0, -2.0, 6.0]),
    ] {
        let read = open(&yaml(yaw), &building(205, true)).unwrap();
        let stored = [Format::Json, Format::Tmj].map(|it| super::read(written(&read, it)));
        for level in stored.iter().chain([&read]) {
            let assert_spans = |points: Vec<Vec2>| {
                let [min, max] =
                    [Vec2::min, Vec2::max].map(|pick| points.iter().copied().reduce(pick).unwrap());
                assert!(
                    Vec4::from((min, max)).abs_diff_eq(expected.into(), 0.002),
                    "{min} {max}"
                );
            };
            for format in [Format::Mjcf, Format::Sdf] {
                let (boxes, markers) = simulated(level, format);
                assert_spans(
                    boxes
                        .iter()
                        .flat_map(|it| [1.0, -1.0].map(|sign| (*it * Vec3::splat(sign)).xy()))
                        .collect(),
                );
                let start = markers["start"].0.translation;
                assert!(
                    !is_solid(&boxes, start + Vec3::Z) && is_solid(&boxes, start - 0.1 * Vec3::Z)
                );
            }
            let (json, _) = glb(level);
            let bounds = json["accessors"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|it| [&it["min"], &it["max"]]);
            let bounds = bounds.filter_map(|it| serde_json::from_value::<Vec3>(it.clone()).ok());
            assert_spans(bounds.map(|it| Vec2::new(it.x, -it.z)).collect());
        }
        let options = WriteOptions::default();
        let map = RosMap::new(&stored[0], &options).unwrap();
        assert_eq!(
            (map.resolution, map.origin.to_array(), map.yaw as f32),
            (0.1, [-2.0, -1.0], yaw)
        );
        let again = open(
            &map.to_yaml("map.pgm"),
            &bytes(&stored[0], Format::Ros, &options),
        );
        assert_eq!(again.unwrap().grid, read.grid);
    }
}

#[test]
fn a_mujoco_model_has_no_mass_sets_its_own_contacts_and_lets_a_camera_see_near_walls() {
    let text = written(&dungeon(1, 1), Format::Mjcf);
    let document = Document::parse(&text).unwrap();
    let first = |name| document.descendants().find(|it| it.has_tag_name(name));
    let number = |name, field| numbers(first(name).unwrap().attribute(field))[0];
    assert!(first("body").is_none());
    assert_eq!(
        ["condim", "friction", "priority", "margin"].map(|it| number("geom", it)),
        [3.0, 1.0, 0.0, 0.0]
    );
    let extent = number("statistic", "extent");
    assert!(0.01 * extent <= 0.1 && number("map", "zfar") * extent > 100.0);
}

#[test]
fn a_gazebo_world_runs_its_sensors_beside_the_default_systems() {
    let text = written(&dungeon(1, 1), Format::Sdf);
    for system in [
        "Physics",
        "UserCommands",
        "SceneBroadcaster",
        "Sensors",
        "Imu",
    ] {
        assert!(
            text.contains(&format!("name=\"gz::sim::systems::{system}\"")),
            "{system}"
        );
    }
}
