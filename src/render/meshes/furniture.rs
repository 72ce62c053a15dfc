//! The models of the built-in props.
//!
//! Each is modelled in metres, to the size that the built-in furnishing gives it. Its origin is the
//! centre of its underside, its front is −Z, and its back, +Z, is what stands against a wall.

mod arms;
mod camp;
mod cavern;
mod household;
mod kitchen;
mod lights;
mod mine;
mod model;
mod prison;
mod sacred;
mod smithy;
mod stores;
mod study;
mod treasure;

use std::sync::{LazyLock, OnceLock};

use bevy::prelude::*;

pub(crate) use self::model::Material;
use self::model::Model;
use super::quads::Quads;

const MAX_VARIANTS: usize = 3;

/// A kind of prop, how many variants it has, and what builds one.
type Entry = (&'static str, u32, fn(&mut Model));

const CATALOG: [&[Entry]; 13] = [
    arms::PROPS,
    camp::PROPS,
    cavern::PROPS,
    household::PROPS,
    kitchen::PROPS,
    lights::PROPS,
    mine::PROPS,
    prison::PROPS,
    sacred::PROPS,
    smithy::PROPS,
    stores::PROPS,
    study::PROPS,
    treasure::PROPS,
];

/// One variant of a built-in prop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ModelId {
    index: usize,
    variant: u32,
}

impl ModelId {
    /// The variant that `roll` picks, if the kind is built in.
    pub(crate) fn find(kind: &str, roll: u32) -> Option<Self> {
        let (index, entry) = entries().enumerate().find(|(_, entry)| entry.0 == kind)?;
        let variant = roll % entry.1;
        Some(Self { index, variant })
    }

    /// Each model is built once, by the first task that needs it.
    fn model(self) -> &'static Model {
        static MODELS: LazyLock<Vec<[OnceLock<Model>; MAX_VARIANTS]>> =
            LazyLock::new(|| entries().map(|_| default()).collect());
        MODELS[self.index][self.variant as usize].get_or_init(|| {
            let mut model = Model::new(self.variant);
            (entries().nth(self.index)).inspect(|entry| entry.2(&mut model));
            model
        })
    }

    /// A flame is never the first.
    pub(crate) fn materials(self) -> impl Iterator<Item = Material> {
        self.model().parts.keys().copied()
    }

    /// The mesh of one of its [`materials`](Self::materials).
    pub(crate) fn mesh(self, material: Material, scale: Vec3) -> Mesh {
        let (part, colors) = &self.model().parts[&material];
        let mut quads = part.clone();
        if scale != Vec3::ONE {
            let place = Transform::from_scale(scale.max(Vec3::splat(1e-4)));
            quads = Quads::new(Vec3::ZERO);
            quads.placed(place, |it| it.clone_from(part));
        }
        (quads.into_mesh()).with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors.clone())
    }
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    CATALOG.into_iter().flatten()
}
