use std::fmt::Debug;

use super::grid::Grid;
use crate::{
    geometry::{ChunkId, MazeLayout, WallEntities},
    grid::{MazeError, MazeSize},
    world::chunks::streaming::Streaming,
};

/// What a build depends on besides the maze.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Settings {
    pub(super) layout: MazeLayout,
    pub(super) streaming: Option<Streaming>,
}

impl Settings {
    pub(super) fn new(layout: &MazeLayout, streaming: Option<&Streaming>) -> Self {
        Self {
            layout: *layout,
            streaming: streaming.copied(),
        }
    }

    /// An endless maze is always streamed.
    pub(super) fn streaming(&self, bounds: Option<MazeSize>) -> Option<Streaming> {
        self.streaming.or(bounds.is_none().then(Streaming::default))
    }

    pub(super) fn check(&self, grid: &Grid) -> Result<(), MazeError> {
        grid.check(&self.layout)?;
        self.check_extent(grid.passages().bounds())
    }

    /// Refuses to have more standing at once than an app can bear.
    pub(super) fn check_extent(&self, bounds: Option<MazeSize>) -> Result<(), MazeError> {
        let most = match self.layout.wall_entities {
            WallEntities::PerSide => 512,
            WallEntities::PerRun => 2048,
            WallEntities::PerChunk => 8192,
        };
        let limit = format!(
            "{most} chunks of 16×16 cells with {:?} walls",
            self.layout.wall_entities
        );
        match (self.streaming(bounds), bounds) {
            (None, Some(size)) if ChunkId::count(size) > most => Err(MazeError::setting(
                "size",
                size,
                format!(
                    "at most {limit} to be spawned whole: add the `Streaming` component to the maze"
                ),
            )
            .past_limit()),
            (None, _) => Ok(()),
            (Some(streaming), _) => {
                let reach = streaming.reach(&self.layout, None);
                let across = (2.0 * reach.cells) as u32;
                let all = bounds.unwrap_or(MazeSize::new(u32::MAX, u32::MAX, 1));
                let floors = all.floors.min(reach.floors());
                let standing = MazeSize::new(across.min(all.cols), across.min(all.rows), floors);
                if streaming.radius >= 0.0 && ChunkId::count(standing) <= most {
                    return Ok(());
                }
                let allowed = format!("from 0 m to as far as holds {limit}");
                Err(MazeError::setting(
                    "the streaming radius",
                    streaming.radius,
                    allowed,
                ))
            }
        }
    }
}

/// Unlike `==`, true of two equal mistakes: a NaN must not fail anew on every frame.
pub(super) fn same<T: PartialEq + Debug>(a: &T, b: &T) -> bool {
    a == b || !T::eq(a, a) && format!("{a:?}") == format!("{b:?}")
}
