//! Ranks the rooms by depth, gives them their kinds, and hides the keys.

use super::{carving::DoorCells, placement::Placement, pruning::Pruned, tree::NONE};
use crate::{
    dungeon::{Draft, Failure, Footprint, GOAL, LockId, START, generate::naming},
    generate::random::Stream,
    grid::{Bits, Cancel, Cell, Maze, MazeError},
};

/// Where a room lies on the way through the level.
#[derive(Clone, Copy)]
struct RoomPosition {
    zone: u32,
    /// From the entrance to its nearest cell.
    steps: u32,
    /// How much longer the way from entrance to exit gets by a visit.
    detour: u32,
}

pub(super) fn assign(
    draft: &mut Draft,
    placement: &Placement,
    pruned: &Pruned,
    door_cells: &DoorCells,
    seed: u64,
) -> Result<(), Failure> {
    let (config, footprints) = (placement.config, &placement.footprints);
    draft.doorways = Bits::from_cells(config.size, door_cells.iter().map(|&(_, cell)| cell));
    for (cell, _) in footprints.iter().flat_map(|it| it.spots(config)) {
        draft.occupy(cell);
    }
    let [entrance, exit] = [START, GOAL].map(|end| {
        let Footprint { cols, rows, .. } = footprints[end];
        draft.occupy_first(cells_from(footprints[end], rows / 2 * cols + cols / 2))
    });
    draft.maze.set_entrance(entrance)?;
    draft.maze.set_exits([exit])?;

    let positions = measure(pruned, &draft.maze, door_cells, &config.cancel)?;
    let mut order: Vec<usize> = (0..footprints.len()).collect();
    order.sort_unstable_by_key(|&room| {
        let RoomPosition { zone, steps, .. } = positions[room];
        (room == GOAL, zone, steps, room)
    });
    let ranks = order.iter().map(|&room| footprints[room].kind).collect();
    let kinds = naming::name_rooms(config, ranks, seed)?;
    for &room in &order {
        let room = draft.next_room(
            draft.config,
            footprints[room],
            kinds[draft.parts.rooms.len()],
        );
        draft.parts.rooms.push(room);
    }

    config.cancel.check()?;
    let mut random = Stream::new(seed, "keys");
    let by_zone = order.chunk_by(|&a, &b| positions[a].zone == positions[b].zone);
    let hiding_places =
        by_zone.filter_map(|zone| zone.iter().max_by_key(|&&room| positions[room].detour));
    for (&room, lock) in hiding_places.zip(0..pruned.zones.locks as u32) {
        let nth = random.between(0, footprints[room].area() - 1);
        let cell = draft.occupy_first(cells_from(footprints[room], nth));
        draft.add_key(cell, LockId(lock));
        draft.flaws += usize::from(positions[room].detour == 0);
    }
    Ok(())
}

/// A room's cells from its `nth` on, and then the first ones.
fn cells_from(footprint: Footprint, nth: i32) -> impl Iterator<Item = Cell> {
    let cells = (nth..footprint.area()).chain(0..nth);
    cells.map(move |nth| footprint.cell(nth % footprint.cols, nth / footprint.cols))
}

fn measure(
    pruned: &Pruned,
    maze: &Maze,
    door_cells: &DoorCells,
    cancel: &Cancel,
) -> Result<Vec<RoomPosition>, MazeError> {
    let (tree, zones, exit) = (pruned.tree, pruned.zones, maze.exits()[0]);
    let from_start = maze.distances_to(maze.entrance(), cancel)?;
    let from_exit = maze.distances_to(exit, cancel)?;
    let direct = from_start.distance(exit).unwrap_or(0);
    let far = RoomPosition {
        zone: 0,
        steps: u32::MAX,
        detour: u32::MAX,
    };
    let mut positions = vec![far; zones.rooms_beyond[0] as usize];
    for (node, &zone) in tree.nodes.iter().zip(&zones.of) {
        if node.room != NONE {
            positions[node.room as usize].zone = zone;
        }
    }
    for &(room, cell) in door_cells {
        if let Some((there, on)) = from_start.distance(cell).zip(from_exit.distance(cell)) {
            let position = &mut positions[room as usize];
            position.steps = position.steps.min(there);
            position.detour = position.detour.min(there + on - direct);
        }
    }
    positions[START].steps = 0;
    Ok(positions)
}
