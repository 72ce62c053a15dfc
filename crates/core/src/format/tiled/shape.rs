//! Where an object lies.

use bevy_math::{DVec2, I64Vec2};

use super::element::Element;

/// In tiles.
pub(super) struct Shape {
    /// The corners of its bounding box.
    pub(super) min: DVec2,
    pub(super) max: DVec2,
    /// Its corners, unless it fills that box.
    pub(super) polygon: Vec<DVec2>,
}

impl Shape {
    /// `offset` is its layer's from the map's first tile, and `tile` a tile's size. Both are in pixels.
    pub(super) fn of(object: &Element, offset: DVec2, tile: DVec2) -> Self {
        let alignment = match object.text("objectalignment") {
            _ if object.number("gid") == 0.0 => "topleft",
            "" | "unspecified" => "bottomleft",
            named => named,
        };
        let has = |side| f64::from(alignment.contains(side));
        let anchor =
            (1.0 + DVec2::new(has("right") - has("left"), has("bottom") - has("top"))) / 2.0;
        let size = Some(object.pair("width", "height")).filter(|it| *it != DVec2::ZERO);
        let size = size.unwrap_or(tile * f64::from(object.number("gid") > 0.0));
        let shift = object.points("tileoffset").pop().unwrap_or_default() - anchor * size;
        let mut points = [object.points("polygon"), object.points("polyline")].concat();
        let is_box = points.is_empty() && object.number("rotation") % 90.0 == 0.0;
        if points.is_empty() {
            let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
            points.extend(corners.map(|it| it * size + shift));
        }
        let origin = offset + object.pair("x", "y");
        let turn = DVec2::from_angle(object.number("rotation").to_radians());
        (points.iter_mut()).for_each(|it| *it = (origin + turn.rotate(*it)) / tile);
        let [min, max] =
            [DVec2::min, DVec2::max].map(|pick| points.iter().copied().fold(points[0], pick));
        let polygon = if is_box { Vec::new() } else { points };
        Self { min, max, polygon }
    }

    pub(super) fn middle(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// Its box with `margin` taken off each side, but no smaller than its middle.
    pub(super) fn inset(&self, margin: f64) -> [DVec2; 2] {
        let (min, max) = (self.min + margin, self.max - margin);
        [min.min(self.middle()), max.max(self.middle())]
    }

    /// The tiles whose middles it covers. A thin box has those along its middle.
    pub(super) fn tiles(&self) -> impl Iterator<Item = I64Vec2> {
        let [min, max] = self.inset(0.5).map(|it| it.floor().as_i64vec2());
        let all = (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| I64Vec2 { x, y }));
        all.filter(|it| self.covers(it.as_dvec2() + 0.5))
    }

    /// The approximate cost of testing each tile of its bounding box.
    pub(super) fn work(&self) -> f64 {
        (self.max - self.min + 1.0).element_product() * (1 + self.polygon.len() / 8) as f64
    }

    /// Whether a point of its box is inside it, by the even-odd rule.
    pub(super) fn covers(&self, point: DVec2) -> bool {
        let edges = self.polygon.iter().zip(self.polygon.iter().cycle().skip(1));
        let crossing = |a: DVec2, b: DVec2| a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        let spans = edges.filter(|(a, b)| (a.y > point.y) != (b.y > point.y));
        let crossed = spans.filter(|&(&a, &b)| point.x < crossing(a, b));
        self.polygon.is_empty() || crossed.count() % 2 == 1
    }
}
