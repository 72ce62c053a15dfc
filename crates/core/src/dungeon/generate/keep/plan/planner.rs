//! The plan, and the steps that every part of planning takes.

use smallvec::SmallVec;

use crate::{
    dungeon::generate::keep::layout::{Layout, steps_between},
    dungeon::{Gate, ResolvedConfig, RoomKind, RoomPlace},
    generate::random::Stream,
    grid::Cell,
};

/// No loop is shorter, in steps. So each door in one saves 12 at least, whatever is added later.
pub(super) const SHORTEST_LOOP: u32 = 14;

pub(crate) struct Plan<'a> {
    pub(crate) config: &'a ResolvedConfig,
    pub(crate) layout: &'a Layout,
    /// For each plot.
    pub(crate) rooms: Vec<PlannedRoom>,
    /// For each link: what it became, if it is dug.
    pub(crate) connections: Vec<Option<Connection>>,
    pub(crate) flaws: usize,
    pub(super) random: Stream,
    /// By [`Gate`].
    pub(super) wanted: [usize; 6],
    pub(super) built: [usize; 6],
}

#[derive(Clone, Default)]
pub(crate) struct PlannedRoom {
    pub(crate) role: Role,
    pub(crate) section: Section,
    /// The link by which it was first reached.
    pub(crate) way_in: Option<usize>,
    /// The cell where that leads in, and the steps to there.
    pub(crate) entry: Cell,
    pub(crate) steps: u32,
    /// The index along the main way of this room, or of the room that its branch leaves from.
    pub(super) main_index: usize,
    /// Whether a branch with a key or a lever leads to it, or through it.
    pub(super) is_on_branch: bool,
    /// The links whose key or lever it holds.
    pub(crate) opens: SmallVec<[usize; 2]>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Unplanned,
    MainWay,
    Side,
    /// Worth a reward: it is hidden, locked or seen through bars.
    Treasure,
}

/// The rooms that lie behind the same gates.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Section {
    /// The gates of the main way before it.
    pub(crate) stage: usize,
    /// The link of one more gate, off the main way.
    pub(crate) behind: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Connection {
    /// The plot that it is met, opened or looked through from.
    pub(crate) from: usize,
    pub(crate) gate: Option<Gate>,
}

impl Section {
    /// Whether whoever is in it has opened all the gates before `other`.
    pub(super) fn has_passed(self, other: Self) -> bool {
        self == other || other.behind.is_none() && other.stage <= self.stage
    }
}

impl<'a> Plan<'a> {
    pub(super) fn new(config: &'a ResolvedConfig, layout: &'a Layout, random: Stream) -> Self {
        let mut rooms = vec![PlannedRoom::default(); layout.plots.len()];
        rooms[layout.start].role = Role::MainWay;
        rooms[layout.start].entry = layout.center(layout.start);
        Self {
            wanted: Gate::ALL.map(|gate| config.keep.wanted(gate, rooms.len())),
            built: [0; 6],
            rooms,
            connections: vec![None; layout.links.len()],
            flaws: 0,
            config,
            layout,
            random,
        }
    }

    /// The links of a plot that can be walked, and the plots that they lead to.
    fn exits(&self, plot: usize) -> impl Iterator<Item = (usize, usize)> {
        let is_walked = |way: Connection| way.gate != Some(Gate::Window);
        (self.layout.neighbors(plot))
            .filter(move |&(link, _)| self.connections[link].is_some_and(is_walked))
    }

    pub(crate) fn is_dug(&self, link: usize) -> bool {
        self.connections[link].is_some()
    }

    pub(super) fn is_dead_end(&self, plot: usize) -> bool {
        self.exits(plot).count() == 1
    }

    pub(crate) fn gate(&self, link: usize) -> Option<Gate> {
        self.connections[link]?.gate
    }

    pub(super) fn parent(&self, plot: usize) -> Option<usize> {
        Some(self.layout.links[self.rooms[plot].way_in?].other(plot))
    }

    pub(crate) fn is_at(&self, plot: usize, place: RoomPlace) -> bool {
        let room = &self.rooms[plot];
        let gate = room.section.behind.and_then(|link| self.gate(link));
        match place {
            RoomPlace::MainWay => room.role == Role::MainWay,
            RoomPlace::DeadEnd => self.is_dead_end(plot),
            RoomPlace::BehindSecret => gate == Some(Gate::Secret),
            RoomPlace::BehindOptionalLock => gate == Some(Gate::OptionalLock),
            RoomPlace::BeforeGoal => self.parent(self.layout.goal) == Some(plot),
        }
    }

