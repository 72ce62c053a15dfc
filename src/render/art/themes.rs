//! Themes by name, and which of them a maze has.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::theme::Theme;
use crate::{
    grid::MazeError,
    world::{InstalledLevel, Runner, ThemeNames, fail_build},
};

/// The themes that a level or a zone can ask for by name. Letter case is ignored.
///
/// It starts with `"keep"`, `"cave"`, `"crypt"`, `"sewer"`, `"garden"` and `"chamber"`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn add_forge(mut themes: ResMut<Themes>) -> Result {
///     let mut forge = Theme::keep();
///     forge.ambient = LinearRgba::rgb(0.3, 0.1, 0.05);
///     Ok(themes.insert("forge", forge)?)
/// }
/// ```
#[derive(Resource, Clone, Debug)]
pub struct Themes(BTreeMap<String, Theme>);

impl Default for Themes {
    fn default() -> Self {
        let built_in = [
            ("keep", Theme::keep()),
            ("cave", Theme::cave()),
            ("crypt", Theme::crypt()),
            ("sewer", Theme::sewer()),
            ("garden", Theme::garden()),
            ("chamber", Theme::chamber()),
        ];
        Self(built_in.map(|(name, theme)| (name.into(), theme)).into())
    }
}

impl Themes {
    /// Adds or replaces a theme, if it is [valid](Theme::check). Levels that have it are drawn again.
    pub fn insert(&mut self, name: &str, theme: Theme) -> Result<(), MazeError> {
        theme.check()?;
        self.0.insert(name.to_lowercase(), theme);
        Ok(())
    }

    /// The theme that has this name.
    pub fn get(&self, name: &str) -> Option<&Theme> {
        self.0.get(&name.to_lowercase())
    }
}

/// The valid themes of a maze that has any.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct ActiveThemes {
    /// The one that the level names, or else the entity's, or else the first that a zone names.
    pub(crate) level: Theme,
    /// By zone. It is empty unless one differs from the level's.
    pub(crate) zones: Vec<Theme>,
    /// Those of a run's levels above and below, whose textures are kept ready.
    pub(crate) nearby: Vec<Theme>,
}

/// What a maze's [`ActiveThemes`] were chosen from.
#[derive(Component)]
pub(crate) struct ChosenFrom {
    serial: Option<u32>,
    /// The entity's last valid theme.
    own: Option<Theme>,
}

pub(crate) fn list_names(themes: Res<Themes>, mut names: ResMut<ThemeNames>) {
    if themes.is_changed() {
        names.0 = Some(themes.0.keys().cloned().collect());
    }
}

pub(crate) fn choose(
    mut commands: Commands,
    mazes: Query<(
        Entity,
        AnyOf<(Ref<Theme>, &InstalledLevel, &ChosenFrom)>,
        Option<&ActiveThemes>,
        Option<&Runner>,
    )>,
    themes: Res<Themes>,
) {
    for (entity, (given, level, last), active, runner) in mazes {
        let (serial, last_own) = (
            level.map(|it| it.serial),
            last.and_then(|it| it.own.as_ref()),
        );
        let is_given = given.as_ref().map_or(last_own.is_some(), Ref::is_changed);
        if !is_given && !themes.is_changed() && last.is_some_and(|it| it.serial == serial) {
            continue;
        }
        let own = match given.as_ref().map(|it| it.check()) {
            Some(Err(error)) => {
                if is_given {
                    fail_build(&mut commands, entity, error);
                }
                last_own
            }
            _ => given.as_deref(),
        };
        let named = |name: Option<&str>| themes.get(name?);
        let zones = level
            .iter()
            .flat_map(|it| &it.dungeon)
            .flat_map(|it| it.zones());
        let zones = zones.map(|it| named(it.theme.as_deref()));
        let main = (named(level.and_then(|it| it.theme.as_deref())).or(own))
            .or(zones.clone().flatten().next());
        let run = runner
            .and_then(|it| it.config.as_ref())
            .zip(level.and_then(|it| it.run.as_ref()));
        let nearby = run.into_iter().flat_map(|(config, run)| {
            [run.depth.checked_sub(1), run.depth.checked_add(1)]
                .into_iter()
                .filter_map(|it| config.level(it?))
        });
        let nearby = nearby.flat_map(|level| {
            let zones = level
                .dungeon()
                .into_iter()
                .flat_map(|it| it.zones())
                .map(|it| it.theme());
            Vec::from_iter(zones.chain([level.theme()]).filter_map(named).cloned())
        });
        let chosen = main.map(|main| {
            let differs = zones.clone().flatten().any(|it| it != main);
            ActiveThemes {
                level: main.clone(),
                zones: zones
                    .filter(|_| differs)
                    .map(|it| it.unwrap_or(main).clone())
                    .collect(),
                nearby: nearby.collect(),
            }
        });
        let mut maze = commands.entity(entity);
        maze.try_insert(ChosenFrom {
            serial,
            own: own.cloned(),
        });
        let is_set_again = is_given && own == given.as_deref();
        match chosen {
            Some(chosen) if is_set_again || active != Some(&chosen) => {
                maze.try_insert(chosen);
            }
            Some(_) => {}
            None => {
                maze.try_remove::<ActiveThemes>();
            }
        }
    }
}
