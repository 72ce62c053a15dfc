//! Ranks the rooms by depth, gives them their kinds, and hides the keys.

use super::{
    Dungeon, Key, KeyId, LockId, Room, RoomId, SpawnPoint,
    attempts::{Outcome, Shortfall},
    brief::{Brief, Crowded, GOAL, START, depth_of},
    corridors::{NONE, Tree},
    digging::Dug,
    locks::Zones,
    site::Site,
};
use crate::{
    generate::random::Stream,
    grid::{Bits, Cell, MazeSize},
    solve::Search,
};

/// Where a room lies on the way through the level.
#[derive(Clone, Copy)]
struct Standing {
    zone: u32,
    /// From the entrance to its nearest cell.
    steps: u32,
    /// How much longer the way from entrance to exit gets by a visit.
    detour: u32,
}

/// The cells that things should not be put on.
struct Clutter {
    size: MazeSize,
    doorways: Bits,
    things: Bits,
}

pub(super) fn furnish(
    brief: &Brief,
    sites: &[Site],
    tree: &Tree,
    zones: &Zones,
    mut dug: Dug,
    seed: u64,
) -> Result<Outcome, Shortfall> {
    let mut clutter = Clutter {
        size: brief.size,
        doorways: Bits::default(),
        things: Bits::default(),
    };
    for &(_, cell) in &dug.thresholds {
        clutter
            .doorways
            .set(brief.size.index(cell), brief.size.cell_count(), true);
    }
    for site in sites {
        for (cell, _) in spots(brief, site) {
            clutter.take(cell);
        }
    }
    let [entrance, exit] = [START, GOAL].map(|end| {
        let site = &sites[end];
        clutter.take_near(site, (site.rows / 2 * site.cols + site.cols / 2) as usize)
    });
    dug.maze.set_entrance(entrance)?;
    dug.maze.set_exits([exit])?;

    let standings = measure(tree, zones, &dug, exit);
    let mut order: Vec<usize> = (0..sites.len()).collect();
    order.sort_unstable_by_key(|&room| {
        (
            room == GOAL,
            standings[room].zone,
            standings[room].steps,
            room,
        )
    });
    let kinds = name_rooms(
        brief,
        order.iter().map(|&room| sites[room].kind).collect(),
        seed,
    )?;
    let mut rooms = Vec::with_capacity(sites.len());
    let mut marked = Vec::new();
    for (rank, (&room, kind)) in order.iter().zip(kinds).enumerate() {
        let (site, id) = (&sites[room], RoomId(rank as u32));
        rooms.push(Room {
            id,
            kind: kind
                .map_or("room", |kind| &brief.kinds[kind].asked.name)
                .into(),
            min: site.min,
            max: site.max(),
            depth: depth_of(rank, sites.len()),
            turns: site.turns,
            mirrored: site.mirrored,
        });
        let spot = |(cell, tag): (Cell, &str)| SpawnPoint {
            tag: tag.into(),
            cell,
            room: Some(id),
        };
        marked.extend(spots(brief, site).map(spot));
    }

    let mut random = Stream::new(seed, "keys");
    let (mut keys, mut flaws) = (Vec::new(), 0);
    let by_zone = order.chunk_by(|&a, &b| standings[a].zone == standings[b].zone);
    let hiding_places =
        by_zone.filter_map(|zone| zone.iter().max_by_key(|&&room| standings[room].detour));
    for (&room, lock) in hiding_places.zip(0..zones.locks as u32) {
        let site = &sites[room];
        let cell = clutter.take_near(site, random.below((site.cols * site.rows) as usize));
        keys.push(Key {
            id: KeyId(lock),
            cell,
            lock: LockId(lock),
        });
        flaws += usize::from(standings[room].detour == 0);
    }
    let dungeon = Dungeon::from_parts(rooms, dug.doors, keys, marked);
    Ok(Outcome {
        maze: dug.maze,
        dungeon,
        flaws,
    })
}

