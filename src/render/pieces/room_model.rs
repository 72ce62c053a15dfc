//! What is drawn for a modelled room: the scene of its file, without the parts that it does not show.

use bevy::{platform::collections::HashMap, prelude::*, world_serialization::WorldInstanceReady};

use super::style::{ChunkStyle, Visual};
use crate::{
    dungeon::{PlacedModel, Room},
    grid::Cell,
    render::art::scenes::Model,
};

/// On a room's scene: the name of each hidden node, and how many of that name come before it.
#[derive(Component)]
pub(crate) struct HiddenNodes(Vec<(String, usize)>);

impl<'a> ChunkStyle<'a> {
    /// The model of the room that has both cells.
    pub(super) fn room_model(self, cells: [Cell; 2]) -> Option<&'a PlacedModel> {
        let terrain = self.level.obstacles.terrain()?;
        let [first, second] = [terrain.model_at(cells[0])?, terrain.model_at(cells[1])?];
        std::ptr::eq(first, second).then_some(first)
    }

    /// Whether a room in or beside the chunk is modelled.
    pub(super) fn has_room_model(self) -> bool {
        let terrain = self.level.obstacles.terrain();
        terrain.is_some_and(|terrain| {
            self.snapshot
                .rooms
                .iter()
                .any(|it| terrain.model(it.id).is_some())
        })
    }
}

pub(super) fn visual(chunk: ChunkStyle, room: &Room) -> Option<Visual> {
    let (maze, dungeon) = (chunk.level.maze()?, chunk.level.dungeon.as_ref()?);
    let model = chunk.level.obstacles.terrain()?.model(room.id)?;
    let scene = chunk
        .style
        .room_scenes
        .get(dungeon.model_of(room)?)?
        .clone();
    let scene = Visual::Scene(
        Model {
            scene,
            fitting: None,
        },
        model.scene_transform(),
    );
    Some(scene.with(HiddenNodes(model.hidden_nodes(maze, dungeon))))
}

/// It also switches off any camera that the artist left in the file.
pub(crate) fn hide_parts(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    (scenes, children): (Query<&HiddenNodes>, Query<&Children>),
    (nodes, mut cameras): (Query<&Name, Without<Mesh3d>>, Query<&mut Camera>),
) {
    let Ok(HiddenNodes(hidden)) = scenes.get(ready.entity) else {
        return;
    };
    let mut counts = HashMap::<&str, usize>::new();
    // The scene's own root has a name too.
    let roots = children.get(ready.entity).into_iter().flatten();
    for entity in roots.flat_map(|&it| children.iter_descendants_depth_first(it)) {
        if let Ok(mut camera) = cameras.get_mut(entity) {
            camera.is_active = false;
        }
        if let Ok(name) = nodes.get(entity) {
            let count = counts.entry(name).or_default();
            if hidden
                .iter()
                .any(|it| (it.0.as_str(), it.1) == (name.as_str(), *count))
            {
                commands.entity(entity).try_insert(Visibility::Hidden);
            }
            *count += 1;
        }
    }
}
