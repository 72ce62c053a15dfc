//! The level that a maze entity has.

use std::borrow::Cow;

use bevy::{math::Affine3A, platform::collections::HashMap, prelude::*};

use super::content::SpawnPoints;
use crate::{
    crowd::{Pursuits, TiledPursuits},
    dungeon::{DoorId, Dungeon},
    geometry::{ChunkId, MazeLayout, Piece, Plane, TiledPlan},
    grid::{MazeSize, Passages},
    level::Grid,
    sight::{Sight, SightIndex},
    world::{chunks::streaming::Streaming, play::state::DungeonState},
};

/// A level that passed its check. The plugin reads only this: the public components beside it are
/// copies, which a game may set to anything, and which are put back from here if that is refused.
#[derive(Component)]
pub(crate) struct InstalledLevel {
    pub(crate) grid: Grid,
    pub(crate) dungeon: Option<Dungeon>,
    /// What the doors and keys show.
    pub(crate) state: DungeonState,
    pub(crate) points: SpawnPoints,
    /// What it is built with.
    pub(crate) layout: MazeLayout,
    /// What was asked for. A `Maze2d` of tiles has thicker walls than this.
    pub(crate) given_layout: MazeLayout,
    /// How it lies, if it is in 2D.
    pub(crate) plane: Option<Plane>,
    pub(crate) shown_floor: i32,
    pub(crate) streaming: Option<Streaming>,
    /// The pieces that the grid does not know of: the ends, rooms, doors, keys and spawn points.
    pub(crate) markers: HashMap<ChunkId, Vec<Piece>>,
    /// Whether it came from a save.
    pub(crate) restored: bool,
    /// In 2D, the floor that it was restored on, if the save had one.
    pub(crate) saved_floor: Option<i32>,
    pub(crate) version: LevelVersion,
    /// Where the maze is this frame. Bevy's own `GlobalTransform` is a frame behind.
    pub(crate) transform: GlobalTransform,
    /// From the world to the maze entity's own space.
    pub(crate) inverse: Affine3A,
    pub(crate) sight: SightIndex,
    pub(crate) pursuits: Pursuits,
    pub(crate) tiled_pursuits: TiledPursuits,
}

/// Tells whether something worked out from a level, a route say, still holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LevelVersion {
    /// No two levels of an app have the same.
    pub(crate) id: u32,
    /// Counts all that can spoil a route or open a new one: rebuilds, edits, keys and doors.
    pub(crate) revision: u32,
}

impl InstalledLevel {
    pub(crate) fn passages(&self) -> &(dyn Passages + Sync) {
        self.grid.passages()
    }

    pub(crate) fn bounds(&self) -> Option<MazeSize> {
        self.passages().bounds()
    }

    /// Its measures, if it is tiled.
    #[inline]
    pub(crate) fn plan(&self) -> Option<TiledPlan<'_>> {
        self.grid.plan(&self.layout)
    }

    /// Its sight in its own space, with these doors open.
    #[inline]
    pub(crate) fn sight<'a>(&'a self, is_open: &'a (dyn Fn(DoorId) -> bool + Sync)) -> Sight<'a> {
        Sight {
            grid: self.passages(),
            maze: self.grid.maze(),
            layout: &self.layout,
            index: Cow::Borrowed(&self.sight),
            dungeon: self.dungeon.as_ref(),
            is_open,
            scale: Vec3::ONE,
        }
    }

    /// On the floor in the middle of the entrance cell, facing a way in, in world space.
    pub(crate) fn start(&self) -> Transform {
        let pose = match (self.plan(), self.grid.entrance()) {
            (Some(plan), cell) => plan.start_pose(cell),
            (None, cell) => self.layout.start_pose(self.passages(), cell),
        };
        let pose = self.plane.map_or(pose, |plane| plane.pose(pose));
        let (_, rotation, translation) = (self.transform * pose).to_scale_rotation_translation();
        // At a scale of 0 no rotation can be told.
        let rotation = Some(rotation).filter(|it| it.is_finite() && it.is_normalized());
        Transform::from_translation(translation).with_rotation(rotation.unwrap_or(pose.rotation))
    }
}

pub(in crate::world) fn follow_transforms(
    mut levels: Query<(Entity, &mut InstalledLevel)>,
    transforms: TransformHelper,
) {
    for (entity, mut level) in &mut levels {
        level.transform = transforms
            .compute_global_transform(entity)
            .unwrap_or_default();
        level.inverse = level.transform.affine().inverse();
    }
}
