//! What the players of a 2D maze see, and have seen.

use std::f32::consts::TAU;

use bevy::{platform::collections::HashSet, prelude::*};

use super::stale::StaleChunks;
use crate::{
    compat::OnRemove,
    geometry::clamp,
    grid::Cell,
    world::{
        CellSet, ChunkMap, InstalledLevel, IsPlayer, Keyring, Mazes, OnFloor, SeenCells,
        Whereabouts,
    },
};

/// How much of its light a cell keeps once it is out of sight.
const REMEMBERED: f32 = 0.3;

/// Fog of war: draws only what the players have seen, and dims what they no longer see. Put it on
/// the maze entity.
///
/// Every [player](crate::world::Explorer) in the maze without [`OnFloor`] has a 360° field of view.
/// An entity with `OnFloor` is visible only while it is in view. A marker is visible once its cell
/// has been seen. A [`SavedLevel`](crate::world::SavedLevel) stores which cells were seen.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Fog)]
#[non_exhaustive]
#[type_path = "bevy_maze::sprites"]
pub struct FogOfWar {
    /// How far a player sees, in the game's units.
    pub range: f32,
}

impl FogOfWar {
    /// Fog that clears within `range` of a player.
    pub fn new(range: f32) -> Self {
        Self { range }
    }
}

#[derive(Component, Default)]
pub(super) struct Fog {
    /// The level that the cells are of.
    level: Option<u32>,
    in_sight: HashSet<Cell>,
    seen: CellSet,
}

/// How much light falls on each place of a level: 1 in sight, and 0 where nobody has looked.
#[derive(Clone, Copy)]
pub(super) struct Light<'a> {
    pub(super) level: &'a InstalledLevel,
    fog: Option<&'a Fog>,
}

impl<'a> Light<'a> {
    pub(super) fn new(level: &'a InstalledLevel, fog: Option<&'a Fog>) -> Self {
        Self { level, fog }
    }

    /// On what lies between these cells. A landing shares the light of the cell that it is outside.
    pub(super) fn on(self, cells: impl IntoIterator<Item = Cell>) -> f32 {
        let Some(fog) = self.fog else { return 1.0 };
        let maze = self.level.passages();
        let bounds = maze.is_square().then(|| maze.bounds());
        let cells = (cells.into_iter()).map(|cell| bounds.map_or(cell, |it| clamp(cell, it)));
        let light = |cell| match fog.in_sight.contains(&cell) {
            true => 1.0,
            false => REMEMBERED * f32::from(fog.seen.contains(cell)),
        };
        cells.map(light).fold(0.0, f32::max)
    }

    /// At a point of the maze entity's own space. A door has the light of both its cells.
    pub(super) fn at(self, point: Vec3, floor: i32) -> f32 {
        let level = self.level;
        let point = level.plane.map_or(point, |plane| plane.lift(point));
        let nudge = Vec3::new(0.25, 0.0, 0.25) * level.layout.wall_thickness;
        let cell = |point| Cell {
            floor,
            ..level.layout.locate(level.passages(), point)
        };
        self.on([point - nudge, point + nudge].map(cell))
    }
}

pub(super) fn look_around(
    mut commands: Commands,
    fogs: Query<(Entity, &FogOfWar, &mut Fog, &ChunkMap, &mut StaleChunks)>,
    viewers: Query<(Entity, &Whereabouts, Option<&Keyring>), (IsPlayer, Without<OnFloor>)>,
    transforms: TransformHelper,
    mazes: Mazes,
) {
    for (entity, settings, mut fog, chunks, mut stale) in fogs {
        let Some(maze) = mazes.get(entity) else {
            continue;
        };
        let level = maze.level;
        if fog.level != Some(level.version.id) {
            (fog.level, fog.seen) = (Some(level.version.id), maze.seen.by_all());
            fog.in_sight.clear();
            stale.add_all(chunks);
        }
        if !maze.is_ready() {
            continue;
        }
        let mut in_sight = HashSet::new();
        for (viewer, place, keyring) in &viewers {
            let pose = transforms.compute_global_transform(viewer);
            let eye = pose.unwrap_or_default().translation();
            // On a landing it is in no cell of any maze, and still looks in.
            if place.maze().is_some_and(|it| it != entity) {
                continue;
            }
            let mut cells = maze.cells_in_view(eye, Vec3::ZERO, TAU, settings.range);
            in_sight.extend(cells.iter().copied());
            cells.retain(|&cell| fog.seen.insert(cell));
            if !cells.is_empty() {
                let record = SeenCells::record(keyring.copied(), cells);
                commands.entity(entity).queue_silenced(record);
            }
        }
        for &cell in in_sight.symmetric_difference(&fog.in_sight) {
            let floor = cell.floor;
            let flight = (level.passages().stairs_at(cell)).map(|it| Cell { floor, ..it.foot });
            for square in flight.into_iter().chain([level.square_under(cell)]) {
                stale.add_around([square; 2], 2, level.bounds());
            }
        }
        fog.in_sight = in_sight;
    }
}

pub(super) fn clear(
    removed: OnRemove<FogOfWar>,
    mut commands: Commands,
    mut mazes: Query<(&ChunkMap, &mut StaleChunks)>,
) {
    commands.entity(removed.entity).try_remove::<Fog>();
    if let Ok((chunks, mut stale)) = mazes.get_mut(removed.entity) {
        stale.add_all(chunks);
    }
}
