//! Models for other programs, from the same pieces as the colliders.

mod faces;
mod gltf;
mod mjcf;
mod model;
mod sdf;
mod solids;
mod xml;

use std::io::Write;

use self::model::Model;
use super::{Format, Level, Written};
use crate::{
    dungeon::DoorKind,
    geometry::{Role, TerrainPart},
    grid::MazeError,
};

pub(super) fn write(level: &Level, out: &mut impl Write, format: Format) -> Written {
    let model = Model::new(level, format != Format::Glb)?;
    match format {
        Format::Glb => gltf::write(&model, out),
        Format::Mjcf => mjcf::write(&model, out),
        _ => sdf::write(&model, out),
    }
    .map_err(MazeError::file)?;
    let has = |is_it: fn(&Role) -> bool| model.pieces.iter().any(|piece| is_it(&piece.role));
    let has_leaves = has(|it| matches!(it, Role::Door(door) if door.kind != DoorKind::Window));
    let leaves = "the door panels: every doorway is open, and has a marker with its door's data";
    let rungs =
        "the ladders' rungs: each hatch is open, and has a marker at the foot of its ladder";
    let rules = "the spawn rules: the model has the spawn points that they placed";
    let models = "the props' models: each prop is a marker, and a box if it is solid";
    let has_terrain = has(|it| matches!(it, Role::Terrain(it) if it.part != TerrainPart::Model));
    let has_rooms = has(|it| matches!(it, Role::Terrain(it) if it.part == TerrainPart::Model));
    let rooms = match format {
        Format::Glb => "the materials and the decor of modelled rooms: each is its solid triangles",
        _ => "the look of modelled rooms: each is boxes that follow its floor map",
    };
    let curves = "the curves of caves and vaults, which are boxes of about 0.5 m, and stalagmites";
    let lost = [
        (has_rooms, rooms),
        (has_terrain, "any water: pools are dry"),
        (has_terrain && format != Format::Glb, curves),
        (has(|it| matches!(it, Role::Prop(_))), models),
        (has_leaves && format != Format::Glb, leaves),
        (has(|it| matches!(it, Role::Ladder(_))), rungs),
        (!level.spawns.is_empty(), rules),
    ];
    let lost = lost.into_iter().filter(|it| it.0);
    Ok(lost.map(|it| it.1.into()).collect())
}
