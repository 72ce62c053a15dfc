//! The assets that a 2D maze is drawn with.

use bevy::{
    image::{ImageSampler, ToExtents},
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};
use image::{Rgba, RgbaImage, imageops};

use super::{MazeSprites, default_tiles, props::PropImages, stale::StaleChunks, tile_set::Joins};
use crate::{
    grid::MazeError,
    world::{ChunkMap, InstalledLevel, MazeFailed},
};

/// What all mazes share.
#[derive(Resource)]
pub(super) struct SharedArt {
    /// It shows the colours of a mesh's corners.
    pub(super) material: Handle<ColorMaterial>,
    pub(super) props: PropImages,
}

/// A maze's look, once all that it needs has loaded.
#[derive(Component)]
pub(super) struct Art {
    pub(super) look: MazeSprites,
    /// Present where walls are tiles.
    pub(super) tiles: Option<TileLayers>,
}

/// An array texture: the wall for each mask, and then the floor, the entrance and the exit.
pub(super) struct TileLayers {
    pub(super) image: Handle<Image>,
    pub(super) joins: Joins,
    pub(super) masks: Vec<u8>,
}

pub(super) fn prepare(
    mut commands: Commands,
    mazes: Query<(
        Entity,
        &InstalledLevel,
        Option<&MazeSprites>,
        Option<&Art>,
        &ChunkMap,
        &mut StaleChunks,
    )>,
    mut changes: MessageReader<AssetEvent<Image>>,
    mut images: ResMut<Assets<Image>>,
    server: Option<Res<AssetServer>>,
) {
    let (changes, usual): (Vec<_>, _) = (changes.read().collect(), MazeSprites::default());
    for (entity, level, look, art, chunks, mut stale) in mazes {
        let (Some(plane), look) = (level.plane, look.unwrap_or(&usual)) else {
            continue;
        };
        let sheet = look.tiles.as_ref().map(|it| it.image.id());
        let is_current = |art: &Art| art.look == *look && art.tiles.is_some() == plane.tile_walls;
        let is_reloaded = |id| changes.iter().any(|it| it.is_modified(id));
        if art.is_some_and(is_current) && !sheet.is_some_and(is_reloaded) {
            continue;
        }
        let has_failed = |id| (server.as_ref()).is_some_and(|it| it.load_state(id).is_failed());
        let own = match look.tiles.as_ref().map(|set| (set, images.get(&set.image))) {
            None => Ok(None),
            Some(_) if !plane.tile_walls => {
                let remedy = "use `Maze2d::tiles`";
                Err(MazeError::conflict("a tile set", "thin walls", remedy))
            }
            Some((set, Some(sheet))) => {
                (set.cut(sheet)).map(|tiles| Some((tiles, set.joins, sheet.sampler.clone())))
            }
            Some((set, None)) if has_failed(set.image.id()) => {
                Err(MazeError::file("the tile set's picture did not load"))
            }
            Some(_) => continue,
        };
        let own = own.unwrap_or_else(|error| {
            error!("maze {entity} falls back to the default look: {error}");
            commands.trigger(MazeFailed { entity, error });
            None
        });
        let tiles = plane.tile_walls.then(|| {
            let nearest = ImageSampler::nearest();
            let painted = || (default_tiles::paint(look), Joins::Blob, nearest);
            let (tiles, joins, sampler) = own.unwrap_or_else(painted);
            let mut image = stack(tiles, look);
            image.sampler = sampler;
            TileLayers {
                image: images.add(image),
                joins,
                masks: joins.masks(),
            }
        });
        let look = look.clone();
        commands.entity(entity).try_insert(Art { look, tiles });
        stale.add_all(chunks);
    }
}

/// Lays each wall and each end on the floor, which is the last of `tiles`, so that one tile shows both.
fn stack(mut tiles: Vec<RgbaImage>, look: &MazeSprites) -> Image {
    let floor = tiles.pop().expect("a set has a floor");
    let size = floor.width();
    let wash =
        |color: Color| RgbaImage::from_pixel(size, size, Rgba(color.to_srgba().to_u8_array()));
    tiles.extend([Color::NONE, look.entrance, look.exit].map(wash));
    let on_floor = |top: &RgbaImage| {
        let mut tile = floor.clone();
        imageops::overlay(&mut tile, top, 0, 0);
        tile.into_raw()
    };
    Image::new(
        UVec3::new(size, size, tiles.len() as u32).to_extents(),
        TextureDimension::D2,
        tiles.iter().flat_map(on_floor).collect(),
        TextureFormat::Rgba8UnormSrgb,
        default(),
    )
}
