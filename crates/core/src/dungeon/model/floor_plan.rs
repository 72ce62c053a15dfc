//! A model on the grid of one layout: its heightfield, its doorways, and the proof that they are joined.
//!
//! Points are in metres, from the north-west corner of its cells and the level of its floor.

mod doorways;
mod places;
mod proof;

use std::sync::OnceLock;

use bevy_math::{IRect, IVec2, Rect, Vec2, Vec3, Vec3Swizzles};

pub(crate) use self::{
    doorways::PlanDoorway,
    places::{Place, PlanCell},
};
use super::{
    geometry::{Contents, Extent, Shown, Triangle, metres},
    raster::{self, SKY},
};
use crate::{
    dungeon::{
        contents::terrain::Column,
        furnishing::kind::millimetres,
        interior::{bit_grid::BitGrid, subcells::Subcells},
        terrain::{REACH, STEP, rectangles::squares, relief::Relief},
    },
    grid::MazeError,
    layout::MazeLayout,
};

/// The most cells along a model.
const MAX_CELLS: i32 = 16;

/// How far short of its cells a model may end, in metres.
const SHORTFALL: f32 = 0.05;

pub(crate) struct FloorPlan {
    pub(crate) layout: MazeLayout,
    /// Its columns and rows.
    pub(crate) size: IVec2,
    /// Its own origin, in the file's space.
    pub(crate) origin: Vec3,
    pub(crate) relief: Relief,
    /// The same after one, two and three quarter turns.
    turned: [OnceLock<Relief>; 3],
    /// What no part of a body may be over.
    pub(crate) blocked: Vec<Rect>,
    pub(crate) has_ceiling: bool,
    pub(crate) doorways: Vec<PlanDoorway>,
    /// For each optional part of the model, its doorway.
    pub(crate) owners: Vec<usize>,
    /// In reading order.
    pub(crate) cells: Vec<PlanCell>,
    /// The markers, except those of doorways.
    pub(crate) places: Vec<Place>,
    /// The free ones are where the body's middle gets to, whichever doorways are used.
    pub(crate) reached: Option<Subcells>,
    /// Why it cannot be used. A picture of it can still be drawn.
    pub(crate) faults: Vec<String>,
}

impl Extent {
    /// The cells that it fills, if it is no more than `overhang` larger than they are.
    pub(super) fn cells(&self, cell_size: f32, overhang: f32) -> Option<IVec2> {
        let size = (self.max - self.min).xz();
        let cells = ((size + SHORTFALL) / cell_size).floor();
        ((size - cells * cell_size).max_element() <= overhang && cells.min_element() >= 1.0)
            .then(|| cells.as_ivec2())
    }
}