fn spots<'a>(brief: &'a Brief, site: &'a Site) -> impl Iterator<Item = (Cell, &'a str)> {
    let drawing = site
        .kind
        .and_then(|kind| brief.kinds[kind].drawing.as_ref());
    drawing.into_iter().flat_map(move |drawing| {
        let spots = drawing.spots.iter();
        spots.map(move |(cell, tag)| (site.drawn_cell(drawing, *cell), tag.as_str()))
    })
}

fn measure(tree: &Tree, zones: &Zones, dug: &Dug, exit: Cell) -> Vec<Standing> {
    let [from_start, from_exit] =
        [dug.maze.entrance(), exit].map(|end| Search::new(&dug.maze).distance_field(&[end]));
    let direct = from_start.distance(exit).unwrap_or(0);
    let far = Standing {
        zone: 0,
        steps: u32::MAX,
        detour: u32::MAX,
    };
    let mut standings = vec![far; zones.rooms_beyond[0] as usize];
    for (node, &zone) in tree.nodes.iter().zip(&zones.of) {
        if node.room != NONE {
            standings[node.room as usize].zone = zone;
        }
    }
    for &(room, cell) in &dug.thresholds {
        if let Some((there, on)) = from_start.distance(cell).zip(from_exit.distance(cell)) {
            let standing = &mut standings[room as usize];
            standing.steps = standing.steps.min(there);
            standing.detour = standing.detour.min(there + on - direct);
        }
    }
    standings[START].steps = 0;
    standings
}

/// Checks the depth of the shaped rooms among `ranks`, and hands the other kinds to plain ones.
fn name_rooms(
    brief: &Brief,
    mut ranks: Vec<Option<usize>>,
    seed: u64,
) -> Result<Vec<Option<usize>>, Shortfall> {
    let allowed: Vec<_> = brief
        .kinds
        .iter()
        .map(|kind| kind.ranks(ranks.len()))
        .collect();
    let shaped = |kind: usize| kind <= GOAL || brief.kinds[kind].asked.is_shaped();
    let mut in_range = vec![0; allowed.len()];
    for (rank, &kind) in ranks.iter().enumerate() {
        if let Some(kind) = kind {
            in_range[kind] += usize::from(allowed[kind].contains(&rank));
        }
    }
    for (kind, &fit) in in_range.iter().enumerate().skip(GOAL + 1) {
        if shaped(kind) && fit < brief.kinds[kind].asked.count as usize {
            return Err(Shortfall::Depth(Crowded { kind, fit }));
        }
    }
    brief
        .deal_ranks(&mut ranks, |kind| !kind.asked.is_shaped())
        .map_err(Shortfall::Depth)?;
    // They were dealt from the shallow end of each range: now shuffle them within it.
    let mut random = Stream::new(seed, "kinds");
    for rank in (0..ranks.len()).rev() {
        if let Some(kind) = ranks[rank].filter(|&kind| !shaped(kind)) {
            let other = allowed[kind].start + random.below(allowed[kind].len());
            if ranks[other].is_none_or(|kind| !shaped(kind) && allowed[kind].contains(&rank)) {
                ranks.swap(rank, other);
            }
        }
    }
    Ok(ranks)
}

impl Clutter {
    fn take(&mut self, cell: Cell) {
        self.things
            .set(self.size.index(cell), self.size.cell_count(), true);
    }

    /// Takes the first clear cell of a room from its `nth` on, or else the least cluttered.
    fn take_near(&mut self, site: &Site, nth: usize) -> Cell {
        let cells = (nth as i32..site.cols * site.rows).chain(0..nth as i32);
        let cell = cells
            .map(|nth| site.cell(nth % site.cols, nth / site.cols))
            .min_by_key(|&cell| {
                let index = self.size.index(cell);
                (self.things.get(index), self.doorways.get(index))
            })
            .unwrap_or(site.min);
        self.take(cell);
        cell
    }
}
