//! Applies edits to the installed level.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    dungeon_rules::{DungeonRules, ExplorerBody},
    shift::side_to_close,
};
use crate::{
    dungeon::{Dungeon, Heightfield, PropId},
    endless::EndlessMaze,
    grid::{Cell, Direction, Maze, MazeError, Passages},
    level::Grid,
    world::{
        chunks::chunk_map::ChunkMap,
        events::{MazeEdited, fail_edit},
        explorer::Explorers,
        level::{installed::InstalledLevel, phase::Phase},
        state::{
            action::DungeonAction,
            dungeon::Keyring,
            edit::{Edits, MazeEdit, is_in_the_way},
        },
    },
};

/// A side of a cell, and whether it is to be open.
type Change = (Cell, Direction, bool);

/// The components that show the walls to a game.
pub(in crate::world) type Grids = (Option<&'static mut Maze>, Option<&'static mut EndlessMaze>);

pub(in crate::world) fn apply_edits(
    mut commands: Commands,
    mut mazes: Query<(
        Entity,
        &Phase,
        &mut InstalledLevel,
        &mut Edits,
        &mut ChunkMap,
        Grids,
    )>,
    explorers: Explorers,
    keyrings: Query<&Keyring>,
) {
    for (entity, phase, mut level, mut edits, mut chunks, mut grids) in &mut mazes {
        if edits.is_empty() || phase.is_waiting() || phase.is_restoring() {
            edits.defer();
            continue;
        }
        let body = |(explorer, point)| ExplorerBody {
            point: level.obstacles.in_storey(level.to_local(point)),
            keyring: keyrings.get(explorer).ok().copied(),
        };
        let bodies: Vec<ExplorerBody> = explorers.positions().map(body).collect();
        for edit in edits.take() {
            let changes = resolve(edit, &level, &mut edits.waiting, &bodies);
            let applied = changes.and_then(|changes| {
                for change @ (cell, side, open) in changes {
                    write_side(
                        &mut commands,
                        (entity, &mut level, &mut chunks),
                        &mut grids,
                        change,
                    )?;
                    let hung = hung_on(&level, cell, side).filter(|_| open);
                    for prop in hung {
                        commands
                            .entity(entity)
                            .queue_silenced(DungeonAction::RemoveProp(prop));
                    }
                }
                Ok(())
            });
            if let Err(error) = applied {
                fail_edit(&mut commands, entity, error);
            }
        }
    }
}

/// Opens or closes a side that has passed its checks.
pub(super) fn write_side(
    commands: &mut Commands,
    (entity, level, chunks): (Entity, &mut InstalledLevel, &mut ChunkMap),
    (maze, endless): &mut (Option<Mut<Maze>>, Option<Mut<EndlessMaze>>),
    change @ (cell, side, open): Change,
) -> Result<(), MazeError> {
    for up in 0..storeys(level, cell, side) {
        let cell = cell.moved(Direction::Up, up as i32);
        mark_chunks(chunks, level.passages(), cell, side);
    }
    mark_rock(chunks, level, cell);
    let was_in_sync = (maze.as_ref())
        .is_some_and(|it| !it.is_changed() || Some(it.last_changed()) == level.edited_at);
    // The level and the component are each changed in place.
    match &mut Arc::make_mut(&mut level.level).grid {
        Grid::Maze(maze) => set(Some(maze), None, change),
        Grid::Endless(endless) => set(None, Some(endless), change),
        Grid::Tiled(_) => Ok(()),
    }?;
    set(maze.as_deref_mut(), endless.as_deref_mut(), change)?;
    level.edited_at = maze
        .as_ref()
        .filter(|_| was_in_sync)
        .map(|it| it.last_changed());
    level.follow_edit([cell, cell.neighbor(side)]);
    level.version.revision += 1;
    commands.trigger(MazeEdited {
        entity,
        cell,
        side,
        open,
    });
    Ok(())
}

/// Checks that a side is one that can be changed at all.
pub(super) fn check_side(
    level: &InstalledLevel,
    (cell, side, open): Change,
) -> Result<(), MazeError> {
    match &level.grid {
        Grid::Maze(maze) => maze.check_side(cell, side, open)?,
        Grid::Endless(_) => EndlessMaze::check_side(cell, side)?,
        Grid::Tiled(_) => {
            let reason = "only mazes of square cells can be edited";
            return Err(MazeError::conflict("MazeEdit", "a tiled maze", reason));
        }
    }
    let changes = level.passages().is_open(cell, side) != open;
    let adds_ladder = changes && open && side.is_vertical();
    level.layout.check_body(adds_ladder)?;
    let has_terrain = |it: &Heightfield| it.has(cell) || it.has(cell.neighbor(side));
    if adds_ladder && level.obstacles.terrain().is_some_and(has_terrain) {
        let reason = format!("a ladder at {cell} would need a plain floor and ceiling");
        return Err(MazeError::conflict("MazeEdit", "terrain", reason));
    }
    let is_modelled = |it: &Heightfield| {
        it.model_at(cell)
            .or(it.model_at(cell.neighbor(side)))
            .is_some()
    };
    if changes && level.obstacles.terrain().is_some_and(is_modelled) {
        let reason = format!("the {side} side of {cell} is part of its model");
        return Err(MazeError::conflict("MazeEdit", "a modelled room", reason));
    }
    Ok(())
}

