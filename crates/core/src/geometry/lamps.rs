//! Where a level's wall lamps hang.

use bevy_math::{Vec3, vec3};
use bevy_transform::components::Transform;

use super::{CellEdge, ChunkId, MazeLayout, Piece, Role, polygon};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    dungeon::{Interior, model::geometry::MarkerKind},
    generate::random,
    grid::{Cell, Direction, is_walkable},
};

/// How far from where a lamp hangs no prop may be, along each axis, in metres.
const LAMP: Vec3 = vec3(0.3, 0.55, 0.3);

/// One of the level's own lamps. Its transform is on the face of a wall, with its front to the room.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct WallLamp {
    /// The cell that it hangs in. A cell has at most one.
    pub cell: Cell,
}

/// Decides which cells have a lamp, and on which wall. Each cell is decided alone, so chunks agree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct LampPlacement {
    /// The cells from one lamp to the next.
    pub spacing: u32,
    /// Whether cells under open sky are left out.
    pub has_sun: bool,
    pub seed: u64,
}

impl LampPlacement {
    /// The transform of a cell's lamp, if it has one.
    pub fn in_cell(self, level: Interior, cell: Cell) -> Option<Transform> {
        let Interior {
            maze,
            dungeon,
            layout,
            ..
        } = level;
        // A model that marks any lamp gets no others.
        let model = level.obstacles.terrain().and_then(|it| it.model_at(cell));
        if let Some(model) = model
            && model.places(MarkerKind::Lamp).next().is_some()
        {
            return Some(model.transform(model.marker_in(MarkerKind::Lamp, cell)?));
        }
        // A tiling's cells are larger.
        let spacing = (self.spacing as i32 - i32::from(!maze.is_square())).max(1);
        // A flight has one, high over its last steps.
        let is_due = match maze.stairs_at(cell) {
            Some(flight) => cell == flight.head().neighbor(Direction::Up),
            // Fewer of a model's cells have a wall, and its corners are the likeliest to.
            None if let Some(model) = model => {
                (cell.col - model.min.col + cell.row - model.min.row) % (spacing - 1).max(1) == 0
            }
            None => (cell.col + cell.row + cell.floor).rem_euclid(spacing) == 0,
        };
        let is_sunny =
            || self.has_sun && !layout.roof && !maze.contains(cell.neighbor(Direction::Up));
        let has_lever = || dungeon.is_some_and(|it| it.lever_at(cell).is_some());
        if !is_due || !is_walkable(maze, cell) || is_sunny() || has_lever() {
            return None;
        }
        let is_wall = |beyond: Cell| {
            let door = || dungeon?.door_at(cell, cell.side_towards(beyond)?);
            !maze.connects(cell, beyond) && door().is_none()
        };
        let place = u64::from(cell.col as u32) << 32 | u64::from(cell.row as u32);
        let edges = layout.edges(maze, cell);
        let height = layout.cell_center(cell).y + layout.lamp_height();
        let terrain = level.obstacles.terrain();
        let mount = |wall: &[CellEdge]| {
            let face = wall[wall.len() / 2].face;
            let (middle, out) = (polygon::middle(&face), polygon::outward(face));
            let plain = (vec3(middle.x, height, middle.y), vec3(out.x, 0.0, out.y));
            terrain.map_or(Some(plain), |it| it.lamp_place(cell, plain))
        };
        // A prop that has been removed still counts, so that no lamp appears in play.
        let is_bare = |at: Vec3| {
            let is_over =
                |[min, max]: [Vec3; 2]| (min.cmplt(at + LAMP) & max.cmpgt(at - LAMP)).all();
            !(level.obstacles.props_in(cell)).any(|prop| is_over(prop.extent()))
        };
        let ((at, out), _) = (edges.chunk_by(|a, b| a.beyond == b.beyond).zip(0..))
            .filter(|(side, _)| is_wall(side[0].beyond))
            .filter_map(|(side, number)| Some((mount(side).filter(|it| is_bare(it.0))?, number)))
            .min_by_key(|&(_, number)| random::derive(self.seed ^ number, "lamp", place))?;
        Some(Transform::from_translation(at).looking_to(-out, Vec3::Y))
    }

    /// The lamps of a chunk.
    pub fn pieces(self, level: Interior, chunk: ChunkId) -> impl Iterator<Item = Piece> {
        (level.layout.chunk_cells(level.maze, chunk).into_iter()).filter_map(move |cell| {
            Some(Piece {
                transform: self.in_cell(level, cell)?,
                ..Piece::marker(Role::Lamp(WallLamp { cell }), Vec3::ZERO, Direction::North)
            })
        })
    }
}

impl MazeLayout {
    /// The height of a wall lamp above its floor.
    #[doc(hidden)]
    pub fn lamp_height(&self) -> f32 {
        (1.25 * self.body_height).min(0.72 * self.headroom())
    }
}
