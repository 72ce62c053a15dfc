//! The Bevy app: it takes the page's orders, and says how it stands.

use std::{cell::RefCell, time::Duration};

use bevy::{
    asset::AssetMetaCheck,
    camera::primitives::Aabb,
    core_pipeline::tonemapping::Tonemapping,
    gltf::{GltfMaterialName, GltfMeshName, GltfSceneName},
    prelude::*,
    transform::components::TransformTreeChanged,
    window::{CursorGrabMode, CursorOptions},
};
use bevy_maze::{
    level::Grid,
    prelude::*,
    render::{MazeCulling, Theme},
    world::Used,
};
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use crate::{
    descent::{self, Gold, News},
    touch,
};

thread_local! {
    pub static ORDERS: RefCell<Vec<Order>> = RefCell::default();
    pub static STATE: RefCell<State> = RefCell::default();
}

pub enum Order {
    Show(Box<(Level, Theme)>),
    Descend(u64),
    Autopilot(bool),
    PointerLocked(bool),
    MapOpen(bool),
}

#[derive(Default, Serialize)]
pub struct State {
    built: f32,
    ready: bool,
    /// Whether the last cell that the player entered is an exit.
    at_exit: bool,
    uses: u32,
    error: Option<String>,
    position: [f32; 3],
    facing: [f32; 3],
    floor: Option<i32>,
    keys: [usize; 2],
    /// In the descent: the depth, and the gold.
    run: Option<[u32; 2]>,
    /// The descent's last message, and the seconds for which it is still shown.
    news: (String, f32),
    #[serde(skip)]
    pub level: Option<Level>,
}

pub fn run() {
    let window = Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // Or the canvas swallows Tab and the browser's shortcuts.
        prevent_default_event_handling: false,
        // Or the canvas takes the focus from a visitor who is typing in the form.
        focused: false,
        ..default()
    };
    App::new()
        .add_plugins((
            DefaultPlugins
                .set(WindowPlugin {
                    primary_window: Some(window),
                    ..default()
                })
                .set(AssetPlugin {
                    meta_check: AssetMetaCheck::Never,
                    ..default()
                }),
            RapierPhysicsPlugin::<NoUserData>::default(),
            MazePlugin::default(),
        ))
        .add_plugins((descent::plugin, register_scene_components))
        .add_observer(|news: On<News>| STATE.with_borrow_mut(|it| it.news = (news.0.clone(), 3.0)))
        .insert_resource(BuildBudget::from_time(Duration::from_millis(10)).with_small_mazes(true))
        .add_systems(Startup, spawn_player)
        .add_systems(PreUpdate, take_orders)
        .add_systems(Update, report.after(MazeSystems::Build))
        .add_systems(
            Update,
            touch::add_to_input
                .after(PlayerSystems::Input)
                .before(PlayerSystems::Move),
        )
        .add_observer(|_: On<CellEntered>| STATE.with_borrow_mut(|it| it.at_exit = false))
        .add_observer(|_: On<ExitReached>| STATE.with_borrow_mut(|it| it.at_exit = true))
        .add_observer(|_: On<Used>| STATE.with_borrow_mut(|it| it.uses += 1))
        .add_observer(|failed: On<MazeFailed>| {
            STATE.with_borrow_mut(|it| it.error = Some(failed.error.to_string()))
        })
        .run();
}

/// Bevy panics if a glTF scene has a component that is not registered. These are the modelled
/// room's. `reflect_auto_register` would add every other type to the download.
fn register_scene_components(app: &mut App) {
    app.register_type::<Aabb>()
        .register_type::<ChildOf>()
        .register_type::<Children>()
        .register_type::<GlobalTransform>()
        .register_type::<GltfMaterialName>()
        .register_type::<GltfMeshName>()
        .register_type::<GltfSceneName>()
        .register_type::<InheritedVisibility>()
        .register_type::<Mesh3d>()
        .register_type::<MeshMaterial3d<StandardMaterial>>()
        .register_type::<Name>()
        .register_type::<Transform>()
        .register_type::<TransformTreeChanged>()
        .register_type::<ViewVisibility>()
        .register_type::<Visibility>();
}

fn spawn_player(mut commands: Commands) {
    let mut controls = PlayerControls::default();
    controls.grab_cursor = false;
    let player = commands
        .spawn((Player::default(), controls, Keyring::default()))
        .id();
    let lens = PerspectiveProjection {
        fov: 1.15,
        near: 0.05,
        ..default()
    };
    commands.spawn((
        Camera3d::default(),
        Projection::from(lens),
        // The default needs tables that would add to the download.
        Tonemapping::SomewhatBoringDisplayTransform,
        PlayerCamera(player),
        MazeCulling,
    ));
    commands.spawn(map(player, false));
}

