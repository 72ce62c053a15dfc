//! Where lamps and wall props hang, and what a theme's lamps look like.

use bevy::{math::vec3, prelude::*};

use super::{
    animation::Flickering,
    batches::Batches,
    style::{ChunkStyle, Visual},
};
use crate::{
    generate::random,
    geometry::polygon,
    grid::{Cell, Direction, is_walkable},
    render::{Lamp, Part, Surface, meshes::props::Form},
};

/// The cells from one wall prop to the next, without a theme.
const SPACING: u32 = 3;

impl ChunkStyle<'_> {
    /// Where in a cell a lamp or a prop hangs, in the maze's space and with its front to the room.
    /// The cell alone decides, so chunks agree.
    pub(super) fn lamp(self, cell: Cell) -> Option<Transform> {
        let (grid, layout, theme) = (self.level.passages(), &self.level.layout, self.theme);
        let dungeon = self.level.dungeon.as_ref();
        let spacing = theme.map_or(SPACING, |theme| theme.lamp_spacing) as i32;
        // A tiling's cells are larger.
        let spacing = (spacing - i32::from(!grid.is_square())).max(1);
        // A flight has one, high over its last steps.
        let is_due = match grid.stairs_at(cell) {
            Some(flight) => cell == flight.head().neighbor(Direction::Up),
            None => (cell.col + cell.row + cell.floor).rem_euclid(spacing) == 0,
        };
        let is_sunny = theme.is_some_and(|theme| theme.sun.is_some())
            && !layout.roof
            && !self.level.grid.contains(cell.neighbor(Direction::Up));
        let has_lever = || dungeon.is_some_and(|it| it.lever_at(cell).is_some());
        if !is_due || is_sunny || !is_walkable(grid, cell) || has_lever() {
            return None;
        }
        let is_wall = |beyond: Cell| {
            let door = || dungeon?.door_at(cell, cell.side_towards(beyond)?);
            !grid.connects(cell, beyond) && door().is_none()
        };
        let place = u64::from(cell.col as u32) << 32 | u64::from(cell.row as u32);
        let edges = layout.edges(grid, cell);
        let (wall, _) = (edges.chunk_by(|a, b| a.beyond == b.beyond).zip(0..))
            .filter(|(side, _)| is_wall(side[0].beyond))
            .min_by_key(|&(_, number)| random::derive(self.style.seed ^ number, "lamp", place))?;
        let face = wall[wall.len() / 2].face;
        let (middle, out) = (polygon::middle(&face), polygon::outward(face));
        let height = layout.cell_center(cell).y + self.lamp_height();
        let lamp = Transform::from_xyz(middle.x, height, middle.y);
        Some(lamp.looking_to(-vec3(out.x, 0.0, out.y), Vec3::Y))
    }

    pub(super) fn lamp_height(self) -> f32 {
        (1.25 * self.level.layout.body_height).min(0.72 * self.level.layout.headroom())
    }
}

/// What hangs at a cell's [lamp](ChunkStyle::lamp).
pub(super) fn hang(batches: &mut Batches, cell: Cell, lamp: Transform) -> Option<Visual> {
    let chunk = batches.chunk;
    let place = lamp.with_translation(lamp.translation - batches.origin);
    if let Some(model) = chunk.scene(Part::WallProp, cell, &[cell]) {
        return Some(Visual::Scene(model, place));
    }
    let iron = batches.of(chunk.material(Surface::Iron, &[cell]));
    let mut part = |center: Vec3, size: Vec3, lean: f32| {
        let turn = place.rotation * Quat::from_rotation_x(lean);
        iron.turned_block(place * center, size, turn);
    };
    let glow = |form, size| Visual::glow(form, size, &chunk.style.palette.glow);
    let (foot, light) = match chunk.theme?.lamp {
        Lamp::None => return None,
        Lamp::Torch => {
            part(vec3(0.0, -0.42, -0.005), vec3(0.13, 0.26, 0.03), 0.0);
            part(vec3(0.0, -0.33, -0.06), vec3(0.045, 0.5, 0.045), -0.13);
            part(vec3(0.0, -0.08, -0.092), vec3(0.11, 0.09, 0.11), 0.0);
            let flame = glow(Form::Flame, vec3(0.21, 0.48, 0.21));
            (vec3(0.0, -0.06, -0.092), flame.with(Flickering))
        }
        Lamp::Panel => {
            part(vec3(0.0, 0.0, -0.02), vec3(1.3, 0.18, 0.06), 0.0);
            let strip = glow(Form::Strip, vec3(1.22, 0.11, 0.02));
            (vec3(0.0, -0.055, -0.06), strip)
        }
    };
    Some(light.with(place.with_translation(place * foot)))
}
