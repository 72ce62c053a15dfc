//! A monster that patrols from room to room, and chases the player when nearby.

use bevy::prelude::*;
use bevy_maze::{prelude::*, render::Cullable, world::Chaser};

use crate::{Adventure, ghost_model::GhostModel, hud::News};

const BODY: Chaser = Chaser::new(0.42);

/// The distance, in steps, at which the ghost detects the player.
const NOSE: u32 = 7;

pub fn plugin(app: &mut App) {
    app.add_observer(spawn)
        .add_systems(Update, (drift, catch).chain().after(MazeSystems::Track));
}

/// An explorer without a keyring: it opens plain doors, and does not pick up keys.
///
/// Its origin is on the floor. The maze has not been moved, so local space equals world space.
#[derive(Component)]
#[require(Explorer, LevelContent, Cullable = Cullable::new(2.2))]
struct Ghost {
    lair: Vec3,
    /// How many rooms the ghost has visited, or skipped as unreachable.
    haunted: usize,
}

fn spawn(
    ready: On<MazeReady>,
    mut commands: Commands,
    points: Single<&SpawnPoints>,
    mazes: Mazes,
    model: Res<GhostModel>,
) {
    let Some(maze) = mazes.get(ready.entity).filter(|_| ready.new_level) else {
        return;
    };
    for &SpawnPoint { cell, .. } in points.iter().filter(|point| point.tag == "ghost") {
        let lair = maze.standing_point(cell);
        commands.spawn((
            Ghost { lair, haunted: 0 },
            Transform::from_translation(lair),
            ChildOf(ready.entity),
            children![model.bundle()],
        ));
    }
}

fn drift(
    ghosts: Query<(&mut Ghost, &mut Transform), Without<Player>>,
    player: Single<&Transform, With<Player>>,
    mazes: Mazes,
    time: Res<Time>,
) {
    let Some(maze) = mazes.main().filter(MazeView::is_ready) else {
        return;
    };
    for (mut ghost, mut transform) in ghosts {
        let feet = transform.translation;
        let velocity = match maze.direction_to(feet, player.translation, BODY.with_range(NOSE)) {
            Some(way) => way * 3.6,
            None => patrol(&maze, &mut ghost, feet).unwrap_or_default() * 1.6,
        };
        // A move longer than 0.1 m could take the ghost into a wall.
        transform.translation += (velocity * time.delta_secs()).clamp_length_max(0.1);
        if let Ok(ahead) = Dir3::new(velocity.with_y(0.0)) {
            let facing = Transform::IDENTITY.looking_to(ahead, Vec3::Y).rotation;
            transform.rotation =
                (transform.rotation).rotate_towards(facing, 6.0 * time.delta_secs());
        }
    }
}

/// The direction to the next room on the ghost's patrol.
fn patrol(maze: &MazeView, ghost: &mut Ghost, feet: Vec3) -> Option<Vec3> {
    let rooms = maze.dungeon()?.rooms();
    let room = &rooms[ghost.haunted.checked_rem(rooms.len())?];
    let way = maze.direction_to(feet, maze.standing_point(room.cells().next()?), BODY);
    if way.is_none_or(|way| way == Vec3::ZERO) {
        ghost.haunted += 1;
    }
    way
}

/// Being caught costs half of the player's gold, and sends the ghost back to its start.
fn catch(
    mut commands: Commands,
    ghosts: Query<(&Ghost, &mut Transform), Without<Player>>,
    player: Single<&Transform, With<Player>>,
    mut adventure: ResMut<Adventure>,
    mazes: Mazes,
) {
    let Some(maze) = mazes.main() else { return };
    let player = player.translation;
    for (ghost, mut transform) in ghosts {
        let middle = transform.translation + Vec3::Y;
        let is_caught = middle.distance(player) < 1.0 && maze.sees(middle, player);
        if is_caught && ghost.lair.distance(player) > 3.0 {
            adventure.gold /= 2;
            transform.translation = ghost.lair;
            commands.trigger(News("The ghost takes half your gold".into()));
        }
    }
}
