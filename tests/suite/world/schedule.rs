use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
};
use bevy_maze::prelude::*;

use super::game::{Engine, Game};

#[test]
fn system_order_is_unambiguous() {
    let mut game = Game::with(Engine::Rapier, default(), |app| {
        let mut schedules = app.world_mut().resource_mut::<Schedules>();
        let ours = schedules
            .iter_mut()
            .filter(|(label, _)| ["Update", "Building"].contains(&&*format!("{label:?}")));
        assert_eq!(
            ours.map(|(_, schedule)| {
                schedule.set_build_settings(ScheduleBuildSettings {
                    ambiguity_detection: LogLevel::Error,
                    ..default()
                });
            })
            .count(),
            2
        );
    });
    game.build(MazeConfig::default());
    assert!(
        game.get_schedule(Update)
            .unwrap()
            .graph()
            .conflicting_systems()
            .is_empty()
    );
}

#[test]
fn runs_with_nothing_but_the_minimal_plugins() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, MazePlugin::new(MazeConfig::default())))
        .update();
    let world = app.world_mut();
    assert!(world.query::<&Wall>().iter(world).count() > 20);
    assert!(
        world
            .query::<&MazeProgress>()
            .single(world)
            .unwrap()
            .is_ready()
    );
}

/// A name that two preludes share would not compile here.
#[test]
fn the_prelude_clashes_with_no_other() {
    macro_rules! names {
        ($($name:ident)*) => {{
            #[cfg(feature = "avian")]
            use avian3d::prelude::*;
            use bevy_rapier3d::prelude::*;
            use bevy::prelude::*;
            use bevy_maze::prelude::*;
            [$(std::any::type_name::<$name>()),*]
        }};
    }
    #[allow(unused_imports)]
    let names = names!(
        Algorithm Autopilot AutopilotStatus BuildBudget Carving CarvingStep Cell CellEntered Chunk Direction
        DistanceField Door DoorId DoorOpen DoorOpened Dungeon DungeonAction DungeonAutomation DungeonConfig
        DungeonState EditFailed EndlessMaze Ends Entrance Exit ExitReached Explorer Floor Hint Key KeyId KeyTaken
        Keyring Ladder Level LevelContent LevelHandle LockId Mask Maze MazeConfig MazeEdit MazeEdited MazeError
        MazeFailed MazeGenerator MazeLayout MazeMaterials MazePhysics MazePlugin MazeProgress MazeReady MazeScenes
        MazeSize MazeSource MazeStats MazeSystems MazeView Mazes Minimap Part Player PlayerCamera PlayerControls
        PlayerInput PlayerSystems Roof Room RoomEntered RoomId RoomKind RoomTemplate Route Sides SpawnPoint
        SpawnPoints SpawnRule SpawnRules Stairs Streaming Surface Wall WallEntities Whereabouts
    );
    assert!(names.iter().all(|name| name.starts_with("bevy_maze")));
}
