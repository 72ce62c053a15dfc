//! What the plugin costs over a bare app that spawns the same entities and colliders.

use std::time::Instant;

use bevy::{ecs::bundle::NoBundleEffect, prelude::*};
use bevy_maze::{
    geometry::{Maze2d, Shape},
    prelude::*,
};
use bevy_rapier3d::prelude::*;

use crate::{
    game::{self, frame},
    harness::{Target::AtMost, compare, median, report},
};

const ROUNDS: u64 = 15;

/// A physics engine, as a game would use it without the plugin.
pub struct Engine<C> {
    pub app: fn() -> App,
    pub flat: Option<Maze2d>,
    /// The collider of one box, given its whole size.
    pub cuboid: fn(Vec3) -> C,
    pub compound: fn(Vec<(Vec3, C)>) -> C,
    pub prepare_chunk: fn(&mut EntityWorldMut),
    /// What is done to each collider once its chunk is spawned.
    pub finish_solid: Option<fn(EntityWorldMut)>,
    /// Whether it steps before `Update`, and so in the frame after a spawn.
    pub steps_early: bool,
}

const RAPIER: Engine<Collider> = Engine {
    app: game::new,
    flat: None,
    cuboid: |size| Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
    compound: |parts| {
        Collider::compound(
            parts
                .into_iter()
                .map(|it| (it.0, Quat::IDENTITY, it.1))
                .collect(),
        )
    },
    prepare_chunk: |_| {},
    finish_solid: None,
    steps_early: false,
};

type Solid = (Transform, Shape);
/// A chunk's slab, if it stops a body, and its walls.
type ChunkSolids = (Option<Solid>, Vec<(Solid, Wall)>);

impl<C: Bundle<Effect: NoBundleEffect>> Engine<C> {
    fn collider(&self, shape: &Shape) -> C {
        match shape {
            Shape::Cuboid(size) => (self.cuboid)(*size),
            Shape::Blocks(blocks) => (self.compound)(
                blocks
                    .iter()
                    .map(|it| (it.center, (self.cuboid)(it.size)))
                    .collect(),
            ),
            _ => unreachable!("walls and floors are boxes"),
        }
    }

    /// An app in which the plugin has built the maze, and the seconds of each frame that it took.
    fn built(
        &self,
        mut app: App,
        seed: u64,
        layout: MazeLayout,
        budget: BuildBudget,
    ) -> (App, Vec<f64>) {
        app.add_plugins(MazePlugin::default())
            .insert_resource(budget);
        let mut app = game::warmed(app);
        let mut maze = app
            .world_mut()
            .spawn((MazeConfig::new(256, 256).with_seed(seed), layout));
        let maze = self.flat.map_or(maze.id(), |flat| maze.insert(flat).id());
        let frames = game::build(&mut app, maze);
        (app, frames)
    }

    fn chunks(&self, seed: u64, layout: MazeLayout) -> Vec<ChunkSolids> {
        let mut app = self
            .built(
                game::without_physics(),
                seed,
                layout,
                BuildBudget::UNLIMITED,
            )
            .0;
        let mut chunks = app.world_mut().query_filtered::<&Children, With<Chunk>>();
        let world = app.world();
        let solid = |piece| {
            Some((
                *world.get(piece)?,
                world
                    .get::<Shape>(piece)
                    .filter(|it| **it != Shape::None)?
                    .clone(),
            ))
        };
        let walls = |pieces: &Children| {
            pieces
                .iter()
                .filter_map(|it| Some((solid(it)?, *world.get(it)?)))
                .collect()
        };
        chunks
            .iter(world)
            .map(|pieces| (solid(pieces[0]), walls(pieces)))
            .collect()
    }

    /// The floor: one batch for each chunk's walls, from pieces that were worked out before the clock
    /// started. Gives the seconds until the engine has stepped with them.
    fn bare(&self, seed: u64, layout: MazeLayout) -> (App, f64) {
        let chunks = self.chunks(seed, layout);
        let mut app = game::warmed((self.app)());
        let (world, began) = (app.world_mut(), Instant::now());
        let root = world.spawn(Transform::IDENTITY).id();
        for (slab, walls) in chunks {
            let mut chunk = world.spawn((Transform::IDENTITY, ChildOf(root)));
            (self.prepare_chunk)(&mut chunk);
            let chunk = chunk.id();
            let solid = |(place, shape): Solid| {
                (
                    place,
                    GlobalTransform::from(place),
                    ChildOf(chunk),
                    self.collider(&shape),
                    shape,
                )
            };
            let mut walls = walls.into_iter().map(|(piece, wall)| (solid(piece), wall));
            // One collider before the batch, which spares Avian most of its work.
            let mut solids = Vec::from_iter(match slab {
                Some(slab) => Some(world.spawn(solid(slab)).id()),
                None => walls.next().map(|wall| world.spawn(wall).id()),
            });
            solids.extend(world.spawn_batch(walls));
            if let Some(finish) = self.finish_solid {
                solids.iter().for_each(|&it| finish(world.entity_mut(it)));
            }
        }
        app.update();
        let took = began.elapsed().as_secs_f64();
        (app, took)
    }

    /// Gives the seconds from asking for the maze until the engine has stepped with all of it.
    fn ours(&self, seed: u64, layout: MazeLayout, budget: BuildBudget) -> (App, f64) {
        let (app, frames) = self.built((self.app)(), seed, layout, budget);
        // After a late step, the plugin says so one frame later.
        (
            app,
            frames[..frames.len() - usize::from(!self.steps_early)]
                .iter()
                .sum(),
        )
    }
}

/// The median frame of each app, as they take turns.
fn idle_frames(mut apps: [App; 2]) -> (f64, f64) {
    let frames: Vec<[f64; 2]> = (0..201).map(|_| apps.each_mut().map(frame)).collect();
    let of = |app: usize| median(frames.iter().map(|both| both[app]).collect());
    (of(0), of(1))
}

pub fn run() {
    run_on(&RAPIER);
}

pub fn run_on<C: Bundle<Effect: NoBundleEffect>>(engine: &Engine<C>) {
    for (name, walls) in [
        ("per run", WallEntities::PerRun),
        ("per chunk", WallEntities::PerChunk),
    ] {
        let layout = MazeLayout::default().with_wall_entities(walls);
        let round = |seed| {
            // Each app is dropped before the next is timed, so all find the same free memory.
            let floor = engine.bare(seed, layout).1;
            let unlimited = engine.ours(seed, layout, BuildBudget::UNLIMITED).1;
            let budgeted = engine.ours(seed, layout, BuildBudget::default()).1;
            let idle = idle_frames([
                engine.ours(seed, layout, BuildBudget::UNLIMITED).0,
                engine.bare(seed, layout).0,
            ]);
            [(unlimited, floor), idle, (budgeted, unlimited)]
        };
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        let figures = [
            ("spawning over the bare app's", AtMost(1.25, 1.1)),
            ("an idle frame over the bare app's", AtMost(1.05, 1.0)),
            ("the default budget over none", AtMost(1.5, 1.1)),
        ];
        for (figure, (what, target)) in figures.into_iter().enumerate() {
            let (ratio, times) = compare(rounds.iter().map(|round| round[figure]));
            report(format!("256² {name}, {what}: {times}"), ratio, target);
        }
    }
}
