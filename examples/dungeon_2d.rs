//! A small top-down game in a furnished keep: find the keys and the green exit, and avoid ghosts.

#[path = "common/screenshot.rs"]
mod screenshot;
#[path = "common/text.rs"]
mod text;

use bevy::prelude::*;
use bevy_maze::{
    geometry::Maze2d,
    prelude::*,
    sprites::FogOfWar,
    world::{Chaser, OnFloor, ShownFloor, StartsAtEntrance, UseAtHand},
};
use clap::Parser;
use text::Status;

const TILE: f32 = 64.0;
/// The furniture leaves room for the layout's body: 0.3 m, where a tile is 2.7 m.
const RADIUS: f32 = TILE / 9.0;

/// Walks a dungeon in 2D.
#[derive(Parser)]
struct Flags {
    /// The same seed gives the same first level.
    #[arg(long)]
    seed: Option<u64>,
    /// Draw thin walls instead of wall tiles.
    #[arg(long)]
    thin: bool,
    /// Show the whole floor, with no fog of war.
    #[arg(long)]
    no_fog: bool,
    #[command(flatten)]
    pictures: screenshot::Screenshots,
}

#[derive(Component, Default)]
#[require(StartsAtEntrance, Keyring)]
struct Hero {
    wins: u32,
    catches: u32,
}

#[derive(Component)]
#[require(LevelContent)]
struct Ghost {
    lair: (Transform, OnFloor),
}

fn main() -> AppExit {
    let flags = Flags::parse();
    let mut flat = Maze2d::tiles(TILE);
    flat.tile_walls = !flags.thin;
    let ghosts = SpawnRule::new("ghost", 2).with_start_distance(12);
    let first = flags.seed.map_or_else(keep, |seed| keep().with_seed(seed));
    let mut level = MazeGenerator::new(first).with((flat, SpawnRules::from(ghosts.in_rooms())));
    if !flags.no_fog {
        level.set(FogOfWar::new(12.0 * TILE));
    }
    let mut app = App::new();
    screenshot::open_window(&mut app, "dungeon_2d", &flags.pictures, default());
    app.add_plugins(MazePlugin::default())
        .insert_resource(level)
        .insert_resource(ClearColor(Color::srgb(0.03, 0.03, 0.05)))
        .add_systems(Startup, spawn_hero)
        .add_systems(Update, (walk, haunt).chain().before(MazeSystems::Track))
        .add_systems(Update, show_status.after(MazeSystems::Build))
        .add_observer(spawn_ghosts)
        .add_observer(win)
        .run()
}

fn keep() -> DungeonConfig {
    DungeonConfig::keep(26, 18).with_floors(2)
}

fn disc(assets: &AssetServer, color: Color) -> impl Bundle {
    let (mesh, color) = (Mesh::from(Circle::new(RADIUS)), ColorMaterial::from(color));
    (Mesh2d(assets.add(mesh)), MeshMaterial2d(assets.add(color)))
}

fn spawn_hero(mut commands: Commands, assets: Res<AssetServer>) {
    let look = disc(&assets, Color::srgb(1.0, 0.85, 0.5));
    commands.spawn((Hero::default(), look, children![Camera2d]));
    let help = "WASD or arrows: move   E: pull a lever, or search the walls";
    text::spawn_status(&mut commands, help);
}

fn spawn_ghosts(
    _: On<MazeReady>,
    mut commands: Commands,
    mazes: Mazes,
    points: Single<&SpawnPoints>,
    assets: Res<AssetServer>,
) {
    let Some(maze) = mazes.main() else { return };
    for cell in points.iter().map(|point| point.cell) {
        let place = Transform::from_translation(maze.cell_center(cell));
        let lair = (place, OnFloor::new(cell.floor));
        let look = disc(&assets, Color::srgb(1.0, 0.3, 0.35));
        commands.spawn((Ghost { lair }, lair, look, ChildOf(maze.entity())));
    }
}

fn walk(
    mut commands: Commands,
    mut hero: Single<(Entity, &mut Transform), With<Hero>>,
    keys: Res<ButtonInput<KeyCode>>,
    mazes: Mazes,
    time: Res<Time>,
) {
    use KeyCode::*;
    let Some(maze) = mazes.main().filter(MazeView::is_ready) else {
        return;
    };
    let held = |any: [KeyCode; 2]| f32::from(keys.any_pressed(any));
    let east = held([KeyD, ArrowRight]) - held([KeyA, ArrowLeft]);
    let north = held([KeyW, ArrowUp]) - held([KeyS, ArrowDown]);
    let motion = vec2(east, north).normalize_or_zero() * 5.0 * TILE * time.delta_secs();
    hero.1.translation = maze.slide(hero.1.translation, motion, RADIUS);
    if keys.just_pressed(KeyE) {
        commands.entity(hero.0).queue(UseAtHand);
    }
}

/// A ghost chases a hero within ten steps. Catching the hero sends both back to their starts.
fn haunt(
    ghosts: Query<(&Ghost, &mut Transform, &mut OnFloor), Without<Hero>>,
    mut hero: Single<(&mut Hero, &mut Transform)>,
    mut shown: Single<&mut ShownFloor>,
    mazes: Mazes,
    time: Res<Time>,
) {
    let Some(maze) = mazes.main().filter(MazeView::is_ready) else {
        return;
    };
    for (ghost, mut body, mut own) in ghosts {
        let chaser = Chaser::new(RADIUS).with_range(10).with_floor(own.floor);
        let way = maze.direction_to(body.translation, hero.1.translation, chaser);
        body.translation += way.unwrap_or_default() * (3.0 * TILE * time.delta_secs()).min(RADIUS);
        if own.floor == shown.0 && body.translation.distance(hero.1.translation) < 2.0 * RADIUS {
            (*body, *own) = ghost.lair;
            hero.0.catches += 1;
            hero.1.translation = maze.start().translation;
            shown.0 = maze.maze().map_or(0, |grid| grid.entrance().floor);
        }
    }
}

fn win(_: On<ExitReached>, mut hero: Single<&mut Hero>, mut level: ResMut<MazeGenerator>) {
    hero.wins += 1;
    level.set_config(keep());
}

fn show_status(
    mut text: Single<&mut Text, With<Status>>,
    hero: Single<(&Hero, &Keyring)>,
    shown: Single<&ShownFloor>,
    mazes: Mazes,
) {
    let Some(maze) = mazes.main() else { return };
    let (level, floor, catches) = (hero.0.wins + 1, shown.0 + 1, hero.0.catches);
    let keys = maze.state().keys(*hero.1).count();
    let all = maze.dungeon().map_or(0, |it| it.keys().len());
    text.0 = format!("Level {level}   Floor {floor}\nKeys {keys} of {all}   Caught {catches}");
}
