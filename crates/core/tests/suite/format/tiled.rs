//! Tiled's maps. `.ci/exports` has Tiled itself open them.

use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use bevy_maze_core::{
    dungeon::{DoorKind, DungeonStyle},
    format::{Format, ReadOptions, Reading},
    grid::MazeErrorKind,
    prelude::*,
};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use serde_json::{Value, json};

use super::{cell, graph, read, refusal, try_read, written};
use crate::dungeon::gated;
use crate::squares::Squares;

/// As a designer draws one: a floor under the walls, a group, a flipped tile, and objects of every form.
pub const DESIGNED: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="7" height="5" tilewidth="8" tileheight="10" infinite="0">
 <tileset firstgid="1" source="stone.tsx"/>
 <layer id="1" name="Ground" width="7" height="5"><data encoding="csv">1</data></layer>
 <group name="level" offsetx="8">
  <objectgroup name="things">
   <object id="1" name="Start" x="4" y="15"><point/></object>
   <object id="2" class="EXIT" gid="3" x="0" y="40" width="8" height="10"/>
   <object id="3" type="door" x="32" y="20" width="8" height="10"><properties><property name="Lock" type="int" value="2"/></properties></object>
   <object id="4" type="key" x="24" y="10" width="8" height="10" rotation="90"><properties><property name="lock" value="2"/></properties></object>
   <object id="5" type="Rat &amp; co" x="20" y="35"/>
  </objectgroup>
 </group>
 <layer id="2" name="Outer Walls" width="7" height="5"><data encoding="csv">
2,2,2,2,2,2,2147483650,
2,0,0,0,0,0,2,
2,2,2,2,2,0,2,
2,0,0,0,0,0,2,
2,2,2,2,2,2,2
</data></layer>
</map>"#;

const RING: [u32; 25] = [
    1, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1,
];

fn ring_with(data: &str) -> String {
    format!(
        r#"<map width="5" height="5" tilewidth="8" tileheight="8"><layer name="a">{data}</layer></map>"#
    )
}

fn gated_map() -> Value {
    written(&gated::level().into(), Format::Tmj)
        .parse()
        .unwrap()
}

/// The first object of a class.
fn object<'a>(map: &'a mut Value, class: &str) -> &'a mut Value {
    map["layers"][1]["objects"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|it| it["type"] == class)
        .unwrap()
}

fn paint(map: &mut Value, x: usize, y: usize, tile: u32) {
    map["layers"][0]["data"][25 * y + x] = tile.into();
}

#[test]
fn dungeons_of_every_style_come_back_whole() {
    for seed in 0..60 {
        let style = [
            DungeonStyle::Corridors,
            DungeonStyle::Keep,
            DungeonStyle::Caves,
        ][seed as usize % 3];
        let config = DungeonConfig::new(24, 20)
            .with_floors(1 + seed as u32 % 2)
            .with_style(style);
        let mut level = Level::from(config.with_seed(seed).generate().unwrap());
        level.layout = (seed % 4 == 0).then(|| MazeLayout::default().with_cell_size(4.5));
        let back = read(written(&level, Format::Tmj));
        assert_eq!(back.warnings, [""; 0]);
        assert_eq!(
            (back.squares().clone(), back.dungeon, back.layout),
            (level.squares().clone(), level.dungeon, level.layout),
            "{seed}"
        );
    }
}

#[test]
fn spawn_points_come_back_with_their_poses_and_tags() {
    let mut level = Level::from(gated::level());
    level.spawns = SpawnRules::from(SpawnRule::new(" <\"é\">\n&\\", 3).on_walls())
        .with(SpawnRule::new("door", 2));
    let points = read(written(&level, Format::Tmj)).spawn_points().unwrap();
    assert_eq!((points.len(), &points), (5, &level.spawn_points().unwrap()));
}

