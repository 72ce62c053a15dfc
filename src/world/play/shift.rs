use super::dungeon_rules::{DungeonRules, side_error};
use crate::{
    generate::random,
    grid::{Cell, Direction, MazeError, Passages},
    solve::Search,
};

/// In a dungeon each try may search all of it, so a shift gives up after so many.
const TRIES: usize = 64;

/// A side to close so that opening `side` of `cell` adds no loop. `None` if it adds none anyway.
///
/// Any side of the route between the two cells will do, if it keeps a dungeon winnable.
/// The choice is deterministic: two machines make the same one unless an explorer stands in it.
pub(super) fn side_to_close(
    maze: &dyn Passages,
    rules: Option<DungeonRules>,
    cell: Cell,
    side: Direction,
    occupied: impl Fn(Cell, Direction) -> bool,
) -> Result<Option<(Cell, Direction)>, MazeError> {
    // Most loops are short, so a huge maze is searched whole only when this one is not.
    let whole = maze.bounds().map(|size| size.cols.max(size.rows));
    let goal = [cell.neighbor(side)];
    let search = |it| Search::new(maze).with_range(it).breadth_first(cell, &goal);
    let Some(route) = [16, 128].into_iter().chain(whole).find_map(search) else {
        return Ok(None);
    };
    let is_built_in = |from: Cell, side: Direction| {
        let ends = [from, from.neighbor(side)];
        ends.iter().any(|&cell| maze.stairs_at(cell).is_some())
            || rules.is_some_and(|rules| rules.is_doorway(from, side))
    };
    let steps = route.cells().windows(2);
    let sides = steps.filter_map(|step| Some((step[0], step[0].side_towards(step[1])?)));
    let salt = u64::from(cell.col as u32) << 32 | u64::from(cell.row as u32);
    let mut free: Vec<_> = sides
        .zip(0..)
        .filter(|&((from, side), _)| !is_built_in(from, side) && !occupied(from, side))
        .map(|(side, step)| (random::derive(salt, "shift", step), side))
        .collect();
    free.sort_by_key(|&(order, _)| order);
    let keeps_rules = |&closed: &(Cell, Direction)| {
        rules.is_none_or(|rules| rules.check_closing(Some((cell, side)), closed).is_ok())
    };
    let allowed = "on a loop where another side can close: one without doors, stairs or explorers, \
                   and not needed to win";
    let mut tries = free.into_iter().map(|(_, side)| side).take(TRIES);
    let closed = tries.find(keeps_rules).map(Some);
    closed.ok_or_else(|| side_error("shift", cell, side, allowed))
}
