//! The flags that set a level's dimensions.

use std::borrow::Cow;

use bevy_maze_core::{dungeon::RoomModel, format::Level, geometry::MazeLayout};

use crate::{Failure, WithFlag, progress};

#[derive(clap::Args, Default)]
pub struct Dimensions {
    /// The distance between wall centres, for props and in formats that store dimensions [default: 3]
    #[arg(long, value_name = "METRES")]
    pub cell_size: Option<f32>,
    /// The thickness of walls, for props and in formats that store dimensions [default: 0.3]
    #[arg(long, value_name = "METRES")]
    pub wall_thickness: Option<f32>,
    /// The height from floor to ceiling, for props and in formats that store dimensions [default: 2.8]
    #[arg(long, value_name = "METRES", value_parser = wall_height)]
    pub wall_height: Option<f32>,
}

impl Dimensions {
    /// `layout` with the dimensions that were given as flags, or `None` if there are none.
    pub fn layout(&self, layout: MazeLayout) -> Option<MazeLayout> {
        (self.cell_size.or(self.wall_thickness)).or(self.wall_height)?;
        let layout = layout.flag(self.cell_size, MazeLayout::with_cell_size);
        let layout = layout.flag(self.wall_thickness, MazeLayout::with_wall_thickness);
        let floor_height = self.wall_height.map(|it| it + layout.slab_thickness);
        Some(layout.flag(floor_height, MazeLayout::with_floor_height))
    }

    /// The same for some room models, whose grid is taken unless a flag gives another.
    pub fn layout_for(&self, models: &[RoomModel]) -> MazeLayout {
        let layout = self.layout(MazeLayout::default()).unwrap_or_default();
        self.cell_size
            .map_or_else(|| RoomModel::layout_for(models, &layout, 1), |_| layout)
    }

    /// Gives a level these dimensions, and furnishes it for them.
    pub fn apply(&self, mut level: Level) -> Result<Level, Failure> {
        level.layout = self.layout(level.measures()).or(level.layout);
        let Cow::Owned(mut fitted) = progress::during("furnishing", || level.fitted())? else {
            return Ok(level);
        };
        // Props that were placed by hand stay where they are, while the walls move.
        let both = fitted.dungeon.as_ref().zip(fitted.maze());
        let fault = both.and_then(|(it, maze)| it.check_winnable(maze).err());
        (fitted.warnings).extend(fault.map(|it| format!("warning: with these dimensions, {it}")));
        Ok(fitted)
    }
}

/// Checked here, since a layout's own error would speak of the floor's height.
fn wall_height(text: &str) -> Result<f32, &'static str> {
    let metres = text.parse().ok().filter(|it| (0.001..=900.0).contains(it));
    metres.ok_or("it must be from 0.001 to 900 m")
}
