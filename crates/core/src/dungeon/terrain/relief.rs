//! The floor and the ceiling of a built room, subcell by subcell.

use std::{ops::Range, sync::Arc};

use bevy_math::{IRect, IVec2, Rect, ivec2};

use super::{
    FloorKind, Hazards, PIT_DEPTH, STEP, WADING_DEPTH,
    rectangles::{exactly, squares},
};
use crate::{
    dungeon::{
        Room,
        contents::terrain::{Column, RoomTerrain},
    },
    grid::Cell,
    layout::MazeLayout,
};

/// The thickness of a bridge, in millimetres.
pub(crate) const DECK: i32 = 250;

/// Half the thickness of the obstacle at the edge of a drop, in metres.
const EDGE: f32 = 0.02;

/// Subcells are counted from the maze's origin.
#[derive(Clone)]
pub(crate) struct Relief {
    pub(crate) bounds: IRect,
    /// The side of a subcell, in metres.
    pub(crate) pitch: f32,
    /// All rooms of one model share them.
    columns: Arc<[Column]>,
}

impl Column {
    #[inline]
    pub(crate) fn kind(&self) -> FloorKind {
        let floor = i32::from(self.floor);
        match self.water.map(|it| i32::from(it) - floor) {
            _ if self.floor == Self::PILLAR => FloorKind::Rock,
            // A body that fell in could not climb out.
            _ if self.is_cut_off && floor < -STEP => FloorKind::Pit,
            _ if self.is_cut_off => FloorKind::Rock,
            Some(depth) if depth > WADING_DEPTH => FloorKind::DeepWater,
            Some(1..) => FloorKind::ShallowWater,
            _ if floor <= -PIT_DEPTH => FloorKind::Pit,
            _ => FloorKind::Dry,
        }
    }

    /// The floor, or for a pillar that around its foot.
    #[inline]
    pub(crate) fn ground(&self) -> i16 {
        if self.floor == Self::PILLAR {
            self.bed
        } else {
            self.floor
        }
    }

    #[inline]
    pub(crate) fn lowest_ceiling(&self) -> i32 {
        i32::from(self.ceiling)
            - (i32::from(self.tilt[0]).abs() + i32::from(self.tilt[1]).abs()) / 2
    }

    /// Whether a body stands on it, given how much lower than a plain room it may be.
    #[inline]
    pub(crate) fn is_walkable(&self, spare: i32) -> bool {
        self.kind().is_walkable() && i32::from(self.floor) - self.lowest_ceiling() <= spare
    }

    /// Whether it needs a hole in the floor's slab.
    pub(crate) fn is_sunk(&self) -> bool {
        self.bed < 0
    }

    /// Whether it needs a hole in the roof.
    pub(crate) fn is_raised(&self) -> bool {
        self.ceiling > 0
    }
}

impl Relief {
    pub(crate) fn flat(bounds: IRect, pitch: f32) -> Self {
        let columns =
            std::iter::repeat_n(Column::default(), bounds.size().element_product() as usize)
                .collect();
        Self {
            bounds,
            pitch,
            columns,
        }
    }

    pub(crate) fn bounds_of(room: &Room, layout: &MazeLayout) -> IRect {
        let [min, max] = [room.min, room.max].map(|it| ivec2(it.col, it.row));
        IRect::from_corners(min * layout.subcells(), (max + 1) * layout.subcells())
    }

    pub(crate) fn of_room(room: &Room, layout: &MazeLayout) -> Self {
        let pitch = layout.cell_size / layout.subcells() as f32;
        Self::flat(Self::bounds_of(room, layout), pitch)
    }

    /// The room lies in the maze. Subcells that the runs leave out are flat.
    pub(crate) fn read(stored: &RoomTerrain, room: &Room, layout: &MazeLayout) -> Self {
        let mut relief = Self::of_room(room, layout);
        let mut rest = Arc::make_mut(&mut relief.columns);
        for run in &stored.runs {
            let own;
            (own, rest) = rest.split_at_mut(rest.len().min(run.0 as usize));
            own.fill(Column::of(run));
        }
        relief
    }

    /// After a quarter turn clockwise. Its corner is at the origin, before and after.
    pub(crate) fn turned(&self) -> Self {
        let bounds = IRect::new(0, 0, self.bounds.height(), self.bounds.width());
        let columns = squares(bounds).map(|at| self.get(ivec2(at.y, bounds.width() - 1 - at.x)));
        Self {
            bounds,
            pitch: self.pitch,
            columns: columns.collect(),
        }
    }

    pub(crate) fn moved(&self, by: IVec2) -> Self {
        Self {
            bounds: IRect::from_corners(self.bounds.min + by, self.bounds.max + by),
            ..self.clone()
        }
    }

    /// The subcells of the cells from `min` to `max`.
    pub(crate) fn of_cells(&self, [min, max]: [Cell; 2], layout: &MazeLayout) -> IRect {
        let across = (layout.cell_size / self.pitch + 0.5) as i32;
        IRect::from_corners(
            ivec2(min.col, min.row) * across,
            (ivec2(max.col, max.row) + 1) * across,
        )
    }

