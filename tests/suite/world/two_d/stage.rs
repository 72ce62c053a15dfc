//! A headless 2D game, whose cells are 48 units wide.

use avian2d::prelude as avian;
use bevy::{
    ecs::{schedule::SingleThreadedExecutor, system::RunSystemOnce},
    prelude::*,
    sprite_render::{TilemapChunkMaterial, TilemapChunkMeshCache},
};
use bevy_maze::{geometry::Maze2d, prelude::*, world::ShownFloor};
use bevy_rapier2d::prelude as rapier;

use crate::world::game::{Engine, Game};

pub const CELL: f32 = 48.0;
pub const METRE: f32 = CELL / 3.0;
pub const RADIUS: f32 = 0.3 * METRE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine2d {
    None,
    Rapier,
    Avian,
}

#[derive(Deref, DerefMut)]
pub struct Stage {
    #[deref]
    pub game: Game,
    engine: Engine2d,
}

pub fn thin() -> Maze2d {
    Maze2d::new(CELL)
}

pub fn tiles() -> Maze2d {
    Maze2d::tiles(CELL / 2.0)
}

/// North is up.
pub fn center(cell: Cell) -> Vec3 {
    Vec3::new(cell.col as f32 + 0.5, -(cell.row as f32) - 0.5, 0.0) * CELL
}

pub fn towards(side: Direction) -> Vec3 {
    center(Cell::default().neighbor(side)) / CELL - center(Cell::default()) / CELL
}

impl Stage {
    pub fn new(engine: Engine2d) -> Self {
        Self::with(engine, |_| {})
    }

    /// With the assets that drawing needs, though nothing is drawn.
    pub fn with_art() -> Self {
        Self::with(Engine2d::None, |app| {
            app.init_asset::<Mesh>()
                .init_asset::<Image>()
                .init_asset::<ColorMaterial>()
                .init_asset::<TilemapChunkMaterial>()
                .init_resource::<TilemapChunkMeshCache>();
        })
    }

    fn with(engine: Engine2d, prepare: impl FnOnce(&mut App)) -> Self {
        let game = Game::with(Engine::None, default(), |app| {
            match engine {
                Engine2d::None => &mut *app,
                Engine2d::Rapier => app.add_plugins(rapier::RapierPhysicsPlugin::<
                    rapier::NoUserData,
                >::pixels_per_meter(METRE)),
                Engine2d::Avian => {
                    app.add_plugins(avian::PhysicsPlugins::default().with_length_unit(METRE))
                }
            };
            prepare(app);
            for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
        });
        Self { game, engine }
    }

    /// A dynamic ball with no weight and no friction.
    pub fn ball(&mut self, bundle: impl Bundle) -> Entity {
        let ball = self.spawn(bundle);
        if self.engine == Engine2d::Avian {
            let smooth = avian::Friction::ZERO.with_combine_rule(avian::CoefficientCombine::Min);
            self.insert(
                ball,
                (
                    avian::RigidBody::Dynamic,
                    avian::Collider::circle(RADIUS),
                    avian::GravityScale(0.0),
                    smooth,
                ),
            );
        } else {
            let smooth = rapier::Friction {
                coefficient: 0.0,
                combine_rule: rapier::CoefficientCombineRule::Min,
            };
            self.insert(
                ball,
                (
                    rapier::RigidBody::Dynamic,
                    rapier::Collider::ball(RADIUS),
                    rapier::GravityScale(0.0),
                    smooth,
                    rapier::Velocity::zero(),
                ),
            );
        }
        ball
    }

    pub fn velocity(&mut self, ball: Entity) -> Mut<'_, Vec2> {
        match self.engine {
            Engine2d::Avian => self
                .get_mut::<avian::LinearVelocity>(ball)
                .map_unchanged(|it| &mut it.0),
            _ => self
                .get_mut::<rapier::Velocity>(ball)
                .map_unchanged(|it| &mut it.linear),
        }
    }

    pub fn show(&mut self, maze: Entity, floor: i32) {
        self.get_mut::<ShownFloor>(maze).0 = floor;
        self.frames(3);
    }

    pub fn shown(&self, maze: Entity) -> i32 {
        self.get::<ShownFloor>(maze).0
    }

    /// Whether the physics engine finds anything along each line.
    pub fn blocked(&mut self, lines: Vec<[Vec3; 2]>) -> Vec<bool> {
        let lines = lines
            .into_iter()
            .map(|[from, to]| (from.xy(), (to - from).xy()));
        let (lines, engine) = (Vec::from_iter(lines), self.engine);
        if engine == Engine2d::Avian {
            self.world_mut()
                .run_system_once(move |query: avian::SpatialQuery| {
                    let cast = |&(from, way): &(Vec2, Vec2)| {
                        query.cast_ray(
                            from,
                            Dir2::new(way).unwrap(),
                            way.length(),
                            true,
                            &default(),
                        )
                    };
                    Vec::from_iter(lines.iter().map(|line| cast(line).is_some()))
                })
        } else {
            self.world_mut()
                .run_system_once(move |context: rapier::ReadRapierContext| {
                    let context = context.single().unwrap();
                    Vec::from_iter(lines.iter().map(|&(from, way)| {
                        context.cast_ray(from, way, 1.0, true, default()).is_some()
                    }))
                })
        }
        .unwrap()
    }
}
