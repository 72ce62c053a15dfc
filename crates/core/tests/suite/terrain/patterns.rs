//! A game's own patterns, and bad ones.

use bevy_math::Vec3;
use bevy_maze_core::{geometry::Role, prelude::*};

use super::{checker::Ground, hall};

#[track_caller]
fn assert_refused(pattern: &str, words: &[&str]) {
    let read = Furnishing::from_ron(format!(r#"(patterns: {{"Moat": {pattern}}})"#));
    let error = read.and_then(|it| DungeonConfig::keep(24, 24).with_furnishing(it).generate());
    let error = error.unwrap_err().to_string();
    assert!(
        ["the pattern \"Moat\""]
            .iter()
            .chain(words)
            .all(|it| error.contains(it)),
        "{error}"
    );
}

#[test]
fn a_pattern_that_no_body_could_cross_is_refused_by_name() {
    assert_refused(
        "(size: (9, 9), layers: [(along: middle(2), floor: -2, water: -0.2)])",
        &["cross"],
    );
    assert_refused(
        "(size: (9, 9), layers: [(along: middle(1), floor: 1)])",
        &["cross", "steps"],
    );
    assert_refused("(layers: [(ceiling: -1.5)])", &["cross"]);
    assert_refused(
        "(layers: [(across: every(1, 0.5), along: every(1, 0.5), pillar: true)])",
        &["cross"],
    );
    assert_refused(
        "(layers: [(across: middle(2), along: middle(2), floor: -1)])",
        &["climb out"],
    );
}

#[test]
fn a_number_that_is_not_finite_or_out_of_range_is_refused_by_name() {
    for (field, value) in [
        ("floor", "NaN"),
        ("water", "inf"),
        ("ceiling", "-inf"),
        ("vault", "9"),
        ("across", "inset(NaN)"),
        ("along", "share(2)"),
    ] {
        assert_refused(&format!("(layers: [({field}: {value})])"), &[field]);
    }
    assert_refused("(size: (NaN, 6))", &["size"]);
    assert_refused(r#"(purposes: {"libary": 5})"#, &["libary"]);
    assert_refused(
        &format!("(layers: [{}])", "(),".repeat(33)),
        &["layers", "32"],
    );
}

#[test]
fn a_pattern_goes_to_the_purposes_that_it_names() {
    let text = r#"(patterns: {"pulpit": (weight: 0, purposes: {"Dining Hall": 100000}, layers: [(along: far(1), floor: 0.1)])})"#;
    let config = DungeonConfig::keep(40, 40).with_furnishing(Furnishing::from_ron(text).unwrap());
    let (_, dungeon) = config.with_seed(1).generate().unwrap();
    let painted = dungeon
        .rooms()
        .iter()
        .filter(|it| dungeon.patterns_of(it).contains(&"pulpit".into()));
    let purposes = Vec::from_iter(painted.map(|it| it.purpose.as_deref()));
    assert!(
        !purposes.is_empty() && purposes.iter().all(|&it| it == Some("dining_hall")),
        "{purposes:?}"
    );
}

#[test]
fn the_colliders_have_the_heights_that_the_layers_give() {
    let level = hall(
        "(across: middle(6), along: middle(6), floor: -0.6, steps: true), (across: middle(6), vault: 1.2),
        (across: pair(0, 2), along: middle(4), ceiling: -0.3), (across: pair(2, 0.5), along: middle(1), pillar: true)",
    );
    let pieces = level.pieces(&[]);
    let ground = Ground::new(pieces.iter(), level.layout);
    let at = |x| {
        ground
            .at(Vec3::new(x, 0.0, 10.3))
            .map(|it| (it * 10.0).round() / 10.0)
    };
    assert_eq!(
        [1.0, 2.8, 6.0].map(at),
        [[0.0, 2.5], [0.0, 2.8], [-0.6, 4.0]]
    );
    assert_eq!(
        [2.2, 3.2, 3.8, 4.2, 8.7].map(|it| at(it)[0]),
        [2.8, -0.2, -0.4, -0.6, -0.2]
    );
}

#[test]
fn old_settings_have_no_terrain() {
    let config = DungeonConfig::keep(24, 24).with_seed(1);
    let (maze, flat) = config.clone().with_terrain(false).generate().unwrap();
    let mut pieces = MazeLayout::default()
        .pieces(&maze, Some(&flat), &[])
        .unwrap();
    assert!(!flat.has_terrain() && !pieces.any(|it| matches!(it.role, Role::Terrain(_))));
    let (same, dungeon) = config.generate().unwrap();
    assert!(dungeon.has_terrain() && same == maze && dungeon.doors() == flat.doors());
}
