//! Which tiles are in the atlas, and which of them are out of date.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    atlas::{Atlas, MAP_SIDE, MAX_MAZES},
    bake::{self, Baked, LONGEST_SHADOW},
    shadow::Shadow,
    tile::TileId,
};
use crate::{
    dungeon::DoorId,
    geometry::{ChunkId, MazeLayout, clamp},
    grid::Cell,
    world::{
        AddedLamp, AwaitsLight, BuildBudget, ChunkMap, FrameBudget, InstalledLevel, Job,
        MazeEdited, Phase, WallLamps,
    },
};

/// The most tiles that are baked at once. With few, the nearest come first.
const MAX_TASKS: usize = 16;

/// A level is ready once the tiles this near to its start and to the cameras are lit: the square of
/// a distance in tiles.
const NEAR: u64 = 5;

#[derive(Resource, Default)]
pub(super) struct LitMazes {
    mazes: Vec<LitMaze>,
    /// The tiles in the atlas, the nearest to a camera first: that distance, and the maze's index.
    order: Vec<(u64, usize, TileId)>,
    needs_assigning: bool,
    table_is_stale: bool,
}

/// A maze's tiles, and the state of the maze that they were last checked against.
#[derive(Default)]
struct LitMaze {
    entity: Option<Entity>,
    level: Option<(u32, MazeLayout)>,
    lamps: WallLamps,
    added: Vec<AddedLamp>,
    open_doors: BTreeSet<DoorId>,
    edited: Vec<Cell>,
    chunks: Vec<ChunkId>,
    /// The tiles of the cameras, and of the start until the level is ready.
    foci: Vec<TileId>,
    tiles: BTreeMap<TileId, Tile>,
}

#[derive(Default)]
struct Tile {
    page: u32,
    baked: Option<Baked>,
    job: Option<Job<Baked>>,
    /// Whether the last bake to start saw the walls and doors as they are now.
    is_current: bool,
    /// Whether the atlas has its lamps as they shine now.
    is_written: bool,
    /// Whether the shader can find it.
    is_listed: bool,
}

impl LitMazes {
    pub(super) fn is_empty(&self) -> bool {
        self.mazes.is_empty()
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.mazes.iter().filter_map(|it| it.entity)
    }
}

pub(super) fn note_edit(edit: On<MazeEdited>, mut lit: ResMut<LitMazes>) {
    let maze = lit
        .mazes
        .iter_mut()
        .find(|it| it.entity == Some(edit.entity));
    maze.into_iter().for_each(|it| it.edited.push(edit.cell));
}

/// Finds the mazes that have light, and what has changed in each.
pub(super) fn follow_mazes(
    lit: ResMut<LitMazes>,
    mazes: Query<(Entity, &InstalledLevel, &ChunkMap, &Phase)>,
    cameras: Query<Entity, With<Camera3d>>,
    transforms: TransformHelper,
) {
    let has_light = |level: &InstalledLevel| {
        level.plane.is_none() && (level.lamps.lighting.is_some() || !level.added_lamps.is_empty())
    };
    let (lit, wanted) = (lit.into_inner(), mazes.iter().filter(|it| has_light(it.1)));
    let wanted = wanted.sorted_by_key(|it| it.0.index()).take(MAX_MAZES);
    let wanted = Vec::from_iter(wanted.filter(|_| !cameras.is_empty()));
    if !lit.entities().eq(wanted.iter().map(|it| it.0)) {
        let mut old = std::mem::take(&mut lit.mazes);
        for entity in wanted.iter().map(|it| Some(it.0)) {
            let kept = old.extract_if(.., |it| it.entity == entity).next();
            lit.mazes.push(kept.unwrap_or(LitMaze {
                entity,
                ..default()
            }));
        }
        lit.needs_assigning = true;
    }
    for (maze, (_, level, chunks, phase)) in lit.mazes.iter_mut().zip(wanted) {
        let eyes = cameras
            .iter()
            .filter_map(|it| transforms.compute_global_transform(it).ok());
        let eyes = eyes.map(|it| level.layout.cell_at(level.to_local(it.translation())));
        let start = (!phase.is_announced()).then(|| level.square_under(level.grid.entrance()));
        let foci = eyes
            .chain(start)
            .map(|it| TileId::of(clamp(it, level.bounds())));
        let foci: Vec<TileId> = foci.collect();
        let built = Some((level.version.id, level.layout));
        if maze.level != built {
            maze.tiles.clear();
        }
        if maze.level != built || maze.foci != foci || !chunks.ids().eq(maze.chunks.iter().copied())
        {
            (maze.level, maze.foci, maze.chunks) = (built, foci, chunks.ids().collect());
            lit.needs_assigning = true;
        }
        maze.follow_walls(level);
        maze.follow_lamps(level);
    }
}

impl LitMaze {
    fn tiles_near(
        &mut self,
        layout: &MazeLayout,
        point: Vec3,
        range: f32,
    ) -> impl Iterator<Item = &mut Tile> {
        let is_near = move |id: &TileId| {
            let floor = id.floor as f32 * layout.floor_height;
            id.is_within(layout, point, range)
                && (point.y - floor).abs() < range + layout.floor_height
        };
        self.tiles
            .iter_mut()
            .filter(move |it| is_near(it.0))
            .map(|it| it.1)
    }

