//! A furnishing, checked and ready to place: the built-in set with a game's own entries.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy_math::IVec2;

use super::{
    entries::{BUILT_IN, Entries, Item, Place, PurposeEntry, Setting, Situation},
    group::{Group, Member, Names},
    kind::{Kinds, key},
    pattern::Pattern,
};
use crate::{dungeon::pose::Pose, generate::random::Share, grid::MazeError};

/// The most props, groups and purposes in a file, and the most items in a purpose.
const MAX_ENTRIES: usize = 1000;

/// The most props in the groups of all items together.
const MAX_MEMBERS: usize = 1 << 16;

/// The most copies that an item asks for.
const MAX_COUNT: u32 = 1000;

pub(crate) struct Catalog {
    pub(crate) kinds: Kinds,
    pub(crate) purposes: Vec<Purpose>,
    pub(crate) patterns: Vec<(String, Pattern)>,
    /// The highest point of anything that it places, in millimetres.
    pub(crate) tallest: i32,
}

pub(crate) struct Purpose {
    pub(crate) name: String,
    setting: Setting,
    pub(crate) suits: Vec<Situation>,
    pub(crate) weight: u32,
    pub(crate) area: RangeInclusive<u32>,
    /// What a key lies on.
    pub(crate) stand: Group,
    pub(crate) rules: Vec<Rule>,
    /// Whether a game has defined it.
    pub(crate) is_own: bool,
}

/// An item, with its group turned and raised as it says. Lengths are in millimetres.
pub(crate) struct Rule {
    pub(crate) item: Item,
    pub(crate) group: Group,
    pub(crate) chance: Share,
    /// Between neighbours in a row, and between rows.
    pub(crate) gaps: IVec2,
    /// Whether a game has defined it or one of its props.
    pub(crate) is_own: bool,
}

impl Catalog {
    pub(super) fn new(own: &Entries) -> Result<Self, MazeError> {
        check_names("props", &own.props)?;
        check_names("groups", &own.groups)?;
        check_names("purposes", &own.purposes)?;
        check_names("patterns", &own.patterns)?;
        let mut kinds = Kinds::default();
        kinds.add(&BUILT_IN.props, false)?;
        kinds.add(&own.props, true)?;
        let groups = BUILT_IN.groups.iter().chain(&own.groups);
        let names = Names {
            kinds: &kinds,
            groups: groups.map(|(name, group)| (key(name), group)).collect(),
        };
        for (name, group) in &own.groups {
            let within = |error: MazeError| error.in_entry(format_args!("the group {name:?}"));
            names.group(group, 0).map_err(within)?;
        }
        let (mut purposes, mut members) = (BTreeMap::new(), 0);
        let built_in = BUILT_IN.purposes.iter().filter(|_| own.built_in_purposes);
        let all = (built_in.map(|it| (it, false))).chain(own.purposes.iter().map(|it| (it, true)));
        for ((name, entry), is_own) in all {
            let within = |error: MazeError| error.in_entry(format_args!("the purpose {name:?}"));
            let purpose = Purpose::new(name, entry, &names, is_own).map_err(within)?;
            members += purpose.rules.iter().map(|it| it.group.asked).sum::<usize>();
            if members > MAX_MEMBERS {
                let (name, allowed) = (
                    "the number of props in all items' groups",
                    format!("at most {MAX_MEMBERS}"),
                );
                return Err(MazeError::setting(name, members, allowed).past_limit());
            }
            purposes.insert(key(name), purpose);
        }
        let mut patterns = BTreeMap::new();
        let built_in = BUILT_IN.patterns.iter().filter(|_| own.built_in_patterns);
        for (name, pattern) in built_in.chain(&own.patterns) {
            let within = |error: MazeError| error.in_entry(format_args!("the pattern {name:?}"));
            let pattern = pattern.checked().map_err(within)?;
            let is_unknown =
                |it: &&String| !purposes.contains_key(*it) && !BUILT_IN.purposes.contains_key(*it);
            if let Some(unknown) = pattern.purposes().find(is_unknown) {
                let allowed = "the name of a built-in purpose, or of one in the file";
                return Err(within(MazeError::setting(
                    "a purpose",
                    format!("{unknown:?}"),
                    allowed,
                )));
            }
            patterns.insert(key(name), (name.clone(), pattern));
        }
        let rules = purposes.values().flat_map(|purpose| &purpose.rules);
        let groups = (rules.map(|it| &it.group)).chain(purposes.values().map(|it| &it.stand));
        Ok(Self {
            tallest: groups.map(|it| it.heights[1]).max().unwrap_or(0),
            purposes: purposes.into_values().collect(),
            patterns: patterns.into_values().collect(),
            kinds,
        })
    }

    /// Checks the names of a zone's purposes and patterns.
    pub(crate) fn check_choice(
        &self,
        purposes: &[String],
        patterns: &[String],
    ) -> Result<(), MazeError> {
        let of_rooms = self.purposes.iter().filter(|it| !it.is_corridor());
        for (what, asked, known) in [
            (
                "a purpose",
                purposes,
                Vec::from_iter(of_rooms.map(|it| &it.name)),
            ),
            (
                "a pattern",
                patterns,
                Vec::from_iter(self.patterns.iter().map(|it| &it.0)),
            ),
        ] {
            check_length("names", asked.len())?;
            if let Some(name) = asked
                .iter()
                .find(|it| !known.iter().any(|own| key(own) == key(it)))
            {
                return Err(MazeError::setting(
                    what,
                    format!("{name:?}"),
                    format!("one of {known:?}"),
                ));
            }
        }
        Ok(())
    }

