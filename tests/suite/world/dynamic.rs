//! A game's own dynamic bodies, on either engine.

#[cfg(feature = "avian")]
use avian3d::prelude as avian;
use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_rapier3d::prelude as rapier;

use super::game::{Engine, Game};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Its radius.
    Ball(f32),
    /// Its whole size.
    Cuboid(Vec3),
    /// The layout's default body. It stays upright.
    Capsule,
}

/// A game at 60 frames a second, with the engine's default settings.
#[derive(Deref, DerefMut)]
pub struct Physics {
    #[deref]
    pub game: Game,
    engine: Engine,
}

impl Physics {
    /// As the manual says to set each engine up.
    pub fn new(engine: Engine) -> Self {
        Self::with(engine, |app| {
            match engine {
                #[cfg(feature = "avian")]
                Engine::Avian => app.add_plugins(avian::PhysicsPlugins::default()),
                _ => app.add_plugins(rapier::RapierPhysicsPlugin::<rapier::NoUserData>::default()),
            };
        })
    }

    /// With a game's own hooks in place of the maze's.
    pub fn without_hooks() -> Self {
        #[derive(bevy::ecs::system::SystemParam)]
        struct Idle;
        impl rapier::BevyPhysicsHooks for Idle {}
        Self::with(Engine::Rapier, |app| {
            app.add_plugins(rapier::RapierPhysicsPlugin::<Idle>::default());
        })
    }

    pub fn with(engine: Engine, add_engine: impl FnOnce(&mut App)) -> Self {
        let mut game = Game::with(Engine::None, default(), |app| {
            add_engine(app);
            for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
        });
        game.set_fps(60);
        Self { game, engine }
    }

    /// A collider that never moves.
    pub fn fixed(&mut self, form: Form, pose: Transform) -> Entity {
        let entity = self.spawn(pose);
        match self.engine {
            #[cfg(feature = "avian")]
            Engine::Avian => {
                let collider = match form {
                    Form::Ball(radius) => avian::Collider::sphere(radius),
                    Form::Cuboid(size) => avian::Collider::cuboid(size.x, size.y, size.z),
                    Form::Capsule => avian::Collider::capsule(0.3, 1.1),
                };
                self.insert(entity, (collider, avian::RigidBody::Static));
            }
            _ => {
                let collider = match form {
                    Form::Ball(radius) => rapier::Collider::ball(radius),
                    Form::Cuboid(it) => {
                        rapier::Collider::cuboid(it.x / 2.0, it.y / 2.0, it.z / 2.0)
                    }
                    Form::Capsule => rapier::Collider::capsule_y(0.55, 0.3),
                };
                self.insert(entity, collider);
            }
        }
        entity
    }

    pub fn body(&mut self, form: Form, pose: Transform) -> Entity {
        let body = self.fixed(form, pose);
        match (self.engine, form) {
            #[cfg(feature = "avian")]
            (Engine::Avian, Form::Capsule) => {
                self.insert(
                    body,
                    (
                        avian::RigidBody::Dynamic,
                        avian::LockedAxes::ROTATION_LOCKED,
                    ),
                );
            }
            #[cfg(feature = "avian")]
            (Engine::Avian, _) => self.insert(body, avian::RigidBody::Dynamic),
            (_, Form::Capsule) => {
                self.insert(
                    body,
                    (
                        rapier::RigidBody::Dynamic,
                        rapier::LockedAxes::ROTATION_LOCKED,
                    ),
                );
            }
            _ => self.insert(body, rapier::RigidBody::Dynamic),
        }
        body
    }

    pub fn set_groups(&mut self, entity: Entity, memberships: u32, filters: u32) {
        match self.engine {
            #[cfg(feature = "avian")]
            Engine::Avian => self.insert(
                entity,
                avian::CollisionLayers::from_bits(memberships, filters),
            ),
            _ => {
                let [own, others] = [memberships, filters].map(rapier::Group::from_bits_retain);
                self.insert(entity, rapier::CollisionGroups::new(own, others));
            }
        }
    }

    /// Sets the friction between it and anything rougher.
    pub fn set_friction(&mut self, entity: Entity, coefficient: f32) {
        match self.engine {
            #[cfg(feature = "avian")]
            Engine::Avian => {
                let least = avian::CoefficientCombine::Min;
                self.insert(
                    entity,
                    avian::Friction::new(coefficient).with_combine_rule(least),
                );
            }
            _ => {
                let combine_rule = rapier::CoefficientCombineRule::Min;
                self.insert(
                    entity,
                    rapier::Friction {
                        coefficient,
                        combine_rule,
                    },
                );
            }
        }
    }

    pub fn set_velocity(&mut self, body: Entity, linear: Vec3, angular: Vec3) {
        match self.engine {
            #[cfg(feature = "avian")]
            Engine::Avian => {
                self.insert(
                    body,
                    (
                        avian::LinearVelocity(linear),
                        avian::AngularVelocity(angular),
                    ),
                );
            }
            _ => self.insert(body, rapier::Velocity { linear, angular }),
        }
    }

    pub fn velocity(&self, body: Entity) -> Vec3 {
        match self.engine {
            #[cfg(feature = "avian")]
            Engine::Avian => self.get::<avian::LinearVelocity>(body).0,
            _ => self.get::<rapier::Velocity>(body).linear,
        }
    }
}

/// A number from the environment, for a longer run than usual.
pub fn count_from(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |count| count.parse().unwrap())
}
