use std::{path::PathBuf, process::ExitCode};

use bevy_maze_core::{
    dungeon::{DungeonConfig, DungeonStyle},
    format::LevelSettings,
    generate::{Algorithm, Mask, MazeConfig},
    grid::MazeSize,
    tiling::{Tiling, TilingConfig},
};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    destination::Destination,
    failure::{Failure, note},
    input,
    output::{Output, named},
    progress, set,
    tiling::{self, Size},
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The file to write, or - for standard output
    #[arg(short = 'o', long = "output", value_name = "FILE", default_value = "-")]
    path: PathBuf,
    /// Settings to start from. Flags override them
    #[arg(long, value_name = "FILE.maze.ron")]
    config: Option<PathBuf>,
    /// Columns, rows and floors, as 11x11 or 11x11x3. With --tiling, one number counts the rings, or the
    /// cells along a side of a big hexagon or triangle
    #[arg(long, value_parser = tiling::size)]
    size: Option<Size>,
    /// The same settings and seed give the same maze [default: drawn, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write a numbered set of so many, from consecutive seeds, with an index
    #[arg(long, value_name = "N")]
    count: Option<u32>,
    /// The share of remaining walls to knock out; in a dungeon, more gives more ways round
    #[arg(long, value_name = "0..1")]
    loops: Option<f32>,
    /// The shape: a drawing of . for cell and # for rock, or a PNG with dark for rock
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    #[command(flatten)]
    maze: MazeFlags,
    #[command(flatten)]
    dungeon: DungeonFlags,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Mazes")]
