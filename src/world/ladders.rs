//! Ladder queries, for character controllers.

use bevy::prelude::*;

use super::view::MazeView;
use crate::grid::Direction;

/// A ladder's position in world space: see [`MazeView::ladder_at`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LadderView {
    /// The point on the lower floor under the centre of the hatch.
    pub foot: Vec3,
    /// The centre of the hatch, at the height of the upper floor.
    pub top: Vec3,
    /// The unit vector from a climber to the rungs.
    pub facing: Vec3,
    /// `Up` from a point below the hatch, and `Down` from one above it.
    pub leads: Direction,
}

impl MazeView<'_> {
    /// The ladder whose hatch is straight above or below a point, on the point's own floor.
    ///
    /// A ladder has no collider: move the body along the line from its foot to its top.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_maze::prelude::*;
    /// fn prompt(mazes: Mazes, body: Single<&Transform, With<Explorer>>) {
    ///     if let Some(ladder) = mazes.main().and_then(|maze| maze.ladder_at(body.translation)) {
    ///         info!("press E to climb {}", ladder.leads);
    ///     }
    /// }
    /// # bevy::ecs::system::assert_is_system(prompt);
    /// ```
    pub fn ladder_at(&self, point: Vec3) -> Option<LadderView> {
        let level = self.level;
        let (ladder, leads) = level.ladder_at(level.to_local(point))?;
        let ahead =
            (level.plane).map_or(ladder.ahead(), |it| it.flatten(ladder.ahead()).normalize());
        Some(LadderView {
            foot: level.to_world(ladder.foot),
            top: level.to_world(ladder.top),
            facing: level.transform.rotation() * ahead,
            leads,
        })
    }
}
