//! Brings tiles up to date, within the frame's budget.

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    atlas::{Atlas, MAP_SIDE},
    bake::bake,
    shadow::Shadow,
    tile::TileId,
    tiles::{LitMazes, Tile},
};
use crate::world::{AddedLamp, AwaitsLight, BuildBudget, FrameBudget, InstalledLevel, Job, Phase};

/// The most tiles that are baked at once. With few, the nearest come first.
const MAX_TASKS: usize = 16;

/// A level is ready once the tiles this near to its start and to the cameras are lit: the square of
/// a distance in tiles.
const NEAR: u64 = 5;

/// Bakes the tiles that are out of date and writes them to the atlas, the nearest first.
pub(super) fn update(
    mut commands: Commands,
    (lit, mut atlas): (ResMut<LitMazes>, ResMut<Atlas>),
    levels: Query<(&InstalledLevel, &Phase)>,
    waiting: Query<Entity, With<AwaitsLight>>,
    budget: Res<BuildBudget>,
) {
    let lit = lit.into_inner();
    let is_playing = levels.iter().all(|it| it.1.is_playing());
    let new_budget = || match FrameBudget::new(*budget) {
        FrameBudget::Entities(_) => FrameBudget::new(default()),
        other if is_playing => other.while_playing(),
        other => other,
    };
    // Lamps that change in every frame must not keep new tiles waiting.
    let (mut for_baking, mut for_lamps) = (new_budget(), new_budget());
    let (mut tasks, mut unready) = (0, Vec::new());
    let is_due = |tile: &Tile| !tile.is_written && tile.baked.is_some();
    let mut changed = Vec::new();
    for &(distance, index, id) in &lit.order {
        let maze = &mut lit.mazes[index];
        let level = maze.entity.and_then(|it| levels.get(it).ok());
        let (Some(tile), Some((level, phase))) = (maze.tiles.get_mut(&id), level) else {
            continue;
        };
        if tasks < MAX_TASKS {
            tile.bake(level, id, &mut for_baking);
            tasks += usize::from(tile.job.is_some());
        }
        if !tile.is_listed && is_due(tile) && for_baking.is_left() {
            tile.write(level, id, &mut atlas);
            (tile.is_listed, lit.table_is_stale) = (true, true);
        }
        if tile.is_listed && is_due(tile) {
            // A tile counts as nearer the longer it has waited, so each gets its turn.
            tile.lag += 1;
            changed.push((distance as i64 - i64::from(tile.lag), index, id, level));
        }
        if distance <= NEAR && !phase.is_playing() && !tile.is_listed {
            unready.extend(maze.entity);
        }
    }
    changed.sort_unstable_by_key(|it| it.0);
    for (_, index, id, level) in changed.into_iter().take_while(|_| for_lamps.is_left()) {
        if let Some(tile) = lit.mazes[index].tiles.get_mut(&id) {
            tile.write(level, id, &mut atlas);
        }
    }
    if std::mem::take(&mut lit.table_is_stale) {
        atlas.write_table(lit.mazes.iter().enumerate().flat_map(|(index, maze)| {
            let listed = maze.tiles.iter().filter(|it| it.1.is_listed);
            listed.map(move |(&id, tile)| (index, id, tile.page))
        }));
    }
    for maze in waiting.iter().filter(|it| !unready.contains(it)) {
        commands.entity(maze).try_remove::<AwaitsLight>();
    }
    for maze in unready
        .into_iter()
        .unique()
        .filter(|&it| !waiting.contains(it))
    {
        commands.entity(maze).try_insert(AwaitsLight);
    }
}

impl Tile {
    /// Starts a bake if one is due, and takes the result of one that is done.
    fn bake(&mut self, level: &InstalledLevel, id: TileId, budget: &mut FrameBudget) {
        // A bake that is overtaken still finishes, or constant edits would leave a tile unlit.
        if !self.is_current && self.job.is_none() && budget.is_left() {
            let added = added_near(level, id).map(|it| (it.position, it.light.range));
            let (snapshot, doors) = (level.snapshot.clone(), level.state.open_doors.clone());
            self.job = Some(Job::start(bake(snapshot, doors, id, added.collect())));
            self.is_current = true;
        }
        let baked = self.job.as_mut().and_then(|job| match budget {
            FrameBudget::Unlimited => Some(job.finish()),
            _ => job.poll(|| budget.is_left()),
        });
        if baked.is_some() {
            (self.baked, self.job, self.is_written) = (baked, None, false);
        }
    }

    fn write(&mut self, level: &InstalledLevel, id: TileId, atlas: &mut Atlas) {
        let Some(baked) = &mut self.baked else { return };
        if let Some(map) = baked.wall_map.take() {
            atlas.writes.insert((self.page, 0), (MAP_SIDE, map));
        }
        let is_open = |door| level.state.is_open(door);
        let (sight, mut known) = (
            level.sight(&is_open),
            std::mem::take(&mut baked.added_lamps),
        );
        let shadow = |lamp: &AddedLamp| {
            let (source, range) = (lamp.position, lamp.light.range);
            match known
                .iter()
                .position(|it| (it.source, it.range) == (source, range))
            {
                Some(at) => known.swap_remove(at),
                None => Shadow::cast(level, &sight, (id, baked.shafts), source, range),
            }
        };
        baked.added_lamps = added_near(level, id).map(shadow).collect();
        let added = baked
            .added_lamps
            .iter()
            .zip(added_near(level, id).map(|it| it.light));
        let on_walls = baked.wall_lamps.iter();
        let on_walls =
            on_walls.filter_map(|(cell, shadow)| Some((shadow, level.lamps.light(*cell)?)));
        atlas.write_tile(level, (id, self.page), baked, added.chain(on_walls));
        (self.is_written, self.lag) = (true, 0);
    }
}

fn added_near(level: &InstalledLevel, tile: TileId) -> impl Iterator<Item = &AddedLamp> {
    let is_near = move |it: &&AddedLamp| tile.is_within(&level.layout, it.position, it.light.range);
    level.added_lamps.iter().filter(is_near)
}
