//! Furnished levels, judged by their pieces.

mod checker;
pub mod solids;

mod arrangement;
mod files;
mod models;
mod places;
mod purposes;
mod reaching;
mod sight;

use bevy_maze_core::{format::LevelSettings, geometry::Piece, prelude::*};

/// A level, and the layout that it is furnished for.
pub struct Furnished {
    pub name: String,
    pub maze: Maze,
    pub dungeon: Dungeon,
    pub layout: MazeLayout,
}

impl Furnished {
    pub fn new(config: DungeonConfig, layout: MazeLayout) -> Self {
        let name = format!("{:?} {:?}", config.style(), config.seed());
        let level = LevelSettings::from(config).with_layout(layout).generate();
        Self::of(&name, level.unwrap_or_else(|it| panic!("{name}: {it}")))
    }

    pub fn of(name: &str, level: Level) -> Self {
        Self {
            name: name.into(),
            maze: level.maze().unwrap().clone(),
            layout: level.measures(),
            dungeon: level.dungeon.unwrap(),
        }
    }

    fn keep(seed: u64) -> Self {
        let config = flat_keep(24, 24).with_seed(seed);
        Self::new(config, MazeLayout::default())
    }

    fn varied(seed: u64) -> Self {
        let (config, layout) = Self::settings(seed);
        Self::new(config, layout)
    }

    /// Each style in turn. One in five has two floors, and five in eleven have another layout.
    pub fn settings(seed: u64) -> (DungeonConfig, MazeLayout) {
        let keep = flat_keep(24, 24).with_seed(seed);
        let config = match seed % 4 {
            0 => keep,
            1 => keep.with_style(DungeonStyle::Caves),
            2 => keep.with_caves(0.4),
            _ => keep.with_style(DungeonStyle::Corridors),
        };
        let config = match seed % 5 {
            0 => config.with_floors(2).with_stair_length(3),
            _ => config,
        };
        let layout = layouts().get(seed as usize % 11).copied();
        (config, layout.unwrap_or_default())
    }

    pub fn pieces(&self, points: &[SpawnPoint]) -> Vec<Piece> {
        let pieces = self.layout.pieces(&self.maze, Some(&self.dungeon), points);
        (pieces.unwrap_or_else(|it| panic!("{}: {it}", self.name))).collect()
    }
}

/// A furnished keep whose floors are flat.
pub fn flat_keep(cols: u32, rows: u32) -> DungeonConfig {
    DungeonConfig::keep(cols, rows).with_terrain(false)
}

fn layouts() -> [MazeLayout; 5] {
    let usual = MazeLayout::default();
    [
        usual.with_cell_size(2.0).with_floor_height(2.6),
        usual.with_cell_size(4.7).with_floor_height(4.0),
        usual.with_wall_thickness(0.9).with_roof(true),
        usual.with_body(0.7, 2.2).with_hatch_size(1.6),
        Maze2d::tiles(16.0).layout(usual),
    ]
}

/// Judges the seeds up to `count` on all threads, and fails with the first of their faults.
#[track_caller]
pub fn assert_no_faults(count: u64, judge: impl Fn(u64) -> Vec<String> + Sync) {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |first| {
        let seeds = (first as u64..count).step_by(threads);
        Vec::from_iter(seeds.flat_map(&judge))
    };
    let faults = std::thread::scope(|scope| {
        let shares = Vec::from_iter((0..threads).map(|first| scope.spawn(move || share(first))));
        Vec::from_iter(shares.into_iter().flat_map(|it| it.join().unwrap()))
    });
    let first = faults[..faults.len().min(30)].join("\n");
    assert!(faults.is_empty(), "{} faults:\n{first}", faults.len());
}