#[test]
fn a_designers_own_map_is_read_however_its_lines_end() {
    for file in [
        DESIGNED.into(),
        format!("\u{feff}\n{}", DESIGNED.replace('\n', "\r\n")),
    ] {
        let level = read(file);
        let dungeon = level.dungeon.as_ref().unwrap();
        assert_eq!(
            (level.ends(), &level.warnings[..]),
            ((cell(0, 0), &[cell(0, 1)][..]), &[][..])
        );
        assert_eq!(
            (dungeon.doors()[0].between, dungeon.doors()[0].lock),
            ([cell(2, 0), cell(2, 1)], Some(LockId(2)))
        );
        assert_eq!(dungeon.keys()[0].cell, cell(1, 0));
        assert_eq!(
            (dungeon.spots()[0].tag.as_str(), dungeon.spots()[0].cell),
            ("Rat & co", cell(1, 1))
        );
    }
    let as_tiles = Level::read(
        DESIGNED.as_bytes(),
        &ReadOptions::default().with_tiles(true),
    )
    .unwrap();
    assert_eq!(
        (as_tiles.reading, as_tiles.solution().unwrap().steps()),
        (Some(Reading::Tiles), 10)
    );
    assert_eq!(
        read(written(&as_tiles, Format::Tmj)).dungeon,
        as_tiles.dungeon
    );
}

#[test]
fn every_encoding_of_tiles_gives_the_same_maze() {
    let bytes: Vec<u8> = RING.iter().flat_map(|it| it.to_le_bytes()).collect();
    let (mut zlib, mut gzip) = (
        ZlibEncoder::new(Vec::new(), Compression::best()),
        GzEncoder::new(Vec::new(), Compression::best()),
    );
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let expected = read("#####\n#   #\n# # #\n#   #\n#####").squares().clone();
    for (name, packed) in [
        ("", bytes),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ] {
        let text = BASE64_STANDARD.encode(packed);
        let tmx = ring_with(&format!(
            "<data encoding=\"base64\" compression=\"{name}\">\n  {text}\n </data>"
        ));
        let layer =
            json!({"type": "tilelayer", "encoding": "base64", "compression": name, "data": text});
        let tmj =
            json!({"width": 5, "height": 5, "tilewidth": 8, "tileheight": 8, "layers": [layer]});
        assert!(
            graph(&read(tmx).squares().clone()) == graph(&expected)
                && graph(&read(tmj.to_string()).squares().clone()) == graph(&expected),
            "{name}"
        );
    }
    let tags = RING
        .map(|it| {
            if it == 0 {
                "<tile/>"
            } else {
                "<tile gid=\"1\"/>"
            }
        })
        .concat();
    assert!(
        graph(
            &read(ring_with(&format!("<data>{tags}</data>")))
                .squares()
                .clone()
        ) == graph(&expected)
    );
}

#[test]
fn a_layer_with_no_empty_tile_takes_its_corner_for_wall_if_it_has_two_kinds() {
    let file = ring_with(&format!(
        "<data>{}</data>",
        RING.map(|it| (it + 5).to_string()).join(",")
    ));
    let guessed = read(&file);
    let named = Level::read(file.as_bytes(), &ReadOptions::default().with_wall('6')).unwrap();
    assert!(guessed.warnings.is_empty() && named.warnings.is_empty());
    assert!(refusal(file.replacen("6,6,6,", "7,7,7,", 1)).contains("[5, 6, 7]"));
    assert_eq!(
        (guessed.squares().stats().loops, guessed.squares()),
        (1, named.squares())
    );
}

#[test]
fn a_designers_touches_are_read() {
    let mut map = gated_map();
    // A way through the wall beside the plain door, a moved key, and a plain door made secret.
    paint(&mut map, 12, 1, 0);
    paint(&mut map, 12, 2, 0);
    object(&mut map, "key")["x"] = (9 * 16 + 3).into();
    object(&mut map, "door")["properties"] = json!([{"name": "kind", "value": "Secret"}]);
    let level = read(map.to_string());
    let dungeon = level.dungeon.as_ref().unwrap();
    assert!(level.squares().is_open(cell(5, 0), Direction::East) && level.warnings.is_empty());
    assert_eq!(
        (dungeon.keys()[0].cell, dungeon.doors()[0].kind),
        (cell(4, 5), DoorKind::Secret)
    );

    // A post alone in a room.
    paint(&mut map, 2, 2, 1);
    assert!(
        read(map.to_string()).warnings[0].contains("the tile at 2, 2 of floor 0 is read as open")
    );
    // The only key is gone.
    object(&mut map, "key")["type"] = "coin".into();
    assert!(
        read(map.to_string())
            .warnings
            .iter()
            .any(|it| it.contains("cannot be won"))
    );
}

