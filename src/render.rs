//! 3D rendering: meshes, themes, materials, custom scenes, occlusion culling, the minimap and the
//! hint.

mod art;
mod culling;
mod meshes;
mod pieces;
mod wayfinding;

use bevy::prelude::*;

pub use art::{
    materials::{MazeMaterials, Surface},
    scenes::{MazeScenes, Part},
    theme::{Finish, Lamp, Pattern, Theme},
};
pub use culling::{Cullable, MazeCulling};
pub use wayfinding::{hint::Hint, minimap::Minimap};

pub(crate) use art::baked::register as register_assets;

use self::{
    art::{baked, palette::Palette, theme_assets},
    pieces::{animation, attach, nodes, redraw},
    wayfinding::{hint, minimap},
};
use crate::world::{AwaitsArt, BuildStage, Building, ComponentBuilders};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(culling::plugin)
        .add_observer(hint::erase)
        .add_observer(baked::yield_to_custom_material)
        .add_observer(nodes::hide_unwanted)
        .add_observer(redraw::note_edit.run_if(resource_exists::<Palette>))
        .add_systems(PreStartup, start)
        .add_systems(
            Building,
            (
                (
                    (
                        theme_assets::reject_invalid,
                        theme_assets::install.run_if(
                            resource_exists::<Palette>
                                .and_then(resource_exists::<Assets<baked::BakedMaterial>>),
                        ),
                        attach::redecorate_on_change::<theme_assets::ThemeAssets>,
                    )
                        .chain(),
                    attach::redecorate_on_change::<MazeMaterials>,
                    attach::redecorate_on_change::<MazeScenes>,
                )
                    .in_set(BuildStage::Observe)
                    .ambiguous_with(BuildStage::Observe),
                (
                    redraw::redraw.run_if(any_with_component::<redraw::Edited>),
                    (
                        theme_assets::finish_painting,
                        theme_assets::follow_materials,
                        animation::flicker,
                    )
                        .chain()
                        .run_if(
                            any_with_component::<theme_assets::ThemeAssets>
                                .or_else(any_with_component::<AwaitsArt>),
                        ),
                    animation::raise_leaves,
                    animation::swing_handles,
                    animation::show_door_signs,
                    animation::turn_keys,
                    hint::draw,
                    minimap::update,
                )
                    .chain()
                    .run_if(resource_exists::<Palette>)
                    .in_set(BuildStage::Present),
            ),
        );
}

/// A server or a test has no assets to draw with, and then nothing is drawn.
fn start(
    mut commands: Commands,
    mut builders: ResMut<ComponentBuilders>,
    meshes: Option<Res<Assets<Mesh>>>,
    materials: Option<ResMut<Assets<StandardMaterial>>>,
    images: Option<ResMut<Assets<Image>>>,
) {
    if let (Some(_), Some(mut materials), Some(mut images)) = (meshes, materials, images) {
        commands.insert_resource(Palette::new(&mut materials, &mut images));
        commands.init_resource::<attach::SharedMeshes>();
        commands.init_resource::<theme_assets::Painting>();
        builders.in_3d.meshes = Some(attach::style_of);
    }
}
