//! What stands at one point.

use bevy_math::Vec3;

use super::{Sight, filling::Filling};

impl Sight<'_> {
    /// Whether a point lies in a wall, a rail, a slab or a shut door. Stairs do not count.
    #[doc(hidden)]
    pub fn is_buried(&self, point: Vec3) -> bool {
        if let Some(prisms) = &self.index.prisms {
            return prisms.contains(self.grid, point);
        }
        let tile = self.index.lattice.tile_at(point);
        match (self.index.lattice.contains(tile)).then(|| self.filling(tile)) {
            None | Some(Filling::Air | Filling::Ramp(_)) => false,
            Some(Filling::Solid) => true,
            Some(Filling::Layer { axis, from, to }) => (from..=to).contains(&point[axis]),
            Some(Filling::Hatch) => {
                let [low, high] = self.hole(tile);
                (point.cmplt(low) | point.cmpgt(high)).any()
            }
        }
    }

    /// A point, lifted to a flight's slope if it lies under one.
    #[doc(hidden)]
    pub fn above_stairs(&self, point: Vec3) -> Vec3 {
        let tile = self.index.lattice.tile_at(point);
        let has_tile = self.index.prisms.is_none() && self.index.lattice.contains(tile);
        let Some(Filling::Ramp(flight)) = has_tile.then(|| self.filling(tile)) else {
            return point;
        };
        let (normal, foot) = self.slope(flight);
        point + Vec3::Y * ((foot - point).dot(normal) / normal.y + 0.01).max(0.0)
    }
}
