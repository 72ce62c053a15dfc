//! Mazes in a Bevy world: the components, commands and events that build a level and play it.
//!
//! A config, a file, a save or an inserted maze becomes a [`Level`], which is checked, installed on
//! the maze entity and spawned chunk by chunk. Read the result through [`Mazes`].

mod arrival;
mod chunks;
mod crowd;
mod events;
mod explorer;
mod floors;
mod job;
mod ladders;
mod level;
mod light;
mod patrol;
mod placing;
mod play;
mod schedule;
mod sight;
mod slide;
mod sound;
mod source;
mod state;
mod streaming;
mod view;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

pub use arrival::StartsAtEntrance;
pub use chunks::{
    announce::MazeProgress,
    budget::BuildBudget,
    gate_state::{Found, Held, Pulled},
    spawn::Chunk,
};
pub use crowd::Chaser;
pub use events::{
    CellEntered, DoorClosed, DoorHeld, DoorOpened, DoorReleased, EditFailed, ExitReached,
    FellIntoPit, KeyTaken, LevelLeft, LeverPulled, MazeEdited, MazeFailed, MazeReady, PropRemoved,
    RoomEntered, RunCompleted, SecretFound, ShortcutUnbarred, Used, WaterEntered, WaterLeft,
    ZoneEntered,
};
pub use explorer::{Explorer, Whereabouts};
pub use floors::{OffFloor, OnFloor, ShownFloor};
pub use ladders::LadderView;
pub use level::{
    content::{LevelContent, SpawnPoints},
    saved::SavedLevel,
};
pub use patrol::Patrol;
pub use schedule::MazeSystems;
pub use sound::{Sound, SoundField};
pub use source::{
    file::LevelHandle,
    furnishing::FurnishingHandle,
    generator::{MazeGenerator, MazeSource},
    run::{GoToDepth, RunHandle, RunSeed},
};
pub use state::{
    action::{DungeonAction, DungeonAutomation},
    change::{LevelChange, LevelChanged, LevelSync},
    dungeon::{DoorOpen, DungeonState, Keyring},
    edit::MazeEdit,
    interact::UseAtHand,
    lamps::{LampLight, Lighting, MAX_ADDED_LAMPS},
    obstacle::Obstacle,
};
pub use streaming::Streaming;
pub use view::{MazeView, Mazes};
#[allow(
    unused_imports,
    reason = "which of these are used depends on the features"
)]
pub(crate) use {
    arrival::{Arrival, Placing, Waiting},
    chunks::{
        announce::{AwaitsArt, AwaitsLight},
        budget::FrameBudget,
        builders::{
            ChunkRoot, ColliderBuilder, ComponentBuilders, MeshBuilder, PreparedColliders,
            PreparedMeshes,
        },
        chunk_map::ChunkMap,
        spawn::LampOf,
    },
    events::fail_build,
    explorer::{Immersion, IsPlayer},
    job::{Job, pause},
    level::{
        installed::{InstalledLevel, LevelVersion},
        phase::Phase,
        snapshot::LevelSnapshot,
        space::Position,
        themes::ThemeNames,
    },
    light::falloff,
    schedule::{BuildStage, Building},
    source::{generator::restore_is_due, requests::MazeRoot, run::Runner},
    state::{
        interact::UseRequest,
        lamps::{AddedLamp, LampId, LevelLamps, ZoneLighting, check_color, check_range},
        seen::{CellSet, SeenCells},
    },
    streaming::chunks_around_body,
};

use crate::{
    dungeon::{Dungeon, Furnishing, ModelGeometry},
    geometry::Maze2d,
    level::{Level, RunConfig},
};

