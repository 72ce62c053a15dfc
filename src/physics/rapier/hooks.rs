//! Filters ghost collisions on Rapier, whose contacts can be changed only by its hooks.

use bevy::{
    ecs::{
        schedule::SystemWithAccess,
        system::{StaticSystemParam, SystemParam, SystemParamItem},
    },
    prelude::*,
};

use super::engine::{
    parry::{self, bounding_volume::BoundingVolume},
    plugin::systems::step_simulation,
    prelude::*,
    rapier::{self, pipeline::ActiveHooks as RawHooks},
};

use super::{backend::Rapier, lift, lower};
use crate::{
    compat::{is_hit, manifold},
    physics::seams::Seams,
    world::{BuildStage, Building, InstalledLevel},
};

/// Rapier joins the contacts of one collider whose normals are within 5°, and keeps any one of
/// those normals. This is the cosine of a little more, and [`JOINED_SINE`] its sine.
const JOINED_COSINE: f32 = 0.995;
const JOINED_SINE: f32 = 0.1;

/// How deep a fast body may get before Rapier's sweep must stop it, as a share of half its thickness.
const GRAZE: f32 = 0.2;

/// Avian needs no such hooks.
#[derive(SystemParam)]
pub struct MazeHooks<'w, 's, Own: SystemParam + 'static = NoUserData> {
    seams: Seams<'w, 's, Rapier>,
    own: StaticSystemParam<'w, 's, Own>,
    own_flags: Query<'w, 's, &'static ActiveHooks>,
    _register: Local<'s, RegisterHooks>,
}

pub(super) fn plugin(app: &mut App) {
    let ask = || {
        ask_for_hooks
            .run_if(resource_exists::<HooksInUse>.and_then(any_with_component::<InstalledLevel>))
            .after(PhysicsSet::SyncBackend)
            .before(PhysicsSet::StepSimulation)
    };
    // Rapier steps in either. In any other schedule, only a new body's first step is missed.
    app.add_systems(FixedUpdate, ask())
        .add_systems(PostUpdate, ask())
        .add_systems(
            Building,
            report_missing_hooks
                .run_if(not(resource_exists::<HooksInUse>))
                .in_set(BuildStage::Observe)
                .ambiguous_with(BuildStage::Observe),
        );
}

/// Gives [`MazeHooks`] to an app that has no hooks of its own, before its first step.
///
/// The hooks are a type parameter of Rapier's stepping system, so that system is exchanged. Its
/// node in the schedule stays, with the sets, the order and the run conditions that the game gave it.
pub(super) fn install(world: &mut World) {
    let plain = IntoSystem::<(), (), _>::system_type_id(&step_simulation::<NoUserData>);
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        // A schedule that has run has moved its systems out of the graph, and lists none.
        let systems = &mut schedule.graph_mut().systems;
        let steps = systems.iter().filter(|it| it.1.system_type() == plain);
        for key in Vec::from_iter(steps.map(|it| it.0)) {
            if let Some(step) = systems.get_mut(key) {
                let hooked =
                    IntoSystem::into_system(step_simulation::<MazeHooks<'static, 'static>>);
                *step = SystemWithAccess::new(Box::new(hooked));
            }
        }
    }
}

/// Logs one error if a game's own hooks have left a dynamic body without the maze's.
fn report_missing_hooks(
    bodies: Query<&RigidBody, With<RapierRigidBodyHandle>>,
    levels: Query<&InstalledLevel>,
    mut is_reported: Local<bool>,
) {
    if !*is_reported
        && levels.iter().any(|it| it.plane.is_some() == super::IS_2D)
        && bodies.iter().any(|&it| it == RigidBody::Dynamic)
    {
        *is_reported = true;
        let suffix = if super::IS_2D { "2d" } else { "" };
        error!(
            "dynamic bodies will trip at the seams between the maze's colliders: \
             give `RapierPhysicsPlugin` the hooks `MazeHooks{suffix}<YourHooks>`"
        );
    }
}

/// Present once any system has [`MazeHooks`]. Until then no body may ask for hooks, since a
/// game's own would get pairs that they do not expect.
#[derive(Resource)]
struct HooksInUse;

struct RegisterHooks;

impl FromWorld for RegisterHooks {
    fn from_world(world: &mut World) -> Self {
        world.insert_resource(HooksInUse);
        Self
    }
}

