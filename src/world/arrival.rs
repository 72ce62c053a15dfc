//! Places bodies when a level begins: the built-in player, and a game's own.

use bevy::{ecs::change_detection::Tick, prelude::*};

use super::{
    chunks::announce::JustReady,
    explorer::{Explorer, PlayerBody, Whereabouts},
    floors::ShownFloor,
    level::installed::InstalledLevel,
    streaming::chunks_around_body,
    view::{MazeView, Mazes},
};
use crate::{geometry::MazeLayout, grid::Cell};

/// Puts your own body at the entrance of each new level, facing an open side.
///
/// ```
/// # use bevy::prelude::*;
/// use bevy_maze::world::StartsAtEntrance;
///
/// fn spawn_marble(mut commands: Commands) {
///     commands.spawn(StartsAtEntrance::default().with_height(0.25) /* and its rigid body */);
/// }
/// ```
///
/// The body is held there, with its Rapier or Avian velocity cleared, until the floor's collider is
/// active. An observer of [`MazeReady`](super::MazeReady) can override the position. After a
/// restore the body stays where it is, unless it is inside rock or was never positioned. It must
/// have no parent. In a [`Maze2d`](crate::geometry::Maze2d) it keeps its Z and its rotation.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Explorer, Arrival, Waiting)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::arrival"]
pub struct StartsAtEntrance {
    /// The height of the body's origin above the floor, in world metres. The default, `None`, suits
    /// an origin at the centre of a body of the size in the [`MazeLayout`].
    pub height: Option<f32>,
    /// The maze to start in. The default, `None`, is the generator's maze, or else the first.
    #[entities]
    pub maze: Option<Entity>,
}

