//! Meshes, materials and scenes.

use std::collections::HashSet;

use bevy::{mesh::VertexAttributeValues, prelude::*};
use bevy_maze::prelude::*;

use super::game::{Engine, Game, center};
use crate::compat::OnAdd;

type Material = Handle<StandardMaterial>;

pub fn material(game: &mut Game) -> Material {
    game.world_mut().add_asset(StandardMaterial::default())
}

pub fn scene(game: &mut Game) -> Handle<WorldAsset> {
    game.world_mut().add_asset(WorldAsset::new(World::new()))
}

/// The material, middle, normal and area of every triangle.
fn faces(game: &mut Game) -> Vec<(Material, Vec3, Vec3, f32)> {
    let mut faces = Vec::new();
    for (entity, mesh) in game.all::<Mesh3d>() {
        let (place, material) = (
            game.get::<GlobalTransform>(entity),
            game.get::<MeshMaterial3d<StandardMaterial>>(entity),
        );
        for triangle in game
            .world()
            .resource::<Assets<Mesh>>()
            .get(&mesh)
            .unwrap()
            .triangles()
            .unwrap()
        {
            let normal = place.rotation() * *triangle.normal().unwrap();
            faces.push((
                material.0.clone(),
                *place * triangle.centroid(),
                normal,
                triangle.area(),
            ));
        }
    }
    faces
}

pub fn placed(game: &mut Game, scene: &Handle<WorldAsset>) -> Vec<GlobalTransform> {
    let roots = game
        .all::<WorldAssetRoot>()
        .into_iter()
        .filter(|root| root.1.0 == *scene);
    roots
        .map(|(entity, _)| *game.get::<GlobalTransform>(entity))
        .collect()
}

#[test]
fn equal_walls_share_a_mesh_with_tangents_and_a_texture_in_metres() {
    let mut game = Game::with_art(Engine::None);
    game.build(MazeConfig::new(40, 40).with_seed(1));
    let walls = game.all::<Wall>();
    let meshes: HashSet<_> = walls
        .iter()
        .map(|wall| game.get::<Mesh3d>(wall.0).id())
        .collect();
    assert!(
        meshes.len() * 6 < walls.len(),
        "{} meshes for {} walls",
        meshes.len(),
        walls.len()
    );
    for mesh in meshes
        .into_iter()
        .map(|id| game.world().resource::<Assets<Mesh>>().get(id).unwrap())
    {
        let points = mesh
            .attribute(Mesh::ATTRIBUTE_POSITION)
            .unwrap()
            .as_float3()
            .unwrap();
        let Some(VertexAttributeValues::Float32x2(uvs)) = mesh.attribute(Mesh::ATTRIBUTE_UV_0)
        else {
            panic!()
        };
        let Some(VertexAttributeValues::Float32x4(tangents)) =
            mesh.attribute(Mesh::ATTRIBUTE_TANGENT)
        else {
            panic!()
        };
        for first in (0..points.len()).step_by(4) {
            let (across, texture) = (
                Vec3::from(points[first + 2]) - Vec3::from(points[first]),
                Vec2::from(uvs[first + 2]) - Vec2::from(uvs[first]),
            );
            assert!((across.length() - texture.length()).abs() < 1e-3);
            assert!((across.dot(Vec4::from(tangents[first]).xyz()) - texture.x).abs() < 1e-3);
        }
    }
}

