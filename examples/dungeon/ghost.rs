//! A monster that patrols, and chases along the distance field once the player is near.

use bevy::{math::vec3, prelude::*};
use bevy_maze::prelude::*;

use crate::{Adventure, hud::News};

/// From how many steps away it smells the player.
const NOSE: u32 = 7;

pub fn plugin(app: &mut App) {
    app.add_observer(spawn)
        .add_observer(spread_scent)
        .add_systems(Update, (drift, catch).chain().after(MazeSystems::Track));
}

/// An explorer without a keyring: it opens plain doors, and takes no key.
#[derive(Component)]
#[require(Explorer, LevelContent)]
struct Ghost {
    lair: Cell,
    from: Cell,
    to: Cell,
    steps: usize,
    chasing: bool,
}

/// The way to the player from the cells around them, through the doors that a ghost can pass.
#[derive(Component)]
struct Scent(DistanceField);

fn spawn(
    ready: On<MazeReady>,
    mut commands: Commands,
    points: Single<&SpawnPoints>,
    mazes: Mazes,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let Some(maze) = mazes.get(ready.entity).filter(|_| ready.new_level) else {
        return;
    };
    let pale = Color::srgba(0.6, 0.9, 1.0, 0.6);
    let body = materials.add(StandardMaterial {
        unlit: true,
        ..pale.into()
    });
    let red = materials.add(StandardMaterial {
        unlit: true,
        ..Color::srgb(1.0, 0.0, 0.0).into()
    });
    let eyeball = meshes.add(Sphere::new(0.08));
    let eye = |x: f32| {
        (
            Mesh3d(eyeball.clone()),
            MeshMaterial3d(red.clone()),
            Transform::from_xyz(x, 0.5, -0.42),
        )
    };
    for &SpawnPoint { cell, .. } in points.iter().filter(|point| point.tag == "ghost") {
        commands.spawn((
            Ghost {
                lair: cell,
                from: cell,
                to: cell,
                steps: 0,
                chasing: false,
            },
            Mesh3d(meshes.add(Capsule3d::new(0.42, 0.8))),
            MeshMaterial3d(body.clone()),
            Transform::from_translation(hover(&maze, cell)),
            ChildOf(ready.entity),
            children![
                eye(-0.15),
                eye(0.15),
                PointLight {
                    color: pale,
                    intensity: 40_000.0,
                    range: 6.0,
                    ..default()
                }
            ],
        ));
    }
}

/// Where it floats over a cell. A child of the maze is placed in the maze's own space.
fn hover(maze: &MazeView, cell: Cell) -> Vec3 {
    maze.to_local(maze.cell_center(cell)) + vec3(0.0, 1.1, 0.0)
}

fn spread_scent(
    entered: On<CellEntered>,
    mut commands: Commands,
    players: Query<(), With<Player>>,
    mazes: Mazes,
) {
    if let Some(maze) = mazes
        .get(entered.maze)
        .filter(|_| players.contains(entered.entity))
    {
        let search = Search::new(maze.passages())
            .with_rule(maze.door_rule(None))
            .with_range(NOSE);
        commands
            .entity(entered.entity)
            .insert(Scent(search.distance_field(&[entered.cell])));
    }
}

fn drift(
    mut ghosts: Query<(&mut Ghost, &mut Transform)>,
    scent: Single<&Scent>,
    mazes: Mazes,
    time: Res<Time>,
) {
    let Some(maze) = mazes.main().filter(MazeView::is_ready) else {
        return;
    };
    for (mut ghost, mut transform) in &mut ghosts {
        let target = hover(&maze, ghost.to);
        let speed = if ghost.chasing { 3.6 } else { 1.6 };
        if let Ok(ahead) = Dir3::new((target - transform.translation).with_y(0.0)) {
            let facing = Transform::IDENTITY.looking_to(ahead, Vec3::Y).rotation;
            transform.rotation = transform
                .rotation
                .rotate_towards(facing, 6.0 * time.delta_secs());
        }
        transform.translation = transform
            .translation
            .move_towards(target, speed * time.delta_secs());
        if transform.translation == target {
            ghost.chasing = scent
                .0
                .distance(ghost.to)
                .is_some_and(|steps| steps <= NOSE);
            let next = if ghost.chasing {
                scent.0.next_step(ghost.to)
            } else {
                patrol(&maze, &ghost)
            };
            (ghost.from, ghost.to, ghost.steps) =
                (ghost.to, next.unwrap_or(ghost.to), ghost.steps + 1);
        }
    }
}

/// Goes on by another way than it came, and turns round in a dead end.
fn patrol(maze: &MazeView, ghost: &Ghost) -> Option<Cell> {
    let (here, passable) = (ghost.to, maze.door_rule(None));
    let sides = maze
        .passages()
        .open_sides(here)
        .iter()
        .filter(|&side| passable(here, side));
    let onward = sides
        .map(|side| here.neighbor(side))
        .filter(|&cell| cell != ghost.from && maze.passages().contains(cell));
    onward
        .cycle()
        .nth(ghost.steps * ghost.steps % 7)
        .or(Some(ghost.from))
}

/// A catch costs half the gold, and sends the ghost home.
fn catch(
    mut commands: Commands,
    mut ghosts: Query<(&mut Ghost, &mut Transform), Without<Player>>,
    player: Single<&Transform, With<Player>>,
    mut adventure: ResMut<Adventure>,
    mazes: Mazes,
) {
    let Some(maze) = mazes.main() else { return };
    let player = maze.to_local(player.translation);
    for (mut ghost, mut transform) in &mut ghosts {
        let home = hover(&maze, ghost.lair);
        if transform.translation.distance(player) < 1.0 && home.distance(player) > 3.0 {
            adventure.gold /= 2;
            (ghost.from, ghost.to, transform.translation) = (ghost.lair, ghost.lair, home);
            commands.trigger(News("The ghost takes half your gold".into()));
        }
    }
}
