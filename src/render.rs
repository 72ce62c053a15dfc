//! 3D rendering: meshes, themes, materials, custom scenes, lighting, occlusion culling, the minimap and the
//! hint.

mod art;
mod culling;
mod hint;
mod light;
mod meshes;
mod minimap;
mod pieces;

use bevy::prelude::*;

pub use art::{
    materials::{MazeMaterials, Surface},
    scenes::{MazeScenes, Part},
    theme::{Finish, Lamp, Pattern, Theme},
    themes::Themes,
};
pub use culling::{Cullable, MazeCulling};
pub use hint::Hint;
pub use minimap::Minimap;

pub(crate) use light::register;

use self::{
    art::{
        palette::Palette,
        scenes,
        theme_assets::{self, ThemeAssets},
        themes,
    },
    pieces::{animation, attach, lamps, redraw},
};
use crate::world::{BuildStage, Building, ComponentBuilders};

pub(crate) fn plugin(app: &mut App) {
    let install_theme = (
        themes::choose,
        theme_assets::set_lighting,
        theme_assets::install.run_if(resource_exists::<Palette>),
        attach::redecorate_on_change::<ThemeAssets>,
    );
    let observe = (
        themes::list_names,
        attach::redecorate_on_change::<MazeMaterials>,
        attach::redecorate_on_change::<MazeScenes>,
    )
        .ambiguous_with(BuildStage::Observe);
    let present = (
        redraw::redraw.run_if(any_with_component::<redraw::Edited>),
        theme_assets::finish_painting,
        lamps::tint_glows,
        animation::flicker,
        animation::raise_leaves,
        animation::swing_handles,
        animation::show_door_signs,
        animation::turn_keys,
        animation::ripple,
        hint::draw,
        minimap::update,
    );
    let present = present.chain().run_if(resource_exists::<Palette>);
    app.add_plugins((culling::plugin, light::plugin))
        .add_observer(hint::erase)
        .add_observer(scenes::hide_unwanted_nodes)
        .add_observer(pieces::room_model::hide_parts)
        .add_observer(redraw::note_edit.run_if(resource_exists::<Palette>))
        .init_resource::<Themes>()
        .add_systems(PreStartup, start)
        .add_systems(Building, install_theme.chain().in_set(BuildStage::Style))
        .add_systems(Building, observe.in_set(BuildStage::Observe))
        .add_systems(Building, present.in_set(BuildStage::Present));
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