    pub(crate) fn stored(&self, room: &Room, patterns: Vec<String>) -> RoomTerrain {
        let runs = self
            .columns
            .chunk_by(PartialEq::eq)
            .map(Column::run)
            .collect();
        RoomTerrain {
            room: room.id,
            patterns,
            runs,
        }
    }

    #[inline]
    fn index(&self, at: IVec2) -> Option<usize> {
        let (own, size) = (at.wrapping_sub(self.bounds.min), self.bounds.size());
        (own.as_uvec2().cmplt(size.as_uvec2()).all()).then(|| (own.y * size.x + own.x) as usize)
    }

    /// Flat outside its bounds.
    #[inline]
    pub(crate) fn get(&self, at: IVec2) -> Column {
        self.index(at)
            .map_or_else(Column::default, |it| self.columns[it])
    }

    /// The place in `columns` of each row of a rectangle, with that row's first subcell.
    #[inline]
    fn spans(&self, rect: IRect) -> impl Iterator<Item = (IVec2, Range<usize>)> + Clone + use<> {
        let (bounds, IRect { min, max }) = (self.bounds, rect.intersect(self.bounds));
        (min.y..max.y).filter(move |_| min.x < max.x).map(move |z| {
            let first = ((z - bounds.min.y) * bounds.width() + min.x - bounds.min.x) as usize;
            (ivec2(min.x, z), first..first + (max.x - min.x) as usize)
        })
    }

    /// The subcells of a rectangle that lie in its bounds.
    #[inline]
    pub(crate) fn within(&self, rect: IRect) -> impl Iterator<Item = &Column> + Clone {
        self.spans(rect).flat_map(|(_, span)| &self.columns[span])
    }

    #[inline]
    pub(crate) fn change(&mut self, rect: IRect, mut change: impl FnMut(IVec2, &mut Column)) {
        let (spans, columns) = (self.spans(rect), Arc::make_mut(&mut self.columns));
        for (first, span) in spans {
            for (column, x) in columns[span].iter_mut().zip(first.x..) {
                change(first.with_x(x), column);
            }
        }
    }

    pub(crate) fn to_metres(&self, rect: IRect) -> Rect {
        let [min, max] = [rect.min, rect.max].map(|it| it.as_vec2() * self.pitch);
        Rect { min, max }
    }

    /// Rectangles that cover just the subcells of `area` that are wanted, in metres.
    pub(crate) fn select(&self, area: IRect, is_wanted: impl Fn(&Column) -> bool) -> Vec<Rect> {
        let found = exactly(area.intersect(self.bounds), |at| is_wanted(&self.get(at)));
        found.into_iter().map(|it| self.to_metres(it)).collect()
    }

    /// `spare` is the headroom that a body does not need, in millimetres.
    pub(crate) fn hazards(&self, spare: i32) -> Hazards {
        // With a border of plain floor. What cannot be stood on has a floor that makes no drop.
        const BLOCKED: i32 = 1 << 20;
        let (outer, mut hazards) = (self.bounds.inflate(1), Hazards::default());
        let mut floors = vec![0; outer.size().element_product() as usize];
        let index = |at: IVec2| (at - outer.min).dot(ivec2(1, outer.width())) as usize;
        for (first, span) in self.spans(self.bounds) {
            for (floor, column) in floors[index(first)..].iter_mut().zip(&self.columns[span]) {
                *floor = if column.is_walkable(spare) {
                    column.floor.into()
                } else {
                    BLOCKED
                };
            }
        }
        if floors.contains(&BLOCKED) {
            let blocked = exactly(self.bounds, |at| floors[index(at)] == BLOCKED);
            hazards
                .blocked
                .extend(blocked.into_iter().map(|it| self.to_metres(it)));
        }
        if self.columns.iter().any(|it| it.water.is_some()) {
            hazards.wet = self.select(self.bounds, |it| it.kind() == FloorKind::ShallowWater);
        }
        let area = IRect::from_corners(self.bounds.min, outer.max);
        for (back, stride) in [(IVec2::X, 1), (IVec2::Y, outer.width() as usize)] {
            let is_drop = |(a, b): (&i32, &i32)| (STEP + 1..BLOCKED / 2).contains(&(a - b).abs());
            // Most rooms have none, and this is a much faster way to find that out.
            if !floors
                .iter()
                .zip(&floors[stride..])
                .fold(false, |any, it| any | is_drop(it))
            {
                continue;
            }
            for rect in exactly(area, |at| {
                is_drop((&floors[index(at)], &floors[index(at) - stride]))
            }) {
                let line = |nth: i32| {
                    let min = rect.min + back * nth;
                    IRect::from_corners(min, min + rect.size() * (1 - back))
                };
                let lines = (0..rect.size().dot(back)).map(line);
                (hazards.blocked).extend(lines.map(|it| self.to_metres(it).inflate(EDGE)));
            }
        }
        hazards
    }
}
