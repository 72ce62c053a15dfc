//! The pieces of terrain, and the holes that it needs in the slabs.

use bevy_math::{IRect, IVec2, Rect, Vec2, Vec3, Vec3Swizzles, ivec2, vec3};
use bevy_platform::collections::HashMap;
use itertools::{Itertools, iproduct};

use super::{Block, ChunkId, MazeLayout, Piece, Role, Shape, TriMesh, rock_mesh};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    dungeon::{
        Dungeon, FloorKind, Heightfield, RoomId,
        contents::terrain::Column,
        pose::step,
        terrain::{
            rectangles::{cover, exactly, squares},
            relief::{DECK, Relief},
        },
    },
    grid::{Cell, Direction},
};

/// The cells along one piece of rock or of a model. Its collider is then made in a fraction of a frame.
const MESH_CELLS: i32 = 2;

/// The heights to which [`Heightfield::blocks`] rounds a cave's floor and ceiling, in metres.
const TERRACES: [f32; 2] = [0.07, 0.4];

/// A piece of [terrain](crate::dungeon::DungeonConfig::with_terrain). Its transform is at the centre
/// of its first cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct Terrain {
    /// What it is.
    pub part: TerrainPart,
    /// The north-west corner of the cells that it lies in.
    pub min: Cell,
    /// The south-east corner of those cells.
    pub max: Cell,
    /// The built or modelled room that it belongs to. It is `None` in a cave.
    pub room: Option<RoomId>,
}

/// What a piece of [`Terrain`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub enum TerrainPart {
    /// A built room's steps, basins, bridges and pillars, as boxes.
    Floor,
    /// A built room's vaults and beams, as a triangle mesh.
    Ceiling,
    /// A cave's floor, walls and ceiling, as a triangle mesh.
    Rock,
    /// The surface of water. It has no collider.
    Water,
    /// What is solid of a [modelled room](crate::dungeon::RoomModel), as a triangle mesh. The room's own entity draws it.
    Model,
}

impl Terrain {
    /// The same cells in parts whose meshes are quick to make.
    fn blocks(self) -> impl Iterator<Item = Self> {
        let is_first = move |it: &Cell| {
            (it.col - self.min.col) % MESH_CELLS == 0 && (it.row - self.min.row) % MESH_CELLS == 0
        };
        self.cells().filter(is_first).map(move |min| {
            let max = Cell::new(
                self.max.col.min(min.col + MESH_CELLS - 1),
                self.max.row.min(min.row + MESH_CELLS - 1),
                min.floor,
            );
            Self { min, max, ..self }
        })
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (min, max) = (self.min, self.max);
        iproduct!(min.row..=max.row, min.col..=max.col)
            .map(move |(row, col)| Cell::new(col, row, min.floor))
    }
}

fn subcells(layout: &MazeLayout, min: Cell, max: Cell) -> IRect {
    IRect::from_corners(
        ivec2(min.col, min.row) * layout.subcells(),
        (ivec2(max.col, max.row) + 1) * layout.subcells(),
    )
}

fn block(rect: Rect, bottom: f32, top: f32) -> Block {
    Block::between(
        vec3(rect.min.x, bottom, rect.min.y),
        vec3(rect.max.x, top, rect.max.y),
    )
}

fn metres(millimetres: impl Into<i32>) -> f32 {
    millimetres.into() as f32 / 1000.0
}

