//! The floor that a prop covers, with its true turn.

use bevy_math::{DVec2, Vec2, Vec3Swizzles};

use crate::dungeon::{ObstacleBox, Prop};

/// A prop's corners in X and Z, in order round it. The first is its front left one.
#[derive(Clone, Copy)]
pub(crate) struct Footprint(pub(crate) [DVec2; 4]);

impl Footprint {
    /// `place` takes a point from metres to the units of the result.
    pub(crate) fn new(prop: &Prop, place: impl Fn(DVec2) -> DVec2) -> Self {
        let right = ObstacleBox::from(prop).right;
        let signs = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(Vec2::from);
        let offset = |sign: Vec2| right.rotate(sign * prop.size.xz()).as_dvec2();
        Self(signs.map(|sign| place(prop.at.xz().as_dvec2() + offset(sign))))
    }

    /// The whole numbers of the rows that it reaches into.
    pub(crate) fn rows(&self) -> std::ops::Range<i64> {
        let [low, high] = [DVec2::min, DVec2::max].map(|it| self.0.into_iter().fold(self.0[0], it));
        low.y.floor() as i64..high.y.ceil() as i64
    }

    /// Its least and its greatest x between two values of y, if it reaches there.
    pub(crate) fn span(&self, from: f64, to: f64) -> Option<[f64; 2]> {
        let crossing = |at: usize, y: f64| {
            let (a, b) = (self.0[at], self.0[(at + 1) % 4]);
            ((a.y < y) != (b.y < y)).then(|| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
        };
        let inside = self.0.iter().filter(|it| (from..=to).contains(&it.y));
        let crossings = (0..4).flat_map(|at| [crossing(at, from), crossing(at, to)]);
        let all = inside.map(|it| it.x).chain(crossings.flatten());
        (all.map(|x| [x, x])).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}
