//! Where lamps and wall props hang, and what a theme's lamps look like.

use bevy::{math::vec3, prelude::*};

use super::{
    batches::Batches,
    style::{ChunkStyle, Visual},
};
use crate::{
    generate::random,
    geometry::{TiledPlan, facing, polygon},
    grid::{Cell, Direction},
    render::{
        Lamp, Part, Surface,
        meshes::props::{Form, Prop},
    },
};

/// The cells from one wall prop to the next, without a theme.
const SPACING: u32 = 3;

impl ChunkStyle<'_> {
    /// Where in a cell a lamp or a prop hangs, in the maze's space and with its front to the room.
    /// The cell alone decides, so chunks agree.
    pub(super) fn lamp(self, cell: Cell) -> Option<Transform> {
        let (grid, dungeon, theme) = (self.level.passages(), &self.level.dungeon, self.theme());
        let spacing = theme.map_or(SPACING, |theme| theme.lamp_spacing) as i32;
        // A tiling's cells are larger.
        let spacing = (spacing - i32::from(self.level.plan().is_some())).max(1);
        let is_sunny = theme.is_some_and(|theme| theme.sun.is_some())
            && !self.level.layout.roof
            && !self.level.grid.contains(cell.neighbor(Direction::Up));
        // A flight has one, high over its last steps.
        let is_due = || match grid.stairs_at(cell) {
            Some(flight) => cell == flight.head().neighbor(Direction::Up),
            None => (cell.col + cell.row + cell.floor).rem_euclid(spacing) == 0,
        };
        if !is_due()
            || is_sunny
            || !self.level.grid.is_walkable(cell)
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
        let (layout, place) = (
            &self.level.layout,
            u64::from(cell.col as u32) << 32 | u64::from(cell.row as u32),
        );
        let roll = |wall: u64| random::derive(self.style.seed ^ wall, "lamp", place);
        let mut lamp = match self.level.plan() {
            Some(plan) => tiled_wall(plan, cell, roll)?,
            None => {
                let side = (Direction::HORIZONTAL.into_iter().filter(is_wall))
                    .min_by_key(|&side| roll(side as u64))?;
                let foot = layout.cell_center(cell) + side.to_vec3() * layout.corridor() / 2.0;
                Transform::from_translation(foot).with_rotation(facing(side.opposite()))
            }
        };
        lamp.translation.y += self.lamp_height();
        Some(lamp)
    }

    pub(super) fn lamp_height(self) -> f32 {
        (1.25 * self.level.layout.body_height).min(0.72 * self.level.layout.headroom())
    }
}

/// On the floor at the middle of the wall that rolls lowest.
fn tiled_wall(plan: TiledPlan, cell: Cell, roll: impl Fn(u64) -> u64) -> Option<Transform> {
    let corners = plan.corners(cell);
    let insets: Vec<Vec2> = corners.iter().map(|it| it.inset).collect();
    let edges: Vec<_> = polygon::edges(&insets).zip(&corners).collect();
    let walls = edges.chunk_by(|a, b| a.1.beyond == b.1.beyond).zip(0..);
    let closed = walls.filter(|(wall, _)| !plan.maze.is_open(cell, wall[0].1.beyond));
    let (wall, _) = closed.min_by_key(|&(_, number)| roll(number))?;
    let edge = wall[wall.len() / 2].0;
    let (middle, out) = (polygon::middle(&edge), polygon::outward(edge));
    let foot = vec3(middle.x, plan.cell_center(cell).y, middle.y);
    Some(Transform::from_translation(foot).looking_to(-vec3(out.x, 0.0, out.y), Vec3::Y))
}

/// What hangs at a cell's [lamp](ChunkStyle::lamp).
pub(super) fn hang<'a>(
    chunk: ChunkStyle<'a>,
    cell: Cell,
    lamp: Transform,
    batches: &mut Batches<'a>,
) -> Option<Visual> {
    let place = lamp.with_translation(lamp.translation - batches.origin);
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
