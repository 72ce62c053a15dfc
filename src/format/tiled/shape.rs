//! Where an object lies.

use bevy::math::DVec2;

use super::element::Element;

/// In tiles.
pub(super) struct Shape {
    /// The corners of the box round it.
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
        let share = |near, far| match (alignment.contains(near), alignment.contains(far)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let anchor = DVec2::new(share("left", "right"), share("top", "bottom"));
        let size = Some(object.pair("width", "height")).filter(|it| *it != DVec2::ZERO);
        let size = size.unwrap_or(tile * f64::from(object.number("gid") > 0.0));
        let shift = object.points("tileoffset").pop().unwrap_or_default() - anchor * size;
        let mut points = [object.points("polygon"), object.points("polyline")].concat();
        let is_box = points.is_empty() && object.number("rotation") % 90.0 == 0.0;
        if points.is_empty() {
            points
                .extend([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|it| it * size + shift));
        }
        let (origin, turn) = (
            offset + object.pair("x", "y"),
            DVec2::from_angle(object.number("rotation").to_radians()),
        );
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
        [
            (self.min + margin).min(self.middle()),
            (self.max - margin).max(self.middle()),
        ]
    }

    /// The steps that testing each tile of its box takes.
    pub(super) fn work(&self) -> f64 {
        (self.max - self.min + 1.0).element_product() * (1 + self.polygon.len() / 8) as f64
    }

    /// Whether a point of its box is inside it, by the even-odd rule.
    pub(super) fn covers(&self, point: DVec2) -> bool {
        let edges = self.polygon.iter().zip(self.polygon.iter().cycle().skip(1));
        let crosses = |(a, b): &(&DVec2, &DVec2)| {
            (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.polygon.is_empty() || edges.filter(crosses).count() % 2 == 1
    }
}