/// Has Rapier call the hooks for the dynamic bodies that are new or awake. They are few, and the walls
/// many. The flags go straight to Rapier, so that `ActiveHooks` stays the game's own.
fn ask_for_hooks(
    mut contexts: Query<(
        &RapierContextSimulation,
        &RapierRigidBodySet,
        &mut RapierContextColliders,
    )>,
    new: Query<Entity, Added<RapierRigidBodyHandle>>,
) {
    let wanted = RawHooks::FILTER_CONTACT_PAIRS | RawHooks::MODIFY_SOLVER_CONTACTS;
    for (simulation, bodies, mut colliders) in &mut contexts {
        let new = new
            .iter()
            .filter_map(|it| bodies.entity2body().get(&it).copied());
        let awake = simulation.islands.active_bodies().chain(new);
        let awake = awake.filter_map(|handle| bodies.bodies.get(handle));
        for &handle in awake
            .filter(|it| it.is_dynamic())
            .flat_map(|it| it.colliders())
        {
            if let Some(flags) = colliders.colliders.get(handle).map(|it| it.active_hooks())
                && !flags.contains(wanted)
            {
                colliders.colliders[handle].set_active_hooks(flags | wanted);
            }
        }
    }
}

impl<Own: SystemParam> MazeHooks<'_, '_, Own> {
    fn game_asks(&self, pair: [Entity; 2], hook: ActiveHooks) -> bool {
        (pair.iter()).any(|&it| {
            self.own_flags
                .get(it)
                .is_ok_and(|flags| flags.contains(hook))
        })
    }

    /// Whether Rapier is about to sweep a fast body against a piece that it at most grazes. The
    /// sweep would end at the next seam, and cost the body the rest of its step.
    fn is_needless_sweep(&self, pair: &PairFilterContextView) -> Option<bool> {
        let body = pair.raw.bodies.get(pair.raw.rigid_body1?)?;
        // Only a sweep, in which the fast body comes first, sees a body with two poses.
        if !body.is_dynamic() || body.position() == body.next_position() {
            return None;
        }
        self.seams.piece(pair.collider2())?;
        let [fast, piece] =
            [pair.raw.collider1, pair.raw.collider2].map(|it| &pair.raw.colliders[it]);
        let on_body = *fast.position_wrt_parent()?;
        let [from, to] = [body.position(), body.next_position()].map(|&pose| {
            fast.shape()
                .compute_aabb(&piece.position().inv_mul(&(pose * on_body)))
        });
        let swept = from.merged(&to);
        let half = swept.half_extents() - GRAZE * fast.shape().ccd_thickness();
        let hits = parry::query::intersection_test(
            &rapier::math::Pose::from_translation(swept.center()),
            &parry::shape::Cuboid::new(half.max(Vect::ZERO)),
            &rapier::math::Pose::IDENTITY,
            piece.shape(),
        );
        Some(!is_hit!(hits.ok()?))
    }

    fn remove_ghost_contacts(&self, view: &mut ContactModificationContextView) -> Option<()> {
        let first = self.seams.piece(view.collider1());
        let is_first = first.is_some();
        let piece = first.or_else(|| self.seams.piece(view.collider2()))?;
        let pair = &mut *view.raw;
        let (body, collider, outwards) = if is_first {
            (pair.rigid_body2?, pair.collider2, 1.0)
        } else {
            (pair.rigid_body1?, pair.collider1, -1.0)
        };
        let point = |it: &rapier::geometry::SolverContact| {
            lift(if is_first { it.anchor1 } else { it.anchor2 })
        };
        let (normal, contacts) = manifold!(pair);
        let deepest = point(contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))?);
        if let Some(face) = piece.only_face(deepest)
            && face.dot(outwards * lift(*normal)) > JOINED_COSINE
        {
            // Ghost contacts may have been merged with this real one.
            *normal = outwards * lower(face);
            let beside =
                JOINED_SINE * deepest.distance(lift(pair.colliders[collider].translation()));
            contacts.retain(|it| {
                !(point(it).distance(deepest) < beside && piece.is_on_joint(point(it)))
            });
        }
        let normal = outwards * lift(*normal);
        let velocity = lift(pair.bodies.get(body)?.linvel());
        if contacts
            .iter()
            .all(|it| piece.is_ghost(point(it), normal, velocity))
        {
            contacts.clear();
        }
        Some(())
    }
}

impl<Own: SystemParam> BevyPhysicsHooks for MazeHooks<'_, '_, Own>
where
    for<'w, 's> SystemParamItem<'w, 's, Own>: BevyPhysicsHooks,
{
    fn filter_contact_pair(&self, pair: PairFilterContextView) -> Option<SolverFlags> {
        let colliders = [pair.collider1(), pair.collider2()];
        if self.is_needless_sweep(&pair) == Some(true) {
            None
        } else if self.game_asks(colliders, ActiveHooks::FILTER_CONTACT_PAIRS) {
            self.own.filter_contact_pair(pair)
        } else {
            Some(SolverFlags::default())
        }
    }

    fn filter_intersection_pair(&self, pair: PairFilterContextView) -> bool {
        self.own.filter_intersection_pair(pair)
    }

    fn modify_solver_contacts(&self, mut pair: ContactModificationContextView) {
        self.remove_ghost_contacts(&mut pair);
        let colliders = [pair.collider1(), pair.collider2()];
        if self.game_asks(colliders, ActiveHooks::MODIFY_SOLVER_CONTACTS) {
            self.own.modify_solver_contacts(pair);
        }
    }
}
