//! Plays a keep or caves by flood fill, with none of the crate's searches, proofs or look-ups.

use bevy_maze_core::{
    dungeon::{Door, DoorKind, Dungeon, DungeonConfig},
    grid::{Cell, Direction, Maze, Passages},
};

use super::checker::{Graph, require, with_doors};

/// What was found in a level that is sound.
#[derive(Debug, Default)]
pub struct Report {
    pub locks: u32,
    pub optional_locks: u32,
    pub levers: u32,
    pub shortcuts: u32,
    pub secrets: u32,
    pub windows: u32,
    /// Whether two needed locks can be opened in either order.
    pub has_either_order: bool,
    /// The rooms that can't be reached without a secret, and without an optional lock.
    pub behind_secret: Vec<usize>,
    pub behind_optional_lock: Vec<usize>,
}

/// Generates a level that must succeed and pass the checker.
pub fn checked(config: &DungeonConfig) -> (Maze, Dungeon, Report) {
    let (maze, dungeon) = (config.generate()).unwrap_or_else(|error| panic!("{error}: {config:?}"));
    let report = judge(&maze, &dungeon).unwrap_or_else(|fault| panic!("{fault}: {config:?}"));
    (maze, dungeon, report)
}

struct Player<'a> {
    graph: &'a Graph<'a>,
    dungeon: &'a Dungeon,
    start: usize,
    cells: usize,
}

impl Player<'_> {
    /// The cells reached by someone who opens all that they can, but for the doors that they shun.
    fn play(&self, shuns: impl Fn(&Door) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.cells];
        reached[self.start] = true;
        let (mut next, mut shut) = (vec![self.start], Vec::new());
        while !next.is_empty() {
            while let Some(at) = next.pop() {
                for way in self.graph.ways(at) {
                    if let Some(door) = way.door {
                        shut.push((&self.dungeon.doors()[door], at, way.to));
                    } else if !std::mem::replace(&mut reached[way.to], true) {
                        next.push(way.to);
                    }
                }
            }
            shut.retain(|&(door, from, to)| {
                let has = |cell: Cell| reached[self.graph.number(cell)];
                let opens = match (door.kind, door.lock) {
                    (DoorKind::Shortcut, _) => self.graph.number(door.between[0]) == from,
                    (DoorKind::Lever, _) => (self.dungeon.levers().iter())
                        .any(|lever| lever.door == door.id && has(lever.cell)),
                    (_, Some(lock)) => {
                        (self.dungeon.keys().iter()).any(|key| key.lock == lock && has(key.cell))
                    }
                    _ => true,
                };
                if opens && !shuns(door) && !std::mem::replace(&mut reached[to], true) {
                    next.push(to);
                }
                !opens
            });
        }
        reached
    }

    fn rooms_missed(&self, reached: &[bool]) -> Vec<usize> {
        let rooms = self.dungeon.rooms().iter().enumerate();
        let missed =
            rooms.filter(|(_, room)| !reached[self.graph.number(room.cells().next().unwrap())]);
        missed.map(|(index, _)| index).collect()
    }

    /// Whether going round the door, through every other, takes 12 steps more than it does.
    fn saves_steps(&self, door: &Door) -> bool {
        let mut rings = vec![self.graph.number(door.between[0])];
        let mut seen = vec![false; self.cells];
        for _ in 0..12 {
            let ways = rings.iter().flat_map(|&at| self.graph.ways(at));
            let others = ways.filter(|way| way.door != Some(door.id.0 as usize));
            rings = (others.map(|way| way.to))
                .filter(|&to| !std::mem::replace(&mut seen[to], true))
                .collect();
        }
        !seen[self.graph.number(door.between[1])]
    }
}

