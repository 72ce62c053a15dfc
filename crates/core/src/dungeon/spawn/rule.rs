//! One rule: how many points of a tag, and where they may go.

use std::{collections::BTreeSet, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{free_cells::FreeCell, stance::Stance};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    dungeon::{
        Room,
        depth::{any_depth, check_depth},
    },
    grid::MazeError,
};

/// How many [`SpawnPoint`](crate::dungeon::SpawnPoint)s of a tag to place, and where they may go.
///
/// Points are never placed on the entrance, an exit, a key, a lever, a template's spot, stairs or a
/// ladder, at a door or a window, or in an unreachable cell. A cell gets at most one point per tag.
///
/// ```
/// use bevy_maze_core::dungeon::{DungeonConfig, SpawnRule, SpawnRules};
///
/// let (maze, dungeon) = DungeonConfig::new(16, 16).generate()?;
/// let rules = SpawnRules::default()
///     .with(SpawnRule::up_to("torch", 2).in_each_room().on_walls())
///     .with(SpawnRule::up_to("barrel", 5).at_corners().clear_of("torch", 2));
/// assert!(rules.place(&maze, Some(&dungeon))?.iter().all(|point| point.pose.is_some()));
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::spawn")]
pub struct SpawnRule {
    pub(super) tag: String,
    pub(super) count: u32,
    place: Place,
    depth: (f32, f32),
    start_distance: u32,
    pub(super) spacing: u32,
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(super) up_to: bool,
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(super) pose: Stance,
    /// Tags, each with the minimum steps from it.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(super) clear_of: Vec<(String, u32)>,
}

