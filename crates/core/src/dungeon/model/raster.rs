//! Rasterises triangles into a heightfield of one layer, as Recast does. Heights are in millimetres.

use bevy_math::{IRect, IVec2, Vec3};
use smallvec::SmallVec;

use crate::{
    dungeon::{
        contents::terrain::Column,
        furnishing::kind::millimetres,
        interior::bit_grid::BitGrid,
        terrain::{REACH, STEP, rectangles::squares, relief::Relief},
    },
    grid::MazeError,
    layout::{CLEARANCE, MazeLayout},
};

/// The most subcells that all triangles together may cover.
const MAX_SPANS: usize = 1 << 24;

/// A face that only touches a subcell is not in it, in metres.
const EPSILON: f32 = 0.0005;

/// The ceiling of a subcell that has nothing over it.
pub(super) const SKY: i16 = i16::MAX;

/// The steepest way, as its rise over half a metre. It is two full steps, or a ramp of 39°.
const MAX_RISE: i32 = 2 * STEP + 10;

type Polygon = SmallVec<[Vec3; 8]>;

/// The part of a polygon between two planes across an axis.
fn clip(polygon: &[Vec3], axis: usize, [low, high]: [f32; 2]) -> Polygon {
    let keep = |polygon: &[Vec3], inside: &dyn Fn(Vec3) -> f32| {
        let mut kept = Polygon::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (here, there) = (inside(from), inside(to));
            kept.extend((here >= 0.0).then_some(from));
            kept.extend(
                ((here < 0.0) != (there < 0.0))
                    .then(|| from + (to - from) * (here / (here - there))),
            );
        }
        kept
    };
    keep(&keep(polygon, &|it| it[axis] - low), &|it| high - it[axis])
}

fn range(polygon: &[Vec3], axis: usize) -> [f32; 2] {
    (polygon.iter()).fold([f32::MAX, f32::MIN], |[low, high], it| {
        [low.min(it[axis]), high.max(it[axis])]
    })
}

/// The strips of a grid that a polygon reaches into along an axis, each with its part of the polygon.
fn strips(
    polygon: &[Vec3],
    axis: usize,
    pitch: f32,
    count: i32,
) -> impl Iterator<Item = (i32, Polygon)> {
    let [low, high] = range(polygon, axis);
    let inset = EPSILON.min((high - low) / 2.0);
    let [first, last] = [low + inset, high - inset].map(|it| (it / pitch).floor() as i32);
    let part = move |at: i32| {
        (
            at,
            clip(
                polygon,
                axis,
                [
                    at as f32 * pitch - EPSILON,
                    (at + 1) as f32 * pitch + EPSILON,
                ],
            ),
        )
    };
    (first.max(0)..=last.min(count - 1))
        .map(part)
        .filter(|it| !it.1.is_empty())
}

/// A subcell that nothing is in is cut off. Each ceiling is still from the floor's level, or [`SKY`].
pub(super) fn rasterize(
    triangles: impl Iterator<Item = [Vec3; 3]>,
    relief: &mut Relief,
    layout: &MazeLayout,
) -> Result<(), MazeError> {
    let (size, pitch, mut spans) = (relief.bounds.size(), relief.pitch, Vec::new());
    for [a, b, c] in triangles {
        // A wall that lies on the line between two subcells belongs to the one behind it.
        let behind = (c - a).cross(b - a).normalize_or_zero().with_y(0.0) * 2.0 * EPSILON;
        for (z, row) in strips(&[a + behind, b + behind, c + behind], 2, pitch, size.y) {
            for (x, part) in strips(&row, 0, pitch, size.x) {
                let heights = range(&part, 1).map(|it| millimetres(it.clamp(-REACH, 30.0)) as i16);
                spans.push((z * size.x + x, heights));
            }
        }
        if spans.len() > MAX_SPANS {
            let reason = "its faces overlap too often: remove doubled and hidden faces";
            return Err(MazeError::file(reason).past_limit());
        }
    }
    spans.sort_unstable();
    let (bounds, mut rest) = (relief.bounds, &spans[..]);
    relief.change(bounds, |at, column| {
        let own;
        (own, rest) = rest.split_at(
            rest.iter()
                .take_while(|it| it.0 == at.y * size.x + at.x)
                .count(),
        );
        *column = best_layer(own.iter().map(|it| it.1), layout);
    });
    Ok(())
}

