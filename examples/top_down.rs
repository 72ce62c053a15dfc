//! A top-down 3D maze with an orthographic camera, grid-based movement and no physics.
//!
//! Collect the coins and reach the exit. All the chasers share one flow field (`DistanceField`).

use bevy::{camera::ScalingMode, prelude::*};
use bevy_maze::{prelude::*, render::Theme};

/// Moves from the centre of one cell to the centre of the next.
#[derive(Component)]
#[require(LevelContent)]
struct Walker {
    to: Cell,
    speed: f32,
}

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Coin(Cell);

/// The flow field that leads to the hero from every cell.
#[derive(Resource)]
struct Scent(DistanceField);

fn main() {
    let spawns = SpawnRules::default()
        .with(SpawnRule::new("coin", 12).with_spacing(5))
        .with(
            SpawnRule::new("chaser", 3)
                .with_depth(0.6..=1.0)
                .with_spacing(4),
        );
    let layout = MazeLayout::default()
        .with_wall_thickness(0.7)
        .with_floor_height(2.0);
    // A dark floor makes the coins stand out.
    let mut theme = Theme::garden();
    (theme.floor.color, theme.floor.accent) = (Color::srgb(0.2, 0.17, 0.14), Color::BLACK);
    App::new()
        .add_plugins((DefaultPlugins, MazePlugin::default()))
        .insert_resource(
            MazeGenerator::new(MazeConfig::new(21, 11).with_braid(1.0))
                .with((spawns, layout, theme)),
        )
        .add_systems(Startup, setup)
        .add_systems(
            Update,
            (steer_hero, chase, walk, meet)
                .chain()
                .before(MazeSystems::Track),
        )
        .add_observer(populate)
        .add_observer(spread_scent)
        .run();
}

fn setup(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin {
        min_width: 72.0,
        min_height: 40.0,
    };
    commands.spawn((
        Camera3d::default(),
        Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_3d()
        }),
        Transform::from_xyz(31.5, 30.0, 15.5).looking_to(Vec3::NEG_Y, Vec3::NEG_Z),
    ));
    commands.spawn((
        DirectionalLight {
            illuminance: 3000.0,
            ..default()
        },
        Transform::default().looking_to(Vec3::NEG_Y, Vec3::Z),
    ));
    commands.spawn((
        Text::default(),
        Node {
            margin: UiRect::all(px(12)),
            ..default()
        },
    ));
}

fn populate(
    ready: On<MazeReady>,
    mut commands: Commands,
    mazes: Mazes,
    points: Single<&SpawnPoints>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let Some(maze) = mazes.get(ready.entity) else {
        return;
    };
    let mut ball = |cell: Cell, radius: f32, color: Color| {
        let material = materials.add(StandardMaterial {
            unlit: true,
            ..color.into()
        });
        let place = Transform::from_translation(maze.layout().cell_center(cell));
        (
            Mesh3d(meshes.add(Sphere::new(radius))),
            MeshMaterial3d(material),
            place,
            ChildOf(ready.entity),
        )
    };
    let start = maze.cell_at(ready.start.translation).unwrap_or_default();
    commands.spawn((
        Hero,
        Explorer,
        Walker {
            to: start,
            speed: 13.0,
        },
        ball(start, 0.9, Color::srgb(0.3, 0.8, 1.0)),
    ));
    for &SpawnPoint { cell, ref tag, .. } in points.iter() {
        if tag == "coin" {
            commands.spawn((
                Coin(cell),
                LevelContent,
                ball(cell, 0.45, Color::srgb(1.0, 0.85, 0.1)),
            ));
        } else {
            commands.spawn((
                Walker {
                    to: cell,
                    speed: 5.0,
                },
                ball(cell, 0.9, Color::srgb(1.0, 0.2, 0.2)),
            ));
        }
    }
    commands.remove_resource::<Scent>();
}

/// The flow field is computed once per step of the hero, however many chasers follow it.
fn spread_scent(entered: On<CellEntered>, mut commands: Commands, mazes: Mazes) {
    if let Some(maze) = mazes.get(entered.maze) {
        commands.insert_resource(Scent(
            Search::new(maze.passages()).distance_field(&[entered.cell]),
        ));
    }
}

fn steer_hero(
    hero: Single<(&mut Walker, &Transform), With<Hero>>,
    keys: Res<ButtonInput<KeyCode>>,
    mazes: Mazes,
) {
    use KeyCode::*;
    let ((mut walker, transform), Some(maze)) = (hero.into_inner(), mazes.main()) else {
        return;
    };
    let bindings = [
        [KeyW, ArrowUp],
        [KeyD, ArrowRight],
        [KeyS, ArrowDown],
        [KeyA, ArrowLeft],
    ];
    for (side, bound) in Direction::HORIZONTAL.into_iter().zip(bindings) {
        let (grid, next) = (maze.passages(), walker.to.neighbor(side));
        let resting = transform.translation == maze.layout().cell_center(walker.to);
        if resting
            && keys.any_pressed(bound)
            && grid.is_open(walker.to, side)
            && grid.contains(next)
        {
            walker.to = next;
        }
    }
}

fn chase(
    mut chasers: Query<(&mut Walker, &Transform), Without<Hero>>,
    scent: If<Res<Scent>>,
    mazes: Mazes,
) {
    let Some(maze) = mazes.main() else { return };
    for (mut walker, transform) in &mut chasers {
        if transform.translation == maze.layout().cell_center(walker.to) {
            walker.to = scent.0.0.next_step(walker.to).unwrap_or(walker.to);
        }
    }
}

fn walk(mut walkers: Query<(&Walker, &mut Transform)>, mazes: Mazes, time: Res<Time>) {
    let Some(maze) = mazes.main() else { return };
    for (walker, mut transform) in &mut walkers {
        transform.translation = transform.translation.move_towards(
            maze.layout().cell_center(walker.to),
            walker.speed * time.delta_secs(),
        );
    }
}

fn meet(
    mut commands: Commands,
    hero: Single<(&Transform, &Whereabouts), With<Hero>>,
    chasers: Query<&Transform, (With<Walker>, Without<Hero>)>,
    coins: Query<(Entity, &Coin)>,
    maze: Single<&Maze>,
    mut generator: ResMut<MazeGenerator>,
    mut text: Single<&mut Text>,
) {
    let (hero, place) = *hero;
    for (coin, _) in coins
        .iter()
        .filter(|(_, coin)| place.cell() == Some(coin.0))
    {
        commands.entity(coin).despawn();
    }
    let caught = chasers
        .iter()
        .any(|chaser| chaser.translation.distance(hero.translation) < 1.5);
    let won = coins.is_empty()
        && place
            .cell()
            .is_some_and(|cell| maze.exits().contains(&cell));
    if caught || won {
        generator.regenerate();
    }
    text.0 = format!(
        "WASD or arrows   {} coins left, then the green exit",
        coins.count()
    );
}
