//! Monsters that patrol their zone, follow what they hear, and chase the player on sight.

use bevy::prelude::*;
use bevy_maze::{prelude::*, render::Cullable};

use super::{Gold, News, Noise, ghost_model::GhostModel};

const BODY: Chaser = Chaser::new(0.35);

/// How far a ghost sees, in metres.
const SIGHT: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.add_observer(spawn).add_observer(listen).add_systems(
        Update,
        (footsteps, roam, catch).chain().after(MazeSystems::Track),
    );
}

/// An explorer without a keyring: it opens plain doors, and does not pick up keys.
///
/// Its origin is on the floor. The maze has not been moved, so local space equals world space.
#[derive(Component)]
#[require(Explorer, LevelContent, Cullable = Cullable::new(2.2))]
struct Ghost {
    lair: Vec3,
    /// Its patrol route. The next point is first.
    route: Vec<Vec3>,
    /// Where it last saw or heard something.
    alarm: Option<Vec3>,
    /// The seconds for which it stays in its lair, after a catch.
    rest: f32,
}

/// Ghosts are back in their lairs whenever a level is entered.
fn spawn(
    ready: On<MazeReady>,
    mut commands: Commands,
    points: Query<&SpawnPoints>,
    mazes: Mazes,
    model: Option<Res<GhostModel>>,
) -> Result {
    let Some(maze) = mazes
        .get(ready.entity)
        .filter(|_| ready.new_level || ready.restored || ready.revisited)
    else {
        return Ok(());
    };
    for point in points
        .get(ready.entity)?
        .iter()
        .filter(|it| it.tag == "ghost")
    {
        let lair = maze.standing_point(point.cell);
        let zone = maze.dungeon().and_then(|it| it.zone_at(point.cell));
        let route = maze.patrol(lair, zone.map_or(Patrol::Loop, Patrol::Zone), BODY);
        let ghost = Ghost {
            lair,
            route: route.unwrap_or(vec![lair]),
            alarm: None,
            rest: 0.0,
        };
        let mut ghost = commands.spawn((
            ghost,
            Transform::from_translation(lair),
            ChildOf(ready.entity),
        ));
        if let Some(model) = &model {
            ghost.with_child(model.bundle());
        }
    }
    Ok(())
}

/// Walking is silent, and sprinting is not.
fn footsteps(mut commands: Commands, player: Single<(Ref<Whereabouts>, &Transform, &PlayerInput)>) {
    let (place, body, input) = player.into_inner();
    if place.is_changed() && input.sprint {
        commands.trigger(Noise(body.translation, 24.0));
    }
}

fn listen(noise: On<Noise>, ghosts: Query<(&mut Ghost, &Transform)>, mazes: Mazes) {
    let (Some(maze), &Noise(source, range)) = (mazes.main(), noise.event()) else {
        return;
    };
    let sound = maze.sound_field(source, Sound::new(range));
    for (mut ghost, body) in ghosts {
        if sound.loudness_at(body.translation + Vec3::Y) > 0.0 {
            ghost.alarm = Some(source);
        }
    }
}

fn roam(
    ghosts: Query<(&mut Ghost, &mut Transform), Without<Player>>,
    player: Single<&Transform, With<Player>>,
    mazes: Mazes,
    time: Res<Time>,
) {
    let Some(maze) = mazes.main().filter(MazeView::is_ready) else {
        return;
    };
    for (mut ghost, mut body) in ghosts {
        ghost.rest -= time.delta_secs();
        if ghost.rest > 0.0 {
            continue;
        }
        let (feet, prey) = (body.translation, player.translation);
        if feet.distance(prey) < SIGHT && maze.sees(feet + 1.5 * Vec3::Y, prey) {
            ghost.alarm = Some(prey);
        }
        let (goal, speed) = ghost.alarm.map_or((ghost.route[0], 1.6), |it| (it, 3.6));
        let way = maze.direction_to(feet, goal, BODY);
        let Some(way) = way.filter(|&it| it != Vec3::ZERO && feet.xz().distance(goal.xz()) > 0.3)
        else {
            if ghost.alarm.take().is_none() {
                ghost.route.rotate_left(1);
            }
            continue;
        };
        // A move longer than 0.1 m could take the ghost into a wall.
        body.translation += way * (speed * time.delta_secs()).min(0.1);
        let facing = Transform::IDENTITY
            .looking_to(way.with_y(0.0), Vec3::Y)
            .rotation;
        body.rotation = body
            .rotation
            .rotate_towards(facing, 6.0 * time.delta_secs());
    }
}

/// Being caught costs half of the player's gold, and sends the ghost back to its lair.
fn catch(
    mut commands: Commands,
    ghosts: Query<(&mut Ghost, &mut Transform), Without<Player>>,
    player: Single<&Transform, With<Player>>,
    mut gold: ResMut<Gold>,
    mazes: Mazes,
) {
    let (Some(maze), player) = (mazes.main(), player.translation) else {
        return;
    };
    for (mut ghost, mut body) in ghosts {
        let middle = body.translation + Vec3::Y;
        if ghost.rest <= 0.0 && middle.distance(player) < 1.0 && maze.sees(middle, player) {
            (gold.0, body.translation) = (gold.0 / 2, ghost.lair);
            (ghost.alarm, ghost.rest) = (None, 8.0);
            commands.trigger(News("A ghost takes half your gold".into()));
        }
    }
}
