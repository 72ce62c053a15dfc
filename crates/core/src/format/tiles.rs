//! The grid of tiles that every drawing and picture is read into, and its conversion to cells.
//!
//! A tile is a wall or is open (a "way"). On the *lattice*, tiles at odd columns and odd lines are
//! cells, those at even columns and even lines are corner *posts*, and the rest are thin walls.

use super::{Area, Bitmap, Level, Reading, area, check_limit, ends};
use crate::grid::{Cell, Direction, Maze, MazeError, MazeSize};

pub(super) const SECOND_START: &str = "found a second start: a maze can have only one";
const NO_WAY_DOWN: &str = "this way up needs a way down at the same position on the floor above";
const NO_WAY_UP: &str = "this way down needs a way up at the same position on the floor below";

/// The maximum number of exit marks, and of gaps. Each takes far more memory than a tile.
const MAX_ENDS: usize = 1 << 19;

fn check_ends(what: &str, count: usize) -> Result<(), MazeError> {
    check_limit(count, MAX_ENDS, format_args!("the maze has more {what}"))
}

/// An opening in the outer wall: the index of its tile, and the side that it faces.
type Gap = (usize, Direction);

fn collect_gaps(gaps: impl Iterator<Item = Gap>) -> Result<Vec<Gap>, MazeError> {
    let gaps = Vec::from_iter(gaps.take(MAX_ENDS + 1));
    check_ends("gaps", gaps.len()).map(|()| gaps)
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

    pub(super) fn is_end(self) -> bool {
        matches!(self, Self::Start | Self::Exit)
    }
}

/// Whether a line has a wall at every even position, as the even lines of the lattice do.
pub(super) fn has_posts<T: Copy>(line: &[T], is_wall: impl Fn(T) -> bool) -> bool {
    line.len() % 2 == 1 && line.iter().step_by(2).all(|&tile| is_wall(tile))
}

/// One or more floors of equal size, stored line by line. No floor is empty.
#[derive(Clone)]
pub(super) struct Tiles<T = Tile> {
    pub(super) width: usize,
    /// The lines of one floor.
    pub(super) height: usize,
    pub(super) tiles: Vec<T>,
}

impl<T: Copy> Tiles<T> {
    pub(super) fn new([width, height]: [usize; 2], tiles: Vec<T>) -> Self {
        Self {
            width,
            height,
            tiles,
        }
    }

    pub(super) fn from_fn(size: [usize; 2], mut tile: impl FnMut(usize, usize) -> T) -> Self {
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

    pub(super) fn contains(&self, [x, y]: [usize; 2]) -> bool {
        x < self.width && y < self.height
    }

    pub(super) fn get(&self, [x, y]: [usize; 2]) -> T {
        self.tiles[y * self.width + x]
    }

    pub(super) fn set(&mut self, [x, y]: [usize; 2], tile: T) {
        self.tiles[y * self.width + x] = tile;
    }

    pub(super) fn line(&self, y: usize) -> &[T] {
        &self.tiles[y * self.width..][..self.width]
    }

    pub(super) fn lines(&self) -> std::slice::ChunksExact<'_, T> {
        self.tiles.chunks_exact(self.width)
    }

    pub(super) fn lines_in(&self, [xs, ys]: &Area) -> impl Iterator<Item = &[T]> {
        ys.clone().map(|y| &self.line(y)[xs.clone()])
    }

    /// The bounding box of the tiles that are `wanted`.
    pub(super) fn bounds(&self, wanted: impl Fn(T) -> bool) -> Option<Area> {
        let is_wanted = |tile: &T| wanted(*tile);
        let top = self.tiles.iter().position(is_wanted)? / self.width;
        let bottom = self.tiles.iter().rposition(is_wanted)? / self.width;
        let (mut left, mut right) = (self.width, 0);
        for line in (top..=bottom).map(|y| self.line(y)) {
            left = line[..left].iter().position(is_wanted).unwrap_or(left);
            let last = line[right..].iter().rposition(is_wanted);
            right += last.map_or(0, |x| x + 1);
        }
        Some([left..right, top..bottom + 1])
    }

    /// The first tile of each block of `step` columns and rows in an area.
    pub(super) fn sampled(&self, area: &Area, step: [usize; 2]) -> Self {
        let size = [0, 1].map(|axis| area[axis].len().div_ceil(step[axis]));
        let (left, top) = (area[0].start, area[1].start);
        let first = |x, y| self.get([left + x * step[0], top + y * step[1]]);
        Self::from_fn(size, first)
    }
}

