//! Moves a player by one frame, on any backend.

use bevy::{
    ecs::system::{StaticSystemParam, SystemParamItem},
    prelude::*,
};

use super::{
    Player, PlayerInput, PlayerSystems, StepHeight,
    body::{self, Locomotion, center_height, heading},
    climb,
    schedule::LONGEST_FRAME,
};
use crate::{
    dungeon::FloorKind,
    physics::{Body, InUse, Mover},
    world::{
        ChunkMap, Immersion, MazeView, Mazes, Whereabouts, chunks_around_body, restore_is_due,
    },
};

/// In metres a second squared: brisker than the Earth's, as in most games.
const GRAVITY: f32 = 18.0;

/// The least upward part of a normal that can be stood on: about 45°.
const MIN_GROUND_NORMAL_Y: f32 = 0.7;

/// How far below the ground floor a body has left the world, in metres.
const FALL_LIMIT: f32 = 50.0;

/// The share of its speed that a body keeps in water.
const WADING: f32 = 0.6;

/// How fast the camera catches up after a step: the decay rate of the distance, per second.
const EYE_SMOOTHING: f32 = 14.0;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Walking;

pub(super) fn register<B: Mover>(app: &mut App) {
    B::keep_moves(app);
    let system = walk::<B>
        .run_if(resource_exists::<InUse<B>>)
        .run_if(any_with_component::<Player>.and_then(not(restore_is_due)))
        .after(body::look);
    // Only one backend's runs.
    app.add_systems(
        Update,
        system
            .in_set(PlayerSystems::Move)
            .in_set(Walking)
            .ambiguous_with(Walking),
    );
}

type Walker<'a> = (
    Entity,
    (&'a Player, &'a StepHeight),
    &'a PlayerInput,
    (&'a Whereabouts, &'a Immersion),
    &'a mut Locomotion,
    &'a mut Transform,
    Option<&'a Body>,
);

fn walk<B: Mover>(
    mut commands: Commands,
    queries: StaticSystemParam<B::Surroundings>,
    mut players: Query<Walker>,
    mazes: Mazes,
    chunks: Query<&ChunkMap>,
    time: Res<Time>,
) {
    let seconds = time.delta_secs().min(LONGEST_FRAME);
    for (
        entity,
        (player, step),
        input,
        (place, immersion),
        mut locomotion,
        mut transform,
        fitted,
    ) in &mut players
    {
        let Some(maze) = player.ready_maze(&mazes, place) else {
            continue;
        };
        let (layout, scale) = (maze.layout(), maze.level.transform.scale().y);
        let body = Body {
            entity,
            radius: layout.body_radius * scale,
            height: layout.body_height * scale,
        };
        locomotion.eyes = 0.42 * body.height;
        if fitted.is_none_or(|fitted| {
            (fitted.radius - body.radius).abs() + (fitted.height - body.height).abs() > 1e-4
        }) {
            let maze = maze.entity();
            commands.entity(entity).try_insert(body).queue_silenced(
                move |entity: EntityWorldMut| B::insert_collider(entity, body, maze),
            );
            continue;
        }
        let local = maze.level.to_local(transform.translation);
        if local.y < -FALL_LIMIT || !local.is_finite() {
            let cell = locomotion
                .last_cell
                .filter(|&cell| maze.level.grid.contains(cell));
            locomotion.put(
                &mut transform,
                &maze,
                cell.unwrap_or(maze.level.grid.entrance()),
            );
            continue;
        }
        let immersion = immersion
            .0
            .filter(|it| it.0 == maze.entity())
            .map(|it| it.1);
        if player.is_rescued && rescue(&mut locomotion, &mut transform, &maze, immersion) {
            continue;
        }
        let holds = |chunks: &ChunkMap| {
            chunks_around_body(
                &maze.level.grid,
                layout.cell_at(maze.level.obstacles.in_storey(local)),
            )
            .all(|id| chunks.is_solid(id))
        };
        if seconds == 0.0 || !chunks.get(maze.entity()).is_ok_and(holds) {
            continue;
        }
        locomotion.eye_lag *= (-EYE_SMOOTHING * seconds).exp();
        let movement = Some(input.movement).filter(|it| it.is_finite());
        let stick = movement.map_or(Vec2::ZERO, |it| it.clamp_length_max(1.0));
        let wish = Quat::from_rotation_y(heading(&transform)) * Vec3::new(stick.x, 0.0, -stick.y);
        let sweeper = Sweeper::<B> {
            queries: &queries,
            body,
            maze: &maze,
            scale,
        };
        let drag = if immersion.is_some_and(|it| it != FloorKind::Pit) {
            WADING
        } else {
            1.0
        };
        let (from, speed) = (transform.translation, drag * player.speed(input.sprint));
        let on_ladder = climb::step(&mut locomotion, &maze, from, wish, speed * seconds);
        let to = if let Some(motion) = on_ladder {
            B::slide(&queries, body, from, motion)
        } else {
            // Under open sky, a way from prop to prop would lead over the walls.
            let may_jump = || {
                let feet = local - Vec3::Y * center_height(layout);
                layout.roof
                    || layout.cell_at(maze.level.obstacles.in_storey(feet)).floor
                        < maze.level.top_floor()
                    || !maze.level.interior().is_on_prop(feet)
            };
            if input.jump && may_jump() && locomotion.ground.take().is_some() {
                locomotion.rise_speed = (2.0 * GRAVITY * player.jump_height.max(0.0)).sqrt();
            }
            let motion = wish * speed * scale * seconds;
            let mut moved = sweeper.across(&locomotion, from, motion);
            if let Some(ground) = locomotion.ground
                && let Some(stepped) = sweeper.step_up(ground, from + motion, moved, *step)
            {
                // A step may take it more than a stride. The eyes stay on its own track, which is clear.
                let stride = (stepped - from)
                    .with_y(0.0)
                    .clamp_length_max(motion.length());
                locomotion.eye_lag += (from + stride).with_y(moved.y) - stepped;
                moved = stepped;
            }
            sweeper.settle(&mut locomotion, moved, (moved - from).length(), seconds)
        };
        if locomotion.ground.is_some() && place.maze() == Some(maze.entity()) {
            locomotion.last_cell = place.cell();
        }
        if to != from {
            transform.translation = to;
        }
    }
}