#[test]
fn a_room_s_material_covers_just_the_faces_that_look_into_it() {
    let mut game = Game::with_art(Engine::None);
    let [general, upstairs, goal_walls, goal_floor] = [(); 4].map(|()| material(&mut game));
    let materials = MazeMaterials::default()
        .with_in_room("goal", Surface::Wall, goal_walls.clone())
        .with_in_room("goal", Surface::Floor, goal_floor.clone())
        .with_on_floor(1, Surface::Wall, upstairs.clone())
        .with(Surface::Wall, general.clone());
    let maze = game.build((
        DungeonConfig::new(20, 20).with_floors(2).with_seed(2),
        materials,
    ));
    let room = game
        .get::<Dungeon>(maze)
        .rooms()
        .iter()
        .find(|room| room.kind == "goal")
        .unwrap()
        .clone();
    let (min, max) = (
        center(room.min) - Vec3::new(1.5, 0.0, 1.5),
        center(room.max) + Vec3::new(1.5, 2.8, 1.5),
    );
    let faces = faces(&mut game);
    let area = |material: &Material| {
        faces
            .iter()
            .filter(|face| face.0 == *material)
            .map(|face| face.3)
            .sum::<f32>()
    };
    assert!((area(&goal_floor) - (max - min).xz().element_product()).abs() < 0.1);
    assert!(area(&goal_walls) > 20.0 && area(&general) > 20.0 && area(&upstairs) > 20.0);
    for (material, middle, normal, _) in &faces {
        let in_front = *middle + *normal * 0.01;
        let inside = |margin: f32| {
            in_front
                .cmpgt(min + margin * Vec3::new(1.0, 0.0, 1.0))
                .all()
                && in_front
                    .cmplt(max - margin * Vec3::new(1.0, 0.0, 1.0))
                    .all()
        };
        assert!(*material != goal_walls || inside(-0.2));
        assert!(*material != general || middle.y < 3.0);
        assert!(*material != upstairs || middle.y > 2.9 && !inside(0.155));
    }
}

#[test]
fn scenes_stand_on_each_side_and_cell_over_merged_colliders() {
    let mut game = Game::with_art(Engine::Rapier);
    let config = MazeConfig::new(18, 5).with_floors(2).with_seed(3);
    let maze = game.build(config.clone());
    let colliders = game.census()[1];
    let [plain, mossy, post, floor, ceiling, ladder] = [(); 6].map(|()| scene(&mut game));
    let parts = [
        Part::WallSide,
        Part::WallSide,
        Part::Post,
        Part::FloorTile,
        Part::CeilingTile,
        Part::Ladder,
    ];
    let scenes = parts
        .into_iter()
        .zip([&plain, &mossy, &post, &floor, &ceiling, &ladder]);
    game.insert(
        maze,
        scenes.fold(MazeScenes::default(), |all, (part, scene)| {
            all.with(part, scene.clone())
        }),
    );
    game.settle(maze);
    assert_eq!(game.census()[1], colliders);

    let grid = game.get::<Maze>(maze).clone();
    let ladders = grid
        .size()
        .cells()
        .filter(|&cell| grid.is_open(cell, Direction::Up))
        .count();
    let closed = 2 * (18 * 6 + 19 * 5) - (179 - ladders) - 2;
    let [plain, mossy] = [&plain, &mossy].map(|scene| placed(&mut game, scene));
    assert!(plain.len() + mossy.len() == closed && plain.len().min(mossy.len()) > closed / 3);
    for side in plain.iter().chain(&mossy) {
        let [front, back] = [1.5, -1.5]
            .map(|way| MazeLayout::default().cell_at(side.translation() + side.forward() * way));
        let facing = back.side_towards(front).unwrap();
        assert!(!grid.is_open(back, facing) && !grid.is_open(front, facing.opposite()));
        assert!(
            side.translation()
                .distance(center(front).midpoint(center(back)))
                < 1e-3
        );
    }
    let counts = [&floor, &ceiling, &ladder].map(|scene| placed(&mut game, scene).len());
    assert_eq!(counts, [180 - ladders, 90 - ladders, ladders]);
    assert!(placed(&mut game, &post).iter().all(|post| {
        (post.translation() / 3.0).distance((post.translation() / 3.0).round()) < 1e-3
    }));
    // All that is left of the walls' meshes is the landings' rails.
    assert!(
        game.all::<Wall>().iter().all(
            |(entity, wall)| wall.size.y < 2.0 || game.world().get::<Mesh3d>(*entity).is_none()
        )
    );
}

