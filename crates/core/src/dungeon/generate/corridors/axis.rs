use super::{GOAL, ResolvedConfig, START, footprint::Footprint};
use crate::{
    generate::random::{Share, Stream},
    grid::{Cell, MazeSize},
};

/// The width of a band: about a room and a corridor, in cells.
const BAND_WIDTH: i32 = 6;

/// The way that a level runs: across one floor, up the stairs, and back across the next.
///
/// The start, the stairs and the goal lie where it begins, turns and ends. It also tells roughly
/// how deep a place will be, before there are corridors to measure.
#[derive(Clone, Copy)]
pub(super) struct ProgressAxis {
    size: MazeSize,
    along_cols: bool,
    backwards: bool,
    downwards: bool,
}

impl ProgressAxis {
    pub(super) fn new(config: &ResolvedConfig, random: &mut Stream) -> Self {
        let size = config.size;
        let mut axis = Self {
            size,
            along_cols: size.cols + random.below(2) as u32 > size.rows,
            backwards: random.below(2) == 0,
            downwards: false,
        };
        let pins = [START, GOAL].map(|end| config.kinds[end].asked.pin);
        let late = |axis: Self, along: fn(Self, Cell) -> (i32, i32)| match pins {
            [Some(start), _] => 2 * along(axis, start).0 >= along(axis, start).1,
            [_, Some(goal)] => 2 * along(axis, goal).0 + 1 < along(axis, goal).1,
            _ => false,
        };
        axis.downwards = late(axis, |axis, pin| (pin.floor, axis.size.floors as i32));
        axis.backwards ^= late(axis, |axis, pin| (axis.along(pin), axis.length()));
        axis
    }

    /// The cells from one end of a floor to the other.
    fn length(self) -> i32 {
        (if self.along_cols {
            self.size.cols
        } else {
            self.size.rows
        }) as i32
    }

    /// The floor that comes `nth`. It is its own inverse.
    pub(super) fn floor(self, nth: i32) -> i32 {
        if self.downwards {
            self.size.floors as i32 - 1 - nth
        } else {
            nth
        }
    }

    /// Turns a column or row into how far across `floor` it lies, of `last`, and back.
    fn facing(self, floor: i32, at: i32, last: i32) -> i32 {
        if self.backwards ^ (floor % 2 == 1) {
            last - at
        } else {
            at
        }
    }

    fn along(self, cell: Cell) -> i32 {
        let at = if self.along_cols { cell.col } else { cell.row };
        self.facing(cell.floor, at, self.length() - 1)
    }

    /// Which of the bands across the axis has `cell`, counted from the start.
    pub(super) fn band(self, cell: Cell) -> u32 {
        let bands = (self.length() / BAND_WIDTH).max(1);
        let band = i64::from(self.along(cell)) * i64::from(bands) / i64::from(self.length());
        (self.floor(cell.floor) * bands + band as i32) as u32
    }

    /// The floor at a depth, and the share of the way across it.
    pub(super) fn at_depth(self, depth: Share) -> (i32, Share) {
        let (floors, one) = (u64::from(self.size.floors), u64::from(Share::ONE));
        let way = u64::from(depth.0) * floors;
        let nth = (way / one).min(floors - 1);
        (self.floor(nth as i32), Share((way - nth * one) as u32))
    }

    /// Moves `footprint` to `share` of the way across `floor`, give or take `tolerance`.
    pub(super) fn place_near(
        self,
        footprint: Footprint,
        (floor, share): (i32, Share),
        tolerance: Share,
        random: &mut Stream,
    ) -> Footprint {
        let spare_cols = (self.size.cols as i32 - footprint.cols) as usize;
        let spare_rows = (self.size.rows as i32 - footprint.rows) as usize;
        let (length, breadth) = if self.along_cols {
            (spare_cols, spare_rows)
        } else {
            (spare_rows, spare_cols)
        };
        let first = share.of(length).saturating_sub(tolerance.of(length));
        let last = (share.of(length) + tolerance.of(length)).min(length);
        let along = first + random.below(last - first + 1);
        let along = self.facing(floor, along as i32, length as i32);
        let across = random.below(breadth + 1) as i32;
        let (col, row) = if self.along_cols {
            (along, across)
        } else {
            (across, along)
        };
        footprint.at(Cell::new(col, row, floor))
    }
}
