use bevy_maze_core::{
    dungeon::{DungeonConfig, RoomKind, RoomTemplate, SpawnRule},
    format::{Format, LevelSettings, WriteOptions},
    generate::{Algorithm, Ends, Mask, MazeConfig},
    geometry::MazeLayout,
    grid::Direction,
    level::Grid,
};

use super::{DRAWING, cell, fault, read, refusal, written};
use crate::squares::Squares;

#[test]
fn a_few_handwritten_lines_give_the_maze_of_those_settings() {
    let level = read(
        "// A comment.\n(\n  maze: (cols: 6, rows: 4, seed: 7, algorithm: \"prim\"),\n  \
         layout: (cell_size: 4),\n  spawns: [(tag: \"coin\", count: 2)],\n)",
    );
    let config = MazeConfig::new(6, 4)
        .with_seed(7)
        .with_algorithm(Algorithm::Prim);
    assert_eq!(level.squares().clone(), config.generate().unwrap());
    assert_eq!(
        level.layout,
        Some(MazeLayout::default().with_cell_size(4.0))
    );
    assert_eq!(level.spawns, SpawnRule::new("coin", 2).into());
    assert!(read("(dungeon: ())").dungeon.is_some());
}

#[test]
fn settings_come_back_as_they_were_written() {
    let ring = Mask::from_text("....\n.##.\n....").unwrap();
    let maze = MazeConfig::new(4, 3).with_mask(ring).with_seed(u64::MAX);
    let maze = maze.with_ends(Ends::Longest).with_route_length(2..=9);
    let template = RoomTemplate::new("####\n#c.#\n#D##").with_spot('c', "a \"#chest\"#");
    let dungeon =
        DungeonConfig::new(20, 20).with_room_kind(RoomKind::new("vault").with_template(template));
    for settings in [LevelSettings::from(maze), dungeon.into()] {
        let full = (settings
            .clone()
            .with_layout(MazeLayout::default().with_roof(true)))
        .with_spawns(SpawnRule::new("coin", 3).in_dead_ends().into());
        for settings in [settings, full] {
            assert_eq!(
                LevelSettings::from_ron(settings.to_ron()).unwrap(),
                settings
            );
        }
    }
}

#[test]
fn settings_of_any_format_are_written_as_the_current_one() {
    let stored = include_str!("../../../../../tests/fixtures/keep-2.maze.ron");
    assert_eq!(read(stored).dungeon.unwrap().levers().len(), 1);
    for file in [
        "(format: 2, dungeon: (locks: 2, room_kinds: [(name: \"shop\")]))",
        "(dungeon: (style: caves))",
        "(dungeon: (secrets: 0))",
        "(dungeon: (room_kinds: [(name: \"shop\", no_key: true)]))",
        stored,
    ] {
        let settings = LevelSettings::from_ron(file).unwrap();
        let text = settings.to_ron();
        assert!(text.contains("format: 3,"), "{text}");
        assert_eq!(LevelSettings::from_ron(text), Ok(settings));
    }
}

#[test]
fn a_generated_level_is_written_with_the_seed_that_was_drawn() {
    for file in ["(maze: (loops: 0.2))", "(dungeon: (floors: 2))"] {
        let level = read(file);
        assert_eq!(read(written(&level, Format::Ron)).grid, level.grid);
    }
}

#[test]
fn a_maze_that_no_settings_give_is_not_written_as_ron() {
    let mut edited = read("(maze: ())");
    let Grid::Maze(maze) = &mut edited.grid else {
        unreachable!()
    };
    maze.open(cell(0, 0), Direction::North).unwrap();
    for level in [edited, read(DRAWING)] {
        let error = level.write(Vec::new(), Format::Ron, &WriteOptions::default());
        assert!(error.unwrap_err().to_string().contains("json"));
    }
}

#[test]
fn a_misspelt_field_is_refused_at_its_place() {
    for (file, name, line) in [
        ("(\n  maze: (\n    colls: 5))", "colls", 3),
        ("(\n  mase: ())", "mase", 2),
        ("(dungeon: (room: 5))", "room", 1),
        ("(maze: (),\r\n layout: (rooof: true))", "rooof", 2),
        ("(maze: (algorithm: \"prym\"))", "prym", 1),
    ] {
        assert!(refusal(file).contains(name), "{}", refusal(file));
        assert_eq!(fault(file).0, line, "{file}");
    }
    assert!(refusal("(maze: (), dungeon: ())").contains("one or the other"));
    assert!(refusal("(format: 1)").contains("maze:"));
    assert!(refusal("(maze: (loops: 2))").contains("loops is 2"));
}