#[test]
fn a_room_s_scene_replaces_only_what_is_seen() {
    let mut game = Game::with_art(Engine::Rapier);
    let hall = scene(&mut game);
    let scenes = MazeScenes::default().with_in_room("start", Part::Room, hall.clone());
    let maze = game.build((
        DungeonConfig::new(20, 20).with_seed(2),
        scenes,
        MazeLayout::default().with_roof(true),
    ));
    super::agreement::assert_whole_agreement(&mut game, maze);
    let room = game.get::<Dungeon>(maze).rooms()[0].clone();
    assert_eq!(
        placed(&mut game, &hall)[0].translation(),
        center(room.min).midpoint(center(room.max))
    );
    let is_floor = |face: &&(Material, Vec3, Vec3, f32)| face.1.y.abs() < 1e-4 && face.2.y > 0.9;
    let faces = faces(&mut game);
    let cells: HashSet<Cell> = faces
        .iter()
        .filter(is_floor)
        .map(|face| MazeLayout::default().cell_at(face.1))
        .collect();
    assert!(!cells.contains(&room.min) && cells.contains(&game.get::<Maze>(maze).exits()[0]));
}

/// Two rooms that share a wall, and the door in it. The `"vault"` ends where its chunk does.
fn adjoining_rooms() -> (Maze, Dungeon) {
    let mut maze = Maze::new(MazeSize::new(18, 5, 1)).unwrap();
    let room = |id: u32, kind: &str, [west, east]: [i32; 2]| {
        serde_json::json!({"id": id, "kind": kind, "min": [west, 1, 0], "max": [east, 3, 0],
            "depth": 0.0, "turns": 0, "mirrored": false})
    };
    let dungeon: Dungeon = serde_json::from_value(serde_json::json!({
        "rooms": [room(0, "cellar", [11, 13]), room(1, "vault", [14, 15])],
        "doors": [{"id": 0, "between": [[13, 2, 0], [14, 2, 0]], "lock": null}],
        "keys": [], "spots": [],
    }))
    .unwrap();
    for room in dungeon.rooms() {
        for cell in room.cells() {
            for side in [Direction::East, Direction::South] {
                if room.contains(cell.neighbor(side)) {
                    maze.open(cell, side).unwrap();
                }
            }
        }
    }
    maze.open(Cell::new(13, 2, 0), Direction::East).unwrap();
    maze.open(Cell::new(15, 2, 0), Direction::East).unwrap();
    (maze, dungeon)
}

#[test]
fn a_room_s_scenes_go_all_round_it_whatever_lies_beyond() {
    for walls in [
        WallEntities::PerSide,
        WallEntities::PerRun,
        WallEntities::PerChunk,
    ] {
        let mut game = Game::with_art(Engine::None);
        let [post, side, frame] = [(); 3].map(|()| scene(&mut game));
        let scenes = MazeScenes::default()
            .with_in_room("vault", Part::Post, post.clone())
            .with_in_room("vault", Part::WallSide, side.clone())
            .with_in_room("vault", Part::DoorFrame, frame.clone());
        let layout = MazeLayout::default().with_wall_entities(walls);
        game.build((adjoining_rooms(), scenes, layout));
        let posts: HashSet<IVec2> = (placed(&mut game, &post).iter())
            .map(|post| (post.translation().xz() / 3.0).round().as_ivec2())
            .collect();
        let rim = (14..=16)
            .flat_map(|x| (1..=4).map(move |z| IVec2::new(x, z)))
            .filter(|post| post.x != 15 || post.y == 1 || post.y == 4);
        assert_eq!(posts, rim.collect());
        let sides = placed(&mut game, &side);
        assert_eq!((sides.len(), placed(&mut game, &frame).len()), (8, 1));
        for side in sides {
            let ahead = layout.cell_at(side.translation() + side.forward() * 1.5);
            assert!((14..=15).contains(&ahead.col) && (1..=3).contains(&ahead.row));
        }
    }
}

/// The materials of the four jambs of the vault's two doorways, two triangles each.
fn jambs(game: &mut Game) -> Vec<Material> {
    let is_jamb = |&(_, middle, normal, _): &(Material, Vec3, Vec3, f32)| {
        [42.0, 48.0].iter().any(|x| (middle.x - x).abs() < 0.15)
            && middle.y > 0.0
            && (middle.z + 1.35 * normal.z - 7.5).abs() < 1e-3
            && normal.z.abs() > 0.9
    };
    let jambs = faces(game).into_iter().filter(is_jamb);
    jambs.map(|face| face.0).collect()
}

