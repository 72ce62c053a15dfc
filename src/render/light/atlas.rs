//! The layout of the light atlas, which `light.wgsl` reads.
//!
//! It is an array of 64×64 pages of half floats:
//!
//! | page | rows | contents |
//! |---|---|---|
//! | 0, 1 | | Bevy's own tables for area lights |
//! | 2 | 0 to 31 | a maze in each row: its transform, size and lighting |
//! | | 32 to 63 | a hash table from a tile to its first page |
//! | a tile's first | 0 to 43 | its wall map |
//! | | 44 to 63 | a square in each column: its flags, then two texels for each lamp |
//! | a tile's second | | a lamp's shadow map in each row |

use std::collections::BTreeMap;

use bevy::{color::Luminance, math::vec4, prelude::*};
use half::f16;

use super::{
    bake::Baked,
    shadow::{Coverage, Shadow},
    tile::{SQUARES, TileId, square_corner},
    tiles::LitMazes,
};
use crate::{
    render::{Pattern, Theme, art::themes::ActiveThemes},
    world::{InstalledLevel, LampLight, LevelSnapshot, Lighting, falloff},
};

/// The side of a page, in texels.
pub(super) const PAGE: usize = 64;

/// The side of a wall map, in texels.
pub(super) const MAP_SIDE: usize = 44;

/// The page of the mazes and the hash table. Bevy's pages come before it, and the tiles' after.
pub(super) const INDEX_PAGE: u32 = 2;

/// The most mazes that are lit at once.
pub(super) const MAX_MAZES: usize = 31;

/// The row at which the hash table begins.
const TABLE_ROW: usize = 32;

/// The most lamps that light one square each from its own direction.
const LAMPS_PER_SQUARE: usize = 9;

/// The texels in a maze's row.
const MAZE_TEXELS: usize = 12;

pub(super) type Texel = [u8; 8];

pub(super) fn texel(value: Vec4) -> Texel {
    let most = Vec4::splat(f16::MAX.to_f32());
    let bits = value
        .clamp(-most, most)
        .to_array()
        .map(|it| u64::from(f16::from_f32(it).to_bits()));
    (bits[0] | bits[1] << 16 | bits[2] << 32 | bits[3] << 48).to_le_bytes()
}

/// What the hash table knows a tile by. It wraps, since half floats hold whole numbers only up to 2048.
pub(super) fn table_key(maze: usize, tile: TileId) -> IVec3 {
    IVec3::new(tile.x, tile.z, tile.floor.wrapping_mul(32) + maze as i32) & 2047
}

/// What has been written to the atlas and not yet sent to the GPU.
#[derive(Resource)]
pub(super) struct Atlas {
    pub(super) pages: u32,
    /// By page and first row: the width of a rectangle at the page's left edge, and its texels.
    pub(super) writes: BTreeMap<(u32, usize), (usize, Vec<Texel>)>,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            pages: 512,
            writes: default(),
        }
    }
}

impl Atlas {
    /// The first page of each tile that it has room for.
    pub(super) fn tile_pages(&self) -> impl DoubleEndedIterator<Item = u32> + use<> {
        (INDEX_PAGE + 1..self.pages - 1).step_by(2)
    }

    /// Writes the hash table, from the index of each tile's maze, the tile and its page.
    pub(super) fn write_table(&mut self, tiles: impl Iterator<Item = (usize, TileId, u32)>) {
        let mut table = vec![Texel::default(); (PAGE - TABLE_ROW) * PAGE];
        for (maze, tile, page) in tiles {
            let key = table_key(maze, tile);
            let hash = key.dot(IVec3::new(73, 179, 467)) as usize;
            let mut slots = (hash..hash + table.len()).map(|it| it % table.len());
            if let Some(slot) = slots.find(|&it| table[it] == Texel::default()) {
                table[slot] = texel(key.as_vec3().extend(page as f32));
            }
        }
        self.writes.insert((INDEX_PAGE, TABLE_ROW), (PAGE, table));
    }

