//! A level's props and a game's own obstacles, as boxes that are looked up by cell.

use std::{
    collections::BTreeSet,
    sync::{Arc, PoisonError, RwLock},
};

use bevy_math::{BVec4A, IVec3, Rect, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};
use bevy_platform::collections::HashMap;
use bevy_transform::components::Transform;
use itertools::iproduct;

use super::CellState;
use crate::{
    dungeon::{Dungeon, Heightfield, Prop, PropId, furnishing::kind::FLAT},
    grid::{Cell, Maze, MazeSize, Passages},
    layout::MazeLayout,
};

/// An upright box in the maze's space, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct ObstacleBox {
    pub center: Vec3,
    pub half: Vec3,
    /// Its own X axis, in X and Z.
    pub right: Vec2,
    pub is_solid: bool,
    pub is_opaque: bool,
    pub prop: Option<PropId>,
    /// The height of the terrain under it, from the level of its storey. [`Obstacles`] sets it.
    pub rise: f32,
}

impl From<&Prop> for ObstacleBox {
    fn from(prop: &Prop) -> Self {
        Self {
            center: prop.at + Vec3::Y * prop.size.y / 2.0,
            half: prop.size / 2.0,
            right: Vec2::new(sine(prop.turn + 90.0), -sine(prop.turn)),
            is_solid: prop.solid,
            is_opaque: prop.solid && !prop.see_through,
            prop: Some(prop.id),
            rise: 0.0,
        }
    }
}

/// By its series, which unlike the platform's function gives the same spawn points everywhere.
fn sine(degrees: f32) -> f32 {
    let folded = 90.0 - (180.0 - (f64::from(degrees) + 90.0).rem_euclid(360.0)).abs();
    let angle = folded.to_radians();
    let term = |rest: f64, n: u8| 1.0 - rest * angle * angle / f64::from(2 * n * (2 * n + 1));
    (angle * (1..8).rfold(1.0, term)) as f32
}

impl ObstacleBox {
    /// A solid box of a size, whose underside has its centre at an upright transform.
    pub fn standing(foot: Transform, size: Vec3) -> Self {
        Self {
            center: foot.translation + Vec3::Y * size.y / 2.0,
            half: size / 2.0,
            right: foot.right().xz(),
            is_solid: true,
            is_opaque: true,
            prop: None,
            rise: 0.0,
        }
    }

    /// With the height of the terrain under it.
    pub fn on(self, terrain: Option<&Heightfield>) -> Self {
        // What has sunk into a slope stands at its own level.
        let sunk = |it: &Heightfield| {
            (it.floor_at(self.center).height - self.center.y + self.half.y).clamp(0.0, 0.3)
        };
        let rise = |it: &Heightfield| match it.floor_at(self.center).kind.is_walkable()
            && it.has(it.locate(self.center).0)
        {
            true => it.rise_at(self.center) - sunk(it),
            false => (self.center.y - self.half.y).clamp(-0.5, 0.0),
        };
        Self {
            rise: terrain.map_or(0.0, rise),
            ..self
        }
    }

    /// The rectangle around it, in X and Z.
    #[inline]
    pub fn footprint(&self) -> Rect {
        let half = self.right.abs() * self.half.x + self.right.yx().abs() * self.half.z;
        let center = self.center.xz();
        let (min, max) = (center - half, center + half);
        Rect { min, max }
    }

    pub(crate) fn top(&self) -> f32 {
        self.center.y + self.half.y
    }

    /// Whether it is in the way of a body of some height that stands on the storey at `ground`.
    pub(crate) fn blocks(&self, ground: f32, height: f32) -> bool {
        let ground = ground + self.rise;
        self.is_solid
            && self.top() > ground + FLAT / 10.0
            && self.center.y - self.half.y < ground + height
    }

    /// Its lowest and its highest corner.
    pub fn extent(&self) -> [Vec3; 2] {
        let Rect { min, max } = self.footprint();
        let low = Vec3::new(min.x, self.center.y - self.half.y, min.y);
        [low, Vec3::new(max.x, self.top(), max.y)]
    }

    fn join(bounds: Option<[Vec3; 2]>, other: &Self) -> Option<[Vec3; 2]> {
        let [min, max] = other.extent();
        Some(bounds.map_or([min, max], |[low, high]| [low.min(min), high.max(max)]))
    }

