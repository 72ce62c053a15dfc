//! The coordinate frame of the ROS map that a level was read from.

use bevy_math::DVec2;
use serde::{Deserialize, Serialize};

use crate::{geometry::MazeLayout, grid::MazeError};

/// In metres. This is separate from the layout, since no player fits in a cell one pixel wide.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapFrame {
    /// Metres per pixel.
    pub(crate) resolution: f64,
    /// The south-west corner of the cells.
    pub(crate) origin: DVec2,
    /// The rotation about that corner, counterclockwise in radians.
    pub(crate) yaw: f64,
    pub(crate) cell_size: f64,
    /// 0 where each cell is a pixel.
    pub(crate) wall_thickness: f64,
}

impl MapFrame {
    /// For a map with a cell for each pixel.
    pub(crate) fn of_pixels(resolution: f64, origin: DVec2, yaw: f64) -> Result<Self, MazeError> {
        let (cell_size, wall_thickness) = (resolution, 0.0);
        Self::checked(Self {
            resolution,
            origin,
            yaw: yaw + 0.0,
            cell_size,
            wall_thickness,
        })
    }

    /// A layout has walls of a millimetre at least.
    pub(crate) fn layout(self) -> MazeLayout {
        MazeLayout::default()
            .with_cell_size(self.cell_size as f32)
            .with_wall_thickness((self.wall_thickness as f32).max(0.001))
    }

    pub(crate) fn checked(self) -> Result<Self, MazeError> {
        let place = self.origin.extend(self.yaw);
        if !(self.resolution > 0.0 && self.resolution.is_finite()) {
            return Err(MazeError::setting("resolution", self.resolution, "over 0"));
        } else if !place.as_vec3().is_finite() {
            return Err(MazeError::setting("origin", place, "three finite numbers"));
        }
        Ok(self)
    }
}
