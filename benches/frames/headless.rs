//! The work that needs no renderer: culling itself, and making a theme's meshes and textures.

use std::time::Instant;

use bevy::{
    camera::visibility::{VisibilityPlugin, VisibilitySystems},
    ecs::schedule::SingleThreadedExecutor,
    mesh::MeshPlugin,
    prelude::*,
};
use bevy_maze::{
    prelude::*,
    render::{MazeCulling, Theme},
};

use crate::{
    harness::{Target::AtMost, median, report},
    stage::{poses, settle},
};

/// When this frame's culling began, and how long each frame's took.
#[derive(Resource)]
struct Watch(Instant, Vec<f64>);

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin::default(),
        MeshPlugin,
        VisibilityPlugin,
        MazePlugin::default(),
    ))
    .init_asset::<Image>()
    .init_asset::<StandardMaterial>()
    .insert_resource(BuildBudget::UNLIMITED)
    .insert_resource(Watch(Instant::now(), Vec::new()));
    // Exclusive, so that nothing else is timed with it.
    let start = |world: &mut World| world.resource_mut::<Watch>().0 = Instant::now();
    let stop = |world: &mut World| {
        let watch = world.resource_mut::<Watch>().into_inner();
        watch.1.push(watch.0.elapsed().as_secs_f64());
    };
    app.edit_schedule(PostUpdate, |schedule| {
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .add_systems((
                (start
                    .after(TransformSystems::Propagate)
                    .after(VisibilitySystems::CalculateBounds))
                .before(MazeSystems::Cull),
                (stop.after(MazeSystems::Cull)).before(VisibilitySystems::VisibilityPropagate),
            ));
    });
    app.finish();
    app.cleanup();
    app
}

pub fn own_time() {
    for walls in [WallEntities::PerRun, WallEntities::PerChunk] {
        let mut worlds = [1000, 32].map(|side| {
            let (mut app, maze) = (app(), MazeConfig::new(side, side).with_seed(1).generate());
            let maze = maze.expect("the settings are good");
            let first = (side as i32 - 32) / 32 * 16;
            let is_central = |cell: Cell| {
                [cell.col, cell.row]
                    .iter()
                    .all(|it| (first..first + 32).contains(it))
            };
            let poses = poses(&maze, 200, is_central);
            let layout = MazeLayout::default()
                .with_roof(true)
                .with_wall_entities(walls);
            let world = app.world_mut();
            let maze = world.spawn((maze, layout)).id();
            // At a run to an entity, so large a maze must be streamed.
            if walls == WallEntities::PerRun {
                world.entity_mut(maze).insert(Streaming::new(300.0));
                world.spawn((Explorer, poses[0]));
            }
            let camera = world
                .spawn((Camera3d::default(), MazeCulling, poses[0]))
                .id();
            settle(&mut app, maze);
            (app, camera, poses)
        });
        // The two take turns. The camera turns on the spot for a few frames at each pose.
        let mut times = [Vec::new(), Vec::new()];
        for pose in 0..200 {
            for ((app, camera, poses), times) in worlds.iter_mut().zip(&mut times) {
                app.world_mut().resource_mut::<Watch>().1.clear();
                for _ in 0..4 {
                    poses[pose].rotate_y(0.3);
                    app.world_mut().entity_mut(*camera).insert(poses[pose]);
                    app.update();
                }
                times.push(app.world().resource::<Watch>().1[1..].iter().sum::<f64>() / 3.0);
            }
        }
        let [large, small] = times.map(|times| median(times) * 1e6);
        let what = format!("{walls:?}, 1000×1000 over 32×32: {large:.0} and {small:.0} µs a frame");
        report(what, large / small, AtMost(1.2, 1.0));
    }
}

pub fn baking() {
    const SIDE: u32 = 64;
    for (name, theme) in [
        ("keep", Theme::keep()),
        ("cave", Theme::cave()),
        ("garden", Theme::garden()),
        ("chamber", Theme::chamber()),
    ] {
        let mut app = app();
        let mut build = |side: u32, theme: Option<Theme>| {
            let (began, config) = (Instant::now(), MazeConfig::new(side, side).with_seed(1));
            let layout = MazeLayout::default().with_roof(name != "garden");
            let mut maze = app.world_mut().spawn((config, layout));
            theme.map(|theme| maze.insert(theme).id());
            let maze = maze.id();
            settle(&mut app, maze);
            began.elapsed().as_secs_f64()
        };
        let painting = build(2, Some(theme.clone()));
        let (plain, themed) = (build(SIDE, None), build(SIDE, Some(theme)));
        let meshes = app.world().resource::<Assets<Mesh>>().iter().map(|it| it.1);
        let baked = meshes.filter(|mesh| mesh.contains_attribute(Mesh::ATTRIBUTE_UV_1));
        let size = |mesh: &Mesh| {
            mesh.get_vertex_buffer_size() + mesh.get_index_buffer_bytes().map_or(0, <[u8]>::len)
        };
        let cells = f64::from(SIDE * SIDE);
        println!(
            "  {name}: textures in {painting:.1} s; {:.0} ms a chunk, {:.0}× plain; {:.0} kB a cell",
            themed * 256e3 / cells,
            themed / plain,
            baked.map(size).sum::<usize>() as f64 / cells / 1e3,
        );
    }
}