impl StartsAtEntrance {
    /// Sets [`height`](Self::height).
    pub fn with_height(self, height: f32) -> Self {
        Self {
            height: Some(height),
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
}

/// Records which level a body was last placed in.
#[derive(Component, Default)]
#[require(PlayerBody)]
pub(crate) struct Arrival {
    /// The maze at whose entrance it starts, to count who else does.
    starts_in: Option<Entity>,
    /// The level, layout and scale that it was last placed for.
    placed: Option<(u32, MazeLayout, f32)>,
    /// Whether it was put at the start of a level that is not ready yet.
    arriving: bool,
    /// When its transform was last written, before the observers of `MazeReady` ran.
    written: Tick,
}

/// Why a body needs a place.
pub(crate) enum Placing {
    AtEntrance,
    /// A new level leaves it where it is.
    LeftAlone,
    /// Its level's cells are no longer where they were.
    Resized,
}

impl Arrival {
    /// What has become of the level of a body at `point` since the last call.
    pub(crate) fn check(
        &mut self,
        maze: &MazeView,
        starts_at_entrance: bool,
        point: Vec3,
        place: &mut Mut<Whereabouts>,
    ) -> Option<Placing> {
        // Where it stands is meant for the level that is about to be installed.
        if maze.phase.has_given_level() {
            return None;
        }
        let (level, layout) = (maze.level.version.id, *maze.layout());
        let scale = maze.level.scale().y;
        let last = self.placed.replace((level, layout, scale));
        self.starts_in = starts_at_entrance.then_some(maze.entity());
        let has_place = || {
            // One that was left at the origin may have fallen since.
            let is_unplaced = match maze.level.plane {
                Some(_) => point.xy() == Vec2::ZERO,
                None => point.xz() == Vec2::ZERO && point.y <= 0.0,
            };
            let cell = maze.level.locate(point);
            // Squares have landings outside them, and a tiling has only rock.
            let is_rock =
                (maze.tiled()).map_or(maze.passages().is_solid(cell), |it| !it.contains(cell));
            !(is_unplaced || is_rock)
        };
        let placing = if let Some((_, old, old_scale)) = last.filter(|last| last.0 == level) {
            let is_resized = old.cell_size != layout.cell_size
                || old.floor_height != layout.floor_height
                || old.wall_thickness != layout.wall_thickness
                || old.body_height != layout.body_height
                || (scale - old_scale).abs() > 1e-5 * scale;
            is_resized.then_some(Placing::Resized)
        } else {
            self.arriving = starts_at_entrance
                && !(maze.level.restored && maze.level.arrival.is_none() && has_place());
            match self.arriving {
                true => Some(Placing::AtEntrance),
                false => Some(Placing::LeftAlone),
            }
        };
        let is_back_at_exit = maze
            .level
            .arrival
            .is_some_and(|it| maze.exits().contains(&it));
        if maze.is_ready() && std::mem::take(&mut self.arriving) && !is_back_at_exit {
            // So that it enters the first cell, and the first room.
            place.0 = None;
        }
        placing
    }
}

impl MazeView<'_> {
    /// Where the origin of a body that stands in a cell is: `height` above the floor, or else in
    /// the middle of the layout's body.
    pub(crate) fn standing_in(&self, cell: Cell, height: Option<f32>) -> Vec3 {
        // Clear of a ramp too, which a round foot touches uphill of its middle.
        let middle = self.layout().body_height / 2.0 + 0.375 * self.layout().body_radius;
        let usual = middle * self.level.transform.scale().y;
        let up = self.level.transform.affine().transform_vector3(Vec3::Y);
        self.standing_point(cell)
            + up.normalize_or_zero() * height.filter(|it| it.is_finite()).unwrap_or(usual)
    }

    /// Stands a body at the start, after `earlier` others: the first in the middle of the entrance,
    /// and the rest to either side in turn, as far as the corridor has room.
    pub(crate) fn put_at_start(&self, body: &mut Transform, height: Option<f32>, earlier: usize) {
        let (layout, start) = (self.layout(), self.start());
        let room = layout.corridor() / 2.0 - 1.2 * layout.body_radius;
        let offset = earlier.div_ceil(2) as f32 * 2.2 * layout.body_radius;
        let aside = offset.min(room.max(0.0)) * if earlier % 2 == 1 { 1.0 } else { -1.0 };
        if self.level.plane.is_none() {
            body.rotation = start.rotation;
        }
        self.put_in(self.level.start_cell(), body, height);
        body.translation += start.right() * aside * self.level.scale().y;
    }

    fn put_in(&self, cell: Cell, body: &mut Transform, height: Option<f32>) {
        body.translation = match self.level.plane {
            Some(_) => self.standing_point(cell).with_z(body.translation.z),
            None => self.standing_in(cell, height),
        };
    }
}

/// Keeps a game's own body from falling while its floor is built.
#[derive(Component, Default)]
pub(crate) struct Waiting {
    /// Where it is held, in the maze's own space.
    pose: Option<Transform>,
    last_cell: Option<Cell>,
    /// Where it was spawned, for its first frame.
    spawned: Option<Transform>,
}

impl Waiting {
    #[allow(dead_code, reason = "only the physics features use it")]
    pub(crate) fn is_waiting(&self) -> bool {
        self.pose.is_some()
    }
}

/// An engine may step a new body before the level that was restored with it is installed. That takes
/// it below the floor that is to come, or pushes it out of a wall that is about to go.
pub(super) fn record_spawns(mut bodies: Query<(&Transform, &mut Waiting), Added<Waiting>>) {
    for (transform, mut waiting) in &mut bodies {
        if waiting.pose.is_none() {
            waiting.spawned.get_or_insert(*transform);
        }
    }
}

pub(super) fn place_own_bodies(
    mut bodies: Query<(
        Entity,
        &StartsAtEntrance,
        &mut Arrival,
        &mut Waiting,
        &mut Transform,
        &mut Whereabouts,
    )>,
    all: Query<(Entity, &StartsAtEntrance)>,
    players: Query<&Arrival, Without<StartsAtEntrance>>,
    mut floors: Query<&mut ShownFloor>,
    mazes: Mazes,
) {
    for (entity, start, mut arrival, mut waiting, mut transform, mut place) in &mut bodies {
        let spawned = waiting.spawned.take();
        let Some(maze) = mazes.home(start.maze) else {
            waiting.pose = None;
            continue;
        };
        if let Some(spawned) = spawned {
            *transform = spawned;
        }
        let home = Some(maze.entity());
        if place.maze() == home {
            waiting.last_cell = place.cell();
        }
        let placing = arrival.check(&maze, true, transform.translation, &mut place);
        if let Some(Placing::AtEntrance | Placing::LeftAlone) = placing {
            waiting.last_cell = None;
        }
        let is_earlier = |&(other, it): &(Entity, &StartsAtEntrance)| {
            other.index() < entity.index() && mazes.home(it.maze).map(|it| it.entity()) == home
        };
        let is_solid = |own: Vec3| {
            let flat = |_| maze.level.to_local(maze.level.transform * own);
            let cell = maze.layout().cell_at(maze.level.plane.map_or(own, flat));
            chunks_around_body(&maze.level.grid, cell).all(|id| maze.chunks.is_solid(id))
        };
        match (placing, waiting.last_cell, waiting.pose) {
            (Some(Placing::Resized), Some(cell), _) => {
                maze.put_in(cell, &mut transform, start.height);
            }
            (Some(Placing::AtEntrance), ..) | (Some(Placing::Resized), None, Some(_)) => {
                let players = players.iter().filter(|it| it.starts_in == home).count();
                let earlier = players + all.iter().filter(is_earlier).count();
                maze.put_at_start(&mut transform, start.height, earlier);
                if let Ok(mut shown) = floors.get_mut(maze.entity()) {
                    shown.set_if_neq(ShownFloor(maze.level.start_cell().floor));
                }
            }
            (Some(Placing::LeftAlone), ..) => {}
            (None, _, Some(pose)) if !(maze.is_ready() && is_solid(pose.translation)) => {
                transform.translation = maze.level.transform * pose.translation;
                transform.rotation = pose.rotation;
                continue;
            }
            _ => {
                waiting.pose = None;
                continue;
            }
        }
        // At a scale of 0 no place can be told, and it is placed again once there is one.
        let local = Some(maze.to_local(transform.translation)).filter(|it| it.is_finite());
        waiting.pose = Some(transform.with_translation(local.unwrap_or_default()));
    }
}

pub(super) fn record_writes(bodies: Query<(&mut Arrival, Ref<Transform>)>) {
    for (mut arrival, transform) in bodies.into_iter().filter(|it| it.0.arriving) {
        arrival.written = transform.last_changed();
    }
}

/// A body that a restored level put at its entrance, and an observer of `MazeReady` then put back,
/// never arrived there: it enters no cell, and in 2D it is on the floor that was saved.
pub(super) fn cancel_arrivals(
    mut bodies: Query<(&mut Arrival, Ref<Transform>)>,
    mazes: Query<(Entity, &JustReady, &InstalledLevel, Option<&mut ShownFloor>)>,
) {
    for (maze, _, level, mut shown) in mazes.into_iter().filter(|it| it.1.restored) {
        for (mut arrival, transform) in &mut bodies {
            let is_moved = transform.last_changed() != arrival.written;
            if arrival.arriving && arrival.starts_in == Some(maze) && is_moved {
                arrival.arriving = false;
                if let (Some(shown), Some(floor)) = (&mut shown, level.saved_floor)
                    && shown.0 == level.grid.entrance().floor
                {
                    shown.0 = floor;
                }
            }
        }
    }
}
