//! How far a sound carries through a level.

use std::collections::BinaryHeap;

use bevy::{math::FloatOrd, platform::collections::HashMap, prelude::*};

use super::{level::installed::InstalledLevel, view::MazeView};
use crate::{
    dungeon::DoorKind,
    grid::{Cell, DOWN, Direction},
};

/// The most cells that a sound reaches, which bounds the work in an endless maze.
const MAX_CELLS: usize = 1 << 16;

/// Describes a sound to [`MazeView::sound_field`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// How far it carries along open passages, in metres. Its loudness falls evenly from 1 to 0 over that.
    pub range: f32,
    /// How much of that each closed door takes, in metres. 12 m by default.
    pub door_loss: f32,
}

impl Sound {
    /// A sound that carries so many metres.
    pub const fn new(range: f32) -> Self {
        Self {
            range,
            door_loss: 12.0,
        }
    }

    /// Sets [`door_loss`](Self::door_loss).
    pub const fn with_door_loss(self, door_loss: f32) -> Self {
        Self { door_loss, ..self }
    }
}

/// Where one sound is heard. From [`MazeView::sound_field`].
pub struct SoundField<'a> {
    level: &'a InstalledLevel,
    range: f32,
    /// For each cell that it reaches, the last point of its way there that is not on a straight line.
    corners: HashMap<Cell, Corner>,
}

/// A point in the level's metres, and how much of the range a sound has spent on getting there.
#[derive(Clone, Copy)]
struct Corner {
    point: Vec3,
    spent: f32,
}

impl Corner {
    fn moved(self, point: Vec3, scale: Vec3) -> Self {
        let spent = self.spent + ((point - self.point) * scale).length();
        Self { point, spent }
    }
}

impl SoundField<'_> {
    /// How loud the sound is at a point: 1 at its source, and 0 where it cannot be heard.
    pub fn loudness_at(&self, point: Vec3) -> f32 {
        let spent = |it: Corner| {
            it.moved(self.level.to_local(point), self.level.scale())
                .spent
        };
        self.corner(point)
            .map_or(0.0, |it| (1.0 - spent(it) / self.range).max(0.0))
    }

    /// Where the sound seems to come from at a point: its source, or the last corner or door on its way.
    pub fn heard_from(&self, point: Vec3) -> Option<Vec3> {
        let corner = self.corner(point).filter(|_| self.loudness_at(point) > 0.0);
        Some(self.level.to_world(corner?.point))
    }

    fn corner(&self, point: Vec3) -> Option<Corner> {
        self.corners.get(&self.level.locate(point)).copied()
    }
}

impl<'a> MazeView<'a> {
    /// Spreads a sound from `source`, to ask how loud it is at any number of places.
    ///
    /// It goes straight across open floor, round corners, along stairs and ladders and through barred
    /// windows, but not through walls. Closed doors muffle it, and props do not. The work grows with the
    /// number of cells in its range.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_maze::prelude::*;
    /// fn alarmed(maze: MazeView, shot: Vec3, guards: &[Vec3]) -> usize {
    ///     let field = maze.sound_field(shot, Sound::new(40.0));
    ///     guards.iter().filter(|&&guard| field.loudness_at(guard) > 0.2).count()
    /// }
    /// ```
    pub fn sound_field(&self, source: Vec3, sound: Sound) -> SoundField<'a> {
        let (level, grid, state) = (self.level, self.passages(), self.state());
        let (first, scale) = (level.locate(source), level.scale());
        let is_open = |door| state.is_open(door);
        let sight = level.sight(&is_open);
        let middle = |cell| {
            level.grid.standing_point(&level.layout, cell)
                + Vec3::Y * level.layout.body_height / 2.0
        };
        let start = Corner {
            point: level.obstacles.in_storey(level.to_local(source)),
            spent: 0.0,
        };
        let is_heard = sound.range > 0.0 && source.is_finite() && level.grid.is_walkable(first);
        // Theta*: a cell takes over its neighbour's corner if that is in a straight line.
        let mut found = Vec::from_iter(is_heard.then_some((first, start)));
        let mut queue = BinaryHeap::from_iter(is_heard.then_some((FloatOrd(0.0), 0)));
        let mut corners = HashMap::new();
        while let Some((_, index)) = queue.pop().filter(|_| corners.len() < MAX_CELLS) {
            let (cell, corner) = found[index];
            if corners.try_insert(cell, corner).is_err() {
                continue;
            }
            for side in 0..=DOWN {
                let Some(next) = grid
                    .topology()
                    .neighbor(cell, side)
                    .filter(|it| !corners.contains_key(it))
                else {
                    continue;
                };
                let door = (Direction::HORIZONTAL.get(usize::from(side)))
                    .and_then(|&it| self.dungeon()?.door_at(cell, it));
                let is_window = door.is_some_and(|it| it.kind == DoorKind::Window);
                if !(is_window || grid.passage_bits(cell) >> side & 1 == 1 && grid.contains(next)) {
                    continue;
                }
                let (here, there) = (middle(cell), middle(next));
                let is_shut = door.is_some_and(|it| !is_window && !is_open(it.id));
                let mut corner = match is_shut || !sight.sees(corner.point, there) {
                    true => corner.moved(here.midpoint(there), scale),
                    false => corner,
                };
                if is_shut {
                    corner.spent += sound.door_loss.max(0.0);
                }
                let spent = corner.moved(there, scale).spent;
                if spent - level.layout.cell_size * scale.max_element() < sound.range {
                    queue.push((FloatOrd(-spent), found.len()));
                    found.push((next, corner));
                }
            }
        }
        SoundField {
            level,
            range: sound.range,
            corners,
        }
    }

    /// How loud a sound from `source` is at one place: see [`sound_field`](Self::sound_field).
    pub fn loudness(&self, source: Vec3, listener: Vec3, sound: Sound) -> f32 {
        self.sound_field(source, sound).loudness_at(listener)
    }
}
