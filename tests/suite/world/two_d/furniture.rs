//! Props in the plane: their sprites, colliders and line of sight.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::{Furnishing, Prop},
    geometry::Maze2d,
    prelude::*,
    sprites::{FogOfWar, MazeSprites},
    world::StartsAtEntrance,
};

use super::stage::{CELL, Engine2d, METRE, Stage, thin, tiles};

on_each_2d_engine!(a_solid_prop_has_a_collider_of_its_footprint_until_it_is_removed);

const WEAVING: &str = r#"(
    props: {"loom": (size: (2.0, 1.0, 1.0))},
    purposes: {"weaving": (weight: 100, items: [
        (prop: "rug", place: center),
        (prop: "loom", place: center, with: [(prop: "candles", place: on_top)]),
        (prop: "bookcase", place: wall),
        (prop: "table", place: anywhere),
    ])},
)"#;

/// A furnished keep, its props, and the units in a metre.
struct Keep {
    maze: Entity,
    props: Vec<Prop>,
    metre: f32,
}

impl Keep {
    fn build(stage: &mut Stage, flat: Maze2d) -> Self {
        let furnishing = Furnishing::from_ron(WEAVING).unwrap();
        let config = DungeonConfig::keep(24, 20)
            .with_terrain(false)
            .with_furnishing(furnishing);
        let maze = stage.build((config.with_seed(1), flat));
        let props = stage.view(maze, |it| it.dungeon().unwrap().props().to_vec());
        // A tile is as wide as a corridor, which is 2.7 m.
        let metre = if flat.tile_walls { CELL / 5.4 } else { METRE };
        Self { maze, props, metre }
    }

    #[track_caller]
    fn first(&self, kind: &str) -> &Prop {
        self.props.iter().find(|it| it.kind == kind).expect(kind)
    }

    /// A point of a prop's footprint, whose front right corner is (1, 1).
    fn point(&self, prop: &Prop, right: f32, ahead: f32) -> Vec3 {
        let at = prop.transform() * (vec3(right, 0.0, -ahead) * prop.size / 2.0);
        vec3(at.x, -at.z, 0.0) * self.metre
    }

    /// The Z and the sprite that has a prop's footprint and faces as it does.
    fn sprite(&self, stage: &mut Stage, prop: &Prop) -> Option<(f32, Sprite)> {
        let world = stage.world_mut();
        let mut sprites = world.query::<(&Transform, &Sprite)>();
        let fits = |(pose, sprite): &(&Transform, &Sprite)| {
            [vec2(1.0, 1.0), vec2(-1.0, 1.0)].into_iter().all(|corner| {
                let drawn = **pose * (corner * sprite.custom_size.unwrap() / 2.0).extend(0.0);
                (drawn.with_z(0.0)).distance(self.point(prop, corner.x, corner.y)) < 0.01
            })
        };
        let (pose, sprite) = sprites.iter(world).find(fits)?;
        Some((pose.translation.z, sprite.clone()))
    }

    fn remove<'a>(&self, stage: &mut Stage, props: impl IntoIterator<Item = &'a Prop>) {
        for prop in props {
            stage.send(self.maze, DungeonAction::RemoveProp(prop.id));
        }
        stage.update();
        stage.settle(self.maze);
    }
}

#[test]
fn each_prop_has_a_sprite_of_its_footprint_and_turn() {
    for flat in [thin(), tiles()] {
        let mut stage = Stage::with_art();
        let keep = Keep::build(&mut stage, flat);
        assert!(keep.props.iter().any(|it| it.turn % 180.0 != 0.0));
        for prop in &keep.props {
            assert!(keep.sprite(&mut stage, prop).is_some(), "{prop:?}");
        }
    }
}

#[test]
fn rugs_are_under_furniture_which_is_under_what_it_carries_and_the_game() {
    let mut stage = Stage::with_art();
    let keep = Keep::build(&mut stage, thin());
    let loom = keep.first("loom");
    let candles = keep.props.iter().find(|it| it.on == Some(loom.id)).unwrap();
    let stand = keep.props.iter().find(|it| it.key.is_some()).unwrap();
    let [rug, loom, candles, stand_z] =
        [keep.first("rug"), loom, candles, stand].map(|it| keep.sprite(&mut stage, it).unwrap().0);
    assert!(-1.0 < rug && rug < loom && loom < candles && candles < 0.0);

    let sprites = stage.all::<Sprite>().into_iter();
    let key = (sprites.map(|it| stage.position(it.0)))
        .filter(|it| it.with_z(0.0).distance(keep.point(stand, 0.0, 0.0)) < 0.01)
        .find(|it| it.z > stand_z);
    assert!(key.is_some_and(|it| it.z < 0.0));
}

