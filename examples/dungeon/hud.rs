use bevy::prelude::*;
use bevy_maze::prelude::*;

use crate::{
    Adventure,
    common::{Status, label, spawn_status},
};

const CONTROLS: &str = "WASD or arrows: move   Mouse: look   Shift: sprint   E: pull a lever, search a wall   Find the green light\n\
    Click or move: take over   P: autopilot   R: new level   M: map   H: hint   Esc: free the cursor";

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (show_status, fade_news).after(MazeSystems::Build))
        .add_observer(tell)
        .add_observer(show_key)
        .add_observer(start_level);
}

/// A message that is shown to the player briefly.
#[derive(Event)]
pub struct News(pub String);

/// The seconds left until the message disappears.
#[derive(Component)]
struct Banner(f32);

#[derive(Component)]
struct Keys;

fn spawn(mut commands: Commands) {
    spawn_status(&mut commands, CONTROLS);
    commands.spawn((
        Keys,
        Node {
            position_type: PositionType::Absolute,
            top: px(90),
            left: px(12),
            column_gap: px(6),
            ..default()
        },
    ));

    commands.spawn((
        Banner(0.0),
        label(
            "",
            22.0,
            Node {
                top: percent(72),
                justify_self: JustifySelf::Center,
                ..default()
            },
        ),
    ));
}

fn start_level(
    _: On<MazeReady>,
    mut commands: Commands,
    keys: Single<Entity, With<Keys>>,
    adventure: Res<Adventure>,
) {
    commands.entity(*keys).despawn_children();
    commands.trigger(News(format!("Depth {}", adventure.depth + 1)));
}

fn show_key(taken: On<KeyTaken>, mut commands: Commands, keys: Single<Entity, With<Keys>>) {
    let color = taken.lock.color();
    let part = |left: u32, top: u32, width: u32, height: u32| Node {
        position_type: PositionType::Absolute,
        left: px(left),
        top: px(top),
        width: px(width),
        height: px(height),
        ..default()
    };
    let bow = Node {
        border: UiRect::all(px(5)),
        border_radius: BorderRadius::MAX,
        ..part(6, 6, 22, 22)
    };
    commands.entity(*keys).with_child((
        Node {
            position_type: PositionType::Relative,
            border_radius: BorderRadius::all(px(4)),
            ..part(0, 0, 62, 34)
        },
        BackgroundColor(Color::BLACK.with_alpha(0.5)),
        children![
            (bow, BorderColor::all(color)),
            (part(26, 15, 30, 5), BackgroundColor(color)),
            (part(43, 20, 4, 6), BackgroundColor(color)),
            (part(51, 20, 5, 8), BackgroundColor(color)),
        ],
    ));
    commands.trigger(News("A key! It opens the gate of its colour".into()));
}

fn tell(news: On<News>, mut banner: Single<(&mut Banner, &mut Text)>) {
    (banner.0.0, banner.1.0) = (2.5, news.0.clone());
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
    player: Single<(&Whereabouts, Has<Autopilot>), With<Player>>,
    maze: Single<&Maze>,
    adventure: Res<Adventure>,
) {
    let (place, on_autopilot) = *player;
    status.0 = format!(
        "Depth {}   Floor {} of {}   Gold {}\nSeed {}\n{}",
        adventure.depth + 1,
        place.cell().map_or(1, |cell| cell.floor + 1),
        maze.size().floors,
        adventure.gold,
        maze.seed().map_or("none".into(), |seed| seed.to_string()),
        if on_autopilot {
            "Autopilot"
        } else {
            "You have the controls"
        },
    );
}
