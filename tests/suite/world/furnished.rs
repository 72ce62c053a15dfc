//! Furnished levels in play: bodies get round the props, which are entities that a game can remove.

use std::collections::{BTreeSet, HashMap, HashSet};

use bevy::{camera::visibility::VisibilityPlugin, math::vec3, mesh::MeshPlugin, prelude::*};
use bevy_maze::prelude::*;

use super::{
    autopilot::assert_won,
    chases::{STEP, walk},
    game::{Engine, Game, center, chest},
    lamps::cell,
    themes::quick,
};
use crate::dice::Dice;

on_each_engine!(
    the_autopilot_wins_furnished_keeps_and_caves,
    a_body_that_chases_walks_round_a_table,
    solid_props_have_colliders_that_agree_with_raycasts,
);

/// A cabinet that fills the middle cell, with candles on it.
const CABINET: &str = r#"(prop: "cabinet", place: center, required: true,
    with: [(prop: "candles", place: on_top)])"#;

const TABLE: &str = r#"(prop: "long_table", place: center, required: true)"#;

/// One room, with a key and a locked door.
///
/// ```text
///     +---+---+---+
///     | K         |
/// +---+           +---+
/// | S             D G |
/// +---+           +---+
///     |           |
///     +---+---+---+
/// ```
pub fn parlour() -> (Maze, Dungeon) {
    let mut maze = Maze::new(MazeSize::new(5, 3, 1)).unwrap();
    let builder = (Dungeon::builder().with_room("parlour", cell(1, 0), cell(3, 2)))
        .with_locked_door(cell(3, 1), Direction::East, LockId(0))
        .with_key(cell(1, 0), LockId(0));
    builder.carve(&mut maze).unwrap();
    for col in [0, 3] {
        maze.open(cell(col, 1), Direction::East).unwrap();
    }
    maze.set_entrance(cell(0, 1)).unwrap();
    maze.set_exits([cell(4, 1)]).unwrap();
    let dungeon = builder.build(&maze).unwrap();
    (maze, dungeon)
}

/// A furnishing that puts these items in a room of the kind `parlour`, and nothing elsewhere.
pub fn with_items(items: &str) -> Furnishing {
    let text = format!(
        r#"(built_in_purposes: false, props: {{"cabinet": (size: (2.6, 1.8, 2.6))}},
        purposes: {{"parlour": (items: [{items}])}})"#
    );
    Furnishing::from_ron(text).unwrap()
}

pub fn props(game: &Game, maze: Entity) -> Vec<Prop> {
    game.get::<Dungeon>(maze).props().to_vec()
}

#[track_caller]
pub fn find(game: &mut Game, is_wanted: impl Fn(&Prop) -> bool) -> (Entity, Prop) {
    let all = game.all::<Prop>().into_iter();
    let wanted = all.filter(|it| is_wanted(&it.1));
    wanted.min_by_key(|it| it.1.id).expect("such a prop")
}

/// The horizontal distance from a point to a box.
pub fn gap(place: Transform, size: Vec3, point: Vec3) -> f32 {
    let own = place.rotation.inverse() * (point - place.translation);
    (own.abs() - size / 2.0).xz().max(Vec2::ZERO).length()
}

/// Whether the navigation mesh has a point of the ground floor, in the maze's space.
pub fn is_on_nav_mesh(view: MazeView, point: Vec3) -> bool {
    let mesh = (view.chunk_nav_mesh(0.3, view.layout().cell_at(point))).unwrap();
    mesh.polygons.iter().any(|polygon| {
        let corner = |at: usize| mesh.vertices[polygon[at % polygon.len()]].xz() - point.xz();
        (0..polygon.len()).all(|at| corner(at).perp_dot(corner(at + 1)) >= -1e-4)
    })
}

fn gap_to_props(props: &[Prop], feet: Vec3) -> f32 {
    let is_level = |it: &&Prop| it.solid && (-it.size.y..1.8).contains(&(it.at.y - feet.y));
    let gaps = props.iter().filter(is_level);
    (gaps.map(|it| gap(it.transform(), it.size, feet))).fold(f32::MAX, f32::min)
}

