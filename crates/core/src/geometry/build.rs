//! From a level to its pieces, a chunk at a time.

use itertools::Itertools;

use super::{
    ChunkId, ChunkSnapshot, MazeLayout, Piece, footprint, markers_by_chunk, prisms, slabs, walls,
};
use crate::{
    dungeon::{Dungeon, Heightfield, SpawnPoint},
    grid::{Cell, Direction, Maze, MazeError, Passages, Stairs},
};

impl MazeLayout {
    /// Every piece of a level, as the plugin would spawn it. It works without an `App`.
    ///
    /// Pieces are built lazily, one chunk at a time, from the ground floor up. Fails if the layout
    /// fails its [`check`](Self::check), or if the dungeon or a spawn point does not fit the maze.
    ///
    /// ```
    /// use bevy_maze_core::{geometry::Role, prelude::*};
    ///
    /// let (maze, dungeon) = DungeonConfig::new(24, 24).with_seed(1).generate()?;
    /// let pieces = MazeLayout::default().pieces(&maze, Some(&dungeon), &[])?;
    /// let doors = pieces.filter(|piece| matches!(piece.role, Role::Door(_)));
    /// assert_eq!(doors.count(), dungeon.doors().len());
    /// # Ok::<(), MazeError>(())
    /// ```
    pub fn pieces<'a>(
        &self,
        maze: &'a Maze,
        dungeon: Option<&'a Dungeon>,
        points: &[SpawnPoint],
    ) -> Result<impl Iterator<Item = Piece> + use<'a>, MazeError> {
        self.check(maze)?;
        self.pieces_for_any_body(maze, dungeon, points)
    }

    /// Like [`pieces`](Self::pieces), without checking that the layout's body fits.
    pub(crate) fn pieces_for_any_body<'a>(
        &self,
        maze: &'a Maze,
        dungeon: Option<&'a Dungeon>,
        points: &[SpawnPoint],
    ) -> Result<impl Iterator<Item = Piece> + use<'a>, MazeError> {
        let size = maze.size();
        dungeon.map_or(Ok(()), |dungeon| dungeon.check(maze))?;
        if let Some(point) = points.iter().find(|point| !size.contains(point.cell)) {
            let name = format!("the spawn point {:?}", point.tag);
            let allowed = format!("inside the maze, which is {size}");
            return Err(MazeError::setting(name, point.cell, allowed));
        }
        let fitted = dungeon.map(|it| it.fitted(maze, self)).transpose()?;
        Ok(self.all_pieces(maze, (maze.entrance(), maze.exits()), fitted, points))
    }

    pub(super) fn all_pieces<'a>(
        self,
        maze: &'a (dyn Passages + Sync),
        ends: (Cell, &[Cell]),
        dungeon: Option<Dungeon>,
        points: &[SpawnPoint],
    ) -> impl Iterator<Item = Piece> + use<'a> {
        let terrain = dungeon
            .as_ref()
            .zip(maze.as_maze())
            .and_then(|(it, maze)| Heightfield::new(maze, it, &self));
        let mut markers = markers_by_chunk(
            &self,
            maze,
            ends,
            (dungeon.as_ref(), terrain.as_ref()),
            points,
        );
        (footprint(maze).into_iter().flat_map(ChunkId::all)).flat_map(move |chunk| {
            let mut built = ChunkSnapshot::new(maze, dungeon.as_ref(), self, chunk).pieces(maze);
            if let Some(terrain) = &terrain {
                built.extend(
                    terrain
                        .pieces(chunk)
                        .into_iter()
                        .update(|it| terrain.complete(it, false)),
                );
            }
            (built.into_iter()).chain(markers.remove(&chunk).unwrap_or_default())
        })
    }
}

impl ChunkSnapshot {
    /// The chunk's floor, then its roof, walls, ladders, stairs and levers. `maze` is the maze
    /// that the snapshot was taken of.
    pub fn pieces(&self, maze: &dyn Passages) -> Vec<Piece> {
        if !maze.is_square() {
            return prisms::pieces(&self.layout, maze, ChunkId::of(self.min));
        }
        let walls = walls::tiles(self);
        let mut pieces = Vec::new();
        pieces.extend(slabs::floor(self, &walls));
        pieces.extend(slabs::roof(self, &walls));
        walls::add(self, &walls, &mut pieces);
        let climbs = |&cell: &Cell| self.has_hatch(cell, Direction::Up);
        let ladders = self.cells().filter(climbs);
        pieces.extend(ladders.map(|cell| self.layout.ladder(cell).piece()));
        let own = |flight: &&Stairs| ChunkId::of(flight.foot) == ChunkId::of(self.min);
        let flights = self.stairs.iter().filter(own);
        pieces.extend(flights.map(|&flight| self.layout.stairs_piece(flight)));
        pieces.extend(self.levers.iter().map(|&lever| self.lever_piece(lever)));
        pieces
    }
}
