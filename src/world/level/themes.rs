//! The names by which levels and zones ask for themes.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{grid::MazeError, level::Level};

/// The names that there are themes for. Without the `render` feature, any name will do.
#[derive(Resource, Default)]
pub(crate) struct ThemeNames(pub(crate) Option<BTreeSet<String>>);

impl ThemeNames {
    pub(crate) fn check(&self, level: &Level) -> Result<(), MazeError> {
        let Some(known) = &self.0 else {
            return Ok(());
        };
        let zones = level.dungeon.iter().flat_map(|it| it.zones());
        let named = zones
            .map(|it| (Some(&it.name), &it.theme))
            .chain([(None, &level.theme)]);
        for (zone, theme) in named {
            if let Some(theme) = theme
                .as_ref()
                .filter(|it| !known.contains(&it.to_lowercase()))
            {
                let name = zone.map_or("the level's theme".into(), |it| {
                    format!("the theme of the zone {it:?}")
                });
                return Err(MazeError::setting(
                    name,
                    format!("{theme:?}"),
                    format!("one of {known:?}"),
                ));
            }
        }
        Ok(())
    }
}
