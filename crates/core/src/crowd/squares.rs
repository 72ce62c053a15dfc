//! Steering through square cells: the shortest line round the corners of the next few cells.

use bevy_math::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    body::Body,
    cell_flags::CellFlags,
    flow_field::LOOKAHEAD,
    funnel::{Clearance, Portal},
    line::{Line, offset},
};
use crate::{
    geometry::MazeLayout,
    grid::{Cell, Direction, Sides},
};

/// How near its goal a body stops, in cells.
const ARRIVED: f32 = 1.0 / 30.0;

/// How many cells beyond its waypoint a body looks, to see which way the corner there turns.
const BEYOND: usize = 2;

/// A body's horizontal points are in cells, from its own cell's north-west corner.
struct Steering<'a> {
    body: &'a Body<'a>,
    clearance: Clearance,
    /// Those of the body's cell.
    flags: CellFlags,
    /// The nearest place to where it is that is clear of the walls.
    place: Vec2,
}

/// The unit vector to move along, for a body that is on no ladder. Zero once it has arrived.
pub(super) fn heading(body: &Body) -> Vec3 {
    let (layout, flags) = (body.nav.layout, body.field.flags(body.nav, body.cell));
    let clearance = Clearance::new(layout, body.radius);
    let point = within(layout, body.cell, body.feet);
    let place = clearance.nearest(flags, point);
    let steering = Steering {
        body,
        clearance,
        flags,
        place,
    };
    let (aim, is_goal) = steering.aim();
    if is_goal && aim.distance_squared(point) < ARRIVED * ARRIVED {
        return Vec3::ZERO;
    }
    // The more of its margin a body has lost, the more directly it heads for open floor.
    let ahead = (aim - place).normalize_or_zero();
    let out = (place - point) / clearance.margin;
    let way = (ahead * (1.0 - out.length()).max(0.0) + out).normalize_or_zero();
    let way = Vec3::new(way.x, 0.0, way.y);
    way.with_y(steering.slope(way)).normalize_or_zero()
}

impl Steering<'_> {
    /// The point to head for in a straight line, and whether that is the end of the chase.
    #[inline]
    fn aim(&self) -> (Vec2, bool) {
        let (nav, field, cell) = (self.body.nav, self.body.field, self.body.cell);
        let (target, waypoint) = (field.target, field.waypoint(nav, cell));
        let last = IVec2::new(target.col - cell.col, target.row - cell.row);
        // A clear line is a shortest route. No other line is taken, or a body could dither between two.
        if cell.floor == target.floor && last.abs().element_sum() as u32 == self.body.steps {
            let goal = self.goal(last, field.flags(nav, target));
            let line = Line::new(self.place, goal, last);
            match self.follow(line, Some(goal).filter(|_| last != waypoint)) {
                Some((aim, is_goal)) if last == waypoint || aim == goal => return (aim, is_goal),
                _ => {}
            }
        }
        let line = Line::new(self.place, waypoint.as_vec2() + 0.5, waypoint);
        self.follow(line, None).unwrap_or((self.place, false))
    }

    /// Goes ever nearer the target, as close to a line as can be, and runs the funnel through those
    /// cells. With `straight_to`, it gives up where it would have to leave the line.
    fn follow(&self, line: Line, straight_to: Option<Vec2>) -> Option<(Vec2, bool)> {
        let Body { nav, field, .. } = *self.body;
        let (mut at, mut cell, mut here) = (IVec2::ZERO, self.body.cell, self.flags);
        let (side, flags) = (Direction::North, [here; 2]);
        let mut portals = [Portal { at, side, flags }; LOOKAHEAD + BEYOND];
        let (mut count, mut beyond, mut behind) = (0, 0, 0);
        let mut aim = straight_to;
        while count < portals.len() && beyond < BEYOND && cell != field.target {
            let guided = ((beyond == 0).then(|| line.step(at, here.nearer()))).flatten();
            if straight_to.is_some() && !guided.is_some_and(|(_, is_on_line)| is_on_line) {
                return None;
            }
            // The funnel can't follow a route that turns back.
            let onward = || Sides(here.nearer().bits() & !behind).iter().next();
            let Some(side) = guided.map(|(side, _)| side).or_else(onward) else {
                break;
            };
            let next = cell.neighbor(side);
            if side.is_vertical() && !here.is_stairs() {
                let foot = nav.layout.ladder(cell.min(next)).foot;
                aim = Some(within(nav.layout, self.body.cell, foot));
                break;
            }
            let flags = [here, field.flags(nav, next)];
            if !side.is_vertical() {
                portals[count] = Portal { at, side, flags };
                (count, at) = (count + 1, at + offset(side));
                beyond += usize::from(guided.is_none());
            }
            behind |= side.opposite().bit();
            (cell, here) = (next, flags[1]);
        }
        let goal = (cell == field.target).then(|| self.goal(at, here));
        let aim = goal.or(aim).unwrap_or(at.as_vec2() + 0.5);
        let aim = (self.clearance).funnel(
            (self.flags, self.place),
            &portals[..count],
            (goal.and(Some((at, here))), aim),
        );
        Some((aim, Some(aim) == goal))
    }

    /// As near to the target as the body can get, given where the target's cell is.
    #[inline]
    fn goal(&self, at: IVec2, flags: CellFlags) -> Vec2 {
        let body = self.body;
        let point = within(body.nav.layout, body.field.target, body.target);
        at.as_vec2() + self.clearance.nearest(flags, point)
    }

    /// How much the feet should rise for each metre that they move along `way`.
    #[inline]
    fn slope(&self, way: Vec3) -> f32 {
        let (body, layout) = (self.body, self.body.nav.layout);
        let flight =
            (self.flags.is_stairs()).then(|| body.nav.grid.passages().stairs_at(body.cell));
        let Some(flight) = flight.flatten() else {
            return body.settling(body.cell.floor as f32 * layout.floor_height);
        };
        let ([low, high], up) = (layout.stair_ends(flight), flight.facing.to_vec3());
        let rise = layout.floor_height / (high - low).dot(up);
        let height = low.y + (body.feet - low).dot(up) * rise;
        let ground = height.clamp(low.y, high.y);
        f32::from(ground == height) * way.dot(up) * rise + body.settling(ground)
    }
}

/// A point of the maze's space, in cells from a cell's north-west corner.
#[inline]
fn within(layout: &MazeLayout, cell: Cell, point: Vec3) -> Vec2 {
    let corner = IVec2::new(cell.col, cell.row).as_vec2() * layout.cell_size;
    (point.xz() - corner) / layout.cell_size
}
