use bevy_math::Vec3;

use crate::{dungeon::DoorId, geometry::Ladder};

/// Where the middle of a body may stand, in metres and in the maze entity's own space.
///
/// The polygons cover floors, landings and stairs, and keep a radius from every wall, rail, door
/// and hatch. They stop at doors and ladders, which only [`links`](Self::links) cross.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavMesh {
    /// The polygons' corners, each listed once.
    pub vertices: Vec<Vec3>,
    /// Flat, convex polygons, as indices into `vertices`.
    ///
    /// They run clockwise as seen from above, which is counter-clockwise in (x, z). Two that meet
    /// share whole edges, so a straight side may have corners along it.
    pub polygons: Vec<Vec<usize>>,
    /// One for each door and each ladder. A window has none.
    pub links: Vec<NavLink>,
}

/// A way from one line on a [`NavMesh`] to another, and back.
///
/// Each point of `from` leads to the point as far along `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavLink {
    /// What lies between them.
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
    /// A door of any kind, open or shut. The way through is straight.
    Door(DoorId),
    /// A ladder. The way leads up to its `top`, then level to the link's `to`.
    Ladder(Ladder),
}