    /// Whether no secret door or optional lock lies before a plot.
    pub(crate) fn is_in_plain_reach(&self, plot: usize) -> bool {
        let gate = self.rooms[plot]
            .section
            .behind
            .and_then(|link| self.gate(link));
        gate.is_none_or(Gate::is_needed)
    }

    /// How many more of a gate are wanted.
    pub(super) fn remaining(&self, gate: Gate) -> usize {
        self.wanted[gate as usize].saturating_sub(self.built[gate as usize])
    }

    /// Whether a way may be led through a plot that has none yet.
    pub(super) fn is_free(&self, plot: usize) -> bool {
        self.rooms[plot].role == Role::Unplanned && !self.layout.plots[plot].is_end
    }

    /// The links of a plot that lead to free plots, each with that plot.
    pub(super) fn free_neighbors(&self, plot: usize) -> impl Iterator<Item = (usize, usize)> {
        (self.layout.neighbors(plot)).filter(|&(_, next)| self.is_free(next))
    }

    /// Whether a plot has its way in, and may have more.
    pub(super) fn is_open(&self, plot: usize) -> bool {
        matches!(self.rooms[plot].role, Role::MainWay | Role::Side)
            && !self.layout.plots[plot].is_end
    }

    /// Whether a plot was shaped for a kind that asks for `place`.
    pub(super) fn asks_for(&self, plot: usize, place: RoomPlace) -> bool {
        let kind = self.layout.plots[plot].footprint.kind;
        kind.is_some_and(|kind| self.config.kinds[kind].asked.place == Some(place))
    }

    pub(super) fn may_hold_key(&self, plot: usize) -> bool {
        let refuses = |it: &RoomKind| it.no_key || it.place.is_some_and(RoomPlace::is_optional);
        let kind = self.layout.plots[plot].footprint.kind;
        plot != self.layout.goal && !self.config.room_kind(kind).is_some_and(refuses)
    }

    pub(super) fn dig(&mut self, link: usize, from: usize, gate: Option<Gate>) {
        self.connections[link] = Some(Connection { from, gate });
        if let Some(gate) = gate {
            self.built[gate as usize] += 1;
        }
    }

    /// Digs the first way into the plot beyond `link`, and gives that plot.
    pub(super) fn attach_room(
        &mut self,
        from: usize,
        link: usize,
        role: Role,
        gate: Option<Gate>,
    ) -> usize {
        self.dig(link, from, gate);
        let (passage, before) = (&self.layout.links[link], &self.rooms[from]);
        let plot = passage.other(from);
        let mut section = before.section;
        match gate {
            Some(_) if role == Role::MainWay => section.stage += 1,
            Some(_) => section.behind = Some(link),
            None => {}
        }
        self.rooms[plot] = PlannedRoom {
            role,
            section,
            way_in: Some(link),
            entry: passage.port(plot).cell,
            steps: before.steps
                + steps_between(before.entry, passage.port(from).cell)
                + passage.steps(),
            main_index: before.main_index + usize::from(role == Role::MainWay),
            is_on_branch: before.is_on_branch,
            opens: SmallVec::new(),
        };
        plot
    }

    /// Whether every loop that `link` would close has so many steps at least.
    pub(super) fn closes_no_loop_under(&self, link: usize, steps: u32) -> bool {
        let passage = &self.layout.links[link];
        let [from, to] = [0, 1].map(|end| (passage.plots[end], passage.ports[end].cell));
        !self.is_nearer_than(steps.saturating_sub(passage.steps()), from, link, to)
    }

    /// Tries each walk that never turns back. They are few, since no loop is short.
    fn is_nearer_than(
        &self,
        steps: u32,
        from: (usize, Cell),
        came_by: usize,
        to: (usize, Cell),
    ) -> bool {
        if steps_between(from.1, to.1) >= steps {
            return false;
        }
        from.0 == to.0
            || self.exits(from.0).any(|(link, next)| {
                let passage = &self.layout.links[link];
                let taken = steps_between(from.1, passage.port(from.0).cell) + passage.steps();
                let there = (next, passage.port(next).cell);
                link != came_by
                    && taken < steps
                    && self.is_nearer_than(steps - taken, there, link, to)
            })
    }
}
