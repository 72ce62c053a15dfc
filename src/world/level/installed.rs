//! The level that a maze entity has.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use bevy::{
    ecs::change_detection::Tick, math::Affine3A, platform::collections::HashMap, prelude::*,
};

use super::{
    content::SpawnPoints,
    saved::{PlayState, RunState, SavedLevel, Stamp},
    settings::Settings,
    snapshot::LevelSnapshot,
};
use crate::{
    crowd::FlowFields,
    geometry::{ChunkId, Piece, Plane, markers_by_chunk},
    grid::{Cell, MazeSize},
    level::Level,
    world::{
        state::{
            action::Actions,
            dungeon::DungeonState,
            edit::Edits,
            lamps::{AddedLamp, SavedLamps},
            seen::SeenCells,
        },
        streaming::Streaming,
    },
};

/// A checked [`Level`], which it dereferences to, with all that is derived from it.
///
/// The plugin reads only this. A game may set the public components beside it to anything, and if
/// the result is invalid they are reset from here.
#[derive(Component, Deref, DerefMut)]
pub(crate) struct InstalledLevel {
    #[deref]
    pub(crate) snapshot: LevelSnapshot,
    /// What the doors and keys show.
    pub(crate) state: DungeonState,
    pub(crate) points: SpawnPoints,
    pub(crate) added_lamps: Vec<AddedLamp>,
    /// How it lies, if it is in 2D.
    pub(crate) plane: Option<Plane>,
    pub(crate) shown_floor: i32,
    pub(crate) streaming: Option<Streaming>,
    /// The pieces that the grid does not know of: the ends, rooms, doors, keys and spawn points.
    pub(crate) markers: HashMap<ChunkId, Vec<Piece>>,
    /// Whether it came from a save.
    pub(crate) restored: bool,
    /// In 2D, the floor that it was restored on, if the save had one.
    pub(crate) saved_floor: Option<i32>,
    /// Where players are put though it was restored: at the end by which a run came back to it.
    pub(crate) arrival: Option<Cell>,
    pub(crate) revisited: bool,
    pub(crate) run: Option<RunState>,
    /// The last change that was sent or applied, if it is shared.
    pub(crate) stamp: Option<Stamp>,
    pub(crate) version: LevelVersion,
    /// Unlike the version's id, it changes when a game writes one of the level's components.
    pub(crate) serial: u32,
    /// The change tick of the `Maze` component, if an edit left it equal to the level's maze.
    pub(crate) edited_at: Option<Tick>,
    /// Where the maze is this frame. Bevy's own `GlobalTransform` is a frame behind.
    pub(crate) transform: GlobalTransform,
    /// From the world to the maze entity's own space.
    pub(crate) inverse: Affine3A,
    pub(crate) flow_fields: FlowFields,
}

/// Tells whether something worked out from a level, a route say, still holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LevelVersion {
    /// No two levels of an app have the same.
    pub(crate) id: u32,
    /// Counts all that can spoil a route or open a new one: rebuilds, edits, keys and doors.
    pub(crate) revision: u32,
}

impl InstalledLevel {
    pub(crate) fn new(
        level: Arc<Level>,
        state: DungeonState,
        points: SpawnPoints,
        settings: Settings,
    ) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let (layout, grid, dungeon) =
            (settings.built_layout(), &level.grid, level.dungeon.as_ref());
        let ends = (grid.entrance(), grid.exits());
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let mut snapshot = LevelSnapshot::new(level.clone(), layout);
        let contents = (dungeon, snapshot.obstacles.terrain());
        let markers = markers_by_chunk(&layout, grid.passages(), ends, contents, &points);
        snapshot.follow_removals(&default(), &state.removed_props);
        Self {
            plane: settings.flat.map(|flat| flat.plane(settings.layout)),
            shown_floor: grid.entrance().floor,
            streaming: settings.streaming(grid.footprint()),
            snapshot,
            state,
            points,
            added_lamps: Vec::new(),
            markers,
            restored: false,
            saved_floor: None,
            arrival: None,
            revisited: false,
            run: None,
            stamp: None,
            version: LevelVersion { id, revision: 0 },
            serial: id,
            edited_at: None,
            transform: default(),
            inverse: default(),
            flow_fields: default(),
        }
    }

    /// The size in squares of `cell_size`, in which chunks and streaming count, whatever the tiling.
    pub(crate) fn bounds(&self) -> Option<MazeSize> {
        self.grid.footprint()
    }

    /// The square of those [`bounds`](Self::bounds) that holds the centre of a cell.
    pub(crate) fn square_under(&self, cell: Cell) -> Cell {
        self.layout.square_under(self.passages(), cell)
    }

    pub(crate) fn top_floor(&self) -> i32 {
        self.size().map_or(0, |size| size.last().floor)
    }

    pub(crate) fn save(
        &self,
        seen: &SeenCells,
        (edits, actions): (&Edits, &Actions),
    ) -> SavedLevel {
        let has_floors = self.plane.is_some() && self.top_floor() > 0;
        let play = PlayState {
            state: self.state.clone(),
            points: Some(self.points.clone()),
            seen: seen.clone(),
            floor: has_floors.then_some(self.shown_floor),
            edits: edits.to_vec(),
            actions: actions.to_vec(),
            lamps: SavedLamps::new(&self.lamps, &self.added_lamps),
            run: self.run.clone(),
            ..default()
        };
        let level = self.level.clone();
        SavedLevel { level, play }
    }

    /// Where players begin.
    pub(crate) fn start_cell(&self) -> Cell {
        self.arrival.unwrap_or(self.grid.entrance())
    }

    /// On the floor in the middle of that cell, facing a way in, in world space.
    pub(crate) fn start(&self) -> Transform {
        let pose = (self.layout).start_pose(self.passages(), self.start_cell());
        let pose = self.plane.map_or(pose, |plane| plane.pose(pose));
        let (_, rotation, translation) = (self.transform * pose).to_scale_rotation_translation();
        // At a scale of 0 no rotation can be told.
        let rotation = Some(rotation).filter(|it| it.is_finite() && it.is_normalized());
        Transform::from_translation(translation).with_rotation(rotation.unwrap_or(pose.rotation))
    }
}

pub(crate) fn follow_transforms(
    mut levels: Query<(Entity, &mut InstalledLevel)>,
    transforms: TransformHelper,
) {
    for (entity, mut level) in &mut levels {
        let global = transforms.compute_global_transform(entity);
        level.transform = global.unwrap_or_default();
        level.inverse = level.transform.affine().inverse();
    }
}
