//! What is drawn for doors of every kind, windows and levers.

use bevy::{math::vec3, prelude::*};

use super::{
    animation::{DoorLeaf, LeverHandle, ShownWhile},
    joints,
    style::{ChunkStyle, Visual},
    surfaces,
};
use crate::{
    dungeon::{Door, DoorKind, Lever},
    geometry::Piece,
    render::{Part, Pattern, Surface, Theme, meshes::shared::Form},
};

fn group(visuals: impl Into<Vec<Visual>>) -> Visual {
    Visual::Group(Transform::IDENTITY, visuals.into())
}

pub(super) fn door(chunk: ChunkStyle, piece: &Piece, door: &Door) -> Vec<Visual> {
    let (layout, style, cells) = (chunk.layout, chunk.style, &door.between);
    let thickness = layout.leaf_thickness(DoorKind::Plain);
    let size = vec3(layout.corridor(), layout.headroom(), thickness);
    let frame = size.with_z(1.2 * layout.wall_thickness);
    let material = |surface| chunk.material(surface, cells);
    let [wood, iron] = [Surface::Door, Surface::Iron].map(material);
    let scene = |part| {
        let sunk = Transform::from_translation(joints::sink(chunk));
        let scene = chunk.part(part, cells)?;
        Some(match joints::cover(chunk, cells) {
            true => group([Visual::Group(sunk, vec![scene])]),
            false => scene,
        })
    };
    let leaf = |visual: Visual| {
        let opaque = chunk.is_opaque(door.id).then_some((style.maze, door.id));
        let height = size.y;
        visual.with(DoorLeaf { height, opaque })
    };
    let sign = |part, form, material, when: ShownWhile| {
        // A theme keeps closer to the collider.
        let size = chunk
            .theme
            .map_or(frame, |_| frame.with_z(0.9 * layout.wall_thickness));
        let visual = scene(part).unwrap_or_else(|| Visual::shared(form, size, material));
        visual.with((when, Visibility::Hidden))
    };
    let prop = |form, material| Visual::shared(form, size, material);
    let solid = |theme| {
        let [face, fittings] = solid_forms(theme);
        [prop(face, wood), prop(fittings, iron)]
    };
    let shown = match (door.kind, door.lock) {
        (DoorKind::Secret, _) => return vec![leaf(group([wall(chunk, piece, door)]))],
        (DoorKind::Window, _) => {
            let bars = || Visual::shared(Form::Bars, frame, iron);
            let framed = || Some(group([bars(), themed_frame(chunk, door, frame)?]));
            return vec![scene(Part::Window).or_else(framed).unwrap_or_else(bars)];
        }
        (DoorKind::Plain, _) if let count @ 2.. = door.locks().count() => {
            let pitch = (0.7 * size.x / count as f32).min(0.66);
            let badge = |(lock, nth): (_, u16)| {
                let at = vec3(
                    (f32::from(nth) - (count - 1) as f32 / 2.0) * pitch,
                    0.64 * size.y,
                    0.0,
                );
                let place = Transform::from_translation(at)
                    .with_scale(Vec3::splat(pitch / 0.66).with_z(1.0));
                let shield = prop(Form::Badge, style.palette.lock(lock));
                Visual::Group(place, vec![shield, prop(Form::BadgeKeyhole, iron)])
            };
            let bars = || prop(chunk.theme.map_or(Form::Gate, |_| Form::BarredGate), iron);
            let leaf = scene(Part::Door).unwrap_or_else(bars);
            group(Vec::from_iter(
                [leaf].into_iter().chain(door.locks().zip(0..).map(badge)),
            ))
        }
        (DoorKind::Plain, Some(lock)) => {
            let colored = |form| prop(form, style.palette.lock(lock));
            match scene(Part::Door) {
                // A bought kit knows nothing of the locks' colours.
                Some(leaf) if joints::cover(chunk, cells) => group([leaf, colored(Form::Emblem)]),
                Some(leaf) => leaf,
                None if chunk.theme.is_some() => {
                    group([prop(Form::BarredGate, iron), colored(Form::Shield)])
                }
                None => colored(Form::Gate),
            }
        }
        (DoorKind::Shortcut, _) => scene(Part::ShortcutDoor)
            .or_else(|| scene(Part::Door))
            .unwrap_or_else(|| match chunk.theme.map(solid) {
                Some([face, fittings]) => group([face, fittings, prop(Form::Bands, iron)]),
                None => group([prop(Form::Slab, wood), prop(Form::Straps, iron)]),
            }),
        (DoorKind::Lever, _) => scene(Part::LeverDoor).unwrap_or_else(|| {
            let (bars, emblem) = match chunk.theme {
                Some(_) => (Form::SpikedPortcullis, Form::Diamond),
                None => (Form::Portcullis, Form::Emblem),
            };
            let colored = chunk.lever_material(door.id);
            group([prop(bars, iron), prop(emblem, colored)])
        }),
        _ => scene(Part::Door).unwrap_or_else(|| match chunk.theme {
            Some(theme) => group(solid(theme)),
            None => prop(Form::Slab, wood),
        }),
    };
    let frame = scene(Part::DoorFrame)
        .or_else(|| themed_frame(chunk, door, frame))
        .unwrap_or_else(|| Visual::shared(Form::DoorFrame, frame, wood));
    let red = &style.palette.hold;
    let hold = sign(Part::Hold, Form::Cross, red, ShownWhile::Held);
    let bar = (door.kind == DoorKind::Shortcut).then(|| {
        let wood = chunk
            .theme
            .map_or(&style.palette.bar, |_| material(Surface::Beam));
        sign(Part::Bar, Form::Bar, wood, ShownWhile::NotFound)
    });
    [frame, leaf(shown), hold].into_iter().chain(bar).collect()
}

