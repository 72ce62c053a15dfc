//! What is drawn is what stands.

use bevy::prelude::*;
use bevy_maze::{
    prelude::*,
    sprites::{MazeSprites, Prop},
    tiling::{Tiling, TilingConfig},
};

use super::stage::{CELL, Stage, center, thin, tiles, towards};
use crate::gated::{self, LOCKED, SECRET, at};

/// Walls are red and floors blue, in any shade.
pub fn look() -> MazeSprites {
    MazeSprites::default().with_colors(LinearRgba::RED.into(), LinearRgba::BLUE.into())
}

pub fn is_wall(color: Option<LinearRgba>) -> bool {
    color.is_some_and(|it| it.red > it.blue)
}

#[track_caller]
fn assert_drawn_as_it_stands(stage: &mut Stage, maze: Entity) {
    let (grid, floor) = (stage.get::<Maze>(maze).clone(), stage.shown(maze));
    let cells = grid
        .size()
        .cells()
        .filter(|&it| it.floor == floor && !grid.is_solid(it));
    let sides: Vec<_> = cells
        .flat_map(|cell| Direction::HORIZONTAL.map(|side| (cell, side)))
        .collect();
    let points: Vec<Vec3> = sides
        .iter()
        .map(|&(cell, side)| center(cell) + towards(side) * CELL / 2.0)
        .collect();
    for ((cell, side), color) in sides.into_iter().zip(stage.colors(&points)) {
        assert!(
            color.is_some() && is_wall(color) != grid.is_open(cell, side),
            "{side} of {cell}"
        );
    }
}

#[test]
fn each_side_is_drawn_as_wall_or_floor_on_every_floor_and_after_edits() {
    for flat in [thin(), tiles()] {
        let mut stage = Stage::with_art();
        let config = MazeConfig::new(18, 17)
            .with_floors(2)
            .with_sparseness(0.3)
            .with_seed(1);
        let maze = stage.build((config, flat, look()));
        assert_drawn_as_it_stands(&mut stage, maze);
        for cell in [
            Cell::new(15, 15, 0),
            Cell::new(15, 3, 0),
            Cell::new(4, 4, 1),
        ] {
            let is_open = stage.get::<Maze>(maze).is_open(cell, Direction::East);
            stage.send(
                maze,
                if is_open {
                    MazeEdit::Close
                } else {
                    MazeEdit::Open
                }(cell, Direction::East),
            );
        }
        stage.update();
        assert_drawn_as_it_stands(&mut stage, maze);
        stage.show(maze, 1);
        assert_drawn_as_it_stands(&mut stage, maze);
    }
}

#[test]
fn hexagons_are_drawn_as_they_stand() {
    let mut stage = Stage::with_art();
    let config = TilingConfig::default()
        .with_tiling(Tiling::Hex)
        .with_size(MazeSize::new(11, 4, 1));
    let maze = stage.build((config.with_seed(1), thin(), look()));
    let (points, walls): (Vec<_>, Vec<_>) = stage.view(maze, |view| {
        let grid = view.tiled().unwrap();
        let pairs = grid
            .cells()
            .flat_map(|cell| grid.neighbors(cell).map(move |next| (cell, next)));
        pairs
            .map(|(a, b)| {
                (
                    view.cell_center(a).midpoint(view.cell_center(b)) + 0.01,
                    !grid.is_open(a, b),
                )
            })
            .unzip()
    });
    assert_eq!(
        Vec::from_iter(stage.colors(&points).into_iter().map(is_wall)),
        walls
    );
}

#[test]
fn a_maze_of_256_by_256_is_one_drawing_for_each_chunk() {
    for flat in [thin(), tiles()] {
        let mut stage = Stage::with_art();
        stage.insert_resource(BuildBudget::UNLIMITED);
        stage.build((MazeConfig::new(256, 256), flat));
        assert_eq!(
            [
                stage.count::<With<Chunk>>(),
                stage.count::<Or<(With<Mesh2d>, With<Sprite>)>>()
            ],
            [256; 2]
        );
    }
}

#[test]
fn props_follow_the_state_and_a_secret_is_wall_until_it_is_found() {
    for flat in [thin(), tiles()] {
        let mut stage = Stage::with_art();
        let maze = stage.build((gated::level(), flat, look()));
        let (secret, locked) = (
            center(at(8, 1)).midpoint(center(at(9, 1))),
            center(at(2, 1)).midpoint(center(at(3, 1))),
        );
        assert!(is_wall(stage.colors(&[secret])[0]) && stage.prop_at(secret).is_none());
        assert_eq!(
            stage.prop_at(center(gated::KEY)).unwrap().color,
            stage.prop_at(locked).unwrap().color
        );
        // Five gates, the key and the lever.
        assert_eq!(stage.props().len(), 7);
        for action in [
            DungeonAction::FindSecret(SECRET),
            DungeonAction::OpenDoor(LOCKED),
            DungeonAction::TakeKey(KeyId(0), default()),
        ] {
            stage.send(maze, action);
        }
        stage.update();
        assert!(!is_wall(stage.colors(&[secret])[0]) && stage.prop_at(secret).is_some());
        assert!(
            stage.prop_at(locked).unwrap().color.alpha() < 0.5
                && stage.prop_at(center(gated::KEY)).is_none()
        );
    }
}

#[test]
fn a_game_replaces_a_prop_or_leaves_it_out() {
    let mut stage = Stage::with_art();
    let maze = stage.build((gated::level(), thin()));
    let image = stage.world_mut().add_asset(Image::default());
    stage.insert(
        maze,
        look()
            .with_prop(Prop::Key, Some(image.clone()))
            .with_prop(Prop::Door, None),
    );
    stage.update();
    assert_eq!(stage.prop_at(center(gated::KEY)).unwrap().image, image);
    assert_eq!(stage.props().len(), 3);
}

#[test]
fn each_way_between_floors_is_drawn_on_both() {
    let mut stage = Stage::with_art();
    for stairs in [false, true] {
        let maze = stage.build((
            MazeConfig::new(18, 9)
                .with_floors(2)
                .with_stairs(stairs)
                .with_seed(1),
            tiles(),
        ));
        let ways = stage.count::<Or<(With<Ladder>, With<Stairs>)>>();
        let below = stage.props();
        stage.show(maze, 1);
        assert!(ways > 0 && below.len() == ways && stage.props().len() == ways);
        assert!(below.iter().all(|(place, sprite)| {
            stage
                .prop_at(*place)
                .is_some_and(|it| it.image != sprite.image)
        }));
        stage.world_mut().despawn(maze);
    }
}

#[test]
fn new_levels_leave_no_entity_or_asset_behind() {
    let mut stage = Stage::with_art();
    let maze = stage.spawn(());
    let mut round = || {
        [thin(), tiles()].map(|flat| {
            stage.insert(maze, (gated::level(), flat));
            stage.settle(maze);
            (
                stage.census(),
                stage.world().resource::<Assets<Image>>().len(),
            )
        })
    };
    // The first fills Bevy's cache, which keeps a mesh for each size of tilemap chunk.
    round();
    assert_eq!(round(), round());
}
