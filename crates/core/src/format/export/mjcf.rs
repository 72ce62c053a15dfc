//! A MuJoCo model. It sets no physics option and uses no angle, so that a robot's model can include it.

use std::io::{self, Write};

use bevy_math::{Vec2, Vec3};
use bevy_transform::components::Transform;

use super::{
    model::{Model, Surface},
    solids::{Form, Solid},
    xml::{Xml, json_text, numbers},
};
use crate::geometry::Role;

/// MuJoCo's own defaults. A class inherits from the including model whatever it does not set.
const GEOM: &[(&str, &str)] = &[
    ("contype", "1"),
    ("conaffinity", "1"),
    ("condim", "3"),
    ("priority", "0"),
    ("friction", "1 0.005 0.0001"),
    ("solmix", "1"),
    ("solref", "0.02 1"),
    ("solimp", "0.9 0.95 0.001 0.5 2"),
    ("margin", "0"),
    ("gap", "0"),
    ("group", "0"),
    ("material", ""),
    ("mesh", ""),
];

/// Cameras clip at 0.01 and at `zfar` times the extent, which is by default the whole maze's size.
fn write_view(xml: &mut Xml, model: &Model, solids: &[Solid]) -> io::Result<()> {
    let extent = (2.0 * model.layout.corridor()).clamp(0.5, 5.0);
    let middles = || solids.iter().map(|it| it.pose.translation);
    let [min, max] = [Vec3::min, Vec3::max].map(|pick| middles().reduce(pick).unwrap_or_default());
    // A slab reaches half a chunk past its middle.
    let across = min.distance(max) + 24.0 * model.layout.cell_size;
    xml.empty("statistic", &[("extent", &numbers([extent]))])?;
    let zfar = numbers([(2.0 * across / extent).ceil().max(50.0)]);
    xml.open("visual", &[])?;
    xml.empty("map", &[("zfar", &zfar)])?;
    xml.close("visual")
}

pub(super) fn write(model: &Model, out: &mut impl Write) -> io::Result<()> {
    let (solids, markers) = (model.solids(), model.markers());
    let class = |surface: Surface| format!("maze_{}", surface.name());
    let mut xml = Xml::new(out)?;
    xml.open("mujoco", &[("model", "maze")])?;
    write_view(&mut xml, model, &solids)?;

    xml.open("default", &[])?;
    xml.open("default", &[("class", "maze")])?;
    xml.empty("geom", GEOM)?;
    let size = numbers([model.layout.corridor() / 8.0]);
    let site = [("type", "sphere"), ("size", &size), ("material", "")];
    xml.empty("site", &site)?;
    let has_props = solids.iter().any(|it| it.surface == Surface::Prop);
    for surface in (Surface::ALL.into_iter()).filter(|&it| it != Surface::Prop || has_props) {
        xml.open("default", &[("class", &class(surface))])?;
        xml.empty("geom", &[("rgba", &numbers(surface.rgba()))])?;
        xml.close("default")?;
    }
    xml.close("default")?;
    xml.close("default")?;

    xml.open("asset", &[])?;
    for (number, solid) in solids.iter().enumerate() {
        if let Form::Prism(corners, height) = &solid.form {
            let edge = |it: &Vec2| [-0.5, 0.5].map(|z| [it.x, it.y, z * height]);
            let points = numbers(corners.iter().flat_map(edge).flatten());
            let name = format!("maze_{number}");
            let all = [("name", &*name), ("scale", "1 1 1"), ("vertex", &points)];
            xml.empty("mesh", &all)?;
        }
    }
    xml.close("asset")?;

    // A body of its own would have mass, and take a share of `settotalmass`.
    xml.open("worldbody", &[])?;
    for (number, solid) in solids.iter().enumerate() {
        let (class, [pos, quat]) = (class(solid.surface), pose(solid.pose));
        let (kind, field, value) = match solid.form {
            Form::Box(size) => ("box", "size", numbers((size / 2.0).to_array())),
            Form::Prism(..) => ("mesh", "mesh", format!("maze_{number}")),
        };
        let name = format!("maze_{}", solid.name(number));
        let what = [("name", &*name), ("class", &class), ("type", kind)];
        let place = [(field, &*value), ("pos", &pos), ("quat", &quat)];
        xml.empty("geom", &[what, place].concat())?;
    }
    for marker in &markers {
        let [pos, quat] = pose(model.marker_pose(marker.piece));
        // MuJoCo's viewer shows the groups up to 2.
        let (rgba, group) = match marker.piece.role {
            Role::Entrance(_) => ("0.2 0.4 1 0.6", "0"),
            Role::Exit(_) => ("0.1 0.9 0.2 0.6", "0"),
            _ => ("1 0.7 0.1 0.6", "3"),
        };
        let place = [("name", &*marker.name), ("pos", &pos), ("quat", &quat)];
        let look = [("rgba", rgba), ("group", group), ("class", "maze")];
        xml.empty("site", &[place, look].concat())?;
    }
    xml.close("worldbody")?;

    xml.open("custom", &[])?;
    let texts = markers.iter().map(|it| (&*it.name, json_text(&it.data)));
    for (name, data) in texts.chain(model.seed.map(|seed| ("maze_seed", seed.to_string()))) {
        xml.empty("text", &[("name", name), ("data", &data)])?;
    }
    xml.close("mujoco")
}

/// A position, and a quaternion with its w first.
fn pose(pose: Transform) -> [String; 2] {
    let [x, y, z, w] = pose.rotation.to_array();
    [numbers(pose.translation.to_array()), numbers([w, x, y, z])]
}
