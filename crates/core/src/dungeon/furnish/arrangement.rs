//! The props that have been placed in a room, and the test that each new one must pass.

use bevy_math::{IRect, IVec2, ivec2};

use super::{
    footing::Footing,
    site::{Site, WallSpot},
};
use crate::{
    dungeon::{
        Heightfield, KeyId, Prop, PropId, RoomId,
        furnishing::{group::Group, kind::Kinds},
        interior::{bit_grid::BitGrid, outline::Outline, subcells::Subcells},
        pose::{Pose, overlaps, step},
    },
    generate::random::{Share, Stream},
    grid::Direction,
};

/// The greatest side of a subcell, in millimetres.
const SUBCELL: i32 = 500;

/// The depth of the floor that stays clear before a doorway or a window, in millimetres.
const DOORWAY: i32 = 1500;

/// The most subcells that a prop may cut off, such as the gap between a bed and a corner.
const MAX_POCKET: u32 = 6;

/// The most props in a room.
const MAX_PROPS: usize = 1000;

pub(super) struct Arrangement<'a> {
    pub(super) site: &'a Site,
    pub(super) random: Stream,
    /// The wall that the room is arranged towards, and the depth of what stands there.
    pub(super) focus: Option<(WallSpot, i32)>,
    pub(super) footing: Option<Footing<'a>>,
    /// The wall that the terrain leads up to.
    pub(super) far_end: Option<Direction>,
    /// Whether the terrain leaves a walkway to all that must be reached. If not, nothing solid is
    /// placed, since it might close a narrower way.
    pub(super) is_whole: bool,
    /// The free ones are those that the body reaches.
    subcells: Subcells,
    /// Working memory for the flood fill.
    trial: [BitGrid; 2],
    /// The subcells that must stay joined. The first is at the way in.
    needed: Vec<IVec2>,
    /// The floor on which nothing may stand.
    clear: Vec<IRect>,
    /// The floor on which nothing flat may lie.
    covered: Vec<IRect>,
    /// Each group's rectangle and heights.
    taken: Vec<(IRect, [i32; 2])>,
    placed: Vec<Placed>,
}

/// A prop in an outline's millimetres.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    kind: usize,
    pose: Pose,
    height: i32,
    /// The height of the ground under its group.
    ground: i32,
    /// An index into the same list.
    on: Option<usize>,
    key: Option<KeyId>,
}

impl<'a> Arrangement<'a> {
    /// With the doorways reserved, and the places of all that is in the room already.
    pub(super) fn bare(site: &'a Site, random: Stream, field: Option<&'a Heightfield>) -> Self {
        let outline = &site.outline;
        let mut subcells = Subcells::new(outline, SUBCELL, site.dimensions.clearance);
        let footing = Footing::new(field, outline);
        for &rect in footing.iter().flat_map(|it| &it.blocked) {
            subcells.block(rect);
        }
        let (clearance, free) = (subcells.clearance, subcells.free.clone());
        let mut new = Self {
            site,
            random,
            focus: None,
            footing,
            far_end: None,
            is_whole: true,
            trial: [free.clone(), free],
            needed: Vec::with_capacity(8),
            clear: Vec::with_capacity(32),
            covered: Vec::new(),
            taken: Vec::with_capacity(32),
            placed: Vec::with_capacity(64),
            subcells,
        };
        let half_width = outline.pitch / 2 - outline.half_wall;
        let inside = |spot: WallSpot| spot.at - step(spot.side) * half_width;
        new.require(inside(site.entry) + step(site.entry.side) * (half_width - clearance));
        for spot in site.openings.iter().map(|&opening| outline.face(opening)) {
            let far = spot.moved(half_width).at - step(spot.side) * DOORWAY.max(2 * clearance);
            new.clear
                .push(IRect::from_corners(spot.moved(-half_width).at, far));
            new.require(spot.at - step(spot.side) * clearance);
        }
        for center in site
            .ends
            .iter()
            .chain(&site.reserved)
            .map(|&it| outline.center(it))
        {
            new.clear.push(IRect::from_center_half_size(
                center,
                IVec2::splat(half_width),
            ));
            new.require(center);
        }
        for &place in &site.places {
            new.clear.push(IRect::from_center_half_size(
                place,
                IVec2::splat(clearance + 400),
            ));
            new.require(place);
        }
        let pad = |&cell| {
            IRect::from_center_half_size(outline.center(cell), IVec2::splat(half_width * 7 / 10))
        };
        new.covered.extend(site.ends.iter().map(pad));
        new
    }

