//! The rules that place an item: where it could go, in the order in which that is tried.

use std::cmp::Reverse;

use bevy_math::{IVec2, ivec2};
use itertools::iproduct;

use super::{
    arrangement::Arrangement,
    site::{Bay, Site, WallSpot},
};
use crate::{
    dungeon::{
        furnishing::{
            catalog::{Purpose, Rule},
            entries::Place,
            group::Group,
        },
        pose::{Pose, overlaps, step},
    },
    generate::random::Share,
    grid::Direction,
};

/// How far rows keep from the walls, in millimetres.
const MARGIN: i32 = 1300;

/// Half the width of the aisle between mirrored rows, in millimetres.
const AISLE: i32 = 1000;

/// How many random places are tried for each prop.
const TRIES: u32 = 5;

/// The cells from one wall lamp to the next in the built-in themes.
const LAMP_SPACING: i32 = 3;

#[derive(Clone, Copy)]
pub(super) enum Spot {
    Wall(WallSpot),
    Floor(Pose),
}

impl Bay {
    /// Whether a wall lamp is likely to hang in its cell.
    pub(super) fn has_lamp(&self) -> bool {
        (self.cell.col + self.cell.row + self.cell.floor) % LAMP_SPACING == 0
    }
}

impl Site {
    pub(super) fn pose(&self, spot: Spot, group: &Group) -> Option<Pose> {
        match spot {
            Spot::Wall(spot) => self.against(spot, group),
            Spot::Floor(pose) => Some(pose),
        }
    }

    fn distance(&self, point: IVec2) -> i64 {
        (point - self.entry.at).as_i64vec2().length_squared()
    }

    /// The middle of a bay, and then its ends.
    pub(super) fn in_bay(&self, bay: &Bay, group: &Group) -> impl Iterator<Item = Spot> + use<> {
        let (spot, spare) = (bay.spot, self.half_bay() - (group.bounds.width() + 1) / 2);
        let count = if spare > 100 { 3 } else { 1 };
        [0, spare, -spare]
            .into_iter()
            .take(count)
            .map(move |along| Spot::Wall(spot.moved(along)))
    }

    /// With its back to the wall that faces the way in more nearly.
    pub(super) fn in_corner(&self, [first, second]: [&Bay; 2], group: &Group) -> Spot {
        let spare = self.half_bay() - (group.bounds.width() + 1) / 2;
        let depth = |bay: &Bay| (bay.spot.at - self.entry.at).dot(step(bay.spot.side));
        Spot::Wall(match depth(first) >= depth(second) {
            true => first.spot.moved(spare),
            false => second.spot.moved(-spare),
        })
    }

    /// The places for a focal piece: the middles of the walls, those in view of the way in first.
    fn focal_spots(&self) -> Vec<Spot> {
        let (center, back) = (self.main.center(), self.entry.side);
        let facing = |side: Direction| [side != back.opposite(), side == back];
        let mut spots = Vec::new();
        for run in self.runs() {
            let (first, last) = (run[0].spot, run[run.len() - 1].spot);
            let level = center.dot(step(first.side.right())) - first.coordinates().x;
            let length = last.coordinates().x - first.coordinates().x;
            let is_on_axis = (0..=length).contains(&level);
            spots.extend(is_on_axis.then_some((0, first.moved(level))));
            spots.push((if run.len() > 1 { 0 } else { 1 }, first.moved(length / 2)));
            spots.extend(run.iter().map(|bay| (2, bay.spot)));
        }
        let off_axis = |it: &WallSpot| (it.at - center).dot(step(it.side.right())).abs();
        spots.sort_by_key(|(rank, it)| {
            (
                it.side == back,
                rank / 2,
                facing(it.side),
                *rank,
                off_axis(it),
            )
        });
        spots.into_iter().map(|it| Spot::Wall(it.1)).collect()
    }

