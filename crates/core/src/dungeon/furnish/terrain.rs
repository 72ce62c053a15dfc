//! Paints a built room with patterns, and adds formations to a cavern, without blocking any way.

use bevy_math::{IRect, IVec2, Vec2, Vec3Swizzles};

use super::{Furnisher, arrangement::Arrangement, plan::Plan, site::Site};
use crate::{
    dungeon::{
        Area, Dungeon, FloorKind, Heightfield, Room,
        contents::terrain::{Formation, FormationKind, RoomTerrain, Terrain},
        furnishing::{
            kind::key,
            pattern::{Frame, Pattern},
        },
        interior::{bit_grid::BitGrid, is_level},
        pose::{overlaps, step},
        terrain::{PIT_DEPTH, STEP, relief::Relief, rock::has_room_for_rock},
    },
    generate::random::{Stream, derive},
    grid::{Cell, Direction, Maze},
    layout::MazeLayout,
};

/// How far from a wall a floor may sink and a ceiling rise, in millimetres. It clears pilasters.
const KERB: i32 = 150;

/// The depth of the floor before a doorway that stays at the storey's level, in millimetres.
const LANDING: i32 = 850;

/// The terrain so far.
pub(super) struct Landscape {
    pub(super) field: Heightfield,
    pub(super) terrain: Terrain,
}

/// A built room, and the patterns that are left to try in it, the next last.
pub(super) struct Canvas<'a> {
    room: &'a Room,
    site: &'a Site,
    floors: Vec<&'a (String, Pattern)>,
    ceilings: Vec<&'a (String, Pattern)>,
    /// Masks of a [`Frame`].
    inner: BitGrid,
    members: BitGrid,
    may_rise: bool,
    /// The names of the patterns that the room has now.
    painted: Vec<String>,
    /// The far end of the pattern, if its ends differ.
    pub(super) far_end: Option<Direction>,
}

impl<'a> Furnisher<'a> {
    /// With the rock of every cavern and tunnel, and nothing else yet.
    pub(super) fn landscape(&self, plan: &Plan) -> Landscape {
        let is_rock = |&cell: &Cell| {
            let is_cave = match plan.graph.area_at(cell) {
                Some(Area::Room(id)) => {
                    let room = &self.dungeon.rooms()[id.0 as usize];
                    plan.is_cave(id)
                        && room.height == 1
                        && room.is_mappable()
                        && self.dungeon.used_model(id).is_none()
                }
                Some(area) => plan.corridor(area).0,
                None => false,
            };
            is_cave && is_level(self.maze, cell) && self.contents_at(cell).1
        };
        let has_rock = has_room_for_rock(self.layout)
            && self.dungeon.rooms().iter().any(|it| plan.is_cave(it.id));
        let rock = Vec::from_iter(
            self.maze
                .size()
                .cells()
                .take_while(|_| has_rock)
                .filter(is_rock),
        );
        let mut field = Heightfield::with_rock(self.maze, self.dungeon, self.layout, &rock);
        let (keys, spots) = (self.dungeon.keys().iter(), self.dungeon.spots().iter());
        let ends = self
            .maze
            .exits()
            .iter()
            .copied()
            .chain([self.maze.entrance()]);
        let used = ends
            .chain(keys.map(|it| it.cell))
            .chain(spots.map(|it| it.cell));
        let clearings = Vec::from_iter(used.filter(|&it| field.is_rock(it)));
        clearings.iter().for_each(|&it| field.add_clearing(it));
        Landscape {
            field,
            terrain: Terrain {
                rock,
                clearings,
                ..Terrain::default()
            },
        }
    }

    pub(super) fn terrain_stream(&self, room: &Room) -> Stream {
        Stream::new(derive(self.seed, "terrain", room.id.0.into()), "")
    }

