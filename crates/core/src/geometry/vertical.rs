//! Where ladders and stairs stand.

use bevy_math::Vec3;

use super::{Ladder, MazeLayout, Piece, Role, Shape};
use crate::grid::{Cell, Direction, Passages, Stairs};

impl MazeLayout {
    /// The ladder that leads up from `cell`, were its `Up` side open.
    ///
    /// Corners alternate by floor, since one cell may lead both up and down.
    #[doc(hidden)]
    pub fn ladder(&self, cell: Cell) -> Ladder {
        let (facing, corner) = if cell.floor % 2 == 0 {
            (Direction::North, -1.0)
        } else {
            (Direction::South, 1.0)
        };
        let offset = corner * (self.corridor() - self.hatch_size) / 2.0;
        let foot = self.cell_center(cell) + Vec3::new(offset, 0.0, offset);
        let top = foot + Vec3::Y * self.floor_height;
        Ladder {
            cell,
            foot,
            top,
            facing,
            turn: 0.0,
        }
    }

    /// The ladder at the `Up` or `Down` side of a cell, if it has one.
    #[doc(hidden)]
    pub fn ladder_at(
        &self,
        maze: &(impl Passages + ?Sized),
        cell: Cell,
        side: Direction,
    ) -> Option<Ladder> {
        (maze.is_open(cell, side) && maze.stairs_at(cell).is_none())
            .then(|| self.ladder(cell.min(cell.neighbor(side))))
    }

    /// The middles of a flight's lowest and highest edges.
    #[doc(hidden)]
    pub fn stair_ends(&self, stairs: Stairs) -> [Vec3; 2] {
        let half = stairs.facing.to_vec3() * self.corridor() / 2.0;
        [
            self.cell_center(stairs.foot) - half,
            self.cell_center(stairs.head().neighbor(Direction::Up)) + half,
        ]
    }

    /// A flight stops bodies as a ramp, which any character controller climbs.
    pub(super) fn stairs_piece(&self, stairs: Stairs) -> Piece {
        let run = stairs.length as f32 * self.cell_size - self.wall_thickness;
        Piece {
            shape: Shape::Ramp(Vec3::new(self.corridor(), self.floor_height, run)),
            ..Piece::marker(
                Role::Stairs(stairs),
                self.stair_ends(stairs)[0],
                stairs.facing,
            )
        }
    }

    /// Where feet rest in the middle of a cell: on its floor, or on the stairs in or under it.
    #[doc(hidden)]
    pub fn standing_point(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> Vec3 {
        let center = self.cell_center(cell);
        let Some(stairs) = maze.stairs_at(cell) else {
            return center;
        };
        let ground = self.cell_center(stairs.foot).y;
        center.with_y(ground + self.climbed(stairs, center) * self.floor_height)
    }

    /// How far along a flight a point lies: 0 over its lowest edge, and 1 at its highest.
    #[doc(hidden)]
    pub fn climbed(&self, stairs: Stairs, point: Vec3) -> f32 {
        let ([low, high], along) = (self.stair_ends(stairs), stairs.facing.to_vec3());
        (point - low).dot(along) / (high - low).dot(along)
    }

    /// The cell that a body at `point` is in. In a flight's headroom it is still on the flight.
    #[doc(hidden)]
    pub fn locate(&self, maze: &(impl Passages + ?Sized), point: Vec3) -> Cell {
        let cell = self.cell_at(point);
        match maze.stairs_at(cell) {
            Some(stairs) if !maze.is_open(cell, Direction::Down) => Cell {
                floor: stairs.foot.floor,
                ..cell
            },
            _ => cell,
        }
    }
}

impl Ladder {
    pub(super) fn piece(self) -> Piece {
        let mut piece = Piece::marker(Role::Ladder(self), self.foot, self.facing);
        if self.turn != 0.0 {
            piece.transform.rotate_y(self.turn);
        }
        piece
    }
}
