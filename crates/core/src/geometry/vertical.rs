//! Where ladders and stairs stand.

use bevy_math::{Vec2, Vec3, Vec3Swizzles};

use super::{Ladder, MazeLayout, Piece, Role, Shape, polygon::outward};
use crate::grid::{Cell, Direction, Passages, Stairs};

/// The gap between a hatch and the walls of a tiled maze, in metres.
const HATCH_GAP: f32 = 0.02;

impl MazeLayout {
    /// The ladder that would lead up from a square cell.
    #[doc(hidden)]
    pub fn ladder(&self, cell: Cell) -> Ladder {
        let facing = [Direction::North, Direction::South][usize::from(cell.floor % 2 != 0)];
        let foot = self.hatch_center(cell);
        let top = foot + Vec3::Y * self.floor_height;
        Ladder {
            cell,
            foot,
            top,
            facing,
            turn: 0.0,
        }
    }

    /// Like [`ladder`](Self::ladder), for cells of any shape.
    #[doc(hidden)]
    pub fn ladder_in(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> Ladder {
        if maze.is_square() {
            return self.ladder(cell);
        }
        let (edges, is_odd) = (self.edges(maze, cell), cell.floor & 1 == 1);
        let (half, count) = (self.hatch_size / 2.0, edges.len());
        let (middle, ahead) = if maze.topology().is_concentric() && cell.row > 0 {
            // Against a wall across the ring, and as near the outer wall as its curve allows.
            let outer = edges.iter().take_while(|it| it.beyond.row > cell.row);
            let (edge, end, sign) = match is_odd {
                true => (edges[outer.count()], 0, 1.0),
                false => (edges[count - 1], 1, -1.0),
            };
            let inwards = (edge.line[1] - edge.line[0]).normalize() * sign;
            let radius = (cell.row + 1) as f32 * self.cell_size;
            let curve = (2.0 * half + self.wall_thickness).powi(2) / (2.0 * radius);
            let ahead = outward(edge.line);
            let beside_wall = edge.face[end] - ahead * (half + HATCH_GAP);
            (beside_wall + inwards * (half + curve + HATCH_GAP), ahead)
        } else {
            // Across a corner, as deep in it as it fits.
            let edge = edges[usize::from(is_odd) * (count / 2)];
            let ahead = (edge.line[0] - self.center_in(maze, cell).xz()).normalize();
            let along = (edge.line[1] - edge.line[0]).normalize();
            let depth = (half * along.dot(ahead) / along.perp_dot(ahead)).abs();
            let curve = f32::from(count > 6) * half * half / self.cell_size;
            let inset = depth + curve + half + HATCH_GAP;
            (edge.face[0] - ahead * inset, ahead)
        };
        let foot = self.on_floor(middle / self.cell_size, cell);
        Ladder {
            cell,
            foot,
            top: foot + Vec3::Y * self.floor_height,
            facing: Direction::North,
            turn: ahead.angle_to(Vec2::NEG_Y),
        }
    }

    /// The corners of the hole for the ladder that would lead up from a cell, in X and Z.
    pub(super) fn hatch(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> [Vec2; 4] {
        let ladder = self.ladder_in(maze, cell);
        let ahead = ladder.ahead().xz() * self.hatch_size / 2.0;
        let aside = ahead.perp();
        [ahead - aside, ahead + aside, aside - ahead, -ahead - aside]
            .map(|it| ladder.foot.xz() + it)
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
            .then(|| self.ladder_in(maze, cell.min(cell.neighbor(side))))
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
        let [foot, _] = self.stair_ends(stairs);
        Piece {
            shape: Shape::Ramp(Vec3::new(self.corridor(), self.floor_height, run)),
            ..Piece::marker(Role::Stairs(stairs), foot, stairs.facing)
        }
    }

    /// Where feet rest in the middle of a cell: on its floor, or on the stairs in or under it.
    #[doc(hidden)]
    pub fn standing_point(&self, maze: &(impl Passages + ?Sized), cell: Cell) -> Vec3 {
        let center = self.center_in(maze, cell);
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