    pub(super) fn canvas<'s>(
        &self,
        room: &'s Room,
        site: &'s Site,
        purpose: Option<&str>,
    ) -> Canvas<'s>
    where
        'a: 's,
    {
        let (outline, mut random, purpose) =
            (&site.outline, self.terrain_stream(room), purpose.map(key));
        let fits = |it: &Pattern| {
            (room.min.floor == 0 || !it.sinks())
                && (room.height == 1 || !it.has_pillars() && !it.is_only_ceiling())
        };
        // Each is drawn in turn from the rest, in proportion to its weight.
        let zone = self.dungeon.zone_of(outline.cells[0]);
        let chosen = Vec::from_iter(zone.iter().flat_map(|it| &it.patterns).map(|it| key(it)));
        let weight = |it: &(String, Pattern)| match it.1.weight(purpose.as_deref()) as usize {
            own if chosen.is_empty() => own,
            own => own.max(1) * usize::from(chosen.contains(&key(&it.0))),
        };
        let mut rest = Vec::from_iter(
            self.catalog
                .patterns
                .iter()
                .filter(|it| fits(&it.1) && weight(it) > 0),
        );
        let (mut total, mut drawn) = (
            rest.iter().map(|it| weight(it) as u64).sum::<u64>(),
            Vec::new(),
        );
        while !rest.is_empty() {
            let mut roll = ((u128::from(random.next()) * u128::from(total)) >> 64) as u64;
            let at = rest.iter().position(|it| {
                roll.checked_sub(weight(it) as u64)
                    .map(|left| roll = left)
                    .is_none()
            });
            drawn.push(rest.remove(at.unwrap_or(0)));
            total -= weight(drawn[drawn.len() - 1]) as u64;
        }
        let (ceilings, floors) = drawn
            .into_iter()
            .rev()
            .partition(|it| it.1.is_only_ceiling());

        let (bounds, across) = (Relief::bounds_of(room, self.layout), self.layout.subcells());
        let mut canvas = Canvas {
            inner: BitGrid::default(),
            members: BitGrid::new(bounds.size()),
            may_rise: room.height == 1 && room.min.floor == self.maze.size().last().floor,
            painted: Vec::new(),
            far_end: None,
            room,
            site,
            floors,
            ceilings,
        };
        for cell in &outline.cells {
            let min = IVec2::new(cell.col, cell.row) * across - bounds.min;
            canvas
                .members
                .fill(IRect::from_corners(min, min + across), true);
        }
        canvas.inner = canvas.members.clone();
        let exits = outline
            .exits
            .iter()
            .map(|&it| outline.line(it).inflate(outline.half_wall + KERB));
        for rect in outline.solids(KERB, KERB).chain(exits) {
            let IRect { min, max } = canvas.subcells(rect, across);
            canvas.inner.fill(
                IRect::from_corners(min - bounds.min, max - bounds.min),
                false,
            );
        }
        canvas
    }
}

