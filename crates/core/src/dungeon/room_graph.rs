//! The room graph: rooms and corridors, and the doorways between them.

use std::collections::BTreeSet;

use super::{DoorId, DoorKind, Dungeon, RoomId};
use crate::grid::{Bits, Cell, Direction, Maze, MazeSize, Passages};

/// The rooms and corridors of a dungeon, and what connects them. From [`Dungeon::room_graph`].
///
/// A corridor is a connected set of cells outside rooms. It may branch, and span floors. A cell
/// with no open side and no window belongs to no corridor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomGraph {
    size: MazeSize,
    /// Each cell's area, by [`MazeSize::index`].
    areas: Vec<Option<Area>>,
    room_doorways: Vec<Vec<Doorway>>,
    corridor_doorways: Vec<Vec<Doorway>>,
}

/// A node of the [`RoomGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Area {
    /// A room of the dungeon.
    Room(RoomId),
    /// A corridor. They are numbered from 0, in the reading order of their first cells.
    Corridor(u32),
}

/// One side of one cell by which an [`Area`] can be left, or seen out of.
///
/// The area beyond lists the same doorway from its side. A door with the same area on both sides,
/// such as a lock halfway along a corridor, is listed twice in that area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Doorway {
    /// The cell inside the area.
    pub cell: Cell,
    /// The side of that cell that leads out.
    pub side: Direction,
    /// What is in that side.
    pub kind: DoorwayKind,
    /// The door or window, if there is one.
    pub door: Option<DoorId>,
    /// The area beyond, or `None` for a gap in the outer wall.
    pub to: Option<Area>,
}

/// What is in a [`Doorway`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DoorwayKind {
    /// An open side with no door.
    Archway,
    /// A door of any [`DoorKind`] except a window.
    Door,
    /// A barred window: the only kind that can never be passed.
    Window,
    /// A ladder up or down.
    Ladder,
    /// A step onto, along or off a flight of stairs.
    Stairs,
    /// A gap in the outer wall.
    Gap,
}

impl Dungeon {
    /// Builds the room graph of this dungeon in `maze`. It visits every cell, so keep the result.
    ///
    /// If the dungeon does not [fit](Self::check) the maze, rooms that stick out are left empty.
    ///
    /// ```
    /// use bevy_maze_core::dungeon::{Area, DungeonConfig};
    ///
    /// let (maze, dungeon) = DungeonConfig::new(24, 24).with_seed(7).generate()?;
    /// let graph = dungeon.room_graph(&maze);
    /// let start = dungeon.rooms()[0].id;
    /// for doorway in graph.doorways(Area::Room(start)) {
    ///     println!("{} of {} is {:?}", doorway.side, doorway.cell, doorway.to);
    /// }
    /// assert!(!graph.neighbors(start).is_empty());
    /// # Ok::<(), bevy_maze_core::grid::MazeError>(())
    /// ```
    pub fn room_graph(&self, maze: &Maze) -> RoomGraph {
        let size = maze.size();
        let at_door = Bits::from_cells(size, self.doors().iter().flat_map(|door| door.between));
        let on_stairs = Bits::from_cells(size, maze.stairs().iter().flat_map(|it| it.cells()));
        let is_stairs = |cell| on_stairs.get(size.index(cell));
        let mut graph = RoomGraph {
            size,
            areas: vec![None; size.cell_count()],
            room_doorways: vec![Vec::new(); self.rooms().len()],
            corridor_doorways: Vec::new(),
        };
        for (room, id) in self.rooms().iter().zip(0..) {
            if size.contains(room.min) && size.contains(room.max) {
                for cell in room.cells().filter(|&cell| size.contains(cell)) {
                    graph.areas[size.index(cell)] = Some(Area::Room(RoomId(id)));
                }
            }
        }
        for (index, cell) in size.cells().enumerate() {
            let is_used = || at_door.get(index) || !maze.open_sides(cell).is_empty();
            if graph.areas[index].is_none() && !maze.is_solid(cell) && is_used() {
                graph.fill_corridor(maze, cell);
            }
        }
        for (index, cell) in size.cells().enumerate() {
            let Some(area) = graph.areas[index] else {
                continue;
            };
            let may_have_door = at_door.get(index);
            for side in Direction::ALL {
                let door = may_have_door.then(|| self.door_at(cell, side)).flatten();
                let next = cell.neighbor(side);
                let to = graph.area_at(next);
                let kind = match (door.map(|door| door.kind), to) {
                    (Some(DoorKind::Window), Some(_)) => DoorwayKind::Window,
                    _ if !maze.is_open(cell, side) => continue,
                    (_, None) => DoorwayKind::Gap,
                    (Some(_), _) => DoorwayKind::Door,
                    _ if to == Some(area) => continue,
                    _ if is_stairs(cell) || is_stairs(next) => DoorwayKind::Stairs,
                    _ if side.is_vertical() => DoorwayKind::Ladder,
                    _ => DoorwayKind::Archway,
                };
                let doorways = match area {
                    Area::Room(RoomId(id)) => &mut graph.room_doorways[id as usize],
                    Area::Corridor(id) => &mut graph.corridor_doorways[id as usize],
                };
                doorways.push(Doorway {
                    cell,
                    side,
                    kind,
                    door: door.map(|door| door.id),
                    to,
                });
            }
        }
        graph
    }
}

