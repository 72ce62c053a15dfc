//! Cuts props, impassable terrain and a game's own obstacles out of a chunk's floor.

use bevy_math::{Rect, Vec2, Vec3, Vec3Swizzles};

use super::{ground::Ground, links::MARGIN, mesh::NavLink};
use crate::{geometry::ChunkSnapshot, grid::Passages};

/// Holes grow to multiples of this many metres, so that props in a row leave no slivers.
const GRID: f32 = 1.0 / 32.0;

fn overlaps(a: Rect, b: Rect) -> bool {
    (a.min.cmplt(b.max) & b.min.cmplt(a.max)).all()
}

impl<M: Passages + ?Sized> Ground<'_, M> {
    /// Where obstacles keep the body's middle from, in a chunk and around it.
    pub(super) fn holes(&self, chunk: &ChunkSnapshot) -> Vec<Rect> {
        let (mut holes, floor) = (Vec::new(), self.layout.cell_center(chunk.min).y);
        // A flight belongs to the chunk of its lowest cell, and may reach far into the next.
        let flights = chunk.stairs.iter().flat_map(|it| it.cells());
        let cells = chunk
            .cells_and_border()
            .chain(flights.filter(|it| it.floor == chunk.min.floor));
        for cell in cells.take_while(|_| !self.obstacles.is_empty()) {
            let head = match self.maze.stairs_at(cell) {
                Some(flight) if flight.foot.floor == cell.floor => self.layout.floor_height,
                _ => self.layout.body_height,
            };
            let solid = self
                .obstacles
                .in_cell(cell)
                .filter(|it| it.blocks(floor, head));
            holes.extend(solid.map(|it| it.footprint()));
        }
        holes.extend(
            (self.obstacles.terrain().iter())
                .flat_map(|it| it.hazards(chunk.cells_and_border()).blocked),
        );
        for hole in &mut holes {
            let Rect { min, max } = hole.inflate(self.radius);
            (hole.min, hole.max) = ((min / GRID).floor() * GRID, (max / GRID).ceil() * GRID);
        }
        let corners =
            |it: &Rect| [it.min.y, it.min.x, it.max.y, it.max.x].map(|it| (it / GRID) as i64);
        holes.sort_unstable_by_key(corners);
        holes.dedup();
        holes
    }
}

/// Calls `keep` with the rectangles that are left of one after some holes.
pub(super) fn subtract(rect: Rect, holes: &[Rect], keep: &mut impl FnMut(Rect)) {
    let holes = Vec::from_iter(holes.iter().copied().filter(|&hole| overlaps(hole, rect)));
    // Cutting at the middle hole first keeps the work near linear.
    let Some(cut) = holes.get(holes.len() / 2).map(|hole| hole.intersect(rect)) else {
        return keep(rect);
    };
    let between = |min: Vec2, max: Vec2| Rect { min, max };
    let parts = [
        between(rect.min, rect.max.with_y(cut.min.y)),
        between(rect.min.with_y(cut.max.y), rect.max),
        between(cut.min.with_x(rect.min.x), cut.max.with_x(cut.min.x)),
        between(cut.min.with_x(cut.max.x), cut.max.with_x(rect.max.x)),
    ];
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        subtract(part, &holes, keep);
    }
}

/// The widest part of a link that no hole touches, if any.
pub(super) fn narrow(link: NavLink, holes: &[Rect]) -> Option<NavLink> {
    let ends = link.from.into_iter().chain(link.to);
    let area = ends
        .fold(Rect::EMPTY, |all, it| all.union_point(it.xz()))
        .inflate(MARGIN);
    if !holes.iter().any(|&hole| overlaps(hole, area)) {
        return Some(link);
    }
    let [first, last] = link.from.map(Vec3::xz);
    let axis = (last - first).abs().max_position();
    let across = |hole: &Rect| {
        let mut band = area;
        (band.min[axis], band.max[axis]) = (hole.min[axis], hole.max[axis]);
        overlaps(*hole, area).then_some(band)
    };
    let mut widest = Rect::default();
    subtract(
        area,
        &Vec::from_iter(holes.iter().filter_map(across)),
        &mut |part| {
            widest = std::cmp::max_by(widest, part, |a, b| {
                a.size()[axis].total_cmp(&b.size()[axis])
            });
        },
    );
    let kept = [
        widest.min[axis] + 1.2 * MARGIN,
        widest.max[axis] - 1.2 * MARGIN,
    ];
    let shares = kept.map(|at| (at - first[axis]) / (last - first)[axis]);
    let [from, to] = [link.from, link.to].map(|[a, b]| shares.map(|share| a.lerp(b, share)));
    (kept[0] < kept[1]).then_some(NavLink { from, to, ..link })
}