impl Canvas<'_> {
    /// The subcells that a rectangle of the outline reaches into.
    fn subcells(&self, rect: IRect, across: i32) -> IRect {
        let (outline, pitch) = (&self.site.outline, IVec2::splat(self.site.outline.pitch));
        let first = outline.cell(IVec2::ZERO);
        let corner = IVec2::new(first.col, first.row) * across;
        let [min, max] =
            [rect.min * across, rect.max * across + pitch - 1].map(|it| it.div_euclid(pitch));
        IRect::from_corners(corner + min, corner + max)
    }

    /// The frames that a pattern fits in, the best first.
    fn frames(&self, pattern: &Pattern, across: i32) -> impl Iterator<Item = Frame<'_>> {
        let (site, size) = (self.site, pattern.size);
        let first = if pattern.has_far_end() {
            site.entry.side.opposite()
        } else {
            site.long_axis()
        };
        let sides = [
            first,
            first.right(),
            first.right().opposite(),
            first.opposite(),
        ];
        let area = site.main.inflate(site.outline.half_wall);
        let fits = move |side: &Direction| {
            let lengths = [side.right(), *side].map(|it| area.size().dot(step(it).abs()) as f32);
            Vec2::from(lengths).cmpge(size * 1000.0 - 1.0).all()
        };
        let sides = sides
            .into_iter()
            .take(2 + 2 * usize::from(pattern.has_far_end()))
            .filter(fits);
        // The far end reaches into an apse, since the focal piece stands against the wall there.
        let (outline, has_far_end) = (&site.outline, pattern.has_far_end());
        let to_wall = move |ahead: Direction| {
            let far = area.center() + step(ahead) * area.half_size();
            let is_floor = |nth: &i32| {
                outline.members.get(
                    (far + step(ahead) * (nth * outline.pitch + 1))
                        .div_euclid(IVec2::splat(outline.pitch)),
                )
            };
            let cells = (0..2).take_while(is_floor).count() as i32 * i32::from(has_far_end);
            area.union_point(far + step(ahead) * cells * outline.pitch)
        };
        sides.map(move |ahead| Frame {
            area: self.subcells(to_wall(ahead), across),
            inner: &self.inner,
            members: &self.members,
            may_rise: self.may_rise,
            ahead,
        })
    }

    /// Levels the floor before each opening and under all that is in the room already, with steps
    /// around. False if that would spoil the pattern.
    fn make_landings(&self, relief: &mut Relief, across: i32, has_far_end: bool) -> bool {
        let (site, outline) = (self.site, &self.site.outline);
        let half = outline.pitch / 2 - outline.half_wall;
        let doorways = site.openings.iter().map(|&opening| {
            let spot = outline.face(opening);
            outline
                .line(opening)
                .union_point(spot.at - step(spot.side) * LANDING)
        });
        let around = |cell: Cell, half| {
            IRect::from_center_half_size(outline.center(cell), IVec2::splat(half))
        };
        let ends = site.ends.iter().map(|&it| around(it, half * 7 / 10));
        let levers = site.reserved.iter().map(|&it| around(it, half));
        let is_dry = |relief: &Relief, rect: IRect| {
            (relief.within(rect)).all(|it| it.kind() == FloorKind::Dry && it.bed == it.floor)
        };
        let count = |relief: &Relief| {
            relief
                .within(relief.bounds)
                .filter(|it| it.floor != 0)
                .count()
        };
        let (before, mut lost) = (count(relief), 0);
        let greatest = (relief
            .within(relief.bounds)
            .filter(|it| it.bed == it.floor && it.floor > -PIT_DEPTH as i16))
        .fold(0, |most, it| it.floor.abs().max(most));
        let reach = (i32::from(greatest) * 10 / (9 * STEP)).clamp(3, 8);
        for rect in doorways
            .chain(ends)
            .chain(levers)
            .map(|it| self.subcells(it, across))
        {
            if !is_dry(relief, rect.inflate(1)) {
                return false;
            }
            let mut is_spilt = false;
            relief.change(rect.inflate(reach), |at, column| {
                let steps = (rect.min - at).max(at + 1 - rect.max).max_element().max(0);
                let level = i32::from(column.floor)
                    .clamp(-steps * STEP * 9 / 10, steps * STEP * 9 / 10)
                    as i16;
                if level != column.floor
                    && column.kind() == FloorKind::Dry
                    && column.bed == column.floor
                {
                    (column.floor, column.bed, lost) =
                        (level, level, lost + usize::from(steps == 0));
                }
                is_spilt |= steps < 4 && column.water.is_some_and(|it| it > 0);
                if steps == 0 && column.ceiling < 0 {
                    (column.ceiling, column.tilt) = (0, [0; 2]);
                }
            });
            if is_spilt {
                return false;
            }
        }
        let keys = site
            .keys
            .iter()
            .map(|it| self.subcells(around(it.cell, 700), across));
        lost * if has_far_end { 7 } else { 3 } <= before
            && keys.into_iter().all(|it| is_dry(relief, it))
    }

    /// Gives the room the next pattern that leaves every way open. Once `is_last` is set, or none is
    /// left, it makes the room plain and returns false.
    pub(super) fn paint_next(&mut self, field: &mut Heightfield, is_last: bool) -> bool {
        let (layout, across) = (field.layout, field.layout.subcells());
        while let Some(floor @ (_, pattern)) = self.floors.pop().filter(|_| !is_last) {
            let ceiling = (self
                .ceilings
                .iter()
                .rev()
                .filter(|_| !pattern.has_ceiling()))
            .find_map(|it| Some((*it, self.frames(&it.1, across).next()?)));
            let found = self.frames(pattern, across).find(|frame| {
                let mut relief = Relief::of_room(self.room, &layout);
                pattern.paint(&mut relief, frame);
                if let Some(((_, pattern), frame)) = &ceiling {
                    pattern.paint(&mut relief, frame);
                }
                self.make_landings(&mut relief, across, pattern.has_far_end()) && {
                    field.set_relief(self.room, Some(relief));
                    Arrangement::new(self.site, Stream::new(0, ""), Some(field)).is_whole
                }
            });
            if let Some(ahead) = found.map(|it| it.ahead) {
                let used = [floor].into_iter().chain(ceiling.map(|it| it.0));
                self.painted = used.map(|it| it.0.clone()).collect();
                self.far_end = pattern.has_far_end().then_some(ahead);
                return true;
            }
        }
        field.set_relief(self.room, None);
        self.far_end = None;
        false
    }

    pub(super) fn finish(self, field: &Heightfield) -> Option<RoomTerrain> {
        Some(field.relief(self.room.id)?.stored(self.room, self.painted))
    }
}

/// A kind of formation, the square metres of cavern for each try, and its least and greatest radius
/// in millimetres.
const FORMATIONS: [(FormationKind, u32, [i32; 2]); 4] = [
    (FormationKind::Pool, 9, [1900, 3600]),
    (FormationKind::Ledge, 30, [1500, 2800]),
    (FormationKind::Column, 70, [650, 950]),
    (FormationKind::Spike, 9, [200, 420]),
];

impl Landscape {
    pub(super) fn flat(maze: &Maze, dungeon: &Dungeon, layout: &MazeLayout) -> Self {
        Self {
            field: Heightfield::with_rock(maze, dungeon, layout, &[]),
            terrain: Terrain::default(),
        }
    }