    /// As [`bare`](Self::bare), and with a corner near the way in left empty. So every room has a
    /// place on the floor, on a wall and in a corner for a spawn point.
    pub(super) fn new(site: &'a Site, random: Stream, field: Option<&'a Heightfield>) -> Self {
        let (mut new, outline) = (Self::bare(site, random, field), &site.outline);
        if let Some(bays) = site.spawn_corner() {
            let (center, clearance) = (outline.center(bays[0].cell), new.subcells.clearance.max(0));
            let out = (step(bays[0].spot.side) + step(bays[1].spot.side)).signum();
            let rect = IRect::from_center_half_size(center, IVec2::splat(clearance))
                .union_point(center + out * (outline.pitch / 2));
            new.clear.push(rect);
            new.taken.push((rect, [1, i32::MAX]));
            new.require(center);
        }
        new.start();
        new
    }

    /// The free subcell at a point, or beside it.
    fn free_near(&self, point: IVec2) -> Option<IVec2> {
        let (subcells, point) = (&self.subcells, point.as_vec2());
        let around = IRect::from_corners(subcells.at(point) - 1, subcells.at(point) + 2);
        subcells.nearest(subcells.free.iter(around), point)
    }

    /// That subcell must stay joined to the others.
    fn require(&mut self, point: IVec2) {
        let found = self.free_near(point);
        self.is_whole &= found.is_some() || self.footing.is_none();
        self.needed.extend(found);
    }

    /// Leaves out any part of the room that is walled off from the way in.
    pub(super) fn start(&mut self) {
        let from = self.needed.first().copied().unwrap_or(IVec2::NEG_ONE);
        self.trial[0].flood(&self.subcells.free, from);
        std::mem::swap(&mut self.subcells.free, &mut self.trial[0]);
        let (count, site) = (self.needed.len(), self.site);
        self.needed.retain(|&it| self.subcells.free.get(it));
        self.is_whole &= self.footing.is_none()
            || self.needed.len() == count
                && 10 * self.subcells.free.count() >= 9 * self.trial[0].count()
                && (site.keys.iter())
                    .all(|it| self.free_near(site.outline.center(it.cell)).is_some());
    }

    /// Keeps each key's place clear, until it gets a stand.
    pub(super) fn reserve_keys(&mut self) {
        for center in self
            .site
            .keys
            .iter()
            .map(|it| self.site.outline.center(it.cell))
        {
            self.require(center);
            self.clear.push(IRect::from_center_half_size(
                center,
                IVec2::splat(self.site.half_bay()),
            ));
        }
    }

    /// Takes a rectangle for terrain, unless that is needed or parts the floor.
    pub(super) fn reserve(&mut self, rect: IRect) -> bool {
        !self.clear.iter().any(|&it| overlaps(it, rect)) && self.block(rect)
    }

    /// Notes something that is there already.
    pub(super) fn occupy(&mut self, rect: IRect, heights: [i32; 2]) {
        self.taken.push((rect, heights));
    }

    /// Whether a group is inside the room, and clear of everything else.
    pub(super) fn fits(&self, group: &Group, pose: Pose) -> bool {
        let (rect, [low, high]) = (pose.rect(group.bounds), group.heights);
        let hits = |all: &[IRect], rect| all.iter().any(|&it| overlaps(it, rect));
        let is_taken = |rect, [low, high]: [i32; 2]| {
            (self.taken.iter()).any(|&(it, [a, b])| overlaps(it, rect) & (a < high) & (low < b))
        };
        if low > 0 {
            return !is_taken(rect, [low, high]) && self.ground(group, pose).is_some();
        } else if group.is_flat {
            return self.can_lay(rect);
        }
        let front = self.front(group, pose);
        !hits(&self.clear, rect)
            && !is_taken(rect, [low, high])
            && self.is_inside(rect)
            && front.is_none_or(|it| !is_taken(it, [0, 1]) && !hits(&self.site.walls, it))
            && self.ground(group, pose).is_some()
    }

