//! Builds the mesh of a level or of a chunk, after checking the input.

use itertools::Itertools;

use super::{ground::Ground, links::MARGIN, mesh::NavMesh, terrain, weld::weld};
use crate::{
    dungeon::{Dungeon, Obstacles},
    geometry::{CHUNK_CELLS, CLEARANCE, ChunkId, ChunkSnapshot, MazeLayout, has_ladders},
    grid::{Cell, Direction, MazeError, Passages},
};

/// The maximum number of cells in one mesh, which then takes a gigabyte or two to build.
const MAX_CELLS: usize = 1 << 24;

impl MazeLayout {
    /// The navigation mesh of a level, for an agent of `radius` metres that is no taller than
    /// [`body_height`](Self::body_height). It works without an `App`.
    ///
    /// Fails if the cells are not square, if the agent does not fit the corridors or the hatches,
    /// if the layout fails its [`check`](Self::check), or if the dungeon does not fit the maze. For
    /// an endless maze, or more than 2²⁴ cells, use [`chunk_nav_mesh`](Self::chunk_nav_mesh).
    ///
    /// ```
    /// use bevy_maze_core::{navmesh::Crossing, prelude::*};
    ///
    /// let (maze, dungeon) = DungeonConfig::new(24, 24).with_seed(1).generate()?;
    /// let mut mesh = MazeLayout::default().nav_mesh(&maze, Some(&dungeon), 0.4)?;
    /// // For a monster that has no key.
    /// mesh.links.retain(|link| match link.crossing {
    ///     Crossing::Door(id) => dungeon.doors()[id.0 as usize].lock.is_none(),
    ///     _ => true,
    /// });
    /// # Ok::<(), MazeError>(())
    /// ```
    pub fn nav_mesh(
        &self,
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        radius: f32,
    ) -> Result<NavMesh, MazeError> {
        self.nav_mesh_among(
            maze,
            dungeon,
            &Obstacles::fitted(maze, dungeon, self),
            radius,
        )
    }

    /// As [`nav_mesh`](Self::nav_mesh), with these obstacles in place of the dungeon's props.
    #[doc(hidden)]
    pub fn nav_mesh_among(
        &self,
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        obstacles: &Obstacles,
        radius: f32,
    ) -> Result<NavMesh, MazeError> {
        let too_large = |found: String| {
            let allowed = format!("of {MAX_CELLS} cells at most: ask for the mesh of each chunk");
            MazeError::setting("the maze", found, allowed).past_limit()
        };
        let size = maze.bounds().ok_or_else(|| too_large("endless".into()))?;
        if size.cell_count() > MAX_CELLS {
            return Err(too_large(size.to_string()));
        }
        let ground = Ground::checked(maze, dungeon, obstacles, *self, radius, size.last())?;
        if let Some((dungeon, maze)) = dungeon.zip(maze.as_maze()) {
            dungeon.check(maze)?;
        }
        Ok(ground.mesh(ChunkId::all(size), []))
    }

    /// The part of the [navigation mesh](Self::nav_mesh) in the chunk of 16×16 cells that holds
    /// `cell`. The maze may be endless.
    ///
    /// Each polygon and link belongs to exactly one chunk, and neighbouring chunks have
    /// bit-identical vertices along their border. A flight of stairs belongs to the chunk of its
    /// lowest cell. An edit may change the meshes of its chunk and of the chunks around it.
    pub fn chunk_nav_mesh(
        &self,
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        radius: f32,
        cell: Cell,
    ) -> Result<NavMesh, MazeError> {
        let obstacles = Obstacles::fitted(maze, dungeon, self);
        self.chunk_nav_mesh_among(maze, dungeon, &obstacles, radius, cell)
    }

