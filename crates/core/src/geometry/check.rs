//! Checks that a layout can be built, and that a body fits through it.

use bevy_math::{Vec2, Vec3Swizzles};

use super::{CLEARANCE, CellEdge, MazeLayout, cells::size_of, polygon};
use crate::{
    grid::{Cell, Maze, MazeError, Passages, UP},
    layout::LONGEST,
};

/// The maximum slope of stairs, in degrees.
const STEEPEST: f32 = 35.0;

/// How far a route keeps from a hatch, in metres: as far as the autopilot cuts a corner.
const HATCH_MARGIN: f32 = 0.24;

impl MazeLayout {
    /// Checks that the body fits through every corridor, hatch and flight of stairs in `maze`.
    /// The plugin runs this check before it builds a level.
    pub fn check(&self, maze: &(impl Passages + ?Sized)) -> Result<(), MazeError> {
        if !maze.is_square() {
            return self.check_tiled(maze, "these");
        }
        self.check_body(maze.as_maze().is_some_and(has_ladders))?;
        let stairs = maze.as_maze().map_or(&[][..], Maze::stairs);
        let Some(shortest) = stairs.iter().map(|stairs| stairs.length).min() else {
            return Ok(());
        };
        // A round foot starts up the ramp while the head is still under the slab.
        let least = self.slab_thickness + self.body_height + CLEARANCE + self.body_radius / 2.0;
        let reason = "for the body to step onto stairs";
        at_least("floor_height", self.floor_height, least, reason)?;
        let run = self.floor_height / STEEPEST.to_radians().tan();
        let least = (run + self.wall_thickness) / shortest as f32;
        let reason = format!("for stairs {shortest} cells long to rise at {STEEPEST}° at most");
        at_least("cell_size", self.cell_size, least, &reason)
    }

    /// Checks what an exported model of one floor needs, whatever body moves in it.
    pub(crate) fn check_model(&self) -> Result<(), MazeError> {
        self.check_lengths()?;
        let least = self.slab_thickness + 0.001;
        let reason = "for walls to stand on the slab";
        at_least("floor_height", self.floor_height, least, reason)
    }

    /// Checks that the body fits through corridors, and through hatches if there are `ladders`.
    #[doc(hidden)]
    pub fn check_body(&self, ladders: bool) -> Result<(), MazeError> {
        self.check_lengths()?;
        let width = 2.0 * self.body_radius;
        at_least("body_height", self.body_height, width, "twice body_radius")?;
        let least = self.wall_thickness + width + CLEARANCE;
        let reason = "for the body to pass between walls";
        at_least("cell_size", self.cell_size, least, reason)?;
        let least = self.slab_thickness + self.body_height + CLEARANCE;
        let reason = "for the body to stand";
        at_least("floor_height", self.floor_height, least, reason)?;
        if ladders {
            let (least, reason) = (width + 2.0 * CLEARANCE, "for the body to climb through");
            at_least("hatch_size", self.hatch_size, least, reason)?;
            let least = self.wall_thickness + 2.0 * (self.hatch_size + CLEARANCE);
            let reason = "for the body to walk past a hatch";
            at_least("cell_size", self.cell_size, least, reason)?;
        }
        Ok(())
    }

    /// No formula gives a tiling's minimum `cell_size`, so the error finds it by bisection.
    pub(super) fn check_tiled(
        &self,
        maze: &(impl Passages + ?Sized),
        kind: &str,
    ) -> Result<(), MazeError> {
        let (size, leads_up) = (size_of(maze), |cell| maze.passage_bits(cell) >> UP & 1 == 1);
        let ladders = size.floors > 1 && size.cells().any(leads_up);
        self.check_plan()?;
        self.with_cell_size(LONGEST).check_body(ladders)?;
        let fits = |cell_size: f32| {
            let layout = self.with_cell_size(cell_size);
            // A thicker wall would swallow the short edges of an arc.
            let is_thick = maze.topology().is_concentric() && self.wall_thickness > cell_size / 4.0;
            // This tries a cell of each shape. The tightest rings are the inner ones.
            let mut cells = (0..size.rows.min(9) as i32).map(|row| Cell::new(0, row, 0));
            layout.check_body(ladders).is_ok()
                && !is_thick
                && cells.all(|cell| layout.has_room(maze, cell, ladders))
        };
        if fits(self.cell_size) {
            return Ok(());
        }
        let (mut small, mut enough) = (self.cell_size, LONGEST);
        while enough - small > 0.002 {
            let middle = small.midpoint(enough);
            match fits(middle) {
                true => enough = middle,
                false => small = middle,
            }
        }
        let (least, hatches) = (enough + 0.005, if ladders { " and hatches" } else { "" });
        let allowed = format!(
            "at least {least:.2} m, for the body to pass the walls{hatches} of {kind} cells"
        );
        Err(MazeError::setting("cell_size", self.cell_size, allowed))
    }

    /// Whether the body gets from the centre of a cell to each doorway, past posts and hatches.
    fn has_room(&self, maze: &(impl Passages + ?Sized), cell: Cell, ladders: bool) -> bool {
        let (edges, center) = (self.edges(maze, cell), self.center_in(maze, cell).xz());
        let sides = edges.chunk_by(|a, b| a.beyond == b.beyond);
        let posts: Vec<Vec2> = sides.map(|side| side[0].face[0]).collect();
        let hatches = [0, 1].map(|floor| self.hatch(maze, Cell { floor, ..cell }));
        let radius = self.body_radius + CLEARANCE / 2.0;
        let is_clear = |point: Vec2| {
            let misses = |hatch: &[Vec2; 4]| {
                polygon::edges(hatch).any(|edge| polygon::distance(edge, point) >= HATCH_MARGIN)
            };
            posts.iter().all(|post| post.distance(point) >= radius)
                && (!ladders || hatches.iter().all(misses))
        };
        let is_reachable = |edge: &CellEdge| {
            let doorway = self.doorway(maze, cell, edge.beyond).xz();
            (0..=16).all(|at| is_clear(center.lerp(doorway, at as f32 / 16.0)))
        };
        edges.iter().all(is_reachable)
            && (posts.len() > 3
                || polygon::edges(&posts).all(|edge| polygon::distance(edge, center) <= -radius))
    }
}

/// Whether a maze has more ways up than flights of stairs.
pub(crate) fn has_ladders(maze: &Maze) -> bool {
    maze.ways_up().nth(maze.stairs().len()).is_some()
}

fn at_least(name: &str, metres: f32, least: f32, reason: &str) -> Result<(), MazeError> {
    // Rounded up to the millimetre, so that the figure in the message passes.
    let least = (least * 1000.0 - 0.01).ceil() / 1000.0;
    if metres >= least {
        return Ok(());
    }
    let allowed = format!("at least {least} m, {reason}");
    Err(MazeError::setting(name, metres, allowed))
}
