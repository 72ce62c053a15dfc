use std::path::PathBuf;

use bevy::{asset::AssetPath, prelude::*};
use bevy_maze::{format::ReadOptions, prelude::*, tiling::Tiling};
use clap::{Args, Parser};

use super::{ThemeName, screenshot::Screenshots};

/// Walks a level in first person.
#[derive(Parser, Resource, Clone)]
pub struct Flags {
    /// Columns, rows and floors, such as 11x11 or 11x11x3.
    #[arg(long)]
    pub size: Option<MazeSize>,
    /// The same seed gives the same level.
    #[arg(long)]
    pub seed: Option<u64>,
    /// Connect the floors with stairs instead of ladders. A dungeon always has stairs.
    #[arg(long)]
    pub stairs: bool,
    /// The shape of the cells: hex, triangle or ring. The rows of the size set the number of rings.
    #[arg(long, conflicts_with_all = ["stairs", "level"])]
    pub tiling: Option<Tiling>,
    /// The theme of every level. By default, each level has a different theme.
    #[arg(long)]
    pub theme: Option<ThemeName>,
    /// Play a level or a run from a file, and hot reload it whenever it is saved.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "seed", "stairs"])]
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub display: Display,
}

#[derive(Args, Clone)]
pub struct Display {
    /// Walk with no window, as fast as possible.
    #[arg(long, conflicts_with = "screenshot")]
    pub headless: bool,
    #[command(flatten)]
    pub pictures: Screenshots,
}

impl Display {
    /// Goes headless on a Linux machine that has no display.
    pub fn check(&mut self) {
        let unset = std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty());
        if cfg!(target_os = "linux") && unset && !self.headless {
            if self.pictures.screenshot.is_some() {
                refuse("--screenshot needs a display, and DISPLAY is not set: try xvfb-run");
            }
            eprintln!("no display (DISPLAY is not set), so running headless");
            self.headless = true;
        }
    }
}

impl Flags {
    pub fn read() -> Self {
        let mut flags = Self::parse();
        flags.display.check();
        let check = |file| match RunConfig::is_file_name(file) {
            true => RunConfig::open(file).map(drop),
            false => Level::open(file, &ReadOptions::default()).map(drop),
        };
        if let Some(file) = &flags.level
            && let Err(error) = check(file)
        {
            refuse(&format!("{}: {error}", file.display()));
        }
        flags
    }

    /// With `--level`, the file's folder is used as the assets folder, and watched for changes.
    pub fn assets(&self) -> AssetPlugin {
        let file = self
            .level
            .as_ref()
            .and_then(|file| std::path::absolute(file).ok());
        let folder = file.as_ref().and_then(|file| file.parent());
        AssetPlugin {
            file_path: folder.map_or("assets".into(), |folder| folder.to_string_lossy().into()),
            watch_for_changes_override: Some(!self.display.headless),
            ..default()
        }
    }

    /// The file that `--level` names.
    pub fn level(&self, assets: &AssetServer) -> Option<MazeSource> {
        let name = PathBuf::from(self.level.as_ref()?.file_name()?);
        let (is_run, name) = (
            RunConfig::is_file_name(&name),
            AssetPath::from_path_buf(name),
        );
        Some(match is_run {
            true => assets.load::<RunConfig>(name).into(),
            false => assets.load::<Level>(name).into(),
        })
    }
}

pub fn refuse(reason: &str) -> ! {
    eprintln!("error: {reason}");
    std::process::exit(2)
}
