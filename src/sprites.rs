//! 2D rendering of a [`Maze2d`]: colours, autotiled tile sets and fog of war.

mod art;
mod default_tiles;
mod draw;
mod fog;
mod furniture;
mod ground;
mod hiding;
mod look;
mod props;
mod stale;
mod tile_set;

use bevy::{
    prelude::*,
    sprite_render::{AlphaMode2d, TilemapChunkMaterial},
};

pub use fog::FogOfWar;
pub use look::{MazeSprites, Prop};
pub use tile_set::TileSet;

use crate::{
    geometry::Maze2d,
    world::{BuildStage, Building, ComponentBuilders, OnFloor},
};

pub(crate) fn plugin(app: &mut App) {
    let drawing = (art::prepare, draw::draw_stale).run_if(resource_exists::<art::SharedArt>);
    let systems = (fog::look_around, hiding::hide, drawing.chain()).chain();
    let is_2d = any_with_component::<stale::StaleChunks>
        .or_else(any_with_component::<hiding::HiddenByPlugin>);
    app.register_required_components::<Maze2d, stale::StaleChunks>()
        .register_required_components::<OnFloor, Visibility>()
        .add_observer(fog::clear)
        .add_systems(PreStartup, start.ambiguous_with_all())
        .add_systems(Building, systems.run_if(is_2d).in_set(BuildStage::Draw2d));
}

/// A server or a test has no assets to draw with, and then nothing is drawn.
fn start(
    mut commands: Commands,
    mut builders: ResMut<ComponentBuilders>,
    tilemaps: Option<Res<Assets<TilemapChunkMaterial>>>,
    materials: Option<ResMut<Assets<ColorMaterial>>>,
    images: Option<ResMut<Assets<Image>>>,
) {
    if let (Some(_), Some(mut materials), Some(mut images)) = (tilemaps, materials, images) {
        let material = materials.add(ColorMaterial {
            alpha_mode: AlphaMode2d::Blend,
            ..default()
        });
        let props = props::PropImages::new(&mut images);
        commands.insert_resource(art::SharedArt { material, props });
        builders.in_2d.meshes = Some(stale::builder);
    }
}
