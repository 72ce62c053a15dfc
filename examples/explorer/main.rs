//! A level design tool: orbit a maze or dungeon, change every setting live, walk it, and save it.

mod dials;
mod overlays;
mod panel;
mod saving;
mod view;

use bevy::prelude::*;
use bevy_maze::prelude::*;
use bevy_rapier3d::prelude::*;
use dials::{Dial, Dials};

/// The latest status message: an error, or the path of a saved file.
#[derive(Resource, Default)]
struct Notice(String);

fn main() -> AppExit {
    let window = Window {
        title: "explorer".into(),
        ..default()
    };
    App::new()
        .add_plugins((
            DefaultPlugins.set(WindowPlugin {
                primary_window: Some(window),
                ..default()
            }),
            RapierPhysicsPlugin::<NoUserData>::default(),
            MazePlugin::default(),
            (
                overlays::plugin,
                panel::plugin,
                saving::plugin,
                view::plugin,
            ),
        ))
        .init_resource::<Dials>()
        .init_resource::<Notice>()
        .insert_resource(BuildBudget::new(2000))
        .add_systems(
            Update,
            regenerate
                .run_if(resource_changed::<Dials>)
                .before(MazeSystems::Build),
        )
        .add_observer(|failed: On<MazeFailed>, mut notice: ResMut<Notice>| {
            notice.0 = failed.error.to_string()
        })
        .run()
}

/// The plugin rejects invalid settings: the old maze stays, and the panel shows the error.
fn regenerate(
    mut commands: Commands,
    dials: Res<Dials>,
    mut notice: ResMut<Notice>,
    mut last: Local<String>,
) -> Result {
    let settings = dials.settings()?;
    let text = settings.to_ron() + &dials.reading(Dial::Theme);
    // Dials that affect only the view do not regenerate the level.
    if std::mem::replace(&mut *last, text) != *last {
        let source = settings
            .maze()
            .cloned()
            .map(MazeSource::from)
            .or(settings.dungeon().cloned().map(MazeSource::from))
            .or(settings.tiling().cloned().map(MazeSource::from));
        let layout = MazeLayout::default().with_wall_entities(WallEntities::PerChunk);
        let mut generator =
            MazeGenerator::new(source.ok_or("the settings are of no known kind")?).with(layout);
        if let Some(theme) = dials.theme() {
            generator.set(theme);
        }
        commands.insert_resource(generator);
        notice.0.clear();
    }
    Ok(())
}
