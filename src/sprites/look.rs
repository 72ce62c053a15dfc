//! The settings of a 2D maze's look.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::TileSet;

/// The colours and pictures of a [`Maze2d`](crate::geometry::Maze2d). Put it on the maze entity.
///
/// ```
/// # use bevy::prelude::*;
/// use bevy_maze::{geometry::Maze2d, prelude::*, sprites::{MazeSprites, Prop, TileSet}};
///
/// fn setup(mut commands: Commands, assets: Res<AssetServer>) {
///     let look = MazeSprites::default()
///         .with_tiles(TileSet::blob(assets.load("walls.png"), 16).with_floor(47))
///         .with_prop(Prop::Key, Some(assets.load("key.png")));
///     commands.spawn((DungeonConfig::new(30, 20), Maze2d::tiles(16.0), look));
/// }
/// ```
///
/// All is drawn from 1 to 0.5 below the maze's own Z, so a sprite at 0 lies on top.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
#[type_path = "bevy_maze::sprites"]
pub struct MazeSprites {
    /// The colour of walls, unless there is a tile set.
    pub wall: Color,
    /// The same for the floor. With `Color::NONE` your own background shows.
    pub floor: Color,
    /// Laid over the floor of the entrance, as thickly as its alpha says.
    pub entrance: Color,
    /// The same for each exit.
    pub exit: Color,
    /// Your own tiles. They need [`Maze2d::tiles`](crate::geometry::Maze2d::tiles).
    pub tiles: Option<TileSet>,
    pub(super) props: BTreeMap<Prop, Option<Handle<Image>>>,
}

/// Something that is drawn as a sprite. Its picture is stretched over the place that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
#[non_exhaustive]
#[type_path = "bevy_maze::sprites"]
pub enum Prop {
    /// A door that runs from left to right. It takes the colour of its lock or lever, and fades once open.
    Door,
    /// A window's bars, from left to right.
    Bars,
    /// A key. It takes the colour of its lock.
    Key,
    /// A lever. It takes the colour of its door, and is mirrored once pulled.
    Lever,
    /// A flight, on the floor that it leads up from. The picture's top is its high end.
    StairsUp,
    /// The same flight on the floor above.
    StairsDown,
    /// A ladder that leads up.
    Ladder,
    /// The hatch of a ladder that leads down.
    Hatch,
}

impl Default for MazeSprites {
    fn default() -> Self {
        Self {
            wall: Color::srgb(0.58, 0.61, 0.7),
            floor: Color::srgb(0.27, 0.24, 0.25),
            entrance: Color::srgba(0.3, 0.55, 1.0, 0.4),
            exit: Color::srgba(0.25, 0.95, 0.4, 0.7),
            tiles: None,
            props: BTreeMap::new(),
        }
    }
}

impl MazeSprites {
    /// Sets [`wall`](Self::wall) and [`floor`](Self::floor).
    pub fn with_colors(self, wall: Color, floor: Color) -> Self {
        Self {
            wall,
            floor,
            ..self
        }
    }

    /// Sets [`entrance`](Self::entrance) and [`exit`](Self::exit).
    pub fn with_ends(self, entrance: Color, exit: Color) -> Self {
        Self {
            entrance,
            exit,
            ..self
        }
    }

    /// Sets [`tiles`](Self::tiles).
    pub fn with_tiles(self, tiles: TileSet) -> Self {
        let tiles = Some(tiles);
        Self { tiles, ..self }
    }

    /// Gives a prop your own picture, or with `None` leaves it to you to draw.
    pub fn with_prop(mut self, prop: Prop, image: Option<Handle<Image>>) -> Self {
        self.props.insert(prop, image);
        self
    }
}
