use bevy::prelude::*;

/// The progress of a maze's build, for a loading bar. The plugin keeps it on the maze entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::ready"]
pub struct MazeProgress {
    pub(super) fraction: f32,
    pub(super) ready: bool,
}

impl MazeProgress {
    /// The fraction of the needed chunks that are fully built: 0 while generating, 1 when done.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// Whether [`MazeReady`](crate::world::MazeReady) has been triggered, and no new level or
    /// rebuild has been requested since.
    pub fn is_ready(&self) -> bool {
        self.ready
    }
}
