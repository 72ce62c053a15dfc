//! The floor and the ceiling at any point of a level that has terrain.

use std::sync::OnceLock;

use bevy_math::{Rect, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{
    REACH,
    relief::{DECK, Relief},
    rock::{Cave, Landmarks, Rock},
};
use crate::{
    dungeon::{
        Dungeon, Room, RoomId,
        contents::terrain::{Column, Formation, FormationKind},
        model::placed::PlacedModel,
    },
    generate::random::derive,
    grid::{Cell, Maze, MazeSize},
    layout::{CLEARANCE, MazeLayout},
};

/// What the floor is like at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloorSample {
    /// The Y of the floor, or of the bottom of water or a pit. In rock it is that of the floor nearby.
    pub height: f32,
    /// What a body finds there.
    pub kind: FloorKind,
    /// The Y of the surface of any water.
    pub water_level: Option<f32>,
}

/// The kinds of floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FloorKind {
    /// Ground, steps or a bridge.
    Dry,
    /// Water of up to 0.5 m, which routes wade if the way round is long.
    ShallowWater,
    /// Deeper water. No route enters it.
    DeepWater,
    /// A dry hole of at least 2 m, or any hollow of a modelled room that has no way out. No route enters it.
    Pit,
    /// A pillar, a stalagmite, the wall of a cave, or a part of a modelled room that no way leads to.
    Rock,
}

impl FloorKind {
    /// Whether routes may cross it.
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Dry | Self::ShallowWater)
    }
}

impl FloorSample {
    /// A dry floor.
    #[doc(hidden)]
    pub fn dry(height: f32) -> Self {
        Self {
            height,
            kind: FloorKind::Dry,
            water_level: None,
        }
    }
}

/// Rectangles in X and Z, in metres.
#[derive(Clone, Default)]
pub(crate) struct Hazards {
    /// What no part of a body may be over.
    pub(crate) blocked: Vec<Rect>,
    /// Shallow water.
    pub(crate) wet: Vec<Rect>,
}

#[derive(Clone, Copy, Default)]
enum Slot {
    #[default]
    Plain,
    /// With the highest floor and the lowest ceiling in the cell, in metres.
    Built(RoomId, [f32; 2]),
    Rock(u32),
}

/// The [terrain](crate::dungeon::DungeonConfig::with_terrain) of a level, in metres and in the
/// maze's space. In a game, `MazeView::floor_at` asks it in world space.
///
/// ```
/// use bevy_maze_core::{dungeon::Heightfield, prelude::*};
///
/// let (maze, dungeon) = DungeonConfig::caves(24, 24).generate()?;
/// let layout = MazeLayout::default();
/// let terrain = Heightfield::new(&maze, &dungeon, &layout).expect("caves have terrain");
/// let start = layout.cell_center(maze.entrance());
/// assert!(terrain.floor_at(start).kind.is_walkable());
/// # Ok::<(), MazeError>(())
/// ```
#[derive(Clone)]
pub struct Heightfield {
    pub(crate) maze: Maze,
    pub(crate) dungeon: Dungeon,
    pub(crate) layout: MazeLayout,
    pub(crate) size: MazeSize,
    seed: u64,
    slots: Vec<Slot>,
    /// By room.
    reliefs: Vec<Option<(Relief, OnceLock<Hazards>)>>,
    models: Vec<Option<PlacedModel>>,
    formations: Vec<Vec<Formation>>,
    landmarks: Landmarks,
    /// Each is shaped when it is first asked for. With it is whether its cell is a clearing.
    rocks: Vec<(bool, OnceLock<Rock>)>,
}

impl Heightfield {
    /// That of a dungeon that is [fitted](Dungeon::fitted) to the layout, if it has terrain or a modelled room.
    pub fn new(maze: &Maze, dungeon: &Dungeon, layout: &MazeLayout) -> Option<Self> {
        let none = dungeon.has_heightfield().then(Default::default)?;
        let terrain = dungeon.furniture().terrain.as_ref().unwrap_or(&none);
        let mut field = Self::with_rock(maze, dungeon, layout, &terrain.rock);
        terrain
            .clearings
            .iter()
            .for_each(|&it| field.add_clearing(it));
        terrain
            .formations
            .iter()
            .for_each(|&it| field.add_formation(it));
        for stored in &terrain.rooms {
            let is_sound = |it: &&Room| {
                it.is_mappable() && [it.min, it.max].iter().all(|&it| field.size.contains(it))
            };
            if let Some(room) = dungeon.rooms().get(stored.room.0 as usize).filter(is_sound) {
                field.set_relief(room, Some(Relief::read(stored, room, layout)));
            }
        }
        dungeon.rooms().iter().for_each(|it| field.add_model(it));
        Some(field)
    }

