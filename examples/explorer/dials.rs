//! Every setting as a dial: a number that can be stepped up and down.

use bevy::prelude::*;
use bevy_maze::{
    format::LevelSettings,
    prelude::*,
    render::Theme,
    tiling::{Tiling, TilingConfig},
};

#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Dial {
    Kind,
    Cols,
    Rows,
    Floors,
    Seed,
    Algorithm,
    Newest,
    Random,
    Oldest,
    Vertical,
    Straightness,
    Loops,
    Braid,
    Sparseness,
    Mask,
    Ends,
    RouteLength,
    Parallel,
    Rooms,
    RoomSize,
    Locks,
    Winding,
    RoomLoops,
    DeadEnds,
    StairLength,
    Theme,
    Peel,
    Route,
    HeatMap,
}

/// How a dial's number is interpreted.
#[derive(Clone, Copy)]
enum Scale {
    /// The minimum, the maximum and the step.
    Count(u32, u32, u32),
    /// The maximum and the step. Zero means the generator's default.
    Optional(u32, u32),
    /// In hundredths.
    Share,
    Choice(&'static [&'static str]),
    Algorithms,
}

const SWITCH: Scale = Scale::Choice(&["off", "on"]);

/// Each dial with its name, its scale and its initial value, in the order of [`Dial`].
const TABLE: [(Dial, &str, Scale, u32); 29] = [
    (
        Dial::Kind,
        "kind",
        Scale::Choice(&["maze", "dungeon", "hex", "triangle", "ring"]),
        0,
    ),
    (Dial::Cols, "columns", Scale::Count(2, 300, 2), 20),
    (Dial::Rows, "rows", Scale::Count(2, 300, 2), 20),
    (Dial::Floors, "floors", Scale::Count(1, 8, 1), 1),
    (Dial::Seed, "seed", Scale::Count(0, 99_999, 1), 7),
    (Dial::Algorithm, "algorithm", Scale::Algorithms, 0),
    (Dial::Newest, "grow newest", Scale::Count(0, 10, 1), 3),
    (Dial::Random, "grow random", Scale::Count(0, 10, 1), 1),
    (Dial::Oldest, "grow oldest", Scale::Count(0, 10, 1), 0),
    (Dial::Vertical, "vertical", Scale::Share, 10),
    (Dial::Straightness, "straightness", Scale::Share, 0),
    (Dial::Loops, "loops", Scale::Share, 0),
    (Dial::Braid, "braid", Scale::Share, 0),
    (Dial::Sparseness, "sparseness", Scale::Share, 0),
    (
        Dial::Mask,
        "mask",
        Scale::Choice(&["none", "disc", "ring"]),
        0,
    ),
    (
        Dial::Ends,
        "ends",
        Scale::Choice(&["corners", "longest"]),
        0,
    ),
    (
        Dial::RouteLength,
        "route at least",
        Scale::Optional(5000, 25),
        0,
    ),
    (Dial::Parallel, "parallel", SWITCH, 0),
    (Dial::Rooms, "rooms", Scale::Optional(500, 2), 0),
    (Dial::RoomSize, "largest room", Scale::Optional(12, 1), 0),
    (Dial::Locks, "locks", Scale::Count(0, 12, 1), 2),
    (Dial::Winding, "winding", Scale::Share, 25),
    (Dial::RoomLoops, "loops", Scale::Share, 40),
    (Dial::DeadEnds, "dead ends", Scale::Share, 20),
    (Dial::StairLength, "stair length", Scale::Count(2, 8, 1), 2),
    (
        Dial::Theme,
        "theme",
        Scale::Choice(&["garden", "keep", "cave", "chamber", "none"]),
        0,
    ),
    (Dial::Peel, "floors peeled", Scale::Count(0, 7, 1), 0),
    (Dial::Route, "route", SWITCH, 1),
    (Dial::HeatMap, "heat map", SWITCH, 0),
];

impl Dial {
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        TABLE.iter().map(|&(dial, name, ..)| (dial, name))
    }
}

#[derive(Resource)]
pub struct Dials([u32; TABLE.len()]);

impl Default for Dials {
    fn default() -> Self {
        Self(TABLE.map(|(.., first)| first))
    }
}

impl Dials {
    pub fn get(&self, dial: Dial) -> u32 {
        self.0[dial as usize]
    }

    /// Turns a dial by a number of steps. Choices wrap around, and numbers are clamped.
    pub fn turn(&mut self, dial: Dial, steps: i32) {
        let value = self.get(dial);
        let stepped = |least: u32, most: u32, step: u32| {
            value
                .saturating_add_signed(steps * step as i32)
                .clamp(least, most)
        };
        let round = |count: usize| (value as i32 + steps.signum()).rem_euclid(count as i32) as u32;
        self.0[dial as usize] = match TABLE[dial as usize].2 {
            Scale::Count(least, most, step) => stepped(least, most, step),
            Scale::Optional(most, step) => stepped(0, most, step),
            Scale::Share => stepped(0, 100, 5),
            Scale::Choice(names) => round(names.len()),
            Scale::Algorithms => round(Algorithm::all().len()),
        };
    }

    pub fn reading(&self, dial: Dial) -> String {
        match (TABLE[dial as usize].2, self.get(dial)) {
            (Scale::Optional(..), 0) => "auto".into(),
            (Scale::Count(..) | Scale::Optional(..), value) => value.to_string(),
            (Scale::Share, _) => format!("{:.2}", self.share(dial)),
            (Scale::Choice(names), value) => names[value as usize].into(),
            (Scale::Algorithms, _) => self.algorithm().to_string(),
        }
    }