impl FloorPlan {
    pub(super) fn new(
        contents: &Contents,
        extent: Extent,
        layout: MazeLayout,
    ) -> Result<Self, MazeError> {
        let (cell, length) = (layout.cell_size, (extent.max - extent.min).xz());
        // What sticks out must stay inside the level's own walls.
        let Some(size) = extent.cells(cell, layout.wall_thickness + SHORTFALL) else {
            let near = (length / cell).round().max(Vec2::ONE) * cell;
            let Extent { min, max, .. } = extent;
            let advice = match max.y - min.y > 2.0 * length.y {
                true => "It seems to lie on its side: export it with +Y up".into(),
                false => format!(
                    "Make it a whole number of cells, such as {} by {} m, or set `cell_size` to the grid that it was made for. \
                     Its solid meshes, hidden ones too, reach from x {:.2} to {:.2} and from z {:.2} to {:.2}: mark any that stick out as `decor`",
                    near.x, near.y, min.x, max.x, min.z, max.z
                ),
            };
            return Err(MazeError::file(format!(
                "it is off the grid: it is {:.2} by {:.2} m, and cells are {cell} m. {advice}",
                length.x, length.y
            )));
        };
        if size.max_element() > MAX_CELLS {
            let (found, allowed) = (
                format!("{}x{} cells", size.x, size.y),
                format!("at most {MAX_CELLS} cells each way"),
            );
            return Err(MazeError::setting("its size", found, allowed).past_limit());
        }
        let corner = extent.min.midpoint(extent.max).xz() - size.as_vec2() * cell / 2.0;
        let across = 4 * layout.subcells();
        let mut plan = Self {
            origin: corner.extend(extent.floor).xzy(),
            relief: Relief::flat(
                IRect::from_corners(IVec2::ZERO, size * across),
                cell / across as f32,
            ),
            turned: Default::default(),
            blocked: Vec::new(),
            has_ceiling: false,
            doorways: Vec::new(),
            owners: Vec::new(),
            cells: Vec::new(),
            places: Vec::new(),
            reached: None,
            faults: Vec::new(),
            layout,
            size,
        };
        // What is there only for a used doorway counts as always there, which is safe.
        let optional = contents
            .parts
            .iter()
            .filter(|it| it.shown == Shown::IfUsed)
            .flat_map(|it| &it.triangles);
        let origin = plan.origin;
        let solids = contents
            .triangles
            .iter()
            .chain(optional)
            .map(|it| metres(it).map(|it| it - origin));
        raster::rasterize(solids, &mut plan.relief, &layout)?;
        plan.find_cells();
        let (bounds, spare) = (plan.relief.bounds, layout.spare_headroom());
        let covered = BitGrid::from_fn(bounds.size(), |at| plan.relief.get(at).ceiling != SKY);
        plan.set_ceilings();
        raster::cut_off_slopes(&mut plan.relief);
        raster::cut_off_corners(&mut plan.relief, spare);
        plan.find_doorways(contents);
        if plan.doorways.is_empty() {
            return Ok(plan);
        }
        let starts = plan
            .doorways
            .iter()
            .map(|it| plan.threshold(it.cell, it.side));
        let (reached, has_ceiling) = (raster::flood(&plan.relief, starts, spare), plan.has_ceiling);
        plan.relief.change(bounds, |at, it| {
            it.is_cut_off = !reached.get(at);
            // A mesh is hollow, and this is the inside of a wall.
            if it.is_cut_off
                && covered.get(at)
                && i32::from(it.floor).abs() <= STEP
                && (!has_ceiling || it.ceiling <= 0)
            {
                *it = Column {
                    floor: Column::PILLAR,
                    ..Column::default()
                };
            }
        });
        plan.blocked = plan.relief.hazards(spare).blocked;
        plan.prove();
        plan.find_places(contents);
        Ok(plan)
    }

    /// Counts the ceilings from a plain room's. Only a model that is nearly all covered keeps a higher one.
    fn set_ceilings(&mut self) {
        let (bounds, headroom) = (self.relief.bounds, millimetres(self.layout.headroom()));
        let floors = self
            .relief
            .within(bounds)
            .filter(|it| !it.is_cut_off && it.floor != Column::PILLAR);
        self.has_ceiling =
            2 * floors.clone().filter(|it| it.ceiling != SKY).count() > floors.count() * 3 / 2;
        let highest = if self.has_ceiling {
            millimetres(REACH)
        } else {
            0
        };
        self.relief.change(bounds, |_, it| {
            it.ceiling = match it.floor == Column::PILLAR {
                true => 0,
                false => (i32::from(it.ceiling) - headroom).clamp(-30_000, highest) as i16,
            };
        });
    }

    /// The subcells along a cell.
    pub(crate) fn across(&self) -> i32 {
        self.relief.bounds.width() / self.size.x
    }

    pub(crate) fn each_cell(&self) -> impl Iterator<Item = (IVec2, &PlanCell)> + Clone {
        squares(IRect::from_corners(IVec2::ZERO, self.size)).zip(&self.cells)
    }

    pub(crate) fn corners(&self, triangle: &Triangle) -> [Vec3; 3] {
        metres(triangle).map(|it| it - self.origin)
    }

    fn floor_at(&self, point: Vec2) -> Vec3 {
        let column = self.relief.get((point / self.relief.pitch).as_ivec2());
        point.extend(f32::from(column.ground()) / 1000.0).xzy()
    }

    /// A point as the artist finds it.
    pub(crate) fn describe(&self, point: Vec2) -> String {
        // Adding 0 turns −0 into 0.
        let at = ((point + self.origin.xz()) * 10.0).round() / 10.0;
        format!(
            "x {:.1}, z {:.1} (y {:.1} in Blender)",
            at.x + 0.0,
            at.y + 0.0,
            0.0 - at.y
        )
    }

    /// After some quarter turns clockwise, with its corner still at the origin.
    pub(super) fn turned_relief(&self, turns: u8) -> &Relief {
        match turns % 4 {
            0 => &self.relief,
            turns => self.turned[usize::from(turns) - 1]
                .get_or_init(|| self.turned_relief(turns - 1).turned()),
        }
    }
}
