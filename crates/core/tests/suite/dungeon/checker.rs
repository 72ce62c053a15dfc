//! Plays a dungeon by flood fill. It reads only open sides and the lists of rooms, doors and keys,
//! and uses none of the crate's searches or look-ups.

use std::collections::VecDeque;

use bevy_maze_core::{
    dungeon::{DoorKind, Dungeon, Room},
    grid::{Cell, Direction, Maze, Passages},
};

macro_rules! require {
    ($holds:expr, $($fault:tt)*) => {
        if !$holds {
            return Err(format!($($fault)*));
        }};
}
pub(super) use require;

/// One step from a cell.
#[derive(Clone, Copy)]
pub struct Way {
    pub to: usize,
    pub door: Option<usize>,
}

/// A maze as a graph of numbered cells.
pub struct Graph<'a> {
    maze: &'a Maze,
    ways: Vec<Way>,
    first_way: Vec<usize>,
}

impl<'a> Graph<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let mut graph = Self {
            maze,
            ways: Vec::new(),
            first_way: vec![0],
        };
        for cell in maze.size().cells() {
            for side in Direction::ALL {
                if maze.is_open(cell, side) && maze.size().contains(cell.neighbor(side)) {
                    graph.ways.push(Way {
                        to: graph.number(cell.neighbor(side)),
                        door: None,
                    });
                }
            }
            graph.first_way.push(graph.ways.len());
        }
        graph
    }

    pub fn number(&self, cell: Cell) -> usize {
        let size = self.maze.size();
        assert!(size.contains(cell), "{cell} is outside");
        ((cell.floor * size.rows as i32 + cell.row) * size.cols as i32 + cell.col) as usize
    }

    pub fn ways(&self, from: usize) -> &[Way] {
        &self.ways[self.first_way[from]..self.first_way[from + 1]]
    }

    /// The steps from `from` to each cell, with every door open.
    pub fn steps(&self, from: Cell) -> Vec<Option<u32>> {
        self.flood(from, |_| true)
    }

    pub fn flood(&self, from: Cell, opens: impl Fn(usize) -> bool) -> Vec<Option<u32>> {
        let mut steps = vec![None; self.first_way.len() - 1];
        steps[self.number(from)] = Some(0);
        let mut queue = VecDeque::from([(self.number(from), 0)]);
        while let Some((at, so_far)) = queue.pop_front() {
            for way in self.ways(at) {
                if steps[way.to].is_none() && way.door.is_none_or(&opens) {
                    steps[way.to] = Some(so_far + 1);
                    queue.push_back((way.to, so_far + 1));
                }
            }
        }
        steps
    }
}

fn cells_of(room: &Room) -> impl Iterator<Item = Cell> {
    (room.min.row..=room.max.row).flat_map(move |row| {
        (room.min.col..=room.max.col).map(move |col| Cell::new(col, row, room.min.floor))
    })
}

/// The first thing that is wrong with a generated dungeon.
pub fn judge(maze: &Maze, dungeon: &Dungeon) -> Result<(), String> {
    let graph = with_doors(maze, dungeon)?;
    let flights = maze.stairs().len();
    require!(
        flights + 1 == maze.size().floors as usize,
        "{flights} flights"
    );
    rooms(&graph, dungeon)?;
    let steps = graph.steps(maze.entrance());
    for (cell, steps) in maze.size().cells().zip(&steps) {
        require!(
            steps.is_some() != maze.is_solid(cell),
            "{cell} is neither rock nor in reach"
        );
    }
    let locks_before = play(&graph, dungeon)?;
    depths(&graph, dungeon, &steps, &locks_before)
}

/// The graph with its doors, if they and the stairs are sound.
pub fn with_doors<'a>(maze: &'a Maze, dungeon: &Dungeon) -> Result<Graph<'a>, String> {
    let mut graph = Graph::new(maze);
    let on_stairs = stairs(&graph)?;
    let keys = dungeon.keys().iter().map(|key| key.cell);
    let spots = dungeon.spots().iter().map(|spot| spot.cell);
    let doors = dungeon.doors().iter().flat_map(|door| door.between);
    for cell in keys
        .chain(spots)
        .chain(doors)
        .chain(dungeon.levers().iter().map(|lever| lever.cell))
        .chain(dungeon.rooms().iter().flat_map(Room::cells))
    {
        require!(
            !on_stairs[graph.number(cell)],
            "something is on the stairs at {cell}"
        );
    }
    for (index, door) in dungeon.doors().iter().enumerate() {
        let [a, b] = door.between;
        require!(door.id.0 as usize == index, "door {index} has another id");
        require!(
            a.neighbor(door.facing()) == b,
            "door {index} faces the wrong way"
        );
        if door.kind == DoorKind::Window {
            let is_barred =
                !maze.is_open(a, door.facing()) && !maze.is_solid(a) && !maze.is_solid(b);
            require!(
                is_barred,
                "window {index} is not in a wall between two cells"
            );
            continue;
        }
        for (from, to) in [(a, b), (b, a)] {
            let (from, to) = (graph.number(from), graph.number(to));
            let ways = &mut graph.ways[graph.first_way[from]..graph.first_way[from + 1]];
            let way = ways.iter_mut().find(|way| way.to == to);
            let way = way.ok_or(format!("door {index} is in a wall"))?;
            require!(
                way.door.replace(index).is_none(),
                "door {index} is in another"
            );
        }
    }
    Ok(graph)
}

