//! Where keys, levers, spawn points and lamps go in a model.

use bevy_math::{IRect, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::FloorPlan;
use crate::{
    dungeon::{
        model::geometry::{Contents, MarkerKind},
        pose::step,
        terrain::rectangles::squares,
    },
    grid::Direction,
};

/// How far a hand reaches from the body's middle, beyond its radius, in metres.
const ARM: f32 = 0.7;

#[derive(Clone, Copy, Default)]
pub(crate) struct PlanCell {
    /// Whether the model has nothing in it, as in the notch of an L. The level makes it solid.
    pub(crate) is_empty: bool,
    /// Where the body stands in it: as near to its middle as it gets.
    pub(crate) stand: Option<Vec3>,
    /// Whether that is its middle, at the level of the doorways. The entrance and the exits need that.
    pub(crate) is_clear: bool,
    /// For each side, where a lamp hangs on the model's wall, and the direction into that wall.
    pub(crate) mounts: [Option<(Vec3, Vec3)>; 4],
}

/// A marker.
pub(crate) struct Place {
    pub(crate) kind: MarkerKind,
    pub(crate) label: String,
    pub(crate) at: Vec3,
    pub(crate) ahead: Vec2,
    /// Where the body stands to use it, or for a lamp the lamp itself.
    pub(crate) stand: Vec2,
    pub(crate) is_cut_off: bool,
}

impl FloorPlan {
    pub(crate) fn cell_of(&self, point: Vec2) -> IVec2 {
        (point / self.layout.cell_size)
            .as_ivec2()
            .clamp(IVec2::ZERO, self.size - 1)
    }

    /// Until the doorways are known, only subcells that hold nothing are cut off.
    pub(super) fn find_cells(&mut self) {
        let across = self.across();
        let cell = |at: IVec2| {
            // The walls of the cells around may reach into it a little.
            let inside = IRect::from_corners(at * across, (at + 1) * across).inflate(-across / 8);
            PlanCell {
                is_empty: self.relief.within(inside).all(|it| it.is_cut_off),
                ..PlanCell::default()
            }
        };
        self.cells = squares(IRect::from_corners(IVec2::ZERO, self.size))
            .map(cell)
            .collect();
    }

    pub(super) fn find_places(&mut self, contents: &Contents) {
        let Some(reached) = &self.reached else { return };
        let nearest = |area: IRect, point: Vec2| {
            let found = reached.nearest(reached.free.iter(area), point * 1000.0)?;
            Some(self.floor_at(reached.center(found) / 1000.0))
        };
        let cell = |(at, own): (IVec2, &PlanCell)| {
            let middle = (at.as_vec2() + 0.5) * self.layout.cell_size;
            let stand = nearest(reached.of_cell(at), middle);
            let half = (self.layout.body_radius / self.relief.pitch).ceil() as i32;
            let under =
                IRect::from_center_half_size((2 * at + 1) * self.across() / 2, IVec2::splat(half));
            let is_level = self.relief.within(under).all(|it| it.floor.abs() <= 25);
            let is_outer = |side: Direction| {
                let next = at + step(side);
                self.each_cell().all(|it| it.0 != next || it.1.is_empty)
            };
            let mount = |side: Direction| {
                stand
                    .filter(|_| is_outer(side))
                    .and_then(|it| self.mount(contents, it, side))
            };
            PlanCell {
                stand,
                is_clear: is_level && stand.is_some_and(|it| it.xz().distance(middle) < 0.01),
                mounts: Direction::HORIZONTAL.map(mount),
                ..*own
            }
        };
        let cells = self.each_cell().map(cell).collect();
        let (mut places, mut faults) = (Vec::<Place>::new(), Vec::new());
        for marker in contents
            .markers
            .iter()
            .filter(|it| it.kind != MarkerKind::Doorway)
        {
            let (at, is_lamp) = (marker.at - self.origin, marker.kind == MarkerKind::Lamp);
            let (range, subcell) = (
                self.layout.body_radius + ARM,
                reached.at(at.xz().clamp(Vec2::ZERO, Vec2::splat(1e4)) * 1000.0),
            );
            let is_in_reach = |it: &Vec3| {
                it.xz().distance(at.xz()) <= range
                    && (-0.25..=self.layout.body_height).contains(&(at.y - it.y))
            };
            let near = reached.free.iter(IRect::from_center_half_size(
                subcell,
                IVec2::splat(reached.across),
            ));
            let floors = near
                .map(|it| self.floor_at(reached.center(it) / 1000.0))
                .filter(is_in_reach);
            let stand = floors
                .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
                .map(Vec3::xz);
            let stand = if is_lamp {
                Some(at.xz() + marker.ahead * 0.1)
            } else {
                stand
            };
            let shares_cell = |it: &Place| {
                is_lamp
                    && it.kind == marker.kind
                    && stand.is_some_and(|own| self.cell_of(own) == self.cell_of(it.stand))
            };
            let is_inside = (at.xz().cmpge(Vec2::ZERO)
                & at.xz().cmple(self.size.as_vec2() * self.layout.cell_size))
            .all();
            let fault = match stand {
                _ if !is_inside => Some("lies outside the room".into()),
                None => Some(format!(
                    "is out of reach: move it within {range:.1} m of where a body can stand"
                )),
                _ => places
                    .iter()
                    .any(shares_cell)
                    .then(|| "shares its cell with another lamp: a cell has at most one".into()),
            };
            faults.extend(fault.iter().map(|it| {
                format!(
                    "the {} marked at {} {it}",
                    marker.kind.name(),
                    self.describe(at.xz())
                )
            }));
            places.push(Place {
                kind: marker.kind,
                label: marker.label.clone(),
                ahead: marker.ahead,
                stand: stand.unwrap_or(at.xz()),
                is_cut_off: fault.is_some(),
                at,
            });
        }
        (self.cells, self.places) = (cells, places);
        self.faults.extend(faults);
    }

    /// Where a ray from where the body stands in a cell, at the height of a lamp, meets a wall that faces it.
    fn mount(&self, contents: &Contents, stand: Vec3, side: Direction) -> Option<(Vec3, Vec3)> {
        let (from, out) = (stand.with_y(self.layout.lamp_height()), side.to_vec3());
        let reach = (self.side_middle(self.cell_of(stand.xz()), side) - stand.xz()).dot(out.xz());
        let hit = |[a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a);
            let turns = [(a, b), (b, c), (c, a)].map(|(p, q)| (p - from).cross(q - from).dot(out));
            let is_inside = turns.iter().all(|&it| it >= 0.0) || turns.iter().all(|&it| it <= 0.0);
            let distance = (a - from).dot(normal) / out.dot(normal);
            (is_inside && (0.0..=reach).contains(&distance)).then_some((distance, normal))
        };
        let hits = contents
            .triangles
            .iter()
            .filter_map(|it| hit(self.corners(it)));
        let (distance, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        // A face may be doubled, or face away.
        let inward = normal.with_y(0.0).normalize_or_zero() * normal.dot(out).signum();
        (inward.dot(out) > 0.5 && stand.y < 0.5).then_some((from + out * distance, inward))
    }
}
