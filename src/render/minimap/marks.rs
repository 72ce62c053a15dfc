//! The minimap's marks for doors, and for what stands in a cell.

use bevy::prelude::*;

use super::canvas::{CELL, Canvas};
use crate::{
    dungeon::{DoorKind, Key},
    grid::{Cell, Direction},
    render::art::palette::{EXIT, HOLD, LADDER, WOOD},
    world::MazeView,
};

pub(super) const WAY: Color = Color::srgb(0.25, 0.27, 0.32);
pub(super) const WALL: Color = Color::srgb(0.92, 0.92, 0.9);
const SECRET: Color = Color::srgb(0.6, 0.6, 0.6);
const SHORTCUT: Color = Color::srgb(0.15, 0.75, 0.65);
const WINDOW: Color = Color::srgb(0.45, 0.75, 1.0);

/// A door is a line, which is thick while it is shut. A window's is dotted and a lever's dashed, a
/// shortcut has an arrow until it is opened, and a door that is held has a cross.
pub(super) fn door(
    canvas: &mut Canvas,
    maze: &MazeView,
    cell: Cell,
    corner: IVec2,
    side: Direction,
) {
    let Some((dungeon, door)) = (maze.dungeon()).and_then(|it| Some((it, it.door_at(cell, side)?)))
    else {
        return;
    };
    let state = maze.state();
    if state.hides(door) {
        return canvas.edge(corner, side, 1, WALL);
    }
    let color = match door.kind {
        DoorKind::Shortcut => SHORTCUT,
        DoorKind::Secret => SECRET,
        DoorKind::Lever => Color::srgb_from_array(dungeon.lever_srgb(door.id)),
        DoorKind::Window => WINDOW,
        _ => door.lock.map_or(WOOD, |lock| lock.color()),
    };
    let is_open = state.is_open(door.id);
    let is_thin = is_open || door.kind == DoorKind::Window;
    canvas.edge(corner, side, if is_thin { 1 } else { 2 }, color);
    // Points are given ahead of the door's middle, and aside from it.
    let (middle, forward) = (side.to_vec3().xz(), door.facing().to_vec3().xz());
    // A door that needs several keys has a stripe for each.
    let count = door.locks().count() as f32;
    for (lock, nth) in door.locks().zip(0_u8..).filter(|_| count > 1.0) {
        canvas.cell(
            corner + middle.as_ivec2() * CELL / 2,
            lock.color(),
            |point| {
                let share = point.perp_dot(forward) / (CELL - 2) as f32 + 0.5;
                point.dot(forward).abs() < if is_thin { 1.0 } else { 2.5 }
                    && (share * count).floor() == f32::from(nth)
            },
        );
    }
    let mut mark = |color, inside: fn(f32, f32) -> bool| {
        canvas.cell(corner + middle.as_ivec2() * CELL / 2, color, |point| {
            inside(point.dot(forward), point.perp_dot(forward).abs())
        });
    };
    match door.kind {
        DoorKind::Window => mark(WAY, |ahead, aside| {
            ahead.abs() < 1.0 && aside % 2.0 < 1.0 && aside < 5.0
        }),
        DoorKind::Lever if !is_open => mark(WAY, |ahead, aside| {
            ahead.abs() < 2.0 && aside % 3.0 > 2.0 && aside < 5.0
        }),
        DoorKind::Shortcut if !is_open && !state.is_found(door.id) => {
            mark(color, |ahead, aside| ahead > 0.0 && aside < 6.5 - ahead);
        }
        _ => {}
    }
    if state.is_held(door.id) {
        mark(HOLD, |ahead, aside| {
            (ahead.abs() - aside).abs() < 1.5 && aside < 4.0
        });
    }
}

/// Stripes for stairs, a triangle for a way up or down, a diamond for a key, a square for an exit.
/// A lever leans east, and west once it is pulled.
pub(super) fn cell(canvas: &mut Canvas, maze: &MazeView, cell: Cell, corner: IVec2) {
    let grid = maze.passages();
    if let Some(stairs) = grid.stairs_at(cell) {
        let along = stairs.facing.to_vec3().xz();
        canvas.cell(corner, Color::srgb(0.55, 0.55, 0.58), |point| {
            point.dot(along).rem_euclid(4.0) < 2.0
        });
    }
    if let Some((dungeon, id)) = (maze.dungeon()).and_then(|it| Some((it, it.lever_at(cell)?))) {
        let color = dungeon.lever_srgb(dungeon.levers()[id.0 as usize].door);
        let is_pulled = maze.state().is_pulled(id);
        let lean = if is_pulled { -1.0 } else { 1.0 };
        canvas.cell(corner, Color::srgb_from_array(color), |point| {
            let is_handle = (lean * point.x + 0.6 * (point.y - 3.0)).abs() < 1.2;
            point.abs().max_element() < 4.0 && (point.y > 2.0 || is_handle)
        });
    }
    let keys = maze.dungeon().map_or(&[][..], |dungeon| dungeon.keys());
    let lies_here = |key: &&Key| key.cell == cell && maze.state().holder(key.id).is_none();
    if let Some(key) = keys.iter().find(lies_here) {
        canvas.cell(corner, key.lock.color(), |point| {
            point.abs().element_sum() < 4.5
        });
    }
    let [up, down] = [Direction::Up, Direction::Down].map(|side| grid.is_open(cell, side));
    if up || down {
        canvas.cell(corner, LADDER, |point| {
            let rising = match (up, down) {
                (true, true) => 2.0 * point.y.abs() - 4.0,
                (true, false) => -point.y,
                _ => point.y,
            };
            rising > -3.5 && point.x.abs() < (4.5 - rising) / 2.0
        });
    }
    if maze.exits().contains(&cell) {
        canvas.cell(corner, EXIT, |point| point.abs().max_element() < 4.0);
    }
}
