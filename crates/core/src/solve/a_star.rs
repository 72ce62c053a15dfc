//! A* through squares. The heuristic is the Manhattan distance to the goals' bounding box.

use super::{
    area::{Area, BLOCK},
    queue::Queue,
    reach::Window,
};
use crate::grid::{Cell, Direction};

/// Searches `area` from `start` until it meets a goal, and returns that goal's index.
///
/// `goals` are the lowest and highest corners of the box around them.
pub(super) fn search(area: &mut Area, start: usize, goals: [Cell; 2]) -> Option<usize> {
    let window = area.reach.window;
    let heuristic = Heuristic { window, goals };
    // The heuristic of each cell is cached, since finding a cell from its index takes a division.
    let mut hints = vec![0; area.reach.marks.len()];
    let (mut marks, table) = area.parts();
    // A step adds 0, 1 or 2 to the estimate of the whole route, so three queues do for a heap.
    let mut now = Queue::new([start]);
    let (mut next, mut last) = (Queue::default(), Queue::default());
    while !(now.is_empty() && next.is_empty() && last.is_empty()) {
        while let Some(link) = now.pop() {
            let Some((mut onward, _)) = marks.enter(link) else {
                return Some(link.index());
            };
            let mut nearer = hints[link.index()];
            if nearer < NO_LEVEL_SIDE {
                let level;
                (nearer, level) = heuristic.evaluate(&mut hints, link.index());
                next.push(link, onward & level, table);
                onward &= !level;
            }
            now.push(link, onward & nearer, table);
            last.push(link, onward & !nearer, table);
            // Taking cells in turn lets the processor work on several at once. But in open space
            // every way that leads nearer is as good, and one is best followed to its end.
            if FOLLOW_AT_ONCE[usize::from(onward & 63)] & 1 << (nearer & 63) != 0 {
                now.move_last_to_front();
            }
        }
        (now, next, last) = (next, last, now);
    }
    None
}

/// Bit `nearer` of entry `onward` is set if a cell is in open space: it has several ways on, and
/// every side that leads nearer to the goals is among them. Both are sets of sides, as bits.
static FOLLOW_AT_ONCE: [u64; 64] = {
    let mut table = [0; 64];
    let mut entry = 0usize;
    while entry < 64 * 64 {
        let (onward, nearer) = (entry / 64, entry % 64);
        if nearer != 0 && nearer & !onward == 0 && onward.count_ones() > 1 {
            table[onward] |= 1 << nearer;
        }
        entry += 1;
    }
    table
};

// A cell's hint is 0 until it is worked out, and then its nearer sides with one of these.
/// Some side leads neither nearer nor farther, as it can where there are several goals.
const HAS_LEVEL_SIDE: u8 = 0x40;
/// Every other side leads farther.
const NO_LEVEL_SIDE: u8 = 0x80;

struct Heuristic {
    window: Window,
    goals: [Cell; 2],
}

impl Heuristic {
    /// The sides of a cell that lead nearer to the goals, and those that lead neither way.
    #[inline(never)]
    fn evaluate(&self, hints: &mut [u8], index: usize) -> (u8, u8) {
        if hints[index] == 0 {
            let (cols, mut first) = (self.window.size.cols as usize, index / BLOCK * BLOCK);
            let end = hints.len().min(first + BLOCK);
            while first < end {
                let count = (end - first).min(cols - first % cols);
                self.hint_row(self.window.cell(first), &mut hints[first..first + count]);
                first += count;
            }
        }
        self.sides(self.window.cell(index))
    }

    /// A row has three stretches that are alike: west of the goals, among them, and east of them.
    fn hint_row(&self, mut cell: Cell, mut hints: &mut [u8]) {
        let [low, high] = self.goals.map(|goal| i64::from(goal.col));
        for end in [low, high + 1, i64::MAX] {
            let count = (end.saturating_sub(cell.col.into())).clamp(0, hints.len() as i64);
            let hint = match self.sides(cell) {
                (nearer, 0) => nearer | NO_LEVEL_SIDE,
                (nearer, _) => nearer | HAS_LEVEL_SIDE,
            };
            let stretch;
            (stretch, hints) = hints.split_at_mut(count as usize);
            stretch.fill(hint);
            cell = cell.moved(Direction::East, count as i32);
        }
    }

    fn sides(&self, cell: Cell) -> (u8, u8) {
        let [low, high] = self.goals;
        let (mut nearer, mut level) = (0, 0);
        for (at, low, high, forward) in [
            (cell.col, low.col, high.col, Direction::East),
            (cell.row, low.row, high.row, Direction::South),
            (cell.floor, low.floor, high.floor, Direction::Up),
        ] {
            let sides = |ahead: bool, back: bool| {
                (u8::from(ahead) * forward.bit()) | (u8::from(back) * forward.opposite().bit())
            };
            nearer |= sides(at < low, at > high);
            level |= sides(low <= at && at < high, low < at && at <= high);
        }
        (nearer, level)
    }
}
