//! A starting point for a dungeon crawler that alternates keeps and caves: find the keys and
//! levers, loot the gold, smash the barrels, dodge the ghost, and go deeper.

#[path = "../common/mod.rs"]
mod common;
mod ghost;
mod ghost_model;
mod hud;
mod lights;
mod loot;
mod notices;

use bevy::prelude::*;
use bevy_maze::{prelude::*, render::Theme};
use common::{Flags, ThemeName};

#[derive(Resource, Default)]
struct Adventure {
    /// How many levels have been completed.
    depth: u32,
    gold: u32,
}

fn main() -> AppExit {
    let flags = Flags::read();
    if flags.tiling.is_some() {
        common::refuse("a dungeon has square cells: --tiling is for fps_maze");
    }
    let mut app = common::app("dungeon", &flags.display, flags.assets());
    if flags.display.headless {
        app.add_plugins(common::walk_to_exit);
    } else {
        app.init_resource::<Adventure>()
            .add_plugins((
                lights::plugin,
                loot::plugin,
                ghost::plugin,
                ghost_model::plugin,
                hud::plugin,
                notices::plugin,
            ))
            .add_systems(Startup, spawn_view)
            .add_systems(Update, start_again)
            .add_observer(go_deeper);
    }
    app.insert_resource(flags)
        .add_systems(Startup, first_level)
        .run()
}

/// The settings and the theme for the level at a given depth.
fn level(size: MazeSize, depth: u32, flags: &Flags) -> (DungeonConfig, Theme) {
    let by_turns = [ThemeName::Keep, ThemeName::Cave][depth as usize % 2];
    let name = flags.theme.unwrap_or(by_turns);
    let config = match name {
        ThemeName::Cave => DungeonConfig::caves(size.cols, size.rows),
        _ => DungeonConfig::keep(size.cols, size.rows),
    };
    (config.with_floors(size.floors), name.theme())
}

fn first_level(mut commands: Commands, flags: Res<Flags>, assets: Res<AssetServer>) {
    let (mut config, theme) = level(flags.size.unwrap_or(MazeSize::new(24, 24, 2)), 0, &flags);
    if let Some(seed) = flags.seed {
        config = config.with_seed(seed);
    }
    let layout = (MazeLayout::default().with_floor_height(3.9)).with_roof(theme.sun.is_none());
    let mut rules = SpawnRules::default();
    if flags.level.is_none() {
        rules = rules.with(SpawnRule::new("ghost", 1).with_depth(0.3..=1.0));
    }
    let generator = MazeGenerator::new(flags.level(&assets).unwrap_or(config.into()));
    commands.insert_resource(
        generator
            .with((layout, Streaming::new(60.0), rules))
            .with(theme),
    );
}

fn spawn_view(mut commands: Commands, player: Single<Entity, With<Player>>) {
    let lantern = PointLight {
        color: Color::srgb(1.0, 0.82, 0.6),
        intensity: 22_000.0,
        range: 12.0,
        ..default()
    };
    commands.spawn((
        common::eyes(*player),
        DistanceFog {
            color: Color::srgb(0.07, 0.09, 0.13),
            falloff: FogFalloff::Exponential { density: 0.018 },
            ..default()
        },
        children![(lantern, Transform::from_xyz(0.0, 0.2, 0.1))],
    ));
    commands.spawn(common::corner_map(*player));
}

fn go_deeper(
    reached: On<ExitReached>,
    players: Query<(), With<Player>>,
    mut generator: ResMut<MazeGenerator>,
    mut adventure: ResMut<Adventure>,
    flags: Res<Flags>,
) {
    // The ghost is an explorer too.
    if players.contains(reached.entity) {
        adventure.depth += 1;
        replace_level(&mut generator, 4, adventure.depth, &flags);
    }
}

fn start_again(
    mut generator: ResMut<MazeGenerator>,
    keys: Res<ButtonInput<KeyCode>>,
    adventure: Res<Adventure>,
    flags: Res<Flags>,
) {
    if keys.just_pressed(KeyCode::KeyR) {
        replace_level(&mut generator, 0, adventure.depth, &flags);
    }
}

/// Generates a new dungeon that is `more` cells wider. A level file restarts instead.
fn replace_level(generator: &mut MazeGenerator, more: u32, depth: u32, flags: &Flags) {
    let MazeSource::Dungeon(config) = generator.config() else {
        return generator.regenerate();
    };
    let size = config.size();
    let size = MazeSize::new(size.cols + more, size.rows + more, size.floors);
    let (config, theme) = level(size, depth, flags);
    generator.set_config(config);
    generator.set(theme);
}
