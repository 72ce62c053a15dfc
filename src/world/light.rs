//! How lit a place is, without a renderer.

use bevy::{color::Luminance, prelude::*};

use super::view::MazeView;
use crate::geometry::clamp;

/// The distance at which a lamp's light has halved, in metres.
const HALF_LIGHT: f32 = 1.35;

/// The share of a lamp's light that carries further, as if it had come back off the walls.
const BOUNCE: f32 = 0.03;

/// The share of a lamp's light that is left at a distance. The shader has the same formula.
pub(crate) fn falloff(distance: f32, range: f32) -> f32 {
    let fade = (1.0 - (distance / range).powi(2)).max(0.0);
    fade * fade * (1.0 / (1.0 + (distance / HALF_LIGHT).powi(2)) + BOUNCE)
}

impl MazeView<'_> {
    /// How lit a point is: the luminance of the ambient light, plus that of the sun and of every
    /// lamp that has a [line of sight](Self::sees) to it. At 1, a surface that faces the light
    /// shows its own colour. In the `keep` theme it is 0.15 in the dark and about 2 beside a torch.
    ///
    /// It needs no renderer, and also works where the maze has not been spawned. Bevy's own lights
    /// do not count, so it is 0 in a maze with no [`Lighting`](super::Lighting) and no lamps.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_maze::prelude::*;
    /// fn spots(maze: MazeView, guard: Vec3, thief: Vec3) -> bool {
    ///     maze.light_at(thief) > 0.4 && maze.sees(guard, thief)
    /// }
    /// ```
    pub fn light_at(&self, point: Vec3) -> f32 {
        let (level, point) = (self.level, self.level.to_local(point));
        let lighting = level.lamps.lighting;
        let eye = level.obstacles.in_storey(point);
        let square = clamp(level.layout.cell_at(eye), level.bounds());
        let own = level.lamps_near([square; 2]).map(|it| (it.1, it.2));
        let added = level.added_lamps.iter().map(|it| (it.position, it.light));
        // Props and terrain cast no shadows.
        let is_open = |door| self.state().is_open(door);
        let sight = level.sight(&is_open);
        let mut sum = (level.lamps.lighting_at(square)).map_or(0.0, |it| it.ambient.luminance());
        for (source, light) in own.chain(added) {
            let share = falloff(source.distance(point), level.reach(light.range));
            if share > 0.0 && sight.sees(eye, level.obstacles.in_storey(source)) {
                sum += share * light.intensity * light.color.luminance();
            }
        }
        let sun = lighting.and_then(|it| it.sun).filter(|(sun, _)| {
            sun.y > 0.0 && point.is_finite() && sight.sees(eye, eye + *sun * 100.0)
        });
        sum + sun.map_or(0.0, |(_, light)| light.luminance())
    }
}
