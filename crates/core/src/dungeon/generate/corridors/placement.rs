//! Finds places for rooms and stairwells.
//!
//! Footprints never touch, not even at a corner, and none spans a floor. So the cells between
//! them are connected, and corridors can reach every one.

use std::ops::Range;

use super::{axis::ProgressAxis, failure::Failure, footprint::Footprint, padded_grid::PaddedGrid};
use crate::{
    dungeon::{
        GOAL, ResolvedConfig, START,
        config::resolved::{ResolvedKind, largest_room},
    },
    generate::random::{Share, Stream},
    grid::{Cell, Direction, MazeError, Stairs},
};

/// How many random places are tried for a room, before the floor is searched cell by cell.
const TRIES: u32 = 32;

pub(super) struct Placement {
    pub(super) axis: ProgressAxis,
    /// The start, the goal, and then the other rooms.
    pub(super) footprints: Vec<Footprint>,
    pub(super) stairs: Vec<Stairs>,
}

struct Placer<'a> {
    config: &'a ResolvedConfig,
    grid: PaddedGrid,
    axis: ProgressAxis,
    taken: Vec<bool>,
    random: Stream,
}

pub(super) fn place(config: &ResolvedConfig, seed: u64) -> Result<Placement, Failure> {
    let grid = PaddedGrid::new(config.size);
    let mut random = Stream::new(seed, "sites");
    let axis = ProgressAxis::new(config, &mut random);
    let taken = vec![false; grid.len()];
    let mut placer = Placer {
        config,
        grid,
        axis,
        taken,
        random,
    };

    let mut footprints = vec![Footprint::default(); 2];
    let kinds = || config.kinds.iter().map(|kind| &kind.asked).enumerate();
    // Every pin gets its least room first, so that none grows over another.
    let mut pinned = Vec::new();
    for (kind, asked) in kinds() {
        if let Some(pin) = asked.pin {
            let least = placer.pin(kind, pin, TRIES).ok_or(Failure::Pin(kind))?;
            pinned.push((kind, least));
        }
    }
    for (kind, least) in pinned {
        placer.mark(least, false);
        let footprint = placer.pin(kind, least.min, 0).unwrap_or(least);
        placer.mark(footprint, true);
        add(&mut footprints, kind, footprint);
    }
    let flights = config
        .cancel
        .interrupt(1..config.size.floors as i32)
        .map(|nth| placer.stairs(nth));
    let stairs = flights.collect::<Option<_>>().ok_or(Failure::Stairs)?;
    for (kind, asked) in kinds() {
        if asked.pin.is_none() && (kind <= GOAL || asked.is_shaped()) {
            placer.shaped_rooms(kind, &mut footprints)?;
        }
    }
    placer.plain_rooms(&mut footprints)?;
    if footprints.len() < config.least_rooms {
        return Err(Failure::Rooms(footprints.len()));
    }
    Ok(Placement {
        axis,
        footprints,
        stairs,
    })
}

fn add(footprints: &mut Vec<Footprint>, kind: usize, footprint: Footprint) {
    if kind <= GOAL {
        footprints[kind] = footprint;
    } else {
        footprints.push(footprint);
    }
}

