//! Steering monsters in world space.

use bevy::prelude::*;

use super::{
    level::{installed::InstalledLevel, space::Position},
    state::dungeon::{Access, Keyring},
    view::MazeView,
};
use crate::{
    crowd::{NavGrid, Target},
    dungeon::Interior,
    geometry::CLEARANCE,
};

/// Describes a chasing body to [`MazeView::direction_to`]. Store it in a constant or a component.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Default)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::crowd"]
pub struct Chaser {
    /// The body's radius, in metres. 0.3 m by default.
    pub radius: f32,
    /// The maximum length of a route, in steps from cell to cell. 64 by default.
    pub range: u32,
    /// The body's keys. With `None`, it passes only doors that are open or have no lock.
    pub keyring: Option<Keyring>,
    /// Whether the body uses ladders, if it fits through their hatches. False by default.
    ///
    /// In 2D only its centre has to reach the hatch, and its [`OnFloor`](super::OnFloor) must
    /// allow ladders too.
    pub climbs_ladders: bool,
    /// In 2D, the floor of the body's [`OnFloor`](super::OnFloor). Defaults to the shown floor.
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
    /// The direction in which a body with its feet at `feet` should move to reach `target`.
    ///
    /// This unit vector leads straight across open floor, round corners and obstacles by the body's radius, along
    /// stairs, and through the doors that [`door_rule`](Self::door_rule) allows, except barred
    /// shortcuts. It is zero once the body is as near as it can get, and `None` if there is no
    /// route within the chaser's range.
    ///
    /// Call it for each body in each frame, from any thread. Chasers with the same range, keyring
    /// and use of ladders share one flow field for each cell that holds a target.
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
        let nav = NavGrid {
            grid: &level.grid,
            layout: &level.layout,
            sight: &level.sight(&|_| true),
            interior: Interior {
                radius,
                ..level.interior()
            },
            door_rule: &self.state().door_rule(self.dungeon(), access),
            climbs: chaser.climbs_ladders && radius + CLEARANCE <= widest + 1e-4,
            is_flat,
        };
        let target = Target {
            point: level.feet_at(target),
            range: chaser.range,
            keys: chaser.keyring.map(|keyring| keyring.0),
            revision: level.version.revision,
        };
        let feet = level.feet_at(Position {
            point: feet,
            floor: chaser.floor,
        });
        let heading = |feet, radius| level.flow_fields.heading(&nav, feet, target, radius);
        // In 2D a ladder is taken by stepping onto it, so a body that is on the one it needs steps off first.
        let way = if is_flat
            && nav.climbs
            && let Some((ladder, leads)) = level.ladder_at(feet)
            && heading(ladder.foot.with_y(feet.y), 0.0)?.dot(leads.to_vec3()) > 0.9
        {
            level.grid.standing_point(&level.layout, ladder.cell) - feet
        } else {
            heading(feet, radius)?
        };
        Some(level.vector_to_world(way).normalize_or_zero())
    }

    /// How many flow fields [`direction_to`](Self::direction_to) has computed for this level.
    ///
    /// If the count grows in every frame, the chasers are not sharing a field.
    pub fn chase_searches(&self) -> u64 {
        self.level.flow_fields.searches()
    }
}

pub(super) fn age_searches(levels: Query<&mut InstalledLevel>) {
    for mut level in levels {
        level.flow_fields.next_frame();
    }
}
