//! Makes sure that Bevy propagates transforms to the entities that a build has just spawned.
//!
//! Bevy 0.19 marks the ancestors of each changed entity, and remembers those that it has visited by
//! their indices alone. It also visits the entities that were despawned. So when a new entity has the
//! index of one of those, its ancestors may go unmarked, and it is then left at the world's origin.

use bevy::{ecs::entity::EntityHashSet, prelude::*, transform::components::TransformTreeChanged};

pub(in crate::world) fn mark_new_trees(
    mut despawned: RemovedComponents<ChildOf>,
    (new, parents): (Query<&ChildOf, Changed<ChildOf>>, Query<&ChildOf>),
    mut trees: Query<&mut TransformTreeChanged>,
) {
    if despawned.read().count() == 0 {
        return;
    }
    let mut marked = EntityHashSet::new();
    for parent in new.iter().map(ChildOf::parent) {
        let lineage = std::iter::once(parent).chain(parents.iter_ancestors(parent));
        for entity in lineage.take_while(|&it| marked.insert(it)) {
            trees
                .get_mut(entity)
                .iter_mut()
                .for_each(|it| it.set_changed());
        }
    }
}
