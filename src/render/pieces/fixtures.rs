//! What is drawn for ladders, stairs, keys, the ends and whole rooms.

use bevy::{math::vec3, prelude::*};

use super::{
    animation::Turning,
    room_model,
    style::{ChunkStyle, Visual},
};
use crate::{
    dungeon::{Key, Room},
    geometry::{Entrance, Exit, Ladder, Piece, Role, Shape},
    grid::{Cell, Stairs},
    render::{Part, Surface, meshes::shared::Form},
};

pub(super) fn visuals(chunk: ChunkStyle, piece: &Piece) -> Vec<Visual> {
    let (layout, palette) = (chunk.layout, &chunk.style.palette);
    let cell = match &piece.role {
        Role::Ladder(Ladder { cell, .. })
        | Role::Stairs(Stairs { foot: cell, .. })
        | Role::Key(Key { cell, .. })
        | Role::Entrance(Entrance { cell, .. })
        | Role::Exit(Exit { cell, .. }) => *cell,
        Role::Room(room) => {
            return Vec::from_iter(
                room_model::visual(chunk, room).or_else(|| room_scene(chunk, room)),
            );
        }
        _ => return Vec::new(),
    };
    let chunk = chunk.at(&[cell]);
    let scene = |part| chunk.part(part, &[cell]);
    let material = |surface| chunk.material(surface, &[cell]);
    let either = |part, form, size, material| {
        scene(part).unwrap_or_else(|| Visual::shared(form, size, material))
    };
    let pad = vec3(0.6 * layout.corridor(), 0.02, 0.6 * layout.corridor());
    let marker = |color| match chunk.theme {
        Some(_) => {
            // It has no collider, so it is low enough to walk through unnoticed.
            let size = Vec3::splat(0.7 * layout.corridor()).with_y(0.04);
            let kerb = Visual::shared(Form::Kerb, size, material(Surface::Trim));
            vec![kerb, Visual::glow(Form::Inlay, size, color)]
        }
        None => vec![Visual::shared(Form::Pad, pad, color)],
    };
    match (&piece.role, &piece.shape) {
        (Role::Ladder(_), _) => {
            let size = vec3(layout.hatch_size, layout.floor_height, 0.0);
            let wood = material(Surface::Ladder);
            vec![either(Part::Ladder, Form::Ladder, size, wood)]
        }
        (_, &Shape::Ramp(size)) => {
            let stone = material(Surface::Stairs);
            let Some(theme) = chunk.theme.filter(|_| scene(Part::Stairs).is_none()) else {
                return vec![either(Part::Stairs, Form::Steps, size, stone)];
            };
            // Steps reach into rough walls, which may recede.
            let wider = size + Vec3::X * (1.7 * theme.relief).min(0.8 * layout.wall_thickness);
            vec![
                Visual::shared(Form::Flight, wider, stone),
                Visual::shared(Form::Handrails, size, material(Surface::Beam)),
            ]
        }
        (Role::Key(key), _) => {
            let size = Vec3::Y * 0.6 * layout.body_height;
            let (at, terrain) = (piece.transform.translation, chunk.level.obstacles.terrain());
            // On a model's table, the floor map has the table's own height.
            let ground = terrain
                .map(|it| it.floor_at(at))
                .filter(|it| it.kind.is_walkable());
            let is_on_stand =
                at.y > ground.map_or(layout.cell_center(cell).y, |it| it.height) + 0.01;
            if is_on_stand && scene(Part::Key).is_none() {
                return vec![Visual::shared(
                    Form::LyingKey,
                    0.85 * size,
                    palette.lock(key.lock),
                )];
            }
            let key = either(Part::Key, Form::Key, size, palette.lock(key.lock));
            vec![key.with(Turning)]
        }
        (Role::Entrance(_), _) if let Some(scene) = scene(Part::Entrance) => vec![scene],
        (Role::Entrance(_), _) => marker(&palette.entrance),
        (Role::Exit(_), _) if let Some(scene) = scene(Part::Exit) => vec![scene],
        (Role::Exit(_), _) => {
            // Under open sky the beam rises above the walls, to be seen from afar.
            let floors = if chunk.is_under_sky() { 5.0 } else { 0.99 };
            let size = (0.5 * pad).with_y(floors * layout.headroom());
            let beacon = size * vec3(1.6, floors.sqrt(), 1.6);
            let beam = match chunk.theme {
                Some(_) => Visual::glow(Form::Beacon, beacon, &palette.glow),
                None => Visual::glow(Form::Slab, size, &palette.beam),
            };
            marker(&palette.exit).into_iter().chain([beam]).collect()
        }
        _ => Vec::new(),
    }
}

/// The middle of a room's bounds need not be one of its cells, so it is asked for by its kind.
fn room_scene(chunk: ChunkStyle, room: &Room) -> Option<Visual> {
    let (Room { min, max, .. }, style) = (room, chunk.style);
    let middle = |min: i32, max: i32| (min + max + 1) / 2;
    let (col, row) = (middle(min.col, max.col), middle(min.row, max.row));
    let place = Cell::new(col, row, min.floor);
    let scene = (style.scenes).pick(Part::Room, place, Some(&room.kind), style.seed)?;
    let mirror = vec3(if room.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
    Some(Visual::Scene(scene, Transform::from_scale(mirror)))
}
