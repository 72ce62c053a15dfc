//! Checks that zones form a tree that can be played, and finds the order of play.

use std::collections::BTreeMap;

use super::zone::ZoneConfig;
use crate::{dungeon::LockId, grid::MazeError};

/// The most zones in a dungeon, and the most keys that they hold.
const MAX_ZONES: usize = 64;
const MAX_KEYS: usize = 64;

/// A room of the least size has space for so many, and for the entrance or the exit.
const KEYS_PER_ROOM: u64 = 3;

/// Zones are known by their index in the settings.
pub(crate) struct ZoneTree {
    pub(crate) parents: Vec<Option<usize>>,
    /// An order in which they can be entered, but with the last zone last.
    pub(crate) order: Vec<usize>,
    pub(crate) holds: Vec<Vec<LockId>>,
    pub(crate) needs: Vec<Vec<LockId>>,
    pub(crate) key_names: BTreeMap<LockId, String>,
}

fn quoted(name: &str) -> String {
    format!("{name:?}")
}

impl ZoneTree {
    pub(super) fn new(zones: &[ZoneConfig]) -> Result<Self, MazeError> {
        let keys: usize = zones.iter().map(|it| it.holds.len()).sum();
        for (what, count, most) in [
            ("zones", zones.len(), MAX_ZONES),
            ("keys that zones hold", keys, MAX_KEYS),
        ] {
            if count > most {
                let (name, allowed) = (format!("the number of {what}"), format!("at most {most}"));
                return Err(MazeError::setting(name, count, allowed).past_limit());
            }
        }
        let (mut parents, mut holders) = (Vec::new(), BTreeMap::new());
        for (index, zone) in zones.iter().enumerate() {
            parents.push(check_zone(zones, index).map_err(zone.named_in())?);
            for key in &zone.holds {
                if let Some(other) = holders.insert(key.as_str(), index) {
                    let allowed =
                        format!("held once: the zone {:?} holds it too", zones[other].name);
                    return Err(zone.named_in()(MazeError::setting(
                        "a key",
                        quoted(key),
                        allowed,
                    )));
                }
            }
        }
        for zone in zones {
            if let Some(key) = zone
                .needs
                .iter()
                .find(|it| !holders.contains_key(it.as_str()))
            {
                let allowed = format!("one that a zone holds: {:?}", holders.keys());
                return Err(zone.named_in()(MazeError::setting(
                    "a needed key",
                    quoted(key),
                    allowed,
                )));
            }
        }
        let mut order = order_of_play(zones, &parents, &holders)?;
        let names = order.iter().flat_map(|&it| &zones[it].holds).cloned();
        let key_names = BTreeMap::from_iter((0..).map(LockId).zip(names));
        let locks = |names: &[String]| {
            Vec::from_iter(
                key_names
                    .iter()
                    .filter(|it| names.contains(it.1))
                    .map(|it| *it.0),
            )
        };
        order.sort_by_key(|&it| it + 1 == zones.len());
        Ok(Self {
            holds: zones.iter().map(|it| locks(&it.holds)).collect(),
            needs: zones.iter().map(|it| locks(&it.needs)).collect(),
            parents,
            order,
            key_names,
        })
    }

    pub(crate) fn children(&self, zone: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.parents.len()).filter(move |&it| self.parents[it] == Some(zone))
    }

    /// Every zone, each after the one that it is entered from.
    pub(crate) fn top_down(&self) -> Vec<usize> {
        let (mut all, mut done) = (vec![0], 0);
        while let Some(&zone) = all.get(done) {
            all.extend(self.children(zone));
            done += 1;
        }
        all
    }
}

/// Returns the zone that it is entered from.
fn check_zone(zones: &[ZoneConfig], index: usize) -> Result<Option<usize>, MazeError> {
    let (zone, find) = (&zones[index], |name: &str| {
        zones.iter().position(|it| it.name == name)
    });
    let least = 1 + u32::from(zones.len() == 1);
    if zone.name.is_empty() || find(&zone.name) != Some(index) {
        return Err(MazeError::setting(
            "the name",
            quoted(&zone.name),
            "given, and one that no other zone has",
        ));
    } else if zone.rooms < least {
        return Err(MazeError::setting(
            "rooms",
            zone.rooms,
            format!("at least {least}"),
        ));
    } else if zone.holds.len() as u64 > KEYS_PER_ROOM * u64::from(zone.rooms) {
        let allowed = format!("at most {KEYS_PER_ROOM} for each of its rooms");
        return Err(MazeError::setting(
            "the number of keys",
            zone.holds.len(),
            allowed,
        ));
    }
    let allowed = "left out: the first zone holds the start";
    match (index, &zone.from, zone.needs.first()) {
        (0, Some(from), _) => Err(MazeError::setting("from", quoted(from), allowed)),
        (0, _, Some(key)) => Err(MazeError::setting("a needed key", quoted(key), allowed)),
        (_, None, _) => Ok(index.checked_sub(1)),
        (_, Some(from), _) => find(from)
            .filter(|&it| it != index)
            .map(Some)
            .ok_or_else(|| {
                let others = Vec::from_iter(
                    zones
                        .iter()
                        .map(|it| &it.name)
                        .filter(|it| **it != zone.name),
                );
                MazeError::setting("from", quoted(from), format!("one of {others:?}"))
            }),
    }
}

/// Of the zones that can be entered next, it takes the one that is listed first.
fn order_of_play(
    zones: &[ZoneConfig],
    parents: &[Option<usize>],
    holders: &BTreeMap<&str, usize>,
) -> Result<Vec<usize>, MazeError> {
    let mut order = vec![0];
    loop {
        let is_entered = |zone: usize| order.contains(&zone);
        let missing =
            |zone: usize| (zones[zone].needs.iter()).find(|it| !is_entered(holders[it.as_str()]));
        let mut rest = (0..zones.len()).filter(|&it| !is_entered(it));
        let mut at_door = rest
            .clone()
            .filter(|&it| parents[it].is_some_and(is_entered));
        if let Some(next) = at_door.clone().find(|&it| missing(it).is_none()) {
            order.push(next);
            continue;
        }
        // The door to blame is one that waits for itself, by way of any others.
        let door_before = |zone: usize| {
            let way = std::iter::successors(Some(zone), |&it| parents[it]).take(zones.len());
            { way }.find(|&it| parents[it].is_some_and(is_entered))
        };
        let awaited = |&zone: &usize| door_before(holders[missing(zone)?.as_str()]);
        let waits = std::iter::successors(at_door.next(), awaited);
        let is_cut_off = |&it: &usize| door_before(it).is_none();
        return if let Some(zone) = rest.find(is_cut_off) {
            let from = parents[zone].map_or("", |it| &zones[it].name);
            let allowed = "a zone that can be reached from the first: these lead in a circle";
            Err(zones[zone].named_in()(MazeError::setting(
                "from",
                quoted(from),
                allowed,
            )))
        } else if let Some(zone) = waits.take(zones.len()).last()
            && let Some(key) = missing(zone)
        {
            let holder = &zones[holders[key.as_str()]].name;
            let reason = format!(
                "the zone {:?} needs the key {key:?}, which lies behind its own door: the zone {holder:?} holds it, and cannot be entered first",
                zones[zone].name
            );
            Err(MazeError::Unwinnable { reason })
        } else {
            Ok(order)
        };
    }
}
