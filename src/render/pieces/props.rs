//! What is drawn for a prop.

use bevy::{light::NotShadowCaster, math::vec3, prelude::*};

use super::{
    lamps::Glow,
    style::{ChunkStyle, Visual},
};
use crate::{
    dungeon::{Furnishing, Prop},
    generate::random,
    render::{
        Surface,
        art::scenes::Model,
        meshes::{
            furniture::{Material, ModelId},
            shared::Form,
        },
    },
};

/// How far above the floor a blob shadow lies, in metres. It is over any rug.
const SHADOW_HEIGHT: f32 = 0.024;

pub(super) fn visuals(chunk: ChunkStyle, prop: &Prop) -> Vec<Visual> {
    let (style, cell) = (chunk.style, prop.cell(chunk.layout));
    let is_hung = chunk.level.interior().wall_of(prop).is_some();
    let kind = chunk.level.dungeon.as_ref().and_then(|it| it.kind_of(prop));
    let own = kind.and_then(|kind| {
        let (path, fitting) = kind.model.as_ref()?;
        let scene = style.prop_scenes.get(path)?.clone();
        let stretch = Transform::from_scale(prop.size / kind.size);
        let scene = Visual::Scene(
            Model {
                scene,
                fitting: None,
            },
            *fitting,
        );
        Some(vec![Visual::Group(stretch, vec![scene])])
    });
    let material = |surface| chunk.material(surface, &[cell]);
    let built_in = || {
        let kind = Furnishing::built_in().kind(&prop.kind)?;
        // A room's banners and shields all bear one device.
        let room = prop.room.filter(|_| is_hung);
        let roll = random::derive(style.seed, "prop", room.map_or(prop.id.0, |it| it.0).into());
        let model = ModelId::find(&kind.name, roll as u32)?;
        let part = |part: Material| {
            let (form, scale) = (Form::Furniture(model, part), prop.size / kind.size);
            let palette = &style.palette;
            match part {
                Material::Wood => Visual::shared(form, scale, material(Surface::Furniture)),
                Material::Iron => Visual::shared(form, scale, material(Surface::Iron)),
                Material::Stone => Visual::shared(form, scale, material(Surface::Trim)),
                Material::Matte => Visual::shared(form, scale, &palette.matte),
                Material::Glossy => Visual::shared(form, scale, &palette.glossy),
                Material::Ember => Visual::glow(form, scale, &palette.ember),
                Material::Flame => Visual::glow(form, scale, &palette.glow).with(Glow),
            }
        };
        Some(model.materials().map(part).collect())
    };
    let plain = || {
        vec![Visual::shared(
            Form::Slab,
            prop.size,
            material(Surface::Door),
        )]
    };
    let mut visuals: Vec<Visual> = own.or_else(built_in).unwrap_or_else(plain);
    // The level's lamps cast no shadows of props.
    if prop.solid && prop.on.is_none() && !is_hung {
        let size = vec3(prop.size.x / 2.0 + 0.03, 1.0, prop.size.z / 2.0 + 0.03);
        let place = Transform::from_xyz(0.0, SHADOW_HEIGHT, 0.0).with_scale(size);
        visuals.push(
            Visual::shared(Form::Blob, Vec3::ONE, &style.palette.shadow)
                .with((place, NotShadowCaster)),
        );
    }
    visuals
}
