//! `maze check`, and what `maze stats` says of a dungeon.

use serde_json::{Value, json};

use super::Folder;

/// Five cells in a row. It starts in the second, between a closet and the way to the exit.
fn row(mut closet_door: Value, key: i32) -> String {
    closet_door["between"] = json!([[1, 0, 0], [0, 0, 0]]);
    let level = json!({
        "format": 2, "cols": 5, "rows": 1, "floors": 1, "seed": null,
        "entrance": [1, 0, 0], "exits": [[4, 0, 0]], "cells": [2, 10, 10, 10, 8],
        "rooms": [{"kind": "closet", "min": [0, 0, 0], "max": [0, 0, 0]},
                  {"kind": "goal", "min": [4, 0, 0], "max": [4, 0, 0]}],
        "doors": [closet_door, {"between": [[2, 0, 0], [3, 0, 0]], "lock": 0}],
        "keys": [{"cell": [key, 0, 0], "lock": 0}],
    });
    level.to_string()
}

#[test]
fn check_names_the_gate_that_never_opens_and_where_its_key_lies() {
    let folder = Folder::with(&[
        ("good.json", &row(json!({"kind": "secret"}), 2)),
        ("lost.json", &row(json!({}), 3)),
        ("shut.json", &row(json!({"lock": 1}), 2)),
    ]);
    assert!(folder.run("check good.json", 0).out.contains("can be won"));
    let lost = folder.run("check lost.json", 1).out;
    assert!(
        lost.contains("door 1") && lost.contains("key lies at (3, 0, 0)"),
        "{lost}"
    );
    let shut = folder.run("check shut.json", 1).out;
    assert!(shut.contains("closet") && shut.contains("door 0"), "{shut}");

    assert_eq!(
        folder.json("check good.json --json", 0),
        json!({"winnable": true, "complete": true, "reason": null})
    );
    for (file, winnable, reason) in [("lost", false, lost), ("shut", true, shut)] {
        assert_eq!(
            folder.json(&format!("check {file}.json --json"), 1),
            json!({"winnable": winnable, "complete": false, "reason": reason.trim()})
        );
    }
}

#[test]
fn check_asks_of_a_plain_maze_only_that_an_exit_can_be_reached() {
    let folder = Folder::with(&[
        ("open.txt", "#######\n#S G# #\n#######\n"),
        ("shut.txt", "#######\n#S  #G#\n#######\n"),
    ]);
    folder.run("check open.txt", 0);
    assert!(
        folder
            .run("check shut.txt", 1)
            .out
            .contains("walls cut off")
    );
    folder.refuses("check none.txt", "none.txt");
}

#[test]
fn stats_gives_a_dungeons_gates_and_walk() {
    let folder = Folder::with(&[("a.json", &row(json!({"kind": "shortcut"}), 0))]);
    let stats = folder.json("stats a.json --json", 0);
    for (name, value) in [
        ("doors", json!(2)),
        ("locked_doors", json!(1)),
        ("shortcuts", json!(1)),
        ("secret_doors", json!(0)),
        ("walk_steps", json!(5)),
        ("outside_share", json!(0.6)),
        ("longest_outside", json!(3)),
        ("repeated_share", json!(0.2)),
        ("room_loops", json!(0)),
    ] {
        assert_eq!(stats[name], value, "{name}");
    }
    let out = folder.run("stats a.json", 0).out;
    for line in [
        "gates       1 locked door, 1 shortcut, 0 secret doors, 0 lever doors, 0 windows",
        "walk to win 5 steps, 20 % on cells already walked",
        "in no room  60 % of the walk, at most 3 steps in a row",
    ] {
        assert!(out.contains(line), "{out}");
    }
}
