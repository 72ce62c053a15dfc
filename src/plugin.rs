use bevy::prelude::*;

use crate::world::{self, MazeGenerator, MazeSource};

/// Builds every entity that has a maze or a maze config, and tracks the explorers in it.
///
/// It adds colliders if the app has Rapier's or Avian's plugin, and meshes if the app has Bevy's
/// renderer. The order of the plugins does not matter.
#[derive(Debug, Default)]
pub struct MazePlugin {
    source: Option<MazeSource>,
}

impl MazePlugin {
    /// Creates the plugin with a [`MazeGenerator`] that spawns a first maze from `source`.
    pub fn new(source: impl Into<MazeSource>) -> Self {
        Self {
            source: Some(source.into()),
        }
    }
}

impl Plugin for MazePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(world::plugin);
        #[cfg(any(
            feature = "rapier",
            feature = "avian",
            feature = "rapier2d",
            feature = "avian2d"
        ))]
        app.add_plugins(crate::physics::plugin);
        #[cfg(any(feature = "render", feature = "sprites"))]
        app.register_required_components::<world::MazeRoot, Visibility>()
            .register_required_components::<world::ChunkRoot, Visibility>();
        #[cfg(feature = "sprites")]
        app.add_plugins(crate::sprites::plugin);
        #[cfg(feature = "render")]
        app.add_plugins(crate::render::plugin);
        #[cfg(feature = "player")]
        app.add_plugins(crate::player::plugin);
        if let Some(source) = &self.source {
            app.insert_resource(MazeGenerator::new(source.clone()));
        }
    }

    fn finish(&self, app: &mut App) {
        world::register_assets(app);
        #[cfg(feature = "render")]
        crate::render::register(app);
    }
}
