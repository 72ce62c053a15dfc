//! What an edit may not do to a dungeon: wall up a doorway, break into a window or over a tall
//! room, or leave no way to win.

use bevy::prelude::Vec3;

use crate::{
    dungeon::{Door, Dungeon, Fact, Interior},
    grid::{Cell, Direction, Maze, MazeError},
    solve::Search,
    world::{level::installed::InstalledLevel, state::dungeon::Keyring},
};

/// How many cells around a side are searched for a way round it, before the whole dungeon is.
const NEARBY: u32 = 16;

/// An explorer, as an edit sees it.
#[derive(Clone, Copy)]
pub(super) struct ExplorerBody {
    /// In the maze's own space.
    pub(super) point: Vec3,
    pub(super) keyring: Option<Keyring>,
}

#[derive(Clone, Copy)]
pub(super) struct DungeonRules<'a> {
    level: &'a InstalledLevel,
    maze: &'a Maze,
    dungeon: &'a Dungeon,
    bodies: &'a [ExplorerBody],
}

impl<'a> DungeonRules<'a> {
    /// `None` for a level that is no dungeon.
    pub(super) fn of(level: &'a InstalledLevel, bodies: &'a [ExplorerBody]) -> Option<Self> {
        let (maze, dungeon) = (level.grid.maze()?, level.dungeon.as_ref()?);
        Some(Self {
            level,
            maze,
            dungeon,
            bodies,
        })
    }

    pub(super) fn is_doorway(&self, cell: Cell, side: Direction) -> bool {
        self.dungeon.door_at(cell, side).is_some()
    }

    /// Checks that a closed side may open, with the dungeon still fitting its maze.
    pub(super) fn check_opening(&self, cell: Cell, side: Direction) -> Result<(), MazeError> {
        let is_hollow = |cell| self.dungeon.room_under(cell).is_some();
        let allowed = if self.is_doorway(cell, side) {
            "clear of windows"
        } else if is_hollow(cell) || is_hollow(cell.neighbor(side)) {
            "clear of the space over a tall room"
        } else {
            return Ok(());
        };
        Err(side_error("open", cell, side, allowed))
    }

    /// Checks that a side may close, once `opened` is open. Whoever could win must still be able
    /// to: a newcomer at the entrance, and each explorer with a keyring from where it stands.
    pub(super) fn check_closing(
        &self,
        opened: Option<(Cell, Direction)>,
        (cell, side): (Cell, Direction),
    ) -> Result<(), MazeError> {
        let refuse = |allowed| Err(side_error("close", cell, side, allowed));
        if self.is_doorway(cell, side) {
            return refuse("clear of doors: shut a door with `DungeonAction::CloseDoor`");
        }
        let mut edited = self.maze.clone();
        opened.map_or(Ok(()), |(cell, side)| edited.open(cell, side))?;
        edited.close(cell, side)?;
        let is_free = |door: &Door| door.opens_both_ways(|_| false);
        let interior = self.level.interior();
        let way_round = Search::new(&edited)
            .with_range(NEARBY)
            .with_rule(|cell, side| {
                self.dungeon.door_at(cell, side).is_none_or(is_free) && interior.allows(cell, side)
            })
            .breadth_first(cell, &[cell.neighbor(side)]);
        // Among obstacles a wall also narrows the ways beside it.
        if way_round.is_some()
            && !interior.is_near_obstacle(cell)
            && !interior.is_near_obstacle(cell.neighbor(side))
        {
            return Ok(());
        }
        let mut obstacles = interior.obstacles.clone();
        let changed = opened.into_iter().chain([(cell, side)]);
        obstacles.forget(changed.flat_map(|(cell, side)| [cell, cell.neighbor(side)]));
        let tried = Interior::new(&edited, interior.dungeon, interior.layout, &obstacles);
        let (before, after) = (interior.as_walls(self.maze), tried.as_walls(&edited));
        let loses = |from: Cell, is_so: &dyn Fn(Fact) -> bool| {
            let wins = |maze: &Maze| {
                let reached = self.dungeon.reach(maze, from, is_so);
                maze.exits().iter().any(|&exit| reached.contains(exit))
            };
            !wins(&after) && wins(&before)
        };
        if loses(self.maze.entrance(), &|_| false) {
            return refuse("a side that the dungeon can be won without");
        }
        let is_trapped = |body: &ExplorerBody| {
            let from = self.level.layout.locate(self.maze, body.point);
            // A door that is held will be released, and the way must be there then.
            let facts = self.level.state.facts(self.dungeon, body.keyring.into());
            let is_so = |fact: Fact| !matches!(fact, Fact::Held(_)) && facts(fact);
            body.keyring.is_some() && self.maze.size().contains(from) && loses(from, &is_so)
        };
        if self.bodies.iter().any(is_trapped) {
            return refuse("a side without which each explorer with a keyring can still win");
        }
        Ok(())
    }
}

/// The error for a side that an edit may not `verb`.
pub(super) fn side_error(verb: &str, cell: Cell, side: Direction, allowed: &str) -> MazeError {
    let found = format!("the {side} side of {cell}");
    MazeError::setting(format!("the side to {verb}"), found, allowed)
}
