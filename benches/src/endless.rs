//! Whether an endless maze costs more the longer it is walked.

use std::process::Command;

use bevy::prelude::*;
use bevy_maze::prelude::*;

use crate::{
    game,
    harness::{Target::AtMost, report},
    memory::peak_bytes,
};

pub fn run() {
    // Peak memory is a whole process's, so the walk gets one to itself.
    if std::env::args().nth(1).is_none() {
        let own = std::env::current_exe().expect("a program has a path");
        assert!(
            Command::new(own)
                .args(["endless"])
                .status()
                .is_ok_and(|status| status.success())
        );
        return;
    }
    // Time is not measured here, and 80,000 short frames pass sooner so.
    game::ONE_THREAD.set(true);
    let mut app = game::with_plugin();
    let player = app.world_mut().spawn(Autopilot::default()).id();
    app.world_mut().spawn(EndlessMaze::new(1));
    let (mut metres, mut entities, mut last) = (0.0, 0, Vec2::splat(1.5));
    let [early, late] = [1000.0, 10_000.0].map(|goal| {
        while metres < goal {
            app.update();
            entities = entities.max(app.world().entities().count_spawned());
            let mut body = app.world_mut().entity_mut(player);
            let Some(cell) = body.get::<Whereabouts>().and_then(Whereabouts::cell) else {
                continue;
            };
            let here = body
                .get::<Transform>()
                .expect("a player has one")
                .translation
                .xz();
            metres += std::mem::replace(&mut last, here).distance(here);
            let pilot = body.get::<Autopilot>().expect("it was given one");
            assert_eq!(pilot.stalls(), 0);
            if pilot.status() != AutopilotStatus::Walking {
                body.insert(
                    Autopilot::to_cell(Cell::new(cell.col + 40, cell.row, 0)).with_sprint(true),
                );
            }
        }
        (f64::from(entities), peak_bytes())
    });
    report(
        format!("peak entities, 10 km over 1 km: {} and {}", late.0, early.0),
        late.0 / early.0,
        AtMost(1.2, 1.0),
    );
    if let (Some(early), Some(late)) = (early.1, late.1) {
        let what = format!(
            "peak memory, 10 km over 1 km: {:.1} and {:.1} MB",
            late / 1e6,
            early / 1e6
        );
        report(what, late / early, AtMost(1.2, 1.0));
    }
}
