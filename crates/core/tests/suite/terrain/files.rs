//! Terrain in files.

use bevy_math::{Vec3, Vec3Swizzles};
use bevy_maze_core::{
    format::{Format, ReadOptions},
    prelude::*,
};
use serde_json::{Value, json};

use super::hall;
use crate::furnishing::Furnished;

fn mixed() -> Furnished {
    Furnished::roofed(DungeonConfig::keep(24, 24).with_caves(0.5).with_seed(3))
}

#[test]
fn terrain_survives_json_tiled_and_serde() {
    let level = mixed();
    assert_eq!(level.edited(|_| {}).unwrap().dungeon, level.dungeon);
    let bytes = postcard::to_allocvec(&level.dungeon).unwrap();
    assert_eq!(
        postcard::from_bytes::<Dungeon>(&bytes).unwrap(),
        level.dungeon
    );
    let text = ron::to_string(&level.dungeon).unwrap();
    assert_eq!(ron::from_str::<Dungeon>(&text).unwrap(), level.dungeon);
    let read = Level::read(&level.written(Format::Tmj)[..], &ReadOptions::default()).unwrap();
    let read = Furnished::of("read", read);
    let terrain = |it: &Furnished| {
        let pieces = it.pieces(&[]).into_iter();
        Vec::from_iter(
            pieces.filter(|it| matches!(it.role, bevy_maze_core::geometry::Role::Terrain(_))),
        )
    };
    assert!(terrain(&level).len() > 20 && terrain(&read) == terrain(&level));
    let height = |(a, b): (&Prop, &Prop)| (a.at.y - b.at.y).abs() < 0.002 && a.room == b.room;
    assert!(
        read.dungeon
            .props()
            .iter()
            .zip(level.dungeon.props())
            .all(height)
    );
}

#[test]
fn another_layout_gets_terrain_of_its_own() {
    let (level, layout) = (mixed(), MazeLayout::default().with_cell_size(4.0));
    let direct = Furnished::new(
        DungeonConfig::keep(24, 24).with_caves(0.5).with_seed(3),
        layout,
    );
    assert_eq!(
        level.dungeon.fitted(&level.maze, &layout).unwrap(),
        direct.dungeon
    );
}

#[test]
fn damaged_terrain_is_refused_with_its_cause() {
    let level = mixed();
    let cases = [
        ("/rooms/0/runs/0/0", json!(4_000_000_000_u32), "subcells"),
        ("/rooms/0/runs/0/2", json!(-30_000), "floors from"),
        ("/rooms/0/runs/0/4", json!(30_000), "ceiling"),
        ("/rooms/0/room", json!(9999), "order"),
        ("/rock/0", json!([-5, 0, 0]), "rock"),
        ("/formations/0/radii", json!([1e30, 1]), "formation 0"),
        ("/formations/0/height", json!(0), "formation 0"),
        ("/formations/0/room", json!(9999), "formation 0"),
    ];
    for (path, value, cause) in cases {
        let change = |json: &mut Value| *json["terrain"].pointer_mut(path).unwrap() = value;
        let error = level.edited(change).err().expect(path).to_string();
        assert!(error.contains(cause), "{path}: {error}");
    }
}

/// The top of the highest box under a height, at a point of a MuJoCo model.
fn top_in_mjcf(model: &str, point: Vec3, rows: f32) -> Option<f32> {
    let numbers = |line: &str, name: &str| {
        let text = line
            .split(&format!(" {name}=\""))
            .nth(1)?
            .split('"')
            .next()?;
        Some(Vec3::from_slice(&Vec::from_iter(
            text.split(' ').map(|it| it.parse().unwrap()),
        )))
    };
    let boxes = model
        .lines()
        .filter(|it| it.contains("<geom") && !it.contains("prop_"));
    let tops = boxes.filter_map(|line| {
        let (center, half) = (numbers(line, "pos")?, numbers(line, "size")?);
        let own = Vec3::new(point.x, rows - point.z, 0.0) - center;
        (own.xy().abs().cmple(half.xy()).all() && center.z - half.z < point.y)
            .then_some(center.z + half.z)
    });
    tops.reduce(f32::max)
}

#[test]
fn a_simulator_gets_the_floor_as_boxes() {
    let level = mixed();
    let (field, model) = (
        level.field(),
        String::from_utf8(level.written(Format::Mjcf)).unwrap(),
    );
    let cells = level
        .maze
        .size()
        .cells()
        .filter(|&it| !level.maze.is_solid(it));
    let mut off_level = 0;
    for point in cells.map(|it| level.layout.cell_center(it) + Vec3::new(0.25, 1.0, 0.25)) {
        let floor = Some(field.floor_at(point)).filter(|it| it.kind != FloorKind::Rock);
        if let Some(height) = floor.map(|it| it.height) {
            let top = top_in_mjcf(&model, point, 72.0).unwrap();
            assert!((top - height).abs() < 0.04, "{point}: {top} for {height}");
            off_level += u32::from(height.abs() > 0.1);
        }
    }
    assert!(off_level > 50, "{off_level}");
}

#[test]
fn maps_and_pictures_show_what_cannot_be_crossed() {
    let [pit, dais] = [-3.0, 0.2].map(|it| {
        hall(&format!(
            "(across: middle(4), along: middle(4), floor: {it})"
        ))
    });
    let count = |level: &Furnished, format, text: &str| {
        String::from_utf8(level.written(format))
            .unwrap()
            .matches(text)
            .count()
    };
    assert_eq!(
        [&pit, &dais].map(|it| count(it, Format::Svg, r#"class="pit""#)),
        [1, 0]
    );
    // The pit takes 4 m of the room's 12.
    let map = String::from_utf8(pit.written(Format::MovingAi)).unwrap();
    let rows = Vec::from_iter(map.lines().skip(4));
    let middle = rows[rows.len() / 2];
    let blocked = middle.trim_matches('@').matches('@').count() as f32 / middle.len() as f32;
    assert!((0.3..0.4).contains(&blocked), "{middle}");
    assert!(pit.written(Format::Glb).len() > dais.written(Format::Glb).len());
}
