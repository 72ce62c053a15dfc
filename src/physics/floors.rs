//! Switches off the 2D colliders that are not on the shown floor.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::backend::{Backend, InUse};
use crate::world::{BuildStage, Building, DoorOpen, OffFloor};

/// Marks a collider that is disabled because its floor is hidden. One that the game disabled stays so.
#[derive(Component)]
pub(super) struct DisabledOffFloor;

pub(super) fn plugin<B: Backend>(app: &mut App) {
    app.add_systems(
        Building,
        // In this order, since for each collider that goes Avian searches all that have just come.
        (
            disable::<B>.run_if(any_with_component::<OffFloor>),
            enable::<B>,
        )
            .chain()
            .run_if(resource_exists::<InUse<B>>)
            .in_set(BuildStage::SwitchFloors)
            .ambiguous_with(BuildStage::SwitchFloors),
    );
}

#[derive(SystemParam)]
struct Hierarchy<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    off_floor: Query<'w, 's, (), With<OffFloor>>,
}

impl Hierarchy<'_, '_> {
    fn subtree(&self, root: Entity) -> impl Iterator<Item = Entity> {
        self.children.iter_descendants(root).chain([root])
    }

    fn is_off(&self, entity: Entity) -> bool {
        (self.parents.iter_ancestors(entity).chain([entity])).any(|it| self.off_floor.contains(it))
    }
}

type NotDisabledByGame<B> = Or<(Without<<B as Backend>::Disabled>, With<DoorOpen>)>;

fn disable<B: Backend>(
    mut commands: Commands,
    left: Query<Entity, Added<OffFloor>>,
    new: Query<Entity, Added<B::Collider>>,
    colliders: Query<(), (With<B::Collider>, NotDisabledByGame<B>)>,
    hierarchy: Hierarchy,
) {
    let new = new.iter().filter(|&it| hierarchy.is_off(it));
    let all = left.iter().flat_map(|it| hierarchy.subtree(it)).chain(new);
    let disabled = all.filter(|&it| colliders.contains(it));
    commands.try_insert_batch_if_new(Vec::from_iter(
        disabled.map(|it| (it, (DisabledOffFloor, B::Disabled::default()))),
    ));
}

fn enable<B: Backend>(
    mut commands: Commands,
    mut back: RemovedComponents<OffFloor>,
    disabled: Query<Has<DoorOpen>, With<DisabledOffFloor>>,
    hierarchy: Hierarchy,
) {
    let all = back.read().flat_map(|it| hierarchy.subtree(it));
    for entity in all.filter(|&it| !hierarchy.is_off(it)) {
        let mut collider = commands.entity(entity);
        match disabled.get(entity) {
            Ok(true) => collider.try_remove::<DisabledOffFloor>(),
            Ok(false) => collider.try_remove::<(DisabledOffFloor, B::Disabled)>(),
            Err(_) => continue,
        };
    }
}
