//! Where the shown floor has a passage a cast gets through, and nowhere else.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::DungeonStyle,
    prelude::*,
    tiling::{Tiling, TilingConfig},
    world::OnFloor,
};

use super::stage::{CELL, Engine2d, Stage, center, thin, tiles, towards};

on_each_2d_engine!(
    graph_and_colliders_agree_on_every_floor_however_walls_are_cut,
    mazes_agree_when_moved_turned_and_scaled,
    dungeons_agree_as_doors_open_and_shut_on_any_floor,
    edits_agree_on_the_shown_floor_and_on_others,
    tilings_agree,
    an_endless_maze_agrees_round_a_far_explorer,
    a_body_on_another_floor_stops_nothing,
);

/// Shut doors count as closed. Sight must say the same as the engine.
#[track_caller]
fn assert_agreement(stage: &mut Stage, maze: Entity, cells: Vec<Cell>) {
    let place = *stage.get::<Transform>(maze);
    let cases = stage.view(maze, move |view| {
        let (grid, mut cases) = (view.passages(), Vec::new());
        for &cell in cells.iter().filter(|&&cell| !grid.is_solid(cell)) {
            assert!(view.cell_center(cell).distance(place * center(cell)) < 0.01 * CELL);
            for side in Direction::HORIZONTAL {
                let door = view.dungeon().and_then(|it| it.door_at(cell, side));
                let is_closed = !grid.is_open(cell, side)
                    || door.is_some_and(|it| !view.state().is_open(it.id));
                let line = [center(cell), center(cell) + towards(side) * CELL].map(|it| place * it);
                assert!(
                    door.is_some() || view.sees(line[0], line[1]) != is_closed,
                    "sight {side} of {cell}"
                );
                cases.push((cell, side, is_closed, line));
            }
        }
        cases
    });
    let blocked = stage.blocked(cases.iter().map(|it| it.3).collect());
    for ((cell, side, is_closed, _), is_blocked) in cases.into_iter().zip(blocked) {
        assert_eq!(is_blocked, is_closed, "the {side} side of {cell}");
    }
}

#[track_caller]
fn assert_whole_agreement(stage: &mut Stage, maze: Entity) {
    let size = stage.get::<Maze>(maze).size();
    for floor in (0..size.floors as i32).rev() {
        stage.show(maze, floor);
        assert_agreement(
            stage,
            maze,
            size.cells().filter(|it| it.floor == floor).collect(),
        );
    }
}

fn graph_and_colliders_agree_on_every_floor_however_walls_are_cut(engine: Engine2d) {
    for walls in [
        WallEntities::PerSide,
        WallEntities::PerRun,
        WallEntities::PerChunk,
    ] {
        for (seed, (cols, rows, floors)) in
            (0..).zip([(19, 17, 3), (16, 32, 1), (1, 1, 1), (1, 20, 2)])
        {
            let (mut stage, flat) = (Stage::new(engine), [thin(), tiles()][seed as usize % 2]);
            let config = MazeConfig::new(cols, rows)
                .with_floors(floors)
                .with_loops(0.1)
                .with_sparseness(0.2);
            let maze = stage.build((
                config.with_seed(seed),
                flat,
                MazeLayout::default().with_wall_entities(walls),
            ));
            assert_whole_agreement(&mut stage, maze);
        }
    }
}

fn mazes_agree_when_moved_turned_and_scaled(engine: Engine2d) {
    let mut stage = Stage::new(engine);
    let places = [
        Transform::from_xyz(2000.0, 500.0, -7.0),
        Transform::from_xyz(-2000.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(0.7)),
        Transform::from_scale(Vec3::new(2.5, 2.5, 1.0)),
    ];
    let mazes = places.map(|place| {
        stage.build((
            MazeConfig::new(6, 5).with_floors(2).with_seed(1),
            thin(),
            place,
        ))
    });
    stage.get_mut::<Transform>(mazes[0]).rotate_z(1.0);
    stage.frames(5);
    mazes
        .into_iter()
        .for_each(|maze| assert_whole_agreement(&mut stage, maze));
}