/// The changes that an edit comes to now. One that must wait is put on `waiting`.
fn resolve(
    edit: MazeEdit,
    level: &InstalledLevel,
    waiting: &mut Vec<MazeEdit>,
    bodies: &[ExplorerBody],
) -> Result<Vec<Change>, MazeError> {
    let (MazeEdit::Open(cell, side) | MazeEdit::Close(cell, side) | MazeEdit::Shift(cell, side)) =
        edit;
    let (grid, open) = (level.passages(), !matches!(edit, MazeEdit::Close(..)));
    check_side(level, (cell, side, open))?;
    let changes = grid.is_open(cell, side) != open;
    // A later edit of a side overrides one that is still waiting.
    let same = [
        MazeEdit::Close(cell, side),
        MazeEdit::Close(cell.neighbor(side), side.opposite()),
    ];
    waiting.retain(|other| !same.contains(other));
    if !changes {
        return Ok(Vec::new());
    }
    let occupied = |cell, side| {
        let blocks = |body: &ExplorerBody| is_in_the_way(&level.layout, body.point, cell, side);
        bodies.iter().any(blocks)
    };
    let rules = DungeonRules::of(level, bodies);
    if let Some(rules) = rules.filter(|_| open) {
        rules.check_opening(cell, side)?;
    }
    let mut all = vec![(cell, side, open)];
    match edit {
        MazeEdit::Open(..) => {}
        MazeEdit::Close(..) => {
            rules.map_or(Ok(()), |rules| rules.check_closing(None, (cell, side)))?;
            if occupied(cell, side) {
                waiting.push(edit);
                all.clear();
            }
        }
        MazeEdit::Shift(..) => {
            let other = side_to_close(grid, rules, cell, side, occupied)?;
            all.extend(other.map(|(cell, side)| (cell, side, false)));
        }
    }
    Ok(all)
}

fn set(
    maze: Option<&mut Maze>,
    endless: Option<&mut EndlessMaze>,
    (cell, side, open): Change,
) -> Result<(), MazeError> {
    match (maze, endless, open) {
        (Some(maze), _, true) => maze.open(cell, side),
        (Some(maze), _, false) => maze.close(cell, side),
        (_, Some(endless), true) => endless.open(cell, side),
        (_, Some(endless), false) => endless.close(cell, side),
        (None, None, _) => Ok(()),
    }
}

/// The props that hang on either face of a wall.
fn hung_on(level: &InstalledLevel, cell: Cell, side: Direction) -> impl Iterator<Item = PropId> {
    let props = level.dungeon.as_ref().map_or(&[][..], Dungeon::props);
    let faces = [(cell, side), (cell.neighbor(side), side.opposite())];
    faces.into_iter().flat_map(move |face| {
        let near = level.obstacles.props_in(face.0).filter_map(|it| it.prop);
        near.filter(move |id| level.interior().wall_of(&props[id.0 as usize]) == Some(face))
    })
}

/// How many floors a wall on this side reaches through: in a tall room, all of that room's.
fn storeys(level: &InstalledLevel, cell: Cell, side: Direction) -> u32 {
    let height = |cell| Some(level.dungeon.as_ref()?.room_at(cell)?.height);
    height(cell).max(height(cell.neighbor(side))).unwrap_or(1)
}

/// Marks the chunks that own a side, its posts, a lever on it, and the walls of any rock that it digs out.
fn mark_chunks(chunks: &mut ChunkMap, grid: &dyn Passages, cell: Cell, side: Direction) {
    use Direction::{Down, East, North, South, Up, West};
    let next = cell.neighbor(side);
    let owner = cell.max(next);
    let far_post = match side {
        North | South => owner.neighbor(East),
        East | West => owner.neighbor(South),
        Up | Down => owner,
    };
    for cell in [cell, next, far_post] {
        chunks.mark_dirty(grid.bounds(), cell);
    }
    for rock in [cell, next].into_iter().filter(|&cell| grid.is_solid(cell)) {
        let [south, east, above] = [South, East, Up].map(|side| rock.neighbor(side));
        for cell in [south, east, south.neighbor(East), above] {
            chunks.mark_dirty(grid.bounds(), cell);
        }
        chunks.rock_dug = true;
    }
}

/// A cave's rock depends on the walls of the cells around it.
fn mark_rock(chunks: &mut ChunkMap, level: &InstalledLevel, edited: Cell) {
    let around = itertools::iproduct!(-3..=3, -3..=3)
        .map(|(x, z)| edited.moved(Direction::East, x).moved(Direction::South, z));
    for cell in around.filter(|&it| {
        level
            .obstacles
            .terrain()
            .is_some_and(|terrain| terrain.is_rock(it))
    }) {
        chunks.mark_dirty(level.bounds(), cell);
        chunks.rock_dug = true;
    }
}
