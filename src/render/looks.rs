//! Chooses what is seen of each piece.

use bevy::{math::vec3, prelude::*};

use super::{
    MazeMaterials, MazeScenes, Part, Surface,
    palette::Palette,
    props::{Form, Prop},
    skin,
};
use crate::{
    geometry::{Piece, Role, Shape, Survey},
    grid::Cell,
};

/// One maze's art.
pub(super) struct Style {
    pub(super) palette: Palette,
    pub(super) materials: MazeMaterials,
    pub(super) scenes: MazeScenes,
    pub(super) seed: u64,
}

/// One thing that is drawn for a piece.
pub(super) enum Look {
    Prop(Prop, Handle<StandardMaterial>),
    Mesh(Box<Mesh>, Handle<StandardMaterial>),
    /// Placed in the piece's own space.
    Scene(Handle<WorldAsset>, Transform),
    /// A door's leaf of this height.
    Leaf(Box<Look>, f32),
    Turning(Box<Look>),
    /// Light, which casts no shadow.
    Glow(Box<Look>),
}

/// A style, and the chunk that it is applied to.
#[derive(Clone, Copy)]
pub(super) struct Dresser<'a> {
    pub(super) style: &'a Style,
    pub(super) survey: &'a Survey,
}

impl<'a> Dresser<'a> {
    /// The kind of the room that holds a cell.
    pub(super) fn room(self, cell: Cell) -> Option<&'a str> {
        let room = self.survey.rooms.iter().find(|room| room.contains(cell));
        room.map(|room| room.kind.as_str())
    }

    pub(super) fn material(
        self,
        surface: Surface,
        floor: i32,
        room: Option<&str>,
    ) -> &'a Handle<StandardMaterial> {
        let own = self.style.materials.get(surface, floor, room);
        own.unwrap_or_else(|| self.style.palette.surface(surface, floor))
    }

    pub(super) fn scene(
        self,
        part: Part,
        place: Cell,
        room: Option<&str>,
    ) -> Option<&'a Handle<WorldAsset>> {
        self.style.scenes.pick(part, place, room, self.style.seed)
    }

    pub(super) fn looks(self, piece: &Piece) -> Vec<Look> {
        let (layout, palette) = (&self.survey.layout, &self.style.palette);
        let cell = layout.cell_at(piece.transform.translation);
        let room = match &piece.role {
            Role::Wall(_) | Role::Floor(_) | Role::Roof(_) => return skin::looks(self, piece),
            Role::Door(door) => door.between.into_iter().find_map(|cell| self.room(cell)),
            Role::Room(room) => Some(room.kind.as_str()),
            _ => self.room(cell),
        };
        let scene = |part: Part| {
            Some(Look::Scene(
                self.scene(part, cell, room)?.clone(),
                Transform::IDENTITY,
            ))
        };
        let prop = |form, size, material: &Handle<StandardMaterial>| {
            Look::Prop(Prop::new(form, size), material.clone())
        };
        let either =
            |part, form, size, material| scene(part).unwrap_or_else(|| prop(form, size, material));
        let material = |surface| self.material(surface, cell.floor, room);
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
            (_, &Shape::Ramp(size)) => vec![either(
                Part::Stairs,
                Form::Steps,
                size,
                material(Surface::Stairs),
            )],
            (Role::Door(door), _) => {
                let size = vec3(
                    layout.corridor(),
                    layout.headroom(),
                    layout.wall_thickness / 2.0,
                );
                let (form, leaf) = door
                    .lock
                    .map_or((Form::Slab, material(Surface::Door)), |lock| {
                        (Form::Gate, palette.lock(lock))
                    });
                let frame = size.with_z(1.2 * layout.wall_thickness);
                vec![
                    either(
                        Part::DoorFrame,
                        Form::DoorFrame,
                        frame,
                        material(Surface::Door),
                    ),
                    Look::Leaf(either(Part::Door, form, size, leaf).into(), size.y),
                ]
            }
            (Role::Key(key), _) => {
                let size = Vec3::Y * 0.6 * layout.body_height;
                vec![Look::Turning(
                    either(Part::Key, Form::Key, size, palette.lock(key.lock)).into(),
                )]
            }
            (Role::Entrance(_), _) => {
                vec![either(Part::Entrance, Form::Pad, pad, &palette.entrance)]
            }
            (Role::Exit(_), _) => scene(Part::Exit).map_or_else(
                || {
                    // Under open sky it stands over the walls, to be seen from afar.
                    let floors = if self.survey.is_top_floor() && !layout.roof {
                        5.0
                    } else {
                        0.99
                    };
                    let beam = (0.5 * pad).with_y(floors * layout.headroom());
                    vec![
                        prop(Form::Pad, pad, &palette.exit),
                        Look::Glow(prop(Form::Slab, beam, &palette.beam).into()),
                    ]
                },
                |scene| vec![scene],
            ),
            (Role::Room(whole), _) => {
                let mirror =
                    Transform::from_scale(vec3(if whole.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0));
                Vec::from_iter(
                    self.scene(Part::Room, cell, room)
                        .map(|scene| Look::Scene(scene.clone(), mirror)),
                )
            }
            _ => Vec::new(),
        }
    }
}