    /// It does nothing for a room that has no model.
    pub(crate) fn add_model(&mut self, room: &Room) {
        let (index, model) = (
            room.id.0 as usize,
            self.dungeon.placed_model(room, &self.layout),
        );
        if let Some(model) = model.filter(|_| index < self.models.len()) {
            self.set_relief(room, Some(model.relief()));
            let blocked = model.blocked(&self.maze, &self.dungeon);
            self.reliefs[index] = Some((
                model.relief(),
                Hazards {
                    blocked,
                    wet: Vec::new(),
                }
                .into(),
            ));
            self.models[index] = Some(model);
        }
    }

    /// The model of the room that a cell is in.
    #[doc(hidden)]
    #[inline]
    pub fn model_at(&self, cell: Cell) -> Option<&PlacedModel> {
        match self.slot(cell) {
            Slot::Built(room, _) => self.model(room),
            _ => None,
        }
    }

    #[doc(hidden)]
    pub fn model(&self, room: RoomId) -> Option<&PlacedModel> {
        self.models.get(room.0 as usize)?.as_ref()
    }

    pub(crate) fn with_rock(
        maze: &Maze,
        dungeon: &Dungeon,
        layout: &MazeLayout,
        rock: &[Cell],
    ) -> Self {
        let (size, rooms) = (maze.size(), dungeon.rooms().len());
        let mut slots = vec![Slot::Plain; size.cell_count()];
        for (&cell, index) in rock.iter().zip(0..).filter(|it| size.contains(*it.0)) {
            slots[size.index(cell)] = Slot::Rock(index);
        }
        Self {
            maze: maze.clone(),
            dungeon: dungeon.clone(),
            layout: *layout,
            seed: derive(maze.seed().unwrap_or(0), "rock", 0),
            landmarks: Landmarks::new(maze, dungeon, rock),
            reliefs: vec![None; rooms],
            models: vec![None; rooms],
            formations: vec![Vec::new(); rooms],
            rocks: vec![Default::default(); rock.len()],
            size,
            slots,
        }
    }

    pub(crate) fn add_clearing(&mut self, cell: Cell) {
        if let Slot::Rock(index) = self.slot(cell) {
            self.rocks[index as usize] = (true, OnceLock::new());
        }
    }

    pub(crate) fn add_formation(&mut self, formation: Formation) {
        let Some(room) = self.dungeon.rooms().get(formation.room.0 as usize) else {
            return;
        };
        self.formations[formation.room.0 as usize].push(formation);
        for cell in room.cells().take_while(|_| room.is_mappable()) {
            let seed = self.seed_of(cell.floor);
            if let Slot::Rock(index) = self.slot(cell)
                && let Some(rock) = self.rocks[index as usize].1.get_mut()
            {
                rock.add(&formation, seed);
            }
        }
    }

    pub(crate) fn set_relief(&mut self, room: &Room, relief: Option<Relief>) {
        let headroom = self.layout.headroom();
        for cell in room.cells().filter(|&it| self.size.contains(it)) {
            let slot = |relief: &Relief| {
                let columns = relief.within(relief.of_cells([cell; 2], &self.layout));
                let [floor, ceiling] = columns.fold([0, 0], |[floor, ceiling], it| {
                    [
                        floor.max(it.water.unwrap_or(0).max(it.floor).into()),
                        ceiling.min(it.lowest_ceiling()),
                    ]
                });
                Slot::Built(
                    room.id,
                    [floor as f32 / 1000.0, headroom + ceiling as f32 / 1000.0],
                )
            };
            self.slots[self.size.index(cell)] = relief.as_ref().map_or(Slot::Plain, slot);
        }
        if let Some(slot) = self.reliefs.get_mut(room.id.0 as usize) {
            *slot = relief.map(|it| (it, OnceLock::new()));
        }
    }

    #[inline]
    fn slot(&self, cell: Cell) -> Slot {
        match self.size.contains(cell) {
            true => self.slots[self.size.index(cell)],
            false => Slot::Plain,
        }
    }

    pub(crate) fn seed_of(&self, floor: i32) -> u32 {
        (self.seed as u32).wrapping_add((floor as u32).wrapping_mul(0x1656_67b1))
    }

