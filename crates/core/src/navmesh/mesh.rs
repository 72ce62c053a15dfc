use bevy_math::Vec3;

use crate::{dungeon::DoorId, geometry::Ladder};

/// The area where an agent's centre may be, in metres and in the maze entity's local space.
///
/// The polygons cover floors, landings and stairs, and keep the agent's radius from every wall,
/// rail, door, hatch, drop and solid prop. They end at doors and ladders, which only [`links`](Self::links) cross.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavMesh {
    /// The polygons' corners, each listed once.
    pub vertices: Vec<Vec3>,
    /// Convex polygons, as indices into `vertices`. They are flat, except that on terrain their
    /// corners follow the floor, and a step becomes a slope.
    ///
    /// They are wound clockwise as seen from above, which is counter-clockwise in (x, z). Adjacent
    /// polygons share whole edges, so a straight side may have extra vertices along it.
    pub polygons: Vec<Vec<usize>>,
    /// The indices of the polygons that lie in shallow water, in order. Give them a higher cost.
    pub in_water: Vec<usize>,
    /// One off-mesh link for each door and each ladder. Windows have none.
    pub links: Vec<NavLink>,
}

/// A two-way off-mesh link between two line segments on a [`NavMesh`].
///
/// Each point of `from` leads to the corresponding point of `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavLink {
    /// The door or ladder that the link crosses.
    pub crossing: Crossing,
    /// The ends of a line in the first of a door's [cells](crate::dungeon::Door::between), or at
    /// a ladder's foot.
    pub from: [Vec3; 2],
    /// The ends of a line in the second of a door's cells, or beside a ladder's hatch.
    pub to: [Vec3; 2],
}

/// What a [`NavLink`] leads through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Crossing {
    /// A door of any kind, open or closed. The path through it is straight.
    Door(DoorId),
    /// A ladder. The path leads up to its `top`, then horizontally to the link's `to`.
    Ladder(Ladder),
}
