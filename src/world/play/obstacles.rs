//! Keeps a level's obstacles in step with the game's entities.

use std::sync::Arc;

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    prelude::*,
};

use crate::{
    dungeon::ObstacleBox,
    grid::MazeSize,
    world::{
        events::fail_edit, floors::OnFloor, level::installed::InstalledLevel,
        state::obstacle::Obstacle,
    },
};

/// How far an obstacle may move before routes are found again, in metres.
const TOLERANCE: f32 = 0.02;

pub(in crate::world) fn follow_obstacles(
    mut commands: Commands,
    obstacles: Query<(Entity, &Obstacle, Option<&OnFloor>)>,
    mut mazes: Query<(Entity, &mut InstalledLevel)>,
    (parents, transforms): (Query<&ChildOf>, TransformHelper),
    mut refused: Local<EntityHashSet>,
) {
    let (was_refused, mut all) = (
        std::mem::take(&mut *refused),
        EntityHashMap::<Vec<_>>::new(),
    );
    // In a fixed order, since a change of order would count as a move.
    for (entity, obstacle, floor) in obstacles.iter().sort::<Entity>() {
        let place = transforms
            .compute_global_transform(entity)
            .unwrap_or_default();
        let holds = |level: &InstalledLevel| level.grid.contains(level.locate(place.translation()));
        let ancestor = (parents.iter_ancestors(entity)).find_map(|it| mazes.get(it).ok());
        let Some((maze, level)) = ancestor.or_else(|| mazes.iter().max_by_key(|it| holds(it.1)))
        else {
            continue;
        };
        match level.obstacle_box(obstacle, &place, floor.map(|it| it.floor)) {
            // Far outside a finite maze it is in nobody's way, and would slow down every ray.
            Ok(found) => {
                let [first, last] = found.corners(&level.layout);
                let is_near = |size: MazeSize| {
                    let end = size.last();
                    last.col >= -2
                        && last.row >= -2
                        && first.col <= end.col + 2
                        && first.row <= end.row + 2
                };
                let has_floor = last.floor >= 0 && first.floor <= level.top_floor();
                if has_floor && level.size().is_none_or(is_near) {
                    all.entry(maze).or_default().push(found);
                }
            }
            Err(error) => {
                if refused.insert(entity) && !was_refused.contains(&entity) {
                    fail_edit(
                        &mut commands,
                        maze,
                        error.in_entry(format_args!("entity {entity}")),
                    );
                }
            }
        }
    }
    for (maze, mut level) in &mut mazes {
        let (new, old) = (all.remove(&maze).unwrap_or_default(), level.obstacles.own());
        let is_same = |(a, b): (&ObstacleBox, &ObstacleBox)| {
            let turned = a.right.distance(b.right) * a.half.length();
            a.center.distance(b.center) + a.half.distance(b.half) + turned < TOLERANCE
                && a.is_opaque == b.is_opaque
        };
        if new.len() != old.len() || !new.iter().zip(old).all(is_same) {
            let layout = level.layout;
            Arc::make_mut(&mut level.obstacles).set_own(&layout, new);
            level.version.revision += 1;
        }
    }
}
