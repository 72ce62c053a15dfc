//! The grid of walls and ways that every drawing and picture is read into.

use super::{Area, Bitmap, Level, Reading, check_limit, ends};
use crate::grid::{Cell, Direction, Maze, MazeError, MazeSize};

pub(super) const SECOND_START: &str = "this is a second start, and a maze has one";

/// The most exit marks, and the most gaps, that are read. Each takes far more memory than a tile.
const MAX_ENDS: usize = 1 << 19;

fn check_ends(what: &str, count: usize) -> Result<(), MazeError> {
    check_limit(count, MAX_ENDS, format_args!("the maze has more {what}"))
}

/// The tiles round a rectangle of some width and height, each once.
pub(super) fn rim([width, height]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    (0..height).flat_map(move |y| {
        let is_end = y == 0 || y == height - 1;
        let step = if is_end { 1 } else { (width - 1).max(1) };
        (0..width).step_by(step).map(move |x| [x, y])
    })
}

/// One character or pixel. Its value is the character of the text form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[doc(hidden)]
pub enum Tile {
    Way = b' ',
    Wall = b'#',
    Start = b'S',
    Exit = b'G',
    Up = b'<',
    Down = b'>',
    UpAndDown = b'%',
    Door = b'D',
    Key = b'K',
    /// Only pictures have it.
    Lever = b'L',
    Route = b'.',
    /// Between the floors of a picture.
    Divider = b'|',
}

impl Tile {
    pub(super) fn wall_if(is_wall: bool) -> Self {
        if is_wall { Self::Wall } else { Self::Way }
    }

    pub(super) fn is_wall(self) -> bool {
        self == Self::Wall
    }

    pub(super) fn changes_floor(self) -> bool {
        self.leads_up() || self.leads_down()
    }

    fn leads_up(self) -> bool {
        matches!(self, Self::Up | Self::UpAndDown)
    }

    fn leads_down(self) -> bool {
        matches!(self, Self::Down | Self::UpAndDown)
    }

    fn is_mark(self) -> bool {
        matches!(self, Self::Start | Self::Exit) || self.changes_floor()
    }
}

/// Whether a line has a wall at every even place, as the even lines of the lattice do.
pub(super) fn has_posts(line: &[Tile]) -> bool {
    line.len() % 2 == 1 && line.iter().step_by(2).all(|tile| tile.is_wall())
}

/// Floors of one size, each line after line. None is empty.
#[derive(Clone)]
pub(super) struct Tiles {
    pub(super) width: usize,
    /// The lines of one floor.
    pub(super) height: usize,
    pub(super) tiles: Vec<Tile>,
}

impl Tiles {
    pub(super) fn new([width, height]: [usize; 2], tiles: Vec<Tile>) -> Self {
        Self {
            width,
            height,
            tiles,
        }
    }

    pub(super) fn from_fn(size: [usize; 2], mut tile: impl FnMut(usize, usize) -> Tile) -> Self {
        let mut tiles = Vec::with_capacity(size[0] * size[1]);
        (0..size[1]).for_each(|y| tiles.extend((0..size[0]).map(|x| tile(x, y))));
        Self::new(size, tiles)
    }

