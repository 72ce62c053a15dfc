//! A [`TiledMaze`] in metres.

mod check;
mod pieces;

use bevy_math::{IVec2, Rect, Vec2, Vec3, Vec3Swizzles, vec3};
use bevy_transform::components::Transform;
use smallvec::SmallVec;

use super::{Ladder, MazeLayout, polygon::outward};
use crate::{
    grid::{Cell, Direction, Passages},
    tiling::TiledMaze,
};

/// How far a hatch keeps from the walls, in metres.
const HATCH_GAP: f32 = 0.02;

/// A [`TiledMaze`] with its measures: where its cells, ladders and pieces lie in the maze entity's space.
///
/// `cell_size` is a hexagon's side or a ring's width, and a triangle's side is 1.75 times it.
///
/// ```
/// use bevy_maze_core::{prelude::*, tiling::TilingConfig};
///
/// let maze = TilingConfig::rings(5).generate()?;
/// let plan = MazeLayout::default().tiled(&maze)?;
/// assert_eq!(plan.cell_at(plan.cell_center(maze.entrance())), Some(maze.entrance()));
/// assert!(plan.pieces(&[]).count() > 50);
/// # Ok::<(), MazeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct TiledPlan<'a> {
    #[doc(hidden)]
    pub maze: &'a TiledMaze,
    #[doc(hidden)]
    pub layout: MazeLayout,
}

/// A corner of a cell, where an edge of its outline begins.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Corner {
    /// On the line between cells.
    pub point: Vec2,
    /// Where the faces of the walls on both its edges would meet.
    pub inset: Vec2,
    /// The cell beyond the edge, which the maze may lack.
    pub beyond: Cell,
}

