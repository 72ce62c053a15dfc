//! A model in one room of a level. Points are in the maze's space.

use std::sync::Arc;

use bevy_math::{IVec2, Rect, Vec2, Vec3, Vec3Swizzles, ivec2};
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use super::{
    floor_plan::{FloorPlan, Place, PlanCell},
    geometry::{MarkerKind, ModelGeometry, Shown},
};
use crate::{
    dungeon::{Dungeon, Room, RoomId, terrain::relief::Relief},
    grid::{Cell, Direction, Maze},
    layout::MazeLayout,
};

/// A model that some rooms of a dungeon have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UsedModel {
    pub(crate) file: String,
    /// In order.
    pub(crate) rooms: Vec<RoomId>,
    #[serde(default)]
    pub(crate) furnish: bool,
    pub(crate) geometry: ModelGeometry,
}

#[derive(Clone)]
#[doc(hidden)]
pub struct PlacedModel {
    pub(crate) plan: Arc<FloorPlan>,
    geometry: ModelGeometry,
    pub(crate) min: Cell,
    turns: u8,
}

impl Dungeon {
    /// The path of the file that a room is modelled in, if it is.
    pub fn model_of(&self, room: &Room) -> Option<&str> {
        Some(&self.used_model(room.id)?.file)
    }

    pub(crate) fn used_model(&self, room: RoomId) -> Option<&UsedModel> {
        (self.furniture().models.iter()).find(|it| it.rooms.binary_search(&room).is_ok())
    }

    /// The path of each model's file, and the index of its scene.
    #[doc(hidden)]
    pub fn model_scenes(&self) -> impl Iterator<Item = (&str, usize)> {
        (self.furniture().models.iter()).map(|it| (&*it.file, it.geometry.contents().scene))
    }

    /// `None` too if the model does not fit the layout or the room.
    pub(crate) fn placed_model(&self, room: &Room, layout: &MazeLayout) -> Option<PlacedModel> {
        PlacedModel::new(&self.used_model(room.id)?.geometry, room, layout)
    }
}

impl PlacedModel {
    pub(crate) fn new(geometry: &ModelGeometry, room: &Room, layout: &MazeLayout) -> Option<Self> {
        let (plan, geometry) = (geometry.proved_plan(layout).ok()?, geometry.clone());
        let placed = Self {
            plan,
            geometry,
            min: room.min,
            turns: room.turns % 4,
        };
        let last = placed.turn(placed.plan.size.as_vec2()).abs().as_ivec2() - 1;
        (ivec2(room.max.col, room.max.row) == ivec2(room.min.col, room.min.row).wrapping_add(last))
            .then_some(placed)
    }

    fn turn(&self, vector: Vec2) -> Vec2 {
        (0..self.turns).fold(vector, |it, _| it.perp())
    }

    /// A point of the plan, in units of which a cell has `pitch`, from the room's corner.
    fn turn_inside(&self, point: Vec2, pitch: f32) -> Vec2 {
        self.turn(point) - self.turn(self.plan.size.as_vec2() * pitch).min(Vec2::ZERO)
    }

    pub(crate) fn point(&self, point: Vec3) -> Vec3 {
        let layout = &self.plan.layout;
        let corner = ivec2(self.min.col, self.min.row).as_vec2() * layout.cell_size;
        let height = point.y + self.min.floor as f32 * layout.floor_height;
        (corner + self.turn_inside(point.xz(), layout.cell_size))
            .extend(height)
            .xzy()
    }

    pub(crate) fn cell(&self, at: IVec2) -> Cell {
        let at = self.turn_inside(at.as_vec2() + 0.5, 1.0).as_ivec2();
        Cell::new(self.min.col + at.x, self.min.row + at.y, self.min.floor)
    }

    pub(crate) fn side(&self, side: Direction) -> Direction {
        Direction::HORIZONTAL[(side as usize + usize::from(self.turns)) % 4]
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, &PlanCell)> + Clone {
        self.plan.each_cell().map(|(at, it)| (self.cell(at), it))
    }

    pub(crate) fn own_cell(&self, cell: Cell) -> Option<&PlanCell> {
        Some(self.cells().find(|it| it.0 == cell)?.1)
    }

    /// The markers of one kind, each with its index among them all, and the cell that it is used from.
    pub(crate) fn places(&self, kind: MarkerKind) -> impl Iterator<Item = (usize, Cell, &Place)> {
        let all = self
            .plan
            .places
            .iter()
            .enumerate()
            .filter(move |it| it.1.kind == kind);
        all.map(|(index, it)| (index, self.cell(self.plan.cell_of(it.stand)), it))
    }

