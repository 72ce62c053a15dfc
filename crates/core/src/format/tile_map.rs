//! A level as the tiles of a Moving AI or a Gymnasium map.

use std::iter;

use super::{Drawing, Level, Reading, Tile, WriteOptions, check_area};
use crate::grid::{Bits, Cell, MazeError};

/// Stands for water among the tiles of a map that is written.
pub(super) const WATER: Tile = Tile::Route;

const MAX_CORRIDOR: u32 = 1024;

pub(super) fn corridor_width(options: &WriteOptions) -> Result<Option<usize>, MazeError> {
    let allowed = format_args!("from 1 to {MAX_CORRIDOR} tiles");
    match options.corridor_width {
        None | Some(1..=MAX_CORRIDOR) => Ok(options.corridor_width.map(|it| it as usize)),
        Some(width) => Err(MazeError::setting("corridor_width", width, allowed)),
    }
}

/// Corridors are widened, thin walls are one tile thick, and solid props are walls.
pub(super) struct TileMap<'a> {
    drawing: Drawing<'a>,
    water: &'a Bits,
    corridor: usize,
    occupied: Bits,
    pub(super) left_out: Vec<String>,
}

impl<'a> TileMap<'a> {
    /// The level's props are fitted to its layout.
    pub(super) fn new(
        level: &'a Level,
        drawing: Drawing<'a>,
        options: &WriteOptions,
    ) -> Result<Self, MazeError> {
        let wall = f64::from(drawing.reading == Reading::Lattice);
        let cell_size = f64::from(level.measures().cell_size);
        let least = |side: f64| ((cell_size / side).ceil() - wall).max(1.0) as usize;
        let least = level.coarsest_tile().map(least);
        let usual = least.filter(|&it| it <= MAX_CORRIDOR as usize).unwrap_or(1);
        let mut map = Self {
            drawing,
            water: &level.water,
            corridor: corridor_width(options)?.unwrap_or(usual),
            occupied: Bits::default(),
            left_out: Vec::new(),
        };
        let [width, height] = map.size();
        check_area("the map", width, height)?;
        match least {
            Some(least) if map.corridor < least => map.left_out.push(format!(
                "the props, which could close a way unless --corridor-width is at least {least}"
            )),
            Some(_) => {
                let tile = cell_size / (map.corridor as f64 + wall);
                map.occupied = level.occupancy([width, height], |at| at / tile + wall / 2.0)?;
                // A post that the level does not have could close the way between two props.
                map.drawing = map.drawing.without_free_posts();
            }
            None => {}
        }
        Ok(map)
    }

    /// Where a tile of the drawing starts in the map, along either axis.
    fn start(&self, tile: usize) -> u64 {
        let (tile, corridor) = (tile as u64, self.corridor as u64);
        match self.drawing.reading {
            Reading::Lattice => tile / 2 * corridor + tile.div_ceil(2),
            Reading::Tiles => tile * corridor,
        }
    }

    pub(super) fn size(&self) -> [u64; 2] {
        [self.drawing.width, self.drawing.height].map(|tiles| self.start(tiles))
    }

    /// The map's tile in the middle of a cell.
    pub(super) fn center(&self, cell: Cell) -> Cell {
        let (x, y) = self.drawing.tile_of(cell);
        let [x, y] = [x, y].map(|tile| self.start(tile) as i32 + self.corridor as i32 / 2);
        Cell::new(x, y, 0)
    }

    pub(super) fn each_line<E>(
        &self,
        mut put: impl FnMut(&[Tile]) -> Result<(), E>,
    ) -> Result<(), E> {
        let span = |tile| (self.start(tile + 1) - self.start(tile)) as usize;
        let (mut line, mut widened, mut furnished) = (Vec::new(), Vec::new(), Vec::new());
        for y in 0..self.drawing.height {
            self.drawing.line(0, y, &mut line);
            widened.clear();
            for (x, &tile) in line.iter().enumerate() {
                let is_water = self.drawing.reading == Reading::Tiles
                    && tile == Tile::Way
                    && self.water.get(y * line.len() + x);
                widened.extend(iter::repeat_n(if is_water { WATER } else { tile }, span(x)));
            }
            for row in self.start(y)..self.start(y + 1) {
                if self.occupied.words.is_empty() {
                    put(&widened)?;
                    continue;
                }
                let tiles = widened.iter().zip(row as usize * widened.len()..);
                let shown = |(&tile, at)| {
                    if self.occupied.get(at) {
                        Tile::Wall
                    } else {
                        tile
                    }
                };
                furnished.clear();
                furnished.extend(tiles.map(shown));
                put(&furnished)?;
            }
        }
        Ok(())
    }
}
