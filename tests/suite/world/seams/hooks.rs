//! How Rapier gets the maze's hooks, in each way that a game may set it up.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use bevy::{
    ecs::system::SystemParam,
    log::{
        tracing::{self, Subscriber},
        tracing_subscriber::{
            Layer,
            layer::{Context, SubscriberExt},
            registry,
        },
    },
    prelude::*,
};
use bevy_maze::{physics::MazeHooks, prelude::*};
use bevy_rapier3d::prelude::{
    ActiveHooks, BevyPhysicsHooks, ContactModificationContextView, NoUserData,
    PairFilterContextView, PhysicsSet, RapierPhysicsPlugin, SolverFlags, TimestepMode,
};

use super::{BALL, corridor, misses, shots_down_the_corridor};
use crate::{
    dice::Dice,
    world::{dynamic::Physics, game::Engine},
};

/// How many errors are logged on this thread.
#[derive(Clone, Default)]
struct Errors(Arc<AtomicUsize>);

impl<S: Subscriber> Layer<S> for Errors {
    fn on_event(&self, event: &tracing::Event, _: Context<S>) {
        let is_error = *event.metadata().level() == tracing::Level::ERROR;
        self.0.fetch_add(is_error.into(), Ordering::Relaxed);
    }
}

#[test]
fn hooks_that_replace_the_maze_s_let_bodies_trip_and_log_one_error() {
    for (physics, trips) in [
        (Physics::without_hooks(), true),
        (Physics::new(Engine::Rapier), false),
    ] {
        let errors = Errors::default();
        let _log = tracing::subscriber::set_default(registry().with(errors.clone()));
        let mut range = corridor(physics, WallEntities::PerSide, Transform::IDENTITY);
        assert_eq!(errors.0.load(Ordering::Relaxed), 0);
        let shots = shots_down_the_corridor(&mut Dice(1));
        let differences = range.fire(&shots, 90, 56.9);
        assert_eq!(misses(&shots, &differences, "no hooks").len() >= 4, trips);
        assert_eq!(errors.0.load(Ordering::Relaxed), usize::from(trips));
    }
}

#[derive(Resource)]
struct Paused;

#[test]
fn rapier_s_step_keeps_its_schedule_and_its_conditions() {
    let physics = Physics::with(Engine::Rapier, |app| {
        type Rapier = RapierPhysicsPlugin<NoUserData>;
        let sets = [
            PhysicsSet::SyncBackend,
            PhysicsSet::StepSimulation,
            PhysicsSet::Writeback,
        ];
        let [sync, step, write] = sets.map(Rapier::get_systems);
        let step = step.run_if(not(resource_exists::<Paused>));
        app.add_plugins(Rapier::default().with_default_system_setup(false))
            .init_resource::<TimestepMode>()
            .add_systems(FixedUpdate, (sync, step, write).chain());
    });
    let mut range = corridor(physics, WallEntities::PerSide, Transform::IDENTITY);
    let shots = shots_down_the_corridor(&mut Dice(1));
    let differences = range.fire(&shots, 40, 56.9);
    assert_eq!(misses(&shots, &differences, "own schedule"), [""; 0]);
    let ball = range
        .physics
        .body(BALL, Transform::from_xyz(-9.0, 0.0, 0.0));
    range.physics.insert_resource(Paused);
    range.physics.frames(5);
    assert_eq!(range.physics.position(ball).y, 0.0);
}

#[derive(Resource, Default)]
struct Calls(AtomicUsize);

/// Lets a body with the one flag fall through everything, and counts the contacts of the other.
#[derive(SystemParam)]
struct OwnHooks<'w> {
    calls: Res<'w, Calls>,
}

impl BevyPhysicsHooks for OwnHooks<'_> {
    fn filter_contact_pair(&self, _: PairFilterContextView) -> Option<SolverFlags> {
        None
    }

    fn modify_solver_contacts(&self, _: ContactModificationContextView) {
        self.calls.0.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn a_games_own_hooks_get_just_the_pairs_that_they_ask_for() {
    let combined = |app: &mut App| {
        app.add_plugins(RapierPhysicsPlugin::<MazeHooks<OwnHooks>>::default());
    };
    let alone = |app: &mut App| {
        app.add_plugins(RapierPhysicsPlugin::<OwnHooks>::default());
    };
    for (add, is_smooth) in [(combined as fn(&mut App), true), (alone, false)] {
        let physics = Physics::with(Engine::Rapier, |app| add(app.init_resource::<Calls>()));
        let mut range = corridor(physics, WallEntities::PerSide, Transform::IDENTITY);
        let shots = shots_down_the_corridor(&mut Dice(2));
        let differences = range.fire(&shots, 40, 56.9);
        assert_eq!(
            misses(&shots, &differences, "own hooks").is_empty(),
            is_smooth
        );
        let physics = &mut range.physics;
        let calls = |physics: &Physics| {
            physics
                .world()
                .resource::<Calls>()
                .0
                .load(Ordering::Relaxed)
        };
        assert_eq!(calls(physics), 0);
        let flags = [
            ActiveHooks::FILTER_CONTACT_PAIRS,
            ActiveHooks::MODIFY_SOLVER_CONTACTS,
        ];
        let [ghost, counted] =
            [10.0, 13.0].map(|z| physics.body(BALL, Transform::from_xyz(2.0, 3.25, z)));
        physics.insert(ghost, flags[0]);
        physics.insert(counted, flags[1]);
        physics.frames(30);
        assert!(physics.position(ghost).y < 2.5 && physics.position(counted).y > 3.2);
        assert!(calls(physics) > 0);
    }
}
