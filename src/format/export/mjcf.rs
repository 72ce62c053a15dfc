//! A MuJoCo model. It sets no option and uses no angle, so that another model can include it.

use std::io::{self, Write};

use bevy::prelude::*;

use super::{
    model::{Model, Surface},
    solids::Form,
    xml::{Xml, json_text, numbers},
};
use crate::geometry::Role;

pub(super) fn write(model: &Model, out: &mut impl Write) -> io::Result<()> {
    let (solids, markers) = (model.solids(), model.markers());
    let class = |surface: Surface| format!("maze_{}", surface.name());
    let site_size = numbers([model.layout.corridor() / 8.0]);
    let defaults = |xml: &mut Xml| {
        xml.parent("default", &[("class", "maze")], |xml| {
            // Whatever the defaults of a model that includes it.
            xml.empty(
                "geom",
                &[("contype", "1"), ("conaffinity", "1"), ("group", "0")],
            )?;
            xml.empty("site", &[("type", "sphere"), ("size", &site_size)])?;
            Surface::ALL.into_iter().try_for_each(|surface| {
                xml.parent("default", &[("class", &class(surface))], |xml| {
                    xml.empty("geom", &[("rgba", &numbers(surface.rgba()))])
                })
            })
        })
    };
    let meshes = |xml: &mut Xml| {
        solids.iter().zip(0..).try_for_each(|(solid, number)| {
            let Form::Prism(corners, height) = &solid.form else {
                return Ok(());
            };
            let points = corners
                .iter()
                .flat_map(|it| [-0.5, 0.5].map(|z| [it.x, it.y, z * height]))
                .flatten();
            xml.empty(
                "mesh",
                &[
                    ("name", &format!("maze_{number}")),
                    ("scale", "1 1 1"),
                    ("vertex", &numbers(points)),
                ],
            )
        })
    };
    let body = |xml: &mut Xml| {
        for (solid, number) in solids.iter().zip(0..) {
            let (class, [pos, quat]) = (class(solid.surface), pose(solid.pose));
            let (kind, field, value) = match solid.form {
                Form::Box(size) => ("box", "size", numbers((size / 2.0).to_array())),
                Form::Prism(..) => ("mesh", "mesh", format!("maze_{number}")),
            };
            let name = format!("{class}_{number}");
            let all = [
                ("name", &*name),
                ("class", &class),
                ("type", kind),
                (field, &value),
                ("pos", &pos),
                ("quat", &quat),
            ];
            xml.empty(
                "geom",
                &all[..all.len() - usize::from(solid.pose.rotation == Quat::IDENTITY)],
            )?;
        }
        markers.iter().try_for_each(|marker| {
            let [pos, quat] = pose(model.marker_pose(marker.piece));
            // MuJoCo's viewer shows the groups up to 2.
            let (rgba, group) = match marker.piece.role {
                Role::Entrance(_) => ("0.2 0.4 1 0.6", "0"),
                Role::Exit(_) => ("0.1 0.9 0.2 0.6", "0"),
                _ => ("1 0.7 0.1 0.6", "3"),
            };
            xml.empty(
                "site",
                &[
                    ("name", &marker.name),
                    ("pos", &pos),
                    ("quat", &quat),
                    ("rgba", rgba),
                    ("group", group),
                ],
            )
        })
    };
    Xml::document(out, |xml| {
        xml.parent("mujoco", &[("model", "maze")], |xml| {
            xml.parent("default", &[], defaults)?;
            xml.parent("asset", &[], meshes)?;
            xml.parent("worldbody", &[], |xml| {
                xml.parent("body", &[("name", "maze"), ("childclass", "maze")], body)
            })?;
            xml.parent("custom", &[], |xml| {
                let seed = model.seed.map(|seed| ("maze_seed", seed.to_string()));
                let mut texts = markers
                    .iter()
                    .map(|it| (&*it.name, json_text(&it.data)))
                    .chain(seed);
                texts.try_for_each(|(name, data)| {
                    xml.empty("text", &[("name", name), ("data", &data)])
                })
            })
        })
    })
}

fn pose(
    Transform {
        translation,
        rotation,
        ..
    }: Transform,
) -> [String; 2] {
    [
        numbers(translation.to_array()),
        numbers([rotation.w, rotation.x, rotation.y, rotation.z]),
    ]
}
