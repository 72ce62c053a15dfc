//! The scenes and the spots of rooms that were drawn as templates.

use bevy::prelude::*;
use bevy_maze::{prelude::*, render::Theme};

use super::{
    art::scene,
    game::{Engine, Game, center, chest},
    themes::quick,
    triangles::Triangles,
};

/// Each has a door in the middle of any wall, and a chest in its north-west corner.
fn vaults() -> DungeonConfig {
    let vault = RoomTemplate::new("##D##\n#c..#\nD...D\n#...#\n##D##")
        .with_spot('c', "chest")
        .with_turning(true)
        .with_mirroring(true);
    let kind = RoomKind::new("vault").with_count(4).with_template(vault);
    DungeonConfig::new(24, 24).with_room_kind(kind).with_seed(1)
}

#[test]
fn a_room_s_scene_has_wall_behind_each_door_that_is_not_used() {
    for theme in [None, Some(quick(Theme::keep()))] {
        let mut game = Game::with_art(Engine::None);
        let scenes = MazeScenes::default().with_in_room("vault", Part::Room, scene(&mut game));
        let maze = game.spawn((vaults(), scenes));
        theme.into_iter().for_each(|it| game.insert(maze, it));
        game.settle(maze);
        let (triangles, grid) = (Triangles::of(&mut game), game.get::<Maze>(maze));
        let mut unused = 0;
        for room in game.get::<Dungeon>(maze).rooms() {
            let middle = Cell::new(room.min.col + 1, room.min.row + 1, 0);
            let is_unused = |side: &Direction| !grid.is_open(middle.neighbor(*side), *side);
            let sides = Direction::HORIZONTAL.into_iter().filter(is_unused);
            for side in sides.filter(|_| room.kind == "vault") {
                unused += 1;
                let (cell, out) = (middle.neighbor(side), side.to_vec3());
                let (sill, across) = (center(cell) + out * 1.35, out.cross(Vec3::Y));
                // Through the middle of the opening, and just inside each of its edges.
                for (aside, up) in [
                    (0.0, 1.4),
                    (0.0, 0.02),
                    (0.0, 2.78),
                    (1.33, 1.4),
                    (-1.33, 1.4),
                ] {
                    let aim = sill + across * aside + Vec3::Y * up;
                    let hit = triangles.cast(chest(cell), Dir3::new(aim - chest(cell)).unwrap());
                    let depth = hit
                        .filter(|it| it.is_front)
                        .map(|it| (it.point - sill).dot(out));
                    assert!(
                        depth.is_some_and(|it| (0.001..0.16).contains(&it)),
                        "{depth:?} behind {aim}"
                    );
                }
            }
        }
        assert!(unused > 3);
    }
}

#[test]
fn a_spot_faces_its_template_s_north_and_still_does_once_restored() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(vaults());
    for _ in 0..2 {
        let (spots, mut turned) = (game.all::<SpawnPoint>(), 0);
        assert_eq!(spots.len(), 4);
        for (entity, spot) in spots {
            let room = &game.get::<Dungeon>(maze).rooms()[spot.room.unwrap().0 as usize];
            let pose = *game.get::<Transform>(entity);
            // From the room's middle, the chest is a cell ahead and a cell to the left.
            let left = pose.left() * if room.mirrored { -3.0 } else { 3.0 };
            let middle = center(room.min).midpoint(center(room.max));
            assert!((middle + pose.forward() * 3.0 + left).distance(pose.translation) < 1e-3);
            assert_eq!(MazeLayout::default().spawn_transform(&spot), pose);
            turned += usize::from(room.turns != 0);
        }
        assert!(turned > 0);
        let text = game.view(maze, |view| ron::to_string(&view.save()).unwrap());
        let saved: bevy_maze::world::SavedLevel = ron::from_str(&text).unwrap();
        game.send(maze, saved);
        game.settle(maze);
    }
}
