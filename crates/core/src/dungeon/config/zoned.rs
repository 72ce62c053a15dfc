//! The settings of a dungeon with zones, checked. Each zone is a keep or caves of its own.

use bevy_math::IVec2;

use super::{
    DungeonConfig, DungeonStyle,
    gate::Gate,
    resolved::{GOAL, ResolvedConfig, ResolvedKind, START},
    room_kind::{RoomKind, RoomPlace},
    territory::{Need, Treemap},
    zone::ZoneConfig,
    zone_tree::ZoneTree,
};
use crate::{
    dungeon::{Furnishing, RoomModel, Zone, depth::any_depth},
    generate::random::{Stream, derive},
    grid::{Cancel, MazeError, MazeSize},
    layout::MazeLayout,
};

/// The most rooms in all zones together.
const MAX_ROOMS: u64 = 1 << 22;

/// A zone has this many rooms on each of its floors, at least.
const ROOMS_PER_FLOOR: u32 = 3;

pub(crate) struct Zoned {
    pub(crate) tree: ZoneTree,
    pub(crate) treemap: Treemap,
    pub(crate) zones: Vec<ResolvedZone>,
}

pub(crate) struct ResolvedZone {
    /// Its size is that of its territory.
    pub(crate) config: ResolvedConfig,
    /// With no corridors yet.
    pub(crate) zone: Zone,
}

