//! Finds sites for rooms and stairwells.
//!
//! Sites never touch, not even at a corner, and none spans a floor. So the cells between them hang
//! together, and corridors can reach every one.

use std::ops::Range;

use super::{
    attempts::Shortfall,
    brief::{Brief, GOAL, Kind, START, largest_room},
    ground::Ground,
    site::Site,
    sweep::Sweep,
};
use crate::{
    generate::random::{Share, Stream},
    grid::{Cell, Direction, Stairs},
};

/// How many random places are tried for a site, before the floor is searched cell by cell.
const THROWS: u32 = 32;

pub(super) struct Plan {
    pub(super) sweep: Sweep,
    /// The start, the goal, and then the other rooms.
    pub(super) sites: Vec<Site>,
    pub(super) stairs: Vec<Stairs>,
}

struct Placer<'a> {
    brief: &'a Brief,
    ground: Ground,
    sweep: Sweep,
    taken: Vec<bool>,
    random: Stream,
}

pub(super) fn place(brief: &Brief, seed: u64) -> Result<Plan, Shortfall> {
    let ground = Ground::new(brief.size);
    let mut random = Stream::new(seed, "sites");
    let sweep = Sweep::new(brief, &mut random);
    let taken = vec![false; ground.len()];
    let mut placer = Placer {
        brief,
        ground,
        sweep,
        taken,
        random,
    };

    let mut sites = vec![Site::default(); 2];
    let kinds = || brief.kinds.iter().map(|kind| &kind.asked).enumerate();
    // Every pin gets its least room first, so that none grows over another.
    let mut pinned = Vec::new();
    for (kind, asked) in kinds() {
        if let Some(pin) = asked.pin {
            pinned.push((
                kind,
                placer.pin(kind, pin, THROWS).ok_or(Shortfall::Pin(kind))?,
            ));
        }
    }
    for (kind, least) in pinned {
        placer.mark(least, false);
        let site = placer.pin(kind, least.min, 0).unwrap_or(least);
        placer.mark(site, true);
        add(&mut sites, kind, site);
    }
    let flights = (1..brief.size.floors as i32).map(|nth| placer.stairs(nth));
    let stairs = flights.collect::<Option<_>>().ok_or(Shortfall::Stairs)?;
    for (kind, asked) in kinds() {
        if asked.pin.is_none() && (kind <= GOAL || asked.is_shaped()) {
            placer.shaped_rooms(kind, &mut sites)?;
        }
    }
    placer.plain_rooms(&mut sites);
    if sites.len() < brief.least_rooms {
        return Err(Shortfall::Rooms(sites.len()));
    }
    Ok(Plan {
        sweep,
        sites,
        stairs,
    })
}

fn add(sites: &mut Vec<Site>, kind: usize, site: Site) {
    if kind <= GOAL {
        sites[kind] = site;
    } else {
        sites.push(site);
    }
}