    /// The index of the purpose that has this name.
    pub(crate) fn purpose(&self, name: &str) -> Option<usize> {
        let name = key(name);
        (self
            .purposes
            .binary_search_by(|it| key(&it.name).cmp(&name)))
        .ok()
    }
}

fn check_names<T>(list: &str, entries: &BTreeMap<String, T>) -> Result<(), MazeError> {
    check_length(list, entries.len())?;
    let mut known = BTreeMap::new();
    for name in entries.keys() {
        if let Some(other) = known.insert(key(name), name) {
            let reason = format!("in `{list}` they are the same name");
            return Err(MazeError::conflict(
                format!("{other:?}"),
                format!("{name:?}"),
                reason,
            ));
        }
    }
    Ok(())
}

fn check_length(list: &str, length: usize) -> Result<(), MazeError> {
    let refuse = || {
        let allowed = format!("at most {MAX_ENTRIES}");
        MazeError::setting(format!("the number of {list}"), length, allowed).past_limit()
    };
    (length <= MAX_ENTRIES).then_some(()).ok_or_else(refuse)
}

impl Purpose {
    fn new(
        name: &str,
        entry: &PurposeEntry,
        names: &Names,
        is_own: bool,
    ) -> Result<Self, MazeError> {
        check_length("items", entry.items.len())?;
        if entry.area.0 > entry.area.1 {
            let found = format!("{:?}", entry.area);
            return Err(MazeError::setting(
                "area",
                found,
                "the least and then the greatest",
            ));
        }
        let rule = |item| Rule::new(item, names, is_own);
        let rules: Vec<Rule> = entry.items.iter().map(rule).collect::<Result<_, _>>()?;
        let is_corridor = entry.suits.contains(&Situation::Corridor);
        if let Some(rule) = rules.iter().find(|it| is_corridor && it.group.is_solid) {
            let name = format!("the prop {:?}", rule.item.prop);
            return Err(MazeError::setting(
                name,
                "solid",
                "`solid: false` in a corridor",
            ));
        }
        let stand = Item {
            prop: entry.key_on.clone(),
            ..Item::default()
        };
        Ok(Self {
            name: name.into(),
            setting: entry.setting,
            suits: entry.suits.clone(),
            weight: entry.weight,
            area: entry.area.0..=entry.area.1,
            stand: names.group(&stand, 0)?,
            rules,
            is_own,
        })
    }

    pub(crate) fn is_for(&self, is_cave: bool) -> bool {
        self.setting
            != if is_cave {
                Setting::Built
            } else {
                Setting::Cave
            }
    }

    pub(crate) fn is_corridor(&self) -> bool {
        self.suits.contains(&Situation::Corridor)
    }
}

impl Rule {
    pub(crate) fn is_focal(&self) -> bool {
        self.item.place == Place::Wall && self.item.far_from_door
    }

    /// The error for a required item.
    pub(crate) fn fits_nowhere(&self, purpose: &str, place: &str) -> MazeError {
        let size = self
            .group
            .bounds
            .size()
            .extend(self.group.heights[1])
            .as_vec3()
            / 1000.0;
        let reason = format!(
            "the required prop {:?} of the purpose {:?} does not fit in {place}: it needs {} by {} m \
            of floor and {} m of height, at a place of the kind `{}`",
            self.item.prop, purpose, size.x, size.y, size.z, self.item.place,
        );
        MazeError::NoLevelFound { reason }
    }

    fn new(item: &Item, names: &Names, is_own: bool) -> Result<Self, MazeError> {
        let mut group = names.group(item, 0)?;
        let name = |field: &str| format!("the {field} of {:?}", item.prop);
        if item.place > Place::Hung {
            let allowed = "anywhere, wall, along_walls, corner, beside_door, center, rows, aisle or \
                hung, unless it is listed `with` another prop";
            return Err(MazeError::setting(name("place"), item.place, allowed));
        } else if item.count > MAX_COUNT {
            let allowed = format!("at most {MAX_COUNT}");
            return Err(MazeError::setting(name("count"), item.count, allowed));
        }
        if !matches!(
            item.place,
            Place::Wall | Place::AlongWalls | Place::Corner | Place::BesideDoor | Place::Hung
        ) {
            // With no wall behind it, nothing can hang over it.
            let hangs = |it: &&mut Member| it.hangs() && it.parent == 0;
            group
                .members
                .iter_mut()
                .filter(hangs)
                .for_each(|it| it.chance = Share(0));
        }
        let raised = match item.place {
            Place::Hung => item.hung_at(&group)?,
            _ => 0,
        };
        // Its middle becomes the origin, so that it is placed as a single prop is.
        let pose = Pose::new(IVec2::ZERO, item.turn) * Pose::new(-group.bounds.center(), 0);
        for member in &mut group.members {
            (member.pose, member.height) = (pose * member.pose, member.height + raised);
        }
        group.bounds = pose.rect(group.bounds);
        group.heights = group.heights.map(|height| height + raised);
        group.front *= i32::from(pose.turn == 0);
        let usual = if item.place == Place::Rows { 1400 } else { 30 };
        let gap = item.length("gap", item.gap)?.unwrap_or(usual);
        Ok(Self {
            chance: item.share()?,
            gaps: IVec2::new(gap, item.length("row_gap", item.row_gap)?.unwrap_or(gap)),
            is_own: is_own || group.members.iter().any(|it| names.kinds[it.kind].is_own),
            item: Item {
                // A `per` would mean nothing with the default count.
                count: if item.per > 0 && item.count == 1 {
                    MAX_COUNT
                } else {
                    item.count
                },
                ..item.clone()
            },
            group,
        })
    }
}
