use crate::{
    dungeon::{ParsedTemplate, ResolvedConfig},
    generate::random::Stream,
    grid::{Cell, Direction},
};

/// The rectangle that a room or one floor of a stairwell takes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footprint {
    pub(super) min: Cell,
    pub(super) cols: i32,
    pub(super) rows: i32,
    /// The kind that it was shaped for, if any.
    pub(super) kind: Option<usize>,
    pub(super) turns: u8,
    pub(super) mirrored: bool,
}

impl Footprint {
    /// A plain rectangle, yet to be moved into place.
    pub(super) fn new(cols: i32, rows: i32) -> Self {
        Self {
            cols,
            rows,
            ..Self::default()
        }
    }

    /// The footprint of a template, mirrored and turned at random where it allows that.
    pub(super) fn from_template(template: &ParsedTemplate, random: &mut Stream) -> Self {
        let turns = if template.turning { random.below(4) } else { 0 };
        let unturned = Self {
            mirrored: template.mirroring && random.below(2) == 0,
            ..Self::new(template.cols, template.rows)
        };
        (0..turns).fold(unturned, |footprint, _| footprint.turned())
    }

    /// After one more quarter turn.
    pub(super) fn turned(mut self) -> Self {
        (self.cols, self.rows, self.turns) = (self.rows, self.cols, (self.turns + 1) % 4);
        self
    }

    /// The rectangle with these cells at opposite corners.
    pub(super) fn between(a: Cell, b: Cell) -> Self {
        let min = Cell::new(a.col.min(b.col), a.row.min(b.row), a.floor);
        Self::new((a.col - b.col).abs() + 1, (a.row - b.row).abs() + 1).at(min)
    }

    pub(super) fn at(self, min: Cell) -> Self {
        Self { min, ..self }
    }

    pub(super) fn cell(&self, col: i32, row: i32) -> Cell {
        Cell::new(self.min.col + col, self.min.row + row, self.min.floor)
    }

    pub(super) fn max(&self) -> Cell {
        self.cell(self.cols - 1, self.rows - 1)
    }

    pub(super) fn center(&self) -> Cell {
        self.cell(self.cols / 2, self.rows / 2)
    }

    pub(super) fn area(&self) -> i32 {
        self.cols * self.rows
    }

    /// In reading order.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| self.cell(col, row)))
    }

    /// Where a cell of its template comes to lie.
    pub(super) fn drawn_cell(&self, drawing: &ParsedTemplate, cell: Cell) -> Cell {
        let (east, south) = (drawing.cols - 1, drawing.rows - 1);
        let Cell { col, row, .. } = cell;
        let col = if self.mirrored { east - col } else { col };
        match self.turns {
            0 => self.cell(col, row),
            1 => self.cell(south - row, col),
            2 => self.cell(east - col, south - row),
            _ => self.cell(row, east - col),
        }
    }

    fn drawn_side(&self, side: Direction) -> Direction {
        let swapped = self.mirrored && matches!(side, Direction::East | Direction::West);
        Direction::HORIZONTAL
            [(side as usize + 2 * usize::from(swapped) + usize::from(self.turns)) % 4]
    }

    /// The type of its doorway in one side of a cell. Only a model's has one.
    pub(super) fn door_type<'a>(
        &self,
        config: &'a ResolvedConfig,
        cell: Cell,
        side: Direction,
    ) -> Option<&'a str> {
        let (kind, drawing) = (&config.kinds[self.kind?], config.template(self.kind)?);
        let is_here = |(own, facing): (Cell, Direction)| {
            (self.drawn_cell(drawing, own), self.drawn_side(facing)) == (cell, side)
        };
        Some(&kind.door_types.iter().find(|it| is_here(it.0))?.1)
    }

    /// The cell and the tag of each spot in its template.
    pub(super) fn spots(self, config: &ResolvedConfig) -> impl Iterator<Item = (Cell, &String)> {
        (config.template(self.kind).into_iter()).flat_map(move |drawing| {
            (drawing.spots.iter()).map(move |(cell, tag)| (self.drawn_cell(drawing, *cell), tag))
        })
    }

    /// Calls `found` with each cell and side where a door may go.
    pub(super) fn doorways(
        &self,
        drawing: Option<&ParsedTemplate>,
        mut found: impl FnMut(Cell, Direction),
    ) {
        if let Some(drawing) = drawing {
            for &(cell, side) in &drawing.doorways {
                found(self.drawn_cell(drawing, cell), self.drawn_side(side));
            }
            return;
        }
        // Doors keep out of the corners, where the wall is long enough.
        let along = |cells: i32| if cells > 2 { 1..cells - 1 } else { 0..cells };
        for col in along(self.cols) {
            found(self.cell(col, 0), Direction::North);
            found(self.cell(col, self.rows - 1), Direction::South);
        }
        for row in along(self.rows) {
            found(self.cell(0, row), Direction::West);
            found(self.cell(self.cols - 1, row), Direction::East);
        }
    }
}
