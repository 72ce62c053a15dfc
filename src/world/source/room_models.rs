//! Loads the models that a [`DungeonConfig`] names, and generates it again when one is hot reloaded.

use bevy::{
    asset::{AssetLoadFailedEvent, AssetLoader, AssetPath, LoadContext, LoadState, io::Reader},
    prelude::*,
};

use super::{file::explain, loader::read_linked};
use crate::{
    dungeon::{DungeonConfig, ModelGeometry},
    grid::MazeError,
    level::LevelConfig,
    world::{
        events::fail_build,
        level::{
            installed::InstalledLevel,
            phase::{PendingLevel, Phase},
        },
    },
};

/// It claims no extension, so that Bevy's own loader still makes the scene of the same file.
#[derive(TypePath)]
#[type_path = "bevy_maze::world::asset"]
pub(in crate::world) struct ModelLoader;

impl AssetLoader for ModelLoader {
    type Asset = ModelGeometry;
    type Settings = ();
    type Error = MazeError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ModelGeometry, MazeError> {
        read_linked(reader, context, |bytes, linked| {
            ModelGeometry::read_linked(bytes, linked)
        })
        .await
    }
}

/// A config as it was requested, and a handle for each of its models that was not read already.
#[derive(Component)]
pub(in crate::world) struct ModelFiles {
    config: DungeonConfig,
    handles: Vec<Handle<ModelGeometry>>,
    has_failed: bool,
}

impl ModelFiles {
    fn load(config: DungeonConfig, server: &AssetServer) -> Result<Self, MazeError> {
        let load = |file: &str| match AssetPath::try_parse(file) {
            Ok(path) => Ok(server.load(path.without_label().into_owned())),
            Err(error) => Err(MazeError::file(format!("the room model {file:?}: {error}"))),
        };
        let unread = config.room_models().filter(|it| !it.is_read());
        let handles = unread.map(|it| load(it.file())).collect::<Result<_, _>>()?;
        Ok(Self {
            config,
            handles,
            has_failed: false,
        })
    }

    /// The config with every model read, once they all are.
    fn request(&self, assets: &Assets<ModelGeometry>, seed: Option<u64>) -> Option<PendingLevel> {
        let mut config = self.config.clone();
        let unread = config.room_models_mut().filter(|it| !it.is_read());
        for (model, handle) in unread.zip(&self.handles) {
            model.set_geometry(assets.get(handle)?.clone());
        }
        let config = LevelConfig::from(config);
        Some(PendingLevel::Requested(match seed {
            Some(seed) => config.with_seed(seed).into(),
            None => config.into(),
        }))
    }
}

pub(in crate::world) fn watch(
    mut commands: Commands,
    mazes: Query<(
        Entity,
        &mut Phase,
        Option<&DungeonConfig>,
        Option<&mut ModelFiles>,
        Option<&InstalledLevel>,
    )>,
    mut events: MessageReader<AssetEvent<ModelGeometry>>,
    mut failures: MessageReader<AssetLoadFailedEvent<ModelGeometry>>,
    (assets, server): (Res<Assets<ModelGeometry>>, Res<AssetServer>),
) {
    let (events, failures) = (
        Vec::from_iter(events.read()),
        Vec::from_iter(failures.read()),
    );
    for (entity, mut phase, config, files, level) in mazes {
        if let Phase::Waiting(PendingLevel::Requested(asked), _) = &*phase
            && let LevelConfig::Dungeon(asked) = &**asked
            && asked.room_models().any(|it| !it.is_read())
        {
            let files = ModelFiles::load(asked.clone(), &server);
            phase.take_pending();
            match files {
                Ok(files) => {
                    phase.wait_for(
                        files
                            .request(&assets, None)
                            .unwrap_or(PendingLevel::LoadingModels),
                    );
                    commands.entity(entity).try_insert(files);
                }
                Err(error) => fail_build(&mut commands, entity, error),
            }
            continue;
        }
        let Some(files) = files.map(Mut::into_inner) else {
            continue;
        };
        let is_loading = matches!(*phase, Phase::Waiting(PendingLevel::LoadingModels, _));
        if !is_loading && config.is_none_or(|it| it.room_models().ne(files.config.room_models())) {
            commands.entity(entity).try_remove::<ModelFiles>();
            continue;
        }
        let failure = files
            .handles
            .iter()
            .find_map(|handle| match server.load_state(handle) {
                LoadState::Failed(error) if is_loading => Some(explain(&error)),
                _ => Some(explain(
                    &failures.iter().find(|it| it.id == handle.id())?.error,
                )),
            });
        // A file that never could be read is added once it is fixed.
        let is_new = |it: &Handle<_>| {
            events
                .iter()
                .any(|event| event.is_modified(it) || files.has_failed && event.is_added(it))
        };
        if let Some(error) = failure {
            files.has_failed |= is_loading;
            if is_loading {
                phase.take_pending();
            }
            fail_build(&mut commands, entity, error);
        } else if is_loading || !phase.has_given_level() && files.handles.iter().any(is_new) {
            // Bevy reloads a file's scenes only if nothing else was loaded from its path.
            let scenes = level
                .iter()
                .flat_map(|it| &it.dungeon)
                .flat_map(|it| it.model_scenes());
            for (file, scene) in scenes.filter(|_| !is_loading) {
                if let Ok(path) = AssetPath::try_parse(file) {
                    server.reload(path.into_owned().with_label(format!("Scene{scene}")));
                }
            }
            // An artist who saves a room wants to see it in the same level.
            let seed = level
                .filter(|it| !is_loading && has_models(it, files))
                .and_then(|it| it.seed());
            if let Some(request) =
                files.request(&assets, seed.filter(|_| files.config.seed().is_none()))
            {
                phase.wait_for(request);
            }
        }
    }
}

/// Whether a level has a room from one of these files.
fn has_models(level: &InstalledLevel, files: &ModelFiles) -> bool {
    let mut used = level.dungeon.iter().flat_map(|it| it.model_scenes());
    used.any(|(file, _)| files.config.room_models().any(|it| it.file() == file))
}
