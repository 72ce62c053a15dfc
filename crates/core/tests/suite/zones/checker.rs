//! Plays a level's JSON by flood fill, and compares it with the tree that was asked for.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

type At = [i64; 3];

/// A zone as it was asked for.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    pub name: String,
    pub from: Option<usize>,
    pub rooms: usize,
    pub holds: Vec<String>,
    pub needs: Vec<String>,
}

fn at(value: &Value) -> At {
    [0, 1, 2].map(|it| value[it].as_i64().unwrap())
}

fn list<'a>(value: &'a Value, name: &str) -> &'a [Value] {
    value[name].as_array().map_or(&[], Vec::as_slice)
}

fn locks(door: &Value) -> Vec<u64> {
    list(door, "locks")
        .iter()
        .chain([&door["lock"]])
        .filter_map(Value::as_u64)
        .collect()
}

struct Map<'a> {
    json: &'a Value,
    size: At,
    cells: Vec<u64>,
    /// By their cells, in both orders.
    doors: BTreeMap<[At; 2], (usize, &'a Value)>,
    zones: BTreeMap<At, &'a str>,
}

impl Map<'_> {
    fn ways(&self, from: At) -> impl Iterator<Item = At> {
        let steps = [
            [0, -1, 0],
            [1, 0, 0],
            [0, 1, 0],
            [-1, 0, 0],
            [0, 0, 1],
            [0, 0, -1],
        ];
        let sides =
            self.cells[((from[2] * self.size[1] + from[1]) * self.size[0] + from[0]) as usize];
        (0..6)
            .filter(move |it| sides >> it & 1 == 1)
            .map(move |side| [0, 1, 2].map(|it| from[it] + steps[side][it]))
    }

    /// What is reached by someone who never takes the key called `shunned`, or finds a secret unless `searches`.
    fn play(&self, shunned: Option<&str>, searches: bool) -> BTreeSet<At> {
        let mut next = vec![at(&self.json["entrance"])];
        let (mut reached, mut shut) = (BTreeSet::from_iter(next.clone()), Vec::new());
        while !next.is_empty() {
            while let Some(from) = next.pop() {
                for to in self.ways(from) {
                    match self.doors.get(&[from, to]) {
                        Some(&door) => shut.push((door, from, to)),
                        None => next.extend(reached.insert(to).then_some(to)),
                    }
                }
            }
            shut.retain(|&((id, door), from, to)| {
                let is_found = |it: &Value| reached.contains(&at(&it["cell"]));
                let has_key = |&lock: &u64| {
                    let keys = list(self.json, "keys")
                        .iter()
                        .filter(|it| shunned.is_none_or(|name| it["name"] != name));
                    { keys }.any(|it| it["lock"] == lock && is_found(it))
                };
                let opens = match door["kind"].as_str() {
                    Some("secret") => searches,
                    Some("shortcut") => at(&door["between"][0]) == from,
                    Some("lever") => list(self.json, "levers")
                        .iter()
                        .any(|it| it["door"] == id && is_found(it)),
                    _ => locks(door).iter().all(has_key),
                };
                next.extend((opens && reached.insert(to)).then_some(to));
                !opens
            });
        }
        reached
    }
}

fn cells_of(room: &Value) -> Vec<At> {
    let ([west, north, floor], [east, south, _]) = (at(&room["min"]), at(&room["max"]));
    match list(room, "cells") {
        [] => (north..=south)
            .flat_map(|row| (west..=east).map(move |col| [col, row, floor]))
            .collect(),
        cells => cells.iter().map(at).collect(),
    }
}

