//! The proof that a dungeon can be won, and what blocks the way if it cannot.

use std::collections::{BTreeSet, VecDeque};

use bevy_math::{Vec3, Vec3Swizzles};

use crate::{
    dungeon::{Door, DoorId, DoorKind, Dungeon, Fact, Interior, ObstacleBox, Obstacles},
    grid::{Cell, Direction, Maze, MazeError, Passages},
    solve::{DistanceField, Reach, Search},
};

impl Dungeon {
    /// Checks that the dungeon [fits](Self::check) `maze` and is solvable: a player who starts at
    /// the entrance with no keys can reach an exit without finding a secret door, and has room to
    /// pass the props.
    ///
    /// Otherwise the error is of the kind [`Unwinnable`](crate::grid::MazeErrorKind::Unwinnable),
    /// and names the door that never opens and where its key or lever lies, or the prop in the way.
    pub fn check_winnable(&self, maze: &Maze) -> Result<(), MazeError> {
        self.prove_winnable(maze).map(drop)
    }

    /// Returns the obstacles, which keep the floor maps that the proof has made.
    fn prove_winnable(&self, maze: &Maze) -> Result<Obstacles, MazeError> {
        self.check(maze)?;
        let obstacles = Obstacles::new(maze, Some(self), &self.furniture().layout);
        let exits = [(maze.exits().into(), "every exit")];
        match self.fault(maze, &obstacles, |_| false, exits) {
            Some((_, reason)) => Err(MazeError::Unwinnable { reason }),
            None => Ok(obstacles),
        }
    }

    /// Checks that the dungeon [can be won](Self::check_winnable), and that a player who finds
    /// every secret door can reach every room.
    ///
    /// A room that stays out of reach gives an error of the kind
    /// [`Unreachable`](crate::grid::MazeErrorKind::Unreachable), which names the door as well.
    ///
    /// ```
    /// use bevy_maze_core::dungeon::DungeonConfig;
    ///
    /// let (maze, dungeon) = DungeonConfig::new(24, 24).generate()?;
    /// dungeon.check_complete(&maze)?;
    /// # Ok::<(), bevy_maze_core::grid::MazeError>(())
    /// ```
    pub fn check_complete(&self, maze: &Maze) -> Result<(), MazeError> {
        let obstacles = self.prove_winnable(maze)?;
        let is_secret = |id: DoorId| self.doors()[id.0 as usize].kind == DoorKind::Secret;
        let is_true = |fact: Fact| matches!(fact, Fact::Found(id) if is_secret(id));
        let rooms = self
            .rooms()
            .iter()
            .map(|room| (room.cells().collect(), "the room"));
        let Some((index, reason)) = self.fault(maze, &obstacles, is_true, rooms) else {
            return Ok(());
        };
        let (room, cell) = (&self.rooms()[index], self.rooms()[index].cells().next());
        let place = format!(
            "room {} ({}) at {}",
            room.id.0,
            room.kind,
            cell.unwrap_or(room.min)
        );
        Err(MazeError::Unreachable { place, reason })
    }