    /// As many as fit in each bay, wall by wall.
    fn along_walls(&self, rule: &Rule) -> Vec<Spot> {
        let pitch = rule.group.bounds.width() + rule.gaps.x;
        let count =
            ((2 * self.half_bay() + rule.gaps.x) / pitch).clamp(1, rule.item.count.max(1) as i32);
        let mut runs = Vec::from_iter(self.runs());
        runs.sort_by_key(|run| {
            let distance = self.distance(run[run.len() / 2].spot.at);
            let length = if rule.item.far_from_door {
                0
            } else {
                run.len()
            };
            Reverse((run[0].spot.side != self.entry.side, length, distance))
        });
        let in_bay =
            |(bay, nth): (&Bay, i32)| Spot::Wall(bay.spot.moved(pitch * (2 * nth + 1 - count) / 2));
        iproduct!(runs.into_iter().flatten(), 0..count)
            .map(in_bay)
            .collect()
    }

    /// On both sides of each way out, the nearest to the way in first.
    fn beside_doors(&self, group: &Group) -> Vec<Spot> {
        let along = self.outline.pitch - self.half_bay() + (group.bounds.width() + 1) / 2;
        let mut doors = Vec::from_iter(self.outline.exits.iter().map(|&it| self.outline.face(it)));
        doors.sort_by_key(|door| self.distance(door.at));
        iproduct!(doors, [along, -along])
            .map(|(door, along)| Spot::Wall(door.moved(along)))
            .collect()
    }

    /// The direction along the room's longer side that leads away from the way in.
    pub(super) fn long_axis(&self) -> Direction {
        let (size, inward) = (self.main.size(), self.entry.side.opposite());
        let is_longest = size.dot(step(inward).abs()) == size.max_element();
        let is_right = (self.main.center() - self.entry.at).dot(step(inward.right())) >= 0;
        match (is_longest, is_right) {
            (true, _) => inward,
            (false, true) => inward.right(),
            (false, false) => inward.right().opposite(),
        }
    }
}