    /// The columns and the rows of a floor.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub(super) fn whole(&self) -> Area {
        [0..self.width, 0..self.height]
    }

    pub(super) fn floors(&self) -> usize {
        self.tiles.len() / (self.width * self.height)
    }

    /// The tiles of the first floor that pass a test.
    pub(super) fn bitmap(&self, test: impl Fn(Tile) -> bool) -> Bitmap {
        Bitmap::from_fn(self.size(), |at| test(self.get(at)))
    }

    pub(super) fn get(&self, [x, y]: [usize; 2]) -> Tile {
        self.tiles[y * self.width + x]
    }

    pub(super) fn set(&mut self, [x, y]: [usize; 2], tile: Tile) {
        self.tiles[y * self.width + x] = tile;
    }

    /// The tiles across the sides of one.
    pub(super) fn around(&self, [x, y]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> + use<> {
        let (size, [west, north]) = (self.size(), [x, y].map(|it| it.wrapping_sub(1)));
        let sides = [[x, north], [west, y], [x + 1, y], [x, y + 1]].into_iter();
        sides.filter(move |at| at[0] < size[0] && at[1] < size[1])
    }

    /// The tiles of the first floor's rim that are not wall.
    pub(super) fn gaps(&self) -> impl Iterator<Item = [usize; 2]> {
        rim(self.size()).filter(|&tile| !self.get(tile).is_wall())
    }

    /// The share of that rim that is wall.
    pub(super) fn walled_share(&self) -> f64 {
        1.0 - self.gaps().count() as f64 / rim(self.size()).count() as f64
    }

    /// Where no tile marks them, makes the first free place the start, and the others exits.
    pub(super) fn mark_missing_ends(&mut self, places: impl IntoIterator<Item = [usize; 2]>) {
        let lacks = |mark| !self.tiles.contains(&mark);
        let [mut start, exit] = [Tile::Start, Tile::Exit].map(|it| lacks(it).then_some(it));
        for at in places {
            if self.get(at) == Tile::Way {
                self.set(at, start.take().or(exit).unwrap_or(Tile::Way));
            }
        }
    }

    /// As [`to_level`](Self::to_level), for a file whose errors have no place.
    pub(super) fn to_plain_level(&self, as_tiles: bool) -> Result<Level, MazeError> {
        self.to_level(as_tiles, |_, _, reason| MazeError::file(reason))
    }

    pub(super) fn lines(&self) -> std::slice::ChunksExact<'_, Tile> {
        self.tiles.chunks_exact(self.width)
    }

    /// Whether every post stands, no way leads into a solid cell, and every mark names one cell.
    pub(super) fn is_on_lattice(&self) -> bool {
        let (width, height) = (self.width, self.height);
        let fits = |floor: &[Tile]| {
            let is_wall = |at: usize| floor[at].is_wall();
            let is_walled = |at: usize| [at - 1, at + 1, at - width, at + width].map(is_wall);
            let cells = |y: usize| (y * width + 1..(y + 1) * width).step_by(2);
            let fits = |y| cells(y).all(|at| !is_wall(at) || is_walled(at) == [true; 4]);
            floor.chunks_exact(width).step_by(2).all(has_posts) && (1..height).step_by(2).all(fits)
        };
        let names_a_cell = |(at, tile): (usize, Tile)| {
            let (x, y) = (at % width, at / width % height);
            let in_a_gap = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            x % 2 == 1 && y % 2 == 1 || in_a_gap && !tile.changes_floor()
        };
        width.min(height) >= 3
            && height % 2 == 1
            && self.tiles.chunks_exact(width * height).all(fits)
            && self.marks().all(names_a_cell)
    }

    fn marks(&self) -> impl Iterator<Item = (usize, Tile)> {
        // Marks are rare, so whole blocks are ruled out by a loop with no branch.
        const BLOCK: usize = 128;
        let is_plain = |block: &[Tile]| {
            let plain = |all, &tile| all & ((tile == Tile::Way) | (tile == Tile::Wall));
            block.iter().fold(true, plain)
        };
        (self.tiles.chunks(BLOCK).enumerate())
            .filter(move |(_, block)| !is_plain(block))
            .flat_map(|(number, block)| (number * BLOCK..).zip(block.iter().copied()))
            .filter(|(_, tile)| tile.is_mark())
    }

    /// Turns tiles into cells. `error` places a fault by its column and its line among all floors.
    pub(super) fn to_level(
        &self,
        as_tiles: bool,
        error: impl Fn(usize, usize, &str) -> MazeError,
    ) -> Result<Level, MazeError> {
        let (reading, (mut maze, gaps)) = if !as_tiles && self.is_on_lattice() {
            (Reading::Lattice, self.thin_walls()?)
        } else {
            (Reading::Tiles, self.solid_walls()?)
        };
        let (size, area) = (maze.size(), self.width * self.height);
        let cell_at = |at: usize| match reading {
            Reading::Tiles => size.cell(at),
            Reading::Lattice => Cell::new(
                (at % self.width).saturating_sub(1) as i32 / 2,
                (at % area / self.width).saturating_sub(1) as i32 / 2,
                (at / area) as i32,
            ),
        };
        let (mut start, mut exits) = (None, Vec::new());
        for (at, tile) in self.marks() {
            let refuse = |reason| Err(error(at % self.width, at / self.width, reason));
            let [above, below] = [at + area, at.wrapping_sub(area)].map(|it| self.tiles.get(it));
            if tile == Tile::Start && start.replace(cell_at(at)).is_some() {
                return refuse(SECOND_START);
            } else if tile.leads_up() && above.is_none() {
                return refuse("this way up leads to no floor: is the file cut short?");
            } else if tile.leads_up() && !above.is_some_and(|it| it.leads_down()) {
                return refuse("this way up needs a way down at its place a floor above");
            } else if tile.leads_down() && !below.is_some_and(|it| it.leads_up()) {
                return refuse("this way down needs a way up at its place a floor below");
            } else if tile.leads_up() {
                maze.set_side(cell_at(at), Direction::Up, true);
            }
            exits.extend((tile == Tile::Exit).then(|| cell_at(at)));
            check_ends("exits", exits.len())?;
        }
        ends::place(&mut maze, start, exits, &gaps)?;
        let mut level = Level::from(maze);
        level.reading = Some(reading);
        Ok(level)
    }

    fn maze_size(&self, cols: usize, rows: usize) -> Result<MazeSize, MazeError> {
        let size = MazeSize::new(cols as u32, rows as u32, self.floors() as u32);
        size.check().map(|()| size)
    }

    /// The maze of the lattice's cells, and the cells behind its gaps.
    fn thin_walls(&self) -> Result<(Maze, Vec<Cell>), MazeError> {
        let width = self.width;
        let (cols, rows) = (width / 2, self.height / 2);
        let size = self.maze_size(cols, rows)?;
        let (count, mut maze, mut gaps) = (size.cell_count(), Maze::new(size)?, Vec::new());
        for line in 0..count / cols {
            let (floor, row) = (line / rows, line % rows);
            let top = (floor * self.height + 2 * row) * width;
            let [north, middle, south] = [0, 1, 2].map(|y| &self.tiles[top + y * width..][..width]);
            for col in 0..cols {
                let (index, x) = (line * cols + col, 2 * col + 1);
                let east = (col + 1 < cols) & !middle[x + 1].is_wall();
                maze.set_side_at(index, Direction::East, east);
                let down = (row + 1 < rows) & !south[x].is_wall();
                maze.set_side_at(index, Direction::South, down);
                maze.mark_solid_at(index, middle[x].is_wall());
            }
            let mut gap = |tile: Tile, col, side| {
                if !tile.is_wall() && gaps.len() <= MAX_ENDS {
                    gaps.push((size.cell(line * cols + col), side));
                }
            };
            gap(middle[0], 0, Direction::West);
            gap(middle[width - 1], cols - 1, Direction::East);
            if row == 0 {
                (0..cols).for_each(|col| gap(north[2 * col + 1], col, Direction::North));
            }
            if row + 1 == rows {
                (0..cols).for_each(|col| gap(south[2 * col + 1], col, Direction::South));
            }
        }
        check_ends("gaps", gaps.len())?;
        for (cell, side) in gaps {
            maze.set_side(cell, side, true);
        }
        let gaps = ends::gap_cells(&maze);
        Ok((maze, gaps))
    }

    /// The maze with a cell for each tile, and the first cell of each of its gaps.
    fn solid_walls(&self) -> Result<(Maze, Vec<Cell>), MazeError> {
        let width = self.width;
        let size = self.maze_size(width, self.height)?;
        let mut maze = Maze::new(size)?;
        for (y, line) in self.lines().enumerate() {
            let below = match (y + 1) % self.height {
                0 => &[],
                _ => &self.tiles[(y + 1) * width..][..width],
            };
            let is_way = |tile: Option<&Tile>| tile.is_some_and(|tile| !tile.is_wall());
            for (x, tile) in line.iter().enumerate() {
                let (index, way) = (y * width + x, !tile.is_wall());
                maze.mark_solid_at(index, !way);
                maze.set_side_at(index, Direction::East, way & is_way(line.get(x + 1)));
                maze.set_side_at(index, Direction::South, way & is_way(below.get(x)));
            }
        }
        let gaps = (0..self.floors()).flat_map(|floor| self.openings(floor));
        let mut gaps = Vec::from_iter(gaps.take(MAX_ENDS + 1));
        check_ends("gaps", gaps.len())?;
        gaps.sort_unstable();
        gaps.dedup_by_key(|&mut (at, _)| at);
        for &(at, side) in &gaps {
            maze.set_side(size.cell(at), side, true);
        }
        Ok((maze, gaps.iter().map(|&(at, _)| size.cell(at)).collect()))
    }

    /// The first tile of each stretch of way in a floor's rim. A rim with no wall has none.
    fn openings(&self, floor: usize) -> Vec<(usize, Direction)> {
        let (width, height) = (self.width, self.height);
        let tile = |x, y, side| ((floor * height + y) * width + x, side);
        let north = (0..width).map(|x| tile(x, 0, Direction::North));
        let east = (0..height).map(|y| tile(width - 1, y, Direction::East));
        let south = (0..width).map(|x| tile(x, height - 1, Direction::South));
        let west = (0..height).map(|y| tile(0, y, Direction::West));
        let rim = north.chain(east).chain(south.rev()).chain(west.rev());
        let Some(wall) = rim.clone().position(|(at, _)| self.tiles[at].is_wall()) else {
            return Vec::new();
        };
        // Once round from a wall to the same wall, so that no stretch is cut in two.
        let (mut openings, mut first) = (Vec::new(), None);
        for place in rim.clone().skip(wall).chain(rim.take(wall + 1)) {
            if openings.len() > MAX_ENDS {
                break;
            } else if self.tiles[place.0].is_wall() {
                openings.extend(first.take());
            } else {
                first = Some(first.map_or(place, |first| place.min(first)));
            }
        }
        openings
    }
}
