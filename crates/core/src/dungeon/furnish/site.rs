//! An empty room, measured for furnishing. Lengths are in the millimetres of its [`Outline`].

use bevy_math::{IRect, IVec2, Vec3Swizzles, ivec2};

use super::Dimensions;
use crate::{
    dungeon::{
        Dungeon, Key, PlacedModel, Room,
        furnishing::group::Group,
        interior::outline::Outline,
        model::{floor_plan::PlanCell, geometry::MarkerKind},
        pose::{Pose, step},
    },
    grid::{Cell, Direction, Passages},
};

/// How far a theme's skirting stands off a wall, and its pilasters off a post, with a little air.
pub(super) const SKIRTING: i32 = 50;
pub(super) const PILASTER: i32 = 110;

/// What a room holds before it is furnished.
#[derive(Default)]
pub(super) struct Contents {
    /// The cell that it is first entered by, and the side that leads back out.
    pub(super) entry: Option<(Cell, Direction)>,
    /// The sides that have a door or a window.
    pub(super) doors: Vec<(Cell, Direction)>,
    pub(super) keys: Vec<Key>,
    /// The entrance and the exits.
    pub(super) ends: Vec<Cell>,
    /// The cells of levers and spots.
    pub(super) reserved: Vec<Cell>,
}

/// The wall on one side of a cell, from post to post.
#[derive(Clone, Copy)]
pub(super) struct Bay {
    pub(super) cell: Cell,
    pub(super) spot: WallSpot,
}

/// A point on the face of a wall, which lies on `side` of the floor.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct WallSpot {
    pub(super) at: IVec2,
    pub(super) side: Direction,
}

pub(super) struct Site {
    pub(super) outline: Outline,
    pub(super) dimensions: Dimensions,
    /// In square metres.
    pub(super) area: u32,
    /// What no prop may overlap: the walls with their trim, and the lines of the ways out.
    pub(super) walls: Vec<IRect>,
    /// Those of one straight wall follow each other, clockwise round the room.
    pub(super) bays: Vec<Bay>,
    /// The ways out, the doors and the windows.
    pub(super) openings: Vec<(Cell, Direction)>,
    /// Only the doors and the windows.
    pub(super) doors: Vec<(Cell, Direction)>,
    pub(super) keys: Vec<Key>,
    pub(super) ends: Vec<Cell>,
    pub(super) reserved: Vec<Cell>,
    pub(super) is_modelled: bool,
    /// In a model, the places that a body must get to, and that stay clear.
    pub(super) places: Vec<IVec2>,
    /// The largest rectangle of the room, between the faces of its walls.
    pub(super) main: IRect,
    /// The way in, on the side that leads back out.
    pub(super) entry: WallSpot,
}

impl WallSpot {
    /// To the right of someone who looks at the wall.
    pub(super) fn moved(self, along: i32) -> Self {
        let at = self.at + step(self.side.right()) * along;
        Self { at, ..self }
    }

    /// How far along its wall it lies, and how far out that wall does.
    pub(super) fn coordinates(self) -> IVec2 {
        ivec2(
            self.at.dot(step(self.side.right())),
            self.at.dot(step(self.side)),
        )
    }

    /// The pose of a group that has its back to the wall, a gap from it.
    pub(super) fn pose(self, group: &Group, gap: i32) -> Pose {
        let at = self.at - step(self.side) * (gap + group.bounds.max.y);
        Pose::facing(at, self.side.opposite())
    }
}

impl Outline {
    /// The middle of the face of a wall on this side, whether or not there is one.
    pub(super) fn face(&self, (cell, side): (Cell, Direction)) -> WallSpot {
        let line = self.line((cell, side));
        let at = line.center() - step(side) * self.half_wall;
        WallSpot { at, side }
    }
}

impl Site {
    pub(super) fn new(
        maze: &(impl Passages + ?Sized),
        outline: Outline,
        room: Option<&Room>,
        contents: &Contents,
        dimensions: Dimensions,
    ) -> Self {
        let is_own = |cell: &Cell| outline.contains(*cell);
        let in_walls = outline
            .walls
            .iter()
            .filter(|it| contents.doors.contains(it));
        let openings = Vec::from_iter(outline.exits.iter().chain(in_walls).copied());
        // The wall beside a flight is its stringer, or the wall under its top step.
        let is_bare = |&&(cell, side): &&(Cell, Direction)| {
            !contents.doors.contains(&(cell, side))
                && !contents.reserved.contains(&cell)
                && maze.stairs_at(cell.neighbor(side)).is_none()
        };
        let bay = |&wall: &(Cell, Direction)| Bay {
            cell: wall.0,
            spot: outline.face(wall),
        };
        let mut bays = Vec::from_iter(outline.walls.iter().filter(is_bare).map(bay));
        bays.sort_unstable_by_key(|Bay { spot, .. }| {
            (spot.side, spot.coordinates().y, spot.coordinates().x)
        });

        let lines = outline
            .exits
            .iter()
            .map(|&it| outline.line(it).inflate(outline.half_wall));
        let is_way_in = |&(cell, side): &(Cell, Direction)| is_own(&cell) && !side.is_vertical();
        let entry = (contents.entry.filter(is_way_in)).or(outline.exits.first().copied());
        let cells = largest_rectangle(&outline, room);
        let main = IRect::from_corners(cells.min * outline.pitch, cells.max * outline.pitch);
        let area = outline.cells.len() as i64 * i64::from(outline.pitch).pow(2) / 1_000_000;
        Self {
            area: area.try_into().unwrap_or(u32::MAX),
            walls: outline
                .solids(SKIRTING - 5, PILASTER - 5)
                .chain(lines)
                .collect(),
            main: main.inflate(-outline.half_wall),
            entry: outline.face(entry.unwrap_or((outline.cells[0], Direction::North))),
            keys: contents
                .keys
                .iter()
                .filter(|key| is_own(&key.cell))
                .copied()
                .collect(),
            ends: contents.ends.iter().copied().filter(is_own).collect(),
            reserved: contents.reserved.iter().copied().filter(is_own).collect(),
            doors: contents.doors.clone(),
            is_modelled: false,
            places: Vec::new(),
            bays,
            openings,
            dimensions,
            outline,
        }
    }

