//! Queries on a built maze, in world space.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    chunks::chunk_map::ChunkMap,
    level::{installed::InstalledLevel, phase::Phase, saved::SavedLevel},
    source::generator::MainMaze,
    state::{
        action::Actions,
        dungeon::{DungeonState, Keyring},
        edit::Edits,
        seen::SeenCells,
    },
};
use crate::{
    dungeon::{Dungeon, Room, RoomGraph, Zone},
    geometry::MazeLayout,
    grid::{Cell, Direction, Maze, MazeError, MazeSize, Passages},
    navmesh::NavMesh,
    solve::Route,
    tiling::TiledMaze,
};

/// A system parameter that gives a [`MazeView`] of each maze in the world.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn report(mazes: Mazes, player: Single<&Transform, With<Explorer>>) {
///     let Some(maze) = mazes.main() else { return };
///     if let Some(room) = maze.room_at(player.translation) {
///         info!("in a room of the kind {}", room.kind);
///     }
/// }
/// # bevy::ecs::system::assert_is_system(report);
/// ```
#[derive(SystemParam)]
pub struct Mazes<'w, 's> {
    mazes: Query<'w, 's, MazeParts<'static>>,
    main: Query<'w, 's, Entity, With<MainMaze>>,
}

type MazeParts<'a> = (
    &'a InstalledLevel,
    &'a Phase,
    &'a DungeonState,
    &'a SeenCells,
    &'a ChunkMap,
    (&'a Edits, &'a Actions),
    Entity,
);

impl Mazes<'_, '_> {
    /// The [`MazeGenerator`](super::MazeGenerator)'s maze, once it has been generated.
    pub fn main(&self) -> Option<MazeView<'_>> {
        self.get(self.main.single().ok()?)
    }

    /// The maze on an entity, once it has been generated.
    pub fn get(&self, entity: Entity) -> Option<MazeView<'_>> {
        let (level, phase, state, seen, chunks, queues, _) = self.mazes.get(entity).ok()?;
        Some(MazeView {
            entity,
            level,
            phase,
            state,
            seen,
            chunks,
            queues,
        })
    }

    /// Every maze that has been generated.
    pub fn iter(&self) -> impl Iterator<Item = MazeView<'_>> {
        self.mazes.iter().filter_map(|(.., maze)| self.get(maze))
    }

    /// A body's maze: the one that it chose, or else the generator's, or without a generator any.
    pub(crate) fn home(&self, chosen: Option<Entity>) -> Option<MazeView<'_>> {
        if let Some(maze) = chosen {
            self.get(maze)
        } else if self.main.is_empty() {
            self.iter().min_by_key(|view| view.entity.index())
        } else {
            self.main()
        }
    }
}

/// A read-only view of one maze. Points are in world space, so they follow the maze's transform.
///
/// In a [`Maze2d`](crate::geometry::Maze2d), lengths are in the game's units instead of metres, and
/// points lie on the [`ShownFloor`](super::ShownFloor) regardless of their Z.
#[derive(Clone, Copy)]
pub struct MazeView<'a> {
    entity: Entity,
    pub(crate) level: &'a InstalledLevel,
    pub(super) phase: &'a Phase,
    state: &'a DungeonState,
    pub(crate) seen: &'a SeenCells,
    pub(super) chunks: &'a ChunkMap,
    queues: (&'a Edits, &'a Actions),
}

impl<'a> MazeView<'a> {
    /// The maze entity.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Whether the maze is ready to play: see
    /// [`MazeProgress::is_ready`](super::MazeProgress::is_ready).
    pub fn is_ready(&self) -> bool {
        self.phase.is_playing()
    }

