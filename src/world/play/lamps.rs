//! Keeps a level's lamps in step with the game's components.

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    prelude::*,
};

use crate::{
    compat::OnRemove,
    geometry::ChunkId,
    grid::MazeError,
    world::{
        chunks::{chunk_map::ChunkMap, spawn::LampOf},
        events::{fail_build, fail_edit},
        level::{installed::InstalledLevel, phase::Phase},
        state::lamps::{AddedLamp, LampId, LampLight, Lighting, ZoneLighting, check_count},
    },
};

/// The level's lamps that have lost their light since the last frame.
#[derive(Resource, Default)]
pub(in crate::world) struct RemovedLamps(Vec<(Entity, LampOf)>);

pub(in crate::world) fn note_removal(
    removal: OnRemove<LampLight>,
    lamps: Query<&LampOf>,
    mut removed: ResMut<RemovedLamps>,
) {
    let lamp = lamps.get(removal.entity).ok();
    removed.0.extend(lamp.map(|&it| (removal.entity, it)));
}

pub(in crate::world) fn follow_level_lamps(
    mut commands: Commands,
    changed: Query<(Entity, &LampOf, &mut LampLight), Changed<LampLight>>,
    mut removed: ResMut<RemovedLamps>,
    mut mazes: Query<(&mut InstalledLevel, &ChunkMap)>,
) {
    for (entity, lamp, mut light) in changed {
        let level = mazes.get_mut(lamp.maze).ok().map(|it| it.0);
        // The chunks of the last level may still stand.
        let Some(mut level) = level.filter(|it| it.version.id == lamp.level) else {
            continue;
        };
        // A prop that was removed in this frame has yet to be despawned.
        if matches!(lamp.id, LampId::Prop(_, id) if level.state.is_removed(id)) {
            continue;
        }
        match (
            light.check_as(format_args!("lamp {entity}")),
            level.lamps.light(lamp.id),
        ) {
            (_, None) => {}
            (Ok(()), _) => level.lamps.set(lamp.id, *light),
            (Err(error), Some(last)) => {
                *light = last;
                fail_edit(&mut commands, lamp.maze, error);
            }
        }
    }
    for (entity, lamp) in removed.0.drain(..) {
        // Only if the game despawned it is a lamp still among its chunk's pieces.
        if let Ok((mut level, chunks)) = mazes.get_mut(lamp.maze)
            && let chunk = ChunkId::nearest(level.square_under(lamp.id.cell()), level.bounds())
            && chunks.pieces(chunk).any(|it| it.1 == entity)
            && let Some(mut light) = level.lamps.light(lamp.id)
        {
            light.intensity = 0.0;
            level.lamps.set(lamp.id, light);
        }
    }
}

pub(in crate::world) fn follow_lighting(
    mut commands: Commands,
    mazes: Query<(
        Entity,
        (Option<Ref<Lighting>>, Option<&ZoneLighting>),
        &mut InstalledLevel,
        &mut ChunkMap,
        &mut Phase,
    )>,
    mut lamps: Query<(&LampOf, &mut LampLight)>,
) {
    for (maze, (lighting, zones), mut level, mut chunks, mut phase) in mazes {
        let zones = zones.cloned().unwrap_or_default();
        if lighting.as_deref() == level.lamps.lighting.as_ref() && zones == level.lamps.zones {
            continue;
        }
        if let Some(lighting) = &lighting
            && let Err(error) = lighting.check()
        {
            if lighting.is_changed() || level.is_added() {
                fail_build(&mut commands, maze, error);
            }
            continue;
        }
        let placement = level.lamp_placement();
        (level.lamps.lighting, level.lamps.zones) = (lighting.as_deref().copied(), zones);
        if level.lamp_placement() != placement {
            chunks.redecorate_all();
            phase.rebuild();
        }
        for (lamp, mut light) in lamps.iter_mut().filter(|it| it.0.maze == maze) {
            *light = level.lamps.light(lamp.id).unwrap_or(*light);
        }
    }
}

