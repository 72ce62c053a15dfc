//! A level's dimensions in metres. `geometry` exports them, and does most with them.

use bevy_math::Vec3;
use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{Cell, MazeError};

/// The clearance that a body needs beyond its own size, in metres.
#[doc(hidden)]
pub const CLEARANCE: f32 = 0.1;

/// The maximum length in a layout, in metres.
pub(crate) const LONGEST: f32 = 1000.0;

/// How high the built-in player jumps by default, in metres.
const JUMP: f32 = 0.7;

/// A maze's dimensions in metres, and how its walls are split into entities.
///
/// Walls are centred on the lines between cells, so a corridor is `cell_size - wall_thickness`
/// wide. Changing the layout rebuilds the maze, and never regenerates it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(feature = "bevy", reflect(Component, Default))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::layout")]
pub struct MazeLayout {
    /// The distance between the centres of two walls. 3 m by default.
    pub cell_size: f32,
    /// 0.3 m by default.
    pub wall_thickness: f32,
    /// The thickness of floors and the roof. 0.2 m by default.
    pub slab_thickness: f32,
    /// The height from one floor's surface to the next. 3 m by default.
    pub floor_height: f32,
    /// The side of the square hole that a ladder leads through. 1 m by default.
    pub hatch_size: f32,
    /// The radius of the body that must fit, which is also the player's. 0.3 m by default.
    pub body_radius: f32,
    /// The height of the body that must fit, which is also the player's. 1.7 m by default.
    pub body_height: f32,
    /// Whether the top floor has a roof. False by default.
    pub roof: bool,
    /// Whether ground-floor landings (the platforms outside gaps in the outer wall) have a rail.
    /// True by default. Turn it off to connect the maze to a larger world.
    pub ground_rails: bool,
    /// How walls are split into entities.
    pub wall_entities: WallEntities,
}

/// How walls are split into entities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::layout")]
pub enum WallEntities {
    /// One entity per closed side of a cell, and one per post. Use it for breakable walls.
    PerSide,
    /// One entity per straight run of wall inside a chunk, or per cell in a tiled maze.
    #[default]
    PerRun,
    /// One entity per chunk of 16×16 cells. Use it for large worlds.
    PerChunk,
}

impl Default for MazeLayout {
    fn default() -> Self {
        Self {
            cell_size: 3.0,
            wall_thickness: 0.3,
            slab_thickness: 0.2,
            floor_height: 3.0,
            hatch_size: 1.0,
            body_radius: 0.3,
            body_height: 1.7,
            roof: false,
            ground_rails: true,
            wall_entities: WallEntities::PerRun,
        }
    }
}

impl MazeLayout {
    /// Sets [`cell_size`](Self::cell_size).
    pub fn with_cell_size(mut self, cell_size: f32) -> Self {
        self.cell_size = cell_size;
        self
    }

    /// Sets [`wall_thickness`](Self::wall_thickness).
    pub fn with_wall_thickness(mut self, wall_thickness: f32) -> Self {
        self.wall_thickness = wall_thickness;
        self
    }

    /// Sets [`slab_thickness`](Self::slab_thickness).
    pub fn with_slab_thickness(mut self, slab_thickness: f32) -> Self {
        self.slab_thickness = slab_thickness;
        self
    }

    /// Sets [`floor_height`](Self::floor_height).
    pub fn with_floor_height(mut self, floor_height: f32) -> Self {
        self.floor_height = floor_height;
        self
    }

    /// Sets [`hatch_size`](Self::hatch_size).
    pub fn with_hatch_size(mut self, hatch_size: f32) -> Self {
        self.hatch_size = hatch_size;
        self
    }

    /// Sets [`body_radius`](Self::body_radius) and [`body_height`](Self::body_height).
    pub fn with_body(mut self, body_radius: f32, body_height: f32) -> Self {
        self.body_radius = body_radius;
        self.body_height = body_height;
        self
    }

    /// Sets [`roof`](Self::roof).
    pub fn with_roof(mut self, roof: bool) -> Self {
        self.roof = roof;
        self
    }

    /// Sets [`ground_rails`](Self::ground_rails).
    pub fn with_ground_rails(mut self, ground_rails: bool) -> Self {
        self.ground_rails = ground_rails;
        self
    }

    /// Sets [`wall_entities`](Self::wall_entities).
    pub fn with_wall_entities(mut self, wall_entities: WallEntities) -> Self {
        self.wall_entities = wall_entities;
        self
    }

    /// The point on the floor at the centre of a square cell, in the maze entity's local space.
    pub fn cell_center(&self, cell: Cell) -> Vec3 {
        Vec3::new(
            (cell.col as f32 + 0.5) * self.cell_size,
            cell.floor as f32 * self.floor_height,
            (cell.row as f32 + 0.5) * self.cell_size,
        )
    }

    /// The square cell that contains a point in the maze entity's local space.
    ///
    /// The boundary between floors is the middle of the slab, so feet that sink in a little stay on
    /// their floor.
    pub fn cell_at(&self, point: Vec3) -> Cell {
        Cell::new(
            (point.x / self.cell_size).floor() as i32,
            (point.z / self.cell_size).floor() as i32,
            ((point.y + self.slab_thickness / 2.0) / self.floor_height).floor() as i32,
        )
    }

    /// The width of a corridor.
    #[doc(hidden)]
    pub fn corridor(&self) -> f32 {
        self.cell_size - self.wall_thickness
    }

    /// From a floor to the slab above it.
    #[doc(hidden)]
    pub fn headroom(&self) -> f32 {
        self.floor_height - self.slab_thickness
    }

    /// Checks what a flat map needs: walls, and a way between them.
    pub(crate) fn check_plan(&self) -> Result<(), MazeError> {
        let (cell, wall) = (self.cell_size, self.wall_thickness);
        check_length("cell_size", cell)?;
        check_length("wall_thickness", wall)?;
        if wall >= cell {
            let allowed = format!("less than cell_size, {cell} m");
            return Err(MazeError::setting("wall_thickness", wall, allowed));
        }
        Ok(())
    }

    pub(crate) fn check_lengths(&self) -> Result<(), MazeError> {
        self.check_plan()?;
        check_length("slab_thickness", self.slab_thickness)?;
        check_length("floor_height", self.floor_height)?;
        check_length("hatch_size", self.hatch_size)?;
        check_length("body_radius", self.body_radius)?;
        check_length("body_height", self.body_height)
    }

    /// The point on the floor of a square cell that is under the hatch that would lead up from it.
    ///
    /// Corners alternate by floor, since one cell may lead both up and down.
    pub(crate) fn hatch_center(&self, cell: Cell) -> Vec3 {
        let corner = if cell.floor % 2 == 0 { -1.0 } else { 1.0 };
        let offset = corner * (self.corridor() - self.hatch_size) / 2.0;
        self.cell_center(cell) + Vec3::new(offset, 0.0, offset)
    }

    /// The height of a landing's rail: up to the chest, and more than the player jumps.
    pub(crate) fn rail_height(&self) -> f32 {
        if self.body_height > self.headroom() {
            // No game is built so, but a model for a small robot is.
            return self.headroom();
        }
        // A round foot rolls over an edge that is lower than its middle, and it hovers a little.
        let foot = 1.125 * self.body_radius;
        (0.8 * self.body_height).max(JUMP + foot + CLEARANCE)
    }
}

fn check_length(name: &str, metres: f32) -> Result<(), MazeError> {
    match (0.001..=LONGEST).contains(&metres) {
        true => Ok(()),
        false => Err(MazeError::setting(name, metres, "from 0.001 to 1000 m")),
    }
}
