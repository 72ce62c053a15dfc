//! Where a game's own obstacles may stand, in world space.

use bevy::prelude::*;

use super::{
    level::{installed::InstalledLevel, space::Position},
    state::obstacle::Obstacle,
    view::MazeView,
};
use crate::{
    dungeon::{Interior, ObstacleBox, Placement},
    grid::MazeError,
};

/// The longest side of an obstacle, in cells.
const LONGEST: f32 = 16.0;

impl InstalledLevel {
    /// The upright box around an obstacle, in the level's metres. In 2D it is as high as the walls.
    pub(super) fn obstacle_box(
        &self,
        obstacle: &Obstacle,
        place: &GlobalTransform,
        floor: Option<i32>,
    ) -> Result<ObstacleBox, MazeError> {
        if self.tiled().is_some() {
            return Err(MazeError::conflict(
                "Obstacle",
                "a tiled maze",
                "it needs square cells",
            ));
        }
        let point = place.transform_point(obstacle.center);
        let mut center = self.to_local(Position { point, floor });
        let size = self
            .plane
            .map_or(obstacle.size, |_| obstacle.size.with_z(0.0));
        let axes = Vec3::AXES
            .map(|axis| self.vector_to_local(place.affine().transform_vector3(axis * size / 2.0)));
        let widest = axes
            .iter()
            .map(|it| it.xz())
            .max_by(|a, b| a.length().total_cmp(&b.length()));
        let right = widest.unwrap_or_default().normalize_or(Vec2::X);
        let own =
            |axis: &Vec3| Vec3::new(right.dot(axis.xz()), axis.y, right.perp_dot(axis.xz())).abs();
        let mut half: Vec3 = axes.iter().map(own).sum();
        if self.plane.is_some() {
            half.y = self.layout.headroom() / 2.0;
            center.y = self.layout.cell_center(self.layout.cell_at(center)).y + half.y;
        }
        let longest = LONGEST * self.layout.cell_size;
        let (name, found, allowed) = if !(half.is_finite() && size.min_element() >= 0.0) {
            ("size", obstacle.size, "finite and not negative".into())
        } else if half.xz().max_element() > longest / 2.0
            || half.y > LONGEST * self.layout.floor_height / 2.0
        {
            (
                "size",
                2.0 * half,
                format!("at most {LONGEST} cells each way, which is {longest} m"),
            )
        } else if !center.is_finite() {
            ("position", point, "finite".into())
        } else {
            return Ok(ObstacleBox {
                center,
                half,
                right,
                is_solid: true,
                is_opaque: !obstacle.see_through,
                prop: None,
                rise: 0.0,
            }
            .on(self.obstacles.terrain()));
        };
        Err(MazeError::setting(
            format!("the {name} of the obstacle"),
            found,
            allowed,
        ))
    }

    /// Where a body must be able to stand: the ends, the keys that lie there, levers and spawn points.
    fn places(&self) -> Vec<Vec3> {
        let (layout, dungeon) = (&self.layout, self.dungeon.iter());
        let keys = dungeon.clone().flat_map(|it| it.keys());
        let keys = keys
            .filter(|key| self.state.holder(key.id).is_none())
            .map(|key| key.cell);
        let levers = dungeon.flat_map(|it| it.levers()).map(|lever| lever.cell);
        let ends = self
            .grid
            .exits()
            .iter()
            .copied()
            .chain([self.grid.entrance()]);
        let points = self.points.iter().map(|point| {
            layout.cell_center(point.cell)
                + point
                    .pose
                    .map_or(Vec3::ZERO, |it| it.standing_offset(layout))
        });
        (ends
            .chain(keys)
            .chain(levers)
            .map(|cell| layout.cell_center(cell)))
        .chain(points)
        .collect()
    }
}

impl<'a> MazeView<'a> {
    /// Whether an obstacle with this transform in the world would cut the way for the layout's body.
    ///
    /// It would if it parted two doorways of a room, closed a corridor, or covered or cut off the
    /// entrance, an exit, a key, a lever or a spawn point. A way round by other rooms does not count.
    /// So a level that can be won still can, after any number of obstacles that each pass this test.
    /// It is also true for an [`Obstacle`] that would be refused.
    pub fn would_block(&self, obstacle: Obstacle, transform: Transform) -> bool {
        let level = self.level;
        let found = level.obstacle_box(&obstacle, &transform.into(), None);
        found.map_or(true, |it| level.interior().would_block(it, &level.places()))
    }

    /// The transform in the world of the nearest free place for an obstacle: in the room of `near`,
    /// or a few cells along its corridor. It stands on the floor there with its back to any wall,
    /// touches nothing, leaves the doorways clear and [blocks](Self::would_block) no way.
    ///
    /// An obstacle that you spawn counts from the next [`MazeSystems::Build`](super::MazeSystems) on.
    /// To place several before that, use [`free_places`](Self::free_places).
    pub fn free_place(
        &self,
        obstacle: Obstacle,
        near: Vec3,
        placement: Placement,
    ) -> Option<Transform> {
        self.free_places(obstacle, near, placement).next()
    }

    /// One [free place](Self::free_place) after another, each as if the earlier ones were taken.
    pub fn free_places(
        &self,
        obstacle: Obstacle,
        near: Vec3,
        placement: Placement,
    ) -> impl Iterator<Item = Transform> + use<'a> {
        let (level, places) = (self.level, self.level.places());
        let (mut obstacles, near) = (level.obstacles.without_maps(), level.to_local(near));
        let flat = Vec3::new(obstacle.size.x, level.scale().y, obstacle.size.y);
        let size = level.plane.map_or(obstacle.size, |_| flat) / level.scale();
        let foot = obstacle.center - Vec3::Y * level.plane.map_or(obstacle.size.y / 2.0, |_| 0.0);
        std::iter::from_fn(move || {
            let interior = Interior {
                obstacles: &obstacles,
                ..level.interior()
            };
            let pose = interior.free_place(near, size, placement, &places)?;
            let taken = [obstacles.own(), &[ObstacleBox::standing(pose, size)]].concat();
            obstacles.set_own(&level.layout, taken);
            let pose = level.transform * level.plane.map_or(pose, |plane| plane.pose(pose));
            let pose = pose.compute_transform().with_scale(Vec3::ONE);
            Some(pose * Transform::from_translation(-foot))
        })
    }
}
