//! Tracks explorers into and out of water and pits.

use bevy::prelude::*;

use crate::{
    dungeon::FloorKind,
    world::{
        events::{FellIntoPit, WaterEntered, WaterLeft},
        explorer::{Explorers, Immersion, Whereabouts},
        level::installed::InstalledLevel,
    },
};

/// How far under the storey's level an origin is in a pit, in metres.
const RIM: f32 = 0.2;

/// The water or the pit that a body is in. Its origin may be anywhere from its feet to its head.
fn immersion(level: &InstalledLevel, origin: Vec3) -> Option<FloorKind> {
    let (floor, height) = (
        level.obstacles.terrain()?.floor_at(origin),
        level.layout.body_height,
    );
    let surface = floor.water_level.unwrap_or(0.0);
    // A body whose middle is over the edge may still stand on the bank.
    let limit = match floor.kind {
        FloorKind::ShallowWater => surface + height,
        FloorKind::DeepWater => surface + height * 0.55,
        FloorKind::Pit => -RIM,
        _ => return None,
    };
    (origin.y < limit).then_some(floor.kind)
}

pub(in crate::world) fn track_immersion(
    mut commands: Commands,
    mut bodies: Query<(&Whereabouts, &mut Immersion)>,
    explorers: Explorers,
    levels: Query<&InstalledLevel>,
) {
    let has_terrain = levels.iter().any(|it| it.obstacles.terrain().is_some());
    if !has_terrain && bodies.iter().all(|it| it.1.0.is_none()) {
        return;
    }
    for (entity, point) in explorers.positions() {
        let Ok((place, mut known)) = bodies.get_mut(entity) else {
            continue;
        };
        let now = place.maze().and_then(|maze| {
            let level = levels.get(maze).ok()?;
            Some((maze, immersion(level, level.to_local(point))?))
        });
        let Some(Immersion(before)) = known.replace_if_neq(Immersion(now)) else {
            continue;
        };
        let in_water = |it: Option<(Entity, FloorKind)>| it.filter(|it| it.1 != FloorKind::Pit);
        if let (Some((maze, _)), None) = (in_water(before), in_water(now)) {
            commands.trigger(WaterLeft { entity, maze });
        }
        match now {
            Some((maze, FloorKind::Pit)) => commands.trigger(FellIntoPit { entity, maze }),
            Some((maze, kind)) => {
                let is_deep = kind == FloorKind::DeepWater;
                commands.trigger(WaterEntered {
                    entity,
                    maze,
                    is_deep,
                });
            }
            None => {}
        }
    }
}
