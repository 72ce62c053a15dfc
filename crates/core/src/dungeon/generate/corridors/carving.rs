//! Writes rooms, corridors and stairs into solid rock, and adds the doors.

use super::{placement::Placement, pruning::Pruned, tree::NONE};
use crate::{
    dungeon::{DoorKind, Draft, LockId},
    grid::{Cell, MazeError},
};

/// The cell on the inner side of each room's doors, with that room.
pub(super) type DoorCells = Vec<(u32, Cell)>;

pub(super) fn carve<'a>(
    placement: &Placement<'a>,
    pruned: &Pruned,
) -> Result<(Draft<'a>, DoorCells), MazeError> {
    let (tree, zones, cancel) = (pruned.tree, pruned.zones, &placement.config.cancel);
    let (mut draft, mut door_cells) = (Draft::new(placement.config), DoorCells::new());
    for footprint in &placement.footprints {
        cancel.check()?;
        let max = footprint.max();
        let is_inside = |cell: Cell| cell.col <= max.col && cell.row <= max.row;
        draft.dig(footprint.cells(), is_inside);
    }
    for (index, node) in tree.nodes.iter().enumerate() {
        cancel.check()?;
        if !pruned.kept[index] || node.side.is_vertical() {
            continue;
        }
        let (cell, back) = (tree.grid.cell(node.cell), node.side.opposite());
        draft.maze.mark_solid(cell, false);
        draft.maze.set_side(cell, back, true);
        let zone = zones.of[node.parent as usize];
        let lock = (zones.of[index] != zone).then_some(LockId(zone));
        if lock.is_some() || tree.has_door(node) {
            let rooms = [tree.nodes[node.parent as usize].room, node.room];
            let cells = [cell.neighbor(back), cell];
            draft.parts.add_door(cells, DoorKind::Plain, lock);
            door_cells.extend(rooms.into_iter().zip(cells).filter(|it| it.0 != NONE));
        }
    }
    for &(room, doorway) in &pruned.loops {
        let cell = tree.grid.cell(doorway.cell);
        draft.maze.set_side(cell, doorway.side, true);
        let cells = [cell, cell.neighbor(doorway.side)];
        draft.parts.add_door(cells, DoorKind::Plain, None);
        door_cells.push((room, cell));
    }
    draft.add_stairs(placement.stairs.clone())?;
    Ok((draft, door_cells))
}