impl Dungeon {
    /// Where the built rooms that reach into some cells need the roof or the lowest slab to be cut away, in X and Z.
    pub(super) fn holes(
        &self,
        layout: &MazeLayout,
        [min, max]: [Cell; 2],
        is_roof: bool,
    ) -> Vec<Rect> {
        let stored = self
            .furniture()
            .terrain
            .as_ref()
            .map_or(&[][..], |it| &it.rooms);
        // A chunk's slab reaches a little into the cells to its north and west.
        let around = [(min, -1), (max, 1)]
            .map(|(it, by)| it.moved(Direction::East, by).moved(Direction::South, by));
        let cells = super::chunk::rectangle(min, max, 1);
        let rooms = cells
            .filter_map(|it| self.room_at(it))
            .dedup_by(|a, b| a.id == b.id)
            .unique_by(|it| it.id);
        let holes = rooms.filter(|it| it.is_mappable()).filter_map(|room| {
            let relief = match stored.binary_search_by_key(&room.id, |it| it.room) {
                Ok(at) => Relief::read(&stored[at], room, layout),
                Err(_) => {
                    let model = self.placed_model(room, layout)?;
                    // The roof would otherwise stay round each of its pillars.
                    if is_roof && model.has_ceiling() {
                        let square = |it| {
                            Rect::from_center_size(
                                layout.cell_center(it).xz(),
                                Vec2::splat(layout.cell_size),
                            )
                        };
                        let rows = Vec::from_iter(room.cells());
                        let runs = rows.chunk_by(|a, b| a.neighbor(Direction::East) == *b);
                        return Some(
                            runs.map(|it| square(it[0]).union(square(it[it.len() - 1])))
                                .collect(),
                        );
                    }
                    model.relief()
                }
            };
            let is_open = if is_roof {
                Column::is_raised
            } else {
                Column::is_sunk
            };
            Some(relief.select(relief.of_cells(around, layout), is_open))
        });
        holes.flatten().collect()
    }

    pub(super) fn is_rock(&self, cell: Cell) -> bool {
        (self.furniture().terrain.as_ref()).is_some_and(|it| it.rock.binary_search(&cell).is_ok())
    }
}

impl Heightfield {
    /// A chunk's pieces. They take long to shape, so each has none until it is [completed](Self::complete).
    #[doc(hidden)]
    pub fn pieces(&self, chunk: ChunkId) -> Vec<Piece> {
        let (min, max) = chunk.corners(Some(self.size));
        let whole = Terrain {
            part: TerrainPart::Rock,
            room: None,
            min,
            max,
        };
        let mut parts = Vec::new();
        for own in whole.blocks() {
            let rock = || own.cells().filter(|&it| self.is_rock(it));
            parts.extend(rock().next().map(|_| own));
            let has_pool = rock().any(|it| self.is_near_pool(it));
            parts.extend(has_pool.then_some(Terrain {
                part: TerrainPart::Water,
                ..own
            }));
        }
        let built = whole
            .cells()
            .filter(|&it| self.has(it) && !self.is_rock(it));
        for room in built
            .filter_map(|it| self.dungeon.room_at(it))
            .unique_by(|it| it.id)
        {
            let own = Terrain {
                min: Cell::new(
                    room.min.col.max(min.col),
                    room.min.row.max(min.row),
                    min.floor,
                ),
                max: Cell::new(
                    room.max.col.min(max.col),
                    room.max.row.min(max.row),
                    min.floor,
                ),
                room: Some(room.id),
                ..whole
            };
            if self.model(room.id).is_some() {
                parts.extend(
                    Terrain {
                        part: TerrainPart::Model,
                        ..own
                    }
                    .blocks(),
                );
                continue;
            }
            let Some((relief, area)) = self.relief_of(&own) else {
                continue;
            };
            let has = |is_it: fn(Column) -> bool| squares(area).any(|at| is_it(relief.get(at)));
            let wanted = [
                // The rim of a hollow may lie in the next chunk.
                (
                    TerrainPart::Floor,
                    squares(area.inflate(1)).any(|at| relief.get(at).bed != 0)
                        || has(|it| it.floor != 0),
                ),
                (
                    TerrainPart::Ceiling,
                    self.open_top(min.floor).is_none() && has(|it| it.ceiling != 0),
                ),
                (TerrainPart::Water, has(|it| it.water.is_some())),
            ];
            parts.extend(
                wanted
                    .into_iter()
                    .filter(|it| it.1)
                    .map(|(part, _)| Terrain { part, ..own }),
            );
        }
        parts.sort_by_key(|it| it.part == TerrainPart::Water);
        let piece = |it: Terrain| {
            Piece::marker(
                Role::Terrain(it),
                self.layout.cell_center(it.min),
                Direction::North,
            )
        };
        parts.into_iter().map(piece).collect()
    }