fn spawned(game: &mut Game) -> BTreeSet<PropId> {
    game.all::<Prop>().iter().map(|it| it.1.id).collect()
}

fn removals(game: &Game) -> Vec<PropId> {
    Vec::from_iter(game.heard::<PropRemoved>().iter().map(|it| it.prop))
}

/// A new game with a level that was saved, and has been through both formats.
pub fn restored(saved: &SavedLevel) -> (Game, Entity) {
    let saved: SavedLevel = postcard::from_bytes(&postcard::to_allocvec(saved).unwrap()).unwrap();
    let saved: SavedLevel = ron::from_str(&ron::to_string(&saved).unwrap()).unwrap();
    let mut game = Game::new(Engine::None);
    let maze = game.spawn(());
    game.send(maze, saved);
    game.settle(maze);
    (game, maze)
}

/// `FURNISHED_RUNS` is how many levels, which are then 24×24.
fn the_autopilot_wins_furnished_keeps_and_caves(engine: Engine) {
    let runs = std::env::var("FURNISHED_RUNS");
    let (count, cols) = runs.map_or((6, 18), |count| (count.parse().unwrap(), 24));
    let level = |&seed: &u64| {
        let config = [DungeonConfig::keep, DungeonConfig::caves][seed as usize % 2](cols, cols);
        let config = config
            .with_terrain(false)
            .with_floors(1 + u32::from(seed % 3 == 2));
        (config.with_seed(seed), Transform::IDENTITY)
    };
    for batch in Vec::from_iter(0..count).chunks(25) {
        let mut game = assert_won(engine, 10, batch.iter().map(level));
        assert!(game.count::<With<Prop>>() > 20 * batch.len());
    }
}

#[test]
fn a_chaser_reaches_a_target_behind_a_table_without_touching_it() {
    let mut game = Game::new(Engine::None);
    let maze = game.build((parlour(), with_items(TABLE)));
    let (_, table) = find(&mut game, |it| it.kind == "long_table");
    game.view(maze, move |view| {
        for radius in [0.2_f32, 0.3, 0.5] {
            for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
                let [from, to] = [-(radius + 0.3), 0.3]
                    .map(|off| table.transform() * (way * (table.size / 2.0 * off.signum() + off)));
                let track = walk(view, from, to, Chaser::new(radius)).unwrap();
                let what = format!("{radius} m from {from} to {to}");
                assert!(track[track.len() - 1].distance(to) < radius + 0.2, "{what}");
                assert!((track.len() as f32 * STEP) < 9.0, "{what} wanders");
                for feet in track {
                    let gap = gap(table.transform(), table.size, feet);
                    assert!(gap >= radius, "{what} touches at {feet}");
                }
            }
        }
    });
}

fn a_body_that_chases_walks_round_a_table(engine: Engine) {
    let mut game = Game::new(engine);
    let body = game.spawn(Player::default());
    let maze = game.build((parlour(), with_items(TABLE)));
    let (_, table) = find(&mut game, |it| it.kind == "long_table");
    let [from, to] = [-1.2, 1.2].map(|z| table.transform() * (Vec3::Z * z));
    game.teleport(body, from + Vec3::Y * 0.9);
    for _ in 0..120 {
        let place = *game.get::<Transform>(body);
        let feet = place.translation.with_y(0.0);
        assert!(gap(table.transform(), table.size, feet) > 0.3, "at {feet}");
        let way = game.view(maze, move |it| it.direction_to(feet, to, default()));
        let own = place.rotation.inverse() * way.unwrap();
        game.get_mut::<PlayerInput>(body).movement = Vec2::new(own.x, -own.z);
        game.update();
    }
    assert!(game.position(body).with_y(0.0).distance(to) < 0.2);
}

