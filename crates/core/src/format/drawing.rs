//! A maze as tiles, made a stretch at a time so that writers can stream.

use std::{collections::BTreeMap, ops::Range};

use super::{Level, Reading, Tile, ends};
use crate::{
    dungeon::{DoorKind, Dungeon},
    geometry::{Along, LINE_CELLS, Line, TileBits},
    grid::{Bits, Cell, Direction, Maze, Passages, RowBits, ones},
};

pub(super) struct Drawing<'a> {
    maze: &'a Maze,
    pub(super) reading: Reading,
    pub(super) width: usize,
    /// The lines of one floor.
    pub(super) height: usize,
    /// The tiles that the walls alone do not determine, by their index in reading order.
    marks: BTreeMap<usize, Tile>,
    route: Bits,
    /// Readers know the lattice by its posts, so by default they are drawn where no wall meets too.
    has_every_post: bool,
    pub(super) left_out: Vec<String>,
}

impl<'a> Drawing<'a> {
    /// The walls, the gaps and the ways between floors.
    pub(super) fn new(maze: &'a Maze, reading: Reading) -> Self {
        let tiles = |cells: u32| match reading {
            Reading::Lattice => 2 * cells as usize + 1,
            Reading::Tiles => cells as usize,
        };
        Self {
            maze,
            reading,
            width: tiles(maze.size().cols),
            height: tiles(maze.size().rows),
            marks: BTreeMap::new(),
            route: Bits::default(),
            has_every_post: true,
            left_out: Vec::new(),
        }
    }

    /// Leaves rooms open, as they are in the game.
    pub(super) fn without_free_posts(mut self) -> Self {
        self.has_every_post = false;
        self
    }

    /// Whether each tile of a floor is wall, in reading order.
    pub(super) fn walls(&self, floor: usize) -> Vec<bool> {
        let (mut walls, mut line) = (Vec::with_capacity(self.width * self.height), Vec::new());
        for y in 0..self.height {
            self.line(floor, y, &mut line);
            walls.extend(line.iter().map(|tile| tile.is_wall()));
        }
        walls
    }

    /// Marks the start and the exits, unless the gaps imply them.
    pub(super) fn with_ends(self) -> Self {
        let gaps = match self.reading {
            Reading::Lattice => ends::gap_cells(self.maze),
            Reading::Tiles => Vec::new(),
        };
        self.with_ends_beyond(&gaps)
    }

    /// Marks the start and the exits, unless gaps at these cells imply them.
    pub(super) fn with_ends_beyond(mut self, gaps: &[Cell]) -> Self {
        let entrance = self.maze.entrance();
        let exits = ends::sorted(self.maze.exits().to_vec());
        let marks_exits = exits != ends::exits_by_gaps(gaps, entrance);
        // A reader takes no gap at a marked exit for the way in.
        if gaps.first() != Some(&entrance) || marks_exits && exits.contains(&entrance) {
            self.mark(entrance, Tile::Start, "the start");
        }
        if marks_exits {
            for exit in exits {
                self.mark(exit, Tile::Exit, "the exit");
            }
        }
        self
    }

    /// Marks the doors and the keys. A window stays wall, since no way leads through it.
    pub(super) fn with_dungeon(mut self, dungeon: Option<&Dungeon>) -> Self {
        for door in dungeon.map_or(&[][..], Dungeon::doors) {
            if self.reading == Reading::Lattice && door.kind != DoorKind::Window {
                self.mark_side(door.between[0], door.facing(), Tile::Door);
            }
        }
        for key in dungeon.map_or(&[][..], Dungeon::keys) {
            self.mark(key.cell, Tile::Key, "the key");
        }
        self
    }

    pub(super) fn with_levers(mut self, dungeon: Option<&Dungeon>) -> Self {
        for lever in dungeon.map_or(&[][..], Dungeon::levers) {
            self.mark(lever.cell, Tile::Lever, "the lever");
        }
        self
    }

    pub(super) fn with_route(mut self, route: &[Cell]) -> Self {
        let count = self.width * self.height * self.maze.size().floors as usize;
        let mut before: Option<Cell> = None;
        for &cell in route {
            let at = self.center(cell);
            self.route.set(at, count, true);
            if let Some(from) = before.replace(cell)
                && from.floor == cell.floor
                && self.reading == Reading::Lattice
            {
                self.route.set(at.midpoint(self.center(from)), count, true);
            }
        }
        self
    }

    pub(super) fn mark_side(&mut self, cell: Cell, side: Direction, tile: Tile) {
        let (x, y) = ends::side_tile(cell, side);
        self.marks.insert(self.at(cell.floor as usize, y, x), tile);
    }

    fn mark(&mut self, cell: Cell, tile: Tile, name: &str) {
        let sides = self.maze.open_sides(cell);
        let at = self.center(cell);
        let winner = if sides.iter().any(Direction::is_vertical) {
            "a way to another floor"
        } else if *self.marks.entry(at).or_insert(tile) != tile {
            "another mark"
        } else {
            return;
        };
        let note = format!("the mark for {name} at {cell}, where {winner} is drawn");
        self.left_out.push(note);
    }

    fn at(&self, floor: usize, y: usize, x: usize) -> usize {
        (floor * self.height + y) * self.width + x
    }

