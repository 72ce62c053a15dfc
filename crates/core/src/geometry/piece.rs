use bevy_math::{IRect, Quat, Vec3, Vec3Swizzles};
use bevy_transform::components::Transform;
use smallvec::SmallVec;

use super::{Block, Entrance, Exit, Floor, Ladder, Prism, Roof, Shape, Terrain, Wall, WallLamp};
use crate::{
    dungeon::{Door, Key, Lever, Prop, Room, SpawnPoint},
    grid::{Direction, Stairs},
};

/// One part of a level, as plain data. The plugin spawns one entity for each piece.
///
/// [`MazeLayout::pieces`](super::MazeLayout::pieces) lists the pieces of a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The kind of piece, with its marker component.
    pub role: Role,
    /// Its transform in the maze entity's local space. It is never scaled.
    pub transform: Transform,
    /// Its collision shape, in its local space.
    pub shape: Shape,
    /// For a wall or a slab, where each of its boxes lies.
    pub(super) footprints: SmallVec<[Footprint; 1]>,
}

/// The tiles that a box was made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Footprint {
    pub(super) tiles: IRect,
    pub(super) is_rail: bool,
}

/// What a [`Piece`] is. Each variant holds the marker that the piece's entity gets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// A wall, a post or a landing's rail, or all of these in one chunk.
    Wall(Wall),
    /// A chunk's floor, with holes for hatches and stairwells.
    Floor(Floor),
    /// A chunk's roof. In a maze without a roof, the caps on its solid cells.
    Roof(Roof),
    /// A ladder. It has no collider.
    Ladder(Ladder),
    /// A flight of stairs. Its collider is a ramp.
    Stairs(Stairs),
    /// The entrance. It has no collider.
    Entrance(Entrance),
    /// An exit. It has no collider.
    Exit(Exit),
    /// The centre of a room's floor. It has no collider.
    Room(Room),
    /// A door or a window. Its shape is the closed door, or one box around the window's bars.
    Door(Door),
    /// A key, on its stand if it has one. It has no collider.
    Key(Key),
    /// A spawn point for the game's own entities. It has no collider.
    SpawnPoint(SpawnPoint),
    /// A lever. It has no collider, and faces away from the wall or floor that it is mounted on.
    Lever(Lever),
    /// A wall lamp, in a maze that the plugin lights. It has no collider.
    Lamp(WallLamp),
    /// A prop. Its transform is at the centre of its underside. A solid one has one box.
    Prop(Prop),
    /// Steps, a vault, a cave's rock or water, in a few cells.
    Terrain(Terrain),
}

impl Role {
    #[doc(hidden)]
    pub fn is_slab(&self) -> bool {
        matches!(self, Self::Floor(_) | Self::Roof(_))
    }
}

/// The rotation that turns Bevy's forward, −Z, to a horizontal direction.
#[doc(hidden)]
pub fn facing(side: Direction) -> Quat {
    Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2 * side as u8 as f32)
}

impl Piece {
    /// A piece without a collider.
    pub(crate) fn marker(role: Role, at: Vec3, side: Direction) -> Self {
        Self {
            role,
            transform: Transform::from_translation(at).with_rotation(facing(side)),
            shape: Shape::None,
            footprints: SmallVec::new(),
        }
    }

    /// One piece of blocks given in the maze's space, if there are any.
    pub(super) fn of_blocks(
        blocks: impl IntoIterator<Item = (Block, Footprint)>,
        role: impl FnOnce(Vec3) -> Role,
    ) -> Option<Self> {
        let (mut blocks, footprints): (Vec<_>, _) = blocks.into_iter().unzip();
        let whole = Block::around(&blocks)?;
        let shape = if let [only] = blocks[..] {
            Shape::Cuboid(only.size)
        } else {
            for block in &mut blocks {
                block.center -= whole.center;
            }
            Shape::Blocks(blocks)
        };
        Some(Self {
            role: role(whole.size),
            transform: Transform::from_translation(whole.center),
            shape,
            footprints,
        })
    }

    /// The same for prisms.
    pub(super) fn of_prisms(
        mut prisms: Vec<Prism>,
        role: impl FnOnce(Vec3) -> Role,
    ) -> Option<Self> {
        let Block { center, size } =
            Block::around(&prisms.iter().map(Prism::bounds).collect::<Vec<_>>())?;
        for prism in &mut prisms {
            for corner in &mut prism.corners {
                *corner -= center.xz();
            }
            (prism.bottom, prism.top) = (prism.bottom - center.y, prism.top - center.y);
        }
        Some(Self {
            shape: Shape::Prisms(prisms),
            ..Self::marker(role(size), center, Direction::North)
        })
    }
}