    /// The height that the terrain lifts a group by, unless it has no room for the group.
    pub(super) fn ground(&self, group: &Group, pose: Pose) -> Option<i32> {
        (self.footing.as_ref()).map_or(Some(0), |it| it.ground(group, pose))
    }

    fn is_inside(&self, rect: IRect) -> bool {
        let Site { outline, walls, .. } = self.site;
        outline
            .members
            .get(rect.center().div_euclid(IVec2::splat(outline.pitch)))
            && !walls.iter().any(|&wall| overlaps(wall, rect))
    }

    fn can_lay(&self, rect: IRect) -> bool {
        self.is_inside(rect)
            && !self.covered.iter().any(|&it| overlaps(it, rect))
            && self.footing.as_ref().is_none_or(|it| it.is_level(rect))
    }

    /// The floor before a group that must stay clear.
    fn front(&self, group: &Group, pose: Pose) -> Option<IRect> {
        let IRect { min, max } = group.bounds;
        (group.front > 0).then(|| pose.rect(IRect::new(min.x, min.y - group.front, max.x, min.y)))
    }

    /// Blocks a rectangle, unless that parts the floor.
    fn block(&mut self, rect: IRect) -> bool {
        let (covered, free) = (self.subcells.covered(rect), &mut self.subcells.free);
        let is_covered = |it: &IVec2| (it.cmpge(covered.min) & it.cmplt(covered.max)).all();
        // Only what is within reach of the way in is known to be safe.
        if self.needed.iter().any(is_covered) || !free.any_in(covered.inflate(1)) {
            return false;
        } else if free.is_bypassed(covered) {
            free.fill(covered, false);
            return true;
        }
        let [rest, reached] = &mut self.trial;
        rest.copy_from(free);
        rest.fill(covered, false);
        reached.flood(rest, self.needed[0]);
        let is_joined = self.needed.iter().all(|&it| reached.get(it))
            && rest.count() - reached.count() <= MAX_POCKET;
        if is_joined {
            std::mem::swap(free, reached);
        }
        is_joined
    }

    /// Places a group, if it fits and parts nothing.
    pub(super) fn put(&mut self, group: &Group, pose: Pose) -> bool {
        let rect = pose.rect(group.bounds);
        let is_placed = self.placed.len() + group.members.len() <= MAX_PROPS
            && group.heights[1] <= self.site.dimensions.headroom
            && self.fits(group, pose)
            && (!group.is_solid || self.is_whole && self.block(rect));
        if !is_placed {
            return false;
        }
        let (ground, first) = (self.ground(group, pose).unwrap_or(0), self.placed.len());
        if !group.is_flat {
            self.taken
                .push((rect, [group.heights[0], group.heights[1] + ground.max(0)]));
            self.clear.extend(self.front(group, pose));
        }
        let (mut placed, mut random) = (std::mem::take(&mut self.placed), self.random.clone());
        let has_walls = self.footing.as_ref().is_none_or(Footing::has_plain_walls);
        add_members(group, pose, has_walls, &mut random, &mut placed, |rect| {
            let is_free = self.can_lay(rect);
            self.covered.extend(is_free.then_some(rect));
            is_free
        });
        placed[first..].iter_mut().for_each(|it| it.ground = ground);
        (self.placed, self.random) = (placed, random);
        true
    }

