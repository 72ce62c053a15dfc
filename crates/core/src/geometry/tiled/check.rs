//! Whether a layout lets a body through a tiling.

use bevy_math::{Vec2, Vec3Swizzles};

use super::TiledPlan;
use crate::{
    geometry::{CLEARANCE, MazeLayout, polygon},
    grid::{Cell, MazeError, Passages},
    tiling::TiledMaze,
};

/// How far a route keeps from a hatch, in metres: as far as the autopilot cuts off a corner.
const HATCH_MARGIN: f32 = 0.24;

/// The greatest `cell_size`, in metres.
const LARGEST: f32 = 1000.0;

impl MazeLayout {
    /// Gives a tiled maze these measures. It is an error if the body would not get everywhere.
    pub fn tiled<'a>(&self, maze: &'a TiledMaze) -> Result<TiledPlan<'a>, MazeError> {
        let has_ladders = maze.size().floors > 1 && maze.cells().any(|cell| maze.leads_up(cell));
        self.check_plan()?;
        self.with_cell_size(LARGEST).check_body(has_ladders)?;
        let fits = |cell_size: f32| {
            let layout = self.with_cell_size(cell_size);
            layout.check_body(has_ladders).is_ok()
                && TiledPlan { maze, layout }.has_room(has_ladders)
        };
        if !fits(self.cell_size) {
            let (mut small, mut enough) = (self.cell_size, LARGEST);
            while enough - small > 0.002 {
                let middle = small.midpoint(enough);
                (small, enough) = if fits(middle) {
                    (small, middle)
                } else {
                    (middle, enough)
                };
            }
            let hatches = if has_ladders { " and hatches" } else { "" };
            let allowed = format!(
                "at least {:.2} m, for the body to pass the walls{hatches} of {} cells",
                enough + 0.005,
                maze.tiling()
            );
            return Err(MazeError::setting("cell_size", self.cell_size, allowed));
        }
        Ok(TiledPlan {
            maze,
            layout: *self,
        })
    }
}

impl TiledPlan<'_> {
    /// Tries a cell of each shape that the tiling has. The tightest rings are the inner ones.
    fn has_room(&self, has_ladders: bool) -> bool {
        let (layout, rows) = (&self.layout, self.maze.size().rows.min(9) as i32);
        // A thicker wall would swallow the short edges of an arc.
        let is_thick =
            self.maze.topology().is_concentric() && layout.wall_thickness > layout.cell_size / 4.0;
        let fits = |cell: Cell| {
            let (corners, center) = (self.corners(cell), self.cell_center(cell).xz());
            let next = corners.iter().cycle().skip(1);
            let posts = next.zip(&corners).filter(|(a, b)| a.beyond != b.beyond);
            let posts: Vec<Vec2> = posts.map(|(corner, _)| corner.inset).collect();
            let hatches = [0, 1].map(|floor| self.hatch(Cell { floor, ..cell }));
            corners.iter().all(|corner| {
                let doorway = self.doorway(cell, corner.beyond).xz();
                let way = |share: u8| center.lerp(doorway, f32::from(share) / 16.0);
                (0..=16).map(way).all(|point| {
                    let is_clear = |hatch: &[Vec2; 4]| {
                        polygon::edges(hatch)
                            .any(|it| (point - it[0]).dot(polygon::outward(it)) >= HATCH_MARGIN)
                    };
                    posts
                        .iter()
                        .all(|post| post.distance(point) >= layout.body_radius + CLEARANCE / 2.0)
                        && (!has_ladders || hatches.iter().all(is_clear))
                })
            }) && polygon::edges(&posts).all(|it| {
                posts.len() > 3
                    || (it[0] - center).dot(polygon::outward(it))
                        >= layout.body_radius + CLEARANCE / 2.0
            })
        };
        !is_thick && (0..rows).all(|row| fits(Cell::new(0, row, 0)))
    }
}
