//! Every benchmark, beside its peers and its targets.
//!
//! `cargo run --release --manifest-path benches/Cargo.toml [-- GROUP [CASE]]`

mod game;
mod harness;

mod algorithms;
mod crowd;
mod depth_first;
mod dungeon;
mod endless;
mod furnishing;
mod memory;
mod models;
mod navmesh;
mod overhead;
mod read;
mod scale;
mod sets;
mod sight;
mod solve;
mod spawn;
mod stairs;
mod terrain;
mod tiling;
mod two_d;
mod zones;

use std::process::ExitCode;

/// Each group's name, and what runs it.
const GROUPS: &[(&str, fn())] = &[
    // First, while the process's peak memory is still its own.
    ("memory", memory::run),
    ("depth-first", depth_first::run),
    ("algorithms", algorithms::run),
    ("stairs", stairs::run),
    ("tiling", tiling::run),
    ("scale", scale::run),
    ("solve", solve::run),
    ("dungeon", dungeon::run),
    ("furnishing", furnishing::run),
    ("terrain", terrain::run),
    ("models", models::run),
    ("zones", zones::run),
    ("navmesh", navmesh::run),
    ("sight", sight::run),
    ("crowd", crowd::run),
    ("read", read::run),
    ("sets", sets::run),
    ("spawn", spawn::run),
    ("2d", two_d::run),
    ("endless", endless::run),
];

fn main() -> ExitCode {
    let wanted = std::env::args().nth(1);
    let is_wanted = |name: &str| wanted.as_ref().is_none_or(|wanted| wanted == name);
    if !GROUPS.iter().any(|(name, _)| is_wanted(name)) {
        let names: Vec<_> = GROUPS.iter().map(|&(name, _)| name).collect();
        eprintln!("the groups are {}", names.join(", "));
        return ExitCode::from(2);
    }
    for &(name, run) in GROUPS.iter().filter(|(name, _)| is_wanted(name)) {
        println!("\n{name}");
        // The peers recurse once a cell. Only the part of the stack that they reach is ever mapped.
        let thread = std::thread::Builder::new().stack_size(4 << 30).spawn(run);
        if thread.expect("a thread can be started").join().is_err() {
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
