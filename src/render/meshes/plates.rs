//! Flat shapes with bevelled edges. Each lies on the XY plane, and faces +Z.

use bevy::{math::vec3, prelude::*};

use super::{placing::half_turn, quads::Quads};

impl Quads {
    /// A shape that is symmetrical about Y. Its outline is half-widths and heights, from the bottom
    /// up. Its face is smaller than its back by `bevel` on every side.
    pub(super) fn plate(&mut self, outline: &[(f32, f32)], depth: f32, bevel: f32) {
        let (bottom, top) = (outline[0].1, outline[outline.len() - 1].1);
        let layer = |inset: f32, z: f32| {
            let row = |&(half, y): &(f32, f32)| {
                let (half, y) = (
                    (half - inset).max(0.0),
                    y.max(bottom + inset).min(top - inset),
                );
                [vec3(-half, y, z), vec3(half, y, z)]
            };
            Vec::from_iter(outline.iter().flat_map(row))
        };
        let (back, front) = (layer(0.0, 0.0), layer(bevel, depth));
        self.grid(&front, 2, |_, _| true);
        self.placed(half_turn(), |it| it.grid(&back, 2, |_, _| true));
        // Up the right side, and down the left.
        let (right, left) = ((1..back.len()).step_by(2), (0..back.len()).step_by(2).rev());
        let rim = Vec::from_iter([0].into_iter().chain(right).chain(left));
        for &[from, to] in rim.array_windows() {
            if back[from] != back[to] {
                self.quad([back[from], back[to], front[to], front[from]]);
            }
        }
    }

    /// A rectangular plate, whose back has its middle at `center`.
    pub(super) fn tablet(&mut self, center: Vec3, size: Vec3, bevel: f32) {
        let half = size / 2.0;
        self.placed(Transform::from_translation(center), |it| {
            it.plate(&[(half.x, -half.y), (half.x, half.y)], size.z, bevel);
        });
    }
}
