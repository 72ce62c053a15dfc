//! Arranges a prop and those that go with it, once, into a group that is then placed as one box.

use std::collections::BTreeMap;

use bevy_math::{IRect, IVec2, Vec3Swizzles, ivec2};
use itertools::iproduct;

use super::{
    entries::{Item, Place},
    kind::{Kinds, LONGEST, check, key, millimetres},
};
use crate::{
    dungeon::pose::{Pose, overlaps},
    generate::random::Share,
    grid::MazeError,
};

/// The most props in one group.
const MAX_MEMBERS: usize = 200;

/// How deeply groups may be nested. It also stops a group that contains itself.
const MAX_DEPTH: usize = 8;

/// The height of the middle of a hung prop, unless it is given, in millimetres.
const EYE_LEVEL: i32 = 1650;

/// Lengths are in millimetres, from the first member, whose front is −Z.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) members: Vec<Member>,
    /// How many members the file asks for, with those that are left out. Limits count these.
    pub(crate) asked: usize,
    /// Around the members that are not flat, or around a flat first member.
    pub(crate) bounds: IRect,
    /// The lowest and the highest point.
    pub(crate) heights: [i32; 2],
    /// The depth of the floor that is kept clear before it.
    pub(crate) front: i32,
    pub(crate) is_solid: bool,
    pub(crate) is_flat: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) kind: usize,
    pub(crate) pose: Pose,
    pub(crate) height: i32,
    /// The earlier member that it is placed by, and is left out with.
    pub(crate) parent: usize,
    pub(crate) is_on_parent: bool,
    pub(crate) chance: Share,
    /// Its width and depth, if it lies flat.
    pub(crate) flat_size: Option<IVec2>,
}

impl Member {
    pub(crate) fn hangs(&self) -> bool {
        self.height > 0 && !self.is_on_parent
    }
}

/// All that an item can name.
pub(super) struct Names<'a> {
    pub(super) kinds: &'a Kinds,
    pub(super) groups: BTreeMap<String, &'a Item>,
}

impl Item {
    /// One of its lengths, checked and in millimetres.
    pub(super) fn length(
        &self,
        field: &str,
        metres: Option<f32>,
    ) -> Result<Option<i32>, MazeError> {
        let name = format_args!("the {field} of {:?}", self.prop);
        let checked = metres.map(|it| check(name, it, 0.0..=LONGEST));
        Ok(checked.transpose()?.map(millimetres))
    }

    pub(super) fn share(&self) -> Result<Share, MazeError> {
        let name = format_args!("the chance of {:?}", self.prop);
        check(name, self.chance, 0.0..=1.0).map(Share::new)
    }

    /// The height of the underside of a group that it hangs.
    pub(super) fn hung_at(&self, group: &Group) -> Result<i32, MazeError> {
        let usual = (EYE_LEVEL - group.heights[1] / 2).max(0);
        Ok(self.length("height", self.height)?.unwrap_or(usual))
    }
}

