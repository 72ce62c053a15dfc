//! Furnishing files as Bevy assets, and watching them as they load and hot reload.

use bevy::{
    asset::{AssetLoadFailedEvent, AssetLoader, LoadContext, LoadState, io::Reader},
    prelude::*,
};

use super::{
    file::{LevelHandle, explain},
    loader::{asset_path, read_linked},
};
use crate::{
    compat::OnRemove,
    dungeon::{DungeonConfig, Furnishing},
    grid::MazeError,
    world::{events::fail_build, level::installed::InstalledLevel},
};

/// Furnishes the maze's dungeons from a file, and again whenever the file is hot reloaded.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn start(mut commands: Commands, assets: Res<AssetServer>) {
///     let rooms = FurnishingHandle(assets.load("levels/tavern.furnishing.ron"));
///     commands.insert_resource(MazeGenerator::new(DungeonConfig::keep(24, 24)).with(rooms));
/// }
/// ```
///
/// It sets the entity's [`Furnishing`] until it is removed, and the first level waits for it. A reload
/// keeps the walls and the state of doors and keys. An invalid file, or a model that cannot be read,
/// triggers [`MazeFailed`](crate::world::MazeFailed), and the old level stays until the file is fixed.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::asset"]
pub struct FurnishingHandle(pub Handle<Furnishing>);

/// On a maze whose furnishing file has never loaded. Its next level depends on that file.
#[derive(Component)]
pub(in crate::world) enum MissingFurnishing {
    Loading,
    Failed(MazeError),
}

#[derive(TypePath)]
#[type_path = "bevy_maze::world::asset"]
pub(in crate::world) struct FurnishingLoader;

impl AssetLoader for FurnishingLoader {
    type Asset = Furnishing;
    type Settings = ();
    type Error = MazeError;

    fn extensions(&self) -> &[&str] {
        &["furnishing.ron"]
    }

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Furnishing, MazeError> {
        let furnishing = read_linked(reader, context, |bytes, linked| {
            Furnishing::read_linked(bytes, linked)
        })
        .await?;
        Ok(furnishing.with_model_paths(|name| asset_path(context, name.as_ref()).to_string()))
    }
}

pub(in crate::world) fn watch(
    mut commands: Commands,
    mazes: Query<(
        Entity,
        Ref<FurnishingHandle>,
        Option<&Furnishing>,
        Has<MissingFurnishing>,
    )>,
    mut events: MessageReader<AssetEvent<Furnishing>>,
    mut failures: MessageReader<AssetLoadFailedEvent<Furnishing>>,
    (assets, server): (Res<Assets<Furnishing>>, Res<AssetServer>),
) {
    let (has_events, failures) = (events.read().count() > 0, Vec::from_iter(failures.read()));
    for (entity, handle, old, was_missing) in mazes {
        let (id, mut maze) = (handle.0.id(), commands.entity(entity));
        let failure = failures
            .iter()
            .find(|it| it.id == id)
            .map(|it| explain(&it.error));
        let failure = failure.or_else(|| match server.load_state(id) {
            LoadState::Failed(error) if handle.is_changed() => Some(explain(&error)),
            _ => None,
        });
        if let Some(new) = assets.get(id) {
            if (has_events || was_missing || handle.is_changed()) && old != Some(new) {
                maze.try_insert(new.clone());
            }
            if was_missing {
                maze.try_remove::<MissingFurnishing>();
            }
        } else if let Some(error) = &failure {
            maze.try_insert(MissingFurnishing::Failed(error.clone()));
        } else if handle.is_changed() {
            maze.try_insert(MissingFurnishing::Loading);
        }
        if let Some(error) = failure {
            fail_build(&mut commands, entity, error);
        }
    }
}

/// What the handle has set goes with it, and the level that stands keeps its props.
pub(in crate::world) fn forget(removal: OnRemove<FurnishingHandle>, mut commands: Commands) {
    (commands.entity(removal.entity)).try_remove::<(Furnishing, MissingFurnishing)>();
}

/// A first level that failed for its furnishing is made again as soon as that changes.
pub(in crate::world) fn retry(
    sources: Query<
        AnyOf<(&mut DungeonConfig, &mut LevelHandle)>,
        (Changed<Furnishing>, Without<InstalledLevel>),
    >,
) {
    for (config, file) in sources {
        config.into_iter().for_each(|mut it| it.set_changed());
        file.into_iter().for_each(|mut it| it.set_changed());
    }
}
