//! What is drawn for ladders, stairs, keys, the ends and whole rooms.

use bevy::{math::vec3, prelude::*};

use super::style::{ChunkStyle, Visual};
use crate::{
    dungeon::{Key, Room},
    geometry::{Entrance, Exit, Ladder, Piece, Role, Shape},
    grid::{Cell, Stairs},
    render::{
        Part, Surface,
        meshes::props::{Form, Prop},
    },
};

pub(super) fn visuals(chunk: ChunkStyle, piece: &Piece) -> Vec<Visual> {
    let (layout, palette) = (&chunk.snapshot.layout, &chunk.style.palette);
    let cell = match &piece.role {
        Role::Ladder(Ladder { cell, .. })
        | Role::Stairs(Stairs { foot: cell, .. })
        | Role::Key(Key { cell, .. })
        | Role::Entrance(Entrance { cell, .. })
        | Role::Exit(Exit { cell, .. }) => *cell,
        Role::Room(room) => return Vec::from_iter(room_scene(chunk, room)),
        _ => return Vec::new(),
    };
    let cells = [cell];
    let scene = |part: Part| {
        Some(Visual::Scene(
            chunk.scene(part, cell, &cells)?,
            Transform::IDENTITY,
        ))
    };
    let prop = |form, size, material: &Handle<StandardMaterial>| {
        Visual::Prop(Prop::new(form, size), material.clone())
    };
    let either =
        |part, form, size, material| scene(part).unwrap_or_else(|| prop(form, size, material));
    let material = |surface| chunk.material(surface, cell, &cells);
    let pad = vec3(0.6 * layout.corridor(), 0.02, 0.6 * layout.corridor());
    match (&piece.role, &piece.shape) {
        (Role::Ladder(_), _) => {
            let size = vec3(layout.hatch_size, layout.floor_height, 0.0);
            vec![either(
                Part::Ladder,
                Form::Ladder,
                size,
                material(Surface::Ladder),
            )]
        }
        (_, &Shape::Ramp(size)) if chunk.theme().is_some() && scene(Part::Stairs).is_none() => {
            // Steps reach into rough walls, which may recede.
            let wider = size
                + Vec3::X
                    * chunk
                        .theme()
                        .map_or(0.0, |theme| 1.7 * theme.relief)
                        .min(0.8 * layout.wall_thickness);
            vec![
                prop(Form::Flight, wider, material(Surface::Stairs)),
                prop(Form::Handrails, size, material(Surface::Beam)),
            ]
        }
        (_, &Shape::Ramp(size)) => vec![either(
            Part::Stairs,
            Form::Steps,
            size,
            material(Surface::Stairs),
        )],
        (Role::Key(key), _) => {
            let size = Vec3::Y * 0.6 * layout.body_height;
            vec![Visual::Turning(
                either(Part::Key, Form::Key, size, palette.lock(key.lock)).into(),
            )]
        }
        (Role::Entrance(_), _) => {
            vec![either(Part::Entrance, Form::Pad, pad, &palette.entrance)]
        }
        (Role::Exit(_), _) => scene(Part::Exit).map_or_else(
            || {
                // Under open sky it stands over the walls, to be seen from afar.
                let floors = if chunk.snapshot.is_top_floor() && !layout.roof {
                    5.0
                } else {
                    0.99
                };
                let beam = (0.5 * pad).with_y(floors * layout.headroom());
                let beam = match chunk.theme() {
                    Some(_) => prop(
                        Form::Beacon,
                        beam * vec3(1.6, floors.sqrt(), 1.6),
                        &palette.glow,
                    ),
                    None => prop(Form::Slab, beam, &palette.beam),
                };
                vec![
                    prop(Form::Pad, pad, &palette.exit),
                    Visual::Glow(beam.into()),
                ]
            },
            |scene| vec![scene],
        ),
        _ => Vec::new(),
    }
}

/// The middle of a room's bounds need not be one of its cells, so it is asked for by its kind.
fn room_scene(chunk: ChunkStyle, room: &Room) -> Option<Visual> {
    let (Room { min, max, .. }, style) = (room, chunk.style);
    let middle = |min: i32, max: i32| (min + max + 1) / 2;
    let place = Cell::new(
        middle(min.col, max.col),
        middle(min.row, max.row),
        min.floor,
    );
    let scene = (style.scenes).pick(Part::Room, place, Some(&room.kind), style.seed)?;
    let mirror = vec3(if room.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
    Some(Visual::Scene(scene, Transform::from_scale(mirror)))
}