impl Names<'_> {
    /// The group of an item's prop and of those `with` it.
    pub(super) fn group(&self, item: &Item, depth: usize) -> Result<Group, MazeError> {
        if depth > MAX_DEPTH {
            let name = format!("the group {:?}", item.prop);
            let allowed = format!("nested {MAX_DEPTH} deep at most, and not contain itself");
            return Err(MazeError::setting(name, "too deep", allowed));
        }
        // A group may have the name of its own first prop.
        let named = self.groups.get(&key(&item.prop));
        let (mut members, mut asked) = match named.filter(|&&group| !std::ptr::eq(group, item)) {
            Some(group) => self
                .group(group, depth + 1)
                .map(|it| (it.members, it.asked))?,
            None => {
                let kind = self.kind(&item.prop)?;
                let size = self.kinds[kind].millimetres().xz();
                let first = Member {
                    kind,
                    pose: Pose::default(),
                    height: 0,
                    parent: 0,
                    is_on_parent: false,
                    chance: Share(Share::ONE),
                    flat_size: self.kinds[kind].is_flat().then_some(size),
                };
                (vec![first], 1)
            }
        };
        for other in &item.with {
            let group = self.group(other, depth + 1)?;
            let count = (other.count as usize).saturating_mul(group.asked);
            asked = count.saturating_add(asked);
            // Without a count of 0, the limit on members also limits the work.
            if count == 0 || asked > MAX_MEMBERS {
                let name = format!("the count of {:?} with {:?}", other.prop, item.prop);
                let allowed = format!("at least 1, and a group has {MAX_MEMBERS} props at most");
                return Err(MazeError::setting(name, other.count, allowed));
            }
            let anchor = &self.kinds[members[0].kind];
            let height = match other.place {
                Place::OnTop => anchor.top,
                Place::Hung => other.hung_at(&group)?,
                _ => 0,
            };
            for pose in poses(other, anchor.millimetres().xz(), &group)? {
                // What would overlap another moves aside if it can, and is left out if not.
                let moves = if matches!(other.place, Place::OnTop | Place::Beside) {
                    5
                } else {
                    1
                };
                let aside = |times: i32| {
                    Pose::new(IVec2::X * times * (group.bounds.width() + 50), 0) * pose
                };
                let mut poses = [0, 1, -1, 2, -2].into_iter().take(moves).map(aside);
                let is_held = |it: &Pose| {
                    other.place != Place::OnTop
                        || Pose::default()
                            .around(anchor.millimetres().xz())
                            .contains(it.at)
                };
                let Some(pose) = poses.find(|it| {
                    other.place == Place::Under
                        || is_held(it) && self.is_clear(&members, &group, *it, height)
                }) else {
                    continue;
                };
                let first = members.len();
                members.extend(group.members.iter().map(|member| Member {
                    pose: pose * member.pose,
                    height: height + member.height,
                    parent: first + member.parent,
                    ..*member
                }));
                members[first].parent = 0;
                members[first].is_on_parent = other.place == Place::OnTop;
                members[first].chance = other.share()?;
            }
        }
        Ok(self.measure(members, asked))
    }

    pub(super) fn kind(&self, name: &str) -> Result<usize, MazeError> {
        self.kinds.find(name).ok_or_else(|| {
            let kinds = self.kinds.iter().map(|kind| &kind.name);
            let known = itertools::join(kinds.chain(self.groups.keys()), ", ");
            let allowed =
                format!("listed under `props` or `groups`, or built in. There are: {known}");
            MazeError::setting(format!("the prop {name:?}"), "unknown", allowed)
        })
    }

    /// Whether a group at a pose and a height overlaps none of `members`.
    fn is_clear(&self, members: &[Member], group: &Group, pose: Pose, height: i32) -> bool {
        let space = |member: &Member, pose: Pose, height: i32| {
            let (size, low) = (
                self.kinds[member.kind].millimetres(),
                height + member.height,
            );
            let rect = (pose * member.pose).around(size.xz()).inflate(-10);
            member
                .flat_size
                .is_none()
                .then_some((rect, low, low + size.y))
        };
        // What stands on the first may lie below its highest point, as on the seat of a chair.
        let is_on_first = height == self.kinds[members[0].kind].top;
        let old = members
            .iter()
            .skip(is_on_first.into())
            .filter_map(|it| space(it, Pose::default(), 0));
        let new = group
            .members
            .iter()
            .filter_map(|it| space(it, pose, height));
        !iproduct!(old, new).any(|(a, b)| overlaps(a.0, b.0) && a.1 < b.2 && b.1 < a.2)
    }

    fn measure(&self, members: Vec<Member>, asked: usize) -> Group {
        let all = || members.iter().map(|it| (it, &self.kinds[it.kind]));
        let first = &self.kinds[members[0].kind];
        let is_flat = all().all(|(_, kind)| kind.is_flat());
        let bounds = (all().filter(|(_, kind)| kind.is_flat() == is_flat))
            .map(|(member, kind)| member.pose.around(kind.millimetres().xz()))
            .fold(IRect::EMPTY, |all, it| all.union(it));
        let top = all().map(|(member, kind)| member.height + kind.millimetres().y);
        // What stands before it, such as a chair, has taken some of that floor.
        let taken = -bounds.min.y - first.millimetres().z / 2;
        Group {
            bounds,
            heights: [0, top.max().unwrap_or(0)],
            front: (first.front - taken).max(0),
            is_solid: all().any(|(_, kind)| kind.solid),
            is_flat,
            members,
            asked,
        }
    }
}

/// Where an item's copies of `group` go, around an anchor of a size.
fn poses(item: &Item, anchor: IVec2, group: &Group) -> Result<Vec<Pose>, MazeError> {
    let (count, half) = (item.count as i32, anchor / 2);
    let gap = item.length("gap", item.gap)?.unwrap_or(50);
    item.length("offset", Some(item.offset.length()))?;
    let offset = IVec2::from(item.offset.to_array().map(millimetres));
    let turned = Pose::new(IVec2::ZERO, item.turn);
    let IRect { min, max } = turned.rect(group.bounds);
    // The middle of one of some equal parts of the anchor's width.
    let part = |index: i32, parts: i32| anchor.x * (2 * index + 1 - parts) / (2 * parts);
    let is_square = 4 * anchor.x < 5 * anchor.y;
    let pose = |index: i32| {
        let (pair, sign) = (index / 2, 1 - 2 * (index % 2));
        let at = |x, z| Pose::new(ivec2(x, z), 0);
        Some(match item.place {
            Place::Facing => {
                // Before the anchor and behind it in turn. A square one has a place on every side.
                let (turn, along, depth) = match is_square && count <= 4 {
                    true => (
                        180 * (index + 1) + 90 * pair,
                        0,
                        half[usize::from(pair == 0)],
                    ),
                    false => (
                        180 * (index + 1),
                        part(pair, (count + sign.max(0)) / 2),
                        half.y,
                    ),
                };
                Pose::new(IVec2::ZERO, turn) * at(along, depth + gap - min.y)
            }
            Place::Beside => {
                let edge = if sign > 0 { -min.x } else { max.x };
                let x = half.x + gap + edge + pair * (max.x - min.x + gap);
                at(sign * x, half.y - max.y)
            }
            Place::InFront => at(0, -half.y - gap - max.y - index * (max.y - min.y + gap)),
            Place::Hung => at(part(index, count), half.y + 40 - max.y),
            Place::OnTop | Place::Under => at(part(index, count), 0),
            _ => return None,
        })
    };
    let poses = (0..count).map(|index| Some(Pose::new(offset, 0) * pose(index)? * turned));
    poses.collect::<Option<_>>().ok_or_else(|| {
        let name = format!("the place of {:?}", item.prop);
        let allowed = "facing, beside, in_front, on_top, under or hung, since it is `with` another";
        MazeError::setting(name, item.place, allowed)
    })
}
