//! Reports a build's progress, and triggers `MazeReady`.

use bevy::prelude::*;

use super::chunk_map::ChunkMap;
use crate::world::{
    events::MazeReady,
    explorer::{Explorers, Place, Whereabouts},
    level::{
        installed::InstalledLevel,
        phase::{Origin, Phase},
    },
};

/// The progress of a maze's build, for a loading bar. The plugin keeps it on the maze entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::ready"]
pub struct MazeProgress {
    fraction: f32,
    ready: bool,
}

impl MazeProgress {
    /// The fraction of the needed chunks that are fully built: 0 while generating, 1 when done.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// Whether [`MazeReady`] has been triggered, and no new level or
    /// rebuild has been requested since.
    pub fn is_ready(&self) -> bool {
        self.ready
    }
}

/// Keeps a maze from being announced while its textures are painted.
#[derive(Component)]
pub(crate) struct AwaitsArt;

/// The same while the light around the start and the cameras is computed.
#[derive(Component)]
pub(crate) struct AwaitsLight;

/// On a maze from its [`MazeReady`] until the plugin has seen where that event's observers put the explorers.
#[derive(Component)]
pub(in crate::world) struct JustReady {
    pub(in crate::world) restored: bool,
}

pub(in crate::world) fn announce(
    mut commands: Commands,
    mut mazes: Query<(
        Entity,
        Option<&InstalledLevel>,
        &mut Phase,
        &ChunkMap,
        &mut MazeProgress,
    )>,
    undrawn: Query<(), Or<(With<AwaitsArt>, With<AwaitsLight>)>>,
    mut whereabouts: Query<&mut Whereabouts>,
    explorers: Explorers,
) {
    for (entity, level, mut phase, chunks, mut progress) in &mut mazes {
        let Some(level) = level.filter(|_| !phase.is_waiting()) else {
            progress.set_if_neq(MazeProgress::default());
            continue;
        };
        if let Phase::Building(origin) = *phase
            && !undrawn.contains(entity)
            && chunks.is_playable(level.bounds())
        {
            record_places(entity, level, &explorers, &mut whereabouts);
            *phase = Phase::Playing;
            let restored = origin == Origin::Restored;
            commands.entity(entity).try_insert(JustReady { restored });
            commands.trigger(MazeReady {
                entity,
                start: level.start(),
                // A replica's level comes as a save, and is new to it if its players arrive there.
                new_level: origin != Origin::Changed
                    && !level.revisited
                    && (!restored || level.arrival.is_some()),
                restored: restored && level.arrival.is_none(),
                revisited: restored && level.revisited,
            });
        }
        progress.set_if_neq(MazeProgress {
            fraction: chunks.fraction(),
            ready: phase.is_playing(),
        });
    }
}

/// An explorer that was put back where it was saved has entered nothing either.
pub(in crate::world) fn finish(
    mut commands: Commands,
    mazes: Query<(Entity, &InstalledLevel, &JustReady)>,
    mut whereabouts: Query<&mut Whereabouts>,
    explorers: Explorers,
) {
    for (entity, level, ready) in mazes {
        if ready.restored {
            record_places(entity, level, &explorers, &mut whereabouts);
        }
        commands.entity(entity).try_remove::<JustReady>();
    }
}

/// Whoever is already inside has entered nothing.
fn record_places(
    maze: Entity,
    level: &InstalledLevel,
    explorers: &Explorers,
    whereabouts: &mut Query<&mut Whereabouts>,
) {
    for (explorer, point) in explorers.positions() {
        if let Ok(mut known) = whereabouts.get_mut(explorer)
            && known.maze().is_none_or(|known| known == maze)
        {
            known.0 = Place::find(maze, level, point);
        }
    }
}
