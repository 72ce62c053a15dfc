//! Terrain in the plane: what no body may cross is solid, and is drawn.

use bevy::{mesh::VertexAttributeValues, prelude::*};
use bevy_maze::prelude::*;

use super::stage::{Engine2d, METRE, Stage, thin};
use crate::world::terrain::{MIDDLE, PIT, POOL, hall};

on_each_2d_engine!(
    a_pit_and_rock_are_solid_and_a_pool_is_not,
    the_columns_of_a_modelled_room_are_solid
);

fn flat(point: Vec3) -> Vec3 {
    vec3(point.x, -point.z, 0.0) * METRE
}

fn a_pit_and_rock_are_solid_and_a_pool_is_not(engine: Engine2d) {
    let [from, to] = [4.0, 0.0].map(|it| flat(MIDDLE + Vec3::Z * it));
    for (layers, is_solid) in [(PIT, true), (POOL, false)] {
        let mut stage = Stage::new(engine);
        let maze = stage.build((hall(layers), thin()));
        assert_eq!(stage.blocked(vec![[from, to]]), [is_solid]);
        let (slid, sees) = stage.view(maze, move |it| {
            (
                it.slide(from, (to - from).xy(), 0.3 * METRE),
                it.sees(from, to),
            )
        });
        let short = if is_solid { 2.3 } else { 0.0 };
        assert!(
            (slid.distance(to) / METRE - short).abs() < 0.05 && sees,
            "{slid}"
        );
    }
    let mut stage = Stage::new(engine);
    let config = DungeonConfig::new(20, 20)
        .with_style(DungeonStyle::Caves)
        .with_terrain(true);
    let maze = stage.build((config.with_seed(1), thin()));
    // Each is the middle of one of the squares that the colliders are made of.
    let points = (0..240 * 240)
        .step_by(7)
        .map(|it| flat(vec3((it % 240) as f32 + 0.5, 0.0, (it / 240) as f32 + 0.5) / 4.0));
    let rock = stage.view(maze, move |view| {
        Vec::from_iter(points.clone().filter(|&it| {
            view.floor_at(it)
                .is_some_and(|it| it.kind == FloorKind::Rock)
        }))
    });
    let blocked = stage.blocked(rock.iter().map(|&it| [it, it + Vec3::X * 0.01]).collect());
    assert!(
        rock.len() > 300 && !blocked.contains(&false),
        "{}",
        rock.len()
    );
}

fn the_columns_of_a_modelled_room_are_solid(engine: Engine2d) {
    let mut stage = Stage::new(engine);
    let config = crate::world::modelled::with_chapel();
    let (_, dungeon) = config.generate().unwrap();
    let room = dungeon
        .rooms()
        .iter()
        .find(|it| it.kind == "chapel")
        .unwrap();
    let [min, max] = [room.min, room.max].map(|it| MazeLayout::default().cell_center(it));
    let turn = Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2 * f32::from(room.turns));
    let line = |x| [1.0, -1.0].map(|z| flat(min.midpoint(max) + turn * vec3(x, 0.0, z)));
    stage.build((config, thin()));
    assert_eq!(stage.blocked(vec![line(2.9), line(0.0)]), [true, false]);
}

#[test]
fn water_is_drawn_and_heard_in_the_plane() {
    let [dry, wet] = [PIT, POOL].map(|layers| {
        let mut stage = Stage::with_art();
        stage.build((hall(layers), thin()));
        stage.spawn((Explorer, Transform::from_translation(flat(MIDDLE))));
        stage.frames(3);
        let is_blue = |it: &[f32; 4]| it[2] > 4.0 * it[0] && it[2] > 0.2;
        let has_blue = |it: &&VertexAttributeValues| matches!(it, VertexAttributeValues::Float32x4(it) if it.iter().any(is_blue));
        let meshes = stage.world().resource::<Assets<Mesh>>();
        let colors = meshes.iter().filter_map(|it| it.1.attribute(Mesh::ATTRIBUTE_COLOR));
        (colors.filter(has_blue).count(), stage.heard::<WaterEntered>().len())
    });
    assert_eq!((wet.0 - dry.0, dry.1, wet.1), (1, 0, 1));
}
