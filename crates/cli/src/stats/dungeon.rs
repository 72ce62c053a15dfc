//! What `stats` adds for a dungeon.

use bevy_maze_core::{
    dungeon::{DoorKind, Dungeon, DungeonStats},
    grid::Maze,
};
use serde::Serialize;

use super::furnishing;
use crate::count;

#[derive(Serialize)]
pub struct DungeonReport {
    rooms: usize,
    /// Of every kind.
    doors: usize,
    keys: usize,
    levers: usize,
    locked_doors: usize,
    shortcuts: usize,
    secret_doors: usize,
    lever_doors: usize,
    windows: usize,
    #[serde(flatten)]
    stats: DungeonStats,
    /// Why no player can get to an exit, if none can.
    #[serde(skip_serializing_if = "Option::is_none")]
    unwinnable: Option<String>,
}

impl DungeonReport {
    pub fn new(dungeon: &Dungeon, maze: &Maze) -> Self {
        let doors = dungeon.doors();
        let of_kind = |kind| doors.iter().filter(|door| door.kind == kind).count();
        Self {
            rooms: dungeon.rooms().len(),
            doors: doors.len(),
            keys: dungeon.keys().len(),
            levers: dungeon.levers().len(),
            locked_doors: doors.iter().filter(|door| door.lock.is_some()).count(),
            shortcuts: of_kind(DoorKind::Shortcut),
            secret_doors: of_kind(DoorKind::Secret),
            lever_doors: of_kind(DoorKind::Lever),
            windows: of_kind(DoorKind::Window),
            stats: dungeon.stats(maze),
            unwinnable: (dungeon.check_winnable(maze).err()).map(|why| why.to_string()),
        }
    }

    /// The names and values of the plain report.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let counted = |(number, noun): (usize, &str)| count(number, noun);
        let parts = [
            (self.rooms, "room"),
            (self.doors, "door"),
            (self.keys, "key"),
        ];
        let gates = [
            (self.locked_doors, "locked door"),
            (self.shortcuts, "shortcut"),
            (self.secret_doors, "secret door"),
            (self.lever_doors, "lever door"),
            (self.windows, "window"),
        ];
        let (stats, percent) = (&self.stats, |share: f32| format!("{:.0} %", 100.0 * share));
        let (loops, per_ten) = (stats.room_loops, stats.loops_per_ten_rooms);
        let shaped = percent(stats.shaped_share);
        let room_loops = format!("{loops}, or {per_ten:.1} per 10 rooms");
        let mut lines = vec![
            ("dungeon", parts.map(counted).join(", ")),
            ("gates", gates.map(counted).join(", ")),
            ("room loops", room_loops),
            ("room shapes", format!("{shaped} are not rectangles")),
        ];
        if let Some(steps) = stats.walk_steps {
            let [repeated, outside] = [stats.repeated_share, stats.outside_share].map(percent);
            let [steps, longest] = [steps, stats.longest_outside].map(|it| count(it, "step"));
            let walk = format!("{steps}, {repeated} on cells already walked");
            let outside = format!("{outside} of the walk, at most {longest} in a row");
            lines.extend([("walk to win", walk), ("in no room", outside)]);
        }
        lines.extend(stats.furnishing.iter().flat_map(furnishing::lines));
        lines.extend(stats.terrain.iter().flat_map(furnishing::terrain_lines));
        lines.extend(self.unwinnable.clone().map(|why| ("unwinnable", why)));
        lines
    }
}
