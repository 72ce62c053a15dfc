//! Two kinds of custom art: materials on the plugin's meshes, or glTF scenes that replace them. A
//! theme provides everything else.

use bevy::{
    image::{ImageAddressMode, ImageLoaderSettings, ImageSampler, ImageSamplerDescriptor},
    math::Affine2,
    prelude::*,
};
use bevy_maze::{prelude::*, render::Theme};
use bevy_rapier3d::prelude::*;

const HELP: &str = "1: materials   2: scenes   3: dungeon   4: maze with ladders";

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            RapierPhysicsPlugin::<NoUserData>::default(),
            MazePlugin::default(),
        ))
        .add_systems(Startup, setup)
        .add_systems(Update, switch)
        .add_observer(|_: On<ExitReached>, mut generator: ResMut<MazeGenerator>| {
            generator.regenerate()
        })
        .run();
}

fn dungeon() -> DungeonConfig {
    DungeonConfig::new(14, 14).with_floors(2)
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let layout = MazeLayout::default().with_roof(true);
    commands.insert_resource(MazeGenerator::new(dungeon().with_seed(1)).with((
        layout,
        Theme::keep(),
        materials(&assets),
    )));
    let player = commands.spawn(Autopilot::to_exit()).id();
    let lamp = (
        PointLight {
            intensity: 100_000.0,
            ..default()
        },
        Transform::from_xyz(0.2, 0.4, 0.0),
    );
    let lens = Projection::from(PerspectiveProjection {
        fov: 1.1,
        ..default()
    });
    commands.spawn((
        Camera3d::default(),
        lens,
        PlayerCamera(player),
        children![lamp],
    ));
    commands.spawn((
        Text::new(HELP),
        BackgroundColor(Color::BLACK),
        Node {
            margin: UiRect::all(px(12)),
            ..default()
        },
    ));
}

/// One texture and normal map, tinted by floor and by room.
fn materials(assets: &AssetServer) -> MazeMaterials {
    // Texture coordinates are in metres, so a texture must repeat.
    let repeating = |path: &'static str, is_srgb: bool| {
        let settings = move |settings: &mut ImageLoaderSettings| {
            let mut sampler = ImageSamplerDescriptor::linear();
            sampler.set_address_mode(ImageAddressMode::Repeat);
            (settings.sampler, settings.is_srgb) = (ImageSampler::Descriptor(sampler), is_srgb);
        };
        assets.load_builder().with_settings(settings).load(path)
    };
    let tiles = |base_color: Color, metres: f32| {
        assets.add(StandardMaterial {
            base_color,
            base_color_texture: Some(repeating("art/tiles.png", true)),
            normal_map_texture: Some(repeating("art/tiles-normal.png", false)),
            uv_transform: Affine2::from_scale(Vec2::splat(1.0 / metres)),
            ..default()
        })
    };
    MazeMaterials::default()
        .with(Surface::Wall, tiles(Color::srgb(0.3, 0.6, 0.65), 1.5))
        .with(Surface::Floor, tiles(Color::srgb(0.35, 0.35, 0.4), 3.0))
        .with_on_floor(1, Surface::Wall, tiles(Color::srgb(0.6, 0.4, 0.7), 1.5))
        .with_in_room(
            "start",
            Surface::Wall,
            tiles(Color::srgb(0.8, 0.45, 0.3), 1.5),
        )
        .with_in_room(
            "goal",
            Surface::Wall,
            tiles(Color::srgb(0.95, 0.75, 0.2), 1.0),
        )
}

/// The seed picks each wall's scene, and one in four has a banner. In the goal room, all do.
fn scenes(assets: &AssetServer) -> MazeScenes {
    let scene =
        |number: usize| assets.load(GltfAssetLabel::Scene(number).from_asset("art/kit.glb"));
    MazeScenes::default()
        .with(Part::WallSide, scene(0))
        .with(Part::WallSide, scene(0))
        .with(Part::WallSide, scene(0))
        .with(Part::WallSide, scene(1))
        .with_in_room("goal", Part::WallSide, scene(1))
        .with(Part::Post, scene(2))
        .with(Part::FloorTile, scene(3))
        .with(Part::CeilingTile, scene(4))
        .with(Part::Ladder, scene(5))
        .with(Part::Stairs, scene(6))
        .with(Part::DoorFrame, scene(7))
}

fn switch(
    mut generator: ResMut<MazeGenerator>,
    keys: Res<ButtonInput<KeyCode>>,
    assets: Res<AssetServer>,
) {
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::Digit1 => generator.set((materials(&assets), MazeScenes::default())),
            KeyCode::Digit2 => generator.set((MazeMaterials::default(), scenes(&assets))),
            KeyCode::Digit3 => generator.set_config(dungeon()),
            KeyCode::Digit4 => generator.set_config(MazeConfig::new(5, 5).with_floors(3)),
            _ => {}
        }
    }
}
