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

/// The most shadow maps that are cast on the main thread each time a tile is written.
const MAX_CASTS: usize = 16;

type Levels<'w, 's> = Query<'w, 's, (&'static InstalledLevel, &'static Phase)>;

/// Bakes the tiles that are out of date and writes them to the atlas, the nearest first.
pub(super) fn update(
    mut commands: Commands,
    (lit, mut atlas): (ResMut<LitMazes>, ResMut<Atlas>),
    levels: Levels,
    waiting: Query<Entity, With<AwaitsLight>>,
    budget: Res<BuildBudget>,
) {
    let lit = lit.into_inner();
    let new_budget = || {
        let is_counted = matches!(FrameBudget::new(*budget), FrameBudget::Entities(_));
        let budget = FrameBudget::new(if is_counted { default() } else { *budget });
        match levels.iter().all(|it| it.1.is_playing()) {
            true => budget.while_playing(),
            false => budget,
        }
    };
    // Baking and writing each have a budget, so that neither can starve the other.
    let (mut budget, mut tasks) = (new_budget(), 0);
    let needs_baking = |tile: &Tile| !tile.is_current || tile.job.is_some();
    for (index, id) in lit.waiting(0, needs_baking) {
        if let Some((tile, level)) = lit.tile(index, id, &levels)
            && (tile.job.is_some() || tasks < MAX_TASKS)
        {
            tile.bake(level, id, &mut budget);
            tasks += usize::from(tile.job.is_some());
        }
    }
    let mut budget = new_budget();
    let needs_writing = lit.waiting(1, |tile| !tile.is_written && tile.baked.is_some());
    for (index, id) in needs_writing.take_while(|_| budget.is_left()) {
        if let Some((tile, level)) = lit.tile(index, id, &levels) {
            tile.write(level, id, &mut atlas);
            let is_new = !std::mem::replace(&mut tile.is_listed, true);
            lit.table_is_stale |= is_new;
        }
    }
    let near = lit.order.iter().take_while(|it| it.0 <= NEAR);
    let unlit = near.filter(|&&(_, index, id)| !lit.mazes[index].tiles[&id].is_listed);
    let is_loading = |&maze: &Entity| levels.get(maze).is_ok_and(|it| !it.1.is_playing());
    let unready = Vec::from_iter(
        unlit
            .filter_map(|it| lit.mazes[it.1].entity)
            .filter(is_loading),
    );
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

impl LitMazes {
    /// The tiles that are due for a step: those with a job first, and then the nearest. A tile
    /// counts as nearer the longer it has waited, so each gets its turn.
    fn waiting(
        &mut self,
        step: usize,
        is_due: fn(&Tile) -> bool,
    ) -> impl Iterator<Item = (usize, TileId)> + use<> {
        let due = self.order.iter().filter_map(|&(distance, index, id)| {
            let tile = self.mazes[index]
                .tiles
                .get_mut(&id)
                .filter(|it| is_due(it))?;
            tile.waited[step] += 1;
            let is_later = step == 0 && tile.job.is_none();
            Some((is_later, distance as i64 - tile.waited[step], index, id))
        });
        Vec::from_iter(due.sorted_unstable())
            .into_iter()
            .map(|it| (it.2, it.3))
    }

    fn tile<'a>(
        &'a mut self,
        maze: usize,
        id: TileId,
        levels: &'a Levels,
    ) -> Option<(&'a mut Tile, &'a InstalledLevel)> {
        let maze = &mut self.mazes[maze];
        Some((maze.tiles.get_mut(&id)?, levels.get(maze.entity?).ok()?.0))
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
            self.waited[0] = 0;
        }
    }

    fn write(&mut self, level: &InstalledLevel, id: TileId, atlas: &mut Atlas) {
        let Some(baked) = &mut self.baked else { return };
        if let Some(map) = baked.wall_map.take() {
            atlas.writes.insert((self.page, 0), (MAP_SIDE, map));
        }
        let is_open = |door| level.state.is_open(door);
        let key = |source: Vec3, range: f32| source.extend(range).to_array().map(f32::to_bits);
        let known = baked
            .added_lamps
            .drain(..)
            .map(|it| (key(it.source, it.range), it));
        let (sight, mut known) = (level.sight(&is_open), known.into_group_map());
        let (mut casts, mut lights, mut rest) = (0..MAX_CASTS, Vec::new(), Vec::new());
        for &AddedLamp {
            position, light, ..
        } in added_near(level, id)
        {
            let cast = |_| Shadow::cast(level, &sight, (id, baked.shafts), position, light.range);
            match known
                .get_mut(&key(position, light.range))
                .and_then(Vec::pop)
                .or_else(|| casts.next().map(cast))
            {
                Some(shadow) => {
                    baked.added_lamps.push(shadow);
                    lights.push(light);
                }
                None => rest.push((
                    Shadow::in_own_square(level, id, position, light.range),
                    light,
                )),
            }
        }
        // A task casts the rest, and until then they light only their own squares.
        self.is_current &= rest.is_empty();
        let added =
            (baked.added_lamps.iter().zip(lights)).chain(rest.iter().map(|it| (&it.0, it.1)));
        let own = baked.level_lamps.iter();
        let own = own.filter_map(|(lamp, shadow)| Some((shadow, level.lamps.light(*lamp)?)));
        atlas.write_tile(level, (id, self.page), baked, added.chain(own));
        (self.is_written, self.waited[1]) = (true, 0);
    }
}

fn added_near(level: &InstalledLevel, tile: TileId) -> impl Iterator<Item = &AddedLamp> {
    let is_near = move |it: &&AddedLamp| tile.is_within(&level.layout, it.position, it.light.range);
    level.added_lamps.iter().filter(is_near)
}
