//! One search for one target's cell, and what has been read off it.

use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

use bevy_math::{IVec2, Vec2};

use super::note::{Note, Ways};
use crate::{
    grid::{Cell, Direction, Sides},
    solve::{DistanceField, Search},
};

/// How many cells ahead a body looks.
pub(super) const LOOKAHEAD: usize = 12;

/// How many columns and rows from its target a search reaches in a maze without edges.
const ENDLESS_RANGE: u32 = 256;

#[doc(hidden)]
pub struct Pursuit {
    pub(super) target: Cell,
    range: u32,
    field: DistanceField,
    /// For each cell of the field, 0 until a body first needs it.
    notes: Vec<AtomicU32>,
    /// The same for [`beacon`](Self::beacon).
    beacons: Vec<AtomicU16>,
}

impl Pursuit {
    pub(super) fn new(ways: &Ways, target: Cell, range: u32) -> Self {
        let reach = ways
            .grid
            .bounds()
            .map_or(range.min(ENDLESS_RANGE), |_| range);
        let field = Search::new(ways.grid)
            .with_rule(|cell, side| ways.allow(cell, side))
            .with_range(reach)
            .distance_field_within(ways.inside(target).as_slice(), Some(range));
        let cells = 0..field.cell_count();
        Self {
            target,
            range,
            notes: cells.clone().map(|_| AtomicU32::new(0)).collect(),
            beacons: cells.map(|_| AtomicU16::new(0)).collect(),
            field,
        }
    }

    /// How many cells it keeps room for.
    pub(super) fn size(&self) -> usize {
        self.notes.len()
    }

    /// The steps to the target, if they are within the range. Those through gaps do not count.
    #[inline]
    pub(super) fn steps(&self, ways: &Ways, cell: Cell) -> Option<u32> {
        let steps = (self.field.distance(cell)).or_else(|| self.field.distance(ways.inside(cell)?));
        steps.filter(|&steps| steps <= self.range)
    }

    /// The note on a cell that has [`steps`](Self::steps).
    #[inline]
    pub(super) fn note(&self, ways: &Ways, cell: Cell) -> Note {
        let kept = self.field.index(cell).map(|index| &self.notes[index]);
        match kept.map_or(0, |kept| kept.load(Relaxed)) {
            0 => self.read_note(ways, cell, kept),
            note => Note(note),
        }
    }

    #[cold]
    fn read_note(&self, ways: &Ways, cell: Cell, kept: Option<&AtomicU32>) -> Note {
        let first = self
            .next(ways, cell)
            .and_then(|next| cell.side_towards(next));
        let steps = self
            .field
            .distance(cell)
            .and_then(|steps| steps.checked_sub(1));
        let is_as_good = |&side: &Direction| {
            first.is_some_and(|first| !first.is_vertical())
                && steps.is_some()
                && self.field.distance(cell.neighbor(side)) == steps
                && ways.lead(cell, side)
        };
        let nearer = Direction::HORIZONTAL.into_iter().filter(is_as_good);
        let note = Note::read(ways, cell, nearer.chain(first).collect());
        kept.inspect(|kept| kept.store(note.0, Relaxed));
        note
    }

    /// The next cell of the search's own route, which may begin and end on a landing.
    fn next(&self, ways: &Ways, cell: Cell) -> Option<Cell> {
        match self.field.distance(cell) {
            _ if cell == self.target => None,
            Some(0) => Some(self.target),
            Some(_) => self.field.next_step(cell),
            None => ways.inside(cell),
        }
    }

    /// The farthest cell of the route that a straight line from this one reaches, as an offset.
    ///
    /// On open floor many routes are as short, and heading for this picks the straightest.
    #[inline]
    pub(super) fn beacon(&self, ways: &Ways, cell: Cell) -> IVec2 {
        const BIAS: i32 = LOOKAHEAD as i32 + 1;
        let Some(kept) = self.field.index(cell).map(|index| &self.beacons[index]) else {
            return IVec2::ZERO;
        };
        if let packed @ 1.. = i32::from(kept.load(Relaxed)) {
            return IVec2::new(packed & 255, packed >> 8) - BIAS;
        }
        let beacon = self.find_beacon(ways, cell);
        kept.store(((beacon.x + BIAS) | (beacon.y + BIAS) << 8) as u16, Relaxed);
        beacon
    }

    #[cold]
    fn find_beacon(&self, ways: &Ways, from: Cell) -> IVec2 {
        let is_reached = |&beacon: &IVec2| {
            let (line, mut at) = (
                Line::new(Vec2::splat(0.5), beacon.as_vec2() + 0.5, beacon),
                IVec2::ZERO,
            );
            while at != beacon {
                let nearer = self.note(ways, shifted(from, at)).nearer();
                match line.step(at, nearer) {
                    Some((side, true)) => at += offset(side),
                    _ => return false,
                }
            }
            true
        };
        std::iter::successors(self.next(ways, from), |&cell| self.next(ways, cell))
            .take(LOOKAHEAD)
            .take_while(|cell| cell.floor == from.floor)
            .map(|cell| IVec2::new(cell.col - from.col, cell.row - from.row))
            .take_while(is_reached)
            .last()
            .unwrap_or_default()
    }
}

/// A straight line from a point of cell (0, 0) to a point of another, measured in cells.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Line {
    from: Vec2,
    along: Vec2,
    pub(super) last: IVec2,
}

impl Line {
    #[inline]
    pub(super) fn new(from: Vec2, to: Vec2, last: IVec2) -> Self {
        let along = (to - from).abs();
        Self { from, along, last }
    }

    /// One of `sides` that leads from a cell towards the last, and whether the line leaves by it.
    #[inline]
    pub(super) fn step(&self, at: IVec2, sides: Sides) -> Option<(Direction, bool)> {
        use Direction::*;
        let left = self.last - at;
        let (east, south) = (left.x > 0, left.y > 0);
        let x = if east { East } else { West };
        let z = if south { South } else { North };
        let exit = at + IVec2::new(east.into(), south.into());
        let gap = (exit.as_vec2() - self.from).abs();
        // Below zero if it leaves to the east or west.
        let order = gap.x * self.along.y - gap.y * self.along.x;
        let (may_x, may_z) = (
            left.x != 0 && sides.contains(x),
            left.y != 0 && sides.contains(z),
        );
        let (by_x, by_z) = (left.y == 0 || order <= 0.0, left.x == 0 || order >= 0.0);
        if may_x && (by_x || !may_z) {
            Some((x, by_x))
        } else {
            may_z.then_some((z, by_z))
        }
    }
}

/// A level step, in columns and rows.
#[inline]
pub(super) fn offset(side: Direction) -> IVec2 {
    let [col, row, _] = side.offset();
    IVec2::new(col, row)
}

#[inline]
fn shifted(cell: Cell, by: IVec2) -> Cell {
    Cell::new(cell.col + by.x, cell.row + by.y, cell.floor)
}
