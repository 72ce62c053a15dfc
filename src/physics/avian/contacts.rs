//! Filters ghost collisions on Avian, whose contacts can be changed before they are solved. So
//! it needs no hook, and a game's own hooks stay as they are.

use bevy::prelude::*;

use super::{
    backend::Avian,
    engine::{collision::narrow_phase::NarrowPhaseSystems, prelude::*},
    lift,
};
use crate::{
    compat::{forget_contacts, speculative_ccd},
    physics::{backend::InUse, seams::Seams},
};

/// A gap that no body closes in one step, in metres.
const OUT_OF_REACH: f32 = 1e6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PhysicsSchedule,
        disable_ghost_contacts
            .run_if(resource_exists::<InUse<Avian>>)
            .in_set(NarrowPhaseSystems::Last)
            // Avian refuses an ambiguous order, and a game may have systems of its own here.
            .ambiguous_with_all(),
    );
}

fn disable_ghost_contacts(
    mut commands: Commands,
    mut contacts: ResMut<ContactGraph>,
    seams: Seams<Avian>,
    velocities: Query<(Entity, &LinearVelocity)>,
    margins: Query<&CollisionMargin>,
) {
    for pair in contacts.iter_active_touching_mut() {
        let (piece, body, outwards) = match seams.piece(pair.collider1) {
            Some(piece) => (Some(piece), pair.body2, 1.0),
            None => (seams.piece(pair.collider2), pair.body1, -1.0),
        };
        let (Some(piece), Some((moving, velocity))) =
            (piece, body.and_then(|it| velocities.get(it).ok()))
        else {
            continue;
        };
        // A recycled contact keeps its old point, which may be across a seam by now.
        forget_contacts!(pair);
        // A sweep would end at each seam, and no filter is asked.
        speculative_ccd!(commands.entity(moving));
        let margin = |collider, body: Option<Entity>| {
            let found = [collider]
                .into_iter()
                .chain(body)
                .find_map(|it| margins.get(it).ok());
            found.map_or(0.0, |margin| margin.0)
        };
        let margin = margin(pair.collider1, pair.body1) + margin(pair.collider2, pair.body2);
        for manifold in &mut pair.manifolds {
            let normal = outwards * manifold.normal;
            let is_ghost = |contact: &ContactPoint| {
                // Avian's point is halfway between the two shapes.
                let point = contact.point + normal * (contact.penetration - margin) / 2.0;
                piece.is_ghost(lift(point), lift(normal), lift(velocity.0))
            };
            // Avian has counted its manifolds by now, so this one must stay.
            if manifold.points.iter().all(is_ghost) {
                for contact in &mut manifold.points {
                    contact.penetration = -OUT_OF_REACH;
                    contact.warm_start_normal_impulse = 0.0;
                    contact.warm_start_tangent_impulse = default();
                }
            }
        }
    }
}