/// Puts a body back on the bank once it has sunk into a pit or deep water, and says whether it did.
fn rescue(
    locomotion: &mut Locomotion,
    transform: &mut Transform,
    maze: &MazeView,
    immersion: Option<FloorKind>,
) -> bool {
    let Some(terrain) = maze.level.obstacles.terrain() else {
        return false;
    };
    let (middle, is_standing) = (
        maze.level.to_local(transform.translation),
        locomotion.ground.is_some(),
    );
    let (floor, height) = (terrain.floor_at(middle), center_height(maze.layout()));
    let has_sunk = is_standing || middle.y < floor.water_level.unwrap_or(-height);
    if has_sunk && !floor.kind.is_walkable() && immersion == Some(floor.kind) {
        let bank = locomotion.last_bank;
        let cell = locomotion.last_cell.or(maze.cell_at(transform.translation));
        locomotion.put(transform, maze, cell.unwrap_or(maze.level.grid.entrance()));
        transform.translation = bank.map_or(transform.translation, |it| maze.level.to_world(it));
        return true;
    }
    let is_on_floor = is_standing
        && floor.kind == FloorKind::Dry
        && (middle.y - height - floor.height).abs() < 0.25;
    if is_on_floor && maze.level.interior().is_reachable(middle) {
        locomotion.last_bank = Some(middle);
    }
    false
}

/// One body's view of the physics world.
struct Sweeper<'a, 'w, 's, B: Mover> {
    queries: &'a SystemParamItem<'w, 's, B::Surroundings>,
    body: Body,
    maze: &'a MazeView<'a>,
    scale: f32,
}

