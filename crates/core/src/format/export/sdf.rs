//! A Gazebo world: its systems, a sun, and one static model with a link for each floor.

use std::io::{self, Write};

use bevy_math::{EulerRot, Vec3};
use bevy_transform::components::Transform;

use super::{
    model::Model,
    solids::{Form, Solid},
    xml::{Xml, json_text, numbers},
};

/// Each system's library and class. Naming any switches Gazebo's defaults off, which are the first three.
const SYSTEMS: [(&str, &str); 10] = [
    ("physics", "Physics"),
    ("user-commands", "UserCommands"),
    ("scene-broadcaster", "SceneBroadcaster"),
    ("sensors", "Sensors"),
    ("imu", "Imu"),
    ("contact", "Contact"),
    ("forcetorque", "ForceTorque"),
    ("magnetometer", "Magnetometer"),
    ("altimeter", "Altimeter"),
    ("air-pressure", "AirPressure"),
];

pub(super) fn write(model: &Model, out: &mut impl Write) -> io::Result<()> {
    let solids: Vec<(usize, Solid)> = model.solids().into_iter().enumerate().collect();
    let mut xml = Xml::new(out)?;
    let root = [("version", "1.7"), ("xmlns:maze", "urn:bevy-maze")];
    xml.open("sdf", &root)?;
    xml.open("world", &[("name", "maze_world")])?;
    for (library, class) in SYSTEMS {
        let file = format!("gz-sim-{library}-system");
        let name = format!("gz::sim::systems::{class}");
        xml.empty("plugin", &[("filename", &file), ("name", &name)])?;
    }
    xml.open("light", &[("name", "sun"), ("type", "directional")])?;
    xml.text("diffuse", "0.9 0.9 0.9 1")?;
    xml.text("direction", "-0.4 0.2 -0.9")?;
    xml.close("light")?;
    xml.open("model", &[("name", "maze")])?;
    xml.text("static", "true")?;
    for floor in solids.chunk_by(|a, b| a.1.floor == b.1.floor) {
        xml.open("link", &[("name", &format!("storey_{}", floor[0].1.floor))])?;
        for (number, solid) in floor {
            let name = solid.name(*number);
            xml.open("collision", &[("name", &name)])?;
            write_shape(&mut xml, solid)?;
            xml.close("collision")?;
            xml.open("visual", &[("name", &format!("{name}_look"))])?;
            write_shape(&mut xml, solid)?;
            let color = numbers(solid.surface.rgba());
            xml.open("material", &[])?;
            xml.text("ambient", &color)?;
            xml.text("diffuse", &color)?;
            xml.close("visual")?;
        }
        xml.close("link")?;
    }
    for marker in model.markers() {
        xml.open("frame", &[("name", &marker.name)])?;
        xml.text("pose", &pose(model.marker_pose(marker.piece)))?;
        xml.text("maze:data", &json_text(&marker.data))?;
        xml.close("frame")?;
    }
    if let Some(seed) = model.seed {
        xml.text("maze:seed", &seed.to_string())?;
    }
    xml.close("sdf")
}

fn write_shape(xml: &mut Xml, solid: &Solid) -> io::Result<()> {
    match &solid.form {
        Form::Box(size) => {
            xml.text("pose", &pose(solid.pose))?;
            xml.open("geometry", &[])?;
            xml.open("box", &[])?;
            xml.text("size", &numbers(size.to_array()))?;
        }
        Form::Prism(corners, height) => {
            // A polyline rises from its pose.
            let foot = solid.pose * Transform::from_xyz(0.0, 0.0, -height / 2.0);
            xml.text("pose", &pose(foot))?;
            xml.open("geometry", &[])?;
            xml.open("polyline", &[])?;
            for corner in corners.iter().chain(&corners[..1]) {
                xml.text("point", &numbers(corner.to_array()))?;
            }
            xml.text("height", &numbers([*height]))?;
        }
    }
    xml.close("geometry")
}

/// A place, and then roll, pitch and yaw about the fixed axes.
fn pose(pose: Transform) -> String {
    let (yaw, pitch, roll) = pose.rotation.to_euler(EulerRot::ZYX);
    let Vec3 { x, y, z } = pose.translation;
    numbers([x, y, z, roll, pitch, yaw])
}
