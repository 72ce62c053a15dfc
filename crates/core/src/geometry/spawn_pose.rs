//! A spawn point's pose in metres.

use bevy_math::Vec3;
use bevy_transform::components::Transform;

use super::MazeLayout;
use crate::{
    dungeon::{SpawnPoint, SpawnPose},
    grid::Direction,
};

impl MazeLayout {
    /// The transform of a spawn point's entity, in the maze entity's local space.
    ///
    /// It is at floor level, and its forward, −Z, is the direction that it faces. A point on a wall
    /// or in a corner lies on the wall's face, so an object placed there should extend along −Z.
    ///
    /// ```
    /// use bevy_math::Vec3;
    /// use bevy_maze_core::prelude::*;
    ///
    /// let maze = MazeConfig::new(9, 9).generate()?;
    /// for point in SpawnRules::from(SpawnRule::new("torch", 5).on_walls()).place(&maze, None)? {
    ///     let flame = MazeLayout::default().spawn_transform(&point) * Vec3::new(0.0, 2.0, -0.2);
    ///     println!("a flame at {flame}");
    /// }
    /// # Ok::<(), MazeError>(())
    /// ```
    pub fn spawn_transform(&self, point: &SpawnPoint) -> Transform {
        let against = |walls: Vec3| (walls * self.corridor() / 2.0, -walls);
        let (offset, ahead) = match point.pose {
            None => {
                let north = Direction::HORIZONTAL[usize::from(point.turns % 4)];
                (Vec3::ZERO, north.to_vec3())
            }
            Some(SpawnPose::Wall(side)) => against(side.to_vec3()),
            Some(SpawnPose::Corner(a, b)) => against(a.to_vec3() + b.to_vec3()),
            Some(SpawnPose::Center {
                east,
                south,
                facing,
            }) => {
                let halves = Vec3::new(east.into(), 0.0, south.into());
                (halves * self.cell_size / 2.0, facing.to_vec3())
            }
        };
        Transform::from_translation(self.cell_center(point.cell) + offset)
            .looking_to(ahead, Vec3::Y)
    }
}
