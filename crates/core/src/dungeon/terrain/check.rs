//! Whether terrain that was read from a file fits its level.

use super::{REACH, relief::Relief};
use crate::{
    dungeon::{
        Dungeon,
        contents::terrain::{Column, Formation, RoomTerrain},
        furnish,
    },
    grid::{Maze, MazeError, Passages},
};

/// The most formations in one room.
const MAX_FORMATIONS: usize = 256;

impl Dungeon {
    /// The rooms fit the maze.
    pub(in crate::dungeon) fn check_terrain(&self, maze: &Maze) -> Result<(), MazeError> {
        let Some(terrain) = &self.furniture().terrain else {
            return Ok(());
        };
        furnish::check_size(maze.size().cell_count())?;
        let refuse = |name: &str, found: String, allowed: &str| {
            Err(MazeError::setting(name, found, allowed))
        };
        if !terrain.rooms.is_sorted_by(|a, b| a.room < b.room)
            || !terrain.rock.is_sorted_by(|a, b| a < b)
        {
            let allowed = "with each room and each cell of rock once, and in order";
            return refuse("the terrain", "out of order".into(), allowed);
        }
        let is_unfit = |it: &&_| !maze.is_walkable(**it) || maze.stairs_at(**it).is_some();
        if let Some(cell) = terrain.rock.iter().find(is_unfit) {
            let allowed = "a cell of the maze that is neither solid nor stairs";
            return refuse("the terrain's rock", format!("at {cell}"), allowed);
        }
        for stored in &terrain.rooms {
            if let Some((found, allowed)) = self.relief_fault(maze, stored) {
                return refuse(
                    &format!("the terrain of room {}", stored.room.0),
                    found,
                    &allowed,
                );
            }
        }
        let mut counts = vec![0; self.rooms().len()];
        for (index, it) in terrain.formations.iter().enumerate() {
            let count = counts
                .get_mut(it.room.0 as usize)
                .map(|count| std::mem::replace(count, *count + 1));
            if !is_sound(it) || count.is_none_or(|it| it >= MAX_FORMATIONS) {
                let allowed = format!(
                    "one of at most {MAX_FORMATIONS} in a room, with radii from 0.01 to 20 m, and within {REACH} m of its storey"
                );
                return refuse(&format!("formation {index}"), format!("{it:?}"), &allowed);
            }
        }
        Ok(())
    }

    /// What was found, and what is allowed.
    fn relief_fault(&self, maze: &Maze, stored: &RoomTerrain) -> Option<(String, String)> {
        let Some(room) = (self.rooms().get(stored.room.0 as usize)).filter(|it| it.is_mappable())
        else {
            return Some((
                "given".into(),
                "that of a room of at most 4,096 cells".into(),
            ));
        };
        let layout = &self.furniture().layout;
        let wanted = Relief::bounds_of(room, layout)
            .size()
            .as_i64vec2()
            .element_product();
        let count: i64 = stored.runs.iter().map(|it| i64::from(it.0)).sum();
        if count != wanted {
            let allowed = format!("{wanted}, with {} along each cell", layout.subcells());
            return Some((format!("{count} subcells"), allowed));
        }
        let reach = (REACH * 1000.0) as i16;
        let lowest = if room.min.floor == 0 { -reach } else { 0 };
        let highest = if room.min.floor == maze.size().last().floor {
            reach
        } else {
            0
        };
        let fits = |it: &Column| {
            (lowest..=reach).contains(&it.bed)
                && (it.floor == Column::PILLAR || (it.bed..=reach).contains(&it.floor))
                && (-reach..=highest).contains(&it.ceiling)
        };
        let fault = stored.runs.iter().map(Column::of).find(|it| !fits(it))?;
        let allowed = format!(
            "with floors from {lowest} to {reach} mm, and a ceiling from -{reach} to {highest} mm"
        );
        Some((format!("{fault:?}"), allowed))
    }
}

fn is_sound(it: &Formation) -> bool {
    it.center.is_finite()
        && it
            .radii
            .to_array()
            .iter()
            .all(|it| (0.01..=20.0).contains(it))
        && (0.01..=REACH).contains(&it.height.abs())
        && (-REACH..=1000.0).contains(&it.level)
        && it.level + it.height >= -REACH
}