#[test]
fn chasers_cross_furnished_levels_without_touching_a_prop_or_dithering() {
    for seed in 0..6 {
        let config = [DungeonConfig::keep, DungeonConfig::caves][seed as usize % 2](20, 20);
        let mut game = Game::new(Engine::None);
        let config = config.with_terrain(false).with_seed(seed);
        let maze = game.build(config.with_floors(1 + seed as u32 / 4));
        let doors = game.get::<Dungeon>(maze).doors().to_vec();
        for door in doors.iter().filter(|it| it.kind != DoorKind::Window) {
            game.send(maze, DungeonAction::OpenDoor(door.id));
        }
        game.update();
        game.view(maze, move |view| chase_about(view, Dice(seed)));
    }
}

fn chase_about(view: MazeView, mut dice: Dice) {
    let (grid, dungeon) = (view.maze().unwrap(), view.dungeon().unwrap());
    let cells = dungeon.rooms().iter().flat_map(Room::cells);
    let cells =
        Vec::from_iter(cells.filter(|&it| !grid.is_solid(it) && grid.stairs_at(it).is_none()));
    for radius in [0.2, 0.3, 0.5].repeat(8) {
        // Nearer to the props, a point may be in a gap that has no way out.
        let [(first, from), (last, to)] = [(); 2].map(|()| {
            loop {
                let cell = dice.pick(&cells);
                let feet = center(cell) + vec3(dice.real(-0.7, 0.7), 0.0, dice.real(-0.7, 0.7));
                if gap_to_props(dungeon.props(), feet) > 1.1 {
                    break (cell, feet);
                }
            }
        });
        let what = format!("{radius} m from {from} to {to} in level {:?}", grid.seed());
        let chaser = Chaser::new(radius).with_range(500);
        let track = walk(view, from, to, chaser).expect(&what);
        // Routes keep clear of the upright rectangle around a prop that is turned.
        assert!(track[track.len() - 1].distance(to) < radius + 0.3, "{what}");
        let search = Search::new(grid).with_rule(view.door_rule(None));
        let steps = search.a_star(first, &[last]).unwrap().cells().len();
        let length = track.len() as f32 * STEP;
        assert!(length < 3.6 * (steps + 3) as f32, "{what} wanders");
        let turns_back = |it: &&[Vec3]| (it[1] - it[0]).dot(it[2] - it[1]) < -0.7 * STEP * STEP;
        let turns = Vec::from_iter(track.windows(3).filter(turns_back).map(|it| it[1]));
        assert!(turns.len() <= 2, "{what} dithers at {turns:?}");
        for feet in track {
            let gap = gap_to_props(dungeon.props(), feet);
            assert!(gap >= radius, "{what} is {gap} from a prop at {feet}");
        }
    }
}

fn solid_props_have_colliders_that_agree_with_raycasts(engine: Engine) {
    let mut game = Game::new(engine);
    let maze = game.build(DungeonConfig::keep(20, 20).with_seed(1));
    let (all, mut entities) = (props(&game, maze), game.all::<Prop>());
    entities.sort_by_key(|it| it.1.id);
    assert!(entities.iter().map(|it| &it.1).eq(&all));
    let dungeon = game.get::<Dungeon>(maze);
    for prop in &all {
        let room = dungeon.room_at(MazeLayout::default().cell_at(prop.at.with_y(0.0)));
        assert_eq!(prop.room, room.map(|it| it.id), "{prop:?}");
    }
    // From just over each prop, to just under its top and to just short of it.
    let seen = all.iter().filter(|it| !it.see_through && it.size.y > 0.1);
    let line = |prop: &Prop, end: f32| {
        let top = vec3(0.45, 1.0, -0.45) * prop.size;
        [0.02, end].map(|up| prop.transform() * (top + Vec3::Y * up))
    };
    let lines = Vec::from_iter(
        seen.clone()
            .flat_map(|it| [-0.02, 0.005].map(|end| line(it, end))),
    );
    let blocked = game.blocked(lines.clone());
    let hits = game.view(maze, move |view| {
        let cast =
            |&[from, to]: &[Vec3; 2]| view.cast_ray(Ray3d::new(from, Dir3::NEG_Y), from.y - to.y);
        Vec::from_iter(lines.iter().map(cast))
    });
    let mut counts = [0; 2];
    for ((prop, blocked), hits) in seen.zip(blocked.chunks(2)).zip(hits.chunks(2)) {
        // Something else stands on it, or it lies within another prop's box.
        if blocked[1] {
            continue;
        }
        let hit = hits[0].as_ref().map(|it| it.prop);
        assert_eq!(blocked[0], prop.solid, "{prop:?}");
        assert_eq!(hit, prop.solid.then_some(Some(prop.id)), "{prop:?}");
        counts[usize::from(prop.solid)] += 1;
    }
    assert!(counts[0] > 10 && counts[1] > 30, "{counts:?}");
}