impl Arrangement<'_> {
    /// Places all that a purpose has, or returns the first item that is missing. A built-in item is
    /// not required of a room that `must_have` the purpose.
    pub(super) fn furnish<'p>(
        &mut self,
        purpose: &'p Purpose,
        must_have: bool,
    ) -> Option<&'p Rule> {
        self.add_stands(&purpose.stand);
        purpose.rules.iter().find(|rule| {
            // The terrain's far end is for the focal piece.
            let leads = self.far_end.is_some()
                && self.focus.is_none()
                && rule.is_focal()
                && rule.chance.0 == Share::ONE;
            self.apply(rule) == 0 && (leads || rule.item.required && (rule.is_own || !must_have))
        })
    }

    /// The pose for a spot. On terrain, a group may have to stand off its wall.
    pub(super) fn pose(&self, spot: Spot, group: &Group) -> Option<Pose> {
        let pose = self.site.pose(spot, group)?;
        match (&self.footing, spot) {
            (Some(footing), Spot::Wall(spot)) => footing.off_wall(
                group,
                pose,
                self.far_end == Some(spot.side) && self.focus.is_none(),
            ),
            _ => Some(pose),
        }
    }

    /// Places a rule's item, and returns how many it placed.
    pub(super) fn apply(&mut self, rule: &Rule) -> u32 {
        let (site, item, group) = (self.site, &rule.item, &rule.group);
        let is_due = item.required || self.random.chance(rule.chance);
        if !is_due || group.heights[1] > site.dimensions.headroom {
            return 0;
        }
        let count = match item.per {
            0 => item.count,
            per => item.count.min(site.area.div_ceil(per)),
        };
        let spots = match item.place {
            Place::Wall if item.far_from_door => {
                let mut spots = site.focal_spots();
                if let Some(side) = self.far_end.filter(|_| self.focus.is_none()) {
                    let is_raised =
                        |it: &WallSpot| self.footing.as_ref().is_some_and(|own| own.is_raised(*it));
                    spots.retain(
                        |it| matches!(it, Spot::Wall(it) if it.side == side && is_raised(it)),
                    );
                }
                spots
            }
            Place::Wall => self
                .shuffled(site.bays.iter())
                .into_iter()
                .flat_map(|it| site.in_bay(it, group))
                .collect(),
            Place::Hung => {
                let mut bays = self.shuffled(site.bays.iter());
                bays.sort_by_key(|bay| (bay.has_lamp(), bay.spot.side == site.entry.side));
                bays.into_iter().map(|bay| Spot::Wall(bay.spot)).collect()
            }
            Place::AlongWalls => site.along_walls(rule),
            Place::Corner => self
                .shuffled(site.corners())
                .into_iter()
                .map(|it| site.in_corner(it, group))
                .collect(),
            Place::BesideDoor => site.beside_doors(group),
            Place::Center => self.center(),
            Place::Rows => self.rows(rule, count as i32),
            Place::Aisle => self.aisle(group, count as i32),
            _ => self.anywhere(count),
        };
        match self.put_some(rule, spots, count) {
            // A short row may lie wholly on a key's stand or before a doorway.
            0 if matches!(item.place, Place::Rows | Place::Anywhere)
                && (item.required || item.place == Place::Rows) =>
            {
                self.put_some(rule, self.center(), count.min(1))
            }
            placed => placed,
        }
    }

    fn put_some(&mut self, rule: &Rule, mut spots: Vec<Spot>, count: u32) -> u32 {
        let (site, item, group) = (self.site, &rule.item, &rule.group);
        if item.far_from_door && !matches!(item.place, Place::Wall | Place::AlongWalls) {
            spots.sort_by_key(|spot| match spot {
                Spot::Wall(WallSpot { at, .. }) | Spot::Floor(Pose { at, .. }) => {
                    Reverse(site.distance(*at))
                }
            });
        }
        let mut placed = 0;
        // Rows are symmetric as they are.
        for &spot in spots
            .iter()
            .filter(|_| item.mirrored && item.place != Place::Rows)
        {
            if placed + 2 <= count.max(2 * count.min(1))
                && let Some(pose) = self.pose(spot, group).filter(|&it| self.fits(group, it))
                && let Some(image) = self.pose(self.mirror(spot), group)
                && !overlaps(pose.rect(group.bounds), image.rect(group.bounds))
                && self.fits(group, image)
                && self.put(group, pose)
            {
                placed += 1 + u32::from(self.put(group, image));
            }
        }
        let wanted = if placed > 0 { placed } else { count };
        for spot in spots {
            if placed == wanted {
                break;
            } else if self
                .pose(spot, group)
                .is_some_and(|pose| self.put(group, pose))
            {
                placed += 1;
                if let (Spot::Wall(spot), Place::Wall, true) =
                    (spot, item.place, item.far_from_door)
                {
                    self.focus.get_or_insert((spot, group.bounds.height()));
                }
            }
        }
        placed
    }

    fn shuffled<T>(&mut self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        self.random.shuffle(&mut items);
        items
    }

    /// A point on the line that the room is arranged about, and the direction that it looks in.
    fn axis(&self) -> (IVec2, Direction) {
        let center = self.site.main.center();
        (self.focus).map_or((center, self.site.long_axis()), |(spot, _)| {
            (spot.at, spot.side)
        })
    }

    fn mirror(&self, spot: Spot) -> Spot {
        let (origin, ahead) = self.axis();
        let across = step(ahead.right());
        let image = |at: IVec2| at - 2 * (at - origin).dot(across) * across;
        match spot {
            Spot::Wall(WallSpot { at, side }) => {
                let side = if step(side).dot(across) == 0 {
                    side
                } else {
                    side.opposite()
                };
                Spot::Wall(WallSpot {
                    at: image(at),
                    side,
                })
            }
            Spot::Floor(pose) => {
                let forward = Pose::facing(origin, ahead).turn;
                Spot::Floor(Pose::new(image(pose.at), 2 * forward - pose.turn))
            }
        }
    }

    /// The middle of the room, and then places around it. The group's width lies along a long room.
    fn center(&self) -> Vec<Spot> {
        let (site, ahead) = (self.site, self.site.long_axis());
        let is_square = site.main.width() == site.main.height();
        let facing = if is_square {
            site.entry.side
        } else {
            ahead.right()
        };
        let steps = [
            (0, 0),
            (1, 0),
            (2, 0),
            (-1, 0),
            (-2, 0),
            (0, 1),
            (0, -1),
            (0, 2),
            (0, -2),
            (2, 2),
            (2, -2),
        ];
        let spot = |(along, aside): (i32, i32)| {
            let offset =
                (step(ahead) * along + step(ahead.right()) * aside) * site.outline.pitch / 2;
            Spot::Floor(Pose::facing(site.main.center() + offset, facing))
        };
        steps.map(spot).into()
    }

    /// A grid about the room's axis, in which each looks along it.
    fn rows(&self, rule: &Rule, count: i32) -> Vec<Spot> {
        let ((origin, ahead), main) = (self.axis(), self.site.main);
        let axes = [step(ahead.right()), step(ahead)];
        let aside = (origin - main.center()).dot(axes[0]);
        let before_focus = self.focus.map_or(0, |(_, depth)| depth + MARGIN / 2);
        let lengths = IVec2::from(axes.map(|axis| main.size().dot(axis.abs())));
        let space = lengths - ivec2(2 * aside.abs(), before_focus) - 2 * MARGIN;
        let pitch = rule.group.bounds.size() + rule.gaps;
        let in_half = (space.x / 2 - AISLE + rule.gaps.x) / pitch.x;
        let has_aisle = rule.item.mirrored && in_half > 0 && count > 1;
        let mut grid = ((space + rule.gaps) / pitch).clamp(IVec2::ONE, IVec2::splat(count.max(1)));
        let fewest = ivec2(1 + i32::from(has_aisle), 1);
        if has_aisle {
            grid.x = 2 * in_half.min(count / 2);
        }
        while grid.x * grid.y > count.max(1) {
            let extent = (grid * pitch).as_i64vec2() * ivec2(lengths.y, lengths.x).as_i64vec2();
            let axis = usize::from(grid.x == fewest.x || grid.y > 1 && extent.y > extent.x);
            grid[axis] -= fewest[axis];
        }
        let middle = main.center() + axes[0] * aside - axes[1] * before_focus / 2;
        let spot = |(row, col): (i32, i32)| {
            let mut offset = pitch * (2 * ivec2(col, row) + 1 - grid) / 2;
            offset.x += i32::from(has_aisle) * offset.x.signum() * (AISLE - rule.gaps.x / 2).max(0);
            Spot::Floor(Pose::facing(
                middle + axes[0] * offset.x + axes[1] * offset.y,
                ahead,
            ))
        };
        iproduct!((0..grid.y).rev(), 0..grid.x).map(spot).collect()
    }

    /// End to end, from the focal piece or else from the way in, across the room.
    fn aisle(&self, group: &Group, count: i32) -> Vec<Spot> {
        let (spot, depth) = self.focus.unwrap_or((self.site.entry, 0));
        let (length, main) = (group.bounds.height(), self.site.main);
        let count = count.min((main.size().dot(step(spot.side).abs()) - depth) / length);
        let tile = |nth: i32| Spot::Floor(spot.pose(group, depth + 150 + nth * length));
        (0..count).map(tile).collect()
    }

    fn anywhere(&mut self, count: u32) -> Vec<Spot> {
        let (outline, random) = (&self.site.outline, &mut self.random);
        let spot = |_| {
            let corner =
                outline.index(outline.cells[random.below(outline.cells.len())]) * outline.pitch;
            let [x, z, turn] =
                [outline.pitch, outline.pitch, 360].map(|end| random.between(0, end - 1));
            Spot::Floor(Pose::new(corner + ivec2(x, z), turn))
        };
        (0..TRIES * count).map(spot).collect()
    }
}
