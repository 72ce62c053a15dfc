//! The tiles or pixels of a flat map that solid props occupy.

use std::f64::consts::SQRT_2;

use bevy_math::{DVec2, Vec3Swizzles};

use super::{Footprint, Level};
use crate::{
    dungeon::{ObstacleBox, Prop},
    grid::{Bits, MazeError},
};

/// In tiles. A prop that ends on a tile's edge does not touch it, despite rounding.
const TOLERANCE: f64 = 1e-4;

impl Level {
    /// The props in a body's way on the ground floor.
    fn obstacles(&self) -> impl Iterator<Item = &Prop> {
        let height = self.measures().body_height;
        let props = self.dungeon.iter().flat_map(|it| it.props());
        props.filter(move |&it| ObstacleBox::from(it).blocks(0.0, height))
    }

    /// The side of the largest tile that can show the props, in metres, if any is solid.
    ///
    /// A tile whose diagonal is the body's radius lies within a body that stands anywhere on it.
    /// So wherever the body walks, the tiles under its middle are free.
    pub(super) fn coarsest_tile(&self) -> Option<f64> {
        let side = f64::from(self.measures().body_radius) / SQRT_2;
        self.obstacles().next().map(|_| side)
    }

    /// The tiles that a solid prop touches, in reading order, in a map of a size.
    ///
    /// `place` takes X and Z to tiles from the map's top left corner.
    pub(super) fn occupancy(
        &self,
        [width, height]: [u64; 2],
        place: impl Fn(DVec2) -> DVec2,
    ) -> Result<Bits, MazeError> {
        let (mut occupied, count) = (Bits::default(), (width * height) as usize);
        let (layout, (entrance, exits)) = (self.measures(), self.ends());
        for prop in self.obstacles() {
            let footprint = Footprint::new(prop, &place);
            for y in (footprint.rows()).filter(|y| (0..height as i64).contains(y)) {
                let span = footprint.span(y as f64 + TOLERANCE, y as f64 + 1.0 - TOLERANCE);
                let Some([left, right]) = span else { continue };
                for x in (left + TOLERANCE) as u64..width.min((right - TOLERANCE).ceil() as u64) {
                    occupied.set((y as u64 * width + x) as usize, count, true);
                }
            }
        }
        for &cell in exits.iter().chain([&entrance]) {
            // The middle of a cell may be the corner of four tiles.
            let middle = place(layout.cell_center(cell).xz().as_dvec2());
            let near = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(DVec2::from);
            let tiles = near.map(|it| (middle + it * 0.01).as_u64vec2());
            if (tiles.iter()).any(|it| occupied.get((it.y * width + it.x) as usize)) {
                let reason = format!("a solid prop covers the start or the goal at {cell}");
                return Err(MazeError::file(reason));
            }
        }
        Ok(occupied)
    }
}
