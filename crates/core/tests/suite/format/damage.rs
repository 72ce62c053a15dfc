//! Damaged and oversized files are refused, and never panic.

use std::fs::File;

use bevy_maze_core::{
    format::{Format, Level, LevelSettings, MAX_FILE_BYTES, ReadOptions, Scenario, WriteOptions},
    generate::Mask,
};

use super::{
    DRAWING, bytes, dungeon,
    png::{encode, with_size},
    read, refusal,
    round_trips::assert_comes_back,
    written,
};
use crate::dice::Dice;
use crate::squares::Squares;

fn mutate(file: &[u8], dice: &mut Dice) -> Vec<u8> {
    const LIKELY: &[u8] = b"#* .SGP<>%_;W\n\n\r\to+-|@0123456789,:[](){}\"\xe2\xff";
    let mut file = file.to_vec();
    for _ in 0..=dice.below(3) {
        let at = dice.below(file.len().max(1)).min(file.len());
        let span = at..file.len().min(at + 1 + dice.below(24));
        let byte = LIKELY[dice.below(LIKELY.len())];
        match dice.below(8) {
            0 => file.truncate(at),
            1 => drop(file.drain(span)),
            2 => drop(file.splice(at..at, file[span].to_vec())),
            3 => file.insert(at, byte),
            _ => drop(file.splice(at..span.end.min(at + 1), [byte])),
        }
    }
    file
}

/// Reads a file and, if it loads, writes it in every format and reads that back. Says whether it loaded.
fn survives(file: &[u8], tiles: bool) -> bool {
    let Ok(level) = Level::read(file, &ReadOptions::default().with_tiles(tiles)) else {
        return false;
    };
    let (maze, stats) = (level.squares(), level.squares().stats());
    assert!(stats.regions > 0);
    assert_comes_back(&level, Format::Png);
    assert_comes_back(&level, Format::Json);
    // In text, floors with gaps that face each other are told apart by the ways between them.
    if stats.floors == 1 || stats.vertical_share > 0.0 {
        assert_comes_back(&level, Format::Text);
    }
    let options = WriteOptions::default().with_resolution(1.0);
    let shape = |level: Level| {
        (
            level.squares().stats().regions,
            level.squares().stats().loops,
        )
    };
    if stats.floors == 1 {
        let map = read(bytes(&level, Format::MovingAi, &options));
        assert_eq!(shape(map), (stats.regions, stats.loops), "{maze}");
        // Each solid cell comes back walled in.
        let solid = maze.size().cell_count() - stats.open_cells;
        let mouse = read(written(&level, Format::Micromouse));
        assert_eq!(shape(mouse), (stats.regions + solid, stats.loops), "{maze}");
    }
    let svg = written(&level, Format::Svg);
    assert!(svg.contains("<svg") && svg.trim_end().ends_with("</svg>"));
    // A damaged layout may be too fine for this resolution.
    let mut map = Vec::new();
    if level.write(&mut map, Format::Ros, &options).is_ok() {
        image::load_from_memory(&map).unwrap();
    }
    true
}

#[test]
fn a_mutated_file_is_refused_or_is_a_maze_that_writes_and_reads_back() {
    let level = read(DRAWING);
    let files = [
        DRAWING.into(),
        "***\n*P***\n*  G*\n*****".into(),
        "#####\n# #<#\n#####\n\n#####\n#G#>#\n#####".into(),
        written(&level, Format::Micromouse),
        written(&level, Format::Num),
        "# # # # #\n. . # S #\n# . . . #\n# # # G #\n".into(),
        "██████████\n  S ██  ██\n██      G \n██████████\n".into(),
        "Title\n1,1,1,1\n0,0,S,1\n1,0,1,1\n1,G,1,1\n".into(),
        "m = [[1, 1, 1],\n [0, 'r', 0], # a\n [1, 1, 1]]".into(),
        "[\"####\",\n \"#S G\",\n \"####\"]".into(),
        "┌───┬───┐\n│ S │   │\n│   ╵   ╵\n│     G\n└───────╴\n".into(),
        " _____\n|_  | |\n|  _  |\n|___|_|\n".into(),
        written(&level, Format::MovingAi),
        written(&level, Format::Json),
        written(&dungeon(2, 1), Format::Json),
        written(&level, Format::Tmj),
        super::tiled::DESIGNED.into(),
    ];
    let mut dice = Dice(5);
    for file in files {
        let loads = |n: &u32| survives(&mutate(file.as_bytes(), &mut dice), n.is_multiple_of(8));
        let loaded = (0..700).filter(loads).count();
        assert!((1..660).contains(&loaded), "{loaded} loaded of\n{file}");
    }
}

