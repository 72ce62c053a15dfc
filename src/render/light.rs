//! Lights every PBR material in a maze with that maze's ambient light, sun and lamps.
//!
//! A maze is divided into tiles of 8×8 squares. For the tiles near a camera, raycasts find which
//! lamps reach each square, each lamp's shadow map, and how far the nearest wall is. These go in
//! one texture, the light atlas, which a function added to Bevy's PBR shader reads for each pixel.
//! No mesh or material holds any light.

mod atlas;
mod bake;
mod changes;
mod contact;
mod gpu;
mod shadow;
mod tile;
mod tiles;
mod update;

use bevy::{camera::visibility::VisibilitySystems, prelude::*};

use super::art::palette::Palette;
use crate::world::{BuildStage, Building};

pub(crate) use gpu::register;

pub(super) fn plugin(app: &mut App) {
    let is_lit = |mazes: Res<tiles::LitMazes>| !mazes.is_empty();
    let update = (changes::follow_mazes, tiles::assign, update::update).chain();
    let after_transforms = (
        atlas::write_mazes,
        contact::place.run_if(is_lit.or_else(any_with_component::<contact::ContactShadow>)),
    );
    app.init_resource::<tiles::LitMazes>()
        .init_resource::<atlas::Atlas>()
        .add_observer(changes::note_edit)
        .add_systems(
            Building,
            (update.in_set(BuildStage::Light)).run_if(resource_exists::<Palette>),
        )
        .add_systems(
            PostUpdate,
            after_transforms
                .after(TransformSystems::Propagate)
                .before(VisibilitySystems::VisibilityPropagate)
                .before(VisibilitySystems::CheckVisibility),
        );
}
