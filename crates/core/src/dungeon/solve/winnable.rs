//! The proof that a dungeon can be won, and what blocks the way if it cannot.

use crate::{
    dungeon::{Door, DoorId, DoorKind, Dungeon, Fact, Room},
    grid::{Cell, Maze, MazeError},
    solve::{DistanceField, Reach, Search},
};

impl Dungeon {
    /// Checks that the dungeon [fits](Self::check) `maze` and is solvable: a player who starts at
    /// the entrance with no keys can reach an exit without finding a secret door.
    ///
    /// Otherwise the error is of the kind [`Unwinnable`](crate::grid::MazeErrorKind::Unwinnable),
    /// and names the door that never opens and where its key or lever lies.
    pub fn check_winnable(&self, maze: &Maze) -> Result<(), MazeError> {
        self.check(maze)?;
        let reach = self.reach(maze, maze.entrance(), |_| false);
        if maze.exits().iter().any(|&exit| reach.contains(exit)) {
            return Ok(());
        }
        let reason = self.explain_blocked(maze, &reach, maze.exits(), "every exit");
        Err(MazeError::Unwinnable { reason })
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
        self.check_winnable(maze)?;
        let is_secret = |id: DoorId| self.doors()[id.0 as usize].kind == DoorKind::Secret;
        let is_true = |fact: Fact| matches!(fact, Fact::Found(id) if is_secret(id));
        let reach = self.reach(maze, maze.entrance(), is_true);
        let is_missed = |room: &&Room| !room.cells().any(|cell| reach.contains(cell));
        let Some(room) = self.rooms().iter().find(is_missed) else {
            return Ok(());
        };
        let cells: Vec<Cell> = room.cells().collect();
        Err(MazeError::Unreachable {
            place: format!("room {} ({}) at {}", room.id.0, room.kind, cells[0]),
            reason: self.explain_blocked(maze, &reach, &cells, "the room"),
        })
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
            let opens_it = |&(_, fact): &(Cell, Fact)| Some(fact) == door.need(from);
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