    pub(super) fn shape_cavern(&mut self, room: &Room, site: &Site, mut random: Stream) {
        if let Some([bay, _]) = site.spawn_corner() {
            self.field.add_clearing(bay.cell);
            self.terrain.clearings.push(bay.cell);
        }
        let (field, outline) = (&self.field, &site.outline);
        let mut floor = Arrangement::new(site, random.clone(), Some(field));
        floor.reserve_keys();
        let (mut added, mut taken) = (Vec::<Formation>::new(), Vec::new());
        for (kind, area, [least, most]) in FORMATIONS
            .into_iter()
            .filter(|_| floor.is_whole)
            .collect::<Vec<_>>()
        {
            let quota = added.len()
                + if kind == FormationKind::Spike {
                    48
                } else {
                    1 + site.area as usize / 200
                };
            for _ in 0..(site.area / area).min(200) {
                let cell = outline.cells[random.below(outline.cells.len())];
                let [x, z] = [(); 2].map(|()| random.between(0, outline.pitch - 1));
                let [wide, deep] = [(); 2].map(|()| random.between(least, most));
                let is_round = matches!(kind, FormationKind::Column | FormationKind::Spike);
                let radii = IVec2::new(wide, if is_round { wide } else { deep });
                let (at, roll) = (
                    outline.index(cell) * outline.pitch + IVec2::new(x, z),
                    random.below(1000),
                );
                let formation = Formation {
                    center: outline.to_metres(at.as_vec2(), 0).xz(),
                    radii: radii.as_vec2() / 1000.0,
                    room: room.id,
                    level: 0.0,
                    height: roll as f32 / 1000.0,
                    kind,
                };
                let rect = IRect::from_center_half_size(at, radii + if is_round { 0 } else { 250 });
                if added.len() < quota.min(200)
                    && taken.iter().all(|&it| !overlaps(rect, it))
                    && let Some(formation) = set_in_rock(field, cell, formation)
                    && (formation.height < 0.0 && is_round || floor.reserve(rect))
                {
                    added.push(formation);
                    taken.push(rect);
                }
            }
        }
        added.iter().for_each(|&it| self.field.add_formation(it));
        self.terrain.formations.extend(added);
    }

    pub(super) fn finish(mut self) -> Terrain {
        self.terrain.rooms.sort_by_key(|it| it.room);
        self.terrain.clearings.sort_unstable();
        self.terrain.clearings.dedup();
        self.terrain
    }
}

/// Gives a formation its level and its height, if the place suits it. Until then its height is a roll
/// from 0 to 1.
fn set_in_rock(field: &Heightfield, cell: Cell, it: Formation) -> Option<Formation> {
    let (rock, roll) = (field.rock(cell)?, it.height);
    let here = Some(rock.sample(it.center)).filter(|it| it.wild > 0.99)?;
    let over = here.ceiling - here.floor - field.layout.body_height;
    let (level, height) = match it.kind {
        FormationKind::Pool if cell.floor == 0 && here.wall > 0.6 * it.radii.min_element() => {
            let [lowest, highest] = field.floor_range(it.footprint(), cell.floor);
            let is_deep = roll > 0.7 && it.radii.min_element() > 2.3;
            (highest - lowest < 0.35)
                .then_some((lowest - 0.04, if is_deep { -1.7 } else { -0.4 }))?
        }
        FormationKind::Ledge if (-0.3..0.6).contains(&here.wall) && over > 0.6 => {
            (here.floor, 0.5 + 0.4 * roll)
        }
        FormationKind::Column if here.wall > it.radii.x + 0.9 => (here.floor, 1.0),
        FormationKind::Spike if here.wall > 1.2 && over > 1.2 => {
            // The arch draws the ceiling down, and the base is buried in it.
            let heights = (0..100).map(|it| here.ceiling - 0.15 * it as f32);
            let is_air = |&y: &f32| {
                here.distance(field.seed_of(cell.floor), it.center.extend(y).xzy(), None) > 0.0
            };
            let ceiling = { heights }.find(is_air)? + 0.15;
            let length = (ceiling - here.floor - field.layout.body_height - 0.6).min(0.6 + roll);
            let is_top = cell.floor == field.size.last().floor;
            let base = if is_top {
                ceiling + 0.3
            } else {
                (ceiling + 0.3).min(field.layout.headroom())
            };
            (length > 0.4).then_some((base, ceiling - length - base))?
        }
        FormationKind::Spike if (0.1..1.0).contains(&here.wall) => {
            (here.floor - 0.15, 0.8 + 1.1 * roll)
        }
        _ => return None,
    };
    Some(Formation {
        level,
        height,
        ..it
    })
}