/// What a zone's first and deepest room are called, unless a kind takes them.
#[derive(Clone, Copy)]
pub(super) struct EndNames([&'static str; 2]);

impl Zoned {
    pub(super) fn new(
        config: &DungeonConfig,
        layout: &MazeLayout,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Self, MazeError> {
        let tree = ZoneTree::new(&config.zones)?;
        config.check_beside_zones()?;
        let counts: Vec<_> = Gate::ALL
            .map(|gate| config.share_out(gate))
            .into_iter()
            .collect::<Result<_, _>>()?;
        let mut parts = Vec::new();
        for (index, zone) in config.zones.iter().enumerate() {
            let part = config.part(index, |gate| counts[gate as usize][index]);
            let needs = part.needs(layout).map_err(zone.named_in())?;
            parts.push((part, needs));
        }
        let (treemap, is_tight) =
            config.fit(&tree, |zone, is_tight| parts[zone].1[usize::from(is_tight)])?;
        let territories = treemap.divide(&tree, IVec2::ZERO, &mut Stream::new(0, ""));
        let (mut zones, mut earlier_models) = (Vec::new(), 0);
        for (index, ((mut part, _), zone)) in parts.into_iter().zip(&config.zones).enumerate() {
            (part.cols, part.rows) = territories[index].own.size().as_uvec2().into();
            part.room_sizes = Some(part.sizes(is_tight));
            let has_purpose =
                !tree.holds[index].is_empty() || tree.children(index).next().is_some();
            let names = EndNames([
                if index == 0 { "start" } else { "room" },
                match index + 1 == config.zones.len() {
                    true => "goal",
                    false if has_purpose => "room",
                    false => "treasure",
                },
            ]);
            let seed = derive(seed, "zone", index as u64);
            let resolved = ResolvedConfig::plain(&part, *layout, seed, cancel, Some(names));
            let mut resolved = resolved.map_err(zone.named_in())?;
            // A level knows a model by its place among all of them.
            let models = resolved
                .kinds
                .iter_mut()
                .filter_map(|it| it.asked.model.as_mut());
            models.for_each(|it| *it += earlier_models);
            earlier_models += part.models.len();
            zones.push(ResolvedZone {
                zone: config.stored(zone).map_err(zone.named_in())?,
                config: resolved,
            });
        }
        Ok(Self {
            tree,
            treemap,
            zones,
        })
    }
}

impl DungeonConfig {
    /// What its rooms are furnished with and whether it has terrain, if that is so in any zone.
    pub(crate) fn interiors(&self) -> (Option<&Furnishing>, bool) {
        let any = |asks: fn(&ZoneConfig) -> Option<bool>| {
            self.zones.iter().any(|it| asks(it) == Some(true))
        };
        let built_in = any(ZoneConfig::furnishes).then(Furnishing::built_in);
        (
            self.furnishing().or(built_in),
            self.terrain || any(ZoneConfig::has_terrain),
        )
    }

    /// The models of all zones, in the order of the zones.
    pub(super) fn models_by_zone(&self) -> impl Iterator<Item = &RoomModel> {
        (0..self.zones.len()).flat_map(move |index| {
            let shared = self
                .models
                .iter()
                .filter(move |it| self.is_end_of(index, it.kind()));
            shared.chain(&self.zones[index].models)
        })
    }

    /// Whether a kind of the dungeon's own belongs to a zone.
    fn is_end_of(&self, zone: usize, kind: &str) -> bool {
        kind == "start" && zone == 0 || kind == "goal" && zone + 1 == self.zones.len()
    }

    fn check_beside_zones(&self) -> Result<(), MazeError> {
        let rooms: u64 = self.zones.iter().map(|it| u64::from(it.rooms)).sum();
        if rooms > MAX_ROOMS {
            let (zone, allowed) = (
                self.largest_zone(),
                format!("fewer: all zones together have at most {MAX_ROOMS}"),
            );
            return Err(zone.named_in()(
                MazeError::setting("rooms", zone.rooms, allowed).past_limit(),
            ));
        }
        let names = (self.room_kinds.iter().map(|it| it.name.as_str()))
            .chain(self.models.iter().map(|it| it.kind()));
        let mut kinds =
            (self.room_kinds.iter()).chain(self.zones.iter().flat_map(|it| &it.room_kinds));
        let (setting, reason) =
            if let Some(kind) = { names }.find(|&it| !RoomKind::new(it).is_end()) {
                (
                    format!("the dungeon's room kind {kind:?}"),
                    "list it in one of the zones".into(),
                )
            } else if let Some(kind) = kinds.find(|it| it.pin.is_some()) {
                (
                    format!("the pin of {:?}", kind.name),
                    "the seed decides where a zone lies".into(),
                )
            } else if self.mask.is_some() {
                ("a mask".into(), "zones are laid out in a rectangle".into())
            } else if self.caves != 0.0 {
                ("`caves`".into(), "give a zone `style: caves`".into())
            } else if let Some(count) = self.rooms.filter(|&it| u64::from(it) != rooms) {
                (
                    format!("a count of {count} rooms"),
                    format!("theirs add up to {rooms}"),
                )
            } else if let Some(zone) = self
                .zones
                .iter()
                .find(|it| it.style == Some(DungeonStyle::Corridors))
            {
                return Err(zone.named_in()(MazeError::setting(
                    "style",
                    "corridors",
                    "keep or caves",
                )));
            } else {
                return Ok(());
            };
        Err(MazeError::conflict(setting, "zones", reason))
    }

    fn largest_zone(&self) -> &ZoneConfig {
        let all = self.zones.iter();
        all.fold(&self.zones[0], |most, it| {
            if it.rooms > most.rooms { it } else { most }
        })
    }

    /// Each zone's count of a gate. The dungeon's own count is the total, and larger zones get more of it.
    fn share_out(&self, gate: Gate) -> Result<Vec<Option<u32>>, MazeError> {
        let mut counts = Vec::from_iter(self.zones.iter().map(|it| it.count(gate)));
        let Some(total) = self.count(gate) else {
            return Ok(counts);
        };
        let open = Vec::from_iter((0..counts.len()).filter(|&it| counts[it].is_none()));
        let given: u64 = counts.iter().flatten().map(|&it| u64::from(it)).sum();
        let space = |&zone: &usize| u64::from(self.zones[zone].rooms - 1);
        let most = given + open.iter().map(space).sum::<u64>();
        if !(given..=most).contains(&total.into()) {
            let allowed = format!("from {given} to {most}, since it is the total inside all zones");
            return Err(MazeError::setting(gate.setting(), total, allowed));
        }
        open.iter().for_each(|&it| counts[it] = Some(0));
        for _ in given..total.into() {
            let rooms_each =
                |zone: &&usize| (space(zone) << 16) / u64::from(counts[**zone].unwrap_or(0) + 1);
            let zone = open.iter().max_by_key(rooms_each);
            zone.inspect(|&&it| counts[it] = counts[it].map(|it| it + 1));
        }
        Ok(counts)
    }

    /// The settings of one zone as those of a dungeon, but for its size.
    fn part(&self, index: usize, count: impl Fn(Gate) -> Option<u32>) -> Self {
        let zone = &self.zones[index];
        let kinds = self
            .room_kinds
            .iter()
            .filter(|it| self.is_end_of(index, &it.name));
        let models = self
            .models
            .iter()
            .filter(|it| self.is_end_of(index, it.kind()));
        let part = Self {
            floors: (zone.rooms / ROOMS_PER_FLOOR).clamp(1, self.floors),
            rooms: Some(zone.rooms),
            room_sizes: zone.room_sizes.or(self.room_sizes),
            room_kinds: kinds.chain(&zone.room_kinds).cloned().collect(),
            models: models.chain(&zone.models).cloned().collect(),
            style: match zone.style.unwrap_or(self.style) {
                DungeonStyle::Corridors => DungeonStyle::Keep,
                style => style,
            },
            winding: self.winding,
            loops: self.loops,
            dead_ends: self.dead_ends,
            stair_length: self.stair_length,
            ..Self::default()
        };
        let asks_for_lock =
            (zone.room_kinds.iter()).any(|it| it.place == Some(RoomPlace::BehindOptionalLock));
        Gate::ALL.into_iter().fold(part, |part, gate| {
            let is_left_out = gate.is_needed() || gate == Gate::OptionalLock && !asks_for_lock;
            match count(gate).or(is_left_out.then_some(0)) {
                Some(count) => part.with_count(gate, count),
                None => part,
            }
        })
    }

    /// The sizes of a zone's plain rooms.
    fn sizes(&self, is_tight: bool) -> (u32, u32) {
        self.room_sizes.unwrap_or(match (self.style, is_tight) {
            (DungeonStyle::Caves, false) => (4, 7),
            (DungeonStyle::Caves, true) => (3, 6),
            _ => (2, 7),
        })
    }

    /// The space that a zone takes with rooms of the usual sizes, and with the least.
    fn needs(&self, layout: &MazeLayout) -> Result<[Need; 2], MazeError> {
        let rooms = u64::from(self.rooms.unwrap_or(0));
        let gates: u64 = [self.locks, self.levers]
            .into_iter()
            .flatten()
            .map(u64::from)
            .sum();
        if gates >= rooms {
            return Err(MazeError::setting(
                "the number of locks and levers",
                gates,
                "less than `rooms`",
            ));
        }
        // For each shaped kind or pool: the most rooms, and the longest side.
        let mut shaped = Vec::new();
        for kind in self.room_kinds.iter().filter(|it| it.is_shaped()) {
            let drawing = kind
                .template
                .as_ref()
                .map(|it| it.read(&kind.name, true))
                .transpose()?;
            let side = drawing
                .map(|it| it.cols.max(it.rows) as u32)
                .or(kind.sizes.map(|it| it.0));
            shaped.push((kind.count, side.unwrap_or(0)));
        }
        for model in &self.models {
            let kinds = self.room_kinds.iter().filter(|it| it.name == model.kind());
            let count = kinds
                .map(|it| it.count)
                .reduce(u32::saturating_add)
                .unwrap_or(model.most_rooms());
            shaped.push((count, model.plan(layout)?.size.max_element() as u32));
        }
        let capped = |side: u32| u64::from(side.min(1 << 14));
        Ok([false, true].map(|is_tight| {
            let (least, most) = self.sizes(is_tight);
            let [least, most] = [least, most.max(least)].map(capped);
            let each = match is_tight {
                true => (least + 1).pow(2) * 3 / 2,
                false => ((least + most).pow(2) * 2 / 5).max((least + 1).pow(2) * 2),
            };
            let own = shaped
                .iter()
                .map(|&(count, side)| u64::from(count).min(rooms) * (capped(side) + 1).pow(2) * 2);
            let sides = shaped.iter().map(|it| capped(it.1) + 2);
            // A stairwell takes its flight and a cell at each end, and needs space to turn.
            let flight = u64::from(self.floors > 1) * (capped(self.stair_length) + 7);
            let plain = if is_tight {
                least + 2
            } else {
                most.min(least + 5).max(least + 2)
            };
            Need {
                area: own.fold(rooms * each, u64::saturating_add).min(1 << 44)
                    / u64::from(self.floors)
                    + 4 * flight,
                side: sides.fold(plain.max(flight).max(5), u64::max) as i32,
            }
        }))
    }

    /// The smallest part of the floor that has space for rooms of the usual sizes, or else the
    /// largest that has space for small ones. The flag is set in the second case.
    fn fit(
        &self,
        tree: &ZoneTree,
        need: impl Fn(usize, bool) -> Need,
    ) -> Result<(Treemap, bool), MazeError> {
        let [mut usual, mut tight] = [false, true]
            .map(|is_tight| Treemap::new(tree, (0..self.zones.len()).map(|it| need(it, is_tight))));
        let full = IVec2::new(self.cols as i32, self.rows as i32);
        // As square as the floor allows.
        let sizes = |map: &Treemap| {
            let area = |side: i32| i64::from(side).pow(2);
            let shape = move |side: i32| {
                let along = |own: i32, other: i32| {
                    (area(side) / i64::from(other))
                        .max(side.into())
                        .min(own.into()) as i32
                };
                IVec2::new(along(full.x, full.y), along(full.y, full.x))
            };
            map.sides()
                .map(shape)
                .take_while(move |&it| it != full)
                .chain([full])
        };
        if sizes(&usual).any(|it| usual.try_size(tree, it)) {
            return Ok((usual, false));
        } else if Vec::from_iter(sizes(&tight))
            .into_iter()
            .rev()
            .any(|it| tight.try_size(tree, it))
        {
            return Ok((tight, true));
        }
        let larger = usual
            .sides()
            .map(|it| full.max(IVec2::splat(it)))
            .find(|&it| usual.try_size(tree, it));
        let (larger, zone) = (larger.unwrap_or(IVec2::MAX).as_uvec2(), self.largest_zone());
        let rooms: u32 = self.zones.iter().map(|it| it.rooms).sum();
        let has_sizes =
            self.room_sizes.is_some() || self.zones.iter().any(|it| it.room_sizes.is_some());
        let smaller = if has_sizes {
            ", or `room_sizes` smaller"
        } else {
            ""
        };
        let allowed = format!(
            "fewer{smaller}, or the size larger: the zones' {rooms} rooms do not fit in {}, and {} would do",
            self.size(),
            MazeSize::new(larger.x, larger.y, self.floors),
        );
        Err(zone.named_in()(MazeError::setting(
            "rooms", zone.rooms, allowed,
        )))
    }

    /// What a level keeps of a zone's settings.
    fn stored(&self, zone: &ZoneConfig) -> Result<Zone, MazeError> {
        let (furnishing, has_terrain) = self.interiors();
        if !(zone.purposes.is_empty() && zone.patterns.is_empty()) {
            let catalog = furnishing.unwrap_or(Furnishing::built_in()).catalog()?;
            catalog.check_choice(&zone.purposes, &zone.patterns)?;
        }
        // One zone's furniture or terrain does not spread to the others.
        let unless_spread = |is_spread: bool| is_spread.then_some(false);
        Ok(Zone {
            name: zone.name.clone(),
            theme: zone.theme.clone(),
            furnish: zone
                .furnishes()
                .or(unless_spread(furnishing != self.furnishing())),
            terrain: zone
                .has_terrain()
                .or(unless_spread(has_terrain != self.terrain)),
            purposes: zone.purposes.clone(),
            patterns: zone.patterns.clone(),
            corridors: Vec::new(),
        })
    }
}

impl EndNames {
    /// Names a zone's first and deepest room. Kinds take those rooms if the others are too few.
    pub(super) fn apply(self, kinds: &mut Vec<ResolvedKind>, rooms: u32) -> Result<(), MazeError> {
        let others = |kinds: &[ResolvedKind]| {
            kinds[GOAL + 1..]
                .iter()
                .map(|it| u64::from(it.asked.count))
                .sum::<u64>()
        };
        let (asked, space) = (others(kinds), u64::from(rooms.saturating_sub(2)));
        for end in [GOAL, START] {
            kinds[end].asked.name = self.0[end].into();
            let is_free = !kinds[end].asked.is_shaped() && (rooms > 1 || end == GOAL);
            let movable = (GOAL + 1..kinds.len()).rfind(|&it| kinds[it].asked.place.is_none());
            if let Some(kind) = movable.filter(|_| is_free && others(kinds) > space) {
                kinds[end] = kinds[kind].clone();
                (kinds[end].asked.count, kinds[end].asked.depth) = (1, any_depth());
                kinds[kind].asked.count -= 1;
                kinds.retain(|it| it.asked.count > 0);
            }
        }
        if others(kinds) > space {
            let least = u64::from(rooms) + others(kinds) - space;
            let allowed =
                format!("at least {least}, for the {asked} rooms of its kinds and models");
            return Err(MazeError::setting("rooms", rooms, allowed));
        }
        // A single room is laid out as the first.
        let is_special = |it: &ResolvedKind| {
            (
                it.asked.is_shaped(),
                !["room", "treasure"].contains(&it.asked.name.as_str()),
                it.asked.name != "start",
            )
        };
        if rooms == 1 && is_special(&kinds[GOAL]) > is_special(&kinds[START]) {
            kinds.swap(START, GOAL);
        }
        Ok(())
    }
}