impl RoomGraph {
    /// All rooms in order, then all corridors.
    pub fn areas(&self) -> impl Iterator<Item = Area> + use<> {
        let rooms = (0..self.room_doorways.len() as u32).map(RoomId);
        let corridors = (0..self.corridor_doorways.len() as u32).map(Area::Corridor);
        rooms.map(Area::Room).chain(corridors)
    }

    /// The room or corridor that contains a cell.
    pub fn area_at(&self, cell: Cell) -> Option<Area> {
        let index = self.size.contains(cell).then(|| self.size.index(cell));
        self.areas[index?]
    }

    /// An area's doorways, sorted by cell and side. Empty if the graph has no such area.
    pub fn doorways(&self, area: Area) -> &[Doorway] {
        let doorways = match area {
            Area::Room(RoomId(id)) => self.room_doorways.get(id as usize),
            Area::Corridor(id) => self.corridor_doorways.get(id as usize),
        };
        doorways.map_or(&[], Vec::as_slice)
    }

    /// The other areas that `area` leads to, once for each doorway that is not a window.
    pub fn adjacent(&self, area: Area) -> impl Iterator<Item = Area> {
        (self.doorways(area).iter())
            .filter(move |it| it.kind != DoorwayKind::Window && it.to != Some(area))
            .filter_map(|it| it.to)
    }

    /// The rooms that can be reached from `room` without crossing another room, sorted by id.
    ///
    /// Every door counts as open, in both directions. Windows don't connect rooms.
    pub fn neighbors(&self, room: RoomId) -> Vec<RoomId> {
        let mut areas: BTreeSet<Area> = self.adjacent(Area::Room(room)).collect();
        for corridor in areas.split_off(&Area::Corridor(0)) {
            areas.extend(self.adjacent(corridor));
        }
        let other_room = |area| match area {
            Area::Room(other) if other != room => Some(other),
            _ => None,
        };
        areas.into_iter().filter_map(other_room).collect()
    }

    /// Adds a corridor: a flood fill from `start` through the cells that have no area yet.
    fn fill_corridor(&mut self, maze: &Maze, start: Cell) {
        let corridor = Area::Corridor(self.corridor_doorways.len() as u32);
        self.corridor_doorways.push(Vec::new());
        let mut stack = vec![start];
        while let Some(cell) = stack.pop() {
            if self.size.contains(cell) && self.area_at(cell).is_none() {
                self.areas[self.size.index(cell)] = Some(corridor);
                stack.extend(maze.open_sides(cell).iter().map(|side| cell.neighbor(side)));
            }
        }
    }
}
