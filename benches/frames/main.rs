//! What culling and themes do to a frame. It needs a Vulkan driver, and no display.
//!
//! `cargo bench --profile dev --bench frames [-- GROUP]`, where a group is `maze`, `keep`,
//! `pixels`, `own-time`, `memory`, `ready`, `descent` or `streaming`. `-- doorways FOLDER`, `-- zones FOLDER` and
//! `-- models FOLDER MODEL...` save pictures instead.

mod doorways;
#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../src/harness.rs"]
mod harness;
mod headless;
mod stage;

use bevy::prelude::*;
use bevy_maze::{dungeon::DungeonStyle, prelude::*, render::Theme};
use harness::{Target::AtMost, compare, median, report};
use stage::Stage;

fn keep(side: u32) -> DungeonConfig {
    let config = DungeonConfig::new(side, side).with_floors(3);
    config.with_style(DungeonStyle::Keep).with_seed(1)
}

fn main() {
    let groups: [(&str, fn()); 8] = [
        ("maze", || frames(MazeConfig::new(256, 256).with_seed(1))),
        ("keep", || frames(keep(96))),
        ("pixels", pixels),
        ("own-time", headless::own_time),
        ("memory", headless::memory),
        ("ready", headless::ready),
        ("descent", headless::descent),
        ("streaming", headless::streaming),
    ];
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    if let (Some("doorways"), Some(folder)) = (wanted.as_deref(), std::env::args().nth(2)) {
        return doorways::run(folder.as_ref());
    }
    if let (Some("zones"), Some(folder)) = (wanted.as_deref(), std::env::args().nth(2)) {
        return doorways::zones(folder.as_ref());
    }
    if let (Some("models"), Some(folder)) = (wanted.as_deref(), std::env::args().nth(2)) {
        let files = std::env::args().skip(3).filter(|it| !it.starts_with('-'));
        return doorways::models(folder.as_ref(), &Vec::from_iter(files));
    }
    for (name, run) in groups {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            println!("\n{name}");
            run();
        }
    }
}

fn frames(level: impl Bundle) {
    let mut stage = Stage::new(level);
    let poses = stage.poses(200);
    let timed = &poses[..10];
    let mut measure = |theme: Option<Theme>, culls: bool, poses: &[Transform]| {
        stage.set(theme, culls);
        let counts = median(stage.meshes_drawn(poses));
        (
            counts,
            timed
                .iter()
                .map(|&it| stage.seconds(it))
                .collect::<Vec<f64>>(),
        )
    };
    // A frame without culling takes seconds.
    let (all, plain) = measure(None, false, timed);
    let (few, culled) = measure(None, true, &poses);
    let (dressed, themed) = measure(Some(Theme::keep()), true, &poses);
    report(
        format!("meshes drawn, of {all} without culling"),
        few,
        AtMost(100.0, 40.0),
    );
    report("the same with a theme", dressed, AtMost(100.0, 40.0));
    for (what, times, target) in [
        ("a frame with culling", culled, AtMost(0.25, 0.1)),
        ("a themed frame with culling", themed, AtMost(1.0, 0.5)),
    ] {
        let (ratio, times) = compare(times.into_iter().zip(plain.iter().copied()));
        report(
            format!("{what}, over a plain one without: {times}"),
            ratio,
            target,
        );
    }
}

/// Whether culling changes any pixel, with a lamp and a sun that cast shadows.
fn pixels() {
    let mut stage = Stage::new(keep(32));
    stage.add_shadows();
    let poses = stage.poses(10);
    for (name, theme) in [
        ("plain", None),
        ("keep", Some(Theme::keep())),
        ("cave", Some(Theme::cave())),
    ] {
        let [with, without] = [true, false].map(|culls| {
            stage.set(theme.clone(), culls);
            poses
                .iter()
                .flat_map(|&it| stage.picture(it))
                .collect::<Vec<_>>()
        });
        let differ = with.iter().zip(&without).filter(|(a, b)| a != b).count();
        let colors = with.iter().collect::<std::collections::HashSet<_>>().len();
        println!(
            "  {name}: {differ} of {} pixels differ, in {colors} colours",
            with.len()
        );
    }
}