pub fn faults(json: &Value, wanted: &[Wanted]) -> Vec<String> {
    let mut faults = Vec::new();
    let mut require = |is_so: bool, fault: String| faults.extend((!is_so).then_some(fault));
    let doors = list(json, "doors").iter().enumerate().flat_map(|door| {
        let [a, b] = [0, 1].map(|it| at(&door.1["between"][it]));
        [([a, b], door), ([b, a], door)]
    });
    let rooms = list(json, "rooms");
    let in_rooms = rooms.iter().flat_map(|room| {
        cells_of(room)
            .into_iter()
            .map(|it| (it, room["zone"].as_str().unwrap()))
    });
    let in_corridors = list(json, "zones").iter().flat_map(|zone| {
        list(zone, "corridors")
            .iter()
            .map(|it| (at(it), zone["name"].as_str().unwrap()))
    });
    let map = Map {
        size: ["cols", "rows", "floors"].map(|it| json[it].as_i64().unwrap()),
        cells: list(json, "cells")
            .iter()
            .map(|it| it.as_u64().unwrap())
            .collect(),
        doors: doors.collect(),
        zones: in_corridors.chain(in_rooms).collect(),
        json,
    };
    let (all, honest) = (map.play(None, true), map.play(None, false));
    let open = map.cells.iter().filter(|&&it| it != 64).count();
    require(
        all.len() == open,
        format!("{} of {open} cells can be reached", all.len()),
    );
    require(
        all.iter().eq(map.zones.keys()),
        "not every open cell has a zone".into(),
    );
    let (entrance, exit) = (at(&json["entrance"]), at(&json["exits"][0]));
    require(honest.contains(&exit), "it cannot be won".into());
    let zone_at = |cell: &At| map.zones.get(cell).copied().unwrap_or("no zone");
    require(
        zone_at(&entrance) == wanted[0].name,
        "the start is in another zone".into(),
    );
    require(
        zone_at(&exit) == wanted[wanted.len() - 1].name,
        "the goal is in another zone".into(),
    );

    // Each side between two zones, from the one that is listed as the other's parent.
    let borders = all
        .iter()
        .flat_map(|&from| map.ways(from).map(move |to| [from, to]));
    let mut borders = Vec::from_iter(borders.filter(|[a, b]| zone_at(a) != zone_at(b)));
    let key = |name: &String| list(json, "keys").iter().find(|it| it["name"] == **name);
    for (index, zone) in wanted.iter().enumerate() {
        let name = &zone.name;
        let count = rooms.iter().filter(|it| it["zone"] == **name).count();
        require(count == zone.rooms, format!("{name} has {count} rooms"));
        for held in &zone.holds {
            let cell = key(held).map(|it| at(&it["cell"]));
            require(
                cell.is_some_and(|it| zone_at(&it) == name && honest.contains(&it)),
                format!("{name} does not hold {held}"),
            );
        }
        let before = zone.from.map(|it| wanted[it].name.as_str());
        let own = Vec::from_iter(borders.extract_if(.., |[a, b]| {
            (Some(zone_at(a)), zone_at(b)) == (before, name)
        }));
        borders.retain(|&[a, b]| !own.contains(&[b, a]));
        let is_way_out = |side: &[At; 2]| {
            (map.doors.get(side))
                .is_some_and(|(_, it)| it["kind"] == "shortcut" && at(&it["between"][0]) == side[1])
        };
        let entrances = Vec::from_iter(
            own.iter()
                .filter(|it| !is_way_out(it))
                .map(|it| map.doors.get(it).map(|it| BTreeSet::from_iter(locks(it.1)))),
        );
        let needed =
            BTreeSet::from_iter(zone.needs.iter().filter_map(|it| key(it)?["lock"].as_u64()));
        require(
            entrances == Vec::from_iter(before.map(|_| Some(needed))),
            format!("{name} has the entrances {entrances:?}"),
        );
        for needed in &zone.needs {
            let reached = map.play(Some(needed), true);
            let is_beyond = |other: usize| {
                std::iter::successors(Some(other), |&it| wanted[it].from).any(|it| it == index)
            };
            for other in (0..wanted.len())
                .filter(|&it| is_beyond(it))
                .map(|it| &wanted[it].name)
            {
                require(
                    reached.iter().all(|it| zone_at(it) != other),
                    format!("{other} can be entered without {needed}"),
                );
            }
        }
    }
    require(borders.is_empty(), format!("zones touch at {borders:?}"));
    faults
}