    /// As [`chunk_nav_mesh`](Self::chunk_nav_mesh), with these obstacles in place of the props.
    #[doc(hidden)]
    pub fn chunk_nav_mesh_among(
        &self,
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        obstacles: &Obstacles,
        radius: f32,
        cell: Cell,
    ) -> Result<NavMesh, MazeError> {
        if !maze.contains(cell) {
            return Err(MazeError::setting("cell", cell, "inside the maze"));
        }
        let ground = Ground::checked(maze, dungeon, obstacles, *self, radius, cell)?;
        let own = ChunkId::of(cell);
        let beside = Direction::HORIZONTAL.map(|side| cell.moved(side, CHUNK_CELLS));
        let flights = ground.snapshot(own).stairs.into_iter();
        let around = flights
            .flat_map(|flight| [flight.approach(), flight.foot, flight.landing()])
            .chain(beside)
            .map(|cell| ChunkId::nearest(cell, maze.bounds()))
            .filter(|&chunk| chunk != own);
        Ok(ground.mesh([own], around.sorted_unstable().dedup()))
    }
}

impl<'a, M: Passages + ?Sized> Ground<'a, M> {
    /// Checks that the body fits, and that a mesh can reach as far out as `farthest`.
    fn checked(
        maze: &'a M,
        dungeon: Option<&'a Dungeon>,
        obstacles: &'a Obstacles,
        layout: MazeLayout,
        radius: f32,
        farthest: Cell,
    ) -> Result<Self, MazeError> {
        if !maze.is_square() {
            let (name, reason) = ("a navigation mesh", "it requires square cells");
            return Err(MazeError::conflict(name, "a tiled maze", reason));
        }
        let has_ladders = match maze.as_maze() {
            Some(maze) => has_ladders(maze),
            None => maze.bounds().is_some_and(|size| size.floors > 1),
        };
        layout.check(maze)?;
        layout.check_body(has_ladders)?;
        // The layout's check leaves more room beside a hatch than in it.
        let (width, way) = if has_ladders {
            (layout.hatch_size, "to climb through a hatch")
        } else {
            (layout.corridor(), "to pass between walls")
        };
        let most = (width - CLEARANCE) / 2.0 + 0.0001;
        if !(0.001..=most).contains(&radius) {
            let most = (most * 1000.0).floor() / 1000.0;
            let allowed = format!("from 0.001 to {most} m, for the body {way}");
            return Err(MazeError::setting("radius", radius, allowed));
        }
        let reach = (radius.min(MARGIN) / f32::EPSILON).floor();
        let out = layout.cell_center(farthest).abs().max_element();
        if out + CHUNK_CELLS as f32 * layout.cell_size > reach {
            let allowed = format!("within {reach} m of the origin, where an f32 is precise enough");
            let name = format!("the chunk of {farthest}");
            return Err(MazeError::setting(name, format!("{out} m out"), allowed).past_limit());
        }
        Ok(Self {
            maze,
            dungeon,
            obstacles,
            layout,
            radius,
        })
    }

    fn snapshot(&self, chunk: ChunkId) -> ChunkSnapshot {
        ChunkSnapshot::new(self.maze, None, self.layout, chunk)
    }

    /// The mesh of some chunks, with the corners that those `around` have on its edge.
    fn mesh(
        &self,
        chunks: impl IntoIterator<Item = ChunkId>,
        around: impl IntoIterator<Item = ChunkId>,
    ) -> NavMesh {
        let (mut quads, mut others, mut links) = (Vec::new(), Vec::new(), Vec::new());
        for chunk in chunks {
            let chunk = self.snapshot(chunk);
            let holes = self.holes(&chunk);
            self.add_quads(&chunk, &holes, &mut quads);
            self.add_links(&chunk, &holes, &mut links);
        }
        for chunk in around {
            let chunk = self.snapshot(chunk);
            self.add_quads(&chunk, &self.holes(&chunk), &mut others);
        }
        let mut mesh = NavMesh {
            links,
            ..weld(&quads, &others)
        };
        self.obstacles
            .terrain()
            .inspect(|it| terrain::drape(it, &mut mesh));
        mesh
    }
}