    /// Gives a piece of terrain its shape. In a `flat` level, that is all that stops a body.
    #[doc(hidden)]
    pub fn complete(&self, piece: &mut Piece, is_flat: bool) {
        let Role::Terrain(it) = piece.role else {
            return;
        };
        let origin = self.layout.cell_center(it.min).with_y(0.0);
        let mut mesh = TriMesh::default();
        let mut blocks = Vec::new();
        match it.part {
            TerrainPart::Floor | TerrainPart::Rock | TerrainPart::Model if is_flat => {
                blocks = self.barriers(&it)
            }
            TerrainPart::Floor => blocks = self.blocks(&it),
            TerrainPart::Ceiling if !is_flat => mesh = self.ceiling_mesh(&it).unwrap_or_default(),
            TerrainPart::Model => mesh = self.model_mesh(&it).unwrap_or_default(),
            TerrainPart::Rock => mesh = rock_mesh::mesh(self, it.min, it.max),
            _ => {}
        }
        blocks.iter_mut().for_each(|it| it.center -= origin);
        mesh.vertices.iter_mut().for_each(|it| *it -= origin);
        piece.shape = match (blocks.is_empty(), mesh.triangles.is_empty()) {
            (false, _) => Shape::Blocks(blocks),
            (_, false) => Shape::Mesh(mesh),
            _ => Shape::None,
        };
    }

    fn relief_of(&self, it: &Terrain) -> Option<(&Relief, IRect)> {
        let relief = self.relief(it.room?)?;
        Some((relief, relief.of_cells([it.min, it.max], &self.layout)))
    }

    /// The triangles of a model whose middles lie in a piece's cells.
    fn model_mesh(&self, it: &Terrain) -> Option<TriMesh> {
        let (room, storey) = (
            self.dungeon.rooms().get(it.room?.0 as usize)?,
            self.layout.cell_center(it.min).y,
        );
        let is_own = |[a, b, c]: &[Vec3; 3]| {
            let cell = self.layout.cell_at((a + b + c) / 3.0);
            (it.min.col..=it.max.col).contains(&cell.col.max(room.min.col).min(room.max.col))
                && (it.min.row..=it.max.row).contains(&cell.row.max(room.min.row).min(room.max.row))
        };
        // The slab is there already, and a body slides over that more smoothly.
        let is_in_slab =
            |corners: &[Vec3; 3]| corners.iter().all(|it| (it.y - storey).abs() < 0.0005);
        let (mut mesh, mut numbers) = (TriMesh::default(), HashMap::<_, u32>::new());
        for corners in self
            .model(room.id)?
            .triangles(&self.maze, &self.dungeon)
            .filter(|it| is_own(it) && !is_in_slab(it))
        {
            let triangle = corners.map(|corner| {
                *numbers
                    .entry(corner.to_array().map(f32::to_bits))
                    .or_insert_with(|| {
                        mesh.vertices.push(corner - Vec3::Y * storey);
                        mesh.vertices.len() as u32 - 1
                    })
            });
            mesh.add_triangle(triangle);
        }
        Some(mesh)
    }

    fn barriers(&self, it: &Terrain) -> Vec<Block> {
        let (area, room) = (subcells(&self.layout, it.min, it.max), |cell| {
            self.dungeon.room_at(cell).map(|it| it.id)
        });
        let [min, max] = [area.min, area.max].map(|it| it.as_vec2() * self.pitch());
        let own = it.cells().filter(|&cell| {
            if it.room.is_some() {
                room(cell) == it.room
            } else {
                self.is_rock(cell)
            }
        });
        let rects = self
            .hazards(own)
            .blocked
            .into_iter()
            .map(|it| it.intersect(Rect { min, max }));
        rects
            .filter(|it| it.size().min_element() > 0.001)
            .map(|it| block(it, 0.0, self.layout.headroom()))
            .collect()
    }