impl<B: Mover> Sweeper<'_, '_, '_, B> {
    /// Moves along the ground, at the same level speed on a ramp as off it.
    fn across(&self, locomotion: &Locomotion, from: Vec3, motion: Vec3) -> Vec3 {
        let climb = locomotion
            .ground
            .map_or(0.0, |normal| -motion.dot(normal) / normal.y);
        // Downhill the ground is found afterwards, so that the foot of a ramp is not run into.
        let motion = motion.with_y(climb.max(0.0));
        let progress = |to: Vec3| (to - from).dot(motion) / motion.length_squared();
        let to = B::slide(self.queries, self.body, from, motion);
        if motion == Vec3::ZERO || progress(to) > 0.2 {
            return to;
        }
        // A shape cast along an exact axis now and then hits nothing real, and from the same place it
        // would on every frame. A second try, a little askew, tells that from a wall.
        let askew = Quat::from_rotation_y(0.02) * motion + Vec3::Y * self.body.skin() / 8.0;
        let again = B::slide(self.queries, self.body, from, askew);
        if progress(again) > 0.8 { again } else { to }
    }

    /// Where a body that was `stopped` short of its `goal` stands on the obstacle, if that is a step.
    fn step_up(&self, ground: Vec3, goal: Vec3, stopped: Vec3, step: StepHeight) -> Option<Vec3> {
        let Self { queries, body, .. } = *self;
        let (ahead, left) = Dir3::new_and_length((goal - stopped).with_y(0.0)).ok()?;
        let most = (step.0.max(0.0) * self.scale).min(body.height / 2.0);
        if left < body.skin() / 20.0 || most == 0.0 {
            return None;
        }
        // On the edge of the last step, the feet are lower than what they stand on.
        let base = self.contact_height(stopped, ground);
        let lift = base + most - self.contact_height(stopped, Vec3::Y);
        let raised = B::slide(queries, body, stopped, Vec3::Y * lift);
        // A rounded foot stands on an edge only when well over it, which may be more than a stride on.
        let long = [0.0, 0.25, 0.5, 0.6].map(|least| left.max(least * body.radius));
        // A long stride may end against the next step.
        for length in long.into_iter().chain([left.min(body.radius)]) {
            let over = B::slide(queries, body, raised, ahead * length);
            // A post or a prop beside the step may turn it aside.
            if (over - raised).dot(*ahead) < 0.5 * length {
                return None;
            }
            if let Some((drop, normal)) = self.ground(over, lift) {
                let stepped = over - Vec3::Y * drop;
                let rise = self.contact_height(stepped, normal) - base;
                // Sliding may have taken it most of the way up the edge already.
                let has_slid_up = rise > -body.skin() && stopped.y > goal.y + body.radius / 4.0;
                if rise > body.skin() || has_slid_up {
                    return (rise <= most + body.skin()).then_some(stepped);
                }
            }
        }
        None
    }

    /// The height at which a standing body touches ground that has this normal.
    fn contact_height(&self, middle: Vec3, normal: Vec3) -> f32 {
        let (clear, ball) = self.foot_radii();
        middle.y - self.body.half_segment() - (clear - ball) / normal.y - ball * normal.y
    }

    /// How far the middle of the rounded foot keeps from the ground, and the radius of the ball that
    /// finds that. The ball is narrower than the body, so that it meets no wall that the body leans on.
    fn foot_radii(&self) -> (f32, f32) {
        let clear = center_height(self.maze.layout()) * self.scale - self.body.half_segment();
        (clear, 0.9 * self.body.radius)
    }

    /// Keeps a standing body on the ground, and lets any other rise and fall.
    fn settle(&self, locomotion: &mut Locomotion, from: Vec3, stride: f32, seconds: f32) -> Vec3 {
        let fall = (GRAVITY * seconds / 2.0 - locomotion.rise_speed) * seconds * self.scale;
        let reach = (locomotion.ground.take()).map_or(fall, |_| self.body.radius + stride);
        // A hatch holds a body over it, as the top of its ladder would.
        let on_hatch = climb::hatch_level(self.maze, from).map(|height| (from.y - height, Vec3::Y));
        if reach >= 0.0
            && let Some((drop, normal)) = on_hatch.or_else(|| self.ground(from, reach))
            && drop <= reach
        {
            (locomotion.ground, locomotion.rise_speed) = (Some(normal), 0.0);
            // Less than this is the casts' own noise.
            let drop = if drop.abs() < 1e-4 { 0.0 } else { drop };
            return from - Vec3::Y * drop;
        }
        let to = B::slide(self.queries, self.body, from, Vec3::NEG_Y * fall);
        // Pushed against a step, it slides up the edge and back in each frame. It is standing, and may step up.
        let landed = (fall > 0.0).then(|| self.ground(to, 0.0)).flatten();
        if let Some((drop, normal)) = landed.filter(|it| it.0 <= 0.0) {
            (locomotion.ground, locomotion.rise_speed) = (Some(normal), 0.0);
            return to - Vec3::Y * drop;
        }
        // Wedged in a gutter, between edges too steep to stand on, it may step out too.
        if (to.y - from.y).abs() < fall / 20.0 {
            (locomotion.ground, locomotion.rise_speed) = (Some(Vec3::Y), 0.0);
            return to;
        }
        let stopped = (to.y - from.y).abs() < fall.abs() / 2.0;
        locomotion.rise_speed =
            if stopped { 0.0 } else { locomotion.rise_speed } - GRAVITY * seconds;
        to
    }

    /// How far the body must drop to stand, and on what. Negative if it has sunk.
    fn ground(&self, middle: Vec3, reach: f32) -> Option<(f32, Vec3)> {
        let Self { queries, body, .. } = *self;
        let foot = middle - Vec3::Y * body.half_segment();
        let (clear, ball) = self.foot_radii();
        let cast = |radius, most| B::cast_down(queries, body, foot, radius, most);
        let (distance, normal) = cast(Some(ball), reach + body.radius)?;
        if normal.y < MIN_GROUND_NORMAL_Y {
            return None;
        }
        // A shape cast against a large box is off by up to a centimetre, and a ray is exact.
        if let Some((exact, plane)) = cast(None, reach + 3.0 * body.radius)
            && plane.dot(normal) > 0.99
            && (exact - ball / plane.y - distance).abs() < body.skin()
        {
            return Some((exact - clear / plane.y, plane));
        }
        Some((distance - (clear - ball) / normal.y, normal))
    }
}
