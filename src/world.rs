//! Mazes in a Bevy world: the plugin, its events, and the one path from a `Maze` to entities.

mod adopt;
mod asset;
mod chunks;
mod edit;
mod events;
mod explorer;
mod generator;
mod play;
mod raise;
mod ready;
mod shift;
mod site;
mod source;
mod streaming;
mod view;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

pub use asset::LevelHandle;
pub(crate) use chunks::Chunks;
pub use edit::MazeEdit;
pub use events::{
    CellEntered, DoorOpened, EditFailed, ExitReached, KeyTaken, MazeEdited, MazeFailed, MazeReady,
    RoomEntered,
};
pub use explorer::{Explorer, Whereabouts};
pub use generator::{MazeGenerator, MazeSource};
pub use play::{DoorOpen, DungeonAction, DungeonAutomation, DungeonState, Keyring};
pub use raise::Chunk;
pub use ready::MazeProgress;
#[cfg(feature = "render")]
pub(crate) use site::rebuild_on_change;
pub use site::{LevelContent, SpawnPoints};
pub use streaming::{BuildBudget, Streaming};
pub use view::{MazeView, Mazes};
#[allow(
    unused_imports,
    reason = "which of these are used depends on the features"
)]
pub(crate) use {
    events::fail_build,
    raise::{ChunkRoot, Outfit, Outfitter, Outfitters},
    ready::AwaitsPhysics,
    site::Site,
};

use crate::{
    dungeon::{Dungeon, DungeonConfig},
    endless::EndlessMaze,
    format::Level,
    generate::MazeConfig,
    grid::Maze,
};

/// The plugin's systems. They run in `Update`, in this order.
///
/// To pause play while a level goes on loading, put a run condition on the first two.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeSystems {
    /// Reads the controls, steers autopilots, and moves players.
    Player,
    /// Follows explorers from cell to cell, takes keys and opens doors.
    Track,
    /// Generates mazes, applies edits, builds and drops chunks, and announces levels.
    Build,
}

/// The systems of [`MazeSystems::Build`]. They are a strict chain that mostly has nothing to do, so
/// they run as a schedule of their own on one thread: handing each to the task pool costs far more.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Building;

/// The places in [`Building`] where physics and rendering join in.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BuildStage {
    /// Notices changed materials and collider settings, and which chunks have become solid.
    Observe,
    Construct,
    /// Puts players at the start, so that a game's observer of `MazeReady` has the last word.
    Settle,
    Announce,
    /// Shows what stands now.
    Present,
}

/// The part of the plugin that needs no physics, renderer or window.
pub(crate) fn plugin(app: &mut App) {
    let mut building = Schedule::new(Building);
    building
        .set_executor(SingleThreadedExecutor::new())
        .configure_sets(
            (
                BuildStage::Observe,
                BuildStage::Construct,
                BuildStage::Settle,
                BuildStage::Announce,
                BuildStage::Present,
            )
                .chain(),
        )
        .add_systems(
            (
                generator::drive,
                asset::watch.run_if(resource_exists::<Assets<Level>>),
                source::generate,
                site::follow_transforms,
                adopt::adopt,
                edit::apply,
                play::apply_actions,
                play::mirror,
                chunks::build,
                generator::read_back,
            )
                .chain()
                .in_set(BuildStage::Construct),
        )
        .add_systems(ready::announce.in_set(BuildStage::Announce));
    let tracking = (
        explorer::track,
        play::act_for_explorers.run_if(any_with_component::<Dungeon>),
    );
    app.add_schedule(building)
        .init_resource::<BuildBudget>()
        .init_resource::<Outfitters>()
        .register_required_components::<MazeConfig, Site>()
        .register_required_components::<DungeonConfig, Site>()
        .register_required_components::<LevelHandle, Site>()
        .register_required_components::<EndlessMaze, Site>()
        .register_required_components::<Maze, Site>()
        .add_observer(source::note_maze)
        .add_observer(source::note_endless)
        .configure_sets(
            Update,
            (MazeSystems::Player, MazeSystems::Track, MazeSystems::Build).chain(),
        )
        .add_systems(
            Update,
            (
                tracking
                    .chain()
                    .run_if(any_with_component::<Explorer>)
                    .in_set(MazeSystems::Track),
                (|world: &mut World| world.run_schedule(Building)).in_set(MazeSystems::Build),
            ),
        );
    register_assets(app);
}

/// Registers level files once Bevy's asset server is there, whichever plugin was added first.
pub(crate) fn register_assets(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<Level>>() {
        app.init_asset::<Level>()
            .register_asset_loader(asset::LevelLoader);
    }
}
