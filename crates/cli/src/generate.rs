use std::{
    collections::BTreeMap,
    path::{self, Path, PathBuf},
    process::ExitCode,
};

use bevy_maze_core::{
    dungeon::{DungeonConfig, DungeonStyle, Furnishing, RoomModel},
    format::LevelSet,
    generate::{Algorithm, Mask, MazeConfig},
    grid::{MazeError, MazeSize},
    level::{LevelConfig, LevelSettings, RunConfig},
    tiling::{Tiling, TilingConfig},
};

use crate::{
    Failure, WithFlag, count,
    destination::{Destination, notes},
    input, note,
    output::{Output, named},
    progress,
    rebase::rebase,
    sink,
    size::Size,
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
    /// Which level of a .run.ron to generate, from 0. --seed is then the run's
    #[arg(long, value_name = "N", requires = "config")]
    depth: Option<u32>,
    /// Columns, rows and floors, such as 11x11 or 11x11x3. With --tiling, a single number is the
    /// number of rings, or of cells along one side of a big hexagon or triangle
    #[arg(long, value_parser = Size::parse)]
    size: Option<Size>,
    /// The random seed. The same settings and seed give the same maze [default: random, printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write N numbered levels from consecutive seeds, with an index file
    #[arg(long, value_name = "N")]
    count: Option<u32>,
    /// The fraction of remaining walls to remove. In a dungeon, higher gives more routes
    #[arg(long, value_name = "0..1")]
    loops: Option<f32>,
    /// The level's shape: text with . for cells and # for rock, or a PNG where dark is rock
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
    /// The shape of the cells [default: square]. Tilings can be written as svg, png, json, ron, glb, mjcf or sdf
    #[arg(long, value_name = "SHAPE", value_parser = named(Tiling::all()))]
    tiling: Option<Tiling>,
    /// The number of floors of a tiling [default: from --size, or 1]
    #[arg(long, value_name = "N")]
    floors: Option<u32>,
    /// The algorithm that carves the passages [default: depth-first]
    #[arg(long, value_name = "NAME", value_parser = named(Algorithm::all()))]
    algorithm: Option<Algorithm>,
    /// Higher values give longer straight corridors
    #[arg(long, value_name = "0..1")]
    straightness: Option<f32>,
    /// The fraction of dead ends to open into loops
    #[arg(long, value_name = "0..1")]
    braid: Option<f32>,
    /// How much of the dead ends to fill in
    #[arg(long, value_name = "0..1")]
    sparseness: Option<f32>,
    /// The weight of up and down, relative to the horizontal directions [default: 0.1]
    #[arg(long, value_name = "0..1")]
    vertical: Option<f32>,
    /// Connect floors with stairs instead of ladders. --vertical controls how many
    #[arg(long)]
    stairs: bool,
    /// Generate on all CPU cores. The same seed then gives a different maze
    #[arg(long)]
    parallel: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Dungeons")]
struct DungeonFlags {
    /// Generate a dungeon: rooms, doors, keys and stairs
    #[arg(long)]
    dungeon: bool,
    /// The layout style [default: corridors]
    #[arg(long, value_parser = named(STYLES))]
    style: Option<DungeonStyle>,
    /// The number of rooms [default: depends on the size]
    #[arg(long, value_name = "N")]
    rooms: Option<u32>,
    /// The number of locks needed to win, each with a key [default: depends on the rooms]
    #[arg(long, value_name = "N")]
    locks: Option<u32>,
    /// Keep and caves: the number of locks not needed to win [default: depends on the rooms]
    #[arg(long, value_name = "N")]
    optional_locks: Option<u32>,
    /// Keep and caves: the number of doors that open from one side [default: depends on the rooms]
    #[arg(long, value_name = "N")]
    shortcuts: Option<u32>,
    /// Keep and caves: the number of secret doors [default: depends on the rooms]
    #[arg(long, value_name = "N")]
    secrets: Option<u32>,
    /// Keep and caves: the number of levers, each with a gate [default: depends on the rooms]
    #[arg(long, value_name = "N")]
    levers: Option<u32>,
    /// Keep and caves: the number of barred windows [default: depends on the rooms]
    #[arg(long, value_name = "N")]
    windows: Option<u32>,
    /// The fraction of a keep that is caves, starting from its deepest rooms
    #[arg(long, value_name = "0..1")]
    caves: Option<f32>,
    /// Furnish the rooms with the built-in set, unless --config has its own furnishing
    #[arg(long)]
    furnish: bool,
    /// Vary floors and ceilings: steps, water and pits in built rooms, and rock in caves
    #[arg(long)]
    terrain: bool,
    /// Furnish the rooms with the props, purposes and patterns of this file
    #[arg(long, value_name = "FILE.ron")]
    furnishing: Option<PathBuf>,
    /// Add one room of a kind, from a glTF model. It may be repeated
    #[arg(long, value_name = "KIND=FILE.glb", value_parser = room)]
    room: Vec<(String, PathBuf)>,
}

fn room(text: &str) -> Result<(String, PathBuf), &'static str> {
    let parts = text
        .split_once('=')
        .filter(|it| !it.0.trim().is_empty() && !it.1.is_empty());
    (parts.map(|(kind, file)| (kind.trim().into(), file.into())))
        .ok_or("it must be a kind and a file, as in hall=rooms/hall.glb")
}

