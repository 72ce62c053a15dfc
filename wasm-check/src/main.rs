//! Exits with the number of the first golden case that fails, counted from 1, or with 0.

#![allow(dead_code, reason = "with no console, a case's name is of no use")]

#[path = "../../crates/core/tests/suite/golden/dungeons.rs"]
mod dungeons;
#[path = "../../crates/core/tests/suite/golden/endless.rs"]
mod endless;
#[path = "../../crates/core/tests/suite/golden/mazes.rs"]
mod mazes;
#[path = "../../crates/core/tests/suite/golden/tilings.rs"]
mod tilings;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mazes = mazes::cases()
        .into_iter()
        .map(|case| case.hash() == case.expected);
    let dungeons = dungeons::cases()
        .into_iter()
        .map(|case| case.hash() == case.expected);
    let endless =
        endless::CASES.map(|(seed, corner, expected)| endless::hash(seed, corner) == expected);
    let failed = mazes
        .chain(dungeons)
        .chain(endless)
        .chain(tilings::CASES.map(|(tiling, expected)| tilings::hashes(tiling) == expected))
        .position(|holds| !holds);
    ExitCode::from(failed.map_or(0, |index| u8::try_from(index + 1).unwrap_or(u8::MAX)))
}
