use std::collections::BTreeSet;

use bevy_maze_core::{
    dungeon::{DoorId, DoorKind, Dungeon, DungeonBuilder, LockId},
    generate::MazeConfig,
    grid::{Cell, Direction, Maze, MazeErrorKind, MazeSize},
};

use crate::dice::Dice;

/// Whether a walker who has been in `been` may step out of `cell` by `side`.
fn may_step(
    dungeon: &Dungeon,
    been: &BTreeSet<Cell>,
    cell: Cell,
    side: Direction,
    searches: bool,
) -> bool {
    let Some(door) = dungeon.door_at(cell, side) else {
        return true;
    };
    let holds =
        |lock| (dungeon.keys().iter()).any(|key| key.lock == lock && been.contains(&key.cell));
    match door.kind {
        DoorKind::Plain => door.lock.is_none_or(holds),
        DoorKind::Shortcut => been.contains(&door.between[0]),
        DoorKind::Secret => searches,
        DoorKind::Lever => {
            (dungeon.levers().iter()).any(|it| it.door == door.id && been.contains(&it.cell))
        }
        _ => false,
    }
}

/// Tries every side of every cell reached, again and again, until nothing is new.
fn slow_search(maze: &Maze, dungeon: &Dungeon, searches: bool) -> BTreeSet<Cell> {
    let mut reached = BTreeSet::from([maze.entrance()]);
    loop {
        let before = reached.clone();
        for &cell in &before {
            for side in Direction::ALL {
                if maze.is_open(cell, side)
                    && maze.size().contains(cell.neighbor(side))
                    && may_step(dungeon, &before, cell, side, searches)
                {
                    reached.insert(cell.neighbor(side));
                }
            }
        }
        if reached == before {
            return reached;
        }
    }
}

/// A small maze with gates, keys, levers and rooms of one cell thrown in anywhere.
fn jumble(dice: &mut Dice, seed: u64) -> (Maze, Dungeon) {
    let config = MazeConfig::new(5, 4).with_floors(2).with_seed(seed);
    let mut maze = config
        .with_loops(dice.pick(&[0.0, 0.2, 0.5]))
        .generate()
        .unwrap();
    let size = maze.size();
    maze.close(dice.cell(size), Direction::East).unwrap();
    let (mut builder, mut doors, mut lever_doors) = (Dungeon::builder(), 0, Vec::new());
    for (cell, side) in size
        .cells()
        .flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)])
    {
        let next = cell.neighbor(side);
        if !size.contains(next) || dice.below(4) > 0 {
            continue;
        }
        let (cell, side) = dice.pick(&[(cell, side), (next, side.opposite())]);
        let kind = dice.pick(&[
            DoorKind::Plain,
            DoorKind::Shortcut,
            DoorKind::Lever,
            DoorKind::Secret,
        ]);
        builder = match kind {
            _ if !maze.is_open(cell, side) => builder.with_gate(cell, side, DoorKind::Window),
            DoorKind::Plain => builder.with_locked_door(cell, side, LockId(dice.between(0, 3))),
            _ => {
                lever_doors.extend((kind == DoorKind::Lever).then_some(DoorId(doors)));
                builder.with_gate(cell, side, kind)
            }
        };
        doors += 1;
    }
    for cell in size.cells() {
        builder = match dice.below(12) {
            0..3 => builder.with_key(cell, LockId(dice.between(0, 3))),
            3..6 if !lever_doors.is_empty() => builder.with_lever(cell, dice.pick(&lever_doors)),
            6 => builder.with_room("room", cell, cell),
            _ => builder,
        };
    }
    let dungeon = builder.build_unproven(&maze).unwrap();
    (maze, dungeon)
}

#[test]
fn the_proof_and_the_route_agree_with_a_slow_search() {
    let (mut dice, mut outcomes) = (Dice(1), [0; 3]);
    for seed in 0..1000 {
        let (maze, dungeon) = jumble(&mut dice, seed);
        let wins = slow_search(&maze, &dungeon, false).contains(&maze.exits()[0]);
        let all = slow_search(&maze, &dungeon, true);
        let complete = wins && dungeon.rooms().iter().all(|room| all.contains(&room.min));
        let outcome = usize::from(wins) + usize::from(complete);
        let expected = [
            Some(MazeErrorKind::Unwinnable),
            Some(MazeErrorKind::Unreachable),
            None,
        ];
        let proof = dungeon.check_complete(&maze).map_err(|error| error.kind());
        assert_eq!(proof.err(), expected[outcome], "seed {seed}");
        outcomes[outcome] += 1;

        let route = dungeon.route_to_win(&maze, maze.entrance(), |_| false);
        assert_eq!(route.is_some(), wins, "seed {seed}");
        let (mut been, mut crossed) = (BTreeSet::new(), BTreeSet::new());
        for step in route.iter().flat_map(|route| route.cells().windows(2)) {
            let (cell, side) = (step[0], step[0].side_towards(step[1]).unwrap());
            been.insert(cell);
            assert!(maze.is_open(cell, side) && may_step(&dungeon, &been, cell, side, false));
            if let Some(door) = dungeon
                .door_at(cell, side)
                .filter(|it| it.kind == DoorKind::Shortcut)
            {
                assert!(
                    !crossed.insert(door.id) || cell == door.between[0],
                    "seed {seed}"
                );
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn the_error_says_what_bars_the_way() {
    let at = |col| Cell::new(col, 0, 0);
    // A corridor that ends in cell 4, and a cell beyond it that is walled in.
    let mut maze = Maze::new(MazeSize::new(6, 1, 1)).unwrap();
    (0..4).for_each(|col| maze.open(at(col), Direction::East).unwrap());
    maze.set_exits([at(4)]).unwrap();
    let doors = || {
        Dungeon::builder()
            .with_locked_door(at(1), Direction::East, LockId(0))
            .with_locked_door(at(3), Direction::East, LockId(1))
    };
    let why = |builder: DungeonBuilder, maze: &Maze| builder.build(maze).unwrap_err().to_string();
    let first = "the dungeon cannot be won: door 0, between (1, 0, 0) and (2, 0, 0), never opens:";
    assert_eq!(why(doors(), &maze), format!("{first} it has no key"));
    for (col, place) in [(2, "behind that door"), (5, "cut off by walls")] {
        let expected = format!("{first} its key lies at {}, {place}", at(col));
        assert_eq!(why(doors().with_key(at(col), LockId(0)), &maze), expected);
    }
    assert!(why(doors().with_key(at(0), LockId(0)), &maze).contains("door 1, between"));

    maze.set_entrance(at(2)).unwrap();
    let error = why(doors().with_key(at(0), LockId(1)), &maze);
    assert!(
        error.ends_with("(0, 0, 0), behind door 0, which never opens either"),
        "{error}"
    );
    maze.set_exits([at(5)]).unwrap();
    assert!(why(doors(), &maze).contains("walls cut off every exit"));
}
