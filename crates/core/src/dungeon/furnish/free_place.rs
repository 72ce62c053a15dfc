//! Finds a place for a game's own box, by the rules that place props.

use bevy_math::{IRect, IVec2, Quat, Vec3, Vec3Swizzles};
use bevy_transform::components::Transform;
use itertools::iproduct;

use super::{
    Dimensions,
    arrangement::Arrangement,
    places::Spot,
    site::{Contents, Site},
};
use crate::{
    dungeon::{
        Interior, ObstacleBox,
        furnishing::{
            group::Group,
            kind::{LONGEST, millimetres},
        },
        interior::outline::Outline,
        pose::Pose,
    },
    generate::random::Stream,
    grid::Direction,
};

/// Outside rooms, how many steps from the given point a place may be.
const RANGE: u32 = 3;

/// The places that are tried along one side of a cell, in the open.
const ACROSS: i32 = 6;

/// Where a free place should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Placement {
    /// With its back to a wall.
    Wall,
    /// With its back to one wall, and its side to another.
    Corner,
    /// With room to walk all round it.
    Open,
}

impl Interior<'_> {
    /// The nearest place to `near`, in its room or a few cells along its corridor, where a box of a
    /// size touches nothing, is clear of doorways and `places`, and [blocks](Self::would_block) no way.
    /// The transform is at the centre of the box's underside.
    pub fn free_place(
        &self,
        near: Vec3,
        size: Vec3,
        placement: Placement,
        places: &[Vec3],
    ) -> Option<Transform> {
        let (layout, cell) = (
            self.layout,
            self.layout.cell_at(self.obstacles.in_storey(near)),
        );
        let is_sized = size.min_element() >= 0.001 && size.max_element() <= LONGEST;
        (is_sized && size.is_finite() && size.y <= layout.headroom()).then_some(())?;
        (near.is_finite()
            && near.abs().max_element() < 1e7
            && self.maze.is_square()
            && self.is_level(cell))
        .then_some(())?;
        let room = self.room(cell);
        let cells = self.spread(cell, |next, steps| match room {
            Some(room) => room.contains(next),
            None => steps <= RANGE && self.room(next).is_none(),
        });
        let has_door = |it: &_| matches!(*it, (cell, side) if self.has_door(cell, side));
        let contents = Contents {
            doors: iproduct!(cells.clone(), Direction::HORIZONTAL)
                .filter(has_door)
                .collect(),
            reserved: (cells.iter().copied())
                .filter(|&it| {
                    self.dungeon
                        .is_some_and(|dungeon| dungeon.lever_at(it).is_some())
                })
                .collect(),
            ..Contents::default()
        };
        let outline = Outline::new(self.maze, self.dungeon, layout, cells);
        let site = Site::new(
            self.maze,
            outline,
            room,
            &contents,
            Dimensions::new(layout, i32::MAX),
        );
        let (outline, mut arrangement) = (
            &site.outline,
            Arrangement::bare(&site, Stream::new(0, ""), self.obstacles.terrain()),
        );
        for it in outline
            .cells
            .iter()
            .flat_map(|&cell| self.obstacles.in_cell(cell))
        {
            let heights =
                [it.center.y - it.half.y, it.top()].map(|y| outline.to_height(y - it.rise));
            arrangement.occupy(outline.to_rect(it.footprint()), heights);
        }

        let sides = IVec2::from(size.xz().to_array().map(millimetres));
        let around = if placement == Placement::Open {
            2 * self.clearance()
        } else {
            0
        };
        let group = Group {
            members: Vec::new(),
            asked: 0,
            bounds: IRect::from_center_half_size(IVec2::ZERO, (sides + 1) / 2 + around),
            heights: [0, millimetres(size.y)],
            front: 0,
            is_solid: true,
            is_flat: false,
        };
        let spots: Vec<Spot> = match placement {
            Placement::Wall => site
                .bays
                .iter()
                .flat_map(|it| site.in_bay(it, &group))
                .collect(),
            Placement::Corner => site
                .corners()
                .map(|it| site.in_corner(it, &group))
                .collect(),
            Placement::Open => iproduct!(&outline.cells, 0..ACROSS, 0..ACROSS)
                .map(|(&cell, x, z)| {
                    outline.index(cell) * outline.pitch + IVec2::new(x, z) * outline.pitch / ACROSS
                })
                .map(|at| Spot::Floor(Pose::new(at, 0)))
                .collect(),
        };
        let poses = spots
            .into_iter()
            .filter_map(|spot| arrangement.pose(spot, &group));
        let mut poses = Vec::from_iter(poses.filter(|&pose| arrangement.fits(&group, pose)));
        let point = outline.to_point(near).as_ivec2();
        poses.sort_by_key(|pose| (pose.at - point).as_i64vec2().length_squared());
        let transform = |pose: Pose| {
            let ground = arrangement.ground(&group, pose).unwrap_or(0);
            Transform::from_translation(outline.to_metres(pose.at.as_vec2(), ground))
                .with_rotation(Quat::from_rotation_y((pose.turn as f32).to_radians()))
        };
        let is_free = |it: &Transform| !self.would_block(ObstacleBox::standing(*it, size), places);
        poses.into_iter().map(transform).find(is_free)
    }
}
