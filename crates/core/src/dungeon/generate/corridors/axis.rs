use crate::{
    dungeon::{Footprint, GOAL, ResolvedConfig, START},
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

    /// Turns a column and a row into positions along and across the axis, and back.
    fn orient(self, a: i32, b: i32) -> (i32, i32) {
        if self.along_cols { (a, b) } else { (b, a) }
    }

    /// The cells from one end of a floor to the other.
    fn length(self) -> i32 {
        self.orient(self.size.cols as i32, self.size.rows as i32).0
    }

    /// The floor that comes `nth`. It is its own inverse.
    pub(super) fn floor(self, nth: i32) -> i32 {
        let top = self.size.floors as i32 - 1;
        if self.downwards { top - nth } else { nth }
    }

    /// Turns a column or row into how far across `floor` it lies, of `last`, and back.
    fn facing(self, floor: i32, at: i32, last: i32) -> i32 {
        let is_reversed = self.backwards ^ (floor % 2 == 1);
        if is_reversed { last - at } else { at }
    }

    fn along(self, cell: Cell) -> i32 {
        let (at, _) = self.orient(cell.col, cell.row);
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
        let (cols, rows) = (self.size.cols as i32, self.size.rows as i32);
        let (length, breadth) = self.orient(cols - footprint.cols, rows - footprint.rows);
        let [aim, slack] = [share, tolerance].map(|share| share.of(length as usize) as i32);
        let along = random.between((aim - slack).max(0), (aim + slack).min(length));
        let along = self.facing(floor, along, length);
        let (col, row) = self.orient(along, random.between(0, breadth));
        footprint.at(Cell::new(col, row, floor))
    }
}