/// The minimap in its corner, or the whole floor in the middle of the canvas.
fn map(player: Entity, is_open: bool) -> (Minimap, Node) {
    // An open map's radius counts only where the floor is too large to show whole.
    let (radius, side, margin) = if is_open {
        (24, vmin(94), UiRect::AUTO)
    } else {
        (5, vmin(36), UiRect::new(auto(), px(12), px(12), auto()))
    };
    let minimap = Minimap::new(player).with_radius(radius).with_whole(is_open);
    let node = Node {
        width: side,
        height: side,
        margin,
        ..default()
    };
    (minimap, node)
}

fn take_orders(
    mut commands: Commands,
    player: Single<Entity, With<Player>>,
    minimap: Single<Entity, With<Minimap>>,
    mut cursor: Single<&mut CursorOptions>,
    old: Query<Entity, With<Theme>>,
    (assets, mut gold): (Res<AssetServer>, ResMut<Gold>),
) {
    let mut old = old.iter().next();
    // The page locks the pointer. If Bevy saw the change it would lock it again, even after Esc.
    let cursor = cursor.bypass_change_detection();
    for order in ORDERS.take() {
        match order {
            Order::Descend(seed) => {
                gold.0 = 0;
                old.take()
                    .into_iter()
                    .for_each(|it| commands.entity(it).despawn());
                let run = MazeGenerator::new(assets.load::<RunConfig>(descent::DESCENT));
                commands.insert_resource(run.with((RunSeed(seed), Streaming::new(60.0))));
            }
            Order::Show(shown) => {
                commands.remove_resource::<MazeGenerator>();
                let (level, theme) = *shown;
                let layout = MazeLayout::default()
                    .with_floor_height(3.6)
                    .with_roof(theme.sun.is_none());
                let mut maze = commands.spawn((layout, Streaming::new(60.0)));
                match (level.grid, level.dungeon) {
                    (Grid::Maze(squares), Some(dungeon)) => maze.insert((squares, dungeon)),
                    (Grid::Maze(squares), None) => maze.insert(squares),
                    (Grid::Endless(endless), _) => maze.insert(endless),
                    (Grid::Tiled(tiled), _) => maze.insert(tiled),
                };
                if let Some(old) = old.replace(maze.insert(theme).id()) {
                    commands.entity(old).despawn();
                }
            }
            Order::Autopilot(true) => drop(commands.entity(*player).insert(Autopilot::to_exit())),
            Order::Autopilot(false) => drop(commands.entity(*player).remove::<Autopilot>()),
            Order::PointerLocked(true) => cursor.grab_mode = CursorGrabMode::Locked,
            Order::PointerLocked(false) => cursor.grab_mode = CursorGrabMode::None,
            Order::MapOpen(is_open) => {
                commands.entity(*minimap).insert(map(*player, is_open));
            }
        }
    }
}

fn report(
    player: Single<(&Transform, &Whereabouts, &Keyring), With<Player>>,
    progress: Query<&MazeProgress>,
    mut camera: Single<(&mut Camera, &GlobalTransform)>,
    mazes: Mazes,
    (gold, time): (Res<Gold>, Res<Time>),
) {
    let (maze, (body, place, &keyring)) = (mazes.iter().next(), *player);
    // While nothing is drawn, each frame's time goes to the level.
    camera.0.is_active = maze.is_some_and(|it| it.is_ready());
    let Some(maze) = maze else { return };
    STATE.with_borrow_mut(|state| {
        state.built = progress
            .get(maze.entity())
            .map_or(0.0, MazeProgress::fraction);
        state.ready = maze.is_ready();
        state.position = body.translation.into();
        state.facing = camera.1.forward().to_array();
        state.floor = place.cell().map(|cell| cell.floor);
        state.run = maze.depth().map(|it| [it, gold.0]);
        state.news.1 -= time.delta_secs();
        state.keys = [
            maze.state().keys(keyring).count(),
            maze.dungeon().map_or(0, |it| it.keys().len()),
        ];
        if state.ready && state.level.is_none() {
            state.level = (maze.tiled().cloned().map(Level::from)).or_else(|| {
                let mut level = Level::from(maze.maze()?.clone());
                level.dungeon = maze.dungeon().cloned();
                Some(level)
            });
        }
    });
}