#[test]
fn every_built_in_kind_has_a_model_of_its_size_that_equal_props_share() {
    let kinds = Furnishing::default().kinds().to_vec();
    let item = |name: &str| format!("(prop: {name:?}, count: 6, required: true),");
    let items = String::from_iter(kinds.iter().map(|it| item(&it.name)));
    let mut grid = Maze::new(MazeSize::new(30, 30, 1)).unwrap();
    let builder = Dungeon::builder().with_room("parlour", cell(0, 0), cell(29, 29));
    builder.carve(&mut grid).unwrap();
    let (dungeon, mut game) = (builder.build(&grid).unwrap(), Game::with_art(Engine::None));
    let layout = MazeLayout::default().with_floor_height(4.0);
    game.build((grid, dungeon, layout, with_items(&items)));

    let (mut shared, mut faults) = (HashMap::<_, Vec<_>>::new(), BTreeSet::new());
    for (entity, prop) in game.all::<Prop>() {
        let world = game.world();
        let children = world.get::<Children>(entity).map_or(&[][..], |it| it);
        // Flames and the shadow on the floor have no solid material.
        let is_solid = |part: &&Entity| {
            let material = game.get::<MeshMaterial3d<StandardMaterial>>(**part);
            let materials = world.resource::<Assets<StandardMaterial>>();
            materials.get(material).unwrap().alpha_mode == AlphaMode::Opaque
        };
        let parts = children.iter().chain([&entity]).filter(is_solid);
        let [mut min, mut max] = [Vec3::MAX, Vec3::MIN];
        for &part in parts {
            let mesh = world
                .resource::<Assets<Mesh>>()
                .get(game.get::<Mesh3d>(part));
            // The box that stands in for a missing model has no colours.
            assert!(
                mesh.unwrap().contains_attribute(Mesh::ATTRIBUTE_COLOR),
                "{prop:?}"
            );
            let place = (game.get::<GlobalTransform>(part)).reparented_to(&prop.transform().into());
            for corner in (mesh.unwrap().triangles().unwrap()).flat_map(|it| it.vertices) {
                (min, max) = (min.min(place * corner), max.max(place * corner));
            }
        }
        let middle = Vec3::Y * prop.size.y / 2.0;
        let over = ((max - middle).max(middle - min) - prop.size / 2.0).max_element();
        let is_small = (max - min).cmplt(prop.size * 0.5 - 0.05).any();
        if over > 0.03 || is_small {
            faults.insert(format!(
                "{} of {} is {min:.2} to {max:.2}",
                prop.kind, prop.size
            ));
        }
        let mesh = game.get::<Mesh3d>(entity).id();
        shared.entry(prop.kind).or_default().push(mesh);
    }
    assert!(faults.is_empty(), "{faults:#?}");
    for kind in kinds {
        let variants = HashSet::<_>::from_iter(&shared[&kind.name]).len();
        assert!(variants <= 3, "{} has {variants} meshes", kind.name);
    }
}

#[test]
fn props_are_culled_while_a_wall_hides_their_room() {
    let mut game = Game::with(Engine::None, default(), |app| {
        app.add_plugins((MeshPlugin, VisibilityPlugin))
            .init_asset::<Image>()
            .init_asset::<StandardMaterial>();
    });
    let eye = Transform::from_translation(chest(cell(4, 0))).looking_at(chest(cell(2, 1)), Vec3::Y);
    game.spawn((Camera3d::default(), eye, MazeCulling));
    let layout = MazeLayout::default().with_roof(true);
    let maze = game.build((parlour(), with_items(CABINET), layout));
    let (cabinet, _) = find(&mut game, |it| it.kind == "cabinet");
    assert!(!game.get::<InheritedVisibility>(cabinet).get());
    game.send(maze, MazeEdit::Open(cell(3, 0), Direction::East));
    game.frames(3);
    assert!(game.get::<InheritedVisibility>(cabinet).get());
}

