//! Finds places for rooms and stairwells.
//!
//! Footprints never touch, not even at a corner, and none spans a floor. So the cells between
//! them are connected, and corridors can reach every one.

use std::ops::Range;

use super::{axis::ProgressAxis, padded_grid::PaddedGrid};
use crate::{
    dungeon::{Failure, Footprint, GOAL, ResolvedConfig, START, config::resolved::largest_room},
    generate::random::{Share, Stream},
    grid::{Cell, Direction, MazeError, Stairs},
};

/// How many random places are tried for a room, before the floor is searched cell by cell.
const TRIES: u32 = 32;

pub(super) struct Placement<'a> {
    pub(super) config: &'a ResolvedConfig,
    pub(super) grid: PaddedGrid,
    pub(super) axis: ProgressAxis,
    /// The start, the goal, and then the other rooms.
    pub(super) footprints: Vec<Footprint>,
    pub(super) stairs: Vec<Stairs>,
    taken: Vec<bool>,
    random: Stream,
}

pub(super) fn place(config: &ResolvedConfig, seed: u64) -> Result<Placement<'_>, Failure> {
    let grid = PaddedGrid::new(config.size);
    let mut random = Stream::new(seed, "sites");
    let mut placer = Placement {
        config,
        grid,
        axis: ProgressAxis::new(config, &mut random),
        footprints: vec![Footprint::default(); 2],
        stairs: Vec::new(),
        taken: vec![false; grid.len()],
        random,
    };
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
        placer.add(kind, footprint);
    }
    let floors = config.cancel.interrupt(1..config.size.floors as i32);
    let flights = floors.map(|nth| placer.stairs(nth).ok_or(Failure::Stairs));
    placer.stairs = flights.collect::<Result<_, _>>()?;
    for (kind, asked) in kinds() {
        if asked.pin.is_none() && (kind <= GOAL || asked.is_shaped()) {
            placer.shaped_rooms(kind)?;
        }
    }
    placer.plain_rooms()?;
    match placer.footprints.len() {
        rooms if rooms < config.least_rooms => Err(Failure::Rooms(rooms)),
        _ => Ok(placer),
    }
}

impl Placement<'_> {
    fn add(&mut self, kind: usize, footprint: Footprint) {
        match kind {
            START | GOAL => self.footprints[kind] = footprint,
            _ => self.footprints.push(footprint),
        }
    }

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
                stairwell = stairwell.turned();
            }
            let (aim, slack) = ((before, Share(Share::ONE)), tolerance(nth_try + 4));
            let stairwell = (self.axis).place_near(stairwell, aim, slack, &mut self.random);
            let end = match facing {
                Direction::East | Direction::South => stairwell.min,
                _ => stairwell.max(),
            };
            let foot = Cell::new(end.col, end.row, lower).neighbor(facing);
            let stairs = Stairs::new(foot, facing, length as u32);
            let below = Footprint::between(stairs.approach(), stairs.head());
            let above = Footprint::between(foot.neighbor(Direction::Up), stairs.landing());
            (self.obstacle(above).is_none() && self.claim(below) && self.claim(above))
                .then_some(stairs)
        })
    }

    /// Places the rooms of a kind where the axis says that their depth will be.
    fn shaped_rooms(&mut self, kind: usize) -> Result<(), Failure> {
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
                let (shape, slack) = (self.shape(kind, nth_try), tolerance(nth_try));
                let footprint = self.axis.place_near(shape, aim, slack, &mut self.random);
                self.claim(footprint).then_some(footprint)
            });
            let footprint = found.or_else(|| {
                let smallest = self.shape(kind, TRIES);
                self.claim_next(smallest, &mut search, floors.clone())
            });
            self.add(kind, footprint.ok_or(Failure::Space(kind, fit))?);
        }
        Ok(())
    }

    /// Adds rooms until there are enough or no more fit, as evenly over the floors as they allow.
    fn plain_rooms(&mut self) -> Result<(), MazeError> {
        let floors = self.config.size.floors as usize;
        let mut shaped = vec![0; floors];
        for footprint in &self.footprints {
            shaped[footprint.min.floor as usize] += 1;
        }
        let mut plain = vec![Vec::new(); floors];
        let mut missing = self.config.rooms - self.footprints.len();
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
        self.footprints.extend(plain.into_iter().flatten());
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
            let col = self.random.between(0, size.cols as i32 - footprint.cols);
            let row = self.random.between(0, size.rows as i32 - footprint.rows);
            let footprint = footprint.at(Cell::new(col, row, floor));
            self.claim(footprint).then_some(footprint)
        })
    }

    /// A room of a kind, in a size or a turn that fits the floor.
    fn shape(&mut self, kind: usize, nth_try: u32) -> Footprint {
        let (cols, rows) = largest_room(self.config.size);
        let mut shape = match self.config.template(Some(kind)) {
            Some(template) => Footprint::from_template(template, &mut self.random),
            None => self.rectangle(self.config.kinds[kind].sizes, nth_try),
        };
        shape.kind = Some(kind);
        let fits = shape.cols <= cols && shape.rows <= rows;
        if fits { shape } else { shape.turned() }
    }

    /// A random size, which shrinks to the least as the tries go by.
    fn rectangle(&mut self, (least, most): (i32, i32), nth_try: u32) -> Footprint {
        let most =
            least + Share(Share::ONE - tolerance(nth_try).0).of((most - least) as usize) as i32;
        let (cols, rows) = largest_room(self.config.size);
        let mut side = |limit: i32| self.random.between(least, most.min(limit));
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
        self.grid.fill(&mut self.taken, footprint, taken);
    }
}

/// How far a try may be from the wanted place or size: 0 at first, rising to the whole.
fn tolerance(nth_try: u32) -> Share {
    Share(Share::ONE / TRIES * nth_try.min(TRIES))
}
