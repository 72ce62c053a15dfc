//! The peak memory of making a very large maze and writing it as text.

use std::io::{BufWriter, Write};

use bevy_maze::generate::MazeConfig;

use crate::harness::{Target::AtMost, report};

pub fn run() {
    let maze = MazeConfig::new(10_000, 10_000)
        .with_seed(1)
        .generate()
        .expect("good settings");
    write!(BufWriter::new(std::io::sink()), "{maze}").expect("a sink takes everything");
    match peak_bytes() {
        Some(peak) => report(
            "10,000² as text: peak bytes a cell, whole process",
            peak / 1e8,
            AtMost(2.0, 1.5),
        ),
        None => println!("  peak memory is measured only on Linux"),
    }
}

pub fn peak_bytes() -> Option<f64> {
    status_bytes("VmHWM:")
}

pub fn resident_bytes() -> Option<f64> {
    status_bytes("VmRSS:")
}

fn status_bytes(field: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(field))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0)
}
