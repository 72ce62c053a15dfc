use std::{path::PathBuf, time::Duration};

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
};
use bevy_maze::{prelude::*, render::MazeCulling};

use super::Display;

pub fn add_plugins(app: &mut App, title: &str, display: &Display, assets: AssetPlugin) {
    let window = Window {
        title: title.into(),
        ..default()
    };
    // A screenshot must not catch a frame whose shaders are still compiling.
    let render = RenderPlugin {
        synchronous_pipeline_compilation: display.screenshot.is_some(),
        ..default()
    };
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                ..default()
            })
            .set(render)
            .set(assets),
    )
    .add_systems(Update, (hand_over, toggle_aids).before(MazeSystems::Player))
    .add_observer(|entered: On<CellEntered>| debug!("entered {}", entered.cell))
    .add_observer(|ready: On<MazeReady>| debug!("ready at {}", ready.start.translation))
    .add_observer(show_failure)
    .add_observer(|_: On<MazeReady>, mut commands: Commands| {
        commands.run_system_cached(hide_failure)
    });
    if let Some(file) = display.screenshot.clone() {
        let frame = FRAMES_A_SECOND
            .saturating_mul(display.after)
            .saturating_add(6);
        app.insert_resource(Picture {
            file,
            frame,
            count: display.frames.max(1),
        })
        .insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / FRAMES_A_SECOND,
        ))
        .add_systems(Update, take_screenshot);
    }
}

/// With no level to go on in, quits. Otherwise shows the cause until the next build or failure.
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

/// A click or a movement key takes the controls, and P hands them back.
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

/// M makes the map fill the screen or go back to its corner, and H shows or hides the hint.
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

/// With a fixed step, the same flags give the same picture on any machine.
const FRAMES_A_SECOND: u32 = 15;

#[derive(Resource)]
struct Picture {
    file: PathBuf,
    /// Counted from when the level is ready.
    frame: u32,
    count: u32,
}

fn take_screenshot(
    mut commands: Commands,
    cameras: Query<&mut Camera>,
    picture: Res<Picture>,
    mazes: Mazes,
    mut frames: Local<u32>,
) {
    *frames += u32::from(mazes.main().is_some_and(|maze| maze.is_ready()));
    // Frames that nobody sees are not drawn.
    for mut camera in cameras {
        camera.is_active = *frames + 6 >= picture.frame;
    }
    let Some(number) = (frames.checked_sub(picture.frame)).filter(|&it| it < picture.count) else {
        return;
    };
    let (mut file, is_last) = (picture.file.clone(), number + 1 == picture.count);
    if picture.count > 1 {
        file.set_extension(format!("{number:03}.png"));
    }
    let save = move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
        let save = || -> Result {
            Ok(shot
                .image
                .clone()
                .try_into_dynamic()?
                .to_rgb8()
                .save(&file)?)
        };
        if let Err(error) = save() {
            eprintln!("error: {}: {error}", file.display());
            exit.write(AppExit::from_code(2));
        } else if is_last {
            exit.write(AppExit::Success);
        }
    };
    commands.spawn(Screenshot::primary_window()).observe(save);
}

/// A camera with a wide view, at a player's eyes.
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

/// A map in the corner, of few enough cells to be read at a glance.
pub fn corner_map(player: Entity) -> impl Bundle {
    let edge = Outline::new(px(2), px(0), Color::srgba(0.8, 0.75, 0.6, 0.6));
    (Minimap::new(player).with_radius(5), edge)
}

/// The text in the top left corner.
#[derive(Component)]
pub struct Status;

/// Spawns [`Status`], and the controls along the bottom.
pub fn spawn_status(commands: &mut Commands, controls: &str) {
    let left = Node {
        left: px(12),
        ..default()
    };
    commands.spawn((
        Status,
        label(
            "",
            16.0,
            Node {
                top: px(12),
                ..left.clone()
            },
        ),
    ));
    commands.spawn(label(
        controls,
        12.0,
        Node {
            bottom: px(12),
            ..left
        },
    ));
}

/// Text on a dark plate, placed by `node`.
pub fn label(text: &str, size: f32, node: Node) -> impl Bundle + use<> {
    (
        Text::new(text),
        TextFont::from_font_size(size),
        BackgroundColor(Color::BLACK.with_alpha(0.5)),
        Node {
            border_radius: BorderRadius::all(px(4)),
            position_type: PositionType::Absolute,
            padding: UiRect::axes(px(10), px(6)),
            max_width: percent(96),
            ..node
        },
    )
}

pub fn minutes(seconds: f32) -> String {
    format!(
        "{}:{:04.1}",
        (seconds / 60.0) as u32,
        (seconds % 60.0 * 10.0).floor() / 10.0
    )
}
