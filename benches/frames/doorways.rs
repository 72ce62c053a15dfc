//! Pictures of furnished rooms from their doorways, for a reader to name each room's purpose.

use std::{fmt::Write, path::Path};

use bevy::prelude::*;
use bevy_maze::{dungeon::Area, prelude::*, render::Theme};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::stage::Stage;

/// The pictures of each level. The first two levels are keeps, and the others are caves.
const ROOMS: [usize; 4] = [5; 4];

/// Writes 20 pictures at random seeds into a folder, and their purposes into `answers.txt`.
pub fn run(folder: &Path) {
    std::fs::create_dir_all(folder).expect("the folder can be made");
    let (mut answers, mut number) = (String::new(), 0);
    let mut stage = Stage::new(DungeonConfig::keep(24, 24));
    stage.set_field_of_view(1.1);
    for (level, count) in ROOMS.into_iter().enumerate() {
        let (config, theme) = match level >= 2 {
            true => (DungeonConfig::caves(24, 24), Theme::cave()),
            false => (DungeonConfig::keep(24, 24), Theme::keep()),
        };
        let (maze, dungeon) = config.generate().expect("the defaults fit");
        let seed = maze.seed().expect("it was generated");
        stage.replace((
            config.with_seed(seed),
            MazeLayout::default().with_roof(true),
        ));
        stage.set(Some(theme), true);
        let (graph, mut random) = (
            dungeon.room_graph(&maze),
            Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        let mut rooms = Vec::from_iter(dungeon.rooms());
        let center = |cell| MazeLayout::default().cell_center(cell);
        // One picture of each cave is from the middle of a tunnel.
        let is_tunnel =
            |&it: &Cell| level >= 2 && !maze.is_solid(it) && dungeon.room_at(it).is_none();
        let tunnels = Vec::from_iter(maze.size().cells().filter(is_tunnel));
        if !tunnels.is_empty() {
            let cell = tunnels[random.random_range(0..tunnels.len())];
            let ahead = maze
                .open_sides(cell)
                .iter()
                .next()
                .expect("it can be reached");
            let eye = Transform::from_translation(center(cell) + Vec3::Y * 1.6);
            number += 1;
            stage.save(
                eye.looking_to(ahead.to_vec3(), Vec3::Y),
                &folder.join(format!("{number:02}.png")),
            );
            let _ = writeln!(answers, "{number:02} tunnel at {cell} of seed {seed}");
        }
        for _ in 0..(count - tunnels.len().min(1)).min(rooms.len()) {
            let room = rooms.swap_remove(random.random_range(0..rooms.len()));
            let steps = Search::new(&maze).distance_field(&[maze.entrance()]);
            let ways = graph
                .doorways(Area::Room(room.id))
                .iter()
                .filter(|it| maze.is_open(it.cell, it.side));
            let way_in = ways
                .min_by_key(|it| steps.distance(it.cell))
                .expect("it can be reached");
            let eye = center(way_in.cell) + way_in.side.to_vec3() * 1.2 + Vec3::Y * 1.6;
            let middle = room.cells().map(center).sum::<Vec3>() / room.cells().count() as f32;
            number += 1;
            stage.save(
                Transform::from_translation(eye).looking_at(middle + Vec3::Y, Vec3::Y),
                &folder.join(format!("{number:02}.png")),
            );
            let purpose = room.purpose.as_deref().unwrap_or("none");
            let props = dungeon
                .props()
                .iter()
                .filter(|it| it.room == Some(room.id))
                .count();
            let _ = writeln!(
                answers,
                "{number:02} {purpose} {props} props, {:?}, room {} of seed {seed}",
                dungeon.patterns_of(room),
                room.id.0
            );
        }
    }
    std::fs::write(folder.join("answers.txt"), answers).expect("the folder can be written");
}