pub fn judge(maze: &Maze, dungeon: &Dungeon) -> Result<Report, String> {
    let graph = with_doors(maze, dungeon)?;
    let owners = rooms(&graph, maze, dungeon)?;
    let player = Player {
        graph: &graph,
        dungeon,
        start: graph.number(maze.entrance()),
        cells: maze.size().cell_count(),
    };
    let exit = graph.number(maze.exits()[0]);
    let everything = player.play(|door| door.kind == DoorKind::Shortcut);
    for (cell, &reached) in maze.size().cells().zip(&everything) {
        require!(
            reached != maze.is_solid(cell),
            "{cell} is neither rock nor in reach"
        );
    }
    let no_secrets = player.play(|door| door.kind == DoorKind::Secret);
    require!(no_secrets[exit], "winning needs a secret");

    let mut report = Report {
        behind_secret: player.rooms_missed(&no_secrets),
        ..Report::default()
    };
    let (mut needed, mut optional): (Vec<(&Door, Vec<bool>)>, _) = (Vec::new(), Vec::new());
    for door in dungeon.doors() {
        let id = door.id.0;
        let without = || player.play(|other| other == door);
        let hides_treasure = |reached: &[bool]| {
            let missed = player.rooms_missed(reached);
            !missed.is_empty()
                && missed
                    .iter()
                    .all(|&room| dungeon.rooms()[room].kind != "room")
        };
        let has_point = |reached: &[bool]| match reached[graph.number(door.between[1])] {
            true => player.saves_steps(door),
            false => hides_treasure(reached),
        };
        match (door.kind, door.lock) {
            (DoorKind::Plain, None) => {}
            (DoorKind::Plain, Some(lock)) => {
                let reached = without();
                require!(
                    reached[graph.number(door.between[0])],
                    "lock {} is met from behind",
                    lock.0
                );
                let keys = dungeon.keys().iter().filter(|key| key.lock == lock);
                require!(
                    keys.map(|key| no_secrets[graph.number(key.cell)])
                        .eq([true]),
                    "lock {} has not one key, in plain view",
                    lock.0
                );
                if reached[exit] {
                    require!(
                        has_point(&reached),
                        "lock {} can be skipped, and has no point",
                        lock.0
                    );
                    optional.push(door);
                    continue;
                }
                require!(
                    lock.0 == report.locks,
                    "lock {} is needed, but follows one that is not",
                    lock.0
                );
                report.locks += 1;
                let passes = |reached: &[bool], door: &Door| reached[graph.number(door.between[1])];
                report.has_either_order |= (needed.iter()).any(|(other, without_other)| {
                    passes(&reached, other) && passes(without_other, door)
                });
                needed.push((door, reached));
            }
            (DoorKind::Lever, _) => {
                require!(!without()[exit], "the lever's gate {id} can be skipped");
                report.levers += 1;
            }
            (DoorKind::Secret, _) => {
                require!(has_point(&without()), "secret {id} has no point");
                report.secrets += 1;
            }
            (DoorKind::Shortcut, _) => {
                require!(
                    player.saves_steps(door),
                    "shortcut {id} saves under 12 steps"
                );
                report.shortcuts += 1;
            }
            _ => {
                let room = owners[graph.number(door.between[1])]
                    .ok_or(format!("window {id} shows no room"))?;
                let has_key =
                    (dungeon.keys().iter()).any(|key| owners[graph.number(key.cell)] == Some(room));
                require!(
                    has_key || dungeon.rooms()[room].kind != "room",
                    "window {id} shows nothing"
                );
                report.windows += 1;
            }
        }
    }
    report.optional_locks = optional.len() as u32;
    report.behind_optional_lock =
        player.rooms_missed(&player.play(|door| optional.contains(&door)));
    let bare = player.play(|door| {
        optional.contains(&door) || matches!(door.kind, DoorKind::Secret | DoorKind::Shortcut)
    });
    require!(bare[exit], "winning needs one of the optional gates");
    require!(
        dungeon.keys().len() == needed.len() + optional.len(),
        "a key has no lock"
    );
    require!(
        dungeon.levers().len() == report.levers as usize,
        "a lever has no gate"
    );
    Ok(report)
}

/// The room of each cell, if the rooms and what lies in them are sound.
fn rooms(graph: &Graph, maze: &Maze, dungeon: &Dungeon) -> Result<Vec<Option<usize>>, String> {
    let (rooms, mut owners) = (dungeon.rooms(), vec![None; maze.size().cell_count()]);
    for (index, room) in rooms.iter().enumerate() {
        require!(room.id.0 as usize == index, "room {index} has another id");
        require!(
            room.depth == index as f32 / (rooms.len() - 1) as f32,
            "room {index} has another depth"
        );
        for cell in room.cells() {
            require!(!maze.is_solid(cell), "room {index} has rock at {cell}");
            require!(
                owners[graph.number(cell)].replace(index).is_none(),
                "rooms overlap at {cell}"
            );
            let above = cell.neighbor(Direction::Up);
            let has_headroom = room.height == 1
                || room.height == 2 && maze.size().contains(above) && maze.is_solid(above);
            require!(has_headroom, "something lies over the tall room {index}");
        }
    }
    for (index, room) in rooms.iter().enumerate() {
        let is_named = !["room", "start", "treasure"].contains(&room.kind.as_str());
        let mut inside = vec![graph.number(room.cells().next().unwrap())];
        let mut done = 0;
        while let Some(&at) = inside.get(done) {
            done += 1;
            for way in graph.ways(at) {
                if owners[way.to] == Some(index) {
                    require!(way.door.is_none(), "room {index} has a door inside");
                    inside.extend(Some(way.to).filter(|to| !inside.contains(to)));
                } else if is_named && way.door.is_none() {
                    let is_recess =
                        (dungeon.doors().iter()).any(|door| door.kind == DoorKind::Window) && {
                            let beyond =
                                graph.flood(maze.size().cells().nth(way.to).unwrap(), |_| false);
                            (beyond.iter().zip(&owners)).all(|(steps, owner)| {
                                steps.is_none() || owner.is_none_or(|owner| owner == index)
                            })
                        };
                    require!(is_recess, "the {} {index} can't be shut", room.kind);
                }
            }
        }
        require!(
            inside.len() == room.cells().count(),
            "room {index} is in pieces"
        );
    }
    let ends = [
        ("start", maze.entrance(), 0),
        ("goal", maze.exits()[0], rooms.len() - 1),
    ];
    for (kind, cell, index) in ends {
        require!(
            rooms[index].kind == kind && owners[graph.number(cell)] == Some(index),
            "{cell} is not in the {kind}"
        );
    }
    let keys = dungeon.keys().iter().map(|key| key.cell);
    let mut things: Vec<Cell> = keys
        .chain(dungeon.levers().iter().map(|lever| lever.cell))
        .collect();
    things.extend(
        dungeon
            .spots()
            .iter()
            .map(|spot| spot.cell)
            .chain([maze.entrance(), maze.exits()[0]]),
    );
    things.sort();
    require!(
        things.windows(2).all(|pair| pair[0] != pair[1]),
        "two things share a cell"
    );
    require!(
        things
            .iter()
            .all(|&cell| owners[graph.number(cell)].is_some()),
        "something lies outside the rooms"
    );
    Ok(owners)
}
