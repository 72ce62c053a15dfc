//! What is drawn for doors of every kind, windows and levers.

use bevy::{math::vec3, prelude::*};

use super::{
    animation::{DoorLeaf, ShownWhile},
    joints,
    style::{ChunkStyle, Visual},
    surfaces,
};
use crate::{
    dungeon::{Door, DoorKind, Lever},
    geometry::Piece,
    grid::Cell,
    render::{
        Part, Surface,
        meshes::props::{Form, Prop},
    },
};

fn prop(form: Form, size: Vec3, material: &Handle<StandardMaterial>) -> Visual {
    Visual::Prop(Prop::new(form, size), material.clone())
}

fn group(visuals: impl Into<Vec<Visual>>) -> Visual {
    Visual::Group(Transform::IDENTITY, visuals.into())
}

fn scene(chunk: ChunkStyle, part: Part, cells: &[Cell]) -> Option<Visual> {
    let scene = chunk.scene(part, *cells.iter().max()?, cells)?;
    Some(Visual::Scene(scene, Transform::IDENTITY))
}

pub(super) fn door(chunk: ChunkStyle, piece: &Piece, door: &Door) -> Vec<Visual> {
    let (layout, style, cells) = (&chunk.snapshot.layout, chunk.style, &door.between);
    let thickness = layout.leaf_thickness(DoorKind::Plain);
    let size = vec3(layout.corridor(), layout.headroom(), thickness);
    let frame = size.with_z(1.2 * layout.wall_thickness);
    let [wood, iron] = [Surface::Door, Surface::Iron].map(|it| chunk.material(it, cells[0], cells));
    let scene = |part| {
        let sunk = Transform::from_translation(joints::sink(chunk));
        scene(chunk, part, cells).map(|it| match joints::cover(chunk, cells) {
            true => group([Visual::Group(sunk, vec![it])]),
            false => it,
        })
    };
    let leaf = |visual: Visual| {
        let opaque = chunk.is_opaque(door.id).then_some((style.maze, door.id));
        Visual::DoorLeaf(
            visual.into(),
            DoorLeaf {
                height: size.y,
                opaque,
            },
        )
    };
    let sign = |part, form, material, when| {
        // A theme keeps closer to the collider.
        let size = chunk
            .theme()
            .map_or(frame, |_| frame.with_z(0.9 * layout.wall_thickness));
        let visual = scene(part).unwrap_or_else(|| prop(form, size, material));
        Visual::Shown(visual.into(), when)
    };
    let slab = || prop(Form::Slab, size, wood);
    let shown = match (door.kind, door.lock) {
        (DoorKind::Secret, _) => return vec![leaf(group([wall(chunk, piece, door)]))],
        (DoorKind::Window, _) => {
            let bars = || prop(Form::Bars, frame, iron);
            let framed = || Some(group([bars(), themed_frame(chunk, door, frame)?]));
            return vec![scene(Part::Window).or_else(framed).unwrap_or_else(bars)];
        }
        (DoorKind::Plain, Some(lock)) => {
            let colored = |form| prop(form, size, style.palette.lock(lock));
            match scene(Part::Door) {
                // A bought kit knows nothing of the locks' colours.
                Some(leaf) if joints::cover(chunk, cells) => group([leaf, colored(Form::Emblem)]),
                Some(leaf) => leaf,
                None if chunk.theme().is_some() => {
                    group([prop(Form::Gate, size, iron), colored(Form::Bands)])
                }
                None => colored(Form::Gate),
            }
        }
        (DoorKind::Shortcut, _) => scene(Part::ShortcutDoor)
            .or_else(|| scene(Part::Door))
            .unwrap_or_else(|| group([slab(), prop(Form::Straps, size, iron)])),
        (DoorKind::Lever, _) => scene(Part::LeverDoor).unwrap_or_else(|| {
            group([
                prop(Form::Portcullis, size, iron),
                prop(Form::Emblem, size, style.lever_material(door.id)),
            ])
        }),
        _ => scene(Part::Door).unwrap_or_else(|| match chunk.theme() {
            Some(_) => group([slab(), prop(Form::Hinges, size, iron)]),
            None => slab(),
        }),
    };
    let frame = scene(Part::DoorFrame)
        .or_else(|| themed_frame(chunk, door, frame))
        .unwrap_or_else(|| prop(Form::DoorFrame, frame, wood));
    let hold = sign(
        Part::Hold,
        Form::Cross,
        &style.palette.hold,
        ShownWhile::Held,
    );
    let bar = (door.kind == DoorKind::Shortcut).then(|| {
        sign(
            Part::Bar,
            Form::Bar,
            (chunk.theme()).map_or(&style.palette.bar, |_| {
                chunk.material(Surface::Beam, cells[0], cells)
            }),
            ShownWhile::NotFound,
        )
    });
    [frame, leaf(shown), hold].into_iter().chain(bar).collect()
}

fn themed_frame(chunk: ChunkStyle, door: &Door, size: Vec3) -> Option<Visual> {
    let theme = chunk.theme()?;
    let part = |form, surface| {
        prop(
            form,
            size,
            chunk.material(surface, door.between[0], &door.between),
        )
    };
    let timbers = (theme.relief > 0.0).then(|| part(Form::Timbers, Surface::Beam));
    let others = match (theme.arches, &timbers) {
        (true, _) => vec![
            part(Form::Arch, Surface::Trim),
            part(Form::Spandrels, Surface::Wall),
        ],
        (false, None) => vec![part(Form::DoorFrame, Surface::Trim)],
        (false, Some(_)) => Vec::new(),
    };
    Some(group(others.into_iter().chain(timbers).collect::<Vec<_>>()))
}

/// A secret door is drawn as the wall that would stand in its place, by the code that draws walls.
fn wall(chunk: ChunkStyle, piece: &Piece, door: &Door) -> Visual {
    let wall = chunk.snapshot.as_wall(door);
    let back = piece.transform.rotation.inverse();
    let place = back * (wall.transform.translation - piece.transform.translation);
    Visual::Group(
        Transform::from_translation(place).with_rotation(back),
        surfaces::visuals(chunk, &wall),
    )
}

pub(super) fn lever(chunk: ChunkStyle, lever: &Lever) -> Vec<Visual> {
    let size = Vec3::splat(0.35 * chunk.snapshot.layout.body_height);
    let cells = &[lever.cell];
    let iron = chunk.material(Surface::Iron, lever.cell, cells);
    let base = scene(chunk, Part::Lever, cells).unwrap_or_else(|| prop(Form::Plate, size, iron));
    let handle = scene(chunk, Part::LeverHandle, cells)
        .unwrap_or_else(|| prop(Form::Handle, size, chunk.style.lever_material(lever.door)));
    vec![base, Visual::Handle(handle.into())]
}
