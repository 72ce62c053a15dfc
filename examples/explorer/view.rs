//! The camera: an orbit view, or the player's first-person view.

use bevy::{
    input::{
        common_conditions::input_just_pressed,
        mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll},
    },
    prelude::*,
};
use bevy_maze::prelude::*;

use crate::panel::{self, Panel};

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.16, 0.18, 0.22)))
        .insert_resource(GlobalAmbientLight {
            brightness: 250.0,
            ..default()
        })
        .add_systems(Startup, spawn)
        .add_systems(
            Update,
            (
                orbit,
                (|mut commands: Commands| commands.trigger(ToggleWalking))
                    .run_if(input_just_pressed(KeyCode::Tab)),
            ),
        )
        .add_observer(toggle_walking);
}

#[derive(Event)]
pub struct ToggleWalking;

#[derive(Component)]
struct Orbit {
    /// Yaw, and pitch down from the horizon, in radians.
    angles: Vec2,
    /// The distance, as a multiple of the maze's width.
    zoom: f32,
}

fn spawn(mut commands: Commands) {
    let lens = PerspectiveProjection {
        far: 10_000.0,
        ..default()
    };
    commands.spawn((
        Camera3d::default(),
        Projection::from(lens),
        Orbit {
            angles: Vec2::new(0.0, 1.15),
            zoom: 1.45,
        },
    ));
    let sun = Transform::default().looking_to(Vec3::new(0.6, -1.0, -0.25), Vec3::Y);
    commands.spawn((
        DirectionalLight {
            illuminance: 3000.0,
            ..default()
        },
        sun,
    ));
}

fn orbit(
    camera: Single<(&mut Orbit, &mut Transform), Without<PlayerCamera>>,
    mazes: Mazes,
    window: Single<&Window>,
    buttons: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    scroll: Res<AccumulatedMouseScroll>,
) {
    let (mut orbit, mut transform) = camera.into_inner();
    let ground = |maze: MazeView| Some((maze.footprint()?, *maze.layout()));
    let Some((size, layout)) = mazes.main().and_then(ground) else {
        return;
    };
    if window
        .cursor_position()
        .is_some_and(|cursor| cursor.x > panel::WIDTH)
    {
        if buttons.pressed(MouseButton::Left) {
            orbit.angles += motion.delta * 0.005;
            orbit.angles.y = orbit.angles.y.clamp(0.05, 1.57);
        }
        orbit.zoom = (orbit.zoom * 0.9_f32.powf(scroll.delta.y.clamp(-3.0, 3.0))).clamp(0.1, 4.0);
    }
    let extent = Vec3::new(
        size.cols as f32 * layout.cell_size,
        size.floors as f32 * layout.floor_height,
        size.rows as f32 * layout.cell_size,
    );
    let distance = orbit.zoom * extent.max_element() + extent.y;
    transform.rotation = Quat::from_euler(EulerRot::YXZ, -orbit.angles.x, -orbit.angles.y, 0.0);
    // Shift left, so that the maze is centred in the space beside the panel.
    transform.translation =
        extent / 2.0 + transform.rotation * Vec3::new(-0.19, -0.03, 1.0) * distance;
}

fn toggle_walking(
    _: On<ToggleWalking>,
    mut commands: Commands,
    camera: Single<(Entity, Option<&PlayerCamera>), With<Orbit>>,
    mut panel: Single<&mut Visibility, With<Panel>>,
) {
    panel.toggle_inherited_hidden();
    if let Some(&PlayerCamera(player)) = camera.1 {
        commands.entity(player).despawn();
        commands.entity(camera.0).remove::<PlayerCamera>();
    } else {
        let player = commands
            .spawn((Player::default(), PlayerControls::default()))
            .id();
        commands.entity(camera.0).insert(PlayerCamera(player));
    }
}
