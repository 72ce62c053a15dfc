//! Levels with modelled rooms, against the furnished keep. `ROOM_MODELS` names a folder of other models.

use std::path::PathBuf;

use bevy_maze::{level::LevelSettings, prelude::*};

use crate::harness::{Target::AtMost, keep, race, report};

pub fn run() {
    let folder = std::env::var("ROOM_MODELS")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/rooms").into());
    let entries = std::fs::read_dir(folder)
        .expect("the folder is there")
        .flatten();
    let mut files: Vec<PathBuf> = entries
        .map(|it| it.path())
        .filter(|it| it.extension().is_some_and(|it| it == "glb"))
        .collect();
    files.sort();
    let open = || {
        Vec::from_iter(
            files
                .iter()
                .map(|it| RoomModel::open("own", it).expect("it can be read")),
        )
    };
    let generate = |models: &[RoomModel], count: u32, seed| {
        let config = DungeonConfig::keep(24, 24).with_seed(seed);
        let config = (models.iter().cloned()).fold(config, DungeonConfig::with_room_model);
        let config = config.with_room_kind(RoomKind::new("own").with_count(count));
        keep(LevelSettings::from(config).generate().expect("they fit"));
    };

    let [one, many] = race([&mut |seed| generate(&open(), 3, seed), &mut |seed| {
        generate(&open(), 10, seed)
    }]);
    let what = format!(
        "reading {} models and placing 10 rooms, over 3 rooms: {:.1} ms",
        files.len(),
        many.seconds() * 1e3
    );
    report(what, many.over(&one), AtMost(1.2, 1.2));

    let models = open();
    let [modelled, plain] = race([&mut |seed| generate(&models, 10, seed), &mut |seed| {
        keep(
            DungeonConfig::keep(24, 24)
                .with_seed(seed)
                .generate()
                .expect("the defaults fit"),
        );
    }]);
    let [a, b] = [&modelled, &plain].map(|times| times.seconds() * 1e3);
    let what = format!(
        "24x24 keep with 10 modelled rooms, over the furnished keep: {a:.2} against {b:.2} ms"
    );
    report(what, modelled.over(&plain), AtMost(2.0, 2.0));
}