    /// A piece as boxes, in X and Z of the maze and from the level of its storey. They are exact for
    /// a built floor, and follow anything else subcell by subcell.
    pub(crate) fn blocks(&self, it: &Terrain) -> Vec<Block> {
        let layout = &self.layout;
        let (area, pitch) = (self.relief_of(it)).map_or(
            (subcells(layout, it.min, it.max), self.pitch()),
            |(relief, area)| (area, relief.pitch),
        );
        let (headroom, is_roofed) = (layout.headroom(), self.open_top(it.min.floor).is_none());
        let middle = |at: IVec2| (at.as_vec2() + 0.5) * self.pitch();
        let cell = |at: IVec2| {
            Cell::new(
                at.x / layout.subcells(),
                at.y / layout.subcells(),
                it.min.floor,
            )
        };
        let rock = |at: IVec2| Some(self.rock(cell(at))?.sample(middle(at)));
        let terrace =
            |height: f32, which: usize| (height / TERRACES[which]).round() * TERRACES[which];
        // The heights of what is solid from below, and of what is solid from above.
        let (floors, ceilings): (Vec<Option<f32>>, Vec<Option<f32>>) =
            (squares(area).map(|at| match (it.part, self.relief_of(it)) {
                (TerrainPart::Floor, Some((relief, _))) => {
                    let (column, around) =
                        (relief.get(at), squares(IRect::from_corners(at - 1, at + 2)));
                    let is_rim = { around }.any(|it| relief.get(it).is_sunk());
                    let height = if column.bed == 0 {
                        -layout.slab_thickness
                    } else {
                        metres(column.bed)
                    };
                    ((column.bed != 0 || is_rim).then_some(height), None)
                }
                (TerrainPart::Model, Some((relief, _))) => {
                    let column = relief.get(at);
                    let is_hollow = || {
                        relief
                            .within(IRect::from_corners(at - 1, at + 2))
                            .any(Column::is_sunk)
                    };
                    let floor = match terrace(metres(column.floor), 0) {
                        _ if column.floor == Column::PILLAR => f32::INFINITY,
                        height => height + 0.0,
                    };
                    let ceiling = terrace(headroom + metres(column.ceiling), 1)
                        .max(floor + layout.body_height + 0.1);
                    (
                        (floor != 0.0 || is_hollow()).then_some(floor),
                        (column.ceiling != 0).then_some(ceiling),
                    )
                }
                (TerrainPart::Ceiling, Some((relief, _))) => {
                    let column = relief.get(at);
                    (
                        None,
                        (column.ceiling != 0).then(|| headroom + metres(column.lowest_ceiling())),
                    )
                }
                (TerrainPart::Rock, _) => {
                    rock(at).map_or((None, None), |it| match it.wall + it.recess / 2.0 < 0.0 {
                        true => (Some(f32::INFINITY), None),
                        false => (
                            Some(terrace(it.floor, 0)),
                            is_roofed.then(|| {
                                terrace(it.ceiling, 1).max(it.floor + layout.body_height + 0.3)
                            }),
                        ),
                    })
                }
                _ => (None, None),
            }))
            .unzip();
        let finite = || {
            floors
                .iter()
                .chain(&ceilings)
                .flatten()
                .copied()
                .filter(|it| it.is_finite())
        };
        let bottom = finite().fold(0.0, f32::min) - layout.slab_thickness;
        let has_lid = is_roofed || ceilings.iter().any(Option::is_some);
        let top = finite().fold(headroom, f32::max) + layout.slab_thickness * f32::from(has_lid);
        let to_metres =
            |it: IRect| Rect::from_corners(it.min.as_vec2() * pitch, it.max.as_vec2() * pitch);
        let mut blocks = Vec::new();
        for (heights, sign) in [(&floors, 1.0), (&ceilings, -1.0)] {
            let height = |at: IVec2| heights[(at - area.min).dot(ivec2(1, area.width())) as usize];
            for &level in heights.iter().flatten().unique_by(|it| it.to_bits()) {
                // A box may run on under what is higher, which leaves fewer boxes.
                let may_cover = |at| height(at).is_some_and(|it| sign * it >= sign * level);
                let [low, high] = match sign > 0.0 {
                    true if level > 0.0
                        && it.room.is_some()
                        && bottom >= -layout.slab_thickness =>
                    {
                        [0.0, level.min(top)]
                    }
                    true => [bottom, level.min(top)],
                    false => [level, top],
                };
                let rects = cover(area, |at| height(at) == Some(level), may_cover);
                blocks.extend(rects.into_iter().map(|it| block(to_metres(it), low, high)));
            }
        }
        if let Some((relief, _)) = self.relief_of(it).filter(|_| it.part == TerrainPart::Floor) {
            let decks = squares(area)
                .map(|at| relief.get(at))
                .filter(|it| it.floor != it.bed);
            for floor in decks.map(|it| it.floor).unique() {
                for rect in relief.select(area, |it| it.floor == floor && it.bed != floor) {
                    let column = relief.get((rect.center() / relief.pitch).as_ivec2());
                    blocks.push(match floor {
                        Column::PILLAR => block(
                            rect,
                            metres(column.bed.min(0)),
                            headroom + metres(column.ceiling.max(0)) * f32::from(is_roofed),
                        ),
                        _ => block(rect, metres(i32::from(floor) - DECK), metres(floor)),
                    });
                }
            }
        }
        blocks
    }