#[test]
fn a_room_s_doorways_look_the_same_on_every_side() {
    let mut game = Game::with_art(Engine::None);
    let (gold, hall) = (material(&mut game), scene(&mut game));
    let materials = MazeMaterials::default().with_in_room("vault", Surface::Wall, gold.clone());
    let maze = game.build((adjoining_rooms(), materials));
    assert_eq!(jambs(&mut game), vec![gold.clone(); 8]);
    // A room's scene ends at its walls, so the jambs must stay.
    game.insert(
        maze,
        MazeScenes::default().with_in_room("vault", Part::Room, hall),
    );
    game.settle(maze);
    assert_eq!(jambs(&mut game), vec![gold; 8]);
}

#[test]
fn no_floor_mesh_is_left_under_floor_tiles_where_chunks_meet() {
    let mut game = Game::with_art(Engine::None);
    let scenes = MazeScenes::default().with(Part::FloorTile, scene(&mut game));
    game.build((MazeConfig::new(18, 18).with_seed(1), scenes));
    for (_, middle, normal, _) in faces(&mut game) {
        let inside = middle.xz().min_element() > 0.0 && middle.xz().max_element() < 54.0;
        assert!(
            !inside || normal.y < 0.9 || middle.y.abs() > 0.01,
            "{middle}"
        );
    }
}

#[test]
fn what_an_observer_inserts_stays() {
    let mut game = Game::with_art(Engine::None);
    let own = MeshMaterial3d(material(&mut game));
    let copy = own.clone();
    game.add_observer(move |wall: OnAdd<Wall>, mut commands: Commands| {
        commands.entity(wall.entity).insert(copy.clone());
    });
    game.build(MazeConfig::new(3, 3));
    assert!(
        game.all::<Wall>()
            .iter()
            .all(|wall| *game.get::<MeshMaterial3d<StandardMaterial>>(wall.0) == own)
    );
}

#[test]
fn a_wide_minimap_has_a_wall_just_where_a_side_is_closed() {
    let mut game = Game::with_art(Engine::None);
    let config = MazeConfig::new(90, 6).with_sparseness(0.2).with_seed(1);
    let maze = config.generate().unwrap();
    game.build(maze.clone());
    let here = (maze.size().cells())
        .find(|&cell| cell.col == 45 && !maze.is_solid(cell))
        .unwrap();
    let explorer = game.spawn((Explorer, Transform::from_translation(center(here))));
    let map = game.spawn(Minimap::new(explorer).with_radius(50).with_fog(false));
    game.frames(2);
    let images = game.world().resource::<Assets<Image>>();
    let image = images.get(&game.get::<ImageNode>(map).image).unwrap();
    let cell_pixels = image.width() as f32 / 101.0;
    // The explorer's arrow hides the sides of its own cell.
    let is_clear = |cell: Cell| cell.col.abs_diff(here.col) > 1 && !maze.is_solid(cell);
    for cell in maze.size().cells().filter(|&cell| is_clear(cell)) {
        for side in Direction::HORIZONTAL {
            let cells = (center(cell) - center(here)) / 3.0 + side.to_vec3() / 2.0 + 50.5;
            let at = (cells.xz() * cell_pixels).as_uvec2();
            let is_white = image.get_color_at(at.x, at.y).unwrap().luminance() > 0.75;
            assert_eq!(is_white, !maze.is_open(cell, side), "{side} of {cell}");
        }
    }
}

#[test]
fn the_hint_lies_on_the_route_and_goes_when_removed() {
    let mut game = Game::with_art(Engine::None);
    let maze = game.build(MazeConfig::new(6, 6).with_seed(4));
    let explorer = game.spawn((
        Explorer,
        Transform::from_translation(center(Cell::new(2, 2, 0))),
    ));
    let (before, old) = (game.census(), faces(&mut game));
    game.insert(explorer, Hint::new(100));
    game.frames(2);
    let arrows = faces(&mut game)
        .into_iter()
        .filter(|face| !old.contains(face));
    let marked: HashSet<Cell> = arrows
        .map(|face| MazeLayout::default().cell_at(face.1))
        .collect();
    let route = game
        .get::<Maze>(maze)
        .route_to_exit(Cell::new(2, 2, 0))
        .unwrap();
    assert_eq!(marked, route.cells().iter().copied().collect());
    game.world_mut().entity_mut(explorer).remove::<Hint>();
    assert_eq!(game.census(), before);
}
