//! The settings, checked, with every default worked out.

use std::ops::Range;

use super::{
    DungeonConfig, DungeonStyle,
    gate::Gate,
    keep::KeepConfig,
    room_kind::{RoomKind, RoomPlace},
    template::ParsedTemplate,
    zoned::{EndNames, Zoned},
};
use crate::{
    dungeon::{
        RoomModel,
        depth::{any_depth, check_depth, depth_of},
    },
    generate::random::Share,
    grid::{Cancel, Cell, Direction, MazeError, MazeSize, Stairs},
    layout::MazeLayout,
};

/// The index in [`ResolvedConfig::kinds`] of the start.
pub(crate) const START: usize = 0;
/// The index in [`ResolvedConfig::kinds`] of the goal.
pub(crate) const GOAL: usize = 1;

const MAX_NAME_BYTES: u64 = 1 << 26;

pub(crate) struct ResolvedConfig {
    pub(crate) size: MazeSize,
    /// How many rooms to aim for.
    pub(crate) rooms: usize,
    /// The minimum: fewer than `rooms` only if the settings give no count.
    pub(crate) least_rooms: usize,
    pub(crate) room_sizes: (i32, i32),
    pub(crate) winding: Share,
    pub(crate) loops: Share,
    pub(crate) dead_ends: Share,
    pub(crate) stair_length: i32,
    pub(crate) kinds: Vec<ResolvedKind>,
    /// Whether it is a keep or caves.
    pub(crate) is_planned: bool,
    pub(crate) keep: KeepConfig,
    /// They fit `layout`.
    pub(crate) models: Vec<RoomModel>,
    pub(crate) layout: MazeLayout,
    /// Every loop over the cells or the rooms polls it.
    pub(crate) cancel: Cancel,
    /// With these, each zone's own settings lay out its rooms.
    pub(crate) zones: Option<Zoned>,
}

#[derive(Clone)]
pub(crate) struct ResolvedKind {
    pub(crate) asked: RoomKind,
    pub(crate) drawing: Option<ParsedTemplate>,
    /// The doorways of its model that have a type, as its template has them.
    pub(crate) door_types: Vec<((Cell, Direction), String)>,
    pub(crate) sizes: (i32, i32),
}

