//! The way for one body to move.

use bevy_math::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    height::{ankle, climb, settling},
    note::{Note, Ways},
    pursuit::{LOOKAHEAD, Line, Pursuit, offset},
    string::{Berth, Doorway},
};
use crate::{
    geometry::MazeLayout,
    grid::{Cell, Direction, Sides},
};

/// How near its goal a body stops, in cells.
const ARRIVED: f32 = 1.0 / 30.0;

/// How many cells beyond its beacon a body looks, to see which way the corner there turns.
const BEYOND: usize = 2;

/// A body in pursuit. Its level points are in cells, from its own cell's north-west corner.
struct Body<'a> {
    pursuit: &'a Pursuit,
    ways: &'a Ways<'a>,
    berth: Berth,
    cell: Cell,
    note: Note,
    /// The nearest place to where it is that is clear of the walls.
    place: Vec2,
    /// The target, in the maze's space.
    target: Vec3,
}

impl Pursuit {
    /// The unit vector for feet to move along: zero once they have arrived, and `None` with no way.
    pub(super) fn heading(
        &self,
        ways: &Ways,
        feet: Vec3,
        target: Vec3,
        radius: f32,
    ) -> Option<Vec3> {
        let layout = ways.layout;
        let cell = layout.locate(ways.grid, ankle(layout, feet));
        let steps = self.steps(ways, cell)?;
        let note = self.note(ways, cell);
        let ladder_on = |side: Direction| {
            (ways.climbs && note.open().contains(side)).then_some(())?;
            let ladder = layout.ladder(cell.min(cell.neighbor(side)));
            Some((ladder, note.nearer().contains(side)))
        };
        if let Some(climb) = climb(layout, feet, radius, ladder_on) {
            return Some(climb);
        }
        let (berth, point) = (Berth::new(layout, radius), within(layout, cell, feet));
        let place = berth.nearest(note, point);
        let body = Body {
            pursuit: self,
            ways,
            berth,
            cell,
            note,
            place,
            target,
        };
        let (aim, is_goal) = body.aim(steps);
        if is_goal && aim.distance_squared(point) < ARRIVED * ARRIVED {
            return Some(Vec3::ZERO);
        }
        // The more of its margin a body has lost, the more squarely it makes for open floor.
        let (ahead, out) = (
            (aim - place).normalize_or_zero(),
            (place - point) / berth.margin,
        );
        let level = (ahead * (1.0 - out.length()).max(0.0) + out).normalize_or_zero();
        let level = Vec3::new(level.x, 0.0, level.y);
        Some(level.with_y(body.slope(feet, level)).normalize_or_zero())
    }
}

impl Body<'_> {
    /// The point to head for in a straight line, and whether that is the end of the chase.
    #[inline]
    fn aim(&self, steps: u32) -> (Vec2, bool) {
        let (cell, target) = (self.cell, self.pursuit.target);
        let beacon = self.pursuit.beacon(self.ways, cell);
        let last = IVec2::new(target.col - cell.col, target.row - cell.row);
        // A clear line is a shortest route. No other line is taken, or a body could dither between two.
        if cell.floor == target.floor && last.abs().element_sum() as u32 == steps {
            let goal = self.goal(last, self.pursuit.note(self.ways, target));
            let line = Line::new(self.place, goal, last);
            match self.follow(line, Some(goal).filter(|_| last != beacon)) {
                Some((aim, is_goal)) if last == beacon || aim == goal => return (aim, is_goal),
                _ => {}
            }
        }
        let line = Line::new(self.place, beacon.as_vec2() + 0.5, beacon);
        self.follow(line, None).unwrap_or((self.place, false))
    }

    /// Goes ever nearer the target, as close to a line as can be, and pulls a string through those
    /// cells. With `straight_to`, it gives up where it would have to leave the line.
    fn follow(&self, line: Line, straight_to: Option<Vec2>) -> Option<(Vec2, bool)> {
        let (mut at, mut cell, mut note) = (IVec2::ZERO, self.cell, self.note);
        let side = Direction::North;
        let mut doorways = [Doorway {
            at,
            side,
            notes: [note; 2],
        }; LOOKAHEAD + BEYOND];
        let (mut count, mut beyond, mut behind) = (0, 0, 0);
        let mut aim = straight_to;
        while count < doorways.len() && beyond < BEYOND && cell != self.pursuit.target {
            let guided = (beyond == 0)
                .then(|| line.step(at, note.nearer()))
                .flatten();
            if straight_to.is_some() && !guided.is_some_and(|(_, is_on_line)| is_on_line) {
                return None;
            }
            // The string can't be pulled round a turn back.
            let onward = || Sides(note.nearer().bits() & !behind).iter().next();
            let Some(side) = guided.map(|(side, _)| side).or_else(onward) else {
                break;
            };
            let next = cell.neighbor(side);
            if side.is_vertical() && !note.is_stairs() {
                let foot = self.ways.layout.ladder(cell.min(next)).foot;
                aim = Some(within(self.ways.layout, self.cell, foot));
                break;
            }
            let notes = [note, self.pursuit.note(self.ways, next)];
            if !side.is_vertical() {
                doorways[count] = Doorway { at, side, notes };
                (count, at) = (count + 1, at + offset(side));
                beyond += usize::from(guided.is_none());
            }
            behind |= side.opposite().bit();
            (cell, note) = (next, notes[1]);
        }
        let goal = (cell == self.pursuit.target).then(|| self.goal(at, note));
        let aim = goal.or(aim).unwrap_or(at.as_vec2() + 0.5);
        let aim = (self.berth).pull(
            (self.note, self.place),
            &doorways[..count],
            (goal.and(Some((at, note))), aim),
        );
        Some((aim, Some(aim) == goal))
    }

    /// As near to the target as the body can get, given where the target's cell is.
    #[inline]
    fn goal(&self, at: IVec2, note: Note) -> Vec2 {
        let point = within(self.ways.layout, self.pursuit.target, self.target);
        at.as_vec2() + self.berth.nearest(note, point)
    }

    /// How much feet should rise for each metre that they move along `level`.
    #[inline]
    fn slope(&self, feet: Vec3, level: Vec3) -> f32 {
        let (layout, grid) = (self.ways.layout, self.ways.grid);
        let flight = self.note.is_stairs().then(|| grid.stairs_at(self.cell));
        let (ground, slope) = match flight.flatten() {
            None => (self.cell.floor as f32 * layout.floor_height, 0.0),
            Some(flight) => {
                let ([low, high], up) = (layout.stair_ends(flight), flight.facing.to_vec3());
                let rise = layout.floor_height / (high - low).dot(up);
                let height = low.y + (feet - low).dot(up) * rise;
                let ground = height.clamp(low.y, high.y);
                (
                    ground,
                    if ground == height {
                        level.dot(up) * rise
                    } else {
                        0.0
                    },
                )
            }
        };
        slope + settling(layout, feet, ground)
    }
}

/// A point of the maze's space, in cells from a cell's north-west corner.
#[inline]
fn within(layout: &MazeLayout, cell: Cell, point: Vec3) -> Vec2 {
    let corner = IVec2::new(cell.col, cell.row).as_vec2() * layout.cell_size;
    (point.xz() - corner) / layout.cell_size
}
