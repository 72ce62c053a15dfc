//! A level with zones, against one that has as many rooms and none.

use bevy_maze::prelude::*;

use crate::harness::{Target::AtMost, keep, race, report};

pub fn run() {
    let bare = |cols, rows| DungeonConfig::new(cols, rows).with_style(DungeonStyle::Keep);
    for (name, new) in [
        ("bare", &bare as &dyn Fn(_, _) -> _),
        ("furnished", &DungeonConfig::keep),
    ] {
        for (side, scale) in [(40, 1), (120, 10)] {
            let zone = |name, rooms| ZoneConfig::new(name, scale * rooms).with_from("hub");
            let zoned = (new(side, side).with_zone(ZoneConfig::new("hub", scale * 4)))
                .with_zone(zone("crypt", 8).holding("bone"))
                .with_zone(
                    zone("mines", 6)
                        .holding("iron")
                        .with_style(DungeonStyle::Caves),
                )
                .with_zone(zone("lair", 2).needing("bone").needing("iron"));
            let plain = new(side, side).with_rooms(scale * 20).with_caves(0.3);
            let generate = |config: &DungeonConfig, seed| {
                keep(config.clone().with_seed(seed).generate().expect("they fit"))
            };
            let [zoned, plain] = race([&mut |seed| generate(&zoned, seed), &mut |seed| {
                generate(&plain, seed)
            }]);
            let [a, b] = [&zoned, &plain].map(|times| times.seconds() * 1e3);
            let what = format!(
                "{} {name} rooms in four zones, over none: {a:.2} against {b:.2} ms",
                scale * 20
            );
            report(what, zoned.over(&plain), AtMost(2.0, 2.0));
        }
    }
}
