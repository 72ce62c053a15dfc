use std::{
    collections::VecDeque,
    f32::consts::{PI, TAU},
};

use bevy::prelude::*;

use super::{
    Player, PlayerInput,
    body::{Locomotion, center_height, heading},
    plan::Plan,
    schedule::LONGEST_FRAME,
};
use crate::{
    grid::{Cell, Direction},
    world::{Keyring, LevelVersion, MazeView, Mazes, Whereabouts},
};

/// Seconds without getting nearer that count as a stall.
const STALL_SECONDS: f32 = 1.5;

/// Seconds for which it follows a way that it had to wait for, though the level has changed since.
/// Otherwise it would take one step for each search in a large level that changes all the time.
const GRACE: f32 = 0.5;

/// How fast the view turns towards the path: the decay rate of the angle, per second.
const TURN_RATE: f32 = 7.0;

/// Walks a [`Player`] to a goal by pathfinding and writing its input. Remove it to give control back.
///
/// It takes ladders, stairs and shortcuts, fetches keys, pulls levers, walks round props, and plans a
/// new route when walls, doors, obstacles or levels change. In a large level it waits while the search runs in a task.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::player"]
#[require(Player)]
pub struct Autopilot {
    goal: Option<Cell>,
    sprint: bool,
    status: AutopilotStatus,
    stalls: u32,
    /// The way ahead, in the maze's own space.
    #[reflect(ignore)]
    waypoints: VecDeque<Vec3>,
    /// What it was planned for.
    #[reflect(ignore)]
    planned: Option<LevelVersion>,
    /// The search that it waits for.
    #[reflect(ignore)]
    plan: Option<Plan>,
    /// What is left of [`GRACE`].
    #[reflect(ignore)]
    grace: f32,
    /// The cell of the lever that it has just tried.
    #[reflect(ignore)]
    tried: Option<Cell>,
    /// Where its feet were a frame ago, to notice a teleport.
    #[reflect(ignore)]
    last: Vec3,
    /// The nearest that it has been to the next waypoint, and the seconds since.
    #[reflect(ignore)]
    best: Option<(f32, f32)>,
}

/// What an [`Autopilot`] is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[non_exhaustive]
#[type_path = "bevy_maze::player"]
pub enum AutopilotStatus {
    /// It is walking, or waiting for the maze or for a search.
    #[default]
    Walking,
    /// It has reached the centre of the goal cell.
    Arrived,
    /// There is no route to the goal. It searches again when the maze changes or a door is released.
    NoRoute,
}

impl Autopilot {
    /// Walks to the nearest exit, level after level. This is the default.
    pub fn to_exit() -> Self {
        Self::default()
    }

    /// Walks to a cell, through any doors that it can open with the keys it already holds.
    pub fn to_cell(cell: Cell) -> Self {
        Self {
            goal: Some(cell),
            ..default()
        }
    }

    /// Sets whether the player sprints.
    pub fn with_sprint(self, sprint: bool) -> Self {
        Self { sprint, ..self }
    }

    /// Whether it is walking, has arrived or has no route.
    pub fn status(&self) -> AutopilotStatus {
        self.status
    }

    /// How many times it has been stuck for 1.5 seconds and planned a new route.
    pub fn stalls(&self) -> u32 {
        self.stalls
    }

    /// Keeps its way up to date with the level. False while it waits for a search.
    fn find_way(
        &mut self,
        maze: &MazeView,
        feet: Vec3,
        keyring: Option<Keyring>,
        is_climbing: bool,
    ) -> bool {
        let version = maze.level.version;
        let may_be_stale = self.plan.is_some() || self.grace > 0.0;
        let will_do = |it: LevelVersion| it == version || it.id == version.id && may_be_stale;
        if !self.planned.is_some_and(will_do) {
            (self.planned, self.plan, self.grace) = (None, None, 0.0);
            self.status = AutopilotStatus::Walking;
            self.waypoints.clear();
            // A ladder is climbed to its end first, since routes start from a floor.
            if is_climbing {
                return true;
            }
            let from = maze
                .level
                .interior()
                .start_cell(first_cell(maze, feet), feet);
            self.plan = Some(Plan::start(maze, (from, feet), self.goal, keyring));
            self.planned = Some(version);
        }
        if let Some(plan) = self.plan.take_if(|plan| plan.is_done()) {
            self.follow(plan.into_waypoints(), maze, feet);
        } else if self.plan.is_some() {
            self.grace = GRACE;
        }
        self.plan.is_none()
    }