#[test]
fn a_guess_at_an_end_or_a_floor_gives_a_warning() {
    let cases: [(fn(&mut Value), &str); 3] = [
        (|it| object(it, "start")["type"] = "rat".into(), "`start`"),
        (|it| object(it, "exit")["type"] = "rat".into(), "`exit`"),
        (|it| it["layers"][1]["properties"] = json!([]), "`floor`"),
    ];
    for (forget, cause) in cases {
        let mut map = gated_map();
        forget(&mut map);
        let warnings = read(map.to_string()).warnings;
        assert!(warnings.iter().any(|it| it.contains(cause)), "{warnings:?}");
    }
}

#[test]
fn every_dungeon_that_we_write_can_be_read_as_tiles_and_won() {
    let mut windows = 0;
    for style in [
        DungeonStyle::Corridors,
        DungeonStyle::Keep,
        DungeonStyle::Caves,
    ] {
        for seed in 0..12 {
            let config = DungeonConfig::new(24, 20).with_floors(1 + seed as u32 % 3);
            let level = Level::from(config.with_style(style).with_seed(seed).generate().unwrap());
            let options = ReadOptions::default().with_tiles(true);
            let tiles = Level::read(written(&level, Format::Tmj).as_bytes(), &options)
                .unwrap_or_else(|error| panic!("{style:?} {seed}: {error}"));
            let (before, after) = (level.dungeon.unwrap(), tiles.dungeon.clone().unwrap());
            after.check_complete(tiles.squares()).unwrap();
            let lost = before
                .doors()
                .iter()
                .filter(|it| it.kind == DoorKind::Window)
                .count();
            assert_eq!(after.doors().len() + lost, before.doors().len());
            assert_eq!(
                tiles.warnings.iter().any(|it| it.contains("window")),
                lost > 0
            );
            windows += lost;
        }
    }
    assert!(windows > 0);
}

#[test]
fn a_map_that_cannot_be_a_level_is_refused_with_the_cause() {
    let cases: [(fn(&mut Value), &str); 11] = [
        (|it| it["orientation"] = "hexagonal".into(), "orthogonal"),
        (|it| it["infinite"] = true.into(), "infinite"),
        (|it| it["height"] = 11.into(), "275, but found more"),
        (|it| it["layers"][0]["name"] = "a".into(), "`floor` to 0"),
        (
            |it| {
                [0, 2]
                    .into_iter()
                    .for_each(|at| it["layers"][at]["name"] = "a".into())
            },
            "--wall-layer",
        ),
        (
            |it| paint(it, 7, 11, 1),
            "(\"key 0\") is at tile 7, 11 of floor 0, but must be on an open tile",
        ),
        (
            |it| paint(it, 12, 3, 1),
            "(\"door 0\") is at tile 12, 3 of floor 0, but must be in an opening",
        ),
        (
            |it| object(it, "exit")["type"] = "start".into(),
            "the only start",
        ),
        (
            |it| object(it, "room")["width"] = 1e30.into(),
            "inside the outer wall",
        ),
        (
            |it| object(it, "lever")["properties"][0]["value"] = 1.into(),
            "the ID of a door",
        ),
        (
            |it| object(it, "key")["properties"][0]["value"] = "red".into(),
            "`lock` of object",
        ),
    ];
    for (spoil, cause) in cases {
        let mut map = gated_map();
        spoil(&mut map);
        assert!(
            refusal(map.to_string()).contains(cause),
            "{cause}: {}",
            refusal(map.to_string())
        );
    }
}

#[test]
fn a_map_past_the_limits_is_refused_before_it_is_unpacked() {
    let huge = ring_with("<data>1</data>").replace("\"5\"", "\"100000\"");
    let deep_json = format!(
        "{{\"tilewidth\":1,{}\"a\":1{}}}",
        "\"layers\":[{".repeat(9999),
        "}]".repeat(9999)
    );
    for file in [huge, ring_with(&"<group>".repeat(99_999)), deep_json] {
        assert_eq!(try_read(file).unwrap_err().kind(), MazeErrorKind::Limit);
    }
}
