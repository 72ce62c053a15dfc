//! The walls and the ways out of some cells of one floor.

use bevy_math::{DVec2, IRect, IVec2, Rect, Vec2, Vec3, Vec3Swizzles, ivec2};

use super::bit_grid::BitGrid;
use crate::{
    dungeon::{Dungeon, furnishing::kind::millimetres, pose::step},
    grid::{Cell, Direction, Passages},
    layout::MazeLayout,
};

/// Points are X and Z in millimetres, from the north-west corner of the cells' bounds.
pub(crate) struct Outline {
    /// In reading order.
    pub(crate) cells: Vec<Cell>,
    min: Cell,
    pub(crate) members: BitGrid,
    /// The side of a cell.
    pub(crate) pitch: i32,
    pub(crate) half_wall: i32,
    /// The closed sides. A door between two of the cells counts, since there is a way round it.
    pub(crate) walls: Vec<(Cell, Direction)>,
    /// The open sides that lead to other cells.
    pub(crate) exits: Vec<(Cell, Direction)>,
    /// The corners at which a wall or a door ends, or runs past.
    pub(crate) posts: Vec<IVec2>,
    cell_size: f64,
    floor: f32,
}

impl Outline {
    /// There is at least one cell.
    pub(crate) fn new(
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        layout: &MazeLayout,
        cells: Vec<Cell>,
    ) -> Self {
        let place = |cell: &Cell| ivec2(cell.col, cell.row);
        let bounds = (cells.iter()).fold(IRect::EMPTY, |all, it| all.union_point(place(it)));
        let mut outline = Self {
            min: Cell::new(bounds.min.x, bounds.min.y, cells[0].floor),
            members: BitGrid::new(bounds.size() + 1),
            pitch: millimetres(layout.cell_size).max(1),
            half_wall: millimetres(layout.wall_thickness / 2.0)
                .min(millimetres(layout.cell_size) / 2),
            walls: Vec::with_capacity(2 * cells.len() + 2),
            exits: Vec::new(),
            posts: Vec::with_capacity(2 * cells.len() + 2),
            cell_size: layout.cell_size.into(),
            floor: layout.cell_center(cells[0]).y,
            cells: Vec::new(),
        };
        for at in cells.iter().map(|cell| place(cell) - bounds.min) {
            outline.members.fill(IRect::from_corners(at, at + 1), true);
        }
        let inner_doors = dungeon.filter(|it| it.has_inner_door());
        let mut has_post = BitGrid::new(bounds.size() + 2);
        for &cell in &cells {
            for side in Direction::HORIZONTAL {
                let is_inner = outline.contains(cell.neighbor(side));
                let has_door = || inner_doors.is_some_and(|it| it.door_at(cell, side).is_some());
                let is_wall = !maze.is_open(cell, side) || is_inner && has_door();
                if is_wall {
                    outline.walls.push((cell, side));
                } else if !is_inner {
                    outline.exits.push((cell, side));
                } else {
                    continue;
                }
                for hand in [side.right(), side.right().opposite()] {
                    let (beside, beyond) = (cell.neighbor(hand), cell.neighbor(side));
                    let is_shut = |(cell, side): (Cell, Direction)| {
                        !maze.is_open(cell, side)
                            || dungeon.is_some_and(|it| it.door_at(cell, side).is_some())
                    };
                    let sides = [(cell, hand), (beside, side), (beyond, hand), (cell, side)];
                    let corner = outline.index(cell) + (step(side) + step(hand) + 1) / 2;
                    if !has_post.get(corner) && (is_wall || sides.into_iter().any(is_shut)) {
                        has_post.fill(IRect::from_corners(corner, corner + 1), true);
                        outline.posts.push(corner * outline.pitch);
                    }
                }
            }
        }
        Self { cells, ..outline }
    }

    /// A cell's column and row within the bounds.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> IVec2 {
        ivec2(cell.col, cell.row).wrapping_sub(ivec2(self.min.col, self.min.row))
    }

    pub(crate) fn cell(&self, index: IVec2) -> Cell {
        Cell::new(
            self.min.col + index.x,
            self.min.row + index.y,
            self.min.floor,
        )
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.floor == self.min.floor && self.members.get(self.index(cell))
    }

    #[inline]
    pub(crate) fn center(&self, cell: Cell) -> IVec2 {
        self.index(cell) * self.pitch + self.pitch / 2
    }

    /// The line between two cells, from post to post.
    pub(crate) fn line(&self, (cell, side): (Cell, Direction)) -> IRect {
        let first = self.index(cell) + step(side).max(IVec2::ZERO);
        let last = first + step(side.right()).abs();
        IRect::from_corners(first * self.pitch, last * self.pitch)
    }

    /// The rectangles of the walls and the posts, grown by these margins.
    pub(crate) fn solids(&self, wall: i32, post: i32) -> impl Iterator<Item = IRect> {
        let walls =
            (self.walls.iter()).map(move |&it| self.line(it).inflate(self.half_wall + wall));
        let half = IVec2::splat(self.half_wall + post);
        walls.chain((self.posts.iter()).map(move |&it| IRect::from_center_half_size(it, half)))
    }

    /// In double precision, in which a round number of millimetres stays one.
    pub(crate) fn to_metres(&self, point: Vec2, height: i32) -> Vec3 {
        let cells = point.as_dvec2() / f64::from(self.pitch) + self.corner();
        let place = (cells * self.cell_size).as_vec2();
        Vec3::new(place.x, self.floor + height as f32 / 1000.0, place.y)
    }

    pub(crate) fn to_point(&self, metres: Vec3) -> Vec2 {
        self.measure(metres.xz())
    }

    pub(crate) fn to_rect(&self, metres: Rect) -> IRect {
        // Far enough out to be outside, and no sum of such numbers overflows.
        let far = Vec2::splat((1 << 28) as f32);
        let [min, max] =
            [metres.min, metres.max].map(|it| self.measure(it).clamp(-far, far).round());
        IRect::from_corners(min.as_ivec2(), max.as_ivec2())
    }

    /// In millimetres above its floor.
    pub(crate) fn to_height(&self, metres: f32) -> i32 {
        millimetres(metres - self.floor)
    }

    fn measure(&self, metres: Vec2) -> Vec2 {
        ((metres.as_dvec2() / self.cell_size - self.corner()) * f64::from(self.pitch)).as_vec2()
    }

    fn corner(&self) -> DVec2 {
        DVec2::new(self.min.col.into(), self.min.row.into())
    }
}
