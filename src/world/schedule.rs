//! When the plugin's systems run.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

/// The plugin's system sets. They run in this order, in `Update` except for the last.
///
/// To pause the game while a level keeps loading, put a run condition on the first two.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeSystems {
    /// Reads the controls, steers autopilots, and moves players.
    Player,
    /// Tracks explorers from cell to cell, takes keys, pulls levers and opens doors.
    Track,
    /// Generates mazes, applies edits, spawns and despawns chunks, and triggers `MazeReady`.
    Build,
    /// Occlusion culling. It runs in `PostUpdate`, after transform propagation.
    Cull,
}

/// The systems of [`MazeSystems::Build`]. They are a strict chain that mostly has nothing to do, so
/// they run as a schedule of their own on one thread: handing each to the task pool costs far more.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Building;

/// The places in [`Building`] where physics and rendering join in.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BuildStage {
    /// Puts the generator's components on its maze.
    Request,
    /// Notices new and changed configs and file handles.
    ReadSources,
    /// Notices changed materials and collider settings, and which chunks have become solid.
    Observe,
    /// Generates, checks and installs levels.
    Install,
    /// Gives them their themes.
    Style,
    /// Applies edits, and spawns and despawns chunks.
    Construct,
    /// Puts players at the start, so that a game's observer of `MazeReady` has the last word.
    PlacePlayers,
    /// The same for the bodies that a game moves itself.
    PlaceOwnBodies,
    /// Clears the velocity of those that wait for their floor.
    StopOwnBodies,
    /// In 2D, marks what is not on the shown floor.
    MarkFloors,
    /// Switches its colliders off, and those of the shown floor on.
    SwitchFloors,
    /// Brings the light atlas up to date.
    Light,
    Announce,
    /// Updates what is drawn.
    Present,
    /// The same in 2D.
    Draw2d,
}
