//! The settings that only the keep and the caves have, checked.

use super::{DungeonConfig, DungeonStyle, gate::Gate, room_kind::RoomPlace};
use crate::{
    generate::random::Share,
    grid::{Bits, Cancel, MazeError},
};

/// The share of the floor that plots take by default, in percent.
const DEFAULT_FILL: u64 = 74;

pub(crate) struct KeepConfig {
    pub(crate) caves: Share,
    pub(crate) masked: Bits,
    /// The cells of each floor that the mask leaves.
    pub(crate) floor_areas: Vec<u64>,
    pub(crate) has_mask: bool,
    pub(crate) has_exact_rooms: bool,
    /// Of built rooms, and of caves.
    sizes: [(i32, i32); 2],
    /// By [`Gate`].
    asked: [Option<usize>; 6],
    /// How many rooms the kinds want in each [`RoomPlace`].
    demands: [usize; 5],
    /// How many have a kind, and may not be hidden.
    named: usize,
}

impl KeepConfig {
    /// The corridors style accepts only the defaults.
    pub(super) fn new(
        config: &DungeonConfig,
        room_sizes: (i32, i32),
        cancel: &Cancel,
    ) -> Result<Self, MazeError> {
        MazeError::check_share("caves", config.caves)?;
        if config.style == DungeonStyle::Corridors {
            refuse_for_corridors(config)?;
        }
        let size = config.size();
        let mut masked = Bits::default();
        let mut floor_areas = vec![u64::from(size.cols * size.rows); size.floors as usize];
        if let Some(mask) = &config.mask {
            mask.check_fits(size)?;
            masked = mask.solid_cells(size, cancel)?;
            (masked.ones()).for_each(|index| floor_areas[size.cell(index).floor as usize] -= 1);
        }
        let cave_sizes = match config.room_sizes {
            Some(_) => room_sizes,
            None if room_sizes.1 <= 5 => (3, room_sizes.1),
            None => (4, 7),
        };
        let is_all_caves = config.style == DungeonStyle::Caves;
        let mut keep = Self {
            caves: Share::new(if is_all_caves { 1.0 } else { config.caves }),
            masked,
            floor_areas,
            has_mask: config.mask.is_some(),
            has_exact_rooms: config.rooms.is_some(),
            sizes: [room_sizes, cave_sizes],
            asked: Gate::ALL.map(|gate| config.count(gate).map(|count| count as usize)),
            demands: [0; 5],
            named: 2,
        };
        for kind in &config.room_kinds {
            if let Some(place) = kind.place {
                if kind.is_end() {
                    let name = format!("the place of {:?}", kind.name);
                    let allowed = "left out: this room is always first or last on the main route";
                    return Err(MazeError::setting(name, place, allowed));
                }
                keep.demands[place as usize] =
                    keep.demand(place).saturating_add(kind.count as usize);
            }
            if !kind.is_end() && !kind.place.is_some_and(RoomPlace::is_optional) {
                keep.named = keep.named.saturating_add(kind.count as usize);
            }
        }
        let before_goal = keep.demand(RoomPlace::BeforeGoal);
        if before_goal > 1 {
            let name = "the count of rooms before_goal";
            return Err(MazeError::setting(name, before_goal, "at most 1"));
        }
        for gate in Gate::ALL {
            if let (Some(asked), Some(place)) = (keep.asked(gate), gate.hides())
                && let needed = keep.demand(place)
                && asked < needed
            {
                let allowed = format!("at least {needed}, for the room kinds {place}");
                return Err(MazeError::setting(gate.setting(), asked, allowed));
            }
        }
        Ok(keep)
    }

    pub(crate) fn sizes(&self, is_cave: bool) -> (i32, i32) {
        self.sizes[usize::from(is_cave)]
    }

    pub(crate) fn asked(&self, gate: Gate) -> Option<usize> {
        self.asked[gate as usize]
    }

    pub(crate) fn demand(&self, place: RoomPlace) -> usize {
        self.demands[place as usize]
    }

    /// How many of a gate to try for in a level of so many rooms.
    pub(crate) fn wanted(&self, gate: Gate, rooms: usize) -> usize {
        let usual = match gate.hides() {
            Some(place) => (gate.usual(rooms).min(rooms.saturating_sub(self.named) / 4))
                .max(self.demand(place)),
            None => gate.usual(rooms),
        };
        // No level has more, and the error then says how many it does have.
        self.asked(gate).unwrap_or(usual).min(3 * rooms)
    }

    /// How many rooms suit so many cells, if that share of them are caves.
    pub(crate) fn rooms_in(&self, cells: u64, caves: Share) -> u64 {
        let caves = caves.of(1024) as u64;
        let rooms = |cells: u64, (least, most): (i32, i32)| {
            cells * DEFAULT_FILL * 4 / 100 / ((least + most) as u64).pow(2)
        };
        (rooms(cells * (1024 - caves), self.sizes[0]) + rooms(cells * caves, self.sizes[1])) / 1024
    }

    pub(super) fn area(&self) -> u64 {
        self.floor_areas.iter().sum()
    }

    /// How many quarters to take off the range of sizes, for so many rooms to fit.
    pub(crate) fn shrink_level(&self, rooms: usize) -> usize {
        let usual = self.rooms_in(self.area(), self.caves).max(1);
        let is_exceeded = |tenths: &u64| rooms as u64 * 10 > usual * tenths;
        [11, 15, 21, 30].into_iter().filter(is_exceeded).count()
    }
}

fn refuse_for_corridors(config: &DungeonConfig) -> Result<(), MazeError> {
    let gate =
        (Gate::ALL.into_iter()).find(|&gate| gate != Gate::Lock && config.count(gate) > Some(0));
    let kind = (config.room_kinds.iter()).find(|kind| kind.place.is_some() || kind.no_key);
    let setting = match (gate, kind) {
        (Some(gate), _) => gate.setting().into(),
        (_, Some(kind)) if kind.no_key => format!("no_key for {:?}", kind.name),
        (_, Some(kind)) => format!("the place of {:?}", kind.name),
        _ if config.mask.is_some() => "a mask".into(),
        _ if config.caves > 0.0 => "caves".into(),
        _ => return Ok(()),
    };
    let reason = "choose the style keep or caves";
    Err(MazeError::conflict(setting, "the style corridors", reason))
}
