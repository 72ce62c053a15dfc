//! What each room is to the level, and which purposes suit it.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::site::Contents;
use crate::{
    dungeon::{
        Area, DoorKind, DoorwayKind, Dungeon, RoomGraph, RoomId,
        furnishing::{
            catalog::{Catalog, Purpose},
            entries::Situation,
        },
    },
    generate::random::Stream,
    grid::Maze,
};

pub(super) struct Plan<'a> {
    pub(super) graph: RoomGraph,
    catalog: &'a Catalog,
    /// The rooms, and then the corridors.
    nodes: Vec<Node>,
    rooms: usize,
    /// How many rooms have each purpose.
    uses: Vec<u32>,
}

#[derive(Default)]
struct Node {
    contents: Contents,
    situations: SmallVec<[Situation; 4]>,
    is_cave: bool,
    /// The purpose that has the name of the room's kind.
    named: Option<usize>,
    /// The purposes that its zone is limited to.
    chosen: Vec<usize>,
    /// A room's purpose, or those of the rooms along a corridor.
    purposes: SmallVec<[usize; 2]>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        dungeon: &Dungeon,
        maze: &Maze,
        caves: &[RoomId],
        catalog: &'a Catalog,
    ) -> Self {
        let graph = dungeon.room_graph(maze);
        let mut plan = Self {
            nodes: graph.areas().map(|_| Node::default()).collect(),
            rooms: dungeon.rooms().len(),
            uses: vec![0; catalog.purposes.len()],
            graph,
            catalog,
        };
        for (node, room) in plan.nodes.iter_mut().zip(dungeon.rooms()) {
            node.is_cave = caves.binary_search(&room.id).is_ok();
            let zone = room
                .cells()
                .next()
                .filter(|_| room.zone.is_some())
                .and_then(|it| dungeon.zone_of(it));
            node.chosen.extend(
                zone.iter()
                    .flat_map(|it| &it.purposes)
                    .filter_map(|it| catalog.purpose(it)),
            );
            node.named = (room.kind != "room")
                .then(|| catalog.purpose(&room.kind))
                .flatten();
        }
        let mut note = |cell, write: &dyn Fn(&mut Node)| {
            let index = plan.graph.area_at(cell).map(|area| plan.index(area));
            index.inspect(|&index| write(&mut plan.nodes[index]));
        };
        let exits = maze.exits().iter().map(|&exit| (exit, Situation::Goal));
        for (cell, situation) in exits.chain([(maze.entrance(), Situation::Start)]) {
            note(cell, &|it| it.situations.push(situation));
            note(cell, &|it| it.contents.ends.push(cell));
        }
        let spots = dungeon.spots().iter().map(|spot| spot.cell);
        for cell in spots.chain(dungeon.levers().iter().map(|lever| lever.cell)) {
            note(cell, &|it| it.contents.reserved.push(cell));
        }
        for key in dungeon.keys() {
            note(key.cell, &|it| it.contents.keys.push(*key));
        }
        for door in dungeon.doors() {
            for (cell, side) in door
                .between
                .into_iter()
                .zip([door.facing(), door.facing().opposite()])
            {
                note(cell, &|it| it.contents.doors.push((cell, side)));
            }
        }
        plan.walk(dungeon, maze);
        plan
    }

    fn index(&self, area: Area) -> usize {
        match area {
            Area::Room(id) => id.0 as usize,
            Area::Corridor(id) => self.rooms + id as usize,
        }
    }

    /// Enters each area as a player first does, and notes the gates on the way.
    fn walk(&mut self, dungeon: &Dungeon, maze: &Maze) {
        let Some(start) = self.graph.area_at(maze.entrance()) else {
            return;
        };
        let (mut is_entered, mut behind_locks) = (vec![false; self.nodes.len()], Vec::new());
        // Each with its way in, the last room, and the gate since that room.
        let (mut next, mut later) = (VecDeque::from([(start, None, None, None)]), VecDeque::new());
        while let Some((area, entry, mut last, mut gate)) =
            next.pop_front().or_else(|| later.pop_front())
        {
            let index = self.index(area);
            if std::mem::replace(&mut is_entered[index], true) {
                continue;
            }
            self.nodes[index].contents.entry = entry;
            if let Area::Room(id) = area {
                match gate.take() {
                    Some(DoorKind::Plain) => {
                        behind_locks.push((self.graph.adjacent(area).count(), id))
                    }
                    Some(DoorKind::Secret) => {
                        self.nodes[index].situations.push(Situation::BehindSecret)
                    }
                    _ => {}
                }
                last = Some(index);
            } else {
                self.nodes[index].is_cave = last.is_some_and(|it| self.nodes[it].is_cave);
            }
            for doorway in self.graph.doorways(area) {
                let Some(to) = doorway.to.filter(|&to| !is_entered[self.index(to)]) else {
                    continue;
                };
                let door = doorway.door.map(|id| &dungeon.doors()[id.0 as usize]);
                let kind = door
                    .filter(|it| it.lock.is_some() || it.kind != DoorKind::Plain)
                    .map(|it| it.kind);
                let entry = (doorway.cell.neighbor(doorway.side), doorway.side.opposite());
                let step = (to, Some(entry), last, kind.or(gate));
                match kind {
                    Some(DoorKind::Window) => {}
                    Some(DoorKind::Secret | DoorKind::Shortcut) => later.push_back(step),
                    _ => next.push_back(step),
                }
                if let (Some(DoorKind::Plain | DoorKind::Lever), Some(last)) = (kind, last) {
                    self.nodes[last].situations.push(Situation::BeforeGate);
                }
            }
        }
        // Nobody keeps treasure in a thoroughfare, unless no other room is locked.
        behind_locks.retain(|(_, id)| {
            !self.nodes[id.0 as usize]
                .situations
                .contains(&Situation::Goal)
        });
        behind_locks.sort_unstable();
        let dead_ends = behind_locks.partition_point(|&(ways, _)| ways == 1);
        for (_, id) in behind_locks.into_iter().take(dead_ends.max(1)) {
            self.nodes[id.0 as usize]
                .situations
                .push(Situation::BehindLock);
        }
    }

    /// The rooms, those with the least choice of purpose first.
    pub(super) fn order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.rooms);
        order.sort_by_key(|&index| {
            let node = &self.nodes[index];
            let first = node.situations.iter().min().unwrap_or(&Situation::Corridor);
            (node.named.is_none(), first)
        });
        order
    }

    pub(super) fn contents(&self, room: RoomId) -> &Contents {
        &self.nodes[room.0 as usize].contents
    }

    pub(super) fn named(&self, room: RoomId) -> Option<usize> {
        self.nodes[room.0 as usize].named
    }

    pub(super) fn is_cave(&self, room: RoomId) -> bool {
        self.nodes[room.0 as usize].is_cave
    }

    /// Whether a corridor leads from a cavern, and what must stay clear in it.
    pub(super) fn corridor(&self, area: Area) -> (bool, &Contents) {
        let node = &self.nodes[self.index(area)];
        (node.is_cave, &node.contents)
    }

    pub(super) fn purposes_beside(&self, room: RoomId) -> SmallVec<[usize; 8]> {
        let beyond = (self.graph.doorways(Area::Room(room)).iter()).filter_map(|it| it.to);
        beyond
            .flat_map(|it| &self.nodes[self.index(it)].purposes)
            .copied()
            .collect()
    }

    /// The purposes that a room of some square metres may have, the best last.
    pub(super) fn choices(&self, room: RoomId, area: u32, random: &mut Stream) -> Vec<usize> {
        let node = &self.nodes[room.0 as usize];
        if let Some(named) = node.named {
            return vec![named];
        }
        let near = self.purposes_beside(room);
        let rank = |(index, purpose): (usize, &Purpose)| {
            let suited = purpose
                .suits
                .iter()
                .filter(|it| node.situations.contains(it))
                .min();
            let is_drawn = purpose.weight > 0 && purpose.area.contains(&area);
            let is_usual = purpose.is_for(node.is_cave) && (suited.is_some() || is_drawn);
            // A zone's own choice holds even where it would not be drawn.
            (if node.chosen.is_empty() {
                is_usual
            } else {
                node.chosen.contains(&index)
            })
            .then_some(())?;
            let is_last_resort =
                !node.chosen.is_empty() && suited.is_none() && !purpose.area.contains(&area);
            let (uses, is_alike) = (u64::from(self.uses[index]), near.contains(&index));
            // A game's own come first, and then each gets its share of the rooms.
            let turn =
                ((uses << 16) + random.below(1 << 16) as u64) / u64::from(purpose.weight.max(1));
            let is_due = purpose.is_own && uses == 0;
            Some((
                (is_last_resort, is_alike),
                *suited.unwrap_or(&Situation::Corridor),
                !is_due,
                turn,
                index,
            ))
        };
        let purposes = self.catalog.purposes.iter().enumerate();
        let mut ranked = Vec::from_iter(purposes.filter(|it| !it.1.is_corridor()).filter_map(rank));
        ranked.sort_unstable();
        ranked.into_iter().rev().map(|it| it.4).collect()
    }

    pub(super) fn assign(&mut self, room: RoomId, purpose: usize) {
        self.uses[purpose] += 1;
        self.nodes[room.0 as usize].purposes.push(purpose);
        for doorway in self.graph.doorways(Area::Room(room)) {
            if let Some(corridor @ Area::Corridor(_)) = doorway.to
                && doorway.kind != DoorwayKind::Window
                && let index = self.index(corridor)
                && !self.nodes[index].purposes.contains(&purpose)
            {
                self.nodes[index].purposes.push(purpose);
            }
        }
    }

    pub(super) fn unused(&self) -> impl Iterator<Item = &'a Purpose> {
        let all = self.catalog.purposes.iter().zip(&self.uses);
        all.filter(|it| *it.1 == 0).map(|it| it.0)
    }
}
