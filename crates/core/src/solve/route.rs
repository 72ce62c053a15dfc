use crate::grid::Cell;

/// A way through a maze: each cell is an open side away from the one before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    cells: Vec<Cell>,
}

impl Route {
    /// `cells` must not be empty.
    pub(crate) fn new(cells: Vec<Cell>) -> Self {
        Self { cells }
    }

    /// The cells in walking order, both ends included.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many sides it crosses: one fewer than it has cells.
    pub fn steps(&self) -> usize {
        self.cells.len() - 1
    }

    /// How often it changes direction. Going up or down is a direction too.
    pub(super) fn turns(&self) -> usize {
        let turn =
            |cells: &&[Cell]| cells[0].side_towards(cells[1]) != cells[1].side_towards(cells[2]);
        self.cells.windows(3).filter(turn).count()
    }
}
