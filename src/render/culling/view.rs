//! The cells that a camera sees.

use std::f32::consts::{PI, TAU};

use bevy::{math::Affine3A, prelude::*};

use crate::{
    grid::{Cell, Direction, is_walkable},
    sight::{Sight, SightIndex},
    world::InstalledLevel,
};

/// How far below the top of the walls a camera must be under open sky, in metres. Hedges are
/// rounded off that far.
const TOP_MARGIN: f32 = 0.3;

/// Indexes a level as if its walls had next to no thickness.
///
/// What is drawn may be thinner than its collider, as rough rock and a kit's walls are.
pub(super) fn thin_walls(level: &InstalledLevel) -> SightIndex {
    let own = level.layout;
    // A hatch lies in the corner of its cell, which moves out with the walls.
    let layout = (own.with_wall_thickness(own.wall_thickness / 16.0))
        .with_hatch_size(own.hatch_size + own.wall_thickness);
    SightIndex::new(level.passages(), level.dungeon.as_ref(), &layout)
}

/// A camera's place, and the rays through the corners of its picture.
pub(super) struct Eye {
    point: Vec3,
    corners: [Vec3; 4],
}

impl Eye {
    /// `None` unless the camera has a perspective projection.
    pub(super) fn new(projection: &Projection, place: &GlobalTransform) -> Option<Self> {
        let view_from_clip = projection.get_clip_from_view().inverse();
        let ray = |(x, y)| {
            let near = view_from_clip.project_point3(Vec3::new(x, y, 1.0));
            place.affine().transform_vector3(near)
        };
        matches!(projection, Projection::Perspective(_)).then(|| Self {
            point: place.translation(),
            corners: [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(ray),
        })
    }

    /// This eye in a maze's local space, if the maze is square and the eye is between its walls.
    pub(super) fn inside(&self, level: &InstalledLevel, inverse: &Affine3A) -> Option<Self> {
        let point = inverse.transform_point3(self.point);
        let corners = self.corners.map(|ray| inverse.transform_vector3(ray));
        let is_sound = corners.iter().all(|ray| ray.is_finite());
        (is_sound && level.passages().is_square() && is_between_walls(level, point))
            .then_some(Self { point, corners })
    }

    pub(super) fn cells(&self, sight: &Sight) -> Vec<Cell> {
        let corners = self.corners.map(|ray| ray.xz());
        let ahead: Vec2 = corners.iter().sum();
        let bearings = corners.map(|ray| ray.perp_dot(ahead).atan2(ray.dot(ahead)));
        let least = bearings.into_iter().fold(0.0, f32::min);
        let most = bearings.into_iter().fold(0.0, f32::max);
        // A view that holds the zenith or the nadir has every bearing in it.
        let is_narrow = most - least < 0.98 * PI;
        let angle = if is_narrow { most - least + 0.02 } else { TAU };
        let middle = Vec2::from_angle(-least.midpoint(most)).rotate(ahead);
        let forward = Vec3::new(middle.x, 0.0, middle.y);
        sight.cells_in_view(self.point, forward, angle, f32::MAX)
    }
}

fn is_between_walls(level: &InstalledLevel, point: Vec3) -> bool {
    let (grid, layout) = (level.passages(), &level.layout);
    let cell = layout.cell_at(point);
    let is_hollow =
        || (level.dungeon.as_ref()).is_some_and(|it| it.hall_under(grid, cell).is_some());
    let is_covered = layout.roof || grid.contains(cell.neighbor(Direction::Up));
    point.is_finite()
        && (is_walkable(grid, cell) || is_hollow())
        && (is_covered || point.y < layout.cell_center(cell).y + layout.headroom() - TOP_MARGIN)
        && !level.sight(&|_| true).is_buried(point)
}