    /// Its front is −Z.
    pub(crate) fn transform(&self, place: &Place) -> Transform {
        Transform::from_translation(self.point(place.at))
            .looking_to(self.turn(place.ahead).extend(0.0).xzy(), Vec3::Y)
    }

    pub(crate) fn marker_in(&self, kind: MarkerKind, cell: Cell) -> Option<&Place> {
        Some(self.places(kind).find(|it| it.1 == cell)?.2)
    }

    /// Where a body stands in a cell, or to use the marker of some kind in it.
    pub(crate) fn stand_in(&self, kind: MarkerKind, cell: Cell) -> Option<Vec3> {
        let marked = self
            .marker_in(kind, cell)
            .map(|it| it.stand.extend(0.0).xzy());
        Some(self.point(marked.or(self.own_cell(cell)?.stand)?))
    }

    /// Where a key or a lever lies in a cell: at its marker, or else on the floor.
    pub(crate) fn item_transform(&self, kind: MarkerKind, cell: Cell) -> Option<Transform> {
        match self.marker_in(kind, cell) {
            Some(place) => Some(self.transform(place)),
            None => self.stand_in(kind, cell).map(Transform::from_translation),
        }
    }

    /// Where a lamp hangs on the wall of a cell that lies in a direction, and the direction into that wall.
    pub(crate) fn mount(&self, cell: Cell, out: Vec3) -> Option<(Vec3, Vec3)> {
        let side = Direction::HORIZONTAL
            .into_iter()
            .find(|&it| self.side(it).to_vec3().dot(out) > 0.5)?;
        let (at, inward) = self.own_cell(cell)?.mounts[side as usize]?;
        Some((self.point(at), self.turn(inward.xz()).extend(0.0).xzy()))
    }

    pub(crate) fn relief(&self) -> Relief {
        self.plan
            .turned_relief(self.turns)
            .moved(ivec2(self.min.col, self.min.row) * self.plan.across())
    }

    /// A window uses a doorway too.
    fn is_used(&self, doorway: usize, maze: &Maze, dungeon: &Dungeon) -> bool {
        let doorway = &self.plan.doorways[doorway];
        let (cell, side) = (self.cell(doorway.cell), self.side(doorway.side));
        maze.is_open(cell, side) || dungeon.door_at(cell, side).is_some()
    }

    /// What no part of a body may be over.
    pub(crate) fn blocked(&self, maze: &Maze, dungeon: &Dungeon) -> Vec<Rect> {
        let unused =
            (self.plan.doorways.iter().enumerate()).filter(|it| !self.is_used(it.0, maze, dungeon));
        let corner = |it: Vec2| self.point(it.extend(0.0).xzy()).xz();
        let all = self
            .plan
            .blocked
            .iter()
            .chain(unused.flat_map(|it| &it.1.plugs));
        all.map(|it| Rect::from_corners(corner(it.min), corner(it.max)))
            .collect()
    }

    /// Whether each optional part is drawn.
    fn shown(&self, maze: &Maze, dungeon: &Dungeon) -> impl Iterator<Item = bool> {
        let parts = self.geometry.contents().parts.iter().zip(&self.plan.owners);
        parts.map(|(part, &owner)| {
            part.shown != Shown::Never
                && self.is_used(owner, maze, dungeon) == (part.shown == Shown::IfUsed)
        })
    }

    /// The triangles that are solid, as the room's doorways are used.
    pub(crate) fn triangles(
        &self,
        maze: &Maze,
        dungeon: &Dungeon,
    ) -> impl Iterator<Item = [Vec3; 3]> {
        let contents = self.geometry.contents();
        let parts = contents
            .parts
            .iter()
            .zip(self.shown(maze, dungeon))
            .filter(|it| it.1);
        let all = contents
            .triangles
            .iter()
            .chain(parts.flat_map(|it| &it.0.triangles));
        all.map(|it| self.plan.corners(it).map(|it| self.point(it)))
    }

    /// The nodes that are not drawn: each one's name, and how many of that name come before it, depth first.
    pub fn hidden_nodes(&self, maze: &Maze, dungeon: &Dungeon) -> Vec<(String, usize)> {
        let parts = self
            .geometry
            .contents()
            .parts
            .iter()
            .zip(self.shown(maze, dungeon));
        parts
            .filter(|it| !it.1)
            .map(|it| it.0.node.clone())
            .collect()
    }

    /// From the file's space to that of the room's piece, which is turned already.
    pub fn scene_transform(&self) -> Transform {
        let middle = (self.plan.size.as_vec2() * self.plan.layout.cell_size / 2.0)
            .extend(0.0)
            .xzy();
        Transform::from_translation(-self.plan.origin - middle)
    }

    /// Whether it stands in for the level's ceiling too.
    pub fn has_ceiling(&self) -> bool {
        self.plan.has_ceiling
    }
}
