//! The cells whose contents must be drawn.

use std::f32::consts::TAU;

use bevy::{math::Affine3A, platform::collections::HashSet, prelude::*};
use itertools::Itertools;

use crate::{
    geometry::{ChunkId, MazeLayout, Piece, Role},
    grid::{Cell, MazeSize},
    sight::Sight,
    world::InstalledLevel,
};

/// How far towards the sun casters of shadows are looked for, in cells.
const LONGEST_SHADOW: f32 = 48.0;

#[derive(Default)]
pub(super) struct VisibleSet {
    layout: MazeLayout,
    bounds: Option<MazeSize>,
    /// From the world to the maze's space.
    inverse: Affine3A,
    /// The most that a metre of the world can be in the maze's space.
    stretch: f32,
    /// The cells in view.
    seen: Vec<Cell>,
    /// Those, and the cells of the lights and the casters of shadows that matter to them.
    cells: HashSet<Cell>,
    /// The first and last of `cells` along each axis.
    span: [IVec3; 2],
}

fn coordinates(cell: Cell) -> IVec3 {
    IVec3::new(cell.col, cell.row, cell.floor)
}

fn cells_between([min, max]: [IVec3; 2]) -> impl Iterator<Item = Cell> {
    (min.z..=max.z).flat_map(move |floor| {
        (min.y..=max.y)
            .flat_map(move |row| (min.x..=max.x).map(move |col| Cell::new(col, row, floor)))
    })
}

impl VisibleSet {
    pub(super) fn new(
        level: &InstalledLevel,
        inverse: &Affine3A,
        seen: impl Iterator<Item = Cell>,
    ) -> Self {
        let mut visible = Self {
            layout: level.layout,
            bounds: level.bounds(),
            inverse: *inverse,
            stretch: level.scale().min_element().recip(),
            seen: seen.collect(),
            cells: HashSet::new(),
            span: [IVec3::MAX, IVec3::MIN],
        };
        visible.add(visible.seen.clone());
        visible
    }

