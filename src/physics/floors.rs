//! Switches off the 2D colliders that are not on the shown floor.

use bevy::prelude::*;

use super::backend::{Backend, InUse};
use crate::world::{BuildStage, Building, DoorOpen, OffFloor};

/// On a collider that is off for its floor's sake. One that the game switched off lacks it, and stays so.
#[derive(Component)]
pub(super) struct Parked;

pub(super) fn plugin<B: Backend>(app: &mut App) {
    app.add_systems(
        Building,
        (wake::<B>, park::<B>.run_if(any_with_component::<OffFloor>))
            .chain()
            .run_if(resource_exists::<InUse<B>>)
            .in_set(BuildStage::SwitchFloors)
            .ambiguous_with(BuildStage::SwitchFloors),
    );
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
    off_floor: Query<(), With<OffFloor>>,
    (parents, children): (Query<&ChildOf>, Query<&Children>),
) {
    let is_off =
        |&it: &Entity| (parents.iter_ancestors(it).chain([it])).any(|it| off_floor.contains(it));
    let families = left
        .iter()
        .flat_map(|it| children.iter_descendants(it).chain([it]));
    let all = families.chain(new.iter().filter(is_off));
    let parked = all.filter(|&it| colliders.contains(it));
    commands.try_insert_batch(Vec::from_iter(
        parked.map(|it| (it, (Parked, B::Disabled::default()))),
    ));
}

fn wake<B: Backend>(
    mut commands: Commands,
    mut back: RemovedComponents<OffFloor>,
    parked: Query<Has<DoorOpen>, With<Parked>>,
    children: Query<&Children>,
) {
    for entity in back
        .read()
        .flat_map(|it| children.iter_descendants(it).chain([it]))
    {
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
