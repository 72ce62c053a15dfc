//! Colliders, on whichever physics engine the app has added.

#![allow(
    clippy::duplicate_mod,
    reason = "one source serves an engine in 2D and in 3D"
)]

#[cfg(feature = "avian2d")]
mod avian_2d;
#[cfg(feature = "avian")]
mod avian_3d;
mod backend;
mod colliders;
mod floors;
#[cfg(all(feature = "player", any(feature = "rapier", feature = "avian")))]
mod mover;
#[cfg(feature = "rapier2d")]
mod rapier_2d;
#[cfg(feature = "rapier")]
mod rapier_3d;
mod seams;
mod settings;

use bevy::prelude::*;

#[cfg(feature = "avian")]
pub(crate) use avian_3d::Avian;
pub(crate) use backend::{Backend, InUse};
#[cfg(all(feature = "player", any(feature = "rapier", feature = "avian")))]
pub(crate) use mover::{Body, Mover};
/// Hooks for Rapier in 2D that filter ghost collisions at the seams between a maze's colliders.
///
/// The plugin installs them in an app that uses `NoUserData`. A game with hooks of its own wraps
/// those: `RapierPhysicsPlugin::<MazeHooks2d<MyHooks>>`.
#[cfg(feature = "rapier2d")]
pub use rapier_2d::MazeHooks as MazeHooks2d;
/// Hooks for Rapier that filter ghost collisions at the seams between a maze's colliders.
///
/// The plugin installs them in an app that uses `NoUserData`. A game with hooks of its own wraps those:
///
/// ```
/// # use bevy::{ecs::system::SystemParam, prelude::*};
/// # use bevy_rapier3d::prelude::*;
/// use bevy_maze::physics::MazeHooks;
///
/// #[derive(SystemParam)]
/// struct MyHooks;
///
/// impl BevyPhysicsHooks for MyHooks {}
///
/// App::new().add_plugins(RapierPhysicsPlugin::<MazeHooks<MyHooks>>::default());
/// ```
///
/// The game's hooks run after the maze's, and only for the pairs that their `ActiveHooks` ask for.
#[cfg(feature = "rapier")]
pub use rapier_3d::MazeHooks;
#[cfg(feature = "rapier")]
pub(crate) use rapier_3d::Rapier;
pub use settings::MazePhysics;

use crate::{
    compat::OnAdd,
    world::{BuildStage, Building, ComponentBuilders, InstalledLevel, Waiting},
};

pub(crate) fn plugin(app: &mut App) {
    #[cfg(feature = "rapier")]
    app.add_plugins(register::<Rapier>);
    #[cfg(feature = "avian")]
    app.add_plugins(register::<Avian>);
    #[cfg(feature = "rapier2d")]
    app.add_plugins(register::<rapier_2d::Rapier>);
    #[cfg(feature = "avian2d")]
    app.add_plugins(register::<avian_2d::Avian>);
    app.add_systems(PreStartup, choose_backend)
        .add_observer(warn_of_no_engine)
        .add_systems(
            Building,
            settings::rebuild_on_change
                .in_set(BuildStage::Observe)
                .ambiguous_with(BuildStage::Observe),
        );
}

fn register<B: Backend>(app: &mut App) {
    B::add_systems(app);
    if B::IS_2D {
        app.add_plugins(floors::plugin::<B>);
    }
    app.add_systems(
        Building,
        colliders::confirm_solid::<B>
            .run_if(resource_exists::<InUse<B>>)
            .in_set(BuildStage::Observe)
            .ambiguous_with(BuildStage::Observe),
    )
    .add_systems(
        Building,
        stop_waiting_bodies::<B>
            .run_if(resource_exists::<InUse<B>>)
            .in_set(BuildStage::StopOwnBodies)
            .ambiguous_with(BuildStage::StopOwnBodies),
    );
}

fn stop_waiting_bodies<B: Backend>(mut commands: Commands, bodies: Query<(Entity, &Waiting)>) {
    for (body, _) in bodies.iter().filter(|(_, waiting)| waiting.is_waiting()) {
        commands.entity(body).try_insert(B::Velocity::default());
    }
}

/// Each backend that is compiled in: what puts it to use, its plugin's name, and whether it is 2D.
const BACKENDS: &[(fn(&mut World), &str, bool)] = &[
    #[cfg(feature = "rapier")]
    entry::<Rapier>(),
    #[cfg(feature = "avian")]
    entry::<Avian>(),
    #[cfg(feature = "rapier2d")]
    entry::<rapier_2d::Rapier>(),
    #[cfg(feature = "avian2d")]
    entry::<avian_2d::Avian>(),
];

const fn entry<B: Backend>() -> (fn(&mut World), &'static str, bool) {
    (use_if_added::<B>, B::PLUGIN, B::IS_2D)
}

/// Runs after every plugin is built, so their order does not matter.
fn choose_backend(world: &mut World) {
    BACKENDS.iter().for_each(|backend| backend.0(world));
}

fn use_if_added<B: Backend>(world: &mut World) {
    let is_added = B::is_added(world);
    let all = world.resource_mut::<ComponentBuilders>().into_inner();
    let builders = match B::IS_2D {
        true => &mut all.in_2d,
        false => &mut all.in_3d,
    };
    if is_added && builders.colliders.is_none() {
        builders.colliders = Some(colliders::builder::<B>);
        world.insert_resource(InUse::<B>::default());
        B::start(world);
        world.add_observer(colliders::open_door::<B>);
        world.add_observer(colliders::shut_door::<B>);
    }
}

/// Warns once if a physics feature is on but the app has no physics plugin.
fn warn_of_no_engine(
    level: OnAdd<InstalledLevel>,
    levels: Query<&InstalledLevel>,
    builders: Res<ComponentBuilders>,
) {
    let Ok(level) = levels.get(level.entity) else {
        return;
    };
    let fitting = BACKENDS.iter().filter(|it| it.2 == level.plane.is_some());
    let plugins: Vec<&str> = fitting.map(|it| it.1).collect();
    if builders.of(level).colliders.is_none() && !plugins.is_empty() {
        let plugins = plugins.join(" or ");
        bevy::log::warn_once!("mazes will have no colliders: add {plugins} to the app");
    }
}