/// A lamp lights the maze that it descends from, or else the one that it is in.
pub(in crate::world) fn follow_added_lamps(
    mut commands: Commands,
    lamps: Query<(Entity, &LampLight, &Transform), Without<LampOf>>,
    mut mazes: Query<(Entity, &mut InstalledLevel)>,
    (parents, phases, transforms): (Query<&ChildOf>, Query<&Phase>, TransformHelper),
    mut refused: Local<EntityHashSet>,
) {
    let (was_refused, mut added) = (std::mem::take(&mut *refused), EntityHashMap::new());
    for (entity, &light, own) in lamps {
        let place = transforms.compute_global_transform(entity);
        let point = place.map_or(own.translation, |it| it.translation());
        let holds = |level: &InstalledLevel| level.grid.contains(level.locate(point));
        let ancestor = (parents.iter_ancestors(entity)).find_map(|it| mazes.get(it).ok());
        let Some((maze, level)) = ancestor.or_else(|| mazes.iter().max_by_key(|it| holds(it.1)))
        else {
            continue;
        };
        let others: &mut Vec<AddedLamp> = added.entry(maze).or_default();
        let is_child = parents.get(entity).is_ok_and(|it| it.parent() == maze);
        let carriers = parents.iter_ancestors(entity).take_while(|&it| it != maze);
        let carriers = carriers.filter_map(|it| transforms.compute_global_transform(it).ok());
        let position = held_clear(level, level.to_local(point), carriers);
        let placed = check_position(level, position, entity, point);
        // Until a level is ready, whoever carries a lamp may still stand where they were in the last.
        if placed.is_err() && !is_child && !phases.get(maze).is_ok_and(Phase::is_playing) {
            continue;
        }
        let checked = (light.check_as(format_args!("lamp {entity}")))
            .and(placed)
            .and_then(|()| check_count(others.len() + 1));
        if let Err(error) = checked {
            if !was_refused.contains(&entity) {
                fail_edit(&mut commands, maze, error);
            }
            refused.insert(entity);
            continue;
        }
        others.push(AddedLamp {
            position,
            light,
            saved_at: is_child.then_some(own.translation),
        });
    }
    for (maze, mut level) in &mut mazes {
        level.added_lamps = added.remove(&maze).unwrap_or_default();
    }
}

/// Keeps a lamp on its carrier's side of a wall or a door that it has been pushed into.
fn held_clear(
    level: &InstalledLevel,
    lamp: Vec3,
    carriers: impl Iterator<Item = GlobalTransform>,
) -> Vec3 {
    const ARM: f32 = 1.5;
    let is_open = |door| level.state.is_open(door);
    let sight = level.sight(&is_open);
    let within_reach = carriers
        .map(|it| level.to_local(it.translation()))
        .filter(|it| it.distance(lamp) < ARM);
    let hit = within_reach
        .last()
        .and_then(|body| sight.cast(body, lamp - body, 1.0));
    hit.filter(|hit| hit.distance > 0.0)
        .map_or(lamp, |hit| hit.point + hit.normal * 0.05)
}

/// `position` is in the level's metres, and `point` is the same in the world.
fn check_position(
    level: &InstalledLevel,
    position: Vec3,
    lamp: Entity,
    point: Vec3,
) -> Result<(), MazeError> {
    let position = level.obstacles.in_storey(position);
    let cell = level.grid.locate(&level.layout, position);
    let is_rock =
        level.grid.contains(cell) && !level.grid.is_walkable(cell) && !level.is_hollow(cell);
    let allowed = if !position.is_finite() {
        "finite"
    } else if is_rock || level.sight(&|_| true).is_buried(position) {
        "in the open, not inside a wall, a floor or rock"
    } else {
        return Ok(());
    };
    Err(MazeError::setting(
        format_args!("the position of lamp {lamp}"),
        point,
        allowed,
    ))
}