    /// A model has its own places for keys, levers and spawn points, in place of whole cells and stands.
    pub(super) fn fit_to_model(&mut self, model: &PlacedModel, dungeon: &Dungeon) {
        let keys = self.keys.drain(..).map(|it| (MarkerKind::Key, it.cell));
        let levers = self
            .reserved
            .drain(..)
            .filter(|&it| dungeon.lever_at(it).is_some());
        let stands = keys
            .chain(levers.map(|it| (MarkerKind::Lever, it)))
            .filter_map(|(kind, cell)| model.stand_in(kind, cell));
        let spawns = model
            .places(MarkerKind::Spawn)
            .map(|it| model.point(it.2.stand.extend(0.0).xzy()));
        // One is kept for the spawn rules.
        let is_spare = |it: &(Cell, &PlanCell)| {
            it.1.is_clear && self.openings.iter().all(|door| door.0 != it.0)
        };
        let spare = model
            .cells()
            .find(is_spare)
            .and_then(|it| Some(model.point(it.1.stand?)));
        self.places = stands
            .chain(spawns)
            .chain(spare)
            .map(|it| self.outline.to_point(it).as_ivec2())
            .collect();
        self.is_modelled = true;
    }

    /// Half the width of a bay, between its pilasters.
    pub(super) fn half_bay(&self) -> i32 {
        self.outline.pitch / 2 - self.outline.half_wall - PILASTER
    }

    /// The straight walls.
    pub(super) fn runs(&self) -> impl Iterator<Item = &[Bay]> {
        (self.bays).chunk_by(|a, b| a.spot.moved(self.outline.pitch) == b.spot)
    }

    /// Each corner, as the two walls that meet in it.
    pub(super) fn corners(&self) -> impl Iterator<Item = [&Bay; 2]> {
        self.runs().filter_map(|run| {
            let last = run.last()?;
            let turns = |it: &&Bay| it.cell == last.cell && it.spot.side == last.spot.side.right();
            Some([last, self.bays.iter().find(turns)?])
        })
    }

    /// The corner that is kept free for spawn points.
    pub(super) fn spawn_corner(&self) -> Option<[&Bay; 2]> {
        let is_used = |cell| {
            self.doors.iter().any(|it| it.0 == cell)
                || self.keys.iter().any(|it| it.cell == cell)
                || self.ends.contains(&cell)
        };
        // A room whose corners all have doors keeps a stretch of wall instead.
        let walls = self.corners().chain(self.bays.iter().map(|bay| [bay; 2]));
        (walls.filter(|[bay, _]| !self.is_modelled && !is_used(bay.cell))).min_by_key(
            |[bay, other]| {
                let distance = (bay.spot.at - self.entry.at).abs().element_sum();
                let has_opening = self.openings.iter().any(|it| it.0 == bay.cell);
                (bay.spot == other.spot, has_opening, distance)
            },
        )
    }

    /// The pose of a group against a wall, if there is bare wall at that spot.
    pub(super) fn against(&self, spot: WallSpot, group: &Group) -> Option<Pose> {
        let offsets = self
            .bays
            .iter()
            .filter(|bay| bay.spot.side == spot.side)
            .map(|bay| (bay.spot.coordinates() - spot.coordinates()).abs());
        // A mirror image may be a millimetre out.
        let is_here = |it: &IVec2| it.y <= 2 && it.x <= self.outline.pitch / 2 + 2;
        let offset = { offsets }.find(is_here)?.x;
        let is_in_bay = offset + group.bounds.width() / 2 <= self.half_bay() + 2;
        match (group.heights[0] > 0, is_in_bay) {
            (true, _) => is_in_bay.then(|| spot.pose(group, 5)),
            (false, true) => Some(spot.pose(group, SKIRTING)),
            (false, false) => Some(spot.pose(group, PILASTER)),
        }
    }
}

/// In cells, without its `max`. A room's pillars count as part of it. Of equal ones it is the squarest.
fn largest_rectangle(outline: &Outline, room: Option<&Room>) -> IRect {
    let size = outline.members.size;
    if room.is_none_or(Room::is_rectangle) {
        return outline.members.whole();
    }
    let (mut heights, mut best) = (vec![0; size.x as usize], IRect::default());
    let score = |it: &IRect| (it.size().element_product(), it.size().min_element());
    for row in 0..size.y {
        for col in 0..size.x {
            let is_own = room.is_some_and(|it| it.contains(outline.cell(ivec2(col, row))));
            heights[col as usize] = (heights[col as usize] + 1) * i32::from(is_own);
            let mut height = i32::MAX;
            for first in (0..=col).rev() {
                height = height.min(heights[first as usize]);
                let rect = IRect::new(first, row + 1 - height, col + 1, row + 1);
                best = std::cmp::max_by_key(rect, best, score);
            }
        }
    }
    best
}
