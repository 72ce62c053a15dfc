//! Ladders, for whatever climbs them.

use bevy::prelude::*;

use super::view::MazeView;
use crate::{geometry::Ladder, grid::Direction};

/// A ladder as a body at it needs it, in world space: see [`MazeView::ladder_at`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LadderView {
    /// On the lower floor, under the middle of the hatch.
    pub foot: Vec3,
    /// The middle of the hatch, at the upper walking level.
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
        let ((ladder, leads), to_world) = (self.local_ladder(point)?, self.level.transform);
        Some(LadderView {
            foot: to_world * ladder.foot,
            top: to_world * ladder.top,
            facing: to_world.rotation() * ladder.ahead(),
            leads,
        })
    }

    /// The same ladder in the maze's own space, and the way that it leads.
    pub(crate) fn local_ladder(&self, point: Vec3) -> Option<(Ladder, Direction)> {
        let (grid, layout, point) = (&self.level.grid, self.layout(), self.to_local(point));
        let cell =
            (self.level.plan()).map_or_else(|| layout.cell_at(point), |plan| plan.locate(point));
        (point.is_finite() && grid.contains(cell)).then_some(())?;
        let is_in_hatch = |(ladder, _): &(Ladder, Direction)| {
            let offset = Vec2::from_angle(ladder.turn).rotate((point - ladder.foot).xz());
            offset.abs().max_element() < layout.hatch_size / 2.0
        };
        [Direction::Up, Direction::Down]
            .into_iter()
            .filter_map(|side| Some((grid.ladder_at(layout, cell, side)?, side)))
            .find(is_in_hatch)
    }
}
