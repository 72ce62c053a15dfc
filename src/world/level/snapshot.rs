//! The part of an installed level that meshes and light are made from.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;

use crate::{
    dungeon::{DoorId, Dungeon, Interior, Obstacles, PropId},
    geometry::{ChunkId, ChunkSnapshot, LampPlacement, MazeLayout, cells_over},
    grid::{Cell, Passages},
    level::Level,
    sight::{Sight, SightIndex},
    world::state::lamps::{LampId, LampLight, LevelLamps},
};

/// The cells from one wall prop to the next in a level that has no lighting.
const PROP_SPACING: u32 = 3;

/// The most cells that a lamp's light crosses, which bounds the work in a maze of tiny cells.
const MAX_REACH: f32 = 16.0;

/// How far from its wall a lamp's light starts, in metres, so that it lights that wall too.
const STAND_OFF: f32 = 0.55;

/// A level as it is now, which a task can keep while the game edits it. Cloning it copies no cells.
#[derive(Clone, Deref)]
pub(crate) struct LevelSnapshot {
    /// Shared with saves and tasks. An edit copies it only while one of those lives.
    #[deref]
    pub(crate) level: Arc<Level>,
    /// What it is built with. A `Maze2d` of tiles has thicker walls than the level's own layout.
    pub(crate) layout: MazeLayout,
    pub(crate) lamps: LevelLamps,
    pub(crate) obstacles: Arc<Obstacles>,
    sight: Arc<SightIndex>,
}

impl LevelSnapshot {
    pub(super) fn new(level: Arc<Level>, layout: MazeLayout) -> Self {
        let sight = SightIndex::new(level.grid.passages(), level.dungeon.as_ref(), &layout);
        let dungeon = level.dungeon.as_ref();
        Self {
            obstacles: Obstacles::new(level.grid.passages(), dungeon, &layout).into(),
            lamps: LevelLamps::new(dungeon, &layout),
            sight: sight.with_cache().into(),
            level,
            layout,
        }
    }

    /// The level with its obstacles, for the layout's body.
    #[inline]
    pub(crate) fn interior(&self) -> Interior<'_> {
        Interior::new(
            self.passages(),
            self.dungeon.as_ref(),
            &self.layout,
            &self.obstacles,
        )
    }

    /// Drops what was worked out from the old walls, after a side between two cells has changed.
    pub(crate) fn follow_edit(&mut self, cells: [Cell; 2]) {
        let obstacles = Arc::make_mut(&mut self.obstacles);
        self.level.maze().inspect(|maze| obstacles.reshape(maze));
        obstacles.forget(cells);
        Arc::make_mut(&mut self.sight).clear_cache();
    }

    /// Takes the props that have gone out of the floor maps and puts out their lamps, or the reverse.
    pub(crate) fn follow_removals(&mut self, old: &BTreeSet<PropId>, new: &BTreeSet<PropId>) {
        let props = self.level.dungeon.as_ref().map_or(&[][..], Dungeon::props);
        for prop in old
            .symmetric_difference(new)
            .filter_map(|id| props.get(id.0 as usize))
        {
            let lamp = LampId::of(prop, &self.layout);
            if let Some(mut light) = self.lamps.first(lamp) {
                light.intensity *= f32::from(!new.contains(&prop.id));
                self.lamps.set(lamp, light);
            }
        }
        if old != new {
            Arc::make_mut(&mut self.obstacles).set_removed(&self.layout, new);
        }
    }

    pub(crate) fn passages(&self) -> &(dyn Passages + Sync) {
        self.grid.passages()
    }

    pub(crate) fn chunk(&self, id: ChunkId) -> ChunkSnapshot {
        ChunkSnapshot::new(self.passages(), self.dungeon.as_ref(), self.layout, id)
    }

    /// Its sight in its own space, with these doors open and no obstacles.
    #[inline]
    pub(crate) fn sight<'a>(&'a self, is_open: &'a (dyn Fn(DoorId) -> bool + Sync)) -> Sight<'a> {
        Sight::indexed(&self.grid, self.dungeon.as_ref(), &self.sight, is_open)
    }

    /// Whether a cell is the upper part of a tall room.
    pub(crate) fn is_hollow(&self, cell: Cell) -> bool {
        (self.dungeon.as_ref()).is_some_and(|it| it.hall_under(self.passages(), cell).is_some())
    }

    fn prop_placement(&self) -> LampPlacement {
        let lighting = self.lamps.lighting;
        LampPlacement {
            spacing: lighting.map_or(PROP_SPACING, |it| it.lamp_spacing),
            has_sun: lighting.is_some_and(|it| it.sun.is_some()),
            seed: self.grid.seed().unwrap_or(0),
        }
    }

    /// Where the wall lamps hang, if there are any.
    pub(crate) fn lamp_placement(&self) -> Option<LampPlacement> {
        self.lamps.lighting?.lamp.map(|_| self.prop_placement())
    }

    /// Where a lamp or a wall prop would hang in a cell.
    #[cfg(feature = "render")]
    pub(crate) fn wall_mount(&self, cell: Cell) -> Option<Transform> {
        (self.prop_placement()).in_cell(self.interior(), cell)
    }

    /// How far a light of some range really reaches, in metres.
    pub(crate) fn reach(&self, range: f32) -> f32 {
        range.min(MAX_REACH * self.layout.cell_size)
    }

    /// The level's lamps that may light the squares from `min` to `max` of one floor, each with
    /// the point that its light comes from.
    pub(crate) fn lamps_near(
        &self,
        [min, max]: [Cell; 2],
    ) -> impl Iterator<Item = (LampId, Vec3, LampLight)> {
        let range = self.lamps.greatest_range();
        let margin = (self.reach(range.unwrap_or(0.0)) / self.layout.cell_size).ceil() as i32;
        let below = self
            .dungeon
            .as_ref()
            .map_or(1, Dungeon::greatest_height)
            .max(1) as i32;
        let top = self.size().map_or(0, |size| size.last().floor);
        let floors = (min.floor - below).max(0)..=(min.floor + 1).min(top);
        let stand_off = STAND_OFF.min(self.layout.corridor() / 2.0);
        (floors.filter(move |_| range.is_some()))
            .flat_map(move |floor| {
                cells_over(self.passages(), [Cell { floor, ..min }, max], margin)
            })
            .flat_map(move |cell| {
                let mount = self
                    .lamp_placement()
                    .and_then(|it| it.in_cell(self.interior(), cell));
                let on_wall = mount.map(|it| {
                    (
                        LampId::Wall(cell),
                        it.translation + it.forward() * stand_off,
                    )
                });
                on_wall.into_iter().chain(self.lamps.props_in(cell))
            })
            .filter_map(|(lamp, source)| Some((lamp, source, self.lamps.light(lamp)?)))
    }
}
