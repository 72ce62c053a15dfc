use bevy_maze_core::{
    dungeon::{DoorKind, Dungeon, DungeonConfig, DungeonStats, LockId},
    grid::{Cell, Direction::*, Maze, MazeSize},
};

fn at(col: i32, row: i32) -> Cell {
    Cell::new(col, row, 0)
}

/// Rooms `a`, `b` and `c`. The passage `-` joins `a` to `b`, and ends in the key.
///
/// ```text
/// S - - - b b c G     a lock between `b` and `c`, a window beside it
/// a . - . b b c c
/// a . K . b b c #
/// ```
fn level(more: impl Fn(&mut Maze)) -> DungeonStats {
    let builder = Dungeon::builder()
        .with_room("a", at(0, 0), at(0, 2))
        .with_room("b", at(4, 0), at(5, 2))
        .with_shaped_room("c", [at(6, 0), at(7, 0), at(6, 1), at(7, 1), at(6, 2)])
        .with_locked_door(at(5, 0), East, LockId(0))
        .with_gate(at(5, 1), East, DoorKind::Window)
        .with_key(at(2, 2), LockId(0));
    let mut maze = Maze::new(MazeSize::new(8, 3, 1)).unwrap();
    builder.carve(&mut maze).unwrap();
    (0..4).for_each(|col| maze.open(at(col, 0), East).unwrap());
    (0..2).for_each(|row| maze.open(at(2, row), South).unwrap());
    maze.set_exits([at(7, 0)]).unwrap();
    more(&mut maze);
    builder.build_unproven(&maze).unwrap().stats(&maze)
}

#[test]
fn the_walk_is_counted_step_by_step() {
    let stats = level(|_| {});
    assert_eq!((stats.walk_steps, stats.longest_outside), (Some(11), 7));
    assert_eq!(stats.outside_share, 7.0 / 11.0);
    assert_eq!(stats.repeated_share, 2.0 / 11.0);
    assert_eq!((stats.room_loops, stats.shaped_share), (0, 1.0 / 3.0));

    let stats = level(|maze| maze.close(at(2, 1), South).unwrap());
    assert_eq!((stats.walk_steps, stats.outside_share), (None, 0.0));
}

#[test]
fn a_second_passage_is_a_loop_and_a_wider_one_is_not() {
    let wider = level(|maze| {
        maze.open(at(3, 0), South).unwrap();
        (2..4).for_each(|col| maze.open(at(col, 1), East).unwrap());
    });
    assert_eq!(wider.room_loops, 0);
    let second = level(|maze| {
        maze.close(at(2, 1), South).unwrap();
        (0..4).for_each(|col| maze.open(at(col, 2), East).unwrap());
    });
    assert_eq!(
        (second.room_loops, second.loops_per_ten_rooms),
        (1, 10.0 / 3.0)
    );
}

#[test]
fn three_quarters_of_the_walk_through_the_corridors_style_is_outside_rooms() {
    let generate = |seed| {
        DungeonConfig::new(24, 24)
            .with_seed(seed)
            .generate()
            .unwrap()
    };
    let all: Vec<_> = (0..61)
        .map(generate)
        .map(|(maze, it)| it.stats(&maze))
        .collect();
    let median = |figure: fn(&DungeonStats) -> f32| {
        let mut figures: Vec<f32> = all.iter().map(figure).collect();
        *figures.select_nth_unstable_by(30, f32::total_cmp).1
    };
    assert!((0.72..0.78).contains(&median(|it| it.outside_share)));
    assert!((33.0..46.0).contains(&median(|it| it.longest_outside as f32)));
    assert!((0.2..0.3).contains(&median(|it| it.repeated_share)));
    assert_eq!(median(|it| it.loops_per_ten_rooms), 1.0);
    assert_eq!(median(|it| it.shaped_share), 0.0);
}