    fn ceiling_mesh(&self, it: &Terrain) -> Option<TriMesh> {
        let ((relief, area), headroom) = (self.relief_of(it)?, self.layout.headroom());
        // A corner of the subcell `at`, which is given as 0 or 1 along each axis.
        let corner = |at: IVec2, by: IVec2| {
            let column = relief.get(at);
            let height = i32::from(column.ceiling)
                + IVec2::from(column.tilt.map(i32::from)).dot(2 * by - 1) / 2;
            ((at + by).as_vec2() * relief.pitch)
                .extend(headroom + metres(height))
                .xzy()
        };
        let shape = |at: IVec2| (relief.get(at).ceiling, relief.get(at).tilt);
        let mut mesh = TriMesh::default();
        for own in squares(area).map(shape).filter(|it| it.0 != 0).unique() {
            for IRect { min, max } in exactly(area, |at| shape(at) == own) {
                let ends = [(0, 0), (1, 0), (1, 1), (0, 1)].map(IVec2::from);
                mesh.add_quad(ends.map(|by| corner(min + (max - 1 - min) * by, by)));
            }
        }
        for (at, side) in
            iproduct!(squares(area), Direction::HORIZONTAL).filter(|it| shape(it.0).0 != 0)
        {
            let (out, right) = (step(side), step(side.right()));
            let ends = [out - right, out + right].map(|it| (it + 1) / 2);
            let (own, mut next) = (
                ends.map(|by| corner(at, by)),
                ends.map(|by| corner(at + out, by - out)),
            );
            let is_lower = own[0].y + own[1].y < next[0].y + next[1].y;
            if shape(at + out).0 == 0 && !is_lower {
                // The edge of the roof's slab shows under it.
                (0..2).for_each(|end| {
                    next[end].y = own[end].y.min(next[end].y + self.layout.slab_thickness)
                });
            } else if !is_lower {
                continue;
            }
            mesh.add_quad([own[1], own[0], next[0], next[1]]);
        }
        Some(mesh)
    }

