//! A set of small mazes on every core, against a loop that saves the same levels one by one.

use std::path::Path;

use bevy_maze::{
    format::{Format, Level, LevelSet, WriteOptions},
    generate::MazeConfig,
};

use crate::harness::{Target::AtLeast, race, report, wanted};

const COUNT: u32 = 10_000;

pub fn run() {
    let (config, options) = (MazeConfig::new(11, 11), WriteOptions::default());
    for format in [Format::Json, Format::Mjcf]
        .into_iter()
        .filter(|it| wanted(it))
    {
        let scratch = tempfile::tempdir().expect("a folder can be made");
        let fresh = || {
            tempfile::tempdir_in(&scratch)
                .expect("a folder can be made")
                .keep()
        };
        let save = |folder: &Path, seed: u64| {
            let level = Level::from(config.clone().with_seed(seed).generate()?);
            level.save(folder.join(seed.to_string()), format, &options)
        };
        let [set, one_by_one] = race([
            &mut |seed| {
                let set = LevelSet::new(config.clone().with_seed(seed), COUNT);
                set.save(fresh().join("maze"), format, &options)
                    .expect("it can be written");
            },
            &mut |first| {
                let folder = fresh();
                for seed in first..first + u64::from(COUNT) {
                    save(&folder, seed).expect("it can be written");
                }
            },
        ]);
        let (a, b) = (set.seconds(), one_by_one.seconds());
        report(
            format!("{COUNT} mazes of 11×11 as {format}: {a:.2} against {b:.2} s"),
            one_by_one.over(&set),
            AtLeast(1.0, 1.5),
        );
    }
}
