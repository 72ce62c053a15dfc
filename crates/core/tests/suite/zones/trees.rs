//! Trees of zones generate on every seed, as they were asked for.

use bevy_maze_core::prelude::*;

use super::{
    SAMPLE,
    checker::{Wanted, faults},
    config, generate, json,
};
use crate::{
    dice::Dice,
    furnishing::{Furnished, assert_no_faults},
};

fn sample() -> Vec<Wanted> {
    let zone = |name: &str, rooms, holds: &[&str], needs: &[&str]| Wanted {
        name: name.into(),
        from: (name != "hub").then_some(0),
        rooms,
        holds: holds.iter().map(|it| it.to_string()).collect(),
        needs: needs.iter().map(|it| it.to_string()).collect(),
    };
    vec![
        zone("hub", 4, &[], &[]),
        zone("crypt", 8, &["bone"], &[]),
        zone("mines", 6, &["iron"], &[]),
        zone("lair", 2, &[], &["bone", "iron"]),
    ]
}

fn count(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |it| it.parse().unwrap())
}

fn judge(level: &Level, wanted: &[Wanted]) -> Vec<String> {
    let proof = level
        .dungeon
        .as_ref()
        .unwrap()
        .check_complete(level.maze().unwrap());
    let all = faults(&json(level), wanted)
        .into_iter()
        .chain(proof.err().map(|it| it.to_string()));
    all.map(|it| format!("seed {:?}: {it}", level.seed()))
        .collect()
}

#[test]
fn the_sample_tree_passes_the_checker_on_a_thousand_seeds() {
    let config = config(SAMPLE);
    assert_no_faults(1000, |seed| judge(&generate(&config, seed), &sample()));
}

#[test]
fn the_checker_notices_a_missing_lock_a_hole_and_a_miscount() {
    let whole = json(&generate(&config(SAMPLE), 1));
    let mut level = whole.clone();
    let doors = level["doors"].as_array_mut().unwrap();
    doors.iter_mut().find(|it| it["locks"].is_array()).unwrap()["locks"] = serde_json::json!([0]);
    assert!(faults(&level, &sample()).contains(&"lair can be entered without iron".into()));

    let mut level = whole.clone();
    level["doors"]
        .as_array_mut()
        .unwrap()
        .retain(|it| it["kind"] != "shortcut" && !it["locks"].is_array());
    assert!(
        faults(&level, &sample())
            .iter()
            .any(|it| it.starts_with("lair has the entrances"))
    );

    let mut wanted = sample();
    (wanted[1].rooms, wanted[3].from) = (7, Some(1));
    let found = faults(&whole, &wanted).join("\n");
    assert!(
        found.contains("crypt has 8 rooms") && found.contains("zones touch at"),
        "{found}"
    );
}

/// Up to 12 zones, as a chain, a star or anything between. Each needs only keys of earlier zones.
fn random_tree(dice: &mut Dice) -> (Vec<Wanted>, DungeonConfig) {
    let (count, shape, most) = (
        dice.between(1, 12) as usize,
        dice.below(4),
        dice.pick(&[2, 5, 9, 20]),
    );
    let floors = dice.pick(&[1, 1, 1, 2, 3]);
    let (mut all, mut config) = (
        Vec::<Wanted>::new(),
        DungeonConfig::default().with_floors(floors),
    );
    for index in 0..count {
        let from = (index > 0).then(|| match shape {
            0 => 0,
            1 => index - 1,
            _ => dice.below(index),
        });
        let rooms = dice.between(1 + u32::from(count == 1), most);
        let earlier = all.iter().flat_map(|it| &it.holds);
        let wanted = Wanted {
            name: format!("zone {index}"),
            rooms: rooms as usize,
            needs: earlier.filter(|_| dice.below(3) == 0).cloned().collect(),
            holds: (0..dice.pick(&[0, 0, 1, 1, 3]))
                .map(|it| format!("key {index}.{it}"))
                .collect(),
            from,
        };
        let mut zone = ZoneConfig::new(&wanted.name, rooms).with_style(dice.pick(&[
            DungeonStyle::Keep,
            DungeonStyle::Keep,
            DungeonStyle::Caves,
        ]));
        zone = from
            .iter()
            .fold(zone, |zone, &it| zone.with_from(&all[it].name));
        zone = wanted.holds.iter().fold(zone, ZoneConfig::holding);
        zone = wanted.needs.iter().fold(zone, ZoneConfig::needing);
        if dice.below(3) == 0 {
            zone = zone
                .with_locks(dice.between(0, rooms / 4))
                .with_levers(dice.between(0, rooms / 6));
        }
        config = config.with_zone(zone);
        all.push(wanted);
    }
    (all, config)
}