impl TiledPlan<'_> {
    /// The point on the floor in the middle of a cell.
    pub fn cell_center(&self, cell: Cell) -> Vec3 {
        self.on_floor(self.maze.topology().center(self.maze.size(), cell), cell)
    }

    /// The cell that holds a point, if the maze does. It takes the same time in a maze of any size.
    pub fn cell_at(&self, point: Vec3) -> Option<Cell> {
        Some(self.locate(point)).filter(|&cell| point.is_finite() && self.maze.contains(cell))
    }

    /// A cell's outline on its floor, along the middles of the walls and clockwise as seen from above.
    /// It is empty for a cell that the maze lacks.
    pub fn outline(&self, cell: Cell) -> Vec<Vec3> {
        let corners = self.maze.contains(cell).then(|| self.corners(cell));
        let height = cell.floor as f32 * self.layout.floor_height;
        (corners.iter().flatten())
            .map(|it| vec3(it.point.x, height, it.point.y))
            .collect()
    }

    /// Points on the ground that a body can follow in straight lines along a route. Two that lie
    /// one above the other are the ends of a ladder.
    pub fn waypoints(&self, route: &[Cell]) -> Vec<Vec3> {
        let mut points = Vec::from_iter(route.first().map(|&cell| self.cell_center(cell)));
        for &[from, to] in route.array_windows() {
            if from.floor != to.floor {
                let Ladder { foot, top, .. } = self.ladder(from.min(to));
                points.extend(if from < to { [foot, top] } else { [top, foot] });
            } else if self.maze.topology().is_concentric() {
                points.push(self.doorway(from, to));
            }
            points.push(self.cell_center(to));
        }
        points
    }

    /// The cell that holds a point, whether or not the maze has it.
    #[doc(hidden)]
    pub fn locate(&self, point: Vec3) -> Cell {
        let (place, floor) = (
            point.xz() / self.layout.cell_size,
            self.layout.cell_at(point).floor,
        );
        self.maze.topology().cell_at(self.maze.size(), place, floor)
    }

    /// The cells of a floor that lie in or near a rectangle, whether or not the maze has them.
    #[doc(hidden)]
    pub fn cells_in(&self, area: Rect, floor: i32) -> Vec<Cell> {
        // Each cell holds a circle that is wider than the diagonal between these points.
        let (step, area) = (
            0.55 * self.layout.cell_size,
            area.inflate(1.5 * self.layout.cell_size),
        );
        let counts = (area.size() / step).ceil().as_ivec2() + 1;
        let point = |at: i32| area.min + IVec2::new(at % counts.x, at / counts.x).as_vec2() * step;
        let cell = |at| {
            (self.maze.topology()).cell_at(
                self.maze.size(),
                point(at) / self.layout.cell_size,
                floor,
            )
        };
        let mut cells: Vec<Cell> = (0..counts.x * counts.y).map(cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// On the floor, where a body passes from a cell to its neighbour.
    pub(crate) fn doorway(&self, from: Cell, to: Cell) -> Vec3 {
        self.on_floor(
            self.maze.topology().doorway(self.maze.size(), from, to),
            from,
        )
    }

    /// On the floor of a cell, facing its first passage.
    #[doc(hidden)]
    pub fn start_pose(&self, cell: Cell) -> Transform {
        let center = self.cell_center(cell);
        let next = self
            .maze
            .passages(cell)
            .find(|next| next.floor == cell.floor);
        let ahead = next.map_or(Vec3::X, |next| self.doorway(cell, next) - center);
        Transform::from_translation(center).looking_to(ahead, Vec3::Y)
    }

    #[doc(hidden)]
    pub fn corners(&self, cell: Cell) -> SmallVec<[Corner; 8]> {
        let edges = self.maze.topology().outline(self.maze.size(), cell);
        let point = |at: usize| edges[at % edges.len()].from * self.layout.cell_size;
        let corner = |at: usize| {
            let [before, after] =
                [at + edges.len() - 1, at].map(|at| outward([point(at), point(at + 1)]));
            let mitre = (before + after) / (1.0 + before.dot(after));
            Corner {
                point: point(at),
                inset: point(at) - mitre * self.layout.wall_thickness / 2.0,
                beyond: edges[at].beyond,
            }
        };
        (0..edges.len()).map(corner).collect()
    }

    /// The ladder that would lead up from a cell. Corners alternate by floor, since one cell may
    /// lead both up and down.
    #[doc(hidden)]
    pub fn ladder(&self, cell: Cell) -> Ladder {
        let (corners, is_odd) = (self.corners(cell), cell.floor & 1 == 1);
        let (half, count) = (self.layout.hatch_size / 2.0, corners.len());
        let (middle, ahead) = if self.maze.topology().is_concentric() && cell.row > 0 {
            // Against a wall across the ring, and as near the outer one as its curve allows.
            let last = corners
                .iter()
                .take_while(|it| it.beyond.row > cell.row)
                .count();
            let (corner, edge) = if is_odd {
                (last, [last, last + 1])
            } else {
                (0, [count - 1, 0])
            };
            let [from, to] = edge.map(|at| corners[at].point);
            let (ahead, inwards) = (
                outward([from, to]),
                (to - from).normalize() * if is_odd { 1.0 } else { -1.0 },
            );
            let radius = (cell.row + 1) as f32 * self.layout.cell_size;
            let curve = (2.0 * half + self.layout.wall_thickness).powi(2) / (2.0 * radius);
            (
                corners[corner].inset - ahead * (half + HATCH_GAP)
                    + inwards * (half + curve + HATCH_GAP),
                ahead,
            )
        } else {
            // Across a corner, as deep in it as it fits.
            let at = usize::from(is_odd) * (count / 2);
            let ahead = (corners[at].point - self.cell_center(cell).xz()).normalize();
            let along = (corners[(at + 1) % count].point - corners[at].point).normalize();
            let depth = (half * along.dot(ahead) / along.perp_dot(ahead)).abs();
            let curve = if count > 6 {
                half * half / self.layout.cell_size
            } else {
                0.0
            };
            (
                corners[at].inset - ahead * (depth + curve + half + HATCH_GAP),
                ahead,
            )
        };
        let foot = self.on_floor(middle / self.layout.cell_size, cell);
        Ladder {
            cell,
            foot,
            top: foot + Vec3::Y * self.layout.floor_height,
            facing: Direction::North,
            turn: ahead.angle_to(Vec2::NEG_Y),
        }
    }

    /// The hole for the ladder from a cell.
    pub(crate) fn hatch(&self, cell: Cell) -> [Vec2; 4] {
        let ladder = self.ladder(cell);
        let ahead = ladder.ahead().xz() * self.layout.hatch_size / 2.0;
        let aside = ahead.perp();
        [ahead - aside, ahead + aside, aside - ahead, -ahead - aside]
            .map(|it| ladder.foot.xz() + it)
    }

    fn on_floor(&self, place: Vec2, cell: Cell) -> Vec3 {
        let point = place * self.layout.cell_size;
        vec3(
            point.x,
            cell.floor as f32 * self.layout.floor_height,
            point.y,
        )
    }
}