/// The face of a theme's solid door, and its ironwork.
fn solid_forms(theme: &Theme) -> [Form; 2] {
    let repeat = (1000.0 * theme.door.metres).round() as u32;
    match theme.wall.pattern {
        Pattern::Panels => [Form::Panels, Form::Pulls],
        _ => [Form::Boards { repeat }, Form::Hinges],
    }
}

fn themed_frame(chunk: ChunkStyle, door: &Door, size: Vec3) -> Option<Visual> {
    let theme = chunk.theme?;
    let material = |surface| chunk.material(surface, &door.between);
    let part = |form, surface| Visual::shared(form, size, material(surface));
    let mut parts = Vec::new();
    if theme.arches {
        parts.push(part(Form::Arch, Surface::Trim));
        parts.push(part(Form::Spandrels, Surface::Wall));
    }
    if theme.relief > 0.0 {
        parts.push(part(Form::Timbers, Surface::Beam));
    } else if !theme.arches {
        parts.push(part(Form::DoorFrame, Surface::Trim));
    }
    Some(group(parts))
}

/// A secret door is drawn as the wall that would stand in its place, by the code that draws walls.
fn wall(chunk: ChunkStyle, piece: &Piece, door: &Door) -> Visual {
    let wall = chunk.snapshot.as_wall(door);
    let back = piece.transform.rotation.inverse();
    let place = back * (wall.transform.translation - piece.transform.translation);
    let place = Transform::from_translation(place).with_rotation(back);
    Visual::Group(place, surfaces::visuals(chunk, &wall))
}

pub(super) fn lever(chunk: ChunkStyle, lever: &Lever) -> Vec<Visual> {
    let size = Vec3::splat(0.35 * chunk.layout.body_height);
    let cells = &[lever.cell];
    let iron = chunk.material(Surface::Iron, cells);
    let colored = chunk.lever_material(lever.door);
    let prop = |form, material| Visual::shared(form, size, material);
    let (mount, handle) = match chunk.theme {
        Some(theme) => {
            // The mount reaches into rough walls, which may recede.
            let sunk = size.with_z(theme.relief.min(0.4 * chunk.layout.wall_thickness));
            let handle = group([prop(Form::Shaft, colored), prop(Form::Grip, colored)]);
            (Visual::shared(Form::Mount, sunk, iron), handle)
        }
        None => (prop(Form::Plate, iron), prop(Form::Handle, colored)),
    };
    let either = |part, own| chunk.part(part, cells).unwrap_or(own);
    let handle = either(Part::LeverHandle, handle).with(LeverHandle);
    vec![either(Part::Lever, mount), handle]
}
