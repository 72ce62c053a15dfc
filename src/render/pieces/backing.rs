//! What is seen through an opening in a room's scene where the level has no door.

use bevy::prelude::*;

use super::batches::Batches;
use crate::{
    geometry::{Block, Face, Segment},
    grid::{Cell, Direction},
    render::Surface,
};

/// How far below the floor a niche ends, in metres, so that it does not z-fight with a scene's threshold.
const SINK: f32 = 0.002;

/// Adds a niche in place of a wall's face that a room's scene replaces.
///
/// The scene has an opening wherever its template allows a door, and a level does not record where
/// those are. So every outer wall gets a niche as deep as half its thickness: the scene's own wall
/// hides it, with any relief, and an opening shows it as a doorway that was walled up.
pub(super) fn add(batches: &mut Batches, wall: &Segment, face: &Face) {
    let (chunk, cell, side) = (batches.chunk, face.cells[0], face.side);
    let Some(room) = chunk.room(cell).filter(|_| !side.is_vertical()) else {
        return;
    };
    // No door may face another part of the room, as a pillar's sides do. Nor is one above its floor.
    let across = (room.max.col - room.min.col).max(room.max.row - room.min.row);
    let faces_room = |from: &Cell| (1..=across).any(|it| room.contains(from.moved(side, -it)));
    if cell.floor != room.min.floor || face.cells.iter().any(faces_room) {
        return;
    }
    let depth = chunk.layout.wall_thickness / 2.0;
    let (out, Block { center, size }) = (side.to_vec3(), wall.block);
    let center = center + out * (size - depth) / 2.0 - Vec3::Y * SINK / 2.0;
    let size = size - out.abs() * (size - depth) + Vec3::Y * SINK;
    let quads = batches.of(chunk.material(Surface::Wall, &face.cells));
    let opening = side.opposite();
    for inward in Direction::ALL.into_iter().filter(|&it| it != opening) {
        // A face of the niche is the outside of the box beyond it.
        let center = center - inward.to_vec3() * size;
        quads.face(Block { center, size }, inward);
    }
}