    /// Whether a dial has any effect, given the other settings.
    pub fn applies(&self, dial: Dial) -> bool {
        let is_maze = self.get(Dial::Kind) != 1;
        let within =
            |first: Dial, last: Dial| (first as usize..=last as usize).contains(&(dial as usize));
        match dial {
            Dial::Straightness
            | Dial::Sparseness
            | Dial::RouteLength
            | Dial::Parallel
            | Dial::Mask
            | Dial::HeatMap
                if self.tiling().is_some() =>
            {
                false
            }
            Dial::Cols => self.tiling() != Some(Tiling::Ring),
            Dial::Newest | Dial::Random | Dial::Oldest => {
                is_maze && self.algorithm() == Algorithm::GrowingTree
            }
            _ if within(Dial::Algorithm, Dial::Parallel) => is_maze,
            _ if within(Dial::Rooms, Dial::StairLength) => !is_maze,
            _ => true,
        }
    }

    pub fn settings(&self) -> Result<LevelSettings, MazeError> {
        let size = MazeSize::new(
            self.get(Dial::Cols),
            self.get(Dial::Rows),
            self.get(Dial::Floors),
        );
        Ok(if let Some(tiling) = self.tiling() {
            self.tiled(tiling, size).into()
        } else if self.get(Dial::Kind) == 0 {
            self.maze(size)?.into()
        } else {
            self.dungeon(size).into()
        })
    }

    /// A theme uses about 20 kB per cell, so large levels get no theme.
    pub fn theme(&self) -> Option<Theme> {
        let cells = self.get(Dial::Cols) * self.get(Dial::Rows) * self.get(Dial::Floors);
        // Rings have no columns, and the cells of a tiling are larger.
        let cells = match self.tiling() {
            Some(Tiling::Ring) => 3 * cells * self.get(Dial::Rows) / self.get(Dial::Cols),
            Some(_) => 2 * cells,
            None => cells,
        };
        let themes = [Theme::garden, Theme::keep, Theme::cave, Theme::chamber];
        let mut theme = themes
            .get(self.get(Dial::Theme) as usize)
            .filter(|_| cells <= 10_000)?();
        theme.sky = None;
        Some(theme)
    }

    fn share(&self, dial: Dial) -> f32 {
        self.get(dial) as f32 / 100.0
    }

    fn algorithm(&self) -> Algorithm {
        Algorithm::all()[self.get(Dial::Algorithm) as usize]
    }

    fn tiling(&self) -> Option<Tiling> {
        Some(Tiling::all()[self.get(Dial::Kind).checked_sub(2)? as usize])
    }

    fn growth(&self) -> Option<[u16; 3]> {
        let weights = [Dial::Newest, Dial::Random, Dial::Oldest].map(|dial| self.get(dial) as u16);
        self.applies(Dial::Newest).then_some(weights)
    }

    fn tiled(&self, tiling: Tiling, size: MazeSize) -> TilingConfig {
        let config = (TilingConfig::default().with_tiling(tiling).with_size(size))
            .with_seed(self.get(Dial::Seed).into())
            .with_algorithm(self.algorithm())
            .with_vertical(self.share(Dial::Vertical))
            .with_loops(self.share(Dial::Loops))
            .with_braid(self.share(Dial::Braid))
            .with_ends([Ends::Corners, Ends::Longest][self.get(Dial::Ends) as usize]);
        match self.growth() {
            Some([newest, random, oldest]) => config.with_growth(newest, random, oldest),
            None => config,
        }
    }

    fn maze(&self, size: MazeSize) -> Result<MazeConfig, MazeError> {
        let mut config = MazeConfig::default()
            .with_size(size)
            .with_seed(self.get(Dial::Seed).into())
            .with_algorithm(self.algorithm())
            .with_vertical(self.share(Dial::Vertical))
            .with_straightness(self.share(Dial::Straightness))
            .with_loops(self.share(Dial::Loops))
            .with_braid(self.share(Dial::Braid))
            .with_sparseness(self.share(Dial::Sparseness))
            .with_ends([Ends::Corners, Ends::Longest][self.get(Dial::Ends) as usize])
            .with_parallel(self.get(Dial::Parallel) == 1);
        if let Some([newest, random, oldest]) = self.growth() {
            config = config.with_growth(newest, random, oldest);
        }
        if let steps @ 1.. = self.get(Dial::RouteLength) {
            config = config.with_route_length(steps..=u32::MAX);
        }
        if let shape @ 1.. = self.get(Dial::Mask) {
            let half = Vec2::new(size.cols as f32, size.rows as f32) / 2.0;
            let from_middle = |cell: Cell| {
                ((Vec2::new(cell.col as f32, cell.row as f32) + 0.5) / half - 1.0).length()
            };
            let hole = if shape == 2 { 0.45 } else { 0.0 };
            let one_floor = MazeSize { floors: 1, ..size };
            config = config.with_mask(Mask::from_fn(one_floor, |cell| {
                (hole..1.0).contains(&from_middle(cell))
            })?);
        }
        Ok(config)
    }

    fn dungeon(&self, size: MazeSize) -> DungeonConfig {
        let mut config = DungeonConfig::default()
            .with_size(size)
            .with_seed(self.get(Dial::Seed).into())
            .with_locks(self.get(Dial::Locks))
            .with_winding(self.share(Dial::Winding))
            .with_loops(self.share(Dial::RoomLoops))
            .with_dead_ends(self.share(Dial::DeadEnds))
            .with_stair_length(self.get(Dial::StairLength));
        if let rooms @ 1.. = self.get(Dial::Rooms) {
            config = config.with_rooms(rooms);
        }
        if let largest @ 1.. = self.get(Dial::RoomSize) {
            config = config.with_room_sizes(largest.min(3)..=largest);
        }
        config
    }
}
