//! Decides, frame by frame, which chunks are wanted and which are not.

use std::{cmp::Reverse, collections::BTreeSet};

use bevy::prelude::*;

use super::{
    builders::ComponentBuilders,
    chunk_map::{BadScale, ChunkMap},
};
use crate::{
    geometry::ChunkId,
    grid::{Cell, MazeError},
    world::{
        events::fail_build,
        explorer::Explorers,
        level::{installed::InstalledLevel, phase::Phase},
        streaming::chunks_around_body,
    },
};

/// Rapier rounds scales to this.
const MIN_SCALE: f32 = 1e-4;

pub(in crate::world) fn plan_chunks(
    mut commands: Commands,
    mut mazes: Query<(
        Entity,
        &InstalledLevel,
        &GlobalTransform,
        &mut Phase,
        &mut ChunkMap,
    )>,
    explorers: Explorers,
    builders: Res<ComponentBuilders>,
) {
    for (entity, level, last_transform, mut phase, mut chunks) in &mut mazes {
        // The engine has seen the last frame's transform, which may have been set after this ran.
        let seen = bad_scale(last_transform).filter(|_| !chunks.spawned.is_empty());
        let bad = bad_scale(&level.transform)
            .or(seen)
            .filter(|_| builders.of(level).colliders.is_some());
        let is_new = std::mem::replace(&mut chunks.bad_scale, bad) != bad;
        if let Some(bad) = bad {
            // A collider that has had such a scale is never solid again.
            chunks.retire_all();
            phase.rebuild();
            let scale = level.transform.scale();
            if is_new && bad == BadScale::Mirrored {
                let allowed = "positive: colliders cannot be mirrored";
                let error = MazeError::setting("the maze's scale", scale, allowed);
                fail_build(&mut commands, entity, error);
            } else if is_new {
                warn!(
                    "maze {entity} has the scale {scale}, and will be built when that is no longer zero"
                );
            }
            continue;
        }
        if level.streaming.is_none() && chunks.anchors.is_some() && !chunks.has_work() {
            continue;
        }
        let bodies = explorers.cells(level);
        let needs_start = !phase.is_announced() || bodies.is_empty();
        let start = needs_start.then(|| level.square_under(level.start_cell()));
        let anchors = bodies.iter().copied().chain(start).collect();
        replan(&mut chunks, level, anchors);
        let around = |&cell: &Cell| chunks_around_body(&level.grid, cell);
        chunks.urgent = bodies.iter().flat_map(around).collect();
    }
}

fn bad_scale(transform: &GlobalTransform) -> Option<BadScale> {
    let scale = transform.scale();
    if !transform.affine().is_finite() || scale.abs().min_element() < MIN_SCALE {
        Some(BadScale::Zero)
    } else {
        (scale.min_element() < 0.0).then_some(BadScale::Mirrored)
    }
}

/// `anchors` are the cells that chunks are wanted around: the explorers', and the start until it is ready.
fn replan(chunks: &mut ChunkMap, level: &InstalledLevel, anchors: Vec<Cell>) {
    if chunks.anchors.as_ref() == Some(&anchors) {
        return;
    }
    let bounds = level.bounds();
    let reach = (level.streaming).map(|it| it.reach(&level.layout, level.dungeon.as_ref()));
    let is_kept = |&chunk: &ChunkId| {
        let exists = bounds.map_or(chunk.floor == 0, |it| it.contains(chunk.corners(bounds).0));
        let margin = reach.map(|it| it.with_margin());
        exists && margin.is_none_or(|it| anchors.iter().any(|&cell| it.covers(cell, chunk)))
    };
    if reach.is_some() || chunks.anchors.is_none() {
        for map in [&mut chunks.spawned, &mut chunks.outgoing] {
            let unwanted = map.extract_if(|chunk, _| !is_kept(chunk));
            chunks.retired.extend(unwanted);
        }
        chunks.unconfirmed.retain(|chunk, _| is_kept(chunk));
        chunks.undecorated.retain(|chunk, _| is_kept(chunk));
        let mut wanted: BTreeSet<ChunkId> = chunks.outgoing.keys().copied().collect();
        if let Some(reach) = reach {
            wanted.extend(anchors.iter().flat_map(|&cell| reach.chunks(cell, bounds)));
        } else if let Some(size) = bounds {
            wanted.extend(ChunkId::spanning(Cell::default(), size.last(), bounds));
        }
        wanted.retain(|chunk| !chunks.spawned.contains_key(chunk));
        chunks.queue = wanted.into_iter().collect();
    }
    let nearest_last = |chunk: ChunkId| (Reverse(ChunkMap::distance(&anchors, chunk)), chunk);
    chunks.queue.sort_by_cached_key(|&id| nearest_last(id));
    chunks.retired.sort_by_cached_key(|it| nearest_last(it.0));
    chunks.anchors = Some(anchors);
}
