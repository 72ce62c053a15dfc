//! Colliders, on whichever physics engine the app has added.

#[cfg(feature = "avian")]
mod avian;
mod backend;
mod colliders;
#[cfg(feature = "rapier")]
mod rapier;

use bevy::prelude::*;

#[cfg(feature = "avian")]
pub(crate) use avian::Avian;
pub(crate) use backend::{Backend, InUse};
#[cfg(feature = "player")]
pub(crate) use backend::{Body, Mover};
pub use colliders::MazePhysics;
#[cfg(feature = "rapier")]
pub(crate) use rapier::Rapier;

use crate::world::{AwaitsPhysics, BuildStage, Building, Outfitters};

pub(crate) fn plugin(app: &mut App) {
    #[cfg(feature = "rapier")]
    register::<Rapier>(app);
    #[cfg(feature = "avian")]
    register::<Avian>(app);
    app.add_systems(PreStartup, choose_backend).add_systems(
        Building,
        colliders::follow_settings
            .in_set(BuildStage::Observe)
            .ambiguous_with(BuildStage::Observe),
    );
}

fn register<B: Backend>(app: &mut App) {
    app.add_systems(
        Building,
        colliders::confirm_solid::<B>
            .run_if(resource_exists::<InUse<B>>)
            .in_set(BuildStage::Observe)
            .ambiguous_with(BuildStage::Observe),
    );
}

/// Runs after every plugin is built, so their order does not matter.
fn choose_backend(world: &mut World) {
    let backends: &[(fn(&mut World) -> bool, &str)] = &[
        #[cfg(feature = "rapier")]
        (adopt::<Rapier>, Rapier::PLUGIN),
        #[cfg(feature = "avian")]
        (adopt::<Avian>, Avian::PLUGIN),
    ];
    if !backends.iter().any(|(adopt, _)| adopt(world)) {
        let plugins: Vec<&str> = backends.iter().map(|&(_, plugin)| plugin).collect();
        warn!(
            "mazes will have no colliders: add {} to the app",
            plugins.join(" or ")
        );
    }
}

fn adopt<B: Backend>(world: &mut World) -> bool {
    let added = B::is_added(world);
    if added {
        world.insert_resource(InUse::<B>::default());
        world.insert_resource(AwaitsPhysics);
        world
            .resource_mut::<Outfitters>()
            .0
            .push(colliders::hire::<B>);
        world.add_observer(colliders::open_door::<B>);
        world.add_observer(colliders::shut_door::<B>);
    }
    added
}