impl Placer<'_> {
    fn pin(&mut self, kind: usize, pin: Cell, first_try: u32) -> Option<Footprint> {
        (first_try..first_try + TRIES).find_map(|nth_try| {
            let footprint = self.shape(kind, nth_try).at(pin);
            (self.config.size.contains(footprint.max()) && self.claim(footprint))
                .then_some(footprint)
        })
    }

    /// The flight between the `nth` floor along the axis and the one before, where the axis turns.
    fn stairs(&mut self, nth: i32) -> Option<Stairs> {
        let (size, length) = (self.config.size, self.config.stair_length);
        let before = self.axis.floor(nth - 1);
        let lower = before.min(self.axis.floor(nth));
        (0..2 * TRIES).find_map(|nth_try| {
            let mut facing = Direction::HORIZONTAL[self.random.below(4)];
            let mut stairwell =
                Footprint::between(Cell::default(), Cell::default().moved(facing, length + 1));
            if stairwell.cols > size.cols as i32 || stairwell.rows > size.rows as i32 {
                facing = Direction::HORIZONTAL[(facing as usize + 1) % 4];
                stairwell = Footprint::new(stairwell.rows, stairwell.cols);
            }
            let aim = (before, Share(Share::ONE));
            let stairwell =
                self.axis
                    .place_near(stairwell, aim, tolerance(nth_try + 4), &mut self.random);
            let end = match facing {
                Direction::East | Direction::South => stairwell.min,
                _ => stairwell.max(),
            };
            let foot = Cell {
                floor: lower,
                ..end
            }
            .neighbor(facing);
            let stairs = Stairs::new(foot, facing, length as u32);
            let below = Footprint::between(stairs.approach(), stairs.head());
            let above = Footprint::between(foot.neighbor(Direction::Up), stairs.landing());
            (self.obstacle(above).is_none() && self.claim(below) && self.claim(above))
                .then_some(stairs)
        })
    }

    /// Places the rooms of a kind where the axis says that their depth will be.
    fn shaped_rooms(
        &mut self,
        kind: usize,
        footprints: &mut Vec<Footprint>,
    ) -> Result<(), Failure> {
        let config = self.config;
        let (from, to) = config.kinds[kind].asked.depth;
        let (mut from, mut to) = (Share::new(from).0, Share::new(to).0);
        let mut floors = 0..config.size.floors as i32;
        if kind <= GOAL {
            from = if kind == START { 0 } else { Share::ONE };
            to = from;
            let floor = self.axis.at_depth(Share(from)).0;
            floors = floor..floor + 1;
        } else if config.kinds[kind].needs_depth() && self.random.below(4) > 0 {
            // Mostly the middle of the range, since the axis only estimates depth.
            let quarter = (to - from) / 4;
            (from, to) = (from + quarter, to - quarter);
        }
        let mut search = Cell::new(0, 0, floors.start);
        for fit in 0..config.kinds[kind].asked.count as usize {
            config.cancel.check()?;
            let found = (0..3 * TRIES).find_map(|nth_try| {
                let depth = from + self.random.below((to - from) as usize + 1) as u32;
                let aim = self.axis.at_depth(Share(depth));
                let nth_try = nth_try.saturating_sub(TRIES) / 2;
                let shape = self.shape(kind, nth_try);
                let footprint =
                    self.axis
                        .place_near(shape, aim, tolerance(nth_try), &mut self.random);
                self.claim(footprint).then_some(footprint)
            });
            let footprint = found.or_else(|| {
                let smallest = self.shape(kind, TRIES);
                self.claim_next(smallest, &mut search, floors.clone())
            });
            add(
                footprints,
                kind,
                footprint.ok_or(Failure::Space { kind, fit })?,
            );
        }
        Ok(())
    }

    /// Adds rooms until there are enough or no more fit, as evenly over the floors as they allow.
    fn plain_rooms(&mut self, footprints: &mut Vec<Footprint>) -> Result<(), MazeError> {
        let floors = self.config.size.floors as usize;
        let mut shaped = vec![0; floors];
        for footprint in footprints.iter() {
            shaped[footprint.min.floor as usize] += 1;
        }
        let mut plain = vec![Vec::new(); floors];
        let mut missing = self.config.rooms - footprints.len();
        let mut placed = 0;
        for floor in 0..floors {
            placed += shaped[floor];
            let due = self.config.rooms as u64 * (floor as u64 + 1) / floors as u64;
            let count = (due as usize).saturating_sub(placed).min(missing);
            self.fill(floor as i32, count, &mut plain[floor])?;
            placed += plain[floor].len();
            missing -= plain[floor].len();
        }
        for (floor, rooms) in plain.iter_mut().enumerate() {
            if missing > 0 {
                let count = rooms.len() + missing;
                self.fill(floor as i32, count, rooms)?;
                missing = count - rooms.len();
            }
        }
        footprints.extend(plain.into_iter().flatten());
        Ok(())
    }

    /// Lays a floor's plain rooms afresh: scattered if they fit so, else smaller, else in rows.
    fn fill(
        &mut self,
        floor: i32,
        count: usize,
        rooms: &mut Vec<Footprint>,
    ) -> Result<(), MazeError> {
        let (least, most) = self.config.room_sizes;
        for most in [Some(most), Some(least.midpoint(most)), Some(least), None] {
            for footprint in rooms.drain(..) {
                self.mark(footprint, false);
            }
            while let Some(most) = most
                && rooms.len() < count
                && let Some(footprint) = self.scatter(floor, (least, most))
            {
                self.config.cancel.check()?;
                rooms.push(footprint);
            }
            let mut search = Cell::new(0, 0, floor);
            while rooms.len() < count
                && let Some(footprint) =
                    self.claim_next(Footprint::new(least, least), &mut search, floor..floor + 1)
            {
                self.config.cancel.check()?;
                rooms.push(footprint);
            }
            if rooms.len() == count {
                break;
            }
        }
        Ok(())
    }

    fn scatter(&mut self, floor: i32, sizes: (i32, i32)) -> Option<Footprint> {
        let size = self.config.size;
        let mut footprint = Footprint::default();
        // Far more tries than a room needs on average, so that one unlucky room among thousands
        // doesn't end the scattering.
        (0..16 * TRIES).find_map(|nth_try| {
            if nth_try % 8 == 0 {
                footprint = self.rectangle(sizes, nth_try / 4);
            }
            let col = self
                .random
                .below(size.cols as usize + 1 - footprint.cols as usize);
            let row = self
                .random
                .below(size.rows as usize + 1 - footprint.rows as usize);
            let footprint = footprint.at(Cell::new(col as i32, row as i32, floor));
            self.claim(footprint).then_some(footprint)
        })
    }

    /// A room of a kind, in a size or a turn that fits the floor.
    fn shape(&mut self, kind: usize, nth_try: u32) -> Footprint {
        let ResolvedKind { drawing, sizes, .. } = &self.config.kinds[kind];
        let kind = Some(kind);
        let Some(drawing) = drawing else {
            return Footprint {
                kind,
                ..self.rectangle(*sizes, nth_try)
            };
        };
        let turned = |turns| Footprint::drawn(drawing, turns, false);
        let turns = drawing.turning.then(|| self.random.below(4) as u8);
        let mut footprint = turned(turns.unwrap_or(0));
        let (cols, rows) = largest_room(self.config.size);
        if footprint.cols > cols || footprint.rows > rows {
            footprint = turned((footprint.turns + 1) % 4);
        }
        let mirrored = drawing.mirroring && self.random.below(2) == 0;
        Footprint {
            kind,
            mirrored,
            ..footprint
        }
    }

    /// A random size, which shrinks to the least as the tries go by.
    fn rectangle(&mut self, (least, most): (i32, i32), nth_try: u32) -> Footprint {
        let most =
            least + Share(Share::ONE - tolerance(nth_try).0).of((most - least) as usize) as i32;
        let (cols, rows) = largest_room(self.config.size);
        let mut side =
            |limit: i32| least + self.random.below((most.min(limit) - least) as usize + 1) as i32;
        Footprint::new(side(cols), side(rows))
    }

    /// Claims the first place for `shape` from `search` on, in reading order.
    fn claim_next(
        &mut self,
        shape: Footprint,
        search: &mut Cell,
        floors: Range<i32>,
    ) -> Option<Footprint> {
        let size = self.config.size;
        while floors.contains(&search.floor) {
            let footprint = shape.at(*search);
            if search.row + shape.rows > size.rows as i32 {
                *search = Cell::new(0, 0, search.floor + 1);
            } else if search.col + shape.cols > size.cols as i32 {
                *search = Cell::new(0, search.row + 1, search.floor);
            } else if let Some(col) = self.obstacle(footprint) {
                search.col = col + 2;
            } else if self.claim(footprint) {
                return Some(footprint);
            } else {
                search.col += 1;
            }
        }
        None
    }

    /// Takes `footprint` if it is free, and if a template's doorways don't all face the outer wall.
    fn claim(&mut self, footprint: Footprint) -> bool {
        if self.obstacle(footprint).is_some() {
            return false;
        }
        if let Some(drawing) = self.config.template(footprint.kind) {
            let mut open = false;
            footprint.doorways(Some(drawing), |cell, side| {
                open |= self.config.size.contains(cell.neighbor(side));
            });
            if !open {
                return false;
            }
        }
        self.mark(footprint, true);
        true
    }

    /// The column of a taken cell in or beside `footprint`.
    fn obstacle(&self, footprint: Footprint) -> Option<i32> {
        (-1..=footprint.rows).find_map(|row| {
            let first = self.grid.index(footprint.cell(-1, row));
            let line = &self.taken[first..first + footprint.cols as usize + 2];
            Some(footprint.min.col - 1 + line.iter().rposition(|&taken| taken)? as i32)
        })
    }

    fn mark(&mut self, footprint: Footprint, taken: bool) {
        for row in 0..footprint.rows {
            let first = self.grid.index(footprint.cell(0, row));
            self.taken[first..first + footprint.cols as usize].fill(taken);
        }
    }
}

/// How far a try may be from the wanted place or size: 0 at first, rising to the whole.
fn tolerance(nth_try: u32) -> Share {
    Share(Share::ONE / TRIES * nth_try.min(TRIES))
}
