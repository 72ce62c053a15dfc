//! Watches a level file as it loads and hot reloads.

use bevy::{
    asset::{AssetLoadError, AssetLoadFailedEvent, LoadState},
    ecs::entity::EntityHashSet,
    prelude::*,
};

use crate::{
    grid::MazeError,
    level::Level,
    world::{
        events::fail_build,
        level::phase::{Origin, PendingLevel, Phase},
    },
};

/// Builds the level from a file, and rebuilds it whenever the asset is hot reloaded.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn load(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(LevelHandle(assets.load("levels/cellar.txt")));
/// }
/// ```
///
/// It loads every format that [`Level::read`] supports, with
/// [`ReadOptions`](crate::format::ReadOptions) as the loader's settings. A layout or spawn rules in
/// the file override the entity's, for that level. An invalid file triggers
/// [`MazeFailed`](crate::world::MazeFailed), and the old level stays.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::asset"]
pub struct LevelHandle(pub Handle<Level>);

/// Asks for the levels of files that have loaded or changed.
pub(in crate::world) fn watch(
    mut commands: Commands,
    mut mazes: Query<(Entity, Ref<LevelHandle>, &mut Phase)>,
    mut events: MessageReader<AssetEvent<Level>>,
    mut failures: MessageReader<AssetLoadFailedEvent<Level>>,
    // Mazes whose file could not be read. If it never could, fixing it adds the asset.
    mut broken: Local<EntityHashSet>,
    levels: Res<Assets<Level>>,
    server: Res<AssetServer>,
) {
    let (events, failures): (Vec<_>, Vec<_>) = (events.read().collect(), failures.read().collect());
    broken.retain(|&entity| mazes.contains(entity));
    for (entity, handle, mut phase) in mazes.iter_mut().filter(|maze| !maze.2.has_given_level()) {
        let id = handle.0.id();
        let fixed = broken.contains(&entity) && events.iter().any(|event| event.is_added(id));
        let wanted =
            phase.is_loading() || fixed || events.iter().any(|event| event.is_modified(id));
        let error = if let Some(level) = levels.get(id).filter(|_| wanted) {
            broken.remove(&entity);
            let level = Box::new(level.clone().into());
            phase.wait_for(PendingLevel::Made(Origin::Source, level));
            continue;
        } else if let Some(failure) = failures.iter().find(|failure| failure.id == id) {
            explain(&failure.error)
        } else if handle.is_changed()
            && let LoadState::Failed(error) = server.load_state(id)
        {
            explain(&error)
        } else {
            continue;
        };
        broken.insert(entity);
        if phase.is_loading() {
            phase.take_pending();
        }
        fail_build(&mut commands, entity, error);
    }
}

/// The file and the cause, without the loader's name and the backtrace that Bevy adds.
pub(super) fn explain(error: &AssetLoadError) -> MazeError {
    if let AssetLoadError::AssetLoaderError(failure) = error
        && let Some(cause) = failure.error().downcast_ref::<MazeError>()
    {
        return MazeError::file(format!("{}: {cause}", failure.path()));
    }
    MazeError::file(error)
}