    /// The first and the last of the cells that it reaches into.
    pub fn corners(&self, layout: &MazeLayout) -> [Cell; 2] {
        self.extent()
            .map(|it| layout.cell_at(it - Vec3::Y * self.rise))
    }

    pub(crate) fn cells(&self, layout: &MazeLayout) -> impl Iterator<Item = Cell> + use<> {
        let [min, max] = self.corners(layout);
        iproduct!(min.floor..=max.floor, min.row..=max.row, min.col..=max.col)
            .map(|(floor, row, col)| Cell::new(col, row, floor))
    }
}

/// The props of each cell. Those that can hide something come first, the highest first.
#[derive(Default)]
struct PropIndex {
    size: Option<MazeSize>,
    boxes: Vec<ObstacleBox>,
    /// Where each cell's entries begin.
    starts: Vec<u32>,
    /// The height up to which a prop hides things, and its index.
    entries: Vec<(f32, u32)>,
    /// For every four entries, and eight more: their footprints' centres and half sizes, and heights.
    packs: Vec<[Vec4; 5]>,
    /// The lowest and highest corner of them all.
    bounds: Option<[Vec3; 2]>,
}

/// All that stands in a level, and the floor maps that have been made of it.
#[derive(Default)]
#[doc(hidden)]
pub struct Obstacles {
    props: Arc<PropIndex>,
    terrain: Option<Arc<Heightfield>>,
    removed: BTreeSet<PropId>,
    own: Vec<ObstacleBox>,
    own_by_cell: HashMap<Cell, Vec<usize>>,
    /// The lowest and highest corner of all obstacles.
    bounds: Option<[Vec3; 2]>,
    /// By cell and clearance.
    pub(super) cache: RwLock<HashMap<(Cell, i32), CellState>>,
}

impl Clone for Obstacles {
    fn clone(&self) -> Self {
        let cache = self.cache.read().unwrap_or_else(PoisonError::into_inner);
        Self {
            cache: cache.clone().into(),
            ..self.without_maps()
        }
    }
}

impl Obstacles {
    /// The props and the terrain of a dungeon. What lies outside the maze is left out.
    pub fn new(
        maze: &(impl Passages + ?Sized),
        dungeon: Option<&Dungeon>,
        layout: &MazeLayout,
    ) -> Self {
        let props = dungeon.map_or(&[][..], Dungeon::props);
        let terrain = (dungeon.zip(maze.as_maze()))
            .and_then(|(it, maze)| Heightfield::new(maze, it, layout))
            .map(Arc::new);
        let Some(size) = maze.bounds().filter(|_| !props.is_empty()) else {
            return Self {
                terrain,
                ..Self::default()
            };
        };
        let boxes = Vec::from_iter(
            props
                .iter()
                .map(|it| ObstacleBox::from(it).on(terrain.as_deref())),
        );
        let mut all = Vec::with_capacity(2 * boxes.len());
        for ((it, prop), index) in boxes.iter().zip(props).zip(0..) {
            let [min, max] = it
                .corners(layout)
                .map(|cell| IVec3::from(<(i32, i32, i32)>::from(cell)));
            let last = IVec3::from(<(i32, i32, i32)>::from(size.last()));
            let (min, max) = (min.max(IVec3::ZERO), max.min(last));
            let hides = if it.is_opaque {
                it.top()
            } else {
                f32::NEG_INFINITY
            };
            let cells = iproduct!(min.z..=max.z, min.y..=max.y, min.x..=max.x)
                .take_while(|_| !prop.is_flat());
            all.extend(
                cells.map(|(floor, row, col)| {
                    (size.index(Cell::new(col, row, floor)), hides, index)
                }),
            );
        }
        all.sort_unstable_by(|a, b| (a.0.cmp(&b.0).then(b.1.total_cmp(&a.1))).then(a.2.cmp(&b.2)));
        let mut starts = Vec::with_capacity(size.cell_count() + 1);
        for (&(cell, ..), at) in all.iter().zip(0..) {
            starts.resize(cell + 1, at);
        }
        starts.resize(size.cell_count() + 1, all.len() as u32);
        let row = |&(_, hides, index): &(usize, f32, u32)| {
            let rect = boxes[index as usize].footprint();
            let (center, half) = (rect.center(), rect.half_size());
            [center.x, center.y, half.x, half.y, hides]
        };
        let rows = Vec::from_iter(all.iter().map(row).chain([[f32::NEG_INFINITY; 5]; 11]));
        let pack = |rows: &[[f32; 5]; 4]| std::array::from_fn(|at| rows.map(|it| it[at]).into());
        let packs = rows.as_chunks().0.iter().map(pack).collect();
        let bounds = all
            .iter()
            .map(|it| &boxes[it.2 as usize])
            .fold(None, ObstacleBox::join);
        let index = PropIndex {
            size: Some(size),
            boxes,
            starts,
            packs,
            entries: all.into_iter().map(|it| (it.1, it.2)).collect(),
            bounds,
        };
        Self {
            bounds,
            props: index.into(),
            terrain,
            ..Self::default()
        }
    }