    /// The maze's cells and walls, whatever their shape, for a [`Search`](crate::solve::Search).
    pub fn passages(&self) -> &'a dyn Passages {
        self.level.passages()
    }

    /// The size in squares of `cell_size` that cover the maze, whatever the shape of its cells.
    /// An endless maze has none.
    pub fn footprint(&self) -> Option<MazeSize> {
        self.level.bounds()
    }

    /// The maze, if it is finite and has square cells.
    pub fn maze(&self) -> Option<&'a Maze> {
        self.level.maze()
    }

    /// The maze, if it has hexagons, triangles or rings.
    pub fn tiled(&self) -> Option<&'a TiledMaze> {
        self.level.grid.tiled()
    }

    /// The rooms, doors and keys, if the level is a dungeon.
    pub fn dungeon(&self) -> Option<&'a Dungeon> {
        self.level.dungeon.as_ref()
    }

    /// Builds the room graph, if the level is a dungeon. This visits every cell, so keep the result.
    pub fn room_graph(&self) -> Option<RoomGraph> {
        Some(self.dungeon()?.room_graph(self.maze()?))
    }

    /// Which doors are open, who has which key, and which levers are pulled.
    pub fn state(&self) -> &'a DungeonState {
        self.state
    }

    /// The layout that the maze was built with.
    pub fn layout(&self) -> &'a MazeLayout {
        &self.level.layout
    }

    /// The start pose: on the floor at the centre of the entrance cell, facing an open side.
    pub fn start(&self) -> Transform {
        self.level.start()
    }

    /// The point on the floor, or on the stairs, at the centre of a cell.
    pub fn cell_center(&self, cell: Cell) -> Vec3 {
        (self.level).to_world(self.level.grid.standing_point(self.layout(), cell))
    }

    /// The point nearest to the [centre](Self::cell_center) of a cell where the layout's body is clear
    /// of props and obstacles. In a cell that they fill, it is the centre.
    pub fn standing_point(&self, cell: Cell) -> Vec3 {
        let clear = self.level.interior().standing_point(cell);
        clear.map_or(self.cell_center(cell), |it| self.level.to_world(it))
    }

    /// Converts a point from world space to the maze's local space, in which its children are
    /// placed.
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.level.inverse.transform_point3(point)
    }

    /// The cell that contains a point, or `None` outside the maze.
    pub fn cell_at(&self, point: Vec3) -> Option<Cell> {
        Some(self.level.locate(point)).filter(|&cell| self.level.grid.contains(cell))
    }

    /// The zone that contains a point, in a dungeon that has zones.
    pub fn zone_at(&self, point: Vec3) -> Option<&'a Zone> {
        let dungeon = self.dungeon()?;
        dungeon
            .zones()
            .get(dungeon.zone_at(self.cell_at(point)?)?.0 as usize)
    }

    /// The depth of the level in its run, from 0, if it is part of one.
    pub fn depth(&self) -> Option<u32> {
        Some(self.level.run.as_ref()?.depth)
    }

    /// The seed of the level's run, whether you set it or it was drawn at random.
    pub fn run_seed(&self) -> Option<u64> {
        Some(self.level.run.as_ref()?.seed)
    }

    /// The room that contains a point, if any.
    pub fn room_at(&self, point: Vec3) -> Option<&'a Room> {
        self.dungeon()?.room_at(self.cell_at(point)?)
    }

    /// A rule for [`Search::with_rule`](crate::solve::Search::with_rule) that allows the doors that
    /// are open, or that an explorer with `keyring` could open from that side. `None` stands for a
    /// monster, which cannot use a shortcut until a player has unbarred it. It also refuses each side
    /// that props or [obstacles](super::Obstacle) block.
    pub fn door_rule(
        &self,
        keyring: Option<Keyring>,
    ) -> impl Fn(Cell, Direction) -> bool + 'a + use<'a> {
        let (doors, interior) = (
            self.state.door_rule(self.dungeon(), keyring.into()),
            self.level.interior(),
        );
        move |cell, side| doors(cell, side) && interior.allows(cell, side)
    }

    /// Finds a route from a cell to an exit. In a dungeon it visits the levers and the keys that
    /// `keyring` lacks, like [`Dungeon::route_to_win`], and avoids doors that are held shut, and
    /// sides that obstacles block.
    pub fn route_to_exit(&self, from: Cell, keyring: Option<Keyring>) -> Option<Route> {
        self.state
            .route_to_exit(self.level, self.level.interior(), from, keyring)
    }

    /// Waypoints on the floor that a body can follow in straight lines: see
    /// [`MazeLayout::waypoints`].
    pub fn waypoints(&self, route: &Route) -> Vec<Vec3> {
        let (level, cells) = (self.level, route.cells());
        let points = level.interior().waypoints(cells, None);
        let mut points = Vec::from_iter(points.into_iter().map(|it| level.to_world(it)));
        // In 2D a ladder's ends are one point.
        points.dedup_by(|a, b| self.level.plane.is_some() && a == b);
        points
    }

    /// Builds a navigation mesh from the current walls and obstacles: see
    /// [`MazeLayout::nav_mesh`](crate::geometry::MazeLayout::nav_mesh).
    ///
    /// The mesh and `radius` are in the maze's local space. Give your pathfinder the entity's
    /// transform, because rotating the vertices adds rounding errors that bend straight edges. A
    /// [`Maze2d`](crate::geometry::Maze2d) gives the mesh of the same level in 3D, in metres.
    pub fn nav_mesh(&self, radius: f32) -> Result<NavMesh, MazeError> {
        self.layout().nav_mesh_among(
            self.passages(),
            self.dungeon(),
            &self.level.obstacles,
            radius,
        )
    }

    /// The [navigation mesh](Self::nav_mesh) of the chunk that contains `cell`, spawned or not: see
    /// [`MazeLayout::chunk_nav_mesh`](crate::geometry::MazeLayout::chunk_nav_mesh).
    pub fn chunk_nav_mesh(&self, radius: f32, cell: Cell) -> Result<NavMesh, MazeError> {
        self.layout().chunk_nav_mesh_among(
            self.passages(),
            self.dungeon(),
            &self.level.obstacles,
            radius,
            cell,
        )
    }

    /// Takes a snapshot of the level and its state, to restore later. In a run it holds the whole run.
    pub fn save(&self) -> SavedLevel {
        self.level.save(self.seen, self.queues)
    }

    pub(crate) fn exits(&self) -> &'a [Cell] {
        self.level.grid.exits()
    }
}
