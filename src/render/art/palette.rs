use bevy::{math::Affine2, prelude::*};

use super::{
    materials::{Standard, Surface},
    textures,
};
use crate::{
    dungeon::LockId,
    geometry::{LEVER_COLORS, LOCK_COLORS},
};

pub(crate) const EXIT: Color = Color::srgb(0.2, 1.0, 0.45);
pub(crate) const LADDER: Color = Color::srgb(1.0, 0.72, 0.1);
pub(crate) const HOLD: Color = Color::srgb(1.0, 0.1, 0.05);
pub(crate) const BAR: Color = Color::srgb(0.85, 0.66, 0.38);
pub(crate) const WOOD: Color = Color::srgb(0.5, 0.32, 0.17);

/// Each floor's walls differ from the next one's, so that a player knows where they are.
const WALLS: [Color; 4] = [
    Color::srgb(0.86, 0.74, 0.58),
    Color::srgb(0.58, 0.70, 0.82),
    Color::srgb(0.82, 0.52, 0.42),
    Color::srgb(0.62, 0.76, 0.60),
];

/// The default materials, made once for the whole app.
#[derive(Resource, Clone)]
pub(crate) struct Palette {
    walls: [Standard; WALLS.len()],
    locks: [Standard; LOCK_COLORS.len()],
    levers: [Standard; LEVER_COLORS.len()],
    floor: Standard,
    ceiling: Standard,
    ladder: Standard,
    stairs: Standard,
    door: Standard,
    iron: Standard,
    furniture: Standard,
    pub(crate) water: Standard,
    /// These four show their meshes' colours.
    pub(crate) matte: Standard,
    pub(crate) glossy: Standard,
    pub(crate) ember: Standard,
    pub(crate) shadow: Standard,
    pub(crate) bar: Standard,
    pub(crate) hold: Standard,
    pub(crate) entrance: Standard,
    pub(crate) exit: Standard,
    pub(crate) beam: Standard,
    /// Adds its mesh's colours to what lies behind.
    pub(crate) glow: Standard,
}

impl Palette {
    pub(crate) fn new(
        materials: &mut Assets<StandardMaterial>,
        images: &mut Assets<Image>,
    ) -> Self {
        let [bricks, flags, planks] = [(3, 6, 0.5), (2, 2, 0.0), (6, 1, 0.0)]
            .map(|(across, down, stagger)| images.add(textures::masonry(across, down, stagger)));
        let rough = |base_color: Color, texture: &Handle<Image>| StandardMaterial {
            base_color,
            base_color_texture: Some(texture.clone()),
            uv_transform: Affine2::from_scale(Vec2::splat(1.0 / textures::METRES)),
            perceptual_roughness: 0.95,
            reflectance: 0.2,
            ..default()
        };
        let plain = |base_color, perceptual_roughness, reflectance| StandardMaterial {
            base_color,
            perceptual_roughness,
            reflectance,
            ..default()
        };
        let glowing = |base_color: Color| StandardMaterial {
            base_color,
            emissive: base_color.to_linear() * 0.35,
            ..default()
        };
        let unlit = |base_color: Color| StandardMaterial {
            base_color,
            unlit: true,
            cull_mode: None,
            ..default()
        };
        Self {
            walls: WALLS.map(|color| materials.add(rough(color, &bricks))),
            locks: LOCK_COLORS.map(|srgb| materials.add(glowing(Color::srgb_from_array(srgb)))),
            levers: LEVER_COLORS.map(|srgb| materials.add(glowing(Color::srgb_from_array(srgb)))),
            floor: materials.add(rough(Color::srgb(0.5, 0.49, 0.47), &flags)),
            ceiling: materials.add(rough(Color::srgb(0.72, 0.68, 0.62), &planks)),
            ladder: materials.add(glowing(LADDER)),
            stairs: materials.add(rough(Color::srgb(0.74, 0.72, 0.68), &flags)),
            door: materials.add(rough(WOOD, &planks)),
            iron: materials.add(Color::srgb(0.24, 0.26, 0.3)),
            furniture: materials.add(plain(Color::srgb(0.36, 0.28, 0.22), 0.8, 0.2)),
            water: materials.add(StandardMaterial {
                alpha_mode: AlphaMode::Blend,
                normal_map_texture: Some(images.add(textures::ripples())),
                uv_transform: Affine2::from_scale(Vec2::splat(0.3)),
                ..plain(Color::srgba(0.13, 0.36, 0.44, 0.68), 0.06, 0.6)
            }),
            matte: materials.add(plain(Color::WHITE, 0.95, 0.2)),
            glossy: materials.add(plain(Color::WHITE, 0.35, 0.8)),
            ember: materials.add(unlit(Color::WHITE)),
            shadow: materials.add(StandardMaterial {
                alpha_mode: AlphaMode::Blend,
                ..unlit(Color::WHITE)
            }),
            bar: materials.add(BAR),
            hold: materials.add(unlit(HOLD)),
            entrance: materials.add(unlit(Color::srgb(0.3, 0.55, 0.95))),
            exit: materials.add(unlit(EXIT)),
            glow: materials.add(StandardMaterial {
                alpha_mode: AlphaMode::Add,
                fog_enabled: false,
                ..unlit(Color::WHITE)
            }),
            beam: materials.add(StandardMaterial {
                alpha_mode: AlphaMode::Blend,
                ..unlit(EXIT.with_alpha(0.3))
            }),
        }
    }

    pub(crate) fn surface(&self, surface: Surface, floor: i32) -> &Standard {
        match surface {
            Surface::Wall => &self.walls[floor as usize % WALLS.len()],
            Surface::Floor => &self.floor,
            Surface::Ceiling => &self.ceiling,
            Surface::Ladder => &self.ladder,
            Surface::Stairs | Surface::Trim => &self.stairs,
            Surface::Door | Surface::Beam => &self.door,
            Surface::Iron => &self.iron,
            Surface::Furniture => &self.furniture,
            Surface::Water => &self.water,
        }
    }

    pub(crate) fn lever(&self, index: usize) -> &Standard {
        &self.levers[index % LEVER_COLORS.len()]
    }

    pub(crate) fn lock(&self, lock: LockId) -> &Standard {
        &self.locks[lock.0 as usize % LOCK_COLORS.len()]
    }
}
