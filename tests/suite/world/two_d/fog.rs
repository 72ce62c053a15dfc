//! Fog lifts by sight.

use bevy::prelude::*;
use bevy_maze::{
    prelude::*,
    sprites::FogOfWar,
    world::{OnFloor, StartsAtEntrance},
};

use super::{
    sprites::look,
    stage::{CELL, Stage, center, thin, tiles},
};
use crate::gated::{self, at};

/// How bright the floor of each cell is.
fn light<const N: usize>(stage: &mut Stage, cells: [Cell; N]) -> [&'static str; N] {
    let colors = stage.colors(&cells.map(center));
    std::array::from_fn(|at| {
        colors[at].map_or("unseen", |it| if it.blue > 0.6 { "lit" } else { "dim" })
    })
}

fn is_hidden(stage: &Stage, entity: Entity) -> bool {
    stage.get::<Visibility>(entity) == Visibility::Hidden
}

#[test]
fn cells_are_lit_within_range_and_dim_once_left_across_chunks() {
    for flat in [thin(), tiles()] {
        let mut stage = Stage::with_art();
        let hero = stage.spawn(StartsAtEntrance::default());
        let maze = stage.build((
            MazeConfig::new(40, 1),
            flat,
            look(),
            FogOfWar::new(5.0 * CELL),
        ));
        let cells = [3, 10, 15, 17, 30].map(|col| at(col, 0));
        assert_eq!(
            light(&mut stage, cells),
            ["lit", "unseen", "unseen", "unseen", "unseen"]
        );
        stage.teleport(hero, center(at(19, 0)));
        stage.update();
        assert_eq!(
            light(&mut stage, cells),
            ["dim", "unseen", "lit", "lit", "unseen"]
        );
        let saved = stage.view(maze, |it| it.save());

        stage.insert(maze, MazeConfig::new(40, 1));
        stage.settle(maze);
        assert_eq!(
            light(&mut stage, cells),
            ["lit", "unseen", "unseen", "unseen", "unseen"]
        );
        stage.send(maze, saved);
        stage.settle(maze);
        assert_eq!(
            light(&mut stage, cells),
            ["lit", "unseen", "dim", "dim", "unseen"]
        );
        stage.world_mut().entity_mut(maze).remove::<FogOfWar>();
        stage.update();
        assert_eq!(light(&mut stage, cells), ["lit"; 5]);
    }
}

#[test]
fn a_shut_door_hides_a_room_and_what_is_in_it_and_bars_do_not() {
    let mut stage = Stage::with_art();
    stage.spawn(StartsAtEntrance::default());
    let monster = stage.spawn((
        Explorer,
        OnFloor::new(0),
        Transform::from_translation(center(at(7, 1))),
    ));
    let maze = stage.build((gated::level(), thin(), look(), FogOfWar::new(20.0 * CELL)));
    let ((exit, _), cells) = (stage.all::<Exit>()[0], [at(7, 1), at(5, 3), at(1, 2)]);
    assert_eq!(light(&mut stage, cells), ["unseen", "lit", "unseen"]);
    assert!(is_hidden(&stage, monster) && is_hidden(&stage, exit));
    assert!(stage.prop_at(center(gated::KEY)).is_none());
    assert!(
        stage
            .prop_at(center(at(5, 1)).midpoint(center(at(6, 1))))
            .is_some()
    );
    for (action, now) in [
        (DungeonAction::OpenDoor as fn(_) -> _, "lit"),
        (DungeonAction::CloseDoor, "dim"),
    ] {
        [gated::PLAIN, gated::LOCKED]
            .into_iter()
            .for_each(|door| stage.send(maze, action(door)));
        stage.frames(2);
        assert_eq!(light(&mut stage, cells), [now, "lit", now]);
        assert_eq!(
            (is_hidden(&stage, monster), is_hidden(&stage, exit)),
            (now == "dim", false)
        );
    }
}

#[test]
fn only_a_player_lifts_the_fog() {
    let mut stage = Stage::with_art();
    let cells = [0, 10, 20, 30].map(|col| at(col, 0));
    let place = |nth: usize| (Explorer, Transform::from_translation(center(cells[nth])));
    stage.spawn(StartsAtEntrance::default());
    stage.spawn((place(1), Keyring(0)));
    stage.spawn(place(2));
    stage.spawn((place(3), Keyring(1), LevelContent));
    let fog = FogOfWar::new(2.0 * CELL);
    stage.build((MazeConfig::new(40, 1), thin(), look(), fog));
    assert_eq!(light(&mut stage, cells), ["lit", "lit", "unseen", "unseen"]);
}