#[test]
fn a_removed_prop_takes_what_stands_on_it_and_opens_routes_and_sight() {
    for is_despawned in [true, false] {
        let mut game = Game::new(Engine::Rapier);
        let maze = game.build((parlour(), with_items(CABINET)));
        let (entity, cabinet) = find(&mut game, |it| it.kind == "cabinet");
        let (_, candles) = find(&mut game, |it| it.on == Some(cabinet.id));
        let [from, middle, to] = [1, 2, 3].map(|col| cell(col, 1));
        let are_open = |game: &mut Game| {
            let is_solid = game.blocked(vec![[chest(from), chest(to)]])[0];
            game.view(maze, move |view| {
                let way = view.direction_to(center(from), center(to), default());
                [
                    !is_solid,
                    view.sees(chest(from), chest(to)),
                    view.door_rule(None)(from, Direction::East),
                    way.unwrap().x > 0.999,
                    is_on_nav_mesh(view, center(middle)),
                ]
            })
        };
        assert_eq!(are_open(&mut game), [false; 5]);
        match is_despawned {
            true => _ = game.world_mut().despawn(entity),
            false => game.send(maze, DungeonAction::RemoveProp(cabinet.id)),
        }
        game.frames(4);
        assert_eq!(are_open(&mut game), [true; 5]);
        assert_eq!(removals(&game), [cabinet.id, candles.id]);
        assert_eq!(game.all::<Prop>().len(), props(&game, maze).len() - 2);
    }
}

#[test]
fn a_key_drops_to_the_floor_when_its_stand_goes() {
    let mut game = Game::new(Engine::None);
    game.build((parlour(), with_items(CABINET)));
    let (entity, stand) = find(&mut game, |it| it.key == Some(KeyId(0)));
    let height = |game: &mut Game| {
        let key = game.all::<Key>()[0].0;
        game.position(key).y
    };
    assert!((height(&mut game) - stand.size.y).abs() < 0.01);
    game.world_mut().despawn(entity);
    game.frames(2);
    assert_eq!(height(&mut game), 0.0);
}

#[test]
fn only_a_removed_prop_stays_gone_through_streaming_and_a_change_of_theme() {
    let mut game = Game::with_art(Engine::None);
    game.insert_resource(BuildBudget::UNLIMITED);
    let home = chest(cell(1, 8));
    let explorer = game.spawn((Explorer, Transform::from_translation(home)));
    let config = DungeonConfig::keep(64, 16).with_seed(2);
    let maze = game.build((config, Streaming::new(0.0)));
    let (entity, _) = find(&mut game, |it| it.solid && it.at.x < 40.0);
    let mut left = spawned(&mut game);
    game.world_mut().despawn(entity);
    game.frames(2);
    let gone = removals(&game);
    left.retain(|id| !gone.contains(id));
    assert!(!gone.is_empty() && !left.is_empty());

    game.teleport(explorer, chest(cell(62, 8)));
    game.frames(10);
    assert!(spawned(&mut game).is_disjoint(&left));
    game.teleport(explorer, home);
    game.frames(10);
    assert_eq!(spawned(&mut game), left);
    game.insert(maze, quick(Theme::cave()));
    game.settle(maze);
    assert_eq!((spawned(&mut game), removals(&game)), (left, gone));
}

#[test]
fn a_save_keeps_which_props_are_gone_even_in_the_frame_of_the_despawn() {
    for frames in [0, 2] {
        let mut game = Game::new(Engine::None);
        let maze = game.build((parlour(), with_items(CABINET)));
        let (entity, _) = find(&mut game, |it| it.kind == "cabinet");
        game.world_mut().despawn(entity);
        game.frames(frames);
        let (mut other, copy) = restored(&game.view(maze, |it| it.save()));
        game.frames(2);
        assert_eq!(props(&other, copy), props(&game, maze));
        assert_eq!(spawned(&mut other), spawned(&mut game));
        assert!(other.view(copy, |it| it.sees(chest(cell(1, 1)), chest(cell(3, 1)))));
    }
}

