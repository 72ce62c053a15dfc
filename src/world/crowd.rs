//! Steering monsters in world space.

use bevy::prelude::*;

use super::{
    MazeView,
    level::{installed::InstalledLevel, space::Position},
    play::state::{Access, Keyring},
};
use crate::{
    crowd::{Quarry, Ways},
    geometry::CLEARANCE,
};

/// A kind of body, for [`MazeView::direction_to`]. Keep it in a constant, or in your own component.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Default)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::crowd"]
pub struct Chaser {
    /// Its radius, in metres. 0.3 m by default.
    pub radius: f32,
    /// The longest route that it takes, in steps from cell to cell. 64 by default.
    pub range: u32,
    /// The keys that it has. With none, it passes the doors that are open or have no lock.
    pub keyring: Option<Keyring>,
    /// Whether it takes the ladders whose hatch it fits through. False by default.
    ///
    /// In 2D its middle need only get onto the hatch, and its [`OnFloor`](super::OnFloor) must climb ladders too.
    pub climbs_ladders: bool,
    /// In 2D, its floor: that of its [`OnFloor`](super::OnFloor). By default the shown one, as its target's is.
    #[reflect(default)]
    pub floor: Option<i32>,
}

impl Default for Chaser {
    fn default() -> Self {
        Self::new(0.3)
    }
}

impl Chaser {
    /// A body of this radius, in metres.
    pub const fn new(radius: f32) -> Self {
        Self {
            radius,
            range: 64,
            keyring: None,
            climbs_ladders: false,
            floor: None,
        }
    }

    /// Sets [`range`](Self::range).
    pub const fn with_range(self, range: u32) -> Self {
        Self { range, ..self }
    }

    /// Sets [`keyring`](Self::keyring).
    pub const fn with_keyring(self, keyring: Option<Keyring>) -> Self {
        Self { keyring, ..self }
    }

    /// Sets [`floor`](Self::floor).
    pub const fn with_floor(self, floor: i32) -> Self {
        let floor = Some(floor);
        Self { floor, ..self }
    }

    /// Sets [`climbs_ladders`](Self::climbs_ladders).
    pub const fn with_ladders(self, climbs_ladders: bool) -> Self {
        Self {
            climbs_ladders,
            ..self
        }
    }
}

impl MazeView<'_> {
    /// The way for a body whose feet are at `feet` to move towards `target`, as a unit vector.
    ///
    /// It leads straight where the way is clear, round corners by the body's radius, along stairs,
    /// and through the doors of its [`door_rule`](Self::door_rule) but for barred shortcuts. It is
    /// zero once the body is as near as it can get, and `None` if there is no way within the range.
    ///
    /// Call it for each body in each frame, from any thread. Those with the same range, keyring
    /// and use of ladders share one search for each cell that holds a target.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_maze::{prelude::*, world::Chaser};
    /// fn step(maze: MazeView, monster: &mut Transform, prey: Vec3, metres: f32) {
    ///     if let Some(way) = maze.direction_to(monster.translation, prey, Chaser::new(0.4)) {
    ///         monster.translation += way * metres;
    ///     }
    /// }
    /// ```
    pub fn direction_to(&self, feet: Vec3, target: Vec3, chaser: Chaser) -> Option<Vec3> {
        let level = self.level;
        let radius = chaser.radius.max(0.0) / level.scale().xz().min_element();
        let (is_flat, hatch) = (level.plane.is_some(), level.layout.hatch_size);
        let widest = if is_flat { hatch } else { hatch / 2.0 };
        let access = Access {
            keyring: chaser.keyring,
            is_player: false,
        };
        let ways = Ways {
            grid: level.passages(),
            layout: &level.layout,
            door_rule: &self.state().door_rule(self.dungeon(), access),
            climbs: chaser.climbs_ladders && radius + CLEARANCE <= widest + 1e-4,
            is_flat,
        };
        let quarry = Quarry {
            point: level.feet_at(target),
            range: chaser.range,
            keys: chaser.keyring.map(|keyring| keyring.0),
            revision: level.version.revision,
        };
        let feet = level.feet_at(Position {
            point: feet,
            floor: chaser.floor,
        });
        let heading = |feet, radius| match level.plan() {
            Some(plan) => {
                let sight = level.sight(&|_| true);
                (level.tiled_pursuits).heading((plan, &sight), &ways, feet, quarry, radius)
            }
            None => (level.pursuits).heading(&ways, feet, quarry, radius),
        };
        // In 2D a ladder is taken by stepping onto it, so a body that is on the one it needs steps off first.
        let way = if is_flat
            && ways.climbs
            && let Some((ladder, leads)) = level.ladder_at(feet)
            && heading(ladder.foot.with_y(feet.y), 0.0)?.dot(leads.to_vec3()) > 0.9
        {
            level.grid.standing_point(&level.layout, ladder.cell) - feet
        } else {
            heading(feet, radius)?
        };
        Some(level.vector_to_world(way).normalize_or_zero())
    }

    /// How many searches [`direction_to`](Self::direction_to) has made since the level was built.
    ///
    /// If it grows in every frame, the chasers are not sharing.
    pub fn chase_searches(&self) -> u64 {
        self.level.pursuits.searches() + self.level.tiled_pursuits.searches()
    }
}

pub(super) fn age_searches(levels: Query<&mut InstalledLevel>) {
    for mut level in levels {
        level.pursuits.next_frame();
        level.tiled_pursuits.next_frame();
    }
}