    /// The first of some named goals of which no cell can be reached, and the reason.
    fn fault(
        &self,
        maze: &Maze,
        obstacles: &Obstacles,
        is_true: impl Fn(Fact) -> bool,
        goals: impl IntoIterator<Item = (Vec<Cell>, &'static str)>,
    ) -> Option<(usize, String)> {
        let layout = &self.furniture().layout;
        let interior = Interior::new(maze, Some(self), layout, obstacles);
        let unknown = if self.has_heightfield() {
            "the terrain or a prop"
        } else {
            "a prop"
        };
        let (start, walled) = (layout.cell_center(maze.entrance()), interior.as_walls(maze));
        let name_nearest = |cells: &[Cell], point: Vec3| {
            let near = cells.iter().flat_map(|&cell| interior.near(cell));
            let distance = |it: &ObstacleBox| {
                let rect = it.footprint();
                point.xz().distance(point.xz().clamp(rect.min, rect.max))
            };
            let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let prop = nearest.and_then(|it| self.props().get(it.prop?.0 as usize));
            prop.map_or(unknown.into(), |it| {
                let or = if self.has_heightfield() {
                    "the terrain, or "
                } else {
                    ""
                };
                format!("{or}prop {} ({}) at {}", it.id.0, it.kind, it.at)
            })
        };
        let map = interior.map(maze.entrance());
        if let Some(map) = map.filter(|it| {
            !it.outline.exits.is_empty() && !it.is_reachable(start) || !it.is_standable(start)
        }) {
            let prop = name_nearest(&[maze.entrance()], start);
            let verb = if map.is_standable(start) {
                "shuts in"
            } else {
                "stands on"
            };
            return Some((0, format!("{prop} {verb} the entrance")));
        }
        let reach = self.reach(
            &walled,
            interior.start_cell(maze.entrance(), start),
            &is_true,
        );
        let is_reached = |reach: &Reach, cells: &[Cell]| cells.iter().any(|&it| reach.contains(it));
        let mut missed = goals
            .into_iter()
            .enumerate()
            .filter(|(_, it)| !is_reached(&reach, &it.0));
        let (index, (cells, name)) = missed.next()?;
        let unfurnished = self.reach(maze, maze.entrance(), &is_true);
        if !is_reached(&unfurnished, &cells) {
            return Some((
                index,
                self.explain_blocked(maze, &unfurnished, &cells, name),
            ));
        }
        // Props also close off corners that nobody needs, so the search starts from what is needed.
        let keys = self.keys().iter().map(|it| it.cell);
        let needed = cells.into_iter().chain(keys);
        let needed = needed.chain(self.levers().iter().map(|it| it.cell));
        let is_lost = |cell| unfurnished.contains(cell) && !reach.contains(cell);
        let is_closed = |cell, side| reach.contains(cell) && !walled.is_open(cell, side);
        let Some((cell, side)) = way_in(maze, needed, is_lost, is_closed) else {
            return Some((index, format!("{unknown} blocks the way to {name}")));
        };
        let middle = layout
            .cell_center(cell)
            .midpoint(layout.cell_center(cell.neighbor(side)));
        let prop = name_nearest(&[cell, cell.neighbor(side)], middle);
        Some((
            index,
            format!("{prop} blocks the {side} side of {cell}, on the way to {name}"),
        ))
    }

    /// Explains why none of `goals` is in `reach`. The message calls them `name`.
    fn explain_blocked(&self, maze: &Maze, reach: &Reach, goals: &[Cell], name: &str) -> String {
        // The likeliest mistake is a lock or a lever that never opens, and then a secret on the
        // main way. A shortcut is meant to be barred from this side.
        let is_at_edge =
            |door: &Door| reach.contains(door.between[0]) != reach.contains(door.between[1]);
        let avoidable = [DoorKind::Secret, DoorKind::Shortcut];
        let fields = [0, 1, 2].map(|first| {
            let is_avoided =
                |door: &Door| avoidable[first..].contains(&door.kind) && is_at_edge(door);
            Search::new(maze)
                .with_rule(|cell, side| !self.door_at(cell, side).is_some_and(is_avoided))
                .distance_field(&[maze.entrance()])
        });
        let blocking_door = |cells: &[Cell]| {
            let in_field = |field| self.blocking_door(field, reach, cells);
            fields.iter().find_map(in_field)
        };
        let Some(door) = blocking_door(goals) else {
            let entrance = maze.entrance();
            return format!("walls cut off {name} from the entrance at {entrance}");
        };
        let (id, [from, to]) = (door.id.0, door.between);
        let opener = |what: &str| {
            let is_found = |fact| {
                self.openers()
                    .any(|it| it.1 == fact && reach.contains(it.0))
            };
            let missing = door.needs(from).find(|&it| !is_found(it));
            let opens_it = |&(_, fact): &(Cell, Fact)| Some(fact) == missing;
            let Some((cell, _)) = self.openers().find(opens_it) else {
                return format!("it has no {what}");
            };
            let place = match blocking_door(&[cell]) {
                None => "cut off by walls".into(),
                Some(other) if other == door => "behind that door".into(),
                Some(other) => format!("behind door {}, which never opens either", other.id.0),
            };
            format!("its {what} lies at {cell}, {place}")
        };
        let why = match door.kind {
            DoorKind::Plain | DoorKind::Window => opener("key"),
            DoorKind::Lever => opener("lever"),
            DoorKind::Shortcut => format!("it is a shortcut, which opens only from {from}"),
            DoorKind::Secret => "it is secret, and winning must not need a secret".into(),
        };
        format!("door {id}, between {from} and {to}, never opens: {why}")
    }

    /// The door where the shortest way to one of `goals` leaves `reach` for the last time.
    fn blocking_door(&self, field: &DistanceField, reach: &Reach, goals: &[Cell]) -> Option<&Door> {
        goals.iter().find_map(|&(mut cell)| {
            let mut next = field.next_step(cell)?;
            while !reach.contains(next) {
                (cell, next) = (next, field.next_step(next)?);
            }
            self.door_at(cell, cell.side_towards(next)?)
        })
    }
}

/// The nearest closed side that leads into the lost cells around the first of `needed` that has one.
fn way_in(
    maze: &Maze,
    needed: impl Iterator<Item = Cell>,
    is_lost: impl Fn(Cell) -> bool,
    is_closed: impl Fn(Cell, Direction) -> bool,
) -> Option<(Cell, Direction)> {
    let mut seen = BTreeSet::new();
    for first in needed {
        let mut queue = VecDeque::from([first]);
        while let Some(cell) = queue.pop_front() {
            if !is_lost(cell) || !seen.insert(cell) {
                continue;
            }
            for side in maze.open_sides(cell).iter() {
                if is_closed(cell.neighbor(side), side.opposite()) {
                    return Some((cell.neighbor(side), side.opposite()));
                }
                queue.push_back(cell.neighbor(side));
            }
        }
    }
    None
}