#[test]
fn no_reader_panics_on_a_mutated_picture() {
    let mut dice = Dice(6);
    let file = bytes(
        &dungeon(2, 1),
        Format::Png,
        &WriteOptions::default().with_scale(1),
    );
    let picture = image::load_from_memory(&file).unwrap().to_rgb8();
    let mut loaded = 0;
    for _ in 0..300 {
        let broken = mutate(&file, &mut dice);
        survives(&broken, false);
        let _ = Mask::from_png(&broken);

        // Checksums stop most of those, so the pixels are changed as well.
        let mut picture = picture.clone();
        let mut place =
            || [picture.width(), picture.height()].map(|n| dice.below(n as usize) as u32);
        let ([x, y], [from_x, from_y], [width, height]) = (place(), place(), place());
        picture.put_pixel(x, y, *picture.get_pixel(from_x, from_y));
        let part = image::imageops::crop_imm(&picture, x / 8, y / 8, width + 1, height + 1);
        for picture in [part.to_image(), picture] {
            loaded += u32::from(survives(&encode(picture.into()), false));
        }
    }
    assert!((100..600).contains(&loaded), "{loaded}");
}

#[test]
fn no_reader_panics_on_mutated_settings_or_problems() {
    let level = read(written(&read(DRAWING), Format::MovingAi));
    let scenario = Scenario::new(&level, &WriteOptions::default(), "a.map", 3).unwrap();
    let settings = include_bytes!("../../../../../tests/fixtures/dungeon-1.maze.ron");
    let (mut dice, mut loaded) = (Dice(7), [0, 0]);
    for _ in 0..2000 {
        if let Ok(scenario) = Scenario::read(&mutate(scenario.to_string().as_bytes(), &mut dice)) {
            loaded[0] += scenario.solve(&level).map_or(0, Iterator::count);
        }
        if let Ok(settings) = LevelSettings::from_ron(mutate(settings, &mut dice))
            && settings
                .dungeon()
                .is_some_and(|config| config.size().cell_count() < 10_000)
        {
            loaded[1] += usize::from(settings.generate().is_ok());
        }
    }
    assert!(loaded[0] > 20 && loaded[1] > 20, "{loaded:?}");
}

#[test]
fn what_is_past_the_limits_is_refused_from_its_length_or_header() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.txt");
    File::create(&path)
        .unwrap()
        .set_len(MAX_FILE_BYTES as u64 + 1)
        .unwrap();
    let error = Level::open(&path, &ReadOptions::default()).unwrap_err();
    assert!(error.to_string().contains("64 MiB"), "{error}");

    let small = bytes(&read(DRAWING), Format::Png, &WriteOptions::default());
    let sparse = "#".repeat(20_000) + &"\n#".repeat(20_000);
    for (file, cause) in [
        (with_size(small, 50_000, 50_000), "50000x50000"),
        (sparse.into(), "20000x20001"),
        (
            b"type octile\nheight 99999\nwidth 99999\nmap\n.".into(),
            "99999x99999",
        ),
    ] {
        assert!(refusal(&file).contains(cause), "{}", refusal(&file));
    }
    let json = written(&read(DRAWING), Format::Json);
    assert!(refusal(json.replace("\"cols\":5", "\"cols\":4000000000")).contains("2^28"));
}

#[test]
fn a_file_too_long_to_read_is_written_with_a_warning() {
    let warnings = |side: usize| {
        let map = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
        let level = read(map + &(".".repeat(side) + "\n").repeat(side));
        let options = WriteOptions::default().with_corridor_width(1024);
        let report = level.write(std::io::sink(), Format::MovingAi, &options);
        report.unwrap().warnings
    };
    assert!(warnings(1).is_empty());
    assert!(
        matches!(&warnings(8)[..], [line] if line.starts_with("warning: ") && line.contains("64 MiB"))
    );
}