/// The part of the plugin that needs no physics, renderer or window.
pub(crate) fn plugin(app: &mut App) {
    let mut building = Schedule::new(Building);
    building
        .set_executor(SingleThreadedExecutor::new())
        .configure_sets(
            (
                BuildStage::Request,
                BuildStage::ReadSources,
                BuildStage::Observe,
                BuildStage::Install,
                BuildStage::Style,
                BuildStage::Construct,
                BuildStage::PlacePlayers,
                BuildStage::PlaceOwnBodies,
                BuildStage::StopOwnBodies,
                BuildStage::MarkFloors,
                BuildStage::SwitchFloors,
                BuildStage::Light,
                BuildStage::Announce,
                BuildStage::Present,
                BuildStage::Draw2d,
            )
                .chain(),
        )
        .add_systems(
            (
                source::generator::drive,
                source::furnishing::watch.run_if(resource_exists::<Assets<Furnishing>>),
                source::furnishing::retry,
            )
                .chain()
                .in_set(BuildStage::Request),
        )
        .add_systems(
            (
                source::file::watch.run_if(resource_exists::<Assets<Level>>),
                source::room_models::watch.run_if(resource_exists::<Assets<ModelGeometry>>),
                source::run::watch.run_if(resource_exists::<Assets<RunConfig>>),
                source::run::advance.run_if(any_with_component::<Runner>),
                play::replica::take_snapshots.run_if(any_with_component::<LevelSync>),
                source::pipeline::advance_levels,
            )
                .chain()
                .in_set(BuildStage::Install),
        )
        .add_systems(
            (
                level::installed::follow_transforms,
                crowd::age_searches,
                play::obstacles::follow_obstacles,
                play::replica::apply_changes.run_if(any_with_component::<LevelSync>),
                play::walls::apply_edits,
                play::props::follow_despawns,
                play::doors::apply_actions,
                play::lamps::follow_level_lamps,
                play::lamps::follow_lighting,
                play::lamps::follow_added_lamps,
                play::authority::publish.run_if(any_with_component::<LevelSync>),
                chunks::plan::plan_chunks,
                chunks::build::build_chunks,
                source::generator::read_back,
            )
                .chain()
                .in_set(BuildStage::Construct),
        )
        .add_systems(chunks::propagation::mark_new_trees.after(BuildStage::Draw2d))
        .add_systems(arrival::place_own_bodies.in_set(BuildStage::PlaceOwnBodies))
        .add_systems(
            play::floors::mark_other_floors
                .run_if(any_with_component::<ShownFloor>.or_else(any_with_component::<OffFloor>))
                .in_set(BuildStage::MarkFloors),
        )
        .add_systems(
            (
                arrival::record_writes,
                chunks::announce::announce,
                (
                    arrival::cancel_arrivals,
                    play::floors::record_starts,
                    chunks::announce::finish,
                )
                    .chain()
                    .run_if(any_with_component::<chunks::announce::JustReady>),
            )
                .chain()
                .in_set(BuildStage::Announce),
        );
    let tracking = (
        play::tracking::track,
        play::terrain::track_immersion,
        play::doors::use_at_hand,
        play::doors::act_for_explorers.run_if(any_with_component::<Dungeon>),
    );
    app.add_schedule(building)
        .init_resource::<BuildBudget>()
        .init_resource::<ComponentBuilders>()
        .init_resource::<play::lamps::RemovedLamps>()
        .init_resource::<play::props::DespawnedProps>()
        .init_resource::<ThemeNames>()
        .add_observer(play::authority::note_edit)
        .add_observer(play::replica::reset)
        .add_observer(source::run::descend)
        .add_observer(source::run::use_end)
        .add_observer(play::lamps::note_removal)
        .add_observer(play::props::note_despawn)
        .add_observer(source::furnishing::forget)
        .register_required_components::<Maze2d, ShownFloor>()
        .register_required_components::<LevelSync, MazeRoot>()
        .add_plugins(source::requests::plugin)
        .add_observer(play::floors::record_spawn)
        .add_systems(
            RunFixedMainLoop,
            arrival::record_spawns.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(SpawnScene, arrival::record_spawns)
        .configure_sets(
            Update,
            (MazeSystems::Player, MazeSystems::Track, MazeSystems::Build).chain(),
        )
        .add_systems(
            Update,
            (
                (
                    play::floors::take_stairs.run_if(any_with_component::<ShownFloor>),
                    tracking.chain().run_if(any_with_component::<Explorer>),
                )
                    .chain()
                    .run_if(not(restore_is_due))
                    .in_set(MazeSystems::Track),
                (|world: &mut World| world.run_schedule(Building)).in_set(MazeSystems::Build),
            ),
        );
    register_assets(app);
}

/// Registers level, run, furnishing and room files once Bevy's asset server is there, whichever plugin was added first.
pub(crate) fn register_assets(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<Level>>() {
        app.init_asset::<Level>()
            .register_asset_loader(source::loader::LevelLoader)
            .init_asset::<RunConfig>()
            .register_asset_loader(source::run::RunLoader)
            .init_asset::<Furnishing>()
            .register_asset_loader(source::furnishing::FurnishingLoader)
            .init_asset::<ModelGeometry>()
            .register_asset_loader(source::room_models::ModelLoader);
    }
}