    /// A copy for walls or obstacles that are only being tried.
    pub fn without_maps(&self) -> Self {
        Self {
            props: self.props.clone(),
            terrain: self.terrain.clone(),
            removed: self.removed.clone(),
            own: self.own.clone(),
            own_by_cell: self.own_by_cell.clone(),
            bounds: self.bounds,
            cache: RwLock::default(),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.props.entries.is_empty() && self.own.is_empty() && self.terrain.is_none()
    }

    #[inline]
    pub fn terrain(&self) -> Option<&Heightfield> {
        self.terrain.as_deref()
    }

    /// A point in a hollow of the terrain, moved into the storey that the hollow belongs to.
    #[inline]
    pub fn in_storey(&self, point: Vec3) -> Vec3 {
        self.terrain().map_or(point, |it| it.in_storey(point))
    }

    /// Shapes the terrain again, for a maze whose walls have changed.
    pub fn reshape(&mut self, maze: &Maze) {
        let old = self.terrain.take();
        self.terrain = old
            .and_then(|it| Heightfield::new(maze, &it.dungeon, &it.layout))
            .map(Arc::new);
    }

    /// The centre and the half size of a box around them all.
    #[inline]
    pub(crate) fn bounds(&self) -> (Vec3, Vec3) {
        let [min, max] = self.bounds.unwrap_or_default();
        (min.midpoint(max), (max - min) / 2.0 + 0.01)
    }

    pub fn own(&self) -> &[ObstacleBox] {
        &self.own
    }

    /// Replaces a game's own obstacles.
    pub fn set_own(&mut self, layout: &MazeLayout, mut own: Vec<ObstacleBox>) {
        own.iter_mut().for_each(|it| *it = it.on(self.terrain()));
        let old = std::mem::replace(&mut self.own, own);
        let pairs = itertools::Itertools::zip_longest(old.iter(), &self.own);
        let changed = pairs
            .map(|it| it.left_and_right())
            .filter(|it| it.0 != it.1);
        let changed = changed.flat_map(|it| [it.0, it.1]).flatten();
        let cells = Vec::from_iter(changed.flat_map(|it| it.cells(layout)));
        self.bounds = self.own.iter().fold(self.props.bounds, ObstacleBox::join);
        self.own_by_cell.clear();
        for (index, it) in self.own.iter().enumerate() {
            (it.cells(layout))
                .for_each(|cell| self.own_by_cell.entry(cell).or_default().push(index));
        }
        self.forget(cells);
    }

    /// Replaces the set of props that are gone.
    pub fn set_removed(&mut self, layout: &MazeLayout, removed: &BTreeSet<PropId>) {
        let changed = self.removed.symmetric_difference(removed);
        let boxes = changed.filter_map(|id| self.props.boxes.get(id.0 as usize));
        let cells = Vec::from_iter(boxes.flat_map(|it| it.cells(layout)));
        self.removed.clone_from(removed);
        self.forget(cells);
    }

    /// Drops what is known of the floor around some cells, in which a wall or an obstacle has changed.
    pub fn forget(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let around = |it: Cell| {
            let steps = iproduct!(-2..=2, -2..=2);
            steps.map(move |(x, z)| {
                Cell::new(it.col.wrapping_add(x), it.row.wrapping_add(z), it.floor)
            })
        };
        let stale = BTreeSet::from_iter(cells.into_iter().flat_map(around));
        let cache = self.cache.get_mut().unwrap_or_else(PoisonError::into_inner);
        let near = cache.iter().filter(|(key, _)| stale.contains(&key.0));
        let maps =
            BTreeSet::from_iter(near.filter_map(|(_, it)| Some(std::ptr::from_ref(it.map()?))));
        // A clear cell may be in a room that has just got its first obstacle.
        cache.retain(|_, it| {
            it.map()
                .is_some_and(|map| !maps.contains(&std::ptr::from_ref(map)))
        });
    }

    #[inline]
    fn entries(&self, cell: Cell) -> &[(f32, u32)] {
        let index = &*self.props;
        let Some(at) = index
            .size
            .filter(|it| it.contains(cell))
            .map(|it| it.index(cell))
        else {
            return &[];
        };
        &index.entries[index.starts[at] as usize..index.starts[at + 1] as usize]
    }

    /// The props that reach into a cell, gone or not, except those that lie flat.
    pub fn props_in(&self, cell: Cell) -> impl Iterator<Item = &ObstacleBox> {
        (self.entries(cell).iter()).map(|it| &self.props.boxes[it.1 as usize])
    }

    fn own_in(&self, cell: Cell) -> impl Iterator<Item = &ObstacleBox> {
        let indices = (!self.own.is_empty()).then(|| self.own_by_cell.get(&cell));
        (indices.flatten().into_iter().flatten()).map(|&index| &self.own[index])
    }

    #[inline]
    fn stands(&self, it: &ObstacleBox) -> bool {
        it.prop.is_none_or(|id| !self.removed.contains(&id))
    }

    /// What stands or hangs in a cell.
    pub(crate) fn in_cell(&self, cell: Cell) -> impl Iterator<Item = &ObstacleBox> {
        (self.props_in(cell).filter(|it| self.stands(it))).chain(self.own_in(cell))
    }

    /// Calls `test` with each obstacle of a cell that may hide something above a height.
    #[inline(always)]
    pub(crate) fn each_opaque(&self, cell: Cell, above: f32, mut test: impl FnMut(&ObstacleBox)) {
        for &(_, index) in self.entries(cell).iter().take_while(|it| it.0 > above) {
            let it = &self.props.boxes[index as usize];
            if self.stands(it) {
                test(it);
            }
        }
        if !self.own.is_empty() {
            self.each_own_opaque(cell, &mut test);
        }
    }

    #[inline(never)]
    fn each_own_opaque(&self, cell: Cell, test: &mut dyn FnMut(&ObstacleBox)) {
        self.own_in(cell).filter(|it| it.is_opaque).for_each(test);
    }

    /// False if nothing is near a line, whose ends are in these cells, above a height. It tests
    /// eight props at a time, since most of its time would else go in mispredicted branches.
    #[inline(always)]
    pub(crate) fn may_hide(&self, [a, b]: [Vec2; 2], [min, max]: [IVec3; 2], above: f32) -> bool {
        let (index, span) = (&*self.props, max.saturating_sub(min));
        let is_short = min.cmpge(IVec3::ZERO).all() && span.cmplt(IVec3::new(4, 1, 4)).all();
        let holds = |size: &MazeSize| size.contains(Cell::new(max.x, max.z, max.y));
        let Some(size) = (index.size).filter(|it| is_short && self.own.is_empty() && holds(it))
        else {
            return true;
        };
        let (middle, half) = (a.midpoint(b), (b - a) / 2.0);
        let mut found = BVec4A::FALSE;
        for row in min.z..=max.z {
            let first = size.index(Cell::new(min.x, row, min.y));
            let mut at = index.starts[first] as usize / 4;
            let end = (index.starts[first + span.x as usize + 1] as usize).div_ceil(4);
            loop {
                for &[x, z, half_x, half_z, top] in &index.packs[at..at + 2] {
                    let (x, z, reach) = (x - middle.x, z - middle.y, half.abs());
                    let aside = (x * half.y - z * half.x).abs();
                    found |= top.cmpgt(Vec4::splat(above))
                        & x.abs().cmple(half_x + reach.x)
                        & z.abs().cmple(half_z + reach.y)
                        & aside.cmple(half_x * reach.y + half_z * reach.x);
                }
                at += 2;
                if at >= end {
                    break;
                }
            }
        }
        found.any()
    }

    /// The cells that something reaches into.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let all = self.props.size.into_iter().flat_map(MazeSize::cells);
        let terrain = self.terrain.iter().flat_map(|it| it.cells());
        (all.filter(|&cell| !self.entries(cell).is_empty()))
            .chain(self.own_by_cell.keys().copied())
            .chain(terrain)
    }
}