    fn add(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            let [min, max] = self.span;
            self.span = [min.min(coordinates(cell)), max.max(coordinates(cell))];
            self.cells.insert(cell);
        }
    }

    /// A light that matters must stay, and so must the piece that it is a child of. If it casts
    /// shadows, so must all that it shines on.
    pub(super) fn add_light(&mut self, sight: &Sight, at: Vec3, range: f32, casts_shadows: bool) {
        if self.is_lit_by(at, range) {
            let at = self.inverse.transform_point3(at);
            self.add([self.layout.cell_at(at)]);
            if casts_shadows {
                self.add(sight.cells_in_view(at, Vec3::ZERO, TAU, range * self.stretch));
            }
        }
    }

    /// Adds the cells that lie between those in view and the sun.
    pub(super) fn add_sun(&mut self, towards: Dir3) {
        let (layout, floors) = (self.layout, self.bounds.map_or(1, |size| size.floors));
        let size = Vec3::new(layout.cell_size, layout.floor_height, layout.cell_size);
        let way = self.inverse.transform_vector3(*towards) / size;
        let step = way / way.abs().max_element() / 2.0;
        // The offsets of the cells that a cell touches as it slides that way.
        let mut offsets = HashSet::new();
        for count in 0..2 * LONGEST_SHADOW as u32 {
            let [from, to] = [count, count + 1].map(|count| step * count as f32);
            if from.y.abs() >= floors as f32 || !step.is_finite() {
                break;
            }
            let corners = [from.min(to).floor(), from.max(to).ceil()];
            offsets.extend(cells_between(corners.map(|it| it.xzy().as_ivec3())));
        }
        let moved = |seen: Cell| {
            let cells = offsets.iter().map(move |it| {
                Cell::new(seen.col + it.col, seen.row + it.row, seen.floor + it.floor)
            });
            cells.filter(|cell| (0..floors as i32).contains(&cell.floor))
        };
        self.add(self.seen.clone().into_iter().flat_map(moved));
    }

    /// The chunks that may have a piece which [shows](Self::shows) for just one of the two, and a
    /// quick test that every such piece passes.
    pub(super) fn difference(
        &self,
        other: &Self,
    ) -> (Vec<ChunkId>, impl Fn(&Piece) -> bool + use<>) {
        let (mut corners, mut area) = (HashSet::new(), Rect::EMPTY);
        for &cell in self.cells.symmetric_difference(&other.cells) {
            let moved = |by: i32| Cell::new(cell.col + by, cell.row + by, cell.floor + by);
            corners.insert([-1, 1].map(|by| ChunkId::nearest(moved(by), self.bounds)));
            area = area.union_point(self.layout.cell_center(cell).xz());
        }
        let chunks = corners.into_iter().flat_map(|[min, max]| {
            ChunkId::spanning(min.corners(None).0, max.corners(None).0, self.bounds)
        });
        let (middle, reach) = (area.center(), area.half_size() + self.layout.cell_size);
        let is_near = move |piece: &Piece| {
            let half = match &piece.role {
                Role::Wall(wall) => wall.size.xz() / 2.0,
                Role::Lamp(_) => Vec2::ZERO,
                _ => return true,
            };
            ((piece.transform.translation.xz() - middle).abs() - half)
                .cmple(reach)
                .all()
        };
        (chunks.sorted().dedup().collect(), is_near)
    }

    /// Whether a piece must be drawn. One that reaches far from its chunk or out of the maze always is.
    pub(super) fn shows(&self, piece: &Piece) -> bool {
        let [first, last] = piece.cells(&self.layout).map(coordinates);
        let origin = self.layout.cell_at(piece.transform.translation);
        let (min, max) = ChunkId::nearest(origin, self.bounds).corners(self.bounds);
        let strays = (first.xy().cmplt(coordinates(min).xy() - 1)
            | last.xy().cmpgt(coordinates(max).xy() + 1))
        .any();
        strays || last.z - first.z > 1 || self.touches([first, last])
    }

    fn touches(&self, [first, last]: [IVec3; 2]) -> bool {
        let common = [first.max(self.span[0]), last.min(self.span[1])];
        common[0].cmple(common[1]).all()
            && cells_between(common).any(|cell| self.cells.contains(&cell))
    }

    /// Whether a ball in the world lies inside the maze, under its top, and in no cell that is drawn.
    pub(super) fn hides_ball(&self, center: Vec3, radius: f32) -> bool {
        let center = self.inverse.transform_point3(center);
        let radius = radius.max(0.0) * self.stretch;
        let [min, max] = [center - radius, center + radius];
        // What is under the ground is not seen from inside.
        self.contains(min.with_y(min.y.max(0.0)))
            && self.contains(max)
            && !self.touches([min, max].map(|it| coordinates(self.layout.cell_at(it))))
    }

    /// Whether a light in the world is inside the maze, and its range reaches no cell in view.
    pub(super) fn hides_light(&self, at: Vec3, range: f32) -> bool {
        self.contains(self.inverse.transform_point3(at)) && !self.is_lit_by(at, range)
    }

    fn contains(&self, point: Vec3) -> bool {
        let (layout, cell) = (&self.layout, self.layout.cell_at(point));
        let floors = self.bounds.map_or(1, |size| size.floors);
        self.bounds
            .map_or(cell.floor == 0, |size| size.contains(cell))
            && point.y < floors as f32 * layout.floor_height - layout.slab_thickness
    }

    fn is_lit_by(&self, at: Vec3, range: f32) -> bool {
        let (at, layout) = (self.inverse.transform_point3(at), &self.layout);
        let half = Vec3::new(layout.cell_size, layout.floor_height, layout.cell_size) / 2.0;
        // A landing is no cell, but it is seen from the one beside it.
        let is_edge = |cell: Cell| {
            let is_end = |at: i32, count: u32| at == 0 || at == count as i32 - 1;
            (self.bounds)
                .is_some_and(|size| is_end(cell.col, size.cols) || is_end(cell.row, size.rows))
        };
        self.seen.iter().any(|&cell| {
            let gap = (at - layout.cell_center(cell) - Vec3::Y * half.y).abs() - half;
            let margin = if is_edge(cell) { layout.cell_size } else { 0.0 };
            gap.max(Vec3::ZERO).length() <= range * self.stretch + margin + layout.wall_thickness
        })
    }
}
