use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use crate::{
    compat::OnRemove,
    geometry::{Ladder, MazeLayout},
    grid::Cell,
    world::{Arrival, Explorer, Keyring, MazeView, Mazes, Placing, UseRequest, Whereabouts},
};

/// A character controller that walks, jumps and climbs ladders, driven by its [`PlayerInput`].
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn spawn_player(mut commands: Commands) {
///     let player = commands.spawn((Player::default(), PlayerControls::default())).id();
///     commands.spawn((Camera3d::default(), PlayerCamera(player)));
/// }
/// ```
///
/// It is a kinematic capsule with the body size of its maze's [`MazeLayout`], scaled with the maze.
/// Its transform is the capsule's centre. Give it no parent, and make the camera a separate entity.
/// It waits where the floor has no colliders yet, and is put back if it falls out of the world.
/// Players start side by side, and pass through each other.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Explorer, Keyring, PlayerInput, StepHeight, Locomotion, Arrival)]
#[non_exhaustive]
#[type_path = "bevy_maze::player::body"]
pub struct Player {
    /// Walking speed in metres per second. 4.5 by default.
    pub walk_speed: f32,
    /// Sprinting speed in metres per second. 7.5 by default.
    pub sprint_speed: f32,
    /// Jump height in metres. 0.7 by default, which is too low to clear a landing's rail.
    pub jump_height: f32,
    /// The maze entity to play in. By default it is the generator's maze, or else the first maze.
    #[entities]
    pub maze: Option<Entity>,
    /// Whether each new level moves the player to the entrance, before `MazeReady`. True by default.
    ///
    /// Restoring a save does not move the player, unless it is in a solid cell or was never placed.
    pub starts_at_entrance: bool,
    /// Whether it is put back at the edge after it falls into a pit or deep water. True by default.
    #[reflect(default = "yes")]
    pub is_rescued: bool,
}

fn yes() -> bool {
    true
}

impl Default for Player {
    fn default() -> Self {
        Self {
            walk_speed: 4.5,
            sprint_speed: 7.5,
            jump_height: 0.7,
            maze: None,
            starts_at_entrance: true,
            is_rescued: true,
        }
    }
}

impl Player {
    /// Sets [`walk_speed`](Self::walk_speed) and [`sprint_speed`](Self::sprint_speed).
    pub fn with_speeds(self, walk_speed: f32, sprint_speed: f32) -> Self {
        Self {
            walk_speed,
            sprint_speed,
            ..self
        }
    }

    /// Sets [`jump_height`](Self::jump_height).
    pub fn with_jump_height(self, jump_height: f32) -> Self {
        Self {
            jump_height,
            ..self
        }
    }

    /// Sets [`maze`](Self::maze).
    pub fn with_maze(self, maze: Entity) -> Self {
        Self {
            maze: Some(maze),
            ..self
        }
    }

    /// Sets [`starts_at_entrance`](Self::starts_at_entrance).
    pub fn with_starts_at_entrance(self, starts_at_entrance: bool) -> Self {
        Self {
            starts_at_entrance,
            ..self
        }
    }

    /// Sets [`is_rescued`](Self::is_rescued).
    pub fn with_rescue(self, is_rescued: bool) -> Self {
        Self { is_rescued, ..self }
    }

    pub(super) fn speed(&self, sprint: bool) -> f32 {
        if sprint {
            self.sprint_speed
        } else {
            self.walk_speed
        }
    }

    /// The maze that it stands in, or else its own, once that is ready.
    pub(super) fn ready_maze<'a>(
        &self,
        mazes: &'a Mazes,
        at: &Whereabouts,
    ) -> Option<MazeView<'a>> {
        let current = at.maze().and_then(|maze| mazes.get(maze));
        (current.or_else(|| mazes.home(self.maze))).filter(MazeView::is_ready)
    }
}

/// The highest kerb or step that a [`Player`] walks up without jumping, in metres. 0.3 by default.
///
/// It scales with the maze, and is clamped to half the body's height. At 0, the player crosses
/// only bumps that the capsule slides over.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::player::body"]
pub struct StepHeight(pub f32);

impl Default for StepHeight {
    fn default() -> Self {
        Self(0.3)
    }
}

/// The input of a [`Player`]. To use your own controls, write it from an input library or a network, before
/// [`PlayerSystems::Move`](super::PlayerSystems::Move), and leave out `PlayerControls`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
#[type_path = "bevy_maze::player::body"]
pub struct PlayerInput {
    /// Movement to the right (X) and forwards (Y). Its length is clamped to 1.
    pub movement: Vec2,
    /// Radians to turn right and to look up. It is reset to zero once applied.
    pub look: Vec2,
    /// Whether to sprint.
    pub sprint: bool,
    /// Whether to jump, when on the ground.
    pub jump: bool,
    /// Whether to [use](crate::world::UseAtHand) what is within reach: a lever, or a wall that may
    /// hide a secret door. It is reset to false once applied.
    pub use_at_hand: bool,
}

bevy_maze_core::impl_versioned! {
    PlayerInput {
        #[serde(default)] movement: Vec2,
        #[serde(default)] look: Vec2, #[serde(default)] sprint: bool, #[serde(default)] jump: bool;
        since 2: #[serde(default)] use_at_hand: bool = false
    }
}