    /// Puts each key on a stand in its cell. A key whose cell has no room for one keeps its middle.
    pub(super) fn add_stands(&mut self, stand: &Group) {
        let (site, outline) = (self.site, &self.site.outline);
        let reach = site.half_bay() - stand.bounds.size().max_element() / 2;
        for key in &site.keys {
            let (center, first) = (outline.center(key.cell), self.placed.len());
            let around = Direction::HORIZONTAL.map(step).into_iter();
            let offsets = [IVec2::ZERO]
                .into_iter()
                .chain(around.clone())
                .chain(around.map(|it| it + it.perp()));
            let mut poses = offsets.map(|it| Pose::facing(center + it * reach, site.entry.side));
            let found = poses.find(|&pose| {
                let (subcells, count) = (&self.subcells, self.needed.len());
                let covered = subcells.covered(pose.rect(stand.bounds));
                let own = subcells
                    .free
                    .iter(subcells.of_cell(outline.index(key.cell)));
                let beside =
                    own.filter(|it| !(it.cmpge(covered.min) & it.cmplt(covered.max)).all());
                (self.needed).extend(subcells.nearest(beside, pose.at.as_vec2()));
                let is_placed = reach >= 0 && self.needed.len() > count && self.put(stand, pose);
                self.needed.truncate(count + usize::from(is_placed));
                is_placed
            });
            match found.zip(self.placed.get_mut(first)) {
                Some((_, placed)) => placed.key = Some(key.id),
                None => self.require(center),
            }
            let (at, half) = found.map_or((center, IVec2::ZERO), |pose| {
                (pose.at, stand.bounds.size() / 2)
            });
            self.clear
                .push(IRect::from_center_half_size(at, half + ivec2(500, 500)));
        }
    }

    pub(super) fn finish(mut self, kinds: &Kinds, room: RoomId, props: &mut Vec<Prop>) {
        settle(&mut self.placed, self.footing.as_ref(), kinds);
        add_props(&self.placed, &self.site.outline, kinds, Some(room), props);
    }
}

/// Stands each prop on the terrain under it, and moves what it carries with it.
pub(super) fn settle(placed: &mut [Placed], footing: Option<&Footing>, kinds: &Kinds) {
    let Some(footing) = footing else { return };
    for index in 0..placed.len() {
        let Placed {
            kind,
            pose,
            height,
            on,
            ground,
            ..
        } = placed[index];
        placed[index].ground = match on {
            Some(parent) => placed[parent].ground,
            None if height == 0 => footing.height_of(&kinds[kind], pose),
            None => ground,
        };
    }
}

/// Adds the members that chance keeps. Unless it `has_walls`, none hangs. `lay` is asked whether a flat one may lie on a rectangle.
pub(super) fn add_members(
    group: &Group,
    pose: Pose,
    has_walls: bool,
    random: &mut Stream,
    placed: &mut Vec<Placed>,
    mut lay: impl FnMut(IRect) -> bool,
) {
    let mut indices = smallvec::SmallVec::<[Option<usize>; 32]>::new();
    for member in &group.members {
        let (pose, parent) = (pose * member.pose, indices.get(member.parent).copied());
        let is_kept = parent != Some(None)
            && (has_walls || !member.hangs())
            && (member.chance.0 == Share::ONE || random.chance(member.chance))
            && member
                .flat_size
                .is_none_or(|size| member.height > 0 || lay(pose.around(size)));
        indices.push(is_kept.then_some(placed.len()));
        placed.extend(is_kept.then_some(Placed {
            kind: member.kind,
            pose,
            height: member.height,
            ground: 0,
            on: parent.flatten().filter(|_| member.is_on_parent),
            key: None,
        }));
    }
}

/// Converts props to metres, and numbers them.
pub(super) fn add_props(
    placed: &[Placed],
    outline: &Outline,
    kinds: &Kinds,
    room: Option<RoomId>,
    props: &mut Vec<Prop>,
) {
    let first = props.len();
    let id = |index: usize| PropId((first + index) as u32);
    props.extend(placed.iter().enumerate().map(|(index, placed)| {
        let kind = &kinds[placed.kind];
        Prop {
            id: id(index),
            kind: kind.name.clone(),
            room,
            at: outline.to_metres(placed.pose.at.as_vec2(), placed.height + placed.ground),
            turn: placed.pose.turn as f32,
            size: kind.size,
            solid: kind.solid,
            see_through: kind.see_through,
            on: placed.on.map(id),
            key: placed.key,
        }
    }));
}
