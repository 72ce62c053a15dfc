//! Each rule of a furnishing file does what its name says, in one plain room.

use bevy_math::{Vec2, Vec3, Vec3Swizzles, vec3};
use bevy_maze_core::prelude::*;
use itertools::Itertools;

use super::Furnished;

const MIDDLE: Vec3 = vec3(16.5, 0.0, 7.5);
const DOOR: Vec3 = vec3(6.0, 0.0, 7.5);

/// A room of 21 by 15 m, of the kind "cellar", that is entered in the middle of its west wall.
pub fn furnish(furnishing: &Furnishing) -> Result<Furnished, MazeError> {
    let at = |col, row| Cell::new(col, row, 0);
    let mut maze = Maze::new(MazeSize::new(9, 5, 1))?;
    let room = Dungeon::builder().with_room("cellar", at(2, 0), at(8, 4));
    room.carve(&mut maze)?;
    maze.open(at(0, 2), Direction::East)?;
    maze.open(at(1, 2), Direction::East)?;
    maze.set_entrance(at(0, 2))?;
    maze.set_exits([at(1, 2)])?;
    let layout = MazeLayout::default();
    Ok(Furnished {
        name: "cellar".into(),
        dungeon: room.build(&maze)?.furnished(&maze, &layout, furnishing)?,
        maze,
        layout,
    })
}

/// That room with some items. A "box" is 1 m wide and high, and 0.6 m deep.
pub fn cellar(items: &str) -> Result<Furnished, MazeError> {
    furnish(&Furnishing::from_ron(format!(
        r#"(
            props: {{
                "box": (size: (1, 1, 0.6)),
                "mat": (size: (1, 0.02, 2), solid: false),
                "cup": (size: (0.2, 0.2, 0.2), solid: false),
                "speck": (size: (0.001, 0.001, 0.001)),
                "whale": (size: (40, 2, 100)),
            }},
            purposes: {{"cellar": (items: [{items}])}},
        )"#
    ))?)
}

#[track_caller]
fn placed(count: usize, item: &str) -> Vec<Prop> {
    let props = cellar(item).unwrap().dungeon.props().to_vec();
    assert_eq!(props.len(), count, "{item}: {props:?}");
    props
}