impl ResolvedConfig {
    /// The seed draws the models of its rooms.
    pub(crate) fn new(
        config: &DungeonConfig,
        layout: &MazeLayout,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Self, MazeError> {
        let size = config.size();
        size.check()?;
        if let Some((least, most)) = config.route_length.filter(|it| it.0 > it.1) {
            let found = format!("{least} to {most}");
            return Err(MazeError::setting(
                "route_length",
                found,
                "a range with its minimum first",
            ));
        }
        let models = Vec::from_iter(config.room_models().cloned());
        let layout = RoomModel::layout_for(&models, layout, size.floors);
        if config.zones.is_empty() {
            return Self::plain(config, layout, seed, cancel, None);
        }
        let zones = Some(Zoned::new(config, &layout, seed, cancel)?);
        let whole = DungeonConfig::default()
            .with_size(size)
            .with_style(DungeonStyle::Keep);
        Ok(Self {
            models: config.models_by_zone().cloned().collect(),
            zones,
            ..Self::plain(&whole, layout, seed, cancel, None)?
        })
    }

    /// A dungeon that has no zones or, with `ends`, one zone.
    pub(super) fn plain(
        config: &DungeonConfig,
        layout: MazeLayout,
        seed: u64,
        cancel: &Cancel,
        ends: Option<EndNames>,
    ) -> Result<Self, MazeError> {
        let size = config.size();
        let drawn = (!config.models.is_empty())
            .then(|| config.with_models_drawn(&layout, seed))
            .transpose()?;
        let config = drawn.as_ref().unwrap_or(config);
        let across = size.cols.min(size.rows);
        let is_planned = config.style != DungeonStyle::Corridors;
        if across < 5 {
            let usual = if is_planned { "16x16" } else { "12x12" };
            let allowed =
                format!("at least 5 cells across; the defaults always fit in {usual} or more");
            return Err(MazeError::setting("size", size, allowed));
        }
        MazeError::check_share("winding", config.winding)?;
        MazeError::check_share("loops", config.loops)?;
        MazeError::check_share("dead_ends", config.dead_ends)?;
        let mut longest = Stairs::MAX_LENGTH;
        if size.floors > 1 {
            longest = longest.min(size.cols.max(size.rows) - 2);
        }
        let stair_length = config.stair_length;
        if !(1..=longest).contains(&stair_length) {
            let allowed = format!("from 1 to {longest}");
            return Err(MazeError::setting("stair_length", stair_length, allowed));
        }
        let usual = match (across < 20, is_planned) {
            (true, false) => (2, 4),
            (false, false) => (3, 6),
            (true, true) => (2, 5),
            (false, true) => (2, 7),
        };
        let room_sizes = check_sizes("room_sizes", config.room_sizes.unwrap_or(usual), size)?;
        let mut resolved = Self {
            size,
            rooms: 0,
            least_rooms: 0,
            room_sizes,
            winding: Share::new(config.winding),
            loops: Share::new(config.loops),
            dead_ends: Share::new(config.dead_ends),
            stair_length: stair_length as i32,
            kinds: read_kinds(config, room_sizes)?,
            is_planned,
            keep: KeepConfig::new(config, room_sizes, cancel)?,
            cancel: cancel.clone(),
            models: config.models.clone(),
            layout,
            zones: None,
        };
        if let Some((ends, rooms)) = ends.zip(config.rooms) {
            ends.apply(&mut resolved.kinds, rooms)?;
        }
        for kind in &mut resolved.kinds {
            if let Some(index) = kind.asked.model {
                let plan = config.models[index].plan(&layout)?;
                let typed = plan.doorways.iter().filter(|it| !it.door_type.is_empty());
                kind.door_types.extend(typed.map(|it| {
                    (
                        (Cell::new(it.cell.x, it.cell.y, 0), it.side),
                        it.door_type.clone(),
                    )
                }));
            }
        }
        if ends.is_some() && config.rooms == Some(1) {
            (resolved.rooms, resolved.least_rooms) = (1, 1);
            return Ok(resolved);
        }
        let most = resolved.count_rooms(config.rooms)?;
        // More rooms lie at more depths, so a count that was left open grows to suit the kinds.
        while resolved.kinds.len() > GOAL + 1
            && let Err(overflow) = resolved.assign_ranks(&mut vec![None; resolved.rooms], |_| true)
        {
            cancel.check()?;
            resolved.rooms += 1 + resolved.rooms / 16;
            if config.rooms.is_some() || resolved.rooms as u64 > most {
                return Err(resolved.overflow_error(overflow, ""));
            }
        }
        resolved.check_limits().map(|()| resolved)
    }

    /// Refuses at once what would take long to fail, or fill the memory with copies of names.
    fn check_limits(&self) -> Result<(), MazeError> {
        let copied = self.kinds.iter().map(|kind| {
            let spots = kind.drawing.iter().flat_map(|it| &it.spots);
            let each = kind.asked.name.len() + spots.map(|it| it.1.len()).sum::<usize>();
            each as u64 * u64::from(kind.asked.count)
        });
        let copied = copied.fold(0, u64::saturating_add);
        if copied > MAX_NAME_BYTES {
            let name = "the length of all rooms' names and tags together";
            let allowed = format!("within the limit of {MAX_NAME_BYTES} bytes");
            return Err(MazeError::setting(name, copied, allowed).past_limit());
        }
        // In a small level the attempts are quick, and find the count that does fit.
        if !self.is_planned || self.rooms <= 64 {
            return Ok(());
        }
        for gate in Gate::ALL {
            // A gate that winning needs leads to a new room.
            let most = self.rooms * if gate.is_needed() { 1 } else { 3 };
            if let Some(asked) = self.keep.asked(gate).filter(|&asked| asked > most) {
                let allowed = format!("within the limit of {most} for {} rooms", self.rooms);
                return Err(MazeError::setting(gate.setting(), asked, allowed).past_limit());
            }
        }
        Ok(())
    }

    pub(crate) fn template(&self, kind: Option<usize>) -> Option<&ParsedTemplate> {
        self.kinds[kind?].drawing.as_ref()
    }

    /// The settings of a room's kind, if it has one.
    pub(crate) fn room_kind(&self, kind: Option<usize>) -> Option<&RoomKind> {
        Some(&self.kinds[kind?].asked)
    }

    /// Sets the number of rooms, and gives an upper bound on it.
    fn count_rooms(&mut self, asked: Option<u32>) -> Result<u64, MazeError> {
        // Among corridors, a room takes one more cell each way than it has.
        let (size, margin) = (self.size, u64::from(!self.is_planned));
        let area = u64::from(size.cols + 1) * u64::from(size.rows + 1);
        let (mut named, mut shaped, mut shaped_area) = (0, 0, 0_u64);
        let mut smallest = (self.room_sizes.0 as u64 + margin).pow(2);
        for kind in &self.kinds {
            let count = u64::from(kind.asked.count);
            named += count;
            if kind.asked.is_shaped() {
                let (cols, rows) = kind.least_size();
                let area = (cols as u64 + margin) * (rows as u64 + margin);
                shaped += count;
                shaped_area = shaped_area.saturating_add(count * area);
                smallest = smallest.min(area);
            }
        }
        // By default, rooms take half of the floor.
        let mean_area =
            (self.room_sizes.0 as u64 + self.room_sizes.1 as u64 + 2 * margin).pow(2) / 4;
        let floors = u64::from(size.floors);
        let (usual, most, least) = if self.is_planned {
            // Stairs lead to a room, and never straight to the goal.
            if let Some(rooms) = asked.filter(|&rooms| floors > 1 && rooms <= size.floors) {
                let allowed = format!("at least {}: one on each floor, and the goal", floors + 1);
                return Err(MazeError::setting("rooms", rooms, allowed));
            }
            let area = self.keep.area();
            let usual = self.keep.rooms_in(area, self.keep.caves).max(2 * floors);
            (usual, (area / smallest).max(named.min(2)), named)
        } else {
            let usual = (area / 2 / mean_area).max(2) * floors;
            let least = named.max(self.keep.asked(Gate::Lock).map_or(0, |it| it as u64 + 1));
            (usual, area / smallest * floors, least)
        };
        let rooms = match asked {
            Some(rooms) => u64::from(rooms),
            None => (usual.saturating_sub(shaped_area / mean_area) + shaped)
                .min(most)
                .max(least),
        };
        let lower = |name: &str, found: u64| {
            let usual = usual.min(most);
            let allowed = format!(
                "lower: {size} fits about {usual} rooms of these sizes, and at most {most}"
            );
            Err(MazeError::setting(name, found, allowed))
        };
        if rooms < named {
            let allowed = format!("at least {named}, for the start, the goal and every room kind");
            return Err(MazeError::setting("rooms", rooms, allowed));
        } else if rooms < least {
            let allowed = format!("at most {}, one fewer than the rooms", rooms - 1);
            return Err(MazeError::setting("locks", least - 1, allowed));
        } else if rooms > most && asked.is_some() {
            return lower("rooms", rooms);
        } else if named > most {
            return lower("the count of start, goal and room kinds together", named);
        } else if rooms > most {
            return lower("locks", least - 1);
        }
        self.rooms = rooms as usize;
        self.least_rooms = asked.map_or(named, u64::from) as usize;
        Ok(most)
    }

    /// Gives the rooms of each `wanted` kind the lowest free ranks in its range of depth. The
    /// range that ends first goes first, so this fails only if there is no way to do it. The error is
    /// a kind, and how many of its rooms fit.
    pub(crate) fn assign_ranks(
        &self,
        ranks: &mut [Option<usize>],
        wanted: impl Fn(&ResolvedKind) -> bool,
    ) -> Result<(), (usize, usize)> {
        let kinds = self.kinds.iter().zip(0..).skip(GOAL + 1);
        let mut ranges: Vec<_> = kinds
            .filter(|&(kind, _)| wanted(kind))
            .map(|(kind, index)| (kind.ranks(ranks.len()), index))
            .collect();
        ranges.sort_by_key(|(range, _)| range.end);
        for (range, kind) in ranges {
            let count = self.kinds[kind].asked.count as usize;
            let mut fit = 0;
            let free = ranks[range].iter_mut().filter(|rank| rank.is_none());
            for rank in free.take(count) {
                *rank = Some(kind);
                fit += 1;
            }
            if fit < count {
                return Err((kind, fit));
            }
        }
        Ok(())
    }

    pub(crate) fn overflow_error(&self, (kind, fit): (usize, usize), when: &str) -> MazeError {
        let RoomKind { name, count, .. } = &self.kinds[kind].asked;
        let (from, to) = self.kinds[kind].asked.depth;
        let allowed = format!(
            "at most {fit} at a depth of {from} to {to}{when}: widen that range, or add rooms"
        );
        MazeError::setting(format!("the count of {name:?}"), count, allowed)
    }
}

impl ResolvedKind {
    fn new(asked: &RoomKind, config: &DungeonConfig, sizes: (i32, i32)) -> Result<Self, MazeError> {
        let (size, any_outline) = (config.size(), config.style != DungeonStyle::Corridors);
        let of = |setting: &str| format!("the {setting} of {:?}", asked.name);
        let shape = if asked.model.is_some() {
            "model"
        } else {
            "template"
        };
        if asked.name.is_empty() {
            let name = "the name of a room kind";
            return Err(MazeError::setting(name, "empty", "a word"));
        }
        check_depth(&of("depth"), asked.depth)?;
        if asked.sizes.is_some() && asked.template.is_some() {
            let reason = "the drawing sets the size";
            return Err(MazeError::conflict(of("sizes"), "its template", reason));
        }
        let own_sizes = asked.sizes.map(|it| check_sizes(&of("sizes"), it, size));
        let drawing = (asked.template.as_ref()).map(|it| it.read(&asked.name, any_outline));
        let kind = Self {
            asked: asked.clone(),
            drawing: drawing.transpose()?,
            door_types: Vec::new(),
            sizes: own_sizes.transpose()?.unwrap_or(sizes),
        };
        if let (Some(drawing), Some(place @ (RoomPlace::MainWay | RoomPlace::BeforeGoal))) =
            (&kind.drawing, asked.place)
            && drawing.doorways.len() < 2
        {
            let reason = "the main route passes through the room, so it needs a second doorway";
            let place = format!("the place {place}");
            return Err(MazeError::conflict(of(shape), place, reason));
        }
        let (cols, rows) = kind.least_size();
        let turning = kind.drawing.as_ref().is_some_and(|drawing| drawing.turning);
        let fits = |(east, south): (i32, i32)| {
            cols <= east && rows <= south || turning && rows <= east && cols <= south
        };
        let (east, south) = largest_room(size);
        if !fits((east, south)) {
            let allowed = format!("at most {east}x{south} in a dungeon of {size}");
            let found = format!("{cols}x{rows} cells");
            return Err(MazeError::setting(of(shape), found, allowed));
        }
        if let Some(pin) = asked.pin {
            if asked.count != 1 {
                let reason = "a pin holds one room; add the kind once for each pin";
                let count = format!("a count of {}", asked.count);
                return Err(MazeError::conflict(of("pin"), count, reason));
            }
            if !size.contains(pin)
                || !fits((size.cols as i32 - pin.col, size.rows as i32 - pin.row))
            {
                let allowed = format!("placed so that {cols}x{rows} cells fit inside {size}");
                return Err(MazeError::setting(of("pin"), pin, allowed));
            }
        }
        Ok(kind)
    }