    fn follow(&mut self, waypoints: Option<Vec<Vec3>>, maze: &MazeView, feet: Vec3) {
        if waypoints.is_none() {
            self.status = AutopilotStatus::NoRoute;
        }
        self.waypoints = waypoints
            .or_else(|| out_of_the_doorway(maze, feet))
            .unwrap_or_default()
            .into();
        // Already under way between the first two: going back would undo progress at every edit.
        if let (Some(first), Some(second)) = (self.waypoints.front(), self.waypoints.get(1))
            && Segment2d::new(first.xz(), second.xz())
                .closest_point(feet.xz())
                .distance(feet.xz())
                < near(maze)
        {
            self.waypoints.pop_front();
        }
        self.best = None;
    }

    /// Whether it has just come to a lever that nobody has pulled.
    fn comes_to_lever(&mut self, maze: &MazeView, place: &Whereabouts) -> bool {
        let has_lever = |&cell: &Cell| {
            (maze.dungeon())
                .is_some_and(|dungeon| maze.state().lever_to_pull(dungeon, cell).is_some())
        };
        let here = place.cell().filter(has_lever);
        std::mem::replace(&mut self.tried, here) != here && here.is_some()
    }

    /// The horizontal vector to the next waypoint, in the maze's own space.
    fn course(&mut self, maze: &MazeView, locomotion: &Locomotion, feet: Vec3) -> Vec3 {
        while let Some(&next) = self.waypoints.front() {
            let (ahead, after) = (next - feet, self.waypoints.get(1));
            let at_ladder = after.is_some_and(|after| after.xz() == next.xz());
            let radius = near(maze) / if after.is_some() { 1.0 } else { 4.0 };
            let level = ahead.y.abs() < maze.layout().floor_height / 2.0;
            match locomotion.climb {
                Some(_) if at_ladder => {}
                Some(climb) => return climb.ladder.ahead(),
                None if ahead.xz().length() > radius => return ahead.with_y(0.0),
                None if level => {}
                // Under or over its next point: let go of the last ladder, and take hold of this.
                None if locomotion.just_climbed => return Vec3::ZERO,
                None => {
                    let (layout, foot) = (maze.layout(), next.min(feet));
                    let cell = layout.locate(maze.passages(), foot);
                    return layout.ladder_in(maze.passages(), cell).ahead();
                }
            }
            self.waypoints.pop_front();
            self.best = None;
        }
        if self.status == AutopilotStatus::Walking && self.planned.is_some() {
            self.status = AutopilotStatus::Arrived;
        }
        locomotion
            .climb
            .map_or(Vec3::ZERO, |climb| climb.ladder.ahead())
    }

    fn watch_progress(&mut self, feet: Vec3, seconds: f32) {
        let Some(distance) = self.waypoints.front().map(|next| next.distance(feet)) else {
            return;
        };
        let (best, waited) = self.best.get_or_insert((distance, 0.0));
        *waited += seconds;
        if distance < *best - 0.01 {
            (*best, *waited) = (distance, 0.0);
        } else if *waited > STALL_SECONDS {
            self.stalls += 1;
            self.planned = None;
        }
    }
}

