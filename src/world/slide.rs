//! Collide-and-slide movement in a 2D maze, without a physics engine.

use bevy::prelude::*;

use super::{streaming::chunks_around_body, view::MazeView};
use crate::{
    dungeon::ObstacleBox,
    geometry::{Piece, Role, polygon},
};

/// The most steps that one move is cut into.
const MAX_STEPS: f32 = 256.0;

impl MazeView<'_> {
    /// Moves a disc through a [`Maze2d`](crate::geometry::Maze2d) and returns its new position. The
    /// disc slides along the walls, closed doors, terrain, props and obstacles of the shown floor. This needs
    /// no physics engine. In a 3D maze nothing blocks the disc.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_maze::prelude::*;
    /// fn step(maze: MazeView, hero: &mut Transform, motion: Vec2) {
    ///     hero.translation = maze.slide(hero.translation, motion, 6.0);
    /// }
    /// ```
    ///
    /// The disc must fit the corridors. It moves at most 128 times its radius, and keeps its Z.
    pub fn slide(&self, from: Vec3, motion: Vec2, radius: f32) -> Vec3 {
        let level = self.level;
        let Some(plane) = level.plane else {
            return from + motion.extend(0.0);
        };
        let radius = radius * level.units() / level.scale().min_element();
        let motion = level.inverse.transform_vector3(motion.extend(0.0)).xy();
        if !(radius > 0.0 && radius.is_finite() && motion.is_finite()) {
            return from;
        }
        let motion = motion.clamp_length_max(MAX_STEPS * radius / 2.0);
        let steps = (2.0 * motion.length() / radius).ceil().max(1.0);
        let start = self.to_local(from).xy();
        let mut at = start;
        let is_near = |it: &&ObstacleBox| {
            let reach = motion.length() + radius + it.half.length() * plane.scale;
            level.layout.cell_at(it.center).floor == level.shown_floor
                && plane.flatten(it.center).xy().distance(start) < reach
        };
        let outline = |it: &ObstacleBox| {
            let corners = polygon::rectangle(-it.half.xz(), it.half.xz())
                .into_iter()
                .rev();
            let in_level = corners.map(|corner| it.center.xz() + it.right.rotate(corner));
            Vec::from_iter(in_level.map(|corner| plane.flatten(corner.extend(0.0).xzy()).xy()))
        };
        let own = Vec::from_iter(level.obstacles.own().iter().filter(is_near).map(outline));
        for _ in 0..steps as u32 {
            at += motion / steps;
            let mut cell = level.layout.cell_at(plane.lift(at.extend(0.0)));
            cell.floor = level.shown_floor;
            let near = chunks_around_body(&level.grid, cell)
                .filter(|chunk| chunk.floor == cell.floor)
                .flat_map(|chunk| self.chunks.pieces(chunk))
                .flat_map(|(piece, _)| self.outlines_near(piece, at, 2.0 * radius));
            let near: Vec<Vec<Vec2>> = near.chain(own.iter().cloned()).collect();
            // The deepest first: after that, a corner that is flush with its wall no longer touches.
            for _ in 0..4 {
                let pushes = near.iter().filter_map(|it| push_out(it, at, radius));
                let deepest = pushes.max_by(|a, b| a.length().total_cmp(&b.length()));
                at += deepest.unwrap_or_default();
            }
        }
        from + (level.transform.affine()).transform_vector3((at - start).extend(0.0))
    }

    /// The parts of a piece that stop a body and may lie within `reach` of a point.
    fn outlines_near(&self, piece: &Piece, point: Vec2, reach: f32) -> Vec<Vec<Vec2>> {
        let away = (piece.transform.translation.xy() - point).abs();
        let is_near = match &piece.role {
            Role::Wall(wall) => (away - wall.size.xy() / 2.0).max_element() < reach,
            Role::Door(door) => !self.state().is_open(door.id),
            Role::Prop(prop) => away.length() < reach + prop.size.length() * self.level.units(),
            Role::Terrain(it) => {
                let cells = (it.max.col - it.min.col).max(it.max.row - it.min.row) as f32 + 0.5;
                away.max_element() < reach + cells * self.layout().cell_size * self.level.units()
            }
            _ => false,
        };
        let place = |corner: Vec2| (piece.transform * corner.extend(0.0)).xy();
        let placed = |outline: Vec<Vec2>| outline.into_iter().map(place).collect();
        let outlines = is_near.then(|| piece.shape.outlines());
        outlines.into_iter().flatten().map(placed).collect()
    }
}

/// The least move that frees a disc from a convex polygon, if they overlap.
fn push_out(corners: &[Vec2], center: Vec2, radius: f32) -> Option<Vec2> {
    let offset = |[from, to]: [Vec2; 2]| center - Segment2d::new(from, to).closest_point(center);
    let nearest = (polygon::edges(corners).map(offset))
        .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let (away, distance) = (nearest.normalize_or_zero(), nearest.length());
    if polygon::edges(corners).all(|edge| (center - edge[0]).dot(polygon::outward(edge)) < 0.0) {
        return Some(-away * (distance + radius));
    }
    (distance < radius).then(|| away * (radius - distance))
}
