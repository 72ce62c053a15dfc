//! A chunk's floor and stairs, as few rectangles.

use bevy_math::{IRect, IVec2, Rect, Vec2, Vec3, Vec3Swizzles};

use super::{
    ground::{Ground, step},
    obstacles::subtract,
    terrain,
};
use crate::{
    geometry::{ChunkId, ChunkSnapshot, Tile},
    grid::{Cell, Direction, Passages, Stairs},
};

/// The corners of a rectangle on the ground, clockwise from the north-west.
pub(super) type Quad = [Vec3; 4];

fn quad(Rect { min, max }: Rect, height: impl Fn(Vec2) -> f32) -> Quad {
    [min, min.with_x(max.x), max, min.with_y(max.y)].map(|at| Vec3::new(at.x, height(at), at.y))
}

impl<M: Passages + ?Sized> Ground<'_, M> {
    /// Adds a chunk's floor, and the whole of each flight that starts in it.
    pub(super) fn add_quads(&self, chunk: &ChunkSnapshot, holes: &[Rect], quads: &mut Vec<Quad>) {
        let is_own = |cell: Cell| ChunkId::of(cell) == ChunkId::of(chunk.min);
        let floor = self.layout.cell_center(chunk.min).y;
        let mut level = Vec::new();
        let mut tiles = chunk.open_tiles();
        for &flight in &chunk.stairs {
            tiles.remove(Tile::under(flight).inflate(1));
            if is_own(flight.foot) {
                self.add_flight(flight, holes, quads);
            }
        }
        // The doors and hatches of the cells to the north and west reach into this chunk.
        for row in chunk.min.row - 1..=chunk.max.row {
            for col in chunk.min.col - 1..=chunk.max.col {
                let cell = Cell::new(col, row, chunk.min.floor);
                let inside = Tile::inside(cell).0;
                for side in [Direction::North, Direction::West] {
                    if self.door(cell, side).is_some() {
                        // With the posts at its ends, which need not stand.
                        let (leaf, along) = (inside + step(side), step(side).perp());
                        tiles.remove(IRect::from_corners(leaf - along, leaf + along));
                    }
                }
                if chunk.is_open(cell, Direction::Down)
                    && let Some(corner) = self.hatch(cell)
                {
                    tiles.remove(IRect::from_corners(inside, inside + corner));
                    if is_own(cell) {
                        level.extend(self.around_hatch(cell, corner));
                    }
                }
            }
        }
        // Rooms come first, or each corridor would run on through its room and cut it up.
        let rooms = tiles.open_floor();
        let corridors = tiles.without(&rooms);
        let rectangles = [rooms, corridors].map(|tiles| tiles.into_rectangles());
        for rect in level
            .into_iter()
            .chain(rectangles.concat().iter().map(|&it| self.rect(it)))
        {
            let mut add = |part| quads.push(quad(part, |_| floor));
            subtract(rect, holes, &mut |part| match self.obstacles.terrain() {
                Some(field) => terrain::split(field, part, floor, &mut add),
                None => add(part),
            });
        }
    }

    /// The two arms of the floor around a hatch, each with the opening that it leads to.
    fn around_hatch(&self, cell: Cell, corner: IVec2) -> [Rect; 2] {
        let inside = self.inside(cell);
        let long = self.past_hatch(inside, corner.with_y(0));
        let mut short = self.past_hatch(inside, corner.with_x(0));
        if corner.x < 0 {
            short.max.x = long.min.x;
        } else {
            short.min.x = long.max.x;
        }
        let mut arms = [long, short];
        for side in Direction::HORIZONTAL {
            if corner.dot(step(side)) > 0
                && self.maze.is_open(cell, side)
                && self.door(cell, side).is_none()
                && self.maze.stairs_at(cell.neighbor(side)).is_none()
            {
                let arm = &mut arms[usize::from(step(side).x != 0)];
                *arm = arm.union(self.opening(cell, side));
            }
        }
        arms
    }

    /// Adds a ramp, and the level openings at its ends. It is only ever cut across.
    fn add_flight(&self, flight: Stairs, holes: &[Rect], quads: &mut Vec<Quad>) {
        let along = usize::from(step(flight.facing).x == 0);
        let [low, high] = self.layout.stair_ends(flight);
        let (start, end) = (low.xz()[along], high.xz()[along]);
        let height = |at: Vec2| {
            let climbed = ((at[along] - start) / (end - start)).clamp(0.0, 1.0);
            low.y * (1.0 - climbed) + high.y * climbed
        };
        let full = self.inside(flight.foot);
        let bottom = self.opening(flight.approach(), flight.facing);
        let top = self.opening(flight.landing(), flight.facing.opposite());
        let [[first, past_bottom], [before_top, last]] = [bottom, top].map(|rect| {
            let (min, max) = (rect.min[along], rect.max[along]);
            if start < end { [min, max] } else { [max, min] }
        });
        let is_narrow = |rect: Rect| rect.size()[1 - along] < full.size()[1 - along];

        // Where each stretch begins, and what it is as wide as.
        let mut cuts = vec![(first, bottom), (start, bottom)];
        cuts.extend(is_narrow(bottom).then_some((past_bottom, full)));
        cuts.extend(is_narrow(top).then_some((before_top, top)));
        cuts.extend([(end, top), (last, top)]);
        for &[(from, mut rect), (to, _)] in cuts.array_windows() {
            (rect.min[along], rect.max[along]) = (from.min(to), from.max(to));
            let touching = holes.iter().filter(|hole| !hole.intersect(rect).is_empty());
            let across = Vec::from_iter(touching.map(|&(mut hole)| {
                (hole.min[1 - along], hole.max[1 - along]) =
                    (rect.min[1 - along], rect.max[1 - along]);
                hole
            }));
            subtract(rect, &across, &mut |part| quads.push(quad(part, height)));
        }
    }
}