fn boxes(count: usize, rule: &str) -> Vec<Prop> {
    placed(
        count,
        &format!(r#"(prop: "box", count: {count}, place: {rule})"#),
    )
}

/// From a point to the nearest wall's face, along X and along Z.
fn to_walls(point: Vec3) -> Vec2 {
    Vec2::new(10.35, 7.35) - (point - MIDDLE).xz().abs()
}

fn backs_on_wall(prop: &Prop) -> bool {
    let back = prop.transform() * (Vec3::Z * prop.size.z / 2.0);
    (0.0..0.12).contains(&to_walls(back).min_element())
}

/// How many different values some props have, to the centimetre.
fn distinct(props: &[Prop], value: impl Fn(&Prop) -> f32) -> usize {
    let values = props.iter().map(|it| (value(it) * 100.0).round() as i32);
    values.unique().count()
}

#[test]
fn props_at_walls_in_corners_and_beside_doors_have_their_backs_to_the_wall() {
    let spread = boxes(12, "wall");
    assert!(distinct(&spread, |it| it.turn) > 1);
    let row = boxes(5, "along_walls");
    assert_eq!(
        distinct(&row, |it| it.at.x).min(distinct(&row, |it| it.at.z)),
        1
    );
    let corners = boxes(3, "corner");
    assert!(corners.iter().all(|it| to_walls(it.at).max_element() < 0.7));
    let pair = boxes(2, "beside_door");
    assert!(pair.iter().all(|it| it.at.distance(DOOR) < 2.5));
    assert!((pair[0].at.z + pair[1].at.z - 15.0).abs() < 0.01);
    let far = boxes(1, "wall, far_from_door: true");
    assert!(far[0].at.distance(DOOR) > 20.0);
    let hung = boxes(4, "hung, height: 1.4");
    assert!(hung.iter().all(|it| it.at.y == 1.4));
    for prop in [spread, row, corners, pair, far, hung].concat() {
        assert!(backs_on_wall(&prop), "{prop:?}");
    }
}

#[test]
fn props_in_the_open_are_centred_in_rows_down_the_aisle_or_anywhere() {
    assert!(boxes(1, "center")[0].at.distance(MIDDLE) < 0.01);

    let rows = boxes(6, "rows, gap: 2, row_gap: 3");
    assert_eq!(
        distinct(&rows, |it| it.at.x) * distinct(&rows, |it| it.at.z),
        6
    );
    assert_eq!(distinct(&rows, |it| it.turn), 1);
    for (a, b) in rows.iter().tuple_combinations() {
        let steps = (a.transform().rotation.inverse() * (b.at - a.at)) / vec3(3.0, 1.0, 3.6);
        assert!(steps.distance(steps.round()) < 0.01, "{steps}");
    }

    let aisle = placed(5, r#"(prop: "mat", place: aisle, count: 5)"#);
    assert!(aisle[0].at.distance(DOOR) < 1.5);
    for (a, b) in aisle.iter().tuple_windows() {
        assert!((b.at - a.at).distance(Vec3::X * 2.0) < 0.01);
    }

    let strewn = boxes(8, "anywhere");
    assert!(distinct(&strewn, |it| it.turn) > 4 && distinct(&strewn, |it| it.at.x) > 4);
}

#[test]
fn mirrored_props_have_an_image_across_the_room() {
    for place in ["wall", "hung", "rows", "anywhere", "corner"] {
        let props = boxes(
            if place == "corner" { 2 } else { 6 },
            &format!("{place}, mirrored: true"),
        );
        for prop in &props {
            let image = prop.at.with_z(15.0 - prop.at.z);
            let is_image = |it: &Prop| it.id != prop.id && it.at.distance(image) < 0.01;
            assert!(props.iter().any(is_image), "{place}: {props:?}");
        }
    }
}

#[test]
fn the_floor_area_and_chance_limit_the_count() {
    placed(4, r#"(prop: "box", place: wall, count: 9, per: 100)"#);
    placed(2, r#"(prop: "box", place: wall, count: 2, per: 100)"#);
    placed(0, r#"(prop: "box", place: wall, chance: 0)"#);
    placed(
        1,
        r#"(prop: "box", place: wall, chance: 0, required: true)"#,
    );
    placed(0, r#"(prop: "box", place: wall, count: 0)"#);
}

#[test]
fn props_with_another_are_placed_by_it() {
    for (rule, at, ahead) in [
        ("facing, gap: 0.3", vec3(0.0, 0.0, -0.7), Vec3::Z),
        ("in_front, gap: 0.3", vec3(0.0, 0.0, -0.7), Vec3::NEG_Z),
        ("beside, gap: 0.3", vec3(0.9, 0.0, 0.2), Vec3::NEG_Z),
        ("on_top", Vec3::Y, Vec3::NEG_Z),
        (
            "on_top, offset: (0.3, -0.1), turn: 90",
            vec3(0.3, 1.0, -0.1),
            Vec3::NEG_X,
        ),
        ("under", Vec3::ZERO, Vec3::NEG_Z),
        ("hung, height: 1.5", vec3(0.0, 1.5, 0.24), Vec3::NEG_Z),
    ] {
        let item = format!(r#"(prop: "box", place: wall, with: [(prop: "cup", place: {rule})])"#);
        let props = placed(2, &item);
        let [anchor, cup] = [0, 1].map(|it| props[it].transform());
        assert!(
            cup.translation.distance(anchor * at) < 0.01,
            "{rule}: {props:?}"
        );
        assert!(
            cup.forward().distance(anchor.rotation * ahead) < 0.01,
            "{rule}"
        );
        assert_eq!(props[1].on.is_some(), rule.starts_with("on_top"));
    }
}