    /// Whether a cell's floor or ceiling may differ from a plain one's.
    #[doc(hidden)]
    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        !matches!(self.slot(cell), Slot::Plain)
    }

    /// Whether a cell is part of a cave.
    #[doc(hidden)]
    #[inline]
    pub fn is_rock(&self, cell: Cell) -> bool {
        matches!(self.slot(cell), Slot::Rock(_))
    }

    /// Whether rock hides all of a cell's walls.
    #[doc(hidden)]
    pub fn is_lined(&self, cell: Cell) -> bool {
        self.open_top(cell.floor).is_none() && self.rock(cell).is_some_and(|it| it.is_lined)
    }

    /// Whether a pool reaches into a cell of rock.
    pub(crate) fn is_near_pool(&self, cell: Cell) -> bool {
        let own = Rect::from_center_size(
            self.layout.cell_center(cell).xz(),
            Vec2::splat(self.layout.cell_size),
        );
        let all = (self.dungeon.room_at(cell)).and_then(|it| self.formations.get(it.id.0 as usize));
        (all.into_iter().flatten())
            .any(|it| it.kind == FormationKind::Pool && !it.footprint().intersect(own).is_empty())
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&it| self.has(it))
    }

    #[inline]
    pub(crate) fn relief(&self, room: RoomId) -> Option<&Relief> {
        Some(&self.reliefs.get(room.0 as usize)?.as_ref()?.0)
    }

    /// The relief of the room that a cell is in.
    #[inline]
    pub(super) fn relief_at(&self, cell: Cell) -> Option<&Relief> {
        match self.slot(cell) {
            Slot::Built(room, _) => self.relief(room),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn rock(&self, cell: Cell) -> Option<&Rock> {
        let Slot::Rock(index) = self.slot(cell) else {
            return None;
        };
        let (is_clearing, rock) = &self.rocks[index as usize];
        Some(rock.get_or_init(|| {
            let cave = Cave {
                maze: &self.maze,
                layout: &self.layout,
                landmarks: &self.landmarks,
                seed: self.seed_of(cell.floor),
            };
            let mut rock = cave.rock(cell, *is_clearing);
            let own =
                (self.dungeon.room_at(cell)).and_then(|it| self.formations.get(it.id.0 as usize));
            own.into_iter()
                .flatten()
                .for_each(|it| rock.add(it, cave.seed));
            rock
        }))
    }

    pub(crate) fn pitch(&self) -> f32 {
        self.layout.cell_size / self.layout.subcells() as f32
    }

    /// The height of the rock's top, on a floor that is under open sky.
    pub(crate) fn open_top(&self, floor: i32) -> Option<f32> {
        (!self.layout.roof && floor == self.size.last().floor)
            .then(|| self.layout.headroom() + 0.02)
    }

    /// The cell that a point is in, over or under, and the point from the level of that cell's storey.
    #[inline]
    pub(crate) fn locate(&self, point: Vec3) -> (Cell, Vec3) {
        let mut cell = self.layout.cell_at(point);
        cell.floor = cell.floor.clamp(0, self.size.floors as i32 - 1);
        (
            cell,
            point - Vec3::Y * cell.floor as f32 * self.layout.floor_height,
        )
    }

    #[inline]
    fn column(&self, cell: Cell, point: Vec2) -> Option<Column> {
        let relief = self.relief_at(cell)?;
        Some(relief.get((point / relief.pitch).as_ivec2()))
    }

    /// The floor under a point. Outside terrain it is dry and at the storey's level, even on stairs.
    pub fn floor_at(&self, point: Vec3) -> FloorSample {
        let (cell, at) = (self.locate(point).0, point.xz());
        let (height, kind, water) = if let Some(column) = self.column(cell, at) {
            let metres = |it: i16| f32::from(it) / 1000.0;
            let water = column.water.filter(|&it| it > column.floor);
            (metres(column.ground()), column.kind(), water.map(metres))
        } else if let Some(rock) = self.rock(cell) {
            let (floor, kind) = rock.ground(at);
            (floor, kind, rock.water(at, floor))
        } else {
            (0.0, FloorKind::Dry, None)
        };
        let storey = cell.floor as f32 * self.layout.floor_height;
        FloorSample {
            height: storey + height,
            kind,
            water_level: water.map(|it| storey + it),
        }
    }

    /// A point, moved onto the floor if it is over terrain.
    #[doc(hidden)]
    pub fn on_floor(&self, point: Vec3) -> Vec3 {
        match self.has(self.locate(point).0) {
            true => point.with_y(self.floor_at(point).height),
            false => point,
        }
    }

    /// How far the floor under a point is above the level of its storey.
    #[doc(hidden)]
    pub fn rise_at(&self, point: Vec3) -> f32 {
        self.floor_at(point).height - self.locate(point).0.floor as f32 * self.layout.floor_height
    }

    /// A point that lies in a hollow under the ground floor or over the top one, moved into that storey.
    #[doc(hidden)]
    #[inline]
    pub fn in_storey(&self, point: Vec3) -> Vec3 {
        let ((cell, own), headroom) = (self.locate(point), self.layout.headroom());
        let is_inside = || match own.y < 0.0 {
            true => point.y > self.floor_at(point).height - 0.5,
            false => self.open_top(cell.floor).is_none() && own.y < self.ceiling(cell, own.xz()),
        };
        match !(0.0..headroom).contains(&own.y) && self.has(cell) && is_inside() {
            true => point + Vec3::Y * (own.y.clamp(0.0, headroom - CLEARANCE) - own.y),
            false => point,
        }
    }

    /// From the level of the storey, as if there were a roof. In a cave the arches are lower.
    #[inline]
    pub(crate) fn ceiling(&self, cell: Cell, point: Vec2) -> f32 {
        let built = |column: Column| {
            let inside = (point / self.pitch()).fract() - 0.5;
            (f32::from(column.ceiling) + inside.dot(column.tilt.map(f32::from).into())) / 1000.0
        };
        match self.rock(cell) {
            Some(rock) => rock.sample(point).ceiling,
            None => self.layout.headroom() + self.column(cell, point).map_or(0.0, built),
        }
    }

    /// The heights in a cell between which there is no terrain, from the level of its storey.
    #[inline]
    pub(crate) fn clear_band(&self, cell: Cell) -> [f32; 2] {
        match self.slot(cell) {
            Slot::Plain => [f32::NEG_INFINITY, f32::INFINITY],
            Slot::Built(_, band) => band,
            Slot::Rock(_) => [0.0; 2],
        }
    }

    /// Negative in terrain, and else about the distance to it, or less. The point is from the level
    /// of the cell's storey. `top` is that of [`open_top`](Self::open_top).
    #[inline]
    pub(crate) fn distance_in(&self, cell: Cell, own: Vec3, top: Option<f32>) -> f32 {
        if let Some(rock) = self.rock(cell) {
            let distance = rock
                .sample(own.xz())
                .distance(self.seed_of(cell.floor), own, top);
            return distance.min(rock.spike_distance(own));
        }
        let Some(column) = self.column(cell, own.xz()) else {
            return CLEARANCE;
        };
        let [floor, bed] = [column.floor, column.bed].map(|it| f32::from(it) / 1000.0);
        let mut above = own.y - floor;
        if column.floor != Column::PILLAR {
            above = above.max((own.y - bed).min(floor - DECK as f32 / 1000.0 - own.y));
        }
        match top {
            // A model keeps its lintels and its ceiling under open sky.
            Some(top) if column.ceiling != 0 && self.model_at(cell).is_some() => {
                let ceiling = self.ceiling(cell, own.xz());
                above
                    .min(ceiling - own.y)
                    .max(own.y - top.max(ceiling + 0.3))
            }
            Some(top) => above.max(own.y - top),
            None => above.min(self.ceiling(cell, own.xz()) - own.y),
        }
        .min(CLEARANCE)
    }

    /// The same for any point. What is far above or below the level is not in terrain.
    #[inline]
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        let (cell, own) = self.locate(point);
        match (-REACH - 0.2..self.layout.headroom() + REACH + 0.2).contains(&own.y) {
            true => self.distance_in(cell, own, self.open_top(cell.floor)),
            false => CLEARANCE,
        }
    }

    /// The direction that leads out of a cave's rock, near a point of its surface.
    #[doc(hidden)]
    pub fn rock_normal(&self, point: Vec3, floor: i32) -> Vec3 {
        let storey = Vec3::Y * floor as f32 * self.layout.floor_height;
        if let Some(normal) = (self.rock(Cell {
            floor,
            ..self.layout.cell_at(point)
        }))
        .and_then(|it| it.spike_normal(point - storey))
        {
            return normal;
        }
        let distance = |at: Vec3| {
            let rock = self.rock(Cell {
                floor,
                ..self.layout.cell_at(at)
            })?;
            Some(rock.sample(at.xz()).distance(
                self.seed_of(floor),
                at - storey,
                self.open_top(floor),
            ))
        };
        let slope = |axis: Vec3| {
            let [behind, ahead] = [-0.2, 0.2].map(|it| distance(point + axis * it).unwrap_or(0.0));
            ahead - behind
        };
        Vec3::from(Vec3::AXES.map(slope)).normalize_or(Vec3::Y)
    }

    /// What stops or slows the layout's body in some cells, and in the rest of their built rooms.
    pub(crate) fn hazards(&self, cells: impl IntoIterator<Item = Cell>) -> Hazards {
        let (mut all, mut rooms) = (Hazards::default(), SmallVec::<[RoomId; 4]>::new());

        for cell in cells {
            let own = match self.slot(cell) {
                Slot::Built(room, _) if !rooms.contains(&room) => {
                    rooms.push(room);
                    let built = self.reliefs.get(room.0 as usize).and_then(Option::as_ref);
                    built.map(|(relief, hazards)| {
                        hazards.get_or_init(|| relief.hazards(self.layout.spare_headroom()))
                    })
                }
                _ => self
                    .rock(cell)
                    .map(|it| it.hazards(self.layout.body_height)),
            };
            if let Some(own) = own {
                all.blocked.extend(&own.blocked);
                all.wet.extend(&own.wet);
            }
        }
        all
    }
}
