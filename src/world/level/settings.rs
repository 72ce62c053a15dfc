use std::fmt::Debug;

use crate::{
    geometry::{ChunkId, Maze2d, MazeLayout, WallEntities},
    grid::{MazeError, MazeSize},
    level::Grid,
    world::streaming::Streaming,
};

/// The default streaming radius of an endless maze in 2D, in cells.
const DEFAULT_RADIUS_2D: f32 = 48.0;

/// What a build depends on besides the maze.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub(crate) layout: MazeLayout,
    pub(crate) streaming: Option<Streaming>,
    pub(crate) flat: Option<Maze2d>,
}

impl Settings {
    /// Overrides the layout, if one is given.
    pub(crate) fn with_layout(self, layout: Option<MazeLayout>) -> Self {
        let layout = layout.unwrap_or(self.layout);
        Self { layout, ..self }
    }

    pub(crate) fn built_layout(&self) -> MazeLayout {
        self.flat
            .map_or(self.layout, |flat| flat.layout(self.layout))
    }

    /// In the level's metres. An endless maze is always streamed.
    pub(crate) fn streaming(&self, bounds: Option<MazeSize>) -> Option<Streaming> {
        let default = (self.flat).map_or_else(Streaming::default, |it| {
            Streaming::new(DEFAULT_RADIUS_2D * it.cell_size)
        });
        let mut streaming = self.streaming.or(bounds.is_none().then_some(default))?;
        streaming.radius /= self.flat.map_or(1.0, |flat| flat.plane(self.layout).scale);
        Some(streaming)
    }

    pub(crate) fn check(&self, grid: &Grid) -> Result<(), MazeError> {
        grid.check(&self.layout)?;
        if grid.tiled().is_some() && self.flat.is_some_and(|flat| flat.tile_walls) {
            let (tiles, reason) = ("`Maze2d::tiles`", "tiles are square: use `Maze2d::new`");
            return Err(MazeError::conflict(tiles, "a tiled maze", reason));
        }
        self.check_extent(grid.footprint())
    }

    /// Refuses settings that would spawn too many chunks at once.
    pub(crate) fn check_extent(&self, bounds: Option<MazeSize>) -> Result<(), MazeError> {
        self.flat.map_or(Ok(()), |flat| flat.check())?;
        let walls = self.layout.wall_entities;
        let max_chunks = match walls {
            WallEntities::PerSide => 512,
            WallEntities::PerRun => 2048,
            _ => 8192,
        };
        let limit = format!("{max_chunks} chunks of 16×16 cells with {walls:?} walls");
        let Some(streaming) = self.streaming(bounds) else {
            let Some(size) = bounds.filter(|&size| ChunkId::count(size) > max_chunks) else {
                return Ok(());
            };
            let allowed = format!("at most {limit}, unless the maze has the `Streaming` component");
            return Err(MazeError::setting("size", size, allowed).past_limit());
        };
        let reach = streaming.reach(&self.built_layout(), None);
        let across = (2.0 * reach.cells) as u32;
        let all = bounds.unwrap_or(MazeSize::new(u32::MAX, u32::MAX, 1));
        let floors = all.floors.min(reach.floors());
        let spawned = MazeSize::new(across.min(all.cols), across.min(all.rows), floors);
        if streaming.radius >= 0.0 && ChunkId::count(spawned) <= max_chunks {
            return Ok(());
        }
        let radius = self.streaming.unwrap_or(streaming).radius;
        let allowed = format!("at least 0 m, and small enough to cover at most {limit}");
        Err(MazeError::setting("the streaming radius", radius, allowed))
    }
}

/// Like `==`, but true for equal NaNs, so that an invalid setting does not fail in every frame.
pub(crate) fn same<T: PartialEq + Debug>(a: &T, b: &T) -> bool {
    a == b || !T::eq(a, a) && format!("{a:?}") == format!("{b:?}")
}