/// The levels that a flag applies to.
enum Scope {
    AnyMaze,
    SquareMaze,
    Dungeon,
    Tiling,
}

const STYLES: &[DungeonStyle] = &[
    DungeonStyle::Corridors,
    DungeonStyle::Keep,
    DungeonStyle::Caves,
];

pub fn run(mut args: Args) -> Result<ExitCode, Failure> {
    let mut inputs = Vec::from_iter(args.mask.clone());
    let (level, run_seed) = args.level_of_run(&mut inputs)?.unzip();
    let settings = args.settings(level, &mut inputs)?;
    let options = args.output.options(&inputs);
    let is_tiled = settings.tiling().is_some();
    let is_furnished = matches!(settings.config(), LevelConfig::Dungeon(it) if it.has_interiors());
    if let Some(levels) = args.count {
        let mut path = args.path();
        if !sink::is_file(&path) {
            let reason = "--count writes many files: name them with -o, as in -o set/maze.json";
            return Err(reason.into());
        }
        let format = args.output.format(&path, is_tiled, is_furnished)?;
        if path.extension().is_none() {
            path.set_extension(format.extension());
        }
        let set = LevelSet::new(settings, levels);
        let report = progress::during("generating", || set.save(&path, format, &options))?;
        notes(report).iter().for_each(note);
        let (levels, index) = (count(levels as usize, "level"), LevelSet::index(&path));
        note(format!("wrote {levels}, listed in {}", index.display()));
        return Ok(ExitCode::SUCCESS);
    }
    let format = args.output.format(&args.path, is_tiled, is_furnished)?;
    settings.check_format(format, &options)?;
    let destination = Destination::open(&args.path, format, options)?;
    let level = progress::during("generating", || settings.generate())?;
    if let Some(seed) = run_seed.or(level.seed()) {
        note(format_args!("seed: {seed}"));
    }
    if level.layout != settings.layout() {
        let (cell, height) = (level.measures().cell_size, level.measures().floor_height);
        note(format_args!(
            "to suit the room models, cells are {cell} m wide and floors are {height} m apart"
        ));
    }
    progress::during("checking", || level.spawn_points())
        .map_err(|error| format!("the spawn rules cannot be met: {error}"))?;
    destination.write(&level, None)?;
    Ok(ExitCode::SUCCESS)
}

/// Reads a `--config`. On standard input it has no folder, so its models are not measured.
fn open_config(path: &Path, inputs: &mut Vec<PathBuf>) -> Result<LevelSettings, Failure> {
    let settings = if sink::is_standard(path) {
        inputs.push(path.into());
        LevelSettings::from_ron(input::bytes(path)?)
    } else {
        LevelSettings::open_listing(path, inputs)
    };
    let explain = |error| match error {
        MazeError::Syntax { .. } if path.extension().is_none_or(|it| it != "ron") => {
            format!("{error} (--config takes settings, as in a .maze.ron)")
        }
        _ => error.to_string(),
    };
    (settings.map_err(explain)).map_err(Failure::in_file(input::name(path)))
}

