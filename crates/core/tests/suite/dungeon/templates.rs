use std::collections::BTreeSet;

use bevy_maze_core::{
    dungeon::{DungeonConfig, RoomKind, RoomTemplate},
    grid::{Cell, Direction, MazeError},
};

use super::checked;

const VAULT: &str = "##D###\n#c...#\n#..t.#\n#....D\n######";

fn vault(drawing: &str) -> RoomTemplate {
    RoomTemplate::new(drawing)
        .with_spot('c', "chest")
        .with_spot('T', "trap")
}

fn with_vaults(template: RoomTemplate) -> DungeonConfig {
    let kind = RoomKind::new("vault").with_count(3).with_template(template);
    DungeonConfig::new(24, 24).with_room_kind(kind).with_seed(5)
}

/// The vault's text as it should lie.
fn posed(turns: u8, mirrored: bool) -> Vec<Vec<char>> {
    let mut lines: Vec<Vec<char>> = VAULT.lines().map(|line| line.chars().collect()).collect();
    if mirrored {
        lines.iter_mut().for_each(|line| line.reverse());
    }
    for _ in 0..turns {
        let column = |x: usize| lines.iter().rev().map(|line| line[x]).collect();
        lines = (0..lines[0].len()).map(column).collect();
    }
    lines
}

#[test]
fn doors_and_spots_lie_as_drawn_in_every_turn_and_mirror() {
    for (turning, mirroring, ways) in [
        (false, false, 1),
        (false, true, 2),
        (true, false, 4),
        (true, true, 8),
    ] {
        let config = with_vaults(vault(VAULT).with_turning(turning).with_mirroring(mirroring));
        let mut poses = BTreeSet::new();
        for seed in 0..40 {
            let (maze, dungeon) = checked(
                &config
                    .clone()
                    .with_loops(1.0)
                    .with_dead_ends(1.0)
                    .with_seed(seed),
            );
            assert_eq!(dungeon.spots().len(), 6);
            for room in dungeon.rooms().iter().filter(|room| room.kind == "vault") {
                poses.insert((room.turns, room.mirrored));
                let lines = posed(room.turns, room.mirrored);
                let drawn = |cell: Cell| {
                    lines[(cell.row - room.min.row + 1) as usize]
                        [(cell.col - room.min.col + 1) as usize]
                };
                assert_eq!(room.max.col - room.min.col + 3, lines[0].len() as i32);
                assert_eq!(room.max.row - room.min.row + 3, lines.len() as i32);
                for cell in room.cells() {
                    for side in Direction::HORIZONTAL {
                        assert!(!maze.is_open(cell, side) || drawn(cell.neighbor(side)) != '#');
                    }
                    let spot = dungeon.spots().iter().find(|spot| spot.cell == cell);
                    assert_eq!(
                        spot.map_or('.', |spot| spot.tag.chars().next().unwrap()),
                        drawn(cell)
                    );
                    assert!(spot.is_none_or(|spot| spot.room == Some(room.id)));
                    assert!(spot.is_none() || dungeon.keys().iter().all(|key| key.cell != cell));
                }
            }
        }
        assert_eq!(poses.len(), ways);
        assert!(poses.contains(&(0, false)));
    }
}

#[test]
fn an_untidy_drawing_reads_as_the_clean_one() {
    let clean = checked(&with_vaults(vault(VAULT)));
    for untidy in [
        format!("\n\n    {}\n  ", VAULT.replace('\n', "\n        ")),
        VAULT.replace('\n', "  \r\n\t"),
        VAULT.replace('\n', "\n \n\n"),
        VAULT.to_lowercase(),
        VAULT.to_uppercase(),
        VAULT.replace('.', " "),
    ] {
        assert_eq!(checked(&with_vaults(vault(&untidy))), clean, "{untidy:?}");
    }
}

#[test]
fn a_fault_in_a_drawing_is_named_by_line_and_column_as_typed() {
    for (drawing, place, reason) in [
        (
            "\n  #D##\n  #.#\n  ####",
            (3, 6),
            "has 3 characters, but the first has 4",
        ),
        (
            "#D##\n#.x#\n####",
            (2, 3),
            "'x' is neither floor nor a mark",
        ),
        ("#D##\n#.##\n####", (2, 3), "no walls inside"),
        ("#D##\n#...\n####", (2, 4), "must be # or D"),
        ("#D#D\n#..#\n####", (1, 4), "a corner"),
        ("#D##\n#c.#\n####", (2, 2), "would block a doorway"),
    ] {
        let error = with_vaults(vault(drawing)).check().unwrap_err();
        assert!(
            matches!(error, MazeError::Syntax { line, column, .. } if (line, column) == place),
            "{error}"
        );
        let text = error.to_string();
        assert!(
            text.contains(reason) && text.contains("\"vault\""),
            "{text}"
        );
    }
}

#[test]
fn start_and_goal_take_templates_with_one_doorway() {
    let cell = RoomTemplate::new("#####\n#...#\n#.t.#\n#...#\n##D##").with_spot('t', "throne");
    let config = DungeonConfig::new(14, 14)
        .with_room_kind(RoomKind::new("start").with_template(cell.clone()))
        .with_room_kind(RoomKind::new("goal").with_template(cell));
    for seed in 0..100 {
        let (maze, dungeon) = checked(&config.clone().with_seed(seed));
        let ends = [maze.entrance(), maze.exits()[0]];
        assert_eq!(dungeon.spots().len(), 2);
        assert!(
            dungeon
                .spots()
                .iter()
                .all(|spot| !ends.contains(&spot.cell))
        );
    }
}

#[test]
fn a_template_too_tall_is_turned_to_fit() {
    let gallery =
        RoomTemplate::new(format!("#D##\n{}####", "#..#\n".repeat(14))).with_turning(true);
    let config =
        DungeonConfig::new(30, 12).with_room_kind(RoomKind::new("gallery").with_template(gallery));
    for seed in 0..20 {
        let (_, dungeon) = checked(&config.clone().with_seed(seed));
        assert!(
            dungeon
                .rooms()
                .iter()
                .any(|room| room.kind == "gallery" && room.turns % 2 == 1)
        );
    }
}

#[test]
fn settings_are_short_in_ron_and_come_back_the_same() {
    let text = r#"(cols: 30, rows: 20, seed: 7, rooms: 9, room_sizes: (3, 4), locks: 2, room_kinds: [
        (name: "shop", count: 2, depth: (0.2, 0.8)),
        (name: "start", pin: (1, 1, 0), sizes: (2, 2)),
        (name: "vault", template: (drawing: "
            ####
            D.c#
            ####", spots: {'c': "chest"}, turning: true)),
    ])"#;
    let read: DungeonConfig = ron::from_str(text).unwrap();
    let template = RoomTemplate::new("####\nD.c#\n####")
        .with_spot('c', "chest")
        .with_turning(true);
    let built = DungeonConfig::new(30, 20)
        .with_seed(7)
        .with_rooms(9)
        .with_room_sizes(3..=4)
        .with_locks(2)
        .with_room_kind(RoomKind::new("shop").with_count(2).with_depth(0.2..=0.8))
        .with_room_kind(
            RoomKind::new("start")
                .with_pin(Cell::new(1, 1, 0))
                .with_sizes(2..=2),
        )
        .with_room_kind(RoomKind::new("vault").with_template(template));
    assert_eq!(checked(&read), checked(&built));
    assert_eq!(
        ron::from_str::<DungeonConfig>(&ron::to_string(&built).unwrap()).unwrap(),
        built
    );
    assert!(ron::from_str::<DungeonConfig>("(lock: 2)").is_err());
}