#[test]
fn a_new_level_removes_no_prop_and_has_all_of_its_own() {
    let mut game = Game::new(Engine::Rapier);
    let config = DungeonConfig::keep(18, 18).with_seed(3);
    let maze = game.build(config.clone());
    // It is despawned in the frame in which its level is replaced.
    let (entity, _) = find(&mut game, |it| it.solid);
    game.world_mut().despawn(entity);
    game.insert(maze, config);
    game.settle(maze);
    assert_eq!(spawned(&mut game).len(), props(&game, maze).len());
    game.world_mut().despawn(maze);
    game.frames(2);
    assert_eq!(removals(&game), []);
}

#[test]
fn another_roof_or_floor_height_keeps_the_props_and_another_cell_size_refurnishes() {
    let mut game = Game::new(Engine::Rapier);
    let config = DungeonConfig::keep(18, 18).with_floors(2).with_seed(4);
    // Terrain depends on the height of a storey.
    let config = config.with_terrain(false);
    let rules = SpawnRules::from(SpawnRule::new("guard", 30).in_rooms());
    let maze = game.build((config, rules));
    let (entity, _) = find(&mut game, |it| it.solid && it.at.y > 2.9);
    game.world_mut().despawn(entity);
    game.frames(2);
    let plan = |game: &mut Game| {
        let places = props(game, maze)
            .into_iter()
            .map(|it| (it.kind, it.at.xz()));
        let points = game.get::<SpawnPoints>(maze).clone();
        (Vec::from_iter(places), spawned(game), points)
    };
    let (before, gone, layout) = (plan(&mut game), removals(&game), MazeLayout::default());
    for layout in [layout.with_roof(true), layout.with_floor_height(3.5)] {
        game.insert(maze, layout);
        game.settle(maze);
        assert!(plan(&mut game) == before, "{layout:?}");
    }
    find(&mut game, |it| it.at.y == 3.5);

    // The prop that goes in this frame is one of the old ones.
    let (entity, _) = find(&mut game, |it| it.solid);
    game.world_mut().despawn(entity);
    game.insert(maze, layout.with_cell_size(4.0));
    game.settle(maze);
    let (after, all) = (plan(&mut game), props(&game, maze));
    assert!(after.0 != before.0 && after.2 != before.2);
    assert_eq!((after.1.len(), removals(&game)), (all.len(), gone));
    let points = game.all::<SpawnPoint>();
    assert_eq!(points.len(), 30);
    for (entity, point) in points {
        assert!(
            gap_to_props(&all, game.position(entity)) >= 0.3,
            "{point:?}"
        );
    }
}

#[test]
fn braziers_and_candles_are_lamps_whose_changes_are_saved() {
    for kind in ["brazier", "candles"] {
        let mut game = Game::new(Engine::None);
        let items = format!("(prop: {kind:?}, place: center)");
        let maze = game.build((parlour(), with_items(&items)));
        let (entity, lamp) = find(&mut game, |it| it.kind == kind);
        let light =
            |game: &mut Game, maze| game.view(maze, move |it| it.light_at(lamp.at + Vec3::ONE));
        let full = light(&mut game, maze);
        assert!(full > 0.2, "{full}");
        game.get_mut::<LampLight>(entity).intensity *= 0.5;
        game.update();
        let (mut other, copy) = restored(&game.view(maze, |it| it.save()));
        assert_eq!(
            [light(&mut game, maze), light(&mut other, copy)],
            [full / 2.0; 2]
        );

        // A game may animate a lamp until the frame in which it goes.
        game.get_mut::<LampLight>(entity).intensity *= 0.5;
        game.send(maze, DungeonAction::RemoveProp(lamp.id));
        game.frames(3);
        let (mut other, copy) = restored(&game.view(maze, |it| it.save()));
        assert_eq!([light(&mut game, maze), light(&mut other, copy)], [0.0; 2]);
    }
}