impl Placer<'_> {
    fn pin(&mut self, kind: usize, pin: Cell, first_throw: u32) -> Option<Site> {
        (first_throw..first_throw + THROWS).find_map(|throw| {
            let site = self.shape(kind, throw).at(pin);
            (self.brief.size.contains(site.max()) && self.claim(site)).then_some(site)
        })
    }

    /// The flight between the `nth` floor of the sweep and the one before, where the sweep turns.
    fn stairs(&mut self, nth: i32) -> Option<Stairs> {
        let (size, length) = (self.brief.size, self.brief.stair_length);
        let before = self.sweep.floor(nth - 1);
        let lower = before.min(self.sweep.floor(nth));
        (0..2 * THROWS).find_map(|throw| {
            let mut facing = Direction::HORIZONTAL[self.random.below(4)];
            let mut well =
                Site::between(Cell::default(), Cell::default().moved(facing, length + 1));
            if well.cols > size.cols as i32 || well.rows > size.rows as i32 {
                facing = Direction::HORIZONTAL[(facing as usize + 1) % 4];
                well = Site::new(well.rows, well.cols);
            }
            let aim = (before, Share(Share::ONE));
            let well = self
                .sweep
                .throw(well, aim, stray(throw + 4), &mut self.random);
            let end = match facing {
                Direction::East | Direction::South => well.min,
                _ => well.max(),
            };
            let foot = Cell {
                floor: lower,
                ..end
            }
            .neighbor(facing);
            let stairs = Stairs::new(foot, facing, length as u32);
            let below = Site::between(stairs.approach(), stairs.head());
            let above = Site::between(foot.neighbor(Direction::Up), stairs.landing());
            (self.obstacle(above).is_none() && self.claim(below) && self.claim(above))
                .then_some(stairs)
        })
    }

    /// Places the rooms of a kind where the sweep says that their depth will be.
    fn shaped_rooms(&mut self, kind: usize, sites: &mut Vec<Site>) -> Result<(), Shortfall> {
        let brief = self.brief;
        let (from, to) = brief.kinds[kind].asked.depth;
        let (mut from, mut to) = (Share::new(from).0, Share::new(to).0);
        let mut floors = 0..brief.size.floors as i32;
        if kind <= GOAL {
            from = if kind == START { 0 } else { Share::ONE };
            to = from;
            let floor = self.sweep.at_depth(Share(from)).0;
            floors = floor..floor + 1;
        } else if brief.kinds[kind].is_aimed() && self.random.below(4) > 0 {
            // Mostly the middle of the range, since the sweep is only a guess.
            let quarter = (to - from) / 4;
            (from, to) = (from + quarter, to - quarter);
        }
        let mut search = Cell::new(0, 0, floors.start);
        for fit in 0..brief.kinds[kind].asked.count as usize {
            let thrown = (0..3 * THROWS).find_map(|throw| {
                let depth = from + self.random.below((to - from) as usize + 1) as u32;
                let aim = self.sweep.at_depth(Share(depth));
                let throw = throw.saturating_sub(THROWS) / 2;
                let shape = self.shape(kind, throw);
                let site = self.sweep.throw(shape, aim, stray(throw), &mut self.random);
                self.claim(site).then_some(site)
            });
            let site = thrown.or_else(|| {
                let smallest = self.shape(kind, THROWS);
                self.claim_next(smallest, &mut search, floors.clone())
            });
            add(sites, kind, site.ok_or(Shortfall::Space { kind, fit })?);
        }
        Ok(())
    }

    /// Adds rooms until there are enough or no more fit, as evenly over the floors as they allow.
    fn plain_rooms(&mut self, sites: &mut Vec<Site>) {
        let floors = self.brief.size.floors as usize;
        let mut shaped = vec![0; floors];
        for site in sites.iter() {
            shaped[site.min.floor as usize] += 1;
        }
        let mut plain = vec![Vec::new(); floors];
        let mut missing = self.brief.rooms - sites.len();
        let mut placed = 0;
        for floor in 0..floors {
            placed += shaped[floor];
            let due = self.brief.rooms as u64 * (floor as u64 + 1) / floors as u64;
            let count = (due as usize).saturating_sub(placed).min(missing);
            self.fill(floor as i32, count, &mut plain[floor]);
            placed += plain[floor].len();
            missing -= plain[floor].len();
        }
        for (floor, rooms) in plain.iter_mut().enumerate() {
            if missing > 0 {
                let count = rooms.len() + missing;
                self.fill(floor as i32, count, rooms);
                missing = count - rooms.len();
            }
        }
        sites.extend(plain.into_iter().flatten());
    }

    /// Lays a floor's plain rooms afresh: scattered if they fit so, else smaller, else in rows.
    fn fill(&mut self, floor: i32, count: usize, rooms: &mut Vec<Site>) {
        let (least, most) = self.brief.room_sizes;
        for most in [Some(most), Some(least.midpoint(most)), Some(least), None] {
            for site in rooms.drain(..) {
                self.mark(site, false);
            }
            while let Some(most) = most
                && rooms.len() < count
                && let Some(site) = self.scatter(floor, (least, most))
            {
                rooms.push(site);
            }
            let mut search = Cell::new(0, 0, floor);
            while rooms.len() < count
                && let Some(site) =
                    self.claim_next(Site::new(least, least), &mut search, floor..floor + 1)
            {
                rooms.push(site);
            }
            if rooms.len() == count {
                return;
            }
        }
    }

    fn scatter(&mut self, floor: i32, sizes: (i32, i32)) -> Option<Site> {
        let size = self.brief.size;
        let mut site = Site::default();
        // Far more throws than a room needs on average, so that one unlucky room among thousands
        // doesn't end the scattering.
        (0..16 * THROWS).find_map(|throw| {
            if throw % 8 == 0 {
                site = self.rectangle(sizes, throw / 4);
            }
            let col = self
                .random
                .below(size.cols as usize + 1 - site.cols as usize);
            let row = self
                .random
                .below(size.rows as usize + 1 - site.rows as usize);
            let site = site.at(Cell::new(col as i32, row as i32, floor));
            self.claim(site).then_some(site)
        })
    }

    /// A room of a kind, in a size or a turn that fits the floor.
    fn shape(&mut self, kind: usize, throw: u32) -> Site {
        let Kind { drawing, sizes, .. } = &self.brief.kinds[kind];
        let kind = Some(kind);
        let Some(drawing) = drawing else {
            return Site {
                kind,
                ..self.rectangle(*sizes, throw)
            };
        };
        let turned = |turns: u8| match turns % 2 {
            0 => Site {
                turns,
                ..Site::new(drawing.cols, drawing.rows)
            },
            _ => Site {
                turns,
                ..Site::new(drawing.rows, drawing.cols)
            },
        };
        let mut site = turned(if drawing.turning {
            self.random.below(4) as u8
        } else {
            0
        });
        let (cols, rows) = largest_room(self.brief.size);
        if site.cols > cols || site.rows > rows {
            site = turned((site.turns + 1) % 4);
        }
        let mirrored = drawing.mirroring && self.random.below(2) == 0;
        Site {
            kind,
            mirrored,
            ..site
        }
    }

    /// A random size, which shrinks to the least as the throws go by.
    fn rectangle(&mut self, (least, most): (i32, i32), throw: u32) -> Site {
        let most = least + Share(Share::ONE - stray(throw).0).of((most - least) as usize) as i32;
        let (cols, rows) = largest_room(self.brief.size);
        let mut side =
            |limit: i32| least + self.random.below((most.min(limit) - least) as usize + 1) as i32;
        Site::new(side(cols), side(rows))
    }

    /// Claims the first place for `shape` from `search` on, in reading order.
    fn claim_next(&mut self, shape: Site, search: &mut Cell, floors: Range<i32>) -> Option<Site> {
        let size = self.brief.size;
        while floors.contains(&search.floor) {
            let site = shape.at(*search);
            if search.row + shape.rows > size.rows as i32 {
                *search = Cell::new(0, 0, search.floor + 1);
            } else if search.col + shape.cols > size.cols as i32 {
                *search = Cell::new(0, search.row + 1, search.floor);
            } else if let Some(col) = self.obstacle(site) {
                search.col = col + 2;
            } else if self.claim(site) {
                return Some(site);
            } else {
                search.col += 1;
            }
        }
        None
    }

    /// Takes `site` if it is free, and if a template's doorways don't all face the outer wall.
    fn claim(&mut self, site: Site) -> bool {
        if self.obstacle(site).is_some() {
            return false;
        }
        if let Some(drawing) = site
            .kind
            .and_then(|kind| self.brief.kinds[kind].drawing.as_ref())
        {
            let mut open = false;
            site.doorways(Some(drawing), |cell, side| {
                open |= self.brief.size.contains(cell.neighbor(side));
            });
            if !open {
                return false;
            }
        }
        self.mark(site, true);
        true
    }

    /// The column of a taken cell in or beside `site`.
    fn obstacle(&self, site: Site) -> Option<i32> {
        (-1..=site.rows).find_map(|row| {
            let first = self.ground.index(site.cell(-1, row));
            let line = &self.taken[first..first + site.cols as usize + 2];
            Some(site.min.col - 1 + line.iter().rposition(|&taken| taken)? as i32)
        })
    }

    fn mark(&mut self, site: Site, taken: bool) {
        for row in 0..site.rows {
            let first = self.ground.index(site.cell(0, row));
            self.taken[first..first + site.cols as usize].fill(taken);
        }
    }
}

/// How far a throw may stray from what was wished for: not at all at first, in the end wholly.
fn stray(throw: u32) -> Share {
    Share(Share::ONE / THROWS * throw.min(THROWS))
}
