//! What a maze is drawn with: themes, a game's own materials and scenes, and the defaults.

pub(super) mod materials;
pub(super) mod noise;
mod paint;
pub(super) mod palette;
pub(super) mod patterns;
pub(super) mod scenes;
mod sky;
pub(super) mod textures;
pub(super) mod theme;
pub(super) mod theme_assets;
pub(super) mod themes;