    /// Marks the tiles in which a door or an edit may have changed a shadow.
    fn follow_walls(&mut self, level: &InstalledLevel) {
        let (layout, open) = (&level.layout, &level.state.open_doors);
        let doors = level.dungeon.as_ref().map_or(&[][..], |it| it.doors());
        let moved =
            (open.symmetric_difference(&self.open_doors)).filter_map(|id| doors.get(id.0 as usize));
        self.edited.extend(moved.map(|door| door.between[0]));
        if self.open_doors != *open {
            self.open_doors.clone_from(open);
        }
        for cell in std::mem::take(&mut self.edited) {
            let ranges = level.added_lamps.iter().map(|it| it.light.range);
            let lamps = ranges
                .chain(level.lamps.greatest_range())
                .fold(0.0, f32::max);
            let sun = level
                .lamps
                .lighting
                .and_then(|it| it.sun)
                .map_or(0.0, |(sun, _)| {
                    (2.0 * layout.headroom() / sun.y.abs()).min(LONGEST_SHADOW * layout.cell_size)
                });
            // An edit may move the lamp of either cell, and ambient occlusion has a reach too.
            let range = level.reach(lamps).max(sun) + 2.0 * layout.cell_size;
            (self.tiles_near(layout, layout.cell_center(cell), range))
                .for_each(|it| it.is_current = false);
        }
    }

    /// Marks the tiles whose lamps have changed. Only a new range or place needs new shadows.
    fn follow_lamps(&mut self, level: &InstalledLevel) {
        let (layout, new) = (&level.layout, &level.lamps);
        let old = std::mem::replace(&mut self.lamps, new.clone());
        if old.lighting != new.lighting {
            let shadows = |it: &WallLamps| {
                it.lighting.map(|it| {
                    (
                        it.lamp.map(|it| it.range),
                        it.lamp_spacing,
                        it.sun.map(|it| it.0),
                    )
                })
            };
            for tile in self.tiles.values_mut() {
                tile.is_current &= shadows(&old) == shadows(new);
                tile.is_written = false;
            }
        }
        let is_same = std::sync::Arc::ptr_eq(&old.changed, &new.changed);
        let cells = old.changed.keys().merge(new.changed.keys()).dedup();
        for &cell in cells.take_while(|_| !is_same) {
            if let Some((was, is)) = old
                .light(cell)
                .zip(new.light(cell))
                .filter(|it| it.0 != it.1)
            {
                let middle = layout.cell_center(level.square_under(cell));
                for tile in self.tiles_near(
                    layout,
                    middle,
                    was.range.max(is.range) + 2.0 * layout.cell_size,
                ) {
                    tile.is_current &= was.range == is.range;
                    tile.is_written = false;
                }
            }
        }
        if self.added != level.added_lamps {
            let old = std::mem::replace(&mut self.added, level.added_lamps.clone());
            let pairs = old
                .iter()
                .zip_longest(&level.added_lamps)
                .map(|it| it.left_and_right());
            for lamp in pairs
                .filter(|it| it.0 != it.1)
                .flat_map(|it| [it.0, it.1])
                .flatten()
            {
                (self.tiles_near(layout, lamp.position, lamp.light.range))
                    .for_each(|it| it.is_written = false);
            }
        }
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
    lit.order.dedup();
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

/// Bakes the tiles that are out of date and writes them to the atlas, the nearest first.
pub(super) fn bake(
    mut commands: Commands,
    (lit, mut atlas): (ResMut<LitMazes>, ResMut<Atlas>),
    levels: Query<(&InstalledLevel, &Phase)>,
    waiting: Query<Entity, With<AwaitsLight>>,
    budget: Res<BuildBudget>,
) {
    let lit = lit.into_inner();
    let mut budget = match FrameBudget::new(*budget) {
        FrameBudget::Entities(_) => FrameBudget::new(default()),
        other => other,
    };
    if levels.iter().all(|it| it.1.is_playing()) {
        budget = budget.while_playing();
    }
    let (mut tasks, mut unready) = (0, Vec::new());
    for &(distance, index, id) in &lit.order {
        let maze = &mut lit.mazes[index];
        let level = maze.entity.and_then(|it| levels.get(it).ok());
        let (Some(tile), Some((level, phase))) = (maze.tiles.get_mut(&id), level) else {
            continue;
        };
        if tasks < MAX_TASKS {
            tile.bake(level, id, &mut budget);
            tasks += usize::from(tile.job.is_some());
        }
        if !tile.is_written && tile.baked.is_some() && budget.is_left() {
            tile.write(level, id, &mut atlas);
            lit.table_is_stale |= !std::mem::replace(&mut tile.is_listed, true);
        }
        if distance <= NEAR && !phase.is_playing() && !tile.is_listed {
            unready.extend(maze.entity);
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
            self.job = Some(Job::start(bake::bake(snapshot, doors, id, added.collect())));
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
        self.is_written = true;
    }
}

fn added_near(level: &InstalledLevel, tile: TileId) -> impl Iterator<Item = &AddedLamp> {
    let is_near = move |it: &&AddedLamp| tile.is_within(&level.layout, it.position, it.light.range);
    level.added_lamps.iter().filter(is_near)
}