impl Tiles {
    pub(super) fn floors(&self) -> usize {
        self.tiles.len() / (self.width * self.height)
    }

    /// Whether a position is on the first floor and is not wall.
    pub(super) fn is_open(&self, at: [usize; 2]) -> bool {
        self.contains(at) && !self.get(at).is_wall()
    }

    /// The tiles of the first floor that pass a test.
    pub(super) fn bitmap(&self, test: impl Fn(Tile) -> bool) -> Bitmap {
        Bitmap::from_fn(self.size(), |at| test(self.get(at)))
    }

    /// A tile's four neighbours, or fewer on the border.
    pub(super) fn around(&self, [x, y]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> + use<> {
        let (size, [west, north]) = (self.size(), [x, y].map(|it| it.wrapping_sub(1)));
        let sides = [[x, north], [west, y], [x + 1, y], [x, y + 1]].into_iter();
        sides.filter(move |at| at[0] < size[0] && at[1] < size[1])
    }

    /// The tiles of the first floor's border that are not wall.
    pub(super) fn gaps(&self) -> impl Iterator<Item = [usize; 2]> {
        area::border(self.whole()).filter(|&tile| self.is_open(tile))
    }

    /// The share of that border that is wall.
    pub(super) fn walled_share(&self) -> f64 {
        1.0 - self.gaps().count() as f64 / area::border(self.whole()).count() as f64
    }

    /// Unless a tile has that mark already, puts it on each of the `places` that is free.
    pub(super) fn mark_if_missing(&mut self, mark: Tile, places: &[[usize; 2]]) {
        if !self.tiles.contains(&mark) {
            for &at in places {
                if self.get(at) == Tile::Way {
                    self.set(at, mark);
                }
            }
        }
    }

    /// Where no tile marks them, makes the first free place the start, and the others exits.
    pub(super) fn mark_missing_ends(&mut self, places: &[[usize; 2]]) {
        let first = places.iter().copied().find(|&at| self.get(at) == Tile::Way);
        self.mark_if_missing(Tile::Start, first.as_slice());
        self.mark_if_missing(Tile::Exit, places);
    }

    /// As [`to_level`](Self::to_level), for a file whose errors have no line and column.
    pub(super) fn to_plain_level(&self, as_tiles: bool) -> Result<Level, MazeError> {
        self.to_level(as_tiles, |_, _, reason| MazeError::file(reason))
    }

    /// Whether every post is wall, every solid cell is walled in, and every mark is in one cell.
    pub(super) fn is_on_lattice(&self) -> bool {
        let (width, height) = (self.width, self.height);
        let fits = |floor: &[Tile]| {
            let is_wall = |at: usize| floor[at].is_wall();
            let is_walled = |at: usize| [at - 1, at + 1, at - width, at + width].map(is_wall);
            let cells = |y: usize| (y * width + 1..(y + 1) * width).step_by(2);
            let fits = |y| cells(y).all(|at| !is_wall(at) || is_walled(at) == [true; 4]);
            let mut even_lines = floor.chunks_exact(width).step_by(2);
            even_lines.all(|it| has_posts(it, Tile::is_wall)) && (1..height).step_by(2).all(fits)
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
            .filter(|(_, tile)| tile.is_end() || tile.changes_floor())
    }

    /// Turns tiles into cells. `error` takes a tile's column and its line among all floors.
    pub(super) fn to_level(
        &self,
        as_tiles: bool,
        error: impl Fn(usize, usize, &str) -> MazeError,
    ) -> Result<Level, MazeError> {
        let (reading, mut maze, gaps) = match !as_tiles && self.is_on_lattice() {
            true => (Reading::Lattice, self.thin_walls()?, self.lattice_gaps()?),
            false => (Reading::Tiles, self.solid_walls()?, self.tile_gaps()?),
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
        for &(at, side) in &gaps {
            maze.set_side(cell_at(at), side, true);
        }
        let gaps = Vec::from_iter(gaps.into_iter().map(|(at, _)| cell_at(at)));
        let (mut start, mut exits) = (None, Vec::new());
        for (at, tile) in self.marks() {
            let refuse = |reason| Err(error(at % self.width, at / self.width, reason));
            let [above, below] = [at + area, at.wrapping_sub(area)].map(|it| self.tiles.get(it));
            if tile == Tile::Start && start.replace(cell_at(at)).is_some() {
                return refuse(SECOND_START);
            } else if tile.leads_up() && above.is_none() {
                return refuse("this way up has no floor above it: is the file cut short?");
            } else if tile.leads_up() && !above.is_some_and(|it| it.leads_down()) {
                return refuse(NO_WAY_DOWN);
            } else if tile.leads_down() && !below.is_some_and(|it| it.leads_up()) {
                return refuse(NO_WAY_UP);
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

    /// The maze whose cells are the odd tiles of the lattice.
    fn thin_walls(&self) -> Result<Maze, MazeError> {
        let (cols, rows, floors) = (self.width / 2, self.height / 2, self.floors());
        let mut maze = Maze::new(MazeSize::new(cols as u32, rows as u32, floors as u32))?;
        let (planes, count) = (&mut *maze.planes, cols * rows * floors);
        for line in 0..rows * floors {
            let (floor, row) = (line / rows, line % rows);
            let [middle, south] = [1, 2].map(|y| self.line(floor * self.height + 2 * row + y));
            for col in 0..cols {
                let (index, x) = (line * cols + col, 2 * col + 1);
                let east = (col + 1 < cols) & !middle[x + 1].is_wall();
                planes.east.set(index, count, east);
                let down = (row + 1 < rows) & !south[x].is_wall();
                planes.south.set(index, count, down);
                planes.solid.set(index, count, middle[x].is_wall());
            }
        }
        Ok(maze)
    }

    /// The maze with a cell for each tile.
    fn solid_walls(&self) -> Result<Maze, MazeError> {
        let [cols, rows, floors] = [self.width, self.height, self.floors()].map(|it| it as u32);
        let mut maze = Maze::new(MazeSize::new(cols, rows, floors))?;
        let (count, planes) = (maze.size().cell_count(), &mut *maze.planes);
        for (y, line) in self.lines().enumerate() {
            let is_last = (y + 1) % self.height == 0;
            let below = if is_last { &[] } else { self.line(y + 1) };
            let is_way = |tile: Option<&Tile>| tile.is_some_and(|tile| !tile.is_wall());
            for (x, tile) in line.iter().enumerate() {
                let (index, way) = (y * self.width + x, !tile.is_wall());
                planes.solid.set(index, count, !way);
                planes.east.set(index, count, way & is_way(line.get(x + 1)));
                planes.south.set(index, count, way & is_way(below.get(x)));
            }
        }
        Ok(maze)
    }

    /// On the lattice, each open tile of a floor's border is a gap.
    fn lattice_gaps(&self) -> Result<Vec<Gap>, MazeError> {
        let (width, height) = (self.width, self.height);
        let border = |floor| area::border([0..width, floor * height..(floor + 1) * height]);
        let side = |x, y| match (x, y % height) {
            (0, _) => Direction::West,
            (_, 0) => Direction::North,
            _ if x == width - 1 => Direction::East,
            _ => Direction::South,
        };
        let open = ((0..self.floors()).flat_map(border)).filter(|&at| !self.get(at).is_wall());
        collect_gaps(open.map(|[x, y]| (y * width + x, side(x, y))))
    }

    /// Off the lattice, a wide opening is one gap.
    fn tile_gaps(&self) -> Result<Vec<Gap>, MazeError> {
        let mut gaps = collect_gaps((0..self.floors()).flat_map(|floor| self.openings(floor)))?;
        gaps.sort_unstable();
        gaps.dedup_by_key(|&mut (at, _)| at);
        Ok(gaps)
    }

    /// The first tile of each run of open tiles in a floor's border. None if it has no wall.
    fn openings(&self, floor: usize) -> Vec<Gap> {
        let (width, height) = (self.width, self.height);
        let tile = |x, y, side| ((floor * height + y) * width + x, side);
        let north = (0..width).map(|x| tile(x, 0, Direction::North));
        let east = (0..height).map(|y| tile(width - 1, y, Direction::East));
        let south = (0..width).map(|x| tile(x, height - 1, Direction::South));
        let west = (0..height).map(|y| tile(0, y, Direction::West));
        let border = north.chain(east).chain(south.rev()).chain(west.rev());
        let Some(wall) = border.clone().position(|(at, _)| self.tiles[at].is_wall()) else {
            return Vec::new();
        };
        // One lap from a wall to the same wall, so that no run is cut in two.
        let (mut openings, mut first) = (Vec::new(), None);
        for place in border.clone().skip(wall).chain(border.take(wall + 1)) {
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
