//! A first-person character controller. A person, an autopilot or a network drives it through
//! [`PlayerInput`].

mod autopilot;
mod body;
mod camera;
#[cfg(any(feature = "rapier", feature = "avian"))]
mod climb;
mod controls;
mod cursor;
mod plan;
mod schedule;
#[cfg(any(feature = "rapier", feature = "avian"))]
mod walk;

use bevy::prelude::*;

pub use autopilot::{Autopilot, AutopilotStatus};
pub use body::{Player, PlayerInput, StepHeight};
pub use camera::PlayerCamera;
pub use controls::PlayerControls;
pub use schedule::PlayerSystems;

use crate::world::{BuildStage, Building, MazeSystems, restore_is_due};

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (PlayerSystems::Input, PlayerSystems::Move)
            .chain()
            .in_set(MazeSystems::Player),
    )
    .add_systems(Building, body::place.in_set(BuildStage::PlacePlayers))
    .add_systems(
        Building,
        camera::follow
            .in_set(BuildStage::Present)
            .ambiguous_with(BuildStage::Present),
    )
    .add_observer(body::clear_input::<Autopilot>)
    .add_observer(body::clear_input::<PlayerControls>)
    .init_resource::<cursor::CursorInUse>()
    .add_systems(PostUpdate, cursor::release)
    .add_systems(
        Update,
        (
            (
                body::place.run_if(not(restore_is_due)),
                (cursor::grab, controls::read)
                    .chain()
                    .run_if(any_with_component::<PlayerControls>),
                autopilot::steer.run_if(any_with_component::<Autopilot>),
            )
                .chain()
                .run_if(any_with_component::<PlayerInput>)
                .in_set(PlayerSystems::Input),
            (body::request_use, body::look)
                .chain()
                .run_if(any_with_component::<Player>)
                .in_set(PlayerSystems::Move),
        ),
    );
    #[cfg(feature = "rapier")]
    walk::register::<crate::physics::Rapier>(app);
    #[cfg(feature = "avian")]
    walk::register::<crate::physics::Avian>(app);
}