fn dungeons_agree_as_doors_open_and_shut_on_any_floor(engine: Engine2d) {
    for (style, flat) in [
        (DungeonStyle::Corridors, thin()),
        (DungeonStyle::Keep, tiles()),
        (DungeonStyle::Caves, thin()),
    ] {
        let mut stage = Stage::new(engine);
        let maze = stage.build((
            DungeonConfig::new(30, 22)
                .with_floors(2)
                .with_style(style)
                .with_seed(2),
            flat,
        ));
        assert_whole_agreement(&mut stage, maze);
        let doors = stage.get::<Dungeon>(maze).doors().to_vec();
        for action in [DungeonAction::OpenDoor, DungeonAction::CloseDoor] {
            doors
                .iter()
                .for_each(|door| stage.send(maze, action(door.id)));
            stage.frames(3);
            let state = stage.get::<DungeonState>(maze);
            assert_eq!(
                doors.iter().any(|it| state.is_open(it.id)),
                action(DoorId(0)) == DungeonAction::OpenDoor(DoorId(0))
            );
            let ground = stage
                .get::<Maze>(maze)
                .size()
                .cells()
                .filter(|it| it.floor == 0)
                .collect();
            assert_agreement(&mut stage, maze, ground);
            assert_whole_agreement(&mut stage, maze);
        }
    }
}

fn edits_agree_on_the_shown_floor_and_on_others(engine: Engine2d) {
    let mut stage = Stage::new(engine);
    let maze = stage.build((MazeConfig::new(18, 6).with_floors(2).with_seed(4), thin()));
    for cell in (0..2).flat_map(|floor| (0..6).map(move |row| Cell::new(15, row, floor))) {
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
    stage.frames(3);
    assert_eq!(stage.heard::<MazeEdited>().len(), 12);
    assert_agreement(&mut stage, maze, MazeSize::new(18, 6, 1).cells().collect());
    assert_whole_agreement(&mut stage, maze);
}

fn tilings_agree(engine: Engine2d) {
    for tiling in [Tiling::Hex, Tiling::Triangle] {
        let mut stage = Stage::new(engine);
        let config = TilingConfig::default()
            .with_tiling(tiling)
            .with_size(MazeSize::new(12, 11, 2));
        let maze = stage.build((config.with_seed(3), thin()));
        for floor in [1, 0] {
            stage.show(maze, floor);
            let (lines, closed): (Vec<_>, Vec<_>) = stage.view(maze, move |view| {
                let grid = view.tiled().unwrap();
                let pairs = grid
                    .cells()
                    .flat_map(|cell| grid.neighbors(cell).map(move |next| [cell, next]));
                let pairs = pairs.filter(|pair| pair.iter().all(|it| it.floor == floor));
                pairs
                    .map(|pair| {
                        (
                            pair.map(|it| view.cell_center(it)),
                            !grid.is_open(pair[0], pair[1]),
                        )
                    })
                    .unzip()
            });
            assert!(closed.contains(&true) && closed.contains(&false));
            assert_eq!(stage.blocked(lines), closed, "{tiling}");
        }
    }
}

fn an_endless_maze_agrees_round_a_far_explorer(engine: Engine2d) {
    let mut stage = Stage::new(engine);
    let far = Cell::new(-200, 310, 0);
    let explorer = stage.spawn((Explorer, Transform::from_translation(center(far))));
    let maze = stage.build((EndlessMaze::new(5), tiles(), Streaming::new(12.0 * CELL)));
    assert_eq!(stage.get::<Whereabouts>(explorer).cell(), Some(far));
    assert!(stage.count::<With<Chunk>>() < 20);
    let near = MazeSize::new(16, 16, 1)
        .cells()
        .map(|it| Cell::new(far.col + it.col - 8, far.row + it.row - 8, 0));
    assert_agreement(&mut stage, maze, near.collect());
}

fn a_body_on_another_floor_stops_nothing(engine: Engine2d) {
    let mut stage = Stage::new(engine);
    let maze = stage.build((MazeConfig::new(4, 4).with_floors(2).with_seed(1), thin()));
    let place = center(Cell::new(2, 2, 0));
    stage.ball((Transform::from_translation(place), OnFloor::new(1)));
    for floor in [0, 1, 0] {
        stage.show(maze, floor);
        assert_eq!(
            stage.blocked(vec![[place - Vec3::X * 10.0, place]]),
            [floor == 1]
        );
    }
}