/// Which cells are filled by a flight or lie above one.
fn stairs(graph: &Graph) -> Result<Vec<bool>, String> {
    let maze = graph.maze;
    require!(maze.gaps().next().is_none(), "the outer wall has a gap");
    let ways_up = maze
        .size()
        .cells()
        .filter(|&cell| maze.is_open(cell, Direction::Up))
        .count();
    let flights = maze.stairs().len();
    require!(
        ways_up == flights,
        "{ways_up} ways up, but {flights} flights"
    );
    let mut on_stairs = vec![false; maze.size().cell_count()];
    for flight in maze.stairs() {
        let mut low = flight.foot;
        for step in 1..=flight.length {
            let high = low.neighbor(Direction::Up);
            let (back, on) = (flight.facing.opposite(), flight.facing);
            let last = step == flight.length;
            for side in Direction::ALL {
                let below = side == back || side == if last { Direction::Up } else { on };
                let above =
                    side == on || side == back && step > 1 || side == Direction::Down && last;
                require!(
                    maze.is_open(low, side) == below,
                    "the {side} side of the step at {low}"
                );
                require!(
                    maze.is_open(high, side) == above,
                    "the {side} side of headroom at {high}"
                );
            }
            on_stairs[graph.number(low)] = true;
            on_stairs[graph.number(high)] = true;
            low = low.neighbor(on);
        }
    }
    Ok(on_stairs)
}

fn rooms(graph: &Graph, dungeon: &Dungeon) -> Result<(), String> {
    let (maze, rooms) = (graph.maze, dungeon.rooms());
    let mut owner = vec![None; maze.size().cell_count()];
    for (index, room) in rooms.iter().enumerate() {
        require!(room.id.0 as usize == index, "room {index} has another id");
        require!(
            room.min.floor == room.max.floor,
            "room {index} spans floors"
        );
        for cell in cells_of(room) {
            require!(
                owner[graph.number(cell)].replace(index).is_none(),
                "rooms overlap at {cell}"
            );
        }
    }
    for (index, room) in rooms.iter().enumerate() {
        for cell in cells_of(room) {
            let open = |side| maze.is_open(cell, side);
            require!(
                cell.col == room.max.col || open(Direction::East),
                "a wall inside at {cell}"
            );
            require!(
                cell.row == room.max.row || open(Direction::South),
                "a wall inside at {cell}"
            );
            for way in graph.ways(graph.number(cell)) {
                let leaves = owner[way.to] != Some(index);
                require!(
                    leaves == way.door.is_some(),
                    "a doorless way out of {cell}, or a door in"
                );
            }
        }
    }
    require!(maze.exits().len() == 1, "{} exits", maze.exits().len());
    for (kind, cell, index) in [
        ("start", maze.entrance(), 0),
        ("goal", maze.exits()[0], rooms.len() - 1),
    ] {
        let count = rooms.iter().filter(|room| room.kind == kind).count();
        require!(
            count == 1 && rooms[index].kind == kind,
            "room {index} is not the one {kind}"
        );
        require!(
            owner[graph.number(cell)] == Some(index),
            "{cell} is not in the {kind}"
        );
    }
    Ok(())
}

/// Opens one lock after another. Gives how many were open when each room came into reach.
///
/// Keys are kept and doors open both ways, so no order of play can lose what is in reach here.
fn play(graph: &Graph, dungeon: &Dungeon) -> Result<Vec<usize>, String> {
    let (doors, keys) = (dungeon.doors(), dungeon.keys());
    let (start, exit) = (graph.maze.entrance(), graph.number(graph.maze.exits()[0]));
    let lock_of = |door: usize| doors[door].lock.map(|lock| lock.0 as usize);
    let locked = (0..doors.len()).filter_map(lock_of).count();
    require!(
        locked == keys.len(),
        "{locked} locks, but {} keys",
        keys.len()
    );
    let mut locks_before = vec![locked; dungeon.rooms().len()];
    for (lock, key) in keys.iter().enumerate() {
        require!(
            key.id.0 as usize == lock && key.lock.0 as usize == lock,
            "key {lock} is out of order"
        );
        let door = (0..doors.len()).find(|&door| lock_of(door) == Some(lock));
        let door = &doors[door.ok_or(format!("key {lock} has no door"))?];
        let so_far = graph.flood(start, |door| lock_of(door).is_none_or(|other| other < lock));
        require!(
            so_far[graph.number(key.cell)].is_some(),
            "key {lock} is behind its lock"
        );
        require!(
            so_far[graph.number(door.between[0])].is_some(),
            "lock {lock} is not met next"
        );
        let all_others = graph.flood(start, |door| lock_of(door) != Some(lock));
        require!(all_others[exit].is_none(), "lock {lock} can be skipped");
        require!(
            all_others == so_far,
            "a later lock is met before lock {lock}"
        );
        for (room, before) in dungeon.rooms().iter().zip(&mut locks_before) {
            if so_far[graph.number(room.min)].is_some() {
                *before = lock.min(*before);
            }
        }
    }
    Ok(locks_before)
}

fn depths(
    graph: &Graph,
    dungeon: &Dungeon,
    steps: &[Option<u32>],
    locks_before: &[usize],
) -> Result<(), String> {
    let last = dungeon.rooms().len() - 1;
    let mut before = (0, None);
    for (rank, room) in dungeon.rooms().iter().enumerate() {
        require!(
            room.depth == rank as f32 / last as f32,
            "room {rank} has depth {}",
            room.depth
        );
        let nearest = cells_of(room)
            .filter_map(|cell| steps[graph.number(cell)])
            .min();
        let here = (locks_before[rank], nearest);
        require!(
            before <= here || rank == last,
            "room {rank} comes before the one ranked above it"
        );
        before = here;
    }
    Ok(())
}
