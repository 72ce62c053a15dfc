//! Which cells of a plot are the room's, and the passages through the rest.

use smallvec::SmallVec;

use crate::{
    dungeon::{Footprint, ParsedTemplate, generate::keep::layout::Port},
    generate::random::Stream,
    grid::{Cell, Direction},
};

pub(crate) type Path = SmallVec<[Cell; 4]>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Rock,
    Floor,
    Passage,
}

pub(super) struct Outline {
    footprint: Footprint,
    tiles: SmallVec<[Tile; 64]>,
}

impl Outline {
    /// `is_floor` takes a column and a row of the plot.
    pub(super) fn new(footprint: Footprint, is_floor: impl Fn(i32, i32) -> bool) -> Self {
        let mut tiles = SmallVec::new();
        for row in 0..footprint.rows {
            let tile = |col| match is_floor(col, row) {
                true => Tile::Floor,
                false => Tile::Rock,
            };
            tiles.extend((0..footprint.cols).map(tile));
        }
        Self { footprint, tiles }
    }

    pub(super) fn drawn(footprint: Footprint, drawing: &ParsedTemplate) -> Self {
        let mut outline = Self::new(footprint, |_, _| false);
        for &cell in &drawing.floor {
            outline.add_floor(footprint.drawn_cell(drawing, cell));
        }
        outline
    }

    pub(super) fn is_floor(&self, cell: Cell) -> bool {
        self.tile(cell) == Some(Tile::Floor)
    }

    pub(super) fn is_rock(&self, cell: Cell) -> bool {
        self.tile(cell) == Some(Tile::Rock)
    }

    pub(super) fn add_floor(&mut self, cell: Cell) {
        self.set(cell, Tile::Floor);
    }

    /// The room's cells, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let tiles = self.footprint.cells().zip(&self.tiles);
        tiles.filter_map(|(cell, &tile)| (tile == Tile::Floor).then_some(cell))
    }

    /// Leads a passage from a port to the room, through at most `longest` cells of rock. Gives its
    /// cells, from the room's to the one outside the port.
    ///
    /// It runs straight, or with `winding` winds towards the middle of the plot.
    pub(super) fn dig_passage(
        &mut self,
        port: Port,
        longest: usize,
        mut winding: Option<&mut Stream>,
    ) -> Option<Path> {
        let mut path = Path::from_slice(&[port.out(1), port.cell]);
        let (mut cell, middle) = (port.cell, self.footprint.center());
        while !self.is_floor(cell) {
            if !self.is_rock(cell) || path.len() - 1 > longest {
                return None;
            }
            self.set(cell, Tile::Passage);
            let mut side = port.side.opposite();
            if let Some(random) = &mut winding {
                let nearer = |side: &Direction| {
                    let [east, south, _] = side.offset();
                    east * (middle.col - cell.col) + south * (middle.row - cell.row) > 0
                        && self.tile(cell.neighbor(*side)) != Some(Tile::Passage)
                };
                let sides: SmallVec<[_; 2]> =
                    Direction::HORIZONTAL.into_iter().filter(nearer).collect();
                // It never runs along the room's wall, where the rock between would be paper thin.
                let is_room = |side: &&Direction| self.is_floor(cell.neighbor(**side));
                let into_room = sides.iter().find(is_room);
                side = *into_room.or(sides.get(random.below(sides.len())))?;
            }
            cell = cell.neighbor(side);
            path.push(cell);
        }
        path.reverse();
        Some(path)
    }

    fn tile(&self, cell: Cell) -> Option<Tile> {
        self.index(cell).map(|index| self.tiles[index])
    }

    fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = tile;
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (min, Footprint { cols, rows, .. }) = (self.footprint.min, self.footprint);
        let (col, row) = (cell.col - min.col, cell.row - min.row);
        ((0..cols).contains(&col) && (0..rows).contains(&row)).then(|| (row * cols + col) as usize)
    }
}
