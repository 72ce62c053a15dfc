//! A prop's geometry and colours, sorted by material.

use std::collections::BTreeMap;

use bevy::{math::vec3, prelude::*};

use crate::render::meshes::{glows, placing::at, quads::Quads};

/// The first three are the theme's. Each is multiplied by its vertices' colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Material {
    Wood,
    Iron,
    /// Dressed stone.
    Stone,
    /// Untextured and rough: cloth, leather, wax, food, bone and clay.
    Matte,
    /// Untextured and glossy: gold, steel, glass and water.
    Glossy,
    /// Shows its own colour, whatever the light: coals and crystals.
    Ember,
    /// Adds its colour to what lies behind it.
    Flame,
}

/// A material, and a linear colour.
#[derive(Clone, Copy)]
pub(super) struct Paint(Material, Vec3);

pub(super) const WOOD: Paint = Paint(Material::Wood, vec3(2.2, 1.9, 1.5));
pub(super) const DARK_WOOD: Paint = Paint(Material::Wood, vec3(1.1, 0.9, 0.75));
pub(super) const PALE_WOOD: Paint = Paint(Material::Wood, vec3(3.8, 3.6, 2.8));
pub(super) const IRON: Paint = Paint(Material::Iron, Vec3::splat(1.5));
pub(super) const STONE: Paint = Paint(Material::Stone, Vec3::splat(0.8));
pub(super) const DARK_STONE: Paint = Paint(Material::Stone, Vec3::splat(0.35));

/// Colours are sRGB, as `0xRRGGBB`.
pub(super) fn matte(color: u32) -> Paint {
    Paint(Material::Matte, linear(color))
}

pub(super) fn glossy(color: u32) -> Paint {
    Paint(Material::Glossy, linear(color))
}

pub(super) fn ember(color: u32) -> Paint {
    Paint(Material::Ember, linear(color))
}

fn linear(color: u32) -> Vec3 {
    let [_, red, green, blue] = color.to_be_bytes();
    (Vec3::from([red, green, blue].map(f32::from)) / 255.0).powf(2.2)
}

impl Paint {
    /// Darker below 1, and lighter above it.
    pub(super) fn shaded(self, factor: f32) -> Self {
        Self(self.0, self.1 * factor)
    }
}

pub(crate) struct Model {
    /// The faces of each material, and the colour of each vertex.
    pub(crate) parts: BTreeMap<Material, (Quads, Vec<Vec4>)>,
    pub(super) variant: u32,
    place: Transform,
    random: u32,
}

impl Model {
    pub(super) fn new(variant: u32) -> Self {
        Self {
            parts: BTreeMap::new(),
            variant,
            place: Transform::IDENTITY,
            random: variant.wrapping_mul(0x9e37_79b9),
        }
    }

    /// Adds faces in one paint.
    pub(super) fn add(&mut self, paint: Paint, build: impl FnOnce(&mut Quads)) {
        let Paint(material, color) = paint;
        let empty = || (Quads::new(Vec3::ZERO), Vec::new());
        let (quads, colors) = self.parts.entry(material).or_insert_with(empty);
        quads.is_timber = material == Material::Wood;
        quads.placed(self.place, build);
        colors.resize(quads.vertices.len(), color.extend(1.0));
    }

    /// Transforms what `build` adds. The scale must not be negative, and only the innermost of
    /// several may differ by axis.
    pub(super) fn placed(&mut self, place: Transform, build: impl FnOnce(&mut Self)) {
        let outer = self.place;
        self.place = outer * place;
        build(self);
        self.place = outer;
    }

    /// A box that stands on `foot`.
    pub(super) fn block(&mut self, paint: Paint, foot: [f32; 3], size: [f32; 3]) {
        let center = Vec3::from(foot) + Vec3::Y * size[1] / 2.0;
        self.add(paint, |it| it.block(center, size.into()));
    }

    /// A cylinder between two points.
    pub(super) fn rod(&mut self, paint: Paint, from: [f32; 3], to: [f32; 3], radius: f32) {
        let sides = if radius < 0.04 { 5 } else { 8 };
        self.add(paint, |it| it.rod([from.into(), to.into()], radius, sides));
    }

    /// A round shape that stands on `foot`: see [`Quads::lathe`].
    pub(super) fn lathe(&mut self, paint: Paint, foot: [f32; 3], profile: &[(f32, f32)]) {
        let widest = profile.iter().map(|it| it.0).fold(0.0, f32::max);
        let sides = (6.0 + 24.0 * widest).min(20.0) as u32;
        let place = Transform::from_translation(foot.into());
        self.placed(place, |it| it.add(paint, |it| it.lathe(profile, sides)));
    }

    /// An ellipsoid of a full size.
    pub(super) fn ball(&mut self, paint: Paint, center: [f32; 3], size: [f32; 3]) {
        let rings = if size[0] < 0.15 { 4 } else { 6 };
        let ring = |index: u32| {
            let (sin, cos) = (std::f32::consts::PI * index as f32 / rings as f32).sin_cos();
            (sin.max(0.0) / 2.0, -cos / 2.0)
        };
        let profile = Vec::from_iter((0..=rings).map(ring));
        let place = Transform::from_translation(center.into()).with_scale(size.into());
        self.add(paint, |it| {
            it.placed(place, |it| it.lathe(&profile, 2 * rings - 2))
        });
    }

    /// A flame that stands on `foot`.
    pub(super) fn flame(&mut self, [x, y, z]: [f32; 3], width: f32, height: f32) {
        let paint = Paint(Material::Flame, Vec3::ZERO);
        let first = self.parts.get(&paint.0).map_or(0, |part| part.1.len());
        let flame = |it: &mut Quads| glows::flame(it, vec3(width, height, width));
        self.placed(at(x, y, z), |it| it.add(paint, flame));
        let (foot, height) = ((self.place * vec3(x, y, z)).y, height * self.place.scale.y);
        if let Some((quads, colors)) = self.parts.get_mut(&paint.0) {
            for (vertex, color) in quads.vertices.iter().zip(colors).skip(first) {
                *color = glows::flame_color((vertex.position.y - foot) / height);
            }
        }
    }

    /// The next number of the variant's own sequence, from `min` to `max`.
    pub(super) fn random(&mut self, min: f32, max: f32) -> f32 {
        self.random = (self.random.wrapping_mul(747_796_405)).wrapping_add(2_891_336_453);
        let mixed = (self.random ^ self.random >> 15).wrapping_mul(277_803_737);
        min + (max - min) * (mixed >> 8) as f32 / (1 << 24) as f32
    }

    /// One of some choices, by that sequence.
    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random(0.0, choices.len() as f32) as usize % choices.len()]
    }
}
