//! How a game opens and closes walls in play.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::queue::Queue;
use crate::{
    geometry::MazeLayout,
    grid::{Cell, Direction},
};

/// A command that opens or closes one side of a cell at runtime, and rebuilds only the affected
/// pieces.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn smash(mut commands: Commands, maze: Single<Entity, With<Maze>>) {
///     commands.entity(*maze).queue(MazeEdit::Open(Cell::new(2, 3, 0), Direction::East));
/// }
/// ```
///
/// It takes effect in [`MazeSystems::Build`](crate::world::MazeSystems::Build), and triggers
/// [`MazeEdited`](crate::world::MazeEdited) for each side that changed, or
/// [`EditFailed`](crate::world::EditFailed). In a dungeon it fails if it would block a doorway,
/// open a window or the space above a tall room, or make the level unwinnable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::edit"]
pub enum MazeEdit {
    /// Removes a wall, makes a hatch with a ladder, or digs into rock.
    Open(Cell, Direction),
    /// Adds a wall or a floor. It waits until no explorer is in the way.
    Close(Cell, Direction),
    /// Opens this side, and closes another on the loop that this creates, away from explorers.
    /// Connected cells stay connected, and a perfect maze stays perfect.
    Shift(Cell, Direction),
}

impl EntityCommand for MazeEdit {
    type Out = ();

    fn apply(self, maze: EntityWorldMut) {
        Edits::send(maze, self);
    }
}

/// The edits that a maze has yet to make.
pub(crate) type Edits = Queue<MazeEdit>;

/// Whether closing a side would catch a body at `point`, in the maze's own space.
pub(crate) fn is_in_the_way(layout: &MazeLayout, point: Vec3, cell: Cell, side: Direction) -> bool {
    let next = cell.neighbor(side);
    // Half as much again as the body, for the distance that it moves before the collider exists.
    let margin = 1.5 * layout.body_radius;
    if side.is_vertical() {
        let ladder = layout.ladder(cell.min(next));
        let offset = point - ladder.top;
        return offset.x.abs().max(offset.z.abs()) < layout.hatch_size / 2.0 + margin
            && (-layout.floor_height..layout.body_height).contains(&offset.y);
    }
    let offset = point - layout.cell_center(cell).midpoint(layout.cell_center(next));
    let across = offset.dot(side.to_vec3());
    let along = (offset - across * side.to_vec3()).with_y(0.0).length();
    let reach = layout.wall_thickness / 2.0 + margin;
    layout.cell_at(point).floor == cell.floor
        && across.abs() < reach
        && along < layout.cell_size / 2.0 + reach
}
