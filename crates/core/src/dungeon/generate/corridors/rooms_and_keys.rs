//! Ranks the rooms by depth, gives them their kinds, and hides the keys.

use super::{
    carving::Carved,
    failure::Failure,
    footprint::Footprint,
    tree::{NONE, Tree},
    zones::Zones,
};
use crate::{
    dungeon::{
        Dungeon, GOAL, Key, KeyId, LockId, ResolvedConfig, START,
        generate::{candidate::Candidate, naming, occupied::Occupied},
    },
    generate::random::Stream,
    grid::{Cancel, Cell, MazeError},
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
    config: &ResolvedConfig,
    footprints: &[Footprint],
    tree: &Tree,
    zones: &Zones,
    mut carved: Carved,
    seed: u64,
) -> Result<Candidate, Failure> {
    let doorways = carved.door_cells.iter().map(|&(_, cell)| cell);
    let mut occupied = Occupied::new(config.size, doorways);
    for footprint in footprints {
        naming::spots(config, footprint, None).for_each(|spot| occupied.take(spot.cell));
    }
    let [entrance, exit] = [START, GOAL].map(|end| {
        let Footprint { cols, rows, .. } = footprints[end];
        occupied.take_first(cells_from(
            footprints[end],
            (rows / 2 * cols + cols / 2) as usize,
        ))
    });
    carved.maze.set_entrance(entrance)?;
    carved.maze.set_exits([exit])?;

    let positions = measure(tree, zones, &carved, exit, &config.cancel)?;
    let mut order: Vec<usize> = (0..footprints.len()).collect();
    order.sort_unstable_by_key(|&room| {
        let RoomPosition { zone, steps, .. } = positions[room];
        (room == GOAL, zone, steps, room)
    });
    let ranks = order.iter().map(|&room| footprints[room].kind).collect();
    let kinds = naming::name_rooms(config, ranks, seed)?;
    let (mut rooms, mut marked) = (Vec::with_capacity(footprints.len()), Vec::new());
    for (rank, &room) in order.iter().enumerate() {
        rooms.push(naming::room(config, &kinds, rank, &footprints[room]));
        marked.extend(naming::spots(
            config,
            &footprints[room],
            Some(rooms[rank].id),
        ));
    }

    config.cancel.check()?;
    let mut random = Stream::new(seed, "keys");
    let (mut keys, mut flaws) = (Vec::new(), 0);
    let by_zone = order.chunk_by(|&a, &b| positions[a].zone == positions[b].zone);
    let hiding_places =
        by_zone.filter_map(|zone| zone.iter().max_by_key(|&&room| positions[room].detour));
    for (&room, lock) in hiding_places.zip(0..zones.locks as u32) {
        let nth = random.below(footprints[room].area() as usize);
        let cell = occupied.take_first(cells_from(footprints[room], nth));
        keys.push(Key {
            id: KeyId(lock),
            cell,
            lock: LockId(lock),
        });
        flaws += usize::from(positions[room].detour == 0);
    }
    let dungeon = Dungeon::from_parts(rooms, carved.doors, keys, Vec::new(), marked);
    Ok(Candidate {
        maze: carved.maze,
        dungeon,
        flaws,
    })
}

/// A room's cells from its `nth` on, and then the first ones.
fn cells_from(footprint: Footprint, nth: usize) -> impl Iterator<Item = Cell> {
    let cells = (nth as i32..footprint.area()).chain(0..nth as i32);
    cells.map(move |nth| footprint.cell(nth % footprint.cols, nth / footprint.cols))
}

fn measure(
    tree: &Tree,
    zones: &Zones,
    carved: &Carved,
    exit: Cell,
    cancel: &Cancel,
) -> Result<Vec<RoomPosition>, MazeError> {
    let from_start = carved.maze.distances_to(carved.maze.entrance(), cancel)?;
    let from_exit = carved.maze.distances_to(exit, cancel)?;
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
    for &(room, cell) in &carved.door_cells {
        if let Some((there, on)) = from_start.distance(cell).zip(from_exit.distance(cell)) {
            let position = &mut positions[room as usize];
            position.steps = position.steps.min(there);
            position.detour = position.detour.min(there + on - direct);
        }
    }
    positions[START].steps = 0;
    Ok(positions)
}