/// Half of the trees get the very least floor that passes the check. `ZONE_TREES` sets another number.
#[test]
fn a_thousand_random_trees_pass_the_checker() {
    assert_no_faults(count("ZONE_TREES", 1000), |seed| {
        let mut dice = Dice(seed);
        let (wanted, config) = random_tree(&mut dice);
        let (floors, wide) = (config.size().floors, dice.between(4, 8));
        let sized = |rows: u32| {
            config
                .clone()
                .with_size(MazeSize::new(rows * wide / 4, rows, floors))
        };
        let least = (5..).find(|&it| sized(it).check().is_ok()).unwrap();
        let config = [sized(least), sized(2 * least)][seed as usize % 2].clone();
        match config.clone().with_seed(seed).generate() {
            Ok(level) => judge(&level.into(), &wanted),
            Err(error) => vec![format!("tree {seed}: {error}")],
        }
    });
}

#[test]
fn one_room_leads_to_any_number_of_zones() {
    let mut wanted = vec![Wanted {
        name: "hub".into(),
        rooms: 1,
        ..Wanted::default()
    }];
    let mut config = DungeonConfig::new(90, 90).with_zone(ZoneConfig::new("hub", 1));
    for index in 1..64 {
        let (name, rooms) = (index.to_string(), 1 + index % 3);
        config = config.with_zone(ZoneConfig::new(&name, rooms).with_from("hub"));
        wanted.push(Wanted {
            name,
            from: Some(0),
            rooms: rooms as usize,
            ..Wanted::default()
        });
    }
    assert_no_faults(10, |seed| judge(&generate(&config, seed), &wanted));
}

#[test]
fn zones_may_be_listed_before_those_that_they_depend_on() {
    let config = config(
        r#"(dungeon: (cols: 40, rows: 40, zones: [
            (name: "hub", rooms: 3), (name: "vault", from: "cellar", rooms: 2, needs: ["a"], holds: ["b"]),
            (name: "cellar", from: "hub", rooms: 3, holds: ["a"]), (name: "end", from: "hub", rooms: 1, needs: ["b"]),
        ]))"#,
    );
    let level = generate(&config, 1);
    let dungeon = level.dungeon.as_ref().unwrap();
    assert!(
        dungeon
            .zones()
            .iter()
            .map(|it| &it.name)
            .eq(["hub", "cellar", "vault", "end"])
    );
    assert_eq!(
        [0, 1].map(|it| dungeon.key_name(LockId(it))),
        [Some("a"), Some("b")]
    );
    assert_eq!(
        dungeon
            .rooms()
            .last()
            .map(|it| (it.kind.as_str(), it.depth)),
        Some(("goal", 1.0))
    );
    dungeon.check_complete(level.maze().unwrap()).unwrap();
}

#[test]
fn a_body_reaches_everything_in_furnished_zones_with_terrain() {
    let config = config(SAMPLE)
        .with_furnishing(Furnishing::default())
        .with_terrain(true);
    assert_no_faults(count("ZONE_LEVELS", 100), |seed| {
        let level = generate(
            &config.clone().with_floors(1 + u32::from(seed % 4 == 3)),
            seed,
        );
        let mut faults = judge(&level, &sample());
        faults.extend(Furnished::of(&format!("seed {seed}"), level).missed_on_terrain(&[]));
        faults
    });
}
