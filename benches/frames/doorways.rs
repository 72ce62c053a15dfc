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
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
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
            number += 1;
            let eye = from_doorway(&maze, &dungeon, &MazeLayout::default(), room);
            stage.save(eye, &folder.join(format!("{number:02}.png")));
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

/// Writes a picture of each of some models, which are among the assets, in each of two levels at random seeds.
pub fn models(folder: &Path, files: &[String]) {
    std::fs::create_dir_all(folder).expect("the folder can be made");
    let add = |config: DungeonConfig, file: &String| {
        config.with_room_model(RoomModel::new("own", file).with_least(1))
    };
    let config = files.iter().fold(DungeonConfig::keep(20, 20), add);
    let (mut stage, mut number) = (Stage::new(config.clone()), 0);
    stage.set_field_of_view(1.1);
    for _ in 0..2 {
        stage.replace(config.clone());
        stage.set(Some(Theme::keep()), true);
        stage.wait_for_scenes();
        let (maze, dungeon, layout) = (stage.get(), stage.get::<Dungeon>(), stage.get());
        for file in files {
            let room = dungeon
                .rooms()
                .iter()
                .find(|it| dungeon.model_of(it) == Some(file));
            number += 1;
            let eye = from_doorway(&maze, &dungeon, &layout, room.expect("each is placed"));
            stage.save(eye, &folder.join(format!("{number:02}.png")));
        }
    }
}

/// Writes two pictures of each zone of the descent, at a random seed: of its way in, and of its deepest room.
pub fn zones(folder: &Path) {
    std::fs::create_dir_all(folder).expect("the folder can be made");
    let mut stage = Stage::new(MazeConfig::new(2, 2));
    stage.set_field_of_view(1.1);
    let run = stage.load("levels/descent.run.ron");
    stage.replace(bevy_maze::world::RunHandle(run));
    for depth in 0..5 {
        stage.go_to_depth(depth);
        stage.set(None, true);
        stage.wait_for_scenes();
        let (maze, dungeon, layout): (Maze, Dungeon, MazeLayout) =
            (stage.get(), stage.get(), stage.get());
        println!("depth {depth} has the seed {:?}", maze.seed());
        for (zone, id) in dungeon.zones().iter().zip((0..).map(ZoneId)) {
            let file = |view: &str| {
                folder.join(format!(
                    "{depth}-{}-{view}.png",
                    zone.name.replace(' ', "_")
                ))
            };
            let leads_in = |it: &&Door| {
                it.between.map(|cell| dungeon.zone_at(cell) == Some(id)) == [false, true]
            };
            let is_entrance =
                |it: &&Door| it.kind == DoorKind::Plain && dungeon.room_at(it.between[1]).is_some();
            if let Some(door) = dungeon.doors().iter().filter(leads_in).find(is_entrance) {
                let eye = layout.cell_center(door.between[0]) - door.facing().to_vec3() * 0.9
                    + Vec3::Y * 1.6;
                stage.save(
                    Transform::from_translation(eye).looking_to(door.facing().to_vec3(), Vec3::Y),
                    &file("door"),
                );
            }
            let room = dungeon
                .rooms()
                .iter()
                .rfind(|it| it.zone.as_ref() == Some(&zone.name));
            stage.save(
                from_doorway(&maze, &dungeon, &layout, room.expect("a zone has rooms")),
                &file("room"),
            );
        }
    }
}

/// The view of a room's middle from the doorway that is nearest to the entrance.
fn from_doorway(maze: &Maze, dungeon: &Dungeon, layout: &MazeLayout, room: &Room) -> Transform {
    let (graph, steps) = (
        dungeon.room_graph(maze),
        Search::new(maze).distance_field(&[maze.entrance()]),
    );
    let ways = graph
        .doorways(Area::Room(room.id))
        .iter()
        .filter(|it| maze.is_open(it.cell, it.side));
    let way_in = ways
        .min_by_key(|it| steps.distance(it.cell))
        .expect("it can be reached");
    let eye =
        layout.cell_center(way_in.cell) + way_in.side.to_vec3() * (layout.cell_size / 2.0 - 0.3);
    let middle =
        room.cells().map(|it| layout.cell_center(it)).sum::<Vec3>() / room.cells().count() as f32;
    Transform::from_translation(eye + Vec3::Y * 1.6).looking_at(middle + Vec3::Y, Vec3::Y)
}