/// The cell that a way from `feet` starts in. From a landing, that is back in through the gap.
fn first_cell(maze: &MazeView, feet: Vec3) -> Cell {
    let (grid, layout) = (maze.passages(), maze.layout());
    let here = (maze.level.grid).locate(layout, feet + Vec3::Y * center_height(layout));
    if maze.level.grid.contains(here) {
        return here;
    }
    (Direction::HORIZONTAL.into_iter())
        .find(|&side| grid.is_open(here.neighbor(side), side.opposite()))
        .map_or(here, |side| here.neighbor(side))
}

/// The way to the middle of its cell, if a held door there waits to shut.
fn out_of_the_doorway(maze: &MazeView, feet: Vec3) -> Option<Vec<Vec3>> {
    let (dungeon, state, cell) = (maze.dungeon()?, maze.state(), first_cell(maze, feet));
    (Direction::HORIZONTAL.into_iter())
        .filter_map(|side| dungeon.door_at(cell, side))
        .any(|door| state.is_held(door.id) && state.is_open(door.id))
        .then(|| vec![maze.layout().standing_point(maze.passages(), cell)])
}

/// How near a waypoint counts as there: close enough that the corner cut crosses no hatch.
fn near(maze: &MazeView) -> f32 {
    let layout = maze.layout();
    0.8 * (layout.corridor() / 2.0 - layout.hatch_size).clamp(0.05, layout.body_radius.max(0.05))
}

type Pilot<'a> = (
    &'a mut Autopilot,
    &'a mut PlayerInput,
    &'a Player,
    &'a Locomotion,
    &'a Transform,
    &'a Whereabouts,
    Option<&'a Keyring>,
);

pub(super) fn steer(mut pilots: Query<Pilot>, mazes: Mazes, time: Res<Time>) {
    let seconds = time.delta_secs().min(LONGEST_FRAME);
    for (mut pilot, mut input, player, locomotion, transform, place, keyring) in &mut pilots {
        *input = PlayerInput::default();
        let maze = player.ready_maze(&mazes, place);
        let Some(maze) = maze.filter(|_| seconds > 0.0) else {
            continue;
        };
        let feet =
            maze.level.to_local(transform.translation) - Vec3::Y * center_height(maze.layout());
        let stride = player.speed(pilot.sprint) * seconds;
        let teleported = std::mem::replace(&mut pilot.last, feet).distance(feet)
            > 1.0 + player.sprint_speed * LONGEST_FRAME;
        pilot.planned.take_if(|_| teleported);
        pilot.grace = (pilot.grace - seconds).max(0.0);
        let is_climbing = locomotion.climb.is_some();
        // It stands still to pull, so that a long stride cannot carry it past the lever's cell.
        input.use_at_hand = !is_climbing && pilot.comes_to_lever(&maze, place);
        if input.use_at_hand || !pilot.find_way(&maze, feet, keyring.copied(), is_climbing) {
            continue;
        }
        let course = pilot.course(&maze, locomotion, feet);
        pilot.watch_progress(feet, seconds);
        let rotation = maze.level.transform.rotation();
        // It looks a little further on than it walks, as a person does.
        let further = pilot
            .waypoints
            .get(1)
            .filter(|_| locomotion.climb.is_none() && course.length() < 1.0);
        let view = rotation * further.map_or(course, |further| (*further - feet).with_y(0.0));
        let ease = 1.0 - (-TURN_RATE * seconds).exp();
        if view.length() > 0.05 {
            let angle = heading(transform) - (-view.x).atan2(-view.z);
            input.look.x = ((angle + PI).rem_euclid(TAU) - PI) * ease;
        }
        let tilt = locomotion
            .climb
            .map_or(0.0, |climb| if climb.upwards { 0.4 } else { -0.6 });
        input.look.y = (tilt - locomotion.pitch) * ease;
        let own = Quat::from_rotation_y(input.look.x - heading(transform)) * rotation * course;
        input.movement = (Vec2::new(own.x, -own.z) / stride).clamp_length_max(1.0);
        input.sprint = pilot.sprint;
    }
}
