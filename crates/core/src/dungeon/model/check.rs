//! Whether a dungeon's rooms fit their models.

use super::{geometry::ModelGeometry, in_model};
use crate::{
    dungeon::{Dungeon, Room},
    grid::{Direction, Maze, MazeError},
    layout::MazeLayout,
};

impl ModelGeometry {
    /// Checks that it reaches into neither the storey above nor the one below.
    pub(super) fn check_storey(&self, layout: &MazeLayout) -> Result<(), MazeError> {
        let extent = self.extent()?;
        let (height, depth) = (extent.max.y - extent.floor, extent.floor - extent.min.y);
        let fault = if height > layout.headroom() + 0.001 {
            let least = height + layout.slab_thickness + 0.005;
            format!(
                "it is {height:.2} m high, and would reach into the floor above: set `floor_height` to at least {least:.2}"
            )
        } else if depth > layout.slab_thickness {
            format!(
                "it reaches {depth:.2} m under its floor, into the floor below: raise `slab_thickness`, or use a level of one floor"
            )
        } else {
            return Ok(());
        };
        Err(MazeError::file(fault))
    }
}

impl Dungeon {
    /// The rooms fit the maze.
    pub(in crate::dungeon) fn check_models(
        &self,
        maze: &Maze,
        layout: &MazeLayout,
    ) -> Result<(), MazeError> {
        for model in &self.furniture().models {
            let check = || {
                model.geometry.proved_plan(layout)?;
                if maze.size().floors > 1 {
                    model.geometry.check_storey(layout)?;
                }
                let is_own = |it| {
                    self.used_model(it)
                        .is_some_and(|it| std::ptr::eq(it, model))
                };
                model.rooms.iter().try_for_each(|&id| {
                    match self.rooms().get(id.0 as usize).filter(|_| is_own(id)) {
                        Some(room) => self.check_modelled_room(maze, layout, room),
                        None => Err(MazeError::setting(
                            "its room",
                            id.0,
                            "the index of a room that has no other model, and in order",
                        )),
                    }
                })
            };
            check().map_err(in_model(&model.file))?;
        }
        Ok(())
    }

    fn check_modelled_room(
        &self,
        maze: &Maze,
        layout: &MazeLayout,
        room: &Room,
    ) -> Result<(), MazeError> {
        let refuse = |found: String, allowed: &str| {
            Err(MazeError::setting(
                format!("room {}", room.id.0),
                found,
                allowed,
            ))
        };
        let Some(model) = self.placed_model(room, layout) else {
            return refuse(
                format!("from {} to {}", room.min, room.max),
                "as large as its model",
            );
        };
        let is_doorway = |cell, side| {
            (model.plan.doorways.iter())
                .any(|it| model.cell(it.cell) == cell && model.side(it.side) == side)
        };
        for (cell, side) in itertools::iproduct!(room.cells(), Direction::ALL) {
            if maze.is_open(cell, side)
                && !room.contains(cell.neighbor(side))
                && !is_doorway(cell, side)
            {
                return refuse(
                    format!("open on the {side} side of {cell}"),
                    "open only at its model's doorways",
                );
            }
        }
        let mut ends = maze.exits().iter().copied().chain([maze.entrance()]);
        match ends
            .find(|&it| room.contains(it) && !model.own_cell(it).is_some_and(|it| it.is_clear))
        {
            Some(cell) => refuse(
                format!("blocked at {cell}"),
                "clear at the entrance and the exits",
            ),
            None => Ok(()),
        }
    }
}