    fn center(&self, cell: Cell) -> usize {
        let (x, y) = self.tile_of(cell);
        self.at(cell.floor as usize, y, x)
    }

    /// The column and line of a cell's centre.
    pub(super) fn tile_of(&self, cell: Cell) -> (usize, usize) {
        match self.reading {
            Reading::Lattice => ends::side_tile(cell, Direction::Up),
            Reading::Tiles => (cell.col as usize, cell.row as usize),
        }
    }

    /// The cell of a tile, or one of the two that it joins.
    pub(super) fn cell_of(&self, floor: usize, y: usize, x: usize) -> Cell {
        let cell = |tile: usize| match self.reading {
            Reading::Lattice => tile.saturating_sub(1) as i32 / 2,
            Reading::Tiles => tile as i32,
        };
        Cell::new(cell(x), cell(y), floor as i32)
    }

    /// Replaces `out` with a whole line.
    pub(super) fn line(&self, floor: usize, y: usize, out: &mut Vec<Tile>) {
        self.stretch(floor, y, 0..self.maze.size().cols as usize, out);
    }

    /// Replaces `out` with the part of a line that some columns of cells cover.
    pub(super) fn stretch(&self, floor: usize, y: usize, cols: Range<usize>, out: &mut Vec<Tile>) {
        out.clear();
        let (row, along) = match self.reading {
            Reading::Lattice => Along::line(y as i32),
            Reading::Tiles => (y as i32, Along::Middle),
        };
        let first = Cell::new(cols.start as i32, row, floor as i32);
        let x = match self.reading {
            Reading::Lattice => {
                self.lattice_tiles(first, cols.len(), along, out);
                2 * cols.start
            }
            Reading::Tiles => {
                for (at, row) in self.rows(first, cols.len()) {
                    out.extend((0..64.min(cols.len() - at)).map(|bit| wall_if(row.solid, bit)));
                }
                cols.start
            }
        };
        if along == Along::Middle && self.maze.size().floors > 1 {
            for (at, row) in self.rows(first, cols.len()) {
                let (up, down) = (row.open(Direction::Up), row.open(Direction::Down));
                for bit in ones(up | down) {
                    let cell = first.moved(Direction::East, (at + bit) as i32);
                    out[self.tile_of(cell).0 - x] = match (up >> bit & 1, down >> bit & 1) {
                        (1, 1) => Tile::UpAndDown,
                        (1, _) => Tile::Up,
                        _ => Tile::Down,
                    };
                }
            }
        }
        let start = self.at(floor, y, x);
        for (&at, &tile) in self.marks.range(start..start + out.len()) {
            out[at - start] = tile;
        }
        if !self.route.words.is_empty() {
            for (tile, at) in out.iter_mut().zip(start..) {
                if self.route.get(at) && *tile == Tile::Way {
                    *tile = Tile::Route;
                }
            }
        }
    }

    /// The outline along `count` cells, and the closing tile after the last of a row.
    fn lattice_tiles(&self, first: Cell, count: usize, along: Along, out: &mut Vec<Tile>) {
        let closing = usize::from(first.col as usize + count == self.maze.size().cols as usize);
        out.resize(2 * (count + closing), Tile::Wall);
        let posts = u64::MAX * u64::from(along == Along::North && self.has_every_post);
        let stretches = out.as_chunks_mut().0.chunks_mut(LINE_CELLS as usize);
        let lines = Line::read(self.maze, first, (count + closing) as i32, along);
        for (pairs, line) in stretches.zip(lines) {
            let TileBits([west, middle]) = line.filled();
            for (bit, pair) in pairs.iter_mut().enumerate() {
                *pair = [wall_if(west | posts, bit), wall_if(middle, bit)];
            }
        }
        out.truncate(2 * count + closing);
    }

    /// `count` cells from `first` eastwards, 64 at a time, each with how many came before.
    fn rows(&self, first: Cell, count: usize) -> impl Iterator<Item = (usize, RowBits)> {
        (0..count).step_by(64).map(move |at| {
            let from = first.moved(Direction::East, at as i32);
            let cells = 64.min(count - at) as i32;
            (at, RowBits::read(self.maze, from, cells))
        })
    }
}

#[inline]
fn wall_if(bits: u64, bit: usize) -> Tile {
    Tile::wall_if(bits >> bit & 1 == 1)
}

impl Level {
    /// [`Reading::Tiles`] if it was read so and has gained no thin wall since.
    pub(super) fn natural_reading(&self) -> Reading {
        self.reading_by_terrain(|_| ())
    }

    /// The same, but thin walls must separate exactly those neighbours whose terrain differs.
    pub(super) fn reading_by_terrain<T: Eq>(&self, terrain: impl Fn(Cell) -> T) -> Reading {
        let (Some(maze), Some(Reading::Tiles)) = (self.maze(), self.reading) else {
            return Reading::Lattice;
        };
        let is_as_read = |cell: Cell| {
            [Direction::East, Direction::South].into_iter().all(|side| {
                let next = cell.neighbor(side);
                !maze.is_walkable(next)
                    || maze.is_open(cell, side) == (terrain(cell) == terrain(next))
            })
        };
        let mut walkable = maze.size().cells().filter(|&cell| maze.is_walkable(cell));
        match walkable.all(is_as_read) {
            true => Reading::Tiles,
            false => Reading::Lattice,
        }
    }
}
