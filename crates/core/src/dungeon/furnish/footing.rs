//! What terrain allows of the props in one room. Lengths are in the millimetres of its [`Outline`].

use bevy_math::{IRect, IVec2, Rect, Vec3Swizzles};

use super::{CEILING_GAP, site::WallSpot};
use crate::dungeon::{
    Heightfield, PropKind,
    furnishing::{
        group::Group,
        kind::{FLAT, millimetres},
    },
    interior::outline::Outline,
    pose::{Pose, overlaps, step},
};

/// How much a cave's floor may vary under a group, and under something flat, in metres.
const TOLERANCE: [f32; 2] = [0.2, 0.03];

/// How far a focal piece may stand off its wall, to be under a raised ceiling.
const STAND_OFF: i32 = 350;

pub(super) struct Footing<'a> {
    field: &'a Heightfield,
    outline: &'a Outline,
    is_rock: bool,
    is_modelled: bool,
    /// What no body may be over.
    pub(super) blocked: Vec<IRect>,
}

impl<'a> Footing<'a> {
    /// `None` if the cells have no terrain.
    pub(super) fn new(field: Option<&'a Heightfield>, outline: &'a Outline) -> Option<Self> {
        let footing = Self::unmapped(field, outline)?;
        let hazards = footing.field.hazards(outline.cells.iter().copied());
        let blocked = hazards
            .blocked
            .iter()
            .map(|&it| outline.to_rect(it))
            .collect();
        Some(Self { blocked, ..footing })
    }

    /// The same for props that block nothing.
    pub(super) fn unmapped(field: Option<&'a Heightfield>, outline: &'a Outline) -> Option<Self> {
        let field = field.filter(|it| outline.cells.iter().any(|&cell| it.has(cell)))?;
        let is_rock = outline.cells.iter().any(|&cell| field.is_rock(cell));
        Some(Self {
            field,
            outline,
            is_rock,
            is_modelled: field.model_at(outline.cells[0]).is_some(),
            blocked: Vec::new(),
        })
    }

    /// Whether things can hang on the walls of its outline.
    pub(super) fn has_plain_walls(&self) -> bool {
        !self.is_rock && !self.is_modelled
    }

    fn floor(&self) -> i32 {
        self.outline.cells[0].floor
    }

    fn metres(&self, rect: IRect) -> Rect {
        let [min, max] =
            [rect.min, rect.max].map(|it| self.outline.to_metres(it.as_vec2(), 0).xz());
        Rect { min, max }
    }

    fn level_under(&self, rect: IRect, tolerance: f32) -> Option<f32> {
        let tolerance = match (self.is_rock, self.is_modelled) {
            (true, _) => tolerance,
            (_, true) => tolerance.min(0.06),
            _ => 0.001,
        };
        self.field
            .level_under(self.metres(rect), self.floor(), tolerance)
    }

    /// Whether something flat can lie on a rectangle.
    pub(super) fn is_level(&self, rect: IRect) -> bool {
        self.level_under(rect, TOLERANCE[1]).is_some()
    }

    pub(super) fn is_raised(&self, spot: WallSpot) -> bool {
        let before = spot.at - step(spot.side) * 1000;
        self.field
            .rise_at(self.outline.to_metres(before.as_vec2(), 0))
            > 0.0
    }

    /// The height that a group is lifted by, if it stands on dry, level ground or hangs over it.
    pub(super) fn ground(&self, group: &Group, pose: Pose) -> Option<i32> {
        let (rect, [low, high]) = (
            pose.rect(group.bounds),
            group.heights.map(|it| it as f32 / 1000.0),
        );
        let ground = if low > 0.0 {
            let [_, highest] = self.field.floor_range(self.metres(rect), self.floor());
            (self.has_plain_walls() && highest + 0.2 < low.max(0.21)).then_some(0.0)?
        } else {
            self.level_under(rect, TOLERANCE[usize::from(group.is_flat)])?
        };
        // Its corners may be clear of a stalagmite or a bulge that its side is not.
        let hits = |any: bool, it: &IRect| {
            any | overlaps(it.inflate(if self.is_rock { -200 } else { 0 }), rect)
        };
        if !self.has_plain_walls() && group.is_solid && self.blocked.iter().fold(false, hits) {
            return None;
        }
        let gap = CEILING_GAP as f32 / 1000.0;
        let fits = self
            .field
            .has_headroom(self.metres(rect), self.floor(), ground + high, gap);
        fits.then(|| millimetres(ground))
    }

    /// The pose of a group that was set against a plain wall.
    pub(super) fn off_wall(&self, group: &Group, pose: Pose, is_focal: bool) -> Option<Pose> {
        let by = if self.is_rock {
            let by = self
                .field
                .push_out(self.metres(pose.rect(group.bounds)), self.floor())?;
            (by * 1000.0).round().as_ivec2()
        } else if self.is_modelled {
            // A model's wall stands somewhere before the level's own.
            let mut steps = (0..12).map(|nth| pose * Pose::new(IVec2::NEG_Y * 125 * nth, 0));
            steps
                .find(|&it| {
                    self.level_under(it.rect(group.bounds), TOLERANCE[0])
                        .is_some()
                })?
                .at
                - pose.at
        } else if is_focal
            && !group.members.iter().any(|it| it.hangs())
            && self.ground(group, pose).is_none()
        {
            (pose * Pose::new(IVec2::NEG_Y * STAND_OFF, 0)).at - pose.at
        } else {
            IVec2::ZERO
        };
        Some(Pose::new(pose.at + by, pose.turn))
    }

    /// A prop sinks into a slope until nothing of it floats, but a flat one lies on top.
    pub(super) fn height_of(&self, kind: &PropKind, pose: Pose) -> i32 {
        let size = IVec2::from(kind.size.xz().to_array().map(millimetres));
        let range = self
            .field
            .floor_range(self.metres(pose.around(size).inflate(-10)), self.floor());
        millimetres(range[usize::from(kind.size.y <= FLAT && !self.has_plain_walls())])
    }
}
