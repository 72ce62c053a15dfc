//! The settings of a 2D maze's look.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::TileSet;

/// The colours and images of a [`Maze2d`](crate::geometry::Maze2d). Put it on the maze entity.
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
/// Everything is drawn between 0.5 and 1 below the maze entity's Z, so a sprite at 0 is on top.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
#[type_path = "bevy_maze::sprites"]
pub struct MazeSprites {
    /// The colour of walls, unless there is a tile set.
    pub wall: Color,
    /// The colour of the floor. With `Color::NONE` your own background shows.
    pub floor: Color,
    /// The colour that is alpha-blended over the floor of the entrance.
    pub entrance: Color,
    /// The colour that is alpha-blended over the floor of each exit.
    pub exit: Color,
    /// A custom tile set. It requires [`Maze2d::tiles`](crate::geometry::Maze2d::tiles).
    pub tiles: Option<TileSet>,
    pub(super) props: BTreeMap<Prop, Option<Handle<Image>>>,
    #[reflect(default)]
    pub(super) furniture: BTreeMap<String, Option<Handle<Image>>>,
}

/// An object that is drawn as a sprite. Its image is stretched over the area that it occupies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
#[non_exhaustive]
#[type_path = "bevy_maze::sprites"]
pub enum Prop {
    /// A horizontal door. It is tinted with the colour of its lock or lever, and fades once open.
    Door,
    /// The bars of a horizontal window.
    Bars,
    /// A key. It takes the colour of its lock.
    Key,
    /// A lever. It takes the colour of its door, and is mirrored once pulled.
    Lever,
    /// A flight of stairs on its lower floor. The top of the image is the high end.
    StairsUp,
    /// A flight of stairs on its upper floor.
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
            furniture: BTreeMap::new(),
        }
    }
}

impl MazeSprites {
    /// Sets [`wall`](Self::wall) and [`floor`](Self::floor).
    pub fn with_colors(mut self, wall: Color, floor: Color) -> Self {
        (self.wall, self.floor) = (wall, floor);
        self
    }

    /// Sets [`entrance`](Self::entrance) and [`exit`](Self::exit).
    pub fn with_ends(mut self, entrance: Color, exit: Color) -> Self {
        (self.entrance, self.exit) = (entrance, exit);
        self
    }

    /// Sets [`tiles`](Self::tiles).
    pub fn with_tiles(self, tiles: TileSet) -> Self {
        let tiles = Some(tiles);
        Self { tiles, ..self }
    }

    /// Sets a prop's image. With `None` the prop is not drawn, so that you can draw it yourself.
    pub fn with_prop(mut self, prop: Prop, image: Option<Handle<Image>>) -> Self {
        self.props.insert(prop, image);
        self
    }

    /// Sets the image of one [kind](crate::dungeon::Prop::kind) of furniture, such as `"table"`.
    /// It is stretched over the footprint, with the front at the top. With `None` it is not drawn.
    pub fn with_furniture(mut self, kind: impl Into<String>, image: Option<Handle<Image>>) -> Self {
        self.furniture.insert(kind.into(), image);
        self
    }
}
