//! Finds the tiles whose light is out of date.

use std::sync::Arc;

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    atlas::MAX_MAZES,
    bake::LONGEST_SHADOW,
    shadow::is_aloft,
    tile::TileId,
    tiles::{LitMaze, LitMazes, Tile},
};
use crate::{
    geometry::clamp,
    world::{ChunkMap, InstalledLevel, LevelLamps, MazeEdited, Phase},
};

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
        level.plane.is_none()
            && (level.lamps.lighting.is_some()
                || level.lamps.has_props()
                || !level.added_lamps.is_empty())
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
        let start = (!phase.is_announced()).then(|| level.square_under(level.start_cell()));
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
        if std::mem::replace(&mut maze.serial, level.serial) != level.serial {
            (maze.tiles.values_mut()).for_each(|it| it.is_current = false);
        }
        maze.follow_walls(level);
        maze.follow_lamps(level);
    }
}

impl LitMaze {
    /// The tiles that light from a point may reach.
    fn tiles_near(
        &mut self,
        level: &InstalledLevel,
        point: Vec3,
        range: f32,
    ) -> impl Iterator<Item = &mut Tile> {
        let (layout, square) = (
            level.layout,
            level.layout.cell_at(level.obstacles.in_storey(point)),
        );
        let is_aloft = is_aloft(level, square);
        let is_reached = move |(id, tile): &(&TileId, &mut Tile)| {
            let has_shafts = || tile.baked.as_ref().is_none_or(|it| it.shafts != 0);
            id.is_within(&layout, point, range)
                && (id.floor == square.floor || is_aloft || has_shafts())
        };
        self.tiles.iter_mut().filter(is_reached).map(|it| it.1)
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
            (self.tiles_near(level, layout.cell_center(cell), range))
                .for_each(|it| it.is_current = false);
        }
    }

    /// Marks the tiles whose lamps have changed. Only a new range or place needs new shadows.
    fn follow_lamps(&mut self, level: &InstalledLevel) {
        let (layout, new) = (&level.layout, &level.lamps);
        let old = std::mem::replace(&mut self.lamps, new.clone());
        if (old.lighting, &old.zones) != (new.lighting, &new.zones) {
            let shadows = |it: &LevelLamps| {
                it.lighting.map(|it| {
                    (
                        it.lamp.map(|it| it.range),
                        it.lamp_spacing,
                        it.sun.map(|it| it.0),
                    )
                })
            };
            for tile in self.tiles.values_mut() {
                tile.is_current &= shadows(&old) == shadows(new) && old.zones == new.zones;
                tile.is_written = false;
            }
        }
        let is_same = Arc::ptr_eq(&old.changed, &new.changed);
        let lamps = old.changed.keys().merge(new.changed.keys()).dedup();
        for &lamp in lamps.take_while(|_| !is_same) {
            if let Some((was, is)) = old
                .light(lamp)
                .zip(new.light(lamp))
                .filter(|it| it.0 != it.1)
            {
                let middle = layout.cell_center(level.square_under(lamp.cell()));
                for tile in self.tiles_near(
                    level,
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
                (self.tiles_near(level, lamp.position, lamp.light.range))
                    .for_each(|it| it.is_written = false);
            }
        }
    }
}
