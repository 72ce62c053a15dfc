//! What holds a theme's lamps, in metres. The origin is on the wall, and the front is -Z.

use bevy::{math::vec3, prelude::*};

use super::{
    placing::{half_turn, pointing},
    quads::Quads,
};

/// A torch that leans out of a bracket. Its flame stands at (0, -0.06, -0.092).
pub(super) fn sconce(quads: &mut Quads) {
    let outline = [(0.0, -0.56), (0.06, -0.47), (0.06, -0.27), (0.0, -0.2)];
    let back = half_turn().with_translation(Vec3::Z * 0.01);
    quads.placed(back, |it| it.plate(&outline, 0.026, 0.008));
    quads.block(vec3(0.0, -0.33, -0.03), vec3(0.022, 0.035, 0.05));

    let (foot, head) = (vec3(0.0, -0.54, -0.04), vec3(0.0, -0.14, -0.092));
    quads.placed(pointing(foot, head - foot), |quads| {
        quads.lathe(&[(0.0, 0.0), (0.014, 0.02), (0.026, 0.42)], 6);
        let collar = [(0.0, 0.19), (0.032, 0.19), (0.032, 0.235), (0.0, 0.235)];
        quads.lathe(&collar, 8);
    });
    let cup = [(0.0, -0.03), (0.045, 0.02), (0.057, 0.1), (0.0, 0.07)];
    quads.placed(Transform::from_translation(head), |it| it.lathe(&cup, 8));
}

/// A tray behind a strip of light 1.22 m by 0.11 m, with a cap over each end of it.
pub(super) fn housing(quads: &mut Quads) {
    quads.placed(half_turn(), |quads| {
        quads.tablet(Vec3::Z * -0.01, vec3(1.3, 0.18, 0.06), 0.015);
        for x in [-0.635, 0.635] {
            quads.tablet(vec3(x, 0.0, -0.01), vec3(0.08, 0.2, 0.095), 0.012);
        }
    });
}
