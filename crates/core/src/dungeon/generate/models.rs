//! Fits a dungeon's modelled rooms to their models, once the generator has placed them as templates.

use super::{draft::Draft, failure::Failure};
use crate::{
    dungeon::{
        SpawnPoint, SpawnPose,
        model::{
            geometry::MarkerKind,
            placed::{PlacedModel, UsedModel},
        },
    },
    grid::Cell,
};

impl Draft<'_> {
    /// Moves what lies in such a room to where a body gets, adds its spawn points, and fills its empty cells.
    pub(super) fn fit_models(&mut self) -> Result<(), Failure> {
        for &(id, index) in &self.models {
            let (room, config) = (&mut self.parts.rooms[id.0 as usize], self.config);
            let geometry = config.models[index].geometry()?;
            let model =
                PlacedModel::new(geometry, room, &config.layout).ok_or(Failure::Unreached)?;
            let mut taken = Vec::<Cell>::new();
            // An end has no marker, and needs a clear cell.
            let mut take = |from: Cell, kind: Option<MarkerKind>| {
                let free = model.cells().filter(|(cell, it)| {
                    !taken.contains(cell) && it.stand.is_some() && (kind.is_some() || it.is_clear)
                });
                let rank = |&cell: &Cell| {
                    let is_marked = kind.is_some_and(|it| model.marker_in(it, cell).is_some());
                    let is_for_another = [MarkerKind::Key, MarkerKind::Lever, MarkerKind::Spawn]
                        .iter()
                        .any(|&it| model.marker_in(it, cell).is_some());
                    (
                        !is_marked,
                        is_for_another,
                        cell.col.abs_diff(from.col) + cell.row.abs_diff(from.row),
                    )
                };
                let cell = free
                    .map(|it| it.0)
                    .min_by_key(rank)
                    .ok_or(Failure::NoRoomForKey)?;
                taken.push(cell);
                Ok::<_, Failure>(cell)
            };
            if room.contains(self.maze.entrance()) {
                self.maze.set_entrance(take(self.maze.entrance(), None)?)?;
            }
            if let Some(&exit) = self.maze.exits().iter().find(|&&it| room.contains(it)) {
                self.maze.set_exits([take(exit, None)?])?;
            }
            for key in self
                .parts
                .keys
                .iter_mut()
                .filter(|it| room.contains(it.cell))
            {
                key.cell = take(key.cell, Some(MarkerKind::Key))?;
            }
            for lever in self
                .parts
                .levers
                .iter_mut()
                .filter(|it| room.contains(it.cell))
            {
                lever.cell = take(lever.cell, Some(MarkerKind::Lever))?;
            }
            self.parts
                .spots
                .extend(
                    model
                        .places(MarkerKind::Spawn)
                        .map(|(index, cell, place)| SpawnPoint {
                            pose: Some(SpawnPose::Marker(index as u16)),
                            ..SpawnPoint::new(&place.label, cell, Some(id))
                        }),
                );
            let mut cells = Vec::from_iter(room.cells());
            for cell in cells.extract_if(.., |&mut it| {
                model.own_cell(it).is_some_and(|it| it.is_empty)
            }) {
                self.maze.fill(cell)?;
            }
            *room = room.clone().with_outline(cells);
        }
        Ok(())
    }

    /// A model that is in several pools is stored once.
    pub(super) fn used_models(&self) -> Vec<UsedModel> {
        let mut used = Vec::<UsedModel>::new();
        for &(room, index) in &self.models {
            let model = &self.config.models[index];
            let Some(geometry) = &model.geometry else {
                continue;
            };
            let furnish = model.furnish || geometry.contents().asks_for_furniture;
            match used
                .iter_mut()
                .find(|it| (&it.file, it.furnish, &it.geometry) == (&model.file, furnish, geometry))
            {
                Some(known) => known.rooms.push(room),
                None => used.push(UsedModel {
                    file: model.file.clone(),
                    rooms: vec![room],
                    furnish,
                    geometry: geometry.clone(),
                }),
            }
        }
        used
    }
}
