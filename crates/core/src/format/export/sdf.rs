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
    let maze = |xml: &mut Xml| {
        xml.text("static", "true")?;
        for floor in solids.chunk_by(|a, b| a.1.floor == b.1.floor) {
            let name = format!("storey_{}", floor[0].1.floor);
            xml.parent("link", &[("name", &name)], |xml| {
                (floor.iter()).try_for_each(|(number, solid)| write_solid(xml, solid, *number))
            })?;
        }
        for marker in model.markers() {
            xml.parent("frame", &[("name", &marker.name)], |xml| {
                xml.text("pose", &pose(model.marker_pose(marker.piece)))?;
                xml.text("maze:data", &json_text(&marker.data))
            })?;
        }
        model
            .seed
            .map_or(Ok(()), |seed| xml.text("maze:seed", &seed.to_string()))
    };
    let world = |xml: &mut Xml| {
        for (library, class) in SYSTEMS {
            let file = format!("gz-sim-{library}-system");
            let name = format!("gz::sim::systems::{class}");
            xml.empty("plugin", &[("filename", &file), ("name", &name)])?;
        }
        let sun = [("name", "sun"), ("type", "directional")];
        xml.parent("light", &sun, |xml| {
            xml.text("diffuse", "0.9 0.9 0.9 1")?;
            xml.text("direction", "-0.4 0.2 -0.9")
        })?;
        xml.parent("model", &[("name", "maze")], maze)
    };
    Xml::document(out, |xml| {
        xml.parent(
            "sdf",
            &[("version", "1.7"), ("xmlns:maze", "urn:bevy-maze")],
            |xml| xml.parent("world", &[("name", "maze_world")], world),
        )
    })
}

fn write_solid(xml: &mut Xml, solid: &Solid, number: usize) -> io::Result<()> {
    let name = format!("{}_{number}", solid.surface.name());
    let color = numbers(solid.surface.rgba());
    let shape = |xml: &mut Xml| match &solid.form {
        Form::Box(size) => {
            xml.text("pose", &pose(solid.pose))?;
            let size = |xml: &mut Xml| xml.text("size", &numbers(size.to_array()));
            xml.parent("geometry", &[], |xml| xml.parent("box", &[], size))
        }
        Form::Prism(corners, height) => {
            // A polyline rises from its pose.
            let foot = solid.pose * Transform::from_xyz(0.0, 0.0, -height / 2.0);
            xml.text("pose", &pose(foot))?;
            xml.parent("geometry", &[], |xml| {
                xml.parent("polyline", &[], |xml| {
                    (corners.iter().chain(&corners[..1]))
                        .try_for_each(|it| xml.text("point", &numbers(it.to_array())))?;
                    xml.text("height", &numbers([*height]))
                })
            })
        }
    };
    xml.parent("collision", &[("name", &name)], shape)?;
    xml.parent("visual", &[("name", &format!("{name}_look"))], |xml| {
        shape(xml)?;
        xml.parent("material", &[], |xml| {
            xml.text("ambient", &color)?;
            xml.text("diffuse", &color)
        })
    })
}

/// A place, and then roll, pitch and yaw about the fixed axes.
fn pose(pose: Transform) -> String {
    let (yaw, pitch, roll) = pose.rotation.to_euler(EulerRot::ZYX);
    let Vec3 { x, y, z } = pose.translation;
    numbers([x, y, z, roll, pitch, yaw])
}
