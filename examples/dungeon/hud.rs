//! The text on the screen.

use bevy::prelude::*;
use bevy_maze::prelude::*;

use crate::{
    common::{Status, label, spawn_status},
    game::{Gold, News},
};

const CONTROLS: &str = "WASD: move   Mouse: look   Shift: sprint, loudly   E: use, loot, or go back up from the blue ring\n\
    Click or move: take over   P: autopilot   M: map   H: hint   F5: save   F9: load   R: new run   Esc: free the cursor";

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (show_status, fade_news).after(MazeSystems::Build))
        .add_observer(
            |news: On<News>, mut banner: Single<(&mut Banner, &mut Text)>| {
                (banner.0.0, banner.1.0) = (3.0, news.0.clone());
            },
        );
}

/// The seconds left until the message disappears.
#[derive(Component)]
struct Banner(f32);

fn spawn(mut commands: Commands) {
    spawn_status(&mut commands, CONTROLS);
    let place = Node {
        top: percent(72),
        justify_self: JustifySelf::Center,
        ..default()
    };
    commands.spawn((Banner(0.0), label("", 22.0, place)));
}

fn fade_news(mut banner: Single<(&mut Banner, &mut Visibility)>, time: Res<Time>) {
    banner.0.0 -= time.delta_secs();
    *banner.1 = if banner.0.0 > 0.0 {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    };
}

fn show_status(
    mut status: Single<&mut Text, With<Status>>,
    player: Single<(&Transform, &Keyring, Has<Autopilot>), With<Player>>,
    mazes: Mazes,
    gold: Res<Gold>,
) {
    let (Some(maze), (body, &keyring, on_autopilot)) = (mazes.main(), *player) else {
        return;
    };
    let name = |key: KeyId| {
        maze.dungeon()
            .and_then(|it| it.key_name(it.keys()[key.0 as usize].lock))
    };
    let keys = Vec::from_iter(
        maze.state()
            .keys(keyring)
            .map(|it| name(it).unwrap_or("small")),
    );
    status.0 = format!(
        "Depth {}   {}\nGold {}   Keys: {}\n{}{}",
        maze.depth().unwrap_or(0) + 1,
        maze.zone_at(body.translation).map_or("", |it| &it.name),
        gold.0,
        if keys.is_empty() {
            "none".into()
        } else {
            keys.join(", ")
        },
        maze.run_seed()
            .map_or(String::new(), |it| format!("Seed {it}   ")),
        if on_autopilot { "Autopilot" } else { "" },
    );
}
