//! All that differs between Bevy 0.19 and 0.20. The build script in `bevy-0.20` sets the `cfg`.
//!
//! The tests include this file too.
#![allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "what is used depends on the features"
)]

use bevy::prelude::*;
pub(crate) use version::*;

#[cfg(not(bevy_0_20))]
mod version {
    pub(crate) use bevy::math::bounding;

    use super::*;

    pub(crate) type OnAdd<'w, 't, C> = On<'w, 't, Add, C>;
    pub(crate) type OnInsert<'w, 't, C> = On<'w, 't, Insert, C>;
    pub(crate) type OnRemove<'w, 't, C> = On<'w, 't, Remove, C>;
    pub(crate) type OnDespawn<'w, 't, C> = On<'w, 't, Despawn, C>;

    /// The normal and the contacts in Rapier's `ContactModificationContext`.
    macro_rules! manifold {
        ($pair:expr) => {
            (&mut *$pair.normal, &mut *$pair.solver_contacts)
        };
    }

    /// Whether the result of Parry's `intersection_test` is a hit.
    macro_rules! is_hit {
        ($result:expr) => {
            $result
        };
    }

    /// The entity in an item of Rapier's `intersect_shape`.
    pub(crate) fn hit_entity(item: Entity) -> Entity {
        item
    }

    /// What Rapier's `QueryFilter` takes as a predicate.
    macro_rules! predicate {
        ($test:expr) => {
            $test
        };
    }

    /// What Avian's `convex_hull` takes.
    macro_rules! hull_points {
        ($points:expr) => {
            $points
        };
    }

    /// Has Avian find a `ContactPair`'s contacts afresh in the next step, as 0.7 always does.
    macro_rules! forget_contacts {
        ($pair:expr) => {};
    }

    /// Gives an Avian body speculative contacts and no sweep, which 0.7 has by default.
    macro_rules! speculative_ccd {
        ($entity:expr) => {
            if false {
                _ = $entity;
            }
        };
    }
    pub(crate) use {forget_contacts, hull_points, is_hit, manifold, predicate, speculative_ccd};

    #[cfg(any(feature = "render", feature = "sprites"))]
    pub(crate) fn mesh_bounds(mesh: &Mesh) -> Option<bevy::camera::primitives::Aabb> {
        bevy::camera::primitives::MeshAabb::compute_aabb(mesh)
    }

    /// Bevy's `pbr_functions` shader module, which is WGSL with directives.
    #[cfg(feature = "render")]
    pub(crate) mod pbr_functions {
        pub(crate) use bevy::shader::Source::Wgsl as Source;

        pub(crate) const MODULE: &str = "bevy_pbr::pbr_functions";

        /// The start of the block for rect lights, and the same switched off.
        pub(crate) const RECT_LIGHTS: [&str; 2] = [
            "#ifdef AREA_LIGHT_LUTS\n    // Rect lights",
            "#ifdef BEVY_MAZE_RECT_LIGHTS",
        ];

        /// Declarations that exist if a shader definition is set, and others if it is not.
        pub(crate) fn conditional(name: &str, then: &str, or: &str) -> String {
            format!("\n#ifdef {name}\n{then}\n#else\n{or}\n#endif\n")
        }
    }
}

#[cfg(bevy_0_20)]
mod version {
    pub(crate) use bevy::shape as bounding;

    use super::*;

    pub(crate) type OnAdd<'w, 't, C> = On<'w, 't, Add<C>>;
    pub(crate) type OnInsert<'w, 't, C> = On<'w, 't, Insert<C>>;
    pub(crate) type OnRemove<'w, 't, C> = On<'w, 't, Remove<C>>;
    pub(crate) type OnDespawn<'w, 't, C> = On<'w, 't, Despawn<C>>;

    /// Two soft bodies have no manifold, and then the caller returns `None`.
    macro_rules! manifold {
        ($pair:expr) => {
            match &mut $pair.contacts {
                rapier::pipeline::ModifiableContacts::Rigid(it) => {
                    (&mut *it.normal, &mut *it.solver_contacts)
                }
                _ => return None,
            }
        };
    }

    macro_rules! is_hit {
        ($result:expr) => {
            $result.intersecting
        };
    }

    pub(crate) fn hit_entity<C>(item: (Entity, C)) -> Entity {
        item.0
    }

    macro_rules! predicate {
        ($test:expr) => {
            |entity, _: &bevy_rapier3d::rapier::geometry::Collider| $test(entity)
        };
    }

    macro_rules! hull_points {
        ($points:expr) => {
            &$points
        };
    }

    macro_rules! forget_contacts {
        ($pair:expr) => {
            $pair.recycling_cache = None
        };
    }

    macro_rules! speculative_ccd {
        ($entity:expr) => {
            let no_sweep = SweptCcd::new().with_filter(CcdFilter::NONE);
            $entity.insert_if_new((SpeculativeCcd::MAX, no_sweep));
        };
    }
    pub(crate) use {forget_contacts, hull_points, is_hit, manifold, predicate, speculative_ccd};

    #[cfg(any(feature = "render", feature = "sprites"))]
    pub(crate) fn mesh_bounds(mesh: &Mesh) -> Option<bevy::camera::primitives::Aabb> {
        bevy::camera::primitives::MeshAabb::get_aabb(mesh)
    }

    /// Here it is WESL.
    #[cfg(feature = "render")]
    pub(crate) mod pbr_functions {
        pub(crate) use bevy::shader::Source::Wesl as Source;

        pub(crate) const MODULE: &str = "bevy_pbr::render::pbr_functions";

        pub(crate) const RECT_LIGHTS: [&str; 2] = [
            "@if(AREA_LIGHT_LUTS) {\n    // Rect lights",
            "@if(BEVY_MAZE_RECT_LIGHTS) {",
        ];

        pub(crate) fn conditional(name: &str, then: &str, or: &str) -> String {
            format!("\n@if({name}) {{\n{then}\n}}\n@if(!{name}) {{\n{or}\n}}\n")
        }
    }
}
