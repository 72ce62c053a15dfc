//! Connects the light atlas to Bevy's renderer.
//!
//! Bevy has no hook for lighting that reaches every material, and on WebGL2 it has no irradiance
//! volumes. So `light.wgsl` is added to its `pbr_functions` shader module. That module can read
//! only Bevy's own bindings, so the atlas replaces the texture array of its area light tables, and
//! keeps those as its first two layers. Neither is done until a maze has light.

use bevy::{
    light::RectLight,
    pbr::AreaLightLuts,
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderSystems,
        render_asset::RenderAssets,
        render_resource::{Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo},
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
    shader::ShaderImport,
};

use super::{
    atlas::{Atlas, INDEX_PAGE, Texel},
    tiles::LitMazes,
};
use crate::compat::pbr_functions::{MODULE, RECT_LIGHTS, Source, conditional};

/// The line of `apply_pbr_lighting` that adds Bevy's ambient light begins with this.
const AMBIENT: &str = "indirect_light += ambient::ambient_light(";

/// The statement before the block that holds that line.
const BEFORE_AMBIENT: &str = "if (enable_ambient) {";

/// Takes the place of `light.wgsl` where Bevy binds no area light tables.
const UNLIT: &str =
    "fn maze_light(in: pbr_types::PbrInput, color: vec3<f32>) -> vec4<f32> { return vec4(0.0); }";

/// To be called once every plugin has been added.
pub(crate) fn register(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else {
        return;
    };
    render_app
        .init_resource::<Atlas>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
    app.add_systems(Last, patch_shader)
        .add_systems(PreStartup, fit_to_device);
}

fn fit_to_device(mut atlas: ResMut<Atlas>, device: Option<Res<RenderDevice>>) {
    let layers = device.map(|it| it.limits().max_texture_array_layers);
    atlas.pages = atlas.pages.min(layers.unwrap_or(u32::MAX));
}

/// Patches the shader when a maze first has light, and again for the first `RectLight`.
fn patch_shader(
    lit: Res<LitMazes>,
    rect_lights: Query<(), With<RectLight>>,
    mut shaders: ResMut<Assets<Shader>>,
    (mut is_patched, mut lacks_rect_lights): (Local<bool>, Local<bool>),
) {
    let is_due = match *is_patched {
        true => *lacks_rect_lights && !rect_lights.is_empty(),
        false => !lit.is_empty(),
    };
    if !is_due {
        return;
    }
    let path = ShaderImport::Custom(MODULE.into());
    let id = shaders
        .iter()
        .find(|it| it.1.import_path == path)
        .map(|it| it.0);
    // It may not have loaded yet.
    let Some(mut shader) = id.and_then(|id| shaders.get_mut(id)) else {
        return;
    };
    let mut source = shader.source.as_str().to_owned();
    if !std::mem::replace(&mut *is_patched, true) {
        if [AMBIENT, BEFORE_AMBIENT]
            .iter()
            .any(|it| source.matches(it).count() != 1)
        {
            return error!("mazes are not lit, because the shader {MODULE} is not Bevy's own");
        }
        let add = "let maze = maze_light(in, diffuse_color);\n    direct_light += maze.rgb;\n    ";
        source = source
            .replace(BEFORE_AMBIENT, &format!("{add}{BEFORE_AMBIENT}"))
            .replace(AMBIENT, &AMBIENT.replace("+=", "+= (1.0 - maze.a) *"))
            + &flag("VERTEX_TANGENTS", "MAZE_HAS_TANGENTS")
            + &flag("STANDARD_MATERIAL_NORMAL_MAP", "MAZE_HAS_NORMAL_MAP")
            + &conditional("AREA_LIGHT_LUTS", include_str!("light.wgsl"), UNLIT);
    }
    // The atlas's Bevy feature turns on the block for rect lights. In a software renderer it takes a
    // fifth of the frame even if there are none, so it is left out until there is one.
    *lacks_rect_lights = rect_lights.is_empty();
    let [on, off] = RECT_LIGHTS;
    let [from, to] = if *lacks_rect_lights {
        [on, off]
    } else {
        [off, on]
    };
    shader.source = Source(source.replace(from, to).into());
}

/// Declares a constant that says whether a shader definition is set.
fn flag(definition: &str, name: &str) -> String {
    let [set, unset] = [true, false].map(|it| format!("const {name}: bool = {it};"));
    conditional(definition, &set, &unset)
}

fn extract(mut main: ResMut<MainWorld>, mut atlas: ResMut<Atlas>) {
    let mut written = main.resource_mut::<Atlas>();
    atlas.pages = written.pages;
    atlas.writes.append(&mut written.writes);
}

fn upload(
    mut atlas: ResMut<Atlas>,
    tables: Option<Res<AreaLightLuts>>,
    mut images: ResMut<RenderAssets<GpuImage>>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    let tables = tables.filter(|_| !atlas.writes.is_empty());
    let Some(image) = tables.and_then(|it| images.get_mut(&it.image)) else {
        return;
    };
    let tables = image.texture_descriptor.size;
    if tables.depth_or_array_layers == INDEX_PAGE {
        image.texture_descriptor.size.depth_or_array_layers = atlas.pages;
        let texture = device.create_texture(&image.texture_descriptor);
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_texture(
            image.texture.as_image_copy(),
            texture.as_image_copy(),
            tables,
        );
        queue.submit([encoder.finish()]);
        (image.texture_view, image.texture) = (texture.create_view(&default()), texture);
    }
    for ((page, row), (width, texels)) in std::mem::take(&mut atlas.writes) {
        let target = TexelCopyTextureInfo {
            origin: Origin3d {
                x: 0,
                y: row as u32,
                z: page,
            },
            ..image.texture.as_image_copy()
        };
        let layout = TexelCopyBufferLayout {
            bytes_per_row: Some((width * size_of::<Texel>()) as u32),
            ..default()
        };
        let size = Extent3d {
            width: width as u32,
            height: (texels.len() / width) as u32,
            depth_or_array_layers: 1,
        };
        queue.write_texture(target, texels.as_flattened(), layout, size);
    }
}
