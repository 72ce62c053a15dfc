//! The tiles or pixels of a flat map that solid props and impassable terrain occupy.

use std::f64::consts::SQRT_2;

use bevy_math::{DVec2, Rect, Vec3Swizzles};

use super::{Footprint, Level};
use crate::{
    dungeon::{Heightfield, ObstacleBox, Prop},
    grid::{Bits, MazeError},
};

/// In tiles. A prop that ends on a tile's edge does not touch it, despite rounding.
const TOLERANCE: f64 = 1e-4;

impl Level {
    /// The props and the terrain in a body's way on the ground floor. `place` takes a point from
    /// metres to the units of the result.
    fn obstacles(&self, place: impl Fn(DVec2) -> DVec2) -> Vec<Footprint> {
        let (layout, dungeon) = (self.measures(), self.dungeon.as_ref());
        let terrain = dungeon
            .zip(self.maze())
            .and_then(|(it, maze)| Heightfield::new(maze, it, &layout));
        let blocks = |it: &&Prop| {
            ObstacleBox::from(*it)
                .on(terrain.as_ref())
                .blocks(0.0, layout.body_height)
        };
        let props = dungeon.into_iter().flat_map(|it| it.props()).filter(blocks);
        let hazards = terrain.iter().flat_map(|it| {
            it.hazards(it.cells().take_while(|cell| cell.floor == 0))
                .blocked
        });
        let corners = |it: Rect| {
            [
                it.min,
                it.min.with_x(it.max.x),
                it.max,
                it.min.with_y(it.max.y),
            ]
        };
        let hazards = hazards.map(|it| Footprint(corners(it).map(|it| place(it.as_dvec2()))));
        props
            .map(|it| Footprint::new(it, &place))
            .chain(hazards)
            .collect()
    }

    /// The side of the largest tile that can show the props, in metres, if any is solid.
    ///
    /// A tile whose diagonal is the body's radius lies within a body that stands anywhere on it.
    /// So wherever the body walks, the tiles under its middle are free.
    pub(super) fn coarsest_tile(&self) -> Option<f64> {
        let side = f64::from(self.measures().body_radius) / SQRT_2;
        self.obstacles(|it| it).first().map(|_| side)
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
        for footprint in self.obstacles(&place) {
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