#[test]
fn a_wall_that_with_the_furniture_would_leave_no_way_is_refused() {
    let mut game = Game::new(Engine::None);
    let maze = game.build((parlour(), with_items(CABINET)));
    let close = |game: &mut Game, row| {
        game.send(maze, MazeEdit::Close(cell(1, row), Direction::East));
        game.update();
        (
            game.heard::<MazeEdited>().len(),
            game.heard::<EditFailed>().len(),
        )
    };
    assert_eq!([close(&mut game, 0), close(&mut game, 2)], [(1, 0), (1, 1)]);
    let (entity, _) = find(&mut game, |it| it.kind == "cabinet");
    game.world_mut().despawn(entity);
    game.update();
    assert_eq!(close(&mut game, 2), (2, 1));
}

#[test]
fn the_player_jumps_from_a_prop_only_under_a_roof() {
    let rise = |roof: bool| {
        let mut game = Game::new(Engine::Rapier);
        let layout = MazeLayout::default().with_roof(roof).with_floor_height(5.0);
        game.build((parlour(), with_items(TABLE), layout));
        let (_, table) = find(&mut game, |it| it.kind == "long_table");
        let player = game.spawn(Player::default());
        game.frames(10);
        game.teleport(player, table.at + Vec3::Y * (table.size.y + 1.0));
        game.frames(40);
        let before = game.position(player).y;
        assert!(before > table.size.y + 0.8, "it stands on the table");
        game.get_mut::<PlayerInput>(player).jump = true;
        game.frames(8);
        game.position(player).y - before
    };
    assert!(rise(true) > 0.2);
    assert!(rise(false).abs() < 0.02);
}

#[test]
fn a_standing_point_is_beside_the_table_that_covers_the_centre_of_its_cell() {
    let mut game = Game::new(Engine::None);
    let maze = game.build((parlour(), with_items(TABLE)));
    let (_, table) = find(&mut game, |it| it.kind == "long_table");
    let points = game.view(maze, |view| {
        [2, 0].map(|col| view.standing_point(cell(col, 1)))
    });
    assert_eq!(table.at, center(cell(2, 1)));
    assert!(
        (0.85..1.1).contains(&points[0].distance(table.at)),
        "{points:?}"
    );
    assert_eq!(points[1], center(cell(0, 1)));
}

#[test]
fn the_meshes_of_a_level_that_replaces_another_are_where_their_props_are() {
    let mut game = Game::with_art(Engine::None);
    let maze = game.spawn(Transform::IDENTITY);
    for seed in 0..40 {
        game.insert(maze, DungeonConfig::keep(16, 16).with_seed(seed));
        game.settle(maze);
        let children = game.all::<ChildOf>().into_iter();
        let parts = children.filter(|(_, of)| game.world().get::<Prop>(of.parent()).is_some());
        let offsets = Vec::from_iter(parts.map(|(part, of)| {
            let [part, prop] = [part, of.parent()].map(|it| game.get::<GlobalTransform>(it));
            part.translation().distance(prop.translation())
        }));
        assert!(
            offsets.len() > 50 && offsets.iter().all(|&it| it < 0.1),
            "seed {seed}"
        );
    }
}

#[test]
fn what_hangs_on_a_wall_goes_when_the_wall_is_opened() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(DungeonConfig::keep(24, 24).with_seed(1));
    let size = game.get::<Maze>(maze).size();
    let hung = props(&game, maze).into_iter().find_map(|prop| {
        let is_behind = |it: &Direction| {
            prop.kind == "banner" && it.to_vec3().dot(*prop.transform().back()) > 0.9
        };
        let side = Direction::HORIZONTAL.into_iter().find(is_behind)?;
        let cell = MazeLayout::default().cell_at(prop.at);
        size.contains(cell.neighbor(side))
            .then_some((prop.id, cell, side))
    });
    let (id, cell, side) = hung.unwrap();
    game.send(maze, MazeEdit::Open(cell, side));
    game.frames(3);
    assert!(game.get::<DungeonState>(maze).is_removed(id));
    assert!(game.all::<Prop>().iter().all(|it| it.1.id != id));
}
