//! Says how far a build is, and when it can be played.

use bevy::prelude::*;

use super::{chunk_map::ChunkMap, progress::MazeProgress};
use crate::world::{
    events::MazeReady,
    level::{
        installed::InstalledLevel,
        phase::{BuildKind, Phase},
    },
    play::explorer::{Explorers, Place, Whereabouts},
};

/// Keeps a maze from being announced while its textures are painted.
#[derive(Component)]
pub(crate) struct AwaitsArt;

pub(in crate::world) fn announce(
    mut commands: Commands,
    mut mazes: Query<(
        Entity,
        Option<&InstalledLevel>,
        &mut Phase,
        &ChunkMap,
        &mut MazeProgress,
        Has<AwaitsArt>,
    )>,
    mut whereabouts: Query<&mut Whereabouts>,
    explorers: Explorers,
) {
    for (entity, level, mut phase, chunks, mut progress, awaits_art) in &mut mazes {
        let Some(level) = level.filter(|_| !phase.is_waiting()) else {
            progress.set_if_neq(MazeProgress::default());
            continue;
        };
        if let Phase::Building(kind) = *phase
            && !awaits_art
            && chunks.is_playable(level.bounds())
        {
            // Whoever is already inside has entered nothing.
            for (explorer, point) in explorers.positions() {
                if let Ok(mut known) = whereabouts.get_mut(explorer)
                    && known.maze().is_none_or(|maze| maze == entity)
                {
                    known.0 = Place::find(entity, level, point);
                }
            }
            *phase = Phase::Playing;
            commands.trigger(MazeReady {
                entity,
                start: level.start(),
                new_level: kind == BuildKind::NewLevel,
                restored: kind == BuildKind::Restored,
            });
        }
        progress.set_if_neq(MazeProgress {
            fraction: chunks.fraction(),
            ready: phase.is_playing(),
        });
    }
}
