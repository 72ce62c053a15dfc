//! Reading and writing files.

mod damage;
mod exports;
mod gates;
mod gymnasium;
mod json;
mod micromouse;
mod movingai;
mod pictures;
mod png;
mod props;
mod ron;
mod ros;
mod ros_reading;
mod round_trips;
mod saving;
mod shipped;
mod styles;
mod svg;
mod text;
mod tiled;
mod tiled_games;
mod wild;

use bevy_maze_core::{
    dungeon::DungeonConfig,
    format::{Format, Level, ReadOptions, WriteOptions},
    grid::{Cell, Maze, MazeError, Passages},
};

/// 5 by 3 cells, with one loop and 10 steps from gap to gap.
pub const DRAWING: &str = "\
###########
    #     #
# # # ### #
# #   #   #
# ### # ###
#     #    
###########
";

pub fn cell(col: i32, row: i32) -> Cell {
    Cell::new(col, row, 0)
}

pub fn try_read(file: impl AsRef<[u8]>) -> Result<Level, MazeError> {
    Level::read(file.as_ref(), &ReadOptions::default())
}

#[track_caller]
pub fn read(file: impl AsRef<[u8]>) -> Level {
    try_read(file).unwrap()
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    try_read(file).unwrap_err().to_string()
}

/// The line and column at which a file is refused.
#[track_caller]
fn fault(file: impl AsRef<[u8]>) -> (usize, usize) {
    match try_read(file).unwrap_err() {
        MazeError::Syntax { line, column, .. } => (line, column),
        other => panic!("refused with no place: {other}"),
    }
}

#[track_caller]
fn bytes(level: &Level, format: Format, options: &WriteOptions) -> Vec<u8> {
    let mut file = Vec::new();
    level.write(&mut file, format, options).unwrap();
    file
}

#[track_caller]
fn written(level: &Level, format: Format) -> String {
    String::from_utf8(bytes(level, format, &WriteOptions::default())).unwrap()
}

fn dungeon(floors: u32, seed: u64) -> Level {
    let config = DungeonConfig::new(16, 14).with_floors(floors);
    config.with_seed(seed).generate().unwrap().into()
}

/// Everything that a drawing keeps of a maze.
fn graph(maze: &Maze) -> impl PartialEq + std::fmt::Debug + use<> {
    let cells = maze.size().cells();
    let cells: Vec<_> = cells
        .map(|c| (maze.open_sides(c).bits(), maze.is_solid(c)))
        .collect();
    (maze.size(), cells)
}

fn ends(maze: &Maze) -> (Cell, Vec<Cell>) {
    let mut exits = maze.exits().to_vec();
    exits.sort();
    exits.dedup();
    (maze.entrance(), exits)
}