impl Args {
    /// The level at `--depth` of a run, and the run's seed, which `--seed` then sets.
    fn level_of_run(
        &mut self,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Option<(LevelSettings, u64)>, Failure> {
        let is_run = |it: &&PathBuf| self.depth.is_some() || RunConfig::is_file_name(it);
        let Some(path) = self.config.as_ref().filter(is_run) else {
            return Ok(None);
        };
        let run = RunConfig::open_listing(path, inputs).map_err(Failure::in_file(path))?;
        if self.count.is_some() {
            return Err(
                "--count cannot be combined with a run: give each level its --depth".into(),
            );
        }
        let seed = self.seed.take().unwrap_or_else(|| run.draw_seed());
        let (run, depth) = (run.with_seed(seed), self.depth.unwrap_or(0));
        let count = run.level_count();
        let refuse = || {
            format!("--depth is {depth}, but must be below {count}, the number of the run's levels")
        };
        Ok(Some((run.level(depth).ok_or_else(refuse)?, seed)))
    }

    /// Adds each file that it reads to `inputs`. `level` stands for the `--config`.
    fn settings(
        &self,
        level: Option<LevelSettings>,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<LevelSettings, Failure> {
        let base = match &self.config {
            Some(_) if let Some(level) = level => level,
            Some(path) => open_config(path, inputs)?,
            None if self.maze.tiling.is_some() => TilingConfig::default().into(),
            None if self.dungeon.dungeon => DungeonConfig::default().into(),
            None => MazeConfig::default().into(),
        };
        self.check_flags(base.config())?;
        let settings: LevelSettings = match base.config().clone() {
            LevelConfig::Maze(config) => self.maze(config)?.into(),
            LevelConfig::Dungeon(config) => self.dungeon(config, inputs)?.into(),
            LevelConfig::Tiling(config) => self.tiling(config)?.into(),
        };
        let layout = (self
            .output
            .dimensions
            .layout(base.layout().unwrap_or_default()))
        .or(base.layout());
        let settings = settings.flag(layout, LevelSettings::with_layout);
        let settings = settings.flag(base.theme(), LevelSettings::with_theme);
        Ok(settings.with_spawns(base.spawns().clone()))
    }

    /// Rejects the first flag that does not apply to this kind of level.
    fn check_flags(&self, config: &LevelConfig) -> Result<(), Failure> {
        use Scope::{AnyMaze, Dungeon, SquareMaze, Tiling};
        let (maze, dungeon) = (&self.maze, &self.dungeon);
        let flags = [
            ("tiling", Tiling, maze.tiling.is_some()),
            ("floors", Tiling, maze.floors.is_some()),
            ("dungeon", Dungeon, dungeon.dungeon),
            ("algorithm", AnyMaze, maze.algorithm.is_some()),
            ("straightness", SquareMaze, maze.straightness.is_some()),
            ("braid", AnyMaze, maze.braid.is_some()),
            ("sparseness", SquareMaze, maze.sparseness.is_some()),
            ("vertical", AnyMaze, maze.vertical.is_some()),
            ("stairs", SquareMaze, maze.stairs),
            ("parallel", SquareMaze, maze.parallel),
            ("style", Dungeon, dungeon.style.is_some()),
            ("rooms", Dungeon, dungeon.rooms.is_some()),
            ("locks", Dungeon, dungeon.locks.is_some()),
            ("optional-locks", Dungeon, dungeon.optional_locks.is_some()),
            ("shortcuts", Dungeon, dungeon.shortcuts.is_some()),
            ("secrets", Dungeon, dungeon.secrets.is_some()),
            ("levers", Dungeon, dungeon.levers.is_some()),
            ("windows", Dungeon, dungeon.windows.is_some()),
            ("caves", Dungeon, dungeon.caves.is_some()),
            ("furnish", Dungeon, dungeon.furnish),
            ("terrain", Dungeon, dungeon.terrain),
            ("room", Dungeon, !dungeon.room.is_empty()),
            ("furnishing", Dungeon, dungeon.furnishing.is_some()),
        ];
        for (flag, scope, _) in flags.into_iter().filter(|&(.., is_given)| is_given) {
            let reason = match (config, scope, flag) {
                (LevelConfig::Maze(_), AnyMaze | SquareMaze, _)
                | (LevelConfig::Dungeon(_), Dungeon, _)
                | (LevelConfig::Tiling(_), AnyMaze | Tiling, _) => continue,
                (LevelConfig::Tiling(_), ..) => {
                    "cannot be combined with a tiling: it needs square cells"
                }
                (.., "tiling") => "cannot be combined with a --config that has square cells",
                (.., "floors") => "needs --tiling: for square cells use --size, as in 11x11x3",
                (.., "dungeon") => "cannot be combined with a --config that holds a maze",
                (LevelConfig::Maze(_), ..) => "needs --dungeon",
                (LevelConfig::Dungeon(_), ..) => {
                    "cannot be combined with a dungeon: it is for mazes"
                }
            };
            return Err(format!("--{flag} {reason}").into());
        }
        Ok(())
    }

    fn maze(&self, mut config: MazeConfig) -> Result<MazeConfig, Failure> {
        if let Some((mask, size)) = self.mask(config.size())? {
            config = config.with_size(size).with_mask(mask);
        }
        let (flags, size) = (&self.maze, self.size.map(Size::grid).transpose()?);
        Ok(config
            .flag(size, MazeConfig::with_size)
            .flag(self.seed, MazeConfig::with_seed)
            .flag(self.loops, MazeConfig::with_loops)
            .flag(flags.algorithm, MazeConfig::with_algorithm)
            .flag(flags.straightness, MazeConfig::with_straightness)
            .flag(flags.braid, MazeConfig::with_braid)
            .flag(flags.sparseness, MazeConfig::with_sparseness)
            .flag(flags.vertical, MazeConfig::with_vertical)
            .flag(flags.stairs.then_some(true), MazeConfig::with_stairs)
            .flag(flags.parallel.then_some(true), MazeConfig::with_parallel))
    }

    fn dungeon(
        &self,
        mut config: DungeonConfig,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<DungeonConfig, Failure> {
        if let Some((mask, size)) = self.mask(config.size())? {
            config = config.with_size(size).with_mask(mask);
        }
        let (flags, size) = (&self.dungeon, self.size.map(Size::grid).transpose()?);
        for (model, source) in config.room_models_mut().zip(self.config.iter().cycle()) {
            model.set_file(rebase(model.file(), source, &self.path()));
        }
        let mut opened = BTreeMap::<_, RoomModel>::new();
        for (kind, path) in &flags.room {
            let mut model = match opened.get(path) {
                Some(known) => known.clone().with_kind(kind),
                None => RoomModel::open_listing(kind.clone(), path, inputs)?,
            };
            opened.insert(path, model.clone());
            // An error then names the file as it was typed.
            let layout = self.output.dimensions.layout_for(&[model.clone()]);
            model
                .check(&layout)
                .or_else(|error| self.config.as_ref().map(drop).ok_or(error))?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            model.set_file(rebase(&name, path, &self.path()));
            config = config.with_room_model(model);
        }
        let open = |path| Furnishing::open_listing(path, inputs).map_err(Failure::in_file(path));
        let built_in = flags.furnish.then(Furnishing::default);
        let own = flags.furnishing.as_deref().map(open).transpose()?;
        let source = flags.furnishing.as_ref().or(self.config.as_ref());
        let own = (own.as_ref().or(config.furnishing()).zip(source))
            .map(|(it, source)| it.with_model_paths(|model| rebase(model, source, &self.path())));
        Ok(config
            .flag(own.or(built_in), DungeonConfig::with_furnishing)
            .flag(flags.terrain.then_some(true), DungeonConfig::with_terrain)
            .flag(size, DungeonConfig::with_size)
            .flag(self.seed, DungeonConfig::with_seed)
            .flag(self.loops, DungeonConfig::with_loops)
            .flag(flags.style, DungeonConfig::with_style)
            .flag(flags.rooms, DungeonConfig::with_rooms)
            .flag(flags.locks, DungeonConfig::with_locks)
            .flag(flags.optional_locks, DungeonConfig::with_optional_locks)
            .flag(flags.shortcuts, DungeonConfig::with_shortcuts)
            .flag(flags.secrets, DungeonConfig::with_secrets)
            .flag(flags.levers, DungeonConfig::with_levers)
            .flag(flags.windows, DungeonConfig::with_windows)
            .flag(flags.caves, DungeonConfig::with_caves))
    }

    /// The output. A set in a folder is named `maze`.
    fn path(&self) -> PathBuf {
        let path = &self.path;
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
        match is_folder && self.count.is_some() {
            true => path.join("maze"),
            false => path.clone(),
        }
    }

    fn tiling(&self, config: TilingConfig) -> Result<TilingConfig, Failure> {
        let flags = &self.maze;
        let mut config = config.flag(flags.tiling, TilingConfig::with_tiling);
        if let Some((mask, size)) = self.mask(config.check().unwrap_or(MazeSize::new(1, 1, 1)))? {
            config = config.with_size(size).with_mask(mask);
        }
        if let (Some(Size::Grid(size)), Some(floors)) = (self.size, flags.floors)
            && size.floors > 1
            && size.floors != floors
        {
            return Err("--size and --floors give different floors".into());
        } else if let Some(size) = self.size {
            config = size.apply(config)?;
        }
        Ok(config
            .flag(flags.floors, TilingConfig::with_floors)
            .flag(self.seed, TilingConfig::with_seed)
            .flag(self.loops, TilingConfig::with_loops)
            .flag(flags.algorithm, TilingConfig::with_algorithm)
            .flag(flags.braid, TilingConfig::with_braid)
            .flag(flags.vertical, TilingConfig::with_vertical))
    }

    /// The mask, if one is given, and the level's size. A flat mask keeps the floors of `size`.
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
