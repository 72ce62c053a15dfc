//! The material that shows baked light.
//!
//! A baked mesh has its occlusion in the vertex colour, the light that reaches it in that colour's
//! alpha, and the way towards the light, in tangent space, as its second texture coordinates.

use bevy::{
    asset::{load_internal_asset, uuid_handle},
    pbr::{ExtendedMaterial, MaterialExtension, PbrPlugin},
    prelude::*,
    render::{erased_render_asset::ErasedRenderAssetPlugin, render_resource::AsBindGroup},
    shader::ShaderRef,
};

const SHADER: Handle<Shader> = uuid_handle!("6d0c5a53-8a0e-4c56-9d3b-0f6f3c1b7e42");

pub(crate) type BakedMaterial = ExtendedMaterial<StandardMaterial, BakedLight>;

#[derive(Asset, AsBindGroup, Clone, Reflect)]
#[type_path = "bevy_maze::render::theme"]
pub(crate) struct BakedLight {
    #[uniform(100)]
    pub(super) ambient: LinearRgba,
    #[uniform(100)]
    pub(super) light: LinearRgba,
    /// In X. WebGL2 wants a multiple of 16 bytes.
    #[uniform(100)]
    pub(super) flicker: Vec4,
}

impl MaterialExtension for BakedLight {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// To be called once every plugin has been added.
pub(crate) fn register(app: &mut App) {
    if app.is_plugin_added::<PbrPlugin>() {
        load_internal_asset!(app, SHADER, "baked.wgsl", Shader::from_wgsl);
        app.add_plugins(MaterialPlugin::<BakedMaterial>::default());
        // `App::finish` passes over plugins that are added while it runs, and this one's has work to do.
        ErasedRenderAssetPlugin::<MeshMaterial3d<BakedMaterial>>::default().finish(app);
    } else if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<BakedMaterial>();
    }
}

/// A game's own material on a piece takes the place of the theme's, as it does of the default.
pub(crate) fn yield_to_custom_material(
    inserted: On<Insert, MeshMaterial3d<StandardMaterial>>,
    mut commands: Commands,
    baked: Query<(), With<MeshMaterial3d<BakedMaterial>>>,
) {
    if baked.contains(inserted.entity) {
        (commands.entity(inserted.entity)).try_remove::<MeshMaterial3d<BakedMaterial>>();
    }
}
