//! Where lamps and wall props hang, and what a theme's lamps look like.

use bevy::{math::vec3, prelude::*};

use super::{
    batches::Batches,
    style::{ChunkStyle, Visual},
};
use crate::{
    generate::random,
    geometry::{Face, facing},
    grid::{Cell, Direction, is_walkable},
    render::{
        Lamp, Part, Surface,
        meshes::props::{Form, Prop},
    },
};

/// The cells from one wall prop to the next, without a theme.
const SPACING: u32 = 3;

impl ChunkStyle<'_> {
    /// The side of a cell that a lamp or a prop hangs on. The cell alone decides, so chunks agree.
    pub(super) fn lamp_side(self, cell: Cell) -> Option<Direction> {
        let (grid, dungeon, theme) = (self.level.passages(), &self.level.dungeon, self.theme());
        let spacing = theme.map_or(SPACING, |theme| theme.lamp_spacing) as i32;
        let is_sunny = theme.is_some_and(|theme| theme.sun.is_some())
            && !self.level.layout.roof
            && !grid.contains(cell.neighbor(Direction::Up));
        // A flight has one, high over its last steps.
        let is_due = || match grid.stairs_at(cell) {
            Some(flight) => cell == flight.head().neighbor(Direction::Up),
            None => (cell.col + cell.row + cell.floor).rem_euclid(spacing) == 0,
        };
        if !is_due()
            || is_sunny
            || !is_walkable(grid, cell)
            || dungeon
                .as_ref()
                .is_some_and(|it| it.lever_at(cell).is_some())
        {
            return None;
        }
        let is_wall = |&side: &Direction| {
            !grid.is_open(cell, side)
                && dungeon
                    .as_ref()
                    .is_none_or(|it| it.door_at(cell, side).is_none())
        };
        let place = u64::from(cell.col as u32) << 32 | u64::from(cell.row as u32);
        let walls = Direction::HORIZONTAL.into_iter().filter(is_wall);
        walls.min_by_key(|&side| random::derive(self.style.seed ^ side as u64, "lamp", place))
    }

    /// The point on the wall at which a cell's lamp gives light, in the maze's space.
    pub(super) fn lamp_point(self, cell: Cell, side: Direction) -> Vec3 {
        let layout = &self.level.layout;
        let height = (1.25 * layout.body_height).min(0.72 * layout.headroom());
        layout.cell_center(cell) + side.to_vec3() * layout.corridor() / 2.0 + Vec3::Y * height
    }
}

/// What hangs on one face of a wall's side, if anything does.
pub(super) fn hang<'a>(
    chunk: ChunkStyle<'a>,
    face: &Face,
    batches: &mut Batches<'a>,
) -> Option<Visual> {
    let cell = face.cells[0];
    let side = (chunk.lamp_side(cell)).filter(|&side| side == face.side.opposite())?;
    let point = chunk.lamp_point(cell, side) - batches.origin;
    let place = Transform::from_translation(point).with_rotation(facing(face.side));
    if let Some(model) = chunk.scene(Part::WallProp, cell, &[cell]) {
        return Some(Visual::Scene(model, place));
    }
    let iron = batches.of(chunk.material(Surface::Iron, cell, &[cell]));
    let mut part = |center: Vec3, size: Vec3, lean: f32| {
        let turn = place.rotation * Quat::from_rotation_x(lean);
        iron.turned_block(place * center, size, turn);
    };
    let glow = |form, size| {
        Visual::Glow(Visual::Prop(Prop::new(form, size), chunk.style.palette.glow.clone()).into())
    };
    let (foot, light) = match chunk.theme()?.lamp {
        Lamp::None => return None,
        Lamp::Torch => {
            part(vec3(0.0, -0.42, -0.005), vec3(0.13, 0.26, 0.03), 0.0);
            part(vec3(0.0, -0.33, -0.06), vec3(0.045, 0.5, 0.045), -0.13);
            part(vec3(0.0, -0.08, -0.092), vec3(0.11, 0.09, 0.11), 0.0);
            let flame = glow(Form::Flame, vec3(0.21, 0.48, 0.21));
            (vec3(0.0, -0.06, -0.092), Visual::Flickering(flame.into()))
        }
        Lamp::Panel => {
            part(vec3(0.0, 0.0, -0.02), vec3(1.3, 0.18, 0.06), 0.0);
            (
                vec3(0.0, -0.055, -0.06),
                glow(Form::Strip, vec3(1.22, 0.11, 0.02)),
            )
        }
    };
    Some(Visual::Placed(
        place.with_translation(place * foot),
        light.into(),
    ))
}
