//! Switches off the 2D colliders that are not on the shown floor.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::backend::{Backend, InUse};
use crate::world::{BuildStage, Building, DoorOpen, OffFloor};

/// On a collider that is off for its floor's sake. One that the game switched off lacks it, and stays so.
#[derive(Component)]
pub(super) struct Parked;

pub(super) fn plugin<B: Backend>(app: &mut App) {
    app.add_systems(
        Building,
        // In this order, since for each collider that goes Avian searches all that have just come.
        (park::<B>.run_if(any_with_component::<OffFloor>), wake::<B>)
            .chain()
            .run_if(resource_exists::<InUse<B>>)
            .in_set(BuildStage::SwitchFloors)
            .ambiguous_with(BuildStage::SwitchFloors),
    );
}

#[derive(SystemParam)]
struct Families<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    off_floor: Query<'w, 's, (), With<OffFloor>>,
}

impl Families<'_, '_> {
    fn of(&self, head: Entity) -> impl Iterator<Item = Entity> {
        self.children.iter_descendants(head).chain([head])
    }

    fn is_off(&self, entity: Entity) -> bool {
        (self.parents.iter_ancestors(entity).chain([entity])).any(|it| self.off_floor.contains(it))
    }
}

fn park<B: Backend>(
    mut commands: Commands,
    left: Query<Entity, Added<OffFloor>>,
    new: Query<Entity, Added<B::Collider>>,
    colliders: Query<
        (),
        (
            With<B::Collider>,
            Or<(Without<B::Disabled>, With<DoorOpen>)>,
        ),
    >,
    families: Families,
) {
    let new = new.iter().filter(|&it| families.is_off(it));
    let all = left.iter().flat_map(|it| families.of(it)).chain(new);
    let parked = all.filter(|&it| colliders.contains(it));
    commands.try_insert_batch_if_new(Vec::from_iter(
        parked.map(|it| (it, (Parked, B::Disabled::default()))),
    ));
}

fn wake<B: Backend>(
    mut commands: Commands,
    mut back: RemovedComponents<OffFloor>,
    parked: Query<Has<DoorOpen>, With<Parked>>,
    families: Families,
) {
    let all = back.read().flat_map(|it| families.of(it));
    for entity in all.filter(|&it| !families.is_off(it)) {
        match parked.get(entity) {
            Ok(true) => drop(commands.entity(entity).try_remove::<Parked>()),
            Ok(false) => drop(
                commands
                    .entity(entity)
                    .try_remove::<(Parked, B::Disabled)>(),
            ),
            Err(_) => {}
        }
    }
}