    /// Thin boxes along the upper edge of each step and drop of a built floor, in X and Z of the maze.
    #[doc(hidden)]
    pub fn nosings(&self, it: &Terrain) -> Vec<Block> {
        let Some((relief, area)) = self.relief_of(it) else {
            return Vec::new();
        };
        let heights = squares(area)
            .map(|at| relief.get(at).floor)
            .filter(|&it| it != Column::PILLAR)
            .unique();
        let mut blocks = Vec::new();
        for (floor, out) in iproduct!(heights, Direction::HORIZONTAL.map(step)) {
            let is_edge =
                |at: IVec2| relief.get(at).floor == floor && relief.get(at + out).floor < floor;
            for rect in exactly(area, is_edge)
                .into_iter()
                .map(|it| relief.to_metres(it))
            {
                let (out, half) = (out.as_vec2(), rect.half_size());
                let half = Vec2::select(out.cmpeq(Vec2::ZERO), half + 0.02, Vec2::splat(0.09));
                let edge = Rect::from_center_half_size(
                    rect.center() + out * (rect.half_size() - 0.07),
                    half,
                );
                blocks.push(block(edge, metres(floor) - 0.06, metres(floor) + 0.008));
            }
        }
        blocks
    }

    /// The rectangles of a piece of water, each with the Y of its surface above the storey's level.
    #[doc(hidden)]
    pub fn water(&self, it: &Terrain) -> Vec<(Rect, f32)> {
        let area = subcells(&self.layout, it.min, it.max);
        let level = |at: IVec2| match self.relief_of(it) {
            Some((relief, _)) => relief.get(at).water.map(metres),
            None => {
                let rock = self.rock(Cell::new(
                    at.x / self.layout.subcells(),
                    at.y / self.layout.subcells(),
                    it.min.floor,
                ))?;
                let corners =
                    squares(IRect::from_corners(at, at + 2)).map(|it| it.as_vec2() * self.pitch());
                corners
                    .filter_map(|it| rock.water(it, rock.sample(it).floor))
                    .next()
            }
        };
        let levels = Vec::from_iter(squares(area).map(level));
        let level = |at: IVec2| levels[(at - area.min).dot(ivec2(1, area.width())) as usize];
        let rects = |own: &f32| {
            let to_metres = |it: IRect| {
                Rect::from_corners(
                    it.min.as_vec2() * self.pitch(),
                    it.max.as_vec2() * self.pitch(),
                )
            };
            Vec::from_iter(
                exactly(area, |at| level(at) == Some(*own))
                    .into_iter()
                    .map(|it| (to_metres(it), *own)),
            )
        };
        levels
            .iter()
            .flatten()
            .unique_by(|it| it.to_bits())
            .flat_map(rects)
            .collect()
    }

    /// What a cell shows from above, as rectangles: the kind of each, and the height of a dry one
    /// above the storey's level. What is dry and at that level is left out.
    #[doc(hidden)]
    pub fn plan(&self, cell: Cell) -> Vec<(Rect, FloorKind, f32)> {
        let (parts, rounding) = if self.is_rock(cell) || self.model_at(cell).is_some() {
            (2, 0.2)
        } else {
            (1, 0.001)
        };
        let (own, storey) = (
            subcells(&self.layout, cell, cell),
            self.layout.cell_center(cell).y,
        );
        let (area, side) = (
            IRect::from_corners(own.min * parts, own.max * parts),
            self.pitch() / parts as f32,
        );
        let look = |at: IVec2| {
            let floor = self.floor_at(Vec3::from(((at.as_vec2() + 0.5) * side, storey)).xzy());
            (
                floor.kind,
                ((floor.height - storey) / rounding).round() as i32
                    * i32::from(floor.kind == FloorKind::Dry),
            )
        };
        let looks = Vec::from_iter(squares(area).take_while(|_| self.has(cell)).map(look));
        let mut found = Vec::new();
        for &own in looks
            .iter()
            .filter(|&&it| it != (FloorKind::Dry, 0))
            .unique()
        {
            let rects = exactly(area, |at| {
                looks[(at - area.min).dot(ivec2(1, area.width())) as usize] == own
            });
            let to_metres =
                |it: &IRect| Rect::from_corners(it.min.as_vec2() * side, it.max.as_vec2() * side);
            found.extend(
                rects
                    .iter()
                    .map(|it| (to_metres(it), own.0, own.1 as f32 * rounding)),
            );
        }
        found
    }
}