#[test]
fn a_removed_prop_loses_its_sprite_and_so_does_what_stood_on_it() {
    for flat in [thin(), tiles()] {
        let mut stage = Stage::with_art();
        let keep = Keep::build(&mut stage, flat);
        let (loom, before) = (keep.first("loom"), stage.props().len());
        keep.remove(&mut stage, [loom]);
        assert!(keep.sprite(&mut stage, loom).is_none());
        assert_eq!(stage.props().len(), before - 2);
    }
}

#[test]
fn a_game_replaces_a_kind_of_furniture_or_leaves_it_out() {
    let mut stage = Stage::with_art();
    let keep = Keep::build(&mut stage, thin());
    let image = stage.world_mut().add_asset(Image::default());
    let look = MazeSprites::default()
        .with_furniture("loom", Some(image.clone()))
        .with_furniture("table", None);
    stage.insert(keep.maze, look);
    stage.update();
    let drawn = |kind| Some(keep.sprite(&mut stage, keep.first(kind))?.1.image == image);
    assert_eq!(
        ["loom", "table", "rug"].map(drawn),
        [Some(true), None, Some(false)]
    );
}

#[test]
fn fog_hides_a_prop_until_it_is_seen() {
    let mut stage = Stage::with_art();
    let keep = Keep::build(&mut stage, thin());
    stage.insert(keep.maze, FogOfWar::new(2.0 * CELL));
    stage.frames(3);
    let loom = keep.first("loom");
    let mut entities = stage.all::<Prop>().into_iter();
    let entity = entities.find(|it| it.1.id == loom.id).unwrap().0;
    let shows = |stage: &mut Stage| {
        let is_visible = stage.get::<Visibility>(entity) != Visibility::Hidden;
        [keep.sprite(stage, loom).is_some(), is_visible]
    };
    assert_eq!(shows(&mut stage), [false; 2]);
    let hero = stage.spawn(StartsAtEntrance::default());
    stage.frames(3);
    stage.teleport(hero, keep.point(loom, 0.0, 1.5));
    stage.frames(3);
    assert_eq!(shows(&mut stage), [true; 2]);
}

fn a_solid_prop_has_a_collider_of_its_footprint_until_it_is_removed(engine: Engine2d) {
    for flat in [thin(), tiles()] {
        let mut stage = Stage::new(engine);
        let keep = Keep::build(&mut stage, flat);
        let probe = |prop, from: f32| [from, from + 0.05].map(|it| keep.point(prop, it, it));
        let solid = || keep.props.iter().filter(|it| it.solid);
        let corners = Vec::from_iter(solid().map(|it| probe(it, 0.85)));
        assert!(!stage.blocked(corners.clone()).contains(&false));

        let loom = keep.first("loom");
        keep.remove(&mut stage, solid().filter(|it| it.id != loom.id));
        let edge = vec![probe(loom, 0.85), probe(loom, 1.1)];
        assert_eq!(stage.blocked(edge), [true, false]);
        keep.remove(&mut stage, [loom]);
        assert!(!stage.blocked(corners).contains(&true));
    }
}

#[test]
fn a_bookcase_blocks_line_of_sight_and_a_table_does_not() {
    for flat in [thin(), tiles()] {
        let mut stage = Stage::new(Engine2d::None);
        let keep = Keep::build(&mut stage, flat);
        let sees_through = |stage: &mut Stage, kind| {
            let [from, to] = [1.05, -0.9].map(|it| keep.point(keep.first(kind), 0.0, it));
            stage.view(keep.maze, move |it| it.sees(from, to))
        };
        assert!(sees_through(&mut stage, "table"));
        assert!(!sees_through(&mut stage, "bookcase"));
        keep.remove(&mut stage, [keep.first("bookcase")]);
        assert!(sees_through(&mut stage, "bookcase"));
    }
}

#[test]
fn a_sliding_disc_crosses_a_rug_and_stops_at_a_solid_prop() {
    for flat in [thin(), tiles()] {
        let mut stage = Stage::new(Engine2d::None);
        let keep = Keep::build(&mut stage, flat);
        let loom = keep.first("loom");
        let others = keep.props.iter().filter(|it| it.solid && it.id != loom.id);
        keep.remove(&mut stage, others);
        // The loom is 1 m deep, so a disc of 0.25 m touches it at 1.5.
        let [from, touching, to] = [2.0, 1.5, 0.0].map(|it| keep.point(loom, 0.0, it));
        let (motion, radius) = ((to - from).xy(), 0.25 * keep.metre);
        let end = stage.view(keep.maze, move |it| it.slide(from, motion, radius));
        assert!(end.distance(touching) < 0.05, "{end} is not {touching}");
    }
}
