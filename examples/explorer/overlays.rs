//! Overlays for the route and the heat map, and the choice of visible floors.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_maze::prelude::*;

use crate::dials::{Dial, Dials};

pub fn plugin(app: &mut App) {
    app.add_observer(trace_route)
        .add_observer(lay_heat_map)
        .add_systems(Update, (draw_route, peel).after(MazeSystems::Build));
    let lines = GizmoConfig {
        line: GizmoLineConfig {
            width: 4.0,
            ..default()
        },
        ..default()
    };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, lines);
}

#[derive(Resource)]
struct Waypoints(Vec<Vec3>);

/// The heat map of this floor.
#[derive(Component)]
#[require(LevelContent)]
struct Heat(i32);

fn trace_route(ready: On<MazeReady>, mut commands: Commands, mazes: Mazes) {
    let trace = |maze: MazeView| {
        Some(maze.waypoints(
            &maze.route_to_exit(maze.cell_at(ready.start.translation)?, Some(Keyring(0)))?,
        ))
    };
    commands.insert_resource(Waypoints(
        mazes.get(ready.entity).and_then(trace).unwrap_or_default(),
    ));
}

/// Blue near the entrance, and red far from it.
fn lay_heat_map(
    ready: On<MazeReady>,
    mut commands: Commands,
    level: Single<(&Maze, &MazeLayout)>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let (maze, layout) = *level;
    let (size, field) = (
        maze.size(),
        Search::new(maze).distance_field(&[maze.entrance()]),
    );
    let farthest = field.farthest().map_or(1, |(_, steps)| steps.max(1)) as f32;
    let color = |steps: u32| Color::hsla(240.0 * (1.0 - steps as f32 / farthest), 0.9, 0.5, 0.9);
    let metres = Vec2::new(size.cols as f32, size.rows as f32) * layout.cell_size;
    let plane = meshes.add(Plane3d::new(Vec3::Y, metres / 2.0));
    for floor in (0..size.floors as i32).filter(|_| ready.new_level) {
        let cells = size.cells().filter(|cell| cell.floor == floor);
        let bytes = cells.flat_map(|cell| {
            field
                .distance(cell)
                .map_or(Color::NONE, color)
                .to_srgba()
                .to_u8_array()
        });
        let extent = Extent3d {
            width: size.cols,
            height: size.rows,
            depth_or_array_layers: 1,
        };
        let mut image = Image::new(
            extent,
            TextureDimension::D2,
            bytes.collect(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        );
        image.sampler = ImageSampler::nearest();
        let material = StandardMaterial {
            unlit: true,
            alpha_mode: AlphaMode::Blend,
            ..images.add(image).into()
        };
        let place = Transform::from_xyz(
            metres.x / 2.0,
            floor as f32 * layout.floor_height + 0.1,
            metres.y / 2.0,
        );
        commands.spawn((
            Heat(floor),
            Mesh3d(plane.clone()),
            MeshMaterial3d(materials.add(material)),
            place,
            ChildOf(ready.entity),
        ));
    }
}

/// The highest visible floor. In first person, all floors are visible.
fn top_floor(dials: &Dials, mazes: &Mazes, walking: bool) -> i32 {
    let peeled = if walking { 0 } else { dials.get(Dial::Peel) };
    let size = mazes.main().and_then(|maze| maze.passages().bounds());
    size.map_or(0, |size| size.floors - 1)
        .saturating_sub(peeled) as i32
}

fn draw_route(
    mut gizmos: Gizmos,
    route: If<Res<Waypoints>>,
    dials: Res<Dials>,
    mazes: Mazes,
    players: Query<(), With<Player>>,
) {
    let walking = !players.is_empty();
    let ceiling = 3.0 * top_floor(&dials, &mazes, walking) as f32 + 2.9;
    // From above, a line on the floor would be hidden by the walls.
    let lift = Vec3::Y * if walking { 0.2 } else { 2.0 };
    for leg in route
        .0
        .0
        .windows(2)
        .filter(|leg| dials.get(Dial::Route) == 1 && leg[0].y.min(leg[1].y) < ceiling)
    {
        gizmos.line(leg[0] + lift, leg[1] + lift, Color::srgb(1.0, 0.1, 0.6));
    }
}

fn peel(
    mut layers: Query<(AnyOf<(&Chunk, &Heat)>, &mut Visibility)>,
    dials: Res<Dials>,
    mazes: Mazes,
    players: Query<(), With<Player>>,
) {
    let top = top_floor(&dials, &mazes, !players.is_empty());
    for ((chunk, heat), mut visibility) in &mut layers {
        let shown = chunk.is_some_and(|chunk| chunk.min.floor <= top)
            || heat.is_some_and(|heat| heat.0 <= top && dials.get(Dial::HeatMap) == 1);
        visibility.set_if_neq(if shown {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}