struct MazeFlags {
    /// Cells that are not square. Such a maze is written as svg, png, json, ron, glb, mjcf or sdf
    #[arg(long, value_name = "SHAPE", value_parser = named(Tiling::all()))]
    tiling: Option<Tiling>,
    /// How many floors a tiling has [default: those of --size, or 1]
    #[arg(long, value_name = "N")]
    floors: Option<u32>,
    /// How the passages are carved [default: depth-first]
    #[arg(long, value_name = "NAME", value_parser = named(Algorithm::all()))]
    algorithm: Option<Algorithm>,
    /// More gives longer corridors
    #[arg(long, value_name = "0..1")]
    straightness: Option<f32>,
    /// The share of dead ends to open
    #[arg(long, value_name = "0..1")]
    braid: Option<f32>,
    /// How much of the dead ends to fill in
    #[arg(long, value_name = "0..1")]
    sparseness: Option<f32>,
    /// The weight of up and down against the other sides [default: 0.1]
    #[arg(long, value_name = "0..1")]
    vertical: Option<f32>,
    /// Join the floors by flights of stairs, in place of ladders. --vertical says how many
    #[arg(long)]
    stairs: bool,
    /// Carve on every core. That gives a different maze
    #[arg(long)]
    parallel: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Dungeons")]
struct DungeonFlags {
    /// Make a dungeon: rooms, doors, keys and stairs
    #[arg(long)]
    dungeon: bool,
    /// How it is laid out [default: corridors]
    #[arg(long, value_parser = styles())]
    style: Option<DungeonStyle>,
    /// How many rooms [default: by the size]
    #[arg(long, value_name = "N")]
    rooms: Option<u32>,
    /// How many locks must be opened to win, each with its key [default: by the rooms]
    #[arg(long, value_name = "N")]
    locks: Option<u32>,
    /// In a keep or caves, how many locks winning doesn't need [default: by the rooms]
    #[arg(long, value_name = "N")]
    optional_locks: Option<u32>,
    /// In a keep or caves, how many doors open only from the far side [default: by the rooms]
    #[arg(long, value_name = "N")]
    shortcuts: Option<u32>,
    /// In a keep or caves, how many secret doors [default: by the rooms]
    #[arg(long, value_name = "N")]
    secrets: Option<u32>,
    /// In a keep or caves, how many levers, each with its gate [default: by the rooms]
    #[arg(long, value_name = "N")]
    levers: Option<u32>,
    /// In a keep or caves, how many barred windows [default: by the rooms]
    #[arg(long, value_name = "N")]
    windows: Option<u32>,
    /// The deepest share of a keep that is caves
    #[arg(long, value_name = "0..1")]
    caves: Option<f32>,
}

fn styles() -> impl TypedValueParser<Value = DungeonStyle> {
    PossibleValuesParser::new(["corridors", "keep", "caves"]).map(|name| match name.as_str() {
        "keep" => DungeonStyle::Keep,
        "caves" => DungeonStyle::Caves,
        _ => DungeonStyle::Corridors,
    })
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    let settings = args.settings()?;
    let inputs: Vec<PathBuf> = args.config.iter().chain(&args.mask).cloned().collect();
    if let Some(count) = args.count {
        return crate::level_set::run(settings, count, &args.path, &args.output, &inputs);
    }
    let format = args
        .output
        .format(&args.path, settings.tiling().is_some())?;
    let options = args.output.options(&inputs);
    settings.check_format(format, &options)?;
    let destination = Destination::open(&args.path, format, options)?;
    let level = progress::during("generating", || settings.generate())?;
    if let Some(seed) = level.seed() {
        note(format_args!("seed: {seed}"));
    }
    progress::during("checking", || level.spawn_points())
        .map_err(|error| format!("the spawn rules cannot be met: {error}"))?;
    destination.write(&level)?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn settings(&self) -> Result<LevelSettings, Failure> {
        let base = match &self.config {
            Some(path) => LevelSettings::from_ron(input::bytes(path)?)
                .map_err(|error| format!("{error} (--config takes settings, as in a .maze.ron)"))
                .map_err(Failure::in_file(input::name(path)))?,
            None if self.maze.tiling.is_some() => TilingConfig::default().into(),
            None if self.dungeon.dungeon => DungeonConfig::default().into(),
            None => MazeConfig::default().into(),
        };
        let settings: LevelSettings = match (base.maze(), base.dungeon()) {
            _ if let Some(config) = base.tiling() => self.tiling(config.clone())?.into(),
            _ if self.maze.tiling.is_some() => {
                return Err(
                    "--tiling cannot be combined with a --config that has square cells".into(),
                );
            }
            _ if self.maze.floors.is_some() => {
                return Err(
                    "--floors needs --tiling: square cells take floors in --size, as in 11x11x3"
                        .into(),
                );
            }
            (_, Some(config)) => self.dungeon(config.clone())?.into(),
            (config, None) => self.maze(config.cloned().unwrap_or_default())?.into(),
        };
        let layout = (self.output.layout(base.layout().unwrap_or_default())).or(base.layout());
        Ok(set(settings, layout, LevelSettings::with_layout).with_spawns(base.spawns().clone()))
    }

    /// The first flag given that only a dungeon takes.
    fn dungeon_flag(&self) -> Option<&str> {
        let dungeon = &self.dungeon;
        let for_dungeons = [
            ("style", dungeon.style.is_some()),
            ("rooms", dungeon.rooms.is_some()),
            ("locks", dungeon.locks.is_some()),
            ("optional-locks", dungeon.optional_locks.is_some()),
            ("shortcuts", dungeon.shortcuts.is_some()),
            ("secrets", dungeon.secrets.is_some()),
            ("levers", dungeon.levers.is_some()),
            ("windows", dungeon.windows.is_some()),
            ("caves", dungeon.caves.is_some()),
        ];
        for_dungeons
            .into_iter()
            .find_map(|(flag, given)| given.then_some(flag))
    }

    fn tiling(&self, mut config: TilingConfig) -> Result<TilingConfig, Failure> {
        let flags = &self.maze;
        let for_squares = [
            ("dungeon", self.dungeon.dungeon),
            ("straightness", flags.straightness.is_some()),
            ("sparseness", flags.sparseness.is_some()),
            ("stairs", flags.stairs),
            ("parallel", flags.parallel),
        ];
        let given = for_squares
            .into_iter()
            .find_map(|(flag, given)| given.then_some(flag));
        if let Some(flag) = given.or(self.dungeon_flag()) {
            return Err(format!(
                "--{flag} cannot be combined with a tiling: it needs square cells"
            )
            .into());
        }
        config = set(config, flags.tiling, TilingConfig::with_tiling);
        if let Some((mask, size)) = self.mask(config.check().unwrap_or(MazeSize::new(1, 1, 1)))? {
            config = config.with_size(size).with_mask(mask);
        }
        if matches!((self.size, flags.floors), (Some(Size::Grid(size)), Some(floors)) if size.floors > 1 && size.floors != floors)
        {
            return Err("--size and --floors give different floors".into());
        } else if let Some(size) = self.size {
            config = size.apply(config)?;
        }
        config = set(config, flags.floors, TilingConfig::with_floors);
        config = set(config, self.seed, TilingConfig::with_seed);
        config = set(config, self.loops, TilingConfig::with_loops);
        config = set(config, flags.algorithm, TilingConfig::with_algorithm);
        config = set(config, flags.braid, TilingConfig::with_braid);
        Ok(set(config, flags.vertical, TilingConfig::with_vertical))
    }

    fn maze(&self, mut config: MazeConfig) -> Result<MazeConfig, Failure> {
        let flags = &self.maze;
        if self.dungeon.dungeon {
            return Err("--dungeon cannot be combined with a --config that holds a maze".into());
        } else if let Some(flag) = self.dungeon_flag() {
            return Err(format!("--{flag} needs --dungeon").into());
        }
        if let Some((mask, size)) = self.mask(config.size())? {
            config = config.with_size(size).with_mask(mask);
        }
        config = set(
            config,
            self.size.map(Size::grid).transpose()?,
            MazeConfig::with_size,
        );
        config = set(config, self.seed, MazeConfig::with_seed);
        config = set(config, self.loops, MazeConfig::with_loops);
        config = set(config, flags.algorithm, MazeConfig::with_algorithm);
        config = set(config, flags.straightness, MazeConfig::with_straightness);
        config = set(config, flags.braid, MazeConfig::with_braid);
        config = set(config, flags.sparseness, MazeConfig::with_sparseness);
        config = set(config, flags.vertical, MazeConfig::with_vertical);
        config = set(
            config,
            flags.stairs.then_some(true),
            MazeConfig::with_stairs,
        );
        Ok(set(
            config,
            flags.parallel.then_some(true),
            MazeConfig::with_parallel,
        ))
    }

    fn dungeon(&self, mut config: DungeonConfig) -> Result<DungeonConfig, Failure> {
        let flags = &self.maze;
        let for_mazes = [
            ("algorithm", flags.algorithm.is_some()),
            ("straightness", flags.straightness.is_some()),
            ("braid", flags.braid.is_some()),
            ("sparseness", flags.sparseness.is_some()),
            ("vertical", flags.vertical.is_some()),
            ("stairs", flags.stairs),
            ("parallel", flags.parallel),
        ];
        if let Some((flag, _)) = for_mazes.iter().find(|(_, given)| *given) {
            return Err(
                format!("--{flag} cannot be combined with a dungeon: it shapes mazes").into(),
            );
        }
        if let Some((mask, size)) = self.mask(config.size())? {
            config = config.with_size(size).with_mask(mask);
        }
        let flags = &self.dungeon;
        config = set(
            config,
            self.size.map(Size::grid).transpose()?,
            DungeonConfig::with_size,
        );
        config = set(config, self.seed, DungeonConfig::with_seed);
        config = set(config, self.loops, DungeonConfig::with_loops);
        config = set(config, flags.style, DungeonConfig::with_style);
        config = set(config, flags.rooms, DungeonConfig::with_rooms);
        config = set(config, flags.locks, DungeonConfig::with_locks);
        config = set(
            config,
            flags.optional_locks,
            DungeonConfig::with_optional_locks,
        );
        config = set(config, flags.shortcuts, DungeonConfig::with_shortcuts);
        config = set(config, flags.secrets, DungeonConfig::with_secrets);
        config = set(config, flags.levers, DungeonConfig::with_levers);
        config = set(config, flags.windows, DungeonConfig::with_windows);
        Ok(set(config, flags.caves, DungeonConfig::with_caves))
    }

    /// The mask, if one is given, and the size that it makes of `size`.
    fn mask(&self, size: MazeSize) -> Result<Option<(Mask, MazeSize)>, Failure> {
        let Some(path) = &self.mask else {
            return Ok(None);
        };
        let mask = Mask::open(path).map_err(Failure::in_file(path))?;
        let mut shape = mask.size();
        if shape.floors == 1 {
            shape.floors = size.floors;
        }
        Ok(Some((mask, shape)))
    }
}
