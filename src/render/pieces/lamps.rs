//! What wall lamps and wall props look like.

use bevy::{math::vec3, prelude::*};

use super::{
    animation::Flickering,
    style::{ChunkStyle, Visual},
};
use crate::{
    grid::Cell,
    render::{Lamp, Part, Surface, art::palette::Palette, meshes::shared::Form},
    world::{InstalledLevel, LampLight, LampOf},
};

/// The flame or strip of a lamp, which is its parent.
#[derive(Component)]
pub(crate) struct Glow;

/// A game's scene on the wall of a cell, if it has one, in the space of a piece at `origin`.
pub(super) fn wall_prop(
    chunk: ChunkStyle,
    cell: Cell,
    origin: Vec3,
    front: Option<Vec3>,
) -> Option<Visual> {
    let model = chunk.scene(Part::WallProp, cell, &[cell])?;
    let is_on_this_wall = |it: &Transform| front.is_none_or(|front| it.forward().dot(front) > 0.5);
    let mount = chunk.level.wall_mount(cell).filter(is_on_this_wall)?;
    Some(Visual::Scene(
        model,
        mount.with_translation(mount.translation - origin),
    ))
}

/// A wall lamp's holder and glow, unless a game's scene hangs there.
pub(super) fn visuals(chunk: ChunkStyle, cell: Cell) -> Vec<Visual> {
    if chunk.scene(Part::WallProp, cell, &[cell]).is_some() {
        return Vec::new();
    }
    let glow = |form, size| Visual::glow(form, size, &chunk.style.palette.glow);
    let (holder, foot, light) = match chunk.theme.map(|it| it.lamp) {
        Some(Lamp::Panel) => {
            let strip = glow(Form::Strip, vec3(1.22, 0.11, 0.02));
            (Form::Housing, vec3(0.0, -0.055, -0.06), strip)
        }
        _ => {
            let flame = glow(Form::Flame, vec3(0.21, 0.48, 0.21));
            (
                Form::Sconce,
                vec3(0.0, -0.06, -0.092),
                flame.with(Flickering),
            )
        }
    };
    let holder = Visual::shared(holder, Vec3::ONE, chunk.material(Surface::Iron, &[cell]));
    vec![
        holder,
        light.with((Glow, Transform::from_translation(foot))),
    ]
}

/// Dims, tints or hides each glow as its lamp's light differs from the level's.
pub(crate) fn tint_glows(
    lamps: Query<(&LampLight, &LampOf, &Children), Changed<LampLight>>,
    mut glows: Query<(&mut Visibility, &mut MeshMaterial3d<StandardMaterial>), With<Glow>>,
    levels: Query<&InstalledLevel>,
    (palette, mut materials): (Res<Palette>, ResMut<Assets<StandardMaterial>>),
) {
    let shine = |it: &LampLight| it.color.to_vec3() * it.intensity;
    for (light, lamp, children) in lamps {
        let usual = levels
            .get(lamp.maze)
            .ok()
            .and_then(|it| it.lamps.first(lamp.id));
        let tint = ((shine(light) + 0.01) / (shine(&usual.unwrap_or(*light)) + 0.01))
            .min(Vec3::splat(30.0));
        for &child in children {
            let Ok((mut visibility, mut material)) = glows.get_mut(child) else {
                continue;
            };
            let is_out = light.intensity == 0.0;
            visibility.set_if_neq(if is_out {
                Visibility::Hidden
            } else {
                Visibility::Inherited
            });
            if is_out || tint == Vec3::ONE {
                material.set_if_neq(MeshMaterial3d(palette.glow.clone()));
                continue;
            }
            if material.0 == palette.glow {
                let copy = materials.get(&palette.glow).cloned().unwrap_or_default();
                material.0 = materials.add(copy);
            }
            if let Some(mut own) = materials.get_mut(&material.0) {
                own.base_color = LinearRgba::from_vec3(tint).into();
            }
        }
    }
}
