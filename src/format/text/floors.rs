//! What empty lines and short lines mean, since editors add and trim both.

use std::ops::Range;

use crate::{
    format::{
        Level, check_area,
        decode::Row,
        tiles::{Tile, Tiles, has_posts},
    },
    grid::MazeError,
};

/// The rows of a drawing and their tiles, short rows filled out with way.
pub(super) struct Sheet<'a> {
    pub(super) rows: Vec<Row<'a>>,
    pub(super) width: usize,
    pub(super) tiles: Vec<Tile>,
}

impl Sheet<'_> {
    /// A `ragged` drawing may leave out the walls at the end of a row.
    pub(super) fn into_level(mut self, as_tiles: bool, ragged: bool) -> Result<Level, MazeError> {
        let mut floors = self.floors();
        if floors.len() == 1 {
            self.restore_empty_rows()?;
            floors[0].end = self.rows.len();
        }
        let height = floors[0].len();
        for floor in floors {
            self.check_floor(floor, height, as_tiles, ragged)?;
        }
        let Self { rows, width, tiles } = self;
        let mut tiles = Tiles {
            width,
            height,
            tiles,
        };
        if ragged && !tiles.is_on_lattice() {
            wall_up_short_rows(&rows, &mut tiles);
        }
        tiles.to_level(as_tiles, |x, y, reason| rows[y].error(x, reason))
    }

    fn line(&self, y: usize) -> &[Tile] {
        &self.tiles[y * self.width..][..self.width]
    }

    /// The ways through a line that could be an outer wall. A row of cells has too many.
    fn gaps_as_outer_wall(&self, y: usize) -> Option<usize> {
        let line = self.line(y);
        let gaps = line.iter().filter(|tile| !tile.is_wall()).count();
        let has_corners = line[0].is_wall() && line[self.width - 1].is_wall();
        (has_corners && 4 * gaps <= self.width + 1).then_some(gaps)
    }

    fn has_posts(&self, lines: Range<usize>) -> bool {
        lines.step_by(2).all(|y| has_posts(self.line(y)))
    }

    /// The lines of each floor. One starts at an empty line between two outer walls.
    fn floors(&self) -> Vec<Range<usize>> {
        let count = self.rows.len();
        let breaks: Vec<usize> = (1..count)
            .filter(|&y| self.rows[y].is_apart_from(&self.rows[y - 1]))
            .collect();
        let climbs = !breaks.is_empty() && self.tiles.iter().any(|tile| tile.changes_floor());
        // Even blocks with ways between them are floors, however many gaps their walls have.
        let pitch = count / (breaks.len() + 1);
        let is_even = (pitch..count).step_by(pitch).eq(breaks.iter().copied());
        let (mut floors, mut top) = (Vec::<Range<usize>>::new(), 0);
        for y in breaks {
            let height = y - top;
            let starts = height >= floors.first().map_or(3, Range::len)
                && match (self.gaps_as_outer_wall(y - 1), self.gaps_as_outer_wall(y)) {
                    _ if climbs && is_even => true,
                    (Some(_), _) if y + 1 == count && self.rows[y].len() < self.width => climbs,
                    (None, _) | (_, None) => false,
                    _ if count - y < 3 => climbs,
                    (Some(0), Some(0)) => true,
                    (Some(0), _) | (_, Some(0)) => height % 2 == 1 || climbs,
                    _ => climbs,
                };
            if starts {
                floors.push(top..y);
                top = y;
            }
        }
        floors.push(top..count);
        floors
    }

    /// A row that is open from gap to gap is an empty line. It is put back where the lattice needs it.
    fn restore_empty_rows(&mut self) -> Result<(), MazeError> {
        let count = self.rows.len();
        let has_empty = self
            .rows
            .windows(2)
            .any(|two| two[1].is_apart_from(&two[0]));
        if !has_empty || count % 2 == 1 && self.has_posts(0..count) {
            return Ok(());
        }
        let mut lines = Vec::new();
        for y in 0..count {
            let posts = has_posts(self.line(y));
            if lines.len() % 2 == 1 && posts && self.rows[y].is_apart_from(&self.rows[y - 1]) {
                lines.push((self.rows[y].empty_above(), None));
            }
            if lines.len() % 2 == 0 && !posts {
                return Ok(());
            }
            lines.push((self.rows[y], Some(y)));
        }
        if lines.len() % 2 == 1 {
            check_area("the drawing", self.width as u64, lines.len() as u64)?;
            let empty = vec![Tile::Way; self.width];
            let tiles = lines
                .iter()
                .map(|(_, y)| y.map_or(&*empty, |y| self.line(y)));
            self.tiles = tiles.flatten().copied().collect();
            self.rows = lines.into_iter().map(|(row, _)| row).collect();
        }
        Ok(())
    }

    fn check_floor(
        &self,
        floor: Range<usize>,
        height: usize,
        as_tiles: bool,
        ragged: bool,
    ) -> Result<(), MazeError> {
        let (rows, width) = (&self.rows[floor.clone()], self.width);
        let (first, last) = (rows[0], rows[rows.len() - 1]);
        let lattice_so_far = self.has_posts(floor.start..floor.end - 1);
        let closes_a_shape =
            || !lattice_so_far && rows.len() > 1 && rows[rows.len() - 2].len() <= last.len();
        if last.len() < width && !(ragged && closes_a_shape()) {
            let longer = rows.iter().find(|row| row.len() > last.len());
            return Err(match longer {
                Some(row) if first.len() == last.len() => row.error(
                    last.len(),
                    "this row reaches past the top and bottom rows of its floor",
                ),
                _ => last.error(
                    last.len(),
                    format!(
                        "the last row ends here, in a drawing {width} wide: is the file cut short?"
                    ),
                ),
            });
        }
        if rows.len() != height {
            let reason = format!(
                "the floor that starts here has {} lines, but the first has {height}",
                rows.len()
            );
            return Err(first.error(0, reason));
        }
        let is_outer_wall = |y| self.gaps_as_outer_wall(y).is_some();
        if !as_tiles
            && height.is_multiple_of(2)
            && lattice_so_far
            && is_outer_wall(floor.start)
            && !is_outer_wall(floor.end - 1)
        {
            let reason = "no wall closes the drawing below this row: is the file cut short? \
                          If not, read it as tiles";
            return Err(last.error(0, reason));
        }
        Ok(())
    }
}

/// DeepMind Lab takes what a row leaves out for wall. Where a way leads there, it was trimmed.
fn wall_up_short_rows(rows: &[Row], tiles: &mut Tiles) {
    let (width, height) = (tiles.width, tiles.height);
    for (y, row) in rows.iter().enumerate() {
        let end = row.len();
        let mut beside = [y.wrapping_sub(1), y + 1]
            .into_iter()
            .filter(|&other| other / height == y / height);
        let reached = beside.any(|other| {
            (end..rows[other].len()).any(|x| !tiles.tiles[other * width + x].is_wall())
        });
        if !reached && end > 0 && tiles.tiles[y * width + end - 1].is_wall() {
            tiles.tiles[y * width + end..(y + 1) * width].fill(Tile::Wall);
        }
    }
}
