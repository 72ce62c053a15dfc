//! Chasers in hexagons, triangles and rings. `CHASED_LEVELS` sets how many levels of each are tried.

use bevy_maze::{
    tiling::{Tiling, TilingConfig},
    world::Chaser,
};

use super::{
    dynamic::count_from,
    game::{Engine, Game},
};
use crate::dice::Dice;

#[test]
fn chasers_arrive_by_ladders_at_any_pace() {
    let mut stuck = Vec::new();
    let seeds = 0..count_from("CHASED_LEVELS", 1);
    for (seed, &tiling) in seeds.flat_map(|seed| Tiling::all().iter().map(move |it| (seed, it))) {
        let mut game = Game::new(Engine::None);
        let config = TilingConfig::outlined(tiling, 3).with_vertical(0.5);
        let maze = game.build(config.with_floors(3).with_loops(0.1).with_seed(seed));
        stuck.extend(game.view(maze, move |view| {
            let (cells, mut dice) = (Vec::from_iter(view.tiled().unwrap().cells()), Dice(seed));
            let chase = |_| {
                let (step, radius) = (
                    dice.pick(&[0.04, 0.1, 0.14, 0.2]),
                    dice.pick(&[0.1, 0.3, 0.4]),
                );
                let chaser = Chaser::new(radius).with_range(999).with_ladders(true);
                let [mut feet, target] = [(); 2].map(|()| view.cell_center(dice.pick(&cells)));
                for _ in 0..(400.0 / step) as usize {
                    if feet.distance(target) < 0.3 {
                        return None;
                    }
                    feet += step * view.direction_to(feet, target, chaser).unwrap_or_default();
                }
                Some(format!(
                    "{tiling}, radius {radius}, steps of {step}: at {feet}"
                ))
            };
            Vec::from_iter((0..24).filter_map(chase))
        }));
    }
    assert_eq!(stuck, [""; 0]);
}

#[test]
fn a_hundred_targets_that_stand_still_are_searched_for_once() {
    for &tiling in Tiling::all() {
        let mut game = Game::new(Engine::None);
        let maze = game.build(TilingConfig::outlined(tiling, 11).with_seed(1));
        for _ in 0..3 {
            let searches = game.view(maze, |view| {
                for cell in view.tiled().unwrap().cells().take(100) {
                    let target = view.cell_center(cell);
                    view.direction_to(view.start().translation, target, Chaser::default());
                }
                view.chase_searches()
            });
            assert_eq!(searches, 100, "{tiling}");
            game.update();
        }
    }
}
