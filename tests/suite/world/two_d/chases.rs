//! Chasers and rays in the plane, in every tiling.

use bevy::prelude::*;
use bevy_maze::{
    geometry::Maze2d,
    prelude::*,
    tiling::{Tiling, TilingConfig},
    world::{Chaser, OnFloor},
};

use super::stage::{CELL, Engine2d, Stage, thin, tiles};
use crate::{dice::Dice, world::dynamic::count_from};

/// Three floors that ladders join, in each shape of cell and kind of wall.
fn towers(seed: u64) -> impl Iterator<Item = (String, Stage, Entity, Vec<Cell>)> {
    let squares = move |flat: Maze2d| {
        let config = MazeConfig::new(3, 3).with_floors(3).with_vertical(0.5);
        let maze = config.with_loops(0.1).with_seed(seed).generate().unwrap();
        let (mut stage, cells) = (Stage::new(Engine2d::None), maze.size().cells().collect());
        let maze = stage.build((maze, flat));
        (format!("{flat:?}"), stage, maze, cells)
    };
    let tiled = move |&tiling: &Tiling| {
        let config = TilingConfig::outlined(tiling, 2).with_vertical(0.5);
        let maze = config
            .with_floors(3)
            .with_loops(0.1)
            .with_seed(seed)
            .generate()
            .unwrap();
        let (mut stage, cells) = (Stage::new(Engine2d::None), maze.cells().collect());
        let maze = stage.build((maze, thin()));
        (tiling.to_string(), stage, maze, cells)
    };
    ([thin(), tiles()].into_iter().map(squares)).chain(Tiling::all().iter().map(tiled))
}

#[test]
fn chasers_arrive_by_ladders() {
    let (mut stuck, mut dice) = (Vec::new(), Dice(1));
    for (name, mut stage, maze, cells) in (0..count_from("CHASED_LEVELS", 1)).flat_map(towers) {
        let metre = CELL / stage.view(maze, |it| it.layout().cell_size);
        let ladder = stage.all::<Ladder>()[0].1;
        let last = cells[cells.len() - 1];
        let middle = stage.view(maze, move |it| it.cell_center(last));
        // In the middle of a cell, and where a hero stands who has just come down.
        for (target, floor) in [(middle, last.floor), (ladder.foot, ladder.cell.floor)] {
            stage.show(maze, floor);
            // The manual's ghost is the wider, at 0.28 of a corridor.
            let mut monsters = Vec::from_iter([0.3, 0.76].repeat(6).into_iter().map(|metres| {
                let cell = dice.pick(&cells);
                let place = stage.view(maze, move |it| it.cell_center(cell));
                let own = OnFloor::new(cell.floor).with_ladders(true);
                let chaser = Chaser::new(metres * metre).with_ladders(true);
                let monster = stage.spawn((own, Transform::from_translation(place)));
                (monster, chaser.with_range(999))
            }));
            for _ in 0..1500 {
                monsters.retain(|&(monster, chaser)| {
                    let (at, own) = (stage.position(monster), stage.get::<OnFloor>(monster).floor);
                    let way = stage.view(maze, move |it| {
                        it.direction_to(at, target, chaser.with_floor(own))
                    });
                    stage.teleport(monster, at + 0.1 * metre * way.unwrap_or_default());
                    own != floor || at.distance(target) > chaser.radius + 0.4 * metre
                });
                if !monsters.is_empty() {
                    stage.update();
                }
            }
            stuck.extend(monsters.iter().map(|&(monster, chaser)| {
                let (at, own) = (stage.position(monster), stage.get::<OnFloor>(monster).floor);
                format!(
                    "{name}: radius {} at {at} on {own}, for {target} on {floor}",
                    chaser.radius
                )
            }));
        }
    }
    assert!(stuck.is_empty(), "{stuck:#?}");
}

#[test]
fn a_ray_along_z_meets_only_the_wall_that_it_starts_in() {
    for (name, mut stage, maze, _) in towers(2) {
        stage.view(maze, move |view| {
            let (mut dice, mut hits) = (Dice(1), 0);
            for _ in 0..400 {
                let from = Vec3::new(dice.real(0.0, 4.0), dice.real(-4.0, 0.0), 1.0) * CELL;
                let ray = Ray3d::new(from, dice.pick(&[Dir3::Z, Dir3::NEG_Z]));
                let hit = view.cast_ray(ray, dice.pick(&[100.0, f32::INFINITY]));
                let expected = (!view.sees(from, from)).then_some((from, 0.0, -ray.direction));
                let hit = hit.map(|it| (it.point, it.distance, it.normal));
                assert!(hit.is_none_or(|it| it.0.is_finite()), "{name}: {hit:?}");
                assert_eq!(hit, expected, "{name}");
                hits += usize::from(hit.is_some());
            }
            assert!(hits > 0, "{name}");
        });
    }
}