crate::impl_versioned! {
    #[serde(deny_unknown_fields)]
    SpawnRule {
        tag: String,
        count: u32,
        #[serde(default)] place: Place,
        #[serde(default = "any_depth")] depth: (f32, f32),
        #[serde(default)] start_distance: u32,
        #[serde(default)] spacing: u32;
        since 2:
        #[serde(default)] up_to: bool = false,
        #[serde(default)] pose: Stance = Stance::Floor,
        #[serde(default)] clear_of: Vec<(String, u32)> = Vec::new()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::spawn")]
enum Place {
    #[default]
    Anywhere,
    DeadEnds,
    Corridors,
    Rooms,
    RoomsOf(String),
    EachRoomOf(String),
    EachRoom,
    Zone(String),
}

impl SpawnRule {
    /// Exactly `count` points, anywhere.
    pub fn new(tag: impl Into<String>, count: u32) -> Self {
        Self {
            tag: tag.into(),
            count,
            place: Place::Anywhere,
            depth: any_depth(),
            start_distance: 0,
            spacing: 0,
            up_to: false,
            pose: Stance::Floor,
            clear_of: Vec::new(),
        }
    }

    /// As many points as fit, up to `count`. Running out of free cells is not an error.
    pub fn up_to(tag: impl Into<String>, count: u32) -> Self {
        Self {
            up_to: true,
            ..Self::new(tag, count)
        }
    }

    /// Places the points in dead ends. Each `in_…` method replaces an earlier one.
    pub fn in_dead_ends(self) -> Self {
        self.within(Place::DeadEnds)
    }

    /// Places the points outside rooms.
    pub fn in_corridors(self) -> Self {
        self.within(Place::Corridors)
    }

    /// Places the points in rooms of any kind.
    pub fn in_rooms(self) -> Self {
        self.within(Place::Rooms)
    }

    /// Distributes the points among the rooms of one kind or [purpose](Room::purpose).
    pub fn in_rooms_of(self, kind: impl Into<String>) -> Self {
        self.within(Place::RoomsOf(kind.into()))
    }

    /// Places the full count in each room of one kind or purpose that is within the depth range.
    pub fn in_each_room_of(self, kind: impl Into<String>) -> Self {
        self.within(Place::EachRoomOf(kind.into()))
    }

    /// Places the full count in each room of any kind that is within the depth range.
    pub fn in_each_room(self) -> Self {
        self.within(Place::EachRoom)
    }

    /// Distributes the points among the rooms of one [zone](Room::zone).
    pub fn in_zone(self, zone: impl Into<String>) -> Self {
        self.within(Place::Zone(zone.into()))
    }

    /// Places the points against walls and pillars, facing outwards: for torches and paintings.
    ///
    /// This and the next three methods override each other, and combine with any `in_…` method.
    pub fn on_walls(self) -> Self {
        self.posed(Stance::Wall)
    }

    /// Places the points in corners where two walls meet, facing diagonally outwards.
    pub fn at_corners(self) -> Self {
        self.posed(Stance::Corner)
    }

    /// Places the points at the centres of rooms, facing the entry. Each room has one centre: the
    /// free position that is nearest to the middle of its floor.
    pub fn at_center(self) -> Self {
        self.posed(Stance::Center)
    }

    /// Places the points against a wall one step from a doorway, preferring the door's own wall.
    /// Windows and secret doors get no points.
    pub fn beside_doors(self) -> Self {
        self.posed(Stance::BesideDoor)
    }

    /// Limits the points to a range of depth, where 0 is the start of the level and 1 its far end.
    ///
    /// In a dungeon, depth is the [`Room::depth`] of the cell's room, or of the last room on the way
    /// there. In a plain maze, it is the distance from the entrance as a fraction of the maximum.
    pub fn with_depth(mut self, depth: RangeInclusive<f32>) -> Self {
        self.depth = depth.into_inner();
        self
    }

    /// Sets the minimum walking distance from the entrance, in steps.
    pub fn with_start_distance(mut self, steps: u32) -> Self {
        self.start_distance = steps;
        self
    }

    /// Sets the minimum walking distance between the points, in steps. It also applies to points of
    /// the same tag from earlier rules.
    pub fn with_spacing(mut self, steps: u32) -> Self {
        self.spacing = steps;
        self
    }

    /// Sets the minimum walking distance from the points of another tag, in steps. At 1 they never
    /// share a cell. Call it once per tag. The tag must belong to earlier rules or a template's spot.
    pub fn clear_of(mut self, tag: impl Into<String>, steps: u32) -> Self {
        self.clear_of.push((tag.into(), steps));
        self
    }

    fn posed(self, pose: Stance) -> Self {
        Self { pose, ..self }
    }

    fn within(self, place: Place) -> Self {
        Self { place, ..self }
    }

    pub(super) fn check(&self, rooms: &[Room]) -> Result<(), MazeError> {
        check_depth(&format!("the depth of {:?}", self.tag), self.depth)?;
        if let Place::RoomsOf(kind) | Place::EachRoomOf(kind) = &self.place
            && rooms.iter().all(|room| !room.is_called(kind))
        {
            let kinds = BTreeSet::from_iter(
                rooms
                    .iter()
                    .flat_map(|room| room.purpose.iter().chain([&room.kind])),
            );
            let allowed = match Vec::from_iter(kinds).as_slice() {
                [] => "left out: this maze has no rooms".into(),
                kinds => format!("one of {kinds:?}"),
            };
            let name = format!("the room kind for {:?}", self.tag);
            return Err(MazeError::setting(name, format!("{kind:?}"), allowed));
        }
        if let Place::Zone(zone) = &self.place
            && let zones = BTreeSet::from_iter(rooms.iter().flat_map(|it| &it.zone))
            && !zones.contains(zone)
        {
            let (name, found) = (format!("the zone for {:?}", self.tag), format!("{zone:?}"));
            return Err(MazeError::setting(name, found, format!("one of {zones:?}")));
        }
        Ok(())
    }

    /// The free cells that it may use, in groups that each get the whole count.
    pub(super) fn groups(&self, free_cells: &[FreeCell], rooms: &[Room]) -> Vec<Vec<FreeCell>> {
        let depth = self.depth.0..=self.depth.1;
        let suitable = free_cells.iter().filter(|free| {
            let room = free.room.map(|room| &rooms[room as usize]);
            free.steps >= self.start_distance
                && depth.contains(&free.depth)
                && match &self.place {
                    Place::Anywhere => true,
                    Place::DeadEnds => free.dead_end,
                    Place::Corridors => room.is_none(),
                    Place::Rooms | Place::EachRoom => room.is_some(),
                    Place::Zone(zone) => room.is_some_and(|it| it.zone.as_ref() == Some(zone)),
                    Place::RoomsOf(kind) | Place::EachRoomOf(kind) => {
                        room.is_some_and(|room| room.is_called(kind))
                    }
                }
        });
        let kind = match &self.place {
            Place::EachRoom => None,
            Place::EachRoomOf(kind) => Some(kind),
            _ => return vec![suitable.copied().collect()],
        };
        let mut by_room = vec![Vec::new(); rooms.len()];
        for &free in suitable {
            by_room[free.room.unwrap_or(0) as usize].push(free);
        }
        let wanted = |room: &Room| {
            kind.is_none_or(|kind| room.is_called(kind)) && depth.contains(&room.depth)
        };
        let groups = (by_room.into_iter().zip(rooms)).filter(|(_, room)| wanted(room));
        groups.map(|(group, _)| group).collect()
    }
}
