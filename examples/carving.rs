//! Animates each generation algorithm from above. Space skips to the next algorithm.

use bevy::{camera::ScalingMode, prelude::*};
use bevy_maze::{
    prelude::*,
    render::{Lamp, Theme},
};

const COLS: u32 = 32;
const ROWS: u32 = 17;
const STEPS_A_SECOND: f32 = 70.0;

/// The remaining steps of the current algorithm.
#[derive(Resource)]
struct Show {
    algorithm: usize,
    maze: Entity,
    carving: Carving,
    due: f32,
}

#[derive(Component)]
struct Cursor;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, MazePlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(Update, (next_algorithm, carve).chain())
        .run();
}

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let middle = Vec3::new(COLS as f32, 0.0, ROWS as f32 - 1.0) * 1.5;
    let scaling_mode = ScalingMode::AutoMin {
        min_width: 3.2 * COLS as f32,
        min_height: 3.5 * ROWS as f32,
    };
    commands.spawn((
        Camera3d::default(),
        Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_3d()
        }),
        Transform::from_translation(middle + Vec3::new(0.0, 60.0, 12.0))
            .looking_at(middle, Vec3::NEG_Z),
    ));
    let red = materials.add(StandardMaterial {
        unlit: true,
        ..Color::srgb(1.0, 0.2, 0.1).into()
    });
    commands.spawn((
        Cursor,
        Mesh3d(meshes.add(Sphere::new(1.0))),
        MeshMaterial3d(red),
    ));
    commands.spawn((
        Text::default(),
        Node {
            margin: UiRect::all(px(12)),
            ..default()
        },
    ));
}

/// Without lamps, an edit rebakes the lighting of only a few walls, so it is fast.
fn theme() -> Theme {
    let mut theme = Theme::chamber();
    (theme.lamp, theme.mouldings, theme.pillars) = (Lamp::None, false, false);
    theme
}

fn next_algorithm(
    mut commands: Commands,
    show: Option<Res<Show>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut title: Single<&mut Text>,
) -> Result {
    let (algorithm, maze) = match show {
        None => (
            0,
            commands
                .spawn((MazeLayout::default().with_wall_thickness(0.7), theme()))
                .id(),
        ),
        Some(show) if keys.just_pressed(KeyCode::Space) || show.due > 3.0 * STEPS_A_SECOND => {
            ((show.algorithm + 1) % Algorithm::all().len(), show.maze)
        }
        Some(_) => return Ok(()),
    };
    let carving = MazeConfig::new(COLS, ROWS)
        .with_algorithm(Algorithm::all()[algorithm])
        .carving()?;
    commands.entity(maze).insert(carving.maze().clone());
    commands.insert_resource(Show {
        algorithm,
        maze,
        carving,
        due: -STEPS_A_SECOND / 2.0,
    });
    title.0 = format!("{}   (Space: next)", Algorithm::all()[algorithm]);
    Ok(())
}

/// Each step becomes an edit, so only the wall that it touches is rebuilt.
fn carve(
    mut commands: Commands,
    mut show: ResMut<Show>,
    mut cursor: Single<&mut Transform, With<Cursor>>,
    time: Res<Time>,
) {
    show.due += STEPS_A_SECOND * time.delta_secs();
    while show.due >= 1.0
        && let Some(CarvingStep {
            cell, side, open, ..
        }) = show.carving.next()
    {
        show.due -= 1.0;
        commands.entity(show.maze).queue(if open {
            MazeEdit::Open(cell, side)
        } else {
            MazeEdit::Close(cell, side)
        });
        cursor.translation = MazeLayout::default().cell_center(cell.neighbor(side)) + Vec3::Y * 2.0;
    }
}
