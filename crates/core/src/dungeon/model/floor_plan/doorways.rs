//! Finds a model's doorways: the openings in the middles of its outer cells' sides.

use bevy_math::{IRect, IVec2, Rect, Vec2, Vec3Swizzles};
use itertools::Itertools;

use super::FloorPlan;
use crate::{
    dungeon::{
        model::geometry::{Contents, MarkerKind, Shown},
        pose::step,
        terrain::STEP,
    },
    grid::Direction,
};

pub(crate) struct PlanDoorway {
    pub(crate) cell: IVec2,
    pub(crate) side: Direction,
    /// Empty if it joins generated rooms and corridors.
    pub(crate) door_type: String,
    /// The footprints of the parts that stand in it while it is unused.
    pub(crate) plugs: Vec<Rect>,
    pub(crate) is_cut_off: bool,
}

impl FloorPlan {
    /// The middle of a cell's side.
    pub(crate) fn side_middle(&self, cell: IVec2, side: Direction) -> Vec2 {
        (cell.as_vec2() + 0.5 + step(side).as_vec2() / 2.0) * self.layout.cell_size
    }

    /// The same as a corner of subcells.
    fn side_node(&self, cell: IVec2, side: Direction) -> IVec2 {
        (2 * cell + 1 + step(side)) * self.across() / 2
    }

    /// A subcell just inside it.
    pub(super) fn threshold(&self, cell: IVec2, side: Direction) -> IVec2 {
        self.side_node(cell, side) - step(side).max(IVec2::ZERO)
    }

    /// Whether the body can walk in at a corner of subcells in the outline, on level ground.
    fn is_open_at(&self, node: IVec2, side: Direction) -> bool {
        let (layout, clearance) = (&self.layout, self.clearance() as f32 / 1000.0);
        let [half, depth] = [clearance, layout.wall_thickness / 2.0 + clearance]
            .map(|it| (it / self.relief.pitch).ceil() as i32);
        let aside = step(side.right()) * half;
        let rect = IRect::from_corners(node - aside, node + aside - step(side) * depth);
        let floors = self.relief.within(rect).map(|it| {
            it.is_walkable(layout.spare_headroom())
                .then_some(i32::from(it.floor))
        });
        let range = { floors }.try_fold([0, 0], |[low, high], it| {
            Some([it?.min(low), it?.max(high)])
        });
        rect == rect.intersect(self.relief.bounds)
            && range.is_some_and(|[low, high]| high - low <= STEP)
    }

    /// The cells along one side of the outline.
    fn border(&self, side: Direction) -> impl Iterator<Item = IVec2> + use<> {
        let (first, along) = (
            (self.size - 1) * step(side).max(IVec2::ZERO),
            step(side.right()).abs(),
        );
        (0..self.size.dot(along)).map(move |nth| first + along * nth)
    }

    pub(super) fn find_doorways(&mut self, contents: &Contents) {
        let sides = Vec::from_iter(
            Direction::HORIZONTAL
                .into_iter()
                .flat_map(|side| self.border(side).map(move |cell| (cell, side))),
        );
        let mut markers = contents
            .markers
            .iter()
            .filter(|it| it.kind == MarkerKind::Doorway)
            .peekable();
        let width = 2.0 * self.clearance() as f32 / 1000.0;
        let needs = format!(
            "an opening in the middle of a cell's side, at least {:.1} m wide and {:.1} m high, with a level floor out to the edge",
            width + 0.1,
            self.layout.body_height + 0.1
        );
        let mut found = Vec::new();
        if markers.peek().is_none() {
            let open = sides
                .iter()
                .filter(|&&(cell, side)| self.is_open_at(self.side_node(cell, side), side));
            found.extend(open.map(|&it| (it, "")));
            let stray = Direction::HORIZONTAL
                .into_iter()
                .find_map(|side| Some((side, self.stray_opening(side)?)));
            self.faults.extend(stray.map(|(side, at)| format!(
                "it is off the grid: the opening in its {side} wall at {} is not in the middle of a cell of {} m. Move the opening, set `cell_size` to the grid that it was made for, or mark the real doorways",
                self.describe(at), self.layout.cell_size
            )));
        }
        for marker in markers {
            let at = (marker.at - self.origin).xz();
            let distance =
                |&(cell, side): &(IVec2, Direction)| self.side_middle(cell, side).distance(at);
            let nearest = sides
                .iter()
                .copied()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            match nearest.filter(|it| distance(it) <= self.layout.cell_size / 3.0) {
                Some((cell, side)) if self.is_open_at(self.side_node(cell, side), side) => found.push(((cell, side), &marker.label)),
                Some(_) => self.faults.push(format!("the doorway marked at {} is blocked: it must be {needs}", self.describe(at))),
                None => self.faults.push(format!(
                    "the doorway marked at {} is off the grid: move it to the room's edge, in the middle of a cell of {} m",
                    self.describe(at), self.layout.cell_size
                )),
            }
        }
        if found.is_empty() {
            // With no floor, the tops of the walls were taken for it.
            let all = self.relief.within(self.relief.bounds);
            let level = all
                .clone()
                .filter(|it| !it.is_cut_off && i32::from(it.floor).abs() <= STEP);
            let fault = match 4 * level.count() < all.count() && self.origin.y != 0.0 {
                true => {
                    "it has no floor: add a level surface, or flip its normals so that they face up"
                        .into()
                }
                false => format!("it has no doorway: make {needs}"),
            };
            self.faults.push(fault);
            return;
        }
        let doorway = |((cell, side), door_type): (_, &str)| PlanDoorway {
            cell,
            side,
            door_type: door_type.into(),
            plugs: Vec::new(),
            is_cut_off: false,
        };
        self.doorways = found
            .into_iter()
            .unique_by(|it| it.0)
            .map(doorway)
            .collect();
        for part in &contents.parts {
            let distance = |it: &PlanDoorway| {
                self.side_middle(it.cell, it.side)
                    .distance((part.center - self.origin).xz())
            };
            let owner = (self.doorways.iter().map(distance))
                .position_min_by(f32::total_cmp)
                .unwrap_or(0);
            if part.shown != Shown::Never
                && distance(&self.doorways[owner]) > 2.0 * self.layout.cell_size
            {
                self.faults.push(format!(
                    "its part {:?} is more than two cells from any doorway: if it stands in one, move it aside",
                    part.node.0
                ));
            }
            let corners = part
                .triangles
                .iter()
                .flat_map(|it| self.corners(it))
                .map(Vec3Swizzles::xz);
            let footprint = corners
                .map(|it| Rect::from_corners(it, it))
                .reduce(|a, b| a.union(b));
            self.doorways[owner].plugs.extend(
                footprint
                    .filter(|_| part.shown == Shown::IfUnused)
                    .map(|it| it.inflate(0.01)),
            );
            self.owners.push(owner);
        }
    }

    /// The middle of an opening in one side of the outline that holds no doorway.
    fn stray_opening(&self, side: Direction) -> Option<Vec2> {
        let (along, across) = (step(side.right()).abs(), self.across());
        let node = |nth: i32| self.relief.bounds.max * step(side).max(IVec2::ZERO) + along * nth;
        let open = Vec::from_iter(
            (0..self.size.dot(along) * across).filter(|&it| self.is_open_at(node(it), side)),
        );
        let stray = open
            .chunk_by(|a, b| a + 1 == *b)
            .find(|run| run.iter().all(|it| it % across != across / 2))?;
        Some(node(stray[stray.len() / 2]).as_vec2() * self.relief.pitch)
    }
}
