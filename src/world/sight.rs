//! Line of sight, raycasts, field of view and the floor under a point, in world space.

use bevy::prelude::*;

use super::view::MazeView;
use crate::{
    dungeon::FloorSample,
    grid::Cell,
    sight::{RayHit, Sight},
};

impl MazeView<'_> {
    /// Tests the line of sight between two points. Walls, floors, stairs, terrain, closed doors, props and
    /// obstacles block it:
    /// see [`Sight`].
    ///
    /// It needs no physics engine, and also works where the maze has not been spawned.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_maze::prelude::*;
    /// fn spots(maze: MazeView, guard: &Transform, thief: Vec3) -> bool {
    ///     let ahead = guard.forward().angle_between(thief - guard.translation) < 0.8;
    ///     ahead && maze.sees(guard.translation, thief)
    /// }
    /// ```
    #[inline]
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.look(Vec3::ONE, |sight| {
            sight.sees(self.level.eye_at(from), self.level.eye_at(to))
        })
    }

    /// Raycasts against walls, floors, roofs, stairs, terrain, closed doors, props and obstacles, up to `range` metres.
    ///
    /// In 2D, a ray along Z hits only what it starts inside.
    pub fn cast_ray(&self, ray: Ray3d, range: f32) -> Option<RayHit> {
        let along = self.level.vector_to_local(*ray.direction);
        let mut hit = self.look(Vec3::ONE, |sight| {
            sight.cast(self.level.eye_at(ray.origin), along, range)
        })?;
        let normal = (self.level.plane).map_or(*hit.normal, |plane| plane.flatten(*hit.normal));
        hit.point = ray.get_point(hit.distance);
        hit.normal =
            Dir3::new(self.level.inverse.matrix3.transpose() * normal).unwrap_or(-ray.direction);
        Some(hit)
    }

    /// The field of view: every cell that is at least partly visible from `eye`, within `range`
    /// metres and a horizontal `angle` in radians centred on `forward`. See
    /// [`Sight::cells_in_view`].
    pub fn cells_in_view(&self, eye: Vec3, forward: Vec3, angle: f32, range: f32) -> Vec<Cell> {
        let forward = self.level.vector_to_local(forward);
        let mut cells = self.look(self.level.scale(), |sight| {
            sight.cells_in_view(self.level.eye_at(eye), forward, angle, range)
        });
        cells.retain(|cell| self.level.shows(cell.floor));
        cells
    }

    /// The floor under a point: its height, what kind it is, and the level of any water. It follows
    /// terrain and stairs, and ignores props. `None` outside the maze and in its solid cells.
    ///
    /// Heights are the Y of world space, in an upright maze. In 2D they are metres above the ground floor.
    pub fn floor_at(&self, point: Vec3) -> Option<FloorSample> {
        let level = self.level;
        let cell = self
            .cell_at(point)
            .filter(|&it| level.grid.is_walkable(it))?;
        let storey = level
            .to_local(point)
            .with_y(cell.floor as f32 * level.layout.floor_height);
        let mut floor = match (
            level.flight_at(storey, cell.floor),
            level.obstacles.terrain(),
        ) {
            (Some((flight, climbed)), _) => {
                FloorSample::dry((flight.foot.floor as f32 + climbed) * level.layout.floor_height)
            }
            (_, Some(terrain)) => terrain.floor_at(storey),
            _ => FloorSample::dry(storey.y),
        };
        let in_world = |y: f32| {
            level
                .plane
                .map_or_else(|| level.to_world(storey.with_y(y)).y, |_| y)
        };
        (floor.height, floor.water_level) =
            (in_world(floor.height), floor.water_level.map(in_world));
        Some(floor)
    }

    /// Asks a question of the level as it stands, in the maze entity's own space.
    #[inline]
    pub(crate) fn look<T>(&self, scale: Vec3, ask: impl FnOnce(&Sight) -> T) -> T {
        let state = self.state();
        let is_open = |door| state.is_open(door);
        let (level, layout) = (self.level, self.layout());
        // In 2D an eye is under the ceiling, to see over stairs, but not over a bookcase.
        let drop = level
            .plane
            .map_or(0.0, |_| 0.99 * layout.headroom() - 0.9 * layout.body_height);
        ask(&level
            .sight(&is_open)
            .with_scale(scale)
            .with_obstacles(&level.obstacles, drop))
    }
}
