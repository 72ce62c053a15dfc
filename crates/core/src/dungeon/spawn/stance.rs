//! The places in free cells where a point can stand: on a wall, in a corner, and so on.

use std::{borrow::Cow, collections::BTreeSet};

use bevy_math::{Rect, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::free_cells::{FreeCell, Ground};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    dungeon::{DoorKind, Interior, Room, SpawnPose},
    grid::{Cell, Direction, is_walkable},
    layout::CLEARANCE,
};

/// How a rule's points stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::spawn")]
pub(super) enum Stance {
    #[default]
    Floor,
    Wall,
    Corner,
    Center,
    BesideDoor,
}

impl Ground<'_> {
    /// A free cell for each pose that it allows. Only `Floor` is valid in a tiling.
    pub(super) fn places(&self, stance: Stance) -> Cow<'_, [FreeCell]> {
        let sides =
            (self.free.iter()).flat_map(|free| Direction::HORIZONTAL.map(|side| (free, side)));
        let walls = sides.filter(|(free, side)| self.has_wall(free.cell, *side));
        let mut places = match stance {
            Stance::Floor => Cow::from(&self.free),
            Stance::Wall => walls
                .map(|(free, side)| free.posed(SpawnPose::Wall(side)))
                .collect(),
            Stance::Corner => walls
                .filter(|(free, side)| self.has_wall(free.cell, side.right()))
                .map(|(free, side)| free.posed(SpawnPose::Corner(side, side.right())))
                .collect(),
            Stance::Center => (self.dungeon.iter())
                .flat_map(|dungeon| dungeon.rooms())
                .filter_map(|room| self.center(room))
                .collect(),
            Stance::BesideDoor => self.beside_doors().into(),
        };
        if !self.obstacles.is_empty() {
            places.to_mut().retain(|place| self.is_clear(place));
        }
        places
    }

    /// Whether a body can walk to a place, and it is dry and level, with no prop standing or hanging there.
    fn is_clear(&self, place: &FreeCell) -> bool {
        let Some(dungeon) = self.dungeon.filter(|_| !self.obstacles.is_empty()) else {
            return true;
        };
        let layout = &dungeon.furniture().layout;
        let offset = place
            .pose
            .map_or(Vec3::ZERO, |it| it.standing_offset(layout));
        let (terrain, plain) = (
            self.obstacles.terrain(),
            layout.cell_center(place.cell) + offset,
        );
        let point = terrain.map_or(plain, |it| it.spawn_place(place.cell, place.pose)[1]);
        let cell = if point.xz() == plain.xz() {
            place.cell
        } else {
            Cell {
                floor: place.cell.floor,
                ..layout.cell_at(point)
            }
        };
        let body = Rect::from_center_half_size(
            point.xz(),
            Vec2::splat(layout.body_radius + 1.5 * CLEARANCE),
        );
        let interior = Interior::new(self.maze, self.dungeon, layout, &self.obstacles);
        // Rock is drawn more coarsely than it is mapped, so a gap that only just fits may be shut.
        let slack = if terrain.is_some_and(|it| it.is_rock(cell)) {
            CLEARANCE
        } else {
            0.0
        };
        let interior = Interior {
            radius: interior.radius + slack,
            ..interior
        };
        terrain.is_none_or(|it| it.level_under(body, cell.floor, 0.21).is_some())
            && (self.obstacles.props_in(cell)).all(|it| it.footprint().intersect(body).is_empty())
            && interior.map(cell).is_none_or(|map| map.is_reachable(point))
    }

    fn free_at(&self, cell: Cell) -> Option<&FreeCell> {
        let at = self.free.binary_search_by_key(&cell, |free| free.cell);
        Some(&self.free[at.ok()?])
    }

    /// A free cell is at no door or window, so only stairs can make a closed side unfit.
    fn has_wall(&self, free: Cell, side: Direction) -> bool {
        !self.maze.is_open(free, side) && self.maze.stairs_at(free.neighbor(side)).is_none()
    }

    /// The free place nearest to the middle of a room's floor. It faces the way in.
    fn center(&self, room: &Room) -> Option<FreeCell> {
        use Direction::{East, North, South, West};
        let floor = || room.cells().filter(|&cell| is_walkable(self.maze, cell));
        let count = floor().count() as i64;
        let sum = |part: fn(Cell) -> i32| floor().map(|cell| i64::from(part(cell))).sum::<i64>();
        let sums = [sum(|cell| cell.col), sum(|cell| cell.row)];
        let is_clear = |cell: Cell, side| {
            let next = cell.neighbor(side);
            self.maze.is_open(cell, side) && room.contains(next) && self.free_at(next).is_some()
        };
        let fits = |cell: Cell, [east, south]: [bool; 2]| {
            (!east || is_clear(cell, East))
                && (!south || is_clear(cell, South))
                && (!(east && south)
                    || is_clear(cell.neighbor(East), South) && is_clear(cell.neighbor(South), East))
        };
        // In half cells, times the count, so that no division rounds.
        let miss = |at: i32, half: bool, sum: i64| {
            i128::from((2 * i64::from(at) + i64::from(half)) * count - 2 * sum).pow(2)
        };
        let halves = [[false, false], [true, false], [false, true], [true, true]];
        let (free, [east, south]) = (floor().filter_map(|cell| self.free_at(cell)))
            .flat_map(|free| halves.map(|half| (free, half)))
            .filter(|&(free, half @ [east, south])| {
                let facing = North;
                fits(free.cell, half)
                    && self.is_clear(&free.posed(SpawnPose::Center {
                        east,
                        south,
                        facing,
                    }))
            })
            .min_by_key(|(free, [east, south])| {
                miss(free.cell.col, *east, sums[0]) + miss(free.cell.row, *south, sums[1])
            })?;
        let way_in = floor().min_by_key(|&cell| self.steps.to(cell))?;
        let right = 2 * (way_in.col - free.cell.col) - i32::from(east);
        let down = 2 * (way_in.row - free.cell.row) - i32::from(south);
        let facing = match right.abs() > down.abs() {
            true if right > 0 => East,
            true => West,
            false if down > 0 => South,
            false => North,
        };
        Some(free.posed(SpawnPose::Center {
            east,
            south,
            facing,
        }))
    }

    /// The walls that flank each door. A window gets none, and nor does a secret, which they would
    /// give away.
    fn beside_doors(&self) -> Vec<FreeCell> {
        let doors = self.dungeon.iter().flat_map(|dungeon| dungeon.doors());
        let mut walls = BTreeSet::new();
        for door in doors.filter(|door| !matches!(door.kind, DoorKind::Secret | DoorKind::Window)) {
            let sides = [door.facing(), door.facing().opposite()];
            for (before, ahead) in door.between.into_iter().zip(sides) {
                let wall = |step: Direction, side: Direction| {
                    let cell = self.free_at(before.neighbor(step))?.cell;
                    (self.maze.is_open(before, step) && self.has_wall(cell, side))
                        .then_some((cell, side))
                };
                let back = ahead.opposite();
                let flanks = [ahead, back].map(Direction::right);
                // The door's own wall is best. In a passage or a cave there may be only others.
                let choices = [
                    flanks.map(|flank| wall(flank, ahead)),
                    flanks.map(|flank| wall(flank, flank).or(wall(back, flank))),
                    flanks.map(|flank| wall(flank, back).or(wall(back, back))),
                ];
                let best = choices.into_iter().find(|pair| *pair != [None; 2]);
                walls.extend(best.into_iter().flatten().flatten());
            }
        }
        let posed = |(cell, side)| Some(self.free_at(cell)?.posed(SpawnPose::Wall(side)));
        walls.into_iter().filter_map(posed).collect()
    }
}