    fn least_size(&self) -> (i32, i32) {
        let drawn = self.drawing.as_ref().map(|it| (it.cols, it.rows));
        drawn.unwrap_or((self.sizes.0, self.sizes.0))
    }

    /// The ranks in its range of depth among so many rooms, without the start's and the goal's.
    pub(crate) fn ranks(&self, rooms: usize) -> Range<usize> {
        let first_where = |beyond: &dyn Fn(f32) -> bool| {
            let (mut low, mut high) = (1, rooms - 1);
            while low < high {
                let middle = low.midpoint(high);
                if beyond(depth_of(middle, rooms)) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            low
        };
        let (from, to) = self.asked.depth;
        first_where(&|depth| depth >= from)..first_where(&|depth| depth > to)
    }

    /// Whether its rooms are placed first, and must turn out to lie at a certain depth.
    pub(crate) fn needs_depth(&self) -> bool {
        self.asked.is_shaped() && self.asked.depth != any_depth()
    }
}

/// A room as wide as the dungeon would cut the corridors in two.
pub(crate) fn largest_room(size: MazeSize) -> (i32, i32) {
    (size.cols as i32 - 1, size.rows as i32 - 1)
}

fn check_sizes(
    name: &str,
    (from, to): (u32, u32),
    size: MazeSize,
) -> Result<(i32, i32), MazeError> {
    let largest = size.cols.min(size.rows) - 1;
    if (2..=to.min(largest)).contains(&from) {
        return Ok((from as i32, to.min(size.cols.max(size.rows) - 1) as i32));
    }
    let allowed = format!("an ascending range that begins at 2 to {largest} for the size {size}");
    Err(MazeError::setting(name, format!("{from} to {to}"), allowed))
}

/// The start, the goal, and then the other kinds that have any rooms.
fn read_kinds(config: &DungeonConfig, sizes: (i32, i32)) -> Result<Vec<ResolvedKind>, MazeError> {
    let mut kinds = Vec::new();
    for (name, depth) in [("start", 0.0), ("goal", 1.0)] {
        let of = |setting: &str| format!("the {setting} of {name:?}");
        let mut given = config.room_kinds.iter().filter(|kind| kind.name == name);
        let count: u64 = given.clone().map(|kind| u64::from(kind.count)).sum();
        if given.clone().next().is_some() && count != 1 {
            return Err(MazeError::setting(of("count"), count, 1));
        }
        let given = given.find(|kind| kind.count == 1);
        let mut kind = ResolvedKind::new(given.unwrap_or(&RoomKind::new(name)), config, sizes)?;
        let (from, to) = std::mem::replace(&mut kind.asked.depth, any_depth());
        if !(from..=to).contains(&depth) {
            let found = format!("{from} to {to}");
            let allowed = format!("left out: it is always {depth}");
            return Err(MazeError::setting(of("depth"), found, allowed));
        }
        kinds.push(kind);
    }
    for kind in config.room_kinds.iter().filter(|kind| !kind.is_end()) {
        let kind = ResolvedKind::new(kind, config, sizes)?;
        kinds.extend((kind.asked.count > 0).then_some(kind));
    }
    Ok(kinds)
}
