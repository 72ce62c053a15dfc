//! A small game: a descent of five levels, which `assets/levels/descent.run.ron` describes. Find the
//! keys, loot the gold, keep quiet near the ghosts, and reach the lair.

#[path = "../common/mod.rs"]
mod common;
mod game;
mod hud;
mod saving;

use bevy::prelude::*;
use bevy_maze::prelude::*;
use common::Flags;

fn main() -> AppExit {
    let flags = Flags::read();
    if flags.tiling.is_some() {
        common::refuse("a dungeon has square cells: --tiling is for fps_maze");
    }
    let mut app = common::app("dungeon", &flags.display, flags.assets());
    app.add_plugins(game::plugin).add_systems(Startup, start);
    if flags.display.headless {
        app.add_plugins(common::walk_to_exit);
    } else {
        app.add_plugins((hud::plugin, saving::plugin))
            .add_systems(Startup, spawn_view)
            .add_systems(Update, start_again);
    }
    app.insert_resource(flags).run()
}

fn start(mut commands: Commands, flags: Res<Flags>, assets: Res<AssetServer>) {
    let source = match (flags.level(&assets), flags.size) {
        (Some(file), _) => file,
        (None, None) if flags.theme.is_none() => assets.load::<RunConfig>(game::DESCENT).into(),
        // Plain keeps, each four cells larger than the last.
        (None, size) => {
            let keep =
                DungeonConfig::keep(24, 24).with_size(size.unwrap_or(MazeSize::new(24, 24, 1)));
            RunConfig::default().with_levels(keep, 5, 4).into()
        }
    };
    let theme = flags.theme.map_or_else(Theme::keep, |it| it.theme());
    let layout = MazeLayout::default()
        .with_floor_height(3.9)
        .with_roof(theme.sun.is_none());
    let mut generator = MazeGenerator::new(source).with((layout, theme, Streaming::new(60.0)));
    if let Some(seed) = flags.seed {
        generator.set(RunSeed(seed));
    }
    commands.insert_resource(generator);
}

fn spawn_view(mut commands: Commands, player: Single<Entity, With<Player>>) {
    let fog = DistanceFog {
        color: Color::srgb(0.07, 0.09, 0.13),
        falloff: FogFalloff::Exponential { density: 0.018 },
        ..default()
    };
    let lantern = LampLight::new(LinearRgba::rgb(0.9, 0.65, 0.4), 7.0);
    commands.spawn((common::eyes(*player), fog, children![lantern]));
    commands.spawn(common::corner_map(*player));
}

fn start_again(
    mut generator: ResMut<MazeGenerator>,
    mut gold: ResMut<game::Gold>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    if keys.just_pressed(KeyCode::KeyR) {
        gold.0 = 0;
        generator.regenerate();
    }
}
