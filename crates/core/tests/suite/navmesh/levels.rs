//! The levels that the meshes are made of. The test against `landmass` reads this file too.

use bevy_maze_core::{
    dungeon::{Door, DoorKind, Dungeon, DungeonConfig, DungeonStyle},
    generate::MazeConfig,
    geometry::{MazeLayout, Piece, Role},
    grid::{Cell, Direction, Maze, MazeSize, Passages, Stairs},
    navmesh::NavMesh,
};

use super::solids::Solids;
use crate::dice::Dice;

pub struct Level {
    pub name: String,
    pub maze: Maze,
    pub dungeon: Option<Dungeon>,
    pub layout: MazeLayout,
    pub radius: f32,
}

impl Level {
    pub fn new(name: &str, maze: Maze, dungeon: Option<Dungeon>) -> Self {
        Self {
            name: name.into(),
            maze,
            dungeon,
            layout: MazeLayout::default(),
            radius: 0.3,
        }
    }

    fn measured(self, layout: MazeLayout, radius: f32) -> Self {
        Self {
            name: format!("{}, radius {radius}", self.name),
            layout,
            radius,
            ..self
        }
    }

    pub fn mesh(&self) -> NavMesh {
        let mesh = (self.layout).nav_mesh(&self.maze, self.dungeon.as_ref(), self.radius);
        mesh.unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }

    /// The mesh of each chunk, in reading order.
    pub fn chunks(&self) -> Vec<NavMesh> {
        let (maze, dungeon) = (&self.maze, self.dungeon.as_ref());
        let firsts = (maze.size().cells()).filter(|cell| cell.col % 16 == 0 && cell.row % 16 == 0);
        let mesh = |cell| self.layout.chunk_nav_mesh(maze, dungeon, self.radius, cell);
        firsts.map(|cell| mesh(cell).unwrap()).collect()
    }

    /// All that stands while the doors are shut.
    pub fn solids(&self) -> Solids {
        self.solids_without(|_| false)
    }

    /// All that stands, less the doors that `is_open` picks. A window never opens.
    pub fn solids_without(&self, is_open: impl Fn(&Door) -> bool) -> Solids {
        let opens = |door: &Door| door.kind != DoorKind::Window && is_open(door);
        let stands = |piece: &Piece| !matches!(&piece.role, Role::Door(door) if opens(door));
        let pieces = self.layout.pieces(&self.maze, self.dungeon.as_ref(), &[]);
        Solids::new(pieces.unwrap().filter(stands))
    }
}

fn plain(name: &str, config: MazeConfig) -> Level {
    Level::new(name, config.with_seed(1).generate().unwrap(), None)
}

fn dungeon(name: &str, config: DungeonConfig) -> Level {
    let (maze, dungeon) = config.with_seed(1).generate().unwrap();
    Level::new(name, maze, Some(dungeon))
}

/// Flights, hatches, gaps, rock and doors strewn at random, so that each meets every other.
pub fn ruin(size: MazeSize, seed: u64) -> Level {
    let (mut dice, mut maze) = (Dice(seed), Maze::new(size).unwrap());
    let cells = size.cell_count();
    // What is refused is left out.
    for _ in 0..cells / 10 {
        let (foot, facing) = (dice.cell(size), dice.pick(&Direction::HORIZONTAL));
        let _ = maze.add_stairs(Stairs::new(foot, facing, dice.between(2, 3)));
    }
    for _ in 0..cells * dice.between(2, 4) as usize {
        let _ = maze.open(dice.cell(size), dice.pick(&Direction::HORIZONTAL));
    }
    for _ in 0..cells / 4 {
        let _ = maze.open(dice.cell(size), Direction::Up);
    }
    for _ in 0..cells / 20 {
        let _ = maze.fill(dice.cell(size));
    }
    let mut builder = Dungeon::builder();
    let is_floor =
        |cell| size.contains(cell) && !maze.is_solid(cell) && maze.stairs_at(cell).is_none();
    for cell in size.cells() {
        for side in [Direction::East, Direction::South] {
            let next = cell.neighbor(side);
            if is_floor(cell) && is_floor(next) && dice.below(8) == 0 {
                let (from, side) = dice.pick(&[(cell, side), (next, side.opposite())]);
                let kind = match maze.is_open(from, side) {
                    true => dice.pick(&[
                        DoorKind::Plain,
                        DoorKind::Shortcut,
                        DoorKind::Secret,
                        DoorKind::Lever,
                    ]),
                    false => DoorKind::Window,
                };
                builder = builder.with_gate(from, side, kind);
            }
        }
    }
    let dungeon = builder.build_unproven(&maze).unwrap();
    Level::new(&format!("ruin {seed}"), maze, Some(dungeon))
}

/// A round hall two floors tall, with pillars, across the corner where four chunks meet.
fn hall() -> Level {
    let mut maze = Maze::new(MazeSize::new(22, 22, 2)).unwrap();
    let is_in =
        |cell: &Cell| cell.floor == 0 && (cell.col - 15).pow(2) + (cell.row - 15).pow(2) < 30;
    let builder = (Dungeon::builder())
        .with_shaped_room("hall", maze.size().cells().filter(is_in))
        .with_height(2)
        .with_gate(Cell::new(10, 15, 0), Direction::West, DoorKind::Secret)
        .with_gate(Cell::new(15, 10, 0), Direction::North, DoorKind::Window);
    builder.carve(&mut maze).unwrap();
    for (col, row) in [(13, 13), (16, 13), (13, 16), (16, 16), (17, 17)] {
        maze.fill(Cell::new(col, row, 0)).unwrap();
    }
    let dungeon = builder.build_unproven(&maze).unwrap();
    Level::new("hall", maze, Some(dungeon))
}

/// Levels of every sort, each of several chunks, with the least and the greatest radius among them.
pub fn all() -> Vec<Level> {
    let usual = MazeLayout::default();
    let thin = (usual.with_cell_size(2.9).with_wall_thickness(0.02))
        .with_floor_height(2.3)
        .with_hatch_size(1.33)
        .with_ground_rails(false);
    let thick = (usual.with_cell_size(4.1).with_wall_thickness(1.7)).with_roof(true);
    let flat = MazeConfig::new(18, 17);
    let size = MazeSize::new(18, 17, 3);
    vec![
        plain("perfect", flat.clone()),
        plain("open", flat.clone().with_loops(0.6)).measured(usual.with_floor_height(4.0), 1.3),
        plain("sparse", flat.clone().with_sparseness(0.4)).measured(thick, 0.001),
        plain("ladders", flat.with_floors(2).with_loops(0.3)).measured(usual, 0.45),
        dungeon("dungeon", DungeonConfig::new(20, 20).with_floors(2)).measured(usual, 0.9),
        plain(
            "stairs",
            MazeConfig::new(18, 7).with_floors(3).with_stairs(true),
        ),
        dungeon(
            "keep",
            DungeonConfig::new(24, 24)
                .with_floors(2)
                .with_style(DungeonStyle::Keep),
        ),
        dungeon(
            "caves",
            DungeonConfig::new(24, 24).with_style(DungeonStyle::Caves),
        ),
        hall(),
        ruin(size, 1),
        ruin(size, 2).measured(thin, 0.6),
        ruin(MazeSize::new(17, 9, 3), 3).measured(thick, 0.2),
    ]
}