    /// Writes a tile's pages, with the lamps as they shine now.
    pub(super) fn write_tile<'a>(
        &mut self,
        level: &LevelSnapshot,
        (tile, page): (TileId, u32),
        baked: &Baked,
        lamps: impl Iterator<Item = (&'a Shadow, LampLight)>,
    ) {
        let layout = &level.layout;
        let (mut maps, mut lists) = (Vec::new(), vec![Vec::new(); SQUARES]);
        for (shadow, light) in lamps.filter(|it| it.1.intensity > 0.0) {
            let (color, row) = (light.color * light.intensity, maps.len() / PAGE);
            let range = level.reach(shadow.range);
            maps.extend(shadow.map.iter().filter(|_| row < PAGE));
            for &(index, coverage) in &shadow.squares {
                let source = shadow.source - square_corner(layout, tile.square(index));
                let middle = Vec3::splat(layout.cell_size / 2.0).with_y(layout.headroom() / 2.0);
                let share = falloff(source.distance(middle), range);
                let shadows = match coverage {
                    Coverage::ByMap => (row < PAGE).then_some(row as f32),
                    Coverage::ByCorners(bits) => Some(-f32::from(bits)),
                };
                let place = source.extend(if light.flickers { -range } else { range });
                lists[index].push((
                    color * share,
                    shadows.map(|it| [place, color.to_vec3().extend(it)]),
                ));
            }
        }
        let mut records = vec![Texel::default(); (1 + 2 * LAMPS_PER_SQUARE) * PAGE];
        for (index, mut lamps) in lists.into_iter().enumerate() {
            lamps.sort_by(|a, b| b.0.luminance().total_cmp(&a.0.luminance()));
            // Lamps that there is no room for add to the square's ambient light.
            // So does the difference that its zone makes.
            let ambient = |it: Option<Lighting>| it.map_or(LinearRgba::NONE, |it| it.ambient);
            let own = level.lamps.lighting_at(tile.square(index));
            let (mut fill, mut count) = (ambient(own) - ambient(level.lamps.lighting), 0);
            for (light, texels) in lamps {
                let Some([place, color]) = texels.filter(|_| count < LAMPS_PER_SQUARE) else {
                    fill += 0.4 * light;
                    continue;
                };
                records[(2 * count + 1) * PAGE + index] = texel(place);
                records[(2 * count + 2) * PAGE + index] = texel(color);
                count += 1;
            }
            let packed = count as u8 + 16 * baked.flags[index];
            records[index] = texel(fill.to_vec3().extend(packed.into()));
        }
        self.writes.insert((page, MAP_SIDE), (PAGE, records));
        self.writes.insert((page + 1, 0), (PAGE, maps));
    }
}

/// Writes each lit maze's row, and an empty one after the last, when any of them has changed.
pub(super) fn write_mazes(
    mut atlas: ResMut<Atlas>,
    lit: Res<LitMazes>,
    mazes: Query<(
        &InstalledLevel,
        &GlobalTransform,
        &Visibility,
        Option<&ActiveThemes>,
    )>,
    mut last: Local<Vec<Texel>>,
) {
    let row = |maze| match mazes.get(maze) {
        Ok((level, place, visibility, theme)) if visibility != Visibility::Hidden => {
            maze_row(level, place, theme.map(|it| &it.level))
        }
        // A maze of no floors, which holds no point.
        _ => std::array::from_fn(|at| {
            if at == 0 {
                vec4(1.0, 1.0, -9.0, 1.0)
            } else {
                Vec4::ZERO
            }
        }),
    };
    let mut rows = Vec::from_iter(lit.entities().flat_map(row).map(texel));
    if rows != *last {
        last.clone_from(&rows);
        rows.extend([Texel::default(); MAZE_TEXELS]);
        atlas.writes.insert((INDEX_PAGE, 0), (MAZE_TEXELS, rows));
    }
}

fn maze_row(
    level: &InstalledLevel,
    place: &GlobalTransform,
    theme: Option<&Theme>,
) -> [Vec4; MAZE_TEXELS] {
    let (layout, lighting) = (&level.layout, level.lamps.lighting);
    let cell = Vec3::splat(layout.cell_size).with_y(layout.floor_height);
    // The boundary between floors is the middle of the slab.
    let lift = layout.slab_thickness / 2.0;
    let to_cells = Mat4::from_scale(cell.recip())
        * Mat4::from_translation(Vec3::Y * lift)
        * place.affine().inverse();
    // A half float is too coarse for a position, so each row of the matrix is the sum of two.
    let rows = [0, 1, 2].map(|it| to_cells.row(it));
    let coarse = rows.map(|row| row.map(|it| f16::from_f32(it).to_f32()));
    let fine = |at: usize| (rows[at] - coarse[at]) * 1024.0;
    // No columns means no edges. A size that a half float would round is made a little larger.
    let size = level.bounds().map_or(Vec3::Z, |it| {
        UVec3::new(it.cols, it.rows, it.floors).as_vec3()
    });
    let size = size.map(|it| if it > 2048.0 { it * 1.001 } else { it });
    let size = if size.xy().max_element() > 65_000.0 {
        size.with_x(0.0)
    } else {
        size
    };
    let sun = lighting.and_then(|it| it.sun).filter(|it| it.0.y > 0.0);
    let (way, sunlight) = sun.unwrap_or((Dir3::Y, LinearRgba::NONE));
    let is_clean = theme.is_none_or(|it| it.wall.pattern == Pattern::Panels);
    let (ambient, occlusion) =
        lighting.map_or_else(default, |it| (it.ambient.to_vec3(), it.occlusion));
    [
        size.extend(1.0),
        coarse[0],
        coarse[1],
        coarse[2],
        fine(0),
        fine(1),
        fine(2),
        vec4(cell.x, cell.y, lift, f32::from(layout.roof)),
        ambient.extend(occlusion),
        sunlight
            .to_vec3()
            .extend(if is_clean { 0.03 } else { 0.17 }),
        way.extend(f32::from(lighting.is_some())),
        Vec4::splat(level.obstacles.terrain().is_some().into()),
    ]
}
