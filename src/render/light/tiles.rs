//! The lit mazes, and which of their tiles are in the atlas.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    atlas::{Atlas, table_key},
    bake::Baked,
    tile::TileId,
};
use crate::{
    dungeon::DoorId,
    geometry::{ChunkId, MazeLayout},
    grid::Cell,
    world::{AddedLamp, InstalledLevel, Job, LevelLamps},
};

#[derive(Resource, Default)]
pub(super) struct LitMazes {
    pub(super) mazes: Vec<LitMaze>,
    /// The tiles in the atlas, the nearest to a camera first: that distance, and the maze's index.
    pub(super) order: Vec<(u64, usize, TileId)>,
    pub(super) needs_assigning: bool,
    pub(super) table_is_stale: bool,
}

/// A maze's tiles, and the state of the maze that they were last checked against.
#[derive(Default)]
pub(super) struct LitMaze {
    pub(super) entity: Option<Entity>,
    pub(super) level: Option<(u32, MazeLayout)>,
    pub(super) serial: u32,
    pub(super) lamps: LevelLamps,
    pub(super) added: Vec<AddedLamp>,
    pub(super) open_doors: BTreeSet<DoorId>,
    pub(super) edited: Vec<Cell>,
    pub(super) chunks: Vec<ChunkId>,
    /// The tiles of the cameras, and of the start until the level is ready.
    pub(super) foci: Vec<TileId>,
    pub(super) tiles: BTreeMap<TileId, Tile>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub(super) page: u32,
    pub(super) baked: Option<Baked>,
    pub(super) job: Option<Job<Baked>>,
    /// Whether the last bake to start saw the walls and doors as they are now.
    pub(super) is_current: bool,
    /// Whether the atlas has its lamps as they shine now.
    pub(super) is_written: bool,
    /// The frames for which it has waited to be baked, and to be written.
    pub(super) waited: [i64; 2],
    /// Whether the shader can find it.
    pub(super) is_listed: bool,
}

impl LitMazes {
    pub(super) fn is_empty(&self) -> bool {
        self.mazes.is_empty()
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.mazes.iter().filter_map(|it| it.entity)
    }
}

/// Gives the atlas's pages to the tiles of spawned chunks that are nearest to a camera.
pub(super) fn assign(lit: ResMut<LitMazes>, atlas: Res<Atlas>, levels: Query<&InstalledLevel>) {
    let lit = lit.into_inner();
    if !std::mem::take(&mut lit.needs_assigning) {
        return;
    }
    lit.order.clear();
    for (index, maze) in lit.mazes.iter().enumerate() {
        let bounds = maze.entity.and_then(|it| levels.get(it).ok()?.bounds());
        let tiles = (maze.chunks.iter()).flat_map(|it| TileId::around(it.corners(bounds)));
        let distance = |tile: TileId| maze.foci.iter().map(|it| it.distance_squared(tile)).min();
        lit.order
            .extend(tiles.filter_map(|tile| Some((distance(tile)?, index, tile))));
    }
    lit.order.sort_unstable();
    let mut keys = HashSet::new();
    (lit.order).retain(|&(_, maze, tile)| keys.insert(table_key(maze, tile)));
    lit.order.truncate(atlas.tile_pages().count());
    let mut old = Vec::from_iter(lit.mazes.iter_mut().map(|it| std::mem::take(&mut it.tiles)));
    let mut is_taken = vec![false; atlas.pages as usize];
    for &(_, maze, id) in &lit.order {
        let tile = old[maze].remove(&id).unwrap_or_default();
        is_taken[tile.page as usize] = true;
        lit.mazes[maze].tiles.insert(id, tile);
    }
    let tiles = lit.mazes.iter_mut().flat_map(|it| it.tiles.values_mut());
    let free = atlas.tile_pages().filter(|&page| !is_taken[page as usize]);
    for (tile, page) in tiles.filter(|it| it.page == 0).zip(free) {
        tile.page = page;
    }
    lit.table_is_stale = true;
}
