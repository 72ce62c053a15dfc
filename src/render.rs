//! What a maze looks like: meshes, materials, a game's own scenes, the minimap and the hint.

mod chart;
mod hint;
mod looks;
mod materials;
mod minimap;
mod motion;
mod outfit;
mod palette;
mod props;
mod quads;
mod scenes;
mod skin;
mod textures;

use bevy::prelude::*;

pub use hint::Hint;
pub use materials::{MazeMaterials, Surface};
pub use minimap::Minimap;
pub use scenes::{MazeScenes, Part};

use crate::world::{BuildStage, Building, ChunkRoot, Outfitters, Site, rebuild_on_change};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Site, Visibility>()
        .register_required_components::<ChunkRoot, Visibility>()
        .add_observer(hint::erase)
        .add_systems(PreStartup, start)
        .add_systems(
            Building,
            (
                (
                    rebuild_on_change::<MazeMaterials>,
                    rebuild_on_change::<MazeScenes>,
                )
                    .in_set(BuildStage::Observe)
                    .ambiguous_with(BuildStage::Observe),
                (
                    motion::raise_leaves,
                    motion::turn_keys,
                    hint::draw,
                    minimap::update,
                )
                    .chain()
                    .run_if(resource_exists::<palette::Palette>)
                    .in_set(BuildStage::Present),
            ),
        );
}

/// A server or a test has no assets to draw with, and then nothing is drawn.
fn start(
    mut commands: Commands,
    mut outfitters: ResMut<Outfitters>,
    meshes: Option<Res<Assets<Mesh>>>,
    materials: Option<ResMut<Assets<StandardMaterial>>>,
    images: Option<ResMut<Assets<Image>>>,
) {
    if let (Some(_), Some(mut materials), Some(mut images)) = (meshes, materials, images) {
        commands.insert_resource(palette::Palette::new(&mut materials, &mut images));
        commands.init_resource::<outfit::SharedMeshes>();
        outfitters.0.push(outfit::hire);
    }
}