/// Of the gaps between a subcell's spans that a body fits in, the one whose floor is nearest to 0.
/// So a bridge wins over the pit under it, and a floor over its balcony.
fn best_layer(spans: impl Iterator<Item = [i16; 2]>, layout: &MazeLayout) -> Column {
    let (mut layers, mut top) = (SmallVec::<[[i16; 2]; 8]>::new(), None);
    for [low, high] in spans {
        layers.extend(top.filter(|&it| it < low).map(|it| [it, low]));
        top = top.max(Some(high));
    }
    let Some(top) = top else {
        return Column {
            is_cut_off: true,
            ceiling: SKY,
            ..Column::default()
        };
    };
    layers.push([top, SKY]);
    let (needed, highest) = (
        millimetres(layout.body_height + CLEARANCE),
        millimetres(layout.headroom() - 0.3),
    );
    let gap = |it: &[i16; 2]| i32::from(it[1]) - i32::from(it[0]);
    let usable = layers
        .iter()
        .filter(|it| i32::from(it[0]) <= highest && gap(it) > 300);
    match usable.min_by_key(|it| (-gap(it).min(needed), it[0].abs())) {
        Some(&[floor, ceiling]) => Column {
            floor,
            bed: floor,
            ceiling,
            ..Column::default()
        },
        None => Column {
            floor: Column::PILLAR,
            ceiling: 0,
            ..Column::default()
        },
    }
}

/// Cuts off the slopes that are too steep, though no step in them is too high.
pub(super) fn cut_off_slopes(relief: &mut Relief) {
    let reach = ((0.25 / relief.pitch).round() as i32).max(1);
    let most = MAX_RISE as f32 * reach as f32 * relief.pitch / 0.25;
    let rise = |at: IVec2, along: IVec2| {
        let floor = |nth: i32| i32::from(relief.get(at + along * nth).floor);
        let is_smooth = (-reach..reach).all(|it| (floor(it + 1) - floor(it)).abs() <= STEP);
        (floor(reach) - floor(-reach)) as f32 * f32::from(is_smooth)
    };
    let is_steep = |&at: &IVec2| {
        let (east, south) = (rise(at, IVec2::X), rise(at, IVec2::Y));
        east * east + south * south > most * most
    };
    for at in Vec::from_iter(squares(relief.bounds).filter(is_steep)) {
        relief.change(IRect::from_corners(at, at + 1), |_, it| {
            it.is_cut_off = true
        });
    }
}

/// The subcells that steps lead to from `starts`.
pub(super) fn flood(
    relief: &Relief,
    starts: impl IntoIterator<Item = IVec2>,
    spare: i32,
) -> BitGrid {
    let (mut reached, mut next) = (BitGrid::new(relief.bounds.size()), Vec::from_iter(starts));
    while let Some(at) = next.pop() {
        let (column, is_inside) = (
            relief.get(at),
            at.cmpge(IVec2::ZERO) & at.cmplt(reached.size),
        );
        if is_inside.all() && !reached.get(at) && column.is_walkable(spare) {
            reached.fill(IRect::from_corners(at, at + 1), true);
            let is_step = |it: &IVec2| relief.get(*it).floor.abs_diff(column.floor) <= STEP as u16;
            let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|it| at + it);
            next.extend(around.into_iter().filter(is_step));
        }
    }
    reached
}

/// Cuts off the corners of a square floor that lie outside round walls, which would pass for doorways.
pub(super) fn cut_off_corners(relief: &mut Relief, spare: i32) {
    let (bounds, last) = (relief.bounds, relief.bounds.max - 1);
    for corner in [IVec2::ZERO, last.with_x(0), last.with_y(0), last] {
        let region = flood(relief, [corner], spare);
        if region.count() < bounds.max.element_product() as u32 / 6 {
            relief.change(bounds, |at, it| it.is_cut_off |= region.get(at));
        }
    }
}
