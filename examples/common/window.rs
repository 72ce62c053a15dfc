use bevy::prelude::*;
use bevy_maze::{prelude::*, render::MazeCulling};

use super::{Display, label, screenshot::open_window};

pub fn add_plugins(app: &mut App, title: &str, display: &Display, assets: AssetPlugin) {
    open_window(app, title, &display.pictures, assets);
    app.add_systems(Update, (hand_over, toggle_aids).before(MazeSystems::Player))
        .add_observer(|entered: On<CellEntered>| debug!("entered {}", entered.cell))
        .add_observer(|ready: On<MazeReady>| debug!("ready at {}", ready.start.translation))
        .add_observer(show_failure)
        .add_observer(|_: On<MazeReady>, mut commands: Commands| {
            commands.run_system_cached(hide_failure)
        });
}

/// Quits if there is no level to play. Otherwise shows the error until the next build or failure.
fn show_failure(
    failed: On<MazeFailed>,
    mut commands: Commands,
    mazes: Mazes,
    mut exit: MessageWriter<AppExit>,
) {
    if mazes.main().is_none() {
        exit.write(AppExit::from_code(2));
    }
    let place = Node {
        top: percent(30),
        justify_self: JustifySelf::Center,
        ..default()
    };
    let text = format!("The old level stays. {}", failed.error);
    commands.run_system_cached(hide_failure);
    commands.spawn((Failure, label(&text, 18.0, place)));
}

#[derive(Component)]
struct Failure;

fn hide_failure(mut commands: Commands, shown: Query<Entity, With<Failure>>) {
    for entity in shown {
        commands.entity(entity).despawn();
    }
}

/// A click or a movement key takes over from the autopilot, and P turns the autopilot back on.
fn hand_over(
    mut commands: Commands,
    player: Single<(Entity, &PlayerControls, Has<Autopilot>)>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    gamepads: Query<&Gamepad>,
) {
    let (player, controls, on_autopilot) = *player;
    let PlayerControls {
        forward,
        back,
        left,
        right,
        turn_left,
        turn_right,
        jump,
        ..
    } = controls;
    let moved = keys.any_just_pressed(
        [forward, back, left, right, turn_left, turn_right, jump]
            .into_iter()
            .flatten()
            .copied(),
    ) || gamepads.iter().any(|pad| pad.left_stick().length() > 0.5);
    if keys.just_pressed(KeyCode::KeyP) {
        commands.entity(player).insert(Autopilot::to_exit());
    } else if on_autopilot && (moved || mouse.just_pressed(MouseButton::Left)) {
        debug!("autopilot off");
        commands.entity(player).remove::<Autopilot>();
    }
}

/// M toggles the full-screen map, and H toggles the route hint.
fn toggle_aids(
    mut commands: Commands,
    player: Single<(Entity, Has<Hint>), With<Player>>,
    minimap: Single<(&mut Minimap, &mut Node)>,
    mut corner: Local<Option<Node>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    if keys.just_pressed(KeyCode::KeyM) {
        let (mut minimap, mut node) = minimap.into_inner();
        let middle = Node {
            position_type: PositionType::Absolute,
            align_self: AlignSelf::Center,
            justify_self: JustifySelf::Center,
            width: vmin(76),
            height: vmin(76),
            ..default()
        };
        minimap.whole = !minimap.whole;
        *corner = Some(std::mem::replace(
            &mut *node,
            corner.take().unwrap_or(middle),
        ));
    }
    match (keys.just_pressed(KeyCode::KeyH), *player) {
        (true, (player, true)) => drop(commands.entity(player).remove::<Hint>()),
        (true, (player, false)) => drop(commands.entity(player).insert(Hint::default())),
        (false, _) => {}
    }
}

/// A first-person camera with a wide field of view.
pub fn eyes(player: Entity) -> impl Bundle {
    let lens = PerspectiveProjection {
        fov: 1.15,
        near: 0.05,
        ..default()
    };
    (
        Camera3d::default(),
        Projection::from(lens),
        PlayerCamera(player),
        MazeCulling,
    )
}

/// A minimap in the corner, with few enough cells to read at a glance.
pub fn corner_map(player: Entity) -> impl Bundle {
    let edge = Outline::new(px(2), px(0), Color::srgba(0.8, 0.75, 0.6, 0.6));
    (Minimap::new(player).with_radius(5), edge)
}

pub fn minutes(seconds: f32) -> String {
    format!(
        "{}:{:04.1}",
        (seconds / 60.0) as u32,
        (seconds % 60.0 * 10.0).floor() / 10.0
    )
}