/// What a player carries from one frame to the next.
#[derive(Component, Default)]
#[allow(dead_code, reason = "without a physics backend, nothing walks")]
pub(super) struct Locomotion {
    /// Radians above the horizon. The heading is the transform's rotation.
    pub(super) pitch: f32,
    /// From the body's middle up to its eyes.
    pub(super) eyes: f32,
    /// How far the eyes trail the body after a step up, so that the view does not jump.
    pub(super) eye_lag: Vec3,
    pub(super) rise_speed: f32,
    /// The normal of what it stands on.
    pub(super) ground: Option<Vec3>,
    pub(super) climb: Option<Climb>,
    /// Whether it has pushed against a ladder ever since it got off, and so does not want it again.
    pub(super) just_climbed: bool,
    /// Whether it has not moved since a save was restored, and so may be part of the way up a ladder.
    pub(super) just_restored: bool,
    /// The last cell that it stood in, to put it back after a fall.
    pub(super) last_cell: Option<Cell>,
    /// Where its middle last was over dry terrain that routes reach, in the maze's space.
    pub(super) last_bank: Option<Vec3>,
}

#[derive(Clone, Copy)]
#[allow(dead_code, reason = "without a physics backend, nothing walks")]
pub(super) struct Climb {
    pub(super) ladder: Ladder,
    /// Which way pushing against the ladder takes it: to the end that it did not start from.
    pub(super) upwards: bool,
}

/// The body's middle above its feet, in the layout's metres. It hovers a little, so that it never
/// scrapes along the ground.
pub(super) fn center_height(layout: &MazeLayout) -> f32 {
    layout.body_height / 2.0 + layout.body_radius / 8.0
}

impl Locomotion {
    /// Stands the body in the middle of a cell.
    pub(super) fn put(&mut self, transform: &mut Transform, maze: &MazeView, cell: Cell) {
        transform.translation = maze.standing_in(cell, None);
        *self = Self {
            last_cell: Some(cell),
            eyes: self.eyes,
            ..default()
        };
    }
}

/// Puts players at the start of a level that they have not begun, before it is first drawn.
pub(super) fn place(
    mut players: Query<(
        Entity,
        &Player,
        &mut Arrival,
        &mut Locomotion,
        &mut Transform,
        &mut Whereabouts,
    )>,
    all: Query<(Entity, &Player)>,
    mazes: Mazes,
) {
    for (entity, player, mut arrival, mut locomotion, mut transform, mut place) in &mut players {
        let Some(maze) = mazes.home(player.maze) else {
            continue;
        };
        let (starts, point) = (player.starts_at_entrance, transform.translation);
        let placing = arrival.check(&maze, starts, point, &mut place);
        let is_restored = placing.is_some() && maze.level.restored;
        match placing {
            Some(Placing::AtEntrance) => {
                let is_earlier = |&(other, it): &(Entity, &Player)| {
                    let home = mazes.home(it.maze).map(|home| home.entity());
                    other.index() < entity.index()
                        && it.starts_at_entrance
                        && home == Some(maze.entity())
                };
                locomotion.put(&mut transform, &maze, maze.level.start_cell());
                maze.put_at_start(&mut transform, None, all.iter().filter(is_earlier).count());
            }
            Some(Placing::LeftAlone) => {
                (locomotion.climb, locomotion.last_cell) = (None, None);
                (locomotion.rise_speed, locomotion.last_bank) = (0.0, None);
            }
            Some(Placing::Resized) => {
                if let Some(cell) = locomotion.last_cell {
                    locomotion.put(&mut transform, &maze, cell);
                }
            }
            None => {}
        }
        locomotion.just_restored |= is_restored;
    }
}

pub(super) fn look(mut players: Query<(&mut PlayerInput, &mut Locomotion, &mut Transform)>) {
    for (mut input, mut locomotion, mut transform) in &mut players {
        let look = std::mem::take(&mut input.look);
        if look.is_finite() && look != Vec2::ZERO {
            transform.rotation = Quat::from_rotation_y(heading(&transform) - look.x);
            locomotion.pitch =
                (locomotion.pitch + look.y).clamp(0.02 - FRAC_PI_2, FRAC_PI_2 - 0.02);
        }
    }
}

pub(super) fn request_use(mut players: Query<(&mut PlayerInput, &mut UseRequest), With<Player>>) {
    for (mut input, mut request) in players.iter_mut().filter(|it| it.0.use_at_hand) {
        (input.use_at_hand, request.is_pending) = (false, true);
    }
}

/// Without this, a player whose controls or autopilot were removed would walk on for ever.
pub(super) fn clear_input<C: Component>(removed: OnRemove<C>, mut inputs: Query<&mut PlayerInput>) {
    if let Ok(mut input) = inputs.get_mut(removed.entity) {
        *input = PlayerInput::default();
    }
}

/// Radians to the left of −Z.
pub(super) fn heading(transform: &Transform) -> f32 {
    transform.rotation.to_euler(EulerRot::YXZ).0
}
