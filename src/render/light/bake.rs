//! Computes the part of a tile's light that changes only with its walls and doors.

use std::collections::BTreeSet;

use bevy::{math::vec3, prelude::*};

use super::{
    atlas::{MAP_SIDE, Texel, texel},
    shadow::{Shadow, shafts},
    tile::{SQUARES, TileId},
};
use crate::{
    dungeon::DoorId,
    grid::{Cell, Direction},
    sight::Sight,
    world::{LampId, LevelSnapshot, pause},
};

/// The texels of the wall map along one side of a square.
const DENSITY: f32 = 5.0;

/// The texels of the wall map that lie beyond each edge of its tile.
const BORDER: f32 = 2.0;

/// How far from a wall the ambient occlusion reaches, in squares. The shader has the same value.
const OCCLUSION_REACH: f32 = 0.27;

/// The longest shadow that the sun casts, in squares.
pub(super) const LONGEST_SHADOW: f32 = 8.0;

pub(super) struct Baked {
    /// For each point of the floor, the distance to the nearest wall, and the height at which the
    /// sun's shadow ends. It is taken when it goes to the atlas.
    pub(super) wall_map: Option<Vec<Texel>>,
    /// For each square, whether it has a floor (1), a ceiling (2) and open sky (4).
    pub(super) flags: [u8; SQUARES],
    pub(super) shafts: u64,
    /// The level's own lamps that light it.
    pub(super) level_lamps: Vec<(LampId, Shadow)>,
    /// The shadows of a game's own lamps, for as long as those stay where they are.
    pub(super) added_lamps: Vec<Shadow>,
}

/// `added` are the source and the range of each of the game's own lamps nearby.
pub(super) async fn bake(
    level: LevelSnapshot,
    open_doors: BTreeSet<DoorId>,
    tile: TileId,
    added: Vec<(Vec3, f32)>,
) -> Baked {
    let is_open = |door| open_doors.contains(&door);
    let (sight, layout) = (level.sight(&is_open), &level.layout);
    let mut wall_map = Vec::with_capacity(MAP_SIDE * MAP_SIDE);
    for row in 0..MAP_SIDE {
        wall_map.extend((0..MAP_SIDE).map(|col| {
            let place =
                (Vec2::new(col as f32, row as f32) + 0.5 - BORDER) / DENSITY * layout.cell_size;
            // Above the rails, and under the caps on rock.
            let point = tile.corner(layout) + vec3(place.x, 0.75 * layout.headroom(), place.y);
            let distance = wall_distance(&sight, point, OCCLUSION_REACH * layout.cell_size);
            texel(Vec4::new(
                distance,
                shadow_height(&level, &sight, point),
                0.0,
                0.0,
            ))
        }));
        if row % 8 == 7 {
            pause().await;
        }
    }
    let shafts = shafts(&level, tile);
    let cast = |source, range| Shadow::cast(&level, &sight, (tile, shafts), source, range);
    let near = level.lamps_near([0, SQUARES - 1].map(|index| tile.square(index)));
    let near = Vec::from_iter(near.filter(|it| tile.is_within(layout, it.1, it.2.range)));
    let mut level_lamps = Vec::new();
    for lamps in near.chunks(8) {
        let shadows = lamps
            .iter()
            .map(|&(lamp, source, light)| (lamp, cast(source, light.range)));
        level_lamps.extend(shadows.filter(|it| !it.1.squares.is_empty()));
        pause().await;
    }
    let mut added_lamps = Vec::new();
    for lamps in added.chunks(8) {
        added_lamps.extend(lamps.iter().map(|&(source, range)| cast(source, range)));
        pause().await;
    }
    Baked {
        wall_map: Some(wall_map),
        flags: std::array::from_fn(|index| flags(&level, tile.square(index))),
        shafts,
        level_lamps,
        added_lamps,
    }
}

/// The distance to the nearest wall, in multiples of `reach`. It goes a little beyond 1, so that
/// interpolation is exact up to there.
fn wall_distance(sight: &Sight, point: Vec3, reach: f32) -> f32 {
    const MOST: f32 = 1.6;
    let point = sight.above_stairs(point);
    let distance = |side: Direction| {
        let hit = sight.cast(point, side.to_vec3(), MOST * reach)?;
        (hit.normal.y.abs() < 0.1)
            .then(|| hit.distance * hit.normal.dot(side.to_vec3()).abs() / reach)
    };
    (Direction::HORIZONTAL.into_iter().filter_map(distance)).fold(MOST, f32::min)
}

/// How high above the floor the sun first reaches, at a point. In full sun it is under the floor.
fn shadow_height(level: &LevelSnapshot, sight: &Sight, point: Vec3) -> f32 {
    let (layout, walls) = (&level.layout, level.layout.headroom());
    let sun = level.lamps.lighting.and_then(|it| it.sun);
    let is_outdoors = || is_outdoors(level, level.grid.locate(layout, point));
    let Some((sun, _)) = sun.filter(|it| it.0.y > 0.0 && is_outdoors()) else {
        return 3.0 * walls;
    };
    // Lengths along these are heights gained.
    let way = sun.with_y(0.0) / sun.y;
    let most = (2.0 * walls).min(LONGEST_SHADOW * layout.cell_size / way.length());
    // A wide sun gives a soft edge, in which the texels do not show.
    let shadow = |turn: f32| {
        let hit = sight.cast(point, Quat::from_rotation_y(turn) * way, most);
        hit.map_or(-walls, |hit| walls - hit.distance)
    };
    [-0.15, -0.05, 0.05, 0.15].map(shadow).iter().sum::<f32>() / 4.0
}

/// Whether nothing lies above a cell.
fn is_outdoors(level: &LevelSnapshot, cell: Cell) -> bool {
    let top = level.size().map_or(0, |size| size.last().floor);
    !level.grid.contains(cell) || cell.floor == top && !level.layout.roof && !level.is_hollow(cell)
}

fn flags(level: &LevelSnapshot, square: Cell) -> u8 {
    let (grid, above) = (level.passages(), square.neighbor(Direction::Up));
    // The squares under a tiled maze are not its cells.
    let cell = if grid.is_square() {
        square
    } else {
        Cell::new(0, 0, square.floor)
    };
    let is_outdoors = is_outdoors(level, cell);
    let is_stairwell = |cell: Cell| {
        grid.stairs_at(cell)
            .is_some_and(|it| it.foot.floor < cell.floor)
    };
    let has_floor = !level.is_hollow(square) && grid.stairs_at(square).is_none();
    let has_ceiling = !(is_outdoors || level.is_hollow(above) || is_stairwell(above));
    let is_top = square.floor == level.size().map_or(0, |size| size.last().floor);
    u8::from(has_floor) | u8::from(has_ceiling) << 1 | u8::from(is_top && !level.layout.roof) << 2
}
